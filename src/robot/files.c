// Loading MuJoCo, models and policies, each when it is first needed.
#include "base/files.h"
#include "base/hash.h"
#include "base/installation.h"
#include "robot/module.h"
#include "sim/engine.h"
#include "world/engine.h"

#include <dlfcn.h>
#include <stdio.h>

#include <pthread.h>

enum {
    LARGEST_FILE = 1 << 28
};

#define SHORTEST_STEP 1e-6

// A link namespace of its own lets MuJoCo have a newer C++ library than the process, and the
// engine's math in place of the C library's, even in a Python that has loaded another MuJoCo. There
// are only a few namespaces, so all simulations share it, and it is never unloaded.
static const rp_solver *load_solver(rp_robots *module, rp_robot_file *file) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static const rp_solver *solver;
    pthread_mutex_lock(&lock);
    const char *path = solver ? NULL : rp_installed_path(&module->arena, RP_SOLVER_LIBRARY);
    void *library = path ? dlmopen(LM_ID_NEWLM, path, RTLD_NOW) : NULL;
    solver = library ? dlsym(library, RP_SOLVER_SYMBOL) : solver;
    const rp_solver *found = solver;
    pthread_mutex_unlock(&lock);
    if (!found) {
        file->code = RP_CODE_NO_MUJOCO;
        snprintf(file->problem, sizeof file->problem, "robots need MuJoCo, %s%s",
                 path ? "which cannot be loaded: " : "and this build has none; ./dev build gets it",
                 path ? dlerror() : "");
    }
    return found;
}

static bool stays_inside(const char *path) {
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
    const rp_robots *module;
    rp_arena arena;
    uint64_t hash;
} reading;

