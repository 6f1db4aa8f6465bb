// Swarms in a running simulation. Labels: threads
#include "reprise/checkpoint.h"
#include "reprise/sim.h"
#include "reprise/swarm.h"
#include "sim/engine.h"
#include "support/test.h"
#include "world/engine.h"

#define Ant_FIELDS(F) F(i32, number, 7) F(vec2, position, {1, 2}) F(array(u8, 3), bytes, {1, 2, 3})
RP_SWARM(Ant, .capacity = 1000, .drawn = {.position = "position", .mesh = "asset://./ant"});

static rp_sim *make_sim(test *t, rp_jobs *jobs, const rp_swarm_desc *desc) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = jobs});
    require(sim);
    assert_ok(rp_sim_add_swarm(sim, desc));
    return sim;
}

static rp_swarm *spawn_ants(rp_sim *sim, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        assert_int_equal(RP_SWARM_SPAWN(rp_sim_world(sim), Ant, .number = i), i);
    }
    return RP_GET_SWARM(rp_sim_world(sim), Ant);
}

TEST(members_are_spawned_and_found_by_member_or_by_name) {
    rp_sim *sim = make_sim(t, NULL, &Ant_swarm);
    rp_world *world = rp_sim_world(sim);
    rp_swarm *ants = spawn_ants(sim, 2);
    assert_ptr_equal(rp_swarm_find(world, "ant"), ants);
    assert_ptr_equal(rp_swarm_at(world, 0), ants);
    assert_null(rp_swarm_at(world, 1));
    assert_null(rp_swarm_find(world, "bee"));
    assert_string_equal(rp_swarm_name(ants), "ant");

    const int32_t *numbers = RP_COLUMN(ants, Ant, number);
    rp_swarm_rows rows = rp_swarm_spawn_many(ants, NULL, 900);
    assert_true(rows.first == 2 && rows.count == 900 && rp_swarm_count(ants) == 902);
    assert_ptr_equal(rp_swarm_read(ants, "number"), numbers);
    assert_true(numbers[1] == 1 && numbers[901] == 7 && RP_COLUMN(ants, Ant, bytes)[901][2] == 3);
    assert_string_equal(rp_asset_address(world, rp_swarm_get_look(ants)->mesh), "asset://./ant");

    assert_null(rp_swarm_read(ants, "numbr"));
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_FIELD).message, "did you mean \"number\"");
    assert_ok(rp_swarm_clear(ants));
    assert_int_equal(rp_swarm_count(ants), 0);
    rp_sim_destroy(sim);
}

TEST(retired_rows_stay_until_the_phase_ends_and_the_last_take_their_places) {
    rp_sim *sim = make_sim(t, NULL, &Ant_swarm);
    rp_swarm *ants = spawn_ants(sim, 6);
    assert_true(rp_swarm_retire(ants, 0) && rp_swarm_retire(ants, 5) && rp_swarm_retire(ants, 2));
    assert_false(rp_swarm_retire(ants, 2) || rp_swarm_retire(ants, 6));
    assert_true(rp_swarm_is_retired(ants, 2) && rp_swarm_count(ants) == 6);
    assert_ok(rp_sim_tick(sim));
    assert_int_equal(rp_swarm_count(ants), 3);
    assert_memory_equal(RP_COLUMN(ants, Ant, number), ((int32_t[]){3, 1, 4}), 3 * sizeof(int32_t));
    assert_false(rp_swarm_is_retired(ants, 0) || rp_swarm_is_retired(ants, 2));
    rp_sim_destroy(sim);
}

