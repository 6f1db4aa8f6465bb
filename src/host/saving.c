// Telling saves from the other things that happen to a project's files.
#include "host/saving.h"

#include "assets/cooker.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/real_time.h"
#include "base/text.h"
#include "host/project_files.h"
#include "host/sources.h"

// In seconds. A file that is closed or moved into place needs no wait at all.
#define WAIT_FOR_RETURN 1.0 // Some editors delete a file, or move it away, before they write it.
#define WAIT_FOR_CLOSE 30.0
#define WAIT_FOR_FOLDER 0.1 // What was being written in it before it was watched is not known.

enum {
    SOURCES = 0,
    SCRIPTS = 1,
    PREFABS = 2,
    CONFIGS = 3,
    ASSETS = 4,
    SCENES = 5,
    ROBOTS = 6,
    FOLDER_COUNT = 7,
    IN_PROJECT = 1 << FOLDER_COUNT,
    BESIDE_SCENE = 2 << FOLDER_COUNT,
    DEEPEST_FOLDER = 32,
};

// Each has the bit of its index for a label. The names that editors give to their temporary files
// start with a dot, or have other endings.
static const struct {
    const char *name, *ending; // Sources have several.
} folders[FOLDER_COUNT] = {
    {"src", NULL},        {"scripts", ".lua"},    {"prefabs", ".json"},
    {"configs", ".json"}, {RP_ASSETS_FOLDER, ""}, // A model may read a file of any name.
    {"scenes", ".json"},  {RP_ROBOTS_FOLDER, ""},
};

typedef struct descent {
    rp_saving *saving;
    rp_arena *arena;
    const char *path;
    uint32_t labels, depth;
} descent;

static void watch_tree(void *context, const char *name) {
    descent inner = *(const descent *)context;
    const rp_services *services = inner.saving->services;
    inner.path = name[0] == '.' ? NULL : rp_path_join(inner.arena, inner.path, name);
    if (inner.path && inner.depth++ < DEEPEST_FOLDER && rp_folder_exists(services, inner.path) &&
        !rp_folder_is_loop(inner.path)) {
        rp_watcher_add(inner.saving->watcher, inner.path, inner.labels);
        services->files.list(services->files.user, inner.path, watch_tree, &inner);
    }
}

static void watch_folders(rp_saving *saving) {
    rp_arena arena = {.allocator = &saving->services->allocator};
    if (saving->project) {
        rp_watcher_add(saving->watcher, saving->project, IN_PROJECT);
        for (uint32_t i = 0; i < FOLDER_COUNT; i++) {
            watch_tree(&(descent){saving, &arena, saving->project, 1u << i, 0}, folders[i].name);
        }
    }
    const char *folder = saving->scene ? rp_path_folder(&arena, saving->scene) : NULL;
    if (folder) {
        rp_watcher_add(saving->watcher, folder, BESIDE_SCENE);
    }
    rp_arena_free(&arena);
}

void rp_saving_start(rp_saving *saving, const rp_services *services, const char *project,
                     const char *scene) {
    *saving = (rp_saving){.services = services,
                          .project = project,
                          .scene = scene,
                          .watcher = rp_watcher_create(services)};
    if (saving->watcher) {
        watch_folders(saving);
    }
}

void rp_saving_free(rp_saving *saving) {
    if (saving->watcher) {
        rp_watcher_destroy(saving->watcher);
        RP_ARRAY_FREE(&saving->services->allocator, &saving->unsettled);
    }
}

static bool is_of_folder(const rp_watch_event *event, uint32_t folder) {
    if (!(event->labels & 1u << folder)) {
        return event->is_folder && (event->labels & IN_PROJECT) &&
               strcmp(event->name, folders[folder].name) == 0;
    }
    bool counts = event->is_folder ||
                  (folder == SOURCES ? rp_is_source_name(event->name)
                                     : rp_text_ends_with(event->name, folders[folder].ending));
    return counts && event->name[0] != '.' && !rp_text_ends_with(event->name, "~");
}

static bool is_named(const rp_watch_event *event, const char *path) {
    return strcmp(event->name, rp_path_name(path)) == 0;
}

static bool is_running_scene(const rp_saving *saving, const rp_watch_event *event) {
    return event->is_folder ? (event->labels & IN_PROJECT) && is_named(event, folders[SCENES].name)
                            : (event->labels & BESIDE_SCENE) && is_named(event, saving->scene);
}

