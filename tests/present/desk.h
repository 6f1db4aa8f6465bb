// A menu kit with the test as its host and its player.
#pragma once

#include "present/stage.h"
#include "present/ui/state.h"

#include <stdio.h>

typedef struct desk desk;
struct desk {
    stage stage;
    rp_ui *ui;
    rp_publish_desc publish;
    float seconds;                                  ///< Of each frame.
    void (*game)(desk *d, rp_frame_context *cx);    ///< As a frame hook.
    void (*overlay)(desk *d, rp_frame_context *cx); ///< As the engine's own menus.
    const rp_frame *frame;

    // For the two functions to use.
    char pressed[256]; ///< The labels of buttons, each with a space after it.
    int count;
    bool flag;
    float number;
    int32_t index;
    rp_panel panel;
};

static inline void desk_draw(void *user, rp_frame_context *cx) {
    desk *d = user;
    if (d->game) {
        d->game(d, cx);
    }
    rp_ui_begin_overlay(cx);
    if (d->overlay) {
        d->overlay(d, cx);
    }
}

static inline rp_status try_frame(desk *d) {
    d->publish.ui = d->ui;
    d->publish.overlay = desk_draw;
    d->publish.user = d;
    rp_ui_begin_frame(d->ui, d->stage.sim, d->seconds);
    rp_status status = rp_presenter_publish(d->stage.presenter, d->publish);
    d->frame = rp_mailbox_take(rp_presenter_mailbox(d->stage.presenter));
    return rp_first_failure(status, rp_ui_end_frame(d->ui));
}

static inline void frames(desk *d, int count) {
    for (int i = 0; i < count; i++) {
        assert_ok(try_frame(d));
    }
}

/// Two pixels to a unit, with reduced motion, and no frame yet.
static inline desk desk_on(test *t, stage s, void (*game)(desk *, rp_frame_context *)) {
    desk d = {.stage = s,
              .ui = rp_ui_create(&t->services),
              .publish = {.width = 2560, .height = 1440},
              .seconds = 1 / 60.0f,
              .game = game};
    require(d.ui);
    rp_ui_set_reduced_motion(d.ui, true);
    return d;
}

static inline desk open_desk(test *t, void (*game)(desk *, rp_frame_context *)) {
    desk d = desk_on(t, open_stage(t), game);
    frames(&d, 1);
    return d;
}

static inline void close_desk(desk *d) {
    rp_ui_destroy(d->ui);
    close_stage(d->stage);
}

static inline void noted_button(desk *d, rp_frame_context *cx, const char *label) {
    if (rp_ui_button(cx, label)) {
        size_t length = strlen(d->pressed);
        snprintf(d->pressed + length, sizeof d->pressed - length, "%s ", label);
    }
}

/// The last with this text. Null if there is none.
static inline const rp_ui_node *find_node(const desk *d, const char *text) {
    for (size_t i = d->ui->now->nodes.count; i-- > 0;) {
        if (strcmp(d->ui->now->nodes.items[i]->text, text) == 0) {
            return d->ui->now->nodes.items[i];
        }
    }
    return NULL;
}

static inline const rp_ui_node *node_of(const desk *d, const char *text) {
    const rp_ui_node *node = find_node(d, text);
    require(node);
    return node;
}

static inline const char *focused(const desk *d) {
    const rp_ui_node *menu = d->ui->now->menu;
    const rp_ui_node *node = menu ? rp_tree_find(d->ui->now, rp_ui_focus_of(d->ui, menu)) : NULL;
    return node ? node->text : "nothing";
}

static inline void tap(desk *d, rp_ui_key key) {
    rp_ui_set_key(d->ui, key, true);
    rp_ui_set_key(d->ui, key, false);
    frames(d, 1);
}

/// To a fraction of the way across and down a box of the node's.
static inline void point_in(desk *d, const rp_ui_node *node, rp_box box, float across, float down) {
    float scale = node->root->scale * (float)d->publish.height / RP_CANVAS_HEIGHT;
    rp_ui_move_pointer(d->ui, (box.x + across * box.width) * scale,
                       (box.y + down * box.height) * scale);
}

static inline void point_at(desk *d, const char *text) {
    point_in(d, node_of(d, text), node_of(d, text)->box, 0.5f, 0.5f);
}

static inline void click(desk *d) {
    rp_ui_set_button(d->ui, true);
    rp_ui_set_button(d->ui, false);
    frames(d, 1);
}
