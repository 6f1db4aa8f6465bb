// Prefabs: their files, and instances that are placed in scenes or spawned.
#include "base/memory.h"
#include "fixture.h"
#include "reprise/prefab.h"
#include "reprise/tag.h"
#include "world/lifecycle.h"

#include <stdio.h>

/// A prefab whose actors start on line 2.
#define PREFAB(actors) "{'kind': 'reprise.prefab', 'version': 1, 'actors': [\n" actors "]}"

static rp_status load_prefabs(test *t, rp_world *world) {
    return rp_scene_load_prefabs(world, test_path(t, "prefabs"), NULL);
}

static void write_cart(test *t) {
    write_json(t, "prefabs/parts/wheel.json",
               PREFAB("{'id': 'hub', 'parent_id': 'rim', 'name': 'Hub', 'tags': ['metal'],"
                      " 'components': {'health': {'maximum': 5, 'label': 'iron'},"
                      " 'link': {'target': 'rim'}}},"
                      "{'id': 'rim', 'name': 'Wheel', 'transform': {'scale': [2, 2, 2],"
                      " 'rotation_euler': [0, 90, 0]}, 'components': {'enemy': {}}}"));
    write_json(t, "prefabs/cart.json",
               PREFAB("{'id': 'body', 'name': 'Cart', 'components': {'health': {'maximum': 50},"
                      " 'link': {'target': 'left/hub', 'friends': ['right', null, 'body']}}},"
                      "{'id': 'left', 'prefab': 'parts/wheel', 'parent_id': 'body',"
                      " 'transform': {'position': [-1, 0, 0]}},"
                      "{'id': 'right', 'prefab': 'parts/wheel', 'parent_id': 'body', 'overrides':"
                      " {'hub': {'components': {'health': {'regeneration': 3},"
                      " 'link': {'friends': ['left/hub']}}}}}"));
}

static rp_world *make_cart_world(test *t) {
    rp_world *world = make_world(t);
    write_cart(t);
    assert_ok(rp_tag_define(world, &(rp_tag){.id = "metal"}));
    assert_ok(load_prefabs(t, world));
    assert_int_equal(t->diagnostic_count, 0);
    return world;
}

static rp_entity inner(rp_world *world, rp_entity instance, const char *id) {
    rp_entity actor = rp_prefab_find_actor(world, instance, id);
    require(!rp_entity_is_null(actor));
    return actor;
}

#define assert_same(a, b) assert_true(rp_entity_equals(a, b))

static void expect_own_references(rp_world *world, rp_entity cart) {
    rp_entity left = inner(world, cart, "left");
    rp_entity left_hub = inner(world, cart, "left/hub");
    const Link *right_hub = RP_GET(world, inner(world, cart, "right/hub"), Link);
    size_t count;
    const rp_entity *friends =
        RP_LIST_ITEMS(world, RP_GET(world, cart, Link)->friends, rp_entity, &count);
    require(count == 3 && rp_entity_is_null(friends[1]));
    assert_same(friends[0], inner(world, cart, "right"));
    assert_same(friends[2], cart);
    assert_same(RP_GET(world, cart, Link)->target, left_hub);
    assert_same(RP_GET(world, left_hub, Link)->target, left);
    assert_same(right_hub->target, inner(world, cart, "right"));
    assert_same(RP_LIST_ITEMS(world, right_hub->friends, rp_entity, &count)[0], left_hub);
    assert_same(inner(world, left, "hub"), left_hub);
    assert_same(rp_actor_parent(world, left_hub), left);
}

TEST(each_instance_refers_to_its_own_actors) {
    rp_world *world = make_cart_world(t);
    assert_ok(load(world, SCENE("{'id': 'waits', 'prefab': 'cart', 'parent_id': 'placed/left'},"
                                "{'id': 'placed', 'prefab': 'cart'}")));
    assert_ok(rp_world_reclaim(world));
    rp_world_enter(world, RP_WORLD_STAGING);
    rp_entity in_hook = rp_prefab_spawn(world, "cart", NULL);
    expect_own_references(world, in_hook);
    assert_ok(rp_world_leave(world));
    expect_own_references(world, in_hook);
    expect_own_references(world, rp_actor_find(world, "placed"));
    expect_own_references(world, rp_actor_find(world, "waits"));
    assert_int_equal(rp_actor_count(world), 15);
    assert_int_equal(RP_GET(world, inner(world, in_hook, "left"), rp_actor)->id.key, 0);
    assert_string_equal(rp_string_text(world, OF(world, "placed/left", rp_instance)->prefab),
                        "parts/wheel");
    rp_world_destroy(world);
}

