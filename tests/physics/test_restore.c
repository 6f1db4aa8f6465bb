// Bodies inside the checkpoint: threads, restores and saves change no result. Labels: hashes
#include "physics/yard.h"

#include "base/jobs.h"
#include "physics/records.h"
#include "world/engine.h"

static yard open_heap(test *t, rp_jobs *jobs, int count) {
    yard y = yard_open_on(t, jobs);
    add_floor(y);
    add_heap(y, count);
    return y;
}

static void run_together(yard a, yard b, int ticks) {
    for (int i = 0; i < ticks; i++) {
        run(a, 1);
        run(b, 1);
        assert_int_equal(rp_world_hash(a.world), rp_world_hash(b.world));
    }
}

TEST(every_tick_has_the_same_hash_on_1_2_and_8_threads) {
    uint64_t hashes[120];
    for (uint32_t threads = 1; threads <= 8; threads = threads * threads * 2) {
        rp_jobs *jobs = rp_jobs_create(&t->services, threads);
        yard y = open_heap(t, jobs, 128);
        for (size_t i = 0; i < RP_COUNT(hashes); i++) {
            run(y, 1);
            hashes[i] = threads == 1 ? rp_world_hash(y.world) : hashes[i];
            assert_int_equal(rp_world_hash(y.world), hashes[i]);
        }
        yard_close(y);
        rp_jobs_destroy(jobs);
    }
}

TEST(a_heap_ends_the_same_with_every_compiler_and_build_type) {
    yard y = open_heap(t, NULL, 48);
    run(y, 200);
    size_t count;
    const rp_body_motion *motions = rp_rows_get(y.world, &rp_body_motion_type, &count);
    assert_int_equal(rp_hash_bytes(motions, count * sizeof *motions), 0xfdbde8864908abe6u);
    yard_close(y);
}

typedef struct crowd {
    rp_jobs *jobs;
    uint64_t hashes[6];
} crowd;

// No cmocka here: its asserts work only on the main thread.
static void simulate_one(void *context, uint32_t index, uint32_t thread) {
    (void)thread;
    crowd *all = context;
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.jobs = all->jobs});
    bool fine = rp_physics_install(sim) == RP_OK;
    for (int i = 0; i < 60; i++) {
        rp_physics physics = rp_physics_make(i ? RP_BODY_DYNAMIC : RP_BODY_STATIC, RP_COLLIDER_BOX);
        rp_component_value value = {&rp_physics_type, &physics};
        rp_actor_spawn(rp_sim_world(sim), &(rp_actor_desc){.position = V(i * 0.1, i, 0),
                                                           .components = &value,
                                                           .component_count = 1});
        fine = fine && rp_sim_tick(sim) == RP_OK;
    }
    all->hashes[index] = fine ? rp_world_hash(rp_sim_world(sim)) : 0;
    rp_sim_destroy(sim);
}

TEST(simulations_come_step_and_go_side_by_side_on_one_busy_pool) {
    crowd all = {.jobs = rp_jobs_create(&t->services, 3)};
    rp_jobs_for(all.jobs, RP_COUNT(all.hashes), simulate_one, &all);
    rp_jobs_destroy(all.jobs);
    crowd alone = {0};
    simulate_one(&alone, 0, 0);
    assert_int_not_equal(alone.hashes[0], 0);
    for (size_t i = 0; i < RP_COUNT(all.hashes); i++) {
        assert_int_equal(all.hashes[i], alone.hashes[0]);
    }
}

TEST(a_restore_in_mid_collision_stays_equal_for_hundreds_of_ticks) {
    yard steady = open_heap(t, NULL, 64), rewound = open_heap(t, NULL, 64);
    run_together(steady, rewound, 50);
    rp_checkpoint *checkpoint = rp_world_checkpoint(rewound.world);
    run(rewound, 400);
    assert_ok(rp_world_restore(rewound.world, checkpoint));
    assert_int_equal(rp_world_hash(rewound.world), rp_world_hash(steady.world));
    run_together(steady, rewound, 400);
    yard_close(steady);
    yard_close(rewound);
}

