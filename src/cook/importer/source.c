// The one file that this program imports, and its ways to the process that started it.
#include "cook/importer/source.h"
#include "base/sanitisers.h"

#include "base/report.h"
#include "cook/import_wire.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SOCKET = STDIN_FILENO,
    SECONDS = 10, ///< Of processor time, for any file.
    SECONDS_A_MEGABYTE = 10,
    GIGABYTES = 8,
};

static void tell(rp_wire_type type, const void *bytes, size_t size) {
    if (!rp_wire_send(SOCKET, type, bytes, size)) {
        _exit(EXIT_FAILURE);
    }
}

static _Noreturn void end_in_failure(void) {
    tell(RP_WIRE_FAILED, NULL, 0);
    _exit(EXIT_SUCCESS);
}

static void pass_on(void *user, const rp_diagnostic *diagnostic) {
    (void)user;
    rp_allocator allocator = rp_allocator_default();
    rp_buffer message = {.allocator = &allocator};
    rp_buffer_put_u32(&message, diagnostic->code);
    rp_buffer_put_u32(&message, diagnostic->place.line);
    rp_buffer_put_u32(&message, diagnostic->place.column);
    rp_buffer_put_text(&message, diagnostic->message);
    tell(RP_WIRE_WARNING, message.bytes, message.size);
    rp_buffer_free(&message);
}

static void *reallocate_or_fail(void *source, void *block, size_t size) {
    rp_allocator allocator = rp_allocator_default();
    void *result = allocator.reallocate(allocator.user, block, size);
    if (size && !result) {
        rp_source_fail(source, "it needs too much memory");
    }
    return result;
}

static void limit(int resource, rlim_t value) {
    struct rlimit limits;
    if (getrlimit(resource, &limits) == 0) {
        limits.rlim_cur = RP_MIN(value, limits.rlim_max);
        setrlimit(resource, &limits);
    }
}

static rp_wire_type receive(rp_source *source, rp_bytes *contents) {
    rp_buffer message = {.allocator = &source->services.allocator};
    rp_wire_type type;
    if (!rp_wire_receive(SOCKET, &type, &message)) {
        _exit(EXIT_FAILURE);
    }
    *contents = (rp_bytes){rp_buffer_text(&message), message.size};
    source->bytes_read += message.size;
    limit(RLIMIT_CPU, SECONDS + (source->bytes_read * SECONDS_A_MEGABYTE >> 20));
    return type;
}

void rp_source_open(rp_source *source, const char *name) {
    *source = (rp_source){
        .name = name,
        .services = {.allocator = {reallocate_or_fail, source}, .reporter = {.report = pass_on}},
        .arena = {.allocator = &source->services.allocator},
    };
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXCPU, SIG_DFL);
    limit(RLIMIT_CORE, 0);
#ifndef RP_IS_SANITISED // A sanitiser's shadow memory counts.
    limit(RLIMIT_AS, (rlim_t)GIGABYTES << 30);
#endif
    receive(source, &source->contents);
}

void rp_source_finish(rp_source *source, const rp_asset_data *asset) {
    rp_buffer cooked = {.allocator = &source->services.allocator};
    rp_asset_encode(asset, &cooked);
    rp_bytes bytes = {cooked.bytes, cooked.size};
    // What the game would refuse is refused now.
    if (!rp_asset_decode(&source->services, asset->kind, bytes, source->name)) {
        end_in_failure();
    }
    tell(RP_WIRE_COOKED, cooked.bytes, cooked.size);
    _exit(EXIT_SUCCESS);
}

void rp_source_fail(rp_source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char cause[1024];
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    rp_source_warn(source, "cannot be imported: %s", cause);
    end_in_failure();
}

void rp_source_warn(rp_source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(&source->services, RP_SEVERITY_WARNING, RP_CODE_BAD_ASSET, RP_NOWHERE, format,
                   arguments);
    va_end(arguments);
}

void rp_source_check(rp_json_document *document) {
    if (!rp_json_is_valid(document)) {
        rp_json_close(document);
        end_in_failure();
    }
}

const char *rp_source_fetch(rp_source *source, const char *path, rp_bytes *contents) {
    tell(RP_WIRE_REQUEST, path, strlen(path));
    rp_bytes answer;
    if (receive(source, &answer) != RP_WIRE_FILE) {
        return answer.bytes;
    }
    *contents = answer;
    return NULL;
}

void rp_source_refer(const char *address) {
    tell(RP_WIRE_ADDRESS, address, strlen(address));
}

void *rp_source_take(rp_source *source, size_t count, size_t size) {
    void *items = rp_arena_zeroed(&source->arena, count, size);
    if (!items) {
        rp_source_fail(source, "it needs too much memory");
    }
    return items;
}
