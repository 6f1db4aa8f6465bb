// Counting the actors of each cell, and measuring how far they reach.
#include "cook/survey.h"

#include "cook/extent.h"
#include "scene/homes.h"

// Of a cell's size. A tile that fills its cell exactly reaches no other.
#define SLACK 1e-3f

typedef struct surveying {
    const rp_world *world;
    rp_json_document *document;
    rp_homes homes;
    rp_survey *survey;
    bool warns;
} surveying;

static int32_t rings_reached(const rp_grid *grid, rp_cell home, rp_box box) {
    if (rp_box_is_empty(box)) {
        return 0;
    }
    rp_vec3 slack = rp_vec3_scale(grid->cell_size, SLACK);
    return RP_MAX(rp_cell_distance(home, rp_grid_cell_of(grid, rp_vec3_add(box.low, slack))),
                  rp_cell_distance(home, rp_grid_cell_of(grid, rp_vec3_subtract(box.high, slack))));
}

static void measure(surveying *state, const rp_dweller *item, rp_home home) {
    const rp_world *world = state->world;
    const rp_grid *grid = &state->homes.partition.levels[home.level];
    rp_entity actor = rp_actor_find_uid(world, item->uid);
    int32_t rings = rings_reached(grid, home.cell, rp_actor_extent(world, actor));
    for (uint32_t i = 1; item->prefab && i < item->prefab->part_count; i++) {
        rp_entity inner = rp_prefab_find_actor(world, actor, item->prefab->parts[i].id);
        rings = RP_MAX(rings, rings_reached(grid, home.cell, rp_actor_extent(world, inner)));
    }
    if (rings == 0 || rp_entity_is_null(actor)) {
        return;
    }
    rp_spanning_actor found = {rp_string_text(world, RP_GET(world, actor, rp_actor)->id), home,
                               rings, rings >= grid->load_radius};
    if (!RP_ARRAY_PUSH(&state->document->services->allocator, &state->survey->spanning, found)) {
        rp_json_out_of_memory(state->document);
    }
    if (found.may_pop_in && state->warns) {
        rp_json_warn(state->document, item->offset, RP_CODE_MAY_POP_IN,
                     "\"%.200s\" reaches %d ring%s past its cell, and the load radius is %d, so it "
                     "may pop in "
                     "close by; pin it, or put its root on a grid with larger cells",
                     found.id, rings, rings == 1 ? "" : "s", grid->load_radius);
    }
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

static void count_all(surveying *state) {
    const rp_homes *homes = &state->homes;
    rp_survey *survey = state->survey;
    if (!RP_ARRAY_RESERVE(&state->document->services->allocator, &survey->cells,
                          homes->cells.count)) {
        rp_json_out_of_memory(state->document);
        return;
    }
    for (; survey->cells.count < homes->cells.count; survey->cells.count++) {
        survey->cells.items[survey->cells.count] =
            (rp_surveyed_cell){.home = homes->cells.items[survey->cells.count]};
    }
    for (size_t i = 0; i < homes->dwellers.count; i++) {
        const rp_dweller *item = &homes->dwellers.items[i];
        uint32_t actors = item->prefab ? item->prefab->part_count : 1;
        if (item->part == RP_BASE_PART) {
            survey->pinned += actors;
        } else {
            survey->cells.items[item->part - 1].actors += actors;
            measure(state, item, homes->cells.items[item->part - 1]);
        }
    }
    RP_ARRAY_SORT(&survey->cells, compare_cells);
    RP_ARRAY_SORT(&survey->spanning, compare_spanning);
}

rp_status rp_survey_scene(const rp_world *world, const char *path, bool warns, rp_survey *survey) {
    rp_json_document document;
    rp_json_open_file(&document, rp_world_services(world), path, RP_JSON_STREAMED("actors"));
    document.drops_warnings = true; // Loading has given those.
    *survey = (rp_survey){0};
    surveying state = {world, &document, .survey = survey, .warns = warns};
    if (rp_homes_begin(&state.homes, &document) && rp_homes_find(&state.homes, world)) {
        survey->partition = state.homes.partition;
        document.drops_warnings = false;
        count_all(&state);
    }
    rp_homes_free(&state.homes);
    return rp_json_close(&document);
}

void rp_survey_free(const rp_allocator *allocator, rp_survey *survey) {
    RP_ARRAY_FREE(allocator, &survey->cells);
    RP_ARRAY_FREE(allocator, &survey->spanning);
}
