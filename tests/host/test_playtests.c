// Reading playtests, and what their expectations make of a world.
#include "host/game.h"
#include "host/playtest.h"

#include <stdio.h>

// clang-format off
#define Sample_FIELDS(F) \
    F(f32, tenth, 0.1f) \
    F(f32, broken, __builtin_nanf("")) \
    F(u64, huge, UINT64_MAX) \
    F(string, word, "Word") \
    F(entity, nobody, {0}) \
    F(entity, somebody, {0}) \
    F(list(i32), items, {0})
// clang-format on
RP_RESOURCE(Sample);

static const char *write_playtest(test *t, const char *expectation) {
    char text[512];
    snprintf(text, sizeof text, "{\"ticks\": 30, \"expect\": [\n{%s}]}", expectation);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return test_write(t, "game/tests/a.json", text);
}

static bool passes(test *t, const rp_project *project, const char *expectation) {
    rp_sim *sim = rp_project_make_sim(project, NULL, 0);
    assert_ok(rp_world_register(rp_sim_world(sim), &Sample_type));
    rp_playtest playtest;
    assert_ok(rp_playtest_load(project, sim, write_playtest(t, expectation), &playtest));
    rp_sim_destroy(sim);
    rp_host *host = start_host(rp_playtest_describe_host(project, &playtest));
    rp_world *world = rp_host_world(host);
    assert_ok(rp_world_register(world, &Sample_type));
    RP_EDIT_RESOURCE(world, Sample)->somebody = rp_actor_find(world, "box");
    rp_buffer hashes = {.allocator = &t->services.allocator};
    bool passed;
    assert_ok(rp_playtest_play(&playtest, host, &hashes, &passed));
    rp_buffer_free(&hashes);
    rp_host_destroy(host);
    rp_playtest_free(&playtest);
    return passed;
}

TEST(expectations_that_hold_pass) {
    static const char *const holding[] = {
        "'tick': 0, 'actor': 'box', 'path': 'transform.position', 'equals': [0, 4, 0]",
        "'actor': 'box', 'path': 'transform.position.y', 'less': 3, 'greater': 2.5",
        "'actor': 'box', 'path': 'transform.position', 'equals': [0, 2.8, 0], 'tolerance': 0.1",
        "'actor': 'box', 'path': 'physics.body_type', 'equals': 'dynamic'",
        "'actor': 'box', 'path': 'physics', 'exists': true",
        "'actor': 'camera', 'path': 'physics', 'exists': false",
        "'actor': 'fox', 'exists': false",
        "'count': 'physics', 'equals': 2",
        "'count': 'actor', 'greater': 2",
        "'path': 'sample.tenth', 'equals': 0.1",
        "'path': 'sample.huge', 'greater': 18446744073709551614",
        "'path': 'sample.nobody', 'equals': null",
        "'path': 'sample.somebody', 'equals': 'box'",
        "'path': 'sample.items.count', 'equals': 0",
        "'path': 'sample.items[0]', 'exists': false",
    };
    rp_project *project = open_game(t);
    for (size_t i = 0; i < RP_COUNT(holding); i++) {
        if (!passes(t, project, holding[i])) {
            fail_msg("%s", t->diagnostics[0].message);
        }
    }
    rp_project_close(project);
}

