// Reloading a running game: its history, replaying forward, and edits to its scene and configs.
#include "base/files.h"
#include "base/sanitisers.h"
#include "host/game.h"
#include "host/state.h"
#include "reprise/physics.h"
#include "world/field.h"

#include <stdio.h>
#include <unistd.h>

enum {
    KEY_F8 = 65
};

#define SCENE(actors) "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [" actors "]}"
#define HERO "{\"id\": \"hero\", \"components\": {\"hero\": {}}}"
#define BOX \
    "{\"id\": \"floor\", \"components\": {\"physics\": {\"collider_box_size\": [9, 1, 9]}}}," \
    "{\"id\": \"box\", \"transform\": {\"position\": [0, 1, 0], \"rotation_euler\": [20, 0, 35]}," \
    " \"components\": {\"physics\": {\"body_type\": \"Dynamic\", \"restitution\": 0.6}}}"

typedef struct game {
    test *t;
    rp_project *project;
    rp_host *host;
    int reloads, failures;
} game;

static void write_hero(test *t, const char *fields, const char *update) {
    char text[1024];
    snprintf(text, sizeof text,
             "return { fields = { %s }, update = function(self, cx) %s end,\n"
             "  start = function(self, cx) self.starts = self.starts + 1 end }\n",
             fields, update);
    test_write(t, "game/scripts/hero.lua", text);
}

#define FIELDS "starts = 0, age = 0, score = 0, label = 'first', friend = field.entity()"
#define SCORES(points) \
    "self.age = self.age + 1 if cx:held('jump') then self.score = self.score + " #points " end"

static void count_reloads(void *listener, const rp_host *host, rp_reload_event event) {
    (void)host;
    game *running = listener;
    running->reloads += event == RP_RELOAD_DONE;
    running->failures += event == RP_RELOAD_FAILED;
}

static void begin(test *t, game *running, const char *scene, const char *record_to) {
    write_hero(t, FIELDS, SCORES(1));
    test_write(t, "game/scenes/main.json", scene);
    test_write(t, "game/configs/input.json",
               "{\"actions\": {\"jump\": \"key:space\"}, \"rewind\": \"key:r\"}");
    *running = (game){.t = t, .project = rp_project_open(&t->services, test_path(t, "game"))};
    require(running->project);
    running->host = start_host((rp_host_desc){.project = running->project,
                                              .watched = running->project,
                                              .on_reload = count_reloads,
                                              .listener = running,
                                              .record_to = record_to,
                                              .has_player = true});
}

static void end(game *running) {
    rp_host_destroy(running->host);
    rp_project_close(running->project);
}

// No time passes in the game meanwhile.
static void await(game *running, const int *count) {
    for (int before = *count, tries = 0; *count == before; tries++) {
        require(tries < 60000);
        rp_frontend_advance(running->host, 0);
        usleep(*count == before ? 1000 : 0);
    }
}

static void reload(game *running) {
    await(running, &running->reloads);
}

static rp_entity actor(const game *running, const char *id) {
    return rp_actor_find(rp_host_world(running->host), id);
}

static void *field_of(const game *running, const char *id, const char *name) {
    rp_world *world = rp_host_world(running->host);
    const rp_type *type = rp_world_find_type(world, "hero");
    const rp_field *field = rp_type_find_field(type, name);
    const char *value = rp_component_get(world, actor(running, id), type);
    return field && value ? (char *)value + field->offset : NULL;
}

static int64_t whole(const game *running, const char *name) {
    const int64_t *value = field_of(running, "hero", name);
    require(value);
    return *value;
}

static void go_back_to(game *running, uint64_t tick) {
    while (rp_host_tick(running->host) > tick) {
        uint64_t before = rp_host_tick(running->host);
        rp_frontend_step_back(running->host);
        require(rp_host_tick(running->host) == before - 1);
    }
}

// Thirty ticks, with the key held in ticks 12 to 18.
static void play_with_a_jump(game *running) {
    play(running->host, 12);
    rp_frontend_key(running->host, KEY_SPACE, true);
    play(running->host, 7);
    rp_frontend_key(running->host, KEY_SPACE, false);
    play(running->host, 11);
    assert_int_equal(rp_host_tick(running->host), 30);
}

static void play_out(game *running) {
    while (rp_frontend_is_replaying_forward(running->host)) {
        play(running->host, 1);
    }
}

