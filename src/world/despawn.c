// Despawning. A handle dies at once. An entity that on_destroy hooks may want to read then lingers
// in a table that no query sees, until the tick purges it.
#include "world/actors.h"
#include "world/rosters.h"
#include "world/sides.h"

static rp_store *dying_handles(const rp_world *world) {
    return &world->core.dying_handles->store;
}

// Each behaviour has three sets, and most are empty. For several entities it pays to list the rest.
static rp_set_list sets_to_search(rp_world *world, size_t entities) {
    if (entities < 4) {
        return (rp_set_list){world->attachables.items, world->attachables.count};
    }
    size_t count = 0;
    for (size_t i = 0; i < world->attachables.count; i++) {
        world->filled_sets.items[count] = world->attachables.items[i];
        count += world->attachables.items[i]->store.count > 0;
    }
    return (rp_set_list){world->filled_sets.items, count};
}

static bool has_observed_attachment(rp_set_list sets, uint32_t index) {
    for (size_t i = 0; i < sets.count; i++) {
        const rp_type_info *info = sets.items[i];
        if (info->holds_observed && rp_set_find(info, index) != RP_NO_ROW) {
            return true;
        }
    }
    return false;
}

static bool lingers(const rp_world *world, uint32_t index, rp_set_list sets) {
    rp_slot slot = rp_world_slots(world)[index];
    const rp_table *table = world->tables.items[rp_slot_table(slot)];
    return world->sim && (table->is_actor || table->is_observed ||
                          ((slot & RP_SLOT_ATTACHED) && has_observed_attachment(sets, index)));
}

rp_status rp_dying_bury(rp_world *world, size_t first) {
    rp_store *dying = dying_handles(world);
    rp_type_info *marker = world->core.dying;
    if (!rp_handles_reserve_release(world, dying->count - first)) {
        return rp_world_fail(world);
    }
    rp_status status = RP_OK;
    uint32_t kept = (uint32_t)first;
    rp_set_list sets = sets_to_search(world, dying->count - first);
    for (size_t i = first; i < dying->count; i++) {
        rp_entity entity = rp_store_entities(dying)[i];
        if (!lingers(world, entity.index, sets)) {
            rp_entity_release(world, entity.index, sets);
            continue;
        }
        *(rp_entity *)rp_column_edit(dying->columns, kept++, world->now) = entity;
        if (status == RP_OK) {
            status = rp_entity_change(world, entity.index, marker, marker->type.defaults);
        }
    }
    rp_store_set_count(dying, kept, world->now);
    return status;
}

static void kill_handle(rp_world *world, uint32_t index) {
    uint32_t row = rp_store_append(dying_handles(world), world->now);
    rp_store_entities(dying_handles(world))[row] = rp_entity_at(world, index);
    *rp_slot_edit(world, index) |= RP_SLOT_DEAD;
}

static uint32_t deepest_first_child(const rp_world *world, uint32_t index) {
    for (uint32_t child; (child = rp_child_links_of(world, index)->first_child);) {
        index = child;
    }
    return index;
}

// Children before their parent, and siblings in order.
static void kill_subtree(rp_world *world, uint32_t root) {
    rp_rosters_before_despawn(world, root);
    rp_hierarchy_unlink(world, root);
    for (uint32_t at = deepest_first_child(world, root);;) {
        rp_actor_forget(world, at);
        kill_handle(world, at);
        if (at == root) {
            return;
        }
        uint32_t sibling = rp_child_links_of(world, at)->next_sibling;
        at = sibling ? deepest_first_child(world, sibling) : rp_parent_link_of(world, at)->parent;
    }
}

static RP_NOINLINE rp_status despawn_generally(rp_world *world, rp_entity entity) {
    if (world->side && rp_side_is_acting(world)) {
        rp_side_give_up(world, entity); // The shared world still has it.
    }
    if (!rp_entity_is_alive(world, entity)) {
        return RP_DEAD_HANDLE;
    }
    uint32_t index = entity.index;
    RP_TRY(rp_world_allow_change(world, "despawn"));
    bool is_actor = rp_entity_value(world, index, world->core.actor) != NULL;
    bool is_staging = world->mode == RP_WORLD_STAGING;
    size_t count = 0;
    for (uint32_t at = index; at; at = is_actor ? rp_subtree_next(world, index, at, true) : 0) {
        if (is_staging && !rp_stage_entity(world, at)) {
            return RP_OUT_OF_MEMORY;
        }
        count++;
    }
    if (!rp_store_reserve(rp_world_allocator(world), dying_handles(world), count) ||
        !rp_handles_reserve_release(world, count)) {
        return rp_world_fail(world);
    }
    size_t first = dying_handles(world)->count;
    if (is_actor) {
        kill_subtree(world, index);
    } else {
        kill_handle(world, index);
    }
    return is_staging ? RP_OK : rp_dying_bury(world, first);
}

// The common case is a plain entity with nothing attached.
rp_status rp_entity_despawn(rp_world *world, rp_entity entity) {
    rp_slot slot;
    if (RP_UNLIKELY(!rp_slot_find_settled(world, entity, &slot) || (slot & RP_SLOT_ATTACHED) ||
                    world->mode != RP_WORLD_OPEN || entity.generation == RP_LAST_GENERATION)) {
        return despawn_generally(world, entity);
    }
    rp_table *table = world->tables.items[rp_slot_table(slot)];
    const rp_store *reusable = &world->core.free_handles->store;
    if (RP_UNLIKELY(table->is_actor || table->is_observed ||
                    reusable->count == reusable->capacity)) {
        return despawn_generally(world, entity);
    }
    rp_handle_free(world, entity);
    rp_table_remove(world, table, rp_slot_row(slot));
    return RP_OK;
}

void rp_world_set_sim(rp_world *world, struct rp_sim *sim) {
    world->sim = sim;
}

struct rp_sim *rp_world_sim(const rp_world *world) {
    return world->sim;
}

const rp_entity *rp_world_dying(const rp_world *world, size_t *count) {
    *count = dying_handles(world)->count;
    return rp_store_entities(dying_handles(world));
}

void rp_world_resolve_dying(rp_world *world, bool resolve) {
    world->dying_resolve = resolve;
}

rp_status rp_world_purge(rp_world *world, size_t count) {
    rp_store *dying = dying_handles(world);
    if (!rp_handles_reserve_release(world, count)) {
        return rp_world_fail(world);
    }
    rp_entity *entities = rp_store_entities(dying);
    rp_set_list sets = sets_to_search(world, count);
    for (size_t i = 0; i < count; i++) {
        rp_entity_release(world, entities[i].index, sets);
    }
    uint32_t left = dying->count - (uint32_t)count;
    memmove(entities, entities + count, left * sizeof *entities);
    rp_column_edit_rows(dying->columns, 0, left, world->now);
    rp_store_set_count(dying, left, world->now);
    return RP_OK;
}
