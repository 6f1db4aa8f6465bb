// Loading MuJoCo and compiling models, each when it is first needed.
#include "robot/shelf.h"

#include "base/array.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/installation.h"
#include "base/library.h"
#include "base/report.h"

#include <pthread.h>
#include <stdio.h>

enum {
    LARGEST_FILE = 1 << 28,
    KEPT_STAGES = 8, // With no borrower, so that a rollback across a spawn compiles nothing.
};

#define SHORTEST_STEP 1e-6

typedef struct shelved_stage {
    const rp_shelved_model *model;
    uint64_t key;
    rp_robot_stage *stage;
    size_t borrowers;
} shelved_stage;

struct rp_robot_shelf {
    rp_services services;
    pthread_mutex_t lock;
    rp_arena arena;
    const char *folder;
    RP_ARRAY(rp_shelved_model *) models;
    RP_ARRAY(shelved_stage) stages; ///< The oldest first.
};

rp_robot_shelf *rp_robot_shelf_create(const rp_services *services, const char *folder) {
    rp_robot_shelf *shelf = RP_NEW(&services->allocator, rp_robot_shelf);
    if (shelf) {
        *shelf = (rp_robot_shelf){*services, PTHREAD_MUTEX_INITIALIZER,
                                  .arena.allocator = &shelf->services.allocator};
        shelf->folder = rp_arena_text(&shelf->arena, folder, strlen(folder));
    }
    if (!shelf || !shelf->folder) {
        rp_robot_shelf_destroy(shelf);
        rp_report_out_of_memory(services);
        return NULL;
    }
    return shelf;
}

void rp_robot_shelf_destroy(rp_robot_shelf *shelf) {
    if (!shelf) {
        return;
    }
    rp_allocator allocator = shelf->services.allocator;
    for (size_t i = 0; i < shelf->stages.count; i++) {
        shelf->stages.items[i].model->solver->destroy_stage(shelf->stages.items[i].stage);
    }
    for (size_t i = 0; i < shelf->models.count; i++) {
        const rp_shelved_model *each = shelf->models.items[i];
        if (each->alone) {
            each->solver->destroy_stage(each->alone);
        }
        if (each->model) {
            each->solver->destroy_model(each->model);
        }
    }
    RP_ARRAY_FREE(&allocator, &shelf->stages);
    RP_ARRAY_FREE(&allocator, &shelf->models);
    rp_arena_free(&shelf->arena);
    rp_free(&allocator, shelf);
}

const char *rp_robot_shelf_folder(const rp_robot_shelf *shelf) {
    return shelf->folder;
}

// A link namespace of its own lets MuJoCo have a newer C++ library than the process, and the
// engine's math in place of the C library's, even in a Python that has loaded another MuJoCo. There
// are only a few namespaces, so all simulations share it, and it is never unloaded.
static const rp_solver *load_solver(rp_robot_shelf *shelf, rp_shelved_model *file) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static const rp_solver *solver;
    pthread_mutex_lock(&lock);
    const char *path = solver ? NULL : rp_installed_path(&shelf->arena, RP_SOLVER_LIBRARY);
    void *library = path ? rp_library_open(path, RP_LIBRARY_APART) : NULL;
    solver = library ? rp_library_find(library, RP_SOLVER_SYMBOL) : solver;
    const rp_solver *found = solver;
    pthread_mutex_unlock(&lock);
    if (!found) {
        file->code = RP_CODE_NO_MUJOCO;
        snprintf(file->problem, sizeof file->problem, "robots need MuJoCo, %s%s",
                 path ? "which cannot be loaded: " : "and this build has none; ./dev build gets it",
                 path ? rp_library_error() : "");
    }
    return found;
}

bool rp_robot_path_stays_inside(const char *path) {
    int depth = 0;
    for (const char *at = path; *at && depth >= 0; at += strspn(at, "/")) {
        size_t length = strcspn(at, "/");
        bool is_dots = length == strspn(at, ".");
        depth += !is_dots ? 1 : length == 2 ? -1 : 0;
        at += length;
    }
    return depth >= 0 && path[0] != '/';
}

typedef struct reading {
    const rp_robot_shelf *shelf;
    rp_arena arena;
    uint64_t hash;
} reading;

static const void *read_file(void *user, const char *path, size_t *size) {
    reading *state = user;
    rp_services quiet = rp_services_quiet(&state->shelf->services);
    rp_buffer bytes = {.allocator = &quiet.allocator};
    const char *full = rp_robot_path_stays_inside(path)
                           ? rp_path_join(&state->arena, state->shelf->folder, path)
                           : NULL;
    const char *copy = full && rp_file_read(&quiet, full, LARGEST_FILE, &bytes) == RP_OK
                           ? rp_arena_text(&state->arena, rp_buffer_text(&bytes), bytes.size)
                           : NULL;
    *size = bytes.size;
    // Line endings must not reach the world's hash.
    size_t kept = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.bytes[kept] = bytes.bytes[i];
        kept += bytes.bytes[i] != '\r';
    }
    state->hash = rp_hash_pair(state->hash, rp_hash_bytes(rp_buffer_text(&bytes), kept));
    rp_buffer_free(&bytes);
    return copy;
}

