// Tool calls through a host: their arguments, the journal, rewinding and recordings.
#include "host/game.h"
#include "reprise/physics.h"

#include <stdio.h>

#define LIFT "{\"actor\": \"box\", \"path\": \"transform.position\", \"value\": [1, 9, 0]}"

static rp_entity box_of(const rp_host *host) {
    return rp_actor_find(rp_host_world(host), "box");
}

static float box_x(const rp_host *host) {
    return RP_GET(rp_host_world(host), box_of(host), rp_transform)->position.x;
}

static rp_host *start_recording(test *t, const rp_project *project, const char **path) {
    *path = test_path(t, "game.rec");
    return start_host((rp_host_desc){.project = project, .record_to = *path, .has_player = true});
}

// The hash that the recording replays to, from its start and from its last keyframe.
static uint64_t end_recording(test *t, rp_host *host, rp_project *project, const char *path,
                              size_t entries) {
    rp_recording recording;
    assert_ok(rp_host_finish(host));
    assert_ok(rp_recording_open(&t->services, path, &recording));
    assert_int_equal(recording.entries.count, entries);
    uint64_t hash = replay_to_end(project, &recording);
    rp_host *sought = start_host((rp_host_desc){
        .project = project, .replay = &recording, .replay_from = rp_host_tick(host)});
    assert_int_equal(hash_of(sought), hash);
    assert_int_equal(rp_host_call_tool(sought, "set_field", LIFT), RP_REFUSED);
    take_diagnostic(t, RP_CODE_ACCESS_DENIED);
    rp_host_destroy(sought);
    rp_recording_close(&recording);
    rp_host_destroy(host);
    rp_project_close(project);
    return hash;
}

TEST(a_call_acts_at_once_and_is_replayed) {
    rp_project *project = open_game(t);
    const char *path;
    rp_host *host = start_recording(t, project, &path);
    play(host, 10);
    rp_frontend_focus(host, true);
    assert_ok(rp_host_call_tool(host, "set_field", LIFT));
    assert_true(box_x(host) == 1);
    assert_int_not_equal(rp_host_call_tool(host, "set_field", "{}"), RP_OK);
    test_forget_diagnostics(t);
    play(host, 10);
    assert_float_equal(box_x(host), 1, 1e-3f);
    uint64_t hash = hash_of(host);
    assert_int_equal(end_recording(t, host, project, path, 2), hash);
}

TEST(rewinding_undoes_the_calls_that_it_passes_and_keeps_the_others) {
    rp_project *project = open_game(t);
    const char *path;
    rp_host *host = start_recording(t, project, &path);
    play(host, 10);
    assert_ok(rp_host_call_tool(host, "set_field", LIFT));
    play(host, 10);
    const char *aside = "{\"actor\": \"box\", \"path\": \"transform.position.x\", \"value\": 3}";
    assert_ok(rp_host_call_tool(host, "set_field", aside));
    rp_frontend_step(host);
    assert_ok(rp_host_call_tool(host, "set_field", aside));
    rp_frontend_step_back(host);
    rp_frontend_step(host);
    assert_float_equal(box_x(host), 1, 1e-3f);
    uint64_t hash = hash_of(host);
    assert_int_equal(end_recording(t, host, project, path, 1), hash);
}

TEST(a_call_after_the_last_tick_is_left_out_of_the_recording) {
    rp_project *project = open_game(t);
    const char *path;
    rp_host *host = start_recording(t, project, &path);
    play(host, 10);
    uint64_t hash = hash_of(host);
    assert_ok(rp_host_call_tool(host, "set_field", LIFT));
    assert_int_equal(end_recording(t, host, project, path, 0), hash);
}

// clang-format off
#define push_ARGUMENTS(F) \
    F(list(entity), targets, {0}) \
    F(f32, speed, 1, .range = {0, 10}, .was = "pace") \
    F(enum, way, 0, RP_CHOICES("Left", "Right"))
