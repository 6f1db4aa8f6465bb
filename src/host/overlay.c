// The profiler's table, and the signs of what the host is doing.
#include "host/overlay.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LISTED_ROWS = 512,
    SHOWN_ROWS = 38,
};

// In canvas units.
#define MARGIN 12.0f
#define PADDING 10.0f
#define LINE 17.0f
#define INDENT 12.0f
#define COLUMN 70.0f
#define NAME_WIDTH 260.0f
#define SIGN_RISE 150.0f // Clear of the bottom edge, where games keep their own text.
#define TABLE_WIDTH (NAME_WIDTH + 3 * COLUMN)

static const rp_color backing = {0.02f, 0.025f, 0.04f, 0.88f};
static const rp_color bright = {1, 1, 1, 1};
static const rp_color faint = {0.62f, 0.66f, 0.72f, 1};
static const rp_color accent = {1, 0.8f, 0.3f, 1};
static const rp_color bar = {0.2f, 0.45f, 0.85f, 0.5f};

static size_t count_above(const rp_profile_row *rows, size_t count, float milliseconds) {
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        above += rows[i].milliseconds >= milliseconds;
    }
    return above;
}

// Leaves out the quickest zones, and those inside them, until the rest fit.
static size_t keep_slowest(rp_profile_row *rows, size_t count) {
    float least = 0;
    while (count_above(rows, count, least) > SHOWN_ROWS) {
        least = RP_MAX(least * 1.25f, 1e-4f);
    }
    size_t kept = 0;
    uint32_t deepest = 0;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].depth <= deepest) {
            bool stays = rows[i].milliseconds >= least;
            deepest = rows[i].depth + stays;
            rows[kept] = rows[i];
            kept += stays;
        }
    }
    return kept;
}

static float top_of(size_t line) {
    return MARGIN + PADDING + (float)line * LINE;
}

static rp_text_style name_style(size_t line, uint32_t depth, rp_color color) {
    return (rp_text_style){.offset = {MARGIN + PADDING + (float)depth * INDENT, top_of(line)},
                           .size = LINE,
                           .color = color};
}

static rp_text_style column_style(size_t line, int column, rp_color color) {
    float right = MARGIN + PADDING + NAME_WIDTH + (float)(column + 1) * COLUMN;
    return (rp_text_style){.offset = {right, top_of(line)},
                           .align = RP_ANCHOR_TOP_RIGHT,
                           .size = LINE,
                           .color = color};
}

static void draw_row(rp_canvas *canvas, size_t line, const rp_profile_row *row, float longest) {
    rp_canvas_rectangle(
        canvas,
        (rp_rectangle){.offset = {MARGIN + PADDING, top_of(line) + 1},
                       .size = {NAME_WIDTH * RP_MIN(row->milliseconds / longest, 1), LINE - 2},
                       .color = bar});
    rp_color color = row->milliseconds * 100 >= longest ? bright : faint;
    rp_canvas_format(canvas, name_style(line, row->depth, color), "%s%s%s", row->name,
                     row->detail[0] ? "." : "", row->detail);
    rp_canvas_format(canvas, column_style(line, 0, color), "%.3f", row->milliseconds);
    rp_canvas_format(canvas, column_style(line, 1, faint), "%.3f", row->peak_milliseconds);
    rp_canvas_format(canvas, column_style(line, 2, faint), "%.1f", row->calls);
}

