// Where actors were one step ago, so that a frame can show them on their way. This is kept outside
// the world, where it cannot reach a hash.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "reprise/actor.h"

typedef struct rp_motion_track {
    rp_transform before, latest;
    uint32_t generation;
    bool known, invisible;
} rp_motion_track;

/// Where this frame shows actors that hang from joints, and their descendants.
typedef struct rp_hung {
    rp_map by_index; ///< Transforms, which lie in the arena.
    rp_arena arena;
} rp_hung;

/// A zeroed one knows nothing.
typedef struct rp_motion {
    RP_ARRAY(rp_motion_track) tracks; ///< By entity index.
    RP_ARRAY(uint32_t) moved_in; ///< The step in which each last moved; apart, to be read quickly.
    uint32_t step;
    uint64_t moment, tick, elapsed; ///< Of the last step.
    float seconds; ///< Of simulation time that it covered: negative in a rewind, 0 after a cut.
    rp_hung hung;
} rp_motion;

rp_status rp_motion_step(rp_motion *motion, rp_world *world);
rp_status rp_motion_cut(rp_motion *motion, rp_world *world);
void rp_motion_free(const rp_allocator *allocator, rp_motion *motion);

/// Call it for each frame, before the two below. It is in sockets.c.
rp_status rp_motion_follow_joints(rp_motion *motion, rp_world *world, float alpha);

/// Whether the actor may be shown elsewhere than at its world transform.
static inline bool rp_motion_moved(const rp_motion *motion, rp_entity actor) {
    return (actor.index < motion->moved_in.count &&
            motion->moved_in.items[actor.index] == motion->step &&
            motion->tracks.items[actor.index].generation == actor.generation) ||
           rp_map_get(&motion->hung.by_index, actor.index);
}

/// From `a` at 0 to `b` at 1.
rp_transform rp_motion_between(const rp_transform *a, const rp_transform *b, float alpha);

/// Where an actor whose world transform is `latest` is to be shown.
rp_transform rp_motion_blend(const rp_motion *motion, rp_entity actor, const rp_transform *latest,
                             float alpha);
