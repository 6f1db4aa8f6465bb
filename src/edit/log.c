// A ring of lines, and standard output led into it.
#include "edit/log.h"

#include "base/hash.h"
#include "base/report.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 2000,
    SOON = 64, ///< In lines.
};

static rp_log_line *line_at(rp_logbook *log, size_t index) {
    return &log->lines[(log->oldest + index) % RP_LOG_LINES];
}

static void drop_oldest(rp_logbook *log) {
    log->counts[line_at(log, 0)->kind]--;
    rp_free(&log->services.allocator, line_at(log, 0)->text);
    log->oldest = (log->oldest + 1) % RP_LOG_LINES;
    log->count--;
}

// If memory runs out, the line is lost here, but a diagnostic still reaches the outer reporter.
static void add_line(rp_logbook *log, rp_log_kind kind, const char *text, size_t size) {
    size = RP_MIN(size, (size_t)LONGEST_LINE);
    uint64_t hash = rp_hash_bytes(text, size) + kind;
    log->additions++;
    for (size_t back = 1; back <= RP_MIN(log->count, kind >= RP_LOG_WARNING ? SOON : 1u); back++) {
        if (line_at(log, log->count - back)->hash == hash) {
            line_at(log, log->count - back)->repeats++;
            return;
        }
    }
    char *copy = rp_allocate(&log->services.allocator, size + 1);
    if (!copy) {
        return;
    }
    rp_copy(copy, text, size);
    copy[size] = '\0';
    if (log->count == RP_LOG_LINES) {
        drop_oldest(log);
    }
    *line_at(log, log->count++) = (rp_log_line){kind, 1, hash, copy};
    log->counts[kind]++;
}

static void add_lines(rp_logbook *log, rp_log_kind kind, const char *text) {
    pthread_mutex_lock(&log->lock);
    while (*text) {
        size_t size = strcspn(text, "\n");
        add_line(log, kind, text, size);
        text += size + (text[size] == '\n');
    }
    pthread_mutex_unlock(&log->lock);
}

void rp_logbook_add(rp_logbook *log, rp_log_kind kind, const char *text) {
    add_lines(log, kind, text);
}

void rp_logbook_note(rp_logbook *log, const char *format, ...) {
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rp_logbook_add(log, RP_LOG_NOTE, text);
}

static int spell_place(const rp_logbook *log, rp_place place, char *text, size_t size) {
    size_t length = log->folder ? strlen(log->folder) : 0;
    if (place.file && length && rp_text_starts_with(place.file, log->folder) &&
        place.file[length] == '/') {
        place.file += length + 1;
    }
    return !place.file ? 0
           : place.line
               ? snprintf(text, size, "%.900s:%u:%u: ", place.file, place.line, place.column)
               : snprintf(text, size, "%.900s: ", place.file);
}

static void report(void *user, const rp_diagnostic *diagnostic) {
    rp_logbook *log = user;
    bool is_error = diagnostic->severity == RP_SEVERITY_ERROR;
    char text[2 * LONGEST_LINE];
    int at = spell_place(log, diagnostic->place, text, sizeof text);
    at += snprintf(text + at, sizeof text - (size_t)at,
                   "%s RP%04d: ", is_error ? "error" : "warning", diagnostic->code);
    snprintf(text + at, sizeof text - (size_t)at, "%s", diagnostic->message);
    add_lines(log, is_error ? RP_LOG_ERROR : RP_LOG_WARNING, text);
    if (is_error) {
        pthread_mutex_lock(&log->lock);
        log->errors++;
        snprintf(log->latest_error, sizeof log->latest_error, "%.*s",
                 (int)strcspn(diagnostic->message, "\n"), diagnostic->message);
        pthread_mutex_unlock(&log->lock);
    }
    log->outer.report(log->outer.user, diagnostic);
}

rp_logbook *rp_logbook_create(const rp_services *services) {
    rp_logbook *log = RP_NEW(&services->allocator, rp_logbook);
    if (!log) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    log->services = *services;
    log->services.reporter = (rp_reporter){.report = report, .user = log};
    log->outer = services->reporter;
    log->capture = log->real_output = -1;
    log->half_line.allocator = &log->services.allocator;
    pthread_mutex_init(&log->lock, NULL);
    return log;
}

void rp_logbook_clear(rp_logbook *log) {
    pthread_mutex_lock(&log->lock);
    while (log->count > 0) {
        drop_oldest(log);
    }
    log->additions++;
    pthread_mutex_unlock(&log->lock);
}

void rp_logbook_destroy(rp_logbook *log) {
    if (!log) {
        return;
    }
    if (log->capture >= 0) {
        rp_logbook_drain(log);
        dup2(log->real_output, STDOUT_FILENO);
        close(log->real_output);
        close(log->capture);
    }
    rp_logbook_clear(log);
    rp_buffer_free(&log->half_line);
    pthread_mutex_destroy(&log->lock);
    rp_allocator allocator = log->services.allocator;
    rp_free(&allocator, log);
}

// A file in memory and not a pipe, which would block a game that prints much between two drains.
void rp_logbook_capture_output(rp_logbook *log) {
    fflush(stdout);
    log->real_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    log->capture = log->real_output >= 0 ? memfd_create("printed", MFD_CLOEXEC) : -1;
    if (log->capture >= 0) {
        dup2(log->capture, STDOUT_FILENO);
    } else if (log->real_output >= 0) {
        close(log->real_output);
    }
}

static void take_printed(rp_logbook *log, const char *bytes, size_t size) {
    rp_buffer *line = &log->half_line;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != '\n') {
            rp_buffer_append(line, bytes[i] ? &bytes[i] : " ", 1);
        }
        if (bytes[i] == '\n' || line->size >= LONGEST_LINE) {
            rp_logbook_add(log, RP_LOG_PRINTED, rp_buffer_text(line));
            rp_buffer_clear(line);
        }
    }
}

void rp_logbook_drain(rp_logbook *log) {
    if (log->capture < 0) {
        return;
    }
    fflush(stdout);
    char bytes[4096];
    uint64_t start = log->captured;
    for (ssize_t size;
         (size = pread(log->capture, bytes, sizeof bytes, (off_t)log->captured)) > 0;) {
        log->captured += (uint64_t)size;
        take_printed(log, bytes, (size_t)size);
        if (write(log->real_output, bytes, (size_t)size) < 0) {
            continue; // No one may be reading it there.
        }
    }
    if (log->captured > start) {
        fallocate(log->capture, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0,
                  (off_t)log->captured);
    }
}
