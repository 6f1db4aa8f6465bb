// Each kind of joint, its limits and its motor, and bodies that come and go. Labels: hashes
#include "physics/rigs.h"

// A box 2 m to the right of a hinge at (0, 5, 0).
static rp_entity add_pendulum(yard y) {
    rp_entity bob = add_box(y, V(2, 5, 0));
    join(y, bob, RP_JOINT_HINGE, THE_WORLD)->anchor = V(-2, 0, 0);
    return bob;
}

static void set_limits(rp_joint *limited, float min, float max) {
    limited->has_limits = true;
    limited->min_limit = min;
    limited->max_limit = max;
}

TEST(a_fixed_joint_holds_two_bodies_as_they_stood_in_3d_and_2d) {
    for (int is_2d = 0; is_2d < 2; is_2d++) {
        yard y = yard_open(t);
        rp_entity post = add_box(y, V(0, 5, 0)), arm = add_box(y, V(0.5, 5.2, 4 * is_2d));
        body(y, post)->is_2d = body(y, arm)->is_2d = is_2d;
        rp_quat turned = rp_quat_from_euler(V(0, 0, 30));
        local(y, arm)->rotation = turned;
        join(y, post, RP_JOINT_FIXED, THE_WORLD);
        join(y, arm, RP_JOINT_FIXED, post);
        run(y, 90);
        assert_near(rp_vec3_distance(position(y, arm), V(0.5, 5.2, 4 * is_2d)), 0, 0.01);
        assert_near(local(y, arm)->rotation.z, turned.z, 0.01);
        assert_true(joint(y, arm)->is_connected);
        assert_int_equal(hits(y, arm).count, 0);
        joint(y, arm)->bodies_collide = true;
        run(y, 1);
        assert_int_equal(hits(y, arm).count, 1);
        yard_close(y);
    }
}

TEST(a_hinge_swings_to_its_limit_and_tells_its_angle) {
    for (int is_2d = 0; is_2d < 2; is_2d++) {
        yard y = yard_open(t);
        rp_entity bob = add_pendulum(y);
        body(y, bob)->is_2d = is_2d;
        for (int i = 0; i < 60; i++) {
            run(y, 1);
            rp_vec3 arm = rp_vec3_subtract(position(y, bob), V(0, 5, 0));
            assert_near(rp_vec3_length(arm), 2, 0.02);
            assert_near(joint(y, bob)->position, rp_degrees(rp_atan2(arm.y, arm.x)), 0.5);
        }
        assert_true(joint(y, bob)->position < -90);
        assert_ok(rp_entity_despawn(y.world, bob));
        bob = add_pendulum(y);
        body(y, bob)->is_2d = is_2d;
        set_limits(joint(y, bob), -30, 10);
        run(y, 200);
        assert_near(joint(y, bob)->position, -30, 1);
        yard_close(y);
    }
}

TEST(a_motor_reaches_its_speed_and_its_position_if_it_is_strong_enough) {
    for (rp_joint_kind kind = RP_JOINT_HINGE; kind <= RP_JOINT_DISTANCE; kind++) {
        yard y = yard_open(t);
        float unit = kind == RP_JOINT_HINGE ? 20 : 1;
        rp_entity box = add_box(y, V(0, 5, 0));
        rp_joint *driven = join(y, box, kind, THE_WORLD);
        driven->axis = kind == RP_JOINT_HINGE ? V(-3, 0, 1) : V(0, 2, 0);
        driven->other_anchor = V(0, 4, 0);
        driven->motor = RP_JOINT_MOTOR_VELOCITY;
        driven->target_velocity = 0.5f * unit;
        run(y, 60);
        assert_near(joint(y, box)->position, 0.5 * unit + (kind == RP_JOINT_DISTANCE), 0.02 * unit);
        joint(y, box)->motor = RP_JOINT_MOTOR_POSITION;
        joint(y, box)->target_position = 3 * unit;
        run(y, 120);
        assert_near(joint(y, box)->position, 3 * unit, 0.03 * unit);
        if (kind == RP_JOINT_HINGE) {
            assert_near(local(y, box)->rotation.x, -1.5 / rp_sqrt(10), 0.01);
        } else {
            joint(y, box)->max_force = 4.81f;
            run(y, 30);
            assert_near(body(y, box)->velocity.y, -2.5, 0.01);
        }
        yard_close(y);
    }
}

TEST(a_slow_motor_never_falls_asleep_and_friction_holds_a_slider) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 0, 0));
    rp_joint *slider = join(y, box, RP_JOINT_SLIDER, THE_WORLD);
    slider->axis = V(1, 1, 0);
    slider->motor = RP_JOINT_MOTOR_VELOCITY;
    slider->target_velocity = 0.01f;
    run(y, 180);
    assert_near(joint(y, box)->position, 0.03, 1e-3);
    joint(y, box)->motor = RP_JOINT_MOTOR_OFF;
    joint(y, box)->friction = 10;
    run(y, 90);
    assert_near(joint(y, box)->position, 0.03, 1e-3);
    joint(y, box)->friction = 0;
    set_limits(joint(y, box), -2, 1);
    run(y, 120);
    assert_near(rp_vec3_distance(position(y, box), V(-rp_sqrt(2), -rp_sqrt(2), 0)), 0, 0.02);
    yard_close(y);
}

