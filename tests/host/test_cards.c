// The desktop's shell, worked with keys and a gamepad, and where their presses go.
#include "host/game.h"
#include "sim/engine.h"

#include <stdio.h>

enum {
    KEY_ENTER = 40,
    KEY_ESCAPE,
    KEY_DOWN = 81,
};

static rp_project *open_with(test *t, const char *config, const char *frame_hook) {
    rp_project_close(open_game(t));
    char script[1024];
    snprintf(script, sizeof script,
             "return {game = true, tick = function(self, cx)\n"
             "  if cx:held('left') then cx:set_score(cx.tick); cx:end_run('100%% %%s done') end\n"
             "end, frame = function(self, cx) %s end}",
             frame_hook);
    test_write(t, "game/scripts/game.lua", script);
    test_write(t, "game/configs/game.json", config);
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    return project;
}

static void pass_frames(rp_host *host, int count) {
    for (int i = 0; i < count && rp_frontend_advance(host, 1.000001 / 60); i++) {
        assert_ok(rp_frontend_publish(host, 640, 360));
    }
}

static rp_host *start_playing(rp_host_desc desc) {
    desc.has_player = true;
    rp_host *host = start_host(desc);
    pass_frames(host, 2);
    return host;
}

static void tap(rp_host *host, uint32_t key) {
    rp_frontend_key(host, key, true);
    pass_frames(host, 2);
    rp_frontend_key(host, key, false);
    pass_frames(host, 1);
}

static void push(rp_host *host, rp_gamepad_control control, float value) {
    rp_frontend_gamepad(host, control, value);
    pass_frames(host, 2);
    rp_frontend_gamepad(host, control, 0);
    pass_frames(host, 1);
}

static void end(rp_host *host, rp_project *project) {
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(the_cards_start_pause_and_end_a_run_and_keep_their_keys_from_the_game) {
    rp_project *project = open_with(t,
                                    "{\"lifecycle\": {\"instructions\": \"Go %n left\"}, "
                                    "\"window\": {\"capture_mouse\": true}}",
                                    "");
    rp_host *host = start_playing((rp_host_desc){.project = project});
    assert_true(shows(host, "Go %n left") && !rp_frontend_captures_mouse(host));
    rp_frontend_key(host, KEY_SPACE, true);
    pass_frames(host, 4);
    assert_int_equal(rp_frontend_state(host), RP_RUN_PLAYING);
    assert_true(rp_sim_action_value(rp_host_sim(host), "jump") == 0);
    assert_true(rp_frontend_captures_mouse(host));
    rp_frontend_key(host, KEY_SPACE, false);

    tap(host, KEY_ESCAPE);
    assert_true(shows(host, "Resume") && !rp_frontend_captures_mouse(host));
    tap(host, KEY_ESCAPE);
    assert_int_equal(rp_frontend_state(host), RP_RUN_PLAYING);

    tap(host, KEY_A);
    tap(host, KEY_SPACE); // Too soon after the end to mean anything.
    assert_int_equal(rp_frontend_state(host), RP_RUN_OVER);
    pass_frames(host, 40);
    assert_true(shows(host, "100% %s done"));
    tap(host, KEY_ENTER);
    assert_int_equal(rp_frontend_state(host), RP_RUN_PLAYING);
    tap(host, KEY_A);
    pass_frames(host, 40);
    assert_true(shows(host, "Best: "));
    end(host, project);
}

TEST(a_gamepad_alone_starts_pauses_restarts_and_quits) {
    rp_project *project = open_with(t, "{\"lifecycle\": {}}", "");
    rp_host *host = start_playing((rp_host_desc){.project = project});
    push(host, RP_GAMEPAD_SOUTH, 1);
    push(host, RP_GAMEPAD_EAST, 1);
    pass_frames(host, 30);
    push(host, RP_GAMEPAD_START, 1);
    assert_true(rp_frontend_is_paused(host) && rp_host_tick(host) > 30);
    push(host, RP_GAMEPAD_LEFT_Y, -1);
    push(host, RP_GAMEPAD_SOUTH, 1);
    assert_true(rp_frontend_state(host) == RP_RUN_PLAYING && rp_host_tick(host) < 5);
    push(host, RP_GAMEPAD_START, 1);
    for (int i = 0; i < 3; i++) {
        push(host, RP_GAMEPAD_DOWN, 1);
    }
    push(host, RP_GAMEPAD_SOUTH, 1);
    assert_false(rp_frontend_advance(host, 0));
    end(host, project);
}

TEST(stepping_back_with_no_past_to_go_to_does_not_pause_the_next_run) {
    rp_project *project = open_with(t, "{\"rewind\": {\"seconds\": 0}}", "");
    rp_host *host = start_playing((rp_host_desc){.project = project});
    tap(host, KEY_A);
    rp_frontend_step_back(host);
    pass_frames(host, 40);
    tap(host, KEY_ENTER);
    assert_int_equal(rp_frontend_state(host), RP_RUN_PLAYING);
    end(host, project);
}

TEST(with_no_lifecycle_escape_quits_unless_the_game_binds_it) {
    rp_project *project = open_with(t, "{}", "");
    rp_host *host = start_playing((rp_host_desc){.project = project});
    push(host, RP_GAMEPAD_START, 1);
    assert_true(rp_frontend_advance(host, 0));
    tap(host, KEY_ESCAPE);
    assert_false(rp_frontend_advance(host, 0));
    end(host, project);

    test_write(t, "game/configs/input.json", "{\"actions\": {\"left\": \"key:escape\"}}");
    project = rp_project_open(&t->services, test_path(t, "game"));
    host = start_playing((rp_host_desc){.project = project});
    tap(host, KEY_ESCAPE);
    assert_int_equal(rp_frontend_state(host), RP_RUN_OVER);
    end(host, project);
}

TEST(a_game_may_draw_the_options_and_all_the_cards_itself) {
    rp_project *project = open_with(t, "{\"lifecycle\": {}}",
                                    "if cx:wants_options() then cx:text{text = 'Mine'} end");
    rp_host *host = start_playing((rp_host_desc){.project = project});
    tap(host, KEY_DOWN);
    tap(host, KEY_ENTER);
    assert_true(shows(host, "Mine") && !shows(host, "Play") && !shows(host, "Options"));
    end(host, project);

    project = open_with(t, "{\"lifecycle\": {\"own_cards\": true}}",
                        "if cx.time > 0.2 then cx:ask_run('start') end");
    host = start_playing((rp_host_desc){.project = project});
    assert_true(rp_frontend_state(host) == RP_RUN_ARMED && !shows(host, "Play"));
    pass_frames(host, 20);
    assert_int_equal(rp_frontend_state(host), RP_RUN_PLAYING);
    end(host, project);
}

TEST_MAIN(TEST_CASE(the_cards_start_pause_and_end_a_run_and_keep_their_keys_from_the_game),
          TEST_CASE(a_gamepad_alone_starts_pauses_restarts_and_quits),
          TEST_CASE(stepping_back_with_no_past_to_go_to_does_not_pause_the_next_run),
          TEST_CASE(with_no_lifecycle_escape_quits_unless_the_game_binds_it),
          TEST_CASE(a_game_may_draw_the_options_and_all_the_cards_itself))
