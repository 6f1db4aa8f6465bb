// Writes what a step did to the records and the components. Bodies that slept are not touched.
#include "physics/module.h"
#include "world/sockets.h"

static inline rp_transform body_transform(const rp_body_config *config,
                                          const rp_body_motion *motion) {
    rp_vec3 origin = motion->position;
    if (!rp_vec3_is_none(config->center)) {
        origin = rp_vec3_subtract(origin, rp_quat_rotate(motion->rotation, config->center));
    }
    origin.z = config->is_2d ? motion->actor_position.z : origin.z;
    return (rp_transform){origin, motion->rotation, {1, 1, 1}};
}

// As it was before the step.
static rp_transform parent_transform(const rp_world *world, rp_entity parent) {
    return rp_entity_is_null(parent) ? rp_transform_at(rp_vec3_make(0, 0, 0))
                                     : *RP_GET(world, parent, rp_world_transform);
}

// Writes only what the body's own velocities changed, so that a transform that the game drives
// stays as the game wrote it. It goes by where the parent was, so a moving parent carries it.
static void write_kinematic(rp_physics_module *physics, uint32_t slot, const rp_body_config *config,
                            rp_body_motion *motion) {
    if (rp_slot_set_has(&physics->driven, slot)) {
        motion->velocity = config->own_velocity;
        motion->angular_velocity = config->own_angular_velocity;
        rp_jolt_set_velocity(physics->jolt, slot, motion);
    }
    bool moves = !rp_vec3_is_none(config->own_velocity);
    bool turns = !rp_vec3_is_none(config->own_angular_velocity);
    if (!moves && !turns) {
        return;
    }
    rp_entity parent = rp_actor_parent(physics->world, config->entity);
    rp_transform above =
        rp_actor_anchor(physics->world, config->entity, parent_transform(physics->world, parent));
    rp_transform wanted = body_transform(config, motion);
    if (!rp_entity_is_null(parent) && !rp_transform_relative(above, wanted, &wanted)) {
        return;
    }
    rp_transform *local = RP_EDIT(physics->world, config->entity, rp_transform);
    local->position = moves ? wanted.position : local->position;
    local->rotation = turns ? wanted.rotation : local->rotation;
    rp_motion_note_actor(motion,
                         rp_entity_is_null(parent) ? *local : rp_transform_compose(above, *local));
}

static void write_dynamic(rp_world *world, const rp_body_config *config, rp_body_motion *motion,
                          bool is_root) {
    rp_entity entity = config->entity;
    rp_physics *component = RP_EDIT(world, entity, rp_physics);
    component->velocity = motion->velocity;
    component->angular_velocity = motion->angular_velocity;
    if (is_root) {
        rp_transform *local = RP_EDIT(world, entity, rp_transform);
        local->position = body_transform(config, motion).position;
        local->rotation = motion->rotation;
        rp_motion_note_actor(motion, *local);
    }
}

// The actor's transform in the world, under a parent that is now at `above`. A dynamic body, awake
// or asleep, goes where Jolt has it, whatever its parent did.
static rp_transform place_child(rp_physics_module *physics, rp_entity entity, rp_transform above) {
    above = rp_actor_anchor(physics->world, entity, above);
    const rp_body_config *configs = rp_configs(physics);
    uint32_t slot = rp_slot_find(physics, configs, entity);
    if (slot == RP_NO_SLOT || configs[slot].body_type != RP_BODY_DYNAMIC) {
        return rp_transform_compose(above, *RP_GET(physics->world, entity, rp_transform));
    }
    rp_body_motion *motion = rp_motion_edit(physics, slot);
    rp_transform *local = RP_EDIT(physics->world, entity, rp_transform);
    rp_transform wanted;
    if (rp_transform_relative(above, body_transform(&configs[slot], motion), &wanted)) {
        local->position = wanted.position;
        local->rotation = wanted.rotation;
    }
    rp_transform placed = rp_transform_compose(above, *local);
    rp_motion_note_actor(motion, placed);
    return placed;
}

static rp_status place_family(rp_physics_module *physics, rp_entity top) {
    const rp_world *world = physics->world;
    rp_entity parent = rp_actor_parent(world, top);
    rp_placed_actor actor = {top, rp_entity_is_null(parent)
                                      ? *RP_GET(world, top, rp_transform)
                                      : place_child(physics, top, parent_transform(world, parent))};
    for (physics->placed.count = 0;; actor = physics->placed.items[--physics->placed.count]) {
        for (rp_entity child = rp_actor_first_child(world, actor.entity); !rp_entity_is_null(child);
             child = rp_actor_next_sibling(world, child)) {
            rp_placed_actor next = {child, place_child(physics, child, actor.transform)};
            if (!RP_ARRAY_PUSH(physics->allocator, &physics->placed, next)) {
                return rp_world_fail(physics->world);
            }
        }
        if (physics->placed.count == 0) {
            return RP_OK;
        }
    }
}

static bool is_self_moving(const rp_body_config *config) {
    return config->body_type == RP_BODY_DYNAMIC || !rp_vec3_is_none(config->own_velocity) ||
           !rp_vec3_is_none(config->own_angular_velocity);
}

static bool has_moved_ancestor(const rp_physics_module *physics, const rp_body_config *configs,
                               rp_entity actor) {
    while (actor = rp_actor_parent(physics->world, actor), !rp_entity_is_null(actor)) {
        uint32_t slot = rp_slot_find(physics, configs, actor);
        if (rp_slot_set_has(&physics->moved, slot) && is_self_moving(&configs[slot])) {
            return true;
        }
    }
    return false;
}

rp_status rp_bodies_write_back(rp_physics_module *physics) {
    rp_world *world = physics->world;
    const rp_body_config *configs = rp_configs(physics);
    bool any_family = false;
    RP_EACH_SLOT(slot, &physics->moved) {
        const rp_body_config *config = &configs[slot];
        rp_body_motion *motion = rp_motion_edit(physics, slot);
        rp_jolt_read(physics->jolt, slot, motion);
        bool is_root = rp_entity_is_null(rp_actor_parent(world, config->entity));
        any_family = any_family || !is_root ||
                     !rp_entity_is_null(rp_actor_first_child(world, config->entity));
        if (config->body_type == RP_BODY_DYNAMIC) {
            write_dynamic(world, config, motion, is_root);
        } else {
            write_kinematic(physics, slot, config, motion);
        }
    }
    if (any_family) {
        RP_EACH_SLOT(slot, &physics->moved) {
            rp_entity entity = configs[slot].entity;
            if (is_self_moving(&configs[slot]) && !has_moved_ancestor(physics, configs, entity)) {
                RP_TRY(place_family(physics, entity));
            }
        }
    }
    return RP_OK;
}
