// A project's prefab files, each after those that it contains.
//
// A file is loaded as a scene into the emptied world, and the prefab is copied from the actors that
// it made. So scenes and prefabs cannot differ in what a key means. A checkpoint undoes it all.
#include "base/files.h"
#include "base/report.h"
#include "reprise/checkpoint.h"
#include "scene/plan.h"

enum {
    DEEPEST_NESTING = 64
};

typedef enum file_state {
    UNREAD,
    OPEN,
    DEFINED,
    FAILED,
} file_state;

typedef struct prefab_file {
    const char *path, *name;
    file_state state;
    uint32_t nesting; ///< Of prefabs in it, itself included.
} prefab_file;

typedef struct loader {
    rp_world *world;
    const rp_scene_checks *checks;
    rp_arena arena;
    rp_map by_name;
    prefab_file *open[DEEPEST_NESTING]; ///< The outermost first.
    uint32_t open_count;
    rp_status status;
} loader;

static uint64_t key_of(const char *name) {
    return rp_hash_text(name) | 1;
}

static void note_cycle(loader *state, rp_json_document *document, const rp_json *value,
                       const prefab_file *again) {
    rp_buffer chain = {.allocator = state->arena.allocator};
    for (uint32_t i = 0; i < state->open_count; i++) {
        if (chain.size || state->open[i] == again) {
            rp_buffer_format(&chain, "\"%s\" -> ", state->open[i]->name);
        }
    }
    rp_json_error(document, value->offset, RP_CODE_PREFAB_CYCLE,
                  "a prefab contains itself: %s\"%s\"; take one of these instances out",
                  rp_buffer_text(&chain), again->name);
    rp_buffer_free(&chain);
}

static void load_file(loader *state, prefab_file *file);

// False if the instance's prefab cannot be defined. One that is unknown is left to the reading.
static bool load_inner(loader *state, prefab_file *file, rp_json_document *document,
                       const rp_json *actor) {
    const rp_json *value = rp_json_find(actor, "prefab");
    prefab_file *inner = value && value->type == RP_JSON_STRING
                             ? rp_map_get(&state->by_name, key_of(value->text))
                             : NULL;
    if (!inner) {
        return true;
    }
    if (inner->state == OPEN) {
        note_cycle(state, document, value, inner);
        return false;
    }
    if (inner->state == UNREAD && state->open_count < DEEPEST_NESTING) {
        load_file(state, inner);
    }
    if (inner->state == UNREAD || (inner->state == DEFINED && inner->nesting == DEEPEST_NESTING)) {
        rp_json_error(document, value->offset, RP_CODE_LIMIT_EXCEEDED,
                      "prefabs nest at most %d deep, and \"%s\" would go deeper", DEEPEST_NESTING,
                      state->open[0]->name);
        return false;
    }
    file->nesting = RP_MAX(file->nesting, inner->nesting + 1);
    return inner->state == DEFINED;
}

static bool load_all_inner(loader *state, prefab_file *file, rp_json_document *document) {
    const rp_json *actors = rp_json_find(document->root, "actors");
    actors = actors ? actors : document->root;
    if (actors->type != RP_JSON_ARRAY) {
        return load_inner(state, file, document, actors);
    }
    bool all = true;
    RP_JSON_EACH(actor, actors) {
        all &= load_inner(state, file, document, actor);
    }
    return all;
}

static void load_file(loader *state, prefab_file *file) {
    rp_json_document document;
    file->state = OPEN;
    state->open[state->open_count++] = file;
    rp_json_open_file(&document, rp_world_services(state->world), file->path, RP_JSON_SINGLE);
    // A file is not read if one that it needs has failed, whose errors it would only repeat.
    bool is_ready = document.root && load_all_inner(state, file, &document);
    if (is_ready) {
        rp_world_clear(state->world);
        rp_entity root = rp_scene_spawn_prefab(state->world, &document, state->checks);
        if (rp_json_is_valid(&document)) {
            rp_json_check(&document, rp_prefab_define_at(state->world, file->name, root,
                                                         rp_place_of_file(file->path)));
        }
    }
    rp_status status = rp_json_close(&document);
    state->status = rp_first_failure(state->status, status);
    file->state = is_ready && status == RP_OK ? DEFINED : FAILED;
    state->open_count--;
}

static prefab_file *name_files(loader *state, const char *folder, rp_paths paths) {
    prefab_file *files = rp_arena_zeroed(&state->arena, paths.count, sizeof *files);
    for (size_t i = 0; files && i < paths.count; i++) {
        const char *inside = paths.items[i] + strlen(folder);
        inside += strspn(inside, "/");
        const char *name = rp_arena_text(&state->arena, inside, strlen(inside) - strlen(".json"));
        files[i] = (prefab_file){.path = paths.items[i], .name = name, .nesting = 1};
        if (!name ||
            !rp_map_put(state->arena.allocator, &state->by_name, key_of(name), &files[i])) {
            return NULL;
        }
    }
    return files;
}

static rp_status load_folder(loader *state, const char *folder) {
    const rp_services *services = rp_world_services(state->world);
    rp_paths paths;
    RP_TRY(rp_folder_find(services, &state->arena, folder, ".json", &paths));
    if (paths.count == 0) {
        return RP_OK;
    }
    prefab_file *files = name_files(state, folder, paths);
    if (!files) {
        return rp_report_out_of_memory(services);
    }
    RP_TRY(rp_scene_register(state->world));
    rp_checkpoint *before = rp_world_checkpoint(state->world);
    if (!before) {
        return RP_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (files[i].state == UNREAD) {
            load_file(state, &files[i]);
        }
    }
    rp_world_restore(state->world, before);
    rp_checkpoint_destroy(before);
    return state->status;
}

rp_status rp_scene_load_prefabs(rp_world *world, const char *folder,
                                const rp_scene_checks *checks) {
    const rp_allocator *allocator = &rp_world_services(world)->allocator;
    loader state = {.world = world, .checks = checks, .arena = {.allocator = allocator}};
    rp_status status = load_folder(&state, folder);
    rp_map_free(allocator, &state.by_name);
    rp_arena_free(&state.arena);
    return status;
}
