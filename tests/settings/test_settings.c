// Layers of settings, the player's files, documents, and the frame-rate meter.
#include "base/files.h"
#include "base/json/edit.h"
#include "base/real_time.h"
#include "settings/layer_text.h"
#include "settings/store.h"

#include "support/test.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define GAME "player/configs/game.json"
#define RENDER "player/configs/render.json"
#define AUDIO "player/configs/audio.json"
#define HEADER(kind) "{\n  \"kind\": \"reprise." kind "\",\n  \"version\": 1,\n"

static rp_settings *open_with(test *t, const rp_services *services, const char *project_render) {
    rp_settings_layer layer = {0};
    if (project_render) {
        test_write(t, "configs/render.json", project_render);
        assert_ok(rp_settings_read_project(&t->services, test_path(t, "configs"), &layer));
    }
    return rp_settings_open(
        &(rp_settings_desc){services, {&layer, &t->services, t->folder}, test_path(t, "player")});
}

static rp_settings *open_settings(test *t, const char *project_render) {
    rp_settings *settings = open_with(t, &t->services, project_render);
    require(settings);
    return settings;
}

typedef struct contents {
    char text[1024];
} contents;

static contents contents_of(test *t, const char *name) {
    contents found = {"missing"};
    FILE *file = fopen(test_path(t, name), "rb");
    if (file) {
        found.text[fread(found.text, 1, sizeof found.text - 1, file)] = '\0';
        fclose(file);
    }
    return found;
}

static void assert_file(test *t, const char *name, const char *text) {
    contents found = contents_of(t, name);
    assert_string_equal(found.text, text);
}

static void assert_warned(test *t, rp_code code, const char *part) {
    test_diagnostic found = take_diagnostic(t, code);
    assert_int_equal(found.severity, RP_SEVERITY_WARNING);
    assert_contains(found.message, part);
}

TEST(later_layers_win_and_only_changes_are_written) {
    rp_settings *settings = open_settings(t, "{\"preset\": \"low\", \"bloom\": \"high\"}");
    rp_graphics graphics = rp_settings_options(settings).graphics;
    assert_int_equal(graphics.shadows, rp_graphics_preset(RP_QUALITY_LOW).shadows);
    assert_int_equal(graphics.bloom, RP_TIER_HIGH);
    for (rp_setting each = RP_SETTING_SHADOWS; each < RP_SETTING_COUNT; each++) {
        rp_settings_set(settings, each, rp_settings_get(settings, each));
        assert_false(rp_settings_get_override(settings, each, NULL));
    }
    assert_int_equal(rp_settings_set(settings, RP_SETTING_SHADOWS, RP_TIER_OFF), RP_APPLIED_LIVE);
    rp_settings_close(settings);
    assert_file(t, RENDER, HEADER("render") "  \"shadows\": \"off\"\n}\n");
    assert_file(t, GAME, "missing");

    // A patch of the game reaches what the player never touched.
    settings = open_settings(t, "{\"shadows\": \"high\", \"bloom\": \"low\"}");
    assert_true(rp_settings_get(settings, RP_SETTING_SHADOWS) == RP_TIER_OFF);
    assert_true(rp_settings_get(settings, RP_SETTING_BLOOM) == RP_TIER_LOW);
    rp_settings_set_project(settings, (rp_settings_project){0});
    assert_true(rp_settings_get(settings, RP_SETTING_BLOOM) ==
                rp_graphics_preset(RP_QUALITY_HIGH).bloom);
    assert_true(rp_settings_get(settings, RP_SETTING_SHADOWS) == RP_TIER_OFF);
    rp_settings_close(settings);
}

