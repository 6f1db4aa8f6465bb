// Every feature at once, under random changes, restores, loads and questions. Labels: hashes
#include "physics/rigs.h"

#include "base/jobs.h"
#include "physics/module.h"
#include "reprise/cast.h"
#include "reprise/time.h"
#include "sim/engine.h"

enum {
    TICKS = 400,
    SEEDS = 6,
};

static rp_vec3 random_vector(rp_random *random, float size) {
    float x = rp_random_range(random, -size, size);
    float y = rp_random_range(random, -size, size);
    return V(x, y, rp_random_range(random, -size, size));
}

// Any living actor but the scenery, which has names. Null if there is none.
static rp_entity random_actor(yard y, rp_random *random) {
    rp_entity chosen = {0};
    uint32_t seen = 0;
    rp_iterator it = RP_EACH(y.world, RP_READ(rp_actor), RP_OPTIONAL_READ(rp_inactive));
    while (rp_iterator_next(&it)) {
        const rp_actor *actors = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            chosen = !actors[i].name.key && below(random, ++seen) == 0 ? it.entities[i] : chosen;
        }
    }
    return chosen;
}

static void change_body(yard y, rp_entity actor, rp_random *random) {
    rp_physics *physics = RP_ADD(y.world, actor, rp_physics);
    require(physics);
    uint32_t choice = below(random, 10), number = below(random, 1000);
    rp_vec3 push = random_vector(random, 3);
    if (choice == 0) {
        physics->body_type = (int32_t)(2 - number % 5 % 3);
    } else if (choice == 1) {
        physics->collider_shape = (int32_t)(number % 7);
    } else if (choice == 2) {
        physics->is_2d = number % 2;
        physics->locked_rotation = (int32_t)(number / 2 % 8);
    } else if (choice == 3) {
        physics->is_continuous = true;
        physics->velocity = V(push.x, -80, push.z);
    } else if (choice == 4) {
        physics->is_trigger = number % 3 == 0;
        physics->mask = number % 5 ? UINT32_MAX : 2;
    } else if (choice == 5) {
        physics->friction = (float)number / 1000;
    } else if (choice < 8) {
        assert_ok(rp_body_add_force_at(y.world, actor, rp_vec3_scale(push, 30), V(0, 1, 0)));
    } else {
        assert_ok(rp_body_add_impulse_at(y.world, actor, push, position(y, actor)));
    }
}

static void change_joint(yard y, rp_entity actor, rp_random *random) {
    uint32_t number = below(random, 1000);
    if (!RP_HAS(y.world, actor, rp_joint) || number % 7 == 0) {
        rp_entity other = number % 3 ? random_actor(y, random) : THE_WORLD;
        join(y, actor, (rp_joint_kind)(number % 4), other)->axis = random_vector(random, 1);
    } else if (number % 7 == 1) {
        assert_ok(RP_REMOVE(y.world, actor, rp_joint));
    } else {
        rp_joint *changed = joint(y, actor);
        changed->motor = (int32_t)(number % 3);
        changed->target_velocity = changed->target_position = changed->max_limit = 1;
        changed->max_force = 50;
        changed->has_limits = number % 2;
        changed->bodies_collide = number % 5 == 0;
    }
}

static void change_actor(yard y, rp_entity actor, rp_random *random) {
    uint32_t choice = below(random, 20), number = below(random, 1000);
    if (choice == 0) {
        assert_ok(rp_entity_despawn(y.world, actor));
    } else if (choice == 1) {
        assert_ok(rp_actor_set_active(y.world, actor, number % 3 > 0));
    } else if (choice == 2) {
        assert_ok(
            rp_component_remove(y.world, actor, number % 2 ? &rp_physics_type : &rp_collider_type));
    } else if (choice == 3) {
        local(y, actor)->position = rp_vec3_add(random_vector(random, 1), V(0, 2, 0));
    } else if (choice == 4) {
        (number % 2 ? give_pyramid : give_valley)(y, actor);
    } else if (choice == 5) {
        rp_entity parent = number % 2 ? random_actor(y, random) : THE_WORLD;
        rp_actor_set_parent(y.world, actor, parent, RP_KEEP_WORLD); // A cycle is refused.
    } else if (choice < 9) {
        give_pyramid(y, add_part(y, actor, number % 5, random_vector(random, 1)));
    } else if (choice < 13) {
        change_joint(y, actor, random);
    } else {
        change_body(y, actor, random);
    }
}

