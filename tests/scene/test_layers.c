// Loading scenes while a game runs: queueing, budgets, gates, hooks and failures. Labels: hashes
#include "reprise/layer.h"
#include "reprise/scene.h"
#include "scene/fixture.h"
#include "sim/stage.h"

#include <stdlib.h>
#include <unistd.h>

// clang-format off
#define Lamp_FIELDS(F) F(i32, ticks, 0)
// clang-format on
RP_COMPONENT(Lamp);

#define LAMP_HOOK(hook) \
    static void lamp_##hook(rp_context *cx, Lamp *self) { \
        (void)self; \
        log_add(#hook ":%s ", id_of(cx->world, cx->entity)); \
    }
LAMP_HOOK(awake)
LAMP_HOOK(start)
LAMP_HOOK(on_destroy)

static void lamp_update(rp_context *cx, Lamp *self) {
    (void)cx;
    self->ticks++;
}
RP_BEHAVIOUR(Lamp, .awake = lamp_awake, .start = lamp_start, .update = lamp_update,
             .on_destroy = lamp_on_destroy);

#define GAME_HOOK(hook) \
    static void hook(rp_context *cx, const char *key) { \
        (void)cx; \
        log_add(#hook ":%s ", key); \
    }
GAME_HOOK(scene_will_unload)
GAME_HOOK(scene_loaded)
GAME_HOOK(loaded)
GAME_HOOK(ready)
GAME_HOOK(will_unload)
GAME_HOOK(failed)

static void stage(rp_context *cx, const char *key, rp_layer_stage reached) {
    (void)cx, (void)key;
    log_add("%d ", (int)reached);
}
RP_GAME(.on_scene_will_unload = scene_will_unload, .on_scene_loaded = scene_loaded,
        .on_layer_loaded = loaded, .on_layer_ready = ready, .on_layer_will_unload = will_unload,
        .on_layer_failed = failed, .on_layer_stage = stage);

RP_MODULE(town);

#define LAMP(id) "{'id': '" id "', 'components': {'lamp': {}}}"
#define ADDITIVE(...) (&(rp_layer_desc){.mode = RP_LAYER_ADDITIVE, __VA_ARGS__})

static rp_sim *make_sim(test *t) {
    const char *first = write_json(t, "first.json", SCENE(LAMP("old")));
    assert_int_equal(chdir(t->folder), 0);
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    require(sim);
    assert_ok(rp_layers_install(sim));
    assert_ok(rp_sim_add_module(sim, &town_module));
    assert_ok(rp_scene_load(rp_sim_world(sim), first, NULL));
    run(sim, 1);
    return sim;
}

static rp_sim *make_town(test *t) {
    write_json(t, "inn.json", SCENE(LAMP("a") "," LAMP("b")));
    return make_sim(t);
}

static void write_crowd(test *t, const char *key, int count) {
    char name[32], text[16384];
    int size =
        snprintf(text, sizeof text, "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [");
    for (int i = 0; i < count; i++) {
        size += snprintf(text + size, sizeof text - (size_t)size, "%s{\"id\": \"%s%d\"}",
                         i ? "," : "", key, i);
    }
    snprintf(text + size, sizeof text - (size_t)size, "]}");
    snprintf(name, sizeof name, "%s.json", key);
    test_write(t, name, text);
}

static rp_layer_state state(const rp_world *world, const char *key) {
    return rp_layer_status(world, key).state;
}

static bool has(const rp_world *world, const char *id) {
    return !rp_entity_is_null(rp_actor_find(world, id));
}

TEST(a_layer_comes_after_its_delay_through_each_stage_and_goes_whole) {
    rp_sim *sim = make_town(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_layer_load(world, "inn", ADDITIVE()));
    assert_int_equal(state(world, "inn"), RP_LAYER_QUEUED);
    assert_string_equal(run(sim, 6), "");
    assert_string_equal(run(sim, 1), "1 ");
    assert_string_equal(run(sim, 1), "2 ");
    assert_string_equal(run(sim, 1), "3 ready:inn awake:a awake:b start:a start:b 4 loaded:inn ");
    rp_layer_info info = rp_layer_status(world, "inn");
    assert_true(info.state == RP_LAYER_LOADED && info.stage == RP_LAYER_ALL && info.actors == 2);
    assert_string_equal(rp_layer_of(world, rp_actor_find(world, "a")), "inn");
    assert_string_equal(rp_layer_of(world, rp_actor_find(world, "old")), "");

    assert_ok(rp_layer_adopt(world, rp_actor_spawn(world, &(rp_actor_desc){.id = "guest"}), "inn"));
    assert_ok(rp_layer_adopt(world, rp_actor_find(world, "b"), NULL));
    assert_true(rp_layer_unload(world, "inn"));
    assert_string_equal(run(sim, 2), "will_unload:inn on_destroy:a ");
    assert_true(!has(world, "guest") && has(world, "b") && has(world, "old"));
    assert_int_equal(state(world, "inn"), RP_LAYER_ABSENT);
    assert_false(rp_layer_unload(world, "inn"));
    rp_sim_destroy(sim);
}

TEST(a_gated_layer_stays_out_of_play_until_it_is_presented) {
    rp_sim *sim = make_town(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_layer_load(world, "inn", ADDITIVE(.is_gated = true)));
    assert_string_equal(run(sim, 50), "1 2 3 ready:inn ");
    assert_int_equal(state(world, "inn"), RP_LAYER_WAITING);
    assert_false(rp_actor_is_active(world, rp_actor_find(world, "a")));
    assert_true(rp_layer_present(world, "inn"));
    assert_string_equal(run(sim, 1), "awake:a awake:b start:a start:b 4 loaded:inn ");
    assert_int_equal(OF(world, "a", Lamp)->ticks, 1);
    rp_sim_destroy(sim);
}

TEST(four_jobs_run_at_once_by_priority_and_one_for_each_key) {
    const char *const keys[] = {"p", "q", "r", "s", "t", "u"};
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    for (int i = 0; i < 6; i++) {
        write_crowd(t, keys[i], 3);
        assert_ok(rp_layer_load(world, keys[i], ADDITIVE(.priority = 10 - i)));
    }
    assert_ok(rp_layer_load(world, "p", ADDITIVE(.priority = -1)));
    run(sim, 1);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(state(world, keys[i]),
                         i == 1 || i == 2 ? RP_LAYER_QUEUED : RP_LAYER_LOADING);
    }
    run(sim, 20);
    assert_ok(rp_layer_load(world, "p", ADDITIVE()));
    run(sim, 20);
    assert_int_equal(rp_actor_count(world), 1 + 6 * 3);
    rp_sim_destroy(sim);
}

