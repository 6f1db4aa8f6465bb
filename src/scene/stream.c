// The partition's driver: each tick, it turns a plan for each grid into loads and unloads of
// layers, and tells the planners what became of those.
#include "scene/stream.h"

#include "base/report.h"
#include "base/vectors.h"
#include "scene/layer_rows.h"
#include "scene/overlay.h"
#include "scene/planner.h"
#include "sim/engine.h"
#include "world/absence.h"
#include "world/lifecycle.h"

RP_COMPONENT_DEFINE(rp_stream_settings, .storage = RP_STORAGE_RESOURCE,
                    .doc = "Around what a partitioned scene's cells are loaded");

// clang-format off
#define rp_stream_state_FIELDS(F) \
    F(u32, level_count, 0) \
    F(u32, least_ticks, 0, .doc = "For which the gate stays shut, whatever is loaded") \
    F(bool, is_cold, false, .doc = "The ring has not been complete since warming up began") \
    F(bool, has_focus, false)
// clang-format on
RP_STRUCT_(rp_stream_state);
static RP_COMPONENT_DEFINE(rp_stream_state, .name = "stream.state", .storage = RP_STORAGE_RESOURCE,
                           .managed = true);

enum {
    // A camera may be spawned, or catch up with a teleport, in the tick after warming up begins.
    LEAST_WARMING_TICKS = 2,
};

static bool is_vacant(const rp_world *world, uint64_t owner, rp_cell cell) {
    rp_home home = {.level = (uint32_t)owner - 1, .cell = cell};
    return !rp_world_has_cell(world, home) &&
           rp_entity_is_null(
               rp_roster_first(world, rp_cell_roster(home) + RP_ROSTER_ABSENT, true)) &&
           rp_stream_cell_state(world, home) == RP_CELL_ABSENT;
}

static rp_planner planner_of(uint32_t level) {
    return (rp_planner){level + 1, is_vacant};
}

static rp_stream_state state_of(const rp_world *world) {
    const rp_stream_state *stored = RP_GET_RESOURCE(world, rp_stream_state);
    return stored && stored->level_count <= RP_MAX_GRIDS ? *stored : (rp_stream_state){0};
}

static rp_stream_state *edit_state(rp_world *world) {
    return rp_managed_edit_resource(world, &rp_stream_state_type);
}

rp_status rp_stream_restart(rp_world *world) {
    if (!rp_world_describe(world, &rp_stream_state_type)) {
        return RP_OK;
    }
    rp_partition partition;
    bool is_active = rp_world_partition(world, &partition, NULL);
    for (uint32_t level = 0; level < RP_MAX_GRIDS; level++) {
        RP_TRY(rp_planner_remove(world, planner_of(level)));
    }
    for (uint32_t level = 0; level < partition.level_count; level++) {
        RP_TRY(rp_planner_define(world, planner_of(level),
                                 &(rp_streamer_desc){.grid = partition.levels[level]}));
    }
    *edit_state(world) = (rp_stream_state){.level_count = partition.level_count,
                                           .least_ticks = is_active ? LEAST_WARMING_TICKS : 0,
                                           .is_cold = is_active};
    return RP_OK;
}

// One grid's share of a tick.
typedef struct driving {
    rp_world *world;
    const rp_partition *partition;
    const char *scene;
    uint32_t level;
    char key[RP_CELL_KEY_SIZE];
} driving;

// It lasts until the next call.
static const char *key_of(driving *d, rp_cell cell) {
    rp_cell_key(d->partition, d->scene, (rp_home){.level = d->level, .cell = cell}, d->key);
    return d->key;
}

static float side_of(const rp_grid *grid) {
    return RP_MAX(grid->cell_size.x, RP_MAX(grid->cell_size.y, grid->cell_size.z));
}

