// The cannon: aiming, charging, throwing, and the arc that shows where the ball will go.
#include "courtyard.h"

#define Cannon_FIELDS(F) \
    F(f32, turn_speed, 38, .unit = "degrees/s") \
    F(f32, mouse_speed, 0.11f, .unit = "degrees/pixel") \
    F(f32, max_yaw, 38, .unit = "degrees") \
    F(f32, min_pitch, -10, .unit = "degrees") \
    F(f32, max_pitch, 50, .unit = "degrees") \
    F(f32, min_speed, 13, .unit = "m/s") \
    F(f32, max_speed, 29, .unit = "m/s") \
    F(f32, charge_seconds, 0.8f, .unit = "s", .range = {0.01, 60}) \
    F(f32, reload_seconds, 0.5f, .unit = "s", .range = {0.1, 60}) \
    F(f32, length, 1.9f, .unit = "m", .doc = "From the pivot to the muzzle") \
    F(entity, barrel, {0}, .doc = "A child, which slides back with charge and recoil") \
    F(f32, reload_left, 0, .unit = "s", .transient = true) \
    F(bool, is_released, false, .transient = true, .doc = "The throw comes once it is loaded")
RP_COMPONENT(Cannon);

#define ArcDot_FIELDS(F) F(f32, along, 0, .range = {0, 1}, .doc = "1 is where the ball lands")
RP_COMPONENT(ArcDot);

enum {
    ARC_DOTS = 30
};
static const rp_color smoke = {1, 0.96f, 0.88f, 1};

static void cannon_start(rp_context *cx, Cannon *self) {
    (void)self;
    for (int i = 1; i <= ARC_DOTS; i++) {
        rp_entity dot = rp_actor_spawn(cx->world, &(rp_actor_desc){.archetype = "arc_dot"});
        rp_component_add(cx->world, dot, &ArcDot_type, &(ArcDot){(float)i / ARC_DOTS});
    }
}

static void turn(const rp_context *cx, const Cannon *self, Aim *aim) {
    float step = self->turn_speed * cx->dt;
    float right = rp_input_value(cx->input, "aim_x") * step +
                  rp_input_value(cx->input, "mouse_x") * self->mouse_speed;
    float up = rp_input_value(cx->input, "aim_y") * step +
               rp_input_value(cx->input, "mouse_y") * self->mouse_speed;
    aim->yaw = rp_clamp(aim->yaw - right, -self->max_yaw, self->max_yaw);
    aim->pitch = rp_clamp(aim->pitch + up, self->min_pitch, self->max_pitch);

    rp_transform *pivot = RP_EDIT(cx->world, cx->entity, rp_transform);
    pivot->rotation = rp_quat_from_euler(rp_vec3_make(aim->pitch, aim->yaw, 0));
    float speed = rp_lerp(self->min_speed, self->max_speed, aim->charge);
    aim->origin = rp_transform_point(*pivot, rp_vec3_make(0, 0, -self->length));
    aim->velocity = rp_vec3_scale(rp_quat_forward(pivot->rotation), speed);
}

static void throw_ball(rp_context *cx, Cannon *self, Aim *aim) {
    rp_actor_desc desc = {.archetype = "ball", .position = aim->origin};
    rp_physics *body = RP_EDIT(cx->world, rp_actor_spawn(cx->world, &desc), rp_physics);
    if (body) {
        body->velocity = aim->velocity;
    }
    effects_burst(cx, aim->origin, smoke, 8, 4);
    effects_shake(cx->world, 0.25f * aim->charge);
    RP_EDIT_RESOURCE(cx->world, Round)->phase = PHASE_PLAYING;
    aim->charge = 0;
    self->reload_left = self->reload_seconds;
    self->is_released = false;
}

static void cannon_update(rp_context *cx, Cannon *self) {
    Aim *aim = RP_EDIT_RESOURCE(cx->world, Aim);
    self->reload_left = rp_max(0, self->reload_left - cx->dt);
    self->is_released |= rp_input_released(cx->input, "throw");
    if (rp_input_held(cx->input, "throw")) {
        aim->charge = rp_min(1, aim->charge + cx->dt / self->charge_seconds);
    }
    if (RP_GET_RESOURCE(cx->world, Round)->phase == PHASE_OVER) {
        aim->charge = 0;
        self->is_released = false;
    }
    turn(cx, self, aim);
    if (self->is_released && self->reload_left == 0) {
        throw_ball(cx, self, aim);
    }

    rp_transform *barrel = RP_EDIT(cx->world, self->barrel, rp_transform);
    if (barrel) {
        float recoil = self->reload_left / self->reload_seconds;
        barrel->position.z = 0.25f * aim->charge + 0.7f * recoil * recoil;
    }
}

RP_BEHAVIOUR(Cannon, .start = cannon_start, .update = cannon_update);

#define Ball_FIELDS(F) F(f32, hard_hit, 10, .unit = "m/s", .doc = "Raises dust and shakes the view")
RP_COMPONENT(Ball);

static void ball_on_collision(rp_context *cx, Ball *self, const rp_collision *collision) {
    if (collision->speed >= self->hard_hit) {
        effects_burst(cx, collision->point, smoke, 6, 6);
        effects_shake(cx->world, 0.3f);
    }
}

RP_BEHAVIOUR(Ball, .on_collision = ball_on_collision);

// Lays the dots along the ball's flight, down to the ground. The last is flat, to mark the spot.
#define trace_arc_ACCESS(A) \
    A(READ, Aim, aim) \
    A(READ, Round, round) \
    A(READ, rp_physics_settings, physics) \
    A(READ, ArcDot, dot) \
    A(WRITE, rp_transform, transform) \
    A(WRITE, rp_render, render)
RP_SYSTEM(trace_arc, .group = RP_GROUP_POST_UPDATE) {
    const float ground = 0.05f;
    float gravity = -it.physics->gravity.y;
    float rise = it.aim->velocity.y;
    float flight =
        (rise + rp_sqrt(rise * rise + 2 * gravity * (it.aim->origin.y - ground))) / gravity;
    for (uint32_t i = 0; i < it.count; i++) {
        float time = flight * it.dot[i].along;
        rp_vec3 point = rp_vec3_add(it.aim->origin, rp_vec3_scale(it.aim->velocity, time));
        point.y -= gravity * time * time / 2;
        float size = rp_lerp(0.14f, 0.36f, it.dot[i].along); // Far ones must stay visible.
        it.transform[i].position = point;
        it.transform[i].scale =
            it.dot[i].along < 1 ? rp_vec3_make(size, size, size) : rp_vec3_make(1.1f, 0.08f, 1.1f);
        it.render[i].is_visible = it.round->phase != PHASE_OVER;
    }
}
