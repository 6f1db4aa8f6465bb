// Clips, cross-fades, graphs and events.
#include "anim/graph.h"
#include "anim/puppet.h"

static const char *const machine =
    "{'parameters': {'speed': 0, 'grounded': true, 'jump': 'trigger', 'again': 'trigger', 'rate': "
    "1},"
    " 'states': {'idle': {'clip': 'thirty'},"
    "  'move': {'blend': 'speed', 'clips': [{'clip': 'ten', 'at': 1}, {'clip': 'twenty', 'at': "
    "3}]},"
    "  'leap': {'clip': 'ramp', 'loops': false, 'speed_parameter': 'rate'}, 'fall': {'clip': "
    "'ten'}},"
    " 'transitions': [{'from': '*', 'to': 'fall', 'when': {'grounded': false}, 'fade': 0},"
    "  {'from': 'fall', 'to': 'idle', 'when': {'grounded': true}, 'exit_time': 1},"
    "  {'from': ['idle', 'move'], 'to': 'leap', 'when': {'jump': true}, 'fade': 0},"
    "  {'from': 'leap', 'to': 'leap', 'when': {'again': true}, 'exit_time': 0.5, 'fade': 0},"
    "  {'from': 'leap', 'to': 'idle'},"
    "  {'from': 'idle', 'to': 'move', 'when': {'speed': {'above': 0.5, 'below': 9}}, 'fade': 0}]}";

static const char *const marks =
    "{'events': {'ramp': [{'name': 'end', 'time': 1}, {'name': 'start', 'time': 0},"
    " {'name': 'a', 'time': 0.5}, {'name': 'b', 'time': 0.5}]}}";

TEST(a_clip_plays_at_its_speed_and_loops_or_ends) {
    stage s = stage_open(t, NULL);
    assert_near(gauge(s), -1);
    assert_ok(rp_animation_play(s.world, s.actor, "ramp", 0.5f));
    tick(s, 30);
    assert_near(gauge(s), 0.5); // The first clip does not fade in.
    assert_near(drawn(s, GAUGE, 0.5f).x, 29.5 / 60);
    assert_ok(rp_animation_play(s.world, s.actor, "ramp", 0));
    animation_of(s)->speed = 2;
    tick(s, 21);
    assert_near(gauge(s), 0.2);
    assert_near(animation_of(s)->time, 0.2);
    animation_of(s)->loops = false;
    tick(s, 23);
    assert_false(animation_of(s)->finished);
    tick(s, 1);
    assert_true(animation_of(s)->finished);
    tick(s, 5);
    assert_near(drawn(s, GAUGE, 0.5f).x, 1);

    assert_ok(rp_animation_play_once(s.world, s.actor, "ramp", 0));
    animation_of(s)->speed = -1;
    tick(s, 15);
    assert_near(gauge(s), 0.75);
    assert_ok(rp_animation_stop(s.world, s.actor, 0.5f));
    tick(s, 30);
    assert_near(gauge(s), -1);
    stage_close(s);
}

TEST(what_is_written_shows_with_no_tick_and_in_one_of_no_length) {
    stage s = stage_open(t, NULL);
    animation_of(s)->clip = rp_string_make(s.world, "ramp");
    animation_of(s)->time = 0.3f;
    assert_near(drawn(s, GAUGE, 0).x, 0.3);
    tick(s, 6);
    assert_ok(rp_time_set_scale(s.world, 0));
    animation_of(s)->time = 2.7f;
    assert_near(drawn(s, GAUGE, 0.5f).x, 0.7);
    tick(s, 3);
    assert_near(drawn(s, GAUGE, 0).x, 0.7);
    assert_near(animation_of(s)->time, 0.7);

    assert_ok(rp_animation_play(s.world, s.actor, "stairs", 0));
    const float times[] = {0.1f, 0.49f, 0.5f, 0.9f};
    for (int i = 0; i < 4; i++) {
        animation_of(s)->time = times[i];
        assert_near(gauge(s), i < 2 ? 1 : 2);
    }
    stage_close(s);
}

TEST(rotations_go_at_an_even_speed_and_the_short_way) {
    stage s = stage_open(t, NULL);
    assert_ok(rp_animation_play_once(s.world, s.actor, "swing", 0));
    for (int i = 1; i <= 12; i++) {
        tick(s, 5);
        float angle = RP_PI * (float)i / 12;
        assert_at(drawn(s, HAND, 1), -rp_sin(angle), 1, -rp_cos(angle));
        assert_at(joint_at(s, "hand"), -rp_sin(angle), 1, -rp_cos(angle));
    }
    stage_close(s);
}

