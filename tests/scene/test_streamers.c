// The focus streamer and the overlay store, as a game with chunks of its own uses them.
#include "reprise/layer.h"
#include "reprise/overlay.h"
#include "reprise/streamer.h"
#include "sim/stage.h"

#include <math.h>

static const rp_grid flat = {.cell_size = {10, 0, 10}, .load_radius = 1, .unload_padding = 1};

static rp_sim *make_sim(test *t, rp_streamer_desc desc) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    require(sim);
    assert_ok(rp_layers_install(sim));
    assert_ok(rp_streamer_define(rp_sim_world(sim), "land", &desc));
    return sim;
}

// Carries a plan out. Each load comes to `outcome`.
static rp_streamer_plan follow(rp_world *world, float x, rp_cell_state outcome) {
    rp_streamer_plan plan;
    assert_ok(rp_streamer_update(world, "land", (rp_vec3){x, 77, 5}, &plan));
    for (uint32_t i = 0; i < plan.unload_count; i++) {
        assert_ok(rp_streamer_note(world, "land", plan.unloads[i], RP_CELL_ABSENT));
    }
    for (uint32_t i = 0; i < plan.load_count; i++) {
        assert_ok(rp_streamer_note(world, "land", plan.loads[i], outcome));
    }
    return plan;
}

TEST(the_cell_is_the_floor_on_each_divided_axis) {
    rp_cell cell = rp_grid_cell_of(&flat, (rp_vec3){-0.001f, 500, 10});
    assert_true(cell.x == -1 && cell.y == 0 && cell.z == 1);
    cell = rp_grid_cell_of(&flat, (rp_vec3){1e30f, NAN, -INFINITY});
    assert_true(cell.x == RP_CELL_LIMIT && cell.y == 0 && cell.z == -RP_CELL_LIMIT);
    assert_int_equal(rp_cell_distance((rp_cell){1, 0, -3}, (rp_cell){-1, 0, 2}), 5);
}

TEST(the_nearest_cells_come_first_within_the_budget) {
    rp_sim *sim = make_sim(t, (rp_streamer_desc){flat, .budget = 4});
    rp_world *world = rp_sim_world(sim);
    rp_streamer_plan plan = follow(world, 25, RP_CELL_LOADED);
    assert_true(plan.load_count == 4 && plan.loads[0].x == 2 && plan.loads[0].z == 0);
    rp_streamer_info info = rp_streamer_status(world, "land");
    assert_true(!info.is_ready && info.resident == 4 && info.pending == 5);
    assert_int_equal(follow(world, 25, RP_CELL_LOADED).load_count, 4);
    assert_int_equal(follow(world, 25, RP_CELL_LOADED).load_count, 1);
    assert_true(rp_streamer_status(world, "land").is_ready);
    rp_sim_destroy(sim);
}

TEST(a_focus_that_jitters_on_a_border_loads_nothing_twice) {
    for (int padding = 0; padding < 2; padding++) {
        rp_grid grid = flat;
        grid.unload_padding = padding;
        rp_sim *sim = make_sim(t, (rp_streamer_desc){.grid = grid});
        uint32_t loads = 0, unloads = 0;
        for (int i = 0; i < 200; i++) {
            rp_streamer_plan plan =
                follow(rp_sim_world(sim), i % 2 ? 10.01f : 9.99f, RP_CELL_LOADED);
            loads += plan.load_count;
            unloads += plan.unload_count;
            run(sim, 1);
        }
        assert_true(loads <= 12 && unloads == 0);
        assert_int_equal(follow(rp_sim_world(sim), 500, RP_CELL_LOADED).unload_count, loads);
        rp_sim_destroy(sim);
    }
}

TEST(a_failed_cell_is_tried_again_after_ever_longer_waits) {
    rp_grid one = {.cell_size = {10, 0, 10}};
    rp_sim *sim = make_sim(t, (rp_streamer_desc){one, .first_retry = 2, .longest_retry = 8});
    rp_world *world = rp_sim_world(sim);
    char tries[64] = "";
    for (int tick = 0; tick < 32; tick++, run(sim, 1)) {
        if (follow(world, 5, RP_CELL_FAILED).load_count) {
            snprintf(tries + strlen(tries), sizeof tries - strlen(tries), "%d ", tick);
        }
    }
    assert_string_equal(tries, "0 2 6 14 22 30 ");
    rp_streamer_info info = rp_streamer_status(world, "land");
    assert_true(info.is_ready && info.failed == 1 && info.resident == 0);
    rp_sim_destroy(sim);
}

