// Robots, which MuJoCo simulates from MJCF files. docs/robots.md has the rules.
//
// The model's world is the robot actor's own space, with its +Z turned to the actor's +Y. Numbers
// in rp_robot_state are MuJoCo's own, in its order and on its axes.
#pragma once

#include "reprise/sim.h"

// clang-format off
/// At the start of its first tick it gets an rp_robot_state, and a child actor for each body.
#define rp_robot_FIELDS(F) \
    F(string, model, "", .doc = "An MJCF file in the project's robots/, such as \"arm.xml\"") \
    F(string, keyframe, "", .doc = "The model's key to start from") \
    F(f32, noise, 0, .range = {0, 1e3}, \
      .doc = "Each position and velocity starts up to this far off, by the run's seed") \
    F(u32, mask, 0xffffffff, .doc = "The layers of the scene's bodies that it collides with", \
      .widget = RP_WIDGET_BITS)
RP_COMPONENT_DECLARE(rp_robot);

/// The positions and velocities may be written, to put the robot in another pose. Remove the
/// component to have the robot start afresh.
#define rp_robot_state_FIELDS(F) \
    F(list(f64), positions, {0}, .doc = "qpos") \
    F(list(f64), velocities, {0}, .doc = "qvel") \
    F(list(f64), activations, {0}, .doc = "act") \
    F(list(f64), controls, {0}, .doc = "ctrl") \
    F(list(f64), sensors, {0}, .doc = "sensordata, from the start of the last physics step") \
    F(list(f64), solver, {0}, .hidden = true, .doc = "The rest of MuJoCo's state") \
    F(list(entity), links, {0}, .doc = "The actor of each body") \
    F(u64, source, 0, .hidden = true, .doc = "A hash of the files that it was made from")
RP_COMPONENT_DECLARE(rp_robot_state);

/// Sets the robot's controls at each step of its own clock, to the sum of four things: `controls`,
/// the player's actions, a motion and a policy.
#define rp_robot_controller_FIELDS(F) \
    F(u32, rate, 50, .unit = "Hz", .range = {1, 100000}) \
    F(list(f64), controls, {0}, .doc = "One for each actuator, in the model's order") \
    F(list(string), actions, {0}, .doc = "An input action for each actuator, or \"\"") \
    F(f32, action_scale, 1) \
    F(string, motion, "", .doc = "Plays the model's keys that are named so, or so and a dot") \
    F(f32, motion_speed, 1, .range = {0, 1e3}) \
    F(bool, motion_loops, true) \
    F(f64, motion_time, 0, .unit = "s", .transient = true) \
    F(string, playing, "", .transient = true, .doc = "The motion that motion_time is of") \
    F(string, policy, "", .doc = "A network in robots/, such as \"walk.policy.json\"")
// clang-format on
RP_COMPONENT_DECLARE(rp_robot_controller);

// These work by the names in the model, once the robot has its state. A name that it lacks is an
// error, and a dead handle is not. Then the result is 0 or null.

/// Sets an item of the controller's `controls`. With no controller it sets the control itself,
/// which acts from the next physics step on.
RP_API rp_status rp_robot_set_control(rp_world *world, rp_entity robot, const char *actuator,
                                      double value);

/// `part` counts from 0, for what has several numbers.
RP_API double rp_robot_sensor(const rp_world *world, rp_entity robot, const char *sensor,
                              uint32_t part);
RP_API double rp_robot_joint_position(const rp_world *world, rp_entity robot, const char *joint,
                                      uint32_t part);
RP_API double rp_robot_joint_velocity(const rp_world *world, rp_entity robot, const char *joint,
                                      uint32_t part);

RP_API rp_entity rp_robot_link(const rp_world *world, rp_entity robot, const char *body);

/// Gives a simulation robots, whose files are in `folder`. Call it once, after rp_physics_install,
/// rp_present_install and rp_geometry_install. MuJoCo is loaded only when a model is first needed.
RP_API rp_status rp_robots_install(rp_sim *sim, const char *folder);
