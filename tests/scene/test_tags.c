// The tag catalogue, tags on actors, and finding actors by tag and by name.
#include "fixture.h"
#include "reprise/tag.h"
#include "world/lifecycle.h"

#include <stdio.h>

RP_TAG(Boss, "boss");

#define TAGS "['enemy', {'id': 'boss', 'label': 'Big boss', 'was': ['chief']}, 'loot']"

static rp_status load_tags(test *t, rp_world *world, const char *tags) {
    char text[1024];
    snprintf(text, sizeof text, "{'kind': 'com.hikari.gameplay_tags', 'tags':\n%s}", tags);
    return rp_scene_load_tags(world, write_json(t, "tags.json", text));
}

static rp_world *make_tagged_world(test *t, const char *tags) {
    rp_world *world = make_world(t);
    assert_ok(load_tags(t, world, tags));
    return world;
}

static void expect_tags(rp_world *world, const char *id, const char *expected) {
    const char *ids[8];
    char text[100] = "";
    size_t count = rp_tag_list(world, rp_actor_find(world, id), ids, RP_COUNT(ids));
    for (size_t i = 0; i < count; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", i ? " " : "", ids[i]);
    }
    assert_string_equal(text, expected);
}

TEST(scenes_archetypes_and_spawns_give_tags_that_queries_see) {
    rp_world *world = make_tagged_world(t, TAGS);
    const char *path = write_json(t, "a.json", "{'archetypes': {'orc': {'tags': ['enemy']}}}");
    assert_ok(rp_scene_load_archetypes(world, path, NULL));
    assert_ok(load(world, SCENE("{'id': 'a', 'archetype': 'orc', 'tags': ['chief', 'boss']},\n"
                                "{'id': 'b', 'archetype': 'orc', 'removed_tags': ['enemy'], "
                                "'tags': ['lot']}, {'id': 'c', 'tags': ['lot']}")));
    expect_next(t, RP_CODE_UNKNOWN_TAG, 3, "did you mean \"loot\"");
    assert_int_equal(t->diagnostic_count, 0);
    rp_entity d = rp_actor_spawn(world, &(rp_actor_desc){.id = "d", .tags = "loot, enemy"});
    expect_tags(world, "a", "boss enemy");
    expect_tags(world, "b", "");
    expect_tags(world, "d", "enemy loot");
    assert_true(RP_HAS(world, rp_actor_find(world, "a"), Boss));
    assert_string_equal(rp_tag_find(world, "chief")->label, "Big boss");
    assert_int_equal(rp_query_count(RP_QUERY(world, RP_WITH_TAG(world, "enemy"))), 2);
    rp_iterator it = RP_EACH(world, RP_WITH_TAG(world, "enemy"), RP_WITHOUT(Boss));
    require(rp_iterator_next(&it) && it.count == 1 && rp_entity_equals(it.entities[0], d));
    rp_world_destroy(world);
}

TEST(an_unknown_tag_or_a_dead_handle_changes_nothing) {
    rp_world *world = make_tagged_world(t, "['enemy', {'id': 'old', 'retired': true}]");
    rp_entity actor = rp_actor_spawn(world, NULL);
    uint64_t hash = rp_world_hash(world);
    assert_int_equal(rp_tag_add(world, actor, "enemi"), RP_BAD_INPUT);
    expect_next(t, RP_CODE_UNKNOWN_TAG, 0, "did you mean \"enemy\"");
    assert_int_equal(rp_path_set(world, actor, "tag.enemi", RP_BOOL(true)), RP_BAD_INPUT);
    expect_next(t, RP_CODE_UNKNOWN_TAG, 0, "did you mean \"enemy\"");
    assert_false(rp_tag_has(world, actor, "old"));
    expect_next(t, RP_CODE_UNKNOWN_TAG, 0, "retired");
    assert_true(rp_entity_is_null(rp_actor_find_tagged(world, NULL)));
    expect_next(t, RP_CODE_UNKNOWN_TAG, 0, "gameplay_tags.json");
    assert_true(rp_entity_is_null(rp_actor_spawn(world, &(rp_actor_desc){.tags = "enemy, x"})));
    expect_next(t, RP_CODE_UNKNOWN_TAG, 0, "\"x\"");
    assert_int_equal(rp_tag_add(world, (rp_entity){0}, "enemy"), RP_DEAD_HANDLE);
    assert_int_equal(rp_tag_define(world, &(rp_tag){.id = "new", .was = "old"}), RP_BAD_INPUT);
    expect_next(t, RP_CODE_BAD_DECLARATION, 0, "already");
    assert_int_equal(rp_world_hash(world), hash);
    rp_world_destroy(world);
}