TEST(a_fade_that_is_interrupted_goes_on_from_what_shows) {
    stage s = stage_open(t, NULL);
    assert_ok(rp_animation_play(s.world, s.actor, "ten", 0));
    tick(s, 1);
    animation_of(s)->fade = 1;
    animation_of(s)->clip = rp_string_make(s.world, "twenty");
    tick(s, 30);
    assert_near(gauge(s), 15);
    assert_ok(rp_animation_play(s.world, s.actor, "thirty", 0.5f));
    assert_near(gauge(s), 15);
    tick(s, 15);
    assert_near(gauge(s), 22.5);
    assert_near(drawn(s, GAUGE, 0).x, 22);
    tick(s, 15);
    assert_near(gauge(s), 30);
    assert_near(drawn(s, GAUGE, 0.5f).x, 29.75);
    stage_close(s);
}

TEST(no_rate_of_interruptions_makes_a_pop) {
    static const char *const names[] = {"ten", "thirty", "twenty"};
    for (int period = 1; period < 12; period++) {
        stage s = stage_open(t, NULL);
        assert_ok(rp_animation_play(s.world, s.actor, "twenty", 0));
        for (int i = 0; i < 100; i++) {
            float before = gauge(s);
            assert_ok(rp_animation_play(s.world, s.actor, names[i / period % 3], 0.2f));
            tick(s, 1);
            // One plain fade from ten to thirty changes this much in a tick.
            assert_true(rp_abs(gauge(s) - before) <= 1.05f * 20 / 12);
        }
        stage_close(s);
    }
}

TEST(a_graph_follows_its_parameters) {
    stage s = stage_open(t, machine);
    assert_near(gauge(s), 30);
    assert_ok(rp_animation_set(s.world, s.actor, "speed", 10));
    tick(s, 1);
    assert_string_equal(state_of(s), "idle");
    assert_ok(rp_animation_set(s.world, s.actor, "speed", 2));
    tick(s, 45);
    assert_string_equal(state_of(s), "move");
    assert_near(gauge(s), 15);
    assert_ok(rp_animation_set(s.world, s.actor, "speed", 8));
    tick(s, 6);
    assert_near(gauge(s), 20);
    assert_near(animation_of(s)->time, 1.1); // Half of a loop of 1.5 s, and then at 2 s a loop.

    assert_ok(rp_animation_set(s.world, s.actor, "grounded", 0));
    tick(s, 40);
    assert_near(animation_of(s)->time, 40 / 60.0); // Any state is not the one that it leads to.
    assert_ok(rp_animation_set(s.world, s.actor, "grounded", 1));
    tick(s, 19);
    assert_string_equal(state_of(s), "fall");
    assert_ok(rp_animation_set(s.world, s.actor, "speed", 0));
    tick(s, 2);
    assert_string_equal(state_of(s), "idle");
    assert_near(rp_animation_parameter(s.world, s.actor, "rate"), 1);
    assert_int_equal(t->diagnostic_count, 0);
    stage_close(s);
}

TEST(a_trigger_lasts_a_tick_unless_it_waits_for_an_exit_time) {
    stage s = stage_open(t, machine);
    assert_ok(rp_animation_trigger(s.world, s.actor, "again"));
    assert_ok(rp_animation_trigger(s.world, s.actor, "jump"));
    assert_ok(rp_animation_set(s.world, s.actor, "rate", 2));
    tick(s, 20);
    assert_near(gauge(s), 40 / 60.0);
    assert_ok(rp_animation_enter(s.world, s.actor, "leap", 0));
    assert_ok(rp_animation_trigger(s.world, s.actor, "again"));
    tick(s, 14);
    assert_near(rp_animation_parameter(s.world, s.actor, "again"), 1);
    tick(s, 3);
    assert_true(gauge(s) < 0.1f);
    assert_ok(rp_animation_trigger(s.world, s.actor, "jump"));
    tick(s, 60);
    assert_string_equal(state_of(s), "idle");
    assert_near(gauge(s), 30);
    stage_close(s);
}

TEST(a_clip_played_once_gives_way_to_the_graph_again) {
    stage s = stage_open(t, machine);
    tick(s, 1);
    assert_ok(rp_animation_play_once(s.world, s.actor, "ten", 0));
    tick(s, 60);
    assert_true(animation_of(s)->finished);
    tick(s, 6);
    assert_near(gauge(s), 20);
    assert_int_equal(animation_of(s)->clip.key, 0);
    stage_close(s);
}

