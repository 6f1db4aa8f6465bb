// Gives actors their slots, and takes them back.
#include "physics/module.h"

#include "base/report.h"

static rp_status reserve_sets(rp_physics_module *physics, size_t slot_count) {
    rp_slot_set *sets[] = {&physics->taken,     &physics->movable, &physics->awake,
                           &physics->moved,     &physics->driven,  &physics->teleported,
                           &physics->with_parts};
    size_t words = slot_count / 64 + 1; // So there is always a free slot to find.
    for (size_t i = 0; i < RP_COUNT(sets); i++) {
        while (sets[i]->count < words) {
            if (!RP_ARRAY_PUSH(physics->allocator, sets[i], 0)) {
                return rp_world_fail(physics->world);
            }
        }
    }
    return RP_OK;
}

static rp_status remember_slot(rp_physics_module *physics, rp_entity entity, uint32_t slot) {
    while (physics->slot_of_entity.count <= entity.index) {
        if (!RP_ARRAY_PUSH(physics->allocator, &physics->slot_of_entity, RP_NO_SLOT)) {
            return rp_world_fail(physics->world);
        }
    }
    physics->slot_of_entity.items[entity.index] = slot;
    return RP_OK;
}

static rp_status resize_records(rp_physics_module *physics, size_t count) {
    RP_TRY(rp_rows_resize(physics->world, &rp_body_config_type, count));
    return rp_rows_resize(physics->world, &rp_body_motion_type, count);
}

uint32_t rp_slot_next_changed(const rp_physics_module *physics, uint32_t slot, uint32_t end) {
    // Only a changed chunk is entered, so a slot that is not the first of its chunk has changed.
    while (physics->synced > 0 && slot < end && slot % RP_CHUNK_ROWS == 0 &&
           !rp_rows_changed(physics->world, &rp_body_config_type, slot / RP_CHUNK_ROWS,
                            physics->synced) &&
           !rp_rows_changed(physics->world, &rp_body_motion_type, slot / RP_CHUNK_ROWS,
                            physics->synced)) {
        slot += RP_CHUNK_ROWS;
    }
    return RP_MIN(slot, end);
}

static void forget_changed_slots(rp_physics_module *physics) {
    RP_EACH_CHANGED_SLOT(slot, physics, physics->taken.count * 64) {
        physics->taken_count -= rp_slot_set_has(&physics->taken, slot);
        rp_slot_set_put(&physics->taken, slot, false);
        rp_slot_set_put(&physics->movable, slot, false);
        rp_slot_set_put(&physics->with_parts, slot, false);
    }
}

rp_status rp_slots_index(rp_physics_module *physics) {
    size_t count = rp_slot_count(physics), motion_count;
    rp_rows_get(physics->world, &rp_body_motion_type, &motion_count);
    if (count != motion_count || count > RP_MAX_BODIES) {
        return RP_BAD_INPUT;
    }
    RP_TRY(reserve_sets(physics, count));
    forget_changed_slots(physics);
    const rp_body_config *configs = rp_configs(physics);
    RP_EACH_CHANGED_SLOT(slot, physics, count) {
        const rp_body_config *config = &configs[slot];
        if (rp_entity_is_null(config->entity)) {
            if (config->exists) {
                return RP_BAD_INPUT;
            }
            continue;
        }
        // A dead actor keeps its slot until the next sweep. A file could give it any index.
        if (rp_entity_is_alive(physics->world, config->entity)) {
            if (rp_slot_find(physics, configs, config->entity) != RP_NO_SLOT) {
                return RP_BAD_INPUT;
            }
            RP_TRY(remember_slot(physics, config->entity, slot));
        }
        rp_slot_set_put(&physics->taken, slot, true);
        rp_slot_set_put(&physics->movable, slot,
                        config->exists && config->body_type != RP_BODY_STATIC);
        physics->taken_count++;
    }
    return RP_OK;
}

