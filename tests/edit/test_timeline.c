// Moving through a run's ticks, watching fields, and what becomes of its recording.
#include "edit/workshop.h"
#include "host/faults.h"
#include "reprise/random.h"
#include "world/lifecycle.h"

enum {
    KEY_R = 21,
    KEY_SPACE = 44,
    LONG_RUN = 3000, ///< More than there are checkpoints.
};

static uint64_t hash_of(const rp_host *host) {
    return rp_world_hash(rp_host_world(host));
}

static void go_to(rp_host *host, uint64_t tick) {
    assert_true(rp_timeline_seek(host, tick, 1e9));
    assert_int_equal(rp_host_tick(host), tick);
}

// The hero has jumped from the next tick on.
static void jump(rp_host *host) {
    assert_ok(rp_host_set_action(host, "jump", 1));
    assert_ok(rp_host_set_action(host, "jump", 0));
}

static int64_t jumps(const rp_editor *editor) {
    return field_of(editor, "hero", "guard.jumps").as_integer;
}

// With jumps at ticks 100 and 700.
static rp_host *play_long(rp_editor *editor, uint64_t *hashes, int ticks) {
    rp_host *host = start_play(editor, (rp_play_desc){0});
    for (int tick = 0; hashes[tick] = hash_of(host), tick < ticks; tick++) {
        if (tick == 100 || tick == 700) {
            jump(host);
        }
        run_ticks(host, 1);
    }
    return host;
}

// By the engine's own replay, which knows nothing of timelines. Returns its last hash.
static uint64_t replay_saved(test *t, rp_editor *editor, uint64_t last_tick) {
    assert_ok(rp_editor_save_recording(editor, "saved.rec", true));
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game/saved.rec"), &recording));
    assert_int_equal(rp_recording_last_tick(&recording), last_tick);
    rp_project *project = rp_project_open(&t->services, editor->folder);
    rp_host *host = rp_host_create(
        &(rp_host_desc){.project = project, .replay = &recording, .ticks = RP_ENDLESS});
    require(host);
    while (!rp_host_has_ended(host)) {
        run_ticks(host, 1);
    }
    assert_false(rp_host_has_diverged(host));
    uint64_t hash = hash_of(host);
    rp_host_destroy(host);
    rp_project_close(project);
    rp_recording_close(&recording);
    return hash;
}

static void scrub_at_random(rp_host *host, const uint64_t *hashes, int ticks) {
    rp_random random = rp_random_stream(1, 0, 0);
    for (int i = 0; i < 60; i++) {
        uint64_t tick = i ? rp_random_u32(&random) % (uint32_t)(ticks + 1) : 0;
        // With no time to spare, each call still gets a tick further.
        while (!rp_timeline_seek(host, tick, i % 2 ? 0 : 1e9)) {
        }
        assert_int_equal(hash_of(host), hashes[tick]);
        assert_false(rp_timeline_describe(host).differs);
    }
}

TEST(any_tick_is_as_it_was_here_and_in_the_saved_recording) {
    static uint64_t hashes[LONG_RUN + 1];
    rp_editor *editor = open_workshop(t);
    rp_host *host = play_long(editor, hashes, LONG_RUN);
    scrub_at_random(host, hashes, LONG_RUN);
    assert_int_equal(replay_saved(t, editor, LONG_RUN), hashes[LONG_RUN]);
    host = start_play(editor, (rp_play_desc){.recording = test_path(t, "game/saved.rec")});
    scrub_at_random(host, hashes, LONG_RUN);
    rp_editor_close(editor, true);
}

