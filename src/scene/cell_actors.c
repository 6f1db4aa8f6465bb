// Telling changed hierarchies from unchanged ones, and keeping entity fields right as both come and
// go.
#include "scene/cell_actors.h"

#include "reprise/lod.h"
#include "reprise/stream.h"
#include "scene/ledger.h"
#include "sim/absence.h"
#include "world/absence.h"
#include "world/lifecycle.h"

rp_status rp_cells_register(rp_world *world) {
    return rp_ledger_register(world);
}

static uint64_t uid_of(const rp_world *world, rp_entity actor) {
    return RP_GET(world, actor, rp_actor)->uid;
}

// The engine writes distances all the time, and measures them again.
static uint64_t fingerprint(rp_world *world, rp_entity root) {
    return rp_hierarchy_fingerprint(world, root, &rp_lod_type);
}

bool rp_cell_has_given_out(const rp_world *world, uint64_t uid) {
    const rp_ledger_entry *entry = rp_ledger_find(world, uid);
    return entry && entry->fate == RP_FATE_GIVEN_OUT;
}

rp_status rp_cell_give_out(rp_world *world, rp_entity root, bool persists) {
    uint64_t uid = uid_of(world, root);
    const rp_ledger_entry *entry = rp_ledger_find(world, uid);
    RP_TRY(persists && entry && entry->fate == RP_FATE_RESTING ? rp_sim_skip_greeting(world, root)
                                                               : RP_OK);
    return rp_ledger_put(
        world, (rp_ledger_entry){.key = uid,
                                 .fingerprint = persists ? fingerprint(world, root) : 0,
                                 .fate = persists ? RP_FATE_GIVEN_OUT : RP_FATE_FLEETING});
}

rp_status rp_cell_bring_back(rp_world *world, uint64_t roster, uint32_t *budget, bool *is_done) {
    rp_entity root;
    while (!rp_entity_is_null(root = rp_roster_first(world, roster + RP_ROSTER_ABSENT, true)) &&
           *budget > 0) {
        rp_budget_spend(budget, rp_actor_count_subtree(world, root));
        RP_TRY(rp_hierarchy_set_absent(world, root, false));
        RP_TRY(rp_roster_enter(world, root, roster + RP_ROSTER_ARRIVING, true));
    }
    *is_done = rp_entity_is_null(root);
    return RP_OK;
}

rp_status rp_cell_send_away(rp_world *world, uint64_t roster, uint32_t *budget, bool *is_done) {
    for (;;) {
        // There are arriving ones only if the load was given up.
        rp_entity fresh = rp_roster_last(world, roster + RP_ROSTER_ARRIVING, true);
        rp_entity root = rp_entity_is_null(fresh) ? rp_roster_last(world, roster, false) : fresh;
        *is_done = rp_entity_is_null(root);
        if (*is_done || *budget == 0) {
            return RP_OK;
        }
        rp_budget_spend(budget, rp_actor_count_subtree(world, root));
        bool was_never_there =
            !rp_entity_is_null(fresh) && !rp_cell_has_given_out(world, uid_of(world, root));
        RP_TRY(
            was_never_there
                ? rp_sim_dismiss(world, root)
                : rp_roster_enter(world, root, RP_ROSTER_LEAVING + rp_roster_level(roster), true));
    }
}

static bool is_leaving(const rp_world *world, rp_entity actor) {
    return rp_actor_is_held(world, actor) &&
           rp_roster_of(world, actor) - RP_ROSTER_LEAVING < RP_MAX_GRIDS;
}

static rp_entity stand_in_if_leaving(void *world, rp_entity entity) {
    return is_leaving(world, entity) ? rp_stand_in_handle(uid_of(world, entity)) : entity;
}

// A timer would end with its target, so that must be kept. No fingerprint is 0.
static void count_as_changed(void *world, rp_entity target) {
    const rp_ledger_entry *entry =
        is_leaving(world, target)
            ? rp_ledger_find(world, uid_of(world, rp_hierarchy_root(world, target)))
            : NULL;
    if (entry) {
        rp_ledger_put(world, (rp_ledger_entry){.key = entry->key, .fate = entry->fate});
    }
}

