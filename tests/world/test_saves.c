// Saves: migration, damage, failing disks, and differences between two.
#include "base/files.h"
#include "world/diff.h"
#include "world/engine.h"
#include "world/fixtures.h"
#include "world/save.h"

static rp_world *make_village(test *t) {
    rp_world *world = make_world(t);
    rp_entity house = spawn_named(world, "house", NOBODY);
    rp_entity lamp = spawn_named(world, "lamp", house);
    spawn_named(world, "door", house);
    rp_string line = rp_string_make(world, "light");
    *RP_ADD(world, lamp, Note) =
        (Note){true, line, house, rp_list_make(world, &line, 1, sizeof line)};
    RP_SPAWN(world, RP_VALUE(Health, 3), RP_VALUE(Poison, 4));
    rp_entity_despawn(world, RP_SPAWN(world, RP_DEFAULT(Velocity)));
    RP_EDIT_RESOURCE(world, Score)->points = 12;
    return world;
}

// clang-format off
#define OldUnit_FIELDS(F) \
    F(f32, life, 0) F(i32, gone, 0) F(enum, mood, 0, RP_CHOICES("Calm", "Angry", "Lost")) \
    F(f64, huge, 0) F(i64, debt, 0) F(vec2, spot, {0, 0}) F(array(i32, 3), slots, {0}) \
    F(list(u8), path, {0}) F(string, rank, "") F(vec3, odd, {0, 0, 0}) F(u64, exact, 0)
RP_COMPONENT(OldUnit, .name = "soldier");

#define NewUnit_FIELDS(F) \
    F(enum, mood, 2, RP_CHOICES("Angry", "Calm", "Shy")) F(i32, added, 77) \
    F(i32, hp, 0, .was = "life") F(i32, huge, 0) F(u32, debt, 1) F(vec3, spot, {0, 0, 9}) \
    F(list(f32), slots, {0}) F(array(i64, 3), path, {-1, -1, -1}) \
    F(enum, rank, 0, RP_CHOICES("Low", "High")) F(string, odd, "new") F(i64, exact, 0)
RP_COMPONENT(NewUnit, .name = "unit", .was = "soldier", .storage = RP_STORAGE_ATTACHABLE);
// clang-format on

#define EmbeddedPoison_FIELDS(F) F(i32, rate, 0)
RP_COMPONENT(EmbeddedPoison, .name = "poison");

TEST(fields_can_be_added_removed_reordered_retyped_and_renamed) {
    rp_world *old = make_world(t);
    rp_list path = rp_list_make(old, (uint8_t[]){8, 9}, 2, 1);
    rp_entity first = RP_SPAWN(old, RP_VALUE(Poison, 6), RP_DEFAULT(Frozen),
                               RP_VALUE(OldUnit, 41.6f, 5, 1, -1e30, -5, {1, 2}, {3, 4, 5}, path,
                                        rp_string_make(old, "high"), {1, 1, 1}, (1ull << 60) + 1));
    rp_entity second = RP_SPAWN(old, RP_VALUE(OldUnit, .mood = 2));
    assert_ok(rp_world_save(old, test_path(t, "old.save")));
    rp_world_destroy(old);

    rp_world *world = rp_world_create(&t->services);
    assert_ok(rp_world_register(world, &NewUnit_type));
    assert_ok(rp_world_register(world, &EmbeddedPoison_type));
    assert_ok(rp_world_load(world, test_path(t, "old.save")));
    const NewUnit *unit = RP_GET(world, first, NewUnit);
    require(unit);
    assert_true(unit->mood == 0 && unit->added == 77 && unit->hp == 42 && unit->rank == 1);
    assert_true(unit->huge == INT32_MIN && unit->debt == 0 && unit->exact == (1ll << 60) + 1);
    assert_true(unit->spot.x == 1 && unit->spot.y == 2 && unit->spot.z == 9);
    assert_true(unit->path[0] == 8 && unit->path[1] == 9 && unit->path[2] == -1);
    size_t count;
    assert_true(RP_LIST_ITEMS(world, unit->slots, float, &count)[2] == 5 && count == 3);
    assert_string_equal(rp_string_text(world, unit->odd), "new");
    assert_int_equal(RP_GET(world, second, NewUnit)->mood, 2);
    assert_int_equal(RP_GET(world, first, EmbeddedPoison)->rate, 6);

    const char *losses[] = {"frozen is dropped", "score is dropped", "soldier.gone is dropped",
                            "no choice \"Lost\"", "soldier.odd is dropped"};
    for (size_t i = 0; i < RP_COUNT(losses); i++) {
        assert_contains(take_diagnostic(t, RP_CODE_DATA_DROPPED).message, losses[i]);
    }
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

static void read_all(test *t, const char *path, rp_buffer *contents) {
    *contents = (rp_buffer){.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, path, SIZE_MAX, contents));
}