TEST(compaction_agrees_with_removing_rows_one_by_one) {
    for (int percent = 0; percent <= 100; percent += 20) {
        rp_sim *sim = make_sim(t, NULL, &Ant_swarm);
        rp_swarm *ants = spawn_ants(sim, 1000);
        int32_t model[1000];
        memcpy(model, RP_COLUMN(ants, Ant, number), sizeof model);
        rp_random random = rp_random_stream(1, 2, 3);
        uint32_t count = 1000;
        for (uint32_t row = count; row-- > 0;) {
            if (rp_random_int(&random, 0, 100) < percent) {
                rp_swarm_retire(ants, row);
                model[row] = model[--count];
            }
        }
        rp_world_hash(rp_sim_world(sim));
        assert_ok(rp_sim_tick(sim));
        assert_int_equal(rp_swarm_count(ants), count);
        assert_memory_equal(RP_COLUMN(ants, Ant, number), model, count * sizeof *model);
        uint64_t hash = rp_world_hash(rp_sim_world(sim));
        assert_int_equal(hash, rp_world_hash_afresh(rp_sim_world(sim)));
        rp_sim_destroy(sim);
    }
}

TEST(a_full_swarm_takes_what_fits_and_warns_once) {
    rp_sim *sim = make_sim(t, NULL, &Ant_swarm);
    rp_swarm *ants = spawn_ants(sim, 10);
    assert_int_equal(rp_swarm_spawn_many(ants, NULL, SIZE_MAX).count, 990);
    assert_int_equal(rp_swarm_spawn(ants, NULL), RP_NO_ROW);
    assert_int_equal(t->diagnostic_count, 1);
    assert_contains(take_diagnostic(t, RP_CODE_SWARM_FULL).message, "ant is full at 1000");
    rp_sim_destroy(sim);
}

// Cells divide row by row, dust drifts on the job pool, and an actor feeds and culls both.

#define Cell_FIELDS(F) F(f32, energy, 1) F(u32, kind, 4) F(string, name, "cell") F(i32, updates, 0)
RP_SWARM_DECLARE(Cell);

static void cell_update(rp_context *cx, rp_swarm *cells, Cell *self, uint32_t row) {
    self->updates++;
    self->energy += rp_random_range(rp_context_random(cx), -0.3f, 0.3f);
    if (self->energy > 2) {
        self->energy /= 2;
        rp_swarm_spawn(cells, &(Cell){.energy = 1, .name = rp_string_make(cx->world, "child")});
        rp_actor_spawn(cx->world, &(rp_actor_desc){0});
    } else if (self->energy < 0) {
        rp_swarm_retire(cells, row);
    }
}
RP_SWARM_DEFINE(Cell, cell_update, .capacity = 5000);

#define Dust_FIELDS(F) F(f32, height, 1)
RP_SWARM_DECLARE(Dust);

static void drift(rp_swarm_batch *batch, void *user) {
    float *heights = user;
    for (uint32_t row = batch->first; row < batch->end; row++) {
        heights[row] -= rp_random_range(&batch->random, 0, 6) * batch->dt;
        if (heights[row] < 0) {
            rp_swarm_retire(batch->swarm, row);
        }
    }
}

static void dust_integrate(rp_context *cx, rp_swarm *dust) {
    rp_swarm_split(cx, dust, drift, RP_EDIT_COLUMN(dust, Dust, height));
}
RP_SWARM_DEFINE(Dust, NULL, .capacity = 50000, .integrate = dust_integrate, .priority = 1);

RP_MARKER(Keeper);

static void keeper_update(rp_context *cx, Keeper *self) {
    (void)self;
    rp_swarm *cells = RP_GET_SWARM(cx->world, Cell);
    rp_swarm_spawn_many(RP_GET_SWARM(cx->world, Dust), NULL, 900);
    rp_swarm_spawn_many(cells, NULL, 20);
    rp_swarm_retire(cells, (uint32_t)cx->tick);
    RP_EDIT_ROWS(cells, Cell, energy, 3, 1)[3] += 1;
}

static void keeper_frame(rp_frame_context *cx, const Keeper *self) {
    (void)self;
    rp_swarm *cells = RP_GET_SWARM(cx->world, Cell);
    assert_non_null(RP_COLUMN(cells, Cell, energy));
    assert_null(RP_EDIT_COLUMN(cells, Cell, energy));
    assert_int_equal(rp_swarm_spawn(cells, NULL), RP_NO_ROW);
    assert_false(rp_swarm_retire(cells, 9));
    assert_int_equal(rp_swarm_clear(cells), RP_REFUSED);
}
RP_BEHAVIOUR(Keeper, .update = keeper_update, .frame = keeper_frame);

