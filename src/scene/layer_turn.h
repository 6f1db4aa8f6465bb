// One layer's share of a tick.
#pragma once

#include "scene/layer_rows.h"
#include "sim/call.h"

enum {
    RP_MOST_NEWS = 2
};

typedef struct rp_layer_news {
    rp_hook hook;
    rp_layer_stage stage;
} rp_layer_news;

typedef struct rp_layer_turn {
    rp_sim *sim;
    rp_world *world;
    rp_layer_supply *supply;
    bool (*is_busy)(rp_world *world, uint64_t layer); ///< May be null.
    uint32_t budget;
    bool has_released; ///< Some actor has come into play in this tick.

    // Of one step.
    rp_layer_row row; ///< A copy, which is stored afterwards.
    const char *key;
    rp_bound_image *image;            ///< Null if the step needs none.
    bool waits;                       ///< For the next tick.
    bool is_gone;                     ///< Its row is to be removed.
    rp_layer_news news[RP_MOST_NEWS]; ///< For the game, once the row is stored.
    size_t news_count;
} rp_layer_turn;

static inline void rp_layer_go_to(rp_layer_turn *turn, rp_layer_step step) {
    turn->row.step = (uint8_t)step;
    turn->row.cursor = 0;
}

static inline void rp_layer_tell(rp_layer_turn *turn, rp_hook hook, rp_layer_stage stage) {
    turn->news[turn->news_count++] = (rp_layer_news){hook, stage};
}

// layer_steps.c

/// Takes a layer as far as it can go in this tick. The game's hooks may change any row meanwhile.
rp_status rp_layer_advance(rp_layer_turn *turn, rp_string key);

/// After the start hooks, for a layer at RP_STEP_STARTING.
rp_status rp_layer_finish(rp_layer_turn *turn, rp_string key);

/// Gives up a load. What it has spawned goes again.
void rp_layer_abort(rp_layer_turn *turn, bool has_failed);

// layer_actors.c: the steps of those names.

rp_status rp_layer_evict(rp_layer_turn *turn);
rp_status rp_layer_clear(rp_layer_turn *turn);
rp_status rp_layer_spawn(rp_layer_turn *turn);
rp_status rp_layer_link(rp_layer_turn *turn);
rp_status rp_layer_note(rp_layer_turn *turn);
rp_status rp_layer_release(rp_layer_turn *turn);
rp_status rp_layer_leave(rp_layer_turn *turn);
