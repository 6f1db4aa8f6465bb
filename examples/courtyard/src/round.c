// The rules of a round: the clock, the score and the waves. They belong to the game object.
#include "courtyard.h"

enum {
    BLOCKS_PER_COMBO = 10,
    MAX_COMBO = 9,
};

#define Rules_FIELDS(F) \
    F(f32, round_seconds, 60, .unit = "s", .range = {1, 3600}) \
    F(i32, wave_bonus, 1000, .range = {1, 100000}, .doc = "Multiplied by the wave's number") \
    F(f32, wave_pause, 2.2f, .unit = "s", .range = {0.1, 60}, .doc = "To watch the last fall") \
    F(f32, slow_motion, 0.35f, .range = {0.01, 1}, .doc = "The time scale during that pause")
RP_RESOURCE(Rules);

RP_EMPTY_MESSAGE(ChainBroke);
RP_EMPTY_MESSAGE(NextWave);

int32_t round_combo(const Round *round) {
    int32_t combo = 1 + round->chain / BLOCKS_PER_COMBO;
    return combo < MAX_COMBO ? combo : MAX_COMBO;
}

static void clear_wave(rp_context *cx, Round *round) {
    const Rules *rules = RP_GET_RESOURCE(cx->world, Rules);
    round->wave_bonus = rules->wave_bonus * round->wave;
    round->score += round->wave_bonus;
    rp_time_set_scale(cx->world, rules->slow_motion);
    rp_sound_play(cx, SOUND("wave"), 1, NULL);
    round->wave_timer = rp_timer_start(cx, (rp_timer_desc){.message = RP_DEFAULT(NextWave),
                                                           .after = rules->wave_pause,
                                                           .unscaled = true});
}

static void score(rp_context *cx, Round *round, const Toppled *block) {
    round->phase = PHASE_PLAYING;
    round->toppled++;
    round->chain++;
    rp_timer_cancel(cx->world, round->chain_timer);
    round->chain_timer = RP_AFTER(cx, CHAIN_SECONDS, ChainBroke);
    int32_t points = block->points * round_combo(round);
    round->score += points;
    hud_tally(cx->world, block, points);
    if (block->is_golden) {
        rp_sound_play(cx, block->is_crown ? SOUND("crown") : SOUND("gold"), 1, NULL);
    } else if (round->chain % 3 == 1) { // A chime for every block would be a din.
        rp_sound_options rising = {.pitch = 1 + 0.12f * (float)(round_combo(round) - 1)};
        rp_sound_play(cx, SOUND("score"), 1, &rising);
    }
    if (block->is_crown && --round->crowns == 0) {
        clear_wave(cx, round);
    }
}

// Shrinks away every block and piece of rubble, and has new towers rise.
static void begin_wave(rp_context *cx, Round *round) {
    rp_iterator it = RP_EACH(cx->world, RP_READ(rp_physics));
    while (rp_iterator_next(&it)) {
        const rp_physics *bodies = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            if (bodies[i].layer & (LAYER_BLOCKS | LAYER_BALLS)) {
                RP_REMOVE(cx->world, it.entities[i], Block);
                rp_component_add(cx->world, it.entities[i], &Lifetime_type,
                                 &(Lifetime){SHRINK_SECONDS});
            }
        }
    }
    towers_rebuild(cx->world, rp_context_random(cx), SHRINK_SECONDS);
    rp_time_set_scale(cx->world, 1);
    round->crowns = towers_count(cx->world);
    round->wave_bonus = 0;
}

static void round_start(rp_context *cx) {
    Round *round = RP_EDIT_RESOURCE(cx->world, Round);
    round->time_left = RP_GET_RESOURCE(cx->world, Rules)->round_seconds;
    round->crowns = towers_count(cx->world);
}

// The host takes it from here: it shows the result, and restarts the game.
static void end_round(rp_context *cx, Round *round) {
    round->phase = PHASE_OVER;
    rp_run_end(cx->world, "Time’s up");
    rp_music_stop(cx->world, 0.3f);
    // Effects stop when a run is over, and music does not.
    rp_sound_play(cx, SOUND("round_end"), 2, &(rp_sound_options){.bus = RP_BUS_MUSIC});
}

static void round_tick(rp_context *cx) {
    Round *round = RP_EDIT_RESOURCE(cx->world, Round);
    rp_run_set_score(cx->world, round->score);
    if (round->phase != PHASE_PLAYING) {
        return;
    }
    float second = rp_ceil(round->time_left);
    round->time_left = rp_max(0, round->time_left - cx->dt);
    if (round->time_left == 0) {
        end_round(cx, round);
    } else if (round->time_left <= HURRY_SECONDS && rp_ceil(round->time_left) < second) {
        rp_sound_play(cx, SOUND("clock"), 1, NULL);
    }
}

static void round_message(rp_context *cx, const rp_message *message) {
    Round *round = RP_EDIT_RESOURCE(cx->world, Round);
    const Toppled *block = RP_PAYLOAD(message, Toppled);
    const Reward *reward = RP_PAYLOAD(message, Reward);
    if (block && round->phase != PHASE_OVER) {
        score(cx, round, block);
    } else if (reward && round->phase != PHASE_OVER) {
        round->time_left += reward->seconds;
    } else if (RP_PAYLOAD(message, ChainBroke)) {
        round->chain = 0;
    } else if (RP_PAYLOAD(message, NextWave)) {
        round->wave += round->phase == PHASE_PLAYING;
        begin_wave(cx, round);
    }
}

static void round_frame(rp_frame_context *cx) {
    hud_draw(cx);
    options_draw(cx);
}

RP_GAME(.start = round_start, .tick = round_tick, .on_message = round_message,
        .frame = round_frame);
