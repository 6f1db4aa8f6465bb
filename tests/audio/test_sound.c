// What a game's sounds come to, rendered to memory.
#include "studio.h"

static rp_sound_emitter *emitter_of(studio *s, rp_entity actor) {
    return RP_EDIT(s->world, actor, rp_sound_emitter);
}

static void move(studio *s, rp_entity actor, float x, float y, float z) {
    RP_EDIT(s->world, actor, rp_transform)->position = (rp_vec3){x, y, z};
}

TEST(a_one_shot_plays_at_once_and_whole_at_its_volume_and_pitch) {
    studio s = open_studio(t);
    assert_true(peak(record(&s, 3)) == 0);
    rp_sound_play(&s.cx, BEEP, 1, NULL);
    tape heard = record(&s, 30);
    assert_within(level(part(heard, 0.002, 0.012), LEFT, 1000), CENTRED, 0.005);
    assert_within(level(part(heard, 0.09, 0.1), RIGHT, 1000), CENTRED, 0.005);
    assert_true(peak(part(heard, 0.105, 0.5)) == 0);
    assert_int_equal(s.frame->voice_count, 0);

    rp_sound_play(&s.cx, BEEP, 0.5f, &(rp_sound_options){.pitch = 2});
    heard = record(&s, 12);
    assert_within(level(part(heard, 0.01, 0.04), LEFT, 2000), CENTRED / 2, 0.005);
    assert_within(seconds_of_sound(heard), 0.05, 0.0051);
    close_studio(&s);
}

TEST(a_placed_sound_comes_from_its_side_of_the_listener) {
    studio s = open_studio(t);
    add_emitter(&s, HUM, 4, 0, 0);
    tape heard = sample(&s);
    assert_true(level(heard, RIGHT, 200) > 0.4 && level(heard, LEFT, 200) < 0.1);

    RP_EDIT(s.world, rp_actor_find(s.world, "camera"), rp_transform)->rotation =
        rp_quat_from_euler((rp_vec3){0, -90, 0});
    heard = sample(&s);
    assert_within(level(heard, LEFT, 200), level(heard, RIGHT, 200), 0.002);

    // A listener takes over from the camera, and the one with the highest priority from others.
    rp_entity first = rp_actor_spawn(s.world, &(rp_actor_desc){.position = {8, 0, 0}});
    RP_ADD(s.world, first, rp_sound_listener);
    heard = sample(&s);
    assert_true(level(heard, LEFT, 200) > 0.4 && level(heard, RIGHT, 200) < 0.1);
    RP_ADD(s.world, rp_actor_spawn(s.world, &(rp_actor_desc){0}), rp_sound_listener)->priority = 1;
    assert_true(level(sample(&s), RIGHT, 200) > 0.4);
    close_studio(&s);
}

TEST(a_sound_fades_with_distance_and_is_gone_at_its_limit) {
    studio s = open_studio(t);
    rp_entity hum = add_emitter(&s, HUM, 0, 0, -10);
    emitter_of(&s, hum)->min_distance = 10;
    emitter_of(&s, hum)->max_distance = 110;
    double full = level(sample(&s), LEFT, 200);
    assert_within(full, CENTRED, 0.03);
    move(&s, hum, 0, 0, -20);
    assert_within(level(sample(&s), LEFT, 200) / full, 0.5 * 0.99, 0.005);
    move(&s, hum, 0, 0, -60);
    assert_within(level(sample(&s), LEFT, 200) / full, 0.75 / 6, 0.005);
    move(&s, hum, 0, 0, -110);
    assert_true(peak(sample(&s)) == 0 && s.frame->voice_count == 0);
    emitter_of(&s, hum)->is_placed = false;
    assert_within(level(sample(&s), LEFT, 200), CENTRED, 0.005);
    close_studio(&s);
}

