// Loading scenes that are valid.
#include "fixture.h"

#include "base/buffer.h"
#include "base/hash.h"

static void assert_actor(rp_world *world, rp_entity entity, const char *id) {
    assert_false(rp_entity_is_null(entity));
    assert_true(rp_entity_equals(entity, rp_actor_find(world, id)));
}

TEST(an_actor_needs_only_an_id) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'a'}")));
    const rp_actor *actor = OF(world, "a", rp_actor);
    assert_string_equal(rp_string_text(world, actor->archetype), "empty");
    assert_int_equal(actor->uid, rp_hash_text("a"));
    assert_true(actor->active && actor->domain == RP_DOMAIN_BOTH);
    rp_transform identity = rp_transform_at((rp_vec3){0});
    assert_memory_equal(OF(world, "a", rp_transform), &identity, sizeof identity);
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

TEST(every_key_of_an_actor_reaches_the_world) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': '木', 'name': 'Дерево', 'uid': 18446744073709551615, "
                                "'active': false, 'domain': 'SERVER', 'parent_id': null, "
                                "'transform': {'position': [1, 2, 3], 'scale': [2, 0, 2], "
                                "'rotation_euler': [10, 20, 30]}},"
                                "{'id': 'b', 'uid': '9007199254740993', 'parent_id': '木', "
                                "'transform': {'rotation': [0, 2, 0, 0]}}")));
    const rp_actor *actor = OF(world, "木", rp_actor);
    assert_string_equal(rp_string_text(world, actor->name), "Дерево");
    assert_true(actor->uid == UINT64_MAX && !actor->active && actor->domain == RP_DOMAIN_SERVER);
    rp_transform expected = {{1, 2, 3}, rp_quat_from_euler((rp_vec3){10, 20, 30}), {2, 0, 2}};
    assert_memory_equal(OF(world, "木", rp_transform), &expected, sizeof expected);
    assert_actor(world, rp_actor_find_uid(world, 9007199254740993), "b");
    assert_true(OF(world, "b", rp_transform)->rotation.y == 1);
    assert_true(OF(world, "b", rp_world_transform)->position.z == 3);
    assert_false(rp_actor_is_active(world, rp_actor_find(world, "b")));
    rp_world_destroy(world);
}

TEST(a_parent_may_come_later_and_siblings_keep_their_file_order) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'leaf', 'parent_id': 'second'},"
                                "{'id': 'first', 'parent_id': 'root'},"
                                "{'id': 'second', 'parent_id': 'root'},"
                                "{'id': 'root'}, {'id': 'third', 'parent_id': 'root'}")));
    rp_entity child = rp_actor_first_child(world, rp_actor_find(world, "root"));
    assert_actor(world, child, "first");
    child = rp_actor_next_sibling(world, child);
    assert_actor(world, child, "second");
    assert_actor(world, rp_actor_first_child(world, child), "leaf");
    assert_actor(world, rp_actor_next_sibling(world, child), "third");
    rp_world_destroy(world);
}

TEST(a_very_deep_chain_loads_from_the_leaf_up) {
    enum {
        DEPTH = 300000
    };
    rp_world *world = make_world(t);
    rp_buffer text = {.allocator = &t->services.allocator};
    rp_buffer_append_text(&text, "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [");
    for (int i = 0; i < DEPTH; i++) {
        rp_buffer_format(&text, "{\"id\": \"%d\", \"parent_id\": \"%d\"},", i, i + 1);
    }
    rp_buffer_format(&text, "{\"id\": \"%d\", \"transform\": {\"position\": [5, 0, 0]}}]}", DEPTH);
    assert_ok(rp_scene_load_text(world, "deep", text.bytes, text.size, NULL));
    assert_int_equal(rp_actor_count(world), DEPTH + 1);
    assert_true(OF(world, "0", rp_world_transform)->position.x == 5);
    rp_buffer_free(&text);
    rp_world_destroy(world);
}

