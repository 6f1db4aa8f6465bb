// The steps of a layer, and what the game hears of them.
#include "base/report.h"
#include "reprise/time.h"
#include "scene/cell_actors.h"
#include "scene/layer_turn.h"

void rp_layer_abort(rp_layer_turn *turn, bool has_failed) {
    turn->row.has_failed = has_failed;
    turn->row.wants_unload = false;
    rp_layer_go_to(turn, RP_STEP_LEAVING);
}

static bool is_usable(const rp_layer_turn *turn) {
    if (turn->row.mode == RP_LAYER_ADDITIVE &&
        rp_image_manifest(rp_bound_image_source(turn->image)).left > 0) {
        rp_report_error(rp_world_services(turn->world), RP_CODE_LAYER_FAILED, RP_NOWHERE,
                        "the scene \"%s\" is partitioned, so it can only replace the world",
                        turn->key);
        return false;
    }
    return rp_bound_image_require_parents(turn->image) == RP_OK;
}

static void begin(rp_layer_turn *turn) {
    rp_layer_row *row = &turn->row;
    if (!is_usable(turn)) {
        rp_layer_abort(turn, true);
        return;
    }
    // Two scenes may have the same ids, so the gate of a replace comes before its actors.
    if (row->mode == RP_LAYER_REPLACE && row->is_gated) {
        row->has_waited = turn->waits = true;
        rp_layer_tell(turn, RP_HOOK_ON_LAYER_READY, RP_LAYER_NONE);
        return;
    }
    row->image = rp_image_id(rp_bound_image_source(turn->image));
    row->item_count = rp_bound_image_count(turn->image);
    row->actors = 0;
    rp_layer_go_to(turn, row->mode == RP_LAYER_REPLACE ? RP_STEP_EVICTING : RP_STEP_SPAWNING);
    if (row->mode == RP_LAYER_REPLACE) {
        rp_layer_tell(turn, RP_HOOK_ON_SCENE_WILL_UNLOAD, RP_LAYER_NONE);
    }
}

// False if the load has been given up, or is to start again.
static bool take_image(rp_layer_turn *turn) {
    rp_layer_row *row = &turn->row;
    bool can_have = row->has_image && !row->has_failed;
    turn->image = can_have ? turn->supply->take(turn->supply, turn->key) : NULL;
    // A reload, or a save from another version of the game, may bring another image halfway.
    bool differs = turn->image && row->step > RP_STEP_READING &&
                   rp_image_id(rp_bound_image_source(turn->image)) != row->image;
    if (!turn->image || differs) {
        row->wants_load |= differs && !row->wants_unload;
        rp_layer_abort(turn, !differs && row->has_image);
    }
    return row->step != RP_STEP_LEAVING;
}

static rp_status work_on_image(rp_layer_turn *turn) {
    if (turn->row.step == RP_STEP_READING && !turn->row.has_image) {
        rp_layer_go_to(turn, RP_STEP_RETURNING);
        return RP_OK;
    }
    turn->waits = rp_layer_is_at_gate(&turn->row) ||
                  turn->row.due > RP_GET_RESOURCE(turn->world, rp_clock)->tick;
    if (turn->waits || !take_image(turn)) {
        return RP_OK;
    }
    switch (turn->row.step) {
    case RP_STEP_EVICTING:
        return rp_layer_evict(turn);
    case RP_STEP_CLEARING:
        return rp_layer_clear(turn);
    case RP_STEP_SPAWNING:
        return rp_layer_spawn(turn);
    case RP_STEP_LINKING:
        return rp_layer_link(turn);
    case RP_STEP_NOTING:
        return rp_layer_note(turn);
    default:
        begin(turn);
        return RP_OK;
    }
}

// Each of the first two stages ends a tick: geometry must see the actors, and a host the wait.
static void reach(rp_layer_turn *turn, rp_layer_step step, rp_layer_stage stage) {
    rp_layer_go_to(turn, step);
    rp_layer_tell(turn, RP_HOOK_ON_LAYER_STAGE, stage);
    turn->waits = stage != RP_LAYER_GPU;
}

static rp_status bring_back(rp_layer_turn *turn) {
    bool is_done = true;
    if (turn->row.mode == RP_LAYER_CELL) {
        RP_TRY(rp_cell_bring_back(turn->world, turn->row.roster, &turn->budget, &is_done));
    }
    turn->waits = true;
    if (is_done) {
        reach(turn, RP_STEP_BUILDING, RP_LAYER_ENTITIES);
    }
    return RP_OK;
}

// A cell that has begun to note its actors finishes loading first, and so keeps them in order.
static bool may_turn_back(const rp_layer_row *row) {
    return row->step == RP_STEP_LOADED || row->step < RP_STEP_NOTING ||
           (row->mode != RP_LAYER_CELL && row->step < RP_STEP_RELEASING);
}