static void assert_refused(test *t, rp_world *world, const void *bytes, size_t size) {
    const char *path = test_path(t, "bad.save");
    uint64_t hash = rp_world_hash(world);
    assert_ok(rp_file_write(&t->services, path, bytes, size));
    assert_int_equal(rp_world_load(world, path), RP_BAD_INPUT);
    assert_string_equal(take_diagnostic(t, RP_CODE_CORRUPT_FILE).file, path);
    assert_int_equal(rp_world_hash(world), hash);
}

TEST(a_save_cut_or_changed_at_any_byte_is_refused_by_name) {
    rp_world *world = make_village(t);
    rp_buffer file;
    assert_ok(rp_world_save(world, test_path(t, "good.save")));
    read_all(t, test_path(t, "good.save"), &file);
    spawn_named(world, "later", NOBODY);
    for (size_t i = 0; i < file.size; i++) {
        assert_refused(t, world, file.bytes, i);
        file.bytes[i] ^= 0x10;
        assert_refused(t, world, file.bytes, file.size);
        file.bytes[i] ^= 0x10;
    }
    rp_buffer_free(&file);
    rp_world_destroy(world);
}

TEST(a_save_of_a_newer_version_says_so) {
    rp_world *world = make_world(t);
    rp_format newer = rp_save_format;
    newer.version++;
    rp_buffer file = {.allocator = &t->services.allocator};
    rp_format_put_header(&file, &newer);
    assert_ok(rp_file_write(&t->services, test_path(t, "new.save"), file.bytes, file.size));
    assert_int_equal(rp_world_load(world, test_path(t, "new.save")), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_NEWER_VERSION);
    rp_buffer_free(&file);
    rp_world_destroy(world);
}

// Whatever a state that loads holds, the world must be usable.
static void use_everything(rp_world *world) {
    assert_ok(rp_world_update_transforms(world));
    rp_commands *commands = rp_commands_create(world);
    for (rp_iterator it = RP_EACH(world, RP_READ(rp_actor)); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            rp_actor_world_transform(world, it.entities[i]);
            rp_commands_despawn(commands, it.entities[i]);
        }
    }
    rp_commands_spawn_actor(commands, &(rp_actor_desc){0});
    assert_ok(rp_commands_apply(commands));
    rp_commands_destroy(commands);
}

TEST(a_state_with_right_checksums_but_wrong_contents_is_refused_or_harmless) {
    rp_world *world = make_village(t);
    rp_buffer state = {.allocator = &t->services.allocator};
    assert_ok(rp_state_write(world, &state));
    rp_checkpoint *start = rp_world_checkpoint(world);
    uint64_t hash = rp_world_hash(world);
    const uint8_t replacements[] = {0, 1, 2, 3, 4, 0x80, 0xff};
    size_t refused = 0;
    for (size_t i = 0; i < state.size * RP_COUNT(replacements); i++) {
        char *byte = &state.bytes[i / RP_COUNT(replacements)];
        char kept = *byte;
        *byte = (char)replacements[i % RP_COUNT(replacements)];
        if (rp_state_read(world, "state", state.bytes, state.size, RP_UNKNOWN_TYPES_DROP) ==
            RP_OK) {
            use_everything(world);
            assert_ok(rp_world_restore(world, start));
        } else {
            take_diagnostic(t, RP_CODE_CORRUPT_FILE);
            refused++;
        }
        assert_int_equal(rp_world_hash_afresh(world), hash);
        test_forget_diagnostics(t);
        *byte = kept;
    }
    assert_true(refused > state.size);
    rp_buffer_free(&state);
    rp_world_destroy(world);
}

TEST(when_saving_fails_at_any_step_the_old_file_is_whole) {
    rp_world *world = make_village(t);
    const char *path = test_write(t, "saves/game.save", "the old save");
    for (int on_disk = 0; on_disk < 2; on_disk++) {
        for (long n = 1;; n++) {
            assert_ok(rp_file_write(&t->services, path, "the old save", 12));
            (on_disk ? test_fail_file_operation : test_fail_allocation)(t, n);
            rp_status status = rp_world_save(world, path);
            if (!(on_disk ? test_file_operation_failed : test_allocation_failed)(t)) {
                assert_ok(status);
                break;
            }
            assert_int_not_equal(status, RP_OK);
            assert_int_equal(t->diagnostic_count, 1);
            test_forget_diagnostics(t);
            rp_buffer file;
            read_all(t, path, &file);
            assert_string_equal(rp_buffer_text(&file), "the old save");
            rp_buffer_free(&file);
        }
    }
    assert_false(rp_file_exists(&t->services, test_path(t, "saves/.reprise-0.tmp")));
    rp_world_destroy(world);
}

