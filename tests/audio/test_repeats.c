// Sound across rewinds, rollbacks, loads and reloads.
#include "studio.h"

static rp_checkpoint *keep(studio *s) {
    rp_checkpoint *checkpoint = rp_world_checkpoint(s->world);
    require(checkpoint);
    return checkpoint;
}

// Runs `count` ticks with no frame, and plays a sound in the one numbered `at`.
static void tick_with(studio *s, int count, int at, const char *address) {
    tick(s, at);
    rp_sound_play(&s->cx, address, 1, NULL);
    tick(s, count - at);
}

TEST(ticks_that_are_repeated_after_a_rewind_play_only_what_is_new) {
    studio s = open_studio(t);
    rp_checkpoint *start = keep(&s);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    assert_within(seconds_of_sound(record(&s, 30)), 0.1, 0.0051);
    for (int again = 0; again < 2; again++) {
        go_back(&s, start);
        rp_sound_play(&s.cx, BEEP, 1, NULL);
        assert_true(peak(record(&s, 30)) == 0);
    }

    // The player acts differently: a second beep in that tick, and later one in the very next.
    go_back(&s, start);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    assert_within(level(part(record(&s, 30), 0.01, 0.09), LEFT, 1000), CENTRED, 0.005);
    go_back(&s, start);
    record(&s, 1);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    assert_within(seconds_of_sound(record(&s, 30)), 0.1, 0.0051);

    // What did not come again was forgotten, so it is new when it does.
    go_back(&s, start);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    assert_within(seconds_of_sound(record(&s, 30)), 0.1, 0.0051);
    close_studio(&s);
}

// A second of play in which every frame rolls back `depth` ticks, as under netplay.
static tape play_with_rollbacks(studio *s, int depth) {
    rp_checkpoint *before[60];
    assert_ok(rp_music_play(s->world, TONES, 0));
    RP_EDIT_RESOURCE(s->world, rp_volumes)->master = 0.5f;
    add_emitter(s, HUM, 3, 0, 0);
    for (int now = 0; now < 60; now++) {
        int first = RP_MAX(now - depth, 0);
        if (first < now) {
            go_back(s, before[first]);
        }
        for (int at = first; at <= now; at++) {
            before[at] = keep(s);
            if (at % 7 == 2 || at % 7 == 3) {
                rp_sound_play_at(&s->cx, BEEP, 0.5f, (rp_vec3){(float)at - 30, 0, 0}, NULL);
            }
            if (at == 20) {
                RP_EDIT(s->world, add_emitter(s, SONG, -2, 0, 0), rp_sound_emitter)->loop = false;
            }
            tick(s, 1);
        }
        listen(s);
    }
    return s->tape;
}

TEST(rollbacks_that_change_nothing_change_no_sample) {
    studio plain = open_studio(t), rolled = open_studio(t);
    tape expected = play_with_rollbacks(&plain, 0), heard = play_with_rollbacks(&rolled, 8);
    assert_true(level(expected, LEFT, 700) > 0.1 && level(expected, LEFT, 1000) > 0.001);
    assert_memory_equal(heard.frames, expected.frames, expected.count * sizeof *heard.frames);
    assert_int_equal(rp_world_hash(rolled.world), rp_world_hash(plain.world));
    close_studio(&plain);
    close_studio(&rolled);
}

TEST(a_rollback_stops_what_was_mispredicted_and_plays_what_was_missed) {
    studio s = open_studio(t);
    rp_checkpoint *start = keep(&s);
    tick_with(&s, 1, 0, HUM);
    assert_within(level(part(record(&s, 7), 0.05, 0.1), LEFT, 200), CENTRED, 0.005);
    go_back(&s, start);
    tick_with(&s, 8, 4, SONG);
    tape heard = part(go_on(&s, 8), 0.15, 0.25);
    assert_true(level(heard, LEFT, 200) < 0.001);
    assert_within(level(heard, LEFT, 700), CENTRED, 0.005);
    close_studio(&s);
}

