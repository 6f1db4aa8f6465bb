// The character controller.
#include "physics/course.h"

// Twice the gap that it keeps from surfaces, and a little more.
#define CLOSE 0.005

// As a game would: a move after each step. Returns in how many it was not on the ground.
static int walk(yard y, rp_entity actor, rp_vec3 velocity, int ticks) {
    int airborne = 0;
    for (int i = 0; i < ticks; i++) {
        run(y, 1);
        assert_ok(rp_character_move(y.world, actor, velocity, DT));
        airborne += !character(y, actor)->grounded;
    }
    return airborne;
}

static rp_entity stand(yard y, rp_vec3 at) {
    rp_entity actor = add_character(y, at);
    walk(y, actor, V(0, -30, 0), 3);
    assert_true(character(y, actor)->grounded);
    return actor;
}

TEST(it_lands_rests_and_walks_at_the_speed_asked) {
    yard y = yard_open(t);
    rp_entity floor = add_floor(y), actor = add_character(y, V(0, 3, 0));
    assert_int_equal(walk(y, actor, V(0, -1000, 0), 1), 0);
    assert_entity(character(y, actor)->ground, floor);
    assert_vec3_near(character(y, actor)->ground_normal, V(0, 1, 0), 0);
    rp_vec3 rest = feet(y, actor);
    assert_near(rest.y, 0, CLOSE);
    walk(y, actor, V(0, -2, 0), 100);
    assert_vec3_near(feet(y, actor), rest, 0);
    assert_int_equal(walk(y, actor, V(3, -2, 4), 120), 0);
    assert_vec3_near(feet(y, actor), V(6, 0, 8), CLOSE);
    assert_vec3_near(character(y, actor)->velocity, V(3, 0, 4), 0);
    assert_int_equal(walk(y, actor, V(0, 0.1, 0), 1), 1);
    yard_close(y);
}

TEST(it_does_not_catch_on_the_seams_of_tiles) {
    yard y = yard_open(t);
    for (int i = 0; i < 24; i++) {
        add_block(y, V(i, -0.5, 0), V(1, 1, 8));
        add_block(y, V(i, 1, 1), V(1, 2, 1));
    }
    rp_entity actor = stand(y, V(0, 0, -0.1));
    for (int i = 0; i < 240; i++) {
        assert_int_equal(walk(y, actor, V(5, -2, 2), 1), 0);
        assert_near(character(y, actor)->velocity.x, 5, 0.05);
        assert_near(feet(y, actor).y, 0, CLOSE);
    }
    assert_vec3_near(feet(y, actor), V(20, 0, 0), 0.05);
    yard_close(y);
}

TEST(it_slides_along_a_wall_and_stops_in_a_corner_at_any_speed) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity wall = add_block(y, V(2.05, 2, 0), V(0.1, 4, 40));
    rp_entity other = add_block(y, V(0, 2, 10), V(40, 4, 0.1));
    local(y, other)->rotation = rp_quat_from_euler(V(0, 30, 0)); // A corner of 120 degrees.
    rp_entity actor = stand(y, V(0, 0, 0));
    walk(y, actor, V(3, -2, 3), 60);
    assert_vec3_near(feet(y, actor), V(1.5, 0, 3), 2 * CLOSE);
    assert_entity(character(y, actor)->wall, wall);
    assert_vec3_near(character(y, actor)->wall_normal, V(-1, 0, 0), 1e-6);
    assert_vec3_near(character(y, actor)->velocity, V(0, 0, 3), 1e-6);
    walk(y, actor, V(400, -2, 400), 3);
    rp_vec3 corner = feet(y, actor);
    assert_near(corner.x, 1.5, CLOSE);
    assert_near(corner.z, 8.5, 0.05);
    walk(y, actor, V(3, -2, 3), 30);
    assert_vec3_near(feet(y, actor), corner, CLOSE);
    assert_vec3_near(character(y, actor)->velocity, V(0, 0, 0), 1e-6);
    yard_close(y);
}

