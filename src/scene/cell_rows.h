// Rows of world state that are kept in order of an owner and a cell, so that their order says
// nothing of when they were added.
#pragma once

#include "reprise/grid.h"
#include "world/engine.h"

/// The first fields of every such row.
#define RP_CELL_ROW_FIELDS(F) F(u64, owner, 0) F(array(i32, 3), at, {0, 0, 0})

static inline rp_cell rp_cell_at(const int32_t at[static 3]) {
    return (rp_cell){at[0], at[1], at[2]};
}

/// The rows of one owner, or the one of one cell. Any insertion or removal makes it invalid.
typedef struct rp_cell_rows {
    const void *items;
    size_t first, count; ///< With none, `first` is where one would go.
} rp_cell_rows;

/// The type need not be registered.
rp_cell_rows rp_cell_rows_of(const rp_world *world, const rp_type *type, uint64_t owner);
rp_cell_rows rp_cell_rows_find(const rp_world *world, const rp_type *type, uint64_t owner,
                               rp_cell cell);

/// A cell's row, to change. One that is new has its defaults. Null on failure.
void *rp_cell_rows_require(rp_world *world, const rp_type *type, uint64_t owner, rp_cell cell);

rp_status rp_cell_rows_remove(rp_world *world, const rp_type *type, size_t first, size_t count);

/// The owner that a game's name stands for.
uint64_t rp_cell_rows_owner(const char *name);

/// Reports and refuses a change with no name, or from a frame hook. `what` is "a streamer" or so.
rp_status rp_cell_rows_allow_change(const rp_world *world, const char *what, const char *name);
