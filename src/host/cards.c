// The desktop shell's cards.
#include "host/cards.h"

#include "present/run.h"
#include "reprise/options_menu.h"

#include <inttypes.h>

// The end of a run stays in view for a moment, in which a key that was being mashed starts nothing.
#define RESULT_DELAY 0.6

#define CARD_WIDTH 440.0f

// Cuts between characters.
static void copy_text(char *to, size_t capacity, const char *text) {
    size_t length = RP_MIN(strlen(text), capacity - 1);
    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(to, text, length);
    to[length] = '\0';
}

void rp_cards_hear(rp_cards *cards, const rp_event *event) {
    if (event->kind == RP_EVENT_PROGRESS) {
        cards->progress = event->progress;
    } else if (event->kind == RP_EVENT_SCORE || event->kind == RP_EVENT_OVER) {
        cards->score = event->score;
        cards->has_score = event->has_score;
    } else if (event->kind == RP_EVENT_STATE && event->state == RP_RUN_ARMED) {
        cards->has_score = false;
    }
    if (event->kind == RP_EVENT_OVER) {
        cards->is_best = cards->has_score && cards->has_best && cards->score > cards->best;
        if (cards->has_score && (!cards->has_best || cards->is_best)) {
            cards->best = cards->score;
            cards->has_best = true;
        }
        copy_text(cards->summary, sizeof cards->summary, event->text);
    }
}

void rp_cards_draw_loading(const rp_cards *cards, rp_canvas *canvas, const char *title) {
    const float width = 320;
    rp_canvas_text(
        canvas, (rp_text_style){.anchor = RP_ANCHOR_CENTER, .offset = {0, -32}, .size = 40}, title);
    rp_rectangle bar = {.anchor = RP_ANCHOR_CENTER,
                        .offset = {-width / 2, 16},
                        .align = RP_ANCHOR_LEFT,
                        .size = {width, 6},
                        .radius = 3,
                        .color = {1, 1, 1, 0.15f}};
    rp_canvas_rectangle(canvas, bar);
    bar.size.x *= cards->progress;
    bar.color.a = 0.9f;
    rp_canvas_rectangle(canvas, bar);
}

static void offer(rp_frame_context *cx, const char *label, rp_run_request request) {
    if (rp_ui_button(cx, label)) {
        rp_run_ask(cx, request);
    }
}

static void end_card(rp_frame_context *cx, rp_cards_game game) {
    if (rp_ui_button(cx, "Options")) {
        cx->run->shows_options = true;
        if (!cx->run->game_draws_options) {
            rp_ui_open(cx, RP_UI_OPTIONS);
        }
    }
    if (game.can_quit) {
        offer(cx, "Quit", RP_REQUEST_QUIT);
    }
    rp_ui_end(cx);
}

static void remark(rp_frame_context *cx, const char *text) {
    if (text && text[0]) {
        rp_ui_format(cx, (rp_label){.size = 21, .align = RP_ANCHOR_CENTER, .is_faint = true}, "%s",
                     text);
        rp_ui_space(cx, 6);
    }
}

static void draw_start_card(rp_frame_context *cx, rp_cards_game game) {
    rp_ui_begin_menu(cx, "shell.start", (rp_panel){.title = game.title, .width = CARD_WIDTH});
    remark(cx, game.config->instructions);
    offer(cx, "Play", RP_REQUEST_START);
    end_card(cx, game);
}

static void draw_pause_card(rp_frame_context *cx, rp_cards_game game) {
    rp_ui_begin_menu(cx, "shell.pause", (rp_panel){.title = "Paused", .width = CARD_WIDTH});
    if (rp_ui_back(cx)) {
        rp_run_ask(cx, RP_REQUEST_RESUME);
    }
    offer(cx, "Resume", RP_REQUEST_RESUME);
    offer(cx, "Restart", RP_REQUEST_RESTART);
    end_card(cx, game);
}

static void draw_result_sheet(const rp_cards *cards, rp_frame_context *cx, rp_cards_game game) {
    const char *title = cards->summary[0] ? cards->summary : "Game over";
    rp_ui_begin_menu(cx, "shell.result", (rp_panel){.title = title, .width = CARD_WIDTH});
    if (cards->has_score) {
        rp_label style = {.size = 84, .align = RP_ANCHOR_CENTER};
        rp_ui_format(cx, style, "%" PRId64, cards->score);
        style = (rp_label){.size = 21, .align = RP_ANCHOR_CENTER, .is_faint = !cards->is_best};
        if (cards->is_best) {
            rp_ui_format(cx, style, "A new best");
        } else if (cards->best > cards->score) {
            rp_ui_format(cx, style, "Best: %" PRId64, cards->best);
        }
        rp_ui_space(cx, 6);
    }
    if (!game.is_final) {
        offer(cx, "Play again", RP_REQUEST_START);
    }
    end_card(cx, game);
}

void rp_cards_draw_score(const rp_cards *cards, rp_frame_context *cx) {
    rp_text_style style = {.anchor = RP_ANCHOR_TOP,
                           .offset = {0, 20},
                           .size = 48,
                           .color = {1, 1, 1, rp_run_hud_opacity(cx)},
                           .shadow = true};
    if (cards->has_score && style.color.a > 0) {
        rp_canvas_format(cx->canvas, style, "%" PRId64, cards->score);
    }
}

// For a pause that ends by itself, such as when the window has the focus again.
static void draw_veil(rp_canvas *canvas) {
    rp_canvas_rectangle(canvas,
                        (rp_rectangle){.size = rp_canvas_size(canvas), .color = {0, 0, 0, 0.45f}});
    rp_canvas_text(canvas, (rp_text_style){.anchor = RP_ANCHOR_CENTER, .size = 48}, "Paused");
}

static void draw_card(const rp_cards *cards, rp_frame_context *cx, rp_cards_game game) {
    const rp_run *run = cx->run;
    if (run->state == RP_RUN_ARMED) {
        draw_start_card(cx, game);
    } else if (run->state == RP_RUN_OVER && run->seconds_in_state >= RESULT_DELAY) {
        draw_result_sheet(cards, cx, game);
    } else if (run->state == RP_RUN_PAUSED && game.pauses >> RP_PAUSE_SHELL & 1) {
        draw_pause_card(cx, game);
    } else if (run->state == RP_RUN_PAUSED && game.pauses != 1u << RP_PAUSE_DEBUG) {
        draw_veil(cx->canvas);
    }
}

void rp_cards_draw(const rp_cards *cards, rp_frame_context *cx, rp_cards_game game) {
    if (game.config->draws_own_cards) {
        return;
    }
    rp_run *run = cx->run;
    if (run->shows_options && !run->game_draws_options) {
        run->shows_options = rp_ui_options(cx, NULL);
    }
    if (!run->shows_options) {
        draw_card(cards, cx, game);
    }
}
