// Cooking, layouts, addresses, holds, and packs that are damaged.
#include "assets/pack.h"
#include "cook/glob.h"
#include "cook/project.h"
#include "reprise/present.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static void assert_counts(rp_cook_summary summary, uint32_t cooked, uint32_t unchanged,
                          uint32_t packs_written) {
    assert_int_equal(summary.cooked, cooked);
    assert_int_equal(summary.unchanged, unchanged);
    assert_int_equal(summary.packs_written, packs_written);
}

TEST(only_what_has_changed_is_cooked_again) {
    write_project(t);
    assert_counts(cook(t), 3, 0, 2);
    assert_counts(cook(t), 0, 3, 0);
    test_write(t, "game/assets/models/rock.obj", TRIANGLE(2));
    assert_counts(cook(t), 0, 3, 0);
    test_write(t, "game/assets/models/rock.obj", TRIANGLE(3)); // Of the same size.
    assert_counts(cook(t), 1, 2, 1);
    test_write(t, "game/assets/models/paint.mtl", PAINT(0));
    assert_counts(cook(t), 1, 2, 1);

    // Running cooks no scene, and must not forget those that were.
    close_project(open_project(t, "game"));
    assert_counts(cook(t), 0, 3, 0);

    assert_int_equal(unlink(test_path(t, "game/assets/materials/stone.material.json")), 0);
    assert_int_equal(cook(t).removed, 1);
    assert_int_equal(count_files(t, "game/" RP_COOKED_FOLDER, ".pack"), 2);
    assert_int_equal(count_files(t, "out", ".pack"), 2);
    assert_nothing_reported(t);
}

TEST(nothing_is_swept_from_under_a_running_game) {
    write_project(t);
    cook(t);
    opened game = open_project(t, "game");
    test_write(t, "game/assets/models/rock.obj", TRIANGLE(3));
    cook(t);
    assert_true(height_of(game.world, ROCK) == 2);
    assert_int_equal(count_files(t, "game/" RP_COOKED_FOLDER, ".pack"), 4);
    close_project(game);
    cook(t);
    assert_int_equal(count_files(t, "game/" RP_COOKED_FOLDER, ".pack"), 3);
}

TEST(a_project_with_no_assets_gets_no_cache) {
    t->services.cooker = &rp_default_cooker;
    rp_project *project = open_game(t);
    assert_int_equal(project->rules_hash, 0);
    assert_false(rp_folder_exists(&t->services, test_path(t, "game/.reprise")));
    rp_project_close(project);
}

TEST(with_no_cooker_a_project_has_its_last_packs) {
    write_project(t);
    const char *project = test_path(t, "game");
    assert_int_equal(rp_cook_packs(&t->services, project, test_path(t, "game/."), 1, NULL),
                     RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_CANNOT_WRITE);
    assert_ok(rp_cook_packs(&t->services, project, test_path(t, "game/" RP_PACKS_FOLDER), 1, NULL));
    t->services.cooker = NULL;
    opened game = open_project(t, "game");
    assert_true(height_of(game.world, ROCK) == 2);
    close_project(game);
}

TEST(a_cache_that_cannot_be_written_is_kept_in_memory) {
    write_project(t);
    test_write(t, "game/.reprise", "in the way");
    assert_counts(cook(t), 3, 0, 2);
    assert_int_equal(take_diagnostic(t, RP_CODE_CANNOT_WRITE).severity, RP_SEVERITY_WARNING);
    opened game = open_project(t, "out");
    assert_true(height_of(game.world, ROCK) == 2);
    close_project(game);
}

TEST(a_broken_file_is_one_warning_each_time_and_stops_nothing) {
    write_project(t);
    test_write(t, "game/assets/materials/bad.material.json", "{\n\"roughness\": true}");
    test_write(t, "game/assets/models/rock.fbx", "sorted first");
    test_write(t, "game/assets/models/cube.obj", TRIANGLE(1));
    for (uint32_t round = 0; round < 2; round++) {
        rp_cook_summary summary = cook(t);
        assert_int_equal(summary.broken, 4);
        assert_int_equal(summary.cooked + summary.unchanged, 2);
        assert_contains(take_diagnostic(t, RP_CODE_DUPLICATE_ASSET).message, "built in");
        assert_contains(take_diagnostic(t, RP_CODE_DUPLICATE_ASSET).file, "rock.obj");
        assert_contains(take_diagnostic(t, RP_CODE_BAD_ASSET).file, "game/assets/models/rock.fbx");
        assert_int_equal(take_diagnostic(t, RP_CODE_WRONG_TYPE).line, 2);
        assert_nothing_reported(t);
    }
    opened game = open_project(t, "game");
    assert_true(height_of(game.world, ROCK) == 0);
    assert_true(roughness_of(game.world, STONE) == 0.25f);
    assert_int_equal(t->diagnostic_count, 4);
    close_project(game);
}