TEST(spawning_and_despawning_keep_to_the_budget) {
    write_crowd(t, "crowd", 300);
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    RP_EDIT_RESOURCE(world, rp_layer_settings)->budget = 20;
    assert_ok(rp_layer_load(world, "crowd", ADDITIVE()));
    for (int pass = 0; pass < 2; pass++) {
        float progress = 0;
        for (int tick = 0; tick < 60; tick++) {
            long before = (long)rp_actor_count(world);
            run(sim, 1);
            assert_true(labs((long)rp_actor_count(world) - before) <= 20);
            assert_true(rp_layer_status(world, "crowd").progress >= progress);
            progress = rp_layer_status(world, "crowd").progress;
        }
        assert_int_equal(rp_actor_count(world), pass ? 1 : 301);
        rp_layer_unload(world, "crowd");
    }
    rp_sim_destroy(sim);
}

TEST(a_load_that_is_cancelled_at_any_tick_leaves_nothing) {
    rp_sim *sim = make_town(t);
    rp_world *world = rp_sim_world(sim);
    RP_EDIT_RESOURCE(world, rp_layer_settings)->budget = 1;
    for (int wait = 0; wait < 16; wait++) {
        assert_ok(rp_layer_load(world, "inn", ADDITIVE(.is_gated = true)));
        run(sim, wait);
        assert_true(rp_layer_cancel(world, "inn"));
        assert_string_equal(run(sim, 8), "");
        assert_int_equal(rp_actor_count(world), 1);
        assert_int_equal(state(world, "inn"), RP_LAYER_ABSENT);
    }
    rp_sim_destroy(sim);
}

