// The "partition" keys of a scene and of its actors, the cell rule, and the keys of cells.
#include "scene/partition.h"

#include "base/json/read.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

#define SMALLEST_CELL 0.01f

// The keys that the default grid shares with the named ones come first.
enum {
    CELL_SIZE,
    LOAD_RADIUS,
    UNLOAD_PADDING,
    FAR_RADIUS,
    NAME,
    ENABLED = NAME,
    GRIDS,
    MOST_KEYS,
};

static void read_cell_size(rp_json_document *document, const rp_json *value, rp_vec3 *result) {
    float size[3];
    if (!rp_json_read_floats(document, value, (rp_json_range){0, __builtin_inf()}, 3, size)) {
        return;
    }
    for (size_t i = 0; i < 3; i++) {
        if (size[i] > 0 && size[i] < SMALLEST_CELL) {
            rp_json_error(
                document, value->items[i].offset, RP_CODE_BAD_PARTITION,
                "a cell is at least 0.01 m long; write 0 for an axis that is not divided");
            return;
        }
    }
    if (size[0] == 0 && size[1] == 0 && size[2] == 0) {
        rp_json_error(document, value->offset, RP_CODE_BAD_PARTITION,
                      "\"cell_size\" divides no axis; write one such as [64, 0, 64]");
        return;
    }
    *result = (rp_vec3){size[0], size[1], size[2]};
}

static void read_level(rp_json_document *document, const rp_json *object,
                       const rp_json *const *found, rp_partition *partition) {
    uint32_t level = partition->level_count++;
    rp_grid *grid = &partition->levels[level];
    *grid = (rp_grid){.cell_size = {64, 0, 64}, .load_radius = 2, .unload_padding = 1};
    read_cell_size(document, found[CELL_SIZE], &grid->cell_size);
    // A ring that is divided on all three axes grows with the cube of its radius.
    bool is_solid = rp_grid_divided_axes(grid) == 3;
    rp_json_range rings = {0, is_solid ? RP_MAX_SOLID_RINGS : RP_MAX_RINGS};
    rp_json_read_i32(document, found[LOAD_RADIUS], rings, &grid->load_radius);
    rp_json_read_i32(document, found[UNLOAD_PADDING], rings, &grid->unload_padding);
    int32_t kept = grid->load_radius + grid->unload_padding;
    if (kept > rings.max) {
        rp_json_error(document, (found[LOAD_RADIUS] ? found[LOAD_RADIUS] : object)->offset,
                      RP_CODE_BAD_PARTITION,
                      "\"load_radius\" and \"unload_padding\" come to %d rings, and the limit is "
                      "%d; use larger cells",
                      kept, (int)rings.max);
    }
    partition->far_radii[level] =
        RP_MIN(RP_MAX(grid->load_radius, 1) * (is_solid ? 2 : 4), (int32_t)rings.max);
    rp_json_read_i32(document, found[FAR_RADIUS], rings, &partition->far_radii[level]);
}

static bool is_plain_name(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return length > 0 && length < RP_GRID_NAME_SIZE && !name[length];
}

static void read_name(rp_json_document *document, const rp_json *value, rp_partition *partition) {
    const char *name;
    uint32_t level;
    if (!rp_json_read_string(document, value, &name)) {
        return;
    }
    if (!is_plain_name(name)) {
        rp_json_error(document, value->offset, RP_CODE_BAD_PARTITION,
                      "a grid's name is 1 to %d letters, digits, \"_\" and \"-\"",
                      RP_GRID_NAME_SIZE - 1);
    } else if (rp_partition_find_level(partition, name, &level)) {
        rp_json_error(document, value->offset, RP_CODE_BAD_PARTITION,
                      "there is already a grid \"%s\"; give each grid its own name", name);
    } else {
        memcpy(partition->names[partition->level_count], name, strlen(name) + 1);
    }
}

