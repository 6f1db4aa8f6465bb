// Handles, components, resources and declarations.
#include "world/fixtures.h"

TEST(a_kept_handle_never_resolves_however_often_its_slot_is_reused) {
    rp_world *world = make_world(t);
    rp_entity kept = RP_SPAWN(world, RP_DEFAULT(Health));
    assert_ok(rp_entity_despawn(world, kept));
    rp_entity latest = kept;
    // More often than a generation can count.
    for (int i = 0; i < (1 << 20) + 10; i++) {
        latest = RP_SPAWN(world, RP_DEFAULT(Health));
        require(!rp_entity_is_alive(world, kept) && !RP_GET(world, kept, Health));
        rp_entity_despawn(world, latest);
    }
    assert_int_not_equal(latest.index, kept.index);
    assert_int_equal(rp_world_entity_count(world), 0);
    assert_ok(rp_world_save(world, test_path(t, "retired.save")));
    assert_ok(rp_world_load(world, test_path(t, "retired.save")));
    rp_world_destroy(world);
}

TEST(an_accessor_agrees_with_get_whatever_changes_after_it_was_made) {
    rp_world *world = make_world(t);
    const rp_accessor accessors[] = {RP_ACCESSOR(world, Health), RP_ACCESSOR(world, Poison)};
    rp_entity all[600] = {{0, 0}, {0, 1}, {1, UINT32_MAX}, {UINT32_MAX, 1}};
    rp_checkpoint *earlier = NULL;
    for (size_t count = 4; count < RP_COUNT(all); count++) {
        all[count] =
            count % 3 ? RP_SPAWN(world, RP_DEFAULT(Health)) : RP_SPAWN(world, RP_DEFAULT(Velocity));
        RP_ADD(world, all[count / 2], Poison);
        RP_ADD(world, all[count / 3], Velocity);
        RP_REMOVE(world, all[count / 4], Health);
        rp_entity_despawn(world, all[count / 7]);
        earlier = count == 100 ? rp_world_checkpoint(world) : earlier;
        if (count == 200) {
            assert_ok(rp_world_restore(world, earlier));
            rp_checkpoint_destroy(earlier);
        } else if (count == 300) {
            assert_ok(rp_world_save(world, test_path(t, "a.save")));
            assert_ok(rp_world_load(world, test_path(t, "a.save")));
        }
        for (size_t i = 0; i <= count; i++) {
            assert_ptr_equal(rp_accessor_get(&accessors[0], all[i]), RP_GET(world, all[i], Health));
            assert_ptr_equal(rp_accessor_get(&accessors[1], all[i]), RP_GET(world, all[i], Poison));
        }
    }
    rp_world_destroy(world);
}

TEST(null_and_made_up_handles_do_nothing) {
    rp_world *world = make_world(t);
    rp_entity freed = RP_SPAWN(world, RP_DEFAULT(Health));
    rp_entity_despawn(world, freed);
    uint64_t hash = rp_world_hash(world);
    rp_entity handles[] = {{0, 0},           {0, 1},          {freed.index, 0},
                           {freed.index, 2}, {1, UINT32_MAX}, {UINT32_MAX, 1}};
    for (size_t i = 0; i < RP_COUNT(handles); i++) {
        assert_false(rp_entity_is_alive(world, handles[i]));
        assert_null(RP_EDIT(world, handles[i], Health));
        assert_null(RP_ADD(world, handles[i], Poison));
        assert_int_equal(RP_REMOVE(world, handles[i], Poison), RP_DEAD_HANDLE);
        assert_int_equal(rp_entity_despawn(world, handles[i]), RP_DEAD_HANDLE);
        assert_int_equal(rp_actor_set_active(world, handles[i], false), RP_DEAD_HANDLE);
    }
    assert_int_equal(rp_world_hash(world), hash);
    rp_world_destroy(world);
}

