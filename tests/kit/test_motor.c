// The character motor.
#include "reprise/camera_rig.h"
#include "reprise/motor.h"

#include "physics/course.h"

static const rp_motor_intent idle = {0}, jump = {.jump = true}, east = {.move = {1, 0, 0}};

// Returns the way that it went.
static rp_vec3 step(rp_motor *motor, rp_motor_intent intent, bool grounded, int steps) {
    rp_vec3 way = {0, 0, 0};
    for (int i = 0; i < steps; i++) {
        way = rp_vec3_add(way,
                          rp_vec3_scale(rp_motor_step(motor, intent, grounded, DT).velocity, DT));
    }
    return way;
}

static bool jumps(rp_motor *motor, bool grounded) {
    return rp_motor_step(motor, jump, grounded, DT).jumped;
}

TEST(plain_values_have_the_defaults_of_the_components) {
    yard y = yard_open(t);
    assert_ok(rp_kit_install(y.world));
    rp_motor motor = rp_motor_make();
    assert_memory_equal(&motor, rp_world_find_type(y.world, "motor")->defaults, sizeof motor);
    rp_camera_rig rig = rp_camera_rig_make(RP_RIG_ORBIT);
    uint64_t hashes[2];
    rp_entity entity = RP_SPAWN(y.world, RP_DEFAULT(rp_camera_rig));
    hashes[0] = rp_world_hash(y.world); // It has padding, which a hash leaves out.
    *RP_EDIT(y.world, entity, rp_camera_rig) = rig;
    hashes[1] = rp_world_hash(y.world);
    assert_int_equal(hashes[0], hashes[1]);
    yard_close(y);
}

TEST(it_accelerates_to_the_speed_of_the_deflection_and_brakes) {
    rp_motor motor = rp_motor_make();
    step(&motor, east, true, 3);
    assert_near(motor.velocity.x, 2.5, 1e-5);
    step(&motor, (rp_motor_intent){.move = V(30, 99, 40)}, true, 60);
    assert_vec3_near(motor.velocity, V(3.6, 0, 4.8), 1e-5);
    step(&motor, (rp_motor_intent){.move = V(0.5, 0, 0)}, true, 60);
    assert_vec3_near(motor.velocity, V(3, 0, 0), 0);
    step(&motor, idle, true, 2);
    assert_near(motor.velocity.x, 1, 1e-5);
    step(&motor, idle, true, 2);
    assert_vec3_near(rp_motor_step(&motor, idle, true, DT).velocity, V(0, -2, 0), 0);
    step(&motor, east, false, 4);
    assert_near(motor.velocity.x, 1, 1e-5);
}

TEST(it_falls_to_its_terminal_speed_and_says_how_hard_it_landed) {
    rp_motor motor = rp_motor_make();
    assert_near(step(&motor, idle, false, 60).y, -11, 1e-3);
    step(&motor, idle, false, 600);
    rp_motor_result result = rp_motor_step(&motor, idle, true, DT);
    assert_true(result.landed);
    assert_near(result.landing_speed, 50, 0);
    assert_false(rp_motor_step(&motor, idle, true, DT).landed);
}

TEST(a_jump_is_as_high_at_30_and_at_240_steps_a_second) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        rp_motor motor = rp_motor_make();
        float dt = 1 / (float)rate, height = 0, top = 0;
        for (int i = 0; i < rate; i++) {
            height += rp_motor_step(&motor, i ? idle : jump, i == 0, dt).velocity.y * dt;
            top = rp_max(top, height);
        }
        assert_near(top, 8.0 * 8 / (2 * 22), 0.002);
    }
}

TEST(a_jump_just_after_the_ledge_counts) {
    for (int late = 0; late < 12; late++) {
        rp_motor motor = rp_motor_make();
        step(&motor, idle, false, late);
        assert_int_equal(jumps(&motor, false), late <= 7);
        assert_false(jumps(&motor, false));
    }
}

