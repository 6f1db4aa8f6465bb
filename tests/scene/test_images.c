// Cooked scenes: they give the world that their text does, and survive any damage.
#include "base/files.h"
#include "scene/fixture.h"
#include "scene/image_format.h"

// Every way in which the actors of one shape may differ, and all that makes shapes differ.
static const char *const varied = SCENE(
    "{'id': 'early', 'parent_id': 'b', 'components': {'link': {'target': 'c'}}},"
    "{'id': 'a', 'name': 'Ann', 'tags': ['red'], 'components': {'health': {'maximum': 5}},"
    " 'transform': {'position': [1, 2, 3], 'rotation_euler': [10, 20, 30]}},"
    "{'id': 'b', 'name': 'Bo', 'tags': ['red'], 'components': {'health': {'maximum': 7.25}},"
    " 'transform': {'position': [4, 5, 6], 'rotation_euler': [0, 90, 0]}},"
    "{'id': 'c', 'uid': '18446744073709551615', 'active': false, 'domain': 'server',"
    " 'components': {'health': {'label': 'ill'}, 'enemy': {}, 'link': {'friends': ['a', 'b']}}},"
    "{'id': 'd', 'uid': 7, 'parent_id': 'c', 'transform': {'scale': [1, 2, 0]},"
    " 'components': {'render': {'mesh': 'asset://./models/cube'}}},"
    "{'id': 'one', 'prefab': 'lamp', 'transform': {'position': [9, 0, 0]}},"
    "{'id': 'two', 'prefab': 'lamp', 'overrides': {'bulb': {'components': {'health': {'maximum': "
    "2}}}}},"
    "{'id': 'moth', 'parent_id': 'two/bulb', 'components': {'link': {'target': 'one/bulb'}}}");

static rp_world *make_lit_world(test *t) {
    rp_world *world = make_world(t);
    const char *lamp = "{'kind': 'reprise.prefab', 'version': 1, 'actors': ["
                       "{'id': 'post', 'components': {'link': {'target': 'bulb'}}},"
                       "{'id': 'bulb', 'parent_id': 'post', 'components': {'health': {}}}]}";
    assert_ok(rp_scene_load_tags(world, write_json(t, "tags.json", "{'tags': ['red']}")));
    write_json(t, "prefabs/lamp.json", lamp);
    assert_ok(rp_scene_load_prefabs(world, test_path(t, "prefabs"), NULL));
    return world;
}

static const char *cook(test *t, const char *text) {
    const char *cooked = test_path(t, "scene.cooked");
    assert_ok(rp_scene_cook(&t->services, write_json(t, "scene.json", text), cooked));
    return cooked;
}

static uint64_t hash_of_file(test *t, const char *path) {
    rp_world *world = make_lit_world(t);
    assert_ok(rp_scene_load(world, path, NULL));
    uint64_t hash = rp_world_hash(world);
    rp_world_destroy(world);
    return hash;
}

TEST(a_cooked_scene_gives_the_hash_of_its_text) {
    const char *const scenes[] = {varied, SCENE(""),
                                  "{'kind': 'reprise.scene', 'version': 1, 'actors': [{'id': 'a'}],"
                                  " 'resources': {'rules': {'lives': 9, 'hero': 'a'}}}"};
    for (size_t i = 0; i < RP_COUNT(scenes); i++) {
        uint64_t cooked = hash_of_file(t, cook(t, scenes[i]));
        assert_true(cooked == hash_of_file(t, test_path(t, "scene.json")));
    }
    assert_string_equal(t->diagnostic_count ? t->diagnostics[0].message : "", "");
}

static void refuse(test *t, const char *text, rp_code code, uint32_t line) {
    rp_world *world = make_world(t);
    assert_ok(load(world, SCENE("{'id': 'old'}")));
    uint64_t hash = rp_world_hash(world);
    assert_int_equal(rp_scene_load(world, cook(t, text), NULL), RP_BAD_INPUT);
    assert_int_equal(take_diagnostic(t, code).line, line);
    assert_true(rp_world_hash(world) == hash);
    rp_world_destroy(world);
}

#define HEALTHY(id, maximum) "{'id': '" id "', 'components': {'health': {'maximum': " maximum "}}}"

