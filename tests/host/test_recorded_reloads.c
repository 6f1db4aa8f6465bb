// Recordings that go on across reloads, and the versions of the rules that are kept for them.
#include "base/files.h"
#include "host/game.h"
#include "host/kept_rules.h"
#include "host/recorder.h"
#include "host/replaying.h"

#include <stdio.h>

// A game being recorded, whose reloads are done by hand.
typedef struct session {
    rp_project *project;
    rp_host *host;
    rp_recorder *recorder;
} session;

// Far quicker than test_write, which waits for the disk.
static void overwrite(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

// The counter grows by `step`. An even step also has another layout.
static void write_script(test *t, int step) {
    char text[256];
    snprintf(text, sizeof text,
             "return { fields = { count = 0%s }, update = function(self, cx)\n"
             "  self.count = self.count + %d end }\n",
             step % 2 ? "" : ", spare = 1", step);
    assert_ok(rp_folder_make(&t->services, test_path(t, "game/scripts")));
    overwrite(test_path(t, "game/scripts/counter.lua"), text, strlen(text));
}

static rp_project *open_version(test *t, int step) {
    write_script(t, step);
    test_write(t, "game/scenes/main.json",
               "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": ["
               "{\"id\": \"camera\", \"archetype\": \"camera\"},"
               "{\"id\": \"box\", \"components\": {\"counter\": {}}}]}");
    test_write(t, "game/configs/input.json", "{\"rewind\": \"key:r\"}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    return project;
}

static rp_recording_about about(const rp_project *project) {
    return (rp_recording_about){
        RP_VERSION, project->absolute_folder,         project->rules_hash, 0,
        0,          .sources = &project->code.sources};
}

static session begin(test *t) {
    session game = {.project = open_version(t, 1)};
    game.host = start_host((rp_host_desc){.project = game.project});
    game.recorder =
        rp_recorder_start(rp_host_world(game.host), test_path(t, "game.rec"), about(game.project));
    require(game.recorder);
    return game;
}

static void run_to(session *game, uint64_t tick) {
    while (rp_host_tick(game->host) < tick) {
        assert_ok(rp_host_step(game->host));
        assert_ok(rp_recorder_add_tick(game->recorder, (rp_journal){0}));
    }
}

static void save(test *t, const session *game, const char *name) {
    assert_ok(rp_world_save(rp_host_world(game->host), test_path(t, name)));
}

static void load(test *t, const session *game, const char *name) {
    assert_ok(rp_world_load(rp_host_world(game->host), test_path(t, name)));
}

static void change_code(test *t, session *game, int step) {
    save(t, game, "reload.save");
    rp_host_destroy(game->host);
    rp_project_close(game->project);
    game->project = open_version(t, step);
    game->host =
        start_host((rp_host_desc){.project = game->project, .save = test_path(t, "reload.save")});
}

static void reload(test *t, session *game, int step) {
    change_code(t, game, step);
    assert_ok(rp_recorder_reloaded(game->recorder, rp_host_world(game->host),
                                   game->project->rules_hash, &game->project->code.sources));
}

// Returns the last hash.
static uint64_t end(session *game) {
    uint64_t hash = hash_of(game->host);
    assert_ok(rp_recorder_finish(game->recorder, true));
    rp_recorder_destroy(game->recorder);
    rp_host_destroy(game->host);
    rp_project_close(game->project);
    return hash;
}

// Steps of 1 up to tick 100, of 3 up to 450, and of 4 up to 500.
static uint64_t record_three_versions(test *t) {
    session game = begin(t);
    run_to(&game, 100);
    reload(t, &game, 3);
    run_to(&game, 450);
    reload(t, &game, 4);
    run_to(&game, 500);
    return end(&game);
}

static rp_replay_review replay(test *t, int step, uint64_t from, uint64_t ticks) {
    rp_project *project = open_version(t, step);
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
    rp_replay_review review = {0};
    rp_host *host = rp_host_create(&(rp_host_desc){.project = project,
                                                   .threads = 1,
                                                   .replay = &recording,
                                                   .replay_from = from,
                                                   .review = &review,
                                                   .ticks = ticks});
    require(host);
    while (!rp_host_has_ended(host)) {
        assert_ok(rp_host_step(host));
    }
    rp_host_destroy(host);
    rp_recording_close(&recording);
    rp_project_close(project);
    return review;
}

static uint64_t recorded_hash(test *t, uint64_t tick) {
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
    uint64_t hash = rp_recording_hash_at(&recording, tick);
    rp_recording_close(&recording);
    return hash;
}

static void assert_replays(test *t, int step, uint64_t hash, uint64_t unchecked_ticks) {
    rp_replay_review review = replay(t, step, 0, RP_ENDLESS);
    assert_false(review.outcome_differs || review.code_differs);
    assert_int_equal(review.hash, hash);
    assert_int_equal(review.unchecked_ticks, unchecked_ticks);
}

static rp_paths kept_files(test *t, rp_arena *arena) {
    rp_paths paths;
    assert_ok(
        rp_folder_find(&t->services, arena, test_path(t, "game/.reprise/rules"), ".rules", &paths));
    return paths;
}

static void spoil_kept_rules(test *t) {
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths paths = kept_files(t, &arena);
    for (size_t i = 0; i < paths.count; i++) {
        assert_ok(rp_file_write(&t->services, paths.items[i], "spoilt", 6));
    }
    rp_arena_free(&arena);
}

TEST(each_stretch_is_checked_on_its_own_code_whichever_the_project_has) {
    uint64_t hash = record_three_versions(t);
    assert_replays(t, 1, hash, 0);
    assert_replays(t, 3, hash, 0);
    assert_replays(t, 4, hash, 0);
    assert_int_equal(replay(t, 4, 0, RP_ENDLESS).ticks_on_kept_code, 450);
    const uint64_t targets[] = {0, 99, 100, 101, 320, 449, 450, 500};
    for (size_t i = 0; i < RP_COUNT(targets); i++) {
        assert_int_equal(replay(t, 4, targets[i], 0).hash, recorded_hash(t, targets[i]));
    }
}

TEST(without_its_code_a_stretch_plays_with_a_warning_and_is_right_at_keyframes) {
    uint64_t hash = record_three_versions(t);
    spoil_kept_rules(t);
    assert_int_equal(replay(t, 1, 0, 300).hash, recorded_hash(t, 300));
    assert_contains(take_diagnostic(t, RP_CODE_CODE_DIFFERS).message, "ticks 100 to 450 ");
    assert_replays(t, 4, hash, 450);
    assert_contains(take_diagnostic(t, RP_CODE_CODE_DIFFERS).message, "ticks 0 to 100 ");
    assert_contains(take_diagnostic(t, RP_CODE_CODE_DIFFERS).message, "ticks 100 to 450 ");
}

TEST(changed_code_is_compared_with_the_last_that_ran) {
    record_three_versions(t);
    rp_replay_review review = replay(t, 6, 0, RP_ENDLESS);
    assert_true(review.code_differs && review.outcome_differs);
    assert_int_equal(review.tick, 451);
    assert_contains(take_diagnostic(t, RP_CODE_CODE_DIFFERS).message, "from tick 450 on");
    assert_contains(take_diagnostic(t, RP_CODE_DIVERGED).message, "first differs at tick 451,");
}

TEST(a_reload_in_the_past_and_two_at_one_tick_replace_what_followed) {
    session game = begin(t);
    reload(t, &game, 3);
    run_to(&game, 40);
    save(t, &game, "past.save");
    run_to(&game, 130);
    load(t, &game, "past.save");
    reload(t, &game, 5);
    reload(t, &game, 6);
    run_to(&game, 90);
    assert_replays(t, 6, end(&game), 0);
}

TEST(a_player_may_rewind_past_a_reload_and_play_on_or_quit) {
    for (uint64_t last = 40; last <= 90; last += 50) {
        session game = begin(t);
        run_to(&game, 40);
        save(t, &game, "past.save");
        run_to(&game, 70);
        reload(t, &game, 2);
        run_to(&game, 130);
        load(t, &game, "past.save");
        run_to(&game, last);
        assert_replays(t, 2, end(&game), last > 40);
    }
}

TEST(a_recording_goes_on_after_a_restart_but_not_from_a_tick_that_it_lacks) {
    session game = begin(t);
    const char *path = test_path(t, "game.rec");
    run_to(&game, 70);
    assert_ok(rp_recorder_finish(game.recorder, true));
    rp_recorder_destroy(game.recorder);
    change_code(t, &game, 2);
    assert_ok(rp_host_step(game.host));
    assert_null(rp_recorder_resume(rp_host_world(game.host), path, about(game.project)));
    assert_contains(take_diagnostic(t, RP_CODE_CUT_SHORT).message, "from tick 71,");

    load(t, &game, "reload.save");
    game.recorder = rp_recorder_resume(rp_host_world(game.host), path, about(game.project));
    require(game.recorder);
    run_to(&game, 100);
    assert_replays(t, 1, end(&game), 0);
}

TEST(a_viewer_goes_through_reloads_and_rewinds_to_the_last_change_of_code) {
    uint64_t hash = record_three_versions(t);
    rp_project *project = open_version(t, 3);
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
    rp_host *host =
        start_host((rp_host_desc){.project = project, .replay = &recording, .has_player = true});
    for (int tick = 0; tick < 110; tick++) {
        play(host, 1);
        assert_ok(rp_frontend_publish(host, 64, 64));
    }
    rp_frontend_key(host, KEY_R, true);
    play(host, 20);
    assert_int_equal(rp_host_tick(host), 100);
    rp_frontend_key(host, KEY_R, false);
    while (rp_frontend_advance(host, 0.1)) {
        assert_ok(rp_frontend_publish(host, 64, 64));
    }
    assert_int_equal(hash_of(host), hash);
    assert_null(rp_host_replay_notice(host));
    rp_host_destroy(host);
    rp_recording_close(&recording);
    rp_project_close(project);
}

TEST(a_viewer_who_plays_on_is_told_since_when_the_outcome_differs) {
    record_three_versions(t);
    rp_project *project = open_version(t, 6);
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
    rp_replay_review review = {.plays_on = true};
    rp_host *host = start_host((rp_host_desc){.project = project,
                                              .replay = &recording,
                                              .replay_from = 450,
                                              .review = &review,
                                              .has_player = true});
    assert_null(rp_host_replay_notice(host));
    play(host, 20);
    assert_contains(rp_host_replay_notice(host), "since tick 451");
    take_diagnostic(t, RP_CODE_CODE_DIFFERS);
    take_diagnostic(t, RP_CODE_DIVERGED);
    rp_host_destroy(host);
    rp_recording_close(&recording);
    rp_project_close(project);
}

// Each stretch that is left must have its keyframe, and the last tick must be one that was played.
static bool opens_whole(test *t, const char *bytes, size_t size) {
    const char *path = test_path(t, "changed.rec");
    overwrite(path, bytes, size);
    rp_recording recording;
    bool opened = rp_recording_open(&t->services, path, &recording) == RP_OK;
    take_diagnostic(t, opened ? RP_CODE_CUT_SHORT : RP_CODE_CORRUPT_FILE);
    for (size_t i = 0; opened && i < recording.stretches.count; i++) {
        uint64_t tick = recording.stretches.items[i].first_tick;
        assert_int_equal(rp_recording_keyframe_before(&recording, tick)->tick, tick);
        assert_true(tick <= rp_recording_last_tick(&recording));
    }
    rp_recording_close(&recording);
    return opened;
}

TEST(a_cut_never_leaves_half_a_reload_and_a_changed_byte_is_refused) {
    session game = begin(t);
    run_to(&game, 3);
    save(t, &game, "past.save");
    run_to(&game, 5);
    reload(t, &game, 2);
    run_to(&game, 8);
    load(t, &game, "past.save");
    run_to(&game, 6);
    end(&game);
    rp_buffer file = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, test_path(t, "game.rec"), SIZE_MAX, &file));
    bool opened = false;
    for (size_t i = 0; i < file.size; i += 3) {
        bool opens = opens_whole(t, file.bytes, i);
        assert_true(opens || !opened);
        opened = opens;
        file.bytes[i] ^= 0x04;
        assert_false(opens_whole(t, file.bytes, file.size));
        file.bytes[i] ^= 0x04;
    }
    assert_true(opened);
    rp_buffer_free(&file);
}

static uint64_t keep_version(test *t, int step) {
    uint64_t hash;
    write_script(t, step);
    assert_ok(rp_project_hash_rules(&t->services, test_path(t, "game"), &hash));
    rp_rules_keep(&t->services, test_path(t, "game"), hash, &(rp_sources){.is_whole = true});
    return hash;
}

static bool is_kept(test *t, uint64_t hash) {
    rp_rules *rules = rp_rules_open(&t->services, test_path(t, "game"), hash);
    rp_rules_close(rules);
    return rules != NULL;
}

TEST(the_versions_used_longest_ago_make_room_and_an_edited_one_is_not_kept) {
    uint64_t first = keep_version(t, 1), second = keep_version(t, 2);
    for (int step = 3; step <= 257; step++) {
        keep_version(t, step);
        if (step == 200) {
            keep_version(t, 1);
        }
    }
    assert_true(is_kept(t, first));
    rp_rules_keep(&t->services, test_path(t, "game"), second, &(rp_sources){.is_whole = true});
    assert_false(is_kept(t, second));
    rp_arena arena = {.allocator = &t->services.allocator};
    assert_int_equal(kept_files(t, &arena).count, 256);
    rp_arena_free(&arena);
}

TEST_MAIN(TEST_CASE(each_stretch_is_checked_on_its_own_code_whichever_the_project_has),
          TEST_CASE(without_its_code_a_stretch_plays_with_a_warning_and_is_right_at_keyframes),
          TEST_CASE(changed_code_is_compared_with_the_last_that_ran),
          TEST_CASE(a_reload_in_the_past_and_two_at_one_tick_replace_what_followed),
          TEST_CASE(a_player_may_rewind_past_a_reload_and_play_on_or_quit),
          TEST_CASE(a_recording_goes_on_after_a_restart_but_not_from_a_tick_that_it_lacks),
          TEST_CASE(a_viewer_goes_through_reloads_and_rewinds_to_the_last_change_of_code),
          TEST_CASE(a_viewer_who_plays_on_is_told_since_when_the_outcome_differs),
          TEST_CASE(a_cut_never_leaves_half_a_reload_and_a_changed_byte_is_refused),
          TEST_CASE(the_versions_used_longest_ago_make_room_and_an_edited_one_is_not_kept))