static rp_status put_away(rp_world *world, rp_entity root, uint32_t level) {
    uint64_t uid = uid_of(world, root);
    const rp_ledger_entry *entry = rp_ledger_find(world, uid);
    if (entry && entry->fate == RP_FATE_FLEETING) {
        rp_ledger_remove(world, uid);
        return rp_entity_despawn(world, root);
    }
    if (!entry || entry->fingerprint != fingerprint(world, root) ||
        !rp_sim_can_skip_greeting(world, root)) {
        return rp_cell_keep(world, root, level);
    }
    if (rp_sim_greets(world, root)) {
        RP_TRY(rp_ledger_put(world, (rp_ledger_entry){.key = uid, .fate = RP_FATE_RESTING}));
    } else {
        rp_ledger_remove(world, uid);
    }
    return rp_sim_dismiss(world, root);
}

static bool is_any_leaving(const rp_world *world) {
    uint32_t level = 0;
    while (level < RP_MAX_GRIDS &&
           rp_entity_is_null(rp_roster_first(world, RP_ROSTER_LEAVING + level, true))) {
        level++;
    }
    return level < RP_MAX_GRIDS;
}

rp_status rp_cells_put_away(rp_world *world, uint32_t *budget) {
    if (!is_any_leaving(world)) {
        return RP_OK;
    }
    rp_sim_each_timer_target(world, count_as_changed, world);
    RP_TRY(rp_world_map_entities(world, stand_in_if_leaving, world));
    bool has_stayed = false;
    for (uint32_t level = 0; level < RP_MAX_GRIDS; level++) {
        for (rp_entity root;
             !rp_entity_is_null(root = rp_roster_first(world, RP_ROSTER_LEAVING + level, true));) {
            rp_budget_spend(budget, rp_actor_count_subtree(world, root));
            RP_TRY(put_away(world, root, level));
            has_stayed |= rp_entity_is_alive(world, root) && !rp_actor_is_held(world, root);
        }
    }
    return has_stayed ? rp_cells_resolve_stand_ins(world) : RP_OK;
}

static rp_entity actor_if_there(void *world, rp_entity entity) {
    rp_entity actor = rp_entity_is_stand_in(entity)
                          ? rp_actor_find_uid(world, rp_handle_uid(world, entity))
                          : entity;
    return rp_entity_is_null(actor) ||
                   (rp_entity_is_stand_in(entity) && rp_actor_is_held(world, actor))
               ? entity
               : actor;
}

rp_status rp_cells_resolve_stand_ins(rp_world *world) {
    return rp_world_map_entities(world, actor_if_there, world);
}

void rp_cells_forget_all(rp_world *world) {
    rp_ledger_clear(world);
}

rp_status rp_cells_each_absent(rp_world *world,
                               rp_status (*visit)(rp_world *world, rp_entity root)) {
    const rp_allocator *allocator = &rp_world_services(world)->allocator;
    RP_ARRAY(rp_entity) roots = {0};
    rp_query *query = RP_QUERY(world, RP_WITH(rp_absent));
    bool is_whole = query != NULL;
    for (rp_iterator it = rp_query_iterate(query); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            is_whole &= !rp_entity_is_null(rp_actor_parent(world, it.entities[i])) ||
                        RP_ARRAY_PUSH(allocator, &roots, it.entities[i]);
        }
    }
    rp_status status = is_whole ? RP_OK : rp_world_fail(world);
    for (size_t i = 0; status == RP_OK && i < roots.count; i++) {
        status = visit(world, roots.items[i]);
    }
    RP_ARRAY_FREE(allocator, &roots);
    return status;
}

rp_status rp_stream_forget_changes(rp_world *world) {
    RP_TRY(rp_world_allow_simulating(world, "forget the changes to cells"));
    if (!rp_world_describe(world, &rp_layer_settings_type)) {
        return RP_OK;
    }
    RP_TRY(rp_cells_each_absent(world, rp_sim_dismiss));
    size_t count;
    const rp_ledger_entry *entries = rp_ledger_entries(world, &count);
    while (count-- > 0) {
        if (rp_entity_is_null(rp_actor_find_uid(world, entries[count].key))) {
            rp_ledger_remove(world, entries[count].key);
        }
    }
    return RP_OK;
}