TEST(a_layer_that_unloads_and_loads_in_one_tick_has_no_conflict) {
    rp_sim *sim = make_town(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_layer_load(world, "inn", ADDITIVE()));
    run(sim, 12);
    rp_entity before = rp_actor_find(world, "a");
    assert_true(rp_layer_unload(world, "inn"));
    assert_ok(rp_layer_load(world, "inn", ADDITIVE()));
    assert_contains(run(sim, 14), "loaded:inn");
    assert_true(!rp_entity_is_alive(world, before) && has(world, "a"));
    assert_int_equal(rp_actor_count(world), 3);
    assert_int_equal(t->diagnostic_count, 0);
    rp_sim_destroy(sim);
}

TEST(a_replace_takes_all_but_survivors_and_what_was_asked_for_after_it) {
    write_json(t, "field.json", SCENE(LAMP("new")));
    write_crowd(t, "later", 1);
    rp_sim *sim = make_town(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_layer_load(world, "inn", ADDITIVE()));
    run(sim, 12);
    rp_entity hero = rp_actor_spawn(world, &(rp_actor_desc){.id = "hero"});
    assert_non_null(rp_component_add(world, hero, &rp_survivor_type, NULL));
    assert_ok(rp_layer_load(world, "field", NULL));
    assert_ok(rp_layer_load(world, "later", ADDITIVE()));
    const char *log = run(sim, 30);
    assert_contains(
        log, "scene_will_unload:field will_unload:inn 1 on_destroy:b on_destroy:a on_destroy:old ");
    assert_contains(log, "ready:field awake:new start:new 4 scene_loaded:field ");
    assert_true(rp_entity_is_alive(world, hero) && has(world, "new") && has(world, "later0"));
    assert_int_equal(rp_actor_count(world), 3);
    assert_int_equal(state(world, "inn"), RP_LAYER_ABSENT);
    rp_sim_destroy(sim);
}

TEST(the_old_scene_runs_while_a_replace_waits_at_its_gate) {
    write_json(t, "field.json", SCENE(LAMP("old") "," LAMP("new")));
    rp_sim *sim = make_town(t);
    rp_world *world = rp_sim_world(sim);
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(rp_layer_load(world, "field", &(rp_layer_desc){.is_gated = true}));
        assert_string_equal(run(sim, 30), "ready:field ");
        assert_true(state(world, "field") == RP_LAYER_WAITING &&
                    rp_layer_status(world, "field").progress == 1);
        assert_true(pass || rp_layer_cancel(world, "field"));
    }
    assert_ok(rp_layer_load(world, "inn", ADDITIVE()));
    assert_contains(run(sim, 10), "loaded:inn");
    assert_int_equal(OF(world, "old", Lamp)->ticks, 71);
    assert_true(rp_layer_present(world, "field"));
    assert_contains(
        run(sim, 5),
        "on_destroy:old 2 3 awake:old awake:new start:old start:new 4 scene_loaded:field ");
    rp_sim_destroy(sim);
}

static void hang(rp_world *world, const char *id, const char *parent) {
    assert_ok(rp_actor_set_parent(world, rp_actor_find(world, id), rp_actor_find(world, parent),
                                  RP_KEEP_WORLD));
}

