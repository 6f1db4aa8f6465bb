// Diagnostics and progress.
#include "cli/console.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void cli_console_init(cli_console *console) {
    *console = (cli_console){.is_terminal = isatty(STDERR_FILENO)};
    console->next_progress = seconds_now() + (console->is_terminal ? 1 : 3);
    pthread_mutex_init(&console->lock, NULL);
}

void cli_console_clear(cli_console *console) {
    if (console->shows_progress) {
        fputs("\r\033[K", stderr);
        console->shows_progress = false;
    }
}

// Silent about quick work, and about what was said a moment ago.
static void progress(void *user, const char *work, uint64_t done, uint64_t total) {
    cli_console *console = user;
    double now = seconds_now();
    pthread_mutex_lock(&console->lock);
    if (now >= console->next_progress) {
        console->next_progress = now + (console->is_terminal ? 0.2 : 5);
        cli_console_clear(console);
        fprintf(stderr, "%s %" PRIu64 " of %" PRIu64 "%s", work, done, total,
                console->is_terminal ? "" : "\n");
        console->shows_progress = console->is_terminal;
    }
    pthread_mutex_unlock(&console->lock);
}

static void report(void *user, const rp_diagnostic *diagnostic) {
    cli_console *console = user;
    const rp_place *place = &diagnostic->place;
    uint64_t hash = rp_hash_pair(rp_hash_text(diagnostic->message) + place->line,
                                 rp_hash_text(place->file ? place->file : "") + place->column);
    pthread_mutex_lock(&console->lock);
    console->error_count += diagnostic->severity == RP_SEVERITY_ERROR;
    uint64_t *remembered = &console->recent[hash % CLI_REMEMBERED_MESSAGES];
    bool is_hidden = console->hides_warnings && diagnostic->severity == RP_SEVERITY_WARNING;
    if (*remembered != hash && !is_hidden) {
        *remembered = hash;
        cli_console_clear(console);
        rp_reporter printer = rp_reporter_default();
        printer.report(printer.user, diagnostic);
    }
    pthread_mutex_unlock(&console->lock);
}

rp_reporter cli_console_reporter(cli_console *console) {
    return (rp_reporter){report, console, progress};
}
