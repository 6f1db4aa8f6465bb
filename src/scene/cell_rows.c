// Finding, adding and removing rows that are in order of an owner and a cell.
#include "scene/cell_rows.h"

#include "base/array.h"
#include "base/report.h"
#include "world/lifecycle.h"

#define place_FIELDS(F) RP_CELL_ROW_FIELDS(F)
RP_STRUCT_(place);

static int compare_places(const place *a, const place *b) {
    size_t axis = a->at[0] != b->at[0] ? 0 : a->at[1] != b->at[1] ? 1 : 2;
    return a->owner != b->owner ? RP_COMPARE(a->owner, b->owner)
                                : RP_COMPARE(a->at[axis], b->at[axis]);
}

static const char *all_rows(const rp_world *world, const rp_type *type, size_t *count) {
    *count = 0;
    return rp_world_describe(world, type) ? rp_rows_get(world, type, count) : NULL;
}

// The first row whose order against `wanted` is `least` or more.
static size_t search(const char *rows, size_t count, size_t size, const place *wanted, int least) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        bool is_before = compare_places((const void *)(rows + middle * size), wanted) < least;
        low = is_before ? middle + 1 : low;
        count = is_before ? count : middle;
    }
    return low;
}

static rp_cell_rows between(const rp_world *world, const rp_type *type, place from, place to) {
    size_t count;
    const char *rows = all_rows(world, type, &count);
    size_t first = search(rows, count, type->size, &from, 0);
    if (!rows || first >= count) {
        return (rp_cell_rows){NULL, first, 0};
    }
    rows += first * type->size;
    count = search(rows, count - first, type->size, &to, 1);
    return (rp_cell_rows){count ? rows : NULL, first, count};
}

rp_cell_rows rp_cell_rows_of(const rp_world *world, const rp_type *type, uint64_t owner) {
    return between(world, type, (place){owner, {INT32_MIN, INT32_MIN, INT32_MIN}},
                   (place){owner, {INT32_MAX, INT32_MAX, INT32_MAX}});
}

rp_cell_rows rp_cell_rows_find(const rp_world *world, const rp_type *type, uint64_t owner,
                               rp_cell cell) {
    place wanted = {owner, {cell.x, cell.y, cell.z}};
    return between(world, type, wanted, wanted);
}

void *rp_cell_rows_require(rp_world *world, const rp_type *type, uint64_t owner, rp_cell cell) {
    rp_cell_rows found = rp_cell_rows_find(world, type, owner, cell);
    if (found.count) {
        return rp_rows_edit(world, type, found.first, 1);
    }
    size_t count;
    all_rows(world, type, &count);
    if (rp_world_register(world, type) != RP_OK ||
        rp_rows_resize(world, type, count + 1) != RP_OK) {
        return NULL;
    }
    char *row = rp_rows_edit(world, type, found.first, count + 1 - found.first);
    memmove(row + type->size, row, (count - found.first) * type->size);
    memcpy(row, rp_world_describe(world, type)->defaults, type->size);
    memcpy(row + offsetof(place, owner), &owner, sizeof owner);
    memcpy(row + offsetof(place, at), &cell, sizeof cell);
    return row;
}

rp_status rp_cell_rows_remove(rp_world *world, const rp_type *type, size_t first, size_t count) {
    if (count == 0) {
        return RP_OK;
    }
    size_t total;
    all_rows(world, type, &total);
    char *rows = rp_rows_edit(world, type, first, total - first);
    memmove(rows, rows + count * type->size, (total - first - count) * type->size);
    return rp_rows_resize(world, type, total - count);
}

uint64_t rp_cell_rows_owner(const char *name) {
    return name ? rp_value_key(name, strlen(name)) : 0;
}

rp_status rp_cell_rows_allow_change(const rp_world *world, const char *what, const char *name) {
    if (!name || !name[0]) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "%s needs a name", what);
        return RP_BAD_INPUT;
    }
    return rp_world_allow_simulating(world, "change a streamer or an overlay store");
}