TEST(a_passenger_does_not_join_a_layer_and_what_is_carried_off_stays_out_of_it) {
    write_json(t, "inn.json",
               SCENE(LAMP("lift") "," LAMP("mug") "," LAMP("cup") "," LAMP(
                   "jug") ", {'id': 'rope', 'parent_id': 'lift'}"));
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_layer_load(world, "inn", ADDITIVE()));
    run(sim, 12);
    hang(world, "old", "lift");
    hang(world, "old", "");
    hang(world, "rope", "");
    hang(world, "mug", "old");
    hang(world, "cup", "old");
    hang(world, "cup", "");
    assert_ok(rp_layer_adopt(world, rp_actor_find(world, "jug"), NULL));
    assert_true(rp_layer_unload(world, "inn"));
    assert_string_equal(run(sim, 2), "will_unload:inn on_destroy:lift ");
    assert_false(has(world, "rope"));
    assert_ok(rp_layer_load(world, "inn", ADDITIVE()));
    assert_string_equal(run(sim, 12), "1 2 3 ready:inn awake:lift start:lift 4 loaded:inn ");
    assert_int_equal(rp_actor_count(world), 6);
    rp_sim_destroy(sim);
}

TEST(a_survivor_and_all_it_carries_take_the_places_of_a_new_scenes_actors) {
    write_json(t, "prefabs/orc.json",
               "{'kind': 'reprise.prefab', 'version': 1, 'actors': [{'id': 'orc', 'components': "
               "{'link': {'target': 'axe'}}},"
               " {'id': 'axe', 'parent_id': 'orc'}, {'id': 'blade', 'parent_id': 'axe'}, {'id': "
               "'hat', 'parent_id': 'orc'}]}");
    write_json(
        t, "camp.json",
        SCENE(LAMP("old") ", {'id': 'orc', 'prefab': 'orc'}, {'id': 'torch', 'parent_id': 'old'}"));
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_scene_load_prefabs(world, "prefabs", NULL));
    assert_non_null(rp_component_add(world, rp_actor_find(world, "old"), &rp_survivor_type, NULL));
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(rp_layer_load(world, "camp", NULL));
        assert_contains(run(sim, 20), "scene_loaded:camp");
        assert_contains(take_diagnostic(t, RP_CODE_LAYER_FAILED).message, "\"torch\"");
        assert_int_equal(rp_actor_count(world), 5);
        assert_true(
            rp_entity_equals(OF(world, "orc", Link)->target, rp_actor_find(world, "orc/axe")));
        hang(world, "orc/axe", "old");
    }
    rp_sim_destroy(sim);
}

TEST(a_failed_replace_leaves_the_old_scene_running) {
    write_json(t, "torn.json", "{'kind': 'reprise.scene', 'version': 1, 'actors': [{'id'");
    write_json(t, "wrong.json", SCENE("{'id': 'a', 'components': {'lamp': {'ticks': 'x'}}}"));
    write_json(t, "orphan.json", SCENE("{'id': 'a', 'parent_id': 'old'}"));
    write_json(t, "twins.json", SCENE("{'id': 'a'}, {'id': 'a'}"));
    const char *const keys[] = {"missing", "torn", "wrong", "orphan", "twins"};
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    for (int i = 0; i < (int)RP_COUNT(keys); i++) {
        char log[32];
        snprintf(log, sizeof log, "failed:%s ", keys[i]);
        assert_ok(rp_layer_load(world, keys[i], NULL));
        assert_string_equal(run(sim, 20), log);
        assert_int_equal(state(world, keys[i]), RP_LAYER_FAILED);
        assert_int_equal(OF(world, "old", Lamp)->ticks, 21 + 20 * i);
        assert_contains(t->diagnostics[0].file, keys[i]);
        test_forget_diagnostics(t);
    }
    write_json(t, "missing.json", SCENE(LAMP("found")));
    assert_ok(rp_layer_load(world, "missing", NULL));
    assert_contains(run(sim, 20), "scene_loaded:missing");
    rp_sim_destroy(sim);
}

TEST(a_layer_whose_id_is_taken_fails_and_takes_back_what_it_spawned) {
    write_json(t, "clash.json", SCENE(LAMP("first") "," LAMP("old")));
    rp_sim *sim = make_sim(t);
    assert_ok(rp_layer_load(rp_sim_world(sim), "clash", ADDITIVE()));
    assert_string_equal(run(sim, 20), "failed:clash ");
    assert_contains(take_diagnostic(t, RP_CODE_LAYER_FAILED).message, "\"old\"");
    assert_int_equal(rp_actor_count(rp_sim_world(sim)), 1);
    test_forget_diagnostics(t);
    rp_sim_destroy(sim);
}

