// Blends, transitions, events, root motion and a socket.
#include <reprise/reprise.h>

#define Dancer_FIELDS(F) F(vec3, hand, {0}) F(vec3, foot, {0}) F(u32, steps, 0)
RP_COMPONENT(Dancer);

static void dance(rp_context *cx, Dancer *self) {
    rp_animation_set(cx->world, cx->entity, "speed", (float)(cx->tick % 130) / 15);
    if (cx->tick % 100 == 57) {
        rp_animation_trigger(cx->world, cx->entity, "kick");
    }
    rp_transform sword = rp_actor_world_transform(cx->world, rp_actor_find(cx->world, "sword"));
    self->hand = rp_vec3_add(self->hand, sword.position);
    rp_transform foot;
    if (rp_actor_joint_transform(cx->world, cx->entity, "foot_r", &foot) == RP_OK) {
        self->foot = rp_vec3_add(self->foot, foot.position);
    }
}

static void count_step(rp_context *cx, Dancer *self, const rp_animation_event *event) {
    (void)cx;
    (void)event;
    self->steps++;
}
RP_BEHAVIOUR(Dancer, .update = dance, .on_animation_event = count_step);