TEST(it_climbs_and_descends_stairs_without_leaving_the_ground) {
    const float speeds[] = {0.5f, 2, 6, 12}, rises[] = {0.1f, 0.2f, 0.34f};
    for (size_t i = 0; i < RP_COUNT(speeds) * RP_COUNT(rises); i++) {
        float speed = speeds[i % RP_COUNT(speeds)], rise = rises[i / RP_COUNT(speeds)];
        yard y = yard_open(t);
        add_floor(y);
        add_stairs(y, 1, 6, rise, 0.35f);
        rp_entity actor = stand(y, V(0, 0, 0));
        int ticks = (int)(6 / (speed * DT) + 0.5f);
        assert_int_equal(walk(y, actor, V(speed, -2, 0), ticks), 0);
        assert_vec3_near(feet(y, actor), V(6, 6 * rise, 0), 0.1);
        assert_int_equal(walk(y, actor, V(-speed, -2, 0), ticks), 0);
        assert_vec3_near(feet(y, actor), V(0, 0, 0), 0.2);
        yard_close(y);
    }
}

TEST(a_ledge_is_a_wall_if_it_is_too_tall_or_there_is_no_headroom) {
    const struct {
        float ledge, step_height, headroom;
        bool climbs;
    } cases[] = {{0.3f, 0.35f, 9, true},     {0.4f, 0.35f, 9, false}, {0.8f, 0.9f, 9, true},
                 {1, 0.9f, 9, false},        {0.3f, 0, 9, false},     {0.3f, 0.35f, 2.32f, true},
                 {0.3f, 0.35f, 2.1f, false}, {0.7f, 0.35f, 9, false}};
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        yard y = yard_open(t);
        add_floor(y);
        add_stairs(y, 1, 1, cases[i].ledge, 0);
        add_block(y, V(0, cases[i].headroom + 0.5f, 0), V(40, 1, 40));
        rp_entity actor = stand(y, V(0, 0, 0));
        character(y, actor)->step_height = cases[i].step_height;
        walk(y, actor, V(3, -2, 0), 120);
        assert_int_equal(feet(y, actor).x > 5, cases[i].climbs);
        assert_true(cases[i].climbs || feet(y, actor).x < 1);
        yard_close(y);
    }
}

TEST(it_walks_and_stands_on_slopes_up_to_its_limit) {
    const float angles[] = {5, 30, 50};
    for (size_t i = 0; i < RP_COUNT(angles); i++) {
        yard y = yard_open(t);
        add_floor(y);
        rp_entity slope = add_slope(y, 1, angles[i]), actor = stand(y, V(0, 0, 0));
        assert_int_equal(walk(y, actor, V(4, -2, 0), 90), 0);
        assert_near(feet(y, actor).x, 6, 0.02);
        assert_entity(character(y, actor)->ground, slope);
        assert_near(rp_degrees(rp_acos(character(y, actor)->ground_normal.y)), angles[i], 0.01);
        rp_vec3 rest = feet(y, actor);
        walk(y, actor, V(0, -20, 0), 60);
        assert_vec3_near(feet(y, actor), rest, CLOSE);
        assert_int_equal(walk(y, actor, V(-8, -2, 0), 45), 0);
        assert_vec3_near(feet(y, actor), V(0, 0, 0), 0.03);
        yard_close(y);
    }
}

TEST(it_cannot_climb_a_steeper_slope_and_slides_down_one) {
    yard y = yard_open(t);
    rp_entity floor = add_floor(y), slope = add_slope(y, 1, 53), actor = stand(y, V(0, 0, 0));
    assert_int_equal(walk(y, actor, V(6, -2, 1), 120), 0);
    assert_near(feet(y, actor).y, 0, CLOSE);
    assert_near(feet(y, actor).z, 2, 0.01);
    assert_entity(character(y, actor)->wall, slope);
    local(y, actor)->position = V(4, 7, 0);
    assert_int_equal(walk(y, actor, V(3, -5, 0), 40), 40);
    walk(y, actor, V(0, -5, 0), 120);
    assert_entity(character(y, actor)->ground, floor);
    yard_close(y);
}