TEST(a_blend_can_lag_behind_its_parameter) {
    stage s =
        stage_open(t, "{'parameters': {'x': 0}, 'states': {'a': {'blend': 'x', 'smoothing': 0.5,"
                      " 'clips': [{'clip': 'ten', 'at': 0}, {'clip': 'twenty', 'at': 1}]}}}");
    tick(s, 1);
    assert_ok(rp_animation_set(s.world, s.actor, "x", 1));
    tick(s, 30);
    assert_near(gauge(s), 20 - 10 * rp_exp(-1));
    stage_close(s);
}

TEST(events_come_once_for_each_time_that_they_are_passed) {
    const float speeds[] = {0.37f, 1, 7, 30, 60, 150};
    for (size_t i = 0; i < RP_COUNT(speeds); i++) {
        for (int direction = -1; direction <= 1; direction += 2) {
            stage s = stage_open(t, marks);
            assert_ok(rp_animation_play(s.world, s.actor, "ramp", 0));
            animation_of(s)->time = 0.25f;
            animation_of(s)->speed = speeds[i] * (float)direction;
            assert_string_equal(
                heard_in(s, (int)(300 / speeds[i])),
                direction > 0
                    ? "a b end start a b end start a b end start a b end start a b end start "
                    : "start end b a start end b a start end b a start end b a start end b a ");
            stage_close(s);
        }
    }
}

TEST(events_at_the_ends_come_once_and_a_seek_skips_those_between) {
    stage s = stage_open(t, marks);
    assert_ok(rp_animation_play_once(s.world, s.actor, "ramp", 0));
    assert_ok(rp_time_set_scale(s.world, 0));
    assert_string_equal(heard_in(s, 3), "");
    assert_ok(rp_time_set_scale(s.world, 1));
    assert_string_equal(heard_in(s, 90), "start a b end ");
    animation_of(s)->speed = -1;
    assert_string_equal(heard_in(s, 90), "b a start ");
    animation_of(s)->speed = 1;
    animation_of(s)->time = 0.9f;
    assert_string_equal(heard_in(s, 2), "");
    assert_ok(rp_animation_play(s.world, s.actor, "ten", 1)); // What fades out is silent.
    assert_string_equal(heard_in(s, 30), "");
    stage_close(s);
}

TEST(a_blend_that_wavers_sends_one_footstep_a_loop) {
    stage s = stage_open(
        t, "{'parameters': {'x': 0}, 'states': {'a': {'blend': 'x', 'clips':"
           " [{'clip': 'ten', 'at': 0}, {'clip': 'ramp', 'at': 1}]}}, 'events': {"
           " 'ten': [{'name': 'step', 'time': 0.3}], 'ramp': [{'name': 'step', 'time': 0.6}]}}");
    for (int i = 0; i < 170; i++) {
        assert_ok(rp_animation_set(s.world, s.actor, "x", i / 25 % 2 ? 0.6f : 0.4f));
        tick(s, 1);
    }
    assert_string_equal(rp_string_text(s.world, RP_GET(s.world, s.actor, Listener)->heard),
                        "step step step ");
    stage_close(s);
}

TEST(a_reload_finds_states_clips_and_parameters_by_name) {
    stage s = stage_open(t, machine);
    assert_ok(rp_animation_set(s.world, s.actor, "speed", 2));
    tick(s, 45);
    set_graph(s, "{'parameters': {'new': 5, 'speed': 0}, 'initial': 'rest', 'states': {'move': "
                 "{'blend': 'speed',"
                 " 'clips': [{'clip': 'ramp', 'at': 2}, {'clip': 'ten', 'at': 4}]}, 'rest': "
                 "{'clip': 'twenty'}}}");
    const rp_clip_data shuffled[] = {puppet_clips[2], puppet_clips[1], puppet_clips[0]};
    add_model(s, MODEL, puppet_nodes, NODE_COUNT, shuffled, 3);
    tick(s, 6);
    assert_string_equal(state_of(s), "move");
    assert_near(gauge(s), 0.6);

    set_graph(s, "{'states': {'moves': {'clip': 'ten'}}}");
    tick(s, 1);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ANIMATION).message, "did you mean \"moves\"");
    assert_string_equal(state_of(s), "moves");
    assert_near(gauge(s), 10);
    stage_close(s);
}

TEST(removing_the_component_forgets_what_it_played) {
    stage s = stage_open(t, machine);
    assert_ok(rp_animation_set(s.world, s.actor, "speed", 2));
    tick(s, 9);
    assert_ok(RP_REMOVE(s.world, s.actor, rp_animation));
    tick(s, 1);
    assert_near(gauge(s), -1);
    RP_ADD(s.world, s.actor, rp_animation)->graph = rp_asset_make(s.world, GRAPH);
    tick(s, 1);
    assert_near(gauge(s), 30);
    stage_close(s);
}