TEST(rewound_input_plays_out_on_the_new_code) {
    game running;
    begin(t, &running, SCENE(HERO "," BOX), NULL);
    play_with_a_jump(&running);
    assert_int_equal(whole(&running, "score"), 7);
    go_back_to(&running, 5);
    write_hero(t, FIELDS, SCORES(100));
    reload(&running);
    assert_true(rp_frontend_is_replaying_forward(running.host));
    play_out(&running);
    assert_int_equal(rp_host_tick(running.host), 30);
    assert_true(rp_frontend_is_paused(running.host));
    assert_int_equal(whole(&running, "score"), 700);
    assert_int_equal(whole(&running, "starts"), 1);
    uint64_t hash = hash_of(running.host);
    end(&running);

    // It is just what the new code would have made of that input.
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    game fresh = {.host = start_host((rp_host_desc){.project = project, .has_player = true}),
                  .project = project};
    play_with_a_jump(&fresh);
    assert_int_equal(hash_of(fresh.host), hash);
    end(&fresh);
}

TEST(a_key_replays_forward_until_the_player_takes_over) {
    game running;
    begin(t, &running, SCENE(HERO "," BOX), NULL);
    play_with_a_jump(&running);
    uint64_t hash = hash_of(running.host);
    assert_false(rp_frontend_replay_forward(running.host));
    go_back_to(&running, 15);
    rp_frontend_key(running.host, KEY_F8, true);
    play(running.host, 1);
    play_out(&running);
    assert_int_equal(hash_of(running.host), hash);

    go_back_to(&running, 3);
    assert_true(rp_frontend_replay_forward(running.host));
    play(running.host, 2);
    rp_frontend_key(running.host, KEY_SPACE, true);
    play(running.host, 2);
    assert_false(rp_frontend_is_replaying_forward(running.host));
    rp_frontend_key(running.host, KEY_SPACE, false);
    play(running.host, 30);
    assert_int_equal(whole(&running, "score"), 2);
    end(&running);
}

TEST(playing_on_after_a_rewind_drops_the_rewound_input) {
    game running;
    begin(t, &running, SCENE(HERO), NULL);
    play_with_a_jump(&running);
    go_back_to(&running, 5);
    rp_frontend_set_paused(running.host, false);
    play(running.host, 1);
    assert_false(rp_frontend_replay_forward(running.host));
    play(running.host, 30);
    assert_int_equal(whole(&running, "score"), 0);
    end(&running);
}

TEST(the_history_is_migrated_through_several_reloads) {
    game running;
    begin(t, &running, SCENE(HERO "," BOX), NULL);
    play_with_a_jump(&running);
    write_hero(t, "added = 9, starts = 0, age = 0, score = 0.0, label = 'second'", SCORES(1));
    reload(&running);
    play(running.host, 10);
    test_write(t, "game/scenes/main.json", SCENE(HERO "," BOX ", {\"id\": \"late\"}"));
    reload(&running);
    play(running.host, 10);
    for (uint64_t tick = 45; tick < 50; tick -= 10) {
        go_back_to(&running, tick);
        assert_int_equal(whole(&running, "age"), tick);
        assert_int_equal(whole(&running, "added"), 9);
        assert_true(*(double *)field_of(&running, "hero", "score") == (tick > 15  ? 7
                                                                       : tick > 5 ? 3
                                                                                  : 0));
        assert_string_equal(rp_string_text(rp_host_world(running.host),
                                           *(rp_string *)field_of(&running, "hero", "label")),
                            "first");
        assert_false(rp_entity_is_null(actor(&running, "late")));
    }
    assert_true(rp_frontend_replay_forward(running.host));
    play_out(&running);
    assert_int_equal(whole(&running, "age"), 50);
    assert_true(*(double *)field_of(&running, "hero", "score") == 7);
    end(&running);
}

TEST(the_history_follows_one_rename_after_another) {
    game running;
    begin(t, &running, SCENE(HERO), NULL);
    play(running.host, 10);
    test_write(t, "game/scripts/hero.lua",
               "return { fields = { ticks = field.i64(0, { was = 'age' }) } }");
    reload(&running);
    play(running.host, 3);
    test_write(t, "game/scripts/hero.lua",
               "return { fields = { time = field.i64(0, { was = 'ticks' }) } }");
    reload(&running);
    test_write(t, "game/scripts/hero.lua", "return { fields = { time = 0 } }");
    reload(&running);
    go_back_to(&running, 5);
    assert_int_equal(whole(&running, "time"), 5);
    end(&running);
}

