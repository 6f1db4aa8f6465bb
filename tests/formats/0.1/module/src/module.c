// Every way to declare something in Reprise 0.1, and its most used calls.
#include <reprise/reprise.h>

#define Walker_FIELDS(F) \
    F(f32, speed, 1, .unit = "m/s", .range = {0, 9}) \
    F(i32, gifts, 0) \
    F(u32, jumps, 0) \
    F(u32, steps, 0) \
    F(u32, rings, 0) \
    F(u32, sparks, 0) \
    F(bool, has_landed, false) \
    F(bool, saw_floor, false) \
    F(string, word, "") \
    F(entity, pet, {0}, .transient = true)
RP_COMPONENT(Walker);

#define Age_FIELDS(F) F(u32, ticks, 0)
RP_COMPONENT(Age, .storage = RP_STORAGE_ATTACHABLE);
RP_MARKER(Tame);

#define Ring_FIELDS(F) F(u32, times, 1)
RP_MESSAGE(Ring);
RP_EMPTY_MESSAGE(Alarm);

#define Spark_FIELDS(F) F(vec3, position, {0}) F(f32, life, 1)
RP_SWARM_DECLARE(Spark);

static void spark_update(rp_context *cx, rp_swarm *sparks, Spark *self, uint32_t row) {
    self->life -= cx->dt;
    if (self->life <= 0) {
        RP_EDIT(cx->world, rp_actor_find(cx->world, "box"), Walker)->sparks++;
        rp_swarm_retire(sparks, row);
    }
}
RP_SWARM_DEFINE(Spark, spark_update, .capacity = 10);

#define grow_ACCESS(A) A(WRITE, Age, ages)
RP_SYSTEM(grow, .batch = 64) {
    for (uint32_t i = 0; i < it.count; i++) {
        it.ages[i].ticks++;
    }
}

static void start(rp_context *cx, Walker *self) {
    self->word = rp_string_make(cx->world, "hello");
    self->pet = rp_actor_spawn(cx->world, &(rp_actor_desc){.id = "pet", .parent = cx->entity});
    RP_ADD(cx->world, self->pet, Age);
    rp_component_add(cx->world, self->pet, &Tame_type, NULL);
    RP_SWARM_SPAWN(cx->world, Spark, .life = 0.25f);
    RP_AFTER(cx, 0.5, Alarm);
}

static void update(rp_context *cx, Walker *self) {
    self->jumps += rp_input_pressed(cx->input, "jump");
    rp_hit hit;
    rp_cast down = {.origin = {5, 5, 0}, .direction = {0, -1, 0}, .distance = 9};
    self->saw_floor = rp_physics_cast(cx->world, &down, &hit);
}

static void step(rp_context *cx, Walker *self) {
    (void)cx;
    self->steps++;
}

static void land(rp_context *cx, Walker *self, const rp_collision *collision) {
    (void)cx;
    (void)collision;
    self->has_landed = true;
}

static void hear(rp_context *cx, Walker *self, const rp_message *message) {
    const Ring *ring = RP_PAYLOAD(message, Ring);
    if (ring) {
        self->rings += ring->times;
    } else if (RP_PAYLOAD(message, Alarm)) {
        RP_SEND(cx, cx->entity, Ring, .times = 3);
    }
}

static void draw(rp_frame_context *cx, const Walker *self) {
    rp_canvas_format(cx->canvas, (rp_text_style){.size = 20}, "%u", self->jumps);
}

RP_CLOCK(quick, .rate = 120);
RP_BEHAVIOUR(Walker, .start = start, .update = update, .fixed_update = step, .clock = "quick",
             .on_collision = land, .on_message = hear, .frame = draw);

#define gift_ARGUMENTS(F) F(entity, to, {0}) F(i32, amount, 1)
RP_TOOL(gift, .required = "to") {
    RP_EDIT(cx->world, arguments->to, Walker)->gifts += arguments->amount;
    return RP_OK;
}

static void begin(rp_context *cx) {
    rp_run_set_score(cx->world, 12);
}
RP_GAME(.start = begin);