TEST(a_sound_that_a_rollback_moves_by_a_tick_or_two_plays_on) {
    studio s = open_studio(t);
    rp_checkpoint *start = keep(&s);
    tick_with(&s, 3, 2, SONG);
    record(&s, 6);
    const int moved_to[] = {4, 1, 3};
    for (int i = 0; i < 3; i++) {
        go_back(&s, start);
        s.cx.entity = (rp_entity){.index = (uint32_t)i + 5, .generation = 1};
        tick_with(&s, 9 + i, moved_to[i], SONG);
        go_on(&s, 1);
    }
    tape heard = go_on(&s, 70);
    assert_within(level(part(heard, 0, 1), LEFT, 700), CENTRED, 0.002);
    assert_within(seconds_of_sound(heard), 1, 0.0051);
    close_studio(&s);
}

TEST(a_tick_that_is_rolled_back_before_it_is_heard_makes_no_sound) {
    studio s = open_studio(t);
    rp_checkpoint *start = keep(&s);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    assert_ok(rp_sim_tick(s.sim));
    assert_ok(rp_world_restore(s.world, start));
    assert_true(peak(record(&s, 6)) == 0);
    close_studio(&s);
}

TEST(of_many_ticks_with_no_frame_only_the_last_are_heard) {
    studio s = open_studio(t);
    for (int i = 0; i < 2000; i++) {
        tick_with(&s, 1, 0, HUM);
    }
    tick_with(&s, 40, 30, SONG);
    tape heard = sample(&s);
    assert_true(level(heard, LEFT, 200) < 0.001);
    assert_within(level(heard, LEFT, 700), CENTRED, 0.005);
    close_studio(&s);
}

TEST(a_restart_stops_one_shots_and_forgets_them) {
    studio s = open_studio(t);
    rp_checkpoint *start = keep(&s);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    rp_sound_play(&s.cx, HUM, 1, NULL);
    record(&s, 30);
    assert_ok(rp_world_restore(s.world, start));
    rp_hearing_cut(s.hearing);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    tape heard = sample(&s);
    assert_within(level(heard, LEFT, 1000), CENTRED, 0.005);
    assert_true(level(heard, LEFT, 200) < 0.001);
    close_studio(&s);
}

TEST(music_is_silent_during_a_rewind_and_then_goes_on_from_where_it_was_then) {
    studio s = open_studio(t);
    assert_ok(rp_music_play(s.world, TONES, 0));
    record(&s, 30);
    rp_checkpoint *half = keep(&s);
    assert_ok(rp_music_play(s.world, SONG, 0));
    record(&s, 60);
    go_back(&s, half);
    listen(&s);
    s.tape.count = 0;
    listen(&s);
    assert_true(peak(s.tape) == 0);

    tape heard = record(&s, 60);
    assert_true(steepest(heard, LEFT) < 1.3 * slope_of(0.5, 440));
    assert_within(level(part(heard, 0.44, 0.49), RIGHT, 300), 0.5, 0.01);
    assert_within(level(part(heard, 0.51, 0.56), RIGHT, 600), 0.5, 0.01);
    assert_true(level(heard, LEFT, 700) < 0.002);
    close_studio(&s);
}

static void begin_a_fade_and_a_speech(studio *s) {
    assert_ok(rp_music_play(s->world, TONES, 0));
    RP_EDIT_RESOURCE(s->world, rp_volumes)->master = 0.5f;
    record(s, 150);
    assert_ok(rp_music_play(s->world, HUM, 2));
    RP_EDIT(s->world, add_emitter(s, SONG, 0, 0, -1), rp_sound_emitter)->loop = false;
    record(s, 30);
}

TEST(a_save_from_the_middle_of_a_fade_sounds_the_same_and_ends_on_the_same_hash) {
    studio first = open_studio(t), second = open_studio(t);
    begin_a_fade_and_a_speech(&first);
    assert_ok(rp_world_save(first.world, test_path(t, "middle.save")));
    assert_ok(rp_world_load(second.world, test_path(t, "middle.save")));
    rp_hearing_cut(second.hearing);
    tape expected = record(&first, 120), heard = record(&second, 120);
    assert_true(level(part(expected, 0.1, 0.4), LEFT, 700) > 0.1);
    for (size_t i = TICK_FRAMES; i < expected.count; i++) {
        assert_within(heard.frames[i][RIGHT], expected.frames[i][RIGHT], 0.002);
    }
    assert_int_equal(rp_world_hash(second.world), rp_world_hash(first.world));
    close_studio(&first);
    close_studio(&second);
}

