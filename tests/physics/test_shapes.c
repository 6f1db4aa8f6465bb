// Meshes, hulls, bodies of several parts, and 2D bodies. Labels: hashes
#include "physics/rigs.h"

#include "assets/store.h"
#include "physics/module.h"
#include "physics/search.h"
#include "world/sockets.h"

// What physics reads of the component that a later layer declares.
#define Render_FIELDS(F) F(u32, unused, 0) F(asset, model, "") F(asset, mesh, "")
RP_COMPONENT(Render);

static rp_entity add_ball(yard y, rp_vec3 at) {
    rp_entity ball = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, at);
    body(y, ball)->linear_damping = 2;
    return ball;
}

TEST(a_ball_comes_to_rest_in_a_mesh_and_on_top_of_its_hull) {
    for (uint32_t way = 0; way < 4; way++) {
        yard y = yard_open(t);
        rp_entity valley = add(y, way == 1 ? RP_BODY_KINEMATIC : RP_BODY_STATIC,
                               way == 3 ? RP_COLLIDER_CONVEX : RP_COLLIDER_MESH, V(0, 0, 0));
        local(y, valley)->scale.x = way == 2 ? -1 : 1;
        give_valley(y, valley);
        rp_entity ball = add_ball(y, V(1, 2.6, 0));
        run(y, 400);
        assert_near(position(y, ball).x, way == 3, 0.05);
        assert_near(position(y, ball).y, way == 3 ? 2.5 : 0.56, SINK);
        assert_int_equal(t->diagnostic_count, 0);
        yard_close(y);
    }
}

TEST(a_dynamic_mesh_is_its_hull_and_keeps_its_origin_off_its_centre) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity pyramid = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_MESH, V(3, 0.1, 0));
    give_pyramid(y, pyramid);
    local(y, pyramid)->scale = V(2, 1, 2);
    run(y, 90);
    assert_near(rp_vec3_distance(position(y, pyramid), V(3, 0, 0)), 0, SINK);
    local(y, pyramid)->position = V(-5, 0.1, 1);
    run(y, 90);
    assert_near(rp_vec3_distance(position(y, pyramid), V(-5, 0, 1)), 0, SINK);
    assert_int_equal(t->diagnostic_count, 0);
    yard_close(y);
}

static void draw(yard y, rp_entity actor, const char *address) {
    Render *render = RP_ADD(y.world, actor, Render);
    require(render);
    render->mesh = rp_asset_make(y.world, address);
}

TEST(a_mesh_collider_with_no_points_follows_what_the_actor_draws) {
    const char *meshes[] = {"asset://./models/capsule", "asset://./models/cube",
                            "asset://./models/sphere", "asset://./models/plane"};
    const double tops[] = {2, 1, 1, 0};
    for (int width = 2; width <= 6; width += 4) {
        yard y = yard_open(t);
        rp_entity ground = add(y, RP_BODY_STATIC, RP_COLLIDER_MESH, V(0, 0, 0));
        local(y, ground)->scale = V(width, 2, width);
        for (size_t i = 0; i < RP_COUNT(meshes); i++) {
            draw(y, ground, meshes[i]);
            rp_entity box = add_box(y, V(0, tops[i] + 0.55, 0));
            run(y, 20);
            assert_near(position(y, box).y, tops[i] + 0.5, SINK);
            assert_ok(rp_entity_despawn(y.world, box));
        }
        assert_int_equal(t->diagnostic_count, 0);
        yard_close(y);
    }
}

#define TERRACES "asset://./models/terraces"

// One square, drawn twice: at `height` left of the origin, and mirrored 1 m higher on the right. It
// has a seam and a triangle with no area, as models do.
static void add_terraces(rp_assets *assets, float height, float roughness) {
    rp_vertex vertices[] = {{.position = {-4, 0, -2}}, {.position = {-4, 0, 2}},
                            {.position = {0, 0, 2}},   {.position = {0, 0, -2}},
                            {.position = {-4, 0, -2}}, {.position = {-2, 0, 0}}};
    const uint32_t indices[] = {0, 1, 2, 4, 2, 3, 0, 5, 2};
    rp_mesh_data mesh = {vertices, NULL, indices, RP_COUNT(vertices),
                         .index_count = RP_COUNT(indices)};
    rp_material_data material = rp_material_default();
    material.roughness = roughness;
    rp_model_node nodes[] = {
        {"left", RP_NO_INDEX, .placed = {{{1, 0, 0, 0}, {0, 1, 0, height}, {0, 0, 1, 0}}}},
        {"right", RP_NO_INDEX, .placed = {{{-1, 0, 0, 0}, {0, 1, 0, height + 1}, {0, 0, 1, 0}}}},
    };
    rp_model_part parts[] = {{0, 0, 0, RP_NO_INDEX}, {0, 0, 1, RP_NO_INDEX}};
    rp_asset_data asset = {RP_ASSET_MODEL,
                           .model = {&mesh, &material, NULL, nodes, parts, .mesh_count = 1,
                                     .material_count = 1, .node_count = 2, .part_count = 2}};
    assert_ok(rp_assets_add(assets, TERRACES, &asset));
}

