// Rigs: a model and a graph, with their names resolved and their tracks indexed. They follow from
// the assets alone and are no part of the world, which names everything.
#pragma once

#include "anim/graph.h"
#include "base/map.h"
#include "reprise/animation.h"

/// What moves one part of a node's transform in one clip.
typedef struct rp_channel {
    const rp_track *track; ///< Null if nothing does.
    const float *times;    ///< The very same for tracks whose keys are at the same times.
} rp_channel;

typedef struct rp_rig_clip {
    uint64_t key;
    const rp_clip_data *data;
    const rp_channel (*channels)[3]; ///< By node and rp_track_target.
    const rp_graph_events *events;   ///< Or null.
    rp_transform root_start;         ///< Of the root joint, in the model.
    rp_transform root_cycle;         ///< How far the root travels in the whole clip.
} rp_rig_clip;

typedef struct rp_rig {
    const rp_world *world;
    rp_asset model_address, graph_address;
    const rp_asset_data *model_asset; ///< Null if there is none. It is the store's, not retained.
    uint64_t model_id, graph_id;      ///< 0 for none.
    const rp_model_data *model;       ///< An empty one if there is none.
    rp_graph graph;                   ///< Likewise, or if it is broken.
    bool has_graph;
    const uint64_t *joint_keys;
    const rp_rig_clip *clips;
    const rp_rig_clip *const *point_clips; ///< For the graph's points. Null where it is missing.
    uint32_t root;                         ///< The joint with root motion, or RP_NO_INDEX.
    rp_transform above_root;               ///< Its parent in the model, at rest.
    rp_arena arena;
    rp_map warned;
} rp_rig;

/// The rigs of one world.
typedef struct rp_rigs {
    const rp_world *world;
    const rp_type *render; ///< Found by its name, since a later layer declares it.
    uint32_t model_offset;
    rp_map by_addresses;
} rp_rigs;

void rp_rigs_free(rp_rigs *rigs);

/// Null where animation is not installed.
rp_rigs *rp_rigs_of(const rp_world *world);

/// The rig for an actor's model and the graph of `animation`, which may be null. It lasts until the
/// asset store changes. `likely` may be one that was found since, to spare the search. Null only if
/// memory ran out, which has been reported.
rp_rig *rp_rigs_find(rp_rigs *rigs, rp_entity actor, const rp_animation *animation, rp_rig *likely);

/// The same for a call from outside the tick's own work. Null for a dead actor too.
rp_rig *rp_rig_of_actor(const rp_world *world, rp_entity actor);

/// The same, with the reason for a failure.
rp_status rp_rig_require(const rp_world *world, rp_entity actor, rp_rig **rig);

/// Null, or RP_NO_INDEX, if there is none.
const rp_rig_clip *rp_rig_find_clip(const rp_rig *rig, uint64_t key);
uint32_t rp_rig_find_joint(const rp_rig *rig, uint64_t key);

typedef enum rp_rig_part {
    RP_RIG_CLIP,
    RP_RIG_JOINT,
    RP_RIG_STATE,
    RP_RIG_PARAMETER,
} rp_rig_part;

/// Warns, once for each name, that `actor` asked for something that the rig lacks.
void rp_rig_warn(rp_rig *rig, rp_entity actor, rp_rig_part part, const char *name);