static int list_unless_private(void *user, const char *path, void (*found)(void *, const char *),
                               void *context) {
    rp_files real = rp_services_default().files;
    (void)user;
    return strstr(path, "/private") ? EACCES : real.list(real.user, path, found, context);
}

TEST(a_forbidden_folder_or_a_loop_of_links_is_one_warning_and_stops_nothing) {
    write_project(t);
    test_write(t, "game/assets/private/secret.material.json", MATERIAL(1));
    assert_int_equal(symlink("..", test_path(t, "game/assets/models/up")), 0);
    assert_int_equal(symlink(".", test_path(t, "game/assets/models/here")), 0);
    t->services.files.list = list_unless_private;
    rp_cook_summary summary = cook(t);
    assert_int_equal(summary.broken, 3);
    assert_int_equal(summary.cooked, 3);
    for (int i = 0; i < 3; i++) {
        test_diagnostic warning = take_diagnostic(t, RP_CODE_CANNOT_READ);
        assert_int_equal(warning.severity, RP_SEVERITY_WARNING);
        assert_contains(warning.message, strstr(warning.file, "private") ? "denied" : "link");
    }
    assert_nothing_reported(t);

    test_write(t, "game/scripts/private/rule.lua", "return {}");
    assert_int_not_equal(try_to_cook(t, NULL), RP_OK);
    test_forget_diagnostics(t);
}

static int refuse_sync(void *user, rp_file file) {
    (void)user;
    (void)file;
    return EIO;
}

// One wait for each of a thousand files is most of a first cook. Packs must outlast a power cut.
TEST(only_packs_wait_for_the_disk) {
    write_project(t);
    t->services.files.sync = refuse_sync;
    close_project(open_project(t, "game"));
    assert_nothing_reported(t);
    assert_int_equal(count_files(t, "game/.reprise/cooked", ".pack"), 2);
    assert_int_equal(try_to_cook(t, NULL), RP_IO_FAILED);
    take_diagnostic(t, RP_CODE_CANNOT_WRITE);
}

TEST(a_cooked_file_that_a_power_cut_emptied_is_cooked_again) {
    write_project(t);
    cook(t);
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths cooked;
    assert_ok(rp_folder_find(&t->services, &arena, test_path(t, "game/.reprise/cooked"), ".pack",
                             &cooked));
    for (size_t i = 0; i < cooked.count; i++) {
        assert_int_equal(truncate(cooked.items[i], 0), 0);
    }
    rp_arena_free(&arena);
    assert_counts(cook(t), 3, 0, 0);
    assert_nothing_reported(t);
}

#define LAYOUT(packs) "{\"kind\": \"reprise.layout\", \"version\": 1, \"packs\": [\n" packs "]}"

// The scene needs "rocks", which needs "shared" by the layout and "stones" by nothing.
static void write_layout(test *t) {
    write_project(t);
    test_write(t, "game/assets/shared/moss.material.json", MATERIAL(0.5));
    test_write(t, "game/assets/ui/frame.material.json", MATERIAL(0.75));
    test_write(t, "game/scenes/empty.json", SCENE(""));
    test_write(
        t, "game/configs/layout.json",
        LAYOUT(
            "{\"name\": \"rocks\", \"include\": [\"models/r*\"], \"dependencies\": [\"shared\"]},"
            "{\"name\": \"shared\", \"include\": [\"shared/**\"], \"dependencies\": [\"rocks\"]},"
            "{\"name\": \"ui\", \"include\": [\"**/frame\"], \"labels\": [\"boot\"]},"
            "{\"name\": \"stones\"}"));
    cook(t);
}

