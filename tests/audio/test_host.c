// A whole game, in Lua, as it is heard through the states of a run.
#include "host/game.h"
#include "studio.h"

#define SCRIPT \
    "return {game = true,\n" \
    "  start = function(_, cx)\n" \
    "    cx:play_music('" TONES "')\n" \
    "    cx:resource('volumes').master = 0.5\n" \
    "    cx:spawn{position = {3, 0, 0}, components = {sound_emitter = {sound = '" HUM "'}}}\n" \
    "  end,\n" \
    "  tick = function(_, cx)\n" \
    "    if cx.tick == 30 then cx:play_sound('" BEEP "', {at = {-3, 0, 0}}) end\n" \
    "    if cx:pressed('jump') then cx:play_sound('" BEEP "', {pitch = 2}) end\n" \
    "    if cx:held('left') then cx:end_run() end\n" \
    "  end,\n" \
    "  frame = function(_, cx)\n" \
    "    if cx:run_state() ~= 'playing' then cx:play_interface_sound('" SONG "') end\n" \
    "  end,\n" \
    "}\n"

typedef struct room {
    rp_project *project;
    rp_host *host;
    rp_audio *audio;
    tape tape;
} room;

static room open_room(test *t) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/game.lua", SCRIPT);
    test_write(t, "game/configs/game.json", "{\"rewind\": {\"seconds\": 2}, \"lifecycle\": {}}");
    room r = {.project = rp_project_open(&t->services, test_path(t, "game")),
              .audio = rp_audio_open_memory(&t->services),
              .tape.frames = malloc(LONGEST_TAPE * sizeof *r.tape.frames)};
    require(r.project && r.audio && r.tape.frames);
    add_sounds(t, r.project->assets);
    r.host = rp_host_open(&(rp_host_desc){
        .project = r.project, .threads = 1, .ticks = RP_ENDLESS, .has_player = true});
    require(r.host);
    return r;
}

static void close_room(room *r) {
    rp_host_destroy(r->host);
    rp_project_close(r->project);
    rp_audio_close(r->audio);
    free(r->tape.frames);
}

static void order(room *r, rp_command command) {
    rp_frontend_send(r->host, command);
}

// Runs the loop of a platform.
static tape hear(room *r, size_t frames) {
    for (size_t i = 0; i < frames; i++) {
        rp_frontend_advance(r->host, 1.000001 / 60);
        rp_run_state state = rp_frontend_state(r->host);
        if (state >= RP_RUN_ARMED && state != RP_RUN_DISPOSED) {
            assert_ok(rp_frontend_publish(r->host, 64, 36));
        }
        rp_audio_submit(r->audio, rp_frontend_hear(r->host));
        rp_audio_render(r->audio, r->tape.frames[i * TICK_FRAMES], TICK_FRAMES);
    }
    r->tape.count = frames * TICK_FRAMES;
    return r->tape;
}

static void load(room *r) {
    order(r, (rp_command){.kind = RP_COMMAND_LOAD});
    while (rp_frontend_state(r->host) == RP_RUN_LOADING) {
        assert_true(peak(hear(r, 1)) == 0);
    }
    assert_int_equal(rp_frontend_state(r->host), RP_RUN_ARMED);
}

// After the ramp, and the millisecond for which the limiter looks ahead.
static void assert_falls_silent(room *r) {
    tape heard = hear(r, 12);
    assert_true(peak(part(heard, 0, 0.003)) > 0.05);
    assert_true(peak(part(heard, 0.0115, 0.2)) == 0);
}

static void assert_plays(room *r) {
    tape heard = part(hear(r, 6), 0.05, 0.1);
    assert_within(level(heard, LEFT, 440), 0.25, 0.005);
    assert_true(level(heard, RIGHT, 200) > 0.2 && level(heard, LEFT, 700) < 0.003);
}

TEST(it_is_silent_while_loading_armed_paused_muted_and_disposed) {
    room r = open_room(t);
    load(&r);
    assert_true(peak(hear(&r, 12)) == 0);
    order(&r, (rp_command){.kind = RP_COMMAND_START});
    assert_plays(&r);

    for (rp_pause_reason reason = 0; reason < RP_PAUSE_REASON_COUNT; reason++) {
        order(&r, (rp_command){.kind = RP_COMMAND_PAUSE, .reason = reason});
        assert_falls_silent(&r);
        order(&r, (rp_command){.kind = RP_COMMAND_RESUME, .reason = reason});
        assert_plays(&r);
    }

    order(&r, (rp_command){.kind = RP_COMMAND_MUTE, .is_muted = true});
    assert_falls_silent(&r);
    order(&r, (rp_command){.kind = RP_COMMAND_MUTE});
    assert_plays(&r);

    order(&r, (rp_command){.kind = RP_COMMAND_DISPOSE});
    assert_falls_silent(&r);
    close_room(&r);
}

static bool beeps(tape heard) {
    return level(heard, LEFT, 1000) * (double)heard.count / RP_AUDIO_RATE > 0.01;
}

TEST(a_rewind_repeats_no_sound_and_a_new_run_has_them_all) {
    room r = open_room(t);
    load(&r);
    order(&r, (rp_command){.kind = RP_COMMAND_START});
    assert_true(beeps(hear(&r, 60)));
    rp_frontend_key(r.host, KEY_R, true);
    assert_falls_silent(&r);
    hear(&r, 12);
    rp_frontend_key(r.host, KEY_R, false);
    assert_in_range(rp_host_tick(r.host), 1, 20);
    hear(&r, 1);
    rp_frontend_key(r.host, KEY_SPACE, true);
    tape heard = hear(&r, 60);
    assert_false(beeps(heard));
    assert_true(level(part(heard, 0, 0.05), LEFT, 2000) > 0.1);
    assert_plays(&r);

    rp_frontend_key(r.host, KEY_A, true);
    heard = part(hear(&r, 6), 0.05, 0.1);
    assert_int_equal(rp_frontend_state(r.host), RP_RUN_OVER);
    assert_within(level(heard, LEFT, 440), 0.125, 0.003);
    assert_true(level(heard, RIGHT, 200) < 0.003 && level(heard, LEFT, 700) < 0.003);

    rp_frontend_key(r.host, KEY_A, false);
    order(&r, (rp_command){.kind = RP_COMMAND_START});
    heard = hear(&r, 54);
    assert_true(beeps(heard));
    assert_within(level(part(heard, 0.1, 0.9), RIGHT, 300), 0.25, 0.005);
    close_room(&r);
}

TEST_MAIN(TEST_CASE(it_is_silent_while_loading_armed_paused_muted_and_disposed),
          TEST_CASE(a_rewind_repeats_no_sound_and_a_new_run_has_them_all))
