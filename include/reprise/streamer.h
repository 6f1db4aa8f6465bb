// The focus streamer: which cells of a game's own grid to load and to unload as a focus moves. What
// a cell holds is up to the game: voxels, tiles, rooms. A streamer is world state, known by a name.
// docs/streamers.md has the rules.
//
//     rp_streamer_plan plan;
//     rp_streamer_update(world, "chunks", player_position, &plan);
//     for (uint32_t i = 0; i < plan.unload_count; i++) {
//         despawn_chunk(world, plan.unloads[i]);
//         rp_streamer_note(world, "chunks", plan.unloads[i], RP_CELL_ABSENT);
//     }
//     for (uint32_t i = 0; i < plan.load_count; i++) {
//         bool made = spawn_chunk(world, plan.loads[i]);
//         rp_streamer_note(world, "chunks", plan.loads[i], made ? RP_CELL_LOADED : RP_CELL_FAILED);
//     }
#pragma once

#include "reprise/grid.h"
#include "reprise/world.h"

/// The most loads, and the most unloads, in one plan.
#define RP_PLAN_SIZE 64

typedef struct rp_streamer_desc {
    rp_grid grid;
    uint32_t budget;        ///< Loads in a plan, and unloads: RP_PLAN_SIZE by default and at most.
    uint32_t first_retry;   ///< Ticks from a failure to the next try: 30 by default. It doubles,
    uint32_t longest_retry; ///< up to this: 32 times as many by default.
} rp_streamer_desc;

/// Makes a streamer, or changes one. The cell size cannot change while it has any cell.
RP_API rp_status rp_streamer_define(rp_world *world, const char *name,
                                    const rp_streamer_desc *desc);

/// Forgets a streamer and its cells. It is no failure if there is none.
RP_API rp_status rp_streamer_remove(rp_world *world, const char *name);

/// Saves store these numbers.
typedef enum rp_cell_state {
    RP_CELL_ABSENT,
    RP_CELL_LOADING, ///< A plan had it among its loads.
    RP_CELL_LOADED,
    RP_CELL_FAILED,    ///< It waits for its next try.
    RP_CELL_UNLOADING, ///< A plan had it among its unloads.
} rp_cell_state;

typedef struct rp_streamer_plan {
    rp_cell loads[RP_PLAN_SIZE];   ///< Nearest first.
    rp_cell unloads[RP_PLAN_SIZE]; ///< They may still be loading.
    uint32_t load_count, unload_count;
} rp_streamer_plan;

/// Says what to do next. No plan repeats what an earlier one said, and what is over the budget
/// comes in the next. On failure the plan is empty.
RP_API rp_status rp_streamer_update(rp_world *world, const char *name, rp_vec3 focus,
                                    rp_streamer_plan *plan);

/// Says what became of a cell, in the tick of its plan or in a later one: RP_CELL_LOADED,
/// RP_CELL_FAILED, or RP_CELL_ABSENT once it is gone. For one that is unloading, only that counts.
RP_API rp_status rp_streamer_note(rp_world *world, const char *name, rp_cell cell,
                                  rp_cell_state state);

RP_API rp_cell_state rp_streamer_cell_state(const rp_world *world, const char *name, rp_cell cell);

typedef struct rp_streamer_info {
    bool is_defined;
    bool is_ready; ///< Each cell within the load radius is loaded or has failed.
    rp_cell focus_cell;
    uint32_t resident;
    uint32_t pending; ///< Still to come, whether or not a plan has had them yet.
    uint32_t failed;  ///< Their last try failed.
} rp_streamer_info;

/// As of the latest plan and the notes since. It costs a step for each cell that it has.
RP_API rp_streamer_info rp_streamer_status(const rp_world *world, const char *name);
