// Forces and impulses, and what the time scale does to a step. Labels: hashes
#include "physics/rigs.h"

#include "reprise/cast.h"
#include "reprise/time.h"

static yard open_in_space(test *t) {
    yard y = yard_open(t);
    settings(y)->gravity = V(0, 0, 0);
    return y;
}

TEST(forces_add_up_and_act_for_one_tick_however_many_steps_it_has) {
    for (uint32_t steps = 1; steps <= 4; steps += 3) {
        yard y = open_in_space(t);
        settings(y)->collision_steps = steps;
        rp_entity box = add_box(y, V(0, 0, 0));
        body(y, box)->mass = 2;
        body(y, box)->angular_damping = 0;
        run(y, 60);
        assert_ok(rp_body_add_force(y.world, box, V(100, 0, 0)));
        assert_ok(rp_body_add_force(y.world, box, V(20, 0, 0)));
        assert_ok(rp_body_add_torque(y.world, box, V(0, 20, 0)));
        run(y, 5);
        assert_near(body(y, box)->velocity.x, 1, 1e-5);
        assert_near(body(y, box)->angular_velocity.y, 20.0 / 60 / (2.0 / 6), 1e-4);
        yard_close(y);
    }
}

TEST(a_steady_force_holds_a_body_up) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 3, 0));
    require(rp_component_add(y.world, box, &rp_force_type, &(rp_force){.force = {0, 9.81f, 0}}));
    run(y, 100);
    assert_near(position(y, box).y, 3, 1e-4);
    yard_close(y);
}

TEST(an_impulse_shows_at_once_even_on_a_body_that_was_just_spawned) {
    yard y = open_in_space(t);
    rp_entity box = add_box(y, V(5, 0, 0));
    body(y, box)->mass = 6;
    assert_ok(rp_body_add_impulse(y.world, box, V(12, 0, 0)));
    assert_near(body(y, box)->velocity.x, 2, 1e-6);
    assert_ok(rp_body_add_angular_impulse(y.world, box, V(3, 0, 0)));
    assert_near(body(y, box)->angular_velocity.x, 3, 1e-5);
    assert_ok(rp_body_add_impulse_at(y.world, box, V(0, 6, 0), V(5.5, 0, 0)));
    assert_near(body(y, box)->velocity.y, 1, 1e-6);
    assert_near(body(y, box)->angular_velocity.z, 3, 1e-5);
    run(y, 60);
    assert_near(position(y, box).x, 7, 1e-3);
    yard_close(y);
}

TEST(a_push_at_a_point_turns_a_body_about_its_centre_of_mass) {
    yard y = open_in_space(t);
    rp_entity bodies[2];
    for (int i = 0; i < 2; i++) {
        bodies[i] = add(y, RP_BODY_DYNAMIC, RP_COLLIDER_NONE, V(0, 0, 10 * i));
        add_part(y, bodies[i], RP_COLLIDER_BOX, V(2, 0, 0));
        body(y, bodies[i])->angular_damping = 0;
    }
    assert_ok(rp_body_add_impulse_at(y.world, bodies[0], V(0, 1, 0), V(2, 0, 0)));
    assert_near(body(y, bodies[0])->angular_velocity.z, 0, 1e-6);
    assert_ok(rp_body_add_impulse_at(y.world, bodies[0], V(0, 1, 0), V(2.5, 0, 0)));
    assert_ok(rp_body_add_force_at(y.world, bodies[1], V(0, 60, 0), V(2.5, 0, 10)));
    run(y, 1);
    assert_near(body(y, bodies[0])->angular_velocity.z, 3, 1e-4);
    assert_near(body(y, bodies[1])->angular_velocity.z, 3, 1e-4);
    yard_close(y);
}

#define Thruster_FIELDS(F) F(f32, force, 60)
RP_COMPONENT(Thruster);

static void thrust(rp_context *cx, Thruster *self) {
    rp_body_add_force(cx->world, cx->entity, V(self->force / 2, 0, 0));
    rp_body_add_force(cx->world, cx->entity, V(self->force / 2, 0, 0));
}
RP_BEHAVIOUR(Thruster, .update = thrust);

TEST(a_force_from_a_hook_after_the_step_waits_in_the_world) {
    yard y = open_in_space(t), loaded = yard_open(t);
    assert_ok(rp_sim_add_behaviour(y.sim, &Thruster_behaviour));
    assert_ok(rp_sim_add_behaviour(loaded.sim, &Thruster_behaviour));
    rp_entity box = add_box(y, V(0, 0, 0));
    require(RP_ADD(y.world, box, Thruster));
    run(y, 3);
    assert_ok(rp_world_save(y.world, test_path(t, "thrust.save")));
    assert_ok(rp_world_load(loaded.world, test_path(t, "thrust.save")));
    run(y, 3);
    run(loaded, 3);
    assert_near(body(loaded, box)->velocity.x, 5, 1e-5);
    assert_int_equal(rp_world_hash(loaded.world), rp_world_hash(y.world));
    yard_close(y);
    yard_close(loaded);
}

