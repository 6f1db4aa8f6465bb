// Importing a file, by running the importer on it and answering what that asks.
//
// The libraries that read models, images, sounds and fonts can crash or loop on a damaged file. So
// they run in a program of their own, which opens no files itself.
#include "cook/import.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/process.h"
#include "base/report.h"
#include "cook/import_files.h"
#include "cook/import_formats.h"
#include "cook/import_wire.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#define IMPORTER "reprise-importer"

typedef struct conversation {
    const rp_services *services;
    const char *project, *path;
    rp_import *result;
    rp_buffer message;
    int socket;
    bool has_ended; ///< With a verdict, or with a failure on this side.
    rp_status status;
} conversation;

bool rp_import_recognises(const char *name, rp_asset_kind *kind, size_t *stem_length) {
    const rp_source_ending *ending = rp_source_ending_of(name);
    if (ending) {
        *kind = ending->kind;
        *stem_length = strlen(name) - strlen(ending->text);
    }
    return ending != NULL;
}

static void end(conversation *c, rp_status status) {
    c->has_ended = true;
    c->status = status;
}

static void give_up(conversation *c, rp_status status, const char *cause) {
    rp_code code = status == RP_OUT_OF_MEMORY ? RP_CODE_OUT_OF_MEMORY : RP_CODE_BAD_ASSET;
    rp_report_warning(c->services, code, rp_place_of_file(c->path), "cannot be imported: %s",
                      cause);
    end(c, status);
}

/// Returns 0 or an errno value.
static int spawn(int socket, char *const *arguments, char *const *variables, rp_process *process) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    for (int output = STDOUT_FILENO; !error && output <= STDERR_FILENO; output++) {
        error = posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0);
    }
    pid_t id = 0;
    error = error ? error : posix_spawn(&id, arguments[0], &actions, NULL, arguments, variables);
    posix_spawn_file_actions_destroy(&actions);
    process->id = id;
    return error;
}

static void start(conversation *c, rp_process *process) {
    const char *libraries = getenv("LD_LIBRARY_PATH");
    // Without this, libm picks its code by the processor, and an FBX skeleton's last bits with it.
    char *variables[] = {"GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4", NULL, NULL};
    variables[1] =
        libraries ? rp_arena_format(&c->result->arena, "LD_LIBRARY_PATH=%s", libraries) : NULL;
    const char *importer = rp_installed_path(&c->result->arena, IMPORTER);
    char *arguments[] = {(char *)(importer ? importer : RP_IMPORTER_PATH),
                         (char *)rp_path_name(c->path), NULL};
    int sockets[2];
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 ? 0 : errno;
    if (!error) {
        error = spawn(sockets[1], arguments, variables, process);
        close(sockets[1]);
        c->socket = sockets[0];
    }
    if (error) {
        rp_report_warning(c->services, RP_CODE_SYSTEM_FAILURE, rp_place_of_file(c->path),
                          "cannot be imported: cannot run %s: %s", arguments[0], strerror(error));
        end(c, RP_IO_FAILED);
    }
}

static void send_requested_file(conversation *c) {
    rp_buffer contents = {.allocator = &c->services->allocator};
    const char *reference = rp_buffer_text(&c->message);
    rp_status status =
        rp_import_read(c->services, c->project, c->path, reference, c->result, &contents);
    if (status == RP_OK || (status == RP_BAD_INPUT && !contents.failed)) {
        rp_wire_send(c->socket, status == RP_OK ? RP_WIRE_FILE : RP_WIRE_NO_FILE, contents.bytes,
                     contents.size);
    } else {
        // It may be readable next time, so no stand-in is cooked in its place.
        rp_buffer_format(&contents, " (\"%s\")", reference);
        give_up(c, contents.failed ? RP_OUT_OF_MEMORY : status, rp_buffer_text(&contents));
    }
    rp_buffer_free(&contents);
}

static void pass_on_warning(conversation *c) {
    rp_reader reader = {c->message.bytes, c->message.size, false};
    rp_code code = (rp_code)rp_reader_u32(&reader);
    rp_place place = rp_place_of_file(c->path);
    place.line = rp_reader_u32(&reader);
    place.column = rp_reader_u32(&reader);
    rp_report_warning(c->services, code, place, "%s", rp_reader_text(&reader));
}

static void keep_address(conversation *c) {
    const char *address = rp_arena_text(&c->result->arena, c->message.bytes, c->message.size);
    if (!address || !RP_ARRAY_PUSH(&c->services->allocator, &c->result->addresses, address)) {
        give_up(c, RP_OUT_OF_MEMORY, "out of memory");
    }
}

static void keep_cooked(conversation *c) {
    rp_buffer_append(&c->result->cooked, c->message.bytes, c->message.size);
    if (c->result->cooked.failed) {
        give_up(c, RP_OUT_OF_MEMORY, "out of memory");
    } else {
        end(c, RP_OK);
    }
}

static void converse(conversation *c) {
    rp_wire_send(c->socket, RP_WIRE_FILE, c->message.bytes, c->message.size);
    for (rp_wire_type type; !c->has_ended && rp_wire_receive(c->socket, &type, &c->message);) {
        if (type == RP_WIRE_REQUEST) {
            send_requested_file(c);
        } else if (type == RP_WIRE_WARNING) {
            pass_on_warning(c);
        } else if (type == RP_WIRE_ADDRESS) {
            keep_address(c);
        } else if (type == RP_WIRE_COOKED) {
            keep_cooked(c);
        } else {
            end(c, RP_BAD_INPUT);
        }
    }
    if (c->message.failed) {
        give_up(c, RP_OUT_OF_MEMORY, "out of memory");
    }
}

static void explain_end(conversation *c, int exit_status) {
    int signal = exit_status - 128;
    if (signal == SIGXCPU) {
        give_up(c, RP_BAD_INPUT, "reading it took too long; it is probably damaged");
    } else if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGKILL) {
        give_up(c, RP_IO_FAILED, "the importer was stopped");
    } else if (exit_status == 127) {
        give_up(c, RP_IO_FAILED, "a library that " IMPORTER " needs is missing");
    } else {
        give_up(c, RP_BAD_INPUT, "its reader crashed; it is probably damaged");
    }
}

rp_status rp_import_file(const rp_services *services, const char *project, const char *path,
                         rp_import *result) {
    conversation c = {services,    project, path, result, {.allocator = &services->allocator},
                      .socket = -1};
    rp_process process = {0};
    rp_status status = rp_import_read(services, project, path, NULL, result, &c.message);
    if (status == RP_OK) {
        start(&c, &process);
    } else {
        give_up(&c, status, rp_buffer_text(&c.message));
    }
    if (!c.has_ended) {
        converse(&c);
        kill(process.id, SIGKILL); // A dead one keeps the status that it ended with.
        int exit_status = rp_process_wait(process);
        if (!c.has_ended) {
            explain_end(&c, exit_status);
        }
    }
    if (c.socket >= 0) {
        close(c.socket);
    }
    rp_buffer_free(&c.message);
    return c.status;
}

void rp_import_free(rp_import *import) {
    RP_ARRAY_FREE(import->arena.allocator, &import->files);
    RP_ARRAY_FREE(import->arena.allocator, &import->addresses);
    rp_buffer_free(&import->cooked);
    rp_arena_free(&import->arena);
}
