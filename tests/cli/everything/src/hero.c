// The hero: a character with a motor and a camera rig, who looks around with casts.
#include "everything.h"

#define Hero_FIELDS(F) F(entity, camera, {0})
RP_COMPONENT(Hero);

static void look_around(rp_context *cx, rp_ray aim) {
    rp_cast cast = {aim.origin, aim.direction, 30, .ignore = cx->entity};
    rp_hit hit;
    if (rp_physics_cast(cx->world, &cast, &hit)) {
        USE(cx, ray);
        RP_SEND(cx, hit.entity, Damage, .amount = hit.distance / 100);
    }
    cast.volume = rp_volume_sphere(0.4f);
    if (rp_physics_cast_all(cx->world, &cast, &hit, 1)) {
        USE(cx, shape_cast);
    }
    cast.volume = rp_volume_sphere(6);
    rp_hit near[8];
    size_t count = rp_physics_overlap(cx->world, &cast, near, RP_COUNT(near));
    for (size_t i = 0; i < count && i < RP_COUNT(near); i++) {
        USE(cx, overlap);
        rp_body_add_force(cx->world, near[i].entity, rp_vec3_scale(near[i].normal, -1));
    }
}

static void hero_update(rp_context *cx, Hero *self) {
    (void)self;
    const rp_camera_rig *rig = RP_GET(cx->world, cx->entity, rp_camera_rig);
    look_around(cx, rp_camera_rig_aim(rig));
    rp_motor_intent intent = {
        rp_vec3_scale(rp_camera_rig_basis(rig).forward, rp_input_value(cx->input, "walk")),
        rp_input_pressed(cx->input, "jump")};
    rp_motor *motor = RP_EDIT(cx->world, cx->entity, rp_motor);
    rp_motor_result result = rp_motor_drive(motor, cx->world, cx->entity, intent, cx->dt);
    RP_EDIT_RESOURCE(cx->world, Used)->jumped += result.jumped;
    RP_EDIT_RESOURCE(cx->world, Used)->landed += result.landed;
}

static void hero_late_update(rp_context *cx, Hero *self) {
    rp_camera_rig *rig = RP_EDIT(cx->world, cx->entity, rp_camera_rig);
    rp_look look = {rp_input_value(cx->input, "turn"), 0};
    rp_camera_rig_apply(rig, cx->world, self->camera, cx->entity, look, cx->unscaled_dt);
    if (rig->boom < rig->distance - 1) {
        USE(cx, boom_shortened);
    }
}

static void hero_on_collision(rp_context *cx, Hero *self, const rp_collision *collision) {
    (void)self;
    RP_EDIT_RESOURCE(cx->world, Used)->trigger_enter += collision->is_trigger;
}

static void hero_on_collision_exit(rp_context *cx, Hero *self, const rp_collision *collision) {
    (void)self;
    RP_EDIT_RESOURCE(cx->world, Used)->trigger_exit += collision->is_trigger;
}

RP_BEHAVIOUR(Hero, .update = hero_update, .late_update = hero_late_update,
             .on_collision = hero_on_collision, .on_collision_exit = hero_on_collision_exit);