TEST(wedged_between_steep_slopes_it_is_on_the_ground) {
    yard y = yard_open(t);
    add_slope(y, 0, 65);
    add_slope(y, 0, -65);
    rp_entity actor = add_character(y, V(0.3, 3, 0));
    walk(y, actor, V(0, -5, 0), 60);
    assert_int_equal(walk(y, actor, V(0, -2, 0), 30), 0);
    assert_near(feet(y, actor).x, 0, 0.01);
    yard_close(y);
}

TEST(it_follows_a_small_drop_and_falls_off_a_large_one) {
    for (int is_large = 0; is_large < 2; is_large++) {
        yard y = yard_open(t);
        add_floor(y);
        add_stairs(y, 0, 1, is_large ? 1.5f : 0.3f, 0);
        rp_entity actor = stand(y, V(1, 1.5, 0));
        assert_int_equal(walk(y, actor, V(-5, -2, 0), 90) > 0, is_large);
        assert_near(feet(y, actor).y, 0, CLOSE);
        yard_close(y);
    }
}

TEST(a_ceiling_stops_it_rising) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity roof = add_block(y, V(0, 3.5, 0), V(20, 1, 20)), actor = stand(y, V(0, 0, 0));
    walk(y, actor, V(2, 8, 0), 30);
    assert_vec3_near(feet(y, actor), V(1, 1, 0), CLOSE);
    assert_entity(character(y, actor)->ceiling, roof);
    assert_vec3_near(character(y, actor)->velocity, V(2, 0, 0), 0);
    yard_close(y);
}

TEST(it_gets_out_of_what_it_starts_in_and_out_of_the_way_of_what_comes) {
    yard y = yard_open(t);
    add_block(y, V(0, -5, 0), V(40, 10, 40));
    add_block(y, V(3, 2, 0), V(4, 4, 4));
    rp_entity actor = add_character(y, V(1.2, -0.8, 0));
    assert_int_equal(walk(y, actor, V(0, -2, 0), 1), 0);
    assert_vec3_near(feet(y, actor), V(0.5, 0, 0), 2 * CLOSE);
    rp_entity ram = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, 1, -2));
    body(y, ram)->collider_box_size = V(4, 2, 1);
    body(y, ram)->velocity = V(0, 0, 3);
    walk(y, actor, V(0, -2, 0), 60);
    assert_vec3_near(feet(y, actor), V(0.5, 0, 2), 2 * CLOSE);
    yard_close(y);
}

TEST(a_platform_carries_it_however_that_is_moved) {
    const rp_vec3 velocities[] = {{3, 0, 1}, {0, 9, 0}, {1, -40, 0}};
    for (size_t i = 0; i < 2 * RP_COUNT(velocities); i++) {
        yard y = yard_open(t);
        rp_entity platform = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, -0.5, 0));
        rp_entity actor = stand(y, V(0, 0, 0));
        rp_vec3 velocity = velocities[i / 2];
        for (int tick = 1; tick <= 60; tick++) {
            if (i % 2) {
                body(y, platform)->velocity = velocity;
            } else {
                local(y, platform)->position =
                    rp_vec3_add(V(0, -0.5, 0), rp_vec3_scale(velocity, (float)tick * DT));
            }
            assert_int_equal(walk(y, actor, V(0, -2, 0), 1), 0);
        }
        assert_vec3_near(feet(y, actor), velocity, CLOSE);
        assert_vec3_near(character(y, actor)->ground_velocity, velocity, 0.01);
        yard_close(y);
    }
}

TEST(a_turntable_takes_it_round_and_a_teleport_or_despawn_leaves_it) {
    yard y = yard_open(t);
    rp_entity table = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, -0.5, 0));
    body(y, table)->collider_box_size = V(10, 1, 10);
    rp_entity actor = stand(y, V(3, 0, 0));
    body(y, table)->angular_velocity = V(0, RP_PI / 2, 0);
    walk(y, actor, V(0, -2, 0), 60);
    assert_vec3_near(feet(y, actor), V(0, 0, -3), 0.02);
    local(y, table)->position.x = 100;
    assert_int_equal(walk(y, actor, V(0, -2, 0), 1), 1);
    assert_near(feet(y, actor).x, 0, 0.02);
    actor = stand(y, V(100, 0, 0));
    assert_ok(rp_entity_despawn(y.world, table));
    assert_ok(rp_character_move(y.world, actor, V(0, -2, 0), DT));
    assert_false(character(y, actor)->grounded);
    yard_close(y);
}

