// The camera rig.
#include "reprise/camera_rig.h"

#include "physics/course.h"

static const rp_look still = {0, 0};

static rp_transform update(rp_camera_rig *rig, rp_look look, rp_vec3 target) {
    return rp_camera_rig_update(rig, look, rp_transform_at(target), DT);
}

static rp_camera_rig level_rig(rp_rig_mode mode) {
    rp_camera_rig rig = rp_camera_rig_make(mode);
    rig.pitch = 0;
    rig.offset = V(0, 1, 0);
    return rig;
}

TEST(first_person_is_at_the_pivot_with_no_lag) {
    rp_camera_rig rig = level_rig(RP_RIG_FIRST_PERSON);
    update(&rig, still, V(0, 0, 0));
    rp_transform pose = update(&rig, (rp_look){90, 0}, V(3, 0, 4));
    assert_vec3_near(pose.position, V(3, 1, 4), 0);
    assert_vec3_near(rp_quat_forward(pose.rotation), V(-1, 0, 0), 1e-6);
}

TEST(orbit_looks_at_the_pivot_from_the_end_of_the_boom) {
    rp_camera_rig rig = level_rig(RP_RIG_ORBIT);
    rig.offset.x = 0.5f;
    rp_transform pose = update(&rig, (rp_look){90, -30}, V(10, 0, 0));
    assert_vec3_near(pose.position, V(10 + 4.3301, 3.5, -0.5), 1e-3);
    rp_ray aim = rp_camera_rig_aim(&rig);
    assert_vec3_near(aim.origin, V(10, 1, -0.5), 1e-5);
    assert_vec3_near(aim.direction, rp_quat_forward(pose.rotation), 0);
    assert_vec3_near(rp_vec3_add(pose.position, rp_vec3_scale(aim.direction, 5)), aim.origin, 1e-5);
    assert_vec3_near(rp_camera_rig_basis(&rig).forward, V(-1, 0, 0), 1e-6);
    assert_vec3_near(rp_camera_rig_basis(&rig).right, V(0, 0, -1), 1e-6);
}

TEST(pitch_is_clamped_and_yaw_wraps) {
    rp_camera_rig rig = level_rig(RP_RIG_ORBIT);
    update(&rig, (rp_look){1000, 1000}, V(0, 0, 0));
    assert_near(rig.yaw, -80, 0);
    assert_near(rig.pitch, 80, 0);
    update(&rig, (rp_look){0, -1000}, V(0, 0, 0));
    assert_near(rig.pitch, -80, 0);
}

// The target runs, turning past 180 degrees, and stops half way.
static rp_transform chase(int rate, int thirtieths) {
    rp_camera_rig rig = level_rig(RP_RIG_FOLLOW);
    rig.follow_lag = 0.3f;
    rp_transform pose = {0};
    for (int i = 0; i <= thirtieths * rate / 30; i++) {
        float time = rp_min((float)i / (float)rate, 0.5f);
        rp_transform target = rp_transform_at(V(8 * time, 0, 0));
        target.rotation = rp_quat_from_euler(V(0, 150 + 200 * time, 0));
        pose = rp_camera_rig_update(&rig, still, target, 1 / (float)rate);
        rig.distance = 8;
    }
    return pose;
}

TEST(smoothing_is_the_same_at_30_and_at_240_steps_a_second) {
    for (int time = 1; time <= 30; time++) {
        rp_transform slow = chase(30, time), fast = chase(240, time);
        assert_vec3_near(slow.position, fast.position, 2e-4);
        assert_vec3_near(rp_quat_forward(slow.rotation), rp_quat_forward(fast.rotation), 2e-5);
    }
    rp_vec3 heading = rp_quat_forward(rp_quat_from_euler(V(0, 250, 0)));
    rp_vec3 behind = rp_vec3_subtract(V(4, 1, 0), rp_vec3_scale(heading, 8));
    assert_true(rp_vec3_distance(chase(30, 15).position, behind) > 2);
    assert_vec3_near(chase(30, 300).position, behind, 1e-3);
}

