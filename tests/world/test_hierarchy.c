// Actors, their hierarchy and their world transforms. Labels: hashes
#include "base/hash.h"
#include "reprise/random.h"
#include "world/compose.h"
#include "world/engine.h"
#include "world/fixtures.h"

static void assert_near(rp_vec3 a, rp_vec3 b) {
    assert_true(rp_vec3_distance(a, b) < 1e-5f);
}

static rp_entity spawn_awkward_parent(rp_world *world, rp_vec3 scale) {
    return rp_actor_spawn(world,
                          &(rp_actor_desc){.id = "parent",
                                           .position = {10, 0, 0},
                                           .rotation = rp_quat_from_euler((rp_vec3){0, 90, 0}),
                                           .scale = &scale});
}

TEST(an_unevenly_scaled_parent_does_not_shear_its_child) {
    rp_world *world = make_world(t);
    rp_actor_desc desc = {.parent = spawn_awkward_parent(world, (rp_vec3){2, 3, 4}),
                          .position = {1, 1, 1},
                          .rotation = rp_quat_from_euler((rp_vec3){0, 45, 0})};
    rp_transform child = rp_actor_world_transform(world, rp_actor_spawn(world, &desc));
    assert_near(child.position, (rp_vec3){14, 3, -2});
    assert_near(child.scale, (rp_vec3){2, 3, 4});
    assert_near(rp_quat_forward(child.rotation), (rp_vec3){-0.70710678f, 0, 0.70710678f});
    rp_world_destroy(world);
}

TEST(a_world_pose_set_under_a_rotated_unevenly_scaled_parent_reads_back) {
    rp_world *world = make_world(t);
    rp_entity child = spawn_named(world, "child", spawn_awkward_parent(world, (rp_vec3){2, 3, -4}));
    rp_transform wanted = {{1, 2, 3}, rp_quat_from_euler((rp_vec3){10, 20, 30}), {1, 2, 0.5f}};
    assert_ok(rp_actor_set_world_transform(world, child, wanted));
    for (int i = 0; i < 2; i++) {
        rp_transform read = rp_actor_world_transform(world, child);
        assert_near(read.position, wanted.position);
        assert_near(read.scale, wanted.scale);
        assert_near(rp_quat_forward(read.rotation), rp_quat_forward(wanted.rotation));
        assert_ok(rp_actor_set_parent(world, child, NOBODY, RP_KEEP_WORLD));
    }
    rp_world_destroy(world);
}

TEST(a_zero_scale_makes_no_nan_and_setting_a_world_pose_under_it_fails_cleanly) {
    rp_world *world = make_world(t);
    rp_entity parent = spawn_awkward_parent(world, (rp_vec3){1, 0, 1});
    rp_entity child =
        rp_actor_spawn(world, &(rp_actor_desc){.parent = parent, .position = {0, 5, 0}});
    rp_entity other = spawn_named(world, "other", NOBODY);
    uint64_t hash = rp_world_hash(world);
    assert_int_equal(
        rp_actor_set_world_transform(world, child, rp_transform_at((rp_vec3){1, 1, 1})),
        RP_REFUSED);
    assert_int_equal(rp_actor_set_parent(world, other, parent, RP_KEEP_WORLD), RP_REFUSED);
    take_diagnostic(t, RP_CODE_SINGULAR_TRANSFORM);
    take_diagnostic(t, RP_CODE_SINGULAR_TRANSFORM);
    assert_int_equal(rp_world_hash(world), hash);
    assert_near(rp_actor_world_transform(world, child).position, (rp_vec3){10, 0, 0});
    rp_world_destroy(world);
}