TEST(it_pushes_what_it_is_strong_enough_to_but_not_through_a_wall) {
    const float masses[] = {10, 1000};
    for (size_t i = 0; i < RP_COUNT(masses); i++) {
        yard y = yard_open(t);
        add_floor(y);
        add_block(y, V(6.5, 2, 0), V(1, 4, 40));
        rp_entity crate = add_box(y, V(1.5, 0.5, 0));
        body(y, crate)->mass = masses[i];
        body(y, crate)->collider_box_size = V(1, 1, 3);
        rp_entity actor = stand(y, V(0, 0, 0));
        walk(y, actor, V(2, -2, 0), 240);
        assert_near(position(y, crate).x, i == 0 ? 5.5 : 1.5, 0.05);
        assert_near(feet(y, actor).x, position(y, crate).x - 1, 0.05);
        yard_close(y);
    }
}

TEST(it_stands_on_a_dynamic_body_without_disturbing_it) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity crate = add_box(y, V(0, 0.5, 0)), actor = stand(y, V(0.2, 1.5, 0));
    assert_int_equal(walk(y, actor, V(0, -2, 0), 120), 0);
    assert_entity(character(y, actor)->ground, crate);
    assert_vec3_near(position(y, crate), V(0, 0.5, 0), SINK);
    yard_close(y);
}

TEST(its_body_comes_by_itself_enters_triggers_and_blocks_other_characters) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity trigger = add_block(y, V(2, 1, 0), V(1, 1, 1));
    body(y, trigger)->is_trigger = true;
    rp_entity other = stand(y, V(5, 0, 0)), actor = stand(y, V(0, 0, 0));
    walk(y, actor, V(4, -2, 0), 90);
    assert_int_equal(hits(y, trigger).count, 1);
    assert_entity(hits(y, trigger).other, actor);
    assert_entity(character(y, actor)->wall, other);
    assert_vec3_near(feet(y, actor), V(4, 0, 0), 0.02);

    body(y, other)->layer = 2;
    body(y, actor)->mask = 1;
    walk(y, actor, V(4, -2, 0), 60);
    assert_near(feet(y, actor).x, 8, 0.02);
    yard_close(y);
}

TEST(the_capsule_follows_the_scale_and_a_parent) {
    yard y = yard_open(t);
    add_floor(y);
    rp_actor_desc desc = {.position = {5, 0, 0},
                          .rotation = rp_quat_from_euler(V(0, 90, 0)),
                          .scale = &(rp_vec3){2, 2, 2}};
    rp_entity parent = rp_actor_spawn(y.world, &desc), actor = add_character(y, V(0, 1, 0));
    assert_ok(rp_actor_set_parent(y.world, actor, parent, RP_KEEP_LOCAL));
    walk(y, actor, V(1, -9, 0), 60);
    assert_vec3_near(position(y, actor), V(6, 2, 0), CLOSE);
    yard_close(y);
}

TEST(in_2d_nothing_takes_it_off_its_plane) {
    yard y = yard_open(t);
    add_floor(y);
    add_stairs(y, 1, 3, 0.2f, 0.4f);
    rp_entity ball = add(y, RP_BODY_STATIC, RP_COLLIDER_SPHERE, V(6, 1.6, 0.3));
    rp_entity actor = stand(y, V(0, 0, 0));
    character(y, actor)->is_2d = true;
    walk(y, actor, V(4, -2, 3), 120);
    assert_near(feet(y, actor).z, 0, 0);
    assert_near(feet(y, actor).y, 0.6, CLOSE);
    assert_entity(character(y, actor)->wall, ball);
    yard_close(y);
}

