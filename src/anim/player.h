// What one actor is playing: its state in the world, and the same unpacked against its rig.
#pragma once

#include "anim/rig.h"
#include "reprise/math.h"

enum {
    /// With this many in a cross-fade, the faintest has no more weight than a short fade moves in
    /// a tick. So it can make way for a newcomer unnoticed.
    RP_LAYERS = 6,
};

// clang-format off
/// Managed. A layer is a clip or a state. The first is the current one, and the rest are fading out.
#define rp_playback_FIELDS(F) \
    F(array(string, RP_LAYERS), names, {0}) \
    F(array(f64, RP_LAYERS), phases, {0}) \
    F(array(f32, RP_LAYERS), steps, {0}) \
    F(array(f32, RP_LAYERS), weights, {0}) \
    F(array(f32, RP_LAYERS), weights_before, {0}) \
    F(array(f32, RP_LAYERS), blends, {0}) \
    F(f32, blend_before, 0) \
    F(f32, fade, 0) \
    F(f32, fade_owed, 0) \
    F(f32, time, 0) \
    F(u32, leader, 0) \
    F(u8, count, 0) \
    F(u8, states, 0, .doc = "A bit for each layer") \
    F(u8, loops, 0, .doc = "Likewise") \
    F(bool, is_fresh, false)

/// Managed: those of a graph's parameters that have been set.
#define rp_parameters_FIELDS(F) \
    F(array(string, RP_MAX_ANIMATION_PARAMETERS), names, {0}) \
    F(array(f32, RP_MAX_ANIMATION_PARAMETERS), values, {0})
// clang-format on
RP_STRUCT_(rp_playback);
RP_STRUCT_(rp_parameters);
extern const rp_type rp_playback_type, rp_parameters_type;

typedef struct rp_layer {
    rp_string name;
    const rp_graph_state *state; ///< With neither this nor a clip, it shows the pose at rest.
    const rp_rig_clip *clip;
    double phase; ///< From 0 to 1.
    float step;   ///< Of the phase in the last tick.
    float weight, weight_before;
    float blend, blend_before; ///< The value of the state's parameter that it shows.
    bool is_state, loops;
} rp_layer;

typedef struct rp_player {
    rp_rig *rig;
    rp_entity actor;
    rp_animation *animation;
    const rp_parameters *parameters; ///< Or null.
    rp_layer layers[RP_LAYERS];
    uint32_t count;
    float fade;      ///< The length of the latest one.
    float fade_owed; ///< Weight that was moved at once to make room. The fade waits that long.
    float time;      ///< What the component was last told, to tell when it is written.
    uint32_t leader; ///< The point of the current blend whose events are sent.
    bool is_fresh;   ///< The current layer has not moved since it began or was sought.
} rp_player;

/// The one or two clips that a layer shows. A null one stands for the pose at rest.
typedef struct rp_pair {
    const rp_rig_clip *clips[2];
    float weights[2];
    uint32_t first_point;
} rp_pair;

/// Any number that a game gave: 0 if it is not finite, and otherwise within `limit`.
static inline float rp_within(float x, float limit) {
    return rp_is_finite(x) ? rp_clamp(x, -limit, limit) : 0;
}

// player.c

/// `animation` is changed along with the player, so give a copy if the world must not be.
void rp_player_open(rp_player *player, rp_rig *rig, rp_entity actor, rp_animation *animation);
rp_status rp_player_store(rp_player *player, rp_world *world);

/// Starts what the component names, even if that is playing already.
void rp_player_start(rp_player *player, float fade);

/// Catches up with what was written to the component. Afterwards there is a current layer.
void rp_player_follow(rp_player *player);

float rp_player_parameter(const rp_player *player, uint32_t index);
rp_pair rp_player_pair(const rp_player *player, const rp_layer *layer, float blend);

/// Seconds of the layer for each second of the simulation.
float rp_player_speed(const rp_player *player, const rp_layer *layer);

/// In seconds, and never 0.
float rp_pair_length(rp_pair pair);

bool rp_player_is_finished(const rp_player *player);

static inline bool rp_player_extracts(const rp_player *player) {
    return player->rig->root != RP_NO_INDEX && player->animation->root_motion != RP_ROOT_MOTION_OFF;
}

// states.c

/// Takes the first of the graph's transitions that applies, and ends the triggers that are spent.
void rp_player_choose(rp_player *player, rp_world *world);

// advance.c

/// Moves time on, sends events, and moves the actor by its root motion.
void rp_player_advance(rp_player *player, rp_world *world, float dt);

// pose.c

/// Where a joint of the actor's rig is in its model, at `alpha` as in pose.h.
rp_transform rp_joint_in_model(rp_rig *rig, rp_entity actor, uint32_t joint, float alpha);

// sockets.c

/// Puts sockets where their joints are now: all of them, or those that have never been put.
rp_status rp_sockets_place(rp_rigs *rigs, rp_world *world, bool only_new);
