// Opening projects, and putting simulations together.
#include "host/project.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/report.h"
#include "base/text.h"
#include "host/kept_rules.h"
#include "host/recording.h"
#include "host/scene_checks.h"
#include "reprise/animation.h"
#include "reprise/flats.h"
#include "reprise/motor.h"
#include "reprise/physics.h"
#include "reprise/present.h"
#include "reprise/scenery.h"
#include "reprise/sound.h"
#include "sim/engine.h"
#include "world/tags.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#define GAME_FILE "configs/game.json"
#define ARCHETYPES_FILE "configs/archetypes.json"
#define TAGS_FILE "configs/gameplay_tags.json"
#define PREFABS_FOLDER "prefabs"

// For files whose names count as well.
static rp_status hash_folder(const rp_services *services, rp_arena *arena, const char *folder,
                             const char *ending, uint64_t *hash) {
    rp_paths paths;
    RP_TRY(rp_folder_find(services, arena, folder, ending, &paths));
    for (size_t i = 0; i < paths.count; i++) {
        *hash = rp_hash_pair(*hash, rp_hash_text(paths.items[i] + strlen(folder)));
        RP_TRY(rp_hash_text_file(services, paths.items[i], hash));
    }
    return RP_OK;
}

// They decide where a script faults. A config that does not load is reported by whoever opens it.
static void hash_script_limits(const rp_services *services, const char *path, uint64_t *hash) {
    rp_services quiet = rp_services_quiet(services);
    rp_game_config config;
    rp_game_config_load(&quiet, path, &config);
    if (config.scripts.steps || config.scripts.megabytes) {
        *hash = rp_hash_pair(*hash, rp_hash_pair(config.scripts.steps, config.scripts.megabytes));
    }
    rp_game_config_free(&config);
}

static rp_status hash_content(const rp_services *services, rp_arena *arena, const char *folder,
                              uint64_t *hash) {
    const char *game = rp_path_join(arena, folder, GAME_FILE);
    const char *archetypes = rp_path_join(arena, folder, ARCHETYPES_FILE);
    const char *tags = rp_path_join(arena, folder, TAGS_FILE);
    const char *prefabs = rp_path_join(arena, folder, PREFABS_FOLDER);
    const char *scripts = rp_path_join(arena, folder, "scripts");
    if (!game || !scripts || !archetypes || !tags || !prefabs) {
        return rp_report_out_of_memory(services);
    }
    RP_TRY(rp_file_exists(services, archetypes) ? rp_hash_text_file(services, archetypes, hash)
                                                : RP_OK);
    RP_TRY(rp_file_exists(services, tags) ? rp_hash_text_file(services, tags, hash) : RP_OK);
    uint64_t without_scripts = *hash;
    RP_TRY(hash_folder(services, arena, scripts, ".lua", hash));
    if (*hash != without_scripts) {
        hash_script_limits(services, game, hash);
    }
    return hash_folder(services, arena, prefabs, ".json", hash);
}

rp_status rp_project_hash_content(const rp_services *services, const char *folder, uint64_t *hash) {
    rp_arena arena = {.allocator = &services->allocator};
    rp_status status = hash_content(services, &arena, folder, hash);
    rp_arena_free(&arena);
    return status;
}

rp_status rp_project_hash_rules(const rp_services *services, const char *folder, uint64_t *hash) {
    RP_TRY(rp_sources_hash(services, folder, hash));
    return rp_project_hash_content(services, folder, hash);
}

