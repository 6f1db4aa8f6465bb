// Plans of loads and unloads. While the focus stays in its cell a plan looks at no cell and writes
// nothing, and a step to the next cell searches only the outermost ring.
#include "scene/planner.h"

#include "base/vectors.h"
#include "reprise/time.h"
#include "scene/partition.h"
#include "scene/rings.h"

static RP_COMPONENT_DEFINE(rp_planner_state, .name = "streamer.state", .storage = RP_STORAGE_ROWS,
                           .managed = true);
static RP_COMPONENT_DEFINE(rp_planned_cell, .name = "streamer.cell", .storage = RP_STORAGE_ROWS,
                           .managed = true);

enum {
    DEFAULT_FIRST_RETRY = 30,
    DEFAULT_DOUBLINGS = 5,
    MOST_FAILURES = 32, // By then any wait is the longest.
};

// In cells. With no padding at all, a focus that trembles on a border would reload a row of cells.
#define LEAST_PADDING 0.25f

// A planner has one row of state, which needs no cell to tell it from others.
static const rp_cell no_cell = {0, 0, 0};

rp_status rp_planner_register(rp_world *world) {
    RP_TRY(rp_world_register(world, &rp_planner_state_type));
    return rp_world_register(world, &rp_planned_cell_type);
}

static rp_grid grid_of(const rp_planner_state *state) {
    return (rp_grid){state->cell_size, state->load_radius, state->unload_padding};
}

const char *rp_planner_objection(const rp_grid *grid) {
    rp_vec3 size = grid->cell_size;
    uint32_t axes = rp_grid_divided_axes(grid);
    if (!rp_vec3_all_finite(size) || size.x < 0 || size.y < 0 || size.z < 0 || axes == 0) {
        return "its cell size must be 0 or more on each axis, and above 0 on at least one";
    }
    if (grid->load_radius < 0 || grid->unload_padding < 0) {
        return "its load radius and its unload padding must be 0 or more";
    }
    _Static_assert(RP_MAX_RINGS == 64 && RP_MAX_SOLID_RINGS == 12, "the message says so");
    return (int64_t)grid->load_radius + grid->unload_padding >
                   (axes == 3 ? RP_MAX_SOLID_RINGS : RP_MAX_RINGS)
               ? "its load radius and its unload padding add up to at most 64 rings, or 12 where "
                 "all three axes are divided; use larger cells"
               : NULL;
}

static bool is_within_limit(const int32_t at[static 3]) {
    return rp_cell_distance(rp_cell_at(at), no_cell) <= RP_CELL_LIMIT;
}

const rp_planner_state *rp_planner_find(const rp_world *world, rp_planner planner) {
    const rp_planner_state *state =
        rp_cell_rows_find(world, &rp_planner_state_type, planner.owner, no_cell).items;
    if (!state) {
        return NULL;
    }
    rp_grid grid = grid_of(state);
    bool is_sound = !rp_planner_objection(&grid) && state->budget > 0 &&
                    state->budget <= RP_PLAN_SIZE && state->rings_done >= 0 &&
                    is_within_limit(state->centre);
    return is_sound ? state : NULL;
}

static rp_planner_state *edit_state(rp_world *world, rp_planner planner) {
    return rp_cell_rows_require(world, &rp_planner_state_type, planner.owner, no_cell);
}

rp_status rp_planner_define(rp_world *world, rp_planner planner, const rp_streamer_desc *desc) {
    rp_planner_state *state = edit_state(world, planner);
    if (!state) {
        return RP_OUT_OF_MEMORY;
    }
    state->cell_size = desc->grid.cell_size;
    state->load_radius = desc->grid.load_radius;
    state->unload_padding = desc->grid.unload_padding;
    state->budget = desc->budget && desc->budget < RP_PLAN_SIZE ? desc->budget : RP_PLAN_SIZE;
    state->first_retry = desc->first_retry ? desc->first_retry : DEFAULT_FIRST_RETRY;
    uint64_t longest = RP_MIN((uint64_t)state->first_retry << DEFAULT_DOUBLINGS, UINT32_MAX);
    state->longest_retry = desc->longest_retry ? desc->longest_retry : (uint32_t)longest;
    state->rings_done = 0;
    return RP_OK;
}

