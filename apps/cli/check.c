// reprise check
#include "assets/holds.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/console.h"
#include "cook/split.h"
#include "cook/survey.h"
#include "host/playtest.h"
#include "reprise/prefab.h"
#include "scene/image.h"

#include <stdio.h>

typedef struct checking {
    const rp_project *project;
    rp_arena arena;
    size_t scenes, scripts, playtests, assets;
    bool failed;
} checking;

static rp_paths find_files(checking *state, const char *folder, const char *ending) {
    const rp_project *project = state->project;
    rp_paths paths = {0};
    if (project->folder) {
        const char *path = rp_path_join(&state->arena, project->folder, folder);
        state->failed |= !path || rp_folder_find(&project->services, &state->arena, path, ending,
                                                 &paths) != RP_OK;
    }
    return paths;
}

static void check_scene(checking *state, rp_world *world, const char *path) {
    const rp_project *project = state->project;
    bool is_loaded = rp_project_load_whole_scene(project, world, path) == RP_OK;
    const char *file = path ? path : project->scene;
    rp_survey survey = {0};
    state->failed |= !is_loaded || (!project->is_packed &&
                                    rp_scene_may_be_partitioned(&project->services, file) &&
                                    rp_survey_scene(world, file, true, &survey) != RP_OK);
    rp_survey_free(&project->services.allocator, &survey);
    state->scenes++;
}

// Gives the world an empty actor for each id that other scenes have, and the one at `path` has not.
static void spawn_strangers(const checking *state, rp_world *world, rp_paths scenes,
                            const char *path) {
    rp_services quiet = rp_services_quiet(&state->project->services);
    const char *id;
    for (size_t i = 0; i <= scenes.count; i++) {
        bool is_own = i == scenes.count;
        rp_image *image = rp_image_open_file(&quiet, is_own ? path : scenes.items[i]);
        for (size_t k = 0; image && (id = rp_image_id_at(image, k)); k++) {
            rp_entity actor = rp_actor_find(world, id);
            if (is_own) {
                rp_entity_despawn(world, actor);
            } else if (rp_entity_is_null(actor)) {
                rp_actor_spawn(world, &(rp_actor_desc){.id = id});
            }
        }
        rp_image_close(image);
    }
}

// A scene that is meant as a layer may name the actors of the start-up scene, or of any other.
static void prepare_for(const checking *state, rp_world *world, rp_paths scenes, const char *path,
                        const rp_checkpoint *empty, const rp_checkpoint *started) {
    const rp_checkpoint *const starts[] = {empty, started};
    for (size_t i = 0; i < RP_COUNT(starts); i++) {
        rp_world_restore(world, starts[i]);
        if (rp_project_try_scene(state->project, world, path)) {
            rp_world_restore(world, starts[i]);
            return;
        }
    }
    rp_world_restore(world, empty);
    spawn_strangers(state, world, scenes, path);
}

static void check_scenes(checking *state, rp_world *world) {
    rp_checkpoint *empty = rp_world_checkpoint(world);
    check_scene(state, world, NULL);
    rp_paths scenes = find_files(state, "scenes", ".json");
    rp_checkpoint *started = scenes.count > 1 ? rp_world_checkpoint(world) : empty;
    state->failed |= !empty || !started;
    for (size_t i = 0; empty && started && i < scenes.count; i++) {
        if (strcmp(scenes.items[i], state->project->scene) != 0) {
            prepare_for(state, world, scenes, scenes.items[i], empty, started);
            check_scene(state, world, scenes.items[i]);
        }
    }
}

static void check_scripts(checking *state, rp_sim *sim) {
    rp_paths scripts = find_files(state, "tests", ".jsonl");
    for (; state->scripts < scripts.count; state->scripts++) {
        rp_input_script script;
        state->failed |= rp_project_load_input(state->project, scripts.items[state->scripts],
                                               &script) != RP_OK ||
                         (sim && rp_input_script_check(&script, sim) != RP_OK);
        rp_input_script_free(&script);
    }
}

