// Scenes that must not load, and the world afterwards.
#include "fixture.h"

#include <stdio.h>

static void expect_refused(rp_world *world, const char *text) {
    uint64_t before = rp_world_hash(world);
    assert_int_equal(load(world, text), RP_BAD_INPUT);
    assert_int_equal(rp_world_hash(world), before);
}

TEST(all_errors_come_at_once_in_file_order_and_the_world_is_untouched) {
    rp_world *world = make_world(t);
    expect_refused(
        world,
        SCENE("{'id': 'crate', 'uid': 7, 'parent_id': 'grund'},\n"
              "{'id': 'crate'},\n"
              "{'id': 'ground', 'uid': '7', 'activ': true},\n"
              "{'name': 'no id'}, 5,\n"
              "{'id': 'a', 'components': {'health': {'maximum': 0, 'regeneration': 1e999}}},\n"
              "{'id': 'b', 'components': {'link': {'friends': ['a', 'nobody', 3]}}},\n"
              "{'id': 'c', 'transform': {'rotation': [0, 0, 0, 1], 'rotation_euler': "
              "[0, 0, 0], 'scale': [1, 1]}},\n"
              "{'id': '', 'uid': 0, 'domain': 'cloud', 'tags': 'x'}"));
    expect_next(t, RP_CODE_MISSING_PARENT, 2, "did you mean \"ground\"?");
    expect_next(t, RP_CODE_DUPLICATE_ID, 3, "\"crate\", first used at line 2");
    expect_next(t, RP_CODE_DUPLICATE_ID, 4, "uid 7, first used at line 2");
    expect_next(t, RP_CODE_UNKNOWN_KEY, 4, "did you mean \"active\"?");
    expect_next(t, RP_CODE_MISSING_KEY, 5, "an item of \"actors\" needs the key \"id\"");
    expect_next(t, RP_CODE_WRONG_TYPE, 5, "must be an object, not 5");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 6, "from 0.1 to 1000, not 0");
    expect_next(t, RP_CODE_NOT_FINITE, 6, "1e999");
    expect_next(t, RP_CODE_MISSING_ACTOR, 7, "nobody");
    expect_next(t, RP_CODE_WRONG_TYPE, 7, "an actor's id or null");
    expect_next(t, RP_CODE_CONFLICTING_KEYS, 8, "not both");
    expect_next(t, RP_CODE_WRONG_TYPE, 8, "an array of 3 numbers");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 9, "empty");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 9, "at least 1");
    expect_next(t, RP_CODE_UNKNOWN_CHOICE, 9, "\"Both\", \"Client\" or \"Server\"");
    expect_next(t, RP_CODE_WRONG_TYPE, 9, "\"tags\"");
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

TEST(an_error_after_many_good_actors_undoes_them_all) {
    static const char *const endings[] = {"{'id': 'a'}", "{'id': 'c', 'uid': 5}", "{'id': 'c' 1}"};
    static const rp_code codes[] = {RP_CODE_DUPLICATE_ID, RP_CODE_DUPLICATE_ID, RP_CODE_BAD_SYNTAX};
    rp_world *world = make_world(t);
    for (size_t i = 0; i < RP_COUNT(endings); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'kind': 'reprise.scene', 'version': 1, 'resources': {'rules': {'lives': 1}}, "
                 "'actors': [{'id': 'a', 'uid': 5}, {'id': 'b', 'parent_id': 'a'},\n%s]}",
                 endings[i]);
        expect_refused(world, text);
        expect_next(t, codes[i], 2, i < 2 ? "first used at line 1" : "comma");
        assert_int_equal(t->diagnostic_count, 0);
        assert_true(rp_entity_is_null(rp_actor_find(world, "a")));
    }
    rp_world_destroy(world);
}

TEST(each_cycle_is_reported_once_with_its_actors) {
    rp_world *world = make_world(t);
    expect_refused(world, SCENE("{'id': 'below', 'parent_id': 'c'},\n"
                                "{'id': 'a', 'parent_id': 'b'}, {'id': 'b', 'parent_id': 'c'},\n"
                                "{'id': 'c', 'parent_id': 'a'}, {'id': 'fine'},\n"
                                "{'id': 'self', 'parent_id': 'self'}"));
    expect_next(t, RP_CODE_PARENT_CYCLE, 3, "\"a\" -> \"b\" -> \"c\" -> \"a\"");
    expect_next(t, RP_CODE_PARENT_CYCLE, 5, "\"self\" -> \"self\"");
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

TEST(an_id_or_uid_that_the_world_has_is_refused) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'a', 'uid': 5}")));
    expect_refused(world, SCENE("{'id': 'a'},\n{'id': 'b', 'uid': 5}"));
    expect_next(t, RP_CODE_DUPLICATE_ID, 2, "already in the world");
    expect_next(t, RP_CODE_DUPLICATE_ID, 3, "already in the world");
    rp_world_destroy(world);
}

