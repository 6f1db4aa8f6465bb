// Recordings that are cut short, damaged, old, sought in, or written to a failing disk.
#include "base/files.h"
#include "host/game.h"

// Returns the status of finishing. Without `finishes`, it ends as a killed process does.
static rp_status record(test *t, const rp_project *project, uint64_t ticks, bool finishes) {
    const char *script =
        test_write(t, "input.jsonl", "{\"tick\": 70, \"action\": \"jump\", \"value\": 0.5}\n");
    rp_host *host = start_host((rp_host_desc){.project = project,
                                              .input_script = script,
                                              .record_to = test_path(t, "game.rec"),
                                              .ticks = ticks});
    while (!rp_host_has_ended(host)) {
        assert_ok(rp_host_step(host));
    }
    rp_status status = finishes ? rp_host_finish(host) : RP_OK;
    rp_host_destroy(host);
    return status;
}

TEST(when_the_process_dies_the_recording_plays_to_its_last_whole_second) {
    rp_project *project = open_game(t);
    record(t, project, 170, false);
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
    assert_contains(take_diagnostic(t, RP_CODE_CUT_SHORT).message, "up to tick 120");
    assert_int_equal(replay_to_end(project, &recording), rp_recording_hash_at(&recording, 120));
    rp_recording_close(&recording);
    rp_project_close(project);
}

// How far a file of these bytes is whole, or -1 if it is refused.
static long try_bytes(test *t, const char *bytes, size_t size) {
    const char *path = test_path(t, "changed.rec");
    rp_recording recording;
    assert_ok(rp_file_write(&t->services, path, bytes, size));
    bool opened = rp_recording_open(&t->services, path, &recording) == RP_OK;
    long ticks = opened ? (long)rp_recording_last_tick(&recording) : -1;
    assert_string_equal(take_diagnostic(t, opened ? RP_CODE_CUT_SHORT : RP_CODE_CORRUPT_FILE).file,
                        path);
    rp_recording_close(&recording);
    return ticks;
}

TEST(a_cut_at_any_byte_loses_only_the_end_and_a_changed_byte_is_refused) {
    rp_project *project = open_game(t);
    assert_ok(record(t, project, 130, true));
    rp_buffer file = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, test_path(t, "game.rec"), SIZE_MAX, &file));
    long whole = -1;
    for (size_t i = 0; i < file.size; i++) {
        long ticks = try_bytes(t, file.bytes, i);
        assert_true(ticks >= whole && (ticks == -1 || ticks == 130 || ticks % 60 == 0));
        whole = ticks;
        file.bytes[i] ^= 0x04;
        assert_int_equal(try_bytes(t, file.bytes, file.size), -1);
        file.bytes[i] ^= 0x04;
    }
    assert_int_equal(whole, 130);
    rp_buffer_free(&file);
    rp_project_close(project);
}

TEST(seeking_starts_from_the_keyframe_before) {
    rp_project *project = open_game(t);
    assert_ok(record(t, project, 700, true));
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
    assert_int_equal(rp_recording_keyframe_before(&recording, 599)->tick, 300);
    const uint64_t targets[] = {0, 1, 71, 300, 650, 700};
    for (size_t i = 0; i < RP_COUNT(targets); i++) {
        rp_host *host = start_host(
            (rp_host_desc){.project = project, .replay = &recording, .replay_from = targets[i]});
        assert_int_equal(rp_host_tick(host), targets[i]);
        assert_int_equal(hash_of(host), rp_recording_hash_at(&recording, targets[i]));
        rp_host_destroy(host);
    }
    rp_recording_close(&recording);
    rp_project_close(project);
}

TEST(a_replay_stops_at_the_first_wrong_hash) {
    rp_project *project = open_game(t);
    assert_ok(record(t, project, 100, true));
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
    recording.entries.items[0].value = 1;
    rp_host *host = start_host((rp_host_desc){.project = project, .replay = &recording});
    while (!rp_host_has_ended(host)) {
        assert_ok(rp_host_step(host));
    }
    assert_true(rp_host_has_diverged(host));
    assert_contains(take_diagnostic(t, RP_CODE_DIVERGED).message, "at tick 71,");
    rp_host_destroy(host);
    rp_recording_close(&recording);
    rp_project_close(project);
}

TEST(a_full_disk_is_reported_once_and_the_game_goes_on) {
    rp_project *project = open_game(t);
    const char *path = test_path(t, "game.rec");
    rp_host *host = start_host((rp_host_desc){.project = project, .record_to = path, .ticks = 250});
    test_fail_file_operation(t, 2);
    while (!rp_host_has_ended(host)) {
        assert_ok(rp_host_step(host));
    }
    assert_int_equal(rp_host_finish(host), RP_IO_FAILED);
    assert_contains(take_diagnostic(t, RP_CODE_CANNOT_WRITE).message, "No space left");
    rp_host_destroy(host);

    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, path, &recording));
    assert_int_equal(rp_recording_last_tick(&recording), 60);
    rp_recording_close(&recording);
    rp_project_close(project);
}

static void set_version(test *t, uint32_t version) {
    const char *path = test_path(t, "game.rec");
    rp_buffer file = {.allocator = &t->services.allocator}, header = file;
    rp_format format = rp_recording_format;
    format.version = version;
    rp_format_put_header(&header, &format);
    assert_ok(rp_file_read(&t->services, path, SIZE_MAX, &file));
    memcpy(file.bytes, header.bytes, header.size);
    assert_ok(rp_file_write(&t->services, path, file.bytes, file.size));
    rp_buffer_free(&file);
    rp_buffer_free(&header);
}

// With no tool calls and no reloads, the versions differ only in their header.
TEST(versions_1_and_2_still_replay_and_a_newer_one_is_refused) {
    rp_project *project = open_game(t);
    assert_ok(record(t, project, 100, true));
    rp_recording recording;
    for (uint32_t version = 1; version <= 2; version++) {
        set_version(t, version);
        assert_ok(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording));
        assert_int_equal(replay_to_end(project, &recording), rp_recording_hash_at(&recording, 100));
        rp_recording_close(&recording);
    }
    set_version(t, rp_recording_format.version + 1);
    assert_int_equal(rp_recording_open(&t->services, test_path(t, "game.rec"), &recording),
                     RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_NEWER_VERSION);
    rp_recording_close(&recording);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(versions_1_and_2_still_replay_and_a_newer_one_is_refused),
          TEST_CASE(when_the_process_dies_the_recording_plays_to_its_last_whole_second),
          TEST_CASE(a_cut_at_any_byte_loses_only_the_end_and_a_changed_byte_is_refused),
          TEST_CASE(seeking_starts_from_the_keyframe_before),
          TEST_CASE(a_replay_stops_at_the_first_wrong_hash),
          TEST_CASE(a_full_disk_is_reported_once_and_the_game_goes_on))