TEST(a_scene_overrides_single_fields_through_nesting) {
    rp_world *world = make_cart_world(t);
    assert_ok(load(
        world, SCENE("{'id': 'a', 'prefab': 'cart', 'tags': ['metal'], 'name': 'Mine',"
                     " 'components': {'health': {'label': 'new'}}, 'overrides': {"
                     " 'left': {'active': false, 'removed_components': ['enemy'],"
                     "  'transform': {'rotation_euler': [0, 0, 0]}},"
                     " 'right/hub': {'removed_tags': ['metal'],"
                     "  'components': {'health': {'maximum': 9}, 'link': {'target': 'flag'}}}}},"
                     "{'id': 'flag', 'parent_id': 'a/left/hub', 'components': {'link': {'target': "
                     "'b/left'}}},"
                     "{'id': 'b', 'prefab': 'cart', 'removed_components': ['link']}")));
    const Health *hub = OF(world, "a/right/hub", Health);
    require(hub->maximum == 9 && hub->regeneration == 3);
    assert_string_equal(rp_string_text(world, hub->label), "iron");
    require(OF(world, "a", Health)->maximum == 50 &&
            OF(world, "b/right/hub", Health)->maximum == 5);
    const rp_transform *left = OF(world, "a/left", rp_transform);
    require(left->position.x == -1 && left->scale.x == 2 && left->rotation.w == 1);
    assert_false(RP_HAS(world, rp_actor_find(world, "a/left"), Enemy));
    assert_true(RP_HAS(world, rp_actor_find(world, "b/left"), Enemy));
    assert_false(RP_HAS(world, rp_actor_find(world, "b"), Link));
    assert_false(rp_actor_is_active(world, rp_actor_find(world, "flag")));
    assert_same(OF(world, "a/right/hub", Link)->target, rp_actor_find(world, "flag"));
    assert_same(OF(world, "flag", Link)->target, rp_actor_find(world, "b/left"));
    assert_same(rp_actor_find_named(world, "Mine"), rp_actor_find(world, "a"));
    assert_same(rp_actor_find_named(world, "Cart"), rp_actor_find(world, "b"));
    assert_false(rp_tag_has(world, rp_actor_find(world, "a/right/hub"), "metal"));
    assert_int_equal(rp_actor_find_all_tagged(world, "metal", NULL, 0), 4);
    rp_world_destroy(world);
}

TEST(spawning_gives_the_world_that_placing_does) {
    rp_world *placed = make_cart_world(t);
    rp_world *spawned = make_cart_world(t);
    assert_ok(
        load(placed, SCENE("{'id': 'a', 'uid': 7, 'prefab': 'cart', 'transform': "
                           "{'position': [1, 2, 3]}, 'components': {'health': {'label': 'x'}},"
                           "'overrides': {'left': {'active': false, 'removed_components': "
                           "['enemy']}, 'right/hub': {'components': {'health': {'max': 8}}}}}")));
    rp_prefab_spawn(spawned, "cart",
                    &(rp_actor_desc){.id = "a",
                                     .uid = 7,
                                     .position = {1, 2, 3},
                                     RP_OVERRIDES({"right/hub:health.maximum", RP_NUMBER(1)},
                                                  {"left:enemy", RP_BOOL(false)},
                                                  {"health.label", RP_TEXT("x")},
                                                  {"left:actor.active", RP_BOOL(false)},
                                                  {"right/hub:health.maximum", RP_NUMBER(8)})});
    assert_ok(rp_world_update_transforms(spawned));
    assert_int_equal(rp_world_hash(placed), rp_world_hash(spawned));
    rp_world_destroy(placed);
    rp_world_destroy(spawned);
}