TEST(bad_grids_and_unknown_streamers_are_refused) {
    rp_sim *sim = make_sim(t, (rp_streamer_desc){.grid = flat});
    rp_world *world = rp_sim_world(sim);
    const rp_grid bad[] = {{.cell_size = {0, 0, 0}},
                           {.cell_size = {-1, 0, 1}},
                           {.cell_size = {NAN, 0, 1}},
                           {{1, 0, 1}, .load_radius = -1},
                           {{1, 0, 1}, .load_radius = INT32_MAX}};
    for (size_t i = 0; i < RP_COUNT(bad); i++) {
        assert_int_equal(rp_streamer_define(world, "x", &(rp_streamer_desc){.grid = bad[i]}),
                         RP_BAD_INPUT);
        take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    }
    rp_streamer_plan plan;
    assert_int_not_equal(rp_streamer_update(world, "x", (rp_vec3){0}, &plan), RP_OK);
    assert_int_equal(plan.load_count, 0);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ARGUMENT).message, "\"x\"");
    rp_sim_destroy(sim);
}

TEST(an_overlay_keeps_bytes_by_store_and_cell) {
    rp_sim *sim = make_sim(t, (rp_streamer_desc){.grid = flat});
    rp_world *world = rp_sim_world(sim);
    rp_cell here = {3, 0, -2}, there = {-1, 0, 9}, cells[4];
    size_t size;
    assert_ok(rp_overlay_put(world, "edits", here, "old", 4));
    assert_ok(rp_overlay_put(world, "edits", here, "newer", 6));
    assert_ok(rp_overlay_put(world, "edits", there, "far", 4));
    assert_ok(rp_overlay_put(world, "fog", here, "seen", 5));
    assert_ok(rp_world_reclaim(world));
    assert_true(rp_overlay_cells(world, "edits", cells, 4) == 2 && cells[0].x == -1);
    assert_string_equal(rp_overlay_take(world, "edits", here, &size), "newer");
    assert_int_equal(size, 6);
    assert_null(rp_overlay_get(world, "edits", here, &size));
    assert_ok(rp_overlay_clear(world, "edits"));
    assert_int_equal(rp_overlay_cells(world, "edits", NULL, 0), 0);
    assert_string_equal(rp_overlay_get(world, "fog", here, &size), "seen");
    rp_sim_destroy(sim);
}

static uint64_t walk(rp_sim *sim, int from, int to) {
    rp_world *world = rp_sim_world(sim);
    for (int step = from; step < to; step++, run(sim, 1)) {
        rp_streamer_plan plan =
            follow(world, 3.0f * (float)step, step % 5 ? RP_CELL_LOADED : RP_CELL_FAILED);
        for (uint32_t i = 0; i < plan.unload_count; i++) {
            assert_ok(rp_overlay_put(world, "left", plan.unloads[i], &step, sizeof step));
        }
    }
    return rp_world_hash(world);
}

TEST(both_are_restored_and_saved_with_the_world) {
    rp_sim *sim = make_sim(t, (rp_streamer_desc){flat, .budget = 2, .first_retry = 3});
    rp_sim *other = make_sim(t, (rp_streamer_desc){.grid = flat});
    walk(sim, 0, 21);
    rp_checkpoint *middle = rp_world_checkpoint(rp_sim_world(sim));
    assert_ok(rp_world_save(rp_sim_world(sim), test_path(t, "a.save")));
    uint64_t hash = walk(sim, 21, 50);
    assert_true(rp_overlay_cells(rp_sim_world(sim), "left", NULL, 0) > 20);
    assert_ok(rp_world_restore(rp_sim_world(sim), middle));
    assert_true(walk(sim, 21, 50) == hash);
    assert_ok(rp_world_load(rp_sim_world(other), test_path(t, "a.save")));
    assert_true(walk(other, 21, 50) == hash);
    rp_checkpoint_destroy(middle);
    rp_sim_destroy(other);
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(the_cell_is_the_floor_on_each_divided_axis),
          TEST_CASE(the_nearest_cells_come_first_within_the_budget),
          TEST_CASE(a_focus_that_jitters_on_a_border_loads_nothing_twice),
          TEST_CASE(a_failed_cell_is_tried_again_after_ever_longer_waits),
          TEST_CASE(bad_grids_and_unknown_streamers_are_refused),
          TEST_CASE(an_overlay_keeps_bytes_by_store_and_cell),
          TEST_CASE(both_are_restored_and_saved_with_the_world))
