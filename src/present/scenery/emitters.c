// Each emitter's clock, and the marks of its trail.
#include "present/scenery/emitters.h"

#include "base/report.h"
#include "reprise/math.h"
#include "world/engine.h"

RP_COMPONENT_DEFINE(rp_trail, .name = "particles.trail", .storage = RP_STORAGE_ATTACHABLE,
                    .managed = true);

#define MOST_AT_ONCE 1000000u
#define LONGEST_TIME 1e9
/// Of a moving emitter, in one lifetime. The others are left for bursts and changes of rate.
#define MARKS_OF_MOTION 16

static float within(float value, float low, float high) {
    return value > low ? RP_MIN(value, high) : low;
}

float rp_emitter_lifetime(const rp_particles *emitter) {
    return within(emitter->lifetime, 1e-3f, 1e4f);
}

static bool emits_at(const rp_particles *emitter, double time) {
    return emitter->is_emitting && !(emitter->duration > 0 && time >= (double)emitter->duration);
}

static float rate_at(const rp_particles *emitter, double time) {
    return emits_at(emitter, time) ? within(emitter->rate, 0, 1e6f) : 0;
}

double rp_trail_made(const rp_trail *trail, double time) {
    uint32_t last = trail->count - 1;
    return trail->made[last] + trail->burst[last] +
           (double)trail->rate * (time - trail->time[last]);
}

static void remove_mark(rp_trail *trail, uint32_t at) {
    for (trail->count--; at < trail->count; at++) {
        trail->time[at] = trail->time[at + 1];
        trail->made[at] = trail->made[at + 1];
        trail->burst[at] = trail->burst[at + 1];
        trail->position[at] = trail->position[at + 1];
        trail->rotation[at] = trail->rotation[at + 1];
    }
}

/// The first, if all that came before the second have died. Otherwise the one whose neighbours are
/// closest, and one with a burst only as a last resort.
static uint32_t least_needed(const rp_trail *trail, double oldest_alive) {
    if (trail->time[1] <= oldest_alive) {
        return 0;
    }
    uint32_t best = 1;
    double least = __builtin_inf();
    for (uint32_t at = 1; at + 1 < trail->count; at++) {
        double cost = trail->time[at + 1] - trail->time[at - 1] + (trail->burst[at] ? 1e5 : 0);
        best = cost < least ? at : best;
        least = cost < least ? cost : least;
    }
    return best;
}

static void add_mark(rp_trail *trail, const rp_particles *emitter, double time, uint32_t burst,
                     rp_vec3 position, rp_vec4 rotation) {
    double made = trail->count ? rp_trail_made(trail, time) : 0;
    if (trail->count == RP_TRAIL_MARKS) {
        remove_mark(trail, least_needed(trail, time - (double)rp_emitter_lifetime(emitter)));
    }
    uint32_t at = trail->count++;
    trail->time[at] = time;
    trail->made[at] = made;
    trail->burst[at] = burst;
    trail->position[at] = position;
    trail->rotation[at] = rotation;
}

static rp_vec4 rotation_of(const rp_transform *pose) {
    return (rp_vec4){pose->rotation.x, pose->rotation.y, pose->rotation.z, pose->rotation.w};
}

bool rp_emitter_is_new(const rp_particles *emitter, const rp_trail *trail) {
    return !trail || trail->count == 0 || trail->count > RP_TRAIL_MARKS ||
           !(emitter->time > 0 && emitter->time < LONGEST_TIME) ||
           emitter->time < trail->time[trail->count - 1];
}

void rp_emitter_start(rp_particles *emitter, rp_trail *trail, const rp_transform *pose) {
    *trail = (rp_trail){.rate = rate_at(emitter, 0)};
    emitter->time = 0;
    if (emitter->prewarm) {
        add_mark(trail, emitter, -(double)rp_emitter_lifetime(emitter), 0, pose->position,
                 rotation_of(pose));
    }
    uint32_t burst = emitter->is_emitting ? RP_MIN(emitter->burst, MOST_AT_ONCE) : 0;
    add_mark(trail, emitter, 0, burst, pose->position, rotation_of(pose));
}

static uint32_t burst_between(const rp_particles *emitter, double before, double now) {
    double count = emitter->extra_burst;
    if (emitter->burst_interval > 0 && emits_at(emitter, now)) {
        double interval = rp_max(emitter->burst_interval, 1e-3f);
        count += emitter->burst * (rp_floor_f64(now / interval) - rp_floor_f64(before / interval));
    }
    return (uint32_t)RP_MIN(count, MOST_AT_ONCE);
}

