// Reading and writing fields by path.
#include "reprise/actor.h"
#include "reprise/checkpoint.h"
#include "reprise/path.h"
#include "support/test.h"
#include "world/lifecycle.h"

// clang-format off
#define Hero_FIELDS(F) \
    F(f32, hp, 100, .range = {0.1, 100}, .was = "life") \
    F(u8, level, 1) F(i32, gold, 0) F(u64, seed, 0) F(bool, awake, true) \
    F(enum, mood, 0, RP_CHOICES("Calm", "Angry")) \
    F(color, tint, {1, 1, 1, 1}) F(string, title, "") F(entity, rival, {0}) \
    F(array(vec2, 2), corners, {{0, 0}}) F(list(i32), items, {0})
#define Score_FIELDS(F) F(i64, points, 3)
#define Glow_FIELDS(F) F(f32, level, 0)
// clang-format on
RP_COMPONENT(Hero);
RP_RESOURCE(Score, .name = "game.score");
RP_COMPONENT(Glow, .presentation = true);

static rp_world *make_world(test *t, rp_entity *hero) {
    rp_world *world = rp_world_create(&t->services);
    require(world);
    assert_ok(rp_world_register(world, &Score_type));
    assert_ok(rp_world_register(world, &Glow_type));
    *hero = rp_actor_spawn(world, &(rp_actor_desc){.id = "hero"});
    require(RP_ADD(world, *hero, Hero));
    return world;
}

static void expect_text(rp_world *world, rp_entity entity, const char *path, const char *expected) {
    rp_variant value;
    char text[100];
    assert_ok(rp_path_get(world, entity, path, &value));
    assert_string_equal(rp_variant_spell(world, value, text, sizeof text), expected);
}

TEST(every_kind_of_path_reads_back_what_was_set) {
    rp_entity hero;
    rp_world *world = make_world(t, &hero);
    const struct {
        const char *path;
        rp_variant value;
        const char *text;
    } cases[] = {
        {"hero.hp", RP_NUMBER(0.1), "0.1"},
        {"hero.life", RP_INTEGER(7), "7"},
        {"hero.level", RP_NUMBER(255), "255"},
        {"hero.gold", RP_INTEGER(INT32_MIN), "-2147483648"},
        {"hero.seed", {RP_VARIANT_UNSIGNED, .as_unsigned = UINT64_MAX}, "18446744073709551615"},
        {"hero.awake", RP_BOOL(false), "false"},
        {"hero.mood", RP_INTEGER(0), "\"Calm\""},
        {"hero.mood", RP_TEXT("angry"), "\"Angry\""},
        {"hero.tint", RP_VECTOR(0, 0.5f, 0), "[0, 0.5, 0, 1]"},
        {"hero.tint.a", RP_NUMBER(0.25), "0.25"},
        {"hero.title", RP_TEXT("100%s"), "\"100%s\""},
        {"hero.rival", RP_TEXT("hero"), "actor \"hero\""},
        {"hero.corners[1].y", RP_NUMBER(4), "4"},
        {"hero.items[0]", RP_INTEGER(5), "5"},
        {"hero.items.count", RP_INTEGER(3), "3"},
        {"hero.items[2]", RP_INTEGER(9), "9"},
        {"transform.position.x", RP_NUMBER(2), "2"},
        {"transform.rotation", RP_VECTOR(0, 0, 0, 2), "[0, 0, 0, 1]"},
        {"game.score.points", RP_INTEGER(INT64_MIN), "-9223372036854775808"},
        {"actor.name", RP_TEXT("Ada"), "\"Ada\""},
        {"actor.active", RP_BOOL(false), "false"},
        {"glow", RP_BOOL(true), "true"},
        {"glow", RP_BOOL(false), "false"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_ok(rp_path_set(world, hero, cases[i].path, cases[i].value));
        expect_text(world, hero, cases[i].path, cases[i].text);
    }
    const Hero *stored = RP_GET(world, hero, Hero);
    require(stored->hp == 7 && stored->mood == 1 && stored->corners[1].y == 4);
    expect_text(world, hero, "hero.items[0]", "5");
    expect_text(world, hero, "hero.items[1]", "0");
    expect_text(world, hero, "world_transform.position", "[2, 0, 0]");
    assert_false(rp_actor_is_active(world, hero));
    rp_world_destroy(world);
}

TEST(a_bad_path_or_value_is_explained_and_changes_nothing) {
    rp_entity hero;
    rp_world *world = make_world(t, &hero);
    const struct {
        const char *path;
        rp_variant value;
        rp_code code;
        const char *part;
    } cases[] = {
        {"herp.hp", {0}, RP_CODE_UNKNOWN_COMPONENT, "did you mean \"hero\""},
        {NULL, {0}, RP_CODE_UNKNOWN_COMPONENT, "no component"},
        {"...", {0}, RP_CODE_UNKNOWN_COMPONENT, "no component"},
        {"hero.golf", {0}, RP_CODE_UNKNOWN_FIELD, "did you mean \"gold\""},
        {"game.score", {0}, RP_CODE_UNKNOWN_FIELD, "it has points"},
        {"hero.hp.x", {0}, RP_CODE_UNKNOWN_FIELD, "is one f32"},
        {"transform.scale.w", {0}, RP_CODE_UNKNOWN_FIELD, ".x to .z"},
        {"hero.items", {0}, RP_CODE_UNKNOWN_FIELD, "an index"},
        {"hero.items[-1]", {0}, RP_CODE_UNKNOWN_FIELD, "an index"},
        {"hero.items[99999999999]", {0}, RP_CODE_UNKNOWN_FIELD, "an index"},
        {"hero.items[1]", RP_INTEGER(1), RP_CODE_OUT_OF_RANGE, "the count is 0"},
        {"hero.items.count", RP_INTEGER(-1), RP_CODE_OUT_OF_RANGE, "not -1"},
        {"hero.corners[2]", {0}, RP_CODE_OUT_OF_RANGE, "the count is 2"},
        {"hero.corners.count", RP_INTEGER(1), RP_CODE_ACCESS_DENIED, "fixed"},
        {"hero.hp", RP_TEXT("a"), RP_CODE_WRONG_TYPE, "\"hero.hp\" takes a number, not \"a\""},
        {"hero.hp", RP_NUMBER(101), RP_CODE_OUT_OF_RANGE, "0.1 to 100, not 101"},
        {"transform.position.y", RP_NUMBER(1e300), RP_CODE_NOT_FINITE, "position.y"},
        {"hero.tint", RP_VECTOR(0, __builtin_nanf(""), 0), RP_CODE_NOT_FINITE, "NaN"},
        {"hero.level", RP_INTEGER(256), RP_CODE_OUT_OF_RANGE, "0 to 255"},
        {"hero.gold", RP_NUMBER(0.5), RP_CODE_WRONG_TYPE, "a whole number"},
        {"hero.gold", RP_NUMBER(__builtin_nan("")), RP_CODE_WRONG_TYPE, "NaN"},
        {"hero.mood", RP_TEXT("sad"), RP_CODE_UNKNOWN_CHOICE, "one of Calm, Angry"},
        {"hero.rival", RP_TEXT("nobody"), RP_CODE_MISSING_ACTOR, "nobody"},
        {"transform.rotation", RP_VECTOR(0, 0, 0, 0), RP_CODE_OUT_OF_RANGE, "a rotation"},
        {"transform.scale", RP_VECTOR(1, 1), RP_CODE_WRONG_TYPE, "a vector of 3"},
        {"transform", RP_BOOL(false), RP_CODE_ACCESS_DENIED, "every actor"},
        {"actor.uid", RP_INTEGER(1), RP_CODE_ACCESS_DENIED, "the engine manages"},
        {"glow.level", RP_NUMBER(1), RP_CODE_UNKNOWN_COMPONENT, "actor \"hero\" has no glow"},
    };
    uint64_t hash = rp_world_hash(world);
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_int_not_equal(rp_path_set(world, hero, cases[i].path, cases[i].value), RP_OK);
        assert_contains(take_diagnostic(t, cases[i].code).message, cases[i].part);
    }
    assert_int_equal(rp_world_hash(world), hash);
    rp_world_destroy(world);
}