rp_cell_rows rp_planner_cells(const rp_world *world, rp_planner planner) {
    return rp_cell_rows_of(world, &rp_planned_cell_type, planner.owner);
}

static rp_cell_rows find_cell(const rp_world *world, rp_planner planner, rp_cell cell) {
    return rp_cell_rows_find(world, &rp_planned_cell_type, planner.owner, cell);
}

rp_cell_state rp_planner_cell_state(const rp_world *world, rp_planner planner, rp_cell cell) {
    const rp_planned_cell *row = find_cell(world, planner, cell).items;
    return row && row->state <= RP_CELL_UNLOADING ? (rp_cell_state)row->state : RP_CELL_ABSENT;
}

rp_status rp_planner_remove(rp_world *world, rp_planner planner) {
    rp_cell_rows rows = rp_planner_cells(world, planner);
    RP_TRY(rp_cell_rows_remove(world, &rp_planned_cell_type, rows.first, rows.count));
    rows = rp_cell_rows_of(world, &rp_planner_state_type, planner.owner);
    return rp_cell_rows_remove(world, &rp_planner_state_type, rows.first, rows.count);
}

static uint64_t tick_of(const rp_world *world) {
    const rp_clock *clock = RP_GET_RESOURCE(world, rp_clock);
    return clock ? clock->tick : 0;
}

static bool is_in_box(const int32_t at[static 3], const int32_t low[static 3],
                      const int32_t high[static 3]) {
    return at[0] >= low[0] && at[0] <= high[0] && at[1] >= low[1] && at[1] <= high[1] &&
           at[2] >= low[2] && at[2] <= high[2];
}

bool rp_planner_keeps(const rp_world *world, rp_planner planner, rp_cell cell) {
    const rp_planner_state *state = rp_planner_find(world, planner);
    return state && state->has_focus &&
           is_in_box((int32_t[]){cell.x, cell.y, cell.z}, state->low, state->high);
}

// Sets `at` to `cell`, moved by `reach` in the direction of `sign`. Returns whether that changed
// it.
static bool place(int32_t at[static 3], rp_cell cell, rp_cell reach, int32_t sign) {
    int32_t next[3] = {cell.x + sign * reach.x, cell.y + sign * reach.y, cell.z + sign * reach.z};
    bool differs = memcmp(at, next, sizeof next) != 0;
    memcpy(at, next, sizeof next);
    return differs;
}

static void move_focus(rp_planner_state *state, rp_vec3 focus) {
    rp_grid grid = grid_of(state);
    rp_cell centre = rp_grid_cell_of(&grid, focus);
    int32_t step = rp_cell_distance(centre, rp_cell_at(state->centre));
    state->rings_done = step < state->rings_done ? state->rings_done - step : 0;
    state->has_focus = true;
    place(state->centre, centre, no_cell, 0);

    rp_vec3 margin = rp_vec3_scale(grid.cell_size, grid.unload_padding ? 0 : LEAST_PADDING);
    rp_cell reach = rp_ring_reach(state->cell_size, grid.load_radius + grid.unload_padding);
    bool has_moved =
        place(state->low, rp_grid_cell_of(&grid, rp_vec3_subtract(focus, margin)), reach, -1);
    has_moved |= place(state->high, rp_grid_cell_of(&grid, rp_vec3_add(focus, margin)), reach, 1);
    state->is_swept = state->is_swept && !has_moved;
}

typedef struct planning {
    rp_world *world;
    rp_planner planner;
    rp_planner_state state;
    rp_vec3 focus;
    uint64_t tick;
    rp_streamer_plan *plan;
    uint32_t ring_start;           // Of the loads from the ring that is being searched.
    float distances[RP_PLAN_SIZE]; // Of each of those.
    bool is_over_budget;
} planning;

