// Vectors, rotations and transforms.
#include "reprise/vector.h"

#include "reprise/math.h"
#include "reprise/random.h"
#include "support/test.h"

#define assert_near(a, b, tolerance) assert_true(rp_vec3_distance(a, b) <= (tolerance))

static const rp_vec3 right = {1, 0, 0}, up = {0, 1, 0}, back = {0, 0, 1}, zero = {0, 0, 0};

static bool equal(rp_quat a, rp_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool turns_alike(rp_quat a, rp_quat b) {
    return rp_vec3_distance(rp_quat_rotate(a, right), rp_quat_rotate(b, right)) < 3e-6f &&
           rp_vec3_distance(rp_quat_rotate(a, up), rp_quat_rotate(b, up)) < 3e-6f;
}

static rp_quat euler(float pitch, float yaw, float roll) {
    return rp_quat_from_euler(rp_vec3_make(pitch, yaw, roll));
}

static rp_vec3 random_vec3(rp_random *random, float limit) {
    rp_vec3 v;
    v.x = rp_random_range(random, -limit, limit);
    v.y = rp_random_range(random, -limit, limit);
    v.z = rp_random_range(random, -limit, limit);
    return v;
}

TEST(positive_yaw_turns_left_and_positive_pitch_looks_up) {
    assert_near(rp_quat_forward(rp_quat_identity()), rp_vec3_make(0, 0, -1), 0);
    assert_near(rp_quat_forward(euler(0, 90, 0)), rp_vec3_make(-1, 0, 0), 1e-6f);
    assert_near(rp_quat_forward(euler(90, 0, 0)), up, 1e-6f);
    assert_near(rp_quat_rotate(euler(0, 0, 90), right), up, 1e-6f);
    assert_near(rp_vec3_cross(right, up), back, 0);
}

TEST(euler_angles_are_roll_then_pitch_then_yaw) {
    rp_random random = rp_random_stream(1, 0, 0);
    for (int i = 0; i < 1000; i++) {
        rp_vec3 degrees = random_vec3(&random, 360);
        rp_quat pitch = rp_quat_from_axis_angle(right, rp_radians(degrees.x));
        rp_quat yaw = rp_quat_from_axis_angle(rp_vec3_scale(up, 1e30f), rp_radians(degrees.y));
        rp_quat roll = rp_quat_from_axis_angle(rp_vec3_scale(back, 1e-30f), rp_radians(degrees.z));
        assert_true(turns_alike(rp_quat_from_euler(degrees),
                                rp_quat_multiply(yaw, rp_quat_multiply(pitch, roll))));
    }
}

static bool is_right_angle_part(float x) {
    float size = rp_abs(x);
    return size == 0 || size == 0.5f || size == rp_sqrt(0.5f) || size == 1;
}

TEST(right_angles_are_exact_both_ways) {
    for (int pitch = -360; pitch <= 360; pitch += 90) {
        for (int yaw = -360; yaw <= 360; yaw += 90) {
            for (int roll = -360; roll <= 360; roll += 90) {
                rp_quat q = euler((float)pitch, (float)yaw, (float)roll);
                assert_true(is_right_angle_part(q.x) && is_right_angle_part(q.y));
                assert_true(is_right_angle_part(q.z) && is_right_angle_part(q.w));
                rp_vec3 found = rp_quat_to_euler(q);
                assert_true(rp_mod(found.x, 90) + rp_mod(found.y, 90) + rp_mod(found.z, 90) == 0);
                assert_true(turns_alike(rp_quat_from_euler(found), q));
            }
        }
    }
    assert_true(equal(euler(0, 180, 0), (rp_quat){0, 1, 0, 0}));
    assert_near(rp_quat_to_euler(euler(0, -180, 0)), rp_vec3_make(0, 180, 0), 0);
}

TEST(whole_turns_cost_no_accuracy) {
    assert_true(equal(euler(30 + 720 * 10000, -45 - 720 * 10000, 0), euler(30, -45, 0)));
}

TEST(euler_angles_read_back_as_they_were_set) {
    rp_random random = rp_random_stream(2, 0, 0);
    for (int i = 0; i < 1000; i++) {
        rp_vec3 degrees = random_vec3(&random, 179);
        degrees.x *= 80.0f / 179;
        assert_near(rp_quat_to_euler(rp_quat_from_euler(degrees)), degrees, 1e-4f);
    }
}

TEST(next_to_a_pole_euler_angles_still_give_the_same_rotation) {
    rp_random random = rp_random_stream(3, 0, 0);
    for (int i = 0; i < 2000; i++) {
        rp_vec3 degrees = random_vec3(&random, 180);
        float gap = rp_pow(10, rp_random_range(&random, -6, 0));
        degrees.x = i % 2 ? 90 - gap : gap - 90;
        rp_quat q = rp_quat_from_euler(degrees);
        assert_true(turns_alike(rp_quat_from_euler(rp_quat_to_euler(q)), q));
    }
    assert_near(rp_quat_to_euler(euler(90, 50, 20)), rp_vec3_make(90, 30, 0), 1e-4f);
    assert_near(rp_quat_to_euler(euler(-90, 50, 20)), rp_vec3_make(-90, 70, 0), 1e-4f);
}

TEST(look_points_forward_and_keeps_the_horizon_level) {
    rp_random random = rp_random_stream(4, 0, 0);
    for (int i = 0; i < 1000; i++) {
        rp_vec3 direction = random_vec3(&random, 10);
        rp_quat q = rp_quat_look(direction);
        assert_near(rp_quat_forward(q), rp_vec3_normalize(direction), 1e-6f);
        assert_true(rp_abs(rp_quat_rotate(q, right).y) < 1e-6f);
        assert_true(rp_quat_rotate(q, up).y > 0);
    }
    assert_true(equal(rp_quat_look(up), euler(90, 0, 0)));
    assert_true(equal(rp_quat_look(back), euler(0, 180, 0)));
}

TEST(slerp_goes_the_short_way_at_an_even_speed) {
    for (int step = 0; step <= 10; step++) {
        float part = (float)step / 10;
        assert_true(turns_alike(rp_quat_slerp(euler(0, 10, 0), euler(0, 170, 0), part),
                                euler(0, 10 + 160 * part, 0)));
        assert_true(turns_alike(rp_quat_slerp(euler(0, 170, 0), euler(0, -170, 0), part),
                                euler(0, 170 + 20 * part, 0)));
        assert_true(turns_alike(rp_quat_slerp(euler(5, 6, 7), euler(5, 6.01f, 7), part),
                                euler(5, 6 + 0.01f * part, 7)));
    }
}

TEST(what_has_no_direction_gives_no_nan) {
    rp_quat identity = rp_quat_identity();
    assert_near(rp_vec3_normalize(zero), zero, 0);
    assert_true(equal(rp_quat_normalize((rp_quat){0}), identity));
    assert_true(equal(rp_quat_normalize((rp_quat){RP_NAN, 0, 0, 1}), identity));
    assert_true(equal(rp_quat_from_axis_angle(zero, 1), identity));
    assert_true(equal(rp_quat_from_axis_angle(up, RP_INFINITY), identity));
    assert_true(equal(euler(RP_NAN, 0, 0), identity));
    assert_true(equal(rp_quat_look(zero), identity));
    assert_near(rp_quat_to_euler((rp_quat){0}), zero, 0);
}

TEST(a_quaternion_of_any_size_normalizes) {
    assert_true(equal(rp_quat_normalize((rp_quat){0, 3e38f, 0, 3e38f}), euler(0, 90, 0)));
    assert_true(equal(rp_quat_normalize((rp_quat){0, 1e-44f, 0, 1e-44f}), euler(0, 90, 0)));
}

TEST(a_relative_transform_composes_back_under_a_rotated_and_unevenly_scaled_parent) {
    rp_transform parent = {{1, 2, 3}, euler(20, 70, -35), {2, -0.5f, 7}};
    rp_transform world = {{-4, 5, 6}, euler(-60, 10, 100), {1, 2, 3}};
    rp_transform local;
    require(rp_transform_relative(parent, world, &local));
    rp_transform again = rp_transform_compose(parent, local);
    assert_near(again.position, world.position, 1e-5f);
    assert_near(again.scale, world.scale, 1e-6f);
    assert_true(turns_alike(again.rotation, world.rotation));
}

TEST(a_flat_parent_has_no_relative_transform) {
    rp_transform local = rp_transform_at(up);
    rp_transform parent = {zero, rp_quat_identity(), {1, 0, 1}};
    assert_false(rp_transform_relative(parent, rp_transform_at(zero), &local));
    parent.scale.y = 1e-42f;
    assert_false(rp_transform_relative(parent, rp_transform_at(zero), &local));
    assert_near(local.position, up, 0);
}

TEST_MAIN(TEST_CASE(positive_yaw_turns_left_and_positive_pitch_looks_up),
          TEST_CASE(euler_angles_are_roll_then_pitch_then_yaw),
          TEST_CASE(right_angles_are_exact_both_ways), TEST_CASE(whole_turns_cost_no_accuracy),
          TEST_CASE(euler_angles_read_back_as_they_were_set),
          TEST_CASE(next_to_a_pole_euler_angles_still_give_the_same_rotation),
          TEST_CASE(look_points_forward_and_keeps_the_horizon_level),
          TEST_CASE(slerp_goes_the_short_way_at_an_even_speed),
          TEST_CASE(what_has_no_direction_gives_no_nan),
          TEST_CASE(a_quaternion_of_any_size_normalizes),
          TEST_CASE(a_relative_transform_composes_back_under_a_rotated_and_unevenly_scaled_parent),
          TEST_CASE(a_flat_parent_has_no_relative_transform))
