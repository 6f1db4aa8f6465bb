// What the console shows: diagnostics, what the game printed, and the editor's own notes.
#pragma once

#include "base/buffer.h"

#include <pthread.h>

typedef enum rp_log_kind {
    RP_LOG_NOTE,
    RP_LOG_PRINTED,
    RP_LOG_WARNING,
    RP_LOG_ERROR,
    RP_LOG_KIND_COUNT,
} rp_log_kind;

typedef struct rp_log_line {
    rp_log_kind kind;
    uint32_t repeats; ///< A diagnostic that comes again soon is counted, and not added.
    uint64_t hash;
    char *text;
} rp_log_line;

enum {
    RP_LOG_LINES = 2000
};

typedef struct rp_logbook {
    rp_services services; ///< Those that it was made with, but reporting here as well.
    rp_reporter outer;
    const char *folder; ///< Paths in this one are shown from it. May be null.

    pthread_mutex_t lock; ///< Hold it to read any of these.
    rp_log_line lines[RP_LOG_LINES];
    size_t oldest, count;
    size_t counts[RP_LOG_KIND_COUNT];
    uint64_t additions, errors; ///< So far, repeats included.
    char latest_error[400];

    int capture, real_output; ///< Descriptors, or -1.
    uint64_t captured;
    rp_buffer half_line;
} rp_logbook;

/// Null on failure.
rp_logbook *rp_logbook_create(const rp_services *services);

/// Gives standard output back. Null is ignored.
void rp_logbook_destroy(rp_logbook *log);

/// Any thread may add. Each line of the text becomes one of the log.
void rp_logbook_add(rp_logbook *log, rp_log_kind kind, const char *text);
void rp_logbook_note(rp_logbook *log, const char *format, ...) RP_PRINTF(2, 3);
void rp_logbook_clear(rp_logbook *log);

static inline const rp_log_line *rp_logbook_at(const rp_logbook *log, size_t index) {
    return &log->lines[(log->oldest + index) % RP_LOG_LINES];
}

/// From now on, what the process prints waits for rp_logbook_drain, which also passes it on.
void rp_logbook_capture_output(rp_logbook *log);
void rp_logbook_drain(rp_logbook *log);
