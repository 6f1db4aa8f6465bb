// Works out where an emitter's particles are. Each follows from its number alone, in closed form,
// so a picture of any moment needs none of the pictures before it.
#include "present/scenery/particles.h"

#include "base/hash.h"
#include "base/report.h"
#include "present/scenery/emitters.h"
#include "present/scenery/fields.h"
#include "present/view.h"
#include "reprise/math.h"
#include "world/engine.h"

#define TURN (2 * (float)M_PI)

/// One emitter, with every field within its range.
typedef struct spray {
    rp_particles fields;
    const rp_trail *trail;
    rp_transform pose; ///< As it is shown.
    double time;       ///< Likewise.
    uint64_t seed;
    rp_quat aim; ///< Turns -Z towards the velocity.
    float speed, cone, opacity;
} spray;

/// From one mark of the trail to the next, or to now.
typedef struct span {
    double start, seconds;
    double first, stream, end; ///< Numbers: the burst is before `stream`, and the rest from there.
    rp_transform from, to;
} span;

typedef struct viewpoint {
    rp_frustum frustum;
    rp_vec3 position, forward;
    rp_tier tier;
} viewpoint;

static float draw(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (float)(*state >> 40) * 0x1p-24f;
}

/// Within a cone around -Z, whose `opening` is 1 minus the cosine of its angle.
static rp_vec3 draw_direction(uint64_t *state, float opening) {
    float along = 1 - opening * draw(state), around = TURN * draw(state);
    float across = sqrtf(fmaxf(1 - along * along, 0));
    return rp_vec3_make(across * cosf(around), across * sinf(around), -along);
}

static rp_vec3 draw_place(uint64_t *state, const rp_particles *fields) {
    rp_vec3 size = fields->size, at;
    // Drawing again until it is inside keeps a disc as even as a ball.
    do {
        at.x = size.x > 0 ? draw(state) - 0.5f : 0;
        at.y = size.y > 0 ? draw(state) - 0.5f : 0;
        at.z = size.z > 0 ? draw(state) - 0.5f : 0;
    } while (fields->shape == RP_SCENERY_SPHERE && rp_vec3_dot(at, at) > 0.25f);
    return rp_vec3_multiply(at, size);
}

/// Adds the way that it has come in `age` seconds to `position`, and returns its velocity by then.
static rp_vec3 fly(const rp_particles *fields, rp_vec3 *position, rp_vec3 velocity, float age) {
    float slowing = fields->drag * age;
    float coast = slowing > 1e-2f ? -expm1f(-slowing) / fields->drag : age * (1 - slowing / 2);
    float fall = slowing > 1e-2f ? (age - coast) / fields->drag : age * age * (0.5f - slowing / 6);
    *position = rp_vec3_add(*position, rp_vec3_add(rp_vec3_scale(velocity, coast),
                                                   rp_vec3_scale(fields->gravity, fall)));
    return rp_vec3_add(rp_vec3_scale(velocity, 1 - fields->drag * coast),
                       rp_vec3_scale(fields->gravity, coast));
}

static void paint(const spray *from, float life, uint8_t *color) {
    rp_color a = from->fields.start_color, b = from->fields.end_color;
    float arrival = life < from->fields.fade_in ? life / from->fields.fade_in : 1;
    color[0] = rp_unit_to_byte(rp_lerp(a.r, b.r, life));
    color[1] = rp_unit_to_byte(rp_lerp(a.g, b.g, life));
    color[2] = rp_unit_to_byte(rp_lerp(a.b, b.b, life));
    color[3] = rp_unit_to_byte(rp_lerp(a.a, b.a, life) * arrival * from->opacity);
}

static rp_transform pose_within(const span *part, float along) {
    rp_quat a = part->from.rotation, b = part->to.rotation;
    bool turns = a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w;
    return (rp_transform){rp_vec3_lerp(part->from.position, part->to.position, along),
                          turns ? rp_quat_slerp(a, b, along) : a, part->from.scale};
}

