// A small project with assets, for the cook's tests.
#pragma once

#include "assets/holds.h"
#include "base/files.h"
#include "cook/cook.h"
#include "host/game.h"

#define SCENE(actors) "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [\n" actors "]}"
#define DRAWS(id, fields) "{\"id\": \"" id "\", \"components\": {\"render\": {" fields "}}}"
#define MODEL(address) "\"model\": \"asset://" address "\""

/// A triangle of this height, painted by paint.mtl.
#define TRIANGLE(height) \
    "mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 " #height " 0\nf 1 2 3\n"
#define PAINT(red) "newmtl paint\nKd " #red " 0 0\n"
#define MATERIAL(roughness) "{\"roughness\": " #roughness "}"

#define ROCK "asset://./models/rock"
#define STONE "asset://./materials/stone"

#define assert_nothing_reported(t) \
    assert_string_equal((t)->diagnostic_count ? (t)->diagnostics[0].message : "", "")

static inline void write_project(test *t) {
    t->services.cooker = &rp_default_cooker;
    test_write(t, "game/assets/models/rock.obj", TRIANGLE(2));
    test_write(t, "game/assets/models/paint.mtl", PAINT(1));
    test_write(t, "game/assets/materials/stone.material.json", MATERIAL(0.25));
    test_write(t, "game/scenes/main.json", SCENE(DRAWS("rock", MODEL("./models/rock"))));
}

/// On one thread, since the services of a test count files without a lock.
static inline rp_status try_to_cook(test *t, rp_cook_summary *summary) {
    return rp_cook_packs(&t->services, test_path(t, "game"), test_path(t, "out"), 1, summary);
}

static inline rp_cook_summary cook(test *t) {
    rp_cook_summary summary;
    assert_ok(try_to_cook(t, &summary));
    return summary;
}

typedef struct opened {
    rp_project *project;
    rp_sim *sim;
    rp_world *world;
} opened;

static inline void close_project(opened game) {
    rp_sim_destroy(game.sim);
    rp_project_close(game.project);
}

/// With its start-up scene. The world is null on failure.
static inline opened try_to_open(test *t, const char *folder) {
    opened game = {.project = rp_project_open(&t->services, test_path(t, folder))};
    game.sim = game.project ? rp_project_make_sim(game.project, NULL, 0) : NULL;
    if (game.sim && rp_project_load_scene(game.project, rp_sim_world(game.sim), NULL) == RP_OK) {
        game.world = rp_sim_world(game.sim);
    }
    return game;
}

static inline opened open_project(test *t, const char *folder) {
    opened game = try_to_open(t, folder);
    require(game.world);
    return game;
}

/// 0 if there is no such model.
static inline float height_of(const rp_world *world, const char *address) {
    const rp_asset_data *asset = rp_assets_find_address(world, address, RP_ASSET_MODEL);
    return asset ? asset->model.high.y : 0;
}

/// 0 if there is no such material.
static inline float roughness_of(const rp_world *world, const char *address) {
    const rp_asset_data *asset = rp_assets_find_address(world, address, RP_ASSET_MATERIAL);
    return asset ? asset->material.roughness : 0;
}

static inline size_t count_files(test *t, const char *folder, const char *ending) {
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths paths;
    assert_ok(rp_folder_find(&t->services, &arena, test_path(t, folder), ending, &paths));
    rp_arena_free(&arena);
    return paths.count;
}