TEST(a_one_shot_follows_its_actor_and_outlives_it) {
    studio s = open_studio(t);
    rp_entity actor = rp_actor_spawn(s.world, &(rp_actor_desc){.position = {-4, 0, 0}});
    rp_sound_play_on(&s.cx, HUM, 1, actor, NULL);
    rp_sound_play_at(&s.cx, SONG, 1, (rp_vec3){-4, 0, 0}, NULL);
    assert_true(level(sample(&s), LEFT, 200) > 0.4);
    move(&s, actor, 4, 0, 0);
    record(&s, 1);
    assert_ok(rp_entity_despawn(s.world, actor));
    tape heard = sample(&s);
    assert_true(level(heard, RIGHT, 200) > 0.4 && level(heard, LEFT, 700) > 0.4);
    close_studio(&s);
}

TEST(an_emitter_loops_and_stops_without_a_click) {
    studio s = open_studio(t);
    rp_entity hum = add_emitter(&s, HUM, 0, 0, 0);
    emitter_of(&s, hum)->is_placed = false;
    assert_within(level(part(record(&s, 130), 0.1, 2.1), LEFT, 200), CENTRED, 0.002);
    assert_ok(rp_entity_despawn(s.world, hum));
    assert_true(steepest(go_on(&s, 2), LEFT) < 1.1 * slope_of(CENTRED, 200));
    assert_true(peak(sample(&s)) == 0);
    close_studio(&s);
}

TEST(an_emitter_that_does_not_loop_plays_each_time_that_it_begins) {
    studio s = open_studio(t);
    rp_entity beep = add_emitter(&s, BEEP, 0, 0, -1);
    emitter_of(&s, beep)->loop = false;
    assert_within(seconds_of_sound(record(&s, 30)), 0.1, 0.0051);
    emitter_of(&s, beep)->volume = 0.5f;
    assert_true(peak(record(&s, 6)) == 0);
    assert_true(rp_sound_emitter_restart(s.world, beep));
    assert_within(seconds_of_sound(record(&s, 30)), 0.1, 0.0051);

    assert_ok(rp_actor_set_active(s.world, beep, false));
    record(&s, 3);
    assert_ok(rp_actor_set_active(s.world, beep, true));
    assert_within(seconds_of_sound(record(&s, 30)), 0.1, 0.0051);

    rp_asset song = rp_asset_make(s.world, SONG);
    emitter_of(&s, beep)->sound = song;
    assert_true(level(sample(&s), LEFT, 700) > 0.1);
    emitter_of(&s, beep)->playing = false;
    assert_true(peak(sample(&s)) == 0);
    close_studio(&s);
}

TEST(the_volumes_of_the_game_and_of_the_player_multiply_on_each_bus) {
    studio s = open_studio(t);
    rp_entity hum = add_emitter(&s, HUM, 0, 0, 0);
    emitter_of(&s, hum)->is_placed = false;
    *RP_EDIT_RESOURCE(s.world, rp_volumes) = (rp_volumes){0.5f, 0.9f, 0.8f, 0.7f, 0.6f};
    s.desc.volumes = &(rp_volumes){0.8f, 0.25f, 0.5f, 0.75f, 1};
    const double gains[] = {[RP_BUS_MUSIC] = 0.9 * 0.25,
                            [RP_BUS_EFFECTS] = 0.8 * 0.5,
                            [RP_BUS_INTERFACE] = 0.7 * 0.75,
                            [RP_BUS_VOICE] = 0.6};
    for (int bus = 0; bus < RP_BUS_COUNT; bus++) {
        emitter_of(&s, hum)->bus = bus;
        assert_within(level(sample(&s), LEFT, 200), CENTRED * 0.4 * gains[bus], 0.001);
    }
    rp_sound_play_interface(&(rp_frame_context){.world = s.world}, SONG, 1, 1);
    assert_within(level(sample(&s), LEFT, 700), CENTRED * 0.4 * gains[RP_BUS_INTERFACE], 0.001);
    close_studio(&s);
}

