// How bodies move, and how they follow what a game writes. Labels: hashes
#include "physics/yard.h"

#include "world/engine.h"

TEST(a_made_value_has_the_declared_defaults) {
    yard y = yard_open(t);
    const rp_type *type = rp_world_find_type(y.world, "physics");
    require(type);
    rp_physics made = rp_physics_make(RP_BODY_STATIC, RP_COLLIDER_BOX);
    assert_memory_equal(&made, type->defaults, offsetof(rp_physics, is_active) + sizeof(bool));
    assert_non_null(rp_world_find_type(y.world, "physics_settings"));
    assert_int_equal(rp_physics_install(y.sim), RP_REFUSED);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    yard_close(y);
}

TEST(a_body_falls_at_9_81_metres_a_second_squared) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 100, 0));
    rp_entity feather = add_box(y, V(5, 100, 0));
    rp_entity wall = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(10, 100, 0));
    body(y, feather)->gravity_scale = 0.5f;
    run(y, 60);
    assert_near(body(y, box)->velocity.y, -9.81, 1e-3);
    assert_near(position(y, box).y, 100 - 9.81 * 61 / 120, 1e-3);
    assert_near(body(y, feather)->velocity.y, -9.81 / 2, 1e-3);
    assert_near(position(y, wall).y, 100, 0);
    yard_close(y);
}

TEST(each_shape_rests_at_the_height_of_its_mesh) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity box = add_box(y, V(0, 2, 0));
    rp_entity sphere = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(3, 2, 0));
    rp_entity capsule = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_CAPSULE, V(6, 2, 0));
    rp_entity stubby = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_CAPSULE, V(9, 2, 0));
    body(y, stubby)->collider_height = 0.4f;
    run(y, 120);
    assert_near(position(y, box).y, 0.5, SINK);
    assert_near(position(y, sphere).y, 0.5, SINK);
    assert_near(position(y, capsule).y, 1, SINK);
    assert_near(position(y, stubby).y, 0.5, SINK);
    assert_int_equal(t->diagnostic_count, 0);
    yard_close(y);
}

TEST(colliders_follow_the_scale_also_when_it_changes_or_mirrors) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity box = add_box(y, V(0, 3, 0));
    rp_entity sphere = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(8, 3, 0));
    rp_entity capsule = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_CAPSULE, V(16, 3, 0));
    local(y, box)->scale = V(4, -3, 4);
    local(y, sphere)->scale = V(1, 1, 4);
    local(y, capsule)->scale = V(1, 2, 1);
    run(y, 120);
    assert_near(position(y, box).y, 1.5, SINK);
    assert_near(position(y, sphere).y, 2, SINK);
    assert_near(position(y, capsule).y, 2, SINK);
    assert_near(local(y, box)->scale.y, -3, 0);
    local(y, box)->scale = V(1, 0.5, 1);
    run(y, 120);
    assert_near(position(y, box).y, 0.25, SINK);
    assert_int_equal(t->diagnostic_count, 0);
    yard_close(y);
}

TEST(restitution_sets_the_height_of_a_bounce) {
    for (int tenths = 0; tenths <= 8; tenths += 4) {
        yard y = yard_open(t);
        add_floor(y);
        rp_entity ball = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(0, 5.5, 0));
        float restitution = (float)tenths / 10, highest = 0;
        body(y, ball)->restitution = restitution;
        run(y, 65);
        for (int i = 0; i < 80; i++) {
            run(y, 1);
            highest = rp_max(highest, position(y, ball).y - 0.5f);
        }
        assert_near(highest, 5 * restitution * restitution, 0.2);
        yard_close(y);
    }
}

TEST(friction_stops_a_sliding_box_and_can_change_on_the_way) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity rough = add_box(y, V(0, 0.5, 0));
    rp_entity smooth = add_box(y, V(0, 0.5, 5));
    body(y, rough)->velocity = body(y, smooth)->velocity = V(5, 0, 0);
    body(y, smooth)->friction = 0;
    run(y, 120);
    float distance = 25 / (2 * 0.5f * 9.81f);
    assert_near(position(y, rough).x, distance, 0.1);
    assert_near(position(y, smooth).x, 10, 0.01);
    body(y, smooth)->friction = 0.5f;
    run(y, 120);
    assert_near(position(y, smooth).x, 10 + distance, 0.1);
    yard_close(y);
}

