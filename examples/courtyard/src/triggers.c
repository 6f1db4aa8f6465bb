// What happens where the player steps. Each is a trigger whose mask has only the player's layer.
#include "courtyard.h"

#include <stdio.h>

#define Pickup_FIELDS(F) \
    F(i32, balls, 0) \
    F(f32, seconds, 0, .unit = "s", .doc = "Added to the clock") \
    F(f32, return_seconds, 4, .unit = "s", .range = {0.1, 3600}) \
    F(entity, returning, {0}, .transient = true, .doc = "A timer")
RP_COMPONENT(Pickup);

RP_EMPTY_MESSAGE(Restock);

// Its look is on its child. The actor itself stays on, since the timer of an inactive one waits.
static void show(rp_context *cx, bool is_there) {
    rp_actor_set_active(cx->world, rp_actor_first_child(cx->world, cx->entity), is_there);
    RP_EDIT(cx->world, cx->entity, rp_physics)->is_active = is_there;
}

static void pickup_on_collision(rp_context *cx, Pickup *self, const rp_collision *collision) {
    (void)collision;
    RP_SEND(cx, RP_EVERYONE, Reward, .seconds = self->seconds, .balls = self->balls);
    effects_burst(cx, position_of(cx->world, cx->entity), GOLD, 12, 5);
    rp_sound_play(cx, self->seconds > 0 ? SOUND("gem") : SOUND("reload"), 1, NULL);
    show(cx, false);
    self->returning = RP_AFTER(cx, self->return_seconds, Restock);
}

static void pickup_message(rp_context *cx, Pickup *self, const rp_message *message) {
    (void)self;
    if (RP_PAYLOAD(message, Restock)) {
        show(cx, true);
    }
}

static void pickup_frame(rp_frame_context *cx, const Pickup *self) {
    if (rp_timer_is_running(cx->world, self->returning)) {
        return;
    }
    const Cannon *cannon = RP_GET(cx->world, rp_actor_find(cx->world, "knight"), Cannon);
    if (self->seconds > 0) {
        char time[24];
        snprintf(time, sizeof time, "+%d s", rp_to_int(self->seconds));
        hud_caption(cx, 1, time);
    } else if (cannon && cannon->balls <= 1) {
        hud_caption(cx, 1, "Reload");
    }
}

RP_BEHAVIOUR(Pickup, .on_collision = pickup_on_collision, .on_message = pickup_message,
             .frame = pickup_frame);

#define Spring_FIELDS(F) F(f32, speed, 16, .unit = "m/s")
RP_COMPONENT(Spring);

static void spring_on_collision(rp_context *cx, Spring *self, const rp_collision *collision) {
    RP_SEND(cx, collision->other, Knock, .velocity = {0, self->speed, 0});
    effects_burst(cx, position_of(cx->world, cx->entity), SMOKE, 12, 8);
    rp_sound_play_on(cx, SOUND("spring"), 1, cx->entity, NULL);
}

RP_BEHAVIOUR(Spring, .on_collision = spring_on_collision);

// Holds the whole castle, and brings back whoever leaves it.
RP_MARKER(Bounds);

static void bounds_on_exit(rp_context *cx, Bounds *self, const rp_collision *collision) {
    (void)self;
    RP_SEND(cx, collision->other, Recall);
}

RP_BEHAVIOUR(Bounds, .on_collision_exit = bounds_on_exit);