TEST(a_model_is_a_collider_that_restores_and_follows_edits_to_its_shape) {
    rp_assets *assets = rp_assets_create(&t->services);
    add_terraces(assets, 2, 1);
    yard y = yard_open(t);
    assert_ok(rp_assets_attach(assets, y.sim));
    draw(y, add(y, RP_BODY_STATIC, RP_COLLIDER_MESH, V(0, 0, 0)), TERRACES);
    rp_entity left = add_box(y, V(-2, 3, 0)), right = add_box(y, V(2, 4, 0));
    run(y, 15);
    rp_checkpoint *falling = rp_world_checkpoint(y.world);
    require(falling);
    run(y, 90);
    assert_near(position(y, left).y, 2.5, SINK);
    assert_near(position(y, right).y, 3.5, SINK);
    uint64_t hash = rp_world_hash(y.world);

    assert_ok(rp_world_restore(y.world, falling));
    run(y, 10);
    add_terraces(assets, 2, 0.5f);
    run(y, 80);
    assert_int_equal(rp_world_hash(y.world), hash);

    add_terraces(assets, 0, 1);
    run(y, 90);
    assert_near(position(y, left).y, 0.5, SINK);
    assert_near(position(y, right).y, 1.5, SINK);
    assert_int_equal(t->diagnostic_count, 0);
    rp_checkpoint_destroy(falling);
    yard_close(y);
    rp_assets_destroy(assets);
}

TEST(colliders_and_bodies_that_hang_from_a_joint_are_placed_from_it) {
    yard y = yard_open(t);
    rp_entity rig = add(y, RP_BODY_STATIC, RP_COLLIDER_NONE, V(0, 0, 0));
    rp_socket socket = rp_socket_make(rp_string_make(y.world, "hand"), rp_transform_at(V(5, 2, 0)));
    rp_entity tray = rp_actor_spawn(y.world, &(rp_actor_desc){0});
    require(RP_ADD(y.world, tray, rp_collider));
    rp_entity box = add_box(y, V(0, 1.2, 0));
    assert_ok(rp_actor_hang(y.world, tray, rig, &socket, RP_KEEP_LOCAL));
    assert_ok(rp_actor_hang(y.world, box, rig, &socket, RP_KEEP_LOCAL));
    run(y, 60);
    assert_near(rp_vec3_distance(position(y, box), V(5, 3, 0)), 0, SINK);
    yard_close(y);
}

static void expect_ground(test *t, rp_collider_shape shape, const rp_vec3 points[5],
                          const uint32_t *indices, size_t count, double top, const char *warning) {
    yard y = yard_open(t);
    give_mesh(y, add(y, RP_BODY_STATIC, shape, V(0, 0, 0)), points, 5, indices, count);
    rp_entity box = add_box(y, V(0, top + 0.55, 0));
    run(y, 20);
    assert_near(position(y, box).y, top + 0.5, SINK);
    expect_one_warning(t, RP_CODE_BAD_COLLIDER, warning);
    yard_close(y);
}

TEST(degenerate_geometry_gives_one_warning_and_still_holds_a_box) {
    rp_vec3 points[] = {{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}, {0, 0, 0}};
    const rp_collider_shape mesh = RP_COLLIDER_MESH, convex = RP_COLLIDER_CONVEX;
    expect_ground(t, convex, points, NULL, 0, 0, "one plane");
    expect_ground(t, mesh, points, NULL, 0, 0, "no usable triangles");
    expect_ground(t, mesh, points, (uint32_t[]){0, 4, 2}, 3, 0, "no usable triangles");
    expect_ground(t, mesh, points, (uint32_t[]){0, 1, 2, 0, 2, 3, 0, 1, 5}, 9, 0, "missing");
    expect_ground(t, mesh, points, (uint32_t[]){0, 1, 2, 0, 2, 3, 0, 4, 2}, 9, 0, "no area");
    expect_ground(t, mesh, points, (uint32_t[]){0, 1, 2, 0, 2, 3, 0}, 7, 0, "incomplete");
    points[4].y = RP_NAN;
    expect_ground(t, mesh, points, (uint32_t[]){0, 1, 2, 0, 2, 3, 0, 1, 4}, 9, 0, "not finite");
    for (size_t i = 0; i < RP_COUNT(points); i++) {
        points[i] = V(0, 1, 0);
    }
    expect_ground(t, convex, points, NULL, 0, 1, "no volume");
    for (size_t i = 0; i < RP_COUNT(points); i++) {
        points[i].x = 1e30f;
    }
    expect_ground(t, convex, points, NULL, 0, 0.5, "is a box");
}