static rp_status admit(rp_physics_module *physics, rp_entity entity, uint32_t slot) {
    if (slot >= RP_MAX_BODIES) {
        rp_report_error(physics->services, RP_CODE_PHYSICS_FULL, RP_NOWHERE,
                        "more than %d active actors have a physics component", RP_MAX_BODIES);
        return RP_REFUSED;
    }
    if (slot == rp_slot_count(physics)) {
        RP_TRY(reserve_sets(physics, slot + 1));
        RP_TRY(resize_records(physics, slot + 1));
    }
    RP_TRY(remember_slot(physics, entity, slot));
    rp_body_config *config = rp_rows_edit(physics->world, &rp_body_config_type, slot, 1);
    *config = (rp_body_config){.entity = entity};
    rp_slot_set_put(&physics->taken, slot, true);
    physics->taken_count++;
    if (physics->has_colliders) {
        // It may take some from an ancestor.
        rp_body_look_again(physics, rp_actor_parent(physics->world, entity));
    }
    return RP_OK;
}

// This comes before the sweep, so a slot lies free for a step before it is used again. By then
// neither Jolt's contact cache nor the touches name it.
rp_status rp_slots_admit(rp_physics_module *physics, uint32_t *movable_count) {
    const rp_body_config *configs = rp_configs(physics);
    uint32_t free_slot = 0;
    rp_iterator it = rp_query_iterate(physics->query);
    while (rp_iterator_next_changed(&it, physics->synced)) {
        const rp_physics *components = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            if (rp_slot_find(physics, configs, it.entities[i]) != RP_NO_SLOT) {
                continue;
            }
            free_slot =
                physics->taken.count ? rp_slot_set_find(&physics->taken, free_slot, false) : 0;
            RP_TRY(admit(physics, it.entities[i], free_slot));
            configs = rp_configs(physics);
            *movable_count += components[i].body_type != RP_BODY_STATIC;
        }
    }
    return RP_OK;
}

static bool is_in_query(const rp_world *world, rp_entity entity) {
    return rp_actor_is_active(world, entity) && RP_HAS(world, entity, rp_physics);
}

static void leave(rp_physics_module *physics, uint32_t slot, bool keep_slot) {
    const rp_body_config *old = &rp_configs(physics)[slot];
    rp_body_config left = {.entity = old->entity, .sequence = old->sequence};
    if (physics->has_colliders) {
        rp_body_look_again(physics, old->entity); // An ancestor may get its colliders.
    }
    rp_body_take_out(physics, slot);
    rp_body_config *config = rp_rows_edit(physics->world, &rp_body_config_type, slot, 1);
    physics->in_jolt.items[slot] = *config = keep_slot ? left : (rp_body_config){0};
    *rp_motion_edit(physics, slot) = (rp_body_motion){0};
    rp_slot_set_put(&physics->with_parts, slot, false);
    rp_slot_set_put(&physics->taken, slot, keep_slot);
    physics->taken_count -= !keep_slot;
}

// Looks for as many actors as `missing` says have left the query.
static void sweep_set(rp_physics_module *physics, const rp_slot_set *slots, bool keep_slots,
                      size_t *missing) {
    const rp_body_config *configs = rp_configs(physics);
    for (uint32_t word = (uint32_t)slots->count; word-- > 0 && *missing > 0;) {
        for (uint64_t bits = slots->items[word]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (!is_in_query(physics->world, configs[slot].entity)) {
                leave(physics, slot, keep_slots);
                --*missing;
            }
        }
    }
}

// Every actor of the query has a slot by now, so the counts tell how many have left. Those are
// mostly bodies that move, and recent ones: look there first, unless they stay to be counted twice.
void rp_slots_sweep(rp_physics_module *physics, bool is_time_still) {
    size_t missing = physics->taken_count - rp_query_count(physics->query);
    if (!is_time_still) {
        sweep_set(physics, &physics->movable, false, &missing);
    }
    sweep_set(physics, &physics->taken, is_time_still, &missing);
}

rp_status rp_slots_trim(rp_physics_module *physics) {
    size_t count = rp_slot_count(physics), kept = count;
    while (kept > 0 && !rp_slot_set_has(&physics->taken, (uint32_t)kept - 1)) {
        kept--;
    }
    return kept < count ? resize_records(physics, kept) : RP_OK;
}