static const void *read_file(void *user, const char *path, size_t *size) {
    reading *state = user;
    rp_services quiet = rp_services_quiet(state->module->services);
    rp_buffer bytes = {.allocator = &quiet.allocator};
    const char *full =
        stays_inside(path) ? rp_path_join(&state->arena, state->module->folder, path) : NULL;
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

static bool make_room(rp_robots *module, rp_robot_file *file) {
    const rp_robot_model *model = file->model;
    bool is_whole = true;
    for (int i = 0; i < RP_ROBOT_ARRAY_COUNT; i++) {
        is_whole &= (file->state[i] = rp_arena_zeroed(&module->arena, model->sizes[i] + 1,
                                                      sizeof(double))) != NULL;
    }
    file->noise =
        rp_arena_zeroed(&module->arena, model->sizes[RP_ROBOT_VELOCITIES] + 1, 2 * sizeof(double));
    file->links = rp_arena_zeroed(&module->arena, model->link_count + 1, sizeof(rp_pose));
    return is_whole && file->noise && file->links;
}

static void load_model(rp_robots *module, rp_robot_file *file, const char *path) {
    char message[RP_SOLVER_MESSAGE_SIZE];
    reading state = {module, .arena.allocator = &module->services->allocator};
    rp_solver_files files = {read_file, &state};
    const rp_solver *solver = module->solver = load_solver(module, file);
    if (!solver) {
        return;
    }
    file->model = solver->load(files, path, message);
    file->source = state.hash;
    if (file->model && !(file->model->timestep >= SHORTEST_STEP && file->model->timestep <= 1)) {
        snprintf(message, sizeof message, "the timestep must be from 1 microsecond to 1 second");
    } else if (file->model && !make_room(module, file)) {
        snprintf(message, sizeof message, "out of memory");
        rp_world_note_failure(module->world);
    } else if (file->model) {
        file->period = (uint64_t)(file->model->timestep * RP_NANOSECONDS + 0.5);
        file->alone = solver->make_stage(file->model, files, (rp_mirrors){0}, message);
    }
    if (!file->alone) {
        snprintf(file->problem, sizeof file->problem, "%.250s/%.250s: %s", module->folder, path,
                 message);
    }
    rp_arena_free(&state.arena);
}

static void keep_first_error(void *user, const rp_diagnostic *diagnostic) {
    rp_robot_file *file = user;
    rp_place place = diagnostic->place;
    char numbers[32] = "";
    if (diagnostic->severity == RP_SEVERITY_ERROR && !file->problem[0]) {
        snprintf(numbers, place.line ? sizeof numbers : 1, ":%u:%u", place.line, place.column);
        snprintf(file->problem, sizeof file->problem, "%s%s: %s",
                 place.file ? place.file : "policy", numbers, diagnostic->message);
    }
}

static void load_policy(rp_robots *module, rp_robot_file *file, const char *path) {
    rp_services services = rp_services_quiet(module->services);
    services.reporter = (rp_reporter){.report = keep_first_error, .user = file};
    const char *full = rp_path_join(&module->arena, module->folder, path);
    file->policy = full ? rp_policy_load(&services, module->world, full) : NULL;
    if (!file->policy) {
        rp_report_out_of_memory(&services); // Unless there has been an error.
    }
}

rp_robot_file *rp_robot_file_get(rp_robots *module, rp_string path, bool is_policy) {
    for (size_t i = 0; i < module->files.count; i++) {
        rp_robot_file *file = module->files.items[i];
        if (rp_string_equals(file->path, path) && file->is_policy == is_policy) {
            return file;
        }
    }
    rp_robot_file *file = rp_arena_zeroed(&module->arena, 1, sizeof *file);
    if (!file || !RP_ARRAY_PUSH(&module->services->allocator, &module->files, file)) {
        return NULL;
    }
    const char *text = rp_string_text(module->world, path);
    file->path = path;
    file->is_policy = is_policy;
    file->code = RP_CODE_BAD_ROBOT;
    if (stays_inside(text)) {
        (is_policy ? load_policy : load_model)(module, file, text);
    } else {
        snprintf(file->problem, sizeof file->problem, "\"%.250s\" is not inside %.250s", text,
                 module->folder);
    }
    return file;
}

rp_robot_file *rp_robot_file_use(rp_robots *module, rp_string path, bool is_policy) {
    rp_robot_file *file = path.key ? rp_robot_file_get(module, path, is_policy) : NULL;
    if (path.key && !file) {
        rp_world_note_failure(module->world);
    } else if (file && file->problem[0] && !file->has_been_reported) {
        rp_report_error(module->services, file->code, RP_NOWHERE, "%s", file->problem);
        file->has_been_reported = true;
    }
    return file && !file->problem[0] ? file : NULL;
}

rp_robot_stage *rp_robot_make_stage(rp_robots *module, rp_entity robot, const rp_robot_file *file) {
    const rp_mirroring *scene = &module->mirroring;
    char message[RP_SOLVER_MESSAGE_SIZE];
    reading state = {module, .arena.allocator = &module->services->allocator};
    rp_mirrors mirrors = {scene->bodies.items, scene->shapes.items, scene->points.items,
                          (uint32_t)scene->bodies.count};
    rp_robot_stage *stage = module->solver->make_stage(
        file->model, (rp_solver_files){read_file, &state}, mirrors, message);
    rp_arena_free(&state.arena);
    if (!stage) {
        rp_robot_warn(module, robot, "it collides with nothing of the scene: %s", message);
    }
    return stage;
}

void rp_robot_files_free(rp_robots *module) {
    for (size_t i = 0; i < module->files.count; i++) {
        rp_robot_file *file = module->files.items[i];
        for (size_t kept = 0; kept <= RP_KEPT_STAGES; kept++) {
            rp_robot_stage *stage = kept < RP_KEPT_STAGES ? file->stages[kept].stage : file->alone;
            if (stage) {
                module->solver->destroy_stage(stage);
            }
        }
        if (file->model) {
            module->solver->destroy_model(file->model);
        }
        rp_policy_destroy(file->policy);
    }
    RP_ARRAY_FREE(&module->services->allocator, &module->files);
}