TEST(a_held_key_rewinds_to_before_a_fault_and_its_fix) {
    game running;
    begin(t, &running, SCENE(HERO), NULL);
    play(running.host, 10);
    write_hero(t, FIELDS, "error('broken')");
    reload(&running);
    play(running.host, 20);
    take_diagnostic(t, RP_CODE_SCRIPT_FAILED);
    write_hero(t, FIELDS, SCORES(1));
    reload(&running);
    rp_frontend_key(running.host, KEY_R, true);
    assert_true(rp_frontend_advance(running.host, 5.5 / 60));
    rp_frontend_key(running.host, KEY_R, false);
    assert_int_equal(rp_host_tick(running.host), 20);
    play(running.host, 3);
    assert_int_equal(whole(&running, "age"), 13);
    end(&running);
}

TEST(eras_stay_within_the_rewind_limits) {
    game running;
    test_write(t, "game/configs/game.json", "{\"rewind\": {\"megabytes\": 1}}");
    begin(t, &running, SCENE(HERO), NULL);
    const rp_rewind *rewind = &running.host->rewind;
    long blocks = 0;
    for (int i = 0; i < 40; i++) {
        play(running.host, 2);
        write_hero(t, FIELDS, SCORES(1));
        reload(&running);
        assert_in_range(rewind->era_bytes, 1, 1 << 20);
        blocks = i == 19 ? t->live_blocks : blocks;
    }
    assert_int_equal(t->live_blocks, blocks);
    test_write(t, "game/configs/game.json", "{\"rewind\": {\"seconds\": 0.1}}");
    reload(&running);
    play(running.host, 10);
    assert_int_equal(rewind->count, 7);
    assert_int_equal(rewind->era_bytes, 0);
    end(&running);
}

TEST(a_scene_is_applied_as_a_difference) {
    game running;
    begin(
        t, &running,
        SCENE("{\"id\": \"hero\", \"components\": {\"hero\": {\"age\": 100, \"score\": 1}}},"
              "{\"id\": \"old\"}, {\"id\": \"child\", \"parent_id\": \"old\"}, {\"id\": \"shot\"},"
              "{\"id\": \"a\", \"components\": {\"hero\": {}}}, {\"id\": \"b\", \"parent_id\": "
              "\"a\"}"),
        NULL);
    play(running.host, 5);
    rp_entity child = actor(&running, "child");
    assert_ok(rp_entity_despawn(rp_host_world(running.host), actor(&running, "shot")));
    test_write(
        t, "game/scenes/main.json",
        SCENE(
            "{\"id\": \"added\", \"name\": \"Added\", \"components\": {\"hero\": {}}},"
            "{\"id\": \"hero\", \"transform\": {\"position\": [1, 2, 3]}, \"components\":"
            " {\"hero\": {\"age\": 100, \"score\": 50, \"friend\": \"added\", \"label\": \"x\"}}},"
            "{\"id\": \"child\", \"parent_id\": \"added\", \"active\": false},"
            "{\"id\": \"shot\", \"name\": \"Shot\"}, {\"id\": \"a\", \"parent_id\": \"b\"},"
            "{\"id\": \"b\", \"components\": {\"hero\": {}}}"));
    reload(&running);
    play(running.host, 1);
    rp_world *world = rp_host_world(running.host);
    rp_entity added = actor(&running, "added");
    assert_int_equal(whole(&running, "age"), 106);
    assert_int_equal(whole(&running, "score"), 50);
    assert_int_equal(whole(&running, "starts"), 1);
    assert_string_equal(rp_string_text(world, *(rp_string *)field_of(&running, "hero", "label")),
                        "x");
    assert_true(rp_entity_equals(*(rp_entity *)field_of(&running, "hero", "friend"), added));
    assert_true(rp_actor_world_transform(world, actor(&running, "hero")).position.z == 3);
    assert_true(rp_entity_equals(rp_actor_find_named(world, "Added"), added));
    assert_int_equal(*(int64_t *)field_of(&running, "added", "starts"), 1);
    assert_true(rp_entity_is_null(actor(&running, "old")));
    assert_true(rp_entity_is_null(actor(&running, "shot")));
    assert_true(rp_entity_equals(rp_actor_parent(world, child), added));
    assert_false(rp_actor_is_active(world, child));
    assert_true(
        rp_entity_equals(rp_actor_parent(world, actor(&running, "a")), actor(&running, "b")));
    assert_null(field_of(&running, "a", "age"));
    assert_int_equal(*(int64_t *)field_of(&running, "b", "starts"), 1);
    end(&running);
}

static void write_templates(test *t, int score) {
    char text[256];
    snprintf(text, sizeof text,
             SCENE("{\"id\": \"root\", \"components\": {\"hero\": {\"score\": %d}}}"), score);
    test_write(t, "game/prefabs/guard.json", text);
    snprintf(text, sizeof text, "{\"archetypes\": {\"knight\": {\"hero\": {\"score\": %d}}}}",
             score);
    test_write(t, "game/configs/archetypes.json", text);
}