// The distance in rings of the default grid, so that what is under the player goes before a far
// landmark.
static int32_t priority_of(const driving *d, rp_cell cell) {
    rp_cell centre = {0};
    rp_stream_focus_cell(d->world, d->level, &centre);
    const rp_grid *grids = d->partition->levels;
    float rings =
        (float)rp_cell_distance(cell, centre) * side_of(&grids[d->level]) / side_of(grids);
    return rings >= 0 && rings < 1e9f ? (int32_t)rp_ceil(rings) : INT32_MAX;
}

static rp_status request(driving *d, rp_cell cell) {
    rp_home home = {.level = d->level, .cell = cell};
    return rp_layer_request(d->world, key_of(d, cell),
                            (rp_layer_row){.roster = rp_cell_roster(home),
                                           .priority = priority_of(d, cell),
                                           .mode = RP_LAYER_CELL,
                                           .has_image = rp_world_has_cell(d->world, home)});
}

// What a cell's layer says that the cell has become. A game may unload or cancel one too.
static rp_cell_state outcome_of(rp_cell_state cell, rp_layer_state layer) {
    bool is_gone = layer == RP_LAYER_ABSENT || layer == RP_LAYER_FAILED;
    if (cell == RP_CELL_LOADING) {
        return is_gone ? RP_CELL_FAILED : layer == RP_LAYER_LOADED ? RP_CELL_LOADED : cell;
    }
    return is_gone ? RP_CELL_ABSENT : cell;
}

// Looks at each cell that is on its way in or out, and at one loaded cell in turn.
static rp_status follow_layers(driving *d) {
    rp_planner planner = planner_of(d->level);
    rp_cell_rows rows = rp_planner_cells(d->world, planner);
    size_t turn = rows.count ? RP_GET_RESOURCE(d->world, rp_clock)->tick % rows.count : 0;
    // From the end, since a note may remove its cell's row.
    for (size_t i = rows.count; i-- > 0;) {
        rp_planned_cell row = ((const rp_planned_cell *)rows.items)[i];
        if (row.state == RP_CELL_FAILED || (row.state == RP_CELL_LOADED && i != turn)) {
            continue;
        }
        rp_cell cell = rp_cell_at(row.at);
        rp_layer_state layer = rp_layer_status(d->world, key_of(d, cell)).state;
        if (layer == RP_LAYER_FAILED) {
            rp_layer_cancel(d->world, d->key);
        }
        rp_cell_state outcome = outcome_of((rp_cell_state)row.state, layer);
        if (outcome != row.state) {
            RP_TRY(rp_planner_note(d->world, planner, cell, outcome));
            rows = rp_planner_cells(d->world, planner);
            i = RP_MIN(i, rows.count);
        }
    }
    return RP_OK;
}

static rp_status reorder_queue(driving *d) {
    rp_cell_rows rows = rp_planner_cells(d->world, planner_of(d->level));
    for (size_t i = 0; i < rows.count; i++) {
        const rp_planned_cell *row = (const rp_planned_cell *)rows.items + i;
        if (row->state == RP_CELL_LOADING &&
            rp_layer_status(d->world, key_of(d, rp_cell_at(row->at))).state != RP_LAYER_UNLOADING) {
            RP_TRY(request(d, rp_cell_at(row->at)));
        }
    }
    return RP_OK;
}

static rp_status plan_around(driving *d, rp_vec3 focus) {
    rp_cell before = {0}, after = {0};
    bool had_focus = rp_stream_focus_cell(d->world, d->level, &before);
    rp_streamer_plan plan;
    RP_TRY(rp_planner_update(d->world, planner_of(d->level), focus, &plan));
    for (uint32_t i = 0; i < plan.unload_count; i++) {
        rp_layer_unload(d->world, key_of(d, plan.unloads[i]));
    }
    for (uint32_t i = 0; i < plan.load_count; i++) {
        RP_TRY(request(d, plan.loads[i]));
    }
    rp_stream_focus_cell(d->world, d->level, &after);
    return had_focus && rp_cell_distance(before, after) > 0 ? reorder_queue(d) : RP_OK;
}