TEST(a_mistake_in_any_actor_of_a_shape_is_reported_at_its_line) {
    refuse(t, SCENE(HEALTHY("a", "5") ",\n" HEALTHY("b", "2000") ",\n" HEALTHY("c", "6")),
           RP_CODE_OUT_OF_RANGE, 3);
    refuse(t, SCENE(HEALTHY("a", "5") ",\n" HEALTHY("b", "6") ",\n" HEALTHY("c", "0")),
           RP_CODE_OUT_OF_RANGE, 4);
    refuse(t, SCENE(HEALTHY("a", "5") ",\n" HEALTHY("b", "'six'")), RP_CODE_WRONG_TYPE, 3);
    refuse(t, SCENE("{'id': 'new'}, {'id': 'old'}"), RP_CODE_DUPLICATE_ID, 0);
}

static rp_buffer cooked_bytes(test *t) {
    rp_buffer bytes = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, cook(t, varied), 1 << 20, &bytes));
    return bytes;
}

// With the hash made right again, only the checks of each part stand in the way.
TEST(with_any_bit_changed_it_loads_or_is_refused) {
    rp_buffer bytes = cooked_bytes(t);
    rp_image_header *header = (void *)bytes.bytes, whole = *header;
    size_t sealed = bytes.size - header->spots_size, refusals = 0;
    assert_true(rp_image_hash(header, sealed) == header->id);
    rp_world *world = make_lit_world(t);
    assert_ok(load(world, SCENE("")));
    rp_checkpoint *empty = rp_world_checkpoint(world);
    uint64_t hash = rp_world_hash(world);
    for (size_t i = 0; i < bytes.size * 8; i++) {
        ((uint8_t *)bytes.bytes)[i / 8] ^= 1u << i % 8;
        header->id = rp_image_hash(header, sealed);
        if (rp_scene_load_text(world, "changed", bytes.bytes, bytes.size, NULL) != RP_OK) {
            assert_true(rp_world_hash(world) == hash && t->diagnostic_count > 0);
            refusals++;
        }
        ((uint8_t *)bytes.bytes)[i / 8] ^= 1u << i % 8;
        *header = whole;
        assert_ok(rp_world_restore(world, empty));
        test_forget_diagnostics(t);
    }
    assert_true(refusals > bytes.size);
    rp_checkpoint_destroy(empty);
    rp_world_destroy(world);
    rp_buffer_free(&bytes);
}

TEST(damage_and_a_cut_are_told_as_such) {
    rp_buffer bytes = cooked_bytes(t);
    rp_world *world = make_lit_world(t);
    for (size_t size = 8; size < bytes.size - 8; size += 13) {
        assert_int_equal(rp_scene_load_text(world, "cut", bytes.bytes, size, NULL), RP_BAD_INPUT);
        take_diagnostic(t, RP_CODE_CORRUPT_FILE);
    }
    bytes.bytes[sizeof(rp_image_header) + 1] ^= 1;
    assert_int_equal(rp_scene_load_text(world, "bit", bytes.bytes, bytes.size, NULL), RP_BAD_INPUT);
    assert_string_equal(take_diagnostic(t, RP_CODE_CORRUPT_FILE).file, "bit");
    rp_world_destroy(world);
    rp_buffer_free(&bytes);
}

TEST(running_out_of_memory_leaves_the_world_as_it_was) {
    rp_buffer bytes = cooked_bytes(t);
    uint64_t wanted = hash_of_file(t, test_path(t, "scene.json"));
    bool has_failed = true;
    for (long n = 1; has_failed; n++) {
        rp_world *world = make_lit_world(t);
        test_fail_allocation(t, n);
        rp_status status = rp_scene_load_text(world, "scene", bytes.bytes, bytes.size, NULL);
        has_failed = test_allocation_failed(t);
        assert_true(status == RP_OK ? rp_world_hash(world) == wanted : rp_actor_count(world) == 0);
        assert_true(status == RP_OK || has_failed);
        test_forget_diagnostics(t);
        rp_world_destroy(world);
    }
    rp_buffer_free(&bytes);
}

TEST_MAIN(TEST_CASE(a_cooked_scene_gives_the_hash_of_its_text),
          TEST_CASE(a_mistake_in_any_actor_of_a_shape_is_reported_at_its_line),
          TEST_CASE(with_any_bit_changed_it_loads_or_is_refused),
          TEST_CASE(damage_and_a_cut_are_told_as_such),
          TEST_CASE(running_out_of_memory_leaves_the_world_as_it_was))
