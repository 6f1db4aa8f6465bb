// Short-lived things, sparks, sounds and the camera's shake. All are in the world, so all rewind.
#include "courtyard.h"

// Whatever the game spawns ends here, which is what keeps the world from growing.
#define expire_ACCESS(A) A(WRITE, Lifetime, lifetime) A(WRITE, rp_transform, transform)
RP_SYSTEM(expire) {
    for (uint32_t i = 0; i < it.count; i++) {
        float before = it.lifetime[i].left;
        float left = before - it.cx->dt;
        it.lifetime[i].left = left;
        if (left < it.cx->dt) {
            rp_commands_despawn(it.cx->commands, it.entities[i]);
        } else if (left < SHRINK_SECONDS) {
            it.transform[i].scale = rp_vec3_scale(it.transform[i].scale, left / before);
        }
    }
}

// A spark touches nothing, so it needs no body.
#define Spark_FIELDS(F) F(vec3, velocity, {0, 0, 0}, .unit = "m/s")
RP_COMPONENT(Spark);

static const float spark_gravity = 9;

#define fly_sparks_ACCESS(A) A(WRITE, Spark, spark) A(WRITE, rp_transform, transform)
RP_SYSTEM(fly_sparks) {
    for (uint32_t i = 0; i < it.count; i++) {
        it.spark[i].velocity.y -= spark_gravity * it.cx->dt;
        rp_vec3 step = rp_vec3_scale(it.spark[i].velocity, it.cx->dt);
        it.transform[i].position = rp_vec3_add(it.transform[i].position, step);
    }
}

void effects_burst(rp_context *cx, rp_vec3 position, rp_color color, int count, float speed) {
    rp_random *random = rp_context_random(cx);
    for (int i = 0; i < count; i++) {
        // One draw to a statement: C leaves the order of arguments to the compiler.
        float pitch = rp_random_range(random, -10, 90);
        float yaw = rp_random_range(random, 0, 360);
        float size = rp_random_range(random, 0.1f, 0.26f);
        float seconds = rp_random_range(random, 0.4f, 0.9f);
        float launch = speed * rp_random_range(random, 0.4f, 1);
        rp_quat heading = rp_quat_from_euler(rp_vec3_make(pitch, yaw, 0));
        rp_component_value components[] = {
            RP_VALUE(Lifetime, .left = seconds),
            RP_VALUE(Spark, .velocity = rp_vec3_scale(rp_quat_forward(heading), launch)),
        };
        rp_actor_desc desc = {
            .archetype = "spark",
            .position = position,
            .rotation = heading,
            .scale = &(rp_vec3){size, size, size},
            .components = components,
            .component_count = RP_COUNT(components),
        };
        rp_render *render = RP_EDIT(cx->world, rp_actor_spawn(cx->world, &desc), rp_render);
        if (render) {
            render->color = color;
        }
    }
}

// On the camera. The rig moves its parent.
#define Shake_FIELDS(F) \
    F(f32, settle, 6, .unit = "1/s", .range = {0, 60}) \
    F(f32, degrees, 0, .transient = true)
RP_COMPONENT(Shake);

static void shake_late_update(rp_context *cx, Shake *self) {
    self->degrees *= rp_exp(-self->settle * cx->unscaled_dt);
    rp_random *random = rp_context_random(cx);
    float pitch = rp_random_range(random, -self->degrees, self->degrees);
    float roll = rp_random_range(random, -self->degrees, self->degrees);
    RP_EDIT(cx->world, cx->entity, rp_transform)->rotation =
        rp_quat_from_euler(rp_vec3_make(pitch, 0, roll));
}

RP_BEHAVIOUR(Shake, .late_update = shake_late_update);

void effects_shake(rp_context *cx, float degrees) {
    Shake *shake = RP_EDIT(cx->world, rp_actor_find(cx->world, "camera"), Shake);
    if (shake) {
        shake->degrees = rp_max(shake->degrees, degrees);
    }
}

void effects_sound(rp_context *cx, const char *const *takes, int32_t count, float volume,
                   rp_vec3 position) {
    rp_random *random = rp_context_random(cx);
    const char *take = takes[rp_random_int(random, 0, count)];
    rp_sound_options options = {.pitch = rp_random_range(random, 0.9f, 1.1f), .min_distance = 8};
    rp_sound_play_at(cx, take, volume, position, &options);
}
