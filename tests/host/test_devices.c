// Bindings, and devices as ticks see them.
#include "host/devices.h"

#include "base/json/number.h"
#include "support/test.h"

#include <math.h>

enum {
    KEY_A = 4,
    KEY_D = 7,
    KEY_R = 21,
    KEY_SPACE = 44,
    KEY_RIGHT = 79,
    KEY_RIGHT_SUPER = 231,
};

static const char config[] =
    "{\"kind\": \"reprise.input\", \"version\": 1, \"actions\": {"
    "\"move\": [\"key:d\", \"key:right\", {\"control\": \"key:a\", \"scale\": -1},"
    "{\"control\": \"gamepad:left_x\", \"dead_zone\": 0.5}],"
    "\"jump\": [\"Key:Space\", \"gamepad:south\", \"mouse:forward\", \"key:right_super\"],"
    "\"look\": [{\"control\": \"mouse:x\", \"scale\": 2}, \"gamepad:right_x\"],"
    "\"zoom\": \"mouse:wheel\", \"next\": \"mouse:wheel_down\"},"
    "\"rewind\": [\"key:r\", \"gamepad:right_trigger\"]}";

typedef struct rig {
    rp_bindings bindings;
    rp_devices *devices;
    rp_buffer text;
} rig;

static rp_devices *start(test *t, rig *r) {
    assert_ok(rp_bindings_load(&t->services, test_write(t, "input.json", config), &r->bindings));
    r->devices = rp_devices_create(&t->services, &r->bindings);
    r->text = (rp_buffer){.allocator = &t->services.allocator};
    require(r->devices);
    return r->devices;
}

static void stop(rig *r) {
    rp_devices_destroy(r->devices);
    rp_bindings_free(&r->bindings);
    rp_buffer_free(&r->text);
}

// What the next tick gets, as in "jump=1 jump=0".
static const char *tick(rig *r) {
    size_t count;
    const rp_action_change *changes = rp_devices_take(r->devices, &count);
    rp_buffer_clear(&r->text);
    for (size_t i = 0; i < count; i++) {
        rp_buffer_format(&r->text, "%s%s=", i ? " " : "", changes[i].action);
        rp_json_put_f32(&r->text, changes[i].value);
    }
    return rp_buffer_text(&r->text);
}

TEST(exactly_one_tick_sees_a_press) {
    rig r;
    rp_devices *devices = start(t, &r);
    rp_devices_key(devices, KEY_SPACE, true);
    rp_devices_key(devices, KEY_SPACE, true);
    assert_string_equal(tick(&r), "jump=1");
    assert_string_equal(tick(&r), "");
    assert_string_equal(tick(&r), "");
    rp_devices_key(devices, KEY_SPACE, false);
    assert_string_equal(tick(&r), "jump=0");
    stop(&r);
}

TEST(any_number_of_taps_within_a_tick_give_both_edges_and_the_last_value) {
    rig r;
    rp_devices *devices = start(t, &r);
    for (int events = 2; events < 1000; events += 2) {
        for (int i = 0; i < events; i++) {
            rp_devices_mouse_button(devices, RP_MOUSE_FORWARD, i % 2 == 0);
        }
        assert_string_equal(tick(&r), "jump=1 jump=0");
    }
    for (int i = 0; i < 7; i++) {
        rp_devices_key(devices, KEY_RIGHT_SUPER, i % 2 == 0);
    }
    assert_string_equal(tick(&r), "jump=1 jump=0 jump=1");
    stop(&r);
}

TEST(losing_focus_releases_everything) {
    rig r;
    rp_devices *devices = start(t, &r);
    rp_devices_key(devices, KEY_D, true);
    rp_devices_key(devices, KEY_R, true);
    assert_string_equal(tick(&r), "move=1");
    assert_true(rp_devices_rewind_held(devices));
    rp_devices_mouse_move(devices, 5, 5);
    rp_devices_focus(devices, false);
    rp_devices_gamepad(devices, RP_GAMEPAD_SOUTH, 1);
    assert_string_equal(tick(&r), "move=0");
    assert_false(rp_devices_rewind_held(devices));
    rp_devices_focus(devices, true);
    assert_string_equal(tick(&r), "");
    rp_devices_gamepad(devices, RP_GAMEPAD_SOUTH, 1);
    assert_string_equal(tick(&r), "jump=1");
    stop(&r);
}

