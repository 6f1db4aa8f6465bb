// Pausing, stepping, and what the host draws over the picture.
#include "host/game.h"
#include "present/mailbox.h"
#include "sim/engine.h"

enum {
    KEY_P = 19,
    KEY_F4 = 61,
    KEY_F5,
    KEY_F6,
    KEY_F7,
};

static rp_host *start_playing(const rp_project *project) {
    return start_host((rp_host_desc){.project = project, .has_player = true});
}

static void end(rp_host *host, rp_project *project) {
    rp_host_destroy(host);
    rp_project_close(project);
}

static void tap(rp_host *host, uint32_t key) {
    rp_frontend_key(host, key, true);
    rp_frontend_key(host, key, false);
    play(host, 1);
}

TEST(a_pause_stops_ticks_and_says_so_and_the_world_knows_nothing_of_it) {
    rp_project *project = open_game(t);
    rp_host *host = start_playing(project);
    rp_host *steady = start_playing(project);
    play(host, 10);
    play(steady, 10);
    assert_false(shows(host, "Paused"));
    tap(host, KEY_F5);
    play(host, 30);
    assert_true(shows(host, "Paused at tick 10"));
    assert_int_equal(hash_of(host), hash_of(steady));
    tap(host, KEY_F5);
    assert_false(shows(host, "Paused"));
    play(host, 19);
    play(steady, 20);
    assert_int_equal(hash_of(host), hash_of(steady));
    rp_host_destroy(steady);
    end(host, project);
}

TEST(steps_go_one_tick_on_or_back_and_rewinding_works_while_paused) {
    rp_project *project = open_game(t);
    rp_host *host = start_playing(project);
    play(host, 20);
    uint64_t hash = hash_of(host);
    tap(host, KEY_F7);
    tap(host, KEY_F7);
    assert_true(rp_frontend_is_paused(host));
    assert_int_equal(rp_host_tick(host), 22);
    tap(host, KEY_F6);
    assert_int_equal(rp_host_tick(host), 21);
    tap(host, KEY_F6);
    assert_int_equal(hash_of(host), hash);
    rp_frontend_key(host, KEY_R, true);
    play(host, 3);
    rp_frontend_key(host, KEY_R, false);
    play(host, 3);
    assert_int_equal(rp_host_tick(host), 14);
    for (int i = 0; i < 6; i++) {
        rp_frontend_step(host);
    }
    assert_int_equal(hash_of(host), hash);
    end(host, project);
}

TEST(after_a_pause_only_what_is_held_counts) {
    rp_project *project = open_game(t);
    rp_host *host = start_playing(project);
    rp_host *steady = start_playing(project);
    rp_frontend_key(host, KEY_A, true);
    rp_frontend_key(steady, KEY_A, true);
    play(host, 5);
    play(steady, 5);
    rp_frontend_set_paused(host, true);
    rp_frontend_key(host, KEY_A, false);
    tap(host, KEY_A);
    rp_frontend_key(host, KEY_SPACE, true);
    rp_frontend_set_paused(host, false);
    play(host, 1);
    rp_sim *sim = rp_host_sim(host);
    assert_true(rp_sim_action_value(sim, "left") == 0 && rp_sim_action_value(sim, "jump") == 1);
    rp_frontend_key(steady, KEY_A, false);
    rp_frontend_key(steady, KEY_SPACE, true);
    play(steady, 1);
    assert_int_equal(hash_of(host), hash_of(steady));
    rp_host_destroy(steady);
    end(host, project);
}

static float camera_height(rp_host *host) {
    assert_ok(rp_frontend_publish(host, 64, 64));
    return rp_mailbox_take(rp_frontend_mailbox(host))->camera.position.y;
}

TEST(the_first_frame_after_a_pause_is_the_paused_picture_however_long_it_took) {
    rp_project *project = open_game(t);
    rp_host *host = start_playing(project);
    rp_world *world = rp_host_world(host);
    assert_ok(rp_actor_set_parent(world, rp_actor_find(world, "camera"),
                                  rp_actor_find(world, "box"), RP_KEEP_LOCAL));
    play(host, 20);
    rp_frontend_advance(host, 0.005);
    rp_frontend_set_paused(host, true);
    float paused = camera_height(host);
    rp_frontend_set_paused(host, false);
    rp_frontend_advance(host, 30);
    assert_float_equal(camera_height(host), paused, 1e-6f);
    play(host, 1);
    assert_true(camera_height(host) < paused - 0.01f);
    end(host, project);
}

TEST(shortcuts_can_be_rebound_or_unbound_and_yield_to_actions) {
    rp_project_close(open_game(t));
    test_write(t, "game/configs/input.json",
               "{\"actions\": {\"save\": \"key:f7\"}, \"pause\": \"key:p\", \"step_back\": []}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    rp_host *host = start_playing(project);
    for (uint32_t key = KEY_F5; key <= KEY_F7; key++) {
        tap(host, key);
        assert_false(rp_frontend_is_paused(host));
    }
    tap(host, KEY_P);
    assert_true(rp_frontend_is_paused(host));
    end(host, project);
}

TEST(the_profiler_goes_from_shown_to_detailed_to_off_and_changes_no_hash) {
    rp_project *plain = open_game(t);
    rp_host *steady = start_playing(plain);
    rp_profiler *profiler = rp_profiler_create(&(rp_profiler_desc){.services = &t->services});
    t->services.profiler = profiler;
    rp_project *project = open_game(t);
    rp_host *host = start_playing(project);
    const rp_profile_level levels[] = {RP_PROFILE_ON, RP_PROFILE_DETAILED, RP_PROFILE_OFF};
    for (size_t i = 0; i < RP_COUNT(levels); i++) {
        tap(host, KEY_F4);
        assert_int_equal(rp_profiler_level(profiler), levels[i]);
        assert_int_equal(shows(host, "tick"), levels[i] != RP_PROFILE_OFF);
    }
    play(steady, 3);
    assert_int_equal(hash_of(host), hash_of(steady));
    end(host, project);
    end(steady, plain);
    rp_profiler_destroy(profiler);
}

TEST_MAIN(TEST_CASE(a_pause_stops_ticks_and_says_so_and_the_world_knows_nothing_of_it),
          TEST_CASE(steps_go_one_tick_on_or_back_and_rewinding_works_while_paused),
          TEST_CASE(after_a_pause_only_what_is_held_counts),
          TEST_CASE(the_first_frame_after_a_pause_is_the_paused_picture_however_long_it_took),
          TEST_CASE(shortcuts_can_be_rebound_or_unbound_and_yield_to_actions),
          TEST_CASE(the_profiler_goes_from_shown_to_detailed_to_off_and_changes_no_hash))
