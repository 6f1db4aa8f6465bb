// When on_collision_exit is called, and what layers and masks keep apart. Labels: hashes
#include "physics/rigs.h"

#define expect_counts(y, entity, enters, leaves) \
    (assert_int_equal(hits(y, entity).count, enters), \
     assert_int_equal(hits(y, entity).exits, leaves))

TEST(a_body_that_falls_through_a_trigger_enters_and_leaves_once) {
    yard y = yard_open(t);
    rp_entity zone = add_zone(y, RP_BODY_STATIC, V(0, 5, 0));
    rp_entity box = add_box(y, V(0, 8, 0));
    run(y, 40);
    expect_counts(y, zone, 1, 0);
    run(y, 60);
    expect_counts(y, zone, 1, 1);
    expect_counts(y, box, 1, 1);
    assert_true(rp_entity_equals(hits(y, zone).left, box));
    assert_true(rp_entity_equals(hits(y, box).left, zone));
    assert_true(hits(y, box).left_trigger);
    yard_close(y);
}

TEST(a_body_that_jumps_leaves_the_floor) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity box = add_box(y, V(0, 0.5, 0));
    run(y, 90);
    expect_counts(y, box, 1, 0);
    body(y, box)->velocity.y = 4;
    run(y, 5);
    expect_counts(y, box, 1, 1);
    assert_false(hits(y, box).left_trigger);
    yard_close(y);
}

TEST(sleeping_waking_and_changing_shape_inside_a_trigger_are_no_exit) {
    for (uint32_t way = 0; way < 4; way++) {
        yard y = yard_open(t);
        body(y, add_floor(y))->mask = 1;
        rp_entity zone = add_zone(y, way % 2 ? RP_BODY_KINEMATIC : RP_BODY_STATIC, V(0, 1, 0));
        rp_entity box =
            add(y, way / 2 ? RP_BODY_KINEMATIC : RP_BODY_DYNAMIC, RP_COLLIDER_BOX, V(0, 0.5, 0));
        run(y, 100);
        local(y, box)->position.x = 0.2f;
        run(y, 100);
        body(y, zone)->collider_box_size.x = 4;
        run(y, 100);
        body(y, box)->collider_shape = RP_COLLIDER_SPHERE;
        run(y, 100);
        expect_counts(y, zone, 1, 0);
        yard_close(y);
    }
}

static void take_away(yard y, rp_entity actor, int way) {
    if (way == 0) {
        assert_ok(rp_entity_despawn(y.world, actor));
    } else if (way == 1) {
        assert_ok(rp_actor_set_active(y.world, actor, false));
    } else if (way == 2) {
        assert_ok(RP_REMOVE(y.world, actor, rp_physics));
    } else if (way == 3) {
        body(y, actor)->is_active = false;
    } else if (way == 4) {
        body(y, actor)->mask = 0;
    } else {
        local(y, actor)->position.x = 50;
    }
}

TEST(either_side_going_away_is_an_exit_even_in_sleep) {
    for (int way = 0; way < 12; way++) {
        yard y = yard_open(t);
        settings(y)->gravity = V(0, 0, 0);
        rp_entity pair[] = {add_zone(y, RP_BODY_STATIC, V(0, 0, 0)), add_box(y, V(0, 0, 0))};
        run(y, 90);
        take_away(y, pair[way % 2], way / 2);
        run(y, 1);
        expect_counts(y, pair[1 - way % 2], 1, 1);
        assert_true(rp_entity_equals(hits(y, pair[1 - way % 2]).left, pair[way % 2]));
        yard_close(y);
    }
}

TEST(a_body_that_turns_static_leaves_the_static_floor) {
    yard y = yard_open(t);
    rp_entity floor = add_floor(y), box = add_box(y, V(0, 0.5, 0));
    run(y, 90);
    body(y, box)->body_type = RP_BODY_STATIC;
    run(y, 1);
    expect_counts(y, floor, 1, 1);
    yard_close(y);
}

TEST(a_capsule_that_the_game_walks_through_a_trigger_enters_and_leaves) {
    for (rp_body_type type = RP_BODY_STATIC; type <= RP_BODY_KINEMATIC; type++) {
        yard y = yard_open(t);
        rp_entity zone = add_zone(y, type, V(5, 0, 0));
        rp_entity walker = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_CAPSULE, V(0, 0, 0));
        for (uint32_t leg = 0; leg < 2; leg++) {
            for (int i = 0; i < 50; i++) {
                local(y, walker)->position.x += 0.1f;
                run(y, 1);
            }
            run(y, 90);
            expect_counts(y, zone, 1, leg);
        }
        yard_close(y);
    }
}

