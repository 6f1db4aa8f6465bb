// The hero, who only walks, and the weapons, which fire by themselves on timers.
#include "swarm.h"

RP_EMPTY_MESSAGE(FireBolts);
RP_EMPTY_MESSAGE(FireNova);

static float reload_time(const Run *run, float seconds) {
    return seconds / (1 + 0.2f * (float)run->ranks[UPGRADE_HASTE]);
}

static void shoot(rp_world *world, Shot shot, float radians, float speed) {
    shot.position = RP_GET_RESOURCE(world, Run)->place;
    shot.velocity = polar(radians, speed);
    rp_swarm *shots = RP_GET_SWARM(world, Shot);
    if (has_room(shots)) {
        rp_swarm_spawn(shots, &shot);
    }
}

static void fire_bolts(rp_context *cx, const Run *run) {
    int count = 3 + 2 * run->ranks[UPGRADE_BOLTS];
    float aim = rp_atan2(run->threat.y, run->threat.x);
    for (int i = 0; i < count; i++) {
        shoot(cx->world, (Shot){.life = 0.8f, .size = 0.55f, .color = 0xffc040},
              aim + 0.15f * ((float)i - 0.5f * (float)(count - 1)), 22);
    }
    RP_AFTER(cx, reload_time(run, 0.45f), FireBolts);
}

static void fire_nova(rp_context *cx, const Run *run) {
    int rank = run->ranks[UPGRADE_NOVA];
    int count = 40 + 16 * rank;
    for (int i = 0; i < count; i++) {
        shoot(cx->world,
              (Shot){.life = 0.45f + 0.2f * (float)rank, .size = 0.45f, .color = 0x40d0ff},
              2 * RP_PI * (float)i / (float)count, 13);
    }
    RP_AFTER(cx, reload_time(run, 4), FireNova);
}

static void add_blade(rp_context *cx, int32_t place) {
    rp_actor_spawn(cx->world, &(rp_actor_desc){.archetype = "blade",
                                               .parent = cx->entity,
                                               .scale = &(rp_vec3){0.8f, 0.4f, 2.4f},
                                               .components = &RP_VALUE(Blade, place),
                                               .component_count = 1});
}

static int32_t blade_count(const Run *run) {
    return 2 + run->ranks[UPGRADE_BLADES];
}

static void hero_start(rp_context *cx, Hero *self) {
    (void)self;
    rp_actor_spawn(
        cx->world,
        &(rp_actor_desc){.archetype = "lantern", .parent = cx->entity, .position = {0, 4, 0}});
    add_blade(cx, 0);
    add_blade(cx, 1);
    RP_AFTER(cx, 1.5f, FireBolts);
    RP_AFTER(cx, 4, FireNova);
}

static void hero_update(rp_context *cx, Hero *self) {
    Run *run = RP_EDIT_RESOURCE(cx->world, Run);
    rp_vec2 way = {rp_input_value(cx->input, "move_x"), -rp_input_value(cx->input, "move_y")};
    float speed = 6 + 0.4f * (float)run->ranks[UPGRADE_HASTE];
    run->place = within_field(moved(run->place, way, speed * cx->dt / rp_max(length_of(way), 1)));
    RP_EDIT(cx->world, cx->entity, rp_transform)->position =
        (rp_vec3){run->place.x, 1, run->place.y};
    self->health = rp_min(self->health + cx->dt, self->full_health);
    self->pain = rp_max(self->pain - 2 * cx->unscaled_dt, 0);
}

static void take_bite(rp_context *cx, Hero *self, float damage) {
    self->health -= damage;
    self->pain = rp_min(self->pain + 0.5f * damage, 1);
    if (self->health <= 0) {
        RP_SEND(cx, RP_THE_GAME, HeroFell);
        rp_entity_despawn(cx->world, cx->entity); // Its blades and timers go with it.
    }
}

static void hero_message(rp_context *cx, Hero *self, const rp_message *message) {
    const Run *run = RP_GET_RESOURCE(cx->world, Run);
    const Bitten *bitten = RP_PAYLOAD(message, Bitten);
    const Upgraded *upgraded = RP_PAYLOAD(message, Upgraded);
    if (bitten) {
        take_bite(cx, self, bitten->damage);
    } else if (RP_PAYLOAD(message, FireBolts)) {
        fire_bolts(cx, run);
    } else if (RP_PAYLOAD(message, FireNova)) {
        fire_nova(cx, run);
    } else if (upgraded && upgraded->upgrade == UPGRADE_BLADES) {
        add_blade(cx, blade_count(run) - 1);
    } else if (upgraded && upgraded->upgrade == UPGRADE_HEART) {
        self->full_health += 25;
        self->health = self->full_health;
    }
}

// In pre_physics, so that the swarms see where the hero and the blades are in this tick.
RP_BEHAVIOUR(Hero, .start = hero_start, .update = hero_update, .on_message = hero_message,
             .group = RP_GROUP_PRE_PHYSICS);

static void blade_update(rp_context *cx, Blade *self) {
    const Run *run = RP_GET_RESOURCE(cx->world, Run);
    float angle = 3.5f * run->seconds + 2 * RP_PI * (float)self->place / (float)blade_count(run);
    rp_vec2 place = polar(angle, 2.2f + 0.15f * (float)blade_count(run));
    rp_transform *transform = RP_EDIT(cx->world, cx->entity, rp_transform);
    transform->position = (rp_vec3){place.x, 0, place.y};
    transform->rotation = rp_quat_look(transform->position);
}
RP_BEHAVIOUR(Blade, .update = blade_update, .group = RP_GROUP_PRE_PHYSICS);

static void shot_update(rp_context *cx, rp_swarm *shots, Shot *self, uint32_t row) {
    self->position = moved(self->position, self->velocity, cx->dt);
    self->life -= cx->dt;
    if (self->life <= 0) {
        rp_swarm_retire(shots, row);
    }
}
RP_SWARM_DEFINE(Shot, shot_update, .capacity = 4000, .priority = 1,
                .drawn = {.position = "position",
                          .velocity = "velocity",
                          .scale = "size",
                          .color = "color",
                          .mesh = RP_MESH_SPHERE});
