// Critters: prefab instances with every hook, which fall, get hurt and die.
#include "everything.h"

RP_CLOCK(heart, .rate = 144);
RP_TAG(Enemy, "enemy");

#define Critter_FIELDS(F) F(f32, hp, 30) F(f32, age, 0) F(entity, tail, {0}) F(entity, beat, {0})
RP_COMPONENT(Critter);

#define COUNTING(hook) \
    static void critter_##hook(rp_context *cx, Critter *self) { \
        (void)self; \
        USE(cx, hook); \
    }
COUNTING(awake)
COUNTING(on_enable)
COUNTING(on_disable)
COUNTING(late_update)

static void critter_start(rp_context *cx, Critter *self) {
    USE(cx, start);
    self->beat = RP_EVERY(cx, 0.37f, Beat);
}

static void critter_step(rp_context *cx, Critter *self) {
    USE(cx, fixed_update);
    self->age += cx->dt;
}

static void critter_on_collision(rp_context *cx, Critter *self, const rp_collision *collision) {
    (void)self;
    USE(cx, on_collision);
    RP_SEND(cx, collision->other, Damage, .amount = collision->speed,
            .cause = rp_string_format(cx->world, "bump %d", (int)cx->tick));
    RP_SEND(cx, cx->entity, rp_animation_event, .name = rp_string_make(cx->world, "thud"));
}

static void critter_on_event(rp_context *cx, Critter *self, const rp_animation_event *event) {
    (void)self;
    (void)event;
    USE(cx, on_animation_event);
}

static void critter_on_message(rp_context *cx, Critter *self, const rp_message *message) {
    const Damage *damage = RP_PAYLOAD(message, Damage);
    if (damage) {
        USE(cx, on_message);
        self->hp -= damage->amount;
    } else if (RP_PAYLOAD(message, Beat)) {
        USE(cx, timer);
        float sideways = rp_random_range(rp_context_random(cx), -2, 2);
        rp_body_add_impulse(cx->world, cx->entity, rp_vec3_make(sideways, 3, 0));
        rp_body_add_torque(cx->world, cx->entity, rp_vec3_make(0, 20, 0));
        self->hp -= 4;
    }
}

static void critter_on_changed(rp_context *cx, Critter *self, const Critter *before) {
    (void)before;
    USE(cx, on_changed);
    if (self->hp > 0) {
        return;
    }
    rp_entity shelf = rp_actor_find(cx->world, "shelf");
    if (rp_actor_set_parent(cx->world, self->tail, shelf, RP_KEEP_WORLD) == RP_OK) {
        USE(cx, reparented);
    }
    rp_entity_despawn(cx->world, cx->entity);
}

static void critter_on_destroy(rp_context *cx, Critter *self) {
    (void)self;
    USE(cx, on_destroy);
    rp_vec3 place = rp_actor_world_transform(cx->world, cx->entity).position;
    for (int i = 0; i < 20; i++) {
        float sideways = rp_random_range(rp_context_random(cx), -3, 3);
        RP_SWARM_SPAWN(cx->world, Spark, place, {sideways, 4, 0}, 0.5f);
    }
    RP_SEND(cx, RP_EVERYONE, Damage, .amount = 1);
}

RP_BEHAVIOUR(Critter, .awake = critter_awake, .on_enable = critter_on_enable,
             .start = critter_start, .fixed_update = critter_step, .clock = "heart",
             .late_update = critter_late_update, .on_collision = critter_on_collision,
             .on_animation_event = critter_on_event, .on_message = critter_on_message,
             .on_changed = critter_on_changed, .on_disable = critter_on_disable,
             .on_destroy = critter_on_destroy);

#define complain_ACCESS(A) A(READ, Critter, critter) A(WITH, Enemy, enemy)
RP_SYSTEM(complain, .batch = 1) {
    for (uint32_t i = 0; i < it.count; i++) {
        if (it.critter[i].hp < 10) {
            rp_system_send(it.cx, it.entities[i], RP_THE_GAME, RP_DEFAULT(Report));
        }
    }
}

#define Tail_FIELDS(F) F(f32, seconds, 0)
RP_COMPONENT(Tail, .storage = RP_STORAGE_ATTACHABLE);

static void tail_update(rp_context *cx, Tail *self) {
    USE(cx, every);
    self->seconds += cx->dt;
    if (self->seconds > 4) {
        rp_entity_despawn(cx->world, cx->entity);
    }
}
RP_BEHAVIOUR(Tail, .update = tail_update, .every = 5, .group = RP_GROUP_POST_PHYSICS);

#define Beacon_FIELDS(F) F(f32, seconds, 0)
RP_COMPONENT(Beacon);

static void beacon_update(rp_context *cx, Beacon *self) {
    USE(cx, by_distance);
    self->seconds += cx->dt;
    if (rp_lod_band(cx->world, cx->entity) == 3) {
        USE(cx, far_band);
    }
}
RP_BEHAVIOUR(Beacon, .update = beacon_update, .by_distance = true, .priority = 2);
