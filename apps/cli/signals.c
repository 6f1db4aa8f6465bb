// Signal handlers. They belong to the process, and so do the globals here.
#include "cli/signals.h"

#include "base/traps.h"
#include "cli/cli.h"

#include <assert.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static atomic_llong stop_asked_at; // In milliseconds, or 0.
static atomic_ullong running_tick = RP_ENDLESS;
static atomic_bool may_exit;

static void say(const char *text) {
    (void)!write(STDERR_FILENO, text, strlen(text));
}

// The first request ends the run in order, with its files written. A later one does not wait, but
// one within a second is the same request: some programs signal both a child and its group.
static void stop(int number) {
    (void)number;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long milliseconds = now.tv_sec * 1000LL + now.tv_nsec / 1000000 + 1;
    long long first = 0;
    if (!atomic_compare_exchange_strong(&stop_asked_at, &first, milliseconds) &&
        milliseconds - first > 1000) {
        say("reprise: asked again to stop, so no more files are written\n");
        _exit(CLI_CHECK_FAILED);
    }
}

// With no printf, which a signal handler may not call.
static _Noreturn void end_in_fault(const char *fault, const char *cause) {
    char digits[24] = "";
    char *first = digits + sizeof digits - 1;
    for (uint64_t tick = running_tick; tick != RP_ENDLESS && (tick > 0 || !*first); tick /= 10) {
        *--first = (char)('0' + tick % 10);
    }
    say("reprise: error RP0502: the game ");
    say(fault);
    say(*first ? " in tick " : "");
    say(first);
    say(": ");
    say(cause);
    say("; to see where, run it under gdb\n");
    _exit(CLI_CHECK_FAILED);
}

// What comes here is outside game code, or has left nothing that could go on.
static void crash(int number) {
    end_in_fault("crashed", number == SIGFPE    ? "an integer division by zero"
                            : number == SIGABRT ? "it aborted"
                            : number == SIGILL  ? "an illegal instruction"
                                                : "a bad pointer or a stack overflow");
}

static void check_exit(void) {
    if (!may_exit) {
        end_in_fault("crashed", "it called exit");
    }
}

static _Noreturn void refuse_exit(const char *function) {
    if (rp_trap_foretell(RP_TRAP_EXIT, function)) {
        abort();
    }
    end_in_fault("crashed", "it called exit");
}

// Game code is linked against the program, so it gets these in place of the C library's. By the
// time that an atexit handler ran, those of other libraries would have shut them down.
#define EXPORTED __attribute__((visibility("default")))

EXPORTED void exit(int status) {
    (void)status;
    refuse_exit("exit");
}

EXPORTED void quick_exit(int status) {
    (void)status;
    refuse_exit("quick_exit");
}

EXPORTED void _Exit(int status) {
    (void)status;
    refuse_exit("_Exit");
}

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,readability-*)
#ifdef NDEBUG
_Noreturn void __assert_fail(const char *condition, const char *file, unsigned line,
                             const char *function);
#endif

EXPORTED void __assert_fail(const char *condition, const char *file, unsigned line,
                            const char *function) {
    // By way of abort, which is where a debugger stops.
    if (!rp_trap_foretell(RP_TRAP_ASSERT, condition)) {
        fprintf(stderr, "%s:%u: in %s, assert(%s) failed\n", file, line, function, condition);
    }
    abort();
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,readability-*)

void cli_allow_exit(void) {
    may_exit = true;
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaction(number, &action, NULL);
}

static void time_out(int number) {
    (void)number;
    end_in_fault("was stopped", "it took longer than the playtest's \"timeout\"");
}

void cli_set_deadline(uint32_t seconds) {
    handle(SIGALRM, time_out);
    alarm(seconds);
}

void cli_handle_signals(void) {
    atexit(check_exit);
    handle(SIGINT, stop);
    handle(SIGTERM, stop);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) { // Under nohup it stays ignored.
        handle(SIGHUP, stop);
    }
    // With these ignored, the write fails and is reported like any other.
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);

    // A sanitizer has its own stack for crashes, and more to say about them.
    static char crash_stack[1 << 16];
    stack_t existing;
    if (sigaltstack(NULL, &existing) == 0 && (existing.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, NULL);
        const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
        for (size_t i = 0; i < RP_COUNT(crashes); i++) {
            handle(crashes[i], crash);
        }
    }
    rp_traps_install();
}

bool cli_goes_on(void *unused, uint64_t tick) {
    (void)unused;
    atomic_store_explicit(&running_tick, tick, memory_order_relaxed);
    return stop_asked_at == 0;
}