static rp_status plan_unloads(planning *p) {
    rp_cell_rows rows = rp_planner_cells(p->world, p->planner);
    for (size_t i = 0; i < rows.count;) {
        const rp_planned_cell *row = (const rp_planned_cell *)rows.items + i;
        if (row->state == RP_CELL_UNLOADING || is_in_box(row->at, p->state.low, p->state.high)) {
            i++;
        } else if (row->state == RP_CELL_FAILED) {
            RP_TRY(rp_cell_rows_remove(p->world, &rp_planned_cell_type, rows.first + i, 1));
            rows.count--;
        } else if (p->plan->unload_count < p->state.budget) {
            rp_planned_cell *edited =
                rp_rows_edit(p->world, &rp_planned_cell_type, rows.first + i++, 1);
            edited->state = RP_CELL_UNLOADING;
            edited->failures = 0;
            p->plan->unloads[p->plan->unload_count++] = rp_cell_at(edited->at);
        } else {
            return RP_OK;
        }
    }
    p->state.is_swept = true;
    return RP_OK;
}

static float square_to_middle(float position, float size, int32_t index) {
    float offset = size > 0 ? ((float)index + 0.5f) * size - position : 0;
    return offset * offset;
}

// Keeps the nearest cells of the ring that the budget has room for, in order.
static void offer(planning *p, rp_cell cell) {
    rp_vec3 size = p->state.cell_size;
    float distance = square_to_middle(p->focus.x, size.x, cell.x) +
                     square_to_middle(p->focus.y, size.y, cell.y) +
                     square_to_middle(p->focus.z, size.z, cell.z);
    rp_streamer_plan *plan = p->plan;
    uint32_t at = plan->load_count;
    p->is_over_budget |= at == p->state.budget;
    plan->load_count += at < p->state.budget;
    for (; at > p->ring_start && distance < p->distances[at - 1]; at--) {
        if (at < plan->load_count) {
            plan->loads[at] = plan->loads[at - 1];
            p->distances[at] = p->distances[at - 1];
        }
    }
    if (at < plan->load_count) {
        plan->loads[at] = cell;
        p->distances[at] = distance;
    }
}

static bool is_vacant(const rp_world *world, rp_planner planner, rp_cell cell) {
    return planner.is_vacant && planner.is_vacant(world, planner.owner, cell);
}

static void consider(void *user, rp_cell cell) {
    planning *p = user;
    const rp_planned_cell *row = find_cell(p->world, p->planner, cell).items;
    if (row && row->state == RP_CELL_FAILED && row->retry_tick > p->tick) {
        p->state.next_retry = RP_MIN(p->state.next_retry, row->retry_tick);
    } else if (row ? row->state == RP_CELL_FAILED : !is_vacant(p->world, p->planner, cell)) {
        offer(p, cell);
    }
}

static rp_status plan_loads(planning *p) {
    if (p->tick >= p->state.next_retry) {
        p->state.next_retry = UINT64_MAX;
        p->state.rings_done = 0;
    }
    while (p->state.rings_done <= p->state.load_radius && !p->is_over_budget) {
        p->ring_start = p->plan->load_count;
        rp_ring_each(p->state.cell_size, rp_cell_at(p->state.centre), p->state.rings_done, consider,
                     p);
        p->state.rings_done += !p->is_over_budget;
    }
    for (uint32_t i = 0; i < p->plan->load_count; i++) {
        rp_planned_cell *row = rp_cell_rows_require(p->world, &rp_planned_cell_type,
                                                    p->planner.owner, p->plan->loads[i]);
        if (!row) {
            return RP_OUT_OF_MEMORY;
        }
        row->state = RP_CELL_LOADING;
    }
    return RP_OK;
}

rp_status rp_planner_update(rp_world *world, rp_planner planner, rp_vec3 focus,
                            rp_streamer_plan *plan) {
    plan->load_count = plan->unload_count = 0;
    const rp_planner_state *stored = rp_planner_find(world, planner);
    if (!stored) {
        return RP_OK;
    }
    planning p = {
        .world = world, .planner = planner, .focus = focus, .tick = tick_of(world), .plan = plan};
    memcpy(&p.state, stored, sizeof p.state);
    move_focus(&p.state, focus);
    rp_status status = p.state.is_swept ? RP_OK : plan_unloads(&p);
    status = status == RP_OK ? plan_loads(&p) : status;
    if (status != RP_OK) {
        plan->load_count = plan->unload_count = 0;
        return status;
    }
    // A write would put the chunk into the next checkpoint.
    if (memcmp((const char *)stored, (const char *)&p.state, sizeof p.state) != 0) {
        memcpy(edit_state(world, planner), &p.state, sizeof p.state);
    }
    return RP_OK;
}

