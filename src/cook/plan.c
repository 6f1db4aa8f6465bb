// Which files are cooked, and under which paths.
#include "cook/plan.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/report.h"
#include "base/text.h"
#include "cook/import.h"
#include "cook/split.h"
#include "host/game_config.h"
#include "host/project_files.h"
#include "present/assets.h"

static rp_status add_task(rp_cook_plan *plan, const char *source, const char *path,
                          rp_asset_kind kind) {
    const rp_allocator *allocator = plan->arena.allocator;
    rp_cook_task task = {.source = source,
                         .path = path,
                         .kind = kind,
                         .record = {.arena = {.allocator = allocator}},
                         .resident = {.allocator = allocator}};
    return path && RP_ARRAY_PUSH(allocator, &plan->tasks, task)
               ? RP_OK
               : rp_report_out_of_memory(plan->services);
}

// `*skip` is how much of each path is the project's folder.
static rp_status find_files(rp_cook_plan *plan, const char *folder, const char *ending,
                            rp_paths *paths, size_t *skip) {
    const char *full = rp_path_join(&plan->arena, plan->project, folder);
    if (!full) {
        return rp_report_out_of_memory(plan->services);
    }
    *skip = strlen(full) - strlen(folder);
    // A game can go on without some assets, but not without some of its scripts.
    uint32_t *left_out = strcmp(folder, RP_ASSETS_FOLDER) == 0 ? &plan->left_out : NULL;
    return rp_folder_exists(plan->services, full)
               ? rp_folder_find_readable(plan->services, &plan->arena, full, ending, paths,
                                         left_out)
               : RP_OK;
}

static bool is_built_in(const char *path, rp_asset_kind kind) {
    for (const rp_built_in_asset *each = rp_built_in_assets; each->address; each++) {
        rp_address address;
        rp_address_read(each->address, &address);
        if (each->kind == kind && strcmp(address.path, path) == 0) {
            return true;
        }
    }
    return false;
}

// `owners` has the source of each path and kind so far.
static rp_status plan_asset(rp_cook_plan *plan, const char *file, const char *source,
                            rp_map *owners) {
    const char *inside = source + strlen(RP_ASSETS_FOLDER "/");
    const char *name = rp_path_name(inside);
    rp_asset_kind kind;
    size_t stem;
    if (!rp_import_recognises(name, &kind, &stem) || !rp_asset_kind_has_address(kind)) {
        return RP_OK;
    }
    const char *path = rp_arena_text(&plan->arena, inside, (size_t)(name - inside) + stem);
    uint64_t key = path ? rp_hash_pair(kind, rp_hash_text(path)) | 1 : 0;
    if (!path || !rp_map_reserve(&plan->services->allocator, owners, owners->count + 1)) {
        return rp_report_out_of_memory(plan->services);
    }
    const char *owner = is_built_in(path, kind) ? "one that is built in" : rp_map_get(owners, key);
    if (!owner) {
        rp_map_put(&plan->services->allocator, owners, key, (void *)source);
        return add_task(plan, source, path, kind);
    }
    plan->left_out++;
    rp_report_warning(plan->services, RP_CODE_DUPLICATE_ASSET, rp_place_of_file(file),
                      "this file is left out, since the %s \"" RP_ADDRESS_SCHEME
                      "./%s\" is %s; rename it",
                      rp_asset_kind_name(kind), path, owner);
    return RP_OK;
}

rp_status rp_cook_plan_assets(rp_cook_plan *plan) {
    rp_paths files = {0};
    size_t skip = 0;
    rp_map owners = {0};
    rp_status status = find_files(plan, RP_ASSETS_FOLDER, "", &files, &skip);
    for (size_t i = 0; status == RP_OK && i < files.count; i++) {
        status = plan_asset(plan, files.items[i], files.items[i] + skip, &owners);
    }
    rp_map_free(&plan->services->allocator, &owners);
    return status;
}