TEST(components_that_a_file_cannot_set_are_refused_and_unknown_ones_only_warn) {
    rp_world *world = make_world(t);
    expect_refused(world,
                   SCENE("{'id': 'a', 'components': {'transform': {},\n'actor': {},\n'rules': {},\n"
                         "'helth': {}, 'enemy': {},\n'health': {'max': 1, 'maximum': 2,\n'stun': 1,"
                         "\n'lable': ''},\n'vigour': {}},\n'removed_components': ['enemy']}"));
    expect_next(t, RP_CODE_ACCESS_DENIED, 2, "beside its \"id\"");
    expect_next(t, RP_CODE_ACCESS_DENIED, 3, "managed by the engine");
    expect_next(t, RP_CODE_WRONG_TYPE, 4, "is a resource");
    assert_int_equal(expect_next(t, RP_CODE_UNKNOWN_COMPONENT, 5, "\"health\"?").severity,
                     RP_SEVERITY_WARNING);
    expect_next(t, RP_CODE_CONFLICTING_KEYS, 6, "the same field");
    expect_next(t, RP_CODE_IGNORED_KEY, 7, "transient");
    expect_next(t, RP_CODE_UNKNOWN_KEY, 8, "did you mean \"label\"?");
    expect_next(t, RP_CODE_CONFLICTING_KEYS, 9, "listed twice");
    expect_next(t, RP_CODE_CONFLICTING_KEYS, 10, "\"removed_components\"");
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

TEST(what_is_no_scene_or_too_new_is_refused) {
    rp_world *world = make_world(t);
    static const char *const others[] = {"{}", "[]", "7", "{'name': 'package'}", "{'kind': 'x'}"};
    for (size_t i = 0; i < RP_COUNT(others); i++) {
        expect_refused(world, others[i]);
        expect_next(t, RP_CODE_WRONG_KIND, 1, "reprise.scene");
    }
    expect_refused(world, "{'kind': 'reprise.scene', 'version': 2, 'actors': 'new form'}");
    expect_next(t, RP_CODE_NEWER_VERSION, 1, "version 2");
    assert_int_equal(rp_scene_load(world, test_path(t, "none.json"), NULL), RP_IO_FAILED);
    take_diagnostic(t, RP_CODE_CANNOT_READ);
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

TEST(a_file_of_archetypes_with_an_error_defines_none) {
    char json[4096];
    rp_world *world = make_world(t);
    const char *path = test_write(t, "archetypes.json",
                                  requote(json, "{'archetypes': {'fine': {},\n'empty': {},\n"
                                                "'orc': {'health': {'maximum': true}}}}"));
    assert_int_equal(rp_scene_load_archetypes(world, path, NULL), RP_BAD_INPUT);
    expect_next(t, RP_CODE_DUPLICATE_ID, 2, "already defined");
    expect_next(t, RP_CODE_WRONG_TYPE, 3, "a number, not true");
    assert_ok(rp_archetype_define(world, "fine", NULL, 0));
    rp_world_destroy(world);
}

static void fail_each_step(test *t, bool is_on_disk) {
    static const char scene[] =
        "{'kind': 'reprise.scene', 'version': 1, 'resources': {'rules': {'lives': 9, 'hero': 'c'}},"
        "'actors': [{'id': 'early', 'components': {'link': {'target': 'b'}}},"
        "{'id': 'a', 'uid': 1, 'parent_id': 'c', 'archetype': 'lost', 'typo': 1, "
        "'components': {'link': {'friends': ['c', 'old']}, 'health': {'label': 'new'}}},"
        "{'id': 'b', 'archetype': 'orc', 'active': false, 'removed_components': ['enemy']},"
        "{'id': 'c', 'name': 'Sea', 'parent_id': 'old', 'components': {'render': {'mesh': 'm'}}}]}";
    char json[4096];
    const char *path = test_write(t, "scene.json", requote(json, scene));
    uint64_t loaded = 0;
    bool failed = true;
    for (long n = 0; failed; n++) {
        rp_world *world = make_world(t);
        assert_ok(rp_archetype_define(world, "orc", &RP_DEFAULT(Enemy), 1));
        assert_ok(load(world, SCENE("{'id': 'old'}")));
        uint64_t before = rp_world_hash(world);
        (is_on_disk ? test_fail_file_operation : test_fail_allocation)(t, n);
        rp_status status = rp_scene_load(world, path, NULL);
        failed = (is_on_disk ? test_file_operation_failed : test_allocation_failed)(t) || n == 0;
        if (status != RP_OK) {
            assert_int_equal(status, is_on_disk ? RP_IO_FAILED : RP_OUT_OF_MEMORY);
            take_diagnostic(t, is_on_disk ? RP_CODE_CANNOT_READ : RP_CODE_OUT_OF_MEMORY);
            assert_int_equal(rp_world_hash(world), before);
            assert_ok(rp_scene_load(world, path, NULL));
        }
        loaded = n == 0 ? rp_world_hash(world) : loaded;
        assert_int_equal(rp_world_hash(world), loaded);
        test_forget_diagnostics(t);
        rp_world_destroy(world);
    }
}

TEST(when_any_step_fails_the_world_is_as_it_was_and_can_load_again) {
    fail_each_step(t, false);
    fail_each_step(t, true);
}

TEST(a_key_at_the_wrong_level_or_with_half_its_name_gets_the_right_hint) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'a', 'position': [1, 2, 3], 'parent': 'b'}")));
    expect_next(t, RP_CODE_UNKNOWN_KEY, 2, "put it inside \"transform\"");
    expect_next(t, RP_CODE_UNKNOWN_KEY, 2, "did you mean \"parent_id\"?");
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(a_key_at_the_wrong_level_or_with_half_its_name_gets_the_right_hint),
          TEST_CASE(all_errors_come_at_once_in_file_order_and_the_world_is_untouched),
          TEST_CASE(an_error_after_many_good_actors_undoes_them_all),
          TEST_CASE(each_cycle_is_reported_once_with_its_actors),
          TEST_CASE(an_id_or_uid_that_the_world_has_is_refused),
          TEST_CASE(components_that_a_file_cannot_set_are_refused_and_unknown_ones_only_warn),
          TEST_CASE(what_is_no_scene_or_too_new_is_refused),
          TEST_CASE(a_file_of_archetypes_with_an_error_defines_none),
          TEST_CASE(when_any_step_fails_the_world_is_as_it_was_and_can_load_again))
