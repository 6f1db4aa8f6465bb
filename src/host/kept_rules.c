// Keeping and opening versions of a project's rules. Each is one compressed file,
// .reprise/rules/HASH.rules, and the file `order` beside them lists the hashes, latest first. With
// models or graphs there is also HASH.catalog, which keeps their cooked files in the cook's cache.
#include "host/kept_rules.h"

#include "assets/pack.h"
#include "base/array.h"
#include "base/blocks.h"
#include "base/files.h"
#include "base/report.h"
#include "base/text.h"
#include "host/project_files.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_VERSIONS = 256,
    MOST_BYTES = RP_MOST_PACKED_BYTES, // Of all versions as stored, and of one before compression.
    BLOCK_OF_FILES = 1,
};

static const rp_format format = {
    {'R', 'P', 'R', 'U', 'L', 'E', '\r', '\n'}, 1, .noun = "copy of rules"};

// Besides the sources.
static const struct {
    const char *folder, *ending;
} parts[] = {
    {"scripts", ".lua"}, {"configs", ".json"}, {"prefabs", ".json"}, {RP_ROBOTS_FOLDER, ""}};

static const char *path_of_version(rp_arena *arena, const char *folder, uint64_t hash) {
    return rp_arena_format(arena, "%s/" RP_KEPT_RULES_FOLDER "/%016" PRIx64 ".rules", folder, hash);
}

static const char *path_of_catalog(rp_arena *arena, const char *folder, uint64_t hash) {
    return rp_arena_format(arena, "%s/" RP_KEPT_RULES_FOLDER "/%016" PRIx64 RP_KEPT_CATALOG_ENDING,
                           folder, hash);
}

static bool has_hash(const rp_services *services, const char *folder, uint64_t hash) {
    uint64_t found;
    return rp_folder_exists(services, folder) &&
           rp_project_hash_rules(services, folder, &found) == RP_OK && found == hash;
}

static rp_status pack(const rp_services *services, rp_arena *arena, const char *folder,
                      rp_buffer *packed) {
    for (size_t i = 0; i < RP_COUNT(parts); i++) {
        const char *inside = rp_arena_format(arena, "%s/%s", folder, parts[i].folder);
        rp_paths paths;
        RP_TRY(inside ? rp_folder_find(services, arena, inside, parts[i].ending, &paths)
                      : RP_OUT_OF_MEMORY);
        for (size_t j = 0; inside && j < paths.count; j++) {
            RP_TRY(rp_pack_file(services, paths.items[j], paths.items[j] + strlen(folder) + 1,
                                packed));
        }
    }
    return RP_OK;
}

static rp_status make_store(const rp_services *services, rp_arena *arena, const char *folder,
                            const char *store) {
    const char *ignore = rp_path_join(arena, folder, ".reprise/.gitignore");
    RP_TRY(ignore ? rp_folder_make(services, store) : RP_OUT_OF_MEMORY);
    return rp_file_exists(services, ignore) ? RP_OK : rp_file_write(services, ignore, "*\n", 2);
}

typedef struct pruning {
    const rp_services *services;
    rp_arena *arena;
    const char *folder;
    uint64_t kept[MOST_VERSIONS];
    size_t count;
    uint64_t bytes;
} pruning;

static void keep_or_remove(pruning *state, uint64_t hash) {
    for (size_t i = 0; i < state->count; i++) {
        if (state->kept[i] == hash) {
            return;
        }
    }
    const rp_files *files = &state->services->files;
    const char *path = path_of_version(state->arena, state->folder, hash);
    rp_file_info info = {0};
    if (!path || files->inspect(files->user, path, &info) != 0) {
        return;
    }
    if (state->count == 0 ||
        (state->count < MOST_VERSIONS && state->bytes + info.size <= MOST_BYTES)) {
        state->kept[state->count++] = hash;
        state->bytes += info.size;
    } else {
        const char *catalog = path_of_catalog(state->arena, state->folder, hash);
        if (catalog) {
            files->remove(files->user, catalog);
        }
        files->remove(files->user, path);
    }
}

static void offer_file(void *context, const char *name) {
    if (rp_text_ends_with(name, ".rules")) {
        keep_or_remove(context, strtoull(name, NULL, 16));
    }
}