static rp_status plan_startup_scene(rp_cook_plan *plan, const rp_game_config *config) {
    const char *scene = config->startup_scene;
    while (rp_text_starts_with(scene, "./")) {
        scene += 2;
    }
    if (!rp_path_stays_inside(scene)) {
        rp_report_error(plan->services, RP_CODE_BAD_ADDRESS, config->startup_scene_place,
                        "the start-up scene is outside the project, so it cannot be packed; move "
                        "it under scenes/");
        return RP_BAD_INPUT;
    }
    for (size_t i = 0; i < plan->tasks.count; i++) {
        if (strcmp(plan->tasks.items[i].source, scene) == 0) {
            return RP_OK;
        }
    }
    const char *full = rp_path_join(&plan->arena, plan->project, scene);
    if (full && !rp_file_exists(plan->services, full)) {
        return RP_OK; // Running the project says so.
    }
    const char *kept = rp_arena_text(&plan->arena, scene, strlen(scene));
    return add_task(plan, kept, kept, RP_ASSET_SCENE);
}

static rp_status plan_folder(rp_cook_plan *plan, const char *folder, const char *ending,
                             rp_asset_kind kind) {
    rp_paths files = {0};
    size_t skip = 0;
    RP_TRY(find_files(plan, folder, ending, &files, &skip));
    for (size_t i = 0; i < files.count; i++) {
        RP_TRY(add_task(plan, files.items[i] + skip, files.items[i] + skip, kind));
    }
    return RP_OK;
}

static rp_status plan_scenes(rp_cook_plan *plan) {
    RP_TRY(plan_folder(plan, "scenes", ".json", RP_ASSET_SCENE));
    const char *path = rp_path_join(&plan->arena, plan->project, RP_GAME_FILE);
    if (!path) {
        return rp_report_out_of_memory(plan->services);
    }
    rp_game_config config;
    rp_status status = rp_game_config_load(plan->services, path, &config);
    status = status == RP_OK ? plan_startup_scene(plan, &config) : status;
    rp_game_config_free(&config);
    return status;
}

rp_status rp_cook_plan_content(rp_cook_plan *plan) {
    RP_TRY(plan_folder(plan, "configs", ".json", RP_ASSET_FILE));
    RP_TRY(plan_folder(plan, RP_PREFABS_FOLDER, ".json", RP_ASSET_FILE));
    RP_TRY(plan_folder(plan, RP_ROBOTS_FOLDER, "", RP_ASSET_FILE));
    RP_TRY(plan_folder(plan, "scripts", ".lua", RP_ASSET_FILE));
    return plan_scenes(plan);
}

rp_status rp_cook_plan_partitions(rp_cook_plan *plan) {
    // What is wrong with a config or a scene is reported by whoever loads it.
    const rp_services *services = plan->services;
    rp_services quiet = rp_services_quiet(services);
    size_t kept = plan->tasks.count;
    plan->services = &quiet;
    rp_status status = plan_scenes(plan);
    plan->services = services;
    for (size_t i = kept; i < plan->tasks.count; i++) {
        const char *path = rp_path_join(&plan->arena, plan->project, plan->tasks.items[i].source);
        if (!path || rp_scene_may_be_partitioned(&quiet, path)) {
            plan->tasks.items[kept++] = plan->tasks.items[i];
        }
    }
    plan->tasks.count = kept;
    return status == RP_OUT_OF_MEMORY ? rp_report_out_of_memory(services) : RP_OK;
}

void rp_cook_plan_free(rp_cook_plan *plan) {
    for (size_t i = 0; i < plan->tasks.count; i++) {
        rp_record_free(&plan->tasks.items[i].record);
        rp_buffer_free(&plan->tasks.items[i].resident);
    }
    RP_ARRAY_FREE(&plan->services->allocator, &plan->tasks);
    rp_arena_free(&plan->arena);
}