TEST(every_setting_comes_back_from_its_file) {
    for (rp_setting each = 0; each < RP_SETTING_COUNT; each++) {
        const rp_setting_info *info = rp_setting_describe(each);
        assert_int_equal(rp_setting_find(info->name), each);
        rp_settings *settings = open_settings(t, NULL);
        double value = rp_settings_get(settings, each) == info->max ? info->min : info->max;
        assert_int_not_equal(rp_settings_set(settings, each, value), RP_APPLIED_NOTHING);
        rp_settings_close(settings);
        settings = open_settings(t, NULL);
        double kept = -1;
        assert_true(rp_settings_get_override(settings, each, &kept) && kept == value);
        assert_true(rp_settings_get(settings, each) == value);
        rp_settings_close(settings);
    }
    rp_settings *settings = open_settings(t, NULL);
    assert_int_equal(rp_settings_reset(settings), RP_APPLIED_AT_RESTART);
    assert_true(rp_settings_options(settings).audio.master == 1);
    rp_settings_close(settings);
    assert_file(t, GAME, "missing");
    assert_file(t, RENDER, "missing");
    assert_file(t, AUDIO, "missing");
    assert_int_equal(t->diagnostic_count, 0);
}

TEST(a_preset_drops_earlier_tiers_and_carries_those_beside_it) {
    rp_settings *settings = open_settings(t, "{\"bloom\": \"high\", \"texture_budget_mb\": 64}");
    rp_settings_set(settings, RP_SETTING_SHADOWS, RP_TIER_OFF);
    rp_settings_flush(settings);
    rp_setting_change changes[] = {{RP_SETTING_ANISOTROPY, 16},
                                   {RP_SETTING_PRESET, RP_QUALITY_LOW}};
    rp_settings_apply(settings, changes, RP_COUNT(changes));
    for (int run = 0; run < 2; run++) {
        rp_graphics low = rp_graphics_preset(RP_QUALITY_LOW);
        rp_graphics graphics = rp_settings_options(settings).graphics;
        assert_true(graphics.shadows == low.shadows && graphics.bloom == low.bloom);
        assert_true(graphics.anisotropy == 16 && graphics.texture_budget_mb == 64);
        rp_settings_close(settings);
        assert_file(t, RENDER,
                    HEADER("render") "  \"anisotropy\": 16,\n  \"preset\": \"low\"\n}\n");
        settings = open_settings(t, "{\"bloom\": \"high\", \"texture_budget_mb\": 64}");
    }
    rp_settings_reset_one(settings, RP_SETTING_PRESET);
    assert_true(rp_settings_get(settings, RP_SETTING_BLOOM) == RP_TIER_HIGH);
    rp_settings_close(settings);

    // Even a tier that was put back to what the preset has.
    settings = open_settings(t, "{}");
    rp_settings_reset(settings);
    double usual = rp_settings_get(settings, RP_SETTING_SHADOWS);
    rp_settings_set(settings, RP_SETTING_SHADOWS, RP_TIER_OFF);
    rp_settings_set(settings, RP_SETTING_SHADOWS, usual);
    rp_settings_set(settings, RP_SETTING_PRESET, RP_QUALITY_HIGH);
    assert_false(rp_settings_get_override(settings, RP_SETTING_SHADOWS, NULL));
    rp_settings_close(settings);
}

TEST(a_restart_is_needed_only_while_the_value_differs_from_the_start) {
    rp_settings *settings = open_settings(t, NULL);
    assert_int_equal(rp_settings_set(settings, RP_SETTING_HIGH_DPI, 0), RP_APPLIED_AT_RESTART);
    assert_int_equal(rp_settings_set(settings, RP_SETTING_VSYNC, 0), RP_APPLIED_LIVE);
    assert_true(rp_settings_need_restart(settings));
    assert_int_equal(rp_settings_set(settings, RP_SETTING_HIGH_DPI, 1), RP_APPLIED_LIVE);
    assert_false(rp_settings_need_restart(settings));
    rp_settings_close(settings);
}

