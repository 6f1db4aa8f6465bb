// Roll the ball, collect the coins and push the crates about.
//
// Keep all state in components and resources, never in a static or global variable, and take
// maths and random numbers from the engine. Saves, replays and rewind then need no code here.
#include <reprise/reprise.h>

// A resource is one value for the whole world. Each field is F(kind, name, default, options...).
#define Score_FIELDS(F) F(i32, points, 0)
RP_RESOURCE(Score);

// A component is a value on an actor. This declares the C struct `Player`, and lets scenes give
// an actor a "player" and set its fields.
#define Player_FIELDS(F) F(f32, acceleration, 22, .unit = "m/s^2", .range = {0, 100})
RP_COMPONENT(Player);

static void player_update(rp_context *cx, Player *self) {
    // configs/input.json binds these actions to keys and sticks. Forward is -Z.
    float right = rp_input_value(cx->input, "move_x");
    float forward = rp_input_value(cx->input, "move_y");
    rp_vec3 push = rp_vec3_make(right, 0, -forward);
    if (rp_vec3_length(push) > 1) {
        push = rp_vec3_normalize(push); // Diagonals are no faster.
    }

    // RP_GET reads a component and RP_EDIT changes one. Both give null if the actor lacks it.
    rp_physics *body = RP_EDIT(cx->world, cx->entity, rp_physics);
    if (body) {
        rp_vec3 gain = rp_vec3_scale(push, self->acceleration * cx->dt);
        body->velocity = rp_vec3_add(body->velocity, gain);
    }
}

// A frame hook runs for each picture. It reads the world and draws over it.
static void player_frame(rp_frame_context *cx, const Player *self) {
    (void)self;
    rp_text_style score = {.anchor = RP_ANCHOR_TOP, .offset = {0, 20}, .size = 56, .shadow = true};
    rp_canvas_format(cx->canvas, score, "Score %d", RP_GET_RESOURCE(cx->world, Score)->points);

    rp_text_style help = {.anchor = RP_ANCHOR_BOTTOM, .offset = {0, -20}, .shadow = true};
    rp_canvas_text(cx->canvas, help,
                   cx->rewinding ? "Rewinding" : "Roll with WASD or the arrows. Hold R to rewind.");
}

// A behaviour gives a component hooks. Each is called for one actor at a time.
RP_BEHAVIOUR(Player, .update = player_update, .frame = player_frame);

#define Coin_FIELDS(F) \
    F(i32, points, 1) \
    F(f32, spin, 180, .unit = "degrees/s") \
    F(f32, scatter, 6, .unit = "m", .doc = "How far from the centre it may reappear")
RP_COMPONENT(Coin);

static void coin_on_collision(rp_context *cx, Coin *self, const rp_collision *collision) {
    if (!RP_HAS(cx->world, collision->other, Player)) {
        return;
    }
    RP_EDIT_RESOURCE(cx->world, Score)->points += self->points;

    // These numbers follow from the run's seed, so a replay draws the same ones.
    rp_random *random = rp_context_random(cx);
    rp_transform *transform = RP_EDIT(cx->world, cx->entity, rp_transform);
    transform->position.x = rp_random_range(random, -self->scatter, self->scatter);
    transform->position.z = rp_random_range(random, -self->scatter, self->scatter);
}

RP_BEHAVIOUR(Coin, .on_collision = coin_on_collision);

// A system runs over every actor that has the components it lists, in parallel where it can.
// Each term is A(access, type, name in `it`).
#define spin_coins_ACCESS(A) A(READ, Coin, coin) A(WRITE, rp_transform, transform)
RP_SYSTEM(spin_coins) {
    for (uint32_t i = 0; i < it.count; i++) {
        rp_quat turn = rp_quat_from_euler(rp_vec3_make(0, it.coin[i].spin * it.cx->dt, 0));
        rp_quat turned = rp_quat_multiply(turn, it.transform[i].rotation);
        it.transform[i].rotation = rp_quat_normalize(turned);
    }
}