TEST(a_restore_to_before_the_first_body_leaves_no_trace) {
    yard steady = yard_open(t), rewound = yard_open(t);
    run_together(steady, rewound, 2);
    rp_checkpoint *checkpoint = rp_world_checkpoint(rewound.world);
    add_floor(rewound);
    add_heap(rewound, 20);
    run(rewound, 40);
    rp_world_hash(rewound.world);
    assert_ok(rp_world_restore(rewound.world, checkpoint));
    run_together(steady, rewound, 2);
    add_heap(steady, 20);
    add_heap(rewound, 20);
    run_together(steady, rewound, 20);
    yard_close(steady);
    yard_close(rewound);
}

TEST(the_room_that_jolt_happens_to_have_changes_nothing) {
    yard growing = open_heap(t, NULL, 32), roomy = open_heap(t, NULL, 32);
    rp_checkpoint *checkpoint = rp_world_checkpoint(roomy.world);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 1200; i++) {
            int column = i % 40, row = i / 40;
            rp_vec3 at = V(10 + 1.5 * column, 0.6, 1.5 * row);
            add(roomy, i % 4 ? RP_BODY_STATIC : RP_BODY_DYNAMIC, RP_COLLIDER_BOX, at);
            if (round == 1) {
                add(growing, i % 4 ? RP_BODY_STATIC : RP_BODY_DYNAMIC, RP_COLLIDER_BOX, at);
            }
            if (round == 1 && i % 12 == 0) {
                run_together(growing, roomy, 1);
            }
        }
        if (round == 0) {
            run(roomy, 1);
            assert_ok(rp_world_restore(roomy.world, checkpoint));
            run_together(growing, roomy, 20);
            rp_checkpoint_destroy(checkpoint);
        }
    }
    yard_close(growing);
    yard_close(roomy);
}

// Jolt finds a pair by widening the bounds of the one that woke first, by 2 cm. At these places
// the sum rounds up to reach the other box, and the difference does not reach back.
TEST(the_order_in_which_bodies_woke_changes_nothing) {
    yard y = yard_open(t);
    settings(y)->gravity = V(0, 0, 0);
    float low = 0x1.ff5c28p+2f, high = low + 0.02f;
    assert_true(high - 0.02f > low);
    rp_entity first = add_box(y, V(low - 0.5f, 0, 0));
    rp_entity second = add_box(y, V(high + 0.5f, 0, 0));
    run(y, 60);
    body(y, second)->friction = 1;
    run(y, 1);
    body(y, first)->friction = 1;
    run(y, 1);
    rp_checkpoint *checkpoint = rp_world_checkpoint(y.world);
    run(y, 1);
    uint64_t hash = rp_world_hash(y.world);
    assert_ok(rp_world_restore(y.world, checkpoint));
    run(y, 1);
    assert_int_equal(rp_world_hash(y.world), hash);
    yard_close(y);
}

static rp_vec3 random_place(rp_random *random) {
    float x = rp_random_range(random, -3, 3);
    float height = rp_random_range(random, 0.3f, 2.5f);
    return V(x, height, rp_random_range(random, -3, 3));
}

// Any living actor but the floor, switched off or not. Null if there is none.
static rp_entity random_actor(yard y, rp_random *random) {
    rp_entity chosen = {0};
    uint32_t seen = 0;
    rp_iterator it = RP_EACH(y.world, RP_READ(rp_actor), RP_OPTIONAL_READ(rp_inactive));
    while (rp_iterator_next(&it)) {
        for (uint32_t i = 0; i < it.count; i++) {
            const rp_physics *physics = RP_GET(y.world, it.entities[i], rp_physics);
            bool is_floor = physics && physics->collider_box_size.x > 100;
            chosen = !is_floor && below(random, ++seen) == 0 ? it.entities[i] : chosen;
        }
    }
    return chosen;
}

