// The cells of a partition as they come and go, and what is kept of their actors. Labels: hashes
#include "cook/road.h"
#include "reprise/joint.h"
#include "reprise/message.h"
#include "reprise/module.h"
#include "reprise/physics.h"

#include <math.h>

// clang-format off
#define Folk_FIELDS(F) F(i32, coins, 1) F(string, says, "") F(entity, friend, {0}) \
    F(reference, rival, {0}) F(f32, speed, 0)
#define Tally_FIELDS(F) F(i32, awakes, 0) F(i32, destroys, 0) F(i32, loads, 0) F(i32, unloads, 0)
// clang-format on
RP_COMPONENT(Folk);
RP_RESOURCE(Tally);

static void awake(rp_context *cx, Folk *self) {
    (void)self;
    RP_EDIT_RESOURCE(cx->world, Tally)->awakes++;
}

static void update(rp_context *cx, Folk *self) {
    if (self->speed != 0) {
        RP_EDIT(cx->world, cx->entity, rp_transform)->position.x += self->speed * cx->dt;
    }
}

static void on_destroy(rp_context *cx, Folk *self) {
    (void)self;
    RP_EDIT_RESOURCE(cx->world, Tally)->destroys++;
}
RP_BEHAVIOUR(Folk, .awake = awake, .update = update, .on_destroy = on_destroy);

static void on_layer_loaded(rp_context *cx, const char *key) {
    (void)key;
    RP_EDIT_RESOURCE(cx->world, Tally)->loads++;
}

static void on_layer_will_unload(rp_context *cx, const char *key) {
    (void)key;
    RP_EDIT_RESOURCE(cx->world, Tally)->unloads++;
}
RP_GAME(.on_layer_loaded = on_layer_loaded, .on_layer_will_unload = on_layer_will_unload);
RP_MODULE(road);

#define FOLK(id, x, fields) "{'id': '" id "', " AT(x) ", 'components': {'folk': {" fields "}}},"
#define CRATE(id, x, more) \
    "{'id': '" id "', " AT(x) ", 'components': {'physics': {'body_type': 'Dynamic'}" more "}},"

static opened reopen(test *t) {
    opened game = {.project = rp_project_open(&t->services, test_path(t, "game"))};
    require(game.project);
    game.sim = rp_project_make_sim(game.project, NULL, 0);
    require(game.sim);
    game.world = rp_sim_world(game.sim);
    assert_ok(rp_sim_add_module(game.sim, &road_module));
    assert_ok(rp_project_load_scene(game.project, game.world, NULL));
    return game;
}

static opened open_road(test *t, const char *actors) {
    write_road(t, 12, GRID, actors);
    opened game = reopen(t);
    visit(game, 5);
    return game;
}

static Tally tally(opened game) {
    return *RP_GET_RESOURCE(game.world, Tally);
}

static Folk *folk(opened game, const char *id) {
    return RP_EDIT(game.world, named(game, id), Folk);
}

TEST(the_first_ring_warms_up_with_time_stopped_and_then_follows_the_focus) {
    write_road(t, 12, GRID,
               "{'id': 'hero', 'partition': {'pinned': true}, " AT(
                   5) ", 'components': {'physics': {'body_type': 'Dynamic'}}},");
    opened game = reopen(t);
    assert_int_equal(rp_actor_count(game.world), 1);
    assert_ok(rp_stream_follow(game.world, named(game, "hero")));
    int ticks = 0;
    for (; rp_stream_is_warming_up(game.world); ticks++, run(game, 1)) {
        assert_true(position_of(game, "hero").y == 1 && ticks < 20);
    }
    rp_stream_info info = rp_stream_status(game.world);
    assert_true(info.authored == 12 && info.resident == 9 && info.pending == 0 &&
                info.progress == 1);
    assert_true(has(game, "sign1") && !has(game, "floor2"));
    assert_string_equal(rp_layer_of(game.world, named(game, "sign1")), "main//default/1_0_0");
    run(game, 60);
    assert_float_equal(position_of(game, "hero").y, 0.5, 0.03);

    visit(game, 25);
    assert_true(has(game, "floor0") && has(game, "floor3") && !has(game, "floor4"));
    visit(game, 35);
    assert_true(!has(game, "floor0") && has(game, "floor1") && has(game, "hero"));
    assert_false(rp_stream_is_resident(game.world, (rp_vec3){5, 0, 5}));
    assert_int_equal(rp_stream_status(game.world).focus_cell.x, 3);
    close_project(game);
}