TEST(a_bad_value_changes_nothing) {
    rp_settings *settings = open_settings(t, NULL);
    const rp_setting_change bad[] = {
        {RP_SETTING_MUSIC_VOLUME, NAN},   {RP_SETTING_ANISOTROPY, 3},  {RP_SETTING_PRESET, 4},
        {RP_SETTING_FRAME_RATE_LIMIT, 1}, {RP_SETTING_SHADOWS, 0.5},   {RP_SETTING_COUNT, 0},
        {RP_SETTING_WINDOW_WIDTH, 0},     {RP_SETTING_VSYNC, INFINITY}};
    for (size_t i = 0; i < RP_COUNT(bad); i++) {
        rp_setting_change changes[] = {{RP_SETTING_MUTED, 1}, bad[i]};
        assert_int_equal(rp_settings_apply(settings, changes, 2), RP_APPLIED_NOTHING);
        take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
        assert_false(rp_settings_options(settings).audio.muted);
    }
    rp_settings_set(settings, RP_SETTING_RENDER_SCALE, -INFINITY);
    assert_true(rp_settings_get(settings, RP_SETTING_RENDER_SCALE) == 0.25);
    rp_settings_close(settings);
}

TEST(a_drag_is_written_once_it_stands_still) {
    rp_settings *settings = open_settings(t, NULL);
    long operations = t->file_operations, allocations = t->allocations;
    for (int frame = 1; frame <= 120; frame++) {
        rp_settings_set(settings, RP_SETTING_MUSIC_VOLUME, 1 - frame / 240.0);
        rp_settings_advance(settings, 1 / 60.0);
    }
    assert_true(t->file_operations == operations && t->allocations == allocations);
    for (int frame = 0; frame < 40; frame++) {
        rp_settings_set(settings, RP_SETTING_MUSIC_VOLUME, 0.5);
        rp_settings_advance(settings, 1 / 60.0);
    }
    assert_file(t, AUDIO, HEADER("audio") "  \"music\": 0.5\n}\n");
    operations = t->file_operations;
    rp_settings_close(settings);
    assert_int_equal(t->file_operations, operations);
}

TEST(a_corrupt_file_is_set_aside_beside_the_earlier_ones) {
    const char *const corrupt[] = {"{\"shadows\": ", "", "[1]", "{\"kind\": \"other\"}",
                                   "\xff\xfe{"};
    for (size_t i = 0; i < RP_COUNT(corrupt); i++) {
        test_write(t, RENDER, corrupt[i]);
        rp_settings *settings = open_settings(t, NULL);
        assert_warned(t, RP_CODE_BAD_SETTINGS, "set aside as render.json.corrupt-");
        rp_settings_set(settings, RP_SETTING_BLOOM, RP_TIER_OFF);
        rp_settings_close(settings);
        assert_file(t, RENDER, HEADER("render") "  \"bloom\": \"off\"\n}\n");
    }
    for (size_t i = 0; i < RP_COUNT(corrupt); i++) {
        char name[64];
        snprintf(name, sizeof name, RENDER ".corrupt-%zu", i + 1);
        assert_file(t, name, corrupt[i]);
    }
}

TEST(what_the_engine_does_not_know_stays_in_the_file) {
    test_write(t, GAME,
               "{\"version\": 7, \"tick_rate\": 5, // mine\n"
               "\"window\": {\"mode\": \"holographic\", \"vsync\": false, \"hdr\": [1.50]}}");
    rp_settings *settings = open_settings(t, NULL);
    assert_warned(t, RP_CODE_UNKNOWN_KEY, "tick_rate");
    assert_warned(t, RP_CODE_UNKNOWN_CHOICE, "holographic");
    rp_window_options window = rp_settings_options(settings).window;
    assert_true(window.mode == RP_WINDOW_WINDOWED && !window.vsync);
    rp_settings_set(settings, RP_SETTING_REDUCED_MOTION, 1);
    rp_settings_reset_one(settings, RP_SETTING_VSYNC);
    rp_settings_close(settings);
    assert_file(t, GAME,
                "{\n  \"version\": 7,\n  \"interface\": {\n    \"reduced_motion\": true\n  },\n"
                "  \"tick_rate\": 5, // mine\n"
                "  \"window\": {\n    \"hdr\": [1.50],\n    \"mode\": \"holographic\"\n  }\n}\n");
}

