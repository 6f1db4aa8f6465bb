// Interpolation between ticks.
#include "present/stage.h"

static void move(stage s, rp_entity actor, float x) {
    RP_EDIT(s.world, actor, rp_transform)->position.x = x;
}

static float cube_x(stage s, float alpha) {
    return only(publish(s, alpha), RP_MESH_SHAPE_CUBE).transform.position.x;
}

/// With a camera, and a cube at x = 0 that a tick has seen.
static stage open_with_cube(test *t, rp_entity *cube) {
    stage s = open_stage(t);
    add_actor(s, "camera", 0, 0, 20);
    *cube = add_mesh(s, RP_MESH_CUBE, 0, 0, 0);
    tick(s);
    return s;
}

TEST(a_frame_lies_between_the_last_two_ticks) {
    rp_entity cube;
    stage s = open_with_cube(t, &cube);
    // A quarter turn about Y, written the long way round.
    *RP_EDIT(s.world, cube, rp_transform) =
        (rp_transform){{4, 0, 0}, {0, -sqrtf(0.5f), 0, -sqrtf(0.5f)}, {3, 1, 1}};
    tick(s);
    assert_near(cube_x(s, 0), 0);
    assert_near(cube_x(s, 0.25f), 1);
    assert_near(cube_x(s, 1), 4);
    assert_near(cube_x(s, 7), 4);
    rp_transform half_way = only(publish(s, 0.5f), RP_MESH_SHAPE_CUBE).transform;
    assert_near(half_way.scale.x, 2);
    assert_near(rp_quat_to_euler(half_way.rotation).y, 45);
    tick(s);
    assert_near(cube_x(s, 0), 4);
    move(s, cube, 6);
    tick(s);
    assert_near(cube_x(s, 0.5f), 5);
    close_stage(s);
}

TEST(cameras_lights_and_children_move_smoothly_too) {
    stage s = open_stage(t);
    rp_entity camera = add_actor(s, "camera", 0, 0, 20), lamp = add_actor(s, "light", 0, 0, -5);
    RP_EDIT(s.world, lamp, rp_light)->light_type = RP_LIGHT_POINT;
    assert_ok(rp_actor_set_parent(s.world, lamp, camera, RP_KEEP_LOCAL));
    tick(s);
    move(s, camera, 2);
    tick(s);
    const rp_frame *frame = publish(s, 0.5f);
    assert_near(frame->camera.position.x, 1);
    assert_near(frame->lights.items[0].position.x, 1);
    close_stage(s);
}

TEST(a_new_actor_does_not_slide_in_from_the_last_holder_of_its_slot) {
    rp_entity cube;
    stage s = open_with_cube(t, &cube);
    assert_ok(rp_entity_despawn(s.world, cube));
    tick(s);
    assert_int_equal(add_mesh(s, RP_MESH_CUBE, 5, 0, 0).index, cube.index);
    tick(s);
    assert_near(cube_x(s, 0), 5);
    close_stage(s);
}

TEST(an_actor_that_was_switched_off_or_invisible_appears_where_it_is) {
    rp_entity cube;
    stage s = open_with_cube(t, &cube);
    assert_ok(rp_actor_set_active(s.world, cube, false));
    tick(s);
    assert_ok(rp_actor_set_active(s.world, cube, true));
    move(s, cube, 5);
    tick(s);
    assert_near(cube_x(s, 0), 5);
    RP_EDIT(s.world, cube, rp_render)->is_visible = false;
    tick(s);
    RP_EDIT(s.world, cube, rp_render)->is_visible = true;
    move(s, cube, -5);
    tick(s);
    assert_near(cube_x(s, 0), -5);
    close_stage(s);
}

TEST(a_rewind_step_goes_backwards_and_a_cut_jumps) {
    rp_entity cube;
    stage s = open_with_cube(t, &cube);
    rp_checkpoint *start = rp_world_checkpoint(s.world);
    for (int cut = 0; cut < 2; cut++) {
        move(s, cube, 4);
        tick(s);
        assert_near(cube_x(s, 0.25f), 1);
        assert_ok(rp_world_restore(s.world, start));
        assert_ok(cut ? rp_presenter_cut(s.presenter) : rp_presenter_step(s.presenter));
        assert_near(cube_x(s, 0.25f), cut ? 0 : 3);
    }
    move(s, cube, 4);
    tick(s);
    assert_near(cube_x(s, 0.5f), 2);
    close_stage(s);
}

TEST(an_actor_given_the_handle_of_one_that_was_rewound_away_does_not_slide) {
    stage s = open_stage(t);
    add_actor(s, "camera", 0, 0, 20);
    tick(s);
    rp_checkpoint *start = rp_world_checkpoint(s.world);
    rp_entity first = add_mesh(s, RP_MESH_CUBE, -5, 0, 0);
    tick(s);
    assert_ok(rp_world_restore(s.world, start));
    assert_ok(rp_presenter_step(s.presenter));
    assert_true(rp_entity_equals(add_mesh(s, RP_MESH_CUBE, 5, 0, 0), first));
    tick(s);
    assert_near(cube_x(s, 0), 5);
    close_stage(s);
}

TEST_MAIN(TEST_CASE(a_frame_lies_between_the_last_two_ticks),
          TEST_CASE(cameras_lights_and_children_move_smoothly_too),
          TEST_CASE(a_new_actor_does_not_slide_in_from_the_last_holder_of_its_slot),
          TEST_CASE(an_actor_that_was_switched_off_or_invisible_appears_where_it_is),
          TEST_CASE(a_rewind_step_goes_backwards_and_a_cut_jumps),
          TEST_CASE(an_actor_given_the_handle_of_one_that_was_rewound_away_does_not_slide))