static void check_textures(checking *state, const rp_world *world, const rp_catalog_entry *entry) {
    const rp_project *project = state->project;
    const char *address = rp_arena_format(&state->arena, RP_ADDRESS_SCHEME "./%s", entry->path);
    const rp_asset_data *asset = rp_assets_find_address(world, address, RP_ASSET_MATERIAL);
    for (size_t i = 0; asset && i < RP_MAP_COUNT; i++) {
        const char *texture = asset->material.maps[i].address;
        rp_asset_problem problem;
        if (texture && !rp_assets_check(world, texture, RP_ASSET_TEXTURE, &problem)) {
            const char *file = rp_path_join(&state->arena, project->folder, entry->source);
            rp_report_warning(&project->services, problem.code, rp_place_of_file(file), "%s",
                              problem.message);
        }
    }
}

// Opening the project has told of the broken ones, and loading a document of what that lacks.
static void check_assets(checking *state, const rp_world *world) {
    const rp_catalog *catalog = state->project->catalog;
    for (size_t i = 0; catalog && i < catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        state->assets += entry->id && rp_asset_kind_has_address(entry->kind);
        if (entry->kind == RP_ASSET_MATERIAL) {
            check_textures(state, world, entry);
        }
    }
}

// A file with a slightly wrong name is otherwise passed over in silence.
static void check_config_names(checking *state) {
    rp_paths configs = find_files(state, "configs", ".json");
    for (size_t i = 0; i < configs.count; i++) {
        const char *known[] = {"game.json",          "input.json",  "archetypes.json",
                               "gameplay_tags.json", "layout.json", "render.json",
                               "audio.json"};
        rp_suggestion suggestion = {.word = rp_path_name(configs.items[i])};
        for (size_t k = 0; k < RP_COUNT(known); k++) {
            rp_suggestion_offer(&suggestion, known[k]);
        }
        if (suggestion.best && strcmp(suggestion.best, suggestion.word) != 0) {
            rp_report_warning(
                &state->project->services, RP_CODE_WRONG_KIND, rp_place_of_file(configs.items[i]),
                "the engine does not read this file%s", rp_suggestion_hint(&suggestion));
        }
    }
}

static void print_summary(const checking *state, const rp_world *world) {
    size_t prefabs = 0;
    while (rp_prefab_name_at(world, prefabs)) {
        prefabs++;
    }
    printf("No errors in %s", state->project->code.module ? "the code, " : "");
    if (state->assets) {
        printf("%zu asset%s, ", state->assets, state->assets == 1 ? "" : "s");
    }
    if (prefabs) {
        printf("%zu prefab%s, ", prefabs, prefabs == 1 ? "" : "s");
    }
    if (state->playtests) {
        printf("%zu playtest%s, ", state->playtests, state->playtests == 1 ? "" : "s");
    }
    printf("%zu scene%s and %zu input script%s.\n", state->scenes, state->scenes == 1 ? "" : "s",
           state->scripts, state->scripts == 1 ? "" : "s");
}

static cli_exit check(const cli_call *call) {
    rp_project *project = rp_project_open(call->services, call->operands[0]);
    if (!project) {
        return CLI_BAD_INPUT;
    }
    rp_sim *sim = rp_project_make_sim(project, NULL, 0);
    checking state = {project, {.allocator = &call->services->allocator}, .failed = sim == NULL};
    if (sim) {
        state.failed |= rp_sim_launch(sim) != RP_OK;
        check_scenes(&state, rp_sim_world(sim));
        check_assets(&state, rp_sim_world(sim));
    }
    check_scripts(&state, sim);
    // Playtests load scenes and input scripts, whose errors would be reported twice.
    if (!state.failed && project->folder) {
        state.failed = rp_playtests_check(project, &state.playtests) != RP_OK;
    }
    check_config_names(&state);
    cli_console_clear(call->console);
    if (!state.failed) {
        print_summary(&state, rp_sim_world(sim));
    }
    rp_arena_free(&state.arena);
    rp_sim_destroy(sim);
    rp_project_close(project);
    return state.failed ? CLI_BAD_INPUT : CLI_FINE;
}

const cli_command cli_check = {
    .name = "check",
    .operands = "PROJECT",
    .summary = "Validates a project without running it",
    .details =
        "It compiles the code, and refuses what would not repeat in it: mutable statics, clocks,\n"
        "rand, threads, files and inexact math. It reads the configs, every asset under assets/,\n"
        "every prefab under prefabs/, every scene under scenes/ and every input script and\n"
        "playtest under tests/.\n"
        "The status is 2 if there is an error; warnings leave it at 0.",
    .least_operands = 1,
    .most_operands = 1,
    .run = check,
};