TEST(prefabs_and_archetypes_reach_instances_and_later_spawns) {
    game running;
    write_templates(t, 1);
    begin(t, &running,
          SCENE("{\"id\": \"hero\", \"prefab\": \"guard\"}, {\"id\": \"k\", \"archetype\": "
                "\"knight\"}"),
          NULL);
    play(running.host, 5);
    write_templates(t, 2);
    reload(&running);
    rp_world *world = rp_host_world(running.host);
    rp_actor_spawn(world, &(rp_actor_desc){.id = "later", .archetype = "knight"});
    assert_int_equal(whole(&running, "score"), 2);
    assert_int_equal(whole(&running, "age"), 5);
    assert_int_equal(*(int64_t *)field_of(&running, "k", "score"), 2);
    assert_int_equal(*(int64_t *)field_of(&running, "later", "score"), 2);
    end(&running);
}

#define SETTERS(score) \
    SCENE(HERO \
          ", {\"id\": \"p\", \"prefab\": \"guard\"}, {\"id\": \"k\", \"archetype\": \"knight\"}," \
          "{\"id\": \"own\", \"components\": {\"hero\": {\"score\": " #score "}}}")

TEST(an_edit_counts_even_if_the_default_changes_with_it) {
    game running;
    write_templates(t, 0);
    begin(t, &running, SETTERS(0), NULL);
    play(running.host, 5);
    write_hero(t, "starts = 0, age = 0, score = 30", SCORES(1));
    write_templates(t, 30);
    test_write(t, "game/scenes/main.json", SETTERS(30));
    reload(&running);
    for (uint64_t tick = 5; tick > 2; tick -= 2) {
        go_back_to(&running, tick);
        assert_int_equal(whole(&running, "score"), 0);
        assert_int_equal(*(int64_t *)field_of(&running, "own", "score"), 30);
        assert_int_equal(*(int64_t *)field_of(&running, "p", "score"), 30);
        assert_int_equal(*(int64_t *)field_of(&running, "k", "score"), 30);
    }
    end(&running);
}

TEST(configs_apply_at_once_or_by_a_restart) {
    game running;
    begin(t, &running, SCENE(HERO), NULL);
    rp_frontend_key(running.host, KEY_A, true);
    play(running.host, 5);
    test_write(t, "game/configs/input.json", "{\"actions\": {\"jump\": \"key:a\"}}");
    test_write(t, "game/configs/game.json",
               "{\"resources\": {\"physics_settings\": {\"gravity\": [0, -2, 0]}}}");
    reload(&running);
    play(running.host, 3);
    assert_int_equal(whole(&running, "score"), 3);
    assert_true(RP_GET_RESOURCE(rp_host_world(running.host), rp_physics_settings)->gravity.y == -2);
    test_write(t, "game/configs/game.json", "{\"window\": {\"width\": 640}}");
    reload(&running);
    assert_false(rp_host_must_restart(running.host));
    assert_int_equal(rp_frontend_window_options(running.host).width, 640);
    test_write(t, "game/configs/game.json", "{\"tick_rate\": 30}");
    reload(&running);
    assert_true(rp_host_must_restart(running.host) && rp_host_has_ended(running.host));
    end(&running);
}

TEST(a_failed_reload_changes_nothing_and_holds_back_a_restart) {
    game running;
    begin(t, &running, SCENE(HERO "," BOX), NULL);
    play(running.host, 5);
    uint64_t hash = hash_of(running.host);
    const char *mistakes[][3] = {
        {"game/scripts/hero.lua", "return { fields = ", "hero.lua:1"},
        {"game/scripts/hero.lua", "", "must return a table"},
        {"game/scenes/main.json", "{\"actors\": [", "main.json:1"},
    };
    for (size_t i = 0; i < RP_COUNT(mistakes); i++) {
        write_hero(t, FIELDS, SCORES(1));
        test_write(t, mistakes[i][0], mistakes[i][1]);
        rp_frontend_restart(running.host);
        await(&running, &running.failures);
        assert_contains(rp_host_reload_problems(running.host), mistakes[i][2]);
        assert_int_equal(hash_of(running.host), hash);
        assert_false(rp_host_has_ended(running.host));
        take_diagnostic(t, RP_CODE_RELOAD_FAILED);
        test_forget_diagnostics(t);
    }
    test_write(t, "game/scenes/main.json", SCENE(HERO "," BOX));
    reload(&running);
    assert_string_equal(rp_host_reload_problems(running.host), "");
    assert_int_equal(hash_of(running.host), hash);
    assert_true(rp_host_must_restart(running.host));
    end(&running);
}

TEST(a_component_is_dropped_only_once_no_document_names_it) {
    game running;
    begin(t, &running, SCENE(HERO), NULL);
    play(running.host, 5);
    assert_int_equal(remove(test_path(t, "game/scripts/hero.lua")), 0);
    await(&running, &running.failures);
    assert_contains(take_diagnostic(t, RP_CODE_RELOAD_FAILED).message, "no code declares hero");
    test_forget_diagnostics(t);
    assert_int_equal(whole(&running, "age"), 5);
    test_write(t, "game/scenes/main.json", SCENE("{\"id\": \"hero\"}"));
    reload(&running);
    assert_contains(take_diagnostic(t, RP_CODE_DATA_DROPPED).message, "hero is dropped");
    assert_null(rp_world_find_type(rp_host_world(running.host), "hero"));
    end(&running);
}

// A reload makes thousands of allocations. Trying all of them would take a sanitiser minutes.
#ifdef RP_IS_SANITISED
#define NEXT(n) ((n) + 1 + (n) / 100)
#else
#define NEXT(n) ((n) + 1)
#endif

// With no failure, the first round gives the hash that a reload should end on.
static void fail_each_step(test *t, void (*make_fail)(test *, long), bool (*has_failed)(test *)) {
    uint64_t reloaded = 0;
    for (long n = 0, failed = true; failed; n = NEXT(n)) {
        game running;
        begin(t, &running, SCENE(HERO), NULL);
        play(running.host, 3);
        uint64_t earlier = hash_of(running.host);
        test_write(t, "game/scenes/main.json", SCENE(HERO ", {\"id\": \"more\"}"));
        make_fail(t, n);
        rp_frontend_advance(running.host, 0);
        failed = has_failed(t) || n == 0;
        reloaded = n == 0 ? hash_of(running.host) : reloaded;
        assert_true(running.reloads == 1 || (failed && t->diagnostic_count > 0));
        assert_int_equal(hash_of(running.host), running.reloads ? reloaded : earlier);
        test_forget_diagnostics(t);
        end(&running);
    }
}

TEST(a_reload_is_whole_or_undone_when_any_allocation_fails) {
    fail_each_step(t, test_fail_allocation, test_allocation_failed);
}

TEST(a_reload_is_whole_or_undone_when_any_file_operation_fails) {
    fail_each_step(t, test_fail_file_operation, test_file_operation_failed);
}

TEST(a_recording_goes_on_across_a_reload) {
    game running;
    char path[512];
    snprintf(path, sizeof path, "%s", test_path(t, "run.rec"));
    begin(t, &running, SCENE(HERO "," BOX), path);
    play_with_a_jump(&running);
    go_back_to(&running, 5);
    test_write(t, "game/scenes/main.json", SCENE(HERO "," BOX ", {\"id\": \"late\"}"));
    reload(&running);
    play_out(&running);
    assert_ok(rp_host_finish(running.host));
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, path, &recording));
    assert_int_equal(replay_to_end(running.project, &recording), hash_of(running.host));
    rp_recording_close(&recording);
    end(&running);
}