TEST(it_trails_by_the_lag_and_a_snap_cuts) {
    rp_camera_rig rig = level_rig(RP_RIG_ORBIT);
    for (int i = 0; i <= 120; i++) {
        update(&rig, still, V(10 * DT * (float)i, 0, 0));
    }
    assert_near(rig.pivot.x, 20 - 10 * 0.08, 1e-3);
    assert_near(rp_camera_rig_update(&rig, still, rp_transform_at(V(500, 0, 0)), 0).position.x,
                19.2, 1e-3);
    rp_camera_rig_snap(&rig);
    assert_vec3_near(update(&rig, still, V(500, 0, 0)).position, V(500, 1, 5), 0);
}

TEST(the_boom_shortens_at_once_and_grows_back_slowly) {
    yard y = yard_open(t);
    rp_entity target = add_block(y, V(0, 0, 0), V(1, 3, 1));
    rp_entity wall = add_block(y, V(0, 0, 3), V(9, 9, 1));
    rp_entity camera = rp_actor_spawn(y.world, &(rp_actor_desc){0});
    run(y, 1);
    rp_camera_rig rig = level_rig(RP_RIG_ORBIT);
    rig.probe_mask = 2;
    assert_ok(rp_camera_rig_apply(&rig, y.world, camera, target, still, DT));
    assert_vec3_near(position(y, camera), V(0, 1, 5), 0);
    rig.probe_mask = 1;
    assert_ok(rp_camera_rig_apply(&rig, y.world, camera, target, still, DT));
    assert_vec3_near(position(y, camera), V(0, 1, 2.25), 0.03);

    float shortfall = 5 - rig.boom;
    assert_ok(rp_entity_despawn(y.world, wall));
    assert_ok(rp_camera_rig_apply(&rig, y.world, camera, target, still, rig.boom_lag));
    assert_near(position(y, camera).z, 5 - shortfall * rp_exp(-1), 1e-4);
    assert_int_equal(rp_camera_rig_apply(&rig, y.world, camera, wall, still, DT), RP_DEAD_HANDLE);
    yard_close(y);
}

TEST(a_shoulder_offset_does_not_reach_through_a_wall) {
    yard y = yard_open(t);
    rp_entity target = add_character(y, V(0, 0, 0));
    add_block(y, V(0.65, 0, 0), V(0.1, 20, 20));
    rp_entity camera = rp_actor_spawn(y.world, &(rp_actor_desc){0});
    run(y, 1);
    rp_camera_rig rig = level_rig(RP_RIG_ORBIT);
    rig.offset = V(2, 0, 0);
    assert_ok(rp_camera_rig_apply(&rig, y.world, camera, target, still, DT));
    assert_vec3_near(position(y, camera), V(0.35, 1, 5), 1e-3);
    yard_close(y);
}

TEST(numbers_that_are_not_finite_count_as_0) {
    const float bad[] = {RP_NAN, RP_INFINITY};
    for (size_t i = 0; i < RP_COUNT(bad); i++) {
        rp_camera_rig rig = level_rig(RP_RIG_FOLLOW);
        update(&rig, still, V(0, 0, 0));
        rig.yaw = rig.follow_lag = rig.distance = rig.boom = rig.target_yaw = bad[i];
        rig.trail = V(bad[i], 0, 0);
        rp_transform target = {V(bad[i], 0, 0), {bad[i], 0, 0, 0}, {1, 1, 1}};
        rp_transform pose = rp_camera_rig_update(&rig, (rp_look){bad[i], bad[i]}, target, bad[i]);
        assert_vec3_near(pose.position, V(0, 1, 0), 0);
        assert_near(rp_vec3_length(rp_quat_forward(pose.rotation)), 1, 1e-6);
    }
}

TEST_MAIN(TEST_CASE(first_person_is_at_the_pivot_with_no_lag),
          TEST_CASE(orbit_looks_at_the_pivot_from_the_end_of_the_boom),
          TEST_CASE(pitch_is_clamped_and_yaw_wraps),
          TEST_CASE(smoothing_is_the_same_at_30_and_at_240_steps_a_second),
          TEST_CASE(it_trails_by_the_lag_and_a_snap_cuts),
          TEST_CASE(the_boom_shortens_at_once_and_grows_back_slowly),
          TEST_CASE(a_shoulder_offset_does_not_reach_through_a_wall),
          TEST_CASE(numbers_that_are_not_finite_count_as_0))
