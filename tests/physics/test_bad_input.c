// Values that make no sense, crowds, and memory that runs out. Labels: hashes
#include "physics/yard.h"

static void expect_warning(test *t, const char *part) {
    test_diagnostic diagnostic = take_diagnostic(t, RP_CODE_BAD_COLLIDER);
    assert_int_equal(diagnostic.severity, RP_SEVERITY_WARNING);
    assert_contains(diagnostic.message, part);
    assert_int_equal(t->diagnostic_count, 0);
}

TEST(a_mesh_collider_is_a_box_with_one_warning_that_names_the_actor) {
    yard y = yard_open(t);
    rp_entity rock = rp_actor_spawn(y.world, &(rp_actor_desc){.id = "rock"});
    assert_non_null(RP_ADD(y.world, rock, rp_physics));
    body(y, rock)->collider_shape = RP_COLLIDER_MESH;
    body(y, rock)->collider_box_size = V(4, 4, 4);
    rp_entity box = add_box(y, V(0, 3, 0));
    run(y, 60);
    body(y, rock)->friction = 1;
    run(y, 60);
    assert_near(position(y, box).y, 2.5, SINK);
    expect_warning(t, "\"rock\" gets a box");
    yard_close(y);
}

TEST(a_collider_with_no_thickness_is_a_millimetre_thick) {
    yard y = yard_open(t);
    rp_entity floor = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, 0, 0));
    local(y, floor)->scale = V(10, 0, 10);
    rp_entity box = add_box(y, V(0, 1, 0));
    run(y, 90);
    assert_near(position(y, box).y, 0.5, SINK);
    expect_warning(t, "1 mm");
    yard_close(y);
}

TEST(only_a_dynamic_body_needs_a_mass) {
    yard y = yard_open(t);
    body(y, add_floor(y))->mass = 0;
    rp_entity box = add_box(y, V(0, 1, 0));
    body(y, box)->mass = 0;
    run(y, 90);
    assert_near(position(y, box).y, 0.5, SINK);
    expect_warning(t, "mass");
    yard_close(y);
}

TEST(a_body_is_left_out_while_its_pose_size_or_type_makes_no_sense) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(RP_NAN, 0, 0));
    run(y, 5);
    expect_warning(t, "transform");
    local(y, box)->position.x = 0;
    body(y, box)->collider_box_size.z = __builtin_inff();
    run(y, 5);
    expect_warning(t, "size");
    body(y, box)->collider_box_size.z = 1;
    body(y, box)->body_type = -1;
    run(y, 5);
    expect_warning(t, "body_type");
    assert_near(position(y, box).y, 0, 0);
    body(y, box)->body_type = RP_BODY_DYNAMIC;
    run(y, 60);
    assert_near(body(y, box)->velocity.y, -9.81, 1e-3);
    yard_close(y);
}

TEST(a_velocity_is_capped_and_one_that_is_not_finite_is_zero) {
    yard y = yard_open(t);
    settings(y)->gravity = V(RP_NAN, 0, 0);
    settings(y)->collision_steps = 0;
    rp_entity box = add_box(y, V(0, 0, 0));
    body(y, box)->velocity = V(3e38, 0, 0);
    run(y, 3);
    assert_near(body(y, box)->velocity.x, 500, 0.01);
    expect_warning(t, "500 m/s");
    body(y, box)->velocity.y = RP_NAN;
    run(y, 3);
    assert_near(position(y, box).x, 25, 0.01);
    expect_warning(t, "not finite");
    yard_close(y);
}

TEST(many_bad_bodies_give_a_few_warnings_and_a_count) {
    yard y = yard_open(t);
    for (int i = 0; i < 100; i++) {
        add(y, RP_BODY_STATIC, RP_COLLIDER_MESH, V(i, 0, 0));
    }
    run(y, 2);
    assert_int_equal(t->diagnostic_count, 21);
    assert_contains(t->diagnostics[20].message, "80 more");
    yard_close(y);
}

static float strange_number(rp_random *random) {
    const float numbers[] = {0,  -0.0f, 1,    -1,   0.3f,  2,     1e-40f, 1e-6f,           1e-3f,
                             99, 1e3f,  1e5f, 1e9f, -9e6f, 3e38f, RP_NAN, __builtin_inff()};
    return numbers[below(random, RP_COUNT(numbers))];
}

static void spoil(yard y, rp_entity entity, rp_random *random) {
    rp_physics *physics = body(y, entity);
    rp_transform *transform = local(y, entity);
    float *targets[] = {
        &physics->collider_box_size.x,
        &physics->collider_box_size.y,
        &physics->collider_radius,
        &physics->collider_height,
        &physics->mass,
        &physics->friction,
        &physics->restitution,
        &physics->velocity.y,
        &physics->angular_velocity.x,
        &physics->linear_damping,
        &physics->angular_damping,
        &physics->gravity_scale,
        &transform->position.x,
        &transform->rotation.x,
        &transform->rotation.w,
        &transform->scale.y,
        &transform->scale.z,
    };
    if (below(random, 4) == 0) {
        *physics =
            rp_physics_make((rp_body_type)below(random, 3), (rp_collider_shape)below(random, 3));
        *transform = rp_transform_at(V(0, 1, 0));
    } else {
        *targets[below(random, RP_COUNT(targets))] = strange_number(random);
    }
}