TEST(mass_decides_how_a_collision_shares_speed) {
    yard y = yard_open(t);
    settings(y)->gravity = V(0, 0, 0);
    rp_entity heavy = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(0, 0, 0));
    rp_entity light = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(3, 0, 0));
    run(y, 60);
    body(y, heavy)->mass = 3;
    body(y, heavy)->velocity = V(4, 0, 0);
    run(y, 60);
    assert_near(body(y, heavy)->velocity.x, 3, 0.01);
    assert_near(body(y, light)->velocity.x, 3, 0.01);
    yard_close(y);
}

TEST(damping_slows_speed_and_spin) {
    yard y = yard_open(t);
    settings(y)->gravity = V(0, 0, 0);
    rp_entity box = add_box(y, V(0, 0, 0));
    body(y, box)->velocity = body(y, box)->angular_velocity = V(1, 0, 0);
    body(y, box)->linear_damping = 1;
    body(y, box)->angular_damping = 2;
    run(y, 60);
    assert_near(body(y, box)->velocity.x, rp_exp(-1), 0.01);
    assert_near(body(y, box)->angular_velocity.x, rp_exp(-2), 0.01);
    yard_close(y);
}

TEST(writing_a_transform_a_velocity_or_gravity_wakes_a_sleeping_body) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity box = add_box(y, V(0, 0.5, 0));
    run(y, 60);
    local(y, box)->position = V(20, 10, 0);
    run(y, 1);
    assert_near(position(y, box).x, 20, 0);
    assert_near(body(y, box)->velocity.y, -9.81 / 60, 1e-4);
    run(y, 240);
    assert_near(position(y, box).y, 0.5, SINK);
    body(y, box)->velocity = V(0, 9.81, 0);
    run(y, 60);
    assert_near(position(y, box).y, 5.3, 0.1);
    run(y, 240);
    settings(y)->gravity = V(0, 1, 0);
    run(y, 60);
    assert_near(body(y, box)->velocity.y, 1, 0.02);
    yard_close(y);
}

TEST(a_kinematic_body_pushes_as_its_transform_moves_and_stops_with_it) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity pusher = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, 0.5, 0));
    rp_entity box = add_box(y, V(1.5, 0.5, 0));
    run(y, 60);
    for (int i = 1; i <= 120; i++) {
        local(y, pusher)->position.x = (float)i / 30;
        run(y, 1);
        assert_true(position(y, pusher).x == (float)i / 30);
    }
    assert_near(body(y, box)->velocity.x, 2, 0.05);
    assert_near(body(y, pusher)->velocity.x, 0, 0);
    run(y, 120);
    assert_near(position(y, box).x, 5 + 4 / 9.81, 0.1);
    yard_close(y);
}

TEST(a_kinematic_body_moves_by_its_velocities_however_slow) {
    yard y = yard_open(t);
    rp_entity lift = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, 0, 0));
    rp_entity rider = add_box(y, V(0, 1, 0));
    rp_entity snail = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, 0, 9));
    body(y, lift)->velocity = V(0, 1, 0);
    body(y, snail)->velocity = V(0.001, 0, 0);
    body(y, snail)->angular_velocity = V(0, 0.01, 0);
    run(y, 180);
    assert_near(position(y, lift).y, 3, 1e-3);
    assert_near(position(y, rider).y, 4, SINK);
    assert_near(position(y, snail).x, 0.003, 1e-5);
    assert_near(local(y, snail)->rotation.y, 0.015, 1e-4);
    body(y, lift)->velocity = V(0, 0, 0);
    run(y, 120);
    assert_near(position(y, lift).y, 3, 1e-3);
    assert_near(position(y, rider).y, 4, SINK);
    yard_close(y);
}

TEST(a_turning_kinematic_body_carries_what_rests_on_it) {
    yard y = yard_open(t);
    rp_entity table = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, -0.5, 0));
    body(y, table)->collider_box_size = V(10, 1, 10);
    rp_entity box = add_box(y, V(2, 0.5, 0));
    for (int i = 1; i <= 240; i++) {
        local(y, table)->rotation = rp_quat_from_euler(V(0, 90.0 * i / 240, 0));
        run(y, 1);
    }
    assert_near(position(y, box).x, 0, 0.15);
    assert_near(position(y, box).z, -2, 0.15);
    yard_close(y);
}

TEST(a_kinematic_body_that_jumps_far_flings_nothing) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity pusher = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, 0.5, 0));
    rp_entity box = add_box(y, V(1, 0.5, 0));
    run(y, 10);
    local(y, pusher)->position.x = 50;
    run(y, 60);
    assert_near(position(y, box).x, 1, 0.01);
    yard_close(y);
}

