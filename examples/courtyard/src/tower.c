// Towers: each plinth in the scene builds one on itself, a course of blocks at a time.
#include "courtyard.h"

enum {
    STYLE_ROUND,
    STYLE_TEMPLE,
    STYLE_STACK,
    STYLE_PYRAMID,
    STYLE_COUNT,
};

#define Tower_FIELDS(F) \
    F(enum, style, STYLE_ROUND, RP_CHOICES("round", "temple", "stack", "pyramid")) \
    F(i32, courses, 6, .range = {1, 12}, .doc = "Layers of blocks under the crown") \
    F(color, color, {0.9f, 0.4f, 0.3f, 1}) \
    F(bool, has_bomb, false) \
    F(f32, gold_chance, 0.05f, .range = {0, 1}, .doc = "For each block") \
    F(i32, laid, 0, .transient = true, .doc = "Courses so far. The crown counts as one.") \
    F(f32, wait, 0, .unit = "s", .transient = true, .doc = "Until the next course") \
    F(f32, top, 0, .unit = "m", .transient = true, .doc = "Above the plinth's centre")
RP_COMPONENT(Tower);

static const int ring_blocks = 5;
static const float course_seconds = 0.04f;
static const float bomb_chance = 0.4f;
static const float density = 2; // In kg/m^3: light, so that a ball sends them flying.
static const rp_color plaster = {1, 0.96f, 0.88f, 1};
static const rp_color palette[] = {
    {0.93f, 0.36f, 0.30f, 1}, {0.16f, 0.66f, 0.68f, 1}, {0.30f, 0.50f, 0.90f, 1},
    {0.62f, 0.42f, 0.85f, 1}, {0.95f, 0.48f, 0.62f, 1}, {0.42f, 0.72f, 0.35f, 1},
};

// Stands an actor on the courses so far, `x` and `z` from the centre of axes turned by `yaw`.
static rp_entity place(rp_context *cx, const Tower *self, const char *archetype, rp_vec3 size,
                       float yaw, float x, float z) {
    rp_transform plinth = rp_actor_world_transform(cx->world, cx->entity);
    rp_quat turn = rp_quat_multiply(plinth.rotation, rp_quat_from_euler(rp_vec3_make(0, yaw, 0)));
    rp_vec3 offset = rp_quat_rotate(turn, rp_vec3_make(x, self->top + size.y / 2, z));
    rp_actor_desc desc = {
        .archetype = archetype,
        .position = rp_vec3_add(plinth.position, offset),
        .rotation = turn,
        .scale = &size,
    };
    rp_entity actor = rp_actor_spawn(cx->world, &desc);
    Block *block = RP_EDIT(cx->world, actor, Block);
    rp_physics *body = RP_EDIT(cx->world, actor, rp_physics);
    if (block && body) {
        block->tower = cx->entity;
        block->home = desc.position;
        body->mass = density * size.x * size.y * size.z;
    }
    return actor;
}

static void lay(rp_context *cx, const Tower *self, rp_vec3 size, float yaw, float x, float z) {
    rp_random *random = rp_context_random(cx);
    if (rp_random_chance(random, self->gold_chance)) {
        place(cx, self, "golden_block", size, yaw, x, z);
        return;
    }
    rp_render *render = RP_EDIT(cx->world, place(cx, self, "block", size, yaw, x, z), rp_render);
    if (render) {
        float pale = (self->laid % 2 ? 0.72f : 0) + rp_random_range(random, 0, 0.16f);
        render->color = color_mix(self->color, plaster, pale);
    }
}

// Each of these lays one course, and returns its height.

static float lay_round(rp_context *cx, const Tower *self) {
    if (self->laid == self->courses - 1) {
        lay(cx, self, rp_vec3_make(2.3f, 0.35f, 2.3f), 0, 0, 0);
        return 0.35f;
    }
    rp_vec3 size = {1.1f, 0.95f, 0.65f};
    for (int i = 0; i < ring_blocks; i++) {
        float turns = ((float)i + (float)self->laid / 2) / (float)ring_blocks;
        lay(cx, self, size, 360 * turns, 0, 1.1f);
    }
    return size.y;
}