TEST(a_name_that_does_not_exist_gets_one_warning_and_changes_nothing) {
    stage s = stage_open(t, machine);
    tick(s, 1);
    uint64_t hash = rp_world_hash(s.world);
    rp_transform unused;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rp_animation_play(s.world, s.actor, "wlak", 0), RP_BAD_INPUT);
        assert_int_equal(rp_animation_enter(s.world, s.actor, "idel", 0), RP_BAD_INPUT);
        assert_int_equal(rp_animation_set(s.world, s.actor, "sped", 0), RP_BAD_INPUT);
        assert_int_equal(rp_animation_play_once(s.world, s.actor, NULL, 0), RP_BAD_INPUT);
        assert_int_equal(rp_actor_joint_transform(s.world, s.actor, "hnad", &unused), RP_BAD_INPUT);
    }
    assert_int_equal(t->diagnostic_count, 5);
    assert_string_equal(take_diagnostic(t, RP_CODE_BAD_ANIMATION).message,
                        "actor \"puppet\" names the clip \"wlak\", which " MODEL
                        " lacks; did you mean \"walk\"?");
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ANIMATION).message, "mean \"idle\"");
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ANIMATION).message, "mean \"speed\"");
    assert_true(rp_world_hash(s.world) == hash);
    assert_int_equal(rp_animation_play(s.world, (rp_entity){0}, "walk", 0), RP_DEAD_HANDLE);
    stage_close(s);
}

TEST(a_mistake_in_a_graph_is_reported_at_its_place) {
#define STATES "'states': {'a': {'clip': 'ten'}}"
    static const struct {
        const char *text; // A ^ marks the place.
        rp_code code;
        const char *message;
    } cases[] = {
        {"{'states': ^[]}", RP_CODE_WRONG_TYPE, "an object"},
        {"{'kind': ^'reprise.scene'}", RP_CODE_WRONG_KIND, "reprise.animation_graph"},
        {"{'parameters': {'a': ^'float'}}", RP_CODE_WRONG_TYPE, "\"trigger\""},
        {"{'states': {^'': {'clip': 'ten'}}}", RP_CODE_BAD_ANIMATION, "empty"},
        {"{'states': {'a': ^{}}}", RP_CODE_MISSING_KEY, "\"clip\""},
        {"{'states': {'a': {^'clip': 'x', 'clips': []}}}", RP_CODE_CONFLICTING_KEYS, "either"},
        {"{'states': {'idle': {'clip': 'x'}}, 'initial': ^'idel'}", RP_CODE_BAD_ANIMATION,
         "\"idle\"?"},
        {"{'states': {'a': {'blend': ^'x', 'clips': [{'clip': 'c', 'at': 0}]}}}",
         RP_CODE_BAD_ANIMATION, "declare it"},
        {"{'parameters': {'x': 0}, 'states': {'a': {'blend': 'x', 'clips': ^[]}}}",
         RP_CODE_BAD_ANIMATION, "needs a clip"},
        {"{'parameters': {'x': 0}, 'states': {'a': {'blend': 'x', 'clips': [{'clip': 'c', 'at': "
         "1}, {'clip': 'd', 'at': ^1}]}}}",
         RP_CODE_BAD_ANIMATION, "above"},
        {"{" STATES ", 'transitions': [{'from': ['a', ^'b'], 'to': 'a'}]}", RP_CODE_BAD_ANIMATION,
         "no state \"b\""},
        {"{" STATES ", 'transitions': [{'from': 'a', 'to': 'a', 'exit_time': ^2}]}",
         RP_CODE_OUT_OF_RANGE, "exit_time"},
        {"{'parameters': {'x': 0}, " STATES
         ", 'transitions': [{'from': 'a', 'to': 'a', 'when': {'x': ^'> 1'}}]}",
         RP_CODE_WRONG_TYPE, "\"above\""},
        {"{'parameters': {'x': 'trigger'}, " STATES
         ", 'transitions': [{'from': 'a', 'to': 'a', 'when': {'x': ^false}}]}",
         RP_CODE_WRONG_TYPE, "trigger"},
        {"{'events': {'ten': [^{'name': 'x'}]}}", RP_CODE_MISSING_KEY, "\"time\""},
        {"{'root_motion': ^{}}", RP_CODE_MISSING_KEY, "\"joint\""},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        char text[512];
        int before = (int)strcspn(cases[i].text, "^");
        snprintf(text, sizeof text, "\n%.*s%s", before, cases[i].text, cases[i].text + before + 1);
        assert_int_equal(rp_graph_check(&t->services, "a.graph.json", json(text)), RP_BAD_INPUT);
        test_diagnostic found = take_diagnostic(t, cases[i].code);
        assert_contains(found.message, cases[i].message);
        assert_int_equal(found.line, 2);
        assert_int_equal(found.column, before + 1);
        assert_int_equal(t->diagnostic_count, 0);
    }
}

