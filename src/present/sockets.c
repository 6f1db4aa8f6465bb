// Showing what hangs from a joint exactly where that joint is drawn. Between two ticks a joint goes
// along an arc, while blending world transforms would take its load along the chord.
#include "world/sockets.h"
#include "anim/pose.h"
#include "base/report.h"
#include "present/motion.h"
#include "reprise/present.h"
#include "world/engine.h"
#include "world/lifecycle.h"

// From the camera, in metres. Beyond it the arc and the chord cannot be told apart.
#define NEAR_ENOUGH 40

typedef struct following {
    const rp_world *world;
    const rp_motion *motion;
    float alpha;
    rp_hung made;
} following;

static rp_transform blended(const following *job, rp_entity actor, float alpha) {
    return rp_motion_blend(job->motion, actor, RP_GET(job->world, actor, rp_world_transform),
                           alpha);
}

static rp_transform at_joint(const following *job, rp_entity actor, rp_transform parent,
                             float alpha) {
    return RP_HAS(job->world, actor, rp_socket)
               ? rp_transform_compose(parent, rp_pose_of_socket(job->world, actor, alpha))
               : parent;
}

// False if memory ran out.
static bool hang(following *job, rp_entity actor) {
    rp_entity parent = rp_actor_parent(job->world, actor);
    rp_transform local = *RP_GET(job->world, actor, rp_transform);
    rp_transform before;
    if (job->alpha < 1 && rp_motion_moved(job->motion, actor) &&
        rp_transform_relative(at_joint(job, actor, blended(job, parent, 0), 0),
                              blended(job, actor, 0), &before)) {
        local = rp_motion_between(&before, &local, job->alpha);
    }
    const rp_transform *hung = rp_map_get(&job->made.by_index, parent.index);
    rp_transform above = hung ? *hung : blended(job, parent, job->alpha);
    rp_transform shown = rp_transform_compose(at_joint(job, actor, above, job->alpha), local);
    void *kept = rp_arena_copy(&job->made.arena, &shown, sizeof shown);
    return kept && rp_map_put(job->made.arena.allocator, &job->made.by_index, actor.index, kept);
}

static bool hang_subtree(following *job, rp_entity root) {
    for (rp_entity at = root; !rp_entity_is_null(at);) {
        if (!hang(job, at)) {
            return false;
        }
        rp_entity next = rp_actor_first_child(job->world, at);
        for (; rp_entity_is_null(next) && !rp_entity_equals(at, root);
             at = rp_actor_parent(job->world, at)) {
            next = rp_actor_next_sibling(job->world, at);
        }
        at = next;
    }
    return true;
}

static bool is_outermost(const rp_world *world, rp_entity actor) {
    rp_entity above = rp_actor_parent(world, actor);
    bool has_parent = !rp_entity_is_null(above);
    while (!rp_entity_is_null(above) && !RP_HAS(world, above, rp_socket)) {
        above = rp_actor_parent(world, above);
    }
    return has_parent && rp_entity_is_null(above);
}

static bool hang_all(following *job, rp_attachments sockets, const rp_transform *eye) {
    for (size_t i = 0; i < sockets.count; i++) {
        rp_entity actor = sockets.entities[i];
        const rp_transform *placed = RP_GET(job->world, actor, rp_world_transform);
        // Before its first tick a socket is at its parent's origin. In a rewind, poses are not
        // blended.
        bool is_needed =
            !((const rp_socket *)sockets.values)[i].is_placed ||
            (placed && job->motion->seconds >= 0 &&
             (!eye || rp_vec3_distance(eye->position, placed->position) < NEAR_ENOUGH));
        if (placed && is_needed && is_outermost(job->world, actor) && !hang_subtree(job, actor)) {
            return false;
        }
    }
    return true;
}

rp_status rp_motion_follow_joints(rp_motion *motion, rp_world *world, float alpha) {
    const rp_services *services = rp_world_services(world);
    following job = {world, motion, alpha, motion->hung};
    motion->hung = (rp_hung){0}; // So that blending is plain meanwhile.
    job.made.arena.allocator = &services->allocator;
    rp_arena_reset(&job.made.arena);
    if (job.made.by_index.count) {
        memset(job.made.by_index.entries, 0, job.made.by_index.capacity * sizeof(rp_map_entry));
        job.made.by_index.count = 0;
    }
    rp_attachments sockets = rp_stored_attachments(world, &rp_socket_type);
    bool done =
        !sockets.count ||
        hang_all(&job, sockets, RP_GET(world, rp_camera_primary(world), rp_world_transform));
    motion->hung = job.made;
    return done ? RP_OK : rp_report_out_of_memory(services);
}