TEST(a_key_cannot_leave_the_scenes) {
    const char *const keys[] = {"",     "../x", "/etc/x",   "a/../../x",
                                "a//b", "a\\b", "inn.json", NULL};
    rp_sim *sim = make_sim(t);
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        assert_int_equal(rp_layer_load(rp_sim_world(sim), keys[i], NULL), RP_BAD_INPUT);
        take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    }
    rp_sim_destroy(sim);
}

static void direct(rp_world *world, int tick) {
    if (tick == 0) {
        RP_EDIT_RESOURCE(world, rp_layer_settings)->budget = 8;
        RP_EDIT_RESOURCE(world, rp_layer_settings)->loading_budget = 16;
        rp_layer_load(world, "crowd", ADDITIVE());
        rp_layer_load(world, "inn", ADDITIVE(.is_gated = true));
    } else if (tick == 30) {
        rp_layer_present(world, "inn");
        rp_layer_unload(world, "crowd");
    } else if (tick == 33) {
        rp_layer_load(world, "field", &(rp_layer_desc){.is_gated = true});
    } else if (tick == 42) {
        rp_layer_present(world, "field");
    }
}

static uint64_t play_from(rp_sim *sim, int tick, int end) {
    for (; tick < end; tick++) {
        direct(rp_sim_world(sim), tick);
        run(sim, 1);
    }
    return rp_world_hash(rp_sim_world(sim));
}

TEST(a_restore_or_a_save_at_any_tick_ends_on_the_same_hash) {
    enum {
        END = 70
    };
    write_crowd(t, "crowd", 60);
    write_crowd(t, "field", 50);
    rp_sim *sim = make_town(t), *other = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    uint64_t hash = play_from(other, 0, END);
    assert_int_equal(rp_actor_count(rp_sim_world(other)), 50);
    for (int tick = 0; tick < END; play_from(sim, tick, tick + 1), tick++) {
        rp_checkpoint *here = rp_world_checkpoint(world);
        assert_ok(rp_world_save(world, "a.save"));
        assert_true(play_from(sim, tick, END) == hash);
        assert_ok(rp_world_restore(world, here));
        rp_checkpoint_destroy(here);
        assert_ok(rp_world_load(rp_sim_world(other), "a.save"));
        assert_true(play_from(other, tick, END) == hash);
    }
    rp_sim_destroy(other);
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(a_layer_comes_after_its_delay_through_each_stage_and_goes_whole),
          TEST_CASE(a_gated_layer_stays_out_of_play_until_it_is_presented),
          TEST_CASE(four_jobs_run_at_once_by_priority_and_one_for_each_key),
          TEST_CASE(spawning_and_despawning_keep_to_the_budget),
          TEST_CASE(a_load_that_is_cancelled_at_any_tick_leaves_nothing),
          TEST_CASE(a_layer_that_unloads_and_loads_in_one_tick_has_no_conflict),
          TEST_CASE(a_replace_takes_all_but_survivors_and_what_was_asked_for_after_it),
          TEST_CASE(the_old_scene_runs_while_a_replace_waits_at_its_gate),
          TEST_CASE(a_passenger_does_not_join_a_layer_and_what_is_carried_off_stays_out_of_it),
          TEST_CASE(a_survivor_and_all_it_carries_take_the_places_of_a_new_scenes_actors),
          TEST_CASE(a_failed_replace_leaves_the_old_scene_running),
          TEST_CASE(a_layer_whose_id_is_taken_fails_and_takes_back_what_it_spawned),
          TEST_CASE(a_key_cannot_leave_the_scenes),
          TEST_CASE(a_restore_or_a_save_at_any_tick_ends_on_the_same_hash))
