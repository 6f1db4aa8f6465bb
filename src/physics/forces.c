// Forces, which wait in a component for the next step, and impulses, which act at once.
#include "physics/module.h"

#include "base/report.h"
#include "sim/engine.h"

typedef struct shove {
    const char *function;
    bool is_impulse;
    rp_vec3 linear, angular;
    const rp_vec3 *point; // Null for the centre of mass.
} shove;

static rp_status refuse(rp_world *world, rp_entity actor, const char *function, const char *cause) {
    char label[160];
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                    "%s cannot push %s: %s", function, rp_entity_label(world, actor, label), cause);
    return RP_BAD_INPUT;
}

static rp_status add_force(rp_world *world, rp_entity actor, rp_vec3 force, rp_vec3 torque) {
    rp_force *pending = RP_ADD(world, actor, rp_force);
    if (!pending) {
        return RP_REFUSED;
    }
    pending->next_force = rp_vec3_add(pending->next_force, force);
    pending->next_torque = rp_vec3_add(pending->next_torque, torque);
    return RP_OK;
}

static rp_status add_velocity(rp_world *world, const rp_body_config *config, rp_vec3 linear,
                              rp_vec3 angular) {
    rp_physics *component = RP_EDIT(world, config->entity, rp_physics);
    if (!component) {
        return RP_REFUSED;
    }
    rp_body_lock(config, &linear, &angular);
    component->velocity = rp_vec3_add(component->velocity, linear);
    component->angular_velocity = rp_vec3_add(component->angular_velocity, angular);
    return RP_OK;
}

// It goes by the components and not by Jolt, so by the body that the next step will have.
static rp_status push(rp_world *world, rp_entity actor, shove given) {
    if (!rp_entity_is_alive(world, actor)) {
        return RP_DEAD_HANDLE;
    }
    rp_physics_module *physics = rp_sim_find_extension(world, "physics");
    const rp_physics *component = RP_GET(world, actor, rp_physics);
    if (!physics || !component) {
        return refuse(world, actor, given.function, "it has no body; give it a physics component");
    }
    if (!rp_vec3_all_finite(given.linear) || !rp_vec3_all_finite(given.angular) ||
        (given.point && !rp_vec3_all_finite(*given.point))) {
        return refuse(world, actor, given.function, "a number is not finite");
    }
    // This refuses a frame hook, before it can change the module's working space.
    if (!RP_EDIT(world, actor, rp_physics)) {
        return RP_REFUSED;
    }
    rp_transform transform = rp_actor_world_transform(world, actor);
    rp_body_config config = rp_body_config_resolve(component, &transform);
    config.entity = actor;
    bool needs_shape = given.point || (given.is_impulse && !rp_vec3_is_none(given.angular));
    if (needs_shape && config.body_type == RP_BODY_DYNAMIC) {
        rp_body_problem left_to_the_step;
        RP_TRY(rp_parts_resolve(physics, &config, transform.scale, &(rp_body_config){0},
                                &left_to_the_step));
    }
    if (config.body_type != RP_BODY_DYNAMIC || !rp_actor_is_active(world, actor)) {
        return RP_OK;
    }
    if (given.point) {
        rp_vec3 arm = rp_vec3_subtract(*given.point, rp_body_position(&config, &transform));
        given.angular = rp_vec3_cross(arm, given.linear);
    }
    if (!given.is_impulse) {
        return add_force(world, actor, given.linear, given.angular);
    }
    rp_vec3 spin = needs_shape
                       ? rp_shapes_spin(rp_physics_shapes(physics), &config,
                                        rp_quat_normalize(transform.rotation), given.angular)
                       : given.angular;
    return add_velocity(world, &config, rp_vec3_scale(given.linear, 1 / config.mass), spin);
}

rp_status rp_body_add_force(rp_world *world, rp_entity actor, rp_vec3 force) {
    return push(world, actor, (shove){.function = __func__, .linear = force});
}

rp_status rp_body_add_torque(rp_world *world, rp_entity actor, rp_vec3 torque) {
    return push(world, actor, (shove){.function = __func__, .angular = torque});
}

rp_status rp_body_add_force_at(rp_world *world, rp_entity actor, rp_vec3 force, rp_vec3 point) {
    return push(world, actor, (shove){.function = __func__, .linear = force, .point = &point});
}

rp_status rp_body_add_impulse(rp_world *world, rp_entity actor, rp_vec3 impulse) {
    return push(world, actor, (shove){.function = __func__, .is_impulse = true, .linear = impulse});
}

rp_status rp_body_add_angular_impulse(rp_world *world, rp_entity actor, rp_vec3 impulse) {
    return push(world, actor,
                (shove){.function = __func__, .is_impulse = true, .angular = impulse});
}

rp_status rp_body_add_impulse_at(rp_world *world, rp_entity actor, rp_vec3 impulse, rp_vec3 point) {
    return push(
        world, actor,
        (shove){.function = __func__, .is_impulse = true, .linear = impulse, .point = &point});
}

static rp_status take(rp_physics_module *physics, rp_entity actor, const rp_force *force,
                      float dt) {
    rp_push taken = {rp_slot_find(physics, rp_configs(physics), actor),
                     rp_vec3_add(force->force, force->next_force),
                     rp_vec3_add(force->torque, force->next_torque)};
    if (!rp_vec3_is_none(force->next_force) || !rp_vec3_is_none(force->next_torque)) {
        rp_force *spent = RP_EDIT(physics->world, actor, rp_force);
        spent->next_force = spent->next_torque = rp_vec3_make(0, 0, 0);
    }
    if (dt == 0 || (rp_vec3_is_none(taken.force) && rp_vec3_is_none(taken.torque)) ||
        !rp_slot_set_has(&physics->movable, taken.slot) ||
        rp_configs(physics)[taken.slot].body_type != RP_BODY_DYNAMIC) {
        return RP_OK;
    }
    bool linear = rp_velocity_limit(&taken.force, RP_MAX_FORCE);
    bool angular = rp_velocity_limit(&taken.torque, RP_MAX_FORCE);
    if (!linear || !angular) {
        rp_physics_warn(physics, actor, RP_PROBLEM_FORCE);
    }
    rp_jolt_wake(physics->jolt, taken.slot);
    return RP_ARRAY_PUSH(physics->allocator, &physics->pushes, taken)
               ? RP_OK
               : rp_world_fail(physics->world);
}

rp_status rp_forces_take(rp_physics_module *physics, float dt) {
    physics->pushes.count = 0;
    for (rp_iterator it = rp_query_iterate(physics->forces); rp_iterator_next(&it);) {
        const rp_force *forces = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            RP_TRY(take(physics, it.entities[i], &forces[i], dt));
        }
    }
    return RP_OK;
}
