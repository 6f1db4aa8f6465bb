// Fields of the kind reference: in scenes, prefabs, paths, dumps and saves.
#include "fixture.h"
#include "reprise/prefab.h"
#include "scene/encode.h"
#include "world/engine.h"

// clang-format off
#define Quest_FIELDS(F) \
    F(reference, giver, {0}) F(array(reference, 2), pair, {{0}}) F(list(reference), goals, {0})
#define LinkByUid_FIELDS(F) F(reference, target, {0}) F(list(reference), friends, {0})
// clang-format on
RP_COMPONENT(Quest);
RP_COMPONENT(LinkByUid, .name = "link");

static rp_world *make_quest_world(test *t) {
    rp_world *world = make_world(t);
    assert_ok(rp_world_register(world, &Quest_type));
    return world;
}

static void expect_json(rp_world *world, const char *id, const char *expected) {
    char json[4096];
    rp_buffer text = {.allocator = &rp_world_services(world)->allocator};
    rp_encode_component(&text, world, rp_world_describe(world, &Quest_type), OF(world, id, Quest));
    assert_string_equal(rp_buffer_text(&text), requote(json, expected));
    rp_buffer_free(&text);
}

TEST(a_reference_resolves_whenever_its_actor_is_there) {
    rp_world *world = make_quest_world(t);
    assert_ok(load(world, SCENE("{'id': 'a', 'components': {'quest': {'giver': 'b',"
                                " 'pair': [null, 'a'], 'goals': [{'uid': '9'}, 'b']}}},"
                                "{'id': 'b', 'uid': 7}")));
    expect_json(world, "a", "{'giver': 'b', 'pair': [null, 'a'], 'goals': [{'uid': '9'}, 'b']}");
    rp_reference giver = OF(world, "a", Quest)->giver;
    assert_ok(rp_entity_despawn(world, rp_reference_resolve(world, giver)));
    assert_true(rp_entity_is_null(rp_reference_resolve(world, giver)));
    rp_entity again = rp_actor_spawn(world, &(rp_actor_desc){.uid = 7});
    assert_true(rp_entity_equals(rp_reference_resolve(world, giver), again));
    rp_world_destroy(world);
}

TEST(a_wrong_reference_is_an_error) {
    rp_world *world = make_quest_world(t);
    assert_int_equal(load(world, SCENE("{'id': 'a', 'components': {'quest': {'giver': 'z'}}}")),
                     RP_BAD_INPUT);
    expect_next(t, RP_CODE_MISSING_ACTOR, 2, "\"z\"");
    assert_int_equal(load(world, SCENE("{'id': 'a', 'components': {'quest': {'giver': 5}}}")),
                     RP_BAD_INPUT);
    expect_next(t, RP_CODE_WRONG_TYPE, 2, "uid");
    rp_world_destroy(world);
}

TEST(a_path_takes_an_entity_an_id_or_a_uid) {
    rp_world *world = make_quest_world(t);
    assert_ok(load(world, SCENE("{'id': 'a', 'components': {'quest': {}}}, {'id': 'b'}")));
    rp_entity a = rp_actor_find(world, "a");
    assert_ok(rp_path_set(world, a, "quest.giver", RP_ENTITY(a)));
    assert_ok(rp_path_set(world, a, "quest.pair[1]", RP_TEXT("b")));
    assert_ok(rp_path_set(world, a, "quest.goals[0]", RP_INTEGER(12)));
    expect_json(world, "a", "{'giver': 'a', 'pair': [null, 'b'], 'goals': [{'uid': '12'}]}");
    rp_variant value;
    assert_ok(rp_path_get(world, a, "quest.pair[1]", &value));
    assert_true(rp_entity_equals(value.as_entity, rp_actor_find(world, "b")));
    rp_entity plain = RP_SPAWN(world, RP_DEFAULT(Health));
    assert_int_equal(rp_path_set(world, a, "quest.giver", RP_ENTITY(plain)), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_NOT_AN_ACTOR);
    rp_world_destroy(world);
}

TEST(each_instance_refers_to_its_own_actors) {
    rp_world *world = make_quest_world(t);
    write_json(t, "prefabs/inn.json",
               "{'kind': 'reprise.prefab', 'version': 1, 'actors': [{'id': 'inn', 'components':"
               " {'quest': {'giver': 'host', 'goals': ['inn', {'uid': 5}]}}},"
               " {'id': 'host', 'parent_id': 'inn'}]}");
    assert_ok(rp_scene_load_prefabs(world, test_path(t, "prefabs"), NULL));
    assert_ok(load(world, SCENE("{'id': 'x', 'prefab': 'inn'}")));
    rp_prefab_spawn(world, "inn", &(rp_actor_desc){.id = "y"});
    expect_json(world, "x",
                "{'giver': 'x/host', 'pair': [null, null], 'goals': ['x', {'uid': '5'}]}");
    expect_json(world, "y",
                "{'giver': 'y/host', 'pair': [null, null], 'goals': ['y', {'uid': '5'}]}");
    rp_world_destroy(world);
}

TEST(a_save_converts_entities_to_references_and_back) {
    rp_world *by_handle = make_world(t);
    assert_ok(load(by_handle, SCENE("{'id': 'a', 'components': {'link': {'target': 'b',"
                                    " 'friends': ['a', null]}}}, {'id': 'b', 'uid': 7}")));
    assert_ok(rp_world_save(by_handle, test_path(t, "handles.save")));

    rp_world *by_uid = rp_world_create(&t->services);
    assert_ok(rp_world_register(by_uid, &LinkByUid_type));
    assert_ok(rp_world_register(by_uid, &Rules_type));
    assert_ok(rp_world_load(by_uid, test_path(t, "handles.save")));
    size_t count;
    const LinkByUid *link = OF(by_uid, "a", LinkByUid);
    const rp_reference *friends = RP_LIST_ITEMS(by_uid, link->friends, rp_reference, &count);
    assert_int_equal(link->target.uid, 7);
    require(count == 2);
    assert_true(friends[0].uid == OF(by_uid, "a", rp_actor)->uid && friends[1].uid == 0);
    assert_ok(rp_world_save(by_uid, test_path(t, "uids.save")));

    uint64_t hash = rp_world_hash(by_handle);
    assert_ok(rp_world_load(by_handle, test_path(t, "uids.save")));
    assert_int_equal(rp_world_hash(by_handle), hash);
    rp_world_destroy(by_handle);
    rp_world_destroy(by_uid);
}

TEST_MAIN(TEST_CASE(a_reference_resolves_whenever_its_actor_is_there),
          TEST_CASE(a_wrong_reference_is_an_error),
          TEST_CASE(a_path_takes_an_entity_an_id_or_a_uid),
          TEST_CASE(each_instance_refers_to_its_own_actors),
          TEST_CASE(a_save_converts_entities_to_references_and_back))