TEST(many_loud_sounds_do_not_clip) {
    studio s = open_studio(t);
    for (int i = 0; i < 8; i++) {
        rp_sound_play(&s.cx, HUM, 4, NULL);
    }
    assert_within(peak(record(&s, 30)), 0.9, 0.101);
    close_studio(&s);
}

static void play_everything(studio *s) {
    emitter_of(s, add_emitter(s, HUM, 0, 0, 0))->is_placed = false;
    assert_ok(rp_music_play(s->world, TONES, 0));
    rp_sound_play(&s->cx, SONG, 0.5f, NULL);
}

TEST(nothing_sounds_through_a_shut_gate_or_is_saved_up_behind_it) {
    studio s = open_studio(t);
    const rp_sound_gate gates[] = {RP_GATE_SHUT, RP_GATE_PAUSED};
    for (size_t i = 0; i < RP_COUNT(gates); i++) {
        s.desc.gate = gates[i];
        record(&s, 2);
        play_everything(&s);
        rp_sound_play_interface(&(rp_frame_context){.world = s.world}, BEEP, 1, 1);
        tick(&s, 1);
        assert_true(peak(record(&s, 6)) == 0);
        s.desc.gate = RP_GATE_PLAYING;
        tape heard = sample(&s);
        assert_true(level(heard, LEFT, 440) > 0.2 && level(heard, LEFT, 200) > 0.1);
        assert_true(level(heard, LEFT, 700) < 0.01 && level(heard, LEFT, 1000) < 0.01);
    }
    close_studio(&s);
}

// Plays a one-shot of a second and the music, with half a second of pause or mute in them.
static tape interrupt(studio *s, rp_hearing_desc during) {
    rp_hearing_desc playing = s->desc;
    assert_ok(rp_music_play(s->world, TONES, 0));
    rp_sound_play(&s->cx, SONG, 1, NULL);
    record(s, 18);
    s->desc = during;
    go_on(s, 30);
    s->desc = playing;
    tape heard = go_on(s, 60);
    // The limiter looks a millisecond ahead, and so delays everything by that.
    assert_true(peak(part(heard, 0.3, 0.303)) > 0.3 && peak(part(heard, 0.3065, 0.8)) == 0);
    assert_true(peak(part(heard, 0.8, 0.802)) < 0.25);
    assert_within(level(part(heard, 0.807, 0.857), LEFT, 440), 0.5, 0.02);
    assert_true(steepest(heard, LEFT) < 1.1 * (slope_of(0.5, 440) + slope_of(CENTRED, 700)));
    return heard;
}

// Checks that the one-shot ends, and the music's second tone begins, at this time.
static void assert_turns_at(tape heard, double time) {
    tape before = part(heard, time - 0.06, time - 0.01),
         after = part(heard, time + 0.01, time + 0.06);
    assert_true(level(before, RIGHT, 700) > 0.29 && level(before, RIGHT, 300) > 0.48);
    assert_true(level(after, RIGHT, 700) < 0.01 && level(after, RIGHT, 600) > 0.48);
}

TEST(a_pause_ramps_to_silence_and_holds_every_place) {
    studio s = open_studio(t);
    assert_turns_at(interrupt(&s, (rp_hearing_desc){RP_GATE_PAUSED, .dt = s.desc.dt}), 1.5);
    close_studio(&s);
}

TEST(mute_ramps_to_silence_and_keeps_time) {
    studio s = open_studio(t);
    assert_turns_at(interrupt(&s, (rp_hearing_desc){RP_GATE_PLAYING, true, .dt = s.desc.dt}), 1);
    close_studio(&s);
}

