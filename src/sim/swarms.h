// The inside of swarms, shared by swarms.c and the swarm_*.c files.
#pragma once

#include "base/arena.h"
#include "sim/state.h"
#include "sim/swarm_view.h"
#include "world/rows.h"

#define RP_SWARMS_EXTENSION "swarms"

typedef struct rp_swarms {
    rp_sim *sim;
    rp_arena arena;
    RP_ARRAY(rp_swarm *) swarms; ///< In running order.
    bool is_splitting;
} rp_swarms;

/// All of its state is in the world's stores. Each has room for `capacity` rows from the start, so
/// that no spawn moves a column or needs memory.
struct rp_swarm {
    rp_swarms *owner;
    rp_world *world;
    const uint64_t *now;
    const rp_world_mode *mode;
    const rp_swarm_desc *desc;
    const rp_type *type; ///< Of one member. The world keeps no rows of it.
    rp_rank rank;
    rp_unit unit;
    rp_store **stores; ///< By field, all of one length.
    rp_store *retired; ///< A bit for each row, in 64-bit words. Those past the last row are 0.
    const rp_type *look;
    const rp_field *drawn[RP_DRAWN_COUNT];
    void **pass_columns;
    bool *pass_written;
    bool is_updating, has_warned;
};

static inline uint32_t rp_swarm_size(const rp_swarm *swarm) {
    return swarm->stores[0]->count;
}

static inline uint64_t *rp_swarm_marks(const rp_swarm *swarm) {
    return (uint64_t *)(void *)swarm->retired->columns->data;
}

static inline uint32_t rp_swarm_mark_words(uint32_t rows) {
    return (rows + 63) / 64;
}

// swarm_declare.c

rp_status rp_swarms_declare(void *swarms, const void *desc, const char *module);

// swarm_rows.c

/// Reports and refuses `action` in a frame hook or a kernel.
bool rp_swarm_allows(const rp_swarm *swarm, const char *action);

/// Removes the retired rows.
void rp_swarm_compact(rp_swarm *swarm);

/// Gives all columns one length, whatever a save left in them.
void rp_swarm_mend(rp_swarm *swarm);