TEST(in_2d_it_meets_2d_bodies_whatever_their_z) {
    yard y = yard_open(t);
    rp_entity floor = add_block(y, V(0, -0.5, -7), V(40, 1, 1));
    rp_entity crate = add_box(y, V(2, 0.5, 3)), actor = add_character(y, V(0, 0, 5));
    body(y, floor)->is_2d = body(y, crate)->is_2d = character(y, actor)->is_2d = true;
    body(y, crate)->locked_rotation = RP_AXES_Z;
    assert_int_equal(walk(y, actor, V(2, -2, 0), 120), 0);
    assert_vec3_near(feet(y, actor), V(4, 0, 5), 0.15);
    assert_vec3_near(position(y, crate), V(5, 0.5, 3), 0.2);
    yard_close(y);
}

TEST(it_crosses_hills_of_triangles_without_catching_on_their_edges) {
    yard y = yard_open(t);
    add_hills(y);
    rp_entity actor = stand(y, V(1, 1, 1));
    for (int i = 0; i < 200; i++) {
        assert_int_equal(walk(y, actor, V(5, -2, 3), 1), 0);
        assert_true(rp_entity_is_null(character(y, actor)->wall));
        rp_vec3 at = feet(y, actor);
        assert_near(at.y, hill_height(at.x, at.z), 0.15);
    }
    assert_near(feet(y, actor).x, 1 + 5 * 200 * DT, 0.05);
    assert_near(feet(y, actor).z, 1 + 3 * 200 * DT, 0.05);
    yard_close(y);
}

TEST(it_climbs_stairs_that_are_one_compound_body_of_meshes_and_hulls) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity stairs = add(y, RP_BODY_STATIC, RP_COLLIDER_NONE, V(1, 0, 0));
    for (int i = 0; i < 6; i++) {
        add_cuboid_part(y, stairs, i % 2 ? RP_COLLIDER_MESH : RP_COLLIDER_CONVEX,
                        V(5 + 0.4 * i, 0.125 + 0.25 * i, 0), V(10, 0.25, 4));
    }
    rp_entity actor = stand(y, V(0, 0, 0));
    assert_int_equal(walk(y, actor, V(3, -2, 0), 120), 0);
    assert_vec3_near(feet(y, actor), V(6, 1.5, 0), 0.1);
    assert_entity(character(y, actor)->ground, stairs);
    yard_close(y);
}

TEST(a_bad_move_is_an_error_and_changes_nothing) {
    yard y = yard_open(t);
    rp_entity floor = add_floor(y), actor = stand(y, V(0, 0, 0));
    uint64_t hash = rp_world_hash(y.world);
    assert_ok(rp_character_move(y.world, actor, V(5, 5, 5), 0));
    assert_int_equal(rp_character_move(y.world, (rp_entity){0}, V(1, 0, 0), DT), RP_DEAD_HANDLE);
    assert_int_equal(rp_character_move(y.world, floor, V(1, 0, 0), DT), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ARGUMENT).message, "character component");
    const float bad[][2] = {{RP_NAN, DT}, {1e30f, DT}, {1, -1}, {1, RP_NAN}, {0, RP_INFINITY}};
    for (size_t i = 0; i < RP_COUNT(bad); i++) {
        assert_int_equal(rp_character_move(y.world, actor, V(bad[i][0], 0, 0), bad[i][1]),
                         RP_BAD_INPUT);
        assert_contains(take_diagnostic(t, RP_CODE_BAD_ARGUMENT).message, "velocity");
    }
    assert_int_equal(rp_world_hash(y.world), hash);
    const float sizes[][2] = {{0, 2}, {RP_NAN, 2}, {0.5f, RP_NAN}, {1e30f, 2}};
    for (size_t i = 0; i < RP_COUNT(sizes); i++) {
        character(y, actor)->radius = sizes[i][0];
        character(y, actor)->height = sizes[i][1];
        assert_int_equal(rp_character_move(y.world, actor, V(1, 0, 0), DT), RP_BAD_INPUT);
        assert_contains(take_diagnostic(t, RP_CODE_BAD_ARGUMENT).message, "radius and height");
    }
    *character(y, actor) = (rp_character){.radius = 0.5f,
                                          .height = 2,
                                          .step_height = RP_NAN,
                                          .slope_limit = RP_NAN,
                                          .snap_distance = RP_INFINITY,
                                          .grounded = true,
                                          .ground = floor,
                                          .ground_point = V(RP_NAN, RP_NAN, 0)};
    walk(y, actor, V(1, -2, 0), 60);
    assert_vec3_near(feet(y, actor), V(1, 0, 0), CLOSE);
    yard_close(y);
}