static bool is_of_part(const rp_saving *saving, const rp_watch_event *event, rp_part part) {
    bool is_config = is_of_folder(event, CONFIGS);
    switch (part) {
    case RP_PART_CODE:
        return is_of_folder(event, SOURCES);
    case RP_PART_ASSETS:
        return is_of_folder(event, ASSETS) || (is_config && is_named(event, RP_LAYOUT_FILE));
    case RP_PART_SCENES:
        return is_of_folder(event, SCENES) || is_of_folder(event, PREFABS) ||
               (is_config && is_named(event, RP_ARCHETYPES_FILE)) ||
               is_running_scene(saving, event);
    default:
        return is_of_folder(event, SCRIPTS) || is_of_folder(event, PREFABS) ||
               is_of_folder(event, ROBOTS) || (is_config && !is_named(event, RP_LAYOUT_FILE)) ||
               is_running_scene(saving, event);
    }
}

static void note(rp_saving *saving, rp_part part, uint64_t key, double wait, uint32_t move) {
    if (!saving->project && part != RP_PART_CONTENT) {
        return; // A lone scene has no code or assets.
    }
    saving->has_changed[part] = true;
    saving->events++;
    rp_unsettled_file file = {key, rp_seconds_now() + wait, part, move};
    for (size_t i = 0; move && i < saving->unsettled.count; i++) {
        if (saving->unsettled.items[i].move == move) {
            saving->unsettled.items[i].until = 0; // It is not missing: this is its new name.
        }
    }
    for (size_t i = 0; i < saving->unsettled.count; i++) {
        if (saving->unsettled.items[i].key == key) {
            saving->unsettled.items[i] = file;
            return;
        }
    }
    if (wait > 0) {
        (void)RP_ARRAY_PUSH(&saving->services->allocator, &saving->unsettled, file);
    }
}

void rp_saving_wait(rp_saving *saving, rp_part part) {
    note(saving, part, part, WAIT_FOR_RETURN, 0);
}

static double wait_after(const rp_watch_event *event) {
    if (event->is_folder) {
        return event->kind == RP_WATCH_GONE ? WAIT_FOR_RETURN : WAIT_FOR_FOLDER;
    }
    // A link is created, and never closed.
    return event->kind == RP_WATCH_WRITTEN   ? 0
           : event->kind == RP_WATCH_WRITING ? WAIT_FOR_CLOSE
                                             : WAIT_FOR_RETURN;
}

// Returns whether it is of any part.
static bool note_event(rp_saving *saving, const rp_watch_event *event) {
    uint64_t file = rp_hash_pair(event->folder, rp_hash_text(event->name));
    bool counts = false;
    for (rp_part part = 0; part < RP_PART_COUNT; part++) {
        if (is_of_part(saving, event, part)) {
            note(saving, part, rp_hash_pair(file, part), wait_after(event), event->move);
            counts = true;
        }
    }
    return counts;
}

void rp_saving_look(rp_saving *saving) {
    bool has_new_folders = false;
    for (rp_watch_event event; saving->watcher && rp_watcher_next(saving->watcher, &event);) {
        if (event.kind == RP_WATCH_OVERFLOW) {
            saving->unsettled.count = 0;
            for (rp_part each = 0; each < RP_PART_COUNT; each++) {
                rp_saving_wait(saving, each);
            }
            has_new_folders = true;
        } else {
            has_new_folders |= note_event(saving, &event) && event.is_folder;
        }
    }
    if (has_new_folders) {
        note(saving, RP_PART_ASSETS, RP_PART_ASSETS, WAIT_FOR_FOLDER, 0); // One may have a layout.
        watch_folders(saving);
    }
    double now = saving->unsettled.count ? rp_seconds_now() : 0;
    for (size_t i = saving->unsettled.count; i-- > 0;) {
        if (saving->unsettled.items[i].until <= now) {
            saving->unsettled.items[i] = saving->unsettled.items[--saving->unsettled.count];
        }
    }
}

bool rp_saving_is_over(const rp_saving *saving, rp_part part) {
    for (size_t i = 0; i < saving->unsettled.count; i++) {
        if (saving->unsettled.items[i].part == part) {
            return false;
        }
    }
    return true;
}
