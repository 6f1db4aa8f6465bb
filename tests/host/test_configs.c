// configs/game.json, and scripted input.
#include "host/game_config.h"
#include "host/input_script.h"

#include "support/test.h"

#define Rules_FIELDS(F) F(f32, gravity, 10) F(i32, lives, 3, .range = {1, 9})
RP_RESOURCE(Rules);

TEST(a_project_with_no_game_config_has_the_defaults) {
    rp_game_config config;
    assert_ok(rp_game_config_load(&t->services, test_path(t, "game.json"), &config));
    assert_string_equal(config.startup_scene, "scenes/main.json");
    assert_true(config.window.width == 1280 && config.window.height == 720);
    assert_true(config.window.vsync && !config.window.capture_mouse && !config.window.title);
    assert_true(config.tick_rate == 60 && config.rewind_seconds == 30);
    assert_int_equal(config.rewind_megabytes, 256);
    rp_game_config_free(&config);
}

TEST(a_game_config_sets_what_it_lists) {
    const char *path = test_write(
        t, "game.json",
        "{\"title\": \"Été\", \"tick_rate\": 120,\n\"startup_scene\": \"scenes/a b.json\","
        "\"window\": {\"height\": 400, \"capture_mouse\": true}, \"rewind\": {\"seconds\": 2.5},"
        "\"resources\": {\"rules\": {\"gravity\": 1.5}}}");
    rp_game_config config;
    assert_ok(rp_game_config_load(&t->services, path, &config));
    assert_string_equal(config.window.title, "Été");
    assert_string_equal(config.startup_scene, "scenes/a b.json");
    assert_int_equal(config.startup_scene_place.line, 2);
    assert_true(config.window.width == 1280 && config.window.height == 400);
    assert_true(config.window.capture_mouse && config.tick_rate == 120);
    assert_true(config.rewind_seconds == 2.5f && config.rewind_megabytes == 256);
    rp_world *world = rp_world_create(&t->services);
    assert_ok(rp_world_register(world, &Rules_type));
    assert_ok(rp_game_config_apply(&config, world, NULL));
    const Rules *rules = RP_GET_RESOURCE(world, Rules);
    assert_true(rules->gravity == 1.5f && rules->lives == 3);
    rp_world_destroy(world);
    rp_game_config_free(&config);
}

TEST(a_bad_game_config_changes_nothing) {
    rp_game_config config;
    const char *path =
        test_write(t, "game.json", "{\"tick_rate\": 0, \"window\": {\"width\": \"wide\"}}");
    assert_int_equal(rp_game_config_load(&t->services, path, &config), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_OUT_OF_RANGE).message, "from 1 to 1000");
    assert_contains(take_diagnostic(t, RP_CODE_WRONG_TYPE).message, "\"width\"");

    path =
        test_write(t, "game.json", "{\"resources\": {\"rules\": {\"gravity\": 1,\n\"lives\": 0}}}");
    assert_ok(rp_game_config_load(&t->services, path, &config));
    rp_world *world = rp_world_create(&t->services);
    assert_ok(rp_world_register(world, &Rules_type));
    assert_int_equal(rp_game_config_apply(&config, world, NULL), RP_BAD_INPUT);
    test_diagnostic found = take_diagnostic(t, RP_CODE_OUT_OF_RANGE);
    assert_string_equal(found.file, path);
    assert_int_equal(found.line, 2);
    assert_true(RP_GET_RESOURCE(world, Rules)->gravity == 10);
    rp_world_destroy(world);
    rp_game_config_free(&config);
}

TEST(scripted_input_is_sorted_by_tick_and_keeps_file_order_within_one) {
    const char *path = test_write(t, "input.jsonl",
                                  "\xef\xbb\xbf// intro\r\n"
                                  "{\"tick\": 20, \"action\": \"b\", \"value\": true}\r\n"
                                  "   \r\n"
                                  "{\"tick\": 20, \"action\": \"a\", \"value\": false}, // off\r\n"
                                  "{\"value\": -0.5, \"action\": \"c\", \"tick\": 1e1}");
    rp_input_script script;
    assert_ok(rp_input_script_load(&t->services, path, &script));
    require(script.count == 3);
    const rp_input_entry *entries = script.entries;
    assert_true(entries[0].tick == 10 && entries[0].value == -0.5f);
    assert_true(entries[1].value == 1 && entries[2].value == 0);
    assert_string_equal(entries[1].action, "b");
    assert_string_equal(entries[2].place.file, path);
    assert_true(entries[2].place.line == 4 && entries[2].place.column == 24);
    rp_input_script_free(&script);
}

TEST(scripted_input_may_be_empty_or_one_array) {
    rp_input_script script;
    assert_ok(rp_input_script_load(&t->services, test_write(t, "a", ""), &script));
    assert_int_equal(script.count, 0);
    rp_input_script_free(&script);
    const char *path = test_write(t, "b", "[{\"tick\": 0, \"action\": \"a\", \"value\": 1}]");
    assert_ok(rp_input_script_load(&t->services, path, &script));
    assert_int_equal(script.count, 1);
    rp_input_script_free(&script);
}

TEST(every_bad_line_of_scripted_input_is_reported) {
    const char *path = test_write(t, "input.jsonl",
                                  "{\"tick\": -1, \"action\": \"a\", \"value\": 1}\n"
                                  "{\"tick\": 1, \"action\": \"a\"}\n"
                                  "{\"tick\": 1, \"action\": \"a\", \"value\": 1e999}\n"
                                  "{\"tick\": 1, \"action\": \"a\", \"value\": \"on\"}\n");
    rp_input_script script;
    assert_int_equal(rp_input_script_load(&t->services, path, &script), RP_BAD_INPUT);
    assert_int_equal(script.count, 0);
    assert_int_equal(take_diagnostic(t, RP_CODE_OUT_OF_RANGE).line, 1);
    assert_int_equal(take_diagnostic(t, RP_CODE_MISSING_KEY).line, 2);
    assert_int_equal(take_diagnostic(t, RP_CODE_NOT_FINITE).line, 3);
    assert_int_equal(take_diagnostic(t, RP_CODE_WRONG_TYPE).line, 4);
}

TEST_MAIN(TEST_CASE(a_project_with_no_game_config_has_the_defaults),
          TEST_CASE(a_game_config_sets_what_it_lists), TEST_CASE(a_bad_game_config_changes_nothing),
          TEST_CASE(scripted_input_is_sorted_by_tick_and_keeps_file_order_within_one),
          TEST_CASE(scripted_input_may_be_empty_or_one_array),
          TEST_CASE(every_bad_line_of_scripted_input_is_reported))