TEST(however_it_runs_among_tilted_blocks_it_never_ends_in_one) {
    yard y = yard_open(t);
    add_floor(y);
    rp_random random = rp_random_stream(4, 5, 6);
    for (int i = 0; i < 100; i++) {
        int column = i % 10, row = i / 10;
        rp_entity block = add_block(y, V(column * 2.6 - 12, i % 3 * 0.8, row * 2.6 - 12),
                                    V(1 + i % 2, 0.3 + i % 4 * 0.5, 1.5));
        local(y, block)->rotation = rp_quat_from_euler(V(i * 17 % 60, i * 47, i * 7 % 40));
    }
    run(y, 1);
    rp_entity actor = add_character(y, V(0, 6, 0));
    rp_vec3 velocity = {0, 0, 0};
    float travelled = 0;
    for (int i = 0; i < 6000; i++) {
        rp_vec3 before = position(y, actor);
        if (i % 40 == 0) {
            velocity.x = rp_random_range(&random, -9, 9) - before.x / 2;
            velocity.z = rp_random_range(&random, -9, 9) - before.z / 2;
            velocity.y = rp_random_range(&random, -9, 9);
        }
        velocity.y -= 20 * DT;
        assert_ok(rp_character_move(y.world, actor, velocity, DT));
        rp_cast inner = {.origin = position(y, actor), .volume = rp_volume_capsule(0.495f, 1.99f)};
        assert_int_equal(rp_physics_overlap(y.world, &inner, NULL, 0), 0);
        travelled += rp_vec3_distance(before, inner.origin);
    }
    assert_true(travelled > 200);
    yard_close(y);
}

TEST_MAIN(TEST_CASE(it_lands_rests_and_walks_at_the_speed_asked),
          TEST_CASE(it_does_not_catch_on_the_seams_of_tiles),
          TEST_CASE(it_slides_along_a_wall_and_stops_in_a_corner_at_any_speed),
          TEST_CASE(it_climbs_and_descends_stairs_without_leaving_the_ground),
          TEST_CASE(a_ledge_is_a_wall_if_it_is_too_tall_or_there_is_no_headroom),
          TEST_CASE(it_walks_and_stands_on_slopes_up_to_its_limit),
          TEST_CASE(it_cannot_climb_a_steeper_slope_and_slides_down_one),
          TEST_CASE(wedged_between_steep_slopes_it_is_on_the_ground),
          TEST_CASE(it_follows_a_small_drop_and_falls_off_a_large_one),
          TEST_CASE(a_ceiling_stops_it_rising),
          TEST_CASE(it_gets_out_of_what_it_starts_in_and_out_of_the_way_of_what_comes),
          TEST_CASE(a_platform_carries_it_however_that_is_moved),
          TEST_CASE(a_turntable_takes_it_round_and_a_teleport_or_despawn_leaves_it),
          TEST_CASE(it_pushes_what_it_is_strong_enough_to_but_not_through_a_wall),
          TEST_CASE(it_stands_on_a_dynamic_body_without_disturbing_it),
          TEST_CASE(its_body_comes_by_itself_enters_triggers_and_blocks_other_characters),
          TEST_CASE(the_capsule_follows_the_scale_and_a_parent),
          TEST_CASE(in_2d_nothing_takes_it_off_its_plane),
          TEST_CASE(in_2d_it_meets_2d_bodies_whatever_their_z),
          TEST_CASE(it_crosses_hills_of_triangles_without_catching_on_their_edges),
          TEST_CASE(it_climbs_stairs_that_are_one_compound_body_of_meshes_and_hulls),
          TEST_CASE(a_bad_move_is_an_error_and_changes_nothing),
          TEST_CASE(however_it_runs_among_tilted_blocks_it_never_ends_in_one))
