// A game's streamers: planners by name, with their arguments checked.
#include "base/report.h"
#include "base/vectors.h"
#include "scene/planner.h"

static rp_planner named(const char *name) {
    return (rp_planner){.owner = rp_cell_rows_owner(name)};
}

static rp_status allow_change(const rp_world *world, const char *name) {
    return rp_cell_rows_allow_change(world, "a streamer", name);
}

static rp_status refuse(const rp_world *world, const char *verb, const char *name,
                        const char *reason) {
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                    "cannot %s the streamer \"%s\": %s", verb, name, reason);
    return RP_BAD_INPUT;
}

static rp_status allow_use(const rp_world *world, const char *name) {
    RP_TRY(allow_change(world, name));
    return rp_planner_find(world, named(name)) ? RP_OK
                                               : refuse(world, "use", name, "define it first");
}

static const char *objection_to(const rp_world *world, rp_planner planner,
                                const rp_streamer_desc *desc) {
    const rp_planner_state *old = rp_planner_find(world, planner);
    if (!desc) {
        return "it needs a grid";
    }
    if (desc->budget > RP_PLAN_SIZE) {
        _Static_assert(RP_PLAN_SIZE == 64, "the message says so");
        return "its budget is at most 64; ask for several plans instead";
    }
    if (old && rp_planner_cells(world, planner).count &&
        !rp_vec3_is_same(old->cell_size, desc->grid.cell_size)) {
        return "it has cells of another size; remove it first";
    }
    return rp_planner_objection(&desc->grid);
}

rp_status rp_streamer_define(rp_world *world, const char *name, const rp_streamer_desc *desc) {
    RP_TRY(allow_change(world, name));
    const char *objection = objection_to(world, named(name), desc);
    return objection ? refuse(world, "define", name, objection)
                     : rp_planner_define(world, named(name), desc);
}

rp_status rp_streamer_remove(rp_world *world, const char *name) {
    RP_TRY(allow_change(world, name));
    return rp_planner_remove(world, named(name));
}

rp_status rp_streamer_update(rp_world *world, const char *name, rp_vec3 focus,
                             rp_streamer_plan *plan) {
    plan->load_count = plan->unload_count = 0;
    RP_TRY(allow_use(world, name));
    return rp_vec3_all_finite(focus) ? rp_planner_update(world, named(name), focus, plan)
                                     : refuse(world, "update", name, "its focus is not finite");
}

rp_status rp_streamer_note(rp_world *world, const char *name, rp_cell cell, rp_cell_state state) {
    RP_TRY(allow_use(world, name));
    return state == RP_CELL_LOADED || state == RP_CELL_FAILED || state == RP_CELL_ABSENT
               ? rp_planner_note(world, named(name), cell, state)
               : refuse(world, "tell", name, "a note says loaded, failed or absent");
}

rp_cell_state rp_streamer_cell_state(const rp_world *world, const char *name, rp_cell cell) {
    return rp_planner_cell_state(world, named(name), cell);
}

rp_streamer_info rp_streamer_status(const rp_world *world, const char *name) {
    const rp_planner_state *state = rp_planner_find(world, named(name));
    if (!state) {
        return (rp_streamer_info){0};
    }
    rp_cell_tally tally = {0};
    rp_planner_count(world, named(name), &tally);
    return (rp_streamer_info){.is_defined = true,
                              .is_ready = state->has_focus && tally.settled == tally.wanted,
                              .focus_cell = rp_cell_at(state->centre),
                              .resident = tally.resident,
                              .pending = tally.pending,
                              .failed = tally.failed};
}