static void change_body(yard y, rp_entity actor, rp_random *random) {
    rp_physics *physics = RP_ADD(y.world, actor, rp_physics);
    require(physics);
    switch (below(random, 9)) {
    case 0:
        physics->velocity = random_place(random);
        break;
    case 1:
        physics->angular_velocity = random_place(random);
        break;
    case 2:
        physics->velocity = physics->angular_velocity = V(0, 0, 0);
        break;
    case 3:
        physics->body_type = (int32_t)(2 - below(random, 5) % 3);
        break;
    case 4:
        physics->collider_shape = (int32_t)below(random, 3);
        break;
    case 5:
        physics->friction = rp_random_range(random, 0.2f, 1);
        physics->restitution = rp_random_range(random, 0, 0.5f);
        break;
    case 6:
        physics->mass = rp_random_range(random, 0.5f, 5);
        break;
    case 7:
        physics->is_trigger = below(random, 3) == 0;
        break;
    default:
        physics->is_active = below(random, 3) > 0;
    }
}

static void change_actor(yard y, rp_entity actor, rp_random *random) {
    switch (below(random, 14)) {
    case 0:
    case 1:
        assert_ok(rp_entity_despawn(y.world, actor));
        break;
    case 2:
        assert_ok(rp_actor_set_active(y.world, actor, below(random, 3) > 0));
        break;
    case 3:
        assert_ok(RP_REMOVE(y.world, actor, rp_physics));
        break;
    case 4:
        local(y, actor)->position = random_place(random);
        break;
    case 5:
        local(y, actor)->scale.y = rp_random_range(random, 0.5f, 1.5f);
        break;
    default:
        change_body(y, actor, random);
    }
}

// What a game might do between two ticks. It goes by `stream`, the tick and the world alone.
static void meddle(yard y, uint64_t seed, uint64_t stream) {
    uint64_t tick = RP_GET_RESOURCE(y.world, rp_clock)->tick;
    rp_random random = rp_random_stream(seed, tick, stream);
    // The true course has long quiet spells, in which bodies fall asleep.
    if (stream == 0 && tick % 200 >= 80 && below(&random, 40) > 0) {
        return;
    }
    for (uint32_t left = below(&random, 3); left > 0; left--) {
        rp_entity actor = random_actor(y, &random);
        uint32_t choice = below(&random, 100);
        if (choice < 22 || rp_entity_is_null(actor)) {
            rp_physics physics = rp_physics_make(RP_BODY_DYNAMIC, choice % 5 % 3);
            physics.angular_damping = 4;
            add_child(y, choice < 4 ? actor : (rp_entity){0}, physics, random_place(&random));
        } else if (choice < 24) {
            settings(y)->collision_steps = 1 + below(&random, 2);
            settings(y)->gravity.y = choice == 22 ? -9.81f : -15;
        } else {
            change_actor(y, actor, &random);
        }
    }
}

enum {
    RANDOM_TICKS = 600,
    ROLLBACK = 16,
};

// A tick and then the meddling, so that checkpoints hold changes that physics has yet to see.
static void play(yard y, uint64_t seed, uint64_t stream) {
    run(y, 1);
    meddle(y, seed, stream);
}

static void follow_with_rollbacks(yard y, uint64_t seed, const uint64_t *hashes) {
    rp_random random = rp_random_stream(seed, 0, 1000);
    rp_checkpoint *checkpoint = rp_world_checkpoint(y.world);
    for (int tick = 0, saved = 0; tick < RANDOM_TICKS;) {
        uint32_t choice = below(&random, 10);
        if (choice == 0) {
            uint64_t stream = 1 + below(&random, 100);
            for (uint32_t left = below(&random, ROLLBACK); left > 0; left--) {
                play(y, seed, stream);
            }
            if (stream % 2) {
                rp_world_hash(y.world);
            }
            assert_ok(rp_world_restore(y.world, checkpoint));
            tick = saved;
        } else if (choice < 4) {
            rp_checkpoint_destroy(checkpoint);
            checkpoint = rp_world_checkpoint(y.world);
            saved = tick;
        } else {
            play(y, seed, 0);
            tick++;
        }
        assert_int_equal(rp_world_hash(y.world), hashes[tick]);
    }
}

