// The steps in which a layer's actors are spawned, put in play and taken away, under a budget.
//
// They are spawned held, so that each is linked to all the others before any hook sees it.
#include "base/report.h"
#include "scene/cell_actors.h"
#include "scene/layer_turn.h"
#include "sim/absence.h"
#include "world/absence.h"

static uint64_t arriving(const rp_layer_turn *turn) {
    return turn->row.roster + RP_ROSTER_ARRIVING;
}

// Additive loads that were asked for afterwards are meant for the new world.
static bool outlasts(const rp_layer_row *row, const rp_layer_row *scene) {
    return rp_string_equals(row->key, scene->key) ||
           (row->mode != RP_LAYER_CELL && row->order > scene->order &&
            row->step <= RP_STEP_READING && !row->has_waited);
}

rp_status rp_layer_evict(rp_layer_turn *turn) {
    rp_world *world = turn->world;
    size_t count;
    const rp_layer_row *rows = rp_layer_rows(world, &count);
    while (count-- > 0) {
        if (!outlasts(&rows[count], &turn->row)) {
            rp_layer_row_remove(world, &rows[count]);
        }
    }
    rp_layers_note_replaced(world, turn->row.key);
    RP_TRY(rp_partition_adopt(world, NULL, 0));
    rp_cells_forget_all(world);
    RP_TRY(rp_roster_take_world(world, RP_ROSTER_EVICTED, &rp_survivor_type));
    rp_layer_go_to(turn, RP_STEP_CLEARING);
    turn->waits = true; // For on_disable, at the end of this tick.
    return RP_OK;
}

static bool despawn_some(rp_layer_turn *turn, uint64_t roster, bool held) {
    rp_world *world = turn->world;
    rp_entity root;
    while (!rp_entity_is_null(root = rp_roster_last(world, roster, held)) && turn->budget > 0) {
        rp_budget_spend(&turn->budget, rp_actor_count_subtree(world, root));
        // An absent actor goes as quietly as the unchanged ones of its cell did.
        if ((RP_HAS(world, root, rp_absent) ? rp_sim_dismiss : rp_entity_despawn)(world, root) !=
            RP_OK) {
            return false;
        }
    }
    return rp_entity_is_null(root);
}

rp_status rp_layer_clear(rp_layer_turn *turn) {
    turn->waits = !despawn_some(turn, RP_ROSTER_EVICTED, true);
    rp_layer_go_to(turn, turn->waits ? RP_STEP_CLEARING : RP_STEP_SPAWNING);
    return RP_OK;
}

static bool is_arriving(const rp_layer_turn *turn, rp_entity actor) {
    return rp_roster_of(turn->world, actor) == arriving(turn);
}

static bool has_changed_hands(const rp_world *world, rp_entity actor) {
    while (!rp_entity_is_null(actor) && !rp_roster_former(world, actor) &&
           !rp_component_get(world, actor, &rp_survivor_type)) {
        actor = rp_actor_parent(world, actor);
    }
    return !rp_entity_is_null(actor);
}

// What has survived a replace, or has been taken out of a layer, stands for the scene's own.
static bool is_stood_for(const void *user, const char *id, uint64_t uid) {
    const rp_layer_turn *turn = user;
    rp_entity other = rp_actor_find_any(turn->world, id);
    other = rp_entity_is_null(other) ? rp_actor_find_any_uid(turn->world, uid) : other;
    return turn->row.mode == RP_LAYER_ADDITIVE ? has_changed_hands(turn->world, other)
                                               : !rp_entity_is_null(other);
}

static bool is_passed_over(const rp_layer_turn *turn, const rp_item_facts *item) {
    if (is_stood_for(turn, item->id, item->uid)) {
        return true;
    }
    if (!item->has_parent) {
        return turn->row.mode == RP_LAYER_CELL && rp_cell_has_given_out(turn->world, item->uid);
    }
    bool is_orphan = !is_arriving(turn, item->parent);
    if (is_orphan && turn->row.mode == RP_LAYER_REPLACE && !rp_entity_is_null(item->parent)) {
        rp_report_warning(rp_world_services(turn->world), RP_CODE_LAYER_FAILED, RP_NOWHERE,
                          "\"%.200s\" of the scene \"%s\" is left out, since a survivor has taken "
                          "the place of its parent",
                          item->id, turn->key);
    }
    return is_orphan;
}

static rp_status spawn_item(rp_layer_turn *turn, const rp_item_facts *item) {
    rp_entity actor;
    rp_status status = rp_bound_image_spawn(turn->image, turn->row.cursor, item->parent,
                                            (rp_spawn_filter){is_stood_for, turn}, &actor);
    if (!item->has_parent && !rp_entity_is_null(actor)) {
        RP_TRY(rp_roster_enter(turn->world, actor, arriving(turn), true));
    }
    turn->row.actors += item->actors;
    return status;
}

rp_status rp_layer_spawn(rp_layer_turn *turn) {
    rp_layer_row *row = &turn->row;
    uint32_t count = rp_bound_image_count(turn->image);
    for (; row->cursor < count && turn->budget > 0; row->cursor++) {
        rp_item_facts item = rp_bound_image_describe(turn->image, row->cursor);
        rp_budget_spend(&turn->budget, item.actors);
        rp_status status = is_passed_over(turn, &item) ? RP_OK : spawn_item(turn, &item);
        if (status != RP_OK && status != RP_OUT_OF_MEMORY) {
            rp_report_error(rp_world_services(turn->world), RP_CODE_LAYER_FAILED, RP_NOWHERE,
                            "the layer \"%s\" is not loaded, since \"%.200s\" could not be spawned",
                            turn->key, item.id);
            rp_layer_abort(turn, true);
            return RP_OK;
        }
        RP_TRY(status);
    }
    turn->waits = row->cursor < count;
    if (!turn->waits) {
        rp_layer_go_to(turn, RP_STEP_LINKING);
    }
    return RP_OK;
}

