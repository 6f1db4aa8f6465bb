// The types that physics adds to a world.
#include "physics/module.h"

#include "base/report.h"
#include "reprise/joint.h"

RP_COMPONENT_DEFINE(rp_physics, .name = "physics", .doc = "A rigid body and its collider");
RP_COMPONENT_DEFINE(rp_physics_settings, .name = "physics_settings", .storage = RP_STORAGE_RESOURCE,
                    .doc = "What all rigid bodies share");
RP_COMPONENT_DEFINE(rp_collider, .name = "collider", .doc = "A part of an ancestor's rigid body");
RP_COMPONENT_DEFINE(rp_collision_mesh, .name = "collision_mesh",
                    .doc = "The geometry of a Mesh or Convex collider");
RP_COMPONENT_DEFINE(rp_force, .name = "force", .storage = RP_STORAGE_ATTACHABLE,
                    .doc = "What pushes a rigid body");
RP_COMPONENT_DEFINE(rp_joint, .name = "joint", .storage = RP_STORAGE_ATTACHABLE,
                    .doc = "Holds a rigid body to another, or to the world");

#define ROWS .storage = RP_STORAGE_ROWS, .managed = true
RP_COMPONENT_DEFINE(rp_body_config, .name = "physics_body_config", ROWS);
RP_COMPONENT_DEFINE(rp_body_motion, .name = "physics_body_motion", ROWS);
RP_COMPONENT_DEFINE(rp_touch, .name = "physics_touch", ROWS);
RP_COMPONENT_DEFINE(rp_joint_config, .name = "physics_joint_config", ROWS);
RP_COMPONENT_DEFINE(rp_solver_row, .name = "physics_solver", ROWS);

_Static_assert(sizeof(rp_body_config) == 128,
               "It is compared as bytes, so it must have no padding");
_Static_assert(sizeof(rp_joint_config) == 180, "The same goes for this");

rp_physics rp_physics_make(rp_body_type body_type, rp_collider_shape collider_shape) {
    return (rp_physics){
        .body_type = (int32_t)body_type,
        .collider_shape = (int32_t)collider_shape,
        .collider_box_size = {1, 1, 1},
        .collider_radius = 0.5f,
        .collider_height = 2,
        .mass = 1,
        .friction = 0.5f,
        .angular_damping = 0.05f,
        .gravity_scale = 1,
        .layer = 1,
        .mask = UINT32_MAX,
        .is_active = true,
    };
}

rp_joint rp_joint_make(rp_joint_kind joint_type, rp_entity other) {
    return (rp_joint){
        .joint_type = (int32_t)joint_type,
        .other = other,
        .axis = {0, 0, 1},
        .max_force = 1e6f,
        .motor_frequency = 4,
        .motor_damping = 1,
        .is_active = true,
    };
}

rp_status rp_physics_register_types(rp_world *world) {
    if (rp_world_describe(world, &rp_solver_row_type)) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "rp_physics_install was already called for this simulation");
        return RP_REFUSED;
    }
    const rp_type *types[] = {&rp_physics_type,     &rp_physics_settings_type,
                              &rp_body_config_type, &rp_body_motion_type,
                              &rp_touch_type,       &rp_solver_row_type,
                              &rp_collider_type,    &rp_collision_mesh_type,
                              &rp_force_type,       &rp_joint_type,
                              &rp_joint_config_type};
    for (size_t i = 0; i < RP_COUNT(types); i++) {
        RP_TRY(rp_world_register(world, types[i]));
    }
    return RP_OK;
}
