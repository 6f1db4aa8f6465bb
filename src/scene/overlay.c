// The overlay store. Its bytes are lists, so a checkpoint copies only their handles.
#include "scene/overlay.h"

#include "base/report.h"
#include "scene/cell_rows.h"

#define rp_overlay_cell_FIELDS(F) RP_CELL_ROW_FIELDS(F) F(list(u8), bytes, {0})
RP_STRUCT_(rp_overlay_cell);
static RP_COMPONENT_DEFINE(rp_overlay_cell, .name = "overlay.cell", .storage = RP_STORAGE_ROWS,
                           .managed = true);

rp_status rp_overlay_register(rp_world *world) {
    return rp_world_register(world, &rp_overlay_cell_type);
}

static rp_status allow_change(const rp_world *world, const char *name) {
    return rp_cell_rows_allow_change(world, "an overlay store", name);
}

static rp_cell_rows find(const rp_world *world, const char *name, rp_cell cell) {
    return rp_cell_rows_find(world, &rp_overlay_cell_type, rp_cell_rows_owner(name), cell);
}

static rp_status remove_rows(rp_world *world, rp_cell_rows rows) {
    return rp_cell_rows_remove(world, &rp_overlay_cell_type, rows.first, rows.count);
}

rp_status rp_overlay_put(rp_world *world, const char *name, rp_cell cell, const void *bytes,
                         size_t size) {
    RP_TRY(allow_change(world, name));
    if (size == 0) {
        return remove_rows(world, find(world, name, cell));
    }
    if (!bytes) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "the %zu bytes for the overlay store \"%s\" are null", size, name);
        return RP_BAD_INPUT;
    }
    rp_list list;
    RP_TRY(rp_value_store(world, bytes, size, &list.key));
    rp_overlay_cell *row =
        rp_cell_rows_require(world, &rp_overlay_cell_type, rp_cell_rows_owner(name), cell);
    if (!row) {
        return RP_OUT_OF_MEMORY;
    }
    row->bytes = list;
    return RP_OK;
}

const void *rp_overlay_get(const rp_world *world, const char *name, rp_cell cell, size_t *size) {
    const rp_overlay_cell *row = find(world, name, cell).items;
    *size = 0;
    const void *bytes = row ? rp_list_items(world, row->bytes, 1, size) : NULL;
    return *size ? bytes : NULL;
}

const void *rp_overlay_take(rp_world *world, const char *name, rp_cell cell, size_t *size) {
    const void *bytes = rp_overlay_get(world, name, cell, size);
    if (rp_overlay_put(world, name, cell, NULL, 0) != RP_OK) {
        *size = 0;
        return NULL;
    }
    return bytes;
}

size_t rp_overlay_cells(const rp_world *world, const char *name, rp_cell *cells, size_t capacity) {
    rp_cell_rows rows = rp_cell_rows_of(world, &rp_overlay_cell_type, rp_cell_rows_owner(name));
    const rp_overlay_cell *items = rows.items;
    for (size_t i = 0; i < RP_MIN(rows.count, capacity); i++) {
        cells[i] = rp_cell_at(items[i].at);
    }
    return rows.count;
}

rp_status rp_overlay_clear(rp_world *world, const char *name) {
    RP_TRY(allow_change(world, name));
    return remove_rows(world,
                       rp_cell_rows_of(world, &rp_overlay_cell_type, rp_cell_rows_owner(name)));
}