TEST(a_focus_that_jitters_on_a_border_loads_and_unloads_nothing_twice) {
    for (int padding = 0; padding < 2; padding++) {
        write_road(
            t, 12,
            padding ? GRID : "'cell_size': [10, 0, 10], 'load_radius': 1, 'unload_padding': 0", "");
        opened game = reopen(t);
        for (int tick = 0; tick < 600; tick++) {
            look_at(game, tick / (1 + tick / 20) % 2 ? 50.01f : 49.99f);
            run(game, 1);
        }
        assert_true(tally(game).loads >= 3 && tally(game).loads <= 4 && tally(game).unloads == 0);
        close_project(game);
    }
}

TEST(a_cell_that_is_left_and_comes_back_at_once_has_no_id_conflict) {
    opened game = open_road(t, FOLK("ann", 5, ""));
    size_t actors = rp_actor_count(game.world);
    RP_EDIT_RESOURCE(game.world, rp_layer_settings)->budget = 2;
    for (int away = 0; away < 12; away++) {
        for (int back = 1; back < 24; back++) {
            folk(game, "ann")->coins++;
            for (int twice = 0; twice < 2; twice++) {
                look_at(game, away ? 95 : 5);
                rp_layer_unload(game.world, "main//default/0_0_0");
                run(game, away);
                look_at(game, 5);
                run(game, back);
            }
            run(game, 200);
            assert_int_equal(rp_actor_count(game.world), actors);
        }
    }
    assert_int_equal(folk(game, "ann")->coins, 1 + 12 * 23);
    assert_true(tally(game).awakes == 1 && tally(game).destroys == 0);
    assert_nothing_reported(t);
    close_project(game);
}

static void assert_changes_are_there(opened game) {
    assert_true(folk(game, "rich")->coins == 99 && folk(game, "same")->coins == 1);
    assert_string_equal(rp_string_text(game.world, folk(game, "rich")->says), "mine");
    assert_true(position_of(game, "post0").z == 7 && position_of(game, "sign0").z == 7);
    assert_true(!has(game, "dead") && has(game, "post1") && !has(game, "sign1"));
    assert_true(
        rp_entity_equals(rp_actor_parent(game.world, named(game, "hat")), named(game, "same")));
    assert_int_equal(folk(game, "ghost")->coins, 1);
}

TEST(changes_outlast_their_cell_and_are_part_of_saves) {
    opened game = open_road(
        t, FOLK("rich", 5, "") FOLK("same", 6, "") FOLK(
               "dead", 7,
               "") "{'id': 'ghost', 'partition': {'persist': false}, 'components': {'folk': {}}},");
    folk(game, "rich")->coins = folk(game, "ghost")->coins = 99;
    rp_string says = rp_string_make(game.world, "mine");
    folk(game, "rich")->says = says;
    RP_EDIT(game.world, named(game, "post0"), rp_transform)->position.z = 7;
    assert_ok(rp_entity_despawn(game.world, named(game, "dead")));
    assert_ok(rp_entity_despawn(game.world, named(game, "sign1")));
    rp_actor_spawn(game.world, &(rp_actor_desc){.id = "hat", .parent = named(game, "same")});
    visit(game, 95);
    assert_true(!has(game, "rich") && !has(game, "hat"));
    assert_int_equal(rp_actor_count(game.world), 9);
    assert_int_equal(rp_stream_status(game.world).kept, 6);
    assert_ok(rp_world_reclaim(game.world));
    assert_ok(rp_world_save(game.world, test_path(t, "a.save")));

    opened other = reopen(t);
    assert_ok(rp_world_load(other.world, test_path(t, "a.save")));
    visit(game, 5);
    visit(other, 5);
    assert_true(rp_world_hash(game.world) == rp_world_hash(other.world));
    assert_changes_are_there(game);
    assert_changes_are_there(other);
    // Only the one that does not persist has had two lives.
    assert_true(tally(game).awakes == 5 && tally(game).destroys == 2);

    visit(game, 95);
    assert_ok(rp_stream_forget_changes(game.world));
    visit(game, 5);
    assert_true(folk(game, "rich")->coins == 1 && has(game, "dead") && !has(game, "hat"));
    close_project(other);
    close_project(game);
}

