// Opening projects, and putting simulations together.
#include "host/project.h"

#include "assets/pack_files.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/report.h"
#include "base/text.h"
#include "host/project_files.h"
#include "host/recording.h"
#include "host/scene_checks.h"
#include "host/supply.h"
#include "present/assets.h"
#include "reprise/animation.h"
#include "reprise/flats.h"
#include "reprise/geometry.h"
#include "reprise/motor.h"
#include "reprise/physics.h"
#include "reprise/present.h"
#include "reprise/run.h"
#include "reprise/scenery.h"
#include "reprise/sound.h"
#include "robot/shelf.h"
#include "scene/layers.h"
#include "sim/engine.h"
#include "world/engine.h"
#include "world/tags.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

static rp_status find_assets(rp_project *project) {
    rp_services *services = &project->services;
    project->is_packed = rp_catalog_is_in(services, project->absolute_folder);
    if (project->is_packed) {
        project->folder = project->absolute_folder; // Packed files have only that one spelling.
    }
    if (!project->catalog) {
        RP_TRY(rp_project_find_catalog(services, &(rp_cook_request){.folder = project->folder},
                                       &project->catalog));
    }
    if (project->is_packed) {
        project->pack_files = rp_pack_files_create(services, project->catalog);
        RP_TRY(project->pack_files ? RP_OK : RP_OUT_OF_MEMORY);
        services->files = rp_pack_files_interface(project->pack_files);
    }
    return project->catalog ? rp_assets_mount(project->assets, project->catalog) : RP_OK;
}

static rp_status load_configs(rp_project *project) {
    const rp_services *services = &project->services;
    const char *game = rp_path_join(&project->arena, project->folder, RP_GAME_FILE);
    const char *input = rp_path_join(&project->arena, project->folder, "configs/input.json");
    if (!game || !input) {
        return rp_report_out_of_memory(services);
    }
    rp_status status = rp_game_config_load(services, game, &project->config);
    return rp_first_failure(status, rp_bindings_load(services, input, &project->bindings));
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
    if (!project->folder || !project->absolute_folder) {
        return rp_report_out_of_memory(services);
    }
    rp_status status = find_assets(project);
    status = rp_first_failure(status, load_configs(project));
    RP_TRY(rp_first_failure(status, code ? rp_game_code_share(services, code, &project->code)
                                         : rp_game_code_load(services, absolute, &project->code)));
    if (project->is_packed) {
        project->rules_hash = project->catalog->project_rules_hash;
        project->title = project->catalog->project_name;
        project->code.sources.is_whole = false; // So its rules are never kept.
    } else {
        project->rules_hash = project->code.sources.hash;
        project->title = rp_path_name(project->absolute_folder);
        project->code.sources.assets = project->catalog;
        RP_TRY(rp_project_hash_content(services, path, project->catalog, &project->rules_hash));
    }
    const char *scripts = rp_path_join(arena, project->folder, "scripts");
    project->has_scripts = !scripts || rp_folder_exists(services, scripts);
    project->scenes.folder = project->folder;
    rp_project_take_scenes(project, project->catalog);
    project->scene = rp_path_join(arena, project->folder, project->config.startup_scene);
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
    project->assets = rp_assets_create(services);
    RP_TRY(project->assets ? RP_OK : RP_OUT_OF_MEMORY);
    rp_assets_declare_built_in(project->assets, rp_built_in_assets);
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

// A lone scene has its robots' files beside it.
static rp_status make_shelf(rp_project *project) {
    const char *folder = project->folder
                             ? rp_path_join(&project->arena, project->folder, RP_ROBOTS_FOLDER)
                         : project->scene ? rp_path_folder(&project->arena, project->scene)
                                          : ".";
    RP_TRY(folder ? RP_OK : rp_report_out_of_memory(&project->services));
    project->robots = rp_robot_shelf_create(&project->services, folder);
    return project->robots ? RP_OK : RP_OUT_OF_MEMORY;
}

rp_project *rp_project_open_cooked(const rp_services *services, const char *path,
                                   const rp_game_code *code, const rp_catalog *catalog) {
    rp_project *project = RP_NEW(&services->allocator, rp_project);
    if (!project) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    project->services = *services;
    project->arena.allocator = &project->services.allocator;
    project->catalog = rp_catalog_retain(catalog);
    if (open_path(project, path, code) != RP_OK || make_shelf(project) != RP_OK) {
        rp_project_close(project);
        return NULL;
    }
    project->title = project->config.window.title ? project->config.window.title : project->title;
    return project;
}

rp_project *rp_project_open_with(const rp_services *services, const char *path,
                                 const rp_game_code *code) {
    return rp_project_open_cooked(services, path, code, NULL);
}

rp_project *rp_project_open(const rp_services *services, const char *path) {
    return rp_project_open_with(services, path, NULL);
}

void rp_project_close(rp_project *project) {
    if (project) {
        rp_allocator allocator = project->services.allocator;
        rp_game_code_unload(&project->code);
        rp_robot_shelf_destroy(project->robots);
        rp_bindings_free(&project->bindings);
        rp_game_config_free(&project->config);
        rp_assets_destroy(project->assets);
        rp_pack_files_destroy(project->pack_files);
        rp_catalog_release(project->catalog);
        rp_catalog_release(project->scenes.catalog);
        rp_arena_free(&project->arena);
        rp_free(&allocator, project);
    }
}

// Each of these may name what those before it define.
static rp_status load_content(const rp_project *project, rp_arena *arena, rp_world *world) {
    const rp_services *services = &project->services;
    const char *tags = rp_path_join(arena, project->folder, RP_TAGS_FILE);
    const char *archetypes = rp_path_join(arena, project->folder, RP_ARCHETYPES_FILE);
    const char *prefabs = rp_path_join(arena, project->folder, RP_PREFABS_FOLDER);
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
    RP_TRY(rp_assets_attach(project->assets, sim));
    RP_TRY(rp_scene_register(world));
    RP_TRY(rp_physics_install(sim));
    RP_TRY(rp_animation_install(sim));
    RP_TRY(rp_present_install(world));
    RP_TRY(rp_scenery_install(sim));
    RP_TRY(rp_flats_install(sim));
    RP_TRY(rp_sound_install(sim));
    RP_TRY(rp_run_install(sim));
    RP_TRY(rp_kit_install(world));
    RP_TRY(rp_supply_install(project, sim));
    RP_TRY(rp_layers_install(sim));
    rp_supply_connect(sim);
    RP_TRY(rp_geometry_install(sim));
    RP_TRY(rp_robots_install_with(sim, project->robots));
    if (!project->folder) {
        return RP_OK;
    }
    rp_sim_declare_actions(sim, project->bindings.action_names, project->bindings.action_count);
    RP_TRY(project->config.players > 1
               ? rp_sim_set_action(sim, RP_PLAYERS_ACTION, (float)project->config.players)
               : RP_OK);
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

static void check_action(const rp_project *project, const rp_input_entry *entry) {
    rp_suggestion suggestion = {.word = entry->action};
    if (rp_bindings_have_action(&project->bindings, &suggestion)) {
        return;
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
