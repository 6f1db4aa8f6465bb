// The knight: running, jumping, kicking and looking about. The actor also has a character, a motor,
// a camera rig and an animation graph, which do most of it.
#include "courtyard.h"

#include <string.h>

#define Player_FIELDS(F) \
    F(entity, camera, {0}) \
    F(f32, look_speed, 150, .unit = "degrees/s") \
    F(f32, mouse_speed, 0.14f, .unit = "degrees/pixel") \
    F(f32, turn_speed, 800, .unit = "degrees/s") \
    F(f32, kick_speed, 10, .unit = "m/s") \
    F(f32, kick_seconds, 0.4f, .unit = "s", .range = {0.05, 60}) \
    F(vec3, home, {0, 0, 0}, .transient = true) \
    F(f32, yaw, 0, .unit = "degrees", .transient = true) \
    F(entity, kicking, {0}, .transient = true, .doc = "A timer")
RP_COMPONENT(Player);

RP_EMPTY_MESSAGE(KickOver);

static const float hard_landing = 10; // In m/s.

static void player_start(rp_context *cx, Player *self) {
    self->home = position_of(cx->world, cx->entity);
}

static void puff(rp_context *cx) {
    rp_vec3 feet = moved(position_of(cx->world, cx->entity), rp_vec3_make(0, -1, 0), 0.8f);
    effects_burst(cx, feet, SMOKE, 6, 3);
}

static void kick(rp_context *cx, Player *self, rp_vec3 forward) {
    rp_cast boot = {
        .origin = moved(position_of(cx->world, cx->entity), forward, 1.1f),
        .volume = rp_volume_sphere(1.1f),
        .mask = LAYER_BLOCKS | LAYER_BALLS | LAYER_MACHINES,
    };
    rp_hit hits[16];
    size_t count = rp_physics_overlap(cx->world, &boot, hits, RP_COUNT(hits));
    forward.y = 0.25f;
    for (size_t i = 0; i < count && i < RP_COUNT(hits); i++) {
        knock(cx, &hits[i], rp_vec3_scale(forward, self->kick_speed));
        effects_burst(cx, hits[i].point, SMOKE, 3, 5);
        effects_shake(cx, 0.3f);
    }
    rp_animation_trigger(cx->world, cx->entity, "kick");
    rp_sound_play_on(cx, SOUND("kick"), 1, cx->entity, NULL);
    self->kicking = RP_AFTER(cx, self->kick_seconds, KickOver);
}

// The knight faces where he goes, unless he is shooting or kicking.
static void pose(rp_context *cx, Player *self, rp_vec3 move, rp_vec3 view) {
    const rp_character *character = RP_GET(cx->world, cx->entity, rp_character);
    const Cannon *cannon = RP_GET(cx->world, cx->entity, Cannon);
    bool attacks = rp_timer_is_running(cx->world, self->kicking) ||
                   (cannon && rp_timer_is_running(cx->world, cannon->reloading));
    self->yaw = rp_yaw_towards(self->yaw, attacks ? view : move, self->turn_speed * cx->dt);
    RP_EDIT(cx->world, cx->entity, rp_transform)->rotation =
        rp_quat_from_euler(rp_vec3_make(0, self->yaw, 0));

    // assets/knight.graph.json chooses the clips from these.
    rp_vec3 velocity = character->velocity;
    rp_animation_set(cx->world, cx->entity, "speed", rp_hypot(velocity.x, velocity.z));
    rp_animation_set(cx->world, cx->entity, "rise", velocity.y);
    rp_animation_set(cx->world, cx->entity, "grounded", character->grounded);
}

static void jump_and_land(rp_context *cx, rp_motor_result result, bool is_in_the_air) {
    if (result.jumped) {
        rp_animation_trigger(cx->world, cx->entity, "jump");
        rp_sound_play_on(cx, is_in_the_air ? SOUND("air_jump") : SOUND("jump"), 1, cx->entity,
                         NULL);
    }
    if (result.landing_speed > hard_landing) {
        rp_sound_play_on(cx, SOUND("land"), 1, cx->entity, NULL);
    }
    if ((result.jumped && is_in_the_air) || result.landing_speed > hard_landing) {
        puff(cx);
    }
}

static void player_animation_event(rp_context *cx, Player *self, const rp_animation_event *event) {
    static const char *const steps[] = {SOUND("step_1"), SOUND("step_2"), SOUND("step_3")};
    (void)self;
    if (strcmp(rp_string_text(cx->world, event->name), "footstep") == 0) {
        effects_sound(cx, steps, RP_COUNT(steps), 1, position_of(cx->world, cx->entity));
    }
}

// In real time, so that slow motion does not slow the player's hand.
static rp_look look(const rp_context *cx, const Player *self) {
    const Choices *choices = RP_GET_RESOURCE(cx->world, Choices);
    float step = self->look_speed * cx->unscaled_dt;
    float yaw = rp_input_value(cx->input, "look_x") * step +
                rp_input_value(cx->input, "mouse_x") * self->mouse_speed;
    float pitch = rp_input_value(cx->input, "look_y") * step / 2 +
                  rp_input_value(cx->input, "mouse_y") * self->mouse_speed;
    return (rp_look){.yaw = -yaw * choices->look_speed,
                     .pitch = (choices->inverts_look ? -pitch : pitch) * choices->look_speed};
}

static void player_update(rp_context *cx, Player *self) {
    rp_motor *motor = RP_EDIT(cx->world, cx->entity, rp_motor);
    rp_camera_rig *rig = RP_EDIT(cx->world, cx->entity, rp_camera_rig);
    if (!motor || !rig || !RP_HAS(cx->world, cx->entity, rp_character)) {
        return;
    }
    rp_basis view = rp_camera_rig_basis(rig);
    rp_motor_intent intent = {
        .move = rp_vec3_add(rp_vec3_scale(view.right, rp_input_value(cx->input, "move_x")),
                            rp_vec3_scale(view.forward, rp_input_value(cx->input, "move_y"))),
        .jump = rp_input_pressed(cx->input, "jump"),
    };
    rp_motor_result result = rp_motor_drive(motor, cx->world, cx->entity, intent, cx->dt);
    jump_and_land(cx, result, motor->jumps_used > 1);
    if (rp_input_pressed(cx->input, "kick") && !rp_timer_is_running(cx->world, self->kicking)) {
        kick(cx, self, view.forward);
    }
    pose(cx, self, intent.move, view.forward);
    rp_camera_rig_apply(rig, cx->world, self->camera, cx->entity, look(cx, self), cx->unscaled_dt);
}

static void player_message(rp_context *cx, Player *self, const rp_message *message) {
    rp_motor *motor = RP_EDIT(cx->world, cx->entity, rp_motor);
    rp_camera_rig *rig = RP_EDIT(cx->world, cx->entity, rp_camera_rig);
    const Knock *knocked = RP_PAYLOAD(message, Knock);
    if (knocked && motor) {
        rp_motor_add_impulse(motor, knocked->velocity);
    }
    if (RP_PAYLOAD(message, Recall) && motor && rig) {
        RP_EDIT(cx->world, cx->entity, rp_transform)->position = self->home;
        motor->velocity = rp_vec3_make(0, 0, 0);
        rig->yaw = self->yaw = 0;
        rp_camera_rig_snap(rig);
    }
}

// It goes first, so that the cannon aims by this tick's view.
RP_BEHAVIOUR(Player, .start = player_start, .update = player_update, .on_message = player_message,
             .on_animation_event = player_animation_event, .priority = 1);
