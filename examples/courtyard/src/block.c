// Blocks, which score when they topple, and bombs, which help them to.
#include "courtyard.h"

static const float topple_distance = 0.8f; // Metres from where it was laid.
static const float rubble_seconds = 2.6f;
static const rp_color fire = {1, 0.55f, 0.12f, 1};

static void block_update(rp_context *cx, Block *self) {
    rp_vec3 position = position_of(cx->world, cx->entity);
    if (rp_vec3_distance(position, self->home) < topple_distance) {
        return;
    }
    RP_SEND(cx, RP_THE_GAME, Toppled, .points = self->points, .is_golden = self->is_golden,
            .is_crown = self->is_crown, .tower = self->tower, .height = self->home.y);
    static const char *const knocks[] = {SOUND("block_1"), SOUND("block_2")};
    effects_sound(cx, knocks, RP_COUNT(knocks), 1, position);
    if (self->is_golden) {
        effects_burst(cx, position, GOLD, 10, 7);
    }

    // From here on it is rubble. The varied time keeps a heap from vanishing all at once.
    float extra = rp_random_float(rp_context_random(cx));
    rp_component_add(cx->world, cx->entity, &Lifetime_type, &(Lifetime){rubble_seconds + extra});
    RP_REMOVE(cx->world, cx->entity, Block);
}

RP_BEHAVIOUR(Block, .update = block_update);

void knock(rp_context *cx, const rp_hit *hit, rp_vec3 velocity) {
    RP_SEND(cx, hit->entity, Knock, .velocity = velocity);
    const rp_physics *body = RP_GET(cx->world, hit->entity, rp_physics);
    if (body) { // A little off centre, so that it tumbles.
        rp_vec3 point = rp_vec3_lerp(position_of(cx->world, hit->entity), hit->point, 0.25f);
        rp_body_add_impulse_at(cx->world, hit->entity, rp_vec3_scale(velocity, body->mass), point);
    }
}

#define Bomb_FIELDS(F) \
    F(f32, radius, 7, .unit = "m", .range = {0.1, 100}) \
    F(f32, kick, 14, .unit = "m/s", .doc = "Given to a body at the centre, and less further out") \
    F(f32, trigger_speed, 3, .unit = "m/s", .doc = "A collision this hard lights the fuse") \
    F(f32, fuse, 0.05f, .unit = "s") \
    F(bool, is_lit, false, .transient = true)
RP_COMPONENT(Bomb);

RP_EMPTY_MESSAGE(Explode);

static void explode(rp_context *cx, const Bomb *self) {
    rp_vec3 centre = position_of(cx->world, cx->entity);
    rp_cast blast = {.origin = centre,
                     .volume = rp_volume_sphere(self->radius),
                     .mask = ~(uint32_t)LAYER_CASTLE,
                     .ignore = cx->entity};
    rp_hit hits[192];
    size_t count = rp_physics_overlap(cx->world, &blast, hits, RP_COUNT(hits));
    for (size_t i = 0; i < count && i < RP_COUNT(hits); i++) {
        rp_vec3 away = rp_vec3_subtract(position_of(cx->world, hits[i].entity), centre);
        float strength = self->kick * (1 - rp_vec3_length(away) / self->radius);
        away.y = 1; // Up and out: a push along a tower would lift it in one piece.
        if (strength > 0) {
            knock(cx, &hits[i], rp_vec3_scale(rp_vec3_normalize(away), strength));
        }
    }
    rp_vec3 size = {4, 4, 4};
    rp_actor_spawn(cx->world,
                   &(rp_actor_desc){.archetype = "fireball", .position = centre, .scale = &size});
    effects_burst(cx, centre, fire, 40, 15);
    rp_particles_burst(cx->world, rp_actor_find(cx->world, "blast_smoke"), centre, 30);
    rp_actor_spawn(cx->world,
                   &(rp_actor_desc){.archetype = "scorch", .position = centre, .scale = &size});
    rp_sound_play_at(cx, SOUND("explosion"), 1, centre, &(rp_sound_options){.min_distance = 15});
    effects_shake(cx, 1);
    rp_entity_despawn(cx->world, cx->entity);
}

static void light(rp_context *cx, Bomb *self) {
    if (!self->is_lit) {
        self->is_lit = true;
        RP_AFTER(cx, self->fuse, Explode);
    }
}

static void bomb_on_collision(rp_context *cx, Bomb *self, const rp_collision *collision) {
    if (collision->speed >= self->trigger_speed) {
        light(cx, self);
    }
}

static void bomb_message(rp_context *cx, Bomb *self, const rp_message *message) {
    if (RP_PAYLOAD(message, Knock)) {
        light(cx, self);
    } else if (RP_PAYLOAD(message, Explode)) {
        explode(cx, self);
    }
}

static void bomb_frame(rp_frame_context *cx, const Bomb *self) {
    if (!self->is_lit) {
        hud_caption(cx, 0, "TNT");
    }
}

RP_BEHAVIOUR(Bomb, .on_collision = bomb_on_collision, .on_message = bomb_message,
             .frame = bomb_frame);