static float lay_temple(rp_context *cx, const Tower *self) {
    if (self->laid % 2) {
        lay(cx, self, rp_vec3_make(2.7f, 0.35f, 2.7f), 0, 0, 0);
        return 0.35f;
    }
    rp_vec3 size = {0.55f, 1.5f, 0.55f};
    for (int corner = 0; corner < 4; corner++) {
        lay(cx, self, size, 90 * (float)corner, 0.9f, 0.9f);
    }
    return size.y;
}

static float lay_stack(rp_context *cx, const Tower *self) {
    rp_vec3 size = {2.1f, 0.65f, 0.7f};
    float yaw = 90 * (float)self->laid;
    float spread = self->laid == self->courses - 1 ? 0.36f : 0.65f; // Closed, under the crown.
    lay(cx, self, size, yaw, 0, -spread);
    lay(cx, self, size, yaw, 0, spread);
    return size.y;
}

static float lay_pyramid(rp_context *cx, const Tower *self) {
    rp_vec3 size = {0.72f, 0.95f, 0.9f};
    int32_t count = self->courses - self->laid;
    for (int32_t i = 0; i < count; i++) {
        lay(cx, self, size, 0, 0.78f * ((float)i - (float)(count - 1) / 2), 0);
    }
    return size.y;
}

// A design's number of courses is `fewest`, or one or two `step`s more.
static const struct {
    float (*lay)(rp_context *cx, const Tower *self);
    int32_t fewest, step;
} styles[STYLE_COUNT] = {
    [STYLE_ROUND] = {lay_round, 6, 1},
    [STYLE_TEMPLE] = {lay_temple, 4, 2},
    [STYLE_STACK] = {lay_stack, 7, 2},
    [STYLE_PYRAMID] = {lay_pyramid, 5, 0},
};

static void lay_course(rp_context *cx, Tower *self) {
    if (self->laid == 0) {
        self->top = rp_actor_world_transform(cx->world, cx->entity).scale.y / 2;
        if (self->has_bomb) {
            place(cx, self, "bomb", rp_vec3_make(1, 1, 1), 0, 1.1f, 1.95f);
        }
    }
    if (self->laid < self->courses) {
        self->top += styles[self->style].lay(cx, self);
    } else {
        place(cx, self, "crown", rp_vec3_make(1, 1, 1), 0, 0, 0);
    }
    self->laid++;
}

// The first towers stand at once. Later ones rise as the player watches.
static void tower_start(rp_context *cx, Tower *self) {
    while (self->laid <= self->courses) {
        lay_course(cx, self);
    }
}

static void tower_update(rp_context *cx, Tower *self) {
    self->wait = rp_max(0, self->wait - cx->dt);
    if (self->laid <= self->courses && self->wait == 0) {
        lay_course(cx, self);
        self->wait = course_seconds;
    }
}

RP_BEHAVIOUR(Tower, .start = tower_start, .update = tower_update);

int32_t towers_count(rp_world *world) {
    return (int32_t)rp_query_count(RP_QUERY(world, RP_WITH(Tower)));
}

void towers_rebuild(rp_world *world, rp_random *random, float delay) {
    uint32_t color = rp_random_u32(random) % RP_COUNT(palette);
    rp_iterator it = RP_EACH(world, RP_WRITE(Tower));
    while (rp_iterator_next(&it)) {
        Tower *towers = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            Tower *tower = &towers[i];
            tower->style = rp_random_int(random, 0, STYLE_COUNT);
            int32_t steps = rp_random_int(random, 0, 3);
            tower->courses = styles[tower->style].fewest + steps * styles[tower->style].step;
            tower->color = palette[color++ % RP_COUNT(palette)];
            tower->has_bomb = rp_random_chance(random, bomb_chance);
            tower->laid = 0;
            tower->wait = delay;
        }
    }
}
