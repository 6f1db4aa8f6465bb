// Locking and sweeping folders of packs.
#include "cook/cache.h"

#include "assets/pack.h"
#include "base/files.h"
#include "base/map.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>

enum {
    ID_DIGITS = 16
};

static void wait_for_lock(int descriptor, int manner) {
    while (descriptor >= 0 && flock(descriptor, manner) != 0 && errno == EINTR) {
    }
}

int rp_folder_lock(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    wait_for_lock(descriptor, LOCK_EX);
    return descriptor;
}

void rp_cook_cache_open(rp_cook_cache *cache, rp_catalog *catalog) {
    if (cache->is_for_hash) {
        return;
    }
    const char *ignore = rp_path_join(&catalog->arena, cache->project, ".reprise/.gitignore");
    if (rp_folder_make(&cache->quiet, cache->folder) == RP_OK && ignore &&
        !rp_file_exists(&cache->quiet, ignore)) {
        rp_file_write(&cache->quiet, ignore, "*\n", 2);
    }
    catalog->lock = open(cache->folder, O_RDONLY | O_CLOEXEC);
    cache->is_alone = catalog->lock >= 0 && flock(catalog->lock, LOCK_EX | LOCK_NB) == 0;
    if (!cache->is_alone) {
        wait_for_lock(catalog->lock, LOCK_SH);
    }
}

typedef struct sweeping {
    const rp_services *services;
    const char *folder;
    const rp_map *live;
    rp_arena arena;
} sweeping;

static bool is_stale(const sweeping *state, const char *name) {
    size_t length = strlen(name), tail = ID_DIGITS + strlen(RP_PACK_ENDING);
    if (length < tail || !rp_text_ends_with(name, RP_PACK_ENDING)) {
        return rp_text_starts_with(name, ".reprise-") && rp_text_ends_with(name, ".tmp");
    }
    const char *digits = name + length - tail;
    uint64_t id = strspn(digits, "0123456789abcdef") == ID_DIGITS ? strtoull(digits, NULL, 16) : 0;
    return id && !rp_map_get(state->live, id);
}

static void sweep_file(void *context, const char *name) {
    sweeping *state = context;
    const char *path =
        is_stale(state, name) ? rp_path_join(&state->arena, state->folder, name) : NULL;
    if (path) {
        state->services->files.remove(state->services->files.user, path);
    }
}

void rp_sweep_packs(const rp_services *services, const char *folder, const rp_map *live) {
    sweeping state = {services, folder, live, {.allocator = &services->allocator}};
    services->files.list(services->files.user, folder, sweep_file, &state);
    rp_arena_free(&state.arena);
}

static void note_passing_failure(void *user, const rp_diagnostic *diagnostic) {
    *(bool *)user |= diagnostic->code != RP_CODE_CORRUPT_FILE;
}

// False if some may have been missed.
static bool add_kept(const rp_cook_cache *cache, rp_arena *arena, rp_map *live) {
    bool has_failed = false;
    rp_services services = cache->quiet;
    services.reporter = (rp_reporter){.report = note_passing_failure, .user = &has_failed};
    const char *folder = rp_path_join(arena, cache->project, RP_KEPT_RULES_FOLDER);
    rp_paths paths;
    if (!folder ||
        rp_folder_find(&services, arena, folder, RP_KEPT_CATALOG_ENDING, &paths) != RP_OK) {
        return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        rp_catalog *kept = rp_catalog_read(&services, paths.items[i]);
        for (size_t j = 0; kept && j < kept->entries.count; j++) {
            uint64_t id = kept->entries.items[j].id;
            has_failed |= id && !rp_map_put(&services.allocator, live, id, live);
        }
        rp_catalog_release(kept);
    }
    return !has_failed;
}

void rp_cook_cache_sweep(rp_cook_cache *cache, const rp_catalog *catalog, rp_map *live) {
    if (!cache->is_alone) {
        return;
    }
    rp_arena arena = {.allocator = &cache->quiet.allocator};
    if (live && add_kept(cache, &arena, live)) {
        rp_sweep_packs(&cache->quiet, cache->folder, live);
    }
    rp_arena_free(&arena);
    wait_for_lock(catalog->lock, LOCK_SH);
    cache->is_alone = false;
}