TEST_MAIN(TEST_CASE(rewound_input_plays_out_on_the_new_code),
          TEST_CASE(a_key_replays_forward_until_the_player_takes_over),
          TEST_CASE(playing_on_after_a_rewind_drops_the_rewound_input),
          TEST_CASE(the_history_is_migrated_through_several_reloads),
          TEST_CASE(the_history_follows_one_rename_after_another),
          TEST_CASE(a_held_key_rewinds_to_before_a_fault_and_its_fix),
          TEST_CASE(eras_stay_within_the_rewind_limits),
          TEST_CASE(a_scene_is_applied_as_a_difference),
          TEST_CASE(prefabs_and_archetypes_reach_instances_and_later_spawns),
          TEST_CASE(an_edit_counts_even_if_the_default_changes_with_it),
          TEST_CASE(configs_apply_at_once_or_by_a_restart),
          TEST_CASE(a_failed_reload_changes_nothing_and_holds_back_a_restart),
          TEST_CASE(a_component_is_dropped_only_once_no_document_names_it),
          TEST_CASE(a_reload_is_whole_or_undone_when_any_allocation_fails),
          TEST_CASE(a_reload_is_whole_or_undone_when_any_file_operation_fails),
          TEST_CASE(a_recording_goes_on_across_a_reload))
