// What goes into a frame.
#include "present/stage.h"

#include "present/view.h"
#include "reprise/canvas.h"

#define Sign_FIELDS(F) F(i32, number, 7)
RP_COMPONENT(Sign);

static void sign_frame(rp_frame_context *cx, const Sign *self) {
    rp_text_style style = {.align = RP_ANCHOR_BOTTOM};
    rp_vec3 position = rp_actor_world_transform(cx->world, cx->entity).position;
    if (rp_canvas_project(cx->canvas, position, &style.offset)) {
        rp_canvas_format(cx->canvas, style, "%d at %d", self->number, (int)cx->time);
    }
    rp_rectangle bar = {.anchor = RP_ANCHOR_BOTTOM_RIGHT,
                        .offset = {-20, -10},
                        .size = {rp_canvas_size(cx->canvas).x * cx->alpha, 40},
                        .color = {1, 0, 0, 1}};
    rp_canvas_rectangle(cx->canvas, bar);
    rp_canvas_text(cx->canvas, (rp_text_style){.offset = {NAN, 0}}, "left out");
    rp_canvas_text(cx->canvas, (rp_text_style){0}, NULL);
}
RP_BEHAVIOUR(Sign, .frame = sign_frame);

static rp_light *add_light(stage s, rp_light_kind kind, rp_vec3 at, float pitch) {
    rp_entity actor = add_actor(s, "light", at.x, at.y, at.z);
    RP_EDIT(s.world, actor, rp_transform)->rotation = rp_quat_from_euler(rp_vec3_make(pitch, 0, 0));
    rp_light *light = RP_EDIT(s.world, actor, rp_light);
    light->light_type = kind;
    return light;
}

static bool is_in_picture(const rp_frame *frame, rp_vec3 point) {
    rp_vec2 p;
    return rp_view_project(&frame->camera, point, &p) && fabsf(p.x) <= 1 && fabsf(p.y) <= 1;
}

TEST(each_actor_goes_to_the_passes_that_need_it) {
    stage s = open_stage(t);
    add_actor(s, "camera", 0, 0, 0);
    add_light(s, RP_LIGHT_DIRECTIONAL, rp_vec3_make(0, 0, 0), -90);
    add_mesh(s, RP_MESH_CUBE, 0, 0, -10);
    add_mesh(s, RP_MESH_SPHERE, 0, 80, -10);  // Above the view, but its shadow is in it.
    add_mesh(s, RP_MESH_CAPSULE, 0, 0, -500); // Too far for shadows.
    RP_EDIT(s.world, add_mesh(s, RP_MESH_PLANE, 0, -1, -10), rp_render)->casts_shadow = false;
    add_mesh(s, RP_MESH_CUBE, 0, 0, 100);
    add_mesh(s, RP_MESH_CUBE, 0, 0, -1100);
    add_mesh(s, "", 0, 0, -10);
    RP_EDIT(s.world, add_mesh(s, RP_MESH_CUBE, 0, 0, -10), rp_render)->is_visible = false;
    assert_ok(rp_actor_set_active(s.world, add_mesh(s, RP_MESH_CUBE, 0, 0, -10), false));
    tick(s);
    const rp_frame *frame = publish(s, 1);
    assert_near(only(frame, RP_MESH_SHAPE_CUBE).transform.position.z, -10);
    assert_int_equal(batch_of(frame, RP_MESH_SHAPE_SPHERE)->instances[RP_PASSES_SHADOW].count, 1);
    assert_int_equal(batch_of(frame, RP_MESH_SHAPE_CAPSULE)->instances[RP_PASSES_VIEW].count, 1);
    assert_int_equal(count_instances(frame, RP_PASSES_VIEW), 2);
    assert_int_equal(count_instances(frame, RP_PASSES_BOTH), 1);
    assert_int_equal(count_instances(frame, RP_PASSES_SHADOW), 1);
    close_stage(s);
}

static rp_transform random_pose(rp_random *r, float reach) {
    float n[9];
    for (size_t i = 0; i < RP_COUNT(n); i++) {
        n[i] = rp_random_range(r, -1, 1) * (i < 3 ? reach : i < 6 ? 180.0f : 6.0f);
    }
    rp_quat rotation = rp_quat_from_euler(rp_vec3_make(n[3], n[4], n[5]));
    return (rp_transform){{n[0], n[1], n[2]}, rotation, {n[6], n[7], n[8]}};
}