TEST(when_the_run_is_over_only_the_music_bus_goes_on_at_half_its_level) {
    studio s = open_studio(t);
    play_everything(&s);
    record(&s, 6);
    rp_sound_play(&s.cx, BEEP, 1, &(rp_sound_options){.bus = RP_BUS_MUSIC});
    tick(&s, 1);
    s.desc.gate = RP_GATE_OVER;
    tape heard = sample(&s);
    assert_within(level(heard, LEFT, 440), 0.25, 0.005);
    assert_within(level(heard, LEFT, 1000), CENTRED / 2, 0.005);
    assert_true(level(heard, LEFT, 200) < 0.003 && level(heard, LEFT, 700) < 0.003);
    assert_within(level(part(record(&s, 180), 2.9, 3), LEFT, 440), 0.25, 0.005);
    close_studio(&s);
}

TEST(a_fade_that_begins_in_the_last_tick_finishes) {
    studio s = open_studio(t);
    assert_ok(rp_music_play(s.world, TONES, 0));
    record(&s, 6);
    assert_ok(rp_music_stop(s.world, 0.5f));
    tick(&s, 1);
    s.desc.gate = RP_GATE_OVER;
    assert_within(seconds_of_sound(record(&s, 60)), 0.5, 0.03);
    close_studio(&s);
}

TEST(streamed_music_loops_with_no_gap_while_no_frames_come) {
    studio s = open_studio(t);
    assert_ok(rp_music_play(s.world, TONES, 0));
    record(&s, 1);
    rp_audio_render(s.audio, s.tape.frames[TICK_FRAMES], LONGEST_TAPE - TICK_FRAMES);
    tape heard = {s.tape.frames, LONGEST_TAPE};
    // One sample too many or too few at a seam would turn the phase, and show in the whole's level.
    assert_within(level(heard, LEFT, 440), level(part(heard, 0.5, 1.5), LEFT, 440), 0.0002);
    assert_within(level(heard, LEFT, 440), 0.5, 0.01);
    assert_true(steepest(heard, LEFT) < 1.3 * slope_of(0.5, 440));
    assert_memory_equal(heard.frames[1000], heard.frames[1000 + 2 * RP_AUDIO_RATE],
                        sizeof *heard.frames * 2 * RP_AUDIO_RATE);
    close_studio(&s);
}

TEST(music_that_does_not_loop_ends) {
    studio s = open_studio(t);
    rp_asset tones = rp_asset_make(s.world, TONES);
    *RP_EDIT_RESOURCE(s.world, rp_soundtrack) = (rp_soundtrack){.sound = tones, .volume = 0.5f};
    tape heard = record(&s, 180);
    assert_within(level(part(heard, 1.9, 2), LEFT, 440), 0.25, 0.005);
    assert_within(seconds_of_sound(heard), 2, 0.0051);
    assert_int_equal(s.frame->voice_count, 0);
    close_studio(&s);
}

TEST(music_cross_fades_and_the_same_piece_goes_on) {
    studio s = open_studio(t);
    assert_ok(rp_music_play(s.world, HUM, 0));
    record(&s, 6);
    assert_ok(rp_music_play(s.world, SONG, 0));
    assert_ok(rp_music_play(s.world, TONES, 1));
    record(&s, 30);
    assert_ok(rp_music_play(s.world, TONES, 1));
    tape heard = go_on(&s, 42);
    assert_within(level(part(heard, 0, 0.05), LEFT, 200), CENTRED, 0.005);
    assert_within(level(part(heard, 0.48, 0.53), LEFT, 200), 0.75 * CENTRED, 0.01);
    assert_within(level(part(heard, 0.48, 0.53), LEFT, 440), 0.75 * 0.5, 0.01);
    assert_within(level(part(heard, 1.1, 1.2), RIGHT, 600), 0.5, 0.01);
    assert_true(level(heard, LEFT, 700) < 0.002);
    assert_int_equal(s.frame->voice_count, 1);
    close_studio(&s);
}

static size_t count_voices(const studio *s, const char *address) {
    const rp_asset_data *sound = rp_assets_find_address(s->world, address, RP_ASSET_SOUND);
    size_t count = 0;
    for (uint32_t i = 0; i < s->frame->voice_count; i++) {
        count += s->frame->voices[i].sound == sound;
    }
    return count;
}

