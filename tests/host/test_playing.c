// A host in a player's hands: real time, devices, rewinding, and what its recording then says.
#include "host/game.h"
#include "reprise/game.h"

#include <stdio.h>

// The recording's journal from its first tick on, as "3:jump=1 3:focus=0 ".
static const char *spell_journal(const rp_recording *recording, char text[static 512]) {
    size_t length = 0;
    text[0] = '\0';
    for (uint64_t tick = 0; tick < rp_recording_last_tick(recording); tick++) {
        rp_journal journal = rp_recording_journal(recording, tick);
        for (const rp_journal_entry *entry = journal.entries; journal.count--; entry++) {
            length += (size_t)snprintf(text + length, 512 - length, "%d:%s=%d ", (int)tick,
                                       entry->kind == RP_JOURNAL_FOCUS ? "focus" : entry->name,
                                       (int)entry->value);
        }
    }
    return text;
}

typedef struct session {
    rp_project *project;
    rp_host *host;
    const char *path;
} session;

static session start_session(test *t) {
    session game = {.project = open_game(t), .path = test_path(t, "game.rec")};
    game.host = start_host(
        (rp_host_desc){.project = game.project, .record_to = game.path, .has_player = true});
    return game;
}

// Also shows that the recording replays to where the player got.
static void end_session(test *t, session game, const char *journal) {
    rp_recording recording;
    char text[512];
    assert_ok(rp_host_finish(game.host));
    assert_ok(rp_recording_open(&t->services, game.path, &recording));
    assert_string_equal(spell_journal(&recording, text), journal);
    assert_int_equal(rp_recording_last_tick(&recording), rp_host_tick(game.host));
    assert_int_equal(replay_to_end(game.project, &recording), hash_of(game.host));
    rp_recording_close(&recording);
    rp_host_destroy(game.host);
    rp_project_close(game.project);
}

TEST(exactly_one_tick_gets_a_press_whether_a_frame_has_no_tick_or_three) {
    session game = start_session(t);
    rp_frontend_key(game.host, KEY_SPACE, true);
    rp_frontend_advance(game.host, 0.001);
    assert_int_equal(rp_host_tick(game.host), 0);
    rp_frontend_advance(game.host, 3.0 / 60);
    assert_int_equal(rp_host_tick(game.host), 3);
    rp_frontend_key(game.host, KEY_A, true);
    rp_frontend_key(game.host, KEY_A, false);
    play(game.host, 2);
    end_session(t, game, "0:jump=1 3:left=1 3:left=0 ");
}

TEST(losing_focus_releases_keys_and_the_recording_says_so) {
    session game = start_session(t);
    rp_frontend_key(game.host, KEY_SPACE, true);
    play(game.host, 2);
    rp_frontend_focus(game.host, false);
    play(game.host, 2);
    rp_frontend_focus(game.host, true);
    play(game.host, 1);
    end_session(t, game, "0:jump=1 2:focus=0 2:jump=0 4:focus=1 ");
}

TEST(catching_up_is_capped_and_changes_no_tick) {
    session game = start_session(t);
    rp_frontend_advance(game.host, 30);
    assert_int_equal(rp_host_tick(game.host), 6);
    rp_host *steady = start_host((rp_host_desc){.project = game.project});
    for (int i = 0; i < 6; i++) {
        assert_ok(rp_host_step(steady));
    }
    assert_int_equal(hash_of(steady), hash_of(game.host));
    rp_host_destroy(steady);
    end_session(t, game, "");
}

static struct {
    int presses, releases, ticks_with_both;
    float longest_dt;
} seen;

static void watch(rp_context *cx) {
    bool pressed = rp_input_pressed(cx->input, "jump");
    bool released = rp_input_released(cx->input, "jump");
    seen.presses += pressed;
    seen.releases += released;
    seen.ticks_with_both += pressed && released;
    seen.longest_dt = RP_MAX(seen.longest_dt, cx->dt);
}

static session start_watched_session(test *t) {
    session game = start_session(t);
    memset(&seen, 0, sizeof seen);
    assert_ok(rp_sim_add_game(rp_host_sim(game.host), &(rp_game){.tick = watch}));
    return game;
}

TEST(game_code_sees_both_edges_of_a_tap_within_one_tick) {
    session game = start_watched_session(t);
    rp_frontend_key(game.host, KEY_SPACE, true);
    rp_frontend_key(game.host, KEY_SPACE, false);
    rp_frontend_advance(game.host, 3.01 / 60);
    assert_true(seen.presses == 1 && seen.releases == 1 && seen.ticks_with_both == 1);
    end_session(t, game, "0:jump=1 0:jump=0 ");
}

TEST(a_key_let_go_without_focus_is_released_once_and_not_held_afterwards) {
    session game = start_watched_session(t);
    rp_frontend_key(game.host, KEY_SPACE, true);
    play(game.host, 1);
    rp_frontend_focus(game.host, false);
    play(game.host, 1);
    rp_frontend_key(game.host, KEY_SPACE, false);
    rp_frontend_focus(game.host, true);
    play(game.host, 2);
    assert_true(seen.presses == 1 && seen.releases == 1);
    end_session(t, game, "0:jump=1 1:focus=0 1:jump=0 2:focus=1 ");
}