TEST(a_graph_that_is_broken_or_does_not_fit_is_only_a_warning) {
    stage s =
        stage_open(t, "{'states': {'a': {'clip': 'tne'}},\n 'root_motion': {'joint': 'hip'}}");
    tick(s, 3);
    assert_int_equal(take_diagnostic(t, RP_CODE_BAD_ANIMATION).column, 27);
    assert_int_equal(take_diagnostic(t, RP_CODE_UNKNOWN_JOINT).line, 2);
    set_graph(s, "{'states': ");
    tick(s, 3);
    assert_int_equal(take_diagnostic(t, RP_CODE_BAD_SYNTAX).severity, RP_SEVERITY_WARNING);
    assert_int_equal(t->diagnostic_count, 0);
    assert_string_equal(state_of(s), "a");
    assert_near(gauge(s), -1);
    assert_ok(rp_animation_play(s.world, s.actor, "ten", 0));
    assert_near(gauge(s), 10);
    stage_close(s);
}

TEST(nonsense_in_any_field_leaves_the_pose_finite) {
    const float values[] = {RP_NAN, RP_INFINITY, -RP_INFINITY, 3e38f, -3e38f, 1e-42f};
    stage s = stage_open(t, machine);
    for (size_t i = 0; i < 2 * RP_COUNT(values); i++) {
        float value = values[i / 2];
        assert_ok(i % 2 ? rp_animation_enter(s.world, s.actor, "move", value)
                        : rp_animation_play(s.world, s.actor, "ramp", value));
        assert_ok(rp_animation_set(s.world, s.actor, "speed", value));
        assert_ok(rp_animation_set(s.world, s.actor, "rate", value));
        rp_animation *animation = animation_of(s);
        animation->speed = animation->time = animation->fade = value;
        animation->root_motion = -7;
        assert_true(rp_is_finite(drawn(s, GAUGE, value).x));
        tick(s, 2);
        assert_true(rp_is_finite(gauge(s)) && rp_is_finite(animation_of(s)->time));
    }
    stage_close(s);
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    for (long n = 1, failed = true; failed; n++) {
        stage s = stage_open(t, machine);
        test_fail_allocation(t, n);
        rp_status status = rp_animation_set(s.world, s.actor, "speed", 2);
        status = status == RP_OK ? rp_sim_tick(s.sim) : status;
        failed = test_allocation_failed(t);
        assert_true(status == RP_OK || failed);
        test_forget_diagnostics(t);
        stage_close(s);
    }
}

TEST_MAIN(TEST_CASE(a_clip_plays_at_its_speed_and_loops_or_ends),
          TEST_CASE(what_is_written_shows_with_no_tick_and_in_one_of_no_length),
          TEST_CASE(rotations_go_at_an_even_speed_and_the_short_way),
          TEST_CASE(a_fade_that_is_interrupted_goes_on_from_what_shows),
          TEST_CASE(no_rate_of_interruptions_makes_a_pop),
          TEST_CASE(a_graph_follows_its_parameters),
          TEST_CASE(a_trigger_lasts_a_tick_unless_it_waits_for_an_exit_time),
          TEST_CASE(a_clip_played_once_gives_way_to_the_graph_again),
          TEST_CASE(a_blend_can_lag_behind_its_parameter),
          TEST_CASE(events_come_once_for_each_time_that_they_are_passed),
          TEST_CASE(events_at_the_ends_come_once_and_a_seek_skips_those_between),
          TEST_CASE(a_blend_that_wavers_sends_one_footstep_a_loop),
          TEST_CASE(a_reload_finds_states_clips_and_parameters_by_name),
          TEST_CASE(removing_the_component_forgets_what_it_played),
          TEST_CASE(a_name_that_does_not_exist_gets_one_warning_and_changes_nothing),
          TEST_CASE(a_mistake_in_a_graph_is_reported_at_its_place),
          TEST_CASE(a_graph_that_is_broken_or_does_not_fit_is_only_a_warning),
          TEST_CASE(nonsense_in_any_field_leaves_the_pose_finite),
          TEST_CASE(running_out_of_memory_anywhere_leaks_nothing))
