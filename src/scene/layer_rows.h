// The inside of layers: their rows in the world, and the rosters that hold their actors.
#pragma once

#include "base/array.h"
#include "scene/layers.h"
#include "scene/partition.h"
#include "world/engine.h"
#include "world/rosters.h"

/// In order. Saves store these numbers.
typedef enum rp_layer_step {
    RP_STEP_QUEUED,
    RP_STEP_READING,
    RP_STEP_EVICTING, ///< Of a scene that replaces the world: the old actors are taken out of play,
    RP_STEP_CLEARING, ///< and despawned.
    RP_STEP_SPAWNING,
    RP_STEP_LINKING,
    RP_STEP_NOTING,    ///< Of a cell: how its actors are, to tell later whether they have changed.
    RP_STEP_RETURNING, ///< Of a cell: the actors that were kept for it come back.
    RP_STEP_BUILDING,
    RP_STEP_UPLOADING,
    RP_STEP_AT_GATE,
    RP_STEP_RELEASING,
    RP_STEP_STARTING,
    RP_STEP_LOADED,
    RP_STEP_LEAVING,
    RP_STEP_FAILED,
} rp_layer_step;

enum {
    RP_LAYER_CELL = RP_LAYER_ADDITIVE + 1 ///< One more mode.
};

// clang-format off
#define rp_layer_row_FIELDS(F) \
    F(string, key, "", .doc = "Rows are in order of its hash") \
    F(u64, roster, 0) \
    F(u64, order, 0, .doc = "Of requests") \
    F(u64, due, 0, .doc = "The tick in which its image is taken") \
    F(u64, image, 0, .doc = "The id of that, once it has been") \
    F(i32, priority, 0) \
    F(u32, cursor, 0, .doc = "Among its items") \
    F(u32, item_count, 0) \
    F(u32, actors, 0) \
    F(u8, step, 0) \
    F(u8, mode, 0) \
    F(bool, has_image, true, .doc = "A cell may have only actors that wandered in") \
    F(bool, is_gated, false) \
    F(bool, is_presented_whole, false, .doc = "It was gated, so all of it comes into play at once") \
    F(bool, has_waited, false, .doc = "A replace has come to its gate, which is before it evicts") \
    F(bool, is_postponed, false) \
    F(bool, has_failed, false) \
    F(bool, wants_unload, false) \
    F(bool, wants_load, false, .doc = "Once it has left")
// clang-format on
RP_STRUCT_(rp_layer_row);

static inline bool rp_layer_is_at_gate(const rp_layer_row *row) {
    return row->is_gated && (row->step == RP_STEP_AT_GATE || row->has_waited);
}

/// A layer has four rosters: its own number, plus one of these.
enum {
    RP_ROSTER_IN_PLAY,
    RP_ROSTER_ARRIVING,
    RP_ROSTER_LOOSE, ///< Arriving too, but after whatever they may stand on.
    RP_ROSTER_ABSENT,
    RP_ROSTER_KINDS,
};

/// Rosters of no layer.
enum {
    RP_ROSTER_EVICTED = RP_ROSTER_PUT_DOWN + 1,
    RP_ROSTER_LEAVING, ///< Plus the level of a grid: held in this tick, and put away in the next.
};

#define RP_ROSTER_OF_LAYER (UINT64_C(1) << 63)
#define RP_ROSTER_OF_CELL 32u

static inline uint64_t rp_cell_roster(rp_home home) {
    return (rp_home_hash(home) & ~UINT64_C(63)) | RP_ROSTER_OF_LAYER | RP_ROSTER_OF_CELL |
           home.level << 2;
}

static inline bool rp_roster_is_of_cell(uint64_t roster) {
    return (roster & RP_ROSTER_OF_LAYER) && (roster & RP_ROSTER_OF_CELL);
}

static inline uint32_t rp_roster_level(uint64_t roster) {
    return roster >> 2 & (RP_MAX_GRIDS - 1);
}

/// Takes the work of so many actors from a budget, or all that is left.
static inline void rp_budget_spend(uint32_t *budget, uint32_t actors) {
    *budget -= RP_MIN(*budget, actors);
}

rp_status rp_layer_rows_register(rp_world *world);

/// Adding or removing a row moves the others.
const rp_layer_row *rp_layer_rows(const rp_world *world, size_t *count);
bool rp_layer_rows_changed(const rp_world *world, uint64_t since);

/// Null if there is none.
const rp_layer_row *rp_layer_row_find(const rp_world *world, rp_string key);
const rp_layer_row *rp_layer_row_named(const rp_world *world, const char *key);

rp_layer_row *rp_layer_row_edit(rp_world *world, const rp_layer_row *row);
void rp_layer_row_remove(rp_world *world, const rp_layer_row *row);

/// Queues a load of `wanted`, which has its mode, priority, gate and image set, and its roster if
/// it is a cell. A layer that is on its way only takes the priority.
rp_status rp_layer_request(rp_world *world, const char *key, rp_layer_row wanted);

/// Reports and refuses an actor that cannot move to another layer, and any if there is an
/// `objection`.
rp_status rp_layers_allow_adoption(const rp_world *world, rp_entity actor, const char *objection);

void rp_layers_note_replaced(rp_world *world, rp_string key);
