// A knight: animation, sockets with bodies on them, particles, sound and the sky.
#include "everything.h"

#define STEP "asset://./step_1"

#define Knight_FIELDS(F) \
    F(entity, sword, {0}) F(entity, torch, {0}) F(vec3, hand, {0}) F(f32, sunlight, 0)
RP_COMPONENT(Knight);

static void knight_update(rp_context *cx, Knight *self) {
    rp_world *world = cx->world;
    rp_animation_set(world, cx->entity, "speed", (float)(cx->tick % 130) / 15);
    if (cx->tick % 100 == 57) {
        rp_animation_trigger(world, cx->entity, "kick");
    }
    if (cx->tick % 100 == 40 && rp_actor_attach_to_joint(world, self->sword, cx->entity,
                                                         cx->tick % 200 == 40 ? "hand_l" : "hand_r",
                                                         RP_KEEP_LOCAL) == RP_OK) {
        USE(cx, socket_changed);
    }
    if (cx->tick == 142 && rp_animation_play_once(world, cx->entity, "jump", 0.3f) == RP_OK) {
        USE(cx, clip_once);
        rp_music_play(world, STEP, 1);
    }
}

static void knight_late_update(rp_context *cx, Knight *self) {
    const rp_world *world = cx->world;
    const rp_animation *animation = RP_GET(world, cx->entity, rp_animation);
    rp_vec3 hand = rp_vec3_subtract(RP_GET(world, self->sword, rp_world_transform)->position,
                                    RP_GET(world, cx->entity, rp_world_transform)->position);
    float sunlight = RP_GET(world, rp_actor_find(world, "sun"), rp_light)->intensity;
    Used *used = RP_EDIT_RESOURCE(cx->world, Used);
    used->transition += rp_string_equals(animation->state, rp_string_make(cx->world, "kick"));
    used->root_motion += animation->root_move.y != 0;
    used->socket_moved += cx->tick > 0 && cx->tick < 40 && hand.z != self->hand.z;
    used->sun_moved += cx->tick > 0 && sunlight != self->sunlight;
    used->emitter_started += RP_GET(world, self->torch, rp_sound_emitter)->started != 0;
    self->hand = hand;
    self->sunlight = sunlight;
}

static void knight_on_event(rp_context *cx, Knight *self, const rp_animation_event *event) {
    (void)event;
    USE(cx, footstep);
    rp_sound_play_on(cx, STEP, 1, cx->entity, NULL);
    rp_transform foot;
    if (rp_actor_joint_transform(cx->world, cx->entity, "foot_r", &foot) == RP_OK &&
        !rp_entity_is_null(rp_particles_burst(cx->world, self->torch, foot.position, 5))) {
        USE(cx, burst);
    }
}

RP_BEHAVIOUR(Knight, .update = knight_update, .late_update = knight_late_update,
             .on_animation_event = knight_on_event);