static bool has_a_sleeper(yard y) {
    size_t count;
    const rp_body_config *configs = rp_rows_get(y.world, &rp_body_config_type, &count);
    const rp_body_motion *motions = rp_rows_get(y.world, &rp_body_motion_type, &count);
    for (size_t i = 0; i < count; i++) {
        if (configs[i].body_type == RP_BODY_DYNAMIC && rp_vec3_length(motions[i].velocity) == 0) {
            return true;
        }
    }
    return false;
}

// Some have scenery that fills several chunks, of which a restore must find the changed ones.
static yard open_for_seed(test *t, rp_jobs *jobs, uint64_t seed) {
    yard y = open_heap(t, jobs, 6);
    for (int i = 0; seed >= 6 && i < 5 * RP_CHUNK_ROWS; i++) {
        add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(20 + 2 * (i % 36), 0.5, 2 * (i - i % 36) / 36.0));
    }
    return y;
}

TEST(a_world_that_often_mispredicts_matches_one_that_never_does) {
    rp_jobs *jobs = rp_jobs_create(&t->services, 2);
    for (uint64_t seed = 0; seed < 9; seed++) {
        yard hashed = open_for_seed(t, NULL, seed), unseen = open_for_seed(t, NULL, seed);
        uint64_t hashes[RANDOM_TICKS + 1] = {rp_world_hash(hashed.world)};
        int sleepy_ticks = 0;
        for (int tick = 1; tick <= RANDOM_TICKS; tick++) {
            play(hashed, seed, 0);
            play(unseen, seed, 0);
            hashes[tick] = rp_world_hash(hashed.world);
            sleepy_ticks += has_a_sleeper(hashed);
        }
        assert_in_range(sleepy_ticks, RANDOM_TICKS / 10, RANDOM_TICKS);
        assert_int_equal(rp_world_hash_afresh(hashed.world), hashes[RANDOM_TICKS]);
        assert_int_equal(rp_world_hash(unseen.world), hashes[RANDOM_TICKS]);
        yard rolled = open_for_seed(t, seed % 3 ? NULL : jobs, seed);
        follow_with_rollbacks(rolled, seed, hashes);
        assert_int_equal(t->diagnostic_count, 0);
        yard_close(hashed);
        yard_close(unseen);
        yard_close(rolled);
    }
    rp_jobs_destroy(jobs);
}

TEST(a_save_goes_on_to_the_same_hashes_in_a_fresh_simulation) {
    yard original = open_heap(t, NULL, 20);
    const char *path = test_path(t, "heap.save");
    for (int round = 0; round < 8; round++) {
        assert_ok(rp_world_save(original.world, path));
        yard loaded = yard_open(t);
        assert_ok(rp_world_load(loaded.world, path));
        for (int i = 0; i < 70; i++) {
            assert_int_equal(rp_world_hash(loaded.world), rp_world_hash(original.world));
            play(original, 7, 0);
            play(loaded, 7, 0);
        }
        yard_close(loaded);
    }
    assert_int_equal(t->diagnostic_count, 0);
    yard_close(original);
}

typedef struct scene {
    yard y;
    rp_entity resting, flying;
} scene;

static scene open_scene(test *t) {
    scene s = {.y = yard_open(t)};
    add_floor(s.y);
    s.resting = add_box(s.y, V(0, 0.5, 0));
    s.flying = add_box(s.y, V(5, 100, 0));
    run(s.y, 20);
    rp_world_hash(s.y.world);
    return s;
}

static void *edit_rows(yard y, const rp_type *type, size_t *size) {
    size_t count;
    rp_rows_get(y.world, type, &count);
    *size = count * type->size;
    return rp_rows_edit(y.world, type, 0, count);
}

// Returns how often the resting box has been told of a collision by the end.
static uint32_t expect_rebuilt(test *t, scene s, const char *cause) {
    const char *path = test_path(t, "odd.save");
    assert_ok(rp_world_save(s.y.world, path));
    yard_close(s.y);
    yard y = yard_open(t);
    assert_ok(rp_world_load(y.world, path));
    run(y, 40);
    assert_contains(take_diagnostic(t, RP_CODE_PHYSICS_REBUILT).message, cause);
    assert_int_equal(t->diagnostic_count, 0);
    assert_near(position(y, s.resting).y, 0.5, SINK);
    assert_near(position(y, s.flying).y, 100 - 9.81 * 61 / 120, 1e-3);
    uint32_t count = hits(y, s.resting).count;
    yard_close(y);
    return count;
}