static void compile(rp_robot_shelf *shelf, rp_shelved_model *file) {
    char message[RP_SOLVER_MESSAGE_SIZE];
    reading state = {shelf, .arena.allocator = &shelf->services.allocator};
    rp_solver_files files = {read_file, &state};
    file->model = file->solver->load(files, file->path, message);
    file->source = state.hash;
    if (file->model && !(file->model->timestep >= SHORTEST_STEP && file->model->timestep <= 1)) {
        snprintf(message, sizeof message, "the timestep must be from 1 microsecond to 1 second");
    } else if (file->model) {
        file->alone = file->solver->make_stage(file->model, files, (rp_mirrors){0}, message);
    }
    if (!file->alone) {
        snprintf(file->problem, sizeof file->problem, "%.250s/%.250s: %s", shelf->folder,
                 file->path, message);
    }
    rp_arena_free(&state.arena);
}

static const rp_shelved_model *find_or_load(rp_robot_shelf *shelf, const char *path) {
    for (size_t i = 0; i < shelf->models.count; i++) {
        if (strcmp(shelf->models.items[i]->path, path) == 0) {
            return shelf->models.items[i];
        }
    }
    rp_shelved_model *file = rp_arena_zeroed(&shelf->arena, 1, sizeof *file);
    const char *kept = rp_arena_text(&shelf->arena, path, strlen(path));
    if (!file || !kept || !RP_ARRAY_PUSH(&shelf->services.allocator, &shelf->models, file)) {
        return NULL;
    }
    file->path = kept;
    file->code = RP_CODE_BAD_ROBOT;
    file->solver = load_solver(shelf, file);
    if (file->solver) {
        compile(shelf, file);
    }
    return file;
}

const rp_shelved_model *rp_robot_shelf_model(rp_robot_shelf *shelf, const char *path) {
    pthread_mutex_lock(&shelf->lock);
    const rp_shelved_model *found = find_or_load(shelf, path);
    pthread_mutex_unlock(&shelf->lock);
    return found;
}

static void drop_oldest_stages(rp_robot_shelf *shelf) {
    size_t idle = 0, kept = 0;
    for (size_t i = 0; i < shelf->stages.count; i++) {
        idle += shelf->stages.items[i].borrowers == 0;
    }
    for (size_t i = 0; i < shelf->stages.count; i++) {
        shelved_stage each = shelf->stages.items[i];
        if (each.borrowers == 0 && idle > KEPT_STAGES) {
            each.model->solver->destroy_stage(each.stage);
            idle--;
        } else {
            shelf->stages.items[kept++] = each;
        }
    }
    shelf->stages.count = kept;
}

static rp_robot_stage *make_stage(rp_robot_shelf *shelf, const rp_shelved_model *model,
                                  uint64_t key, const rp_mirrors *mirrors, char *message) {
    drop_oldest_stages(shelf);
    if (!RP_ARRAY_RESERVE(&shelf->services.allocator, &shelf->stages, shelf->stages.count + 1)) {
        snprintf(message, RP_SOLVER_MESSAGE_SIZE, "out of memory");
        return NULL;
    }
    reading state = {shelf, .arena.allocator = &shelf->services.allocator};
    rp_robot_stage *stage = model->solver->make_stage(
        model->model, (rp_solver_files){read_file, &state}, *mirrors, message);
    rp_arena_free(&state.arena);
    if (stage) {
        shelf->stages.items[shelf->stages.count++] = (shelved_stage){model, key, stage, 1};
    }
    return stage;
}

rp_robot_stage *rp_robot_shelf_borrow(rp_robot_shelf *shelf, const rp_shelved_model *model,
                                      uint64_t key, const rp_mirrors *mirrors, char *message) {
    rp_robot_stage *stage = NULL;
    pthread_mutex_lock(&shelf->lock);
    for (size_t i = 0; i < shelf->stages.count && !stage; i++) {
        shelved_stage *each = &shelf->stages.items[i];
        if (each->model == model && each->key == key) {
            each->borrowers++;
            stage = each->stage;
        }
    }
    stage = stage || !mirrors ? stage : make_stage(shelf, model, key, mirrors, message);
    pthread_mutex_unlock(&shelf->lock);
    return stage;
}

void rp_robot_shelf_give_back(rp_robot_shelf *shelf, const rp_robot_stage *stage) {
    pthread_mutex_lock(&shelf->lock);
    for (size_t i = 0; i < shelf->stages.count; i++) {
        shelf->stages.items[i].borrowers -= shelf->stages.items[i].stage == stage;
    }
    pthread_mutex_unlock(&shelf->lock);
}