TEST(listening_changes_no_hash) {
    studio heard = open_studio(t), unheard = open_studio(t);
    rp_hearing_destroy(unheard.hearing);
    unheard.hearing = NULL;
    studio *both[] = {&heard, &unheard};
    for (size_t i = 0; i < RP_COUNT(both); i++) {
        assert_ok(rp_music_play(both[i]->world, TONES, 1));
        RP_EDIT(both[i]->world, add_emitter(both[i], BEEP, 1, 0, 0), rp_sound_emitter)->loop =
            false;
        rp_sound_play(&both[i]->cx, HUM, 1, NULL);
    }
    for (int i = 0; i < 30; i++) {
        assert_true(peak(record(&heard, 1)) > 0);
        assert_ok(rp_sim_tick(unheard.sim));
        assert_int_equal(rp_world_hash(heard.world), rp_world_hash(unheard.world));
    }
    close_studio(&heard);
    close_studio(&unheard);
}

TEST(a_reload_of_code_is_not_heard_and_one_of_a_sound_is) {
    studio s = open_studio(t);
    assert_ok(rp_music_play(s.world, TONES, 0));
    rp_sound_play(&s.cx, SONG, 1, NULL);
    record(&s, 30);
    assert_ok(rp_world_save(s.world, test_path(t, "moved.save")));
    rp_sim_destroy(s.sim);
    s.sim = make_sim(t, s.assets);
    s.world = s.cx.world = rp_sim_world(s.sim);
    assert_ok(rp_world_load(s.world, test_path(t, "moved.save")));
    rp_hearing_move(s.hearing, s.sim);
    tape heard = part(go_on(&s, 30), 0.45, 0.55);
    assert_within(level(heard, LEFT, 440), 0.5, 0.01);
    assert_within(level(heard, LEFT, 700), CENTRED, 0.002);

    add_sine(s.assets, TONES, 1200, 1);
    heard = sample(&s);
    assert_true(level(heard, LEFT, 1200) > 0.29 && level(heard, LEFT, 440) < 0.001);
    close_studio(&s);
}

TEST(a_long_run_does_not_grow_and_still_knows_its_recent_past) {
    studio s = open_studio(t);
    rp_checkpoint *recent = NULL;
    for (int pass = 0; pass < 4; pass++) {
        recent = pass == 3 ? keep(&s) : recent;
        long allocations = t->allocations;
        for (int i = 0; i < (pass < 3 ? 300 : 30); i++) {
            for (int j = 0; j < 200; j++) {
                rp_sound_play(&s.cx, BEEP, 1, NULL);
            }
            record(&s, 1);
        }
        assert_true(pass != 2 || t->allocations == allocations);
    }
    record(&s, 30);
    go_back(&s, recent);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    assert_true(peak(record(&s, 30)) == 0);
    close_studio(&s);
}

TEST_MAIN(TEST_CASE(ticks_that_are_repeated_after_a_rewind_play_only_what_is_new),
          TEST_CASE(rollbacks_that_change_nothing_change_no_sample),
          TEST_CASE(a_rollback_stops_what_was_mispredicted_and_plays_what_was_missed),
          TEST_CASE(a_sound_that_a_rollback_moves_by_a_tick_or_two_plays_on),
          TEST_CASE(a_tick_that_is_rolled_back_before_it_is_heard_makes_no_sound),
          TEST_CASE(of_many_ticks_with_no_frame_only_the_last_are_heard),
          TEST_CASE(a_restart_stops_one_shots_and_forgets_them),
          TEST_CASE(music_is_silent_during_a_rewind_and_then_goes_on_from_where_it_was_then),
          TEST_CASE(a_save_from_the_middle_of_a_fade_sounds_the_same_and_ends_on_the_same_hash),
          TEST_CASE(listening_changes_no_hash),
          TEST_CASE(a_reload_of_code_is_not_heard_and_one_of_a_sound_is),
          TEST_CASE(a_long_run_does_not_grow_and_still_knows_its_recent_past))
