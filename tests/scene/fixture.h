// What the scene tests share: a world with a few components, and short ways to load and check.
#pragma once

#include "reprise/checkpoint.h"
#include "reprise/scene.h"
#include "support/test.h"

// clang-format off
#define Health_FIELDS(F) \
    F(f32, maximum, 100, .range = {0.1, 1000}, .was = "max, most") \
    F(f32, regeneration, 0) \
    F(f32, stun, 0, .transient = true) \
    F(string, label, "well")
#define Render_FIELDS(F) F(asset, mesh, "") F(asset, model, "") F(asset, material, "")
#define Link_FIELDS(F) F(entity, target, {0}) F(list(entity), friends, {0})
#define Rules_FIELDS(F) F(f32, gravity, 10) F(i32, lives, 3) F(entity, hero, {0})
// clang-format on
RP_COMPONENT(Health, .was = "vigour");
RP_COMPONENT(Render);
RP_COMPONENT(Link, .storage = RP_STORAGE_ATTACHABLE);
RP_RESOURCE(Rules);
RP_MARKER(Enemy);

/// A scene whose actors start on line 2.
#define SCENE(actors) "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [\n" actors "]}"

/// Tests write ' for ", which this turns back. The result lasts until the next call with `to`.
static inline const char *requote(char to[static 4096], const char *text) {
    require(strlen(text) < 4096);
    for (size_t i = 0; i <= strlen(text); i++) {
        to[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return to;
}

static inline rp_world *make_world(test *t) {
    const rp_type *types[] = {&Health_type, &Render_type, &Link_type, &Rules_type, &Enemy_type};
    rp_world *world = rp_world_create(&t->services);
    require(world);
    for (size_t i = 0; i < RP_COUNT(types); i++) {
        assert_ok(rp_world_register(world, types[i]));
    }
    return world;
}

static inline rp_status load_checked(rp_world *world, const char *text,
                                     const rp_scene_checks *checks) {
    char json[4096];
    return rp_scene_load_text(world, "scene.json", requote(json, text), strlen(text), checks);
}

static inline rp_status load(rp_world *world, const char *text) {
    return load_checked(world, text, NULL);
}

static inline const void *component_of(rp_world *world, const char *id, const rp_type *type) {
    const void *component = rp_component_get(world, rp_actor_find(world, id), type);
    require(component);
    return component;
}

#define OF(world, id, T) ((const T *)component_of(world, id, &T##_type))

/// Takes the earliest diagnostic, which must be as described.
static inline test_diagnostic expect_next(test *t, rp_code code, uint32_t line, const char *part) {
    require(t->diagnostic_count > 0);
    assert_contains(t->diagnostics[0].message, part);
    assert_int_equal(t->diagnostics[0].code, code);
    assert_int_equal(t->diagnostics[0].line, line);
    return take_diagnostic(t, code);
}

/// Writes a file in the test's folder, with ' for ", and returns its path.
static inline const char *write_json(test *t, const char *name, const char *text) {
    char json[4096];
    return test_write(t, name, requote(json, text));
}
