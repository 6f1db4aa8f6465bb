// The models and policies that one simulation uses, each with room to work in.
#include "base/files.h"
#include "robot/module.h"
#include "sim/engine.h"
#include "world/engine.h"

#include <stdio.h>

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

static bool load_model(rp_robots *module, rp_robot_file *file, const char *path) {
    const rp_shelved_model *shelved = file->shelved = rp_robot_shelf_model(module->shelf, path);
    if (!shelved) {
        return false;
    }
    if (!shelved->alone) {
        file->code = shelved->code;
        file->problem = shelved->problem;
        return true;
    }
    file->model = shelved->model;
    file->period = (uint64_t)(file->model->timestep * RP_NANOSECONDS + 0.5);
    return make_room(module, file);
}

static void keep_first_error(void *user, const rp_diagnostic *diagnostic) {
    char *problem = user, numbers[32] = "";
    rp_place place = diagnostic->place;
    if (diagnostic->severity == RP_SEVERITY_ERROR && !problem[0] &&
        diagnostic->code != RP_CODE_OUT_OF_MEMORY) {
        snprintf(numbers, place.line ? sizeof numbers : 1, ":%u:%u", place.line, place.column);
        snprintf(problem, RP_ROBOT_PROBLEM_SIZE, "%s%s: %s", place.file ? place.file : "policy",
                 numbers, diagnostic->message);
    }
}

static bool load_policy(rp_robots *module, rp_robot_file *file, const char *path) {
    char problem[RP_ROBOT_PROBLEM_SIZE] = "";
    rp_services services = rp_services_quiet(module->services);
    services.reporter = (rp_reporter){.report = keep_first_error, .user = problem};
    const char *full = rp_path_join(&module->arena, rp_robot_shelf_folder(module->shelf), path);
    file->policy = full ? rp_policy_load(&services, module->world, full) : NULL;
    file->problem = problem[0] ? rp_arena_text(&module->arena, problem, strlen(problem)) : NULL;
    return file->policy || file->problem;
}

rp_robot_file *rp_robot_file_get(rp_robots *module, rp_string path, bool is_policy) {
    for (size_t i = 0; i < module->files.count; i++) {
        rp_robot_file *file = module->files.items[i];
        if (rp_string_equals(file->path, path) && file->is_policy == is_policy) {
            return file;
        }
    }
    rp_robot_file *file = rp_arena_zeroed(&module->arena, 1, sizeof *file);
    if (!file ||
        !RP_ARRAY_RESERVE(&module->services->allocator, &module->files, module->files.count + 1)) {
        return NULL;
    }
    const char *text = rp_string_text(module->world, path);
    *file = (rp_robot_file){.path = path, .is_policy = is_policy, .code = RP_CODE_BAD_ROBOT};
    if (!rp_robot_path_stays_inside(text)) {
        file->problem = "a robot's files must be inside the project's robots/";
    } else if (!(is_policy ? load_policy : load_model)(module, file, text)) {
        return NULL;
    }
    return module->files.items[module->files.count++] = file;
}

rp_robot_file *rp_robot_file_use(rp_robots *module, rp_string path, bool is_policy) {
    rp_robot_file *file = path.key ? rp_robot_file_get(module, path, is_policy) : NULL;
    if (path.key && !file) {
        rp_world_note_failure(module->world);
    } else if (file && file->problem && !file->has_been_reported) {
        rp_report_error(module->services, file->code, RP_NOWHERE, "%s", file->problem);
        file->has_been_reported = true;
    }
    return file && !file->problem ? file : NULL;
}

void rp_robot_files_free(rp_robots *module) {
    for (size_t i = 0; i < module->files.count; i++) {
        rp_robot_shelf_give_back(module->shelf, module->files.items[i]->stage);
        rp_policy_destroy(module->files.items[i]->policy);
    }
    RP_ARRAY_FREE(&module->services->allocator, &module->files);
}