// clang-format on
RP_TOOL(push, .required = "targets") {
    size_t count;
    const rp_entity *targets = RP_LIST_ITEMS(cx->world, arguments->targets, rp_entity, &count);
    for (size_t i = 0; i < count; i++) {
        RP_EDIT(cx->world, targets[i], rp_physics)->velocity.x +=
            arguments->way ? arguments->speed : -arguments->speed;
    }
    return RP_OK;
}

TEST(arguments_go_by_name_or_former_name_and_actors_by_id_or_uid) {
    rp_project *project = open_game(t);
    rp_host *host = start_host((rp_host_desc){.project = project});
    assert_ok(rp_sim_add_tool(rp_host_sim(host), &push_tool));
    char arguments[200];
    snprintf(arguments, sizeof arguments,
             "{\"way\": \"right\", \"pace\": 2, \"targets\": [\"box\", {\"uid\": \"%llu\"}]}",
             (unsigned long long)RP_GET(rp_host_world(host), box_of(host), rp_actor)->uid);
    assert_ok(rp_host_call_tool(host, "push", arguments));
    assert_true(RP_GET(rp_host_world(host), box_of(host), rp_physics)->velocity.x == 4);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_bad_call_says_what_is_wrong_and_changes_nothing) {
    static const struct {
        const char *tool, *arguments;
        rp_code code;
        const char *says;
    } calls[] = {
        {"posh", NULL, RP_CODE_UNKNOWN_TOOL, "did you mean \"push\""},
        {"push", NULL, RP_CODE_MISSING_KEY, "\"targets\" is required"},
        {"push", "[]", RP_CODE_WRONG_TYPE, "an object"},
        {"push", "{\"targets\": [], \"sped\": 1}", RP_CODE_UNKNOWN_KEY, "did you mean \"speed\""},
        {"push", "{\"targets\": [], \"speed\": true}", RP_CODE_WRONG_TYPE, "\"speed\""},
        {"push", "{\"targets\": [], \"speed\": 11}", RP_CODE_OUT_OF_RANGE, "10"},
        {"push", "{\"targets\": [], \"speed\": 1, \"pace\": 1}", RP_CODE_CONFLICTING_KEYS, "twice"},
        {"push", "{\"targets\": [3]}", RP_CODE_WRONG_TYPE, "an actor's id"},
        {"push", "{\"targets\": [\"box\", \"fox\"]}", RP_CODE_MISSING_ACTOR, "actor \"fox\""},
        {"set_field", "{\"path\": \"physics.mass\", \"value\": 1}", RP_CODE_TOOL_FAILED, "whose"},
        {"set_field", "{\"actor\": \"box\", \"path\": \"physics.mas\", \"value\": 1}",
         RP_CODE_TOOL_FAILED, "did you mean \"mass\""},
        {"set_field", "{\"actor\": \"box\", \"path\": \"physics.mass\", \"value\": [1]}",
         RP_CODE_TOOL_FAILED, "vector"},
    };
    rp_project *project = open_game(t);
    rp_host *host = start_host((rp_host_desc){.project = project});
    assert_ok(rp_sim_add_tool(rp_host_sim(host), &push_tool));
    for (size_t i = 0; i < RP_COUNT(calls); i++) {
        assert_ok(rp_host_step(host));
        uint64_t hash = hash_of(host);
        assert_int_not_equal(rp_host_call_tool(host, calls[i].tool, calls[i].arguments), RP_OK);
        assert_contains(take_diagnostic(t, calls[i].code).message, calls[i].says);
        assert_int_equal(hash_of(host), hash);
    }
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(a_call_acts_at_once_and_is_replayed),
          TEST_CASE(rewinding_undoes_the_calls_that_it_passes_and_keeps_the_others),
          TEST_CASE(a_call_after_the_last_tick_is_left_out_of_the_recording),
          TEST_CASE(arguments_go_by_name_or_former_name_and_actors_by_id_or_uid),
          TEST_CASE(a_bad_call_says_what_is_wrong_and_changes_nothing))