// clang-format off
#define HUDState_FIELDS(F) \
    F(bool, on, true) \
    F(u64, big, UINT64_MAX) \
    F(enum, mode, 1, RP_CHOICES("Walk", "Run")) \
    F(array(f32, 3), weights, {1, 2, 3}, .range = {0, 9}, .unit = "kg") \
    F(array(string, 2), words, {"one", "two"}) \
    F(asset, mesh, "asset://./models/cube") \
    F(color, tint, {1, 0.5f, 0, 1}) \
    F(u8, last, 9, .transient = true)
// clang-format on
RP_COMPONENT(HUDState, .was = "overlay, panel");

TEST(one_declaration_gives_the_struct_its_defaults_and_its_reflection) {
    rp_world *world = make_world(t);
    const HUDState *state = RP_GET(world, RP_SPAWN(world, RP_DEFAULT(HUDState)), HUDState);
    require(state);
    assert_true(state->on && state->big == UINT64_MAX && state->mode == 1 && state->last == 9);
    assert_true(state->weights[2] == 3 && state->tint.g == 0.5f);
    assert_string_equal(rp_string_text(world, state->words[1]), "two");
    assert_string_equal(rp_asset_address(world, state->mesh), "asset://./models/cube");

    const rp_type *type = rp_world_find_type(world, "hud_state");
    require(type);
    assert_ptr_equal(rp_world_find_type(world, "panel"), type);
    assert_int_equal(type->fields[3].offset, offsetof(HUDState, weights));
    assert_int_equal(type->fields[7].offset, offsetof(HUDState, last));
    assert_string_equal(type->fields[3].unit, "kg");
    assert_true(type->fields[3].range.max == 9 && type->fields[7].transient);
    rp_world_destroy(world);
}

#define Impostor_FIELDS(F) F(f64, hp, 0)
RP_COMPONENT(Impostor, .name = "health");
#define Unnamed_FIELDS(F) F(enum, mode, 0)
RP_COMPONENT(Unnamed);

TEST(a_wrong_declaration_is_refused_by_name) {
    rp_world *world = make_world(t);
    assert_int_equal(rp_world_register(world, &Impostor_type), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "health: another type");
    assert_null(RP_GET(world, RP_SPAWN(world, RP_DEFAULT(Health)), Impostor));
    assert_int_equal(rp_world_register(world, &Unnamed_type), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "unnamed.mode");
    rp_world_destroy(world);
}

TEST(only_the_engine_changes_managed_components) {
    rp_world *world = make_world(t);
    rp_entity actor = spawn_named(world, "a", NOBODY);
    assert_null(RP_EDIT(world, actor, rp_actor));
    assert_null(RP_ADD(world, actor, rp_inactive));
    assert_null(RP_ADD(world, actor, Score));
    assert_int_equal(RP_REMOVE(world, actor, rp_transform), RP_REFUSED);
    assert_true(rp_entity_is_null(RP_SPAWN(world, RP_DEFAULT(rp_actor))));
    for (int i = 0; i < 5; i++) {
        take_diagnostic(t, RP_CODE_ACCESS_DENIED);
    }
    rp_world_destroy(world);
}

TEST(a_component_can_be_copied_from_another_entity_while_its_storage_grows) {
    rp_world *world = make_world(t);
    rp_entity first = RP_SPAWN(world, RP_VALUE(Health, 42), RP_VALUE(Poison, 43));
    for (int i = 0; i < 100; i++) {
        rp_component_value health = {&Health_type, RP_GET(world, first, Health)};
        rp_entity copy = rp_entity_spawn(world, &health, 1);
        rp_component_add(world, copy, &Poison_type, RP_GET(world, first, Poison));
        assert_int_equal(RP_GET(world, copy, Health)->hp, 42);
        assert_int_equal(RP_GET(world, copy, Poison)->rate, 43);
    }
    rp_world_destroy(world);
}