// A tick, and then changes that go by `stream`, the tick and the world alone.
static void play(test *t, yard y, uint64_t seed, uint64_t stream) {
    run(y, 1);
    uint64_t tick = RP_GET_RESOURCE(y.world, rp_clock)->tick;
    rp_random random = rp_random_stream(seed, tick, stream);
    bool is_quiet = stream == 0 && tick % 200 >= 110 && below(&random, 30) > 0;
    for (uint32_t left = is_quiet ? 0 : below(&random, 3); left > 0; left--) {
        rp_entity actor = random_actor(y, &random);
        uint32_t choice = below(&random, 100);
        if (choice < 10 || rp_entity_is_null(actor)) {
            rp_entity added = add(y, RP_BODY_DYNAMIC, choice % 5,
                                  rp_vec3_add(random_vector(&random, 2), V(0, 4, 0)));
            body(y, added)->linear_damping = body(y, added)->angular_damping = 2;
            give_pyramid(y, added);
        } else if (choice < 16) {
            const float scales[] = {0, 0.3f, 2.5f, 1, 1, 1};
            assert_ok(rp_time_set_scale(y.world, scales[choice - 10]));
        } else {
            change_actor(y, actor, &random);
        }
    }
    for (size_t i = 0; i < t->diagnostic_count; i++) {
        assert_int_not_equal(t->diagnostics[i].code, RP_CODE_PHYSICS_REBUILT);
        assert_int_not_equal(t->diagnostics[i].code, RP_CODE_ACCESS_DENIED);
    }
    test_forget_diagnostics(t);
}

// Jolt's poses, and its shapes as rays find them.
static uint64_t ask(rp_world *world) {
    const rp_physics_module *physics = rp_physics_to_ask(world);
    uint64_t digest = 0;
    for (uint32_t slot = 0; physics && slot < rp_slot_count(physics); slot++) {
        if (rp_configs(physics)[slot].exists) {
            rp_body_motion motion = {0};
            rp_jolt_read(physics->jolt, slot, &motion);
            digest = rp_hash_pair(digest, rp_hash_bytes(&motion, sizeof motion));
        }
    }
    for (int i = 0; i < 8; i++) {
        rp_hit hit = {0};
        rp_cast ray = {.origin = V(i * 0.5 - 2, 9, 0.1), .direction = {0, -1, 0}, .distance = 20};
        rp_physics_cast(world, &ray, &hit);
        digest = rp_hash_pair(digest, rp_hash_bytes(&hit.point, sizeof hit.point));
    }
    return digest;
}

#define Asker_FIELDS(F) F(u32, unused, 0)
RP_COMPONENT(Asker);

static void ask_in_frame(rp_frame_context *cx, const Asker *self) {
    (void)self;
    ask(cx->world);
}
RP_BEHAVIOUR(Asker, .frame = ask_in_frame);

static yard open_bare(test *t, rp_jobs *jobs) {
    yard y = yard_open_on(t, jobs);
    assert_ok(rp_sim_add_behaviour(y.sim, &Asker_behaviour));
    return y;
}

static yard open_scene(test *t, rp_jobs *jobs) {
    yard y = open_bare(t, jobs);
    rp_entity scenery[] = {add_floor(y), add(y, RP_BODY_STATIC, RP_COLLIDER_MESH, V(0, 0.1, 0)),
                           add_zone(y, RP_BODY_STATIC, V(0, 1, 0))};
    give_valley(y, scenery[1]);
    require(RP_ADD(y.world, scenery[0], Asker));
    for (size_t i = 0; i < RP_COUNT(scenery); i++) {
        assert_ok(rp_actor_set_name(y.world, scenery[i], "scenery"));
    }
    add_heap(y, 4);
    return y;
}

typedef struct course {
    uint64_t hashes[TICKS + 1], answers[TICKS + 1];
} course;

static void follow_with_rollbacks(test *t, yard y, uint64_t seed, const course *expected) {
    rp_random random = rp_random_stream(seed, 0, 1000);
    rp_checkpoint *checkpoint = rp_world_checkpoint(y.world);
    for (int tick = 0, saved = 0; tick < TICKS;) {
        uint32_t choice = below(&random, 10);
        if (choice == 0) {
            uint64_t stream = 1 + below(&random, 100);
            for (uint32_t left = below(&random, 10); left > 0; left--) {
                play(t, y, seed, stream);
            }
            assert_ok(rp_world_restore(y.world, checkpoint));
            tick = saved;
        } else if (choice < 4) {
            rp_checkpoint_destroy(checkpoint);
            checkpoint = rp_world_checkpoint(y.world);
            saved = tick;
        } else {
            play(t, y, seed, 0);
            tick++;
        }
        if (below(&random, 3) == 0) {
            rp_sim_run_frame_hooks(y.sim, (rp_frame_context){0});
        }
        if (below(&random, 2) == 0) {
            assert_int_equal(ask(y.world), expected->answers[tick]);
        }
        assert_int_equal(rp_world_hash(y.world), expected->hashes[tick]);
    }
}

static void follow_with_loads(test *t, uint64_t seed, const course *expected) {
    yard y = open_scene(t, NULL);
    const char *path = test_path(t, "everything.save");
    for (int tick = 1; tick <= TICKS; tick++) {
        play(t, y, seed, 0);
        if (tick % 57 == 0) {
            assert_ok(rp_world_save(y.world, path));
            yard_close(y);
            y = open_bare(t, NULL);
            assert_ok(rp_world_load(y.world, path));
            assert_int_equal(ask(y.world), expected->answers[tick]);
            assert_int_equal(rp_world_hash(y.world), expected->hashes[tick]);
        }
    }
    assert_int_equal(rp_world_hash_afresh(y.world), expected->hashes[TICKS]);
    yard_close(y);
}

