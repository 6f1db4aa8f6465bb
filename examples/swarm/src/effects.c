// What a mite leaves behind, the moss on the ground, and the camera.
#include "swarm.h"

static void drop_gem(rp_context *cx, rp_vec2 place, float scatter) {
    rp_swarm *gems = RP_GET_SWARM(cx->world, Gem);
    float angle = rp_random_range(rp_context_random(cx), 0, 2 * RP_PI);
    if (has_room(gems)) {
        rp_swarm_spawn(gems, &(Gem){place, polar(angle, scatter), .spin = angle, .life = 30});
    }
}

void leave_remains(rp_context *cx, rp_vec2 place, float size, uint32_t color) {
    rp_random *random = rp_context_random(cx);
    bool is_queen = size > 1.5f;
    for (int gems = is_queen ? 12 : rp_random_chance(random, 0.2f); gems > 0; gems--) {
        drop_gem(cx, place, is_queen ? 7 : 2);
    }
    rp_swarm *sparks = RP_GET_SWARM(cx->world, Spark);
    for (int left = is_queen ? 60 : 3; left > 0 && has_room(sparks); left--) {
        // One draw a statement: C leaves the order of arguments to the compiler.
        float angle = rp_random_range(random, 0, 2 * RP_PI);
        rp_vec2 out = polar(angle, size * rp_random_range(random, 2, 9));
        float up = rp_random_range(random, 3, 9);
        rp_swarm_spawn(sparks, &(Spark){{place.x, 0.4f, place.y}, {out.x, up, out.y}, 0.3f, color});
    }
}

static void gem_update(rp_context *cx, rp_swarm *gems, Gem *self, uint32_t row) {
    Run *run = RP_EDIT_RESOURCE(cx->world, Run);
    rp_vec2 way = between(self->position, run->place);
    float distance = length_of(way);
    float reach = 9 + 4 * (float)run->ranks[UPGRADE_MAGNET];
    self->is_caught = (self->is_caught || distance < reach) && run->stage != STAGE_OVER;

    rp_vec2 wanted = moved((rp_vec2){0, 0}, way, self->is_caught ? 20 / (distance + 0.01f) : 0);
    self->velocity = moved(self->velocity, between(self->velocity, wanted), rp_min(6 * cx->dt, 1));
    self->position = moved(self->position, self->velocity, cx->dt);
    self->spin += 2 * cx->dt;
    self->life -= cx->dt;
    bool is_taken = self->is_caught && distance < 1.2f;
    if (is_taken || self->life <= 0) {
        run->gems += is_taken;
        rp_swarm_retire(gems, row);
    }
}
RP_SWARM_DEFINE(Gem, gem_update, .capacity = 2000,
                .drawn = {.position = "position", .velocity = "velocity", .rotation = "spin"});

static void spark_update(rp_context *cx, rp_swarm *sparks, Spark *self, uint32_t row) {
    self->velocity.y -= 20 * cx->dt;
    self->position = rp_vec3_add(self->position, rp_vec3_scale(self->velocity, cx->dt));
    self->size -= 0.5f * cx->dt;
    if (self->size <= 0 || self->position.y < 0) {
        rp_swarm_retire(sparks, row);
    }
}
RP_SWARM_DEFINE(Spark, spark_update, .capacity = 8000,
                .drawn = {.position = "position",
                          .velocity = "velocity",
                          .scale = "size",
                          .color = "color",
                          .mesh = RP_MESH_SPHERE});

// A swarm with no hook at all. It never changes, so every checkpoint shares one copy of it.
#define Moss_FIELDS(F) F(vec2, position, {0, 0}) F(f32, size, 0.2f)
RP_SWARM(Moss, .capacity = 12000,
         .drawn = {.position = "position", .scale = "size", .mesh = RP_MESH_SPHERE});

void sow_moss(rp_context *cx) {
    rp_random *random = rp_context_random(cx);
    rp_swarm *moss = RP_GET_SWARM(cx->world, Moss);
    rp_swarm_spawn_many(moss, NULL, rp_swarm_capacity(moss));
    rp_vec2 *positions = RP_EDIT_COLUMN(moss, Moss, position);
    float *sizes = RP_EDIT_COLUMN(moss, Moss, size);
    for (uint32_t row = 0; row < rp_swarm_count(moss); row++) {
        positions[row].x = rp_random_range(random, -FIELD_REACH, FIELD_REACH);
        positions[row].y = rp_random_range(random, -FIELD_REACH, FIELD_REACH);
        sizes[row] = rp_random_range(random, 0.12f, 0.34f);
    }
}

#define Watcher_FIELDS(F) F(f32, distance, 230, .unit = "m") F(vec2, focus, {0, 0})
RP_COMPONENT(Watcher);

// It goes by unscaled time, so the player can look around while choosing an upgrade.
static void watcher_late_update(rp_context *cx, Watcher *self) {
    const Run *run = RP_GET_RESOURCE(cx->world, Run);
    float wanted = 42 + rp_min((float)run->level, 16);
    wanted = rp_input_held(cx->input, "survey") ? 230 : run->stage == STAGE_OVER ? 130 : wanted;
    self->distance = rp_lerp(wanted, self->distance, rp_exp(-2.5f * cx->unscaled_dt));
    self->focus = moved(run->place, between(run->place, self->focus), rp_exp(-6 * cx->unscaled_dt));

    rp_transform *transform = RP_EDIT(cx->world, cx->entity, rp_transform);
    rp_vec3 back = rp_vec3_scale(rp_quat_forward(transform->rotation), -self->distance);
    transform->position = rp_vec3_add((rp_vec3){self->focus.x, 0, self->focus.y}, back);
}
RP_BEHAVIOUR(Watcher, .late_update = watcher_late_update);
