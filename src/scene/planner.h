// Planning loads and unloads around a focus: the logic of a game's streamers, and of each grid of
// a partition.
#pragma once

#include "reprise/streamer.h"
#include "scene/cell_rows.h"

// clang-format off
#define rp_planner_state_FIELDS(F) \
    RP_CELL_ROW_FIELDS(F) \
    F(vec3, cell_size, {0, 0, 0}) \
    F(i32, load_radius, 0) \
    F(i32, unload_padding, 0) \
    F(u32, budget, 0) \
    F(u32, first_retry, 0) \
    F(u32, longest_retry, 0) \
    F(array(i32, 3), centre, {0, 0, 0}, .doc = "The cell of the focus") \
    F(array(i32, 3), low, {0, 0, 0}, .doc = "A corner of the box of cells that may stay") \
    F(array(i32, 3), high, {0, 0, 0}) \
    F(i32, rings_done, 0, .doc = "So many rings around the centre have nothing to offer") \
    F(u64, next_retry, UINT64_MAX, .doc = "No failed cell in those is due before this tick") \
    F(bool, has_focus, false) \
    F(bool, is_swept, false, .doc = "Each cell outside the box has been offered for unloading")

/// A cell that is not absent.
#define rp_planned_cell_FIELDS(F) \
    RP_CELL_ROW_FIELDS(F) \
    F(u8, state, 0, .doc = "An rp_cell_state") \
    F(u8, failures, 0, .doc = "In a row") \
    F(u64, retry_tick, 0)
// clang-format on
RP_STRUCT_(rp_planner_state);
RP_STRUCT_(rp_planned_cell);

/// Names a planner. Those of a partition have small numbers, and a game's have its names' hashes.
typedef struct rp_planner {
    uint64_t owner;
    /// If set, says which cells have nothing to load. They are never offered, and take no room.
    bool (*is_vacant)(const rp_world *world, uint64_t owner, rp_cell cell);
} rp_planner;

rp_status rp_planner_register(rp_world *world);

/// What is wrong with a grid, or null.
const char *rp_planner_objection(const rp_grid *grid);

/// Its grid must have no objection.
rp_status rp_planner_define(rp_world *world, rp_planner planner, const rp_streamer_desc *desc);
rp_status rp_planner_remove(rp_world *world, rp_planner planner);

/// Null if it is not defined, or came from a save and makes no sense. The functions below then do
/// nothing.
const rp_planner_state *rp_planner_find(const rp_world *world, rp_planner planner);

rp_status rp_planner_update(rp_world *world, rp_planner planner, rp_vec3 focus,
                            rp_streamer_plan *plan);
rp_status rp_planner_note(rp_world *world, rp_planner planner, rp_cell cell, rp_cell_state outcome);

/// Whether a cell is so near the focus that it would stay loaded.
bool rp_planner_keeps(const rp_world *world, rp_planner planner, rp_cell cell);

/// Of rp_planned_cell.
rp_cell_rows rp_planner_cells(const rp_world *world, rp_planner planner);
rp_cell_state rp_planner_cell_state(const rp_world *world, rp_planner planner, rp_cell cell);

typedef struct rp_cell_tally {
    uint32_t resident, pending, failed;
    uint32_t wanted;  ///< Within the load radius, and not vacant.
    uint32_t settled; ///< Of those, loaded or failed.
} rp_cell_tally;

/// Adds to `tally`. A planner that has had no focus adds nothing.
void rp_planner_count(const rp_world *world, rp_planner planner, rp_cell_tally *tally);