static void assert_holds(opened game, uint32_t rocks, uint32_t stones, uint32_t ui) {
    assert_int_equal(rp_assets_hold_count(game.project->assets, "rocks"), rocks);
    assert_int_equal(rp_assets_hold_count(game.project->assets, "shared"), rocks);
    assert_int_equal(rp_assets_hold_count(game.project->assets, "stones"), stones);
    assert_int_equal(rp_assets_hold_count(game.project->assets, "ui"), ui);
}

static size_t count_loaded(const rp_world *world) {
    size_t count = 0;
    for (size_t cursor = 0; rp_assets_next_loaded(world, &cursor);) {
        count++;
    }
    return count;
}

TEST(packs_are_held_by_count_and_give_their_memory_back) {
    write_layout(t);
    opened game = open_project(t, "out");
    assert_holds(game, 1, 0, 1);
    assert_int_equal(count_loaded(game.world), 0);
    rp_preload preload = {0};
    assert_true(rp_assets_preload_step(game.world, &preload));
    assert_true(preload.done == 1 && preload.total == 3);
    while (rp_assets_preload_step(game.world, &preload)) {
    }
    assert_true(preload.done == 3 && count_loaded(game.world) == 3);

    assert_true(roughness_of(game.world, STONE) == 0.25f); // First named at run time.
    assert_holds(game, 1, 1, 1);
    rp_sim *second = rp_project_make_sim(game.project, NULL, 0);
    assert_ok(rp_project_load_scene(game.project, rp_sim_world(second), NULL));
    assert_holds(game, 2, 1, 2);
    const rp_asset_data *rock = rp_assets_find_address(game.world, ROCK, RP_ASSET_MODEL);
    assert_ok(rp_project_load_scene(game.project, game.world, "scenes/empty.json"));
    assert_holds(game, 1, 0, 2);
    assert_ptr_equal(rp_assets_find_address(rp_sim_world(second), ROCK, RP_ASSET_MODEL), rock);

    rp_asset_retain(rock);
    rp_sim_destroy(second);
    assert_holds(game, 0, 0, 1);
    assert_int_equal(count_loaded(game.world), 1);
    long blocks = t->live_blocks;
    assert_true(rock->model.high.y == 2);
    rp_asset_release(rock);
    assert_int_equal(t->live_blocks, blocks - 1);
    assert_true(height_of(game.world, ROCK) == 2);
    close_project(game);
}

TEST(prefabs_hold_their_packs_and_materials_those_of_their_textures) {
    write_layout(t);
    test_write(t, "game/assets/shared/moss.hdr",
               "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x40\x40\x40\x80");
    test_write(t, "game/assets/materials/stone.material.json",
               "{\"color_map\": \"asset://./shared/moss\"}");
    test_write(t, "game/scenes/main.json", SCENE(""));
    test_write(t, "game/prefabs/wall.json", SCENE(DRAWS("wall", "\"material\": \"" STONE "\"")));
    cook(t);
    opened game = open_project(t, "out");
    assert_holds(game, 1, 1, 1);
    assert_nothing_reported(t);
    close_project(game);
}

TEST(addresses_have_two_forms_and_mistakes_are_explained_once) {
    write_layout(t);
    opened game = open_project(t, "game");
    const char *found[] = {"asset://rocks/models/rock", ROCK ".obj", ROCK ".model.json"};
    for (size_t i = 0; i < RP_COUNT(found); i++) {
        assert_true(height_of(game.world, found[i]) == 2);
    }
    assert_true(height_of(game.world, RP_MESH_CUBE) == 0 && height_of(game.world, "") == 0);
    assert_nothing_reported(t);
    const char *mistakes[][2] = {
        {"asset://ui/models/rock", "is in the pack \"rocks\""},
        {"asset://./models/rokc", "did you mean \"" ROCK "\""},
        {"asset://models/rock", "did you mean \"" ROCK "\""},
        {"asset://./rock", "did you mean \"" ROCK "\""},
        {"assets/models/rock.obj", "did you mean \"" ROCK "\""},
        {ROCK ".glb", "did you mean \"" ROCK "\""},
        {"asset://./models/cbue", "did you mean \"" RP_MESH_CUBE "\""},
        {"asset://./models/house.blend", "a model must be glTF, FBX or OBJ"},
        {STONE, "is a material and not a model"},
        {"asset://", "an address looks like"},
        {"asset://./models/../../secret", "leaves the project"},
        {"asset://../game/assets/models/rock", "leaves the project"},
        {"asset://.//etc/hosts", "leaves the project"},
        {"asset://./..\\rock", "leaves the project"},
    };
    for (size_t i = 0; i < RP_COUNT(mistakes); i++) {
        assert_true(height_of(game.world, mistakes[i][0]) + height_of(game.world, mistakes[i][0]) ==
                    0);
        assert_int_equal(t->diagnostic_count, 1);
        assert_contains(t->diagnostics[0].message, mistakes[i][1]);
        test_forget_diagnostics(t);
    }
    close_project(game);
}