// Two runs at once may lose an entry of the list. Its version then counts as the oldest.
static rp_status prune(pruning *state, const char *store, uint64_t latest) {
    const rp_services *services = state->services;
    const char *path = rp_path_join(state->arena, store, "order");
    if (!path) {
        return RP_OUT_OF_MEMORY;
    }
    keep_or_remove(state, latest);
    rp_buffer order = {.allocator = &services->allocator};
    rp_file_read(services, path, sizeof state->kept, &order);
    for (rp_reader reader = {.next = order.bytes, .left = order.size};
         reader.left >= sizeof latest;) {
        keep_or_remove(state, rp_reader_u64(&reader));
    }
    rp_buffer_free(&order);
    services->files.list(services->files.user, store, offer_file, state);
    return rp_file_write(services, path, state->kept, state->count * sizeof latest);
}

static rp_status store_assets(const rp_services *services, const char *path,
                              const rp_catalog *assets) {
    rp_catalog *rules = path ? rp_catalog_create(&services->allocator, "") : NULL;
    rp_status status = rules && rp_catalog_take_rules(rules, assets)
                           ? rp_catalog_write(services, rules, path)
                           : RP_OUT_OF_MEMORY;
    rp_catalog_release(rules);
    return status;
}

static rp_status store_version(const rp_services *services, rp_arena *arena, const char *folder,
                               uint64_t hash, const rp_buffer *file, const rp_catalog *assets) {
    const char *path = path_of_version(arena, folder, hash);
    const char *store = path ? rp_path_folder(arena, path) : NULL;
    if (!store || file->failed) {
        return RP_OUT_OF_MEMORY;
    }
    RP_TRY(make_store(services, arena, folder, store));
    RP_TRY(rp_file_write(services, path, file->bytes, file->size));
    if (assets && assets->rules_id) {
        RP_TRY(store_assets(services, path_of_catalog(arena, folder, hash), assets));
    }
    return prune(&(pruning){.services = services, .arena = arena, .folder = folder}, store, hash);
}

void rp_rules_keep(const rp_services *services, const char *folder, uint64_t hash,
                   const rp_sources *sources) {
    if (hash == 0 || !folder[0] || !sources || !sources->is_whole) {
        return;
    }
    rp_services quiet = rp_services_for_cache(services);
    rp_arena arena = {.allocator = &quiet.allocator};
    rp_sources all = rp_sources_copy(&quiet, sources);
    rp_buffer file = {.allocator = &quiet.allocator};
    // The hash is taken last, to notice a file that was saved while they were read.
    if (all.is_whole && pack(&quiet, &arena, folder, &all.packed) == RP_OK &&
        rp_project_hash_content(&quiet, folder, sources->assets, &all.hash) == RP_OK &&
        all.hash == hash) {
        rp_format_put_header(&file, &format);
        rp_block_put(&file, BLOCK_OF_FILES, all.packed.bytes, all.packed.size);
        store_version(&quiet, &arena, folder, hash, &file, sources->assets);
    }
    rp_buffer_free(&file);
    rp_sources_free(&all);
    rp_arena_free(&arena);
}

static rp_status read_version(const rp_services *services, const char *path, rp_buffer *file,
                              rp_buffer *packed) {
    RP_TRY(rp_file_read(services, path, (size_t)2 * MOST_BYTES, file));
    rp_reader reader = {.next = file->bytes, .left = file->size};
    RP_TRY(rp_format_read_header(services, path, &format, &reader));
    rp_block block;
    return rp_block_read(&reader, &block) == RP_BLOCK_READ && block.size <= MOST_BYTES
               ? rp_block_expand(services, path, &block, packed)
               : RP_BAD_INPUT;
}

// No part of a kept path is hidden, which also rules out "..".
static bool stays_inside(const char *name) {
    return name[0] && name[0] != '/' && name[0] != '.' && !strstr(name, "/.");
}

static rp_status write_files(rp_rules *rules, rp_reader packed) {
    while (packed.left > 0) {
        const char *name = rp_reader_text(&packed);
        uint32_t size = rp_reader_u32(&packed);
        const void *bytes = rp_reader_take(&packed, size, 1);
        if (packed.failed || !stays_inside(name)) {
            return RP_BAD_INPUT;
        }
        const char *path = rp_path_join(&rules->arena, rules->unpacked, name);
        const char *folder = path ? rp_path_folder(&rules->arena, path) : NULL;
        RP_TRY(folder ? rp_folder_make(&rules->quiet, folder) : RP_OUT_OF_MEMORY);
        RP_TRY(rp_file_write(&rules->quiet, path, bytes, size));
    }
    return RP_OK;
}

