// Loading the scene that a run starts from: its text, or its cooked image, or only its base.
#include "assets/holds.h"
#include "base/files.h"
#include "base/report.h"
#include "base/text.h"
#include "host/project.h"
#include "host/scene_checks.h"
#include "scene/layers.h"
#include "scene/stream.h"
#include "world/engine.h"

#include <limits.h>
#include <stdlib.h>

void rp_project_take_scenes(rp_project *project, const rp_catalog *catalog) {
    rp_catalog_retain(catalog);
    rp_catalog_release(project->scenes.catalog);
    project->scenes.catalog = catalog;
}

const char *rp_project_find_scene(const rp_project *project, rp_arena *arena, const char *path) {
    const rp_services *services = &project->services;
    const char *inside = path && project->folder && !rp_file_exists(services, path)
                             ? rp_path_join(arena, project->folder, path)
                             : NULL;
    return inside && rp_file_exists(services, inside) ? inside : path ? path : project->scene;
}

// Null unless `path` is in or below `folder`.
static const char *path_from(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool is_inside = rp_text_starts_with(path, folder) &&
                     (path[length] == '/' || (length > 0 && folder[length - 1] == '/'));
    return is_inside ? path + length + strspn(path + length, "/") : NULL;
}

// The key of a file that rp_project_find_scene has found. Null if it is not in the project.
static const char *project_scene_key(const rp_project *project, rp_arena *arena, const char *file) {
    if (!project->folder) {
        return NULL;
    }
    char absolute[PATH_MAX];
    const char *inside =
        realpath(file, absolute) ? path_from(project->absolute_folder, absolute) : NULL;
    // A packed file is on no disk, and a link may lead out of the project.
    inside = inside ? inside : path_from(project->folder, file);
    return inside ? rp_scene_key_of(arena, inside) : NULL;
}

static rp_status load_image(const rp_project *project, rp_world *world, const char *key,
                            const rp_scene_checks *checks) {
    rp_image *image = rp_scene_source_open(rp_world_services(world), project->scenes, key);
    rp_status status = image ? rp_image_load(world, image, checks) : RP_BAD_INPUT;
    rp_image_close(image);
    return status;
}

// Null if its text is to be loaded, which is never out of date.
static const char *key_of_image(const rp_project *project, rp_arena *arena, const char *file) {
    const char *key = project_scene_key(project, arena, file);
    bool is_image = key && (project->is_packed ? rp_scene_source_find(project->scenes, key) != NULL
                                               : rp_scene_source_is_split(project->scenes, key));
    return is_image ? key : NULL;
}

static rp_status load_holding_packs(const rp_project *project, rp_world *world, const char *file,
                                    const char *key) {
    rp_scene_checks checks = rp_built_in_checks;
    rp_hold *hold = checks.user = rp_hold_create(world);
    rp_status status = !hold ? RP_OUT_OF_MEMORY
                       : key ? load_image(project, world, key, &checks)
                             : rp_scene_load(world, file, &checks);
    if (status == RP_OK) {
        rp_hold_keep_for_scene(hold);
    } else {
        rp_hold_release(hold);
    }
    return status;
}

static rp_status report_no_startup_scene(const rp_project *project) {
    rp_place place = project->config.startup_scene_place;
    rp_report_error(&project->services, RP_CODE_CANNOT_READ,
                    place.file ? place : rp_place_of_file(project->folder),
                    "the start-up scene %s does not exist; write it, or name another with "
                    "\"startup_scene\" in configs/game.json",
                    project->scene);
    return RP_IO_FAILED;
}

static rp_status load(const rp_project *project, rp_world *world, const char *path, bool is_whole) {
    if (!path && !rp_file_exists(&project->services, project->scene)) {
        return report_no_startup_scene(project);
    }
    rp_arena arena = {.allocator = &project->services.allocator};
    const char *file = rp_project_find_scene(project, &arena, path);
    bool has_text = is_whole && !project->is_packed;
    rp_status status = load_holding_packs(project, world, file,
                                          has_text ? NULL : key_of_image(project, &arena, file));
    rp_arena_free(&arena);
    return status;
}

rp_status rp_project_load_scene(const rp_project *project, rp_world *world, const char *path) {
    return load(project, world, path, false);
}

rp_status rp_project_load_whole_scene(const rp_project *project, rp_world *world,
                                      const char *path) {
    return load(project, world, path, true);
}

bool rp_project_try_scene(const rp_project *project, rp_world *world, const char *path) {
    rp_reporter reporter = rp_world_services(world)->reporter;
    rp_world_set_reporter(world, (rp_reporter){.report = rp_report_nothing});
    rp_status status = rp_project_load_scene(project, world, path);
    rp_world_set_reporter(world, reporter);
    return status == RP_OK;
}

static const char *key_of_scene(const rp_project *project, rp_arena *arena, const char *path) {
    const char *file = rp_project_find_scene(project, arena, path);
    return file ? project_scene_key(project, arena, file) : NULL;
}

bool rp_project_has_left_scene(const rp_project *project, const rp_world *world, const char *path) {
    const char *now = rp_layers_replaced_by(world);
    rp_arena arena = {.allocator = &project->services.allocator};
    const char *key = now[0] ? key_of_scene(project, &arena, path) : NULL;
    bool has_left = now[0] && !(key && strcmp(key, now) == 0);
    rp_arena_free(&arena);
    return has_left;
}

static rp_status renew_from(const rp_project *project, rp_world *world, const char *key,
                            bool is_edited) {
    if (!rp_scene_source_is_split(project->scenes, key)) {
        return rp_stream_renew(world, NULL, 0, is_edited);
    }
    rp_image *base = rp_scene_source_open(rp_world_services(world), project->scenes, key);
    rp_reader manifest = base ? rp_image_manifest(base) : (rp_reader){0};
    rp_status status =
        base ? rp_stream_renew(world, manifest.next, manifest.left, is_edited) : RP_BAD_INPUT;
    const char *id;
    for (size_t i = 0; status == RP_OK && (id = rp_image_id_at(base, i)); i++) {
        status = rp_stream_pin(world, id);
    }
    rp_image_close(base);
    return status;
}

rp_status rp_project_renew_partition(const rp_project *project, rp_world *world, const char *path,
                                     bool is_edited) {
    rp_partition partition;
    const char *key;
    rp_arena arena = {.allocator = &project->services.allocator};
    if (!rp_world_partition(world, &partition, &key)) {
        key = path && !rp_project_has_left_scene(project, world, path)
                  ? key_of_scene(project, &arena, path)
                  : NULL;
    } else if (!path && !rp_scene_source_is_split(project->scenes, key)) {
        key = NULL; // A save keeps its cells, which fail until their scene is back.
    }
    rp_status status = key ? renew_from(project, world, key, is_edited) : RP_OK;
    rp_arena_free(&arena);
    return status;
}