TEST(a_resolved_path_outlasts_a_restore_and_tells_of_dead_handles) {
    rp_entity hero;
    rp_world *world = make_world(t, &hero);
    rp_path path;
    rp_path_problem problem;
    rp_variant value;
    assert_ok(rp_path_resolve(world, "hero.hp", &path, NULL));
    rp_checkpoint *before = rp_world_checkpoint(world);
    assert_ok(rp_path_write(world, hero, &path, RP_NUMBER(5), NULL));
    assert_ok(rp_entity_despawn(world, hero));
    assert_int_equal(rp_path_get(world, hero, "hero.hp", &value), RP_DEAD_HANDLE);
    assert_int_equal(rp_path_write(world, hero, &path, RP_NUMBER(5), &problem), RP_DEAD_HANDLE);
    assert_contains(problem.message, "despawned");
    assert_ok(rp_world_restore(world, before));
    assert_ok(rp_path_read(world, hero, &path, &value, NULL));
    require(value.kind == RP_VARIANT_NUMBER && value.as_number == 100);

    assert_int_equal(rp_path_resolve(world, "hero.no", &path, &problem), RP_BAD_INPUT);
    assert_int_equal(rp_path_read(world, hero, &path, &value, &problem), RP_BAD_INPUT);
    assert_int_equal(t->diagnostic_count, 0);
    rp_world_destroy(world);
}

TEST(a_frame_hook_sets_only_presentation_state) {
    rp_entity hero;
    rp_world *world = make_world(t, &hero);
    require(RP_ADD(world, hero, Glow));
    rp_world_enter(world, RP_WORLD_PRESENTING);
    assert_ok(rp_path_set(world, hero, "glow.level", RP_NUMBER(1)));
    assert_int_equal(rp_path_set(world, hero, "hero.hp", RP_NUMBER(1)), RP_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_ACCESS_DENIED).message, "frame hook");
    assert_ok(rp_world_leave(world));
    rp_world_destroy(world);
}

TEST_MAIN(TEST_CASE(every_kind_of_path_reads_back_what_was_set),
          TEST_CASE(a_bad_path_or_value_is_explained_and_changes_nothing),
          TEST_CASE(a_resolved_path_outlasts_a_restore_and_tells_of_dead_handles),
          TEST_CASE(a_frame_hook_sets_only_presentation_state))