TEST(an_actor_that_has_not_changed_is_not_kept_and_wakes_once) {
    opened game = open_road(t, FOLK("ann", 5, ""));
    for (int i = 0; i < 3; i++) {
        visit(game, 95);
        assert_int_equal(rp_stream_status(game.world).kept, 0);
        visit(game, 5);
    }
    assert_true(has(game, "ann") && tally(game).awakes == 1 && tally(game).destroys == 0);
    close_project(game);
}

TEST(an_actor_belongs_to_the_cell_that_it_has_walked_into) {
    opened game = open_road(t, FOLK("walker", 5, "'speed': 30"));
    run(game, 60);
    assert_false(has(game, "walker"));
    visit(game, 95);
    visit(game, 5);
    assert_false(has(game, "walker"));
    look_at(game, 25);
    for (int tick = 0; tick < 30 && !has(game, "walker"); tick++) {
        run(game, 1);
    }
    assert_float_equal(position_of(game, "walker").x, 20.5, 0.6);
    assert_true(tally(game).awakes == 1 && tally(game).destroys == 0);

    rp_entity dropped = rp_actor_spawn(game.world, &(rp_actor_desc){.id = "dropped"});
    RP_EDIT(game.world, dropped, rp_transform)->position = (rp_vec3){25, 0, -5};
    assert_ok(rp_stream_adopt(game.world, dropped));
    visit(game, 95);
    assert_false(has(game, "dropped"));
    visit(game, 25);
    assert_true(has(game, "dropped"));
    close_project(game);
}

TEST(one_move_over_a_border_is_followed_after_a_restore_too) {
    opened game = open_road(t, "");
    RP_EDIT(game.world, named(game, "post0"), rp_transform)->position.x = 15;
    rp_checkpoint *moved = rp_world_checkpoint(game.world);
    for (int pass = 0; pass < 2; pass++) {
        run(game, 1);
        assert_string_equal(rp_layer_of(game.world, named(game, "post0")), "main//default/1_0_0");
        assert_ok(rp_world_restore(game.world, moved));
    }
    rp_checkpoint_destroy(moved);
    close_project(game);
}

TEST(a_root_that_is_switched_off_and_is_moved_as_it_arrives_is_followed) {
    opened game =
        open_road(t, "{'id': 'off', 'active': false, 'components': {'folk': {}}, " AT(25) "},");
    look_at(game, 15);
    for (int tick = 0; !has(game, "off"); tick++, run(game, 1)) {
        assert_true(tick < 20);
    }
    RP_EDIT(game.world, named(game, "off"), rp_transform)->position.x = 15;
    visit(game, 15);
    assert_string_equal(rp_layer_of(game.world, named(game, "off")), "main//default/1_0_0");
    close_project(game);
}

static void hang(opened game, const char *id, const char *parent) {
    assert_ok(rp_actor_set_parent(game.world, named(game, id), rp_actor_find(game.world, parent),
                                  RP_KEEP_WORLD));
    run(game, 1);
}

TEST(a_pinned_passenger_stays_pinned_and_what_it_puts_down_goes_back_to_the_cells) {
    opened game = open_road(
        t, "{'id': 'hero', 'partition': {'pinned': true}, " AT(5) "}," CRATE("crate", 5, ""));
    hang(game, "hero", "post0");
    hang(game, "hero", "");
    hang(game, "crate", "hero");
    RP_EDIT(game.world, named(game, "hero"), rp_transform)->position.x = 95;
    visit(game, 95);
    assert_true(has(game, "hero") && has(game, "crate"));
    hang(game, "crate", "");
    assert_string_equal(rp_layer_of(game.world, named(game, "hero")), "");
    assert_string_not_equal(rp_layer_of(game.world, named(game, "crate")), "");

    RP_EDIT(game.world, named(game, "crate"), rp_transform)->position.z = -5;
    run(game, 1);
    look_at(game, 45);
    run(game, 30);
    assert_false(has(game, "crate") ||
                 rp_stream_is_resident(game.world, (rp_vec3){position_of(game, "hero").x, 0, -5}));
    close_project(game);
}