static void take_support_away(yard y, rp_entity support, int way) {
    switch (way) {
    case 0:
        body(y, support)->is_active = false;
        break;
    case 1:
        assert_ok(rp_actor_set_active(y.world, support, false));
        break;
    case 2:
        assert_ok(rp_actor_set_active(y.world, rp_actor_parent(y.world, support), false));
        break;
    case 3:
        assert_ok(RP_REMOVE(y.world, support, rp_physics));
        break;
    case 4:
        assert_ok(rp_entity_despawn(y.world, support));
        break;
    case 5:
        local(y, support)->position.x = 50;
        break;
    default:
        body(y, support)->is_trigger = true;
    }
}

TEST(a_sleeping_stack_falls_however_its_support_goes) {
    for (int way = 0; way < 7; way++) {
        yard y = yard_open(t);
        add_floor(y);
        rp_entity group = rp_actor_spawn(y.world, &(rp_actor_desc){0});
        rp_entity support =
            add_child(y, group, rp_physics_make(RP_BODY_STATIC, RP_COLLIDER_BOX), V(0, 2, 0));
        add_box(y, V(0, 3, 0));
        rp_entity top = add_box(y, V(0, 4, 0));
        run(y, 90);
        assert_near(position(y, top).y, 4, 2 * SINK);
        take_support_away(y, support, way);
        run(y, 120);
        assert_near(position(y, top).y, 1.5, 2 * SINK);
        yard_close(y);
    }
}

TEST(a_body_that_was_switched_off_goes_on_where_it_stopped) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 0, 0));
    run(y, 30);
    float height = position(y, box).y;
    body(y, box)->is_active = false;
    run(y, 30);
    body(y, box)->is_active = true;
    assert_ok(rp_actor_set_active(y.world, box, false));
    run(y, 30);
    assert_near(position(y, box).y, height, 0);
    assert_ok(rp_actor_set_active(y.world, box, true));
    run(y, 30);
    assert_near(position(y, box).y, -9.81 * 61 / 120, 1e-3);
    yard_close(y);
}

TEST(a_body_changes_type_and_shape_at_the_next_step) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity thing = add(y, RP_BODY_STATIC, RP_COLLIDER_CAPSULE, V(0, 3, 0));
    run(y, 10);
    body(y, thing)->body_type = RP_BODY_DYNAMIC;
    run(y, 1);
    assert_true(position(y, thing).y < 3);
    run(y, 120);
    assert_near(position(y, thing).y, 1, SINK);
    body(y, thing)->collider_shape = RP_COLLIDER_SPHERE;
    run(y, 120);
    assert_near(position(y, thing).y, 0.5, SINK);
    yard_close(y);
}

TEST(a_body_under_a_turned_and_scaled_parent_moves_in_the_world) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity parent = rp_actor_spawn(y.world, &(rp_actor_desc){
                                                   .position = {3, 5, 0},
                                                   .rotation = rp_quat_from_euler(V(0, 0, 90)),
                                                   .scale = &(rp_vec3){2, 2, 2},
                                               });
    rp_entity box =
        add_child(y, parent, rp_physics_make(RP_BODY_DYNAMIC, RP_COLLIDER_BOX), V(0, 1, 0));
    run(y, 180);
    assert_near(position(y, box).x, 1, 0.05);
    assert_near(position(y, box).y, 1, SINK);
    assert_near(local(y, box)->position.x, -2, SINK);
    local(y, parent)->position.z = 7;
    run(y, 5);
    assert_near(position(y, box).z, 7, 0.05);
    yard_close(y);
}

TEST(a_dynamic_child_ignores_the_motion_of_a_dynamic_parent) {
    yard y = yard_open(t);
    add_floor(y);
    rp_physics dynamic = rp_physics_make(RP_BODY_DYNAMIC, RP_COLLIDER_BOX);
    rp_entity parent = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(0, 0.5, 0));
    rp_entity between = rp_actor_spawn(y.world, &(rp_actor_desc){.parent = parent});
    rp_entity child = add_child(y, between, dynamic, V(0, 0, 3));
    rp_entity grandchild = add_child(y, child, dynamic, V(0, 2, 3));
    body(y, parent)->velocity = V(4, 0, 0);
    run(y, 300);
    assert_true(position(y, parent).x > 10);
    assert_true(rp_vec3_distance(position(y, child), V(0, 0.5, 3)) < SINK);
    assert_true(rp_vec3_distance(position(y, grandchild), V(0, 0.5, 6)) < 2 * SINK);
    // Only a sleeping body has no velocity at all, and rounding must not have kept them awake.
    assert_near(rp_vec3_length(body(y, child)->velocity), 0, 0);
    assert_near(rp_vec3_length(body(y, grandchild)->velocity), 0, 0);
    yard_close(y);
}

