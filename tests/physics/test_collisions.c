// When on_collision is called, in what order, and with what. Labels: hashes
#include "physics/yard.h"

static rp_entity add_trigger(yard y, rp_body_type type, rp_vec3 at) {
    rp_entity trigger = add(y, type, RP_COLLIDER_BOX, at);
    body(y, trigger)->is_trigger = true;
    body(y, trigger)->collider_box_size = V(3, 3, 3);
    return trigger;
}

TEST(both_bodies_hear_of_a_landing_each_from_its_own_side) {
    yard y = yard_open(t);
    rp_entity floor = add_floor(y);
    rp_entity ball = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(2, 1.5, 3));
    run(y, 120);
    Hits of_ball = hits(y, ball), of_floor = hits(y, floor);
    assert_int_equal(of_ball.count, 1);
    assert_int_equal(of_floor.count, 1);
    assert_true(rp_entity_equals(of_ball.other, floor));
    assert_true(rp_entity_equals(of_floor.other, ball));
    assert_near(of_ball.normal.y, 1, 1e-4);
    assert_near(of_floor.normal.y, -1, 1e-4);
    assert_true(rp_vec3_distance(of_ball.point, V(2, 0, 3)) < 0.05f);
    assert_near(of_ball.speed, rp_sqrt(2 * 9.81f), 0.3);
    assert_near(of_floor.speed, of_ball.speed, 0);
    assert_false(of_ball.is_trigger);
    yard_close(y);
}

TEST(waking_or_changing_shape_is_no_new_collision_but_landing_again_is) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity box = add_box(y, V(0, 0.5, 0));
    run(y, 90);
    body(y, box)->velocity = V(0.5, 0, 0);
    run(y, 90);
    body(y, box)->collider_box_size = V(2, 1, 2);
    run(y, 90);
    assert_int_equal(hits(y, box).count, 1);
    body(y, box)->velocity = V(0, 3, 0);
    run(y, 120);
    assert_int_equal(hits(y, box).count, 2);
    local(y, box)->position.y = 1;
    run(y, 120);
    assert_int_equal(hits(y, box).count, 3);
    yard_close(y);
}

TEST(a_body_that_takes_over_a_freed_place_is_a_new_collision) {
    yard y = yard_open(t);
    rp_entity floor = add_floor(y);
    rp_entity box = add_box(y, V(0, 0.5, 0));
    for (uint32_t i = 1; i <= 5; i++) {
        run(y, 1);
        assert_int_equal(hits(y, box).count, 1);
        assert_int_equal(hits(y, floor).count, i);
        assert_ok(rp_entity_despawn(y.world, box));
        box = add_box(y, V(0, 0.5, 0));
    }
    yard_close(y);
}

TEST(a_trigger_reports_a_body_once_and_lets_it_through) {
    yard y = yard_open(t);
    rp_entity trigger = add_trigger(y, RP_BODY_STATIC, V(0, 5, 0));
    rp_entity box = add_box(y, V(0, 8, 0));
    run(y, 120);
    assert_int_equal(hits(y, trigger).count, 1);
    assert_true(hits(y, trigger).is_trigger);
    assert_true(hits(y, box).is_trigger);
    assert_near(body(y, box)->velocity.y, -2 * 9.81, 1e-3);
    yard_close(y);
}

TEST(a_body_that_sleeps_and_wakes_inside_a_trigger_entered_once) {
    yard y = yard_open(t);
    add_floor(y);
    rp_entity trigger = add_trigger(y, RP_BODY_STATIC, V(0, 1, 0));
    rp_entity box = add_box(y, V(0, 0.5, 0));
    run(y, 90);
    body(y, box)->velocity = V(0.5, 0, 0);
    run(y, 90);
    assert_int_equal(hits(y, trigger).count, 1);
    yard_close(y);
}

TEST(a_trigger_that_is_moved_finds_a_sleeping_body_each_time) {
    for (rp_body_type type = RP_BODY_STATIC; type <= RP_BODY_KINEMATIC; type++) {
        yard y = yard_open(t);
        add_floor(y);
        add_box(y, V(0, 0.5, 0));
        rp_entity trigger = add_trigger(y, type, V(5, 2, 0));
        for (uint32_t i = 0; i < 3; i++) {
            local(y, trigger)->position.x = 5;
            run(y, 60);
            assert_int_equal(hits(y, trigger).count, i);
            local(y, trigger)->position.x = 0;
            run(y, 60);
        }
        yard_close(y);
    }
}

TEST(a_kinematic_body_sets_off_a_trigger_but_not_a_wall) {
    yard y = yard_open(t);
    rp_entity trigger = add_trigger(y, RP_BODY_STATIC, V(4, 0, 0));
    rp_entity wall = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(8, 0, 0));
    body(y, add(y, RP_BODY_KINEMATIC, RP_COLLIDER_SPHERE, V(0, 0, 0)))->velocity = V(10, 0, 0);
    run(y, 60);
    assert_int_equal(hits(y, trigger).count, 1);
    assert_int_equal(hits(y, wall).count, 0);
    yard_close(y);
}

