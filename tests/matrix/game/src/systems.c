// Systems on the job pool, with structural commands, and a clock of another rate.
#include <reprise/reprise.h>

#define Mote_FIELDS(F) F(vec3, at, {0}) F(u8, kind, 0) F(f64, age, 0) F(vec3, velocity, {0})
RP_COMPONENT(Mote);
#define Burning_FIELDS(F) F(f32, heat, 1)
RP_COMPONENT(Burning, .storage = RP_STORAGE_ATTACHABLE);
#define Fountain_FIELDS(F) F(u32, made, 0)
RP_COMPONENT(Fountain);

#define drift_ACCESS(A) A(WRITE, Mote, motes)
RP_SYSTEM(drift, .batch = 100) {
    float wind = rp_input_value(it.cx->input, "push");
    for (uint32_t i = 0; i < it.count; i++) {
        Mote *mote = &it.motes[i];
        rp_vec3 pull = rp_vec3_scale(rp_vec3_normalize(mote->at), -3 * it.cx->dt);
        mote->velocity = rp_vec3_add(mote->velocity, pull);
        mote->velocity.x += wind * it.cx->dt;
        mote->at = rp_vec3_add(mote->at, rp_vec3_scale(mote->velocity, it.cx->dt));
        mote->age += it.cx->dt;
        rp_random random = rp_system_random(it.cx, it.entities[i]);
        if (rp_random_chance(&random, 0.01f)) {
            rp_commands_add(it.cx->commands, it.entities[i], &Burning_type, NULL);
        }
    }
}

#define burn_ACCESS(A) A(WRITE, Burning, fires)
RP_SYSTEM(burn, .after = "drift", .batch = 50) {
    for (uint32_t i = 0; i < it.count; i++) {
        it.fires[i].heat = it.fires[i].heat * 0.93f - 0.01f;
        if (it.fires[i].heat < 0) {
            rp_commands_despawn(it.cx->commands, it.entities[i]);
        }
    }
}

static void pour(rp_context *cx, Fountain *self) {
    rp_random *random = rp_context_random(cx);
    for (int i = 0; i < 12; i++) {
        Mote mote = {.at = {1, 0, 0}, .kind = (uint8_t)self->made++};
        mote.velocity.y = rp_random_range(random, -2, 2);
        mote.velocity.z = rp_random_range(random, -2, 2);
        RP_SPAWN(cx->world, ((rp_component_value){&Mote_type, &mote}));
    }
}
RP_CLOCK(spout, .rate = 144);
RP_BEHAVIOUR(Fountain, .fixed_update = pour, .clock = "spout");
