// The thread that builds.
#include "host/background_build.h"

void rp_append_error(rp_buffer *text, const rp_diagnostic *diagnostic) {
    rp_place place = diagnostic->place;
    if (diagnostic->severity != RP_SEVERITY_ERROR) {
        return;
    }
    if (place.file && place.line) {
        rp_buffer_format(text, "%s:%u:%u: ", place.file, place.line, place.column);
    } else if (place.file) {
        rp_buffer_format(text, "%s: ", place.file);
    }
    rp_buffer_format(text, "error RP%04d: %s\n", diagnostic->code, diagnostic->message);
}

static void report(void *user, const rp_diagnostic *diagnostic) {
    rp_background_build *build = user;
    rp_append_error(&build->messages, diagnostic);
    build->reporter.report(build->reporter.user, diagnostic);
}

static void *run(void *user) {
    rp_background_build *build = user;
    build->status = rp_game_code_rebuild(&build->services, build->folder, build->running,
                                         &build->messages, &build->code);
    atomic_store(&build->is_done, true);
    return NULL;
}

void rp_background_build_start(rp_background_build *build, const rp_services *services,
                               const char *folder, const char *running) {
    build->services = (rp_services){.allocator = services->allocator,
                                    .files = services->files,
                                    .reporter = {.report = report, .user = build}};
    build->reporter = services->reporter;
    build->folder = folder;
    memcpy(build->running, running, strlen(running) + 1);
    build->messages.allocator = &build->services.allocator;
    rp_buffer_clear(&build->messages);
    build->is_under_way = pthread_create(&build->thread, NULL, run, build) == 0;
    if (!build->is_under_way) {
        run(build); // With no thread to be had, the game waits.
    }
}

static void join(rp_background_build *build) {
    if (build->is_under_way) {
        pthread_join(build->thread, NULL);
        build->is_under_way = false;
    }
}

bool rp_background_build_finish(rp_background_build *build) {
    if (!atomic_load(&build->is_done)) {
        return false;
    }
    join(build);
    atomic_store(&build->is_done, false);
    return true;
}

void rp_background_build_free(rp_background_build *build) {
    join(build);
    rp_game_code_unload(&build->code);
    if (build->messages.allocator) {
        rp_buffer_free(&build->messages);
    }
}
