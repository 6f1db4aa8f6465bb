// The world's modes, and the structural changes that wait while hooks run.
#include "world/entities.h"

rp_staged_entity *rp_stage_entity(rp_world *world, uint32_t index) {
    rp_staging *staging = &world->staging;
    if (rp_world_slots(world)[index] & RP_SLOT_STAGED) {
        return rp_map_get(&staging->by_index, index);
    }
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_staged_entity *staged = rp_arena_allocate(&staging->arena, sizeof *staged);
    if (!staged || !RP_ARRAY_RESERVE(allocator, &staging->entities, staging->entities.count + 1) ||
        !rp_map_put(allocator, &staging->by_index, index, staged)) {
        rp_world_fail(world);
        return NULL;
    }
    *staged = (rp_staged_entity){.index = index};
    staging->entities.items[staging->entities.count++] = staged;
    *rp_slot_edit(world, index) |= RP_SLOT_STAGED;
    return staged;
}

static rp_change *find_change(rp_change *changes, const rp_type_info *info) {
    while (changes && changes->type != info) {
        changes = changes->next;
    }
    return changes;
}

rp_change *rp_staged_change(const rp_world *world, uint32_t index, const rp_type_info *info) {
    const rp_staged_entity *staged = rp_map_get(&world->staging.by_index, index);
    return find_change(staged->changes, info);
}

rp_status rp_stage_change(rp_world *world, uint32_t index, rp_type_info *info, const void *value) {
    rp_arena *arena = &world->staging.arena;
    rp_staged_entity *staged = rp_stage_entity(world, index);
    if (!staged) {
        return RP_OUT_OF_MEMORY;
    }
    const void *copy = value ? rp_arena_copy(arena, value, info->type.size) : NULL;
    if (value && !copy) {
        return rp_world_fail(world);
    }
    rp_change *change = find_change(staged->changes, info);
    if (change) {
        change->replaces |= !change->value;
        change->value = copy;
        return RP_OK;
    }
    change = rp_arena_allocate(arena, sizeof *change);
    if (!change) {
        return rp_world_fail(world);
    }
    *change = (rp_change){.type = info, .value = copy, .next = staged->changes};
    staged->changes = change;
    return RP_OK;
}

static void note_failure(rp_world *world, rp_status status) {
    world->failure = world->failure == RP_OK ? status : world->failure;
}

// In the order in which the entities were first changed.
static void store_staged(rp_world *world) {
    rp_staging *staging = &world->staging;
    for (size_t i = 0; i < staging->entities.count; i++) {
        const rp_staged_entity *staged = staging->entities.items[i];
        rp_map_remove(&staging->by_index, staged->index);
        *rp_slot_edit(world, staged->index) &= ~RP_SLOT_STAGED;
        note_failure(world, rp_entity_apply(world, staged->index, staged->changes));
    }
    staging->entities.count = 0;
    rp_arena_reset(&staging->arena);
}

rp_world_mode rp_world_current_mode(const rp_world *world) {
    return world->mode;
}

void rp_world_enter(rp_world *world, rp_world_mode mode) {
    assert(world->mode == RP_WORLD_OPEN);
    world->mode = mode;
    world->staging.first_death = world->core.dying_handles->store.count;
}

rp_status rp_world_leave(rp_world *world) {
    world->mode = RP_WORLD_OPEN;
    if (world->staging.entities.count > 0) {
        store_staged(world);
        if (world->failure == RP_OK) {
            note_failure(world, rp_dying_bury(world, world->staging.first_death));
        }
    }
    return world->failure;
}

const size_t *rp_world_staged_count(const rp_world *world) {
    return &world->staging.entities.count;
}

void rp_staging_free(rp_world *world) {
    rp_arena_free(&world->staging.arena);
    RP_ARRAY_FREE(rp_world_allocator(world), &world->staging.entities);
    rp_map_free(rp_world_allocator(world), &world->staging.by_index);
}
