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
    Round *round = RP_EDIT_RESOURCE(cx->world, Round);
    if (round->phase == PHASE_PLAYING) {
        hud_tally(cx->world, self, round_score_block(round, self->points));
        if (self->is_golden) {
            effects_burst(cx, position, GOLD, 10, 7);
        }
    }
    round->crowns -= self->is_crown;

    // From here on it is rubble. The varied time keeps a heap from vanishing all at once.
    float extra = rp_random_float(rp_context_random(cx));
    rp_component_add(cx->world, cx->entity, &Lifetime_type, &(Lifetime){rubble_seconds + extra});
    RP_REMOVE(cx->world, cx->entity, Block);
}

RP_BEHAVIOUR(Block, .update = block_update);

#define Bomb_FIELDS(F) \
    F(f32, radius, 7, .unit = "m", .range = {0.1, 100}) \
    F(f32, kick, 14, .unit = "m/s", .doc = "Given to a body at the centre, and less further out") \
    F(f32, trigger_speed, 2, .unit = "m/s", .doc = "A knock this hard lights the fuse") \
    F(f32, fuse, 0.05f, .unit = "s") \
    F(bool, is_lit, false)
RP_COMPONENT(Bomb);

static void explode(rp_context *cx, const Bomb *self) {
    rp_random *random = rp_context_random(cx);
    rp_vec3 centre = position_of(cx->world, cx->entity);
    rp_iterator it = RP_EACH(cx->world, RP_READ(rp_physics), RP_READ(rp_world_transform));
    while (rp_iterator_next(&it)) {
        const rp_physics *bodies = it.columns[0];
        const rp_world_transform *places = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            rp_vec3 away = rp_vec3_subtract(places[i].position, centre);
            float strength = self->kick * (1 - rp_vec3_length(away) / self->radius);
            if (strength <= 0 || bodies[i].body_type != RP_BODY_DYNAMIC) {
                continue;
            }
            away.y = 1; // Up and out: a push along a tower would lift it in one piece.
            rp_physics *body = RP_EDIT(cx->world, it.entities[i], rp_physics);
            rp_vec3 kick = rp_vec3_scale(rp_vec3_normalize(away), strength);
            body->velocity = rp_vec3_add(body->velocity, kick);
            body->angular_velocity.x += rp_random_range(random, -0.5f, 0.5f) * strength;
            body->angular_velocity.z += rp_random_range(random, -0.5f, 0.5f) * strength;
            if (RP_HAS(cx->world, it.entities[i], Bomb)) {
                RP_EDIT(cx->world, it.entities[i], Bomb)->is_lit = true;
            }
        }
    }
    rp_vec3 size = {4, 4, 4};
    rp_actor_spawn(cx->world,
                   &(rp_actor_desc){.archetype = "fireball", .position = centre, .scale = &size});
    effects_burst(cx, centre, fire, 40, 15);
    effects_shake(cx->world, 1);
}

static void bomb_update(rp_context *cx, Bomb *self) {
    if (self->is_lit) {
        self->fuse -= cx->dt;
        if (self->fuse <= 0) {
            explode(cx, self);
            rp_entity_despawn(cx->world, cx->entity);
        }
    }
}

static void bomb_on_collision(rp_context *cx, Bomb *self, const rp_collision *collision) {
    (void)cx;
    self->is_lit |= collision->speed >= self->trigger_speed;
}

static void bomb_frame(rp_frame_context *cx, const Bomb *self) {
    rp_text_style style = {.align = RP_ANCHOR_CENTER, .size = 15, .shadow = true};
    if (!self->is_lit &&
        rp_canvas_project(cx->canvas, position_of(cx->world, cx->entity), &style.offset)) {
        rp_canvas_text(cx->canvas, style, "TNT");
    }
}

RP_BEHAVIOUR(Bomb, .update = bomb_update, .on_collision = bomb_on_collision, .frame = bomb_frame);
