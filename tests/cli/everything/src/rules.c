// The game object, a swarm and a tool.
#include "everything.h"

static void spark_update(rp_context *cx, rp_swarm *sparks, Spark *self, uint32_t row) {
    self->life -= cx->dt;
    if (self->life <= 0 && rp_swarm_retire(sparks, row)) {
        USE(cx, retired);
    }
}

typedef struct flight {
    rp_vec3 *positions;
    const rp_vec3 *velocities;
} flight;

static void fly(rp_swarm_batch *batch, void *user) {
    const flight *sparks = user;
    for (uint32_t row = batch->first; row < batch->end; row++) {
        sparks->positions[row] =
            rp_vec3_add(sparks->positions[row], rp_vec3_scale(sparks->velocities[row], batch->dt));
    }
}

static void spark_integrate(rp_context *cx, rp_swarm *sparks) {
    USE(cx, split);
    flight all = {RP_EDIT_COLUMN(sparks, Spark, position), RP_COLUMN(sparks, Spark, velocity)};
    rp_swarm_split(cx, sparks, fly, &all);
}

RP_SWARM_DEFINE(Spark, spark_update, .capacity = 2000, .integrate = spark_integrate,
                .drawn = {.position = "position", .velocity = "velocity"});

static rp_entity spawn_critter(rp_context *cx, float hp) {
    float x = rp_random_range(rp_context_random(cx), -3, 3);
    rp_actor_desc desc = {.position = {x, 4, -8}, RP_OVERRIDES({"critter.hp", RP_NUMBER(hp)})};
    USE(cx, prefab);
    return rp_prefab_spawn(cx->world, "critter", &desc);
}

#define summon_ARGUMENTS(F) F(f32, hp, 10) F(bool, fails, false)
RP_TOOL(summon) {
    USE(cx, tool);
    RP_SEND(cx, spawn_critter(cx, arguments->hp), Damage, .amount = 2);
    return arguments->fails ? rp_tool_fail(cx, "it was told to") : RP_OK;
}

static void rules_launch(rp_world *world) {
    RP_EDIT_RESOURCE(world, rp_lod_settings)->budget = 1;
}

static void rules_start(rp_context *cx) {
    rp_timer_start(cx, (rp_timer_desc){RP_DEFAULT(Beat), 0.1f, 0.4f, .unscaled = true});
}

static void flip_switches(rp_context *cx) {
    rp_world *world = cx->world;
    rp_entity enemy = rp_actor_find_tagged(world, "enemy");
    rp_entity named = rp_actor_find_named(world, "Bullet");
    rp_entity by_uid = rp_actor_find_uid(world, 77);
    if (rp_entity_is_null(enemy) || rp_entity_is_null(named) || rp_entity_is_null(by_uid)) {
        return;
    }
    USE(cx, found);
    bool on = cx->tick % 100 != 0;
    rp_actor_set_active(world, enemy, on);
    RP_EDIT(world, named, rp_physics)->is_active = on;
    if (rp_path_set(world, by_uid, "render.is_visible", RP_BOOL(on)) == RP_OK) {
        USE(cx, path);
    }
}

static void rules_tick(rp_context *cx) {
    uint64_t phase = cx->tick % 200;
    rp_time_set_scale(cx->world, phase < 140 ? 1 : phase < 150 ? 0 : phase < 180 ? 0.3f : 2.5f);
    RP_EDIT_RESOURCE(cx->world, Used)->frozen_tick += cx->dt == 0;
    RP_EDIT_RESOURCE(cx->world, Used)->slow_tick += cx->dt > 0 && cx->dt < cx->unscaled_dt;
    if (cx->tick % 50 == 0) {
        flip_switches(cx);
    }
    if (RP_GET(cx->world, rp_actor_find(cx->world, "paddle"), rp_joint)->position > 10) {
        USE(cx, joint_moved);
    }
}

static void rules_on_message(rp_context *cx, const rp_message *message) {
    if (RP_PAYLOAD(message, Beat)) {
        spawn_critter(cx, 25);
    } else if (RP_PAYLOAD(message, Report)) {
        USE(cx, system_message);
    }
}

static void rules_frame(rp_frame_context *cx) {
    rp_cast down = {.origin = {0, 9, 0}, .direction = {0, -1, 0}, .distance = 20};
    rp_canvas_format(cx->canvas, (rp_text_style){0}, "%d", rp_physics_cast(cx->world, &down, NULL));
}

RP_GAME(.launch = rules_launch, .start = rules_start, .tick = rules_tick,
        .on_message = rules_on_message, .frame = rules_frame);
