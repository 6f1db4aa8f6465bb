// C game code that crashes, in a program that embeds the engine.
#include "base/profiler/depth.h"
#include "base/traps.h"
#include "reprise/profiler.h"
#include "reprise/swarm.h"
#include "sim/faults.h"
#include "sim/stage.h"
#include "world/engine.h"

static void crash(void) {
    int *volatile nowhere = (int *)64; // NOLINT(performance-no-int-to-ptr)
    *nowhere = 1;
}
enum {
    CRASH_LINE = __LINE__ - 3
};

#define Fuse_FIELDS(F) F(i32, ticks, 0) F(i32, limit, 3)
RP_COMPONENT(Fuse);

static void fuse_update(rp_context *cx, Fuse *self) {
    RP_ZONE(rp_context_profiler(cx), "burn");
    log_add("fuse ");
    if (++self->ticks == self->limit) {
        crash();
    }
}
RP_BEHAVIOUR(Fuse, .update = fuse_update);

#define Seed_FIELDS(F) F(bool, is_bad, false)
RP_COMPONENT(Seed);

#define sprout_ACCESS(A) A(READ, Seed, seed)
RP_SYSTEM(sprout, .batch = 2) {
    for (uint32_t i = 0; i < it.count; i++) {
        rp_commands_despawn(it.cx->commands, it.entities[i]);
        if (it.seed[i].is_bad) {
            crash();
        }
    }
}

#define Mote_FIELDS(F) F(i32, age, 0)
RP_SWARM_DECLARE(Mote);

static void mote_update(rp_context *cx, rp_swarm *motes, Mote *self, uint32_t row) {
    (void)cx, (void)motes;
    if (self->age++ == 2 && row == 3) {
        __asm__ volatile("" ::: "memory"); // The rows before this one have been stored.
        crash();
    }
}
RP_SWARM_DEFINE(Mote, mote_update, .capacity = 8);

RP_MODULE(faulty);

// The test runner takes the signals again for each test.
static rp_sim *trapped_sim(test *t) {
    rp_traps_install();
    return sim_of(t, &faulty_module);
}

TEST(a_crash_is_placed_and_repeats_after_a_restore_before_it_or_after_it) {
    rp_sim *sim = trapped_sim(t);
    spawn(rp_sim_world(sim), "bomb", NULL, RP_DEFAULT(Fuse));
    run(sim, 1);
    assert_string_equal(run_thrice(t, sim, &faulty_module, 4), "fuse fuse ");
    for (int i = 0; i < 3; i++) {
        test_diagnostic said = take_diagnostic(t, RP_CODE_CRASHED);
        assert_contains(said.message, "in update of behaviour fuse, on actor \"bomb\" at tick 2");
        assert_contains(said.file, "test_faults.c");
        assert_int_equal(said.line, CRASH_LINE);
    }
    assert_string_equal(run_thrice(t, sim, &faulty_module, 2), "");
    assert_ok(rp_sim_reloaded(sim));
    assert_string_equal(run(sim, 1), "fuse ");
    rp_sim_destroy(sim);
}

TEST(only_the_batches_that_crash_lose_their_commands) {
    static const char *const ids[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    rp_traps_install();
    for (uint32_t threads = 1; threads <= 4; threads += 3) {
        rp_jobs *jobs = rp_jobs_create(&t->services, threads);
        rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = jobs});
        assert_ok(rp_sim_add_module(sim, &faulty_module));
        rp_world *world = rp_sim_world(sim);
        for (size_t i = 0; i < RP_COUNT(ids); i++) {
            spawn(world, ids[i], NULL, RP_VALUE(Seed, i == 3 || i == 6));
        }
        run(sim, 2);
        for (size_t i = 0; i < RP_COUNT(ids); i++) {
            assert_int_equal(rp_entity_is_null(rp_actor_find(world, ids[i])), i / 2 % 2 == 0);
        }
        assert_contains(take_diagnostic(t, RP_CODE_CRASHED).message,
                        "system sprout, on one of the 2 rows from actor \"c\" to actor \"d\"");
        rp_sim_destroy(sim);
        rp_jobs_destroy(jobs);
    }
}

TEST(a_swarm_that_crashes_half_way_is_hashed_and_can_be_cleared) {
    rp_sim *sim = trapped_sim(t);
    rp_world *world = rp_sim_world(sim);
    rp_swarm *motes = RP_GET_SWARM(world, Mote);
    rp_swarm_spawn_many(motes, NULL, 8);
    run(sim, 2);
    rp_world_hash(world);
    run(sim, 1);
    assert_contains(take_diagnostic(t, RP_CODE_CRASHED).message, "in update of swarm mote");
    assert_int_equal(RP_COLUMN(motes, Mote, age)[2], 3);
    assert_int_equal(RP_COLUMN(motes, Mote, age)[4], 2);
    uint64_t hash = rp_world_hash(world);
    assert_int_equal(rp_world_hash_afresh(world), hash);
    assert_ok(rp_swarm_clear(motes));
    rp_sim_destroy(sim);
}

static void launch_in_a_zone(rp_world *world) {
    RP_ZONE(rp_world_services(world)->profiler, "left open");
    crash();
}

TEST(a_crash_leaves_no_zone_open) {
    rp_profiler *profiler =
        rp_profiler_create(&(rp_profiler_desc){.services = &t->services, .level = RP_PROFILE_ON});
    t->services.profiler = profiler;
    rp_sim *sim = trapped_sim(t);
    assert_ok(rp_sim_add_game(sim, &(rp_game){.launch = launch_in_a_zone}));
    assert_ok(rp_sim_launch(sim));
    take_diagnostic(t, RP_CODE_CRASHED);
    assert_int_equal(rp_profiler_depth(profiler), 0);
    rp_sim_destroy(sim);
    rp_profiler_destroy(profiler);
}

TEST_MAIN(TEST_CASE(a_crash_is_placed_and_repeats_after_a_restore_before_it_or_after_it),
          TEST_CASE(only_the_batches_that_crash_lose_their_commands),
          TEST_CASE(a_swarm_that_crashes_half_way_is_hashed_and_can_be_cleared),
          TEST_CASE(a_crash_leaves_no_zone_open))