static bool unpack(rp_rules *rules, const char *folder, uint64_t hash) {
    const rp_services *quiet = &rules->quiet;
    const char *path = path_of_version(&rules->arena, folder, hash);
    rp_buffer file = {.allocator = &quiet->allocator};
    rp_buffer packed = {.allocator = &quiet->allocator};
    if (path && read_version(quiet, path, &file, &packed) == RP_OK) {
        rules->unpacked = rp_folder_make_temporary(quiet, &rules->arena);
    }
    bool is_whole =
        rules->unpacked &&
        write_files(rules, (rp_reader){.next = packed.bytes, .left = packed.size}) == RP_OK;
    rp_buffer_free(&file);
    rp_buffer_free(&packed);
    return is_whole;
}

static bool has_files(rp_rules *rules, const rp_catalog *catalog) {
    for (size_t i = 0; i < catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        const char *path = entry->rules_id ? rp_pack_path_of(&rules->arena, catalog, entry) : NULL;
        if (entry->rules_id && !(path && rp_file_exists(&rules->quiet, path))) {
            return false;
        }
    }
    return true;
}

// Today's assets, but for the models and graphs of that version. Null on failure.
static rp_catalog *gather_assets(rp_rules *rules, const char *folder, uint64_t hash) {
    const rp_services *quiet = &rules->quiet;
    const char *path = path_of_catalog(&rules->arena, folder, hash);
    rp_catalog *kept = path && rp_file_exists(quiet, path)
                           ? rp_catalog_read(quiet, path)
                           : rp_catalog_create(&quiet->allocator, "");
    rp_catalog *catalog = quiet->cooker
                              ? quiet->cooker->cook(quiet, &(rp_cook_request){.folder = folder})
                              : rp_catalog_create(&quiet->allocator, "");
    bool is_whole =
        kept && catalog && rp_catalog_take_rules(catalog, kept) && has_files(rules, catalog);
    rp_catalog_release(kept);
    if (!is_whole) {
        rp_catalog_release(catalog);
        return NULL;
    }
    return catalog;
}

static rp_project *open_kept(rp_rules *rules, const char *folder, uint64_t hash) {
    const rp_services *quiet = &rules->quiet;
    rp_catalog *assets = unpack(rules, folder, hash) ? gather_assets(rules, folder, hash) : NULL;
    uint64_t found;
    bool is_right = assets && rp_sources_hash(quiet, rules->unpacked, &found) == RP_OK &&
                    rp_project_hash_content(quiet, rules->unpacked, assets, &found) == RP_OK &&
                    found == hash;
    rp_project *project =
        is_right ? rp_project_open_cooked(quiet, rules->unpacked, NULL, assets) : NULL;
    rp_catalog_release(assets);
    if (project) {
        project->scenes.folder = rp_arena_text(&rules->arena, folder, strlen(folder));
    }
    return project;
}

rp_rules *rp_rules_open(const rp_services *services, const char *folder, uint64_t hash) {
    rp_rules *rules = RP_NEW(&services->allocator, rp_rules);
    if (!rules) {
        return NULL;
    }
    rules->quiet = rp_services_for_cache(services);
    rules->arena.allocator = &rules->quiet.allocator;
    rp_services quiet = rp_services_quiet(services);
    if (hash == 0) {
        rules->project = rp_project_open(&quiet, NULL);
    } else if (folder && has_hash(&quiet, folder, hash)) {
        rules->project = rp_project_open(&quiet, folder);
    } else if (folder) {
        rules->project = open_kept(rules, folder, hash);
    }
    if (!rules->project) {
        rp_rules_close(rules);
        return NULL;
    }
    return rules;
}

typedef struct removal {
    rp_rules *rules;
    const char *folder;
} removal;

static void remove_tree(rp_rules *rules, const char *path);

static void remove_entry(void *context, const char *name) {
    const removal *state = context;
    const char *path = rp_path_join(&state->rules->arena, state->folder, name);
    if (path && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
        remove_tree(state->rules, path);
    }
}

// Removing comes first, so that a link to a folder is never followed.
static void remove_tree(rp_rules *rules, const char *path) {
    const rp_files *files = &rules->quiet.files;
    if (files->remove(files->user, path) != 0) {
        files->list(files->user, path, remove_entry, &(removal){rules, path});
        files->remove(files->user, path);
    }
}

void rp_rules_close(rp_rules *rules) {
    if (!rules) {
        return;
    }
    rp_allocator allocator = rules->quiet.allocator;
    rp_project_close(rules->project);
    if (rules->unpacked) {
        remove_tree(rules, rules->unpacked);
    }
    rp_arena_free(&rules->arena);
    rp_free(&allocator, rules);
}