TEST(an_override_leaves_the_other_fields_of_an_archetype) {
    rp_world *world = make_world(t);
    rp_component_value parts[] = {RP_VALUE(Health, .maximum = 30, .regeneration = 2),
                                  RP_DEFAULT(Enemy)};
    assert_ok(rp_archetype_define(world, "orc", parts, RP_COUNT(parts)));
    rp_entity orc = rp_actor_spawn(
        world,
        &(rp_actor_desc){.id = "a",
                         .archetype = "orc",
                         .position = {1, 0, 0},
                         RP_OVERRIDES({"health.maximum", RP_NUMBER(5)}, {"enemy", RP_BOOL(false)},
                                      {"transform.position.y", RP_NUMBER(4)},
                                      {"render.mesh", RP_TEXT("asset://./x")})});
    rp_actor_spawn(world, &(rp_actor_desc){.id = "b", .archetype = "orc"});
    require(OF(world, "a", Health)->maximum == 5 && OF(world, "a", Health)->regeneration == 2);
    require(OF(world, "b", Health)->maximum == 30);
    rp_vec3 position = OF(world, "a", rp_world_transform)->position;
    require(position.x == 1 && position.y == 4);
    require(!RP_HAS(world, orc, Enemy) && RP_HAS(world, orc, Render));
    rp_world_destroy(world);
}

TEST(a_spawn_that_is_refused_leaves_no_trace) {
    rp_world *world = make_cart_world(t);
    rp_actor_spawn(world, &(rp_actor_desc){.id = "a/right/hub"});
    char long_id[1020] = "";
    memset(long_id, 'x', sizeof long_id - 1);
    const struct {
        const char *prefab;
        rp_actor_desc desc;
        rp_code code;
        const char *part;
    } cases[] = {
        {"wheel", {0}, RP_CODE_UNKNOWN_PREFAB, "did you mean \"parts/wheel\""},
        {NULL, {0}, RP_CODE_UNKNOWN_PREFAB, "no prefab"},
        {"cart", {.id = "a"}, RP_CODE_DUPLICATE_ID, "a/right/hub"},
        {"cart", {.id = long_id}, RP_CODE_LIMIT_EXCEEDED, "1023"},
        {"cart", {.archetype = "empty"}, RP_CODE_BAD_ARGUMENT, "archetype"},
        {"cart", {.tags = "wood"}, RP_CODE_UNKNOWN_TAG, "wood"},
        {"cart", {RP_OVERRIDES({"lift:enemy", {0}})}, RP_CODE_MISSING_ACTOR, "mean \"left\""},
        {"cart",
         {RP_OVERRIDES({"right/hub:health.maximum", RP_NUMBER(0)})},
         RP_CODE_OUT_OF_RANGE,
         "0.1"},
        {"cart",
         {RP_OVERRIDES({"left:rules.lives", RP_NUMBER(1)})},
         RP_CODE_ACCESS_DENIED,
         "resource"},
        {"cart", {RP_OVERRIDES({"transform", RP_BOOL(false)})}, RP_CODE_ACCESS_DENIED, "every"},
        {"cart", {RP_OVERRIDES({"actor.uid", RP_NUMBER(1)})}, RP_CODE_ACCESS_DENIED, "manages"},
        {"cart", {RP_OVERRIDES({NULL, {0}})}, RP_CODE_UNKNOWN_COMPONENT, "path"},
    };
    uint64_t hash = rp_world_hash(world);
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_true(rp_entity_is_null(rp_prefab_spawn(world, cases[i].prefab, &cases[i].desc)));
        expect_next(t, cases[i].code, 0, cases[i].part);
    }
    rp_actor_desc orphan = {.parent = {99, 1}};
    assert_true(rp_entity_is_null(rp_prefab_spawn(world, "cart", &orphan)));
    assert_int_equal(rp_world_hash(world), hash);
    rp_world_destroy(world);
}

TEST(a_variant_keeps_the_inner_ids_of_its_base) {
    write_json(t, "prefabs/big.json",
               PREFAB("{'id': 'base', 'prefab': 'cart', 'components': {'health': {'maximum': 70}}},"
                      "{'id': 'roof', 'parent_id': 'base/left'}"));
    rp_world *world = make_cart_world(t);
    rp_entity big = rp_prefab_spawn(world, "big", &(rp_actor_desc){.id = "x"});
    expect_own_references(world, big);
    require(OF(world, "x", Health)->maximum == 70);
    assert_same(rp_actor_parent(world, rp_actor_find(world, "x/roof")), inner(world, big, "left"));
    rp_world_destroy(world);
}