TEST(rollbacks_loads_threads_and_questions_change_no_hash_and_no_answer) {
    rp_jobs *jobs = rp_jobs_create(&t->services, 3);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        yard y = open_scene(t, NULL);
        course expected = {{rp_world_hash(y.world)}, {ask(y.world)}};
        for (int tick = 1; tick <= TICKS; tick++) {
            play(t, y, seed, 0);
            expected.hashes[tick] = rp_world_hash(y.world);
            expected.answers[tick] = ask(y.world);
        }
        assert_true(RP_GET_RESOURCE(y.world, AllHits)->count > 50);
        yard_close(y);
        y = open_scene(t, seed % 3 ? NULL : jobs);
        follow_with_rollbacks(t, y, seed, &expected);
        yard_close(y);
        follow_with_loads(t, seed, &expected);
    }
    rp_jobs_destroy(jobs);
}

TEST(two_bodies_with_hundreds_of_contacts_lose_none_whatever_room_jolt_has) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        rp_jobs *jobs = rp_jobs_create(&t->services, 1 + 2 * i);
        yard y = yard_open_on(t, jobs);
        rp_entity cloud = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_NONE, V(0, 0, 0));
        rp_entity other = add(y, RP_BODY_STATIC, RP_COLLIDER_NONE, V(0, 0, 0));
        rp_random random = rp_random_stream(1, 0, 0);
        for (int k = 0; k < 100; k++) {
            add_part(y, k % 2 ? cloud : other, RP_COLLIDER_SPHERE, random_vector(&random, 0.3f));
        }
        for (int k = 0; k < 60; k++) {
            add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, random_vector(&random, 0.3f));
        }
        rp_checkpoint *start = rp_world_checkpoint(y.world);
        for (uint32_t attempt = 0; attempt <= i; attempt++) {
            assert_ok(rp_world_restore(y.world, start));
            run(y, 1);
            assert_int_equal(hits(y, other).count, 61);
            run(y, 3);
        }
        hashes[i] = rp_world_hash(y.world);
        yard_close(y);
        rp_jobs_destroy(jobs);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static yard open_rig(test *t) {
    yard y = yard_open(t);
    give_valley(y, add(y, RP_BODY_STATIC, RP_COLLIDER_MESH, V(0, 0, 0)));
    rp_entity box = add_box(y, V(0, 0.8, 0));
    give_pyramid(y, add_part(y, box, RP_COLLIDER_CONVEX, V(0, 1, 0)));
    join(y, box, RP_JOINT_HINGE, add_box(y, V(0, 0.8, 2)))->friction = 1;
    return y;
}

TEST(no_damaged_byte_in_the_records_of_parts_and_joints_crashes_a_tick_or_a_question) {
    const rp_type *types[] = {&rp_joint_config_type, &rp_body_config_type};
    yard y = open_rig(t);
    run(y, 10);
    rp_checkpoint *whole = rp_world_checkpoint(y.world);
    for (size_t i = 0; i < RP_COUNT(types); i++) {
        for (size_t at = i ? offsetof(rp_body_config, center) : 0; at < types[i]->size; at++) {
            ((uint8_t *)rp_rows_edit(y.world, types[i], i, 1))[at] = 0x7f;
            rp_checkpoint *damaged = rp_world_checkpoint(y.world);
            uint64_t hash = rp_world_hash(y.world);
            assert_ok(rp_world_restore(y.world, damaged));
            rp_checkpoint_destroy(damaged);
            ask(y.world);
            assert_int_equal(rp_world_hash(y.world), hash);
            run(y, 3);
            assert_ok(rp_world_restore(y.world, whole));
            test_forget_diagnostics(t);
        }
    }
    yard_close(y);
}

TEST(after_any_failed_allocation_with_parts_and_joints_a_restore_gives_the_same_run) {
    uint64_t expected = 0;
    bool failed = true;
    for (long n = 0; n <= 1 || failed; n++) {
        yard y = open_rig(t);
        rp_checkpoint *start = rp_world_checkpoint(y.world);
        test_fail_allocation(t, n);
        rp_sim_tick(y.sim);
        failed = test_allocation_failed(t);
        test_forget_diagnostics(t);
        assert_ok(rp_world_restore(y.world, start));
        run(y, 3);
        expected = n == 0 ? rp_world_hash(y.world) : expected;
        assert_int_equal(rp_world_hash(y.world), expected);
        yard_close(y);
    }
}

TEST_MAIN(
    TEST_CASE(rollbacks_loads_threads_and_questions_change_no_hash_and_no_answer),
    TEST_CASE(two_bodies_with_hundreds_of_contacts_lose_none_whatever_room_jolt_has),
    TEST_CASE(no_damaged_byte_in_the_records_of_parts_and_joints_crashes_a_tick_or_a_question),
    TEST_CASE(after_any_failed_allocation_with_parts_and_joints_a_restore_gives_the_same_run))