/// False if it is not born yet, or has died.
static bool find_particle(const spray *from, const span *part, uint64_t number,
                          rp_drawn_particle *particle) {
    const rp_particles *fields = &from->fields;
    double past_burst = (double)number - part->stream;
    double along = past_burst > 0 ? past_burst / (part->end - part->stream) : 0;
    float age = (float)(from->time - (part->start + along * part->seconds));
    uint64_t state = rp_hash_pair(from->seed, number);
    float life = age / (fields->lifetime * (1 - fields->variation * draw(&state)));
    if (!(life >= 0 && life < 1)) {
        return false;
    }
    float speed = from->speed * (1 - fields->variation * draw(&state));
    float size = 1 - fields->variation * draw(&state);
    float angle = TURN * draw(&state), spin = rp_radians(fields->spin) * (2 * draw(&state) - 1);
    rp_transform origin = pose_within(part, (float)along);
    rp_vec3 heading = rp_quat_rotate(from->aim, draw_direction(&state, from->cone));
    rp_vec3 velocity = rp_quat_rotate(origin.rotation, rp_vec3_scale(heading, speed));
    particle->position = rp_transform_point(origin, draw_place(&state, fields));
    velocity = fly(fields, &particle->position, velocity, age);
    particle->size = size * rp_lerp(fields->start_size, fields->end_size, life);
    particle->streak = rp_vec3_scale(velocity, fminf(fields->stretch, age));
    particle->angle = fields->spin != 0 ? angle + spin * age : 0;
    paint(from, life, particle->color);
    return true;
}

static rp_transform pose_at_mark(const spray *from, uint32_t mark) {
    if (mark == from->trail->count || from->fields.space != RP_PARTICLES_IN_WORLD) {
        return from->pose;
    }
    rp_vec4 q = from->trail->rotation[mark];
    return (rp_transform){from->trail->position[mark], {q.x, q.y, q.z, q.w}, from->pose.scale};
}

static span span_after(const spray *from, uint32_t mark) {
    const rp_trail *trail = from->trail;
    bool is_last = mark + 1 == trail->count;
    double end = is_last ? fmax(from->time, trail->time[mark]) : trail->time[mark + 1];
    return (span){
        .start = trail->time[mark],
        .seconds = end - trail->time[mark],
        .first = trail->made[mark],
        .stream = trail->made[mark] + trail->burst[mark],
        .end = is_last ? rp_trail_made(trail, end) : trail->made[mark + 1],
        .from = pose_at_mark(from, mark),
        .to = pose_at_mark(from, mark + 1),
    };
}

/// The number from which a span's particles may still be alive.
static double first_alive(const spray *from, const span *part) {
    double dead_for = from->time - (double)from->fields.lifetime - part->start;
    if (dead_for <= 0) {
        return part->first;
    }
    return dead_for >= part->seconds
               ? part->end
               : part->stream + (part->end - part->stream) * dead_for / part->seconds;
}

/// How far from the emitter's way its particles can be.
static float reach_of(const spray *from) {
    const rp_particles *fields = &from->fields;
    float fastest = from->speed + rp_vec3_length(fields->gravity) * fields->lifetime;
    return rp_vec3_length(rp_vec3_multiply(fields->size, from->pose.scale)) / 2 +
           (from->speed + fastest) / 2 * fields->lifetime + fastest * fields->stretch +
           fmaxf(fields->start_size, fields->end_size);
}

/// Every so many are shown. It is a power of two, so that a change keeps half of them as they were.
static uint64_t find_stride(const spray *from, rp_tier tier) {
    double alive = 0;
    for (uint32_t mark = 0; mark < from->trail->count; mark++) {
        span part = span_after(from, mark);
        alive += fmax(part.end - first_alive(from, &part), 0);
    }
    double most = tier == RP_TIER_HIGH ? RP_MAX_PARTICLES : RP_MAX_PARTICLES / 4.0;
    uint64_t stride = 1;
    while (alive > most * (double)stride && stride < (uint64_t)1 << 60) {
        stride *= 2;
    }
    return tier == RP_TIER_LOW ? 2 * stride : stride;
}

static bool add_particles(const spray *from, const viewpoint *view, const rp_allocator *allocator,
                          rp_frame_scenery *scenery) {
    uint64_t stride = find_stride(from, view->tier);
    float reach = reach_of(from);
    for (uint32_t mark = 0; mark < from->trail->count; mark++) {
        span part = span_after(from, mark);
        double first = ceil(first_alive(from, &part) / (double)stride) * (double)stride;
        float way = rp_vec3_distance(part.from.position, part.to.position);
        if (!(first >= 0 && first < part.end && part.end < 0x1p53) ||
            !rp_frustum_touches(&view->frustum, part.from.position, reach + way)) {
            continue;
        }
        for (uint64_t number = (uint64_t)first; (double)number < part.end; number += stride) {
            rp_drawn_particle made;
            if (!find_particle(from, &part, number, &made) || !made.color[3] ||
                !rp_frustum_touches(&view->frustum, made.position,
                                    made.size + rp_vec3_length(made.streak))) {
                continue;
            }
            made.depth =
                rp_vec3_dot(rp_vec3_subtract(made.position, view->position), view->forward);
            if (isfinite(made.depth) && !RP_ARRAY_PUSH(allocator, &scenery->particles, made)) {
                return false;
            }
        }
    }
    return true;
}