static uint64_t hash_after_spawning(test *t, bool in_bulk, const rp_type *third) {
    enum {
        COUNT = 700
    };
    rp_world *world = make_world(t);
    rp_entity_despawn(world, RP_SPAWN(world, RP_DEFAULT(Health)));
    Health health[COUNT];
    Velocity shared = {{1, 2, 3}};
    for (int i = 0; i < COUNT; i++) {
        health[i].hp = i;
        if (!in_bulk) {
            RP_SPAWN(world, RP_VALUE(Health, i), {&Velocity_type, &shared}, {third, NULL});
        }
    }
    rp_component_array arrays[] = {
        {&Health_type, health, false}, {&Velocity_type, &shared, true}, {third, NULL, false}};
    assert_ok(rp_entity_spawn_many(world, in_bulk ? COUNT : 0, arrays, 3, NULL));
    uint64_t hash = rp_world_hash(world);
    rp_world_destroy(world);
    return hash;
}

TEST(spawning_in_bulk_equals_spawning_one_by_one) {
    assert_int_equal(hash_after_spawning(t, true, &Note_type),
                     hash_after_spawning(t, false, &Note_type));
    assert_int_equal(hash_after_spawning(t, true, &Poison_type),
                     hash_after_spawning(t, false, &Poison_type));
}

TEST(too_many_entities_are_refused_at_once) {
    rp_world *world = make_world(t);
    assert_int_equal(rp_entity_spawn_many(world, SIZE_MAX, NULL, 0, NULL), RP_REFUSED);
    take_diagnostic(t, RP_CODE_LIMIT_EXCEEDED);
    rp_world_destroy(world);
}

TEST(lists_are_values) {
    rp_world *world = make_world(t);
    rp_list two = rp_list_make(world, (int[]){1, 2}, 2, sizeof(int));
    rp_list three = RP_LIST_APPEND(world, two, int, &(int){3});
    size_t count;
    assert_int_equal(RP_LIST_ITEMS(world, three, int, &count)[2], 3);
    assert_int_equal(count, 3);
    assert_int_equal(RP_LIST_ITEMS(world, RP_LIST_REMOVE(world, three, int, 0), int, &count)[0], 2);
    assert_int_equal(RP_LIST_REMOVE(world, three, int, 2).key, two.key);
    assert_int_equal(RP_LIST_REMOVE(world, two, int, 99).key, two.key);
    assert_int_equal(rp_list_splice(world, two, sizeof(int), 0, 99, NULL, 0).key, 0);
    rp_world_destroy(world);
}

TEST(strings_are_reclaimed_once_neither_the_world_nor_a_checkpoint_holds_them) {
    rp_world *world = make_world(t);
    rp_string line = rp_string_make(world, "in a list");
    rp_string text = rp_string_make(world, "in a field");
    rp_string loose = rp_string_make(world, "nowhere");
    rp_entity entity = RP_SPAWN(
        world, RP_VALUE(Note, .text = text, .lines = rp_list_make(world, &line, 1, sizeof line)));
    rp_checkpoint *checkpoint = rp_world_checkpoint(world);
    rp_entity_despawn(world, entity);
    rp_checkpoint_destroy(rp_world_checkpoint(world));
    assert_ok(rp_world_reclaim(world));
    assert_string_equal(rp_string_text(world, loose), "");
    assert_string_equal(rp_string_text(world, text), "in a field");
    assert_string_equal(rp_string_text(world, line), "in a list");

    rp_checkpoint_destroy(checkpoint);
    assert_ok(rp_world_reclaim(world));
    assert_string_equal(rp_string_text(world, text), "");
    assert_string_equal(rp_string_text(world, line), "");
    const Note *fresh = RP_GET(world, RP_SPAWN(world, RP_DEFAULT(Note)), Note);
    assert_string_equal(rp_string_text(world, fresh->text), "blank");
    rp_world_destroy(world);
}