TEST(one_that_does_not_gives_its_line_its_tick_and_both_values) {
    static const char *const failing[][2] = {
        {"'tick': 0, 'actor': 'box', 'path': 'transform.position.y', 'less': 4",
         "at tick 0, expected transform.position.y of actor \"box\" to be less than 4, but it is "
         "4"},
        {"'path': 'sample.tenth', 'equals': 0.5, 'tolerance': 0.25",
         "at tick 30, expected sample.tenth to be 0.5 give or take 0.25, but it is 0.1"},
        {"'path': 'sample.broken', 'less': 1", "NaN"},
        {"'path': 'sample.broken', 'equals': 1, 'tolerance': 9", "NaN"},
        {"'path': 'sample.huge', 'equals': 18446744073709551614", "is 18446744073709551615"},
        {"'path': 'sample.word', 'equals': 'word'", "it is \"Word\""},
        {"'path': 'sample.word', 'equals': 0", "it is \"Word\""},
        {"'path': 'sample.somebody', 'equals': null", "box"},
        {"'path': 'sample.nobody', 'equals': 'fox'", "fox"},
        {"'actor': 'fox', 'path': 'physics.mass', 'equals': 0", "there is no such actor"},
        {"'actor': 'camera', 'path': 'physics', 'exists': true", "the actor lacks it"},
        {"'actor': 'box', 'exists': false", "actor \"box\" to be absent, but it exists"},
        {"'count': 'physics', 'equals': 3", "the count of physics to be 3, but it is 2"},
        {"'hash': '0123456789abcdef'", "the hash to be 0123456789abcdef, but it is "},
    };
    rp_project *project = open_game(t);
    for (size_t i = 0; i < RP_COUNT(failing); i++) {
        assert_false(passes(t, project, failing[i][0]));
        test_diagnostic failure = take_diagnostic(t, RP_CODE_EXPECTATION_FAILED);
        assert_contains(failure.message, failing[i][1]);
        assert_contains(failure.file, "tests/a.json");
        assert_int_equal(failure.line, 2);
    }
    rp_project_close(project);
}

TEST(one_that_could_check_nothing_is_refused_without_a_run) {
    static const struct {
        const char *expectation;
        rp_code code;
    } bad[] = {
        {"'count': 'physics', 'less': 3, 'greter': 1", RP_CODE_UNKNOWN_KEY},
        {"'actor': 'box', 'path': 'physics.mas', 'exists': false", RP_CODE_UNKNOWN_FIELD},
        {"'actor': 'box', 'path': 'physics.mass'", RP_CODE_CONFLICTING_KEYS},
        {"'path': 'physics.mass', 'exists': false", RP_CODE_CONFLICTING_KEYS},
        {"'equals': 1", RP_CODE_CONFLICTING_KEYS},
        {"'count': 'physics.mass', 'equals': 0", RP_CODE_WRONG_TYPE},
        {"'hash': 'abc'", RP_CODE_WRONG_TYPE},
        {"'tick': 31, 'actor': 'box', 'exists': true", RP_CODE_OUT_OF_RANGE},
    };
    rp_project *project = open_game(t);
    test_write(t, "game/tests/scene.json", "{\"actors\": []}");
    for (size_t i = 0; i < RP_COUNT(bad); i++) {
        write_playtest(t, bad[i].expectation);
        size_t count;
        assert_int_equal(rp_playtests_check(project, &count), RP_BAD_INPUT);
        assert_int_equal(count, 1);
        take_diagnostic(t, bad[i].code);
    }
    rp_project_close(project);
}

TEST(running_out_of_memory_while_reading_leaks_nothing) {
    rp_project *project = open_game(t);
    rp_sim *sim = rp_project_make_sim(project, NULL, 0);
    const char *path = test_write(
        t, "game/tests/a.json",
        "{\"scene\": \"scenes/main.json\", \"expect\": [{\"actor\": \"box\", \"exists\": true}], "
        "\"input\": [{\"tick\": 1, \"action\": \"jump\", \"value\": 1}, {\"tick\": 2, \"tool\": "
        "\"set_field\", \"arguments\": {\"path\": \"sky.ambient\", \"value\": 1}}]}");
    for (long n = 1, failed = true; failed; n++) {
        rp_playtest playtest;
        test_fail_allocation(t, n);
        rp_status status = rp_playtest_load(project, sim, path, &playtest);
        failed = test_allocation_failed(t);
        assert_true(status == RP_OK ? playtest.ticks == 3 : failed);
        rp_playtest_free(&playtest);
        test_forget_diagnostics(t);
    }
    rp_sim_destroy(sim);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(expectations_that_hold_pass),
          TEST_CASE(one_that_does_not_gives_its_line_its_tick_and_both_values),
          TEST_CASE(one_that_could_check_nothing_is_refused_without_a_run),
          TEST_CASE(running_out_of_memory_while_reading_leaks_nothing))