rp_status rp_layer_link(rp_layer_turn *turn) {
    rp_layer_row *row = &turn->row;
    uint32_t count = rp_bound_image_count(turn->image);
    for (; row->cursor < count && turn->budget > 0; row->cursor++) {
        if (!rp_bound_image_has_links(turn->image, row->cursor)) {
            continue;
        }
        rp_item_facts item = rp_bound_image_describe(turn->image, row->cursor);
        rp_budget_spend(&turn->budget, item.actors);
        if (is_arriving(turn, rp_actor_find_uid(turn->world, item.uid))) {
            RP_TRY(rp_bound_image_link(turn->image, row->cursor, arriving(turn)));
        }
    }
    turn->waits = row->cursor < count;
    if (turn->waits) {
        return RP_OK;
    }
    bool is_cell = row->mode == RP_LAYER_CELL;
    rp_layer_go_to(turn, is_cell ? RP_STEP_NOTING : RP_STEP_RETURNING);
    rp_status status =
        is_cell
            ? RP_OK
            : rp_bound_image_apply_root(turn->image, row->mode == RP_LAYER_REPLACE, arriving(turn));
    if (status == RP_BAD_INPUT) {
        rp_layer_abort(turn, true);
        return RP_OK;
    }
    return status;
}

rp_status rp_layer_note(rp_layer_turn *turn) {
    rp_layer_row *row = &turn->row;
    uint32_t count = rp_bound_image_count(turn->image);
    for (; row->cursor < count && turn->budget > 0; row->cursor++) {
        rp_item_facts item = rp_bound_image_describe(turn->image, row->cursor);
        rp_entity root =
            item.has_parent ? (rp_entity){0} : rp_actor_find_uid(turn->world, item.uid);
        rp_budget_spend(&turn->budget, item.actors);
        if (is_arriving(turn, root) && rp_entity_is_null(rp_actor_parent(turn->world, root))) {
            RP_TRY(rp_cell_give_out(turn->world, root, item.persists));
        }
    }
    turn->waits = row->cursor < count;
    if (!turn->waits) {
        rp_layer_go_to(turn, RP_STEP_RETURNING);
    }
    return RP_OK;
}

rp_status rp_layer_release(rp_layer_turn *turn) {
    rp_world *world = turn->world;
    const rp_layer_row *row = &turn->row;
    bool is_scene = row->mode == RP_LAYER_REPLACE, is_whole = is_scene || row->is_presented_whole;
    turn->waits = true;
    for (;;) {
        rp_entity firm = rp_roster_first(world, arriving(turn), true);
        rp_entity root = rp_entity_is_null(firm)
                             ? rp_roster_first(world, row->roster + RP_ROSTER_LOOSE, true)
                             : firm;
        if (rp_entity_is_null(root)) {
            rp_layer_go_to(turn, RP_STEP_STARTING);
            return RP_OK;
        }
        if (turn->budget == 0 && !is_whole) {
            return RP_OK;
        }
        if (!is_whole && !rp_entity_is_null(firm) && rp_sim_is_loose(world, root)) {
            RP_TRY(rp_roster_enter(world, root, row->roster + RP_ROSTER_LOOSE, true));
            continue;
        }
        rp_budget_spend(&turn->budget, rp_actor_count_subtree(world, root));
        turn->has_released = true;
        RP_TRY(rp_roster_enter(world, root, is_scene ? 0 : row->roster, false));
        // It may have been moved while it was held. The search for wanderers looks only at rows
        // that changed, and one that is switched off stays in its table.
        if (row->mode == RP_LAYER_CELL && !rp_actor_is_active(world, root)) {
            (void)RP_EDIT(world, root, rp_transform);
        }
    }
}

static rp_status empty_rosters(rp_layer_turn *turn, bool *is_empty) {
    uint64_t roster = turn->row.roster;
    if (turn->row.mode == RP_LAYER_CELL) {
        return rp_cell_send_away(turn->world, roster, &turn->budget, is_empty);
    }
    *is_empty = despawn_some(turn, roster + RP_ROSTER_LOOSE, true) &&
                despawn_some(turn, arriving(turn), true) && despawn_some(turn, roster, false) &&
                (turn->row.mode != RP_LAYER_REPLACE || turn->row.image == 0 ||
                 despawn_some(turn, RP_ROSTER_EVICTED, true));
    return RP_OK;
}

rp_status rp_layer_leave(rp_layer_turn *turn) {
    rp_layer_row *row = &turn->row;
    bool is_empty;
    RP_TRY(empty_rosters(turn, &is_empty));
    turn->waits = true;
    if (!is_empty) {
        return RP_OK;
    }
    if (row->has_failed && !row->wants_load) {
        rp_layer_tell(turn, RP_HOOK_ON_LAYER_FAILED, RP_LAYER_NONE);
    }
    turn->is_gone = !row->wants_load && !row->has_failed;
    *row = (rp_layer_row){.key = row->key,
                          .roster = row->roster,
                          .order = row->order,
                          .priority = row->priority,
                          .step = row->wants_load ? RP_STEP_QUEUED : RP_STEP_FAILED,
                          .mode = row->mode,
                          .has_image = row->has_image,
                          .is_gated = row->is_gated};
    return RP_OK;
}