TEST(a_catalogue_with_errors_defines_nothing) {
    rp_world *world = make_world(t);
    assert_int_equal(load_tags(t, world,
                               "['a', {'id': 'old', 'retired': true},\n'two words',\n"
                               "{'id': 'b', 'was': 'old'},\n{'label': 'x'},\n7]"),
                     RP_BAD_INPUT);
    expect_next(t, RP_CODE_OUT_OF_RANGE, 3, "two words");
    expect_next(t, RP_CODE_DUPLICATE_ID, 4, "\"old\"");
    expect_next(t, RP_CODE_MISSING_KEY, 5, "\"id\"");
    expect_next(t, RP_CODE_WRONG_TYPE, 6, "string");
    assert_null(rp_tag_at(world, 0));
    rp_world_destroy(world);
}

#define TAGGED SCENE("{'id': 'a', 'tags': ['boss', 'enemy']}, {'id': 'b', 'tags': ['enemy']}")

TEST(order_labels_and_unused_tags_do_not_reach_the_hash) {
    rp_world *first = make_tagged_world(t, TAGS);
    rp_world *second = make_tagged_world(t, "['added', 'boss', {'id': 'enemy', 'label': 'Foe'}]");
    assert_ok(load(first, TAGGED));
    assert_ok(load(second, TAGGED));
    assert_int_equal(rp_world_hash(first), rp_world_hash(second));
    rp_checkpoint *before = rp_world_checkpoint(first);
    assert_ok(rp_tag_remove(first, rp_actor_find(first, "a"), "enemy"));
    assert_int_not_equal(rp_world_hash(first), rp_world_hash(second));
    assert_ok(rp_world_restore(first, before));
    assert_int_equal(rp_world_hash(first), rp_world_hash(second));
    expect_tags(first, "a", "boss enemy");
    rp_world_destroy(first);
    rp_world_destroy(second);
}

TEST(a_save_opens_after_tags_were_renamed_merged_or_retired) {
    rp_world *old = make_tagged_world(t, TAGS);
    assert_ok(load(old, TAGGED));
    const char *save = test_path(t, "old.save");
    assert_ok(rp_world_save(old, save));

    rp_world *merged = make_tagged_world(t, "['a', {'id': 'foe', 'was': ['enemy', 'boss']}]");
    assert_ok(rp_world_load(merged, save));
    assert_int_equal(t->diagnostic_count, 0);
    expect_tags(merged, "a", "foe");
    assert_int_equal(rp_actor_find_all_tagged(merged, "foe", NULL, 0), 2);

    rp_world *retired = make_tagged_world(t, "['bird', 'enemy', {'id': 'boss', 'retired': true}]");
    assert_ok(rp_world_load(retired, save));
    expect_next(t, RP_CODE_DATA_DROPPED, 0, "tag.boss is dropped: the catalogue");
    expect_tags(retired, "a", "enemy");
    rp_world_destroy(old);
    rp_world_destroy(merged);
    rp_world_destroy(retired);
}

TEST(descendants_are_found_depth_first) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'root', 'name': 'X'}, {'id': 'arm', 'parent_id': 'root'},"
                                "{'id': 'late', 'name': 'X', 'parent_id': 'root'},"
                                "{'id': 'deep', 'name': 'X', 'parent_id': 'arm'},"
                                "{'id': 'stranger', 'name': 'X'}")));
    rp_entity root = rp_actor_find(world, "root");
    rp_entity found[2];
    assert_int_equal(rp_actor_find_all_descendants(world, root, "X", found, 2), 2);
    assert_true(rp_entity_equals(found[0], rp_actor_find(world, "deep")));
    assert_true(rp_entity_equals(found[1], rp_actor_find(world, "late")));
    assert_true(rp_entity_equals(found[0], rp_actor_find_descendant(world, root, "X")));
    assert_true(rp_entity_is_null(rp_actor_find_descendant(world, root, "")));
    assert_true(rp_entity_is_null(rp_actor_find_descendant(world, (rp_entity){99, 1}, "X")));
    assert_true(rp_entity_is_null(rp_actor_find_named(world, NULL)));
    rp_world_destroy(world);
}

