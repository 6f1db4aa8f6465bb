// The gym from C, on a game with no robot.
#include "host/game.h"
#include "reprise/gym.h"

enum {
    WORLDS = 5,
    SIZE = 3
};

static const char walker[] = "return { fields = { x = 0.0, luck = 0.0, steps = 0 },\n"
                             "  start = function(self, cx) self.luck = cx:random() end,\n"
                             "  update = function(self, cx)\n"
                             "    self.x = self.x + cx:input('left'); self.steps = self.steps + 1\n"
                             "    if cx:held('jump') then error('planted') end\n"
                             "  end }";

#define CONFIG(more) \
    "{\"observations\": [\"a:walker.x\", \"a:walker.luck\", \"a:walker.steps\"], " more "}"
#define CONTINUOUS \
    CONFIG("\"actions\": {\"left\": [-1, 2]}, \"ticks_per_step\": 2, \"max_steps\": 4, " \
           "\"reward\": [10, {\"field\": \"a:walker.x\", \"of\": \"change\", \"weight\": 3}], " \
           "\"ending\": [{\"field\": \"a:walker.x\", \"above\": 5}]")

typedef struct outputs {
    double observations[WORLDS][SIZE], rewards[WORLDS];
    bool terminated[WORLDS], truncated[WORLDS];
} outputs;

static rp_gym *try_gym(test *t, const char *config, uint32_t threads) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/walker.lua", walker);
    test_write(t, "game/scenes/main.json",
               "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [{\"id\": \"a\", "
               "\"components\": {\"walker\": {}}}]}");
    test_write(t, "game/configs/training.json", config);
    return rp_gym_create(
        &(rp_gym_desc){&t->services, test_path(t, "game"), NULL, WORLDS, threads, .resets = true});
}

static rp_gym *open_gym(test *t, const char *config, uint32_t threads, outputs *out) {
    rp_gym *gym = try_gym(t, config, threads);
    require(gym);
    assert_ok(
        rp_gym_reset(gym, (const uint64_t[WORLDS]){1, 2, 3, 4, 1}, NULL, out->observations[0]));
    return gym;
}

static rp_status step(rp_gym *gym, const float *actions, outputs *out) {
    return rp_gym_step(
        gym, actions,
        &(rp_gym_results){out->observations[0], out->rewards, out->terminated, out->truncated});
}

TEST(steps_clip_reward_end_and_reset_as_the_config_says) {
    outputs out;
    rp_gym *gym = open_gym(t, CONTINUOUS, 2, &out);
    const float actions[WORLDS] = {9, -9};
    assert_string_equal(rp_gym_describe(gym)->observation_names[1], "a:walker.luck");
    assert_true(out.observations[0][1] == out.observations[4][1] &&
                out.observations[0][1] != out.observations[1][1]);
    double luck = out.observations[0][1];
    assert_ok(step(gym, actions, &out));
    assert_true(out.observations[0][0] == 4 && out.rewards[0] == 22 && out.rewards[1] == 4);
    assert_ok(step(gym, actions, &out));
    assert_true(out.terminated[0] && !out.terminated[1] && out.observations[0][0] == 6);
    assert_ok(step(gym, actions, &out));
    assert_true(!out.terminated[0] && out.rewards[0] == 0 && out.observations[0][2] == 1);
    assert_true(out.observations[0][1] != luck && !out.truncated[1]);
    assert_ok(step(gym, actions, &out));
    assert_true(out.truncated[1] && !out.terminated[1]);
    rp_gym_destroy(gym);
}

TEST(the_number_of_threads_changes_nothing) {
    uint64_t hashes[2][WORLDS];
    for (uint32_t i = 0; i < 2; i++) {
        outputs out;
        rp_gym *gym = open_gym(t, CONTINUOUS, 1 + 3 * i, &out);
        for (int round = 0; round < 30; round++) {
            assert_ok(step(gym, (const float[WORLDS]){1, 2, 0.5f, -1, (float)round}, &out));
        }
        for (uint32_t world = 0; world < WORLDS; world++) {
            hashes[i][world] = rp_world_hash(rp_gym_world(gym, world));
        }
        rp_gym_destroy(gym);
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

TEST(an_episode_that_was_restored_in_the_middle_records_and_replays) {
    outputs out;
    rp_gym *gym = open_gym(t, CONTINUOUS, 1, &out);
    assert_ok(step(gym, (const float[WORLDS]){0, 0.25f}, &out));
    rp_gym_state *state = rp_gym_save(gym, 1);
    for (int i = 0; i < 6; i++) {
        assert_ok(step(gym, (const float[WORLDS]){0, 1}, &out));
    }
    assert_ok(rp_gym_restore(gym, state, out.observations[1]));
    assert_true(out.observations[1][0] == 0.5);
    assert_ok(step(gym, (const float[WORLDS]){0, -1}, &out));
    uint64_t hash = rp_world_hash(rp_gym_world(gym, 1));
    assert_ok(rp_gym_record(gym, 1, test_path(t, "a.rec")));
    assert_int_equal(rp_world_hash(rp_gym_world(gym, 1)), hash);
    rp_gym_state_destroy(state);
    rp_gym_destroy(gym);

    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "a.rec"), &recording));
    assert_int_equal(rp_recording_last_tick(&recording), 5);
    assert_int_equal(replay_to_end(project, &recording), hash);
    rp_recording_close(&recording);
    rp_project_close(project);
}

TEST(a_bad_action_steps_nothing_and_a_fault_ends_only_its_own_episode) {
    outputs out;
    rp_gym *gym = open_gym(t, CONFIG("\"choices\": [{}, {\"left\": 1}, {\"jump\": 1}]"), 1, &out);
    assert_int_equal(step(gym, (const float[WORLDS]){1, 3}, &out), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_OUT_OF_RANGE);
    assert_int_equal(step(gym, (const float[WORLDS]){1, 2}, &out), RP_REFUSED);
    take_diagnostic(t, RP_CODE_SCRIPT_FAILED);
    assert_true(out.observations[0][0] == 1 && !out.terminated[0] && out.terminated[1]);
    assert_ok(step(gym, (const float[WORLDS]){0}, &out));
    assert_ok(step(gym, (const float[WORLDS]){0, 1}, &out));
    assert_true(out.observations[0][0] == 1 && out.observations[1][0] == 1);
    rp_gym_destroy(gym);
}

TEST(a_mistake_in_the_config_is_an_error_at_its_place) {
    assert_null(try_gym(t, CONFIG("\"actions\": {\"lfet\": [0, 1]}"), 1));
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_ACTION).message, "did you mean \"left\"");
    assert_null(
        try_gym(t, CONFIG("\"actions\": {\"left\": [0, 1]},\n\"reward\": \"b:walker.x\""), 1));
    assert_int_equal(take_diagnostic(t, RP_CODE_MISSING_ACTOR).line, 2);
    assert_null(
        try_gym(t, CONFIG("\"actions\": {\"left\": [0, 1]}, \"ending\": [\"a:actor.name\"]"), 1));
    take_diagnostic(t, RP_CODE_WRONG_TYPE);
}

TEST_MAIN(TEST_CASE(steps_clip_reward_end_and_reset_as_the_config_says),
          TEST_CASE(the_number_of_threads_changes_nothing),
          TEST_CASE(an_episode_that_was_restored_in_the_middle_records_and_replays),
          TEST_CASE(a_bad_action_steps_nothing_and_a_fault_ends_only_its_own_episode),
          TEST_CASE(a_mistake_in_the_config_is_an_error_at_its_place))
