// Where actors were one step ago.
#include "present/motion.h"

#include "base/report.h"
#include "reprise/present.h"
#include "reprise/sim.h"
#include "world/engine.h"

static bool make_room(const rp_allocator *allocator, rp_motion *motion, size_t count) {
    if (!RP_ARRAY_RESERVE(allocator, &motion->tracks, count) ||
        !RP_ARRAY_RESERVE(allocator, &motion->moved_in, count)) {
        return false;
    }
    for (size_t i = motion->tracks.count; i < count; i++) {
        motion->tracks.items[i] = (rp_motion_track){0};
        motion->moved_in.items[i] = 0;
    }
    motion->tracks.count = motion->moved_in.count = count;
    return true;
}

/// By bits, so that a NaN does not count as moving for ever.
static bool is_same(const void *a, const void *b) {
    return memcmp(a, b, sizeof(rp_transform)) == 0;
}

static void note(rp_motion *motion, rp_entity actor, const rp_transform *now, bool invisible) {
    rp_motion_track *track = &motion->tracks.items[actor.index];
    bool appears =
        !track->known || track->generation != actor.generation || (track->invisible && !invisible);
    if (appears) {
        *track = (rp_motion_track){.latest = *now, .generation = actor.generation, .known = true};
    } else if (!is_same(&track->latest, now)) {
        track->before = track->latest;
        track->latest = *now;
        motion->moved_in.items[actor.index] = motion->step;
    }
    track->invisible = invisible;
}

static rp_status note_changes(rp_motion *motion, rp_world *world) {
    const rp_services *services = rp_world_services(world);
    rp_query *query = RP_QUERY(world, RP_READ(rp_world_transform), RP_OPTIONAL_READ(rp_render));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next_changed(&it, motion->moment)) {
        const rp_transform *transforms = it.columns[0];
        const rp_render *renders = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            rp_entity actor = it.entities[i];
            if (actor.index >= motion->tracks.count &&
                !make_room(&services->allocator, motion, (size_t)actor.index + 1)) {
                return rp_report_out_of_memory(services);
            }
            note(motion, actor, &transforms[i], renders && !renders[i].is_visible);
        }
    }
    return RP_OK;
}

/// An actor that is switched on again appears where it is, as a new one does.
static rp_status forget_inactive(rp_motion *motion, rp_world *world) {
    rp_query *query = RP_QUERY(world, RP_READ(rp_world_transform), RP_WITH(rp_inactive));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next_changed(&it, motion->moment)) {
        for (uint32_t i = 0; i < it.count; i++) {
            if (it.entities[i].index < motion->tracks.count) {
                motion->tracks.items[it.entities[i].index].known = false;
            }
        }
    }
    return RP_OK;
}

/// Going back to before a spawn frees its handle, which a different actor may then be given.
static void forget_unborn(rp_motion *motion, const rp_world *world) {
    for (uint32_t index = 0; index < motion->tracks.count; index++) {
        rp_motion_track *track = &motion->tracks.items[index];
        track->known =
            track->known && rp_entity_is_alive(world, (rp_entity){index, track->generation});
    }
}

rp_status rp_motion_step(rp_motion *motion, rp_world *world) {
    const rp_clock *clock = RP_GET_RESOURCE(world, rp_clock);
    uint64_t tick = clock->tick;
    motion->seconds = (float)(int64_t)(clock->elapsed - motion->elapsed) /
                      (RP_PARTS_PER_TICK * (float)RP_MAX(clock->rate, 1u));
    motion->elapsed = clock->elapsed;
    if (tick <= motion->tick && rp_type_changed(world, &rp_actor_type, motion->moment)) {
        forget_unborn(motion, world);
    }
    motion->tick = tick;
    motion->step++;
    RP_TRY(forget_inactive(motion, world));
    RP_TRY(note_changes(motion, world));
    motion->moment = rp_world_moment(world);
    return RP_OK;
}

rp_status rp_motion_cut(rp_motion *motion, rp_world *world) {
    motion->tracks.count = motion->moved_in.count = 0;
    motion->moment = 0;
    motion->elapsed = RP_GET_RESOURCE(world, rp_clock)->elapsed;
    return rp_motion_step(motion, world);
}

void rp_motion_free(const rp_allocator *allocator, rp_motion *motion) {
    RP_ARRAY_FREE(allocator, &motion->tracks);
    RP_ARRAY_FREE(allocator, &motion->moved_in);
    rp_map_free(allocator, &motion->hung.by_index);
    rp_arena_free(&motion->hung.arena);
}

/// Along the chord and not the arc: within one tick, the eye cannot tell them apart.
static rp_quat blend_rotations(rp_quat a, rp_quat b, float alpha) {
    float alike = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    float of_a = alike < 0 ? alpha - 1 : 1 - alpha;
    rp_quat q = {a.x * of_a + b.x * alpha, a.y * of_a + b.y * alpha, a.z * of_a + b.z * alpha,
                 a.w * of_a + b.w * alpha};
    float factor = 1 / __builtin_sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (rp_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

rp_transform rp_motion_between(const rp_transform *a, const rp_transform *b, float alpha) {
    return (rp_transform){rp_vec3_lerp(a->position, b->position, alpha),
                          blend_rotations(a->rotation, b->rotation, alpha),
                          rp_vec3_lerp(a->scale, b->scale, alpha)};
}

rp_transform rp_motion_blend(const rp_motion *motion, rp_entity actor, const rp_transform *latest,
                             float alpha) {
    const rp_transform *hung = rp_map_get(&motion->hung.by_index, actor.index);
    if (hung) {
        return *hung;
    }
    if (alpha >= 1 || !rp_motion_moved(motion, actor)) {
        return *latest;
    }
    return rp_motion_between(&motion->tracks.items[actor.index].before, latest, alpha);
}
