// Making the cook's world, and spawning an image in it.
#include "cook/scratch.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "host/project_files.h"
#include "host/scene_checks.h"
#include "host/sources.h"
#include "present/assets.h"
#include "reprise/geometry.h"
#include "reprise/present.h"

enum {
    IMAGES_BETWEEN_SWEEPS = 64
};

static void note_failure(void *user, const rp_diagnostic *diagnostic) {
    rp_scratch *scratch = user;
    if (diagnostic->code == RP_CODE_OUT_OF_MEMORY) {
        scratch->failure = RP_OUT_OF_MEMORY;
    } else if (diagnostic->code == RP_CODE_CANNOT_READ) {
        scratch->failure = rp_first_failure(scratch->failure, RP_IO_FAILED);
    }
}

// Only the one that changes a value.
static rp_scene_checks needed_checks(void) {
    return (rp_scene_checks){.settle = rp_built_in_checks.settle};
}

static rp_status load_templates(rp_scratch *scratch, const char *project) {
    rp_arena arena = {.allocator = &scratch->services.allocator};
    const char *archetypes = rp_path_join(&arena, project, RP_ARCHETYPES_FILE);
    const char *prefabs = rp_path_join(&arena, project, RP_PREFABS_FOLDER);
    rp_scene_checks checks = needed_checks();
    if (archetypes && prefabs) {
        if (rp_file_exists(&scratch->services, archetypes)) {
            rp_scene_load_archetypes(scratch->world, archetypes, &checks);
        }
        rp_scene_load_prefabs(scratch->world, prefabs, &checks);
    }
    rp_arena_free(&arena);
    return archetypes && prefabs ? scratch->failure : RP_OUT_OF_MEMORY;
}

rp_status rp_scratch_open(rp_scratch *scratch, const rp_services *services, const char *project,
                          const rp_catalog *assets) {
    *scratch = (rp_scratch){.services = rp_services_quiet(services)};
    scratch->services.reporter = (rp_reporter){.report = note_failure, .user = scratch};
    scratch->assets = rp_assets_create(&scratch->services);
    scratch->sim = rp_sim_create(&(rp_sim_desc){.services = &scratch->services});
    if (!scratch->assets || !scratch->sim) {
        return RP_OUT_OF_MEMORY;
    }
    rp_world *world = scratch->world = rp_sim_world(scratch->sim);
    rp_assets_declare_built_in(scratch->assets, rp_built_in_assets);
    RP_TRY(rp_assets_mount(scratch->assets, assets));
    RP_TRY(rp_assets_attach(scratch->assets, scratch->sim));
    RP_TRY(rp_scene_register(world));
    RP_TRY(rp_present_install(world));
    RP_TRY(rp_world_register(world, &rp_height_field_type));
    RP_TRY(rp_world_register(world, &rp_triangle_mesh_type));
    RP_TRY(rp_world_register(world, &rp_voxel_chunk_type));
    RP_TRY(load_templates(scratch, project));
    scratch->empty = rp_world_checkpoint(world);
    return scratch->empty ? RP_OK : RP_OUT_OF_MEMORY;
}

void rp_scratch_close(rp_scratch *scratch) {
    rp_sim_destroy(scratch->sim);
    rp_assets_destroy(scratch->assets);
}

rp_status rp_scratch_show(rp_scratch *scratch, rp_bytes image) {
    rp_world *world = scratch->world;
    RP_TRY(rp_world_restore(world, scratch->empty));
    RP_TRY(++scratch->shown % IMAGES_BETWEEN_SWEEPS ? RP_OK : rp_world_reclaim(world));
    rp_scene_checks checks = needed_checks();
    rp_scene_load_text(world, "cell", image.bytes, image.size, &checks);
    return rp_first_failure(scratch->failure, rp_world_update_transforms(world));
}

uint64_t rp_scratch_hash_files(const rp_services *services, const char *project) {
    rp_services quiet = rp_services_quiet(services);
    rp_arena arena = {.allocator = &services->allocator};
    const char *archetypes = rp_path_join(&arena, project, RP_ARCHETYPES_FILE);
    const char *prefabs = rp_path_join(&arena, project, RP_PREFABS_FOLDER);
    rp_paths paths = {0};
    uint64_t hash = 0;
    // A failure gives another hash, and so at worst a cook that was not needed.
    if (archetypes && prefabs &&
        rp_folder_find(&quiet, &arena, prefabs, ".json", &paths) == RP_OK) {
        hash = 1;
        rp_hash_text_file(&quiet, archetypes, &hash);
        for (size_t i = 0; i < paths.count; i++) {
            hash = rp_hash_pair(hash, rp_hash_text(paths.items[i] + strlen(prefabs)));
            rp_hash_text_file(&quiet, paths.items[i], &hash);
        }
    }
    rp_arena_free(&arena);
    return hash;
}
