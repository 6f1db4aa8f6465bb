// Checkpoints and hashes.
#include "world/engine.h"
#include "world/fixtures.h"

TEST(a_mispredicted_future_leaves_no_trace) {
    rp_world *worlds[2] = {make_world(t), make_world(t)};
    rp_entity targets[2];
    rp_entity holders[2];
    for (int i = 0; i < 2; i++) {
        targets[i] = spawn_named(worlds[i], "target", NOBODY);
        holders[i] = RP_SPAWN(worlds[i], RP_VALUE(Note, .about = targets[i]));
    }
    rp_checkpoint *checkpoint = rp_world_checkpoint(worlds[0]);
    rp_entity_despawn(worlds[0], targets[0]);
    RP_ADD(worlds[0], spawn_named(worlds[0], "ghost", NOBODY), Velocity);
    RP_SPAWN(worlds[0], RP_DEFAULT(Health), RP_DEFAULT(Frozen), RP_DEFAULT(Poison));
    assert_ok(rp_world_restore(worlds[0], checkpoint));

    assert_true(rp_entity_is_alive(worlds[0], RP_GET(worlds[0], holders[0], Note)->about));
    rp_entity next[2] = {spawn_named(worlds[0], "", NOBODY), spawn_named(worlds[1], "", NOBODY)};
    assert_entity_equal(next[0], next[1]);
    assert_int_equal(RP_GET(worlds[0], next[0], rp_actor)->uid,
                     RP_GET(worlds[1], next[1], rp_actor)->uid);
    assert_int_equal(rp_world_hash(worlds[0]), rp_world_hash(worlds[1]));
    rp_world_destroy(worlds[0]);
    rp_world_destroy(worlds[1]);
}

TEST(every_kind_of_state_reaches_the_hash) {
    rp_world *world = make_world(t);
    rp_entity a = spawn_named(world, "a", NOBODY);
    rp_entity b = spawn_named(world, "b", NOBODY);
    uint64_t hashes[16];
    size_t count = 0;
#define THEN(change) ((void)(change), hashes[count++] = rp_world_hash(world))
    THEN(RP_ADD(world, a, Frozen));
    THEN(RP_REMOVE(world, a, Frozen)); // The same values as at first, but a is now in the last row.
    THEN(RP_ADD(world, a, Poison));
    THEN(RP_EDIT(world, a, Poison)->rate++);
    THEN(RP_ADD(world, b, Note));
    THEN(RP_EDIT(world, b, Note)->text = rp_string_make(world, "other"));
    THEN(RP_EDIT_RESOURCE(world, Score)->points++);
    THEN(rp_actor_set_parent(world, a, b, RP_KEEP_LOCAL));
    THEN(rp_actor_set_active(world, a, false));
    THEN(rp_entity_despawn(world, RP_SPAWN(world, RP_DEFAULT(Health))));
    THEN(rp_entity_despawn(world, RP_SPAWN(world, RP_DEFAULT(Health))));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(hashes[i], hashes[j]);
        }
    }
    rp_world_destroy(world);
}

#define Glow_FIELDS(F) F(f32, level, 0)
RP_COMPONENT(Glow, .presentation = true);

TEST(padding_and_presentation_state_do_not_reach_the_hash) {
    rp_world *world = make_world(t);
    rp_entity entity = RP_SPAWN(world, RP_DEFAULT(Note));
    uint64_t hash = rp_world_hash(world);
    ((uint8_t *)RP_EDIT(world, entity, Note))[offsetof(Note, loud) + 1] = 0x5a;
    RP_ADD(world, entity, Glow)->level = 3;
    assert_int_equal(rp_world_hash(world), hash);
    rp_world_destroy(world);
}

TEST(hashing_afresh_finds_a_write_that_was_not_declared) {
    rp_world *world = make_world(t);
    rp_entity entity = RP_SPAWN(world, RP_DEFAULT(Health));
    uint64_t hash = rp_world_hash(world);
    ((Health *)RP_GET(world, entity, Health))->hp--;
    assert_int_equal(rp_world_hash(world), hash);
    assert_int_not_equal(rp_world_hash_afresh(world), hash);
    rp_world_destroy(world);
}

