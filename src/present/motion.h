// Where actors were one step ago, so that a frame can show them on their way. This is kept outside
// the world, where it cannot reach a hash.
#pragma once

#include "base/array.h"
#include "reprise/actor.h"

typedef struct rp_track {
    rp_transform before, latest;
    uint32_t generation;
    bool known, invisible;
} rp_track;

/// A zeroed one knows nothing.
typedef struct rp_motion {
    RP_ARRAY(rp_track) tracks;   ///< By entity index.
    RP_ARRAY(uint32_t) moved_in; ///< The step in which each last moved; apart, to be read quickly.
    uint32_t step;
    uint64_t moment, tick, elapsed; ///< Of the last step.
    float seconds; ///< Of simulation time that it covered: negative in a rewind, 0 after a cut.
} rp_motion;

rp_status rp_motion_step(rp_motion *motion, rp_world *world);
rp_status rp_motion_cut(rp_motion *motion, rp_world *world);
void rp_motion_free(const rp_allocator *allocator, rp_motion *motion);

/// Whether the actor moved in the last step.
static inline bool rp_motion_moved(const rp_motion *motion, rp_entity actor) {
    return actor.index < motion->moved_in.count &&
           motion->moved_in.items[actor.index] == motion->step &&
           motion->tracks.items[actor.index].generation == actor.generation;
}

/// Where an actor whose world transform is `latest` is to be shown.
rp_transform rp_motion_blend(const rp_motion *motion, rp_entity actor, const rp_transform *latest,
                             float alpha);