// If its cell took the focus away with it, nothing would ever load that cell again.
static rp_status pin(rp_world *world, rp_entity actor) {
    rp_entity root =
        RP_HAS(world, actor, rp_actor) ? rp_hierarchy_root(world, actor) : (rp_entity){0};
    bool is_of_cell =
        !rp_entity_is_null(root) && rp_roster_is_of_cell(rp_roster_of_free_root(world, root));
    return is_of_cell ? rp_roster_enter(world, root, 0, false) : RP_OK;
}

static bool find_focus(rp_sim *sim, const rp_stream_settings *settings, rp_vec3 *focus) {
    rp_world *world = rp_sim_world(sim);
    *focus = settings->point;
    if (!settings->uses_point) {
        rp_entity actor =
            RP_HAS(world, settings->focus, rp_actor) ? settings->focus : rp_sim_viewer(sim);
        if (rp_entity_is_null(actor)) {
            return false;
        }
        *focus = rp_actor_world_transform(world, actor).position;
    }
    return rp_vec3_all_finite(*focus);
}

static rp_cell_tally count_cells(const rp_world *world) {
    rp_cell_tally tally = {0};
    for (uint32_t level = 0; level < state_of(world).level_count; level++) {
        rp_planner_count(world, planner_of(level), &tally);
    }
    return tally;
}

static void keep_gate(rp_world *world, bool has_focus) {
    rp_stream_state state = state_of(world);
    if (has_focus != state.has_focus) {
        edit_state(world)->has_focus = has_focus;
    }
    if (state.least_ticks > 0) {
        state.least_ticks = --edit_state(world)->least_ticks;
    }
    if (state.is_cold && state.least_ticks == 0 && has_focus) {
        rp_cell_tally tally = count_cells(world);
        edit_state(world)->is_cold = tally.settled < tally.wanted;
    }
}

static rp_status step(void *user, float dt) {
    (void)dt;
    rp_sim *sim = user;
    rp_world *world = rp_sim_world(sim);
    if (state_of(world).level_count == 0) {
        return RP_OK;
    }
    rp_partition partition;
    driving d = {.world = world, .partition = &partition};
    rp_world_partition(world, &partition, &d.scene);
    rp_stream_settings settings = *RP_GET_RESOURCE(world, rp_stream_settings);
    RP_TRY(pin(world, settings.focus));
    RP_TRY(pin(world, rp_sim_viewer(sim)));
    rp_vec3 focus;
    bool has_focus = find_focus(sim, &settings, &focus);
    for (; d.level < partition.level_count; d.level++) {
        RP_TRY(follow_layers(&d));
        RP_TRY(has_focus ? plan_around(&d, focus) : RP_OK);
    }
    keep_gate(world, has_focus);
    if (settings.stops_time && rp_stream_is_warming_up(world)) {
        rp_sim_stop_time(sim);
    }
    return RP_OK;
}

rp_status rp_stream_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    RP_TRY(rp_partition_register(world));
    RP_TRY(rp_planner_register(world));
    RP_TRY(rp_overlay_register(world));
    RP_TRY(rp_world_register(world, &rp_stream_settings_type));
    RP_TRY(rp_world_register(world, &rp_stream_state_type));
    return rp_sim_extend(
        sim, (rp_sim_extension){
                 .name = "stream", .phase = RP_PHASE_BOUNDARY, .step = step, .user = sim});
}

rp_status rp_stream_set_focus(rp_world *world, rp_vec3 point) {
    if (!rp_vec3_all_finite(point)) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "the focus of streaming must be finite");
        return RP_BAD_INPUT;
    }
    rp_stream_settings *settings = RP_EDIT_RESOURCE(world, rp_stream_settings);
    if (!settings) {
        return RP_REFUSED;
    }
    settings->uses_point = true;
    settings->point = point;
    return RP_OK;
}