static rp_world *make_large_world(test *t, rp_entity *last) {
    rp_world *world = make_world(t);
    rp_component_array arrays[] = {{.type = &Health_type}, {.type = &Velocity_type}};
    assert_ok(rp_entity_spawn_many(world, 200000, arrays, 2, NULL));
    *last = RP_SPAWN(world, RP_DEFAULT(Health), RP_DEFAULT(Velocity));
    return world;
}

TEST(a_checkpoint_takes_memory_only_for_what_changed) {
    rp_entity entity;
    rp_world *world = make_large_world(t, &entity);
    rp_world_checkpoint(world);
    size_t whole = rp_world_checkpoint_bytes(world);
    assert_true(whole > (size_t)200000 * 32);
    RP_EDIT(world, entity, Health)->hp--;
    rp_world_checkpoint(world);
    assert_true(rp_world_checkpoint_bytes(world) - whole < 4096);
    rp_world_destroy(world);
}

TEST(a_steady_ring_of_checkpoints_allocates_nothing_and_nor_does_a_restore) {
    rp_entity entity;
    rp_world *world = make_large_world(t, &entity);
    rp_checkpoint *ring[4] = {0};
    long before = 0;
    for (int i = 0; i < 40; i++) {
        before = i == 20 ? t->allocations : before;
        RP_EDIT(world, entity, Health)->hp = i;
        rp_checkpoint_destroy(ring[i % 4]);
        ring[i % 4] = rp_world_checkpoint(world);
        rp_world_hash(world);
    }
    assert_ok(rp_world_restore(world, ring[0]));
    assert_int_equal(t->allocations, before);
    assert_int_equal(RP_GET(world, entity, Health)->hp, 36);
    rp_world_destroy(world);
}

TEST(a_checkpoint_that_runs_out_of_memory_spoils_no_other) {
    rp_world *world = make_world(t);
    rp_checkpoint *empty = rp_world_checkpoint(world);
    uint64_t empty_hash = rp_world_hash(world);
    rp_component_array health = {.type = &Health_type};
    assert_ok(rp_entity_spawn_many(world, 5000, &health, 1, NULL));
    uint64_t hash = rp_world_hash(world);
    rp_checkpoint *full = NULL;
    for (long n = 1; !full; n++) {
        test_fail_allocation(t, n);
        full = rp_world_checkpoint(world);
        assert_int_equal(test_allocation_failed(t), full == NULL);
        test_forget_diagnostics(t);
    }
    assert_ok(rp_world_restore(world, empty));
    assert_int_equal(rp_world_hash_afresh(world), empty_hash);
    assert_ok(rp_world_restore(world, full));
    assert_int_equal(rp_world_hash_afresh(world), hash);
    rp_world_destroy(world);
}

TEST(another_worlds_checkpoint_is_refused) {
    rp_world *worlds[2] = {make_world(t), make_world(t)};
    assert_int_equal(rp_world_restore(worlds[0], rp_world_checkpoint(worlds[1])), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    rp_world_destroy(worlds[0]);
    rp_world_destroy(worlds[1]);
}

TEST(a_resource_registered_after_the_checkpoint_returns_to_its_defaults) {
    rp_world *world = rp_world_create(&t->services);
    rp_checkpoint *checkpoint = rp_world_checkpoint(world);
    assert_ok(rp_world_register(world, &Score_type));
    RP_EDIT_RESOURCE(world, Score)->points = 99;
    assert_ok(rp_world_restore(world, checkpoint));
    assert_int_equal(RP_GET_RESOURCE(world, Score)->points, 7);
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(a_mispredicted_future_leaves_no_trace),
          TEST_CASE(every_kind_of_state_reaches_the_hash),
          TEST_CASE(padding_and_presentation_state_do_not_reach_the_hash),
          TEST_CASE(hashing_afresh_finds_a_write_that_was_not_declared),
          TEST_CASE(a_checkpoint_takes_memory_only_for_what_changed),
          TEST_CASE(a_steady_ring_of_checkpoints_allocates_nothing_and_nor_does_a_restore),
          TEST_CASE(a_checkpoint_that_runs_out_of_memory_spoils_no_other),
          TEST_CASE(another_worlds_checkpoint_is_refused),
          TEST_CASE(a_resource_registered_after_the_checkpoint_returns_to_its_defaults))