TEST(play_goes_on_with_the_recorded_input_or_with_new) {
    static uint64_t hashes[801];
    rp_editor *editor = open_workshop(t);
    rp_host *host = play_long(editor, hashes, 800);
    go_to(host, 20); // In mid-fall.
    run_ticks(host, 730);
    assert_int_equal(hash_of(host), hashes[750]);
    assert_int_equal(rp_timeline_describe(host).last, 800);

    go_to(host, 300);
    assert_ok(rp_host_call_tool(host, "set_field",
                                "{\"actor\": \"hero\", \"path\": \"guard.hp\", \"value\": 1}"));
    go_to(host, 300); // That takes the call back, and nothing else.
    assert_int_equal(hash_of(host), hashes[300]);
    assert_int_equal(rp_timeline_describe(host).last, 800);

    assert_ok(rp_host_call_tool(host, "set_field",
                                "{\"actor\": \"hero\", \"path\": \"guard.hp\", \"value\": 2}"));
    run_ticks(host, 450);
    assert_int_equal(jumps(editor), 1);
    assert_int_equal(rp_timeline_describe(host).last, 750);
    uint64_t hash = hash_of(host);
    go_to(host, 200);
    assert_int_equal(replay_saved(t, editor, 750), hash);
    run_ticks(host, 550);
    assert_int_equal(hash_of(host), hash);
    rp_editor_close(editor, true);
}

TEST(someone_elses_recording_is_played_on_in_a_copy) {
    static uint64_t hashes[801];
    rp_editor *editor = open_workshop(t);
    play_long(editor, hashes, 800);
    assert_ok(rp_editor_save_recording(editor, "theirs.rec", false));
    rp_file_info before, after;
    assert_int_equal(t->services.files.inspect(t, test_path(t, "game/theirs.rec"), &before), 0);
    rp_host *host =
        start_play(editor, (rp_play_desc){.recording = test_path(t, "game/theirs.rec")});
    go_to(host, 650);
    jump(host);
    run_ticks(host, 10);
    assert_int_equal(jumps(editor), 2);
    assert_int_equal(replay_saved(t, editor, 660), hash_of(host));
    scrub_at_random(host, hashes, 650);
    stop_play(editor);
    assert_int_equal(t->services.files.inspect(t, test_path(t, "game/theirs.rec"), &after), 0);
    assert_true(before.size == after.size && before.changed_at == after.changed_at);
    rp_editor_close(editor, true);
}

static uint64_t last_change(rp_host *host, size_t watch, uint64_t tick) {
    rp_change_search search;
    while ((search = rp_timeline_find_change(host, watch, true, &tick)) == RP_CHANGE_UNSCANNED) {
        rp_timeline_scan(host, 0);
    }
    return search == RP_CHANGE_FOUND ? tick : 0;
}

TEST(a_watch_fills_in_the_past_and_finds_where_a_field_changed) {
    static uint64_t hashes[1001];
    rp_editor *editor = open_workshop(t);
    rp_host *host = play_long(editor, hashes, 1000);
    rp_world *world = rp_host_world(host);
    size_t watch, height;
    go_to(host, 800);
    assert_ok(rp_timeline_watch(host, rp_entity_uid(world, rp_actor_find(world, "hero")),
                                "guard.jumps", &watch));
    assert_int_equal(last_change(host, watch, 800), 701);
    assert_true(rp_timeline_describe(host).scanned <
                0.5f); // It has looked no further than it had to.
    assert_int_equal(last_change(host, watch, 700), 101);
    assert_int_equal(last_change(host, watch, 100), 0);
    assert_ok(rp_timeline_watch(host, rp_entity_uid(world, rp_actor_find(world, "box")),
                                "transform.position", &height));
    while (!rp_timeline_scan(host, 0.001)) {
    }
    assert_int_equal(hash_of(host), hashes[800]);
    for (uint64_t tick = 0; tick <= 1000; tick += 37) {
        rp_sample sample = rp_timeline_samples(host, height)[tick];
        go_to(host, tick);
        assert_true(sample.part_count == 3 &&
                    sample.parts[1] == field_of(editor, "box", "transform.position").as_vec3.y);
    }
    rp_editor_close(editor, true);
}