TEST(with_too_many_sounds_the_music_the_important_and_the_loud_stay) {
    studio s = open_studio(t);
    for (int kind = 0; kind < 10; kind++) {
        char address[32];
        snprintf(address, sizeof address, "asset://./sounds/%d", kind);
        add_sine(s.assets, address, 2000 + 100 * kind, 0.1);
        for (int i = 0; i < 20; i++) {
            emitter_of(&s, add_emitter(&s, address, 0, 0, (float)(30 + kind)))->volume = 0.1f;
        }
    }
    assert_ok(rp_music_play(s.world, TONES, 0));
    RP_EDIT_RESOURCE(s.world, rp_soundtrack)->volume = 0.001f;
    rp_sound_play(&s.cx, HUM, 0.001f, &(rp_sound_options){.priority = 1});
    rp_sound_play(&s.cx, BEEP, 0.001f, NULL);
    for (int i = 0; i < 1000; i++) {
        rp_sound_play_at(&s.cx, BEEP, 1, (rp_vec3){0, 0, 78}, NULL);
    }
    rp_sound_play(&s.cx, SONG, 1, NULL);
    assert_within(level(sample(&s), LEFT, 700), CENTRED, 0.005);
    assert_int_equal(s.frame->voice_count, RP_MAX_VOICES);
    assert_int_equal(count_voices(&s, TONES) + count_voices(&s, HUM) + count_voices(&s, SONG), 3);
    assert_int_equal(count_voices(&s, "asset://./sounds/0"), 8);
    assert_int_equal(count_voices(&s, "asset://./sounds/7"), 5);
    assert_int_equal(count_voices(&s, "asset://./sounds/8") + count_voices(&s, BEEP), 0);

    // A loop comes back once there is room.
    record(&s, 80);
    assert_int_equal(count_voices(&s, "asset://./sounds/7"), 7);
    close_studio(&s);
}

TEST(a_missing_sound_is_one_warning_with_its_address) {
    studio s = open_studio(t);
    rp_hearing_destroy(s.hearing);
    s.hearing = NULL;
    for (int i = 0; i < 3; i++) {
        rp_sound_play(&s.cx, "asset://./sounds/shot", 1, NULL);
        add_emitter(&s, "asset://./sounds/fire", 0, 0, 0);
        assert_ok(rp_music_play(s.world, "asset://./music/theme", 0));
        assert_ok(rp_sim_tick(s.sim));
    }
    s.hearing = rp_hearing_create(s.sim);
    assert_true(peak(sample(&s)) == 0);
    assert_contains(take_diagnostic(t, RP_CODE_MISSING_ASSET).message, "sounds/shot");
    assert_contains(take_diagnostic(t, RP_CODE_MISSING_ASSET).message, "music/theme");
    assert_contains(take_diagnostic(t, RP_CODE_MISSING_ASSET).message, "sounds/fire");
    assert_int_equal(t->diagnostic_count, 0);
    close_studio(&s);
}

TEST(a_stream_that_cannot_be_decoded_is_one_warning) {
    studio s = open_studio(t);
    rp_asset_data broken = *rp_assets_find_address(s.world, TONES, RP_ASSET_SOUND);
    broken.sound.vorbis.size = 100;
    assert_ok(rp_assets_add(s.assets, "asset://./music/broken", &broken));
    assert_ok(rp_music_play(s.world, "asset://./music/broken", 0));
    assert_true(peak(record(&s, 10)) == 0);
    take_diagnostic(t, RP_CODE_NO_SOUND);
    assert_int_equal(t->diagnostic_count, 0);
    close_studio(&s);
}