TEST(fields_merge_as_defaults_then_archetype_then_actor) {
    char json[4096];
    rp_world *world = make_world(t);
    const char *path = test_write(t, "my configs/archetypes.json",
                                  requote(json, "{'archetypes': {'orc': {'enemy': {}, 'link': {}, "
                                                "'health': {'maximum': 50, 'label': 'orc'}}}}"));
    assert_ok(rp_scene_load_archetypes(world, path, NULL));
    assert_ok(load(world, SCENE("{'id': 'plain', 'archetype': 'Orc'},"
                                "{'id': 'boss', 'archetype': 'orc', 'removed_components': "
                                "['enemy', 'link'], 'components': {'health': {'maximum': 900}, "
                                "'render': {}}},"
                                "{'id': 'other', 'components': {'vigour': {'most': 0.1}}}")));
    assert_true(OF(world, "plain", Health)->maximum == 50);
    assert_true(RP_HAS(world, rp_actor_find(world, "plain"), Enemy));
    const Health *boss = OF(world, "boss", Health);
    assert_true(boss->maximum == 900 && boss->regeneration == 0);
    assert_string_equal(rp_string_text(world, boss->label), "orc");
    assert_false(RP_HAS(world, rp_actor_find(world, "boss"), Enemy));
    assert_false(RP_HAS(world, rp_actor_find(world, "boss"), Link));
    assert_true(RP_HAS(world, rp_actor_find(world, "boss"), Render));
    assert_true(OF(world, "other", Health)->maximum == 0.1f);
    assert_string_equal(rp_string_text(world, OF(world, "other", Health)->label), "well");
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

TEST(an_unknown_archetype_is_a_placeholder_with_one_warning) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'a', 'archetype': 'emtpy', 'components': {'health': {}}},"
                                "\n{'id': 'b', 'archetype': 'emtpy'}")));
    expect_next(t, RP_CODE_UNKNOWN_ARCHETYPE, 2, "did you mean \"empty\"?");
    assert_int_equal(t->diagnostic_count, 0);
    assert_string_equal(rp_string_text(world, OF(world, "b", rp_placeholder)->archetype), "emtpy");
    assert_string_equal(rp_string_text(world, OF(world, "a", rp_actor)->archetype), "placeholder");
    assert_true(OF(world, "a", Health)->maximum == 100);
    rp_world_destroy(world);
}

TEST(entity_fields_point_forward_and_at_actors_already_in_the_world) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'old'}")));
    assert_ok(load(world, "{'kind': 'reprise.scene', 'version': 1, 'actors': ["
                          "{'id': 'a', 'parent_id': 'old', 'components': {'link': "
                          "{'target': 'z', 'friends': ['a', null, 'old']}}}, {'id': 'z'}],"
                          "'resources': {'rules': {'hero': 'z', 'lives': 5}}}"));
    const Link *link = OF(world, "a", Link);
    size_t count;
    const rp_entity *friends = RP_LIST_ITEMS(world, link->friends, rp_entity, &count);
    assert_actor(world, link->target, "z");
    assert_int_equal(count, 3);
    assert_actor(world, friends[0], "a");
    assert_true(rp_entity_is_null(friends[1]));
    assert_actor(world, friends[2], "old");
    assert_actor(world, rp_actor_parent(world, friends[0]), "old");
    const Rules *rules = RP_GET_RESOURCE(world, Rules);
    assert_actor(world, rules->hero, "z");
    assert_true(rules->lives == 5 && rules->gravity == 10);
    rp_world_destroy(world);
}

TEST(the_order_of_keys_and_the_spelling_of_numbers_make_no_difference) {
    rp_world *first = make_world(t);
    rp_world *second = make_world(t);
    assert_ok(load(first, SCENE("{'id': 'a', 'transform': {'position': [100, 0.5, 0]}, "
                                "'components': {'link': {'target': 'a'}, 'render': {'mesh': 'x'}, "
                                "'health': {'maximum': 5, 'label': 'é'}}}")));
    assert_ok(load(second,
                   "\xef\xbb\xbf// note\r\n{'actors': [{'components': {'health': {'label': "
                   "'\\u00e9', 'maximum': 5.0}, 'render': {'mesh': 'x'}, 'link': {'target': "
                   "'a'}}, 'transform': {'position': [1E2, 5e-1, 0.0,]}, 'id': 'a'}], "
                   "'version': 1.0, 'kind': 'com.hikari.scene'}"));
    assert_int_equal(rp_world_hash(first), rp_world_hash(second));
    rp_world_destroy(first);
    rp_world_destroy(second);
}

