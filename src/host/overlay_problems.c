// The panel that says why a reload failed, and which code has faulted.
#include "base/memory.h"
#include "base/text.h"
#include "host/overlay.h"

#include <stdio.h>

enum {
    MOST_LINES = 24,
    MOST_RELOAD_LINES = 17,
    LONGEST_LINE = 600, ///< In bytes.
};

// In canvas units.
#define MARGIN 12.0f
#define PADDING 14.0f
#define LINE 21.0f

static const rp_color backing = {0.07f, 0.015f, 0.02f, 0.93f};
static const rp_color heading = {1, 0.45f, 0.4f, 1};
static const rp_color bright = {1, 1, 1, 1};
static const rp_color faint = {0.72f, 0.7f, 0.72f, 1};

typedef struct line {
    char text[LONGEST_LINE];
    rp_color color;
    float height; ///< Once it has wrapped.
} line;

typedef struct panel {
    rp_canvas *canvas;
    const rp_problems *problems;
    rp_text_style style;
    size_t count;
    float height, limit;
    bool is_cut;
    line lines[MOST_LINES + 2];
} panel;

static line *start_line(panel *shown, const char *text, size_t length, rp_color color) {
    line *next = &shown->lines[shown->count];
    snprintf(next->text, sizeof next->text, "%.*s", (int)RP_MIN(length, LONGEST_LINE), text);
    next->color = color;
    next->height = rp_canvas_measure(shown->canvas, shown->style, next->text).y;
    next->height = RP_MAX(next->height, LINE);
    return next;
}

static void keep_line(panel *shown, const line *started) {
    shown->height += started->height;
    shown->count++;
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
    const line *next = start_line(shown, text, length, color);
    bool fits = shown->height + next->height <= shown->limit;
    shown->is_cut |= !fits || length >= LONGEST_LINE;
    if (fits) {
        keep_line(shown, next);
    } else {
        shown->limit = 0; // Shorter lines after it would make no sense.
    }
}

static void add_heading(panel *shown, const char *text) {
    keep_line(shown, start_line(shown, text, strlen(text), heading));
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

static void draw(const panel *shown) {
    rp_text_style style = shown->style;
    rp_vec2 size = {style.width + 2 * PADDING,
                    shown->height + (shown->is_cut ? LINE : 0) + 2 * PADDING};
    rp_canvas_rectangle(
        shown->canvas,
        (rp_rectangle){.offset = {MARGIN, MARGIN}, .size = size, .radius = 6, .color = backing});
    for (const line *each = shown->lines; each < shown->lines + shown->count; each++) {
        style.color = each->color;
        rp_canvas_text(shown->canvas, style, each->text);
        style.offset.y += each->height;
    }
    if (shown->is_cut) {
        style.color = faint;
        rp_canvas_text(shown->canvas, style, "The rest is in the terminal.");
    }
}

void rp_overlay_draw_problems(rp_canvas *canvas, rp_problems problems) {
    const char *fault = problems.fault(problems.user, 0);
    if (!problems.reload[0] && !fault) {
        return;
    }
    float inset = MARGIN + PADDING, width = RP_MAX(rp_canvas_size(canvas).x - 2 * inset, LINE);
    panel shown = {.canvas = canvas,
                   .problems = &problems,
                   .style = {.offset = {inset, inset}, .size = LINE, .width = width},
                   .limit = MOST_RELOAD_LINES * LINE};
    if (problems.reload[0]) {
        add_heading(&shown, "Not reloaded. The game goes on as it was.");
        add_text(&shown, problems.reload, false);
    }
    if (fault) {
        add_heading(&shown, "Code has faulted. Fix it and save.");
    }
    shown.limit = MOST_LINES * LINE;
    for (size_t i = 1; fault; fault = problems.fault(problems.user, i++)) {
        add_text(&shown, fault, true);
    }
    draw(&shown);
}
