// Editing assets under a running game, and replaying what was recorded meanwhile.
#include "cook/project.h"
#include "host/state.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct game {
    rp_project *project;
    rp_host *host;
    int reloads, failures;
} game;

static void count_reloads(void *listener, const rp_host *host, rp_reload_event event) {
    (void)host;
    game *running = listener;
    running->reloads += event == RP_RELOAD_DONE;
    running->failures += event == RP_RELOAD_FAILED;
}

#define HERO(step) \
    "return {fields = {age = 0, reloads = 0}, update = function(self) self.age = self.age " \
    "+ " #step " end, on_reload = function(self) self.reloads = self.reloads + 1 end}"

static void begin(test *t, game *running) {
    t->services.files = rp_services_default().files; // The test's own are for one thread.
    write_project(t);
    test_write(t, "game/scripts/hero.lua", HERO(1));
    test_write(
        t, "game/scenes/main.json",
        SCENE(DRAWS("rock",
                    MODEL("./models/rock")) ",{\"id\": \"hero\", \"components\": {\"hero\": {}}}"));
    *running = (game){.project = rp_project_open(&t->services, test_path(t, "game"))};
    require(running->project);
    const char *recording =
        rp_arena_format(&running->project->arena, "%s", test_path(t, "run.replay"));
    running->host = start_host((rp_host_desc){.project = running->project,
                                              .watched = running->project,
                                              .on_reload = count_reloads,
                                              .listener = running,
                                              .record_to = recording,
                                              .has_player = true});
    play(running->host, 5);
}

static uint64_t end(game *running) {
    play(running->host, 5);
    uint64_t hash = hash_of(running->host);
    assert_ok(rp_host_finish(running->host));
    rp_host_destroy(running->host);
    rp_project_close(running->project);
    return hash;
}

static bool is_busy(const rp_reloader *reloader) {
    return reloader->is_cooking || reloader->saving.has_changed[RP_PART_ASSETS] ||
           reloader->saving.has_changed[RP_PART_CONTENT];
}

// Writes a file, and waits for all that follows. No time passes in the game meanwhile.
static void edit(test *t, game *running, const char *name, const char *text) {
    test_write(t, name, text);
    int tries = 0;
    do {
        require(tries++ < 60000);
        usleep(1000);
        rp_frontend_advance(running->host, 0);
    } while (is_busy(running->host->reloader));
}

static rp_world *world_of(const game *running) {
    return rp_host_world(running->host);
}

// Replays on the project as it is now. `heights` gets the rock's at every fifth tick.
static rp_replay_review replay(test *t, float *heights) {
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "run.replay"), &recording));
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    rp_replay_review review = {0};
    rp_host *host =
        start_host((rp_host_desc){.project = project, .replay = &recording, .review = &review});
    while (!rp_host_has_ended(host)) {
        heights[rp_host_tick(host) / 5] = height_of(rp_host_world(host), ROCK);
        assert_ok(rp_host_step(host));
    }
    assert_false(rp_host_has_diverged(host) || review.code_differs);
    assert_int_equal(review.unchecked_ticks, 0);
    rp_host_destroy(host);
    rp_project_close(project);
    rp_recording_close(&recording);
    return review;
}

TEST(looks_are_replaced_under_the_same_simulation) {
    game running;
    begin(t, &running);
    const rp_sim *sim = rp_host_sim(running.host);
    uint64_t hash = hash_of(running.host), revision = rp_assets_revision(world_of(&running));
    const rp_asset_data *rock = rp_assets_find_address(world_of(&running), ROCK, RP_ASSET_MODEL);
    assert_true(roughness_of(world_of(&running), STONE) == 0.25f);
    assert_true(roughness_of(world_of(&running), STONE "2") == 0);
    take_diagnostic(t, RP_CODE_MISSING_ASSET);

    edit(t, &running, "game/assets/materials/stone.material.json", MATERIAL(0.5));
    edit(t, &running, "game/assets/materials/stone2.material.json", MATERIAL(0.75));
    assert_true(roughness_of(world_of(&running), STONE) == 0.5f);
    assert_true(roughness_of(world_of(&running), STONE "2") == 0.75f);
    assert_ptr_equal(rp_assets_find_address(world_of(&running), ROCK, RP_ASSET_MODEL), rock);
    assert_int_not_equal(rp_assets_revision(world_of(&running)), revision);

    edit(t, &running, "game/assets/models/paint.mtl", PAINT(0));
    rock = rp_assets_find_address(world_of(&running), ROCK, RP_ASSET_MODEL);
    assert_true(rock->model.materials[rock->model.parts[0].material].color.r == 0);
    edit(t, &running, "game/assets/notes.txt", "no asset");
    assert_int_equal(running.reloads, 3);
    assert_ptr_equal(rp_host_sim(running.host), sim);
    assert_int_equal(hash_of(running.host), hash);

    hash = end(&running);
    float heights[2];
    rp_replay_review review = replay(t, heights);
    assert_true(review.hash == hash && review.ticks_on_kept_code == 0);
    assert_nothing_reported(t);
}

