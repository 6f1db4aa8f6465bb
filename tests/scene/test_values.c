// Every kind of field on its way in and out, the dump, and canonical files.
#include "fixture.h"

#include "base/files.h"
#include "base/json/document.h"
#include "scene/dump.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

// clang-format off
#define Every_FIELDS(F) \
    F(bool, flag, false) F(u8, byte, 0) F(i32, small, 0) F(u32, count, 0) F(i64, wide, 0) \
    F(u64, huge, 0) F(f32, single, 0) F(f64, precise, 0) \
    F(enum, mode, 0, RP_CHOICES("Off", "On")) \
    F(vec2, two, {0, 0}) F(vec3, three, {0, 0, 0}, .range = {-5, 5}) F(vec4, four, {0, 0, 0, 0}) \
    F(quat, turn, {0, 0, 0, 1}) F(color, tint, {0, 0, 0, 0}) F(string, text, "") \
    F(asset, file, "") F(entity, other, {0}) F(array(vec2, 2), pair, {{0, 0}, {0, 0}}) \
    F(list(string), words, {0}) F(list(u8), bytes, {0})
#define Glow_FIELDS(F) F(f32, level, 0)
// clang-format on
RP_COMPONENT(Every);
RP_COMPONENT(Glow, .presentation = true);

#define EVERY(fields) SCENE("{'id': 'a', 'components': {'every': " fields "}}")
#define ALL_FIELDS \
    "{'flag': true, 'byte': 255, 'small': -2147483648, 'count': 4294967295, " \
    "'wide': '-9223372036854775808', 'huge': 9007199254740992, 'single': 0.1, " \
    "'precise': 0.30000000000000004, 'mode': 'On', 'two': [1, -0], 'three': [-5, 0.5, 5], " \
    "'four': [1, 2, 3, 4e30], 'turn': [0, 0.70710677, 0, 0.70710677], 'tint': [1, 0.5, 0, 0.25], " \
    "'text': 'é\\n', 'file': 'asset://./x', 'other': 'a', 'pair': [[1, 2], [3, 4]], " \
    "'words': ['x', ''], 'bytes': []}"

static rp_world *make_wider_world(test *t) {
    rp_world *world = make_world(t);
    assert_ok(rp_world_register(world, &Every_type));
    assert_ok(rp_world_register(world, &Glow_type));
    return world;
}

static void expect_in_dump(test *t, rp_world *world, const char *part) {
    char expected[4096];
    rp_buffer json = {.allocator = &t->services.allocator};
    assert_ok(rp_scene_dump(world, 600, &json));
    assert_contains(rp_buffer_text(&json), requote(expected, part));
    rp_json_document document;
    rp_json_open_text(&document, &t->services, "dump", json.bytes, json.size, RP_JSON_SINGLE);
    assert_ok(rp_json_close(&document));
    rp_buffer_free(&json);
}

static void round_trip(test *t) {
    rp_world *world = make_wider_world(t);
    assert_ok(load(world, EVERY(ALL_FIELDS)));
    const Every *every = OF(world, "a", Every);
    assert_true(every->wide == INT64_MIN && every->single == 0.1f && every->pair[1].x == 3);
    expect_in_dump(t, world, "'every': " ALL_FIELDS);
    rp_world_destroy(world);
}

TEST(every_kind_of_field_comes_out_as_it_went_in) {
    round_trip(t);
}

TEST(a_locale_with_a_decimal_comma_changes_nothing) {
#ifdef TEST_LOCALE_FOLDER
    setenv("LOCPATH", TEST_LOCALE_FOLDER, 1);
#endif
    if (!setlocale(LC_ALL, "de_DE.ISO-8859-1")) {
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    round_trip(t);
    setlocale(LC_ALL, "C");
}

TEST(fields_accept_other_spellings) {
    rp_world *world = make_wider_world(t);
    assert_ok(load(world, EVERY("{'mode': 'oN', 'tint': [0, 1, 0], 'small': 1e2, 'wide': -3, "
                                "'huge': 18446744073709551615, 'turn': [3, 0, 0, 4]}")));
    const Every *every = OF(world, "a", Every);
    assert_true(every->mode == 1 && every->tint.a == 1 && every->small == 100 && every->wide == -3);
    assert_true(every->turn.x == 0.6f && every->turn.w == 0.8f);
    expect_in_dump(t, world, "'huge': '18446744073709551615'");
    rp_world_destroy(world);
}

TEST(fields_refuse_what_does_not_fit) {
    rp_world *world = make_wider_world(t);
    assert_int_equal(
        load(world, EVERY("{'flag': 1, 'byte': 256, 'small': 2147483648, 'count': -1, 'huge': "
                          "'12x', 'three': [0, 6, 0], 'turn': [0, 0, 0, 0], 'tint': [255, 0, 0], "
                          "'text': null, 'pair': [[1, 2]], 'words': 'x'}")),
        RP_BAD_INPUT);
    expect_next(t, RP_CODE_WRONG_TYPE, 2, "true or false");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 2, "from 0 to 255");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 2, "to 2147483647");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 2, "from 0 to 4294967295");
    expect_next(t, RP_CODE_WRONG_TYPE, 2, "a whole number");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 2, "from -5 to 5");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 2, "all zero");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 2, "from 0 to 1");
    expect_next(t, RP_CODE_WRONG_TYPE, 2, "a string, not null");
    expect_next(t, RP_CODE_WRONG_TYPE, 2, "an array of 2");
    expect_next(t, RP_CODE_WRONG_TYPE, 2, "must be an array");
    rp_world_destroy(world);
}

