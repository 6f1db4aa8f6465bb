// The cannon on the knight's shoulder, and its balls.
#include "courtyard.h"

RP_EMPTY_MESSAGE(Reloaded);

static const float range = 45; // In metres.

static void cannon_start(rp_context *cx, Cannon *self) {
    (void)cx;
    self->balls = self->capacity;
}

// What the middle of the picture shows.
static rp_vec3 sight(rp_context *cx, Cannon *self, rp_ray aim) {
    rp_cast ray = {.origin = aim.origin,
                   .direction = aim.direction,
                   .distance = range,
                   .mask = LAYER_CASTLE | LAYER_BLOCKS | LAYER_MACHINES};
    rp_hit hit;
    bool found = rp_physics_cast(cx->world, &ray, &hit);
    self->is_on_target = RP_HAS(cx->world, hit.entity, Block);
    return moved(aim.origin, aim.direction, found ? rp_max(hit.distance, 2) : range);
}

static void fire(rp_context *cx, Cannon *self, rp_vec3 target) {
    // It starts inside the knight, whom it passes through, and so never inside a wall.
    rp_vec3 start = moved(position_of(cx->world, cx->entity), rp_vec3_make(0, 1, 0), 0.5f);
    rp_vec3 way = rp_vec3_subtract(target, start);
    rp_vec3 direction = rp_vec3_normalize(way);
    rp_actor_desc desc = {
        .archetype = "ball", .position = start, .scale = &(rp_vec3){0.7f, 0.7f, 0.7f}};
    rp_physics *body = RP_EDIT(cx->world, rp_actor_spawn(cx->world, &desc), rp_physics);
    if (body) { // Aimed high by as much as it will fall.
        rp_vec3 gravity = RP_GET_RESOURCE(cx->world, rp_physics_settings)->gravity;
        float flight = rp_vec3_length(way) / self->ball_speed;
        body->velocity = moved(rp_vec3_scale(direction, self->ball_speed), gravity, -flight / 2);
    }
    effects_burst(cx, moved(start, direction, 1.4f), SMOKE, 6, 3);
    effects_shake(cx, 0.2f);
    rp_sound_play_on(cx, SOUND("cannon"), 1, cx->entity, &(rp_sound_options){.min_distance = 8});
    rp_animation_trigger(cx->world, cx->entity, "fire");
    self->balls--;
    self->reloading = RP_AFTER(cx, self->reload_seconds, Reloaded);
}

static void cannon_update(rp_context *cx, Cannon *self) {
    const rp_camera_rig *rig = RP_GET(cx->world, cx->entity, rp_camera_rig);
    if (!rig) {
        return;
    }
    rp_vec3 target = sight(cx, self, rp_camera_rig_aim(rig));
    bool is_loaded = self->balls > 0 && !rp_timer_is_running(cx->world, self->reloading);
    bool wants_to = rp_input_pressed(cx->input, "fire") || rp_input_held(cx->input, "fire");
    if (wants_to && is_loaded && RP_GET_RESOURCE(cx->world, Round)->phase != PHASE_OVER) {
        fire(cx, self, target);
    }
    rp_transform *barrel = RP_EDIT(cx->world, self->barrel, rp_transform);
    if (barrel) {
        float recoil = rp_timer_left(cx->world, self->reloading) / self->reload_seconds;
        barrel->position.z = 0.35f * recoil * recoil;
        barrel->rotation = rp_quat_from_euler(rp_vec3_make(rp_max(rig->pitch + 15, -10), 0, 0));
    }
}

static void cannon_message(rp_context *cx, Cannon *self, const rp_message *message) {
    (void)cx;
    const Reward *reward = RP_PAYLOAD(message, Reward);
    self->balls += reward ? reward->balls : 0;
    if (self->balls > self->capacity) {
        self->balls = self->capacity;
    }
}

RP_BEHAVIOUR(Cannon, .start = cannon_start, .update = cannon_update, .on_message = cannon_message);

#define Ball_FIELDS(F) F(f32, hard_hit, 10, .unit = "m/s", .doc = "Raises dust and shakes the view")
RP_COMPONENT(Ball);

static void ball_on_collision(rp_context *cx, Ball *self, const rp_collision *collision) {
    static const char *const thuds[] = {SOUND("impact")};
    if (collision->speed >= self->hard_hit / 4) {
        effects_sound(cx, thuds, RP_COUNT(thuds), rp_min(1, collision->speed / self->hard_hit),
                      collision->point);
    }
    if (collision->speed >= self->hard_hit) {
        effects_burst(cx, collision->point, SMOKE, 6, 6);
        effects_shake(cx, 0.2f);
    }
}

RP_BEHAVIOUR(Ball, .on_collision = ball_on_collision);