static rp_status take_step(rp_layer_turn *turn) {
    rp_layer_row *row = &turn->row;
    if (row->wants_unload && may_turn_back(row)) {
        if (row->step == RP_STEP_LOADED) {
            rp_layer_tell(turn, RP_HOOK_ON_LAYER_WILL_UNLOAD, RP_LAYER_NONE);
        }
        rp_layer_abort(turn, false);
        return RP_OK;
    }
    switch (row->step) {
    case RP_STEP_RETURNING:
        return bring_back(turn);
    case RP_STEP_BUILDING:
        turn->waits = turn->is_busy && turn->is_busy(turn->world, row->roster);
        if (!turn->waits) {
            reach(turn, RP_STEP_UPLOADING, RP_LAYER_ASSETS);
        }
        return RP_OK;
    case RP_STEP_UPLOADING:
        reach(turn, RP_STEP_AT_GATE, RP_LAYER_GPU);
        if (!row->has_waited) {
            rp_layer_tell(turn, RP_HOOK_ON_LAYER_READY, RP_LAYER_NONE);
        }
        return RP_OK;
    case RP_STEP_AT_GATE:
        turn->waits = row->is_gated;
        rp_layer_go_to(turn, row->is_gated ? RP_STEP_AT_GATE : RP_STEP_RELEASING);
        return RP_OK;
    case RP_STEP_RELEASING:
        return rp_layer_release(turn);
    case RP_STEP_LEAVING:
        return rp_layer_leave(turn);
    default:
        turn->waits = row->step < RP_STEP_READING || row->step > RP_STEP_NOTING;
        return turn->waits ? RP_OK : work_on_image(turn);
    }
}

static bool start_turn(rp_layer_turn *turn, rp_string key) {
    const rp_layer_row *row = rp_layer_row_find(turn->world, key);
    if (row) {
        memcpy(&turn->row, row, sizeof *row);
        turn->key = rp_string_text(turn->world, key);
        turn->waits = turn->is_gone = false;
        turn->news_count = 0;
    }
    return row != NULL;
}

static rp_status end_turn(rp_layer_turn *turn) {
    const rp_layer_row *stored = rp_layer_row_find(turn->world, turn->row.key);
    if (stored && turn->is_gone) {
        rp_layer_row_remove(turn->world, stored);
    } else if (stored &&
               memcmp((const char *)stored, (const char *)&turn->row, sizeof *stored) != 0) {
        memcpy(rp_layer_row_edit(turn->world, stored), &turn->row, sizeof *stored);
    }
    for (size_t i = 0; i < turn->news_count; i++) {
        RP_TRY(rp_sim_tell_of_layer(turn->sim, turn->news[i].hook, turn->key, turn->news[i].stage));
    }
    return RP_OK;
}

// The layers that go with the old world hear of it while that is still whole.
static rp_status warn_of_eviction(const rp_layer_turn *turn) {
    for (uint64_t after = 0;;) {
        size_t count, at = 0;
        const rp_layer_row *rows = rp_layer_rows(turn->world, &count);
        while (at < count && (rows[at].key.key <= after || rows[at].step != RP_STEP_LOADED ||
                              rows[at].mode == RP_LAYER_REPLACE)) {
            at++;
        }
        if (at == count) {
            return RP_OK;
        }
        after = rows[at].key.key;
        RP_TRY(rp_sim_tell_of_layer(turn->sim, RP_HOOK_ON_LAYER_WILL_UNLOAD,
                                    rp_string_text(turn->world, rows[at].key), RP_LAYER_NONE));
    }
}

rp_status rp_layer_advance(rp_layer_turn *turn, rp_string key) {
    while (start_turn(turn, key)) {
        rp_layer_step before = (rp_layer_step)turn->row.step;
        turn->waits = turn->row.is_postponed;
        turn->row.is_postponed = false;
        RP_TRY(turn->waits ? RP_OK : take_step(turn));
        RP_TRY(end_turn(turn));
        RP_TRY(before == RP_STEP_READING && turn->row.step == RP_STEP_EVICTING
                   ? warn_of_eviction(turn)
                   : RP_OK);
        if (turn->waits) {
            break;
        }
    }
    return RP_OK;
}

rp_status rp_layer_finish(rp_layer_turn *turn, rp_string key) {
    if (!start_turn(turn, key) || turn->row.step != RP_STEP_STARTING) {
        return RP_OK;
    }
    reach(turn, RP_STEP_LOADED, RP_LAYER_ALL);
    bool is_scene = turn->row.mode == RP_LAYER_REPLACE;
    rp_layer_tell(turn, is_scene ? RP_HOOK_ON_SCENE_LOADED : RP_HOOK_ON_LAYER_LOADED,
                  RP_LAYER_NONE);
    return end_turn(turn);
}