TEST(the_dump_shows_all_actors_and_only_what_the_game_owns) {
    rp_world *world = make_wider_world(t);
    expect_in_dump(t, world, "'actors': []");
    rp_entity nameless = rp_actor_spawn(world, &(rp_actor_desc){.uid = 9, .position = {1, 0, 0}});
    assert_ok(
        load(world, SCENE("{'id': 'a', 'uid': 42, 'active': false, 'transform': {'position':"
                          "[0, 2, 0]}, 'components': {'link': {}, 'glow': {}, 'enemy': {}}}")));
    rp_entity actor = rp_actor_find(world, "a");
    assert_ok(rp_actor_set_parent(world, actor, nameless, RP_KEEP_LOCAL));
    RP_EDIT(world, actor, Link)->target = nameless;
    RP_EDIT_RESOURCE(world, Rules)->gravity = -INFINITY;
    expect_in_dump(t, world,
                   "{\n  'tick': 600,\n  'resources': {\n"
                   "    'rules': {'gravity': '-Infinity', 'lives': 3, 'hero': null}\n  },\n"
                   "  'actors': [\n    {\n      'id': null, 'uid': '9',");
    expect_in_dump(
        t, world,
        "      'id': 'a', 'uid': '42', 'name': '', 'archetype': 'empty',\n"
        "      'parent_id': null, 'parent_uid': '9', 'active': false, 'domain': 'Both', "
        "'tags': [],\n"
        "      'transform': {'position': [0, 2, 0], 'rotation': [0, 0, 0, 1], 'scale': [1, 1, "
        "1]},\n"
        "      'world': {'position': [1, 2, 0], 'rotation': [0, 0, 0, 1], 'scale': [1, 1, 1]},\n"
        "      'components': {\n        'enemy': {},\n"
        "        'link': {'target': {'uid': '9'}, 'friends': []}\n      }\n    }\n  ]\n}\n");
    rp_world_destroy(world);
}

static void expect_file(test *t, const char *path, const char *text) {
    char expected[4096];
    rp_buffer contents = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, path, 4096, &contents));
    assert_string_equal(rp_buffer_text(&contents), requote(expected, text));
    rp_buffer_free(&contents);
}

static const char messy[] =
    "\xef\xbb\xbf{'actors':[{'mine':{'b':1.10,'a':null},'transform':{'scale':[1,1,1],'position':"
    "[0,0,0]},\r\n'uid':18446744073709551615, // keep\r\n'id':'a'}],'version':1,"
    "'kind':'com.hikari.scene',}";
static const char canonical[] = "{\n"
                                "  'kind': 'com.hikari.scene',\n"
                                "  'version': 1,\n"
                                "  'actors': [\n"
                                "    {\n"
                                "      'id': 'a',\n"
                                "      'uid': 18446744073709551615, // keep\n"
                                "      'transform': {\n"
                                "        'position': [0, 0, 0],\n"
                                "        'scale': [1, 1, 1]\n"
                                "      },\n"
                                "      'mine': {\n"
                                "        'a': null,\n"
                                "        'b': 1.10\n"
                                "      }\n"
                                "    }\n"
                                "  ]\n"
                                "}\n";

TEST(formatting_loses_nothing_and_is_done_in_one_pass) {
    char json[4096];
    const char *path = test_write(t, "my scene.json", requote(json, messy));
    bool differed = false;
    assert_ok(rp_scene_format(&t->services, path, RP_FORMAT_CHECK, &differed));
    assert_true(differed);
    expect_file(t, path, messy);
    assert_ok(rp_scene_format(&t->services, path, RP_FORMAT_REWRITE, NULL));
    expect_file(t, path, canonical);
    assert_ok(rp_scene_format(&t->services, path, RP_FORMAT_REWRITE, &differed));
    assert_false(differed);
}

TEST(formatting_that_fails_leaves_the_file_alone) {
    static const char twice[] = SCENE("{'id': 'a', 'id': 'b'}");
    char json[4096];
    const char *path = test_write(t, "scene.json", requote(json, twice));
    assert_int_equal(rp_scene_format(&t->services, path, RP_FORMAT_REWRITE, NULL), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_DUPLICATE_KEY);
    expect_file(t, path, twice);
    bool failed = true;
    for (long n = 1; failed; n++) {
        path = test_write(t, "scene.json", requote(json, messy));
        test_fail_allocation(t, n);
        rp_status status = rp_scene_format(&t->services, path, RP_FORMAT_REWRITE, NULL);
        failed = test_allocation_failed(t);
        assert_int_equal(status != RP_OK, failed);
        expect_file(t, path, failed ? messy : canonical);
        test_forget_diagnostics(t);
    }
}

TEST_MAIN(TEST_CASE(every_kind_of_field_comes_out_as_it_went_in),
          TEST_CASE(a_locale_with_a_decimal_comma_changes_nothing),
          TEST_CASE(fields_accept_other_spellings), TEST_CASE(fields_refuse_what_does_not_fit),
          TEST_CASE(the_dump_shows_all_actors_and_only_what_the_game_owns),
          TEST_CASE(formatting_loses_nothing_and_is_done_in_one_pass),
          TEST_CASE(formatting_that_fails_leaves_the_file_alone))