TEST(exits_come_before_entries_and_a_brief_contact_has_both) {
    yard y = yard_open(t);
    *settings(y) = (rp_physics_settings){.collision_steps = 8};
    rp_entity zone = add_zone(y, RP_BODY_STATIC, V(0, 0, 0));
    rp_entity first = add_box(y, V(0, 0, 0));
    run(y, 2);
    assert_ok(rp_entity_despawn(y.world, first));
    rp_entity second = add_box(y, V(0, 0, 0));
    run(y, 1);
    assert_true(hits(y, zone).exit_order < hits(y, zone).order);
    assert_ok(rp_entity_despawn(y.world, second));
    rp_entity bullet = add_box(y, V(-2.5, 0, 0));
    body(y, bullet)->velocity.x = 400;
    run(y, 1);
    expect_counts(y, bullet, 1, 1);
    assert_true(hits(y, bullet).order < hits(y, bullet).exit_order);
    yard_close(y);
}

TEST(bodies_collide_only_if_each_has_the_other_in_its_mask) {
    const uint32_t floor_masks[] = {6, 1, 2}, box_masks[] = {1u << 31, 1u << 31, 2};
    for (size_t i = 0; i < RP_COUNT(floor_masks); i++) {
        yard y = yard_open(t);
        rp_entity floor = add_floor(y), box = add_box(y, V(0, 0.6, 0));
        body(y, floor)->layer = 1u << 31;
        body(y, floor)->mask = floor_masks[i];
        body(y, box)->layer = 2;
        body(y, box)->mask = box_masks[i];
        run(y, 60);
        assert_int_equal(position(y, box).y > 0, i == 0);
        assert_int_equal(hits(y, box).count, i == 0);
        yard_close(y);
    }
}

TEST(a_sleeping_body_falls_when_its_platform_changes_layer) {
    yard y = yard_open(t);
    rp_entity platform = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(0, 0, 0));
    rp_entity box = add_box(y, V(0, 1, 0));
    run(y, 120);
    body(y, platform)->layer = 0;
    run(y, 60);
    assert_true(position(y, box).y < -3);
    expect_counts(y, box, 1, 1);
    yard_close(y);
}

TEST(a_continuous_bullet_stops_at_a_wall_that_another_skips) {
    for (uint32_t is_continuous = 0; is_continuous < 2; is_continuous++) {
        yard y = yard_open(t);
        settings(y)->gravity = V(0, 0, 0);
        rp_entity wall = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(12, 0, 0));
        body(y, wall)->collider_box_size = V(0.05, 5, 5);
        rp_entity bullet = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(0, 0, 0));
        body(y, bullet)->collider_radius = 0.05f;
        body(y, bullet)->velocity.x = 300;
        body(y, bullet)->is_continuous = is_continuous;
        run(y, 10);
        assert_int_equal(position(y, bullet).x < 12, is_continuous);
        expect_counts(y, wall, is_continuous, 0);
        assert_near(hits(y, wall).speed, 300 * is_continuous, 1);
        yard_close(y);
    }
}

TEST(a_sleeper_that_a_bullet_wakes_does_not_leave_its_trigger) {
    yard y = yard_open(t);
    settings(y)->gravity = V(0, 0, 0);
    rp_entity zone = add_zone(y, RP_BODY_STATIC, V(12, 0, 0));
    rp_entity target = add_box(y, V(12, 0, 0));
    body(y, zone)->mask = 1;
    run(y, 60);
    rp_entity bullet = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(0, 0, 0));
    body(y, bullet)->layer = 2;
    body(y, bullet)->mass = 0.001f;
    body(y, bullet)->velocity.x = 300;
    body(y, bullet)->is_continuous = true;
    run(y, 6);
    assert_near(body(y, target)->velocity.x, 0.3, 0.01);
    expect_counts(y, zone, 1, 0);
    yard_close(y);
}

TEST_MAIN(TEST_CASE(a_body_that_falls_through_a_trigger_enters_and_leaves_once),
          TEST_CASE(a_body_that_jumps_leaves_the_floor),
          TEST_CASE(sleeping_waking_and_changing_shape_inside_a_trigger_are_no_exit),
          TEST_CASE(either_side_going_away_is_an_exit_even_in_sleep),
          TEST_CASE(a_body_that_turns_static_leaves_the_static_floor),
          TEST_CASE(a_capsule_that_the_game_walks_through_a_trigger_enters_and_leaves),
          TEST_CASE(exits_come_before_entries_and_a_brief_contact_has_both),
          TEST_CASE(bodies_collide_only_if_each_has_the_other_in_its_mask),
          TEST_CASE(a_sleeping_body_falls_when_its_platform_changes_layer),
          TEST_CASE(a_continuous_bullet_stops_at_a_wall_that_another_skips),
          TEST_CASE(a_sleeper_that_a_bullet_wakes_does_not_leave_its_trigger))