TEST(a_scene_is_told_where_its_addresses_are_wrong) {
    write_project(t);
    test_write(
        t, "game/scenes/main.json",
        SCENE(DRAWS("a", MODEL("./models/rokc")) ",\n" DRAWS("b", "\"mesh\": \"" STONE "\"")));
    cook(t);
    opened game = open_project(t, "game");
    assert_true(height_of(game.world, "asset://./models/rokc") + height_of(game.world, STONE) == 0);
    assert_int_equal(take_diagnostic(t, RP_CODE_MISSING_ASSET).line, 2);
    assert_int_equal(take_diagnostic(t, RP_CODE_MISSING_ASSET).line, 3);
    assert_nothing_reported(t);

    test_write(t, "game/scenes/out.json", SCENE(DRAWS("c", MODEL("./../rock"))));
    assert_int_equal(rp_project_load_scene(game.project, game.world, "scenes/out.json"),
                     RP_BAD_INPUT);
    test_diagnostic refusal = take_diagnostic(t, RP_CODE_BAD_ADDRESS);
    assert_true(refusal.line == 2 && refusal.column == 48);
    assert_int_equal(rp_assets_hold_count(game.project->assets, "assets"), 1);
    close_project(game);
}

TEST(each_built_in_component_is_told_of_an_asset_of_the_wrong_kind) {
    static const char *const fields[][2] = {{"animation", "graph"}, {"sound_emitter", "sound"},
                                            {"sprite", "texture"},  {"world_text", "font"},
                                            {"decal", "texture"},   {"particles", "texture"}};
    write_project(t);
    for (size_t i = 0; i < RP_COUNT(fields); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 SCENE("{\"id\": \"a\", \"components\": {\"%s\": {\"%s\": \"" ROCK "\"}}}"),
                 fields[i][0], fields[i][1]);
        test_write(t, "game/scenes/main.json", text);
        close_project(open_project(t, "game"));
        test_diagnostic warning = take_diagnostic(t, RP_CODE_MISSING_ASSET);
        assert_int_equal(warning.line, 2);
        assert_contains(warning.message, fields[i][1]);
        assert_nothing_reported(t);
    }
}

TEST(an_actor_has_one_shape_and_always_a_material) {
    write_project(t);
    test_write(t, "game/configs/archetypes.json",
               "{\"kind\": \"reprise.archetypes\", \"version\": 1, \"archetypes\": {\"rock\": "
               "{\"render\": {" MODEL("./models/rock") "}}}}");
    test_write(t, "game/prefabs/ball.json", DRAWS("ball", "\"mesh\": \"" RP_MESH_SPHERE "\""));
    test_write(t, "game/scenes/main.json",
               SCENE("{\"id\": \"a\", \"archetype\": \"rock\", \"components\": {\"render\": "
                     "{\"mesh\": \"" RP_MESH_CUBE "\", \"material\": null}}},"
                     "{\"id\": \"b\", \"prefab\": \"ball\", \"components\": {\"render\": {" MODEL(
                         "./models/rock") "}}}"));
    cook(t);
    opened game = open_project(t, "game");
    const rp_render *a = RP_GET(game.world, rp_actor_find(game.world, "a"), rp_render);
    const rp_render *b = RP_GET(game.world, rp_actor_find(game.world, "b"), rp_render);
    assert_true(a->mesh.key && !a->model.key && b->model.key && !b->mesh.key);
    assert_string_equal(rp_asset_address(game.world, a->material), RP_MATERIAL_DEFAULT);
    test_write(t, "game/scenes/both.json",
               SCENE(DRAWS("c", MODEL("./models/rock") ", \"mesh\": \"" ROCK "\"")));
    assert_int_equal(rp_project_load_scene(game.project, game.world, "scenes/both.json"),
                     RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_CONFLICTING_KEYS);
    close_project(game);
}