rp_status rp_stream_follow(rp_world *world, rp_entity actor) {
    if (!rp_entity_is_null(actor) && !rp_entity_is_alive(world, actor)) {
        return RP_DEAD_HANDLE;
    }
    if (!rp_entity_is_null(actor) && !RP_HAS(world, actor, rp_actor)) {
        char label[160];
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "streaming cannot follow %s, which is no actor and so is nowhere",
                        rp_entity_label(world, actor, label));
        return RP_BAD_INPUT;
    }
    rp_stream_settings *settings = RP_EDIT_RESOURCE(world, rp_stream_settings);
    if (!settings) {
        return RP_REFUSED;
    }
    settings->uses_point = false;
    settings->focus = actor;
    return RP_OK;
}

bool rp_stream_is_warming_up(const rp_world *world) {
    rp_stream_state state = state_of(world);
    return state.is_cold && (state.has_focus || state.least_ticks > 0);
}

rp_status rp_stream_warm_up(rp_world *world) {
    RP_TRY(rp_world_allow_simulating(world, "warm up streaming"));
    if (state_of(world).level_count > 0) {
        rp_stream_state *state = edit_state(world);
        state->is_cold = true;
        state->least_ticks = LEAST_WARMING_TICKS;
    }
    return RP_OK;
}

bool rp_stream_focus_cell(const rp_world *world, uint32_t level, rp_cell *cell) {
    const rp_planner_state *planner = rp_planner_find(world, planner_of(level));
    if (planner && planner->has_focus) {
        *cell = rp_cell_at(planner->centre);
    }
    return planner && planner->has_focus;
}

rp_cell_state rp_stream_cell_state(const rp_world *world, rp_home home) {
    return rp_planner_cell_state(world, planner_of(home.level), home.cell);
}

rp_status rp_stream_take_vacant(rp_world *world, rp_home home, bool *is_taken) {
    rp_planner planner = planner_of(home.level);
    *is_taken =
        is_vacant(world, planner.owner, home.cell) && rp_planner_keeps(world, planner, home.cell);
    return *is_taken ? rp_planner_note(world, planner, home.cell, RP_CELL_LOADED) : RP_OK;
}

rp_status rp_stream_look_again(rp_world *world, rp_home home) {
    rp_planner planner = planner_of(home.level);
    bool is_overlooked = rp_stream_cell_state(world, home) == RP_CELL_ABSENT &&
                         rp_planner_keeps(world, planner, home.cell);
    return is_overlooked ? rp_planner_note(world, planner, home.cell, RP_CELL_ABSENT) : RP_OK;
}

rp_stream_info rp_stream_status(const rp_world *world) {
    rp_stream_state state = state_of(world);
    if (state.level_count == 0) {
        return (rp_stream_info){0};
    }
    rp_cell_tally tally = count_cells(world);
    rp_stream_info info = {.is_active = true,
                           .is_warming_up = rp_stream_is_warming_up(world),
                           .has_focus = state.has_focus,
                           .authored = rp_world_cell_count(world),
                           .resident = tally.resident,
                           .pending = tally.pending,
                           .failed = tally.failed,
                           .kept = (uint32_t)rp_world_absent_count(world)};
    bool has_planned = rp_stream_focus_cell(world, 0, &info.focus_cell);
    info.progress = tally.wanted ? (float)tally.settled / (float)tally.wanted : (float)has_planned;
    return info;
}

bool rp_stream_is_resident(const rp_world *world, rp_vec3 position) {
    rp_partition partition;
    rp_world_partition(world, &partition, NULL);
    for (uint32_t level = 0; level < partition.level_count; level++) {
        rp_home home = {.level = level,
                        .cell = rp_grid_cell_of(&partition.levels[level], position)};
        if (!is_vacant(world, planner_of(level).owner, home.cell) &&
            rp_stream_cell_state(world, home) != RP_CELL_LOADED) {
            return false;
        }
    }
    return true;
}