TEST(two_copies_of_a_game_keep_each_others_changes) {
    rp_settings *first = open_settings(t, NULL);
    rp_settings *second = open_settings(t, NULL);
    rp_settings_set(first, RP_SETTING_MUTED, 1);
    rp_settings_set(second, RP_SETTING_VOICE_VOLUME, 0.1);
    rp_settings_close(first);
    rp_settings_close(second);
    assert_file(t, AUDIO, HEADER("audio") "  \"muted\": true,\n  \"voice\": 0.1\n}\n");
}

static int refuse_to_replace(void *user, const char *from, const char *to) {
    (void)user;
    (void)from;
    (void)to;
    return EROFS;
}

TEST(a_folder_that_cannot_be_written_is_a_warning) {
    test_write(t, RENDER, "{oops");
    rp_services services = t->services;
    services.files.replace = refuse_to_replace;
    rp_settings *settings = open_with(t, &services, NULL);
    assert_warned(t, RP_CODE_BAD_SETTINGS, "cannot be set aside");
    rp_settings_set(settings, RP_SETTING_BLOOM, RP_TIER_OFF);
    rp_settings_set(settings, RP_SETTING_MUTED, 1);
    rp_settings_advance(settings, 1);
    assert_warned(t, RP_CODE_CANNOT_WRITE, strerror(EROFS));
    long operations = t->file_operations;
    rp_settings_advance(settings, 60);
    assert_int_equal(t->file_operations, operations);
    assert_true(rp_settings_options(settings).audio.muted);
    rp_settings_close(settings);
    assert_file(t, RENDER, "{oops");
    assert_file(t, RENDER ".corrupt-1", "missing");
}

TEST(no_failure_of_memory_or_files_damages_a_file) {
    const char *before = "{\"mine\": 1}";
    const char *after = "{\n  \"mine\": 1,\n  \"muted\": true\n}\n";
    for (int of_files = 0; of_files < 2; of_files++) {
        bool failed = true;
        for (long n = 1; failed; n++) {
            test_write(t, AUDIO, before);
            test_write(t, "player/configs/own.json", before);
            (of_files ? test_fail_file_operation : test_fail_allocation)(t, n);
            rp_settings *settings = open_with(t, &t->services, NULL);
            rp_settings_set(settings, RP_SETTING_MUTED, 1);
            rp_document_set_bool(settings, "own", "muted", true);
            rp_settings_close(settings);
            failed = of_files ? test_file_operation_failed(t) : test_allocation_failed(t);
            for (int i = 0; i < 2; i++) {
                contents found = contents_of(t, i ? AUDIO : "player/configs/own.json");
                assert_string_equal(found.text, failed && found.text[1] == '"' ? before : after);
            }
            test_forget_diagnostics(t);
        }
    }
    assert_file(t, AUDIO ".corrupt-1", "missing");
}

TEST(with_no_folder_or_no_host_no_file_is_touched) {
    rp_settings *settings = rp_settings_open(&(rp_settings_desc){.services = &t->services});
    rp_settings_set(settings, RP_SETTING_MUTED, 1);
    assert_ok(rp_document_save(settings, "own", "[1]"));
    rp_settings_flush(settings);
    assert_true(rp_settings_options(settings).audio.muted);
    assert_string_equal(rp_document_load(settings, "own"), "[1]");
    rp_settings_close(settings);
    assert_int_equal(t->file_operations, 0);

    assert_int_equal(rp_settings_set(NULL, RP_SETTING_MUTED, 1), RP_APPLIED_NOTHING);
    assert_true(rp_settings_get(NULL, RP_SETTING_WINDOW_WIDTH) == 1280);
    assert_true(rp_settings_frame_rate(NULL) == 0 && !rp_settings_need_restart(NULL));
    assert_int_equal(rp_document_set_number(NULL, "own", "a", 1), RP_REFUSED);
    assert_null(rp_document_load(NULL, "own"));
}