static rp_status open_folder(rp_project *project, const char *path, const rp_game_code *code) {
    const rp_services *services = &project->services;
    rp_arena *arena = &project->arena;
    char absolute[PATH_MAX];
    if (!realpath(path, absolute)) {
        rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(path), "cannot read: %s",
                        strerror(errno));
        return RP_IO_FAILED;
    }
    project->folder = rp_arena_text(arena, path, strlen(path));
    project->absolute_folder = rp_arena_text(arena, absolute, strlen(absolute));
    const char *game = rp_path_join(arena, path, GAME_FILE);
    const char *input = rp_path_join(arena, path, "configs/input.json");
    if (!project->folder || !project->absolute_folder || !game || !input) {
        return rp_report_out_of_memory(services);
    }
    rp_status status = rp_game_config_load(services, game, &project->config);
    status = rp_first_failure(status, rp_bindings_load(services, input, &project->bindings));
    RP_TRY(rp_first_failure(status, code ? rp_game_code_share(services, code, &project->code)
                                         : rp_game_code_load(services, absolute, &project->code)));
    project->rules_hash = project->code.sources.hash;
    RP_TRY(rp_project_hash_content(services, path, &project->rules_hash));
    project->title = rp_path_name(project->absolute_folder);
    project->scene = rp_path_join(arena, path, project->config.startup_scene);
    return project->scene ? RP_OK : rp_report_out_of_memory(services);
}

static rp_status refuse_stored_state(const rp_services *services, const char *path) {
    bool is_save = rp_format_is_of_file(&rp_save_format, &services->files, path);
    if (!is_save && !rp_format_is_of_file(&rp_recording_format, &services->files, path)) {
        return RP_OK;
    }
    rp_report_error(services, RP_CODE_WRONG_KIND, rp_place_of_file(path), "this is %s",
                    is_save ? "a save, not a project; use `reprise run PROJECT --load` with it"
                            : "a recording, not a project; use `reprise replay` with it");
    return RP_BAD_INPUT;
}

static rp_status open_path(rp_project *project, const char *path, const rp_game_code *code) {
    const rp_services *services = &project->services;
    if (path && rp_folder_exists(services, path)) {
        return open_folder(project, path, code);
    }
    if (path && !rp_file_exists(services, path)) {
        rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(path),
                        "there is no such project folder or scene; `reprise new` makes a project");
        return RP_IO_FAILED;
    }
    RP_TRY(path ? refuse_stored_state(services, path) : RP_OK);
    project->scene = path ? rp_arena_text(&project->arena, path, strlen(path)) : NULL;
    project->title = project->scene ? rp_path_name(project->scene) : "Reprise";
    return path && !project->scene ? rp_report_out_of_memory(services)
                                   : rp_game_config_load(services, NULL, &project->config);
}

rp_project *rp_project_open_with(const rp_services *services, const char *path,
                                 const rp_game_code *code) {
    rp_project *project = RP_NEW(&services->allocator, rp_project);
    if (!project) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    project->services = *services;
    project->arena.allocator = &project->services.allocator;
    if (open_path(project, path, code) != RP_OK) {
        rp_project_close(project);
        return NULL;
    }
    project->title = project->config.window.title ? project->config.window.title : project->title;
    return project;
}

rp_project *rp_project_open(const rp_services *services, const char *path) {
    return rp_project_open_with(services, path, NULL);
}

void rp_project_close(rp_project *project) {
    if (project) {
        rp_allocator allocator = project->services.allocator;
        rp_game_code_unload(&project->code);
        rp_bindings_free(&project->bindings);
        rp_game_config_free(&project->config);
        rp_arena_free(&project->arena);
        rp_free(&allocator, project);
    }
}

// Each of these may name what those before it define.
static rp_status load_content(const rp_project *project, rp_arena *arena, rp_world *world) {
    const rp_services *services = &project->services;
    const char *tags = rp_path_join(arena, project->folder, TAGS_FILE);
    const char *archetypes = rp_path_join(arena, project->folder, ARCHETYPES_FILE);
    const char *prefabs = rp_path_join(arena, project->folder, PREFABS_FOLDER);
    if (!tags || !archetypes || !prefabs) {
        return rp_report_out_of_memory(services);
    }
    RP_TRY(rp_file_exists(services, tags) ? rp_scene_load_tags(world, tags) : RP_OK);
    RP_TRY(rp_tags_check_declared(world, rp_place_of_file(tags)));
    if (rp_file_exists(services, archetypes)) {
        RP_TRY(rp_scene_load_archetypes(world, archetypes, &rp_built_in_checks));
    }
    return rp_scene_load_prefabs(world, prefabs, &rp_built_in_checks);
}