TEST(mouse_movement_adds_up_until_a_tick_takes_it) {
    rig r;
    rp_devices *devices = start(t, &r);
    rp_devices_mouse_move(devices, 10, 1);
    rp_devices_mouse_move(devices, NAN, 1);
    rp_devices_mouse_move(devices, -2.5f, 1);
    rp_devices_mouse_wheel(devices, 4);
    rp_devices_mouse_wheel(devices, -1);
    assert_string_equal(tick(&r), "look=15 next=1 zoom=3");
    rp_devices_mouse_move(devices, 7.5f, 0);
    assert_string_equal(tick(&r), "next=0 zoom=0");
    assert_string_equal(tick(&r), "look=0");
    stop(&r);
}

TEST(controls_add_up_within_limits_and_past_their_dead_zones) {
    rig r;
    rp_devices *devices = start(t, &r);
    rp_devices_gamepad(devices, RP_GAMEPAD_LEFT_X, -0.5f);
    rp_devices_gamepad(devices, RP_GAMEPAD_RIGHT_X, 0.1f);
    assert_string_equal(tick(&r), "");
    rp_devices_gamepad(devices, RP_GAMEPAD_LEFT_X, -0.6f);
    rp_devices_gamepad(devices, RP_GAMEPAD_LEFT_X, -0.625f);
    assert_string_equal(tick(&r), "move=-0.25");
    rp_devices_key(devices, KEY_D, true);
    rp_devices_key(devices, KEY_RIGHT, true);
    assert_string_equal(tick(&r), "move=1");
    rp_devices_key(devices, KEY_A, true);
    rp_devices_key(devices, 100000, true);
    assert_string_equal(tick(&r), "move=0.75");
    stop(&r);
}

TEST(after_a_skip_only_present_values_count) {
    rig r;
    rp_devices *devices = start(t, &r);
    rp_devices_key(devices, KEY_SPACE, true);
    rp_devices_key(devices, KEY_SPACE, false);
    rp_devices_key(devices, KEY_A, true);
    rp_devices_mouse_move(devices, 9, 0);
    rp_devices_skip(devices);
    assert_string_equal(r.bindings.action_names[2], "move");
    assert_true(rp_devices_value(devices, 2) == -1);
    assert_string_equal(tick(&r), "");
    stop(&r);
}

TEST(an_unknown_control_is_an_error_with_a_suggestion) {
    static const char *const parts[] = {
        "\"key:space\"?", "\"key:w\"?", "\"gamepad:south\"?", "controls look like", "can be held",
    };
    rp_bindings bindings;
    const char *path = test_write(t, "input.json",
                                  "{\"actions\": {\"z\": [\"key:spcae\",\n\"W\"], \"a\":\n"
                                  "[\"gamepad:a\",\n\"theremin\"]},\n\"rewind\": \"mouse:x\"}");
    assert_int_equal(rp_bindings_load(&t->services, path, &bindings), RP_BAD_INPUT);
    assert_int_equal(bindings.action_count, 0);
    for (size_t i = 0; i < RP_COUNT(parts); i++) {
        test_diagnostic found = take_diagnostic(t, RP_CODE_UNKNOWN_CONTROL);
        assert_contains(found.message, parts[i]);
        assert_int_equal(found.line, i + 1);
    }
}

TEST(running_out_of_memory_leaks_nothing) {
    const char *path = test_write(t, "input.json", config);
    bool failed = true;
    for (long n = 1; failed; n++) {
        rp_bindings bindings;
        test_fail_allocation(t, n);
        rp_status status = rp_bindings_load(&t->services, path, &bindings);
        rp_devices *devices = rp_devices_create(&t->services, &bindings);
        failed = test_allocation_failed(t);
        assert_int_equal(status != RP_OK || !devices, failed);
        rp_devices_destroy(devices);
        rp_bindings_free(&bindings);
        test_forget_diagnostics(t);
    }
}

TEST_MAIN(TEST_CASE(exactly_one_tick_sees_a_press),
          TEST_CASE(any_number_of_taps_within_a_tick_give_both_edges_and_the_last_value),
          TEST_CASE(losing_focus_releases_everything),
          TEST_CASE(mouse_movement_adds_up_until_a_tick_takes_it),
          TEST_CASE(controls_add_up_within_limits_and_past_their_dead_zones),
          TEST_CASE(after_a_skip_only_present_values_count),
          TEST_CASE(an_unknown_control_is_an_error_with_a_suggestion),
          TEST_CASE(running_out_of_memory_leaks_nothing))