static rp_sim *make_colony(test *t, rp_jobs *jobs) {
    rp_sim *sim = make_sim(t, jobs, &Cell_swarm);
    assert_ok(rp_sim_add_swarm(sim, &Dust_swarm));
    assert_ok(rp_sim_add_behaviour(sim, &Keeper_behaviour));
    RP_SPAWN(rp_sim_world(sim), RP_DEFAULT(Keeper));
    return sim;
}

static uint64_t run(rp_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(sim));
    }
    return rp_world_hash(rp_sim_world(sim));
}

TEST(a_run_ends_the_same_after_a_restore_after_a_load_and_on_threads) {
    rp_sim *sim = make_colony(t, NULL);
    rp_world *world = rp_sim_world(sim);
    assert_string_equal(rp_swarm_name(rp_swarm_at(world, 0)), "dust");
    run(sim, 30);
    assert_true(rp_swarm_is_retired(RP_GET_SWARM(world, Cell), 29));
    rp_checkpoint *middle = rp_world_checkpoint(world);
    assert_ok(rp_world_save(world, test_path(t, "a.save")));
    uint64_t end = run(sim, 30);
    assert_int_equal(end, rp_world_hash_afresh(world));
    assert_in_range(rp_swarm_count(RP_GET_SWARM(world, Dust)), 3 * RP_SWARM_BATCH_ROWS, 25000);
    assert_true(rp_world_entity_count(world) > 20);
    assert_ok(rp_world_restore(world, middle));
    assert_int_equal(run(sim, 30), end);
    rp_sim_destroy(sim);

    rp_jobs *jobs = rp_jobs_create(&t->services, 3);
    sim = make_colony(t, jobs);
    assert_int_equal(run(sim, 60), end);
    rp_sim_destroy(sim);
    sim = make_colony(t, jobs);
    assert_ok(rp_world_load(rp_sim_world(sim), test_path(t, "a.save")));
    assert_int_equal(run(sim, 30), end);
    rp_sim_destroy(sim);
    rp_jobs_destroy(jobs);
}

TEST(an_update_skips_retired_rows_and_changes_only_the_columns_it_writes) {
    rp_sim *sim = make_sim(t, NULL, &Cell_swarm);
    rp_world *world = rp_sim_world(sim);
    rp_swarm *cells = RP_GET_SWARM(world, Cell);
    rp_swarm_spawn_many(cells, NULL, 10);
    uint64_t moment = rp_world_moment(world);
    long allocations = (run(sim, 1), t->allocations);
    run(sim, 1);
    assert_int_equal(t->allocations, allocations);
    assert_true(rp_type_changed(world, rp_world_find_type(world, "swarm.cell.energy"), moment));
    assert_false(rp_type_changed(world, rp_world_find_type(world, "swarm.cell.kind"), moment));

    // Either would divide if it were updated, and the child must wait for the next tick.
    RP_EDIT_COLUMN(cells, Cell, energy)[0] = RP_EDIT_COLUMN(cells, Cell, energy)[1] = 3;
    rp_swarm_retire(cells, 0);
    run(sim, 1);
    assert_int_equal(rp_swarm_count(cells), 10);
    assert_int_equal(RP_COLUMN(cells, Cell, updates)[0], 0);
    assert_int_equal(RP_COLUMN(cells, Cell, updates)[1], 3);
    rp_sim_destroy(sim);
}

TEST(a_frame_hook_can_only_read) {
    rp_sim *sim = make_colony(t, NULL);
    uint64_t hash = run(sim, 2);
    rp_sim_run_frame_hooks(sim, (rp_frame_context){0});
    for (int i = 0; i < 4; i++) {
        assert_contains(take_diagnostic(t, RP_CODE_ACCESS_DENIED).message, "a frame hook cannot");
    }
    assert_int_equal(rp_world_hash_afresh(rp_sim_world(sim)), hash);
    rp_sim_destroy(sim);
}

