// The panel that says why a reload failed, and which code has faulted.
#include "base/memory.h"
#include "base/text.h"
#include "host/overlay.h"

enum {
    MOST_LINES = 24,
    MOST_RELOAD_LINES = 17,
};

// In canvas units.
#define MARGIN 12.0f
#define PADDING 14.0f
#define LINE 21.0f
#define LETTER 10.6f // The font's letters differ in width, and few lines average more than this.

static const rp_color backing = {0.07f, 0.015f, 0.02f, 0.93f};
static const rp_color heading = {1, 0.45f, 0.4f, 1};
static const rp_color bright = {1, 1, 1, 1};
static const rp_color faint = {0.72f, 0.7f, 0.72f, 1};

typedef struct line {
    const char *text;
    int length;
    rp_color color;
    float indent;
} line;

typedef struct panel {
    const rp_problems *problems;
    size_t columns, count, limit;
    bool is_cut;
    line lines[MOST_LINES + 2];
} panel;

// After a space if there is one near, and never inside a character.
static size_t fitting_length(const char *text, size_t length, size_t columns) {
    if (length <= columns) {
        return length;
    }
    for (size_t end = columns; end > columns / 2; end--) {
        if (text[end - 1] == ' ') {
            return end;
        }
    }
    size_t end = columns;
    while (end > 1 && ((uint8_t)text[end] & 0xc0) == 0x80) {
        end--;
    }
    return end;
}

static void add_line(panel *shown, const char *text, size_t length, rp_color color) {
    for (size_t i = 0; i < RP_COUNT(shown->problems->folders); i++) {
        const char *folder = shown->problems->folders[i];
        size_t skipped = folder ? strlen(folder) + 1 : 0;
        if (folder && skipped < length && rp_text_starts_with(text, folder) &&
            text[skipped - 1] == '/') {
            text += skipped;
            length -= skipped;
        }
    }
    for (bool is_first = true; length > 0; is_first = false) {
        size_t part = fitting_length(text, length, shown->columns);
        if (shown->count < shown->limit) {
            shown->lines[shown->count++] = (line){text, (int)part, color, is_first ? 0 : LINE};
        } else {
            shown->is_cut = true;
        }
        text += part;
        length -= part;
    }
}

static void add_heading(panel *shown, const char *text) {
    shown->lines[shown->count++] = (line){text, (int)strlen(text), heading, 0};
}

// A compiler's carets and hints would stand in the wrong place, as the font's letters differ in
// width.
static void add_text(panel *shown, const char *text, bool is_all_bright) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (text[strspn(text, " ")] != '|' && strspn(text, " ^~") < length) {
            bool is_error = is_all_bright || memmem(text, length, "error", strlen("error"));
            add_line(shown, text, length, is_error ? bright : faint);
        }
    }
}

static void draw(rp_canvas *canvas, const panel *shown, float width) {
    float height = (float)(shown->count + shown->is_cut) * LINE + 2 * PADDING;
    rp_canvas_rectangle(canvas, (rp_rectangle){.offset = {MARGIN, MARGIN},
                                               .size = {width, height},
                                               .radius = 6,
                                               .color = backing});
    rp_text_style style = {.offset = {0, MARGIN + PADDING}, .size = LINE};
    for (const line *each = shown->lines; each < shown->lines + shown->count; each++) {
        style.offset.x = MARGIN + PADDING + each->indent;
        style.color = each->color;
        rp_canvas_format(canvas, style, "%.*s", each->length, each->text);
        style.offset.y += LINE;
    }
    if (shown->is_cut) {
        style.offset.x = MARGIN + PADDING;
        style.color = faint;
        rp_canvas_text(canvas, style, "The rest is in the terminal.");
    }
}

void rp_overlay_draw_problems(rp_canvas *canvas, rp_problems problems) {
    const char *fault = problems.fault(problems.user, 0);
    if (!problems.reload[0] && !fault) {
        return;
    }
    float width = rp_canvas_size(canvas).x - 2 * MARGIN;
    panel shown = {.problems = &problems,
                   .columns = (size_t)RP_MAX((width - 2 * PADDING - LINE) / LETTER, 16),
                   .limit = MOST_RELOAD_LINES};
    if (problems.reload[0]) {
        add_heading(&shown, "Not reloaded. The game goes on as it was.");
        add_text(&shown, problems.reload, false);
    }
    if (fault) {
        add_heading(&shown, "Code has faulted. Fix it and save.");
    }
    shown.limit = MOST_LINES;
    for (size_t i = 1; fault; fault = problems.fault(problems.user, i++)) {
        add_text(&shown, fault, true);
    }
    draw(canvas, &shown, width);
}