TEST(a_bad_layout_is_refused_with_its_place) {
    t->services.cooker = &rp_default_cooker;
    const struct {
        const char *layout, *message;
        uint32_t column;
    } cases[] = {
        {LAYOUT("{\"name\": \"a/b\"}"), "letters, digits", 10},
        {LAYOUT("{\"name\": \"a\"}, {\"name\": \"a\"}"), "already a pack", 25},
        {LAYOUT("{\"name\": \"scenes\"}"), "must have the role", 10},
        {LAYOUT("{\"name\": \"a\", \"role\": \"scenes\"}"), "[\"boot\"]", 1},
        {LAYOUT("{\"name\": \"a\", \"dependencies\": [\"asets\"]}"), "mean \"assets\"", 32},
        {LAYOUT("{\"name\": \"a\", \"include\": [\"../*\"]}"), "leaves the project", 27},
        {LAYOUT("{\"role\": \"assets\"}"), "\"name\"", 1},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        test_write(t, "game/configs/layout.json", cases[i].layout);
        assert_null(rp_project_open(&t->services, test_path(t, "game")));
        assert_int_equal(t->diagnostic_count, 1);
        assert_contains(t->diagnostics[0].message, cases[i].message);
        assert_int_equal(t->diagnostics[0].line, 2);
        assert_int_equal(t->diagnostics[0].column, cases[i].column);
        test_forget_diagnostics(t);
    }
    write_project(t);
    test_write(
        t, "game/configs/layout.json",
        LAYOUT("{\"name\": \"a\"}, {\"name\": \"b\", \"include\": [\"models/*\", \"*.obj\"]}"));
    cook(t);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_LAYOUT).message, "earlier patterns");
    assert_contains(take_diagnostic(t, RP_CODE_BAD_LAYOUT).message, "matches no asset");
}

TEST(patterns_match_paths) {
    const char *matches[][2] = {{"**", "a/b"},  {"a/*", "a/b"},    {"a/**", "a/b/c"},
                                {"**/c", "c"},  {"**/c", "a/b/c"}, {"a/**/c", "a/c"},
                                {"*b*", "abc"}, {"?/?", "é/b"},    {"a", "a"}};
    const char *misses[][2] = {
        {"*", "a/b"},
        {"a/*", "a/b/c"},
        {"**/c", "abc"},
        {"a?b", "a/b"},
        {"a", "ab"},
        {"??", "é"},
        {"", "a"},
        {"*a*a*a*a*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}};
    for (size_t i = 0; i < RP_COUNT(matches); i++) {
        assert_true(rp_glob_matches(matches[i][0], matches[i][1]));
    }
    for (size_t i = 0; i < RP_COUNT(misses); i++) {
        assert_false(rp_glob_matches(misses[i][0], misses[i][1]));
    }
}

static uint64_t hash_after_ticks(opened game) {
    for (int i = 0; i < 20; i++) {
        assert_ok(rp_sim_tick(game.sim));
    }
    return rp_world_hash(game.world);
}

TEST(a_folder_of_packs_plays_as_its_project_does) {
    write_project(t);
    test_write(t, "game/configs/game.json", "{\"startup_scene\": \"./levels/first.json\"}");
    test_write(t, "game/configs/archetypes.json",
               "{\"kind\": \"reprise.archetypes\", \"version\": 1, \"archetypes\": {\"heavy\": "
               "{\"physics\": {\"body_type\": \"Dynamic\"}}}}");
    test_write(t, "game/prefabs/things/rock.json", SCENE(DRAWS("rock", MODEL("./models/rock"))));
    test_write(
        t, "game/scripts/aging.lua",
        "return {fields = {age = 0.5}, update = function(self) self.age = self.age * 1.1 end}");
    test_write(t, "game/levels/first.json",
               SCENE("{\"id\": \"ä\", \"archetype\": \"heavy\", \"components\": {\"aging\": "
                     "{\"age\": 1e-3}}},"
                     "{\"id\": \"b\", \"prefab\": \"things/rock\", \"parent_id\": \"ä\", "
                     "\"active\": false}"));
    cook(t);
    opened source = open_project(t, "game");
    uint64_t rules = source.project->rules_hash, hash = hash_after_ticks(source), found;
    close_project(source);

    t->services.cooker = NULL;
    assert_int_equal(rename(test_path(t, "game"), test_path(t, "gone")), 0);
    opened packed = open_project(t, "out");
    assert_int_equal(packed.project->rules_hash, rules);
    assert_ok(rp_project_hash_rules(&t->services, test_path(t, "out"), &found));
    assert_int_equal(found, rules);
    assert_int_equal(hash_after_ticks(packed), hash);
    assert_string_equal(packed.project->title, "game");
    assert_true(height_of(packed.world, ROCK) == 2);

    rp_buffer scene = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&packed.project->services, packed.project->scene, 1 << 20, &scene));
    assert_memory_equal(scene.bytes, "\x89RPSCEN", 7);
    rp_buffer_free(&scene);
    assert_ok(rp_world_save(packed.world, test_path(t, "out/other.save")));
    assert_ok(rp_world_load(packed.world, test_path(t, "out/other.save")));
    assert_nothing_reported(t);
    close_project(packed);
}

