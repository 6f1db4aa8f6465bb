// The courtyard's moving parts, and the repeated detail that would bloat the scene file.
#include "courtyard.h"

#define Spinner_FIELDS(F) F(f32, speed, 45, .unit = "degrees/s", .doc = "About the Y axis")
RP_COMPONENT(Spinner);

#define spin_ACCESS(A) A(READ, Spinner, spinner) A(WRITE, rp_transform, transform)
RP_SYSTEM(spin) {
    for (uint32_t i = 0; i < it.count; i++) {
        rp_quat step = rp_quat_from_euler(rp_vec3_make(0, it.spinner[i].speed * it.cx->dt, 0));
        rp_quat turned = rp_quat_multiply(step, it.transform[i].rotation);
        it.transform[i].rotation = rp_quat_normalize(turned);
    }
}

// Moving the transform moves the kinematic body in the physics step, and so whoever stands on it.
#define Patrol_FIELDS(F) \
    F(vec3, from, {0, 0, 0}, .unit = "m") \
    F(vec3, to, {0, 0, 0}, .unit = "m") \
    F(f32, period, 8, .unit = "s", .range = {0.1, 3600}) \
    F(f32, phase, 0, .range = {0, 1})
RP_COMPONENT(Patrol);

#define patrol_ACCESS(A) A(WRITE, Patrol, patrol) A(WRITE, rp_transform, transform)
RP_SYSTEM(patrol, .group = RP_GROUP_PRE_PHYSICS) {
    for (uint32_t i = 0; i < it.count; i++) {
        Patrol *patrol = &it.patrol[i];
        patrol->phase = rp_mod(patrol->phase + it.cx->dt / patrol->period, 1);
        float along = (1 - rp_cos(2 * RP_PI * patrol->phase)) / 2;
        it.transform[i].position = rp_vec3_lerp(patrol->from, patrol->to, along);
    }
}

// Shows the distance joint of the actor that hangs from it.
#define Rope_FIELDS(F) F(entity, load, {0})
RP_COMPONENT(Rope);

static void rope_late_update(rp_context *cx, Rope *self) {
    const rp_joint *joint = RP_GET(cx->world, self->load, rp_joint);
    if (joint) {
        rp_vec3 way = rp_vec3_subtract(position_of(cx->world, self->load), joint->other_anchor);
        rp_transform *rope = RP_EDIT(cx->world, cx->entity, rp_transform);
        rope->position = moved(joint->other_anchor, way, 0.5f);
        rope->rotation = rp_quat_look(way);
        rope->scale.z = rp_vec3_length(way);
    }
}

RP_BEHAVIOUR(Rope, .late_update = rope_late_update);

// Gives its actor a grid of children, centred on it: paving, battlements, stairs, trees.
#define Repeat_FIELDS(F) \
    F(string, archetype, "") \
    F(array(i32, 2), count, {1, 1}, .range = {1, 100}, .doc = "Along X and Z") \
    F(vec2, spacing, {1, 1}, .unit = "m") \
    F(f32, rise, 0, .unit = "m", .doc = "From each to the next along X") \
    F(vec3, size, {1, 1, 1}, .unit = "m") \
    F(f32, jitter, 0, .range = {0, 0.9}, .doc = "How much place and size vary") \
    F(f32, shade, 0.08f, .range = {0, 1}, .doc = "How much colour varies")
RP_COMPONENT(Repeat);

static float grid_offset(rp_random *random, int32_t index, int32_t count, float jitter) {
    return (float)index - (float)(count - 1) / 2 + rp_random_range(random, -jitter, jitter);
}

static void repeat_start(rp_context *cx, Repeat *self) {
    rp_random *random = rp_context_random(cx);
    for (int32_t i = 0; i < self->count[0] * self->count[1]; i++) {
        float x = grid_offset(random, i % self->count[0], self->count[0], self->jitter);
        float z = grid_offset(random, i / self->count[0], self->count[1], self->jitter);
        float growth = 1 + rp_random_range(random, -self->jitter, self->jitter);
        rp_vec3 size = rp_vec3_scale(self->size, growth);
        rp_actor_desc desc = {
            .archetype = rp_string_text(cx->world, self->archetype),
            .parent = cx->entity,
            .position = {x * self->spacing.x, x * self->rise, z * self->spacing.y},
            .scale = &size,
        };
        rp_render *render = RP_EDIT(cx->world, rp_actor_spawn(cx->world, &desc), rp_render);
        if (render) {
            float shade = rp_random_range(random, 0, self->shade);
            render->color = color_mix(render->color, (rp_color){0, 0, 0, 1}, shade);
        }
    }
}

RP_BEHAVIOUR(Repeat, .start = repeat_start);