static void read_named_grids(rp_json_document *document, const rp_json *grids,
                             rp_partition *partition) {
    static const char *const keys[] = {
        "cell_size", "load_radius", "unload_padding", "far_radius", "name", NULL,
    };
    RP_JSON_EACH(grid, grids) {
        const rp_json *found[MOST_KEYS];
        if (partition->level_count == RP_MAX_GRIDS) {
            rp_json_error(document, grid->offset, RP_CODE_BAD_PARTITION,
                          "a scene has at most %d named grids", RP_MAX_GRIDS - 1);
            return;
        }
        if (rp_json_read_object(document, grid, keys, found)) {
            rp_json_require(document, grid, found[NAME], "name");
            read_name(document, found[NAME], partition);
            read_level(document, grid, found, partition);
        }
    }
}

void rp_partition_read(rp_json_document *document, const rp_json *block, rp_partition *partition) {
    static const char *const keys[] = {
        "cell_size", "load_radius", "unload_padding", "far_radius", "enabled", "grids", NULL,
    };
    const rp_json *found[MOST_KEYS] = {0};
    *partition = (rp_partition){.names = {"default"}};
    partition->is_enabled = rp_json_read_object(document, block, keys, found);
    rp_json_read_bool(document, found[ENABLED], &partition->is_enabled);
    read_level(document, block, found, partition);
    if (rp_json_expect(document, found[GRIDS], RP_JSON_ARRAY)) {
        read_named_grids(document, found[GRIDS], partition);
    }
}

bool rp_partition_find_level(const rp_partition *partition, const char *name, uint32_t *level) {
    for (uint32_t i = 0; i < partition->level_count; i++) {
        if (strcmp(partition->names[i], name) == 0) {
            *level = i;
            return true;
        }
    }
    return false;
}

static void refuse_grid(rp_json_document *document, const rp_json *value,
                        const rp_partition *partition) {
    rp_suggestion suggestion = {.word = value->text};
    for (uint32_t i = 0; i < partition->level_count; i++) {
        rp_suggestion_offer(&suggestion, partition->names[i]);
    }
    rp_json_error(document, value->offset, RP_CODE_BAD_PARTITION, "there is no grid \"%.200s\"%s",
                  value->text,
                  suggestion.best ? rp_suggestion_hint(&suggestion)
                                  : "; add it to \"grids\" in the scene's \"partition\"");
}

rp_actor_partition rp_partition_read_actor(rp_json_document *document, const rp_json *block,
                                           const rp_partition *partition) {
    static const char *const keys[] = {"pinned", "persist", "grid", NULL};
    rp_actor_partition result = {.persists = true};
    const rp_json *found[RP_COUNT(keys)];
    if (!block || !rp_json_read_object(document, block, keys, found)) {
        return result;
    }
    rp_json_read_bool(document, found[0], &result.is_pinned);
    rp_json_read_bool(document, found[1], &result.persists);
    const char *grid = "";
    rp_json_read_string(document, found[2], &grid);
    if (grid[0] && partition && !rp_partition_find_level(partition, grid, &result.level)) {
        refuse_grid(document, found[2], partition);
    }
    return result;
}

rp_home rp_partition_home(const rp_partition *partition, rp_placement placement) {
    if (!partition->is_enabled || placement.is_pinned) {
        return (rp_home){.is_base = true};
    }
    const rp_grid *grid = &partition->levels[placement.level];
    return (rp_home){.level = placement.level, .cell = rp_grid_cell_of(grid, placement.position)};
}

void rp_cell_key(const rp_partition *partition, const char *scene, rp_home home,
                 char key[static RP_CELL_KEY_SIZE]) {
    snprintf(key, RP_CELL_KEY_SIZE, "%.*s" RP_CELL_MARK "%s/%d_%d_%d", RP_LONGEST_SPLIT_KEY, scene,
             partition->names[home.level], home.cell.x, home.cell.y, home.cell.z);
}

const char *rp_cell_key_name(const char *key) {
    const char *mark = strstr(key, RP_CELL_MARK);
    return mark ? mark + strlen(RP_CELL_MARK) : NULL;
}