TEST(a_push_that_makes_no_sense_is_refused_or_does_nothing) {
    yard y = open_in_space(t);
    rp_entity box = add_box(y, V(0, 0, 0)), wall = add(y, RP_BODY_KINEMATIC, 0, V(9, 0, 0));
    assert_int_equal(rp_body_add_force(y.world, box, V(RP_NAN, 0, 0)), RP_BAD_INPUT);
    expect_one_warning(t, RP_CODE_BAD_ARGUMENT, "not finite");
    rp_entity empty = add_empty(y, THE_WORLD, V(0, 0, 0));
    assert_int_equal(rp_body_add_impulse(y.world, empty, V(1, 0, 0)), RP_BAD_INPUT);
    expect_one_warning(t, RP_CODE_BAD_ARGUMENT, "no body");
    assert_ok(rp_entity_despawn(y.world, empty));
    assert_int_equal(rp_body_add_torque(y.world, empty, V(1, 0, 0)), RP_DEAD_HANDLE);
    assert_ok(rp_body_add_impulse(y.world, wall, V(1, 0, 0)));
    assert_ok(rp_body_add_force(y.world, box, V(0, 3e38, 0)));
    run(y, 2);
    expect_one_warning(t, RP_CODE_BAD_COLLIDER, "capped");
    assert_near(position(y, wall).x, 9, 0);
    assert_near(body(y, box)->velocity.y, 500, 0.01);
    yard_close(y);
}

static rp_entity found_below(yard y, rp_vec3 from) {
    rp_hit hit = {0};
    rp_physics_cast(y.world, &(rp_cast){.origin = from, .direction = {0, -1, 0}, .distance = 3},
                    &hit);
    return hit.entity;
}

TEST(at_a_time_scale_of_0_casts_see_changes_and_events_wait) {
    yard y = yard_open(t);
    rp_entity zone = add_zone(y, RP_BODY_STATIC, V(0, 0, 0)), old = add_box(y, V(0, 0, 0));
    rp_entity lift = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(9, 0, 0));
    run(y, 2);
    assert_ok(rp_time_set_scale(y.world, 0));
    assert_ok(rp_entity_despawn(y.world, old));
    local(y, lift)->position.x = 12;
    run(y, 2);
    assert_false(rp_entity_equals(found_below(y, V(0, 1, 0)), old));
    assert_true(rp_entity_equals(found_below(y, V(12, 2, 0)), lift));
    rp_entity inside = add_box(y, V(0, 0, 0)), outside = add_box(y, V(20, 0, 0));
    assert_ok(rp_body_add_force(y.world, outside, V(600, 0, 0)));
    run(y, 30);
    assert_true(rp_entity_equals(found_below(y, V(20, 2, 0)), outside));
    assert_near(position(y, outside).y, 0, 0);
    assert_int_equal(hits(y, zone).count + hits(y, zone).exits, 1);
    assert_ok(rp_time_set_scale(y.world, 1));
    run(y, 1);
    assert_true(rp_entity_equals(hits(y, zone).left, old));
    assert_true(rp_entity_equals(hits(y, zone).other, inside));
    assert_near(body(y, outside)->velocity.x, 0, 0);
    yard_close(y);
}

TEST(a_body_can_be_rebuilt_for_ever_while_time_stands_still) {
    yard y = yard_open(t);
    rp_entity box = add_box(y, V(0, 0, 0));
    add_heap(y, 8);
    assert_ok(rp_time_set_scale(y.world, 0));
    for (int i = 0; i < 5000; i++) {
        local(y, box)->position.x = (float)(20 + i % 100);
        body(y, box)->mass = (float)(1 + i % 2);
        run(y, 1);
    }
    assert_true(rp_entity_equals(found_below(y, V(119, 2, 0)), box));
    yard_close(y);
}

TEST(a_tick_at_a_time_scale_of_4_moves_bodies_as_four_ticks_do) {
    yard slow = yard_open(t), fast = yard_open(t);
    rp_entity top = {0};
    add_floor(slow);
    add_floor(fast);
    for (int i = 0; i < 8; i++) {
        add_box(slow, V(0.02 * i, 0.6 + 1.1 * i, 0));
        top = add_box(fast, V(0.02 * i, 0.6 + 1.1 * i, 0));
    }
    assert_ok(rp_time_set_scale(fast.world, 4));
    run(slow, 200);
    run(fast, 50);
    assert_near(rp_vec3_distance(position(fast, top), position(slow, top)), 0, 1e-4);
    assert_near(position(fast, top).y, 7.5, 8 * SINK);
    yard_close(slow);
    yard_close(fast);
}

TEST_MAIN(TEST_CASE(forces_add_up_and_act_for_one_tick_however_many_steps_it_has),
          TEST_CASE(a_steady_force_holds_a_body_up),
          TEST_CASE(an_impulse_shows_at_once_even_on_a_body_that_was_just_spawned),
          TEST_CASE(a_push_at_a_point_turns_a_body_about_its_centre_of_mass),
          TEST_CASE(a_force_from_a_hook_after_the_step_waits_in_the_world),
          TEST_CASE(a_push_that_makes_no_sense_is_refused_or_does_nothing),
          TEST_CASE(at_a_time_scale_of_0_casts_see_changes_and_events_wait),
          TEST_CASE(a_body_can_be_rebuilt_for_ever_while_time_stands_still),
          TEST_CASE(a_tick_at_a_time_scale_of_4_moves_bodies_as_four_ticks_do))