static void read_whole(test *t, const char *path, rp_buffer *contents) {
    *contents = (rp_buffer){.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, path, SIZE_MAX, contents));
}

// Whether both assets are right. Otherwise something must have said why not.
static bool is_all_there(test *t, const char *folder) {
    opened game = try_to_open(t, folder);
    float height = game.world ? height_of(game.world, ROCK) : 0;
    float roughness = game.world ? roughness_of(game.world, STONE) : 0;
    close_project(game);
    assert_true((height == 0 || height == 2) && (roughness == 0 || roughness == 0.25f));
    bool is_whole = height && roughness;
    assert_true(is_whole || t->diagnostic_count > 0);
    test_forget_diagnostics(t);
    return is_whole;
}

// Changes some of the bytes of a file in turn, and cuts it there.
static void damage(test *t, const char *path) {
    rp_buffer file;
    read_whole(t, path, &file);
    for (size_t at = 0; at < file.size; at += 7) {
        file.bytes[at] ^= 0x10;
        assert_ok(rp_file_write(&t->services, path, file.bytes, file.size));
        assert_false(is_all_there(t, "out"));
        file.bytes[at] ^= 0x10;
        assert_ok(rp_file_write(&t->services, path, file.bytes, at));
        assert_false(is_all_there(t, "out"));
    }
    rp_buffer_free(&file);
}

TEST(damage_to_packs_is_noticed_and_the_next_cook_mends_it) {
    write_project(t);
    cook(t);
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths paths;
    assert_ok(rp_folder_find(&t->services, &arena, test_path(t, "out"), "", &paths));
    assert_int_equal(paths.count, 3);
    for (size_t i = 0; i < paths.count; i++) {
        damage(t, paths.items[i]);
        assert_int_equal(cook(t).cooked, 0);
        assert_true(is_all_there(t, "out"));
    }
    assert_ok(
        rp_folder_find(&t->services, &arena, test_path(t, "game/" RP_COOKED_FOLDER), "", &paths));
    assert_int_equal(paths.count, 4);
    for (size_t i = 0; i < paths.count; i++) {
        assert_ok(rp_file_write(&t->services, paths.items[i], "damaged", 7));
        assert_true(cook(t).cooked > 0);
        assert_true(is_all_there(t, "game"));
    }
    rp_arena_free(&arena);
}

TEST(a_damaged_asset_is_a_warning_and_leaves_the_rest_of_its_pack) {
    write_project(t);
    cook(t);
    opened game = open_project(t, "out");
    const rp_catalog *catalog = game.project->catalog;
    const rp_catalog_entry *rock = rp_catalog_find(catalog, "models/rock", RP_ASSET_MODEL);
    const char *path = rp_pack_path_of(&game.project->arena, catalog, rock);
    assert_int_equal(truncate(path, (off_t)(rock->offset + 5)), 0);
    assert_true(height_of(game.world, ROCK) + height_of(game.world, ROCK ".obj") == 0);
    assert_true(roughness_of(game.world, STONE) == 0.25f);
    test_diagnostic warning = take_diagnostic(t, RP_CODE_CORRUPT_FILE);
    assert_int_equal(warning.severity, RP_SEVERITY_WARNING);
    assert_contains(warning.message, "assets/models/rock.obj");
    assert_nothing_reported(t);
    close_project(game);
}