TEST(a_save_from_another_jolt_opens_with_a_warning_and_no_new_collisions) {
    scene s = open_scene(t);
    size_t size;
    uint64_t *version = edit_rows(s.y, &rp_solver_row_type, &size);
    *version += 0x100;
    assert_int_equal(expect_rebuilt(t, s, "another version"), 1);

    s = open_scene(t);
    assert_ok(rp_rows_resize(s.y.world, &rp_solver_row_type, 5));
    assert_int_equal(expect_rebuilt(t, s, "damaged"), 1);
}

TEST(a_save_with_unsound_records_gets_its_bodies_from_the_components) {
    for (int way = 0; way < 6; way++) {
        scene s = open_scene(t);
        size_t size;
        rp_body_config *configs = edit_rows(s.y, &rp_body_config_type, &size);
        rp_body_motion *motions = edit_rows(s.y, &rp_body_motion_type, &size);
        if (way == 0) {
            configs[1].body_type = 77;
        } else if (way == 1) {
            configs[1].half_size.y = -1;
        } else if (way == 2) {
            configs[1].entity = configs[2].entity;
        } else if (way == 3) {
            configs[1].entity = (rp_entity){0};
        } else if (way == 4) {
            motions[0].position.x = RP_NAN;
        } else {
            assert_ok(rp_rows_resize(s.y.world, &rp_body_motion_type, 1));
        }
        expect_rebuilt(t, s, "not valid");
    }
}

TEST(no_damaged_byte_in_the_rows_crashes_the_next_ticks) {
    const rp_type *types[] = {&rp_body_config_type, &rp_body_motion_type, &rp_touch_type,
                              &rp_solver_row_type};
    scene s = open_scene(t);
    rp_checkpoint *whole = rp_world_checkpoint(s.y.world);
    for (size_t i = 0; i < RP_COUNT(types); i++) {
        size_t size;
        edit_rows(s.y, types[i], &size);
        for (size_t at = 0; at < size; at++) {
            // A load refuses a bool that is neither 0 nor 1.
            size_t within = at % types[i]->size;
            bool is_bool = i == 0 && (within == offsetof(rp_body_config, exists) ||
                                      within == offsetof(rp_body_config, is_trigger));
            uint8_t *bytes = edit_rows(s.y, types[i], &size);
            bytes[at] = is_bool ? !bytes[at] : 0x7f;
            rp_checkpoint *damaged = rp_world_checkpoint(s.y.world);
            assert_ok(rp_world_restore(s.y.world, damaged));
            rp_checkpoint_destroy(damaged);
            run(s.y, 3);
            assert_ok(rp_world_restore(s.y.world, whole));
            test_forget_diagnostics(t);
        }
    }
    yard_close(s.y);
}

TEST_MAIN(TEST_CASE(every_tick_has_the_same_hash_on_1_2_and_8_threads),
          TEST_CASE(a_heap_ends_the_same_with_every_compiler_and_build_type),
          TEST_CASE(simulations_come_step_and_go_side_by_side_on_one_busy_pool),
          TEST_CASE(a_restore_in_mid_collision_stays_equal_for_hundreds_of_ticks),
          TEST_CASE(a_restore_to_before_the_first_body_leaves_no_trace),
          TEST_CASE(the_room_that_jolt_happens_to_have_changes_nothing),
          TEST_CASE(the_order_in_which_bodies_woke_changes_nothing),
          TEST_CASE(a_world_that_often_mispredicts_matches_one_that_never_does),
          TEST_CASE(a_save_goes_on_to_the_same_hashes_in_a_fresh_simulation),
          TEST_CASE(a_save_from_another_jolt_opens_with_a_warning_and_no_new_collisions),
          TEST_CASE(a_save_with_unsound_records_gets_its_bodies_from_the_components),
          TEST_CASE(no_damaged_byte_in_the_rows_crashes_the_next_ticks))