static rp_status install(const rp_project *project, rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    RP_TRY(rp_scene_register(world));
    RP_TRY(rp_physics_install(sim));
    RP_TRY(rp_animation_install(sim));
    RP_TRY(rp_present_install(world));
    RP_TRY(rp_scenery_install(sim));
    RP_TRY(rp_flats_install(sim));
    RP_TRY(rp_sound_install(sim));
    RP_TRY(rp_kit_install(world));
    if (!project->folder) {
        return RP_OK;
    }
    rp_sim_declare_actions(sim, project->bindings.action_names, project->bindings.action_count);
    if (project->code.module) {
        RP_TRY(rp_sim_add_module(sim, project->code.module));
    }
    RP_TRY(rp_scripts_install(sim, project->folder, project->config.scripts));
    rp_arena arena = {.allocator = &project->services.allocator};
    rp_status status = load_content(project, &arena, world);
    rp_arena_free(&arena);
    return rp_first_failure(status,
                            rp_game_config_apply(&project->config, world, &rp_built_in_checks));
}

rp_sim *rp_project_make_sim(const rp_project *project, rp_jobs *jobs, uint64_t seed) {
    rp_sim *sim =
        rp_sim_create(&(rp_sim_desc){&project->services, jobs, seed, project->config.tick_rate});
    if (sim && install(project, sim) != RP_OK) {
        rp_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

static rp_status load_startup_scene(const rp_project *project, rp_world *world) {
    if (rp_file_exists(&project->services, project->scene)) {
        return rp_scene_load(world, project->scene, &rp_built_in_checks);
    }
    rp_place place = project->config.startup_scene_place;
    rp_report_error(&project->services, RP_CODE_CANNOT_READ,
                    place.file ? place : rp_place_of_file(project->folder),
                    "the start-up scene %s does not exist; write it, or name another with "
                    "\"startup_scene\" in configs/game.json",
                    project->scene);
    return RP_IO_FAILED;
}

const char *rp_project_find_scene(const rp_project *project, rp_arena *arena, const char *path) {
    const rp_services *services = &project->services;
    const char *inside = path && project->folder && !rp_file_exists(services, path)
                             ? rp_path_join(arena, project->folder, path)
                             : NULL;
    return inside && rp_file_exists(services, inside) ? inside : path ? path : project->scene;
}

rp_status rp_project_load_scene(const rp_project *project, rp_world *world, const char *path) {
    if (!path) {
        return load_startup_scene(project, world);
    }
    rp_arena arena = {.allocator = &project->services.allocator};
    rp_status status =
        rp_scene_load(world, rp_project_find_scene(project, &arena, path), &rp_built_in_checks);
    rp_arena_free(&arena);
    return status;
}

static void check_action(const rp_project *project, const rp_input_entry *entry) {
    rp_suggestion suggestion = {.word = entry->action};
    for (size_t i = 0; i < project->bindings.action_count; i++) {
        if (strcmp(project->bindings.action_names[i], entry->action) == 0) {
            return;
        }
    }
    for (size_t i = 0; i < project->bindings.action_count; i++) {
        rp_suggestion_offer(&suggestion, project->bindings.action_names[i]);
    }
    rp_report_warning(&project->services, RP_CODE_UNKNOWN_ACTION, entry->place,
                      "configs/input.json has no action \"%s\"%s", entry->action,
                      rp_suggestion_hint(&suggestion));
}

rp_status rp_project_load_input(const rp_project *project, const char *path,
                                rp_input_script *script) {
    const rp_allocator *allocator = &project->services.allocator;
    RP_TRY(rp_input_script_load(&project->services, path, script));
    rp_map seen = {0};
    for (size_t i = 0; i < script->count; i++) {
        uint64_t key = rp_hash_text(script->entries[i].action) | 1;
        if (!rp_map_get(&seen, key) && rp_map_put(allocator, &seen, key, script)) {
            check_action(project, &script->entries[i]);
        }
    }
    rp_map_free(allocator, &seen);
    return RP_OK;
}
