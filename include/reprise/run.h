// A run: one go at a game, from its start to its result. The simulation gives it a score and ends
// it, and frame hooks see its state and may pause or restart it. See docs/lifecycle.md.
//
//     rp_run_set_score(cx->world, self->coins);
//     if (self->lives == 0) {
//         rp_run_end(cx->world, "Out of lives");
//     }
#pragma once

#include "reprise/sim.h"

// clang-format off
/// The resource that holds the run's result. Only the two functions below write it.
#define rp_result_FIELDS(F) \
    F(i64, score, 0) \
    F(bool, has_score, false) \
    F(bool, is_over, false) \
    F(string, summary, "", .doc = "A line for the result sheet")
RP_COMPONENT_DECLARE(rp_result);
// clang-format on

/// Does nothing once the run is over, so the score that it ended with is final.
RP_API rp_status rp_run_set_score(rp_world *world, int64_t score);

/// The run is over when this tick is. `summary` may be null. Only the first call counts.
RP_API rp_status rp_run_end(rp_world *world, const char *summary);

typedef enum rp_run_state {
    RP_RUN_BOOT, ///< Nothing has been asked of it yet. No hook or shell is told of this one.
    RP_RUN_LOADING,
    RP_RUN_ARMED, ///< The first picture stands still, and waits for a start.
    RP_RUN_PLAYING,
    RP_RUN_PAUSED,
    RP_RUN_OVER,
    RP_RUN_DISPOSED,
} rp_run_state;

// The rest is for frame hooks. Where no host runs the game, it is playing and requests do nothing.

RP_API rp_run_state rp_run_current_state(const rp_frame_context *cx);

/// The first of the players at this screen, from 1. It is 0 for a spectator of a match.
RP_API uint32_t rp_run_local_player(const rp_frame_context *cx);

/// For a game's own HUD, which should give way to the start card and the result sheet: 1 while
/// playing or paused, 0 while armed, and falling to 0 within 180 ms of the run's end.
RP_API float rp_run_hud_opacity(const rp_frame_context *cx);

typedef enum rp_run_request {
    RP_REQUEST_START, ///< When armed or over.
    RP_REQUEST_PAUSE,
    RP_REQUEST_RESUME,
    RP_REQUEST_RESTART, ///< With a new seed, whatever the state.
    RP_REQUEST_QUIT,
} rp_run_request;

/// Asks the host, which acts after the frame.
RP_API void rp_run_ask(const rp_frame_context *cx, rp_run_request request);

/// For a game with an options menu of its own, which it draws while this is true. Calling it each
/// frame keeps the shell from drawing the usual one when the player chooses Options.
RP_API bool rp_run_wants_options(const rp_frame_context *cx);

/// Goes back to the card from which the options were opened.
RP_API void rp_run_close_options(const rp_frame_context *cx);

/// Registers the resource as `result`. Call it once for a simulation.
RP_API rp_status rp_run_install(rp_sim *sim);