static rp_particles within_ranges(rp_particles fields) {
    fields.lifetime = rp_emitter_lifetime(&fields);
    fields.size = rp_limit_vec3(fields.size, 0, 1e9f);
    fields.velocity = rp_finite_vec3(fields.velocity);
    fields.gravity = rp_finite_vec3(fields.gravity);
    fields.drag = rp_limit(fields.drag, 0, 1e3f);
    fields.variation = rp_limit(fields.variation, 0, 1);
    fields.start_size = rp_limit(fields.start_size, 0, 1e4f);
    fields.end_size = rp_limit(fields.end_size, 0, 1e4f);
    fields.spin = rp_finite(fields.spin);
    fields.stretch = rp_limit(fields.stretch, 0, 10);
    return fields;
}

static int farthest_particle_first(const void *a, const void *b) {
    int order =
        RP_COMPARE(((const rp_drawn_particle *)b)->depth, ((const rp_drawn_particle *)a)->depth);
    return order ? order : memcmp(a, b, sizeof(rp_drawn_particle));
}

static int farthest_emitter_first(const void *left, const void *right) {
    const rp_drawn_emitter *a = left, *b = right;
    int order = RP_COMPARE(b->distance, a->distance);
    return order ? order : RP_COMPARE(a->first, b->first);
}

static rp_status add_emitter(const rp_gathering *gathering, const viewpoint *view,
                             const rp_placed *actor) {
    const rp_services *services = rp_world_services(gathering->world);
    rp_frame_scenery *scenery = &gathering->frame->scenery;
    const rp_particles *fields = actor->component;
    float distance = rp_vec3_distance(actor->pose.position, view->position);
    // It fades out over the last tenth of the way.
    float awake = fields->sleep_distance > 0 ? 10 - 10 * distance / fields->sleep_distance : 1;
    if (!(awake > 0)) {
        return RP_OK;
    }
    spray from = {.fields = within_ranges(*fields),
                  .trail = RP_GET(gathering->world, actor->entity, rp_trail),
                  .pose = actor->pose,
                  .time =
                      fields->time - (double)((1 - gathering->alpha) * gathering->motion->seconds),
                  .seed = actor->uid,
                  .cone = 1 - cosf(rp_radians(rp_limit(fields->spread, 0, 180))),
                  .opacity = fminf(awake, 1)};
    from.speed = rp_vec3_length(from.fields.velocity);
    from.aim = from.speed > 0 ? rp_quat_look(from.fields.velocity) : rp_quat_identity();
    rp_trail fresh;
    if (rp_emitter_is_new(fields, from.trail)) {
        rp_emitter_start(&from.fields, &fresh, &from.pose);
        from.trail = &fresh;
        from.time = 0;
    }
    rp_drawn_emitter drawn = {.first = scenery->particles.count,
                              .is_additive = fields->blend == RP_PARTICLES_ADDITIVE,
                              .emission = rp_limit(fields->emission, 0, RP_MAX_EMISSION),
                              .softness = rp_limit(fields->softness, 0, 1e3f),
                              .distance = distance};
    if (!add_particles(&from, view, &services->allocator, scenery)) {
        return rp_report_out_of_memory(services);
    }
    drawn.count = scenery->particles.count - drawn.first;
    if (drawn.count == 0) {
        return RP_OK;
    }
    if (!drawn.is_additive) {
        rp_sort(scenery->particles.items + drawn.first, drawn.count, sizeof(rp_drawn_particle),
                farthest_particle_first);
    }
    RP_TRY(rp_find_picture(gathering, fields->texture, &drawn.picture));
    return RP_ARRAY_PUSH(&services->allocator, &scenery->emitters, drawn)
               ? RP_OK
               : rp_report_out_of_memory(services);
}

rp_status rp_gather_particles(const rp_gathering *gathering) {
    rp_frame *frame = gathering->frame;
    viewpoint view = {rp_view_frustum(&frame->camera), frame->camera.position,
                      rp_quat_forward(frame->camera.rotation), frame->graphics.effects};
    rp_placed_walk walk;
    RP_TRY(rp_placed_start(&walk, gathering, &rp_particles_type));
    for (rp_placed actor; rp_placed_next(&walk, &actor);) {
        RP_TRY(add_emitter(gathering, &view, &actor));
    }
    RP_ARRAY_SORT(&frame->scenery.emitters, farthest_emitter_first);
    return RP_OK;
}