TEST(culling_keeps_all_that_shows_and_drops_most_of_the_rest) {
    stage s = open_stage(t);
    rp_random random = rp_random_stream(1, 0, 0);
    rp_entity camera = add_actor(s, "camera", 0, 0, 0);
    rp_entity capsule = add_mesh(s, RP_MESH_CAPSULE, 0, 0, 0);
    int showing = 0, kept = 0;
    for (int round = 0; round < 2000; round++) {
        rp_transform pose = random_pose(&random, 30);
        *RP_EDIT(s.world, capsule, rp_transform) = pose;
        *RP_EDIT(s.world, camera, rp_transform) = random_pose(&random, 5);
        RP_EDIT(s.world, camera, rp_camera)->camera_type = round % 2;
        tick(s);
        const rp_frame *frame = publish(s, 1);
        bool shows = is_in_picture(frame, rp_transform_point(pose, rp_vec3_make(0, 1, 0))) ||
                     is_in_picture(frame, rp_transform_point(pose, rp_vec3_make(0.5f, -0.5f, 0)));
        bool is_kept =
            count_instances(frame, RP_PASSES_VIEW) + count_instances(frame, RP_PASSES_BOTH) > 0;
        assert_true(is_kept || !shows);
        showing += shows;
        kept += is_kept;
    }
    assert_in_range(showing, 100, 400);
    assert_in_range(kept, showing, 2 * showing);
    close_stage(s);
}

TEST(a_missing_mesh_model_or_material_is_a_stand_in) {
    stage s = open_stage(t);
    add_actor(s, "camera", 0, 0, 10);
    rp_entity actor = add_mesh(s, RP_MESH_SPHERE, 0, 0, 0);
    RP_EDIT(s.world, actor, rp_render)->color = (rp_color){1, 0.2f, -3, 1};
    tick(s);
    rp_drawn_instance plain = only(publish(s, 1), RP_MESH_SHAPE_SPHERE);
    assert_int_equal(batch_of(publish(s, 1), RP_MESH_SHAPE_SPHERE)->subject.coat, RP_COAT_PLAIN);
    assert_memory_equal(plain.color, "\xff\x33\0\xff", 4);
    rp_asset missing = rp_asset_make(s.world, "asset://./missing");
    RP_EDIT(s.world, actor, rp_render)->material = missing;
    assert_int_equal(batch_of(publish(s, 1), RP_MESH_SHAPE_SPHERE)->subject.coat,
                     RP_COAT_MISSING_MATERIAL);
    RP_EDIT(s.world, actor, rp_render)->material = (rp_asset){0};
    RP_EDIT(s.world, actor, rp_render)->model = missing;
    assert_int_equal(batch_of(publish(s, 1), RP_MESH_SHAPE_CUBE)->subject.coat,
                     RP_COAT_MISSING_MESH);
    close_stage(s);
}

TEST(the_active_camera_has_the_highest_priority_and_then_the_lowest_uid) {
    stage s = open_stage(t);
    const uint64_t uids[] = {20, 10, 30};
    for (size_t i = 0; i < RP_COUNT(uids); i++) {
        rp_actor_desc desc = {"camera", .uid = uids[i], .position = {(float)uids[i], 0, 0}};
        rp_actor_spawn(s.world, &desc);
    }
    tick(s);
    assert_near(publish(s, 1)->camera.position.x, 10);
    RP_EDIT(s.world, rp_actor_find_uid(s.world, 30), rp_camera)->priority = 1;
    assert_near(publish(s, 1)->camera.position.x, 30);
    assert_ok(rp_actor_set_active(s.world, rp_actor_find_uid(s.world, 30), false));
    assert_near(publish(s, 1)->camera.position.x, 10);
    close_stage(s);
}

TEST(with_no_camera_or_light_a_still_view_frames_the_scene_under_a_sun) {
    stage s = open_stage(t);
    assert_true(publish(s, 1)->camera.far_plane > 0);
    rp_entity cube = add_mesh(s, RP_MESH_CUBE, 100, 50, 0);
    add_mesh(s, RP_MESH_SPHERE, 300, 0, 40);
    tick(s);
    const rp_frame *frame = publish(s, 1);
    assert_true(is_in_picture(frame, rp_vec3_make(100, 50.5f, 0)));
    assert_true(is_in_picture(frame, rp_vec3_make(300.5f, 0, 40)));
    assert_true(frame->sun.intensity > 0 && frame->sun.position.y > 0.5f);
    assert_int_equal(count_instances(frame, RP_PASSES_BOTH), 2);
    float x = frame->camera.position.x;
    RP_EDIT(s.world, cube, rp_transform)->position.x = 0;
    tick(s);
    assert_near(publish(s, 1)->camera.position.x, x);
    assert_int_equal(take_diagnostic(t, RP_CODE_NO_CAMERA).severity, RP_SEVERITY_WARNING);
    assert_int_equal(t->diagnostic_count, 0);
    close_stage(s);
}