TEST(any_name_gives_one_folder_in_the_data_folder) {
    rp_arena arena = {.allocator = &t->services.allocator};
    setenv("XDG_DATA_HOME", "/data", 1);
    const char *const names[][2] = {{"Moon golf é", "/data/reprise/Moon golf é"},
                                    {"..", "/data/reprise/%2E."},
                                    {"../a\\b%\n", "/data/reprise/%2E.%2Fa%5Cb%25%0A"}};
    for (size_t i = 0; i < RP_COUNT(names); i++) {
        assert_string_equal(rp_settings_data_folder(&t->services, &arena, names[i][0]),
                            names[i][1]);
    }
    assert_true(rp_path_name(rp_settings_data_folder(&t->services, &arena, ""))[0]);
    char name[600] = "";
    memset(name, '/', sizeof name - 1);
    const char *first = rp_settings_data_folder(&t->services, &arena, name);
    assert_in_range(strlen(rp_path_name(first)), 200, 255);
    assert_string_not_equal(first, rp_settings_data_folder(&t->services, &arena, name + 1));
    setenv("XDG_DATA_HOME", "relative", 1);
    setenv("HOME", "/home/a", 1);
    assert_string_equal(rp_settings_data_folder(&t->services, &arena, "g"),
                        "/home/a/.local/share/reprise/g");
    unsetenv("HOME");
    assert_null(rp_settings_data_folder(&t->services, &arena, "g"));
    assert_warned(t, RP_CODE_BAD_SETTINGS, "will not be kept");
    rp_arena_free(&arena);
}

TEST(a_document_is_the_players_or_else_the_projects) {
    test_write(t, "configs/hud/text.json", "{\"size\": 18, \"font\": {\"name\": \"a\"}}");
    rp_settings *settings = open_settings(t, NULL);
    assert_null(rp_document_load(settings, "absent"));
    assert_true(rp_document_get_number(settings, "hud/text", "size", 0) == 18);
    assert_true(rp_document_get_bool(settings, "hud/text", "size", true));
    assert_ok(rp_document_set_number(settings, "hud/text", "size", 18));
    assert_null(rp_document_load_override(settings, "hud/text"));
    assert_ok(rp_document_set_text(settings, "hud/text", "font.name", "\"%s\""));
    assert_int_equal(rp_document_save(settings, "hud/text", "{"), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_BAD_SYNTAX);
    rp_settings_close(settings);

    settings = open_settings(t, NULL);
    assert_string_equal(rp_document_get_text(settings, "hud/text", "font.name", ""), "\"%s\"");
    assert_true(rp_document_get_number(settings, "hud/text", "size", 0) == 18);
    assert_ok(rp_document_reset(settings, "hud/text"));
    assert_string_equal(rp_document_get_text(settings, "hud/text", "font.name", ""), "a");
    test_write(t, "configs/hud/text.json", "7");
    rp_settings_set_project(settings, (rp_settings_project){NULL, &t->services, t->folder});
    assert_string_equal(rp_document_load(settings, "hud/text"), "7");
    rp_settings_close(settings);
    assert_file(t, "player/configs/hud/text.json", "missing");
}

TEST(a_corrupt_document_is_set_aside_and_no_name_leaves_the_folder) {
    test_write(t, "player/configs/own.json", "{{");
    rp_settings *settings = open_settings(t, NULL);
    assert_ok(rp_document_save(settings, "own", "1"));
    assert_warned(t, RP_CODE_BAD_SETTINGS, "own.json.corrupt-1");
    const char *const names[] = {"../own", "/own", "a//b", "a/", "", "a.json", "Render", NULL};
    for (size_t i = 0; i < RP_COUNT(names); i++) {
        assert_int_equal(rp_document_save(settings, names[i], "1"), RP_BAD_INPUT);
        take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    }
    rp_settings_close(settings);
    assert_file(t, "player/configs/own.json.corrupt-1", "{{");
    assert_file(t, "player/configs/own.json", "1");
}

