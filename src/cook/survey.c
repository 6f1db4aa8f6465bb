// Counting the actors of each cell, and measuring how far they reach.
#include "cook/survey.h"

#include "cook/extent.h"
#include "scene/homes.h"

// Of a cell's size. A tile that fills its cell exactly reaches no other.
#define SLACK 1e-3f

static int32_t rings_reached(const rp_grid *grid, rp_cell home, rp_box box) {
    if (rp_box_is_empty(box)) {
        return 0;
    }
    rp_vec3 slack = rp_vec3_scale(grid->cell_size, SLACK);
    return RP_MAX(rp_cell_distance(home, rp_grid_cell_of(grid, rp_vec3_add(box.low, slack))),
                  rp_cell_distance(home, rp_grid_cell_of(grid, rp_vec3_subtract(box.high, slack))));
}

static bool count(rp_survey *survey, const rp_allocator *allocator, rp_home home, uint32_t actors) {
    uintptr_t number = (uintptr_t)rp_map_get(&survey->cell_numbers, rp_home_hash(home));
    if (number == 0) {
        number = survey->cells.count + 1;
        if (!RP_ARRAY_PUSH(allocator, &survey->cells, (rp_surveyed_cell){.home = home}) ||
            !rp_map_put(allocator, &survey->cell_numbers, rp_home_hash(home),
                        rp_map_number(number))) {
            return false;
        }
    }
    survey->cells.items[number - 1].actors += actors;
    return true;
}

rp_spanning_actor rp_survey_measure(const rp_partition *partition, const rp_world *world,
                                    rp_entity actor, rp_home home, uint32_t *actors) {
    const rp_instance *instance = RP_GET(world, actor, rp_instance);
    const rp_prefab *prefab =
        instance ? rp_prefab_find(world, rp_string_text(world, instance->prefab)) : NULL;
    const rp_actor *identity = RP_GET(world, actor, rp_actor);
    *actors = prefab ? prefab->part_count : 1;
    if (home.is_base || !identity) {
        return (rp_spanning_actor){.home = home};
    }
    const rp_grid *grid = &partition->levels[home.level];
    int32_t rings = rings_reached(grid, home.cell, rp_actor_extent(world, actor));
    for (uint32_t i = 1; i < *actors; i++) {
        rp_entity inner = rp_prefab_find_actor(world, actor, prefab->parts[i].id);
        rings = RP_MAX(rings, rings_reached(grid, home.cell, rp_actor_extent(world, inner)));
    }
    return (rp_spanning_actor){rp_string_text(world, identity->id), identity->uid, home, rings,
                               rings > 0 && rings >= grid->load_radius};
}

static bool add(rp_survey *survey, const rp_world *world, rp_entity actor, rp_home home) {
    const rp_allocator *allocator = &rp_world_services(world)->allocator;
    uint32_t actors;
    rp_spanning_actor reach = rp_survey_measure(&survey->partition, world, actor, home, &actors);
    survey->pinned += home.is_base ? actors : 0;
    return home.is_base ||
           (count(survey, allocator, home, actors) &&
            (reach.rings == 0 || RP_ARRAY_PUSH(allocator, &survey->spanning, reach)));
}

static int compare_cells(const void *first, const void *second) {
    const rp_surveyed_cell *a = first, *b = second;
    return a->actors != b->actors ? RP_COMPARE(b->actors, a->actors)
                                  : rp_compare_homes(&a->home, &b->home);
}

static int compare_spanning(const void *first, const void *second) {
    const rp_spanning_actor *a = first, *b = second;
    return a->may_pop_in != b->may_pop_in ? RP_COMPARE(b->may_pop_in, a->may_pop_in)
           : a->rings != b->rings         ? RP_COMPARE(b->rings, a->rings)
                                          : strcmp(a->id, b->id);
}

void rp_survey_sort(rp_survey *survey) {
    RP_ARRAY_SORT(&survey->cells, compare_cells);
    RP_ARRAY_SORT(&survey->spanning, compare_spanning);
}

static void warn_of_popping(const rp_homes *homes, uint32_t offset,
                            const rp_spanning_actor *actor) {
    rp_json_warn(homes->document, offset, RP_CODE_MAY_POP_IN,
                 "\"%.200s\" reaches %d ring%s past its cell, and the load radius is %d, so it "
                 "may pop in close by; pin it, or put its root on a grid with larger cells",
                 actor->id, actor->rings, actor->rings == 1 ? "" : "s",
                 homes->partition.levels[actor->home.level].load_radius);
}

static void count_all(const rp_world *world, const rp_homes *homes, bool warns, rp_survey *survey) {
    for (size_t i = 0; i < homes->dwellers.count; i++) {
        const rp_dweller *item = &homes->dwellers.items[i];
        rp_home home = item->part == RP_BASE_PART ? (rp_home){.is_base = true}
                                                  : homes->cells.items[item->part - 1];
        size_t next = survey->spanning.count;
        if (!add(survey, world, rp_actor_find_uid(world, item->uid), home)) {
            rp_json_out_of_memory(homes->document);
            return;
        }
        if (warns && survey->spanning.count > next && survey->spanning.items[next].may_pop_in) {
            warn_of_popping(homes, item->offset, &survey->spanning.items[next]);
        }
    }
    rp_survey_sort(survey);
}

rp_status rp_survey_scene(const rp_world *world, const char *path, bool warns, rp_survey *survey) {
    rp_json_document document;
    rp_json_open_file(&document, rp_world_services(world), path, RP_JSON_STREAMED("actors"));
    document.drops_warnings = true; // Loading has given those.
    *survey = (rp_survey){0};
    rp_homes homes = {0};
    if (rp_homes_begin(&homes, &document) && rp_homes_find(&homes, world)) {
        survey->partition = homes.partition;
        document.drops_warnings = false;
        count_all(world, &homes, warns, survey);
    }
    rp_homes_free(&homes);
    return rp_json_close(&document);
}

void rp_survey_free(const rp_allocator *allocator, rp_survey *survey) {
    RP_ARRAY_FREE(allocator, &survey->cells);
    RP_ARRAY_FREE(allocator, &survey->spanning);
    rp_map_free(allocator, &survey->cell_numbers);
}