TEST(the_brightest_directional_light_is_the_sun_and_the_nearest_others_are_kept) {
    stage s = open_stage(t);
    add_actor(s, "camera", 0, 0, 0);
    add_light(s, RP_LIGHT_DIRECTIONAL, rp_vec3_make(0, 0, 0), -30)->enabled = false;
    tick(s);
    assert_true(publish(s, 1)->sun.intensity == 0);
    add_light(s, RP_LIGHT_DIRECTIONAL, rp_vec3_make(0, 0, 0), 90)->intensity = 0.25f;
    add_light(s, RP_LIGHT_DIRECTIONAL, rp_vec3_make(0, 0, 0), -90);
    add_light(s, RP_LIGHT_POINT, rp_vec3_make(0, 0, 11), 0); // Wholly behind the camera.
    for (int i = 0; i < 300; i++) {
        add_light(s, RP_LIGHT_POINT, rp_vec3_make(0, 0, (float)(-20 - i * 7 % 300)), 0);
    }
    tick(s);
    const rp_frame *frame = publish(s, 1);
    assert_near(frame->sun.position.y, 1);
    assert_int_equal(frame->lights.count, RP_FRAME_MAX_LIGHTS);
    assert_true(frame->lights.items[0].range == 0 && frame->lights.items[0].intensity == 0.25f);
    for (int i = 1; i < RP_FRAME_MAX_LIGHTS; i++) {
        assert_near(frame->lights.items[i].position.z, (float)(-19 - i));
    }
    close_stage(s);
}

TEST(the_shadow_view_moves_by_whole_texels_and_keeps_its_size) {
    stage s = open_stage(t);
    rp_random random = rp_random_stream(2, 0, 0);
    rp_entity camera = add_actor(s, "camera", 0, 0, 0);
    tick(s);
    float extent = publish(s, 1)->shadow_view.extent.x;
    for (int round = 0; round < 20; round++) {
        *RP_EDIT(s.world, camera, rp_transform) = random_pose(&random, 20);
        tick(s);
        const rp_view *view = &publish(s, 1)->shadow_view;
        rp_matrix matrix = rp_view_matrix(view);
        assert_true(view->extent.x == extent);
        assert_near(remainderf(matrix.m[12] * RP_SHADOW_GRID / 2, 1), 0);
        assert_near(remainderf(matrix.m[13] * RP_SHADOW_GRID / 2, 1), 0);
    }
    close_stage(s);
}

