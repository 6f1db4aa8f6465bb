// Menus for tests to work.
#pragma once

#include "present/desk.h"

static inline void form(desk *d, rp_frame_context *cx) {
    rp_ui_begin_menu(cx, "form", d->panel);
    noted_button(d, cx, "Top");
    d->count += rp_ui_toggle(cx, "Hints", &d->flag);
    d->count += rp_ui_slider(cx, "Volume", &d->number, (rp_slider){0});
    d->count +=
        rp_ui_choice(cx, "Level", &d->index, (const char *[]){"Easy", "Fair", "Hard", NULL});
    rp_ui_set_enabled(cx, false);
    noted_button(d, cx, "Locked");
    rp_ui_set_enabled(cx, true);
    rp_ui_begin_row(cx);
    noted_button(d, cx, "No");
    noted_button(d, cx, "Certainly");
    rp_ui_end(cx);
    rp_ui_end(cx);
}

static inline void grid(desk *d, rp_frame_context *cx) {
    rp_ui_begin_menu(cx, "grid", d->panel);
    for (const char *row = "abc"; *row; row++) {
        rp_ui_begin_row(cx);
        for (const char *column = "123"; *column; column++) {
            noted_button(d, cx, (char[]){*row, *column, 0});
        }
        rp_ui_end(cx);
    }
    rp_ui_end(cx);
}

static inline void two_columns(desk *d, rp_frame_context *cx) {
    rp_ui_begin_menu(cx, "columns", d->panel);
    rp_ui_begin_row(cx);
    for (const char *side = "lr"; *side; side++) {
        rp_ui_begin_column(cx);
        noted_button(d, cx, (char[]){*side, '1', 0});
        rp_ui_space(cx, *side == 'l' ? 30 : 1);
        noted_button(d, cx, (char[]){*side, '2', 0});
        rp_ui_end(cx);
    }
    rp_ui_end(cx);
    noted_button(d, cx, "Done");
    rp_ui_end(cx);
}

// `count` has a bit for each button that is left out.
static inline void changing(desk *d, rp_frame_context *cx) {
    const char *labels[] = {"A", d->flag ? "B again" : "B", "C", "C"};
    rp_ui_begin_menu(cx, "changing", d->panel);
    for (int i = 0; i < 4; i++) {
        if (!(d->count >> i & 1) && rp_ui_button(cx, labels[i])) {
            d->index = i;
        }
    }
    rp_ui_end(cx);
}

static inline void long_list(desk *d, rp_frame_context *cx) {
    rp_ui_begin_menu(cx, "long", (rp_panel){.title = "Saves"});
    if (d->number >= 0) {
        rp_ui_begin_list(cx, d->number);
    }
    for (int i = 0; i < 40; i++) {
        char label[16];
        snprintf(label, sizeof label, "%d", i);
        d->flag ? rp_ui_label(cx, label) : noted_button(d, cx, label);
    }
    if (d->number >= 0) {
        rp_ui_end(cx);
    }
    noted_button(d, cx, "Done");
    rp_ui_end(cx);
}

static inline void pages(desk *d, rp_frame_context *cx) {
    if (rp_ui_back(cx)) {
        rp_ui_open(cx, "main");
    }
    if (rp_ui_is_open(cx, "main")) {
        rp_ui_begin_menu(cx, "main", d->panel);
        noted_button(d, cx, "Stay");
        if (rp_ui_button(cx, "Quit")) {
            rp_ui_open(cx, "sure");
        }
        if (rp_ui_is_open(cx, "sure")) {
            rp_ui_begin_menu(cx, "sure", d->panel);
            noted_button(d, cx, "Yes");
            rp_ui_prefer_next(cx);
            if (rp_ui_button(cx, "No") || rp_ui_back(cx)) {
                rp_ui_close(cx, "sure");
            }
            rp_ui_end(cx);
        }
        if (rp_ui_back(cx)) {
            rp_ui_close(cx, "main");
        }
        rp_ui_end(cx);
    }
}

static inline void hud(desk *d, rp_frame_context *cx) {
    rp_canvas_push_opacity(cx->canvas, 1 - d->number);
    rp_ui_begin_panel(cx, (rp_panel){0});
    noted_button(d, cx, "Map");
    rp_ui_end(cx);
    rp_canvas_pop_opacity(cx->canvas);
}
