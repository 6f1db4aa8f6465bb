// Carrying a side's actors from one thrown-away world to the next.
#include "world/sides.h"

#include "base/text.h"
#include "world/engine.h"
#include "world/field.h"
#include "world/switches.h"

#include <stdlib.h>

// Who an actor is and where it hangs are the shared world's to say.
static bool is_carried(const rp_world *world, const rp_type_info *info) {
    bool is_structure = info->type.managed && rp_text_starts_with(info->type.name, "actor.");
    return !info->is_derived && !is_structure && info != world->core.actor &&
           info != world->core.inactive;
}

static bool note_value(const rp_world *world, rp_side_snapshot *shot, uint32_t index,
                       rp_type_info *info) {
    const void *value = is_carried(world, info) ? rp_entity_stored(world, index, info) : NULL;
    rp_side_value noted = {info, shot->bytes.size};
    rp_buffer_append(&shot->bytes, value, value ? info->type.size : 0);
    return !value || RP_ARRAY_PUSH(rp_world_allocator(world), &shot->values, noted);
}

static bool note_actor(const rp_world *world, rp_side_snapshot *shot, uint32_t index) {
    const rp_actor *actor = rp_actor_of(world, index);
    const rp_store *table =
        &world->tables.items[rp_slot_table(rp_world_slots(world)[index])]->store;
    rp_side_actor noted = {rp_entity_at(world, index), actor->uid, actor->active,
                           .first = shot->values.count};
    bool is_whole = true;
    for (uint32_t i = 1; i < table->column_count; i++) {
        is_whole &= note_value(world, shot, index, (rp_type_info *)table->columns[i].type);
    }
    for (size_t i = 0; i < world->attachables.count; i++) {
        rp_type_info *info = world->attachables.items[i];
        is_whole &= info->store.count == 0 || note_value(world, shot, index, info);
    }
    noted.count = shot->values.count - noted.first;
    return is_whole && RP_ARRAY_PUSH(rp_world_allocator(world), &shot->actors, noted);
}

/// A walk over the actors that have one of some sides as their own domain.
typedef struct side_walk {
    const rp_world *world;
    uint32_t sides;
    size_t table;
    uint32_t row;
} side_walk;

// An entity's index, or 0 at the end.
static uint32_t next_of_side(side_walk *walk) {
    const rp_world *world = walk->world;
    for (; walk->table < world->tables.count; walk->table++, walk->row = 0) {
        const rp_table *table = world->tables.items[walk->table];
        const rp_column *actors = table->is_dying ? NULL : world->core.actor->columns[walk->table];
        while (actors && walk->row < table->store.count) {
            const rp_actor *actor = rp_column_at(actors, walk->row++);
            if (rp_sides_include(walk->sides, (rp_domain)actor->domain)) {
                return rp_store_entities(&table->store)[walk->row - 1].index;
            }
        }
    }
    return 0;
}

bool rp_world_has_sides(const rp_world *world, uint32_t sides) {
    return next_of_side(&(side_walk){.world = world, .sides = sides}) != 0;
}

static int by_index(const void *a, const void *b) {
    return RP_COMPARE(((const rp_side_actor *)a)->entity.index,
                      ((const rp_side_actor *)b)->entity.index);
}

static rp_status take_snapshot(rp_world *world, rp_side_snapshot *shot) {
    shot->actors.count = shot->values.count = 0;
    shot->bytes.allocator = rp_world_allocator(world);
    rp_buffer_clear(&shot->bytes);
    side_walk walk = {.world = world, .sides = world->awake_sides};
    bool is_whole = true;
    for (uint32_t root; (root = next_of_side(&walk));) {
        uint32_t parent = rp_parent_link_of(world, root)->parent;
        rp_entity above = parent ? rp_entity_at(world, parent) : (rp_entity){0};
        for (uint32_t at = rp_actor_is_of_side(world, above) ? 0 : root; at;
             at = rp_subtree_next(world, root, at, true)) {
            is_whole &= note_actor(world, shot, at);
        }
    }
    RP_ARRAY_SORT(&shot->actors, by_index);
    return is_whole && !shot->bytes.failed ? RP_OK : rp_report_out_of_memory(&world->services);
}

// After a misprediction, a handle may be another actor's.
static const rp_side_actor *find_actor(const rp_side_snapshot *shot, const rp_side_actor *actor) {
    const rp_side_actor *found =
        shot->actors.count
            ? bsearch(actor, shot->actors.items, shot->actors.count, sizeof *actor, by_index)
            : NULL;
    return found && found->uid == actor->uid && rp_entity_equals(found->entity, actor->entity)
               ? found
               : NULL;
}

static const char *find_value(const rp_side_snapshot *shot, const rp_side_actor *actor,
                              const rp_type_info *info) {
    for (size_t i = actor->first; i < actor->first + actor->count; i++) {
        if (shot->values.items[i].type == info) {
            return info->type.size ? shot->bytes.bytes + shot->values.items[i].offset : "";
        }
    }
    return NULL;
}

/// One actor in each of the three snapshots.
typedef struct merging {
    const rp_side *side;
    const rp_side_actor *found, *left, *fresh;
} merging;

static rp_status merge_value(rp_world *world, const merging *m, rp_type_info *info) {
    uint32_t index = m->fresh->entity.index;
    const char *found = m->found ? find_value(&m->side->found, m->found, info) : NULL;
    const char *left = find_value(&m->side->left, m->left, info);
    const char *fresh = find_value(&m->side->fresh, m->fresh, info);
    // How far a component's hooks have come is for the side alone to say.
    bool heeds_shared = m->found && !info->type.managed;
    char *value = rp_entity_edit_stored(world, index, info);
    if (heeds_shared && !found != !fresh) {
        return RP_OK;
    }
    if (!value != !left) {
        return rp_entity_change(world, index, info, left);
    }
    for (uint32_t i = 0; value && i < info->type.field_count; i++) {
        size_t at = info->type.fields[i].offset, size = rp_field_size(&info->type.fields[i]);
        if (!heeds_shared || !found || memcmp(found + at, fresh + at, size) == 0) {
            memcpy(value + at, left + at, size);
        }
    }
    return RP_OK;
}