rp_status rp_planner_note(rp_world *world, rp_planner planner, rp_cell cell,
                          rp_cell_state outcome) {
    if (!rp_planner_find(world, planner)) {
        return RP_OK;
    }
    rp_planner_state *state = edit_state(world, planner);
    if (outcome == RP_CELL_ABSENT) {
        int32_t ring = rp_cell_distance(cell, rp_cell_at(state->centre));
        state->rings_done = RP_MIN(state->rings_done, ring);
        rp_cell_rows found = find_cell(world, planner, cell);
        return rp_cell_rows_remove(world, &rp_planned_cell_type, found.first, found.count);
    }
    rp_planned_cell *row = rp_cell_rows_require(world, &rp_planned_cell_type, planner.owner, cell);
    if (!row || row->state == RP_CELL_UNLOADING) {
        return row ? RP_OK : RP_OUT_OF_MEMORY;
    }
    uint8_t failures = RP_MIN(row->failures, (uint8_t)MOST_FAILURES);
    uint64_t wait = RP_MIN((uint64_t)state->first_retry << failures, state->longest_retry);
    bool has_failed = outcome == RP_CELL_FAILED;
    row->state = (uint8_t)outcome;
    row->failures = has_failed ? (uint8_t)(failures + 1) : 0;
    row->retry_tick = has_failed ? tick_of(world) + wait : 0;
    state->next_retry = has_failed ? RP_MIN(state->next_retry, row->retry_tick) : state->next_retry;
    state->is_swept = state->is_swept && is_in_box(row->at, state->low, state->high);
    return RP_OK;
}

static uint32_t count_vacant(const rp_world *world, rp_planner planner, const int32_t low[static 3],
                             const int32_t high[static 3]) {
    uint32_t count = 0;
    for (int32_t x = low[0]; planner.is_vacant && x <= high[0]; x++) {
        for (int32_t y = low[1]; y <= high[1]; y++) {
            for (int32_t z = low[2]; z <= high[2]; z++) {
                count += is_vacant(world, planner, (rp_cell){x, y, z});
            }
        }
    }
    return count;
}

void rp_planner_count(const rp_world *world, rp_planner planner, rp_cell_tally *tally) {
    const rp_planner_state *state = rp_planner_find(world, planner);
    if (!state || !state->has_focus) {
        return;
    }
    rp_cell reach = rp_ring_reach(state->cell_size, state->load_radius);
    int32_t low[3] = {0}, high[3] = {0};
    place(low, rp_cell_at(state->centre), reach, -1);
    place(high, rp_cell_at(state->centre), reach, 1);
    uint32_t vacant = count_vacant(world, planner, low, high);
    uint32_t wanted =
        (uint32_t)((2 * reach.x + 1) * (2 * reach.y + 1) * (2 * reach.z + 1)) - vacant;
    uint32_t settled = 0;
    rp_cell_rows rows = rp_planner_cells(world, planner);
    for (size_t i = 0; i < rows.count; i++) {
        const rp_planned_cell *row = (const rp_planned_cell *)rows.items + i;
        bool is_settled = row->state == RP_CELL_LOADED || row->failures > 0;
        bool is_wanted = is_in_box(row->at, low, high);
        settled += is_wanted && is_settled && settled < wanted;
        tally->resident += row->state == RP_CELL_LOADED;
        tally->failed += row->failures > 0;
        tally->pending += !is_wanted && !is_settled && row->state == RP_CELL_LOADING;
    }
    tally->resident += vacant;
    tally->pending += wanted - settled;
    tally->wanted += wanted;
    tally->settled += settled;
}
