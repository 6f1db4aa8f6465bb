// Menus in Lua.
#include "present/desk.h"
#include "script/project.h"

static desk open_script(test *t, const char *frame_hook) {
    char text[4096];
    snprintf(
        text, sizeof text,
        "return { resources = { hud = { presentation = true, fields = { count = 2, is_on = false,\n"
        "  name = 'b', position = 1, spring = field.vec2() } } },\n"
        "frame = function(self, cx) local hud = cx:resource('hud') %s end, fields = { x = 0 } }\n",
        frame_hook);
    test_write(t, "scripts/probe.lua", text);
    stage s = open_stage(t);
    assert_ok(rp_scripts_install(s.sim, test_path(t, ""), small_limits));
    spawn_with(s.sim, "a", "probe");
    tick(s);
    desk d = desk_on(t, s, NULL);
    frames(&d, 1);
    return d;
}

TEST(controls_give_their_values_back_in_the_form_that_they_got) {
    desk d = open_script(
        t,
        "cx:menu('m', { title = '100%s', theme = { text_size = 12 } }, function()"
        "  hud.count = cx:slider('Count', hud.count, { min = 1, max = 5, step = 1, unit = ' m' })"
        "  hud.is_on = cx:toggle('On', hud.is_on)"
        "  cx:row(function()"
        "    hud.name = cx:choice('Name', hud.name, { 'a', 'b', 'c' })"
        "    hud.position = cx:choice('Position', hud.position, { 'x', 'y' })"
        "  end)"
        "  hud.spring = cx:spring(hud.spring, hud.count)"
        "  cx:label(('%s %s %s %s %d'):format(hud.count, hud.is_on, hud.name, hud.position, "
        "hud.spring.x))"
        "end)");
    assert_true(node_of(&d, "2 false b 1 2") && node_of(&d, "100%s") &&
                node_of(&d, "On")->box.height == 23);
    const rp_ui_key keys[] = {RP_UI_RIGHT, RP_UI_DOWN, RP_UI_ACCEPT, RP_UI_DOWN,
                              RP_UI_RIGHT, RP_UI_NEXT, RP_UI_LEFT};
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        tap(&d, keys[i]);
    }
    assert_non_null(find_node(&d, "3 true c 2 3"));
    assert_string_equal(node_of(&d, "Count")->value_text, "3 m");
    close_desk(&d);
}

TEST(a_table_of_arguments_becomes_json) {
    desk d = open_script(
        t,
        "cx:call_tool('give', { to = cx.entity, n = 3, part = 0.5, text = 'a\"b', at = vec2(1, 2),"
        "  list = { true, {} }, more = { x = 1 } }); cx:call_tool('bare'); cx:set_action('steer', "
        "-1)");
    rp_ui_request got[3];
    for (int i = 0; i < 3; i++) {
        assert_true(rp_ui_take_request(d.ui, &got[i]));
    }
    assert_string_equal(got[0].arguments,
                        "{\"at\": [1, 2], \"list\": [true, []], \"more\": {\"x\": 1}, \"n\": 3, "
                        "\"part\": 0.5, \"text\": \"a\\\"b\", \"to\": \"a\"}");
    assert_string_equal(got[1].arguments, "{}");
    assert_true(got[2].value == -1);
    close_desk(&d);
}

TEST(an_error_has_its_place_and_ends_the_containers_that_it_was_in) {
    const char *cases[][2] = {
        {"error('oops')", "oops"},
        {"cx:slider('s', 1, { maxx = 2 })", "did you mean \"max\""},
        {"cx:panel({ theme = { acent = {} } }, print)", "did you mean \"accent\""},
        {"cx:menu('m', function() end)", "function expected"},
        {"cx:choice('c', 1, { 1, 2 })", "names must be"},
        {"cx:picture {}", "needs a texture"},
        {"cx:call_tool('t', { 1 })", "go by name"},
        {"cx:call_tool('t', { f = print })", "cannot be a function"},
        {"local a = {}; a.a = a; cx:call_tool('t', a)", "nested"},
        {"while true do cx:space() end", "endless loop"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        char hook[256];
        snprintf(hook, sizeof hook,
                 "cx:opacity(0.5, function() cx:panel({}, function() cx:row(function() %s end) "
                 "end) end)",
                 cases[i][0]);
        desk d = open_script(t, hook);
        require(t->diagnostic_count == 1);
        assert_reported(t, t->diagnostics[0].code, 3, cases[i][1]);
        close_desk(&d);
    }
}

TEST_MAIN(TEST_CASE(controls_give_their_values_back_in_the_form_that_they_got),
          TEST_CASE(a_table_of_arguments_becomes_json),
          TEST_CASE(an_error_has_its_place_and_ends_the_containers_that_it_was_in))