// Whether this marks the stage of a component that shared code has added since.
static bool greets_newcomer(const rp_world *world, const merging *m, const rp_type_info *info) {
    const rp_side_snapshot *fresh = &m->side->fresh;
    for (size_t i = m->fresh->first; i < m->fresh->first + m->fresh->count; i++) {
        const rp_type_info *owner = fresh->values.items[i].type;
        if (owner->newcomers == info || owner->resting == info) {
            return !find_value(&m->side->left, m->left, owner) &&
                   rp_entity_stored(world, m->fresh->entity.index, owner);
        }
    }
    return false;
}

static rp_status merge_values(rp_world *world, const merging *m, const rp_side_snapshot *shot,
                              const rp_side_actor *actor, bool managed) {
    for (size_t i = actor->first; i < actor->first + actor->count; i++) {
        rp_type_info *info = shot->values.items[i].type;
        if (info->type.managed == managed && !(managed && greets_newcomer(world, m, info))) {
            RP_TRY(merge_value(world, m, info));
        }
    }
    return RP_OK;
}

static rp_status merge_actor(rp_world *world, const merging *m) {
    const rp_side *side = m->side;
    RP_TRY(merge_values(world, m, &side->fresh, m->fresh, false));
    RP_TRY(merge_values(world, m, &side->left, m->left, false));
    // Adding a component has made it a newcomer, which it is not.
    for (size_t i = m->left->first; i < m->left->first + m->left->count; i++) {
        rp_type_info *newcomers = side->left.values.items[i].type->newcomers;
        RP_TRY(newcomers ? merge_value(world, m, newcomers) : RP_OK);
    }
    RP_TRY(merge_values(world, m, &side->fresh, m->fresh, true));
    return merge_values(world, m, &side->left, m->left, true);
}

static bool is_given_up(const rp_side *side, uint64_t uid) {
    for (size_t i = 0; i < side->given_up.count; i++) {
        if (side->given_up.items[i] == uid) {
            return true;
        }
    }
    return false;
}

static rp_status wake_actor(const rp_side *side, rp_world *world, const rp_side_actor *fresh) {
    merging m = {side, find_actor(&side->found, fresh), find_actor(&side->left, fresh), fresh};
    bool was_switched = !m.left || (m.found && m.found->is_on != fresh->is_on);
    bool is_on = (was_switched ? fresh : m.left)->is_on && !is_given_up(side, fresh->uid);
    ((rp_actor *)rp_entity_edit(world, fresh->entity.index, world->core.actor))->active = is_on;
    return m.left ? merge_actor(world, &m) : RP_OK;
}

rp_status rp_side_wake(rp_side *side, rp_world *world, uint32_t sides) {
    world->awake_sides = sides;
    world->side = side;
    RP_TRY(take_snapshot(world, &side->fresh));
    const rp_side_actor *actors = side->fresh.actors.items;
    for (size_t i = 0; i < side->fresh.actors.count; i++) {
        RP_TRY(wake_actor(side, world, &actors[i]));
    }
    for (size_t i = 0; i < side->fresh.actors.count; i++) {
        RP_TRY(rp_switches_update(world, actors[i].entity.index));
        if (!find_actor(&side->found, &actors[i])) {
            // Its awake is due even if it is switched off.
            RP_TRY(rp_stored_attach(world, actors[i].entity, &rp_released_type, NULL));
        }
    }
    rp_side_snapshot older = side->found;
    side->found = side->fresh;
    side->fresh = older;
    return RP_OK;
}

static rp_status remember(rp_side *side, rp_world *world) {
    RP_TRY(take_snapshot(world, &side->left));
    rp_checkpoint_destroy(side->texts);
    side->texts = rp_world_checkpoint(world);
    return side->texts ? RP_OK : rp_report_out_of_memory(&world->services);
}

rp_status rp_side_leave(rp_side *side, rp_world *world) {
    rp_status status = world->awake_sides ? remember(side, world) : RP_OK;
    world->awake_sides = 0;
    world->side = NULL;
    return status;
}

const rp_entity *rp_world_set_acting(rp_world *world, const rp_entity *acting) {
    const rp_entity *before = world->acting;
    world->acting = acting;
    return before;
}

bool rp_side_is_acting(const rp_world *world) {
    return world->side && world->acting && rp_actor_is_of_side(world, *world->acting);
}

bool rp_side_give_up(const rp_world *world, rp_entity actor) {
    if (!world->side || !rp_actor_is_of_side(world, actor)) {
        return false;
    }
    // With no room for it, the actor only comes back.
    (void)RP_ARRAY_PUSH(rp_world_allocator(world), &world->side->given_up,
                        rp_entity_uid(world, actor));
    return true;
}

void rp_side_free(rp_side *side, const rp_allocator *allocator) {
    rp_side_snapshot *all[] = {&side->found, &side->left, &side->fresh};
    for (size_t i = 0; i < RP_COUNT(all); i++) {
        RP_ARRAY_FREE(allocator, &all[i]->actors);
        RP_ARRAY_FREE(allocator, &all[i]->values);
        all[i]->bytes.allocator = allocator;
        rp_buffer_free(&all[i]->bytes);
    }
    RP_ARRAY_FREE(allocator, &side->given_up);
    rp_checkpoint_destroy(side->texts);
}