TEST(parenting_under_a_grandchild_is_refused_and_changes_nothing) {
    rp_world *world = make_world(t);
    rp_entity top = spawn_named(world, "top", NOBODY);
    rp_entity grandchild = spawn_named(world, "grandchild", spawn_named(world, "child", top));
    uint64_t hash = rp_world_hash(world);
    assert_int_equal(rp_actor_set_parent(world, top, grandchild, RP_KEEP_LOCAL), RP_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_PARENT_CYCLE).message, "\"grandchild\"");
    assert_int_equal(rp_actor_set_parent(world, grandchild, grandchild, RP_KEEP_LOCAL), RP_REFUSED);
    take_diagnostic(t, RP_CODE_PARENT_CYCLE);
    assert_int_equal(rp_world_hash(world), hash);
    rp_world_destroy(world);
}

TEST(depth_is_not_limited_by_the_stack) {
    enum {
        DEPTH = 200000
    };
    rp_world *world = make_world(t);
    rp_entity root = spawn_named(world, "root", NOBODY);
    rp_entity last = root;
    for (int i = 0; i < DEPTH; i++) {
        last = rp_actor_spawn(world, &(rp_actor_desc){.parent = last, .position = {1, 0, 0}});
    }
    RP_EDIT(world, root, rp_transform)->position.y = 7;
    assert_ok(rp_world_update_transforms(world));
    assert_near(RP_GET(world, last, rp_world_transform)->position, (rp_vec3){DEPTH, 7, 0});
    assert_near(rp_actor_world_transform(world, last).position, (rp_vec3){DEPTH, 7, 0});
    assert_ok(rp_actor_set_parent(world, root, spawn_named(world, "new", NOBODY), RP_KEEP_LOCAL));
    assert_ok(rp_actor_set_active(world, root, false));
    assert_false(rp_actor_is_active(world, last));
    assert_ok(rp_entity_despawn(world, root));
    assert_int_equal(rp_actor_count(world), 1);
    rp_world_destroy(world);
}

static rp_transform random_transform(rp_random *random) {
    float parts[10];
    for (int i = 0; i < 10; i++) {
        parts[i] = rp_random_range(random, -1.5f, 1.5f);
    }
    rp_transform transform;
    memcpy(&transform, parts, sizeof transform);
    transform.rotation = rp_quat_normalize(transform.rotation);
    return transform;
}

TEST(eight_at_once_gives_the_bits_of_one_at_a_time) {
    rp_random random = rp_random_stream(1, 0, 0);
    for (int round = 0; round < 2000; round++) {
        rp_transform inputs[2][RP_LANES];
        rp_transform results[RP_LANES];
        rp_lanes lanes;
        for (int i = 0; i < RP_LANES; i++) {
            inputs[0][i] = random_transform(&random);
            inputs[1][i] = random_transform(&random);
            lanes.parents[i] = &inputs[0][i];
            lanes.locals[i] = &inputs[1][i];
            lanes.worlds[i] = &results[i];
        }
        rp_compose_lanes(&lanes);
        for (int i = 0; i < RP_LANES; i++) {
            rp_transform expected = rp_transform_compose(inputs[0][i], inputs[1][i]);
            assert_memory_equal(&results[i], &expected, sizeof expected);
        }
    }
}

enum {
    FOREST = 20000
};

static void plant_forest(rp_world *world, rp_entity *actors) {
    rp_random random = rp_random_stream(2, 0, 0);
    for (int i = 0; i < FOREST; i++) {
        rp_entity parent = i < 2500 ? NOBODY : actors[i - 2500];
        actors[i] = rp_actor_spawn(world, &(rp_actor_desc){.parent = parent});
        *RP_EDIT(world, actors[i], rp_transform) = random_transform(&random);
    }
    assert_ok(rp_world_update_transforms(world));
}

TEST(world_transforms_have_the_same_bits_in_every_build) {
    static rp_entity actors[FOREST];
    rp_world *world = make_world(t);
    plant_forest(world, actors);
    uint64_t hash = 0;
    for (int i = 0; i < FOREST; i++) {
        const rp_transform *transform = RP_GET(world, actors[i], rp_world_transform);
        hash = rp_hash_pair(hash, rp_hash_bytes(transform, sizeof *transform));
    }
    assert_int_equal(hash, 0x9e0a7b1b2176e1ca);
    assert_int_equal(rp_world_hash(world), 0xb2abac8907be5a74);
    rp_world_destroy(world);
}