TEST(a_survivor_keeps_its_footing_and_its_id_through_a_replace) {
    opened game = open_road(t, "");
    rp_entity hero = rp_actor_spawn(game.world, &(rp_actor_desc){.id = "sign9"});
    rp_physics body = rp_physics_make(RP_BODY_DYNAMIC, RP_COLLIDER_BOX);
    RP_EDIT(game.world, hero, rp_transform)->position = (rp_vec3){5, 0.5f, 5};
    require(rp_component_add(game.world, hero, &rp_physics_type, &body) &&
            rp_component_add(game.world, hero, &rp_survivor_type, NULL));
    RP_EDIT_RESOURCE(game.world, rp_layer_settings)->loading_budget = 1;
    assert_ok(rp_layer_load(game.world, "main", NULL));
    for (int tick = 0; tick < 100; tick++) {
        run(game, 1);
        assert_float_equal(position_of(game, "sign9").y, 0.5, 0.03);
    }
    visit(game, 95);
    assert_true(has(game, "floor9") && rp_entity_equals(named(game, "sign9"), hero));
    assert_nothing_reported(t);
    close_project(game);
}

TEST(references_resolve_whenever_their_target_is_loaded) {
    opened game = open_road(
        t, FOLK("near", 25, "'friend': 'far', 'rival': 'sign4'")
               FOLK("far", 45, "'friend': 'near'") "{'id': 'boss', 'partition': {'pinned': true}, "
                                                   "'components': {'folk': {'friend': 'far'}}},");
    for (int lap = 0; lap < 2; lap++) {
        visit(game, 15);
        assert_false(rp_entity_is_alive(game.world, folk(game, "near")->friend));
        assert_false(rp_entity_is_alive(game.world, folk(game, "boss")->friend));
        assert_true(rp_entity_is_null(rp_reference_resolve(game.world, folk(game, "near")->rival)));
        visit(game, 35);
        assert_true(rp_entity_equals(folk(game, "near")->friend, named(game, "far")));
        assert_true(rp_entity_equals(folk(game, "boss")->friend, named(game, "far")));
        assert_true(rp_entity_equals(folk(game, "far")->friend, named(game, "near")));
        assert_true(rp_entity_equals(rp_reference_resolve(game.world, folk(game, "near")->rival),
                                     named(game, "sign4")));
        visit(game, 105);
        assert_int_equal(rp_stream_status(game.world).kept, 0);
    }
    assert_nothing_reported(t);
    close_project(game);
}

TEST(bodies_come_back_onto_their_floors_and_their_joints) {
    opened game = open_road(
        t, CRATE("crate", 5,
                 "") "{'id': 'hook', 'transform': {'position': [9, 6, 5]}, 'components': "
                     "{'physics': {}}},"
                     "{'id': 'bob', 'transform': {'position': [11, 6, 5]}, 'components': "
                     "{'physics': {'body_type': 'Dynamic'}, 'joint': {'other': 'hook'}}},");
    RP_EDIT_RESOURCE(game.world, rp_layer_settings)->budget = 1;
    for (int lap = 0; lap < 3; lap++) {
        look_at(game, 35);
        run(game, 150);
        assert_false(has(game, "hook"));
        assert_float_equal(position_of(game, "bob").y, 6, 0.05);
        look_at(game, 95);
        run(game, 150);
        assert_false(has(game, "crate"));
        look_at(game, 5);
        run(game, 150);
        assert_float_equal(position_of(game, "crate").y, 0.5, 0.03);
        assert_float_equal(position_of(game, "bob").y, 6, 0.05);
    }
    assert_nothing_reported(t);
    close_project(game);
}

