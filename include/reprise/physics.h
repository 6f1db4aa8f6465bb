// Rigid bodies. An actor with an rp_physics component has one; docs/physics.md has the rules.
//
// Move a body by writing its transform, and set its speed by writing `velocity`. The physics step,
// between pre_physics and on_collision, takes in every change and writes both back.
#pragma once

#include "reprise/sim.h"

typedef enum rp_body_type {
    RP_BODY_STATIC,    ///< Stays where its transform puts it.
    RP_BODY_KINEMATIC, ///< Follows its transform and its velocity, and pushes dynamic bodies.
    RP_BODY_DYNAMIC,   ///< Moved by gravity and collisions.
} rp_body_type;

typedef enum rp_collider_shape {
    RP_COLLIDER_BOX,
    RP_COLLIDER_SPHERE,
    RP_COLLIDER_CAPSULE, ///< Along the actor's Y axis.
    RP_COLLIDER_MESH,    ///< Triangles. A dynamic body or a trigger uses their convex hull.
    RP_COLLIDER_CONVEX,  ///< The convex hull of the points.
    RP_COLLIDER_CIRCLE,  ///< A sphere that ignores the scale along Z, for 2D bodies.
    RP_COLLIDER_NONE,    ///< For a body whose colliders are all on its descendants.
} rp_collider_shape;

#define RP_COLLIDER_CHOICES_ \
    RP_CHOICES("Box", "Sphere", "Capsule", "Mesh", "Convex", "Circle", "None")

/// Axes of the world. Combine them with `|`.
typedef enum rp_axes {
    RP_AXES_NONE = 0,
    RP_AXES_X = 1,
    RP_AXES_Y = 2,
    RP_AXES_Z = 4,
    RP_AXES_ALL = 7,
} rp_axes;

// clang-format off
/// Sizes are multiplied by the actor's world scale, and the defaults fit the built-in meshes.
#define rp_physics_FIELDS(F) \
    F(enum, body_type, RP_BODY_STATIC, RP_CHOICES("Static", "Kinematic", "Dynamic"), .order = -1) \
    F(enum, collider_shape, RP_COLLIDER_BOX, RP_COLLIDER_CHOICES_, \
      .category = "Collider", .label = "Shape") \
    F(vec3, collider_box_size, {1, 1, 1}, .unit = "m", .range = {0, 1e5}, \
      .doc = "The full extents of a box", .category = "Collider", .label = "Box size") \
    F(f32, collider_radius, 0.5f, .unit = "m", .range = {0, 5e4}, \
      .doc = "Of a sphere or a capsule", .category = "Collider", .label = "Radius") \
    F(f32, collider_height, 2, .unit = "m", .range = {0, 1e5}, \
      .doc = "Of a capsule, both caps included", .category = "Collider", .label = "Height") \
    F(f32, mass, 1, .unit = "kg", .range = {0, 1e9}, .doc = "Of a dynamic body, at any scale", \
      .category = "Material") \
    F(f32, friction, 0.5f, .range = {0, 100}, \
      .doc = "Two bodies use the geometric mean of theirs", .category = "Material") \
    F(f32, restitution, 0, .range = {0, 1}, \
      .doc = "The share of its speed that a bounce keeps. Two bodies use the greater of theirs", \
      .category = "Material") \
    F(vec3, velocity, {0, 0, 0}, .unit = "m/s", .range = {-500, 500}, .doc = "In the world", \
      .category = "Motion") \
    F(vec3, angular_velocity, {0, 0, 0}, .unit = "rad/s", .range = {-100, 100}, \
      .doc = "About the world's axes", .category = "Motion") \
    F(f32, linear_damping, 0, .unit = "1/s", .range = {0, 1000}, \
      .doc = "How fast a dynamic body loses speed by itself", .category = "Motion") \
    F(f32, angular_damping, 0.05f, .unit = "1/s", .range = {0, 1000}, \
      .doc = "How fast a dynamic body loses spin by itself", .category = "Motion") \
    F(f32, gravity_scale, 1, .range = {-1000, 1000}, .doc = "Multiplies gravity for this body", \
      .category = "Motion") \
    F(u32, layer, 1, .doc = "A bit for each layer that the body is in", \
      .category = "Layers", .widget = RP_WIDGET_BITS, .order = 1) \
    F(u32, mask, 0xffffffff, .doc = "The layers that it collides with. Both bodies must agree", \
      .category = "Layers", .widget = RP_WIDGET_BITS, .order = 1) \
    F(enum, locked_rotation, RP_AXES_NONE, \
      RP_CHOICES("None", "X", "Y", "XY", "Z", "XZ", "YZ", "All"), \
      .doc = "The world's axes about which a dynamic body cannot turn", .category = "Motion") \
    F(bool, is_2d, false, .doc = "Moves in X and Y and turns about Z. The actor's Z is ignored", \
      .category = "Motion", .label = "2D") \
    F(bool, is_continuous, false, .doc = "Sweeps a dynamic body, so it cannot skip a thin wall", \
      .category = "Motion") \
    F(bool, is_trigger, false, .doc = "Reports what enters it, and blocks nothing", .order = -1) \
    F(bool, is_active, true, .doc = "Whether the body is in the simulation", \
      .label = "Enabled", .order = -2)
