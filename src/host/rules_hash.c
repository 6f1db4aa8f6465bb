// The hash of all that decides a tick, besides the world and the engine.
#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "host/project.h"
#include "host/project_files.h"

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
    const char *game = rp_path_join(arena, folder, RP_GAME_FILE);
    const char *archetypes = rp_path_join(arena, folder, RP_ARCHETYPES_FILE);
    const char *tags = rp_path_join(arena, folder, RP_TAGS_FILE);
    const char *prefabs = rp_path_join(arena, folder, RP_PREFABS_FOLDER);
    const char *scripts = rp_path_join(arena, folder, "scripts");
    const char *robots = rp_path_join(arena, folder, RP_ROBOTS_FOLDER);
    if (!robots || !game || !scripts || !archetypes || !tags || !prefabs) {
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
    RP_TRY(hash_folder(services, arena, robots, "", hash));
    return hash_folder(services, arena, prefabs, ".json", hash);
}

rp_status rp_project_hash_content(const rp_services *services, const char *folder,
                                  const rp_catalog *catalog, uint64_t *hash) {
    rp_arena arena = {.allocator = &services->allocator};
    rp_status status = hash_content(services, &arena, folder, hash);
    rp_arena_free(&arena);
    if (catalog && catalog->rules_id) {
        *hash = rp_hash_pair(*hash, catalog->rules_id);
    }
    return status;
}

rp_status rp_project_hash_rules(const rp_services *services, const char *folder, uint64_t *hash) {
    // Whoever opens the project is told what is wrong with its assets.
    rp_services quiet = rp_services_quiet(services);
    const rp_catalog *catalog;
    rp_status status = rp_project_find_catalog(
        &quiet, &(rp_cook_request){.folder = folder, .is_for_hash = true}, &catalog);
    if (catalog && rp_catalog_is_in(services, folder)) {
        *hash = catalog->project_rules_hash;
    } else if (status == RP_OK && (status = rp_sources_hash(services, folder, hash)) == RP_OK) {
        status = rp_project_hash_content(services, folder, catalog, hash);
    }
    rp_catalog_release(catalog);
    return status;
}
