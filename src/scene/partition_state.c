// A base's manifest, and the partition of a world that has adopted one.
//
// The occupied cells of a grid are a sorted list of tiles, each a bitmap of 64 neighbouring cells.
// So a world of a million actors needs some kilobytes, however its cells are scattered.
#include "scene/partition.h"

#include "base/report.h"
#include "scene/stream.h"
#include "world/engine.h"

// clang-format off
#define rp_partition_level_FIELDS(F) \
    F(string, scene, "") \
    F(string, name, "") \
    F(list(u32), tiles, {0}) \
    F(vec3, cell_size, {0, 0, 0}) \
    F(i32, load_radius, 0) \
    F(i32, unload_padding, 0) \
    F(i32, far_radius, 0) \
    F(u32, cell_count, 0)
// clang-format on
RP_STRUCT_(rp_partition_level);
static RP_COMPONENT_DEFINE(rp_partition_level, .name = "partition.level",
                           .storage = RP_STORAGE_ROWS, .managed = true);

typedef struct tile {
    uint32_t at[3];
    uint32_t cells[2];
} tile;

// The tile with this cell alone.
static tile tile_of(rp_vec3 cell_size, rp_cell cell) {
    const float sizes[3] = {cell_size.x, cell_size.y, cell_size.z};
    const int32_t indexes[3] = {cell.x, cell.y, cell.z};
    uint32_t divided = rp_grid_divided_axes(&(rp_grid){.cell_size = cell_size});
    tile result = {0};
    uint32_t bit = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        uint32_t shift = sizes[axis] > 0 && divided > 0 ? 6 / divided : 0;
        result.at[axis] = (uint32_t)indexes[axis] >> shift;
        bit = bit << shift | ((uint32_t)indexes[axis] & ((1u << shift) - 1));
    }
    result.cells[bit / 32] = 1u << bit % 32;
    return result;
}

static int compare_places(const tile *a, const tile *b) {
    size_t axis = a->at[0] != b->at[0] ? 0 : a->at[1] != b->at[1] ? 1 : 2;
    return RP_COMPARE(a->at[axis], b->at[axis]);
}

static int compare_tiles(const void *first, const void *second) {
    int order = compare_places(first, second);
    return order ? order : memcmp(first, second, sizeof(tile));
}

static void put_tiles(rp_buffer *manifest, const rp_partition *partition, uint32_t level,
                      const rp_home *cells, size_t count) {
    RP_ARRAY(tile) tiles = {0};
    for (size_t i = 0; i < count; i++) {
        if (cells[i].level == level) {
            tile own = tile_of(partition->levels[level].cell_size, cells[i].cell);
            manifest->failed |= !RP_ARRAY_PUSH(manifest->allocator, &tiles, own);
        }
    }
    RP_ARRAY_SORT(&tiles, compare_tiles);
    size_t merged = 0;
    for (size_t i = 0; i < tiles.count; i++) {
        if (merged && compare_places(&tiles.items[merged - 1], &tiles.items[i]) == 0) {
            tiles.items[merged - 1].cells[0] |= tiles.items[i].cells[0];
            tiles.items[merged - 1].cells[1] |= tiles.items[i].cells[1];
        } else {
            tiles.items[merged++] = tiles.items[i];
        }
    }
    rp_buffer_put_u32(manifest, (uint32_t)tiles.count);
    rp_buffer_put_u32(manifest, (uint32_t)merged);
    rp_buffer_append(manifest, tiles.items, merged * sizeof(tile));
    RP_ARRAY_FREE(manifest->allocator, &tiles);
}

void rp_partition_put_manifest(rp_buffer *manifest, const rp_partition *partition,
                               const char *scene, const rp_home *cells, size_t count) {
    rp_buffer_put_text(manifest, scene);
    for (uint32_t level = 0; level < partition->level_count; level++) {
        rp_buffer_put_text(manifest, partition->names[level]);
        rp_buffer_append(manifest, &partition->levels[level], sizeof(rp_grid));
        rp_buffer_put_u32(manifest, (uint32_t)partition->far_radii[level]);
        put_tiles(manifest, partition, level, cells, count);
    }
}

static bool is_sound(const rp_partition_level *row) {
    bool is_solid = rp_grid_divided_axes(&(rp_grid){.cell_size = row->cell_size}) == 3;
    int32_t most = is_solid ? RP_MAX_SOLID_RINGS : RP_MAX_RINGS;
    return row->load_radius >= 0 && row->load_radius <= most && row->unload_padding >= 0 &&
           row->unload_padding <= most && row->far_radius >= 0 && row->far_radius <= most;
}

static rp_status store_text(rp_world *world, const char *text, rp_string *string) {
    return rp_value_store(world, text, strlen(text), &string->key);
}