TEST(a_fault_is_found_in_a_recording_and_goes_with_its_future) {
    rp_editor *editor = open_workshop(t);
    rp_host *host = start_play(editor, (rp_play_desc){0});
    for (int i = 0; i < 6; i++) {
        jump(host);
        run_ticks(host, 100);
    }
    assert_ok(rp_editor_save_recording(editor, "fault.rec", false));
    host = start_play(editor, (rp_play_desc){.recording = test_path(t, "game/fault.rec")});
    assert_int_equal(rp_host_fault_count(host), 0);
    assert_true(rp_timeline_scan(host, 1e9));
    assert_int_equal(rp_host_fault_count(host), 1);
    go_to(host, rp_host_fault_at(host, 0)->tick);
    assert_true(rp_host_tick(host) == 400 && jumps(editor) == 4);
    rp_timeline_take_over(host);
    run_ticks(host, 1);
    assert_int_equal(rp_host_fault_count(host), 0);
    test_forget_diagnostics(t);
    rp_editor_close(editor, true);
}

static void pass(rp_host *host, int frames) {
    for (int i = 0; i < frames; i++) {
        assert_true(rp_frontend_advance(host, 1.000001 / 60));
    }
}

static void tap_space(rp_host *host) {
    rp_frontend_key(host, KEY_SPACE, true);
    rp_frontend_key(host, KEY_SPACE, false);
}

TEST(after_a_reload_the_recorded_input_plays_on_the_new_code) {
    rp_editor *editor = open_workshop(t);
    rp_host *host = start_play(editor, (rp_play_desc){.has_player = true});
    for (int i = 0; i < 3; i++) {
        pass(host, 200);
        tap_space(host);
    }
    pass(host, 20);
    uint64_t last = rp_host_tick(host);
    rp_frontend_set_paused(host, true);
    go_to(host, 350);
    const rp_world *old = rp_host_world(host);
    test_write(t, "game/scripts/guard.lua",
               "return { fields = { jumps = 0, more = 1, rival = field.entity(), friends = "
               "field.list('entity') },\n"
               "  update = function(self, cx) if cx:pressed('jump') then self.jumps = self.jumps + "
               "10 end end }");
    for (int i = 0; i < 1000000 && rp_host_world(host) == old; i++) {
        pass(host, 1);
    }
    assert_true(rp_timeline_describe(host).last_known == 350 &&
                rp_timeline_describe(host).last == last);
    assert_true(rp_frontend_replay_forward(host));
    pass(host, 400);
    assert_true(rp_frontend_is_paused(host) && rp_host_tick(host) == last);
    assert_int_equal(jumps(editor), 21);
    uint64_t hash = hash_of(host);

    go_to(host, 320); // From a keyframe, on other code than then.
    assert_true(rp_timeline_describe(host).differs && jumps(editor) == 1);
    go_to(host, last);
    assert_int_equal(hash_of(host), hash);
    assert_int_equal(replay_saved(t, editor, last), hash);

    go_to(host, 100);
    assert_true(rp_frontend_replay_forward(host));
    pass(host, 600);
    assert_int_equal(jumps(editor), 30);
    assert_int_equal(replay_saved(t, editor, last), hash_of(host));
    rp_editor_close(editor, true);
}

TEST(a_games_own_rewind_key_goes_back_along_the_timeline) {
    rp_editor *editor = open_workshop(t);
    rp_host *host = start_play(editor, (rp_play_desc){.has_player = true});
    pass(host, 50);
    tap_space(host);
    pass(host, 10);
    assert_int_equal(jumps(editor), 1);
    rp_frontend_key(host, KEY_R, true);
    pass(host, 15);
    rp_frontend_key(host, KEY_R, false);
    pass(host, 40);
    assert_int_equal(jumps(editor), 0);
    assert_int_equal(replay_saved(t, editor, rp_host_tick(host)), hash_of(host));
    rp_editor_close(editor, true);
}

TEST_MAIN(TEST_CASE(any_tick_is_as_it_was_here_and_in_the_saved_recording),
          TEST_CASE(play_goes_on_with_the_recorded_input_or_with_new),
          TEST_CASE(someone_elses_recording_is_played_on_in_a_copy),
          TEST_CASE(a_watch_fills_in_the_past_and_finds_where_a_field_changed),
          TEST_CASE(a_fault_is_found_in_a_recording_and_goes_with_its_future),
          TEST_CASE(after_a_reload_the_recorded_input_plays_on_the_new_code),
          TEST_CASE(a_games_own_rewind_key_goes_back_along_the_timeline))