TEST(a_recording_replays_on_the_models_that_it_was_made_with) {
    game running;
    begin(t, &running);
    const rp_asset_data *stone =
        rp_assets_find_address(world_of(&running), STONE, RP_ASSET_MATERIAL);
    uint64_t hash = hash_of(running.host);
    edit(t, &running, "game/assets/models/rock.obj", TRIANGLE(3));
    assert_true(height_of(world_of(&running), ROCK) == 3);
    assert_int_not_equal(hash_of(running.host), hash); // on_reload has counted.
    assert_ptr_equal(rp_assets_find_address(world_of(&running), STONE, RP_ASSET_MATERIAL), stone);
    play(running.host, 5);

    // The old model stands in for a broken one, also across a reload of something else.
    edit(t, &running, "game/assets/models/rock.obj", "broken");
    take_diagnostic(t, RP_CODE_BAD_ASSET);
    edit(t, &running, "game/scripts/hero.lua", HERO(2));
    assert_true(height_of(world_of(&running), ROCK) == 3);
    play(running.host, 5);
    edit(t, &running, "game/assets/models/rock.obj", TRIANGLE(4));
    assert_true(running.reloads == 3 && running.failures == 0);
    hash = end(&running);

    cook(t); // It sweeps.
    float heights[4];
    rp_replay_review review = replay(t, heights);
    assert_int_equal(review.hash, hash);
    assert_true(review.ticks_on_kept_code > 0);
    assert_memory_equal(heights, ((float[]){2, 3, 3, 4}), sizeof heights);
    assert_nothing_reported(t);
}

#define HUNG(id, joint) \
    ",{\"id\": \"" id "\", \"parent_id\": \"rock\", \"parent_joint\": \"" joint "\"}"
#define ROCK_WITH(children) SCENE(DRAWS("rock", MODEL("./models/rock")) children)

static const char *joint_of(const game *running, const char *id) {
    rp_entity actor = rp_actor_find(world_of(running), id);
    assert_int_equal(rp_actor_parent(world_of(running), actor).index,
                     rp_actor_find(world_of(running), "rock").index);
    return rp_actor_parent_joint(world_of(running), actor);
}

TEST(an_edited_scene_hangs_its_actors_from_their_joints) {
    game running;
    begin(t, &running);
    const char *scene = "game/scenes/main.json";
    edit(t, &running, scene, ROCK_WITH(HUNG("hero", "top") HUNG("hat", "top") HUNG("bag", "top")));
    assert_string_equal(joint_of(&running, "hero"), "top"); // It had no parent.
    assert_string_equal(joint_of(&running, "hat"), "top");  // It is new.

    edit(t, &running, scene,
         ROCK_WITH(HUNG("hero", "side")
                       HUNG("hat", "top") ",{\"id\": \"bag\", \"parent_id\": \"rock\"}"));
    assert_string_equal(joint_of(&running, "hero"), "side");
    assert_string_equal(joint_of(&running, "hat"), "top");
    assert_string_equal(joint_of(&running, "bag"), "");
    end(&running);
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_JOINT).message, "rock");
}

static uint32_t count_voices(rp_host *host) {
    return rp_frontend_hear(host)->voice_count;
}