TEST(a_kinematic_child_is_carried_by_its_parent_and_pushes) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity parent = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, 0.5, 0));
    rp_entity blade =
        add_child(y, parent, rp_physics_make(RP_BODY_KINEMATIC, RP_COLLIDER_BOX), V(0, 0, 3));
    rp_entity box = add_box(y, V(1.5, 0.5, 3));
    body(y, parent)->velocity = V(1, 0, 0);
    body(y, blade)->velocity = V(1, 0, 0);
    run(y, 120);
    assert_near(local(y, blade)->position.x, 2, 1e-3);
    assert_near(position(y, blade).x, 4, 1e-3);
    assert_near(position(y, box).x, 5, 0.1);
    yard_close(y);
}

TEST(more_collision_steps_keep_a_fast_body_out_of_a_wall) {
    for (uint32_t steps = 1; steps <= 8; steps *= 8) {
        yard y = yard_open(t);
        settings(y)->collision_steps = steps;
        add_floor(y);
        rp_entity ball = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(0, 1.5, 0));
        body(y, ball)->velocity = V(0, -240, 0);
        run(y, 10);
        assert_int_equal(position(y, ball).y > 0, steps == 8);
        yard_close(y);
    }
}

TEST(a_sleeping_world_changes_nothing_and_a_steady_tick_allocates_nothing) {
    yard y = yard_open(t);
    for (int i = 0; i < 5000; i++) {
        int column = i % 100, row = i / 100;
        add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(column, -0.5, row));
    }
    for (int i = 0; i < 20; i++) {
        add_box(y, V(2 * i, 0.5, 0));
    }
    run(y, 10);
    long allocations = t->allocations;
    run(y, 100);
    assert_int_equal(t->allocations, allocations);

    rp_world_hash(y.world);
    uint64_t moment = rp_world_moment(y.world);
    run(y, 3);
    rp_world_hash(y.world);
    for (size_t i = 0; rp_world_type_at(y.world, i); i++) {
        const rp_type *type = rp_world_type_at(y.world, i);
        if (strstr(type->name, "physics") || strstr(type->name, "transform")) {
            assert_false(rp_type_changed(y.world, type, moment));
        }
    }
    yard_close(y);
}

TEST_MAIN(TEST_CASE(a_made_value_has_the_declared_defaults),
          TEST_CASE(a_body_falls_at_9_81_metres_a_second_squared),
          TEST_CASE(each_shape_rests_at_the_height_of_its_mesh),
          TEST_CASE(colliders_follow_the_scale_also_when_it_changes_or_mirrors),
          TEST_CASE(restitution_sets_the_height_of_a_bounce),
          TEST_CASE(friction_stops_a_sliding_box_and_can_change_on_the_way),
          TEST_CASE(mass_decides_how_a_collision_shares_speed),
          TEST_CASE(damping_slows_speed_and_spin),
          TEST_CASE(writing_a_transform_a_velocity_or_gravity_wakes_a_sleeping_body),
          TEST_CASE(a_kinematic_body_pushes_as_its_transform_moves_and_stops_with_it),
          TEST_CASE(a_kinematic_body_moves_by_its_velocities_however_slow),
          TEST_CASE(a_turning_kinematic_body_carries_what_rests_on_it),
          TEST_CASE(a_kinematic_body_that_jumps_far_flings_nothing),
          TEST_CASE(a_sleeping_stack_falls_however_its_support_goes),
          TEST_CASE(a_body_that_was_switched_off_goes_on_where_it_stopped),
          TEST_CASE(a_body_changes_type_and_shape_at_the_next_step),
          TEST_CASE(a_body_under_a_turned_and_scaled_parent_moves_in_the_world),
          TEST_CASE(a_dynamic_child_ignores_the_motion_of_a_dynamic_parent),
          TEST_CASE(a_kinematic_child_is_carried_by_its_parent_and_pushes),
          TEST_CASE(more_collision_steps_keep_a_fast_body_out_of_a_wall),
          TEST_CASE(a_sleeping_world_changes_nothing_and_a_steady_tick_allocates_nothing))
