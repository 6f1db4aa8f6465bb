// The rules of a round: the clock, the score and the waves.
#include "courtyard.h"

enum {
    BLOCKS_PER_COMBO = 10,
    MAX_COMBO = 9,
};

#define Referee_FIELDS(F) \
    F(f32, round_seconds, 60, .unit = "s", .range = {1, 3600}) \
    F(i32, wave_bonus, 1000, .range = {1, 100000}, .doc = "Multiplied by the wave's number") \
    F(f32, wave_pause, 1.6f, .unit = "s", .range = {0, 60}, .doc = "To watch the last tower fall") \
    F(f32, sweep_in, 0, .unit = "s", .transient = true) \
    F(f32, build_in, 0, .unit = "s", .transient = true)
RP_COMPONENT(Referee);

int32_t round_combo(const Round *round) {
    int32_t combo = 1 + round->chain / BLOCKS_PER_COMBO;
    return combo < MAX_COMBO ? combo : MAX_COMBO;
}

int32_t round_score_block(Round *round, int32_t points) {
    round->toppled++;
    round->chain++;
    round->chain_left = CHAIN_SECONDS;
    points *= round_combo(round);
    round->score += points;
    return points;
}

// True in the tick in which a running timer reaches 0.
static bool count_down(float *timer, float dt) {
    bool running = *timer > 0;
    *timer = rp_max(0, *timer - dt);
    return running && *timer == 0;
}

// Shrinks away every block, ball and piece of rubble, and books the next towers.
static void sweep(rp_world *world, Referee *self) {
    rp_iterator it = RP_EACH(world, RP_READ(rp_physics));
    while (rp_iterator_next(&it)) {
        const rp_physics *body = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            if (body[i].body_type == RP_BODY_DYNAMIC) {
                RP_REMOVE(world, it.entities[i], Block);
                RP_ADD(world, it.entities[i], Lifetime)->left = SHRINK_SECONDS;
            }
        }
    }
    self->sweep_in = 0;
    self->build_in = SHRINK_SECONDS;
}

static void reset_round(Round *round, const Referee *self) {
    int32_t best = round->score > round->best ? round->score : round->best;
    *round = (Round){.time_left = self->round_seconds, .best = best, .wave = 1};
}

static void referee_start(rp_context *cx, Referee *self) {
    Round *round = RP_EDIT_RESOURCE(cx->world, Round);
    reset_round(round, self);
    round->crowns = towers_count(cx->world);
}

static void play(rp_context *cx, Referee *self, Round *round) {
    if (count_down(&self->sweep_in, cx->dt)) {
        sweep(cx->world, self);
    }
    if (round->crowns == 0 && round->wave_bonus == 0 && self->build_in == 0) {
        round->wave_bonus = self->wave_bonus * round->wave;
        round->score += round->wave_bonus;
        self->sweep_in = self->wave_pause + cx->dt;
    }
    if (count_down(&round->time_left, cx->dt)) {
        round->phase = PHASE_OVER;
    }
}

static void referee_update(rp_context *cx, Referee *self) {
    Round *round = RP_EDIT_RESOURCE(cx->world, Round);
    if (count_down(&round->chain_left, cx->dt)) {
        round->chain = 0;
    }
    if (count_down(&self->build_in, cx->dt)) {
        round->crowns = towers_rebuild(cx->world, rp_context_random(cx));
        round->wave += round->wave_bonus > 0;
        round->wave_bonus = 0;
    } else if (round->phase == PHASE_OVER && rp_input_pressed(cx->input, "restart")) {
        reset_round(round, self);
        sweep(cx->world, self);
    }
    if (round->phase == PHASE_PLAYING) {
        play(cx, self, round);
    }
}

// It goes last, to judge the tick once the blocks have scored.
RP_BEHAVIOUR(Referee, .start = referee_start, .update = referee_update, .priority = -1);