TEST(a_distance_joint_is_a_rod_and_with_limits_a_rope) {
    yard y = yard_open(t);
    rp_entity hook = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, 0, 0));
    rp_entity box = add_box(y, V(0, 3, 0));
    join(y, box, RP_JOINT_DISTANCE, hook)->other_anchor = V(0, 1, 0);
    run(y, 60);
    assert_near(position(y, box).y, 3, 0.01);
    set_limits(joint(y, box), 0, 4);
    run(y, 180);
    assert_near(position(y, box).y, -3, 0.01);
    assert_near(joint(y, box)->position, 4, 0.01);
    local(y, hook)->position.y = -1;
    run(y, 90);
    assert_near(position(y, box).y, -4, 0.01);
    yard_close(y);
}

TEST(joints_on_children_hold_one_body_in_several_places) {
    yard y = yard_open(t);
    rp_entity plank = add_box(y, V(0, 0, 0));
    add_part(y, plank, RP_COLLIDER_BOX, V(1, 0, 0));
    for (int side = -2; side <= 2; side += 4) {
        rp_entity end = add_empty(y, plank, V(side, 0, 0));
        join(y, end, RP_JOINT_DISTANCE, THE_WORLD)->other_anchor = V(side, 3, 0);
        set_limits(joint(y, end), 0, 4);
    }
    run(y, 200);
    assert_near(position(y, plank).y, -1, 0.02);
    assert_near(local(y, plank)->rotation.z, 0, 0.01);
    yard_close(y);
}

TEST(a_joint_keeps_its_zero_through_a_rebuilt_body_and_a_switch) {
    yard y = yard_open(t);
    rp_entity bob = add_pendulum(y);
    set_limits(joint(y, bob), -40, 40);
    run(y, 100);
    add_part(y, bob, RP_COLLIDER_SPHERE, V(1, 0, 0));
    run(y, 10);
    assert_ok(rp_actor_set_active(y.world, bob, false));
    run(y, 10);
    assert_false(joint(y, bob)->is_connected);
    assert_ok(rp_actor_set_active(y.world, bob, true));
    run(y, 60);
    assert_near(joint(y, bob)->position, -40, 1);
    assert_near(rp_vec3_distance(position(y, bob), V(0, 5, 0)), 2, 0.01);
    yard_close(y);
}

TEST(a_sleeping_body_falls_when_its_joint_or_the_other_body_goes) {
    for (int way = 0; way < 4; way++) {
        yard y = yard_open(t);
        rp_entity hook = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, 9, 0));
        rp_entity box = add_box(y, V(0, 0, 0));
        join(y, box, RP_JOINT_FIXED, hook);
        run(y, 90);
        if (way == 0) {
            assert_ok(rp_entity_despawn(y.world, hook));
        } else if (way == 1) {
            body(y, hook)->is_active = false;
        } else if (way == 2) {
            joint(y, box)->is_active = false;
        } else {
            assert_ok(RP_REMOVE(y.world, box, rp_joint));
        }
        run(y, 60);
        assert_near(body(y, box)->velocity.y, -9.81, 1e-3);
        assert_int_equal(t->diagnostic_count, 0);
        yard_close(y);
    }
}

TEST(a_joint_that_makes_no_sense_gives_one_warning) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 0, 0)), empty = add_empty(y, THE_WORLD, V(0, 0, 0));
    join(y, empty, RP_JOINT_FIXED, box);
    run(y, 3);
    expect_one_warning(t, RP_CODE_BAD_JOINT, "an ancestor");
    join(y, box, RP_JOINT_HINGE, box);
    run(y, 3);
    expect_one_warning(t, RP_CODE_BAD_JOINT, "another actor");
    join(y, box, RP_JOINT_HINGE, THE_WORLD)->axis = V(0, 0, 0);
    run(y, 3);
    expect_one_warning(t, RP_CODE_BAD_JOINT, "axis is zero");
    join(y, box, (rp_joint_kind)9, THE_WORLD);
    run(y, 3);
    expect_one_warning(t, RP_CODE_BAD_JOINT, "choices");
    assert_near(body(y, box)->velocity.y, -9.81 / 5, 1e-3);
    set_limits(join(y, box, RP_JOINT_SLIDER, THE_WORLD), 1, -1);
    run(y, 60);
    expect_one_warning(t, RP_CODE_BAD_JOINT, "min_limit");
    assert_near(joint(y, box)->position, 1, 0.01);
    set_limits(joint(y, box), RP_NAN, 2);
    run(y, 3);
    expect_one_warning(t, RP_CODE_BAD_JOINT, "out of range");
    yard_close(y);
}