static rp_status take_level(rp_world *world, rp_reader *reader, rp_partition_level *row) {
    RP_TRY(store_text(world, rp_reader_text(reader), &row->name));
    rp_grid grid = {0};
    const void *bytes = rp_reader_take(reader, 1, sizeof grid);
    rp_copy(&grid, bytes, bytes ? sizeof grid : 0);
    row->cell_size = grid.cell_size;
    row->load_radius = grid.load_radius;
    row->unload_padding = grid.unload_padding;
    row->far_radius = (int32_t)rp_reader_u32(reader);
    row->cell_count = rp_reader_u32(reader);
    size_t count = rp_reader_u32(reader);
    const void *tiles = rp_reader_take(reader, count, sizeof(tile));
    return reader->failed || !is_sound(row)
               ? RP_BAD_INPUT
               : rp_value_store(world, tiles, count * sizeof(tile), &row->tiles.key);
}

rp_status rp_partition_register(rp_world *world) {
    return rp_world_register(world, &rp_partition_level_type);
}

rp_status rp_partition_store(rp_world *world, const void *manifest, size_t size) {
    rp_partition_level rows[RP_MAX_GRIDS] = {0};
    rp_reader reader = {.next = manifest, .left = size};
    const char *scene = size ? rp_reader_text(&reader) : "";
    size_t count = 0;
    rp_status status = rp_partition_register(world);
    for (; status == RP_OK && reader.left > 0 && count < RP_MAX_GRIDS; count++) {
        status = store_text(world, scene, &rows[count].scene);
        status = rp_first_failure(status, take_level(world, &reader, &rows[count]));
    }
    if (status == RP_BAD_INPUT || (status == RP_OK && (reader.failed || reader.left > 0))) {
        rp_report_error(rp_world_services(world), RP_CODE_CORRUPT_FILE, RP_NOWHERE,
                        "the list of a scene's cells is damaged; cook the project again");
        return RP_BAD_INPUT;
    }
    RP_TRY(status);
    RP_TRY(rp_rows_resize(world, &rp_partition_level_type, count));
    if (count) {
        memcpy(rp_rows_edit(world, &rp_partition_level_type, 0, count), rows, count * sizeof *rows);
    }
    return RP_OK;
}

rp_status rp_partition_adopt(rp_world *world, const void *manifest, size_t size) {
    RP_TRY(rp_partition_store(world, manifest, size));
    return rp_stream_restart(world);
}

uint64_t rp_partition_hash(const rp_world *world) {
    size_t count;
    const rp_partition_level *rows = rp_rows_get(world, &rp_partition_level_type, &count);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash =
            rp_hash_pair(hash, rp_hash_bytes(&rows[i], offsetof(rp_partition_level, cell_count)));
    }
    return hash;
}

// None if they came from a save and make no sense.
static const rp_partition_level *levels_of(const rp_world *world, size_t *count) {
    *count = 0;
    const rp_partition_level *rows = rp_world_describe(world, &rp_partition_level_type)
                                         ? rp_rows_get(world, &rp_partition_level_type, count)
                                         : NULL;
    for (size_t i = 0; rows && i < *count; i++) {
        *count = i < RP_MAX_GRIDS && is_sound(&rows[i]) ? *count : 0;
    }
    return rows;
}

bool rp_world_partition(const rp_world *world, rp_partition *partition, const char **scene) {
    size_t count;
    const rp_partition_level *rows = levels_of(world, &count);
    *partition = (rp_partition){.is_enabled = count > 0, .level_count = (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        const char *name = rp_string_text(world, rows[i].name);
        memcpy(partition->names[i], name, strnlen(name, RP_GRID_NAME_SIZE - 1));
        partition->levels[i] =
            (rp_grid){rows[i].cell_size, rows[i].load_radius, rows[i].unload_padding};
        partition->far_radii[i] = rows[i].far_radius;
    }
    if (scene) {
        *scene = count ? rp_string_text(world, rows->scene) : "";
    }
    return count > 0;
}

bool rp_world_has_cell(const rp_world *world, rp_home home) {
    size_t count;
    const rp_partition_level *rows = levels_of(world, &count);
    if (home.is_base || home.level >= count) {
        return false;
    }
    size_t words;
    const tile *tiles = rp_list_items(world, rows[home.level].tiles, sizeof(uint32_t), &words);
    tile wanted = tile_of(rows[home.level].cell_size, home.cell);
    for (size_t low = 0, high = words * sizeof(uint32_t) / sizeof(tile); low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = compare_places(&tiles[middle], &wanted);
        if (order == 0) {
            return (tiles[middle].cells[0] & wanted.cells[0]) ||
                   (tiles[middle].cells[1] & wanted.cells[1]);
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    return false;
}

uint32_t rp_world_cell_count(const rp_world *world) {
    size_t count;
    const rp_partition_level *rows = levels_of(world, &count);
    uint32_t cells = 0;
    for (size_t i = 0; i < count; i++) {
        cells += rows[i].cell_count;
    }
    return cells;
}