TEST(an_edit_touches_one_member) {
    const char *const cases[][4] = {
        {"{}", "a.b", "1", "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"},
        {"{\"a\": [{\"]\": \"}\"}], \"b\": -1.5e+3}", "a", "2",
         "{\n  \"a\": 2,\n  \"b\": -1.5e+3\n}\n"},
        {"{\"a\": 1, \"b\": -1.5e+3}", "b", NULL, "{\n  \"a\": 1\n}\n"},
        {"{\"a\": {\"b\": 1} /* , */ , \"c\": 2}", "a.c", NULL, NULL},
        {"{\"a\": {\"b\": 1}, \"c\": 2,}", "a.b", NULL, "{\n  \"c\": 2\n}\n"},
        {"\xef\xbb\xbf{\"\\u0061\": 5}", "a.b", "true", "{\n  \"a\": {\n    \"b\": true\n  }\n}\n"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        rp_buffer text = {.allocator = &t->services.allocator};
        rp_buffer_append_text(&text, cases[i][0]);
        assert_ok(rp_json_edit(&t->services, &text, cases[i][1], cases[i][2]));
        if (cases[i][3]) {
            assert_string_equal(rp_buffer_text(&text), cases[i][3]);
        } else {
            assert_contains(rp_buffer_text(&text), "\"b\": 1");
            assert_contains(rp_buffer_text(&text), "/* , */");
        }
        rp_buffer_free(&text);
    }
}

TEST(the_meter_averages_sixteen_completions_and_ages_in_a_stall) {
    rp_frame_meter meter = {0};
    double now = 1000;
    assert_true(rp_frame_meter_read(&meter, now) == 0);
    rp_frame_meter_complete(&meter, now);
    assert_true(rp_frame_meter_read(&meter, now + 1) == 0);
    rp_frame_meter_complete(&meter, now += 0.1);
    assert_float_equal(rp_frame_meter_read(&meter, now + 0.09), 10, 0.001);
    for (int i = 0; i < 14; i++) {
        rp_frame_meter_complete(&meter, now += 0.01);
    }
    assert_float_equal(rp_frame_meter_read(&meter, now), 15 / 0.24, 0.001);
    rp_frame_meter_complete(&meter, now += 0.01);
    assert_float_equal(rp_frame_meter_read(&meter, now), 100, 0.001);
    assert_float_equal(rp_frame_meter_read(&meter, now + 0.16), 50, 0.001);
    assert_true(rp_frame_meter_read(&meter, now + 20) < 1);
    rp_frame_meter_stop(&meter);
    rp_frame_meter_complete(&meter, now += 1);
    assert_true(rp_frame_meter_read(&meter, now) == 0);

    rp_settings *settings = open_settings(t, NULL);
    now = rp_seconds_now() + 3600;
    rp_frame_meter_complete(rp_settings_meter(settings), now);
    rp_frame_meter_complete(rp_settings_meter(settings), now + 0.25);
    assert_float_equal(rp_settings_frame_rate(settings), 4, 0.001);
    rp_settings_close(settings);
}

TEST_MAIN(TEST_CASE(later_layers_win_and_only_changes_are_written),
          TEST_CASE(every_setting_comes_back_from_its_file),
          TEST_CASE(a_preset_drops_earlier_tiers_and_carries_those_beside_it),
          TEST_CASE(a_restart_is_needed_only_while_the_value_differs_from_the_start),
          TEST_CASE(a_bad_value_changes_nothing), TEST_CASE(a_drag_is_written_once_it_stands_still),
          TEST_CASE(a_corrupt_file_is_set_aside_beside_the_earlier_ones),
          TEST_CASE(what_the_engine_does_not_know_stays_in_the_file),
          TEST_CASE(two_copies_of_a_game_keep_each_others_changes),
          TEST_CASE(a_folder_that_cannot_be_written_is_a_warning),
          TEST_CASE(no_failure_of_memory_or_files_damages_a_file),
          TEST_CASE(with_no_folder_or_no_host_no_file_is_touched),
          TEST_CASE(any_name_gives_one_folder_in_the_data_folder),
          TEST_CASE(a_document_is_the_players_or_else_the_projects),
          TEST_CASE(a_corrupt_document_is_set_aside_and_no_name_leaves_the_folder),
          TEST_CASE(an_edit_touches_one_member),
          TEST_CASE(the_meter_averages_sixteen_completions_and_ages_in_a_stall))