TEST(a_jump_just_before_the_landing_is_remembered_once) {
    for (int early = 1; early < 12; early++) {
        rp_motor motor = rp_motor_make();
        step(&motor, idle, false, 30);
        assert_false(jumps(&motor, false));
        step(&motor, idle, false, early - 1);
        assert_int_equal(rp_motor_step(&motor, idle, true, DT).jumped, early <= 7);
        assert_near(motor.buffer_left, 0, 0);
    }
    rp_motor paused = rp_motor_make();
    assert_false(rp_motor_step(&paused, jump, true, 0).jumped);
    assert_true(rp_motor_step(&paused, idle, true, DT).jumped);
}

TEST(air_jumps_are_counted_and_walking_off_a_ledge_costs_one) {
    for (uint32_t most = 0; most < 4; most++) {
        for (int falls = 0; falls < 2; falls++) {
            rp_motor motor = rp_motor_make();
            motor.max_jumps = most;
            step(&motor, idle, false, 30 * falls);
            uint32_t count = 0;
            for (int i = 0; i < 9; i++) {
                count += jumps(&motor, !falls); // Ground that it is rising from does not count.
            }
            assert_int_equal(count, most - (falls && most > 0));
        }
    }
}

TEST(an_impulse_launches_it_and_a_knock_wears_off) {
    rp_motor motor = rp_motor_make();
    step(&motor, idle, false, 60);
    rp_motor_add_impulse(&motor, V(0, 20, 0));
    assert_near(rp_motor_step(&motor, idle, true, DT).velocity.y, 20 - 11 * DT, 1e-4);
    motor = rp_motor_make();
    rp_motor_add_impulse(&motor, V(12, 0, 0));
    assert_near(step(&motor, idle, true, 60).x, 1.1, 1e-4);
    assert_near(motor.velocity.x, 0, 0);
}

TEST(numbers_that_are_not_finite_count_as_0) {
    const float bad[] = {RP_NAN, RP_INFINITY, -RP_INFINITY};
    for (size_t i = 0; i < RP_COUNT(bad); i++) {
        rp_motor motor = rp_motor_make();
        rp_vec3 v = {bad[i], bad[i], bad[i]};
        motor.gravity = motor.max_speed = bad[i];
        motor.velocity = motor.drift = v;
        assert_vec3_near(rp_motor_step(&motor, east, false, bad[i]).velocity, V(0, 0, 0), 0);
        rp_motor_add_impulse(&motor, v);
        assert_vec3_near(step(&motor, (rp_motor_intent){.move = v}, false, 2), V(0, 0, 0), 0);
        assert_near(rp_yaw_towards(bad[i], v, bad[i]), 0, 0);
    }
}

TEST(yaw_turns_the_short_way_to_face_a_direction) {
    assert_near(rp_yaw_towards(0, V(-1, 5, 0), 30), 30, 0);
    assert_near(rp_yaw_towards(-170, V(-1, 0, 1), 20), 170, 1e-4);
    assert_near(rp_yaw_towards(400, V(0, 1, 0), 20), 40, 0);
    float yaw = rp_yaw_towards(0, V(3, 0, 4), RP_INFINITY);
    assert_vec3_near(rp_quat_forward(rp_quat_from_euler(V(0, yaw, 0))), V(0.6, 0, 0.8), 1e-5);
}

// The motor is the actor's own, which the first move shifts in memory.
static rp_motor_result drive(yard y, rp_entity actor, rp_motor_intent intent, int ticks) {
    rp_motor_result result = {0};
    for (int i = 0; i < ticks; i++) {
        run(y, 1);
        result = rp_motor_drive(RP_ADD(y.world, actor, rp_motor), y.world, actor, intent, DT);
    }
    return result;
}

TEST(driving_jumps_onto_a_ledge_that_stopped_it) {
    yard y = yard_open(t);
    add_floor(y);
    add_stairs(y, 2, 1, 1.2f, 0);
    rp_entity actor = add_character(y, V(0, 0, 0));
    drive(y, actor, east, 1);
    assert_true(RP_GET(y.world, actor, rp_motor)->velocity.x > 0);
    drive(y, actor, east, 60);
    assert_vec3_near(feet(y, actor), V(1.5, 0, 0), 0.01);
    assert_vec3_near(RP_GET(y.world, actor, rp_motor)->velocity, V(0, 0, 0), 1e-5);
    assert_true(drive(y, actor, jump, 1).jumped);
    drive(y, actor, east, 60);
    assert_near(feet(y, actor).y, 1.2, 0.01);
    yard_close(y);
}