TEST(collisions_come_in_the_order_of_their_entities_on_any_number_of_threads) {
    enum {
        PAIRS = 100
    };
    rp_jobs *jobs = rp_jobs_create(&t->services, 4);
    yard y = yard_open_on(t, jobs);
    rp_entity boxes[2 * PAIRS];
    for (int i = 0; i < 2 * PAIRS; i++) {
        boxes[i] = add_box(y, V(3 * i, 0, 0));
        assert_ok(rp_actor_set_active(y.world, boxes[i], false));
    }
    // Their bodies are made in the opposite order.
    settings(y)->gravity = V(0, 0, 0);
    for (int i = 2 * PAIRS - 1; i >= 0; i--) {
        assert_ok(rp_actor_set_active(y.world, boxes[i], true));
        run(y, 1);
    }
    for (int i = 0; i < PAIRS; i++) {
        local(y, boxes[PAIRS + i])->position = V(3 * i, 1, 0);
    }
    run(y, 1);
    for (int i = 0; i < PAIRS; i++) {
        assert_int_equal(hits(y, boxes[i]).order, 2 * i);
        assert_int_equal(hits(y, boxes[PAIRS + i]).order, 2 * i + 1);
        assert_near(hits(y, boxes[i]).normal.y, -1, 1e-4);
    }
    yard_close(y);
    rp_jobs_destroy(jobs);
}

TEST(a_pair_that_bounces_twice_within_a_tick_is_reported_once) {
    yard y = yard_open(t);
    *settings(y) = (rp_physics_settings){.collision_steps = 16};
    rp_entity left = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(-1.1, 0, 0));
    rp_entity right = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(1.1, 0, 0));
    rp_entity ball = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE, V(0, 0, 0));
    body(y, ball)->restitution = 1;
    body(y, ball)->velocity = V(100, 0, 0);
    run(y, 1);
    assert_int_equal(hits(y, left).count, 1);
    assert_int_equal(hits(y, right).count, 1);
    assert_int_equal(hits(y, ball).count, 2);
    yard_close(y);
}

#define Fragile_FIELDS(F) F(u32, unused, 0)
RP_COMPONENT(Fragile);

static void shatter(rp_context *cx, Fragile *self, const rp_collision *collision) {
    (void)self;
    (void)collision;
    rp_entity_despawn(cx->world, cx->entity);
}

static void crumble(rp_context *cx, Fragile *self) {
    (void)self;
    if (cx->tick == 100) {
        rp_entity_despawn(cx->world, cx->entity);
    }
}
RP_BEHAVIOUR(Fragile, .on_collision = shatter, .update = crumble, .group = RP_GROUP_PRE_PHYSICS);

TEST(a_body_that_a_hook_despawns_is_gone_from_the_next_step) {
    yard y = yard_open(t);
    assert_ok(rp_sim_add_behaviour(y.sim, &Fragile_behaviour));
    rp_entity pane = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, 0, 0));
    rp_entity first = add_box(y, V(0, 1.1, 0));
    rp_entity shelf = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(5, 0, 0));
    rp_entity second = add_box(y, V(5, 1, 0));
    assert_non_null(RP_ADD(y.world, pane, Fragile));
    run(y, 100);
    assert_false(rp_entity_is_alive(y.world, pane));
    assert_true(position(y, first).y < -5);
    assert_non_null(RP_ADD(y.world, shelf, Fragile));
    run(y, 1);
    assert_near(body(y, second)->velocity.y, -9.81 / 60, 1e-4);
    yard_close(y);
}

TEST_MAIN(TEST_CASE(both_bodies_hear_of_a_landing_each_from_its_own_side),
          TEST_CASE(waking_or_changing_shape_is_no_new_collision_but_landing_again_is),
          TEST_CASE(a_body_that_takes_over_a_freed_place_is_a_new_collision),
          TEST_CASE(a_trigger_reports_a_body_once_and_lets_it_through),
          TEST_CASE(a_body_that_sleeps_and_wakes_inside_a_trigger_entered_once),
          TEST_CASE(a_trigger_that_is_moved_finds_a_sleeping_body_each_time),
          TEST_CASE(a_kinematic_body_sets_off_a_trigger_but_not_a_wall),
          TEST_CASE(collisions_come_in_the_order_of_their_entities_on_any_number_of_threads),
          TEST_CASE(a_pair_that_bounces_twice_within_a_tick_is_reported_once),
          TEST_CASE(a_body_that_a_hook_despawns_is_gone_from_the_next_step))
