// The thread that works in the background.
#include "host/background.h"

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
    rp_background *task = user;
    rp_append_error(&task->messages, diagnostic);
    task->reporter.report(task->reporter.user, diagnostic);
}

static void *run(void *user) {
    rp_background *task = user;
    task->status = task->work(task->user);
    atomic_store(&task->is_done, true);
    return NULL;
}

void rp_background_start(rp_background *task, const rp_services *services,
                         rp_status (*work)(void *user), void *user) {
    task->services = *services;
    task->services.reporter = (rp_reporter){.report = report, .user = task};
    task->services.profiler = NULL;
    task->reporter = services->reporter;
    task->work = work;
    task->user = user;
    task->messages.allocator = &task->services.allocator;
    rp_buffer_clear(&task->messages);
    task->has_thread = pthread_create(&task->thread, NULL, run, task) == 0;
    if (!task->has_thread) {
        run(task); // With no thread to be had, the game waits.
    }
}

static void join(rp_background *task) {
    if (task->has_thread) {
        pthread_join(task->thread, NULL);
    }
    task->has_thread = false;
}

bool rp_background_finish(rp_background *task) {
    if (!atomic_load(&task->is_done)) {
        return false;
    }
    join(task);
    atomic_store(&task->is_done, false);
    return true;
}

bool rp_background_wait(rp_background *task) {
    join(task);
    return rp_background_finish(task);
}

void rp_background_free(rp_background *task) {
    join(task);
    if (task->messages.allocator) {
        rp_buffer_free(&task->messages);
    }
}
