// Actions as a tick sees them.
#include "reprise/checkpoint.h"
#include "sim/engine.h"
#include "support/test.h"

#define Seen_FIELDS(F) F(f32, value, 0) F(bool, held, 0) F(bool, pressed, 0) F(bool, released, 0)
RP_RESOURCE(Seen);

#define watch_ACCESS(A) A(WRITE, Seen, seen)
RP_SYSTEM(watch) {
    const rp_input *input = it.cx->input;
    *it.seen = (Seen){rp_input_value(input, "jump"), rp_input_held(input, "jump"),
                      rp_input_pressed(input, "jump"), rp_input_released(input, "jump")};
}

static rp_sim *make_sim(test *t) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    assert_ok(rp_sim_add_system(sim, &watch_system));
    return sim;
}

static void assert_tick_sees(rp_sim *sim, float value, bool held, bool pressed, bool released) {
    assert_ok(rp_sim_tick(sim));
    const Seen *seen = RP_GET_RESOURCE(rp_sim_world(sim), Seen);
    assert_true(seen->value == value);
    assert_true(seen->held == held && seen->pressed == pressed && seen->released == released);
}

TEST(a_value_holds_and_exactly_one_tick_sees_each_edge) {
    rp_sim *sim = make_sim(t);
    assert_ok(rp_sim_set_action(sim, "jump", 0.25f));
    assert_tick_sees(sim, 0.25f, false, false, false);
    assert_ok(rp_sim_set_action(sim, "jump", -1));
    assert_tick_sees(sim, -1, true, true, false);
    assert_tick_sees(sim, -1, true, false, false);
    assert_ok(rp_sim_set_action(sim, "jump", 0));
    assert_tick_sees(sim, 0, false, false, true);
    assert_tick_sees(sim, 0, false, false, false);
    rp_sim_destroy(sim);
}

TEST(a_tap_within_one_tick_shows_both_edges_also_after_a_restore) {
    rp_sim *sim = make_sim(t);
    assert_ok(rp_sim_set_action(sim, "jump", 1));
    assert_ok(rp_sim_set_action(sim, "jump", 0));
    rp_checkpoint *checkpoint = rp_world_checkpoint(rp_sim_world(sim));
    assert_tick_sees(sim, 0, false, true, true);
    assert_tick_sees(sim, 0, false, false, false);
    assert_ok(rp_world_restore(rp_sim_world(sim), checkpoint));
    assert_tick_sees(sim, 0, false, true, true);
    rp_sim_destroy(sim);
}

TEST(the_order_of_setting_and_actions_at_rest_leave_no_trace) {
    rp_sim *sims[2] = {make_sim(t), make_sim(t)};
    const char *names[] = {"left", "right", "fire"};
    for (int i = 0; i < 3; i++) {
        assert_ok(rp_sim_set_action(sims[0], names[i], 1));
        assert_ok(rp_sim_set_action(sims[1], names[2 - i], 1));
    }
    assert_ok(rp_sim_set_action(sims[0], "idle", -0.0f));
    assert_int_equal(rp_world_hash(rp_sim_world(sims[0])), rp_world_hash(rp_sim_world(sims[1])));
    rp_sim_destroy(sims[0]);
    rp_sim_destroy(sims[1]);
}

TEST(asking_for_an_undeclared_action_warns_once_and_a_value_must_be_finite) {
    rp_sim *sim = make_sim(t);
    rp_sim_declare_actions(sim, (const char *const[]){"jumps"}, 1);
    assert_tick_sees(sim, 0, false, false, false);
    assert_tick_sees(sim, 0, false, false, false);
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_ACTION).message, "mean \"jumps\"");
    assert_int_equal(t->diagnostic_count, 0);
    assert_int_equal(rp_sim_set_action(sim, "jumps", __builtin_nanf("")), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(a_value_holds_and_exactly_one_tick_sees_each_edge),
          TEST_CASE(a_tap_within_one_tick_shows_both_edges_also_after_a_restore),
          TEST_CASE(the_order_of_setting_and_actions_at_rest_leave_no_trace),
          TEST_CASE(asking_for_an_undeclared_action_warns_once_and_a_value_must_be_finite))