static void fail_loading(test *t, void (*make_fail)(test *, long), bool (*has_failed)(test *)) {
    rp_world *saved = make_village(t);
    const char *path = test_path(t, "game.save");
    assert_ok(rp_world_save(saved, path));
    for (long n = 1, done = false; !done; n++) {
        rp_world *world = make_world(t);
        rp_entity own = spawn_named(world, "own", NOBODY);
        uint64_t hash = rp_world_hash(world);
        make_fail(t, n);
        rp_status status = rp_world_load(world, path);
        done = !has_failed(t);
        assert_true(status == RP_OK || (!done && t->diagnostic_count > 0));
        test_forget_diagnostics(t);
        assert_int_equal(rp_world_hash_afresh(world),
                         status == RP_OK ? rp_world_hash(saved) : hash);
        assert_entity_equal(rp_actor_find(world, "own"), status == RP_OK ? NOBODY : own);
        rp_world_destroy(world);
    }
    rp_world_destroy(saved);
}

TEST(when_loading_fails_at_any_step_the_world_is_as_it_was) {
    fail_loading(t, test_fail_allocation, test_allocation_failed);
    fail_loading(t, test_fail_file_operation, test_file_operation_failed);
}

static bool note_difference(void *context, const rp_difference *found) {
    rp_buffer_format(context, "%s|%s|%s|%s|%s\n", found->subject, found->type ? found->type : "",
                     found->field ? found->field : "", found->values[0], found->values[1]);
    return true;
}

// Through states, and with none of the game's types, as `reprise diff` reads them.
static void assert_differences(test *t, rp_world *a, rp_world *b, const char *expected) {
    rp_world *worlds[2] = {a, b};
    rp_buffer bytes = {.allocator = &t->services.allocator};
    for (int side = 0; side < 2; side++) {
        assert_ok(rp_state_write(worlds[side], &bytes));
        rp_world_destroy(worlds[side]);
        worlds[side] = rp_world_create(&t->services);
        assert_ok(rp_state_read(worlds[side], "", bytes.bytes, bytes.size, RP_UNKNOWN_TYPES_ADOPT));
        rp_buffer_clear(&bytes);
    }
    assert_ok(rp_world_diff(worlds[0], worlds[1], note_difference, &bytes));
    assert_string_equal(rp_buffer_text(&bytes), expected);
    rp_buffer_free(&bytes);
    rp_world_destroy(worlds[0]);
    rp_world_destroy(worlds[1]);
}

TEST(a_diff_names_the_actor_component_field_and_both_values) {
    assert_differences(t, make_village(t), make_village(t), "");
    rp_world *changed = make_village(t);
    rp_entity lamp = rp_actor_find(changed, "lamp");
    RP_EDIT(changed, lamp, rp_transform)->position.y = 0.1f;
    RP_EDIT(changed, lamp, Note)->about = lamp;
    RP_EDIT_RESOURCE(changed, Score)->points = -1;
    RP_ADD(changed, rp_actor_find(changed, "door"), Poison);
    assert_differences(t, make_village(t), changed,
                       "actor \"lamp\"|note|about|actor \"house\"|actor \"lamp\"\n"
                       "actor \"lamp\"|transform|position|[0, 0, 0]|[0, 0.1, 0]\n"
                       "actor \"door\"|poison||absent|present\n"
                       "resource|score|points|12|-1\n");
}

TEST(a_diff_finds_rows_in_another_order) {
    rp_world *changed = make_village(t);
    RP_ADD(changed, rp_actor_find(changed, "house"), Frozen);
    RP_REMOVE(changed, rp_actor_find(changed, "house"), Frozen);
    assert_differences(t, make_village(t), changed,
                       "order|||row 0 is actor \"house\", with handle 1:1|"
                       "row 0 is actor \"door\", with handle 3:1\n");
}

TEST_MAIN(TEST_CASE(fields_can_be_added_removed_reordered_retyped_and_renamed),
          TEST_CASE(a_save_cut_or_changed_at_any_byte_is_refused_by_name),
          TEST_CASE(a_save_of_a_newer_version_says_so),
          TEST_CASE(a_state_with_right_checksums_but_wrong_contents_is_refused_or_harmless),
          TEST_CASE(when_saving_fails_at_any_step_the_old_file_is_whole),
          TEST_CASE(when_loading_fails_at_any_step_the_world_is_as_it_was),
          TEST_CASE(a_diff_names_the_actor_component_field_and_both_values),
          TEST_CASE(a_diff_finds_rows_in_another_order))