TEST(loading_prefabs_leaves_a_populated_world_as_it_was) {
    rp_world *world = make_world(t);
    write_cart(t);
    assert_ok(rp_tag_define(world, &(rp_tag){.id = "metal"}));
    assert_ok(load(world, SCENE("{'id': 'body', 'name': 'Hub', 'tags': ['metal'], "
                                "'components': {'link': {'target': 'body'}}}")));
    RP_EDIT_RESOURCE(world, Rules)->lives = 9;
    rp_entity body = rp_actor_find_named(world, "Hub");
    uint64_t hash = rp_world_hash(world);
    assert_ok(load_prefabs(t, world));
    assert_int_equal(rp_world_hash(world), hash);
    assert_same(OF(world, "body", Link)->target, body);
    assert_same(rp_actor_find_named(world, "Hub"), body);
    assert_true(rp_tag_has(world, body, "metal"));
    rp_world_destroy(world);
}

TEST(a_prefab_can_be_made_from_living_actors) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'far'}, {'id': 'gun', 'parent_id': 'far', 'components': "
                                "{'link': {'target': 'far', 'friends': ['gun/tip']}}},"
                                "{'id': 'gun/tip', 'parent_id': 'gun'}")));
    rp_entity gun = rp_actor_find(world, "gun");
    rp_actor_spawn(world, &(rp_actor_desc){.parent = gun});
    assert_ok(rp_prefab_define(world, "gun", gun));
    assert_int_equal(rp_prefab_define(world, "gun", gun), RP_BAD_INPUT);
    expect_next(t, RP_CODE_BAD_DECLARATION, 0, "name of its own");
    rp_entity copy = rp_prefab_spawn(world, "gun", NULL);
    size_t count;
    const Link *link = RP_GET(world, copy, Link);
    assert_true(rp_entity_is_null(link->target));
    assert_same(RP_LIST_ITEMS(world, link->friends, rp_entity, &count)[0],
                inner(world, copy, "tip"));
    assert_int_equal(rp_actor_count(world), 7);
    rp_world_destroy(world);
}

TEST(errors_name_the_file_and_the_line_of_the_prefab) {
    write_json(t, "prefabs/a.json", PREFAB("{'id': 'a', 'prefab': 'b'}"));
    write_json(t, "prefabs/b.json", PREFAB("{'id': 'b', 'prefab': 'c'}"));
    write_json(t, "prefabs/c.json", PREFAB("{'id': 'c'},\n{'id': 'd', 'prefab': 'b'}"));
    write_json(t, "prefabs/d.json", PREFAB("{'id': 'd', 'prefab': 'd'}"));
    write_json(t, "prefabs/e.json", PREFAB(""));
    write_json(t, "prefabs/f.json", PREFAB("{'id': 'one'},\n{'id': 'two'}"));
    write_json(t, "prefabs/good.json", PREFAB("{'id': 'r'}, {'id': 'arm', 'parent_id': 'r'}"));
    write_json(t, "prefabs/h.json",
               PREFAB("{'id': 'r', 'prefab': 'good', 'overrides': {'arn': {},\n"
                      "'arm': {'parent_id': 'r', 'components': {'link': {'target': 'out'}}}}},\n"
                      "{'id': 'r/arm', 'prefab': 'goof'}"));
    write_json(t, "prefabs/i.json",
               PREFAB("{'id': 'r', 'prefab': 'good'}, {'id': 'arm', 'parent_id': 'r'}"));
    rp_world *world = make_world(t);
    assert_int_equal(load_prefabs(t, world), RP_BAD_INPUT);
    test_diagnostic cycle = expect_next(t, RP_CODE_PREFAB_CYCLE, 3, ": \"b\" -> \"c\" -> \"b\"");
    assert_contains(cycle.file, "prefabs/c.json");
    assert_int_equal(cycle.column, 23);
    expect_next(t, RP_CODE_PREFAB_CYCLE, 2, "\"d\" -> \"d\"");
    expect_next(t, RP_CODE_MISSING_ACTOR, 1, "at least one actor");
    expect_next(t, RP_CODE_MISSING_PARENT, 3, "one root");
    expect_next(t, RP_CODE_MISSING_ACTOR, 2, "did you mean \"arm\"");
    expect_next(t, RP_CODE_CONFLICTING_KEYS, 3, "\"parent_id\"");
    expect_next(t, RP_CODE_MISSING_ACTOR, 3, "\"out\"");
    expect_next(t, RP_CODE_DUPLICATE_ID, 4, "r/arm");
    expect_next(t, RP_CODE_UNKNOWN_PREFAB, 4, "did you mean \"good\"");
    assert_contains(expect_next(t, RP_CODE_DUPLICATE_ID, 0, "\"arm\"").file, "prefabs/i.json");
    assert_string_equal(rp_prefab_name_at(world, 0), "good");
    assert_null(rp_prefab_name_at(world, 1));
    rp_world_destroy(world);
}

