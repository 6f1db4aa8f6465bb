// What a host does about faults: notices, rewinding, reloads and direct tool calls.
#include "base/files.h"
#include "host/faults.h"
#include "host/game.h"
#include "sim/faults.h"

#include <stdio.h>

static const char fuse[] = "return { game = true, fields = { fails_on_reload = false },\n"
                           "tick = function(self, cx) assert(cx.tick ~= 5, 'bang') end,\n"
                           "on_reload = function(self) assert(not self.fails_on_reload) end,\n"
                           "tools = { spoil = { run = function() error('spoilt') end } } }\n";

static rp_project *open_faulty_game(test *t) {
    test_write(t, "game/scripts/fuse.lua", fuse);
    return open_game(t);
}

// Replays the recording that a report names, which must give the same fault and its hashes.
static void assert_replays(test *t, const rp_project *project, const char *part) {
    test_diagnostic said = take_diagnostic(t, RP_CODE_SCRIPT_FAILED);
    assert_contains(said.message, part);
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths paths;
    assert_ok(
        rp_folder_find(&t->services, &arena, test_path(t, "game/.reprise/faults"), ".rec", &paths));
    require(paths.count > 0);
    const char *path = paths.items[paths.count - 1];
    assert_contains(said.message, rp_path_name(path));
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, path, &recording));
    replay_to_end(project, &recording);
    rp_recording_close(&recording);
    rp_arena_free(&arena);
    assert_int_equal(t->diagnostic_count, 1);
    assert_contains(t->diagnostics[0].message, part);
    assert_int_equal(t->diagnostics[0].line, said.line);
    test_forget_diagnostics(t);
}

TEST(a_notice_lasts_while_the_code_is_disabled_and_a_repeated_tick_is_not_told_twice) {
    rp_project *project = open_faulty_game(t);
    rp_host *host = start_host((rp_host_desc){.project = project, .has_player = true});
    play(host, 3);
    rp_checkpoint *before = rp_world_checkpoint(rp_host_world(host));
    assert_null(rp_host_fault_notice(host, 0));
    play(host, 5);
    assert_contains(rp_host_fault_notice(host, 0), "is disabled: fuse.lua:2: bang");
    assert_null(rp_host_fault_notice(host, 1));
    assert_replays(t, project, "bang");

    assert_ok(rp_world_restore(rp_host_world(host), before));
    assert_null(rp_host_fault_notice(host, 0));
    for (int i = 0; i < 5; i++) {
        assert_ok(rp_host_step(host));
    }
    assert_non_null(rp_host_fault_notice(host, 0));
    assert_int_equal(rp_host_fault_count(host), 1);

    assert_ok(rp_sim_reloaded(rp_host_sim(host)));
    assert_null(rp_host_fault_notice(host, 0));
    rp_checkpoint_destroy(before);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_fault_in_on_reload_is_recorded) {
    rp_project *project = open_faulty_game(t);
    rp_host *host = start_host((rp_host_desc){.project = project, .has_player = true});
    play(host, 2);
    rp_world *world = rp_host_world(host);
    *(bool *)rp_resource_edit(world, rp_world_find_type(world, "fuse")) = true;
    assert_ok(rp_sim_reloaded(rp_host_sim(host)));
    assert_int_equal(rp_host_tick(host), 2);
    assert_replays(t, project, "in on_reload");
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_direct_call_that_faults_is_in_the_recording_of_the_run) {
    rp_project *project = open_faulty_game(t);
    char path[512];
    snprintf(path, sizeof path, "%s", test_path(t, "game.rec"));
    rp_host *host =
        start_host((rp_host_desc){.project = project, .record_to = path, .has_player = true});
    play(host, 2);
    assert_int_equal(rp_host_call_tool(host, "spoil", NULL), RP_REFUSED);
    test_diagnostic said = take_diagnostic(t, RP_CODE_SCRIPT_FAILED);
    assert_contains(said.message, "spoilt");
    play(host, 1);
    assert_ok(rp_host_call_tool(
        host, "set_field",
        "{\"actor\": \"box\", \"path\": \"transform.position\", \"value\": [1, 9, 0]}"));
    play(host, 4);
    assert_replays(t, project, "bang");
    assert_ok(rp_host_finish(host));

    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, path, &recording));
    assert_int_equal(replay_to_end(project, &recording), hash_of(host));
    assert_contains(take_diagnostic(t, RP_CODE_SCRIPT_FAILED).message, "spoilt");
    assert_contains(take_diagnostic(t, RP_CODE_SCRIPT_FAILED).message, "bang");
    rp_recording_close(&recording);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST_MAIN(
    TEST_CASE(a_notice_lasts_while_the_code_is_disabled_and_a_repeated_tick_is_not_told_twice),
    TEST_CASE(a_fault_in_on_reload_is_recorded),
    TEST_CASE(a_direct_call_that_faults_is_in_the_recording_of_the_run))
