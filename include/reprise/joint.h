// Joints between rigid bodies. docs/joints.md has the rules.
//
// A joint holds the body of its actor, or of the nearest ancestor that has one, to another body or
// to the world. For several joints on one body, put each on a child.
#pragma once

#include "reprise/physics.h"

typedef enum rp_joint_kind {
    RP_JOINT_FIXED,    ///< Allows no motion.
    RP_JOINT_HINGE,    ///< Allows turning about `axis` through `anchor`. Measured in degrees.
    RP_JOINT_SLIDER,   ///< Allows moving along `axis`. Measured in metres.
    RP_JOINT_DISTANCE, ///< A rod from `anchor` to `other_anchor`, or with limits a rope. In metres.
} rp_joint_kind;

typedef enum rp_joint_motor {
    RP_JOINT_MOTOR_OFF,
    RP_JOINT_MOTOR_VELOCITY, ///< Drives at `target_velocity`.
    RP_JOINT_MOTOR_POSITION, ///< Pulls towards `target_position`, like a spring.
} rp_joint_motor;

// clang-format off
/// A joint takes the poses that the bodies have at its first step as its zero. It does so again
/// when one of the first five fields changes.
#define rp_joint_FIELDS(F) \
    F(enum, joint_type, RP_JOINT_FIXED, RP_CHOICES("Fixed", "Hinge", "Slider", "Distance")) \
    F(entity, other, {0}, .doc = "The other body, or none for the world") \
    F(vec3, anchor, {0, 0, 0}, .unit = "m", .doc = "In this actor's space") \
    F(vec3, axis, {0, 0, 1}, .doc = "Of a hinge or a slider, on this actor's axes") \
    F(vec3, other_anchor, {0, 0, 0}, .unit = "m", \
      .doc = "The far end of a distance joint, in the other's space or the world") \
    F(bool, has_limits, false, .category = "Limits") \
    F(f32, min_limit, 0, .range = {-1e5, 1e5}, .doc = "In degrees or metres", \
      .category = "Limits") \
    F(f32, max_limit, 0, .range = {-1e5, 1e5}, .doc = "In degrees or metres", \
      .category = "Limits") \
    F(enum, motor, RP_JOINT_MOTOR_OFF, RP_CHOICES("Off", "Velocity", "Position"), \
      .category = "Motor") \
    F(f32, target_velocity, 0, .range = {-5000, 5000}, .doc = "In degrees or metres a second", \
      .category = "Motor") \
    F(f32, target_position, 0, .range = {-1e5, 1e5}, .doc = "In degrees or metres", \
      .category = "Motor") \
    F(f32, max_force, 1e6f, .range = {0, 1e10}, .doc = "Of the motor, in N, or N m for a hinge", \
      .category = "Motor") \
    F(f32, motor_frequency, 4, .unit = "Hz", .range = {0.01, 1000}, \
      .doc = "How stiff a position motor is", .category = "Motor") \
    F(f32, motor_damping, 1, .range = {0, 1000}, \
      .doc = "Of a position motor. Below 1 it overshoots", .category = "Motor") \
    F(f32, friction, 0, .range = {0, 1e10}, .doc = "While the motor is off, in N or N m") \
    F(bool, bodies_collide, false, .doc = "Whether the two bodies collide with each other") \
    F(bool, is_active, true, .label = "Enabled", .order = -1) \
    F(bool, is_connected, false, .transient = true, .doc = "Set by the step: whether it holds", \
      .read_only = true) \
    F(f32, position, 0, .transient = true, .doc = "Set by the step: the angle, offset or length", \
      .read_only = true)
// clang-format on
RP_COMPONENT_DECLARE(rp_joint);

/// A value with this type and other body, and the default in every other field.
RP_API rp_joint rp_joint_make(rp_joint_kind joint_type, rp_entity other);
