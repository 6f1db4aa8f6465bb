// Reading stand-ins ring by ring, and dropping those that the focus has left behind. If memory runs
// out or a file is damaged, some are only not shown.
#include "host/far_cells.h"

#include "base/report.h"
#include "scene/rings.h"
#include "scene/stream.h"

#include <stdio.h>

static rp_status read_some(void *user) {
    rp_far_cells *far = user;
    rp_services quiet = rp_services_quiet(&far->reader.services);
    rp_buffer bytes = {.allocator = &quiet.allocator};
    for (size_t i = 0; i < far->reading_count; i++) {
        char key[RP_CELL_KEY_SIZE];
        rp_cell_key(&far->partition, far->scene, far->reading[i].home, key);
        if (rp_scene_source_read_piece(&quiet, far->source, key, RP_CELL_STAND_IN, &bytes) ==
            RP_OK) {
            far->reading[i].stand_in =
                rp_stand_in_decode(&quiet, (rp_bytes){bytes.bytes, bytes.size});
        }
    }
    rp_buffer_free(&bytes);
    return RP_OK;
}

static void take_read(rp_far_cells *far) {
    const rp_allocator *allocator = &far->services->allocator;
    for (size_t i = 0; i < far->reading_count; i++) {
        if (RP_ARRAY_RESERVE(allocator, &far->cells, far->cells.count + 1) &&
            rp_map_put(allocator, &far->known, rp_home_hash(far->reading[i].home), far)) {
            far->cells.items[far->cells.count++] = far->reading[i];
        } else {
            rp_asset_release(far->reading[i].stand_in.model);
            far->is_complete = true;
        }
    }
    far->reading_count = 0;
}

static void wait_for_reader(rp_far_cells *far) {
    rp_background_free(&far->reader);
    far->reader = (rp_background){0};
    take_read(far);
}

void rp_far_cells_free(rp_far_cells *far) {
    if (!far->services) {
        return;
    }
    const rp_allocator *allocator = &far->services->allocator;
    wait_for_reader(far);
    for (size_t i = 0; i < far->cells.count; i++) {
        rp_asset_release(far->cells.items[i].stand_in.model);
    }
    RP_ARRAY_FREE(allocator, &far->cells);
    RP_ARRAY_FREE(allocator, &far->shown);
    rp_map_free(allocator, &far->known);
    rp_catalog_release(far->source.catalog);
    *far = (rp_far_cells){0};
}

// False if there is nothing to show.
static bool follow_scene(rp_far_cells *far, const rp_services *services, const rp_world *world,
                         rp_scene_source source) {
    rp_partition partition;
    const char *scene;
    const rp_catalog_entry *entry =
        rp_world_partition(world, &partition, &scene) ? rp_scene_source_find(source, scene) : NULL;
    if (!entry || entry->id != far->version) {
        rp_far_cells_free(far);
    }
    if (entry && !far->services) {
        far->services = services;
        far->source.catalog = rp_catalog_retain(source.catalog);
        far->partition = partition;
        far->version = entry->id;
        snprintf(far->scene, sizeof far->scene, "%s", scene);
    }
    return entry != NULL;
}

static int32_t rings_beyond(const rp_far_cells *far, rp_home home) {
    return rp_cell_distance(home.cell, far->centres[home.level]) -
           far->partition.far_radii[home.level];
}

static bool follow_focus(rp_far_cells *far, const rp_world *world) {
    for (uint32_t level = 0; level < far->partition.level_count; level++) {
        rp_cell before = far->centres[level];
        if (!rp_stream_focus_cell(world, level, &far->centres[level])) {
            return false;
        }
        far->is_complete &= rp_cell_distance(before, far->centres[level]) == 0;
    }
    for (size_t i = far->cells.count; !far->is_complete && i-- > 0;) {
        if (rings_beyond(far, far->cells.items[i].home) > 1) {
            rp_asset_release(far->cells.items[i].stand_in.model);
            rp_map_remove(&far->known, rp_home_hash(far->cells.items[i].home));
            far->cells.items[i] = far->cells.items[--far->cells.count];
        }
    }
    return true;
}

typedef struct choosing {
    rp_far_cells *far;
    const rp_world *world;
    uint32_t level;
} choosing;

static void choose(void *user, rp_cell cell) {
    const choosing *c = user;
    rp_far_cells *far = c->far;
    rp_home home = {.level = c->level, .cell = cell};
    if (far->reading_count < RP_FAR_READS_AT_ONCE && !rp_map_get(&far->known, rp_home_hash(home)) &&
        rp_world_has_cell(c->world, home)) {
        far->reading[far->reading_count++] = (rp_far_cell){.home = home};
    }
}

static void start_reading(rp_far_cells *far, const rp_world *world) {
    for (int32_t ring = 0; ring <= RP_MAX_RINGS && far->reading_count < RP_FAR_READS_AT_ONCE;
         ring++) {
        for (uint32_t level = 0; level < far->partition.level_count; level++) {
            if (ring <= far->partition.far_radii[level] && far->partition.far_radii[level] > 0) {
                rp_ring_each(far->partition.levels[level].cell_size, far->centres[level], ring,
                             choose, &(choosing){far, world, level});
            }
        }
    }
    far->is_complete = far->reading_count == 0;
    if (!far->is_complete) {
        rp_background_start(&far->reader, far->services, read_some, far);
    }
}

const rp_stand_in *rp_far_cells_show(rp_far_cells *far, const rp_services *services,
                                     const rp_world *world, rp_scene_source source, bool waits,
                                     size_t *count) {
    *count = 0;
    if (!follow_scene(far, services, world, source) || !follow_focus(far, world)) {
        return NULL;
    }
    do {
        if (far->reading_count > 0 && (waits || rp_background_finish(&far->reader))) {
            wait_for_reader(far);
        }
        if (far->reading_count == 0 && !far->is_complete) {
            start_reading(far, world);
        }
    } while (waits && far->reading_count > 0);
    far->shown.count = 0;
    for (const rp_far_cell *cell = far->cells.items;
         cell && cell < far->cells.items + far->cells.count; cell++) {
        if (cell->stand_in.model && rings_beyond(far, cell->home) <= 0 &&
            rp_stream_cell_state(world, cell->home) != RP_CELL_LOADED) {
            (void)RP_ARRAY_PUSH(&services->allocator, &far->shown, cell->stand_in);
        }
    }
    *count = far->shown.count;
    return far->shown.items;
}