static size_t count_actors(test *t) {
    opened game = open_project(t, "out");
    size_t count = rp_actor_count(game.world);
    assert_true(height_of(game.world, ROCK) == 2 || take_diagnostic(t, RP_CODE_MISSING_ASSET).code);
    close_project(game);
    return count;
}

// Each round edits the scene, so that there is always something to cook and a pack to replace.
static void fail_each_step(test *t, void (*make_fail)(test *, long), bool (*has_failed)(test *)) {
    write_project(t);
    cook(t);
    size_t actors = 1;
    for (long n = 1, failed = true; failed; n++) {
        test_write(t, "game/scenes/main.json",
                   actors == 1 ? SCENE("{\"id\": \"a\"}, {\"id\": \"b\"}")
                               : SCENE("{\"id\": \"a\"}"));
        make_fail(t, n);
        rp_status status = try_to_cook(t, NULL);
        failed = has_failed(t);
        assert_true(status == RP_OK || (failed && t->diagnostic_count > 0));
        test_forget_diagnostics(t);
        actors = status == RP_OK ? 3 - actors : actors;
        assert_int_equal(count_actors(t), actors);
    }
    assert_int_equal(count_files(t, "out", ""), 3);
}

TEST(packs_stay_whole_when_any_allocation_fails) {
    fail_each_step(t, test_fail_allocation, test_allocation_failed);
}

TEST(packs_stay_whole_when_any_file_operation_fails) {
    fail_each_step(t, test_fail_file_operation, test_file_operation_failed);
}

TEST(opening_packs_survives_any_failed_allocation) {
    write_project(t);
    cook(t);
    for (long n = 1, failed = true; failed; n++) {
        test_fail_allocation(t, n);
        bool is_whole = is_all_there(t, "out");
        failed = test_allocation_failed(t);
        assert_true(is_whole || failed);
    }
}

TEST_MAIN(TEST_CASE(only_what_has_changed_is_cooked_again),
          TEST_CASE(nothing_is_swept_from_under_a_running_game),
          TEST_CASE(a_project_with_no_assets_gets_no_cache),
          TEST_CASE(with_no_cooker_a_project_has_its_last_packs),
          TEST_CASE(a_cache_that_cannot_be_written_is_kept_in_memory),
          TEST_CASE(a_broken_file_is_one_warning_each_time_and_stops_nothing),
          TEST_CASE(a_forbidden_folder_or_a_loop_of_links_is_one_warning_and_stops_nothing),
          TEST_CASE(only_packs_wait_for_the_disk),
          TEST_CASE(a_cooked_file_that_a_power_cut_emptied_is_cooked_again),
          TEST_CASE(packs_are_held_by_count_and_give_their_memory_back),
          TEST_CASE(prefabs_hold_their_packs_and_materials_those_of_their_textures),
          TEST_CASE(addresses_have_two_forms_and_mistakes_are_explained_once),
          TEST_CASE(a_scene_is_told_where_its_addresses_are_wrong),
          TEST_CASE(each_built_in_component_is_told_of_an_asset_of_the_wrong_kind),
          TEST_CASE(an_actor_has_one_shape_and_always_a_material),
          TEST_CASE(a_bad_layout_is_refused_with_its_place), TEST_CASE(patterns_match_paths),
          TEST_CASE(a_folder_of_packs_plays_as_its_project_does),
          TEST_CASE(damage_to_packs_is_noticed_and_the_next_cook_mends_it),
          TEST_CASE(a_damaged_asset_is_a_warning_and_leaves_the_rest_of_its_pack),

          TEST_CASE(packs_stay_whole_when_any_allocation_fails),
          TEST_CASE(packs_stay_whole_when_any_file_operation_fails),
          TEST_CASE(opening_packs_survives_any_failed_allocation))