enum {
    MODEL_SIZE = 40
};

typedef struct model {
    rp_entity actors[MODEL_SIZE];
} model;

static const char *const names[] = {"enemy", "boss", "loot"};

static void change_at_random(rp_world *world, model *known, uint32_t dice) {
    rp_entity *actor = &known->actors[dice % MODEL_SIZE];
    const char *name = names[(dice >> 8) % 3];
    uint32_t action = (dice >> 16) % 4;
    if (!rp_entity_is_alive(world, *actor)) {
        *actor = rp_actor_spawn(world, &(rp_actor_desc){.name = name, .tags = name});
    } else if (action == 0) {
        assert_ok(rp_entity_despawn(world, *actor));
    } else if (action == 1) {
        assert_ok(rp_actor_set_name(world, *actor, name));
    } else {
        assert_ok((action == 2 ? rp_tag_add : rp_tag_remove)(world, *actor, name));
    }
}

static void compare_with_model(rp_world *world, const model *known, const char *name) {
    size_t named = 0, tagged = 0;
    for (size_t i = 0; i < MODEL_SIZE; i++) {
        const rp_actor *actor = RP_GET(world, known->actors[i], rp_actor);
        named += actor && strcmp(rp_string_text(world, actor->name), name) == 0;
        tagged += rp_tag_has(world, known->actors[i], name);
    }
    rp_entity found[MODEL_SIZE] = {0};
    assert_int_equal(rp_actor_find_all_named(world, name, found, MODEL_SIZE), named);
    assert_true(rp_entity_equals(found[0], rp_actor_find_named(world, name)));
    for (size_t i = 0; i < named; i++) {
        assert_string_equal(rp_string_text(world, RP_GET(world, found[i], rp_actor)->name), name);
        assert_true(i == 0 || found[i - 1].index < found[i].index);
    }
    found[0] = (rp_entity){0};
    assert_int_equal(rp_actor_find_all_tagged(world, name, found, MODEL_SIZE), tagged);
    assert_true(rp_entity_equals(found[0], rp_actor_find_tagged(world, name)));
    for (size_t i = 0; i < tagged; i++) {
        assert_true(rp_tag_has(world, found[i], name));
    }
}

TEST(searches_agree_with_a_model_inside_hooks_and_across_restores) {
    rp_world *world = make_tagged_world(t, TAGS);
    model known = {0};
    uint64_t state = 1;
    for (int round = 0; round < 200; round++) {
        model earlier = known;
        rp_checkpoint *before = rp_world_checkpoint(world);
        rp_world_enter(world, round % 2 ? RP_WORLD_STAGING : RP_WORLD_OPEN);
        for (int i = 0; i < 20; i++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            change_at_random(world, &known, (uint32_t)(state >> 32));
            compare_with_model(world, &known, names[i % 3]);
        }
        assert_ok(rp_world_leave(world));
        if (round % 3 == 0) {
            assert_ok(rp_world_restore(world, before));
            known = earlier;
        }
        compare_with_model(world, &known, names[round % 2]);
        rp_checkpoint_destroy(before);
    }
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(scenes_archetypes_and_spawns_give_tags_that_queries_see),
          TEST_CASE(an_unknown_tag_or_a_dead_handle_changes_nothing),
          TEST_CASE(a_catalogue_with_errors_defines_nothing),
          TEST_CASE(order_labels_and_unused_tags_do_not_reach_the_hash),
          TEST_CASE(a_save_opens_after_tags_were_renamed_merged_or_retired),
          TEST_CASE(descendants_are_found_depth_first),
          TEST_CASE(searches_agree_with_a_model_inside_hooks_and_across_restores))