// clang-format on
RP_COMPONENT_DECLARE(rp_physics);

// clang-format off
/// One more part of the body of this actor, or of its nearest ancestor that has one. The part is
/// where the actor is, at its scale, and shares the body's material, layer and mask.
#define rp_collider_FIELDS(F) \
    F(enum, shape, RP_COLLIDER_BOX, RP_COLLIDER_CHOICES_) \
    F(vec3, box_size, {1, 1, 1}, .unit = "m", .range = {0, 1e5}, \
      .doc = "The full extents of a box") \
    F(f32, radius, 0.5f, .unit = "m", .range = {0, 5e4}, .doc = "Of a sphere or a capsule") \
    F(f32, height, 2, .unit = "m", .range = {0, 1e5}, .doc = "Of a capsule, both caps included")
RP_COMPONENT_DECLARE(rp_collider);

/// The geometry of this actor's Mesh or Convex collider. Without points, the collider has the
/// shape of the model or the mesh that the actor draws.
#define rp_collision_mesh_FIELDS(F) \
    F(list(vec3), points, {0}, .unit = "m") \
    F(list(u32), triangles, {0}, \
      .doc = "Three indices of points each, anticlockwise as seen from outside")
RP_COMPONENT_DECLARE(rp_collision_mesh);

/// What pushes this actor's dynamic body, on the world's axes. The functions below add it.
#define rp_force_FIELDS(F) \
    F(vec3, force, {0, 0, 0}, .unit = "N", .range = {-1e10, 1e10}, .doc = "In every step") \
    F(vec3, torque, {0, 0, 0}, .unit = "N m", .range = {-1e10, 1e10}, .doc = "In every step") \
    F(vec3, next_force, {0, 0, 0}, .unit = "N", .transient = true, .doc = "In the next step only") \
    F(vec3, next_torque, {0, 0, 0}, .unit = "N m", .transient = true, \
      .doc = "In the next step only")
RP_COMPONENT_DECLARE(rp_force);

/// The resource that holds what all bodies share.
#define rp_physics_settings_FIELDS(F) \
    F(vec3, gravity, {0, -9.81f, 0}, .unit = "m/s^2", .range = {-1e4, 1e4}) \
    F(u32, collision_steps, 1, .range = {1, 16}, \
      .doc = "Steps in a tick. More keep tall stacks up and fast bodies out of walls")
// clang-format on
RP_COMPONENT_DECLARE(rp_physics_settings);

/// A value with this type and shape, and the default in every other field. Start from it rather
/// than from a C initialiser, whose zeros would leave the body inactive and without size.
RP_API rp_physics rp_physics_make(rp_body_type body_type, rp_collider_shape collider_shape);

// Pushing a body. Call these from a hook of the simulation or between ticks, even on an actor that
// was just spawned. Vectors and points are in the world. They do nothing to a body that is not
// dynamic or not in the simulation. RP_DEAD_HANDLE, unreported, if the actor is dead; an error if
// it has no rp_physics or a number is not finite.

/// These act throughout the next step, and add up. Call them in every tick for a steady push.
RP_API rp_status rp_body_add_force(rp_world *world, rp_entity actor, rp_vec3 force);
RP_API rp_status rp_body_add_torque(rp_world *world, rp_entity actor, rp_vec3 torque);
RP_API rp_status rp_body_add_force_at(rp_world *world, rp_entity actor, rp_vec3 force,
                                      rp_vec3 point);

/// These change `velocity` and `angular_velocity` at once, as far as the body's locks allow.
RP_API rp_status rp_body_add_impulse(rp_world *world, rp_entity actor, rp_vec3 impulse);
RP_API rp_status rp_body_add_angular_impulse(rp_world *world, rp_entity actor, rp_vec3 impulse);
RP_API rp_status rp_body_add_impulse_at(rp_world *world, rp_entity actor, rp_vec3 impulse,
                                        rp_vec3 point);

/// Gives a simulation rigid bodies: registers its types and adds the step to its tick. Call it
/// once, before loading a scene or a save. A world with no bodies pays nothing for it.
RP_API rp_status rp_physics_install(rp_sim *sim);