TEST(a_ceiling_ends_a_jump) {
    yard y = yard_open(t);
    add_floor(y);
    add_block(y, V(0, 2.75, 0), V(9, 1, 9));
    rp_entity actor = add_character(y, V(0, 0, 0));
    drive(y, actor, idle, 2);
    assert_true(drive(y, actor, jump, 1).jumped);
    drive(y, actor, idle, 14);
    assert_true(character(y, actor)->grounded);
    yard_close(y);
}

TEST(a_jump_from_a_moving_platform_comes_down_on_the_same_spot) {
    yard y = yard_open(t);
    rp_entity platform = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, -0.5, 0));
    rp_entity actor = add_character(y, V(0, 0, 0));
    drive(y, actor, idle, 2);
    body(y, platform)->velocity = V(5, 1, 0);
    drive(y, actor, idle, 10);
    assert_true(drive(y, actor, jump, 1).jumped);
    drive(y, actor, idle, 60);
    assert_vec3_near(feet(y, actor), rp_vec3_add(position(y, platform), V(0, 0.5, 0)), 0.02);
    yard_close(y);
}

TEST(it_keeps_up_with_a_crate_that_it_pushes) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity crate = add_box(y, V(1.5, 0.5, 0)), actor = add_character(y, V(0, 0, 0));
    body(y, crate)->mass = 20;
    body(y, crate)->collider_box_size = V(2, 1, 3);
    drive(y, actor, (rp_motor_intent){.move = V(0.5, 0, 0)}, 120);
    assert_near(position(y, crate).x, 7, 0.5);
    assert_near(feet(y, actor).x, position(y, crate).x - 1.5, 0.1);
    yard_close(y);
}

TEST(an_actor_with_no_body_is_driven_by_its_transform) {
    rp_world *world = rp_world_create(&t->services);
    rp_entity actor = rp_actor_spawn(world, &(rp_actor_desc){0});
    rp_motor motor = rp_motor_make();
    motor.acceleration = 1e6f;
    for (int i = 0; i < 60; i++) {
        rp_motor_drive_transform(&motor, world, actor, east, true, DT);
    }
    assert_vec3_near(rp_actor_world_transform(world, actor).position, V(6, 0, 0), 1e-4);
    assert_true(rp_motor_drive_transform(&motor, world, actor, jump, true, DT).jumped);
    assert_true(rp_actor_world_transform(world, actor).position.y > 0.1f);

    rp_motor before = motor;
    assert_near(rp_motor_drive(&motor, world, actor, east, DT).velocity.x, 0, 0);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    rp_motor_drive_transform(&motor, world, (rp_entity){0}, east, true, DT);
    assert_memory_equal(&motor, &before, sizeof motor);
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(plain_values_have_the_defaults_of_the_components),
          TEST_CASE(it_accelerates_to_the_speed_of_the_deflection_and_brakes),
          TEST_CASE(it_falls_to_its_terminal_speed_and_says_how_hard_it_landed),
          TEST_CASE(a_jump_is_as_high_at_30_and_at_240_steps_a_second),
          TEST_CASE(a_jump_just_after_the_ledge_counts),
          TEST_CASE(a_jump_just_before_the_landing_is_remembered_once),
          TEST_CASE(air_jumps_are_counted_and_walking_off_a_ledge_costs_one),
          TEST_CASE(an_impulse_launches_it_and_a_knock_wears_off),
          TEST_CASE(numbers_that_are_not_finite_count_as_0),
          TEST_CASE(yaw_turns_the_short_way_to_face_a_direction),
          TEST_CASE(driving_jumps_onto_a_ledge_that_stopped_it), TEST_CASE(a_ceiling_ends_a_jump),
          TEST_CASE(a_jump_from_a_moving_platform_comes_down_on_the_same_spot),
          TEST_CASE(it_keeps_up_with_a_crate_that_it_pushes),
          TEST_CASE(an_actor_with_no_body_is_driven_by_its_transform))