static bool has_moved(const rp_trail *trail, const rp_transform *pose) {
    rp_vec3 from = trail->position[trail->count - 1], to = pose->position;
    rp_vec4 a = trail->rotation[trail->count - 1], b = rotation_of(pose);
    return from.x != to.x || from.y != to.y || from.z != to.z || a.x != b.x || a.y != b.y ||
           a.z != b.z || a.w != b.w;
}

/// An emitter that stands still and keeps its rate gets no new marks, so it writes only its clock.
static rp_status advance(rp_world *world, rp_entity actor, rp_particles *emitter,
                         const rp_trail *trail, const rp_transform *pose, float dt) {
    double before = emitter->time, now = before + (double)dt;
    uint32_t last = trail->count - 1, burst = burst_between(emitter, before, now);
    float rate = rate_at(emitter, now);
    double interval = rp_emitter_lifetime(emitter) / MARKS_OF_MOTION;
    bool moves = emitter->space == RP_PARTICLES_IN_WORLD && trail->rate > 0 &&
                 now - trail->time[last] >= interval && has_moved(trail, pose);
    emitter->time = now;
    emitter->extra_burst = 0;
    if (!moves && !burst && rate == trail->rate) {
        return RP_OK;
    }
    rp_trail *edited = rp_managed_edit(world, actor, &rp_trail_type);
    if (!edited) {
        return RP_REFUSED;
    }
    if (moves && before - edited->time[last] >= interval) {
        // It was still there a tick ago, or it would have been marked then.
        add_mark(edited, emitter, before, 0, edited->position[last], edited->rotation[last]);
    }
    add_mark(edited, emitter, now, burst, pose->position, rotation_of(pose));
    edited->rate = rate;
    return RP_OK;
}

static bool is_spent(const rp_particles *emitter, const rp_trail *trail) {
    bool will_burst =
        emitter->burst && emitter->burst_interval > 0 && emits_at(emitter, emitter->time);
    return trail->rate == 0 && !will_burst &&
           emitter->time - trail->time[trail->count - 1] > (double)rp_emitter_lifetime(emitter);
}

// Adding to a sparse set moves no row of a table, so the loop over emitters may do it.
static rp_status step_one(rp_world *world, rp_commands *later, rp_entity actor,
                          rp_particles *emitter, float dt) {
    rp_transform pose = rp_actor_world_transform(world, actor);
    const rp_trail *trail = RP_GET(world, actor, rp_trail);
    if (rp_emitter_is_new(emitter, trail)) {
        rp_trail fresh;
        rp_emitter_start(emitter, &fresh, &pose);
        trail = rp_managed_add(world, actor, &rp_trail_type, &fresh);
        RP_TRY(trail ? RP_OK : RP_OUT_OF_MEMORY);
    }
    RP_TRY(advance(world, actor, emitter, trail, &pose, dt));
    if (emitter->despawns && is_spent(emitter, trail)) {
        rp_commands_despawn(later, actor);
    }
    return RP_OK;
}

rp_status rp_emitters_step(rp_world *world, rp_commands *later, float dt) {
    rp_query *query = RP_QUERY(world, RP_WRITE(rp_particles), RP_WITH(rp_actor));
    RP_TRY(query ? RP_OK : RP_OUT_OF_MEMORY);
    rp_status status = RP_OK;
    bool has_any = false;
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        rp_particles *emitters = it.columns[0];
        for (uint32_t i = 0; status == RP_OK && i < it.count; i++) {
            status = step_one(world, later, it.entities[i], &emitters[i], dt);
        }
        has_any = true;
    }
    return has_any ? rp_first_failure(status, rp_commands_apply(later)) : RP_OK;
}

rp_entity rp_particles_burst(rp_world *world, rp_entity emitter, rp_vec3 position, uint32_t count) {
    const rp_particles *model = RP_GET(world, emitter, rp_particles);
    if (!model) {
        char label[160];
        rp_report_error(rp_world_services(world), RP_CODE_BAD_SCENERY, RP_NOWHERE,
                        "%s has no \"particles\" for a burst to look like",
                        rp_entity_label(world, emitter, label));
        return (rp_entity){0};
    }
    rp_particles once = *model;
    once.is_emitting = once.despawns = true;
    once.prewarm = false;
    once.rate = once.burst_interval = once.duration = 0;
    once.time = 0;
    once.burst = count;
    once.extra_burst = 0;
    rp_transform pose = rp_actor_world_transform(world, emitter);
    return rp_actor_spawn(
        world, &(rp_actor_desc){.archetype = "particles",
                                .position = position,
                                .rotation = pose.rotation,
                                .scale = &pose.scale,
                                .components = &(rp_component_value){&rp_particles_type, &once},
                                .component_count = 1});
}
