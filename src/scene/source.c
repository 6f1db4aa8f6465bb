// From a layer's key to its bytes.
#include "scene/source.h"

#include "assets/annex.h"
#include "assets/pack.h"
#include "base/files.h"
#include "base/report.h"
#include "base/text.h"
#include "scene/image.h"
#include "scene/partition.h"

#include <stdio.h>

#define SCENES "scenes/"
#define ENDING ".json"
#define OUTSIDE "../"

enum {
    PATH_SIZE = 4096
};

// The path, in the project, of the scene that a key or a cell's key names.
static void find_path(const char *key, char path[static PATH_SIZE]) {
    const char *name = rp_cell_key_name(key);
    bool is_outside = rp_text_starts_with(key, OUTSIDE);
    const char *start = key + (is_outside ? strlen(OUTSIDE) : 0);
    size_t length = name ? (size_t)(strstr(key, RP_CELL_MARK) - key) : strlen(key);
    length -= RP_MIN(length, (size_t)(start - key));
    snprintf(path, PATH_SIZE, "%s%.*s" ENDING, is_outside ? "" : SCENES,
             (int)RP_MIN(length, PATH_SIZE / 2), start);
}

const char *rp_scene_key_of(rp_arena *arena, const char *path) {
    bool is_inside = rp_text_starts_with(path, SCENES);
    const char *start = path + (is_inside ? strlen(SCENES) : 0);
    size_t length = strlen(start) - (rp_text_ends_with(start, ENDING) ? strlen(ENDING) : 0);
    return rp_arena_format(arena, "%s%.*s", is_inside ? "" : OUTSIDE, (int)length, start);
}

const rp_catalog_entry *rp_scene_source_find(rp_scene_source source, const char *key) {
    char path[PATH_SIZE];
    find_path(key, path);
    const rp_catalog_entry *entry =
        source.catalog ? rp_catalog_find(source.catalog, path, RP_ASSET_SCENE) : NULL;
    return entry && entry->id ? entry : NULL;
}

rp_status rp_scene_source_read_piece(const rp_services *services, rp_scene_source source,
                                     const char *key, rp_cell_piece piece, rp_buffer *bytes) {
    const rp_catalog_entry *entry = rp_scene_source_find(source, key);
    const char *name = rp_cell_key_name(key);
    return entry && name ? rp_annex_read(services, source.catalog, entry, name, piece, bytes)
                         : RP_REFUSED;
}

static rp_status read_cell(const rp_services *services, rp_scene_source source, const char *key,
                           rp_buffer *bytes) {
    rp_status status = rp_scene_source_read_piece(services, source, key, RP_CELL_IMAGE, bytes);
    if (status != RP_REFUSED) {
        return status;
    }
    char path[PATH_SIZE];
    find_path(key, path);
    rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(path),
                    "the cooked scene has no cell %s; cook the project again",
                    rp_cell_key_name(key));
    return RP_IO_FAILED;
}

// Replaces `bytes` with what rp_image_open takes. For a partitioned scene that is its base.
// A layer that is missing or damaged is reported through `services`.
static rp_status scene_source_read(const rp_services *services, rp_scene_source source,
                                   const char *key, rp_buffer *bytes) {
    if (rp_cell_key_name(key)) {
        return read_cell(services, source, key, bytes);
    }
    const rp_catalog_entry *entry = rp_scene_source_find(source, key);
    if (entry) {
        return rp_pack_read(services, source.catalog, entry, bytes);
    }
    char path[PATH_SIZE];
    find_path(key, path);
    rp_arena arena = {.allocator = &services->allocator};
    const char *full = source.folder ? rp_path_join(&arena, source.folder, path) : path;
    rp_buffer_clear(bytes);
    rp_status status = full ? rp_file_read(services, full, RP_JSON_MAX_BYTES, bytes)
                            : rp_report_out_of_memory(services);
    rp_arena_free(&arena);
    return status;
}

bool rp_scene_source_is_split(rp_scene_source source, const char *key) {
    const rp_catalog_entry *entry = rp_scene_source_find(source, key);
    return entry && entry->annex.size > 0;
}

rp_image *rp_scene_source_open(const rp_services *services, rp_scene_source source,
                               const char *key) {
    char path[PATH_SIZE], name[2 * PATH_SIZE];
    find_path(key, path);
    snprintf(name, sizeof name, "%s%s%s", source.folder ? source.folder : "",
             source.folder ? "/" : "", path);
    rp_buffer bytes = {.allocator = &services->allocator};
    rp_image *image = scene_source_read(services, source, key, &bytes) == RP_OK
                          ? rp_image_open(services, name, &bytes)
                          : NULL;
    rp_buffer_free(&bytes);
    return image;
}