TEST(numbers_that_make_no_sense_never_reach_a_frame) {
    stage s = open_stage(t);
    *RP_EDIT(s.world, add_actor(s, "camera", 0, 0, 10), rp_camera) =
        (rp_camera){.fov = NAN, .near_plane = 0, .far_plane = INFINITY, .camera_type = 9};
    rp_entity lost = add_actor(s, "camera", 0, 0, 0);
    RP_EDIT(s.world, lost, rp_camera)->priority = 1;
    RP_EDIT(s.world, lost, rp_transform)->position.x = NAN;
    const rp_transform poses[] = {
        {{0, 0, 0}, {0, 0, 0, 1}, {1, 0, 1}},   {{NAN, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
        {{0, 0, 0}, {0, NAN, 0, 1}, {1, 1, 1}}, {{0, 0, -INFINITY}, {0, 0, 0, 1}, {1, 1, 1}},
        {{0, 0, 0}, {0, 0, 0, 0}, {1, 1, 1}},   {{0, 0, 0}, {0, 0, 0, 1}, {INFINITY, 1, 1}},
        {{0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0}},   {{0, 0, 0}, {0, 0, 0, 1}, {1, NAN, 1}},
    };
    for (size_t i = 0; i < RP_COUNT(poses); i++) {
        rp_entity actor = add_mesh(s, RP_MESH_CUBE, 0, 0, 0);
        *RP_EDIT(s.world, actor, rp_transform) = poses[i];
        RP_EDIT(s.world, actor, rp_render)->color.r = NAN;
        RP_EDIT(s.world, actor, rp_render)->emission = INFINITY;
    }
    tick(s);
    const rp_frame *frame = publish(s, NAN);
    assert_near(only(frame, RP_MESH_SHAPE_CUBE).transform.scale.y, 0);
    assert_int_equal(count_instances(frame, RP_PASSES_VIEW), 0);
    assert_int_equal(count_instances(frame, RP_PASSES_SHADOW), 0);
    rp_matrix matrix = rp_view_matrix(&frame->camera);
    for (size_t i = 0; i < RP_COUNT(matrix.m); i++) {
        assert_true(isfinite(matrix.m[i]));
    }
    close_stage(s);
}

/// A camera, a cube, and a sign half way from the centre of the picture to its top.
static stage open_with_sign(test *t) {
    stage s = open_stage(t);
    assert_ok(rp_sim_add_behaviour(s.sim, &Sign_behaviour));
    RP_EDIT(s.world, add_actor(s, "camera", 0, 0, 10), rp_camera)->fov = 90;
    RP_ADD(s.world, add_mesh(s, RP_MESH_CUBE, 0, 5, 0), Sign);
    return s;
}

TEST(frame_hooks_draw_in_units_that_scale_with_the_picture) {
    stage s = open_with_sign(t);
    RP_ADD(s.world, add_actor(s, NULL, 0, 0, 20), Sign); // Behind the camera, so it has no text.
    tick(s);
    const rp_frame *frame = publish(s, 0.5f);
    require(frame->canvas.items.count == 3);
    size_t first = frame->canvas.items.items[0].kind == RP_CANVAS_TEXT ? 0 : 1;
    rp_canvas_item text = frame->canvas.items.items[first],
                   bar = frame->canvas.items.items[first + 1];
    assert_string_equal(frame->canvas.text.items + text.text, "7 at 3");
    assert_near(text.position.x, 360);
    assert_near(text.position.y, 90);
    assert_true(text.pivot.x == 0.5f && text.pivot.y == 1 && text.size.y == 12);
    assert_true(text.color.g == 1 && text.color.a == 1);
    assert_true(bar.position.x == 710 && bar.position.y == 355 && bar.pivot.x == 1);
    assert_true(bar.size.x == 360 && bar.size.y == 20);
    close_stage(s);
}

TEST(presenting_never_changes_a_hash) {
    stage shown = open_with_sign(t), unseen = open_with_sign(t);
    for (int round = 0; round < 30; round++) {
        for (int i = 0; i < 2; i++) {
            stage s = i ? shown : unseen;
            rp_entity actor = add_mesh(s, round % 3 ? RP_MESH_SPHERE : "missing", 0, 0, 0);
            RP_EDIT(s.world, actor, rp_transform)->position.x = (float)round;
            assert_ok(rp_sim_tick(s.sim));
        }
        assert_ok(round % 7 ? rp_presenter_step(shown.presenter)
                            : rp_presenter_cut(shown.presenter));
        publish(shown, 0.5f);
        assert_int_equal(rp_world_hash(shown.world), rp_world_hash(unseen.world));
    }
    close_stage(shown);
    close_stage(unseen);
}

TEST(steady_frames_allocate_nothing) {
    stage s = open_with_sign(t);
    for (int round = 0; round < 10; round++) {
        assert_ok(rp_sim_tick(s.sim));
        long before = t->allocations;
        assert_ok(rp_presenter_step(s.presenter));
        publish(s, 0.5f);
        assert_true(round < 3 || t->allocations == before);
    }
    close_stage(s);
}

TEST(running_out_of_memory_publishes_nothing) {
    for (long n = 1;; n++) {
        stage s = open_with_sign(t);
        assert_ok(rp_sim_tick(s.sim));
        test_fail_allocation(t, n);
        rp_presenter *presenter = rp_presenter_create(s.sim);
        rp_publish_desc desc = {.alpha = 1, .width = 8, .height = 8};
        bool worked = presenter && rp_presenter_publish(presenter, desc) == RP_OK;
        bool failed = test_allocation_failed(t);
        assert_true(worked != failed);
        if (presenter) {
            assert_int_equal(rp_mailbox_take(rp_presenter_mailbox(presenter)) != NULL, worked);
        }
        rp_presenter_destroy(presenter);
        close_stage(s);
        if (!failed) {
            break;
        }
        take_diagnostic(t, RP_CODE_OUT_OF_MEMORY);
        test_forget_diagnostics(t);
    }
}

TEST_MAIN(TEST_CASE(each_actor_goes_to_the_passes_that_need_it),
          TEST_CASE(culling_keeps_all_that_shows_and_drops_most_of_the_rest),
          TEST_CASE(a_missing_mesh_model_or_material_is_a_stand_in),
          TEST_CASE(the_active_camera_has_the_highest_priority_and_then_the_lowest_uid),
          TEST_CASE(with_no_camera_or_light_a_still_view_frames_the_scene_under_a_sun),
          TEST_CASE(the_brightest_directional_light_is_the_sun_and_the_nearest_others_are_kept),
          TEST_CASE(the_shadow_view_moves_by_whole_texels_and_keeps_its_size),
          TEST_CASE(numbers_that_make_no_sense_never_reach_a_frame),
          TEST_CASE(frame_hooks_draw_in_units_that_scale_with_the_picture),
          TEST_CASE(presenting_never_changes_a_hash), TEST_CASE(steady_frames_allocate_nothing),
          TEST_CASE(running_out_of_memory_publishes_nothing))