TEST(colliders_of_descendants_are_parts_of_one_body) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity table = add_box(y, V(0, 2.1, 0));
    rp_entity legs = add_empty(y, table, V(0, -1.5, 0));
    rp_entity left = add_part(y, legs, RP_COLLIDER_BOX, V(-2, 0, 0));
    add_part(y, legs, RP_COLLIDER_BOX, V(2, 0, 0));
    run(y, 120);
    assert_near(position(y, table).y, 2, SINK);
    assert_near(position(y, left).x, -2, 0.01);
    assert_int_equal(hits(y, table).count, 1);
    local(y, legs)->position.y = -1;
    run(y, 120);
    assert_near(position(y, table).y, 1.5, SINK);
    assert_ok(rp_actor_set_active(y.world, legs, false));
    run(y, 120);
    assert_near(position(y, table).y, 0.5, SINK);
    yard_close(y);
}

TEST(a_part_leaves_a_static_body_in_every_way) {
    for (int way = 0; way < 5; way++) {
        yard y = yard_open(t);
        rp_entity wall = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, 0, 0));
        rp_entity shelf = add_part(y, wall, RP_COLLIDER_BOX, V(3, 0, 0));
        rp_entity box = add_box(y, V(3, 1, 0));
        run(y, 90);
        assert_near(position(y, box).y, 1, SINK);
        if (way == 0) {
            assert_ok(rp_entity_despawn(y.world, shelf));
        } else if (way == 1) {
            assert_ok(RP_REMOVE(y.world, shelf, rp_collider));
        } else if (way == 2) {
            assert_ok(rp_actor_set_parent(y.world, shelf, THE_WORLD, RP_KEEP_WORLD));
        } else if (way == 3) {
            local(y, shelf)->position.x = -3;
        } else {
            require(RP_ADD(y.world, shelf, rp_physics));
            body(y, shelf)->is_active = false;
        }
        run(y, 60);
        assert_true(position(y, box).y < -3);
        yard_close(y);
    }
}

TEST(each_sub_shape_names_the_actor_of_its_collider) {
    for (rp_body_type type = RP_BODY_STATIC; type <= RP_BODY_DYNAMIC; type++) {
        yard y = yard_open(t);
        rp_entity top = add(y, type, RP_COLLIDER_BOX, V(0, 0, 0));
        rp_entity lone = add(y, type, RP_COLLIDER_NONE, V(0, 9, 0));
        rp_entity actors[] = {top, add_part(y, top, RP_COLLIDER_SPHERE, V(2, 0, 0)),
                              add_part(y, top, RP_COLLIDER_BOX, V(7, 0, 0))};
        rp_entity only_part = add_part(y, lone, RP_COLLIDER_BOX, V(1, 0, 0));
        run(y, 1);
        const rp_physics_module *physics = rp_physics_to_ask(y.world);
        require(physics);
        rp_search search = {
            .world = y.world, .jolt = physics->jolt, .configs = rp_configs(physics)};
        // Three parts take the two lowest bits.
        for (uint32_t i = 0; i < RP_COUNT(actors); i++) {
            assert_true(
                rp_entity_equals(rp_body_actor_at(&search, 0, ~3u | i), actors[i]) ||
                (i > 0 && rp_entity_equals(rp_body_actor_at(&search, 0, ~3u | i), actors[3 - i])));
        }
        assert_false(rp_entity_equals(rp_body_actor_at(&search, 0, ~3u | 1),
                                      rp_body_actor_at(&search, 0, ~3u | 2)));
        assert_true(rp_entity_equals(rp_body_actor_at(&search, 1, ~0u), only_part));
        yard_close(y);
    }
}

TEST(a_kinematic_body_of_parts_turns_about_its_actor) {
    yard y = yard_open(t);
    rp_entity mill = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_NONE, V(0, 0, 0));
    add_part(y, mill, RP_COLLIDER_BOX, V(5, 0, 0));
    rp_entity zone = add_zone(y, RP_BODY_STATIC, V(-5, 0, 0));
    body(y, mill)->angular_velocity.z = 3;
    run(y, 60);
    assert_int_equal(hits(y, zone).count, 1);
    yard_close(y);
}

TEST(a_bad_part_is_left_out_and_a_body_needs_at_least_one) {
    yard y = yard_open(t);
    rp_entity box = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_NONE, V(0, 0, 0));
    run(y, 10);
    expect_one_warning(t, RP_CODE_BAD_COLLIDER, "no descendant");
    assert_near(position(y, box).y, 0, 0);
    add_part(y, box, RP_COLLIDER_BOX, V(0, 0, 0));
    add_part(y, box, RP_COLLIDER_BOX, V(RP_NAN, 0, 0));
    run(y, 60);
    expect_one_warning(t, RP_CODE_BAD_COLLIDER, "left out");
    assert_near(body(y, box)->velocity.y, -9.81, 1e-3);
    yard_close(y);
}