// Each of `levels` prefabs holds the next, once or twice.
static void expect_nesting_refused(test *t, int levels, bool doubles, const char *part) {
    for (int level = 0; level <= levels; level++) {
        char name[40], text[400];
        snprintf(name, sizeof name, "prefabs/%d.json", level);
        snprintf(text, sizeof text,
                 PREFAB("{'id': 'r'}, {'id': 'a', 'parent_id': 'r', 'prefab': '%d'},"
                        "{'id': 'b', 'parent_id': 'r', '%s': '%d'}"),
                 level + 1, doubles ? "prefab" : "name", level + 1);
        write_json(t, name, level < levels ? text : PREFAB("{'id': 'r'}"));
    }
    rp_world *world = make_world(t);
    assert_int_equal(load_prefabs(t, world), RP_BAD_INPUT);
    expect_next(t, RP_CODE_LIMIT_EXCEEDED, 2, part);
    assert_int_equal(rp_actor_count(world), 0);
    test_forget_diagnostics(t);
    rp_world_destroy(world);
}

TEST(nesting_is_bounded_in_size_and_in_depth) {
    expect_nesting_refused(t, 40, true, "past its limit of 65536");
    expect_nesting_refused(t, 70, false, "at most 64 deep");
}

static rp_status use_prefabs(test *t, rp_world *world) {
    RP_TRY(rp_scene_load_tags(world, test_path(t, "tags.json")));
    RP_TRY(load_prefabs(t, world));
    RP_TRY(load(world, SCENE("{'id': 'a', 'prefab': 'cart', 'removed_tags': ['metal']}")));
    rp_actor_desc desc = {
        .id = "b", .tags = "metal", RP_OVERRIDES({"left/hub:link.friends[0]", RP_TEXT("a")})};
    bool is_made = !rp_entity_is_null(rp_prefab_spawn(world, "cart", &desc));
    return is_made && rp_actor_find_all_named(world, "Hub", NULL, 0) == 4 ? RP_OK
                                                                          : RP_OUT_OF_MEMORY;
}

TEST(any_allocation_may_fail_and_leaves_no_half_of_an_instance) {
    write_cart(t);
    write_json(t, "tags.json", "{'tags': [{'id': 'metal', 'was': ['iron']}]}");
    for (long n = 1;; n++) {
        rp_world *world = make_world(t);
        test_fail_allocation(t, n);
        rp_status status = use_prefabs(t, world);
        bool failed = test_allocation_failed(t);
        assert_int_equal(rp_actor_count(world) % 5, 0);
        assert_true(status == RP_OK ? rp_actor_count(world) == 10 : t->diagnostic_count > 0);
        test_forget_diagnostics(t);
        rp_world_destroy(world);
        if (!failed) {
            assert_ok(status);
            return;
        }
    }
}

TEST(spawning_over_and_over_allocates_nothing) {
    rp_world *world = make_cart_world(t);
    long before = 0;
    for (int i = 0; i < 20; i++) {
        before = i == 10 ? t->allocations : before;
        rp_actor_desc desc = {RP_OVERRIDES({"hub:health.maximum", RP_NUMBER(1 + i)})};
        rp_entity wheel = rp_prefab_spawn(world, "parts/wheel", &desc);
        assert_same(rp_actor_find_named(world, "Wheel"), wheel);
        assert_ok(rp_entity_despawn(world, wheel));
    }
    assert_int_equal(t->allocations, before);
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(each_instance_refers_to_its_own_actors),
          TEST_CASE(a_scene_overrides_single_fields_through_nesting),
          TEST_CASE(spawning_gives_the_world_that_placing_does),
          TEST_CASE(an_override_leaves_the_other_fields_of_an_archetype),
          TEST_CASE(a_spawn_that_is_refused_leaves_no_trace),
          TEST_CASE(a_variant_keeps_the_inner_ids_of_its_base),
          TEST_CASE(loading_prefabs_leaves_a_populated_world_as_it_was),
          TEST_CASE(a_prefab_can_be_made_from_living_actors),
          TEST_CASE(errors_name_the_file_and_the_line_of_the_prefab),
          TEST_CASE(nesting_is_bounded_in_size_and_in_depth),
          TEST_CASE(any_allocation_may_fail_and_leaves_no_half_of_an_instance),
          TEST_CASE(spawning_over_and_over_allocates_nothing))
