// Skeletal animation: clips, cross-fades, state graphs, events, root motion and sockets. The rig is
// the model in the actor's `render` component. All state is in the world and the pose follows from
// it, so animation saves and rewinds with the rest. docs/animation.md has the graph's format.
//
// A clip, a state, a parameter or a joint that does not exist gets one warning. The call that named
// it changes nothing and gives RP_BAD_INPUT, unless it says otherwise.
#pragma once

#include "reprise/actor.h"
#include "reprise/sim.h"

enum {
    RP_MAX_ANIMATION_PARAMETERS = 16, ///< In one graph.
    RP_MAX_ANIMATION_SPEED = 1000,
};

/// What becomes of the travel of the joint that a graph names as its root.
typedef enum rp_root_motion {
    RP_ROOT_MOTION_TRANSFORM, ///< It is taken out of the pose, and moves the actor.
    RP_ROOT_MOTION_SCRIPT,    ///< It is taken out of the pose, for the game to use.
    RP_ROOT_MOTION_OFF,       ///< It stays in the pose.
} rp_root_motion;

// clang-format off
/// Animates the actor's model. Its fields may be written at any time: another `clip` or `state`
/// starts a cross-fade, and another `time` seeks. The transient ones say what the last tick did.
#define rp_animation_FIELDS(F) \
    F(asset, graph, "", .doc = "States, events and root motion. Clips play without one too") \
    F(string, state, "", .doc = "Of the graph. Empty means its initial one") \
    F(string, clip, "", .doc = "Played in place of the graph's states, unless empty") \
    F(bool, loops, true, .doc = "Of `clip`. One that ends gives way to the graph's state") \
    F(f32, time, 0, .unit = "s", .doc = "Within the clip or the state") \
    F(f32, speed, 1, .range = {-RP_MAX_ANIMATION_SPEED, RP_MAX_ANIMATION_SPEED}, \
      .doc = "0 holds the pose, and less plays backwards") \
    F(f32, fade, 0.2f, .unit = "s", .range = {0, 3600}, \
      .doc = "Of a cross-fade that no call or transition gives a length") \
    F(enum, root_motion, RP_ROOT_MOTION_TRANSFORM, RP_CHOICES("transform", "script", "off")) \
    F(bool, finished, false, .transient = true, .doc = "It does not loop, and is at its end") \
    F(vec3, root_move, {0, 0, 0}, .unit = "m", .transient = true, \
      .doc = "The root motion of the last tick, along the world's axes") \
    F(vec3, root_velocity, {0, 0, 0}, .unit = "m/s", .transient = true, \
      .doc = "The same over the tick's length") \
    F(f32, root_turn, 0, .unit = "degrees", .transient = true, \
      .doc = "To the left in the last tick, about the actor's own Y axis")
// clang-format on
RP_COMPONENT_DECLARE(rp_animation);

// Each of the next four cross-fades for `fade` seconds from whatever is showing, even if that is
// itself a fade. An actor that has no rp_animation gets one.

/// Loops a clip. If it is looping already nothing changes, so this may be called in every tick.
RP_API rp_status rp_animation_play(rp_world *world, rp_entity actor, const char *clip, float fade);

/// Plays a clip once from its start, or at a negative speed from its end. Then it holds the last
/// pose, or goes back to the graph's state if there is one.
RP_API rp_status rp_animation_play_once(rp_world *world, rp_entity actor, const char *clip,
                                        float fade);

/// Ends the clip, for the graph's state or else for the model's pose at rest.
RP_API rp_status rp_animation_stop(rp_world *world, rp_entity actor, float fade);

/// Starts a state of the graph from its beginning, whatever the transitions say.
RP_API rp_status rp_animation_enter(rp_world *world, rp_entity actor, const char *state,
                                    float fade);

/// Sets a parameter of the actor's graph. True is 1 and false is 0. What is not finite counts as 0.
RP_API rp_status rp_animation_set(rp_world *world, rp_entity actor, const char *parameter,
                                  float value);

/// Sets a trigger. It lasts until a transition uses it or the tick's animation is done, and longer
/// only while a transition that needs it is waiting for its exit time.
RP_API rp_status rp_animation_trigger(rp_world *world, rp_entity actor, const char *trigger);

/// 0 if there is no such parameter.
RP_API float rp_animation_parameter(const rp_world *world, rp_entity actor, const char *parameter);

/// A clip of a model. Its name is valid until the end of the tick.
typedef struct rp_clip {
    const char *name;
    float duration; ///< In seconds.
} rp_clip;

/// The clips and the joints of the actor's model, in the model's order. The name is null past the
/// last. Every node of a model counts as a joint.
RP_API rp_clip rp_actor_clip_at(const rp_world *world, rp_entity actor, size_t index);
RP_API const char *rp_actor_joint_at(const rp_world *world, rp_entity actor, size_t index);

/// Where a joint of the actor's model is in the world now. The actor need not be animated.
RP_API rp_status rp_actor_joint_transform(const rp_world *world, rp_entity actor, const char *joint,
                                          rp_transform *transform);

/// As rp_actor_set_parent, but the actor follows a joint of the parent's model, and its own
/// transform is an offset from that joint. While the parent has no such joint, it hangs from the
/// parent's origin. rp_actor_set_parent takes it off again.
RP_API rp_status rp_actor_attach_to_joint(rp_world *world, rp_entity actor, rp_entity parent,
                                          const char *joint, rp_keep keep);

/// Registers `animation`, and adds its work to the tick. Call it once for a simulation.
RP_API rp_status rp_animation_install(rp_sim *sim);