TEST(a_replay_ends_its_one_shots_where_it_jumps_to_a_keyframe) {
    static const char wave[44 + 8000] = "RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0"
                                        "\x40\x1f\0\0\1\0\x08\0data\x40\x1f"; // One second.
    game running;
    begin(t, &running);
    assert_ok(rp_file_write(&t->services, test_path(t, "game/assets/hum.wav"), wave, sizeof wave));
    edit(t, &running, "game/scripts/hero.lua",
         "return {update = function(_, cx) if cx.tick == 6 then cx:play_sound('asset://./hum') end "
         "end}");
    play(running.host, 5);
    edit(t, &running, "game/scripts/hero.lua", "return {}");
    end(&running);

    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, "run.replay"), &recording));
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    rp_host *host =
        start_host((rp_host_desc){.project = project, .replay = &recording, .has_player = true});
    play(host, 9);
    assert_int_equal(count_voices(host), 1);
    play(host, 2);
    assert_int_equal(count_voices(host), 0);
    rp_host_destroy(host);
    rp_project_close(project);
    rp_recording_close(&recording);
}

// When a watcher loses events anything may have changed, but a lone scene has no assets or code.
TEST(a_scene_with_no_project_outlasts_a_flood_of_changes_beside_it) {
    t->services.files = rp_services_default().files;
    t->services.cooker = &rp_default_cooker;
    game running = {.project =
                        rp_project_open(&t->services, test_write(t, "alone.json", SCENE("")))};
    require(running.project);
    running.host = start_host((rp_host_desc){.project = running.project,
                                             .watched = running.project,
                                             .on_reload = count_reloads,
                                             .listener = &running,
                                             .has_player = true});
    int logs[] = {open(test_write(t, "a.log", ""), O_WRONLY),
                  open(test_write(t, "b.log", ""), O_WRONLY)};
    require(logs[0] >= 0 && logs[1] >= 0);
    for (int i = 0; i < 17000; i++) {
        require(write(logs[i % 2], "x", 1) == 1);
    }
    close(logs[0]);
    close(logs[1]);
    edit(t, &running, "alone.json", SCENE("{\"id\": \"new\"}"));
    assert_false(rp_entity_is_null(rp_actor_find(world_of(&running), "new")));
    assert_int_equal(running.failures, 0);
    end(&running);
    assert_nothing_reported(t);
}

TEST(a_running_game_is_told_once_of_a_file_that_is_left_out) {
    game running;
    begin(t, &running);
    edit(t, &running, "game/assets/models/cube.obj", TRIANGLE(1));
    assert_contains(take_diagnostic(t, RP_CODE_DUPLICATE_ASSET).file, "cube.obj");
    edit(t, &running, "game/assets/models/gem.obj", TRIANGLE(1));
    assert_contains(take_diagnostic(t, RP_CODE_DUPLICATE_ASSET).file, "gem.obj");
    edit(t, &running, "game/assets/materials/stone.material.json", MATERIAL(0.5));
    assert_nothing_reported(t);
    end(&running);
}

TEST(a_layout_reloads_unless_it_has_errors) {
    game running;
    begin(t, &running);
    edit(t, &running, "game/configs/layout.json", "{\"packs\": [{\"name\": \"no good\"}]}");
    assert_contains(rp_host_reload_problems(running.host), "layout.json:1:21");
    assert_true(running.failures == 1 && height_of(world_of(&running), ROCK) == 2);
    test_forget_diagnostics(t);
    edit(t, &running, "game/configs/layout.json", "{\"packs\": [{\"name\": \"all\"}]}");
    assert_string_equal(rp_host_reload_problems(running.host), "");
    assert_true(height_of(world_of(&running), "asset://all/models/rock") == 2);
    end(&running);
}

TEST_MAIN(TEST_CASE(looks_are_replaced_under_the_same_simulation),
          TEST_CASE(a_recording_replays_on_the_models_that_it_was_made_with),
          TEST_CASE(an_edited_scene_hangs_its_actors_from_their_joints),
          TEST_CASE(a_replay_ends_its_one_shots_where_it_jumps_to_a_keyframe),
          TEST_CASE(a_scene_with_no_project_outlasts_a_flood_of_changes_beside_it),
          TEST_CASE(a_running_game_is_told_once_of_a_file_that_is_left_out),
          TEST_CASE(a_layout_reloads_unless_it_has_errors))