static void spawn_in_kernel(rp_swarm_batch *batch, void *user) {
    *(uint32_t *)user = rp_swarm_spawn(batch->swarm, NULL);
}

static void misuse(rp_context *cx, rp_swarm *swarm) {
    uint32_t row = 0;
    rp_swarm_spawn(swarm, NULL);
    assert_ok(rp_swarm_split(cx, swarm, spawn_in_kernel, &row));
    assert_int_equal(row, RP_NO_ROW);
    assert_null(RP_COLUMN(swarm, Ant, number));
    assert_int_equal(rp_swarm_spawn(RP_GET_SWARM(cx->world, Ant), NULL), RP_NO_ROW);
}

static const rp_field mass = {.name = "mass", .kind = RP_KIND_F32};

TEST(misuse_is_reported_and_changes_nothing) {
    rp_swarm_desc desc = {
        .name = "mote", .fields = &mass, .field_count = 1, .capacity = 9, .integrate = misuse};
    rp_sim *sim = make_sim(t, NULL, &desc);
    run(sim, 1);
    assert_contains(take_diagnostic(t, RP_CODE_ACCESS_DENIED).message, "a kernel cannot spawn");
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_FIELD).message, "another struct");
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ARGUMENT).message, "Ant is not in");
    assert_int_equal(rp_swarm_count(rp_swarm_find(rp_sim_world(sim), "mote")), 1);
    rp_sim_destroy(sim);
}

TEST(bad_declarations_are_refused) {
    rp_sim *sim = make_sim(t, NULL, &Ant_swarm);
    const struct {
        rp_swarm_desc desc;
        const char *says;
    } cases[] = {
        {Ant_swarm, "declared twice"},
        {{.name = "a", .fields = &mass, .field_count = 1}, ".capacity"},
        {{.name = "b", .capacity = 1}, "fields"},
        {{.fields = &mass, .field_count = 1, .capacity = 1}, "needs a name"},
        {{.name = "c", .fields = &mass, .field_count = 1, .capacity = 1, .drawn.position = "mass"},
         "vec2 or vec3"},
        {{.name = "d", .fields = &mass, .field_count = 1, .capacity = 1, .drawn.scale = "mass"},
         "needs .drawn.position"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_int_equal(rp_sim_add_swarm(sim, &cases[i].desc), RP_BAD_INPUT);
        assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, cases[i].says);
    }
    assert_null(rp_swarm_at(rp_sim_world(sim), 1));
    rp_sim_destroy(sim);
}

TEST(adding_a_swarm_can_be_tried_again_after_any_allocation_fails) {
    for (long n = 1, failed = true; failed; n++) {
        rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
        test_fail_allocation(t, n);
        rp_status status = rp_sim_add_swarm(sim, &Ant_swarm);
        failed = test_allocation_failed(t);
        assert_int_equal(status, failed ? RP_OUT_OF_MEMORY : RP_OK);
        test_forget_diagnostics(t);
        assert_ok(failed ? rp_sim_add_swarm(sim, &Ant_swarm) : RP_OK);
        spawn_ants(sim, 100);
        run(sim, 1);
        rp_sim_destroy(sim);
    }
}

TEST_MAIN(TEST_CASE(members_are_spawned_and_found_by_member_or_by_name),
          TEST_CASE(retired_rows_stay_until_the_phase_ends_and_the_last_take_their_places),
          TEST_CASE(compaction_agrees_with_removing_rows_one_by_one),
          TEST_CASE(a_full_swarm_takes_what_fits_and_warns_once),
          TEST_CASE(a_run_ends_the_same_after_a_restore_after_a_load_and_on_threads),
          TEST_CASE(an_update_skips_retired_rows_and_changes_only_the_columns_it_writes),
          TEST_CASE(a_frame_hook_can_only_read), TEST_CASE(misuse_is_reported_and_changes_nothing),
          TEST_CASE(bad_declarations_are_refused),
          TEST_CASE(adding_a_swarm_can_be_tried_again_after_any_allocation_fails))