TEST(joints_that_cannot_be_solved_are_switched_off_and_every_pose_stays_finite) {
    yard y = yard_open(t);
    rp_random random = rp_random_stream(0, 0, 0);
    rp_entity boxes[6];
    for (uint32_t i = 0; i < RP_COUNT(boxes); i++) {
        boxes[i] = add_box(y, V(3 * i, 0, 0));
        body(y, boxes[i])->collider_box_size = V(0.02, 1 + i, 0.02);
        body(y, boxes[i])->angular_velocity = V(i, 1, 2);
    }
    size_t torn = 0;
    for (int tick = 0; tick < 200; tick++) {
        uint32_t first = below(&random, 6), second = (first + 1 + below(&random, 5)) % 6;
        join(y, add_empty(y, boxes[first], V(0, 9, 0)), below(&random, 4), boxes[second]);
        local(y, boxes[below(&random, 6)])->position = V(below(&random, 100), 0, tick);
        rp_checkpoint *before = rp_world_checkpoint(y.world);
        run(y, 1);
        uint64_t hash = rp_world_hash(y.world);
        test_forget_diagnostics(t);
        assert_ok(rp_world_restore(y.world, before));
        rp_checkpoint_destroy(before);
        run(y, 1);
        assert_int_equal(rp_world_hash(y.world), hash);
        for (size_t i = 0; i < t->diagnostic_count; i++) {
            assert_int_not_equal(t->diagnostics[i].code, RP_CODE_PHYSICS_REBUILT);
            torn += strstr(t->diagnostics[i].message, "could not be solved") != NULL;
        }
        test_forget_diagnostics(t);
        for (size_t i = 0; i < RP_COUNT(boxes); i++) {
            assert_true(rp_is_finite(rp_vec3_length(position(y, boxes[i]))));
        }
    }
    assert_true(torn > 0);
    yard_close(y);
}

TEST(the_defaults_of_a_joint_are_those_of_its_type) {
    yard y = yard_open(t);
    rp_entity first = add_box(y, V(0, 0, 0));
    require(RP_ADD(y.world, first, rp_joint));
    uint64_t hash = rp_world_hash(y.world);
    join(y, first, RP_JOINT_FIXED, THE_WORLD);
    assert_int_equal(rp_world_hash(y.world), hash);
    yard_close(y);
}

// Its links get their joints in an order, and lose one, so that Jolt's own order is not theirs.
static yard open_chain(test *t) {
    yard y = yard_open(t);
    rp_entity links[9] = {add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, 20, 0))};
    for (int i = 1; i < 9; i++) {
        links[i] = add_box(y, V(1.2 * i, 20, 0));
    }
    for (int i = 8; i > 0; i--) {
        rp_joint *link = join(y, links[i], (rp_joint_kind)(i % 4), links[i - 1]);
        link->anchor = V(-0.6, 0, 0);
        link->friction = 0.5f;
        set_limits(link, 0, 1);
        link->has_limits = link->joint_type != RP_JOINT_HINGE;
        run(y, 1);
    }
    assert_ok(RP_REMOVE(y.world, links[8], rp_joint));
    run(y, 40);
    return y;
}

TEST(a_restore_or_a_load_in_mid_swing_stays_equal_for_hundreds_of_ticks) {
    yard steady = open_chain(t), rewound = open_chain(t), loaded = yard_open(t);
    assert_ok(rp_world_save(steady.world, test_path(t, "chain.save")));
    assert_ok(rp_world_load(loaded.world, test_path(t, "chain.save")));
    rp_checkpoint *checkpoint = rp_world_checkpoint(rewound.world);
    run(rewound, 77);
    assert_ok(rp_world_restore(rewound.world, checkpoint));
    for (int i = 0; i < 600; i++) {
        run(steady, 1);
        run(rewound, 1);
        run(loaded, 1);
        assert_int_equal(rp_world_hash(rewound.world), rp_world_hash(steady.world));
        assert_int_equal(rp_world_hash(loaded.world), rp_world_hash(steady.world));
    }
    assert_int_equal(t->diagnostic_count, 0);
    yard_close(steady);
    yard_close(rewound);
    yard_close(loaded);
}

TEST_MAIN(TEST_CASE(a_fixed_joint_holds_two_bodies_as_they_stood_in_3d_and_2d),
          TEST_CASE(a_hinge_swings_to_its_limit_and_tells_its_angle),
          TEST_CASE(a_motor_reaches_its_speed_and_its_position_if_it_is_strong_enough),
          TEST_CASE(a_slow_motor_never_falls_asleep_and_friction_holds_a_slider),
          TEST_CASE(a_distance_joint_is_a_rod_and_with_limits_a_rope),
          TEST_CASE(joints_on_children_hold_one_body_in_several_places),
          TEST_CASE(a_joint_keeps_its_zero_through_a_rebuilt_body_and_a_switch),
          TEST_CASE(a_sleeping_body_falls_when_its_joint_or_the_other_body_goes),
          TEST_CASE(a_joint_that_makes_no_sense_gives_one_warning),
          TEST_CASE(joints_that_cannot_be_solved_are_switched_off_and_every_pose_stays_finite),
          TEST_CASE(the_defaults_of_a_joint_are_those_of_its_type),
          TEST_CASE(a_restore_or_a_load_in_mid_swing_stays_equal_for_hundreds_of_ticks))
