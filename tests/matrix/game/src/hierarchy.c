// A forest that grows, turns and is regrafted. World transforms are not hashed, so they are summed.
#include <reprise/reprise.h>

#define Gardener_FIELDS(F) F(list(entity), branches, {0}) F(vec3, places, {0}) F(f32, turns, 0)
RP_COMPONENT(Gardener);

static rp_vec3 random_vector(rp_random *random, float least, float most) {
    rp_vec3 v;
    v.x = rp_random_range(random, least, most);
    v.y = rp_random_range(random, least, most);
    v.z = rp_random_range(random, least, most);
    return v;
}

static void tend(rp_context *cx, Gardener *self) {
    rp_random *random = rp_context_random(cx);
    size_t count;
    const rp_entity *branches = RP_LIST_ITEMS(cx->world, self->branches, rp_entity, &count);
    // Every other tick moves them all, which takes the other way through the transforms.
    for (size_t i = 0; i < count; i += cx->tick % 2 ? 1 : 50) {
        RP_EDIT(cx->world, branches[i], rp_transform)->rotation =
            rp_quat_from_euler(random_vector(random, -90, 90));
    }
    for (int i = 0; i < 4; i++) {
        rp_vec3 scale = random_vector(random, 0.6f, 1.4f);
        rp_actor_desc desc = {.position = random_vector(random, -2, 2), .scale = &scale};
        desc.parent = count ? branches[rp_random_int(random, 0, (int32_t)count)] : cx->entity;
        rp_entity made = rp_actor_spawn(cx->world, &desc);
        if (count && i == 0) {
            rp_actor_set_parent(cx->world, made, branches[count / 2], RP_KEEP_WORLD);
        }
        self->branches = RP_LIST_APPEND(cx->world, self->branches, rp_entity, &made);
    }
}

static void survey(rp_context *cx, Gardener *self) {
    for (rp_iterator it = RP_EACH(cx->world, RP_READ(rp_world_transform)); rp_iterator_next(&it);) {
        const rp_world_transform *poses = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            self->places = rp_vec3_add(rp_vec3_scale(self->places, 0.999f), poses[i].position);
            self->turns = self->turns * 0.999f + poses[i].rotation.y * poses[i].scale.z;
        }
    }
}
RP_BEHAVIOUR(Gardener, .update = tend, .late_update = survey);
