// From positions to cells.
#include "reprise/grid.h"

#include "base/memory.h"

static int32_t index_on_axis(float position, float size) {
    float cells = size > 0 ? position / size : 0;
    if (!(cells > -(float)RP_CELL_LIMIT && cells < (float)RP_CELL_LIMIT)) {
        return cells > 0 ? RP_CELL_LIMIT : cells < 0 ? -RP_CELL_LIMIT : 0;
    }
    int32_t whole = (int32_t)cells;
    return whole - ((float)whole > cells);
}

rp_cell rp_grid_cell_of(const rp_grid *grid, rp_vec3 position) {
    return (rp_cell){index_on_axis(position.x, grid->cell_size.x),
                     index_on_axis(position.y, grid->cell_size.y),
                     index_on_axis(position.z, grid->cell_size.z)};
}

static int64_t difference(int64_t a, int64_t b) {
    return a > b ? a - b : b - a;
}

int32_t rp_cell_distance(rp_cell a, rp_cell b) {
    int64_t rings = RP_MAX(difference(a.x, b.x), difference(a.y, b.y));
    rings = RP_MAX(rings, difference(a.z, b.z));
    return (int32_t)RP_MIN(rings, INT32_MAX);
}