TEST(numbers_that_make_no_sense_spoil_no_other_sound) {
    const float wrong[] = {NAN, INFINITY, -INFINITY, -1, 1e30f, 0};
    studio s = open_studio(t);
    for (size_t i = 0; i < RP_COUNT(wrong); i++) {
        float x = wrong[i];
        rp_sound_options options = {x, (rp_bus)-7, x, x, INT32_MIN};
        rp_sound_play(&s.cx, BEEP, x, &options);
        rp_sound_play_at(&s.cx, BEEP, 1, (rp_vec3){x, x, x}, &options);
        rp_sound_play_on(&s.cx, BEEP, 1, (rp_entity){0}, NULL);
        rp_sound_play(&s.cx, NULL, 1, NULL);
        rp_sound_emitter *emitter = emitter_of(&s, add_emitter(&s, HUM, 1, 0, 0));
        emitter->volume = emitter->pitch = emitter->min_distance = emitter->max_distance = x;
        emitter->bus = 99;
        record(&s, 1);
        move(&s, add_emitter(&s, HUM, 0, 0, 0), x, 0, 0);
        move(&s, rp_actor_find(s.world, "camera"), 0, x, 0);
        assert_ok(rp_music_play(s.world, i % 2 ? TONES : SONG, x));
        RP_EDIT_RESOURCE(s.world, rp_soundtrack)->volume = x;
        RP_EDIT_RESOURCE(s.world, rp_volumes)->voice = x;
        s.desc.dt = x;
        assert_true(peak(go_on(&s, 3)) <= 1.001);
    }
    rp_sound_play(&s.cx, SONG, 1, NULL);
    assert_true(level(sample(&s), LEFT, 700) > 0.02);
    close_studio(&s);
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    bool has_failed = true;
    for (long n = 1; has_failed; n++) {
        studio s = open_studio(t);
        play_everything(&s);
        assert_ok(rp_sim_tick(s.sim));
        test_fail_allocation(t, n);
        rp_hearing_tick(s.hearing);
        listen(&s);
        rp_audio_close(rp_audio_open_memory(&t->services));
        rp_audio_close(rp_audio_open_device(&t->services));
        has_failed = test_allocation_failed(t);
        assert_int_equal(t->diagnostic_count > 0, has_failed);
        test_forget_diagnostics(t);
        close_studio(&s);
    }
}

TEST_MAIN(TEST_CASE(a_one_shot_plays_at_once_and_whole_at_its_volume_and_pitch),
          TEST_CASE(a_placed_sound_comes_from_its_side_of_the_listener),
          TEST_CASE(a_sound_fades_with_distance_and_is_gone_at_its_limit),
          TEST_CASE(a_one_shot_follows_its_actor_and_outlives_it),
          TEST_CASE(an_emitter_loops_and_stops_without_a_click),
          TEST_CASE(an_emitter_that_does_not_loop_plays_each_time_that_it_begins),
          TEST_CASE(the_volumes_of_the_game_and_of_the_player_multiply_on_each_bus),
          TEST_CASE(many_loud_sounds_do_not_clip),
          TEST_CASE(nothing_sounds_through_a_shut_gate_or_is_saved_up_behind_it),
          TEST_CASE(a_pause_ramps_to_silence_and_holds_every_place),
          TEST_CASE(mute_ramps_to_silence_and_keeps_time),
          TEST_CASE(when_the_run_is_over_only_the_music_bus_goes_on_at_half_its_level),
          TEST_CASE(a_fade_that_begins_in_the_last_tick_finishes),
          TEST_CASE(streamed_music_loops_with_no_gap_while_no_frames_come),
          TEST_CASE(music_that_does_not_loop_ends),
          TEST_CASE(music_cross_fades_and_the_same_piece_goes_on),
          TEST_CASE(with_too_many_sounds_the_music_the_important_and_the_loud_stay),
          TEST_CASE(a_missing_sound_is_one_warning_with_its_address),
          TEST_CASE(a_stream_that_cannot_be_decoded_is_one_warning),
          TEST_CASE(numbers_that_make_no_sense_spoil_no_other_sound),
          TEST_CASE(running_out_of_memory_anywhere_leaks_nothing))