TEST(only_what_moved_is_recomputed) {
    static rp_entity actors[FOREST];
    rp_world *world = make_world(t);
    plant_forest(world, actors);
    uint64_t since = rp_world_moment(world);
    RP_EDIT(world, actors[FOREST - 2 * 2500], rp_transform)->position.x++;
    assert_ok(rp_world_update_transforms(world));
    size_t rows = 0;
    rp_iterator it = RP_EACH(world, RP_READ(rp_world_transform));
    while (rp_iterator_next_changed(&it, since)) {
        rows += it.count;
    }
    assert_int_equal(rows, 2 * RP_CHUNK_ROWS); // The chunks of the actor and of its child.
    rp_world_destroy(world);
}

TEST(ids_and_uids_are_unique_among_the_living) {
    rp_world *world = make_world(t);
    rp_entity first = rp_actor_spawn(world, &(rp_actor_desc){.id = "a", .uid = UINT64_MAX});
    uint64_t hash = rp_world_hash(world);
    assert_true(rp_entity_is_null(rp_actor_spawn(world, &(rp_actor_desc){.id = "a"})));
    assert_true(rp_entity_is_null(rp_actor_spawn(world, &(rp_actor_desc){.uid = UINT64_MAX})));
    take_diagnostic(t, RP_CODE_DUPLICATE_ID);
    take_diagnostic(t, RP_CODE_DUPLICATE_ID);
    assert_int_equal(rp_world_hash(world), hash);
    rp_entity_despawn(world, first);
    assert_entity_equal(rp_actor_find_uid(world, UINT64_MAX), NOBODY);
    rp_entity second = spawn_named(world, "a", NOBODY);
    assert_entity_equal(rp_actor_find(world, "a"), second);
    rp_world_destroy(world);
}

TEST(an_archetype_gives_components_that_a_spawn_can_replace) {
    rp_world *world = make_world(t);
    rp_component_value parts[] = {RP_VALUE(Health, 30), RP_VALUE(Poison, 1)};
    assert_ok(rp_archetype_define(world, "goblin", parts, 2));
    rp_component_value extras[] = {RP_DEFAULT(Health), RP_VALUE(Poison, 2), RP_DEFAULT(Frozen)};
    rp_entity goblin = rp_actor_spawn(
        world, &(rp_actor_desc){.archetype = "goblin", .components = extras, .component_count = 3});
    assert_int_equal(RP_GET(world, goblin, Health)->hp, 30);
    assert_int_equal(RP_GET(world, goblin, Poison)->rate, 2);
    assert_true(RP_HAS(world, goblin, Frozen));
    assert_true(rp_entity_is_null(rp_actor_spawn(world, &(rp_actor_desc){.archetype = "gobiln"})));
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_ARCHETYPE).message, "mean \"goblin\"");
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(an_unevenly_scaled_parent_does_not_shear_its_child),
          TEST_CASE(a_world_pose_set_under_a_rotated_unevenly_scaled_parent_reads_back),
          TEST_CASE(a_zero_scale_makes_no_nan_and_setting_a_world_pose_under_it_fails_cleanly),
          TEST_CASE(parenting_under_a_grandchild_is_refused_and_changes_nothing),
          TEST_CASE(depth_is_not_limited_by_the_stack),
          TEST_CASE(eight_at_once_gives_the_bits_of_one_at_a_time),
          TEST_CASE(world_transforms_have_the_same_bits_in_every_build),
          TEST_CASE(only_what_moved_is_recomputed),
          TEST_CASE(ids_and_uids_are_unique_among_the_living),
          TEST_CASE(an_archetype_gives_components_that_a_spawn_can_replace))
