// Setting MuJoCo up, and compiling a model from the engine's files.
#include "robot/mujoco/inside.h"

#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "reprise"
#define ROOT SCHEME ":robots/"

static _Thread_local solver_call *current;

void solver_begin(solver_call *call) {
    current = call;
}

// On one line, and with the paths as the project has them.
void solver_say(char *message, const char *text) {
    size_t length = 0;
    for (; *text && length + 1 < RP_SOLVER_MESSAGE_SIZE; text++) {
        text += strncmp(text, ROOT, strlen(ROOT)) == 0 && text[strlen(ROOT)] ? strlen(ROOT) : 0;
        if (*text != '\n' || (length > 0 && message[length - 1] != ' ')) {
            message[length++] = (char)(*text == '\n' ? ' ' : *text);
        }
    }
    while (length > 0 && message[length - 1] == ' ') {
        length--;
    }
    message[length] = '\0';
}

// MuJoCo cannot go on after an error, so that must not return.
static void hear(const mjLogMessage *heard) {
    if (current && heard->level >= mjLOG_WARNING) {
        solver_say(current->message, heard->subject);
    }
    if (current && heard->level == mjLOG_ERROR) {
        longjmp(current->on_error, 1);
    }
}

typedef struct open_file {
    const void *bytes;
    size_t size;
} open_file;

static int open_resource(mjResource *resource) {
    open_file file = {0};
    if (current && current->files.read && strncmp(resource->name, ROOT, strlen(ROOT)) == 0) {
        file.bytes =
            current->files.read(current->files.user, resource->name + strlen(ROOT), &file.size);
    }
    resource->data = file.bytes && file.size <= INT_MAX ? malloc(sizeof file) : NULL;
    if (resource->data) {
        *(open_file *)resource->data = file;
    }
    return resource->data != NULL;
}

static int read_resource(mjResource *resource, const void **bytes) {
    const open_file *file = resource->data;
    *bytes = file->bytes;
    return (int)file->size;
}

static void close_resource(mjResource *resource) {
    free(resource->data);
}

// Two projects may have different files of one name, so MuJoCo's cache of meshes must not be used.
static int is_modified(const mjResource *resource, const char *timestamp) {
    (void)resource;
    (void)timestamp;
    return 1;
}

__attribute__((constructor)) static void set_up(void) {
    static const mjpResourceProvider provider = {.prefix = SCHEME,
                                                 .open = open_resource,
                                                 .read = read_resource,
                                                 .close = close_resource,
                                                 .modified = is_modified};
    mju_setLogHandler(hear);
    mjp_registerResourceProvider(&provider);
}

static bool compile(loaded_model *loaded, const char *path, char *message) {
    char name[PATH_MAX], error[RP_SOLVER_MESSAGE_SIZE] = "";
    snprintf(name, sizeof name, ROOT "%s", path);
    loaded->spec = mj_parseXML(name, NULL, error, sizeof error);
    if (!loaded->spec) {
        solver_say(message, error);
        return false;
    }
    // Its threads would not find `current`, and sleeping is state that a restore would miss.
    loaded->spec->compiler.usethread = false;
    loaded->spec->option.enableflags &= ~mjENBL_SLEEP;
    loaded->model = mj_compile(loaded->spec, NULL);
    solver_say(message, loaded->model ? "out of memory" : mjs_getError(loaded->spec));
    return loaded->model && solver_describe(loaded);
}

static bool try_to_compile(loaded_model *loaded, solver_call *call, const char *path) {
    solver_begin(call);
    if (setjmp(call->on_error)) {
        return false;
    }
    return compile(loaded, path, call->message);
}

rp_robot_model *solver_load(rp_solver_files files, const char *path, char *message) {
    // The thread was started by the other C library, so this one has no tables for isspace yet.
    uselocale(LC_GLOBAL_LOCALE);
    solver_call call = {.files = files, .message = message};
    loaded_model *loaded = calloc(1, sizeof *loaded);
    solver_say(message, "out of memory");
    bool is_whole = loaded && try_to_compile(loaded, &call, path);
    solver_begin(NULL);
    if (loaded && !is_whole) {
        solver_destroy_model(&loaded->described);
    }
    return is_whole ? &loaded->described : NULL;
}

void solver_destroy_model(rp_robot_model *model) {
    loaded_model *loaded = (loaded_model *)model;
    for (size_t i = 0; i < loaded->block_count; i++) {
        free(loaded->blocks[i]);
    }
    free((void *)loaded->blocks);
    mj_deleteModel(loaded->model);
    mj_deleteSpec(loaded->spec);
    free(loaded);
}

RP_API const rp_solver rp_mujoco_solver_1;
const rp_solver rp_mujoco_solver_1 = {
    solver_load,  solver_destroy_model, solver_make_stage, solver_destroy_stage,
    solver_start, solver_step,          solver_pose,
};