TEST(no_mix_of_extreme_values_breaks_a_step_or_a_restore) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        yard y = yard_open(t);
        rp_random random = rp_random_stream(seed, 0, 0);
        rp_entity bodies[12] = {add_floor(y)};
        for (uint32_t i = 1; i < RP_COUNT(bodies); i++) {
            bodies[i] = add_child(y, i % 4 ? (rp_entity){0} : bodies[i - 1],
                                  rp_physics_make(RP_BODY_DYNAMIC, i % 3), V(0, i, 0));
        }
        for (int tick = 0; tick < 300; tick++) {
            spoil(y, bodies[below(&random, RP_COUNT(bodies))], &random);
            rp_checkpoint *before = rp_world_checkpoint(y.world);
            run(y, 1);
            uint64_t hash = rp_world_hash(y.world);
            assert_ok(rp_world_restore(y.world, before));
            rp_checkpoint_destroy(before);
            run(y, 1);
            assert_int_equal(rp_world_hash(y.world), hash);
            for (size_t i = 0; i < t->diagnostic_count; i++) {
                assert_int_equal(t->diagnostics[i].code, RP_CODE_BAD_COLLIDER);
            }
            test_forget_diagnostics(t);
        }
        yard_close(y);
    }
}

TEST(a_crowd_that_appears_at_once_loses_no_contact) {
    enum {
        CROWD = 90
    };
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        rp_jobs *jobs = rp_jobs_create(&t->services, 1 + 3 * i);
        yard y = yard_open_on(t, jobs);
        add_floor(y);
        add_heap(y, 16);
        run(y, 40);
        rp_checkpoint *before = rp_world_checkpoint(y.world);
        // In the second world, a first attempt leaves Jolt with room to spare.
        for (uint32_t attempt = 0; attempt <= i; attempt++) {
            assert_ok(rp_world_restore(y.world, before));
            rp_entity last = {0};
            for (int k = 0; k < CROWD; k++) {
                last = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(20 + k * 0.001, 9, 0));
            }
            run(y, 1);
            assert_int_equal(hits(y, last).count, CROWD - 1);
            run(y, 5);
        }
        hashes[i] = rp_world_hash(y.world);
        yard_close(y);
        rp_jobs_destroy(jobs);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(too_many_pairs_fail_the_tick_and_a_restore_goes_on) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 0, 0));
    run(y, 30);
    rp_checkpoint *before = rp_world_checkpoint(y.world);
    for (int i = 0; i < 1500; i++) {
        add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(9, 9, 9));
    }
    assert_int_equal(rp_sim_tick(y.sim), RP_REFUSED);
    take_diagnostic(t, RP_CODE_PHYSICS_FULL);
    assert_ok(rp_world_restore(y.world, before));
    run(y, 30);
    assert_near(body(y, box)->velocity.y, -9.81, 1e-3);
    assert_int_equal(t->diagnostic_count, 0);
    yard_close(y);
}

TEST(installing_survives_any_failed_allocation) {
    for (long n = 1;; n++) {
        rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
        test_fail_allocation(t, n);
        rp_status status = rp_physics_install(sim);
        bool failed = test_allocation_failed(t);
        rp_sim_destroy(sim);
        assert_int_equal(status, failed ? RP_OUT_OF_MEMORY : RP_OK);
        if (!failed) {
            break;
        }
        take_diagnostic(t, RP_CODE_OUT_OF_MEMORY);
    }
}

TEST(after_any_failed_allocation_in_a_tick_a_restore_gives_the_same_run) {
    uint64_t expected = 0;
    for (long n = 0;; n++) {
        yard y = yard_open(t);
        add_child(y, add_floor(y), rp_physics_make(RP_BODY_DYNAMIC, RP_COLLIDER_BOX), V(9, 1, 0));
        add_heap(y, 20);
        rp_checkpoint *start = rp_world_checkpoint(y.world);
        test_fail_allocation(t, n);
        if (rp_sim_tick(y.sim) == RP_OK) {
            rp_checkpoint_destroy(rp_world_checkpoint(y.world));
        }
        bool failed = test_allocation_failed(t);
        test_forget_diagnostics(t);
        assert_ok(rp_world_restore(y.world, start));
        run(y, 3);
        expected = n == 0 ? rp_world_hash(y.world) : expected;
        assert_int_equal(rp_world_hash(y.world), expected);
        yard_close(y);
        if (n > 0 && !failed) {
            break;
        }
    }
}

TEST_MAIN(TEST_CASE(a_mesh_collider_is_a_box_with_one_warning_that_names_the_actor),
          TEST_CASE(a_collider_with_no_thickness_is_a_millimetre_thick),
          TEST_CASE(only_a_dynamic_body_needs_a_mass),
          TEST_CASE(a_body_is_left_out_while_its_pose_size_or_type_makes_no_sense),
          TEST_CASE(a_velocity_is_capped_and_one_that_is_not_finite_is_zero),
          TEST_CASE(many_bad_bodies_give_a_few_warnings_and_a_count),
          TEST_CASE(no_mix_of_extreme_values_breaks_a_step_or_a_restore),
          TEST_CASE(a_crowd_that_appears_at_once_loses_no_contact),
          TEST_CASE(too_many_pairs_fail_the_tick_and_a_restore_goes_on),
          TEST_CASE(installing_survives_any_failed_allocation),
          TEST_CASE(after_any_failed_allocation_in_a_tick_a_restore_gives_the_same_run))