TEST(keys_that_the_engine_does_not_act_on_warn_only_where_that_changes_the_game) {
    rp_world *world = make_world(t);
    assert_ok(load(world,
                   "{'kind': 'com.hikari.scene', 'version': 1, 'id': 'hill', 'name': 'Hill',"
                   "'environment': {'source': 'skybox', 'skybox': {'primary': 'asset://./sky', "
                   "'color': [1, 1, 1, 1], 'blend': 0}, 'atmosphere': {'time_of_day': 6, "
                   "'sun_light_id': 'sun'}}, 'partition': {'enabled': true, 'cell_size': [8, 0, 8],"
                   "'grids': [{'name': 'big', 'cell_size': [32, 0, 32], 'load_radius': 1}]},\n"
                   "'packs': ['art'], 'actors': [{'id': 'sun', 'partition': {'pinned': true}, "
                   "'tags': []},\n{'id': 'hat', 'parent_id': 'sun', 'parent_joint': 'head', "
                   "'tags': ['a'],\n'prefab': 'asset://./hat'}, {'id': 'b', 'tags': ['b']}]}"));
    expect_next(t, RP_CODE_IGNORED_KEY, 2, "\"packs\"");
    expect_next(t, RP_CODE_UNKNOWN_TAG, 3, "\"a\"");
    expect_next(t, RP_CODE_UNKNOWN_PREFAB, 4, "loads as a plain actor");
    expect_next(t, RP_CODE_UNKNOWN_TAG, 4, "\"b\"");
    assert_int_equal(t->diagnostic_count, 0);
    assert_int_equal(rp_actor_count(world), 3);
    rp_world_destroy(world);
}

TEST(a_piece_of_a_scene_loads_by_itself_with_a_warning) {
    static const char *const pieces[] = {
        "{'actors': [{'id': 'a'}]}",
        "[{'id': 'b'}, {'id': 'c'}]",
        "{'id': 'd', 'archetype': 'empty'}",
        "{'components': {'health': {}}}",
        "{'environment': {'source': 'atmosphere'}}",
    };
    rp_world *world = make_world(t);
    for (size_t i = 0; i < RP_COUNT(pieces); i++) {
        assert_ok(load(world, pieces[i]));
        expect_next(t, RP_CODE_MISSING_KEY, 1, "no \"kind\"");
    }
    assert_int_equal(rp_actor_count(world), 5);
    rp_world_destroy(world);
}

static void check_asset(void *user, rp_scene_site *site, const char *address) {
    ++*(int *)user;
    rp_scene_site_report(site, NULL, RP_SEVERITY_WARNING, RP_CODE_MISSING_ASSET, "no %s", address);
}

static void check_component(void *user, rp_scene_site *site, const rp_type *type,
                            const void *value) {
    (void)user;
    if (strcmp(type->name, "render") == 0 && rp_scene_site_has(site, "mesh") &&
        ((const Render *)value)->model.key) {
        rp_scene_site_report(site, "model", RP_SEVERITY_ERROR, RP_CODE_CONFLICTING_KEYS, "both");
    }
}

TEST(the_caller_checks_assets_and_components_at_their_places) {
    rp_world *world = make_world(t);
    int assets = 0;
    rp_scene_checks checks = {.asset = check_asset, .component = check_component, .user = &assets};
    assert_int_equal(
        load_checked(world,
                     SCENE("{'id': 'a', 'components': {'render': {'mesh': 'x', 'material': ''}}},\n"
                           "{'id': 'b', 'components': {'render': {'mesh': 'x', 'material': 'y',\n"
                           "'model': 'x'}}}"),
                     &checks),
        RP_BAD_INPUT);
    assert_int_equal(assets, 2);
    assert_int_equal(expect_next(t, RP_CODE_MISSING_ASSET, 2, "no x").column, 47);
    expect_next(t, RP_CODE_MISSING_ASSET, 3, "no y");
    expect_next(t, RP_CODE_CONFLICTING_KEYS, 4, "both");
    assert_int_equal(rp_actor_count(world), 0);
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(an_actor_needs_only_an_id), TEST_CASE(every_key_of_an_actor_reaches_the_world),
          TEST_CASE(a_parent_may_come_later_and_siblings_keep_their_file_order),
          TEST_CASE(a_very_deep_chain_loads_from_the_leaf_up),
          TEST_CASE(fields_merge_as_defaults_then_archetype_then_actor),
          TEST_CASE(an_unknown_archetype_is_a_placeholder_with_one_warning),
          TEST_CASE(entity_fields_point_forward_and_at_actors_already_in_the_world),
          TEST_CASE(the_order_of_keys_and_the_spelling_of_numbers_make_no_difference),
          TEST_CASE(keys_that_the_engine_does_not_act_on_warn_only_where_that_changes_the_game),
          TEST_CASE(a_piece_of_a_scene_loads_by_itself_with_a_warning),
          TEST_CASE(the_caller_checks_assets_and_components_at_their_places))