void rp_overlay_draw_profile(rp_canvas *canvas, rp_profiler *profiler) {
    rp_profile_row rows[LISTED_ROWS];
    size_t listed = rp_profiler_rows(profiler, rows, LISTED_ROWS);
    size_t count = keep_slowest(rows, listed);
    float lines = (float)(1 + count + (count < listed));
    rp_canvas_rectangle(
        canvas, (rp_rectangle){.offset = {MARGIN, MARGIN},
                               .size = {TABLE_WIDTH + 2 * PADDING, lines * LINE + 2 * PADDING},
                               .radius = 6,
                               .color = backing});
    bool is_detailed = rp_profiler_level(profiler) == RP_PROFILE_DETAILED;
    rp_canvas_text(canvas, name_style(0, 0, accent),
                   is_detailed ? "Each frame, in detail" : "Each frame");
    const char *headings[] = {"ms", "peak", "calls"};
    for (int column = 0; column < (int)RP_COUNT(headings); column++) {
        rp_canvas_text(canvas, column_style(0, column, accent), headings[column]);
    }
    // Other threads work alongside, and a slow renderer would flatten all the other bars.
    float longest = 1e-6f;
    for (size_t i = 0; i < count && rows[i].is_on_main_thread; i++) {
        longest = RP_MAX(longest, rows[i].milliseconds);
    }
    for (size_t i = 0; i < count; i++) {
        draw_row(canvas, 1 + i, &rows[i], longest);
    }
    if (count < listed) {
        rp_canvas_format(canvas, name_style(1 + count, 0, faint), "and %zu quicker",
                         listed - count);
    }
}

typedef struct sign_colors {
    rp_color backing, text;
} sign_colors;

// Returns its width.
static float draw_sign_in(rp_canvas *canvas, rp_anchor anchor, rp_vec2 offset, const char *text,
                          sign_colors colors) {
    float width = 48 + rp_canvas_measure(canvas, (rp_text_style){0}, text).x;
    rp_canvas_rectangle(canvas, (rp_rectangle){.anchor = anchor,
                                               .offset = offset,
                                               .align = RP_ANCHOR_CENTER,
                                               .size = {width, 40},
                                               .radius = 20,
                                               .color = colors.backing});
    rp_canvas_text(
        canvas,
        (rp_text_style){
            .anchor = anchor, .offset = offset, .align = RP_ANCHOR_CENTER, .color = colors.text},
        text);
    return width;
}

static float draw_sign(rp_canvas *canvas, rp_anchor anchor, rp_vec2 offset, const char *text) {
    return draw_sign_in(canvas, anchor, offset, text, (sign_colors){backing, accent});
}

void rp_overlay_draw_pause(rp_canvas *canvas, uint64_t tick) {
    char text[48];
    snprintf(text, sizeof text, "Paused at tick %" PRIu64, tick);
    draw_sign(canvas, RP_ANCHOR_BOTTOM, (rp_vec2){0, -SIGN_RISE}, text);
}

void rp_overlay_draw_retrace(rp_canvas *canvas, uint64_t start, uint64_t tick, uint64_t end) {
    char text[80];
    snprintf(text, sizeof text, "Replaying tick %" PRIu64 " of %" PRIu64, tick, end);
    float width = draw_sign(canvas, RP_ANCHOR_BOTTOM, (rp_vec2){0, -SIGN_RISE}, text) - 40;
    float done = (float)(tick - start) / (float)(end - start);
    rp_canvas_rectangle(canvas, (rp_rectangle){.anchor = RP_ANCHOR_BOTTOM,
                                               .offset = {-width / 2, 16 - SIGN_RISE},
                                               .align = RP_ANCHOR_LEFT,
                                               .size = {width * done, 3},
                                               .color = accent});
}

void rp_overlay_draw_status(rp_canvas *canvas, const char *text) {
    draw_sign(canvas, RP_ANCHOR_BOTTOM_RIGHT, (rp_vec2){-90, -SIGN_RISE}, text);
}

void rp_overlay_draw_warning(rp_canvas *canvas, const char *text) {
    const rp_vec2 offset = {0, -100}; // Below the sign of a pause.
    draw_sign_in(canvas, RP_ANCHOR_BOTTOM, offset, text,
                 (sign_colors){{0.07f, 0.015f, 0.02f, 0.9f}, {1, 0.6f, 0.5f, 1}});
}