static uint64_t fly(opened game, int tick, int end) {
    for (; tick < end; tick++) {
        look_at(game, fmaxf(5, 65 - fabsf(60 - (float)tick)));
        if (tick == 12) {
            folk(game, "ann")->coins = 5;
            RP_EDIT_RESOURCE(game.world, rp_layer_settings)->budget = 6;
        }
        run(game, 1);
    }
    return rp_world_hash(game.world);
}

TEST(a_restore_or_a_save_at_any_tick_of_a_flight_ends_on_the_same_hash) {
    enum {
        END = 150
    };
    write_road(t, 8, GRID,
               FOLK("ann", 5, "'friend': 'bo'") FOLK("bo", 35, "'speed': 20") CRATE("crate", 15, "")
                   CRATE("lamp", 31, ", 'joint': {'other': 'crate'}"));
    opened game = reopen(t), other = reopen(t);
    uint64_t hash = fly(other, 0, END);
    assert_true(tally(other).unloads > 3 && folk(other, "ann")->coins == 5);
    for (int tick = 0; tick < END; fly(game, tick, tick + 1), tick++) {
        rp_checkpoint *here = rp_world_checkpoint(game.world);
        assert_ok(rp_world_save(game.world, test_path(t, "a.save")));
        assert_true(fly(game, tick, END) == hash);
        assert_ok(rp_world_restore(game.world, here));
        rp_checkpoint_destroy(here);
        assert_ok(rp_world_load(other.world, test_path(t, "a.save")));
        assert_true(fly(other, tick, END) == hash);
    }
    close_project(other);
    close_project(game);
}

TEST(a_partitioned_scene_can_replace_the_world_but_cannot_join_it) {
    test_write(t, "game/scenes/cave.json", SCENE("{\"id\": \"bat\"}"));
    opened game = open_road(t, FOLK("ann", 5, ""));
    folk(game, "ann")->coins = 2;
    visit(game, 95);
    assert_ok(rp_layer_load(game.world, "cave", NULL));
    run(game, 20);
    assert_true(rp_actor_count(game.world) == 1 && !rp_stream_status(game.world).is_active);
    assert_ok(rp_layer_load(game.world, "main", &(rp_layer_desc){.mode = RP_LAYER_ADDITIVE}));
    run(game, 20);
    assert_contains(take_diagnostic(t, RP_CODE_LAYER_FAILED).message, "partitioned");
    assert_ok(rp_layer_load(game.world, "main", NULL));
    run(game, 20);
    visit(game, 5);
    assert_true(!has(game, "bat") && folk(game, "ann")->coins == 1);
    close_project(game);
}

TEST_MAIN(TEST_CASE(the_first_ring_warms_up_with_time_stopped_and_then_follows_the_focus),
          TEST_CASE(a_focus_that_jitters_on_a_border_loads_and_unloads_nothing_twice),
          TEST_CASE(a_cell_that_is_left_and_comes_back_at_once_has_no_id_conflict),
          TEST_CASE(changes_outlast_their_cell_and_are_part_of_saves),
          TEST_CASE(an_actor_that_has_not_changed_is_not_kept_and_wakes_once),
          TEST_CASE(an_actor_belongs_to_the_cell_that_it_has_walked_into),
          TEST_CASE(one_move_over_a_border_is_followed_after_a_restore_too),
          TEST_CASE(a_root_that_is_switched_off_and_is_moved_as_it_arrives_is_followed),
          TEST_CASE(a_pinned_passenger_stays_pinned_and_what_it_puts_down_goes_back_to_the_cells),
          TEST_CASE(a_survivor_keeps_its_footing_and_its_id_through_a_replace),
          TEST_CASE(references_resolve_whenever_their_target_is_loaded),
          TEST_CASE(bodies_come_back_onto_their_floors_and_their_joints),
          TEST_CASE(a_restore_or_a_save_at_any_tick_of_a_flight_ends_on_the_same_hash),
          TEST_CASE(a_partitioned_scene_can_replace_the_world_but_cannot_join_it))