TEST(commands_resolve_provisional_handles_and_pass_over_the_dead) {
    rp_world *world = make_world(t);
    rp_entity doomed = RP_SPAWN(world, RP_DEFAULT(Health));
    rp_commands *commands = rp_commands_create(world);
    char id[] = "parent";
    rp_entity parent = rp_commands_spawn_actor(commands, &(rp_actor_desc){.id = id});
    id[0] = 'X';
    rp_component_value note = RP_VALUE(Note, .about = parent);
    rp_entity child = rp_commands_spawn_actor(
        commands, &(rp_actor_desc){
                      .id = "child", .parent = parent, .components = &note, .component_count = 1});
    rp_commands_add(commands, child, &Poison_type, NULL);
    rp_commands_set_active(commands, parent, false);
    rp_commands_despawn(commands, doomed);
    rp_commands_add(commands, doomed, &Poison_type, NULL);
    assert_false(rp_entity_is_alive(world, parent));
    assert_ok(rp_commands_apply(commands));

    parent = rp_actor_find(world, "parent");
    child = rp_actor_find(world, "child");
    assert_entity_equal(rp_actor_parent(world, child), parent);
    assert_entity_equal(RP_GET(world, child, Note)->about, parent);
    assert_int_equal(RP_GET(world, child, Poison)->rate, 5);
    assert_false(rp_actor_is_active(world, child));
    assert_int_equal(rp_world_entity_count(world), 2);
    rp_commands_destroy(commands);
    rp_world_destroy(world);
}

TEST(many_can_be_cloned_from_components_that_the_spawn_itself_moves) {
    rp_world *world = make_world(t);
    rp_entity plain = RP_SPAWN(world, RP_VALUE(Health, 42));
    rp_entity mixed = RP_SPAWN(world, RP_VALUE(Poison, 43));
    rp_entity clones[500];
    rp_component_array health = {&Health_type, RP_GET(world, plain, Health), true};
    assert_ok(rp_entity_spawn_many(world, 500, &health, 1, clones));
    health = (rp_component_array){&Health_type, RP_GET(world, plain, Health), false};
    assert_ok(rp_entity_spawn_many(world, 500, &health, 1, clones));
    assert_int_equal(RP_GET(world, clones[499], Health)->hp, 42);
    rp_component_array poison = {&Poison_type, RP_GET(world, mixed, Poison), true};
    assert_ok(rp_entity_spawn_many(world, 500, &poison, 1, clones));
    assert_int_equal(RP_GET(world, clones[499], Poison)->rate, 43);
    rp_world_destroy(world);
}

TEST(a_provisional_handle_is_dead_once_its_list_was_applied) {
    rp_world *world = make_world(t);
    rp_commands *commands = rp_commands_create(world);
    rp_entity stale = rp_commands_spawn(commands, &RP_DEFAULT(Health), 1);
    assert_ok(rp_commands_apply(commands));
    rp_commands_spawn(commands, &RP_DEFAULT(Health), 1);
    rp_commands_despawn(commands, stale);
    assert_ok(rp_commands_apply(commands));
    assert_int_equal(rp_world_entity_count(world), 2);
    rp_commands_destroy(commands);
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(a_kept_handle_never_resolves_however_often_its_slot_is_reused),
          TEST_CASE(an_accessor_agrees_with_get_whatever_changes_after_it_was_made),
          TEST_CASE(null_and_made_up_handles_do_nothing),
          TEST_CASE(one_declaration_gives_the_struct_its_defaults_and_its_reflection),
          TEST_CASE(a_wrong_declaration_is_refused_by_name),
          TEST_CASE(only_the_engine_changes_managed_components),
          TEST_CASE(a_component_can_be_copied_from_another_entity_while_its_storage_grows),
          TEST_CASE(spawning_in_bulk_equals_spawning_one_by_one),
          TEST_CASE(too_many_entities_are_refused_at_once), TEST_CASE(lists_are_values),
          TEST_CASE(strings_are_reclaimed_once_neither_the_world_nor_a_checkpoint_holds_them),
          TEST_CASE(commands_resolve_provisional_handles_and_pass_over_the_dead),
          TEST_CASE(many_can_be_cloned_from_components_that_the_spawn_itself_moves),
          TEST_CASE(a_provisional_handle_is_dead_once_its_list_was_applied))
