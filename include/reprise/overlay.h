// The overlay store: bytes kept by cell, such as a player's edits to a chunk that is not loaded.
// A store is world state, known by a name. It exists once something is put in it.
#pragma once

#include "reprise/grid.h"
#include "reprise/world.h"

/// Keeps a copy of the bytes, in place of those that the cell had. They are hashed and saved as
/// they are, so leave no padding in them unset. A `size` of 0 removes the cell.
RP_API rp_status rp_overlay_put(rp_world *world, const char *name, rp_cell cell, const void *bytes,
                                size_t size);

/// Null, with a `size` of 0, if the cell has none. They are aligned to 8 bytes, and valid until the
/// end of the tick.
RP_API const void *rp_overlay_get(const rp_world *world, const char *name, rp_cell cell,
                                  size_t *size);

/// The same, and removes the cell.
RP_API const void *rp_overlay_take(rp_world *world, const char *name, rp_cell cell, size_t *size);

/// How many cells have bytes. The first `capacity`, in order of x, y and then z, go to `cells`.
RP_API size_t rp_overlay_cells(const rp_world *world, const char *name, rp_cell *cells,
                               size_t capacity);

RP_API rp_status rp_overlay_clear(rp_world *world, const char *name);