TEST(ticks_that_keep_overrunning_build_up_no_debt_and_keep_their_dt) {
    session game = start_watched_session(t);
    for (int frame = 0; frame < 10; frame++) {
        rp_frontend_advance(game.host, 0.5);
    }
    assert_int_equal(rp_host_tick(game.host), 60);
    play(game.host, 1);
    assert_int_equal(rp_host_tick(game.host), 61);
    assert_true(seen.longest_dt == 1.0f / 60);
    end_session(t, game, "");
}

static void rewind_for(rp_host *host, int steps) {
    rp_frontend_key(host, KEY_R, true);
    play(host, steps);
    rp_frontend_key(host, KEY_R, false);
}

TEST(holding_the_key_goes_back_through_the_same_states_physics_and_all) {
    session game = start_session(t);
    uint64_t hashes[101];
    for (int tick = 0; tick <= 100; tick++) {
        hashes[tick] = hash_of(game.host);
        play(game.host, tick < 100);
    }
    for (int tick = 98; tick >= 40; tick -= 2) {
        rewind_for(game.host, 1);
        assert_ok(rp_frontend_publish(game.host, 64, 64));
        assert_int_equal(hash_of(game.host), hashes[tick]);
    }
    play(game.host, 60);
    assert_int_equal(hash_of(game.host), hashes[100]);
    end_session(t, game, "");
}

TEST(a_recording_keeps_only_the_timeline_that_the_player_ended_on) {
    session game = start_session(t);
    play(game.host, 250);
    rp_frontend_key(game.host, KEY_SPACE, true);
    play(game.host, 40);
    rp_frontend_key(game.host, KEY_SPACE, false);
    play(game.host, 30); // Past the keyframe at 300.
    rp_frontend_key(game.host, KEY_A, true);
    rewind_for(game.host, 25);
    play(game.host, 50);
    rewind_for(game.host, 5);
    assert_int_equal(rp_host_tick(game.host), 310);
    // At tick 270 the world had jump held, and the player's hand was on the other key.
    end_session(t, game, "250:jump=1 270:jump=0 270:left=1 ");
}

TEST(rewinding_stops_at_the_set_number_of_seconds) {
    session game = start_session(t);
    play(game.host, 200);
    rewind_for(game.host, 100);
    assert_int_equal(rp_host_tick(game.host), 80);
    end_session(t, game, "");
}

TEST(rewinding_keeps_within_its_memory) {
    rp_project *project = open_game(t);
    project->config.rewind_seconds = 3600;
    project->config.rewind_megabytes = 1;
    rp_host *host = start_host((rp_host_desc){.project = project, .has_player = true});
    play(host, 3000);
    assert_in_range(rp_world_checkpoint_bytes(rp_host_world(host)), 1 << 19, 1 << 20);
    rewind_for(host, 1500);
    assert_in_range(rp_host_tick(host), 1, 2900);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(rewinding_stops_after_the_first_tick_when_the_scene_has_been_built) {
    session game = start_session(t);
    rewind_for(game.host, 2);
    play(game.host, 10);
    rewind_for(game.host, 20);
    assert_int_equal(rp_host_tick(game.host), 1);
    end_session(t, game, "");
}

TEST(a_steady_tick_allocates_nothing_with_scripts_messages_physics_and_history) {
    test_write(t, "game/scripts/pulse.lua",
               "return { fields = { beats = 0, label = '' }, messages = { beat = {} },\n"
               "  update = function(self, cx)\n"
               "    local made = cx:spawn({ name = 'spark' })\n"
               "    self.label = 'tick ' .. cx.tick % 7\n"
               "    cx:send(cx.entity, 'beat')\n"
               "    cx:despawn(made)\n"
               "  end,\n"
               "  on_message = function(self) self.beats = self.beats + 1 end }\n");
    rp_project_close(open_game(t));
    test_write(t, "game/scenes/main.json",
               "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": ["
               "{\"id\": \"camera\", \"archetype\": \"camera\", \"components\": {\"pulse\": {}}},"
               "{\"id\": \"box\", \"components\": {\"physics\": {\"body_type\": \"Dynamic\"}}}]}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    rp_host *host = start_host((rp_host_desc){.project = project, .has_player = true});
    play(host, 5000); // Lua's heap grows until it has been collected once.
    long before = t->allocations;
    play(host, 10000);
    assert_int_equal(t->allocations - before, 0);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(a_steady_tick_allocates_nothing_with_scripts_messages_physics_and_history),
          TEST_CASE(exactly_one_tick_gets_a_press_whether_a_frame_has_no_tick_or_three),
          TEST_CASE(losing_focus_releases_keys_and_the_recording_says_so),
          TEST_CASE(catching_up_is_capped_and_changes_no_tick),
          TEST_CASE(game_code_sees_both_edges_of_a_tap_within_one_tick),
          TEST_CASE(a_key_let_go_without_focus_is_released_once_and_not_held_afterwards),
          TEST_CASE(ticks_that_keep_overrunning_build_up_no_debt_and_keep_their_dt),
          TEST_CASE(holding_the_key_goes_back_through_the_same_states_physics_and_all),
          TEST_CASE(a_recording_keeps_only_the_timeline_that_the_player_ended_on),
          TEST_CASE(rewinding_stops_at_the_set_number_of_seconds),
          TEST_CASE(rewinding_keeps_within_its_memory),
          TEST_CASE(rewinding_stops_after_the_first_tick_when_the_scene_has_been_built))
