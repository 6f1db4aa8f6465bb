// The rules of a round: the clock, the score and the waves.
#include "courtyard.h"

enum {
    BLOCKS_PER_COMBO = 10,
    MAX_COMBO = 9,
};

#define Referee_FIELDS(F) \
    F(f32, round_seconds, 60, .unit = "s", .range = {1, 3600}) \
    F(i32, wave_bonus, 1000, .range = {1, 100000}, .doc = "Multiplied by the wave's number") \
    F(f32, wave_pause, 1.8f, .unit = "s", .range = {0.1, 60}, .doc = "To watch the last fall") \
    F(f32, next_wave_in, 0, .unit = "s", .transient = true)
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

// Shrinks away every block, ball and piece of rubble, and has new towers rise.
static void begin_wave(rp_context *cx, Round *round) {
    rp_iterator it = RP_EACH(cx->world, RP_READ(rp_physics));
    while (rp_iterator_next(&it)) {
        const rp_physics *bodies = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            if (bodies[i].body_type == RP_BODY_DYNAMIC) {
                RP_REMOVE(cx->world, it.entities[i], Block);
                rp_component_add(cx->world, it.entities[i], &Lifetime_type,
                                 &(Lifetime){SHRINK_SECONDS});
            }
        }
    }
    towers_rebuild(cx->world, rp_context_random(cx), SHRINK_SECONDS);
    round->crowns = towers_count(cx->world);
    round->wave_bonus = 0;
}

static void reset_round(rp_context *cx, Referee *self) {
    Round *round = RP_EDIT_RESOURCE(cx->world, Round);
    *round = (Round){
        .phase = PHASE_READY,
        .time_left = self->round_seconds,
        .best = round->score > round->best ? round->score : round->best,
        .wave = 1,
        .crowns = towers_count(cx->world),
    };
    self->next_wave_in = 0;
}

static void play(rp_context *cx, Referee *self, Round *round) {
    if (count_down(&self->next_wave_in, cx->dt)) {
        round->wave++;
        begin_wave(cx, round);
    } else if (round->crowns == 0 && round->wave_bonus == 0) {
        round->wave_bonus = self->wave_bonus * round->wave;
        round->score += round->wave_bonus;
        self->next_wave_in = self->wave_pause;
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
    if (round->phase == PHASE_PLAYING) {
        play(cx, self, round);
    } else if (round->phase == PHASE_OVER && rp_input_pressed(cx->input, "restart")) {
        reset_round(cx, self);
        begin_wave(cx, round);
    }
}

// It goes last, to judge the tick once the blocks have scored.
RP_BEHAVIOUR(Referee, .start = reset_round, .update = referee_update, .priority = -1);
