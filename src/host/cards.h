// The desktop's shell: a loading bar, a start card, a pause card and a result sheet. Like any other
// shell it hears the host's events, and what it does about them is a request.
#pragma once

#include "host/messages.h"
#include "host/run_config.h"
#include "reprise/canvas.h"

/// Start one zeroed.
typedef struct rp_cards {
    float progress;
    bool has_score, has_best, is_best;
    int64_t score, best; ///< Since the program started.
    char summary[256];
} rp_cards;

void rp_cards_hear(rp_cards *cards, const rp_event *event);

/// What the cards are about.
typedef struct rp_cards_game {
    const char *title;
    const rp_run_config *config;
    uint32_t pauses; ///< A bit for each reason.
    bool is_final;   ///< There is no run after this one.
    bool can_quit;
} rp_cards_game;

void rp_cards_draw_loading(const rp_cards *cards, rp_canvas *canvas, const char *title);

/// At the top of the picture, during a run.
void rp_cards_draw_score(const rp_cards *cards, rp_frame_context *cx);

/// Draws what belongs to the run's state, if anything.
void rp_cards_draw(const rp_cards *cards, rp_frame_context *cx, rp_cards_game game);