static rp_entity add_2d(yard y, rp_body_type type, rp_collider_shape shape, rp_vec3 at) {
    rp_entity actor = add(y, type, shape, at);
    body(y, actor)->is_2d = true;
    return actor;
}

TEST(bodies_in_2d_collide_whatever_their_depth_and_keep_it) {
    yard y = yard_open(t);
    rp_entity ground = add_2d(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, -0.5, -30));
    local(y, ground)->scale = V(100, 1, 0);
    rp_entity bodies[12];
    for (int i = 0; i < 12; i++) {
        bodies[i] = add_2d(y, RP_BODY_DYNAMIC, i % 2 ? RP_COLLIDER_CIRCLE : RP_COLLIDER_BOX,
                           V(0.1 * i, 0.6 + 1.1 * i, 5 * i));
        local(y, bodies[i])->scale.z = 9;
        body(y, bodies[i])->velocity.z = 3;
        body(y, bodies[i])->angular_velocity = V(1, 1, 1);
    }
    run(y, 240);
    for (int i = 0; i < 12; i++) {
        assert_near(position(y, bodies[i]).z, 5 * i, 0);
        assert_near(position(y, bodies[i]).y, 1.5, 1 + SINK);
        assert_near(local(y, bodies[i])->rotation.x, 0, 0);
        assert_near(local(y, bodies[i])->rotation.y, 0, 0);
        assert_true(local(y, bodies[i])->rotation.z != 0);
    }
    assert_int_equal(t->diagnostic_count, 0);
    yard_close(y);
}

TEST(a_platformer_runs_upright_over_a_level_of_tiles) {
    yard y = yard_open(t);
    rp_entity level = add_2d(y, RP_BODY_STATIC, RP_COLLIDER_NONE, V(0, -0.5, 0));
    for (int i = 0; i < 30; i++) {
        add_part(y, level, RP_COLLIDER_BOX, V(i, 0, i));
    }
    rp_entity hero = add_2d(y, RP_BODY_DYNAMIC, RP_COLLIDER_BOX, V(0, 0.8, 1));
    body(y, hero)->locked_rotation = RP_AXES_ALL;
    body(y, hero)->friction = 0;
    body(y, hero)->velocity.x = 8;
    run(y, 180);
    assert_near(position(y, hero).x, 24, 0.05);
    assert_near(position(y, hero).y, 0.5, SINK);
    assert_near(local(y, hero)->rotation.w, 1, 0);
    assert_int_equal(hits(y, hero).count, 1);
    yard_close(y);
}

TEST(a_body_turns_only_about_the_axes_that_are_not_locked) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 0, 0));
    body(y, box)->locked_rotation = RP_AXES_X | RP_AXES_Z;
    body(y, box)->angular_damping = 0;
    assert_ok(rp_body_add_angular_impulse(y.world, box, V(1, 1, 1)));
    assert_ok(rp_body_add_torque(y.world, box, V(60, 60, 60)));
    run(y, 5);
    assert_near(rp_vec3_distance(body(y, box)->angular_velocity, V(0, 12, 0)), 0, 1e-3);
    yard_close(y);
}

TEST_MAIN(TEST_CASE(a_ball_comes_to_rest_in_a_mesh_and_on_top_of_its_hull),
          TEST_CASE(a_dynamic_mesh_is_its_hull_and_keeps_its_origin_off_its_centre),
          TEST_CASE(a_mesh_collider_with_no_points_follows_what_the_actor_draws),
          TEST_CASE(a_model_is_a_collider_that_restores_and_follows_edits_to_its_shape),
          TEST_CASE(colliders_and_bodies_that_hang_from_a_joint_are_placed_from_it),
          TEST_CASE(degenerate_geometry_gives_one_warning_and_still_holds_a_box),
          TEST_CASE(colliders_of_descendants_are_parts_of_one_body),
          TEST_CASE(a_part_leaves_a_static_body_in_every_way),
          TEST_CASE(each_sub_shape_names_the_actor_of_its_collider),
          TEST_CASE(a_kinematic_body_of_parts_turns_about_its_actor),
          TEST_CASE(a_bad_part_is_left_out_and_a_body_needs_at_least_one),
          TEST_CASE(bodies_in_2d_collide_whatever_their_depth_and_keep_it),
          TEST_CASE(a_platformer_runs_upright_over_a_level_of_tiles),
          TEST_CASE(a_body_turns_only_about_the_axes_that_are_not_locked))
