// Queries, their order, and what they say has changed.
#include "world/engine.h"
#include "world/fixtures.h"

#include <stdio.h>

// The hit points of the matching entities, in the order visited.
static const char *visit(rp_iterator it, char text[static 256]) {
    size_t length = 0;
    text[0] = '\0';
    while (rp_iterator_next(&it)) {
        for (uint32_t i = 0; i < it.count; i++) {
            length +=
                (size_t)snprintf(text + length, 256 - length, "%d%s ",
                                 ((const Health *)it.columns[0])[i].hp, it.columns[1] ? "+" : "");
        }
    }
    return text;
}

static rp_world *make_mixed_world(test *t) {
    rp_world *world = make_world(t);
    RP_SPAWN(world, RP_VALUE(Health, 1), RP_DEFAULT(Velocity));
    RP_SPAWN(world, RP_VALUE(Health, 2), RP_DEFAULT(Frozen), RP_DEFAULT(Poison));
    rp_entity third = RP_SPAWN(world, RP_VALUE(Health, 3));
    RP_SPAWN(world, RP_VALUE(Health, 4), RP_DEFAULT(Poison));
    RP_SPAWN(world, RP_VALUE(Health, 5));
    RP_SPAWN(world, RP_DEFAULT(Velocity), RP_DEFAULT(Poison));
    RP_ADD(world, third, Poison);
    return world;
}

TEST(tables_go_in_the_order_of_their_components_names) {
    rp_world *world = make_mixed_world(t);
    char text[256];
    assert_string_equal(visit(RP_EACH(world, RP_READ(Health)), text), "2 3 4 5 1 ");
    rp_world_destroy(world);
}

TEST(terms_can_be_optional_or_excluded_in_either_storage) {
    rp_world *world = make_mixed_world(t);
    char text[256];
    assert_string_equal(visit(RP_EACH(world, RP_READ(Health), RP_OPTIONAL_READ(Velocity)), text),
                        "2 3 4 5 1+ ");
    assert_string_equal(visit(RP_EACH(world, RP_READ(Health), RP_OPTIONAL_WRITE(Poison)), text),
                        "2+ 3+ 4+ 5 1 ");
    assert_string_equal(visit(RP_EACH(world, RP_READ(Health), RP_WITHOUT(Frozen)), text),
                        "3 4 5 1 ");
    assert_string_equal(visit(RP_EACH(world, RP_READ(Health), RP_WITHOUT(Poison)), text), "5 1 ");
    assert_string_equal(visit(RP_EACH(world, RP_READ(Health), RP_WITH(Frozen)), text), "2 ");
    rp_world_destroy(world);
}

TEST(a_required_attachable_component_gives_the_order) {
    rp_world *world = make_mixed_world(t);
    char text[256];
    assert_string_equal(visit(RP_EACH(world, RP_READ(Health), RP_READ(Poison)), text), "2+ 4+ 3+ ");
    rp_world_destroy(world);
}

TEST(a_cached_query_sees_tables_made_later) {
    rp_world *world = make_world(t);
    rp_query *query = RP_QUERY(world, RP_READ(Health));
    assert_int_equal(rp_query_count(query), 0);
    RP_SPAWN(world, RP_DEFAULT(Health), RP_DEFAULT(Note));
    assert_ptr_equal(RP_QUERY(world, RP_READ(Health)), query);
    assert_int_equal(rp_query_count(query), 1);
    rp_world_destroy(world);
}

TEST(inactive_actors_are_seen_only_when_asked_for) {
    rp_world *world = make_world(t);
    rp_entity parent = spawn_named(world, "parent", NOBODY);
    spawn_named(world, "child", parent);
    spawn_named(world, "other", NOBODY);
    assert_ok(rp_actor_set_active(world, parent, false));
    assert_int_equal(rp_query_count(RP_QUERY(world, RP_READ(rp_actor))), 1);
    assert_int_equal(rp_query_count(RP_QUERY(world, RP_READ(rp_actor), RP_WITH(rp_inactive))), 2);
    assert_int_equal(
        rp_query_count(RP_QUERY(world, RP_READ(rp_actor), RP_OPTIONAL_READ(rp_inactive))), 3);
    rp_world_destroy(world);
}

TEST(a_query_that_makes_no_sense_is_refused_and_has_no_rows) {
    rp_world *world = make_mixed_world(t);
    rp_iterator it = RP_EACH(world, RP_READ(Health), RP_WRITE(Health));
    assert_false(rp_iterator_next(&it));
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ARGUMENT).message, "health is named twice");
    it = RP_EACH(world, RP_WRITE(rp_world_transform));
    assert_false(rp_iterator_next(&it));
    take_diagnostic(t, RP_CODE_ACCESS_DENIED);
    rp_world_destroy(world);
}

static size_t count_changed(rp_world *world, uint64_t since) {
    size_t count = 0;
    for (rp_iterator it = RP_EACH(world, RP_READ(Health)); rp_iterator_next_changed(&it, since);) {
        count += it.count;
    }
    return count;
}

TEST(changes_are_tracked_by_column_and_chunk) {
    enum {
        COUNT = 10 * RP_CHUNK_ROWS
    };
    rp_world *world = make_world(t);
    rp_entity entities[COUNT];
    rp_component_array arrays[] = {{.type = &Health_type}, {.type = &Velocity_type}};
    assert_ok(rp_entity_spawn_many(world, COUNT, arrays, 2, entities));
    assert_int_equal(count_changed(world, 0), COUNT);

    uint64_t since = rp_world_moment(world);
    RP_EDIT(world, entities[0], Velocity);
    assert_false(rp_type_changed(world, &Health_type, since));
    assert_true(rp_type_changed(world, &Velocity_type, since));
    assert_int_equal(count_changed(world, since), 0);

    rp_checkpoint *before = rp_world_checkpoint(world);
    RP_EDIT(world, entities[300], Health);
    RP_EDIT(world, entities[COUNT - 1], Health);
    assert_int_equal(count_changed(world, since), 2 * RP_CHUNK_ROWS);
    since = rp_world_moment(world);
    assert_ok(rp_world_restore(world, before));
    assert_int_equal(count_changed(world, since), 2 * RP_CHUNK_ROWS);
    rp_world_destroy(world);
}

TEST(a_query_leaves_no_trace_in_the_hash) {
    rp_world *world = rp_world_create(&t->services);
    uint64_t hash = rp_world_hash(world);
    assert_non_null(RP_QUERY(world, RP_READ(Health), RP_READ(Poison)));
    assert_null(RP_QUERY(world, RP_READ(Score)));
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "registered before");
    assert_int_equal(rp_world_hash(world), hash);
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(tables_go_in_the_order_of_their_components_names),
          TEST_CASE(terms_can_be_optional_or_excluded_in_either_storage),
          TEST_CASE(a_required_attachable_component_gives_the_order),
          TEST_CASE(a_cached_query_sees_tables_made_later),
          TEST_CASE(inactive_actors_are_seen_only_when_asked_for),
          TEST_CASE(a_query_that_makes_no_sense_is_refused_and_has_no_rows),
          TEST_CASE(changes_are_tracked_by_column_and_chunk),
          TEST_CASE(a_query_leaves_no_trace_in_the_hash))
