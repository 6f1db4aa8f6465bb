// Signal handlers. They belong to the process, and so does the one global here.
#include "cli/signals.h"

#include "cli/cli.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool is_stopping;

// The first request ends the run in order, with its files written. The second does not wait.
static void stop(int number) {
    (void)number;
    if (atomic_exchange(&is_stopping, true)) {
        _exit(CLI_CHECK_FAILED);
    }
}

static void say(const char *text) {
    (void)!write(STDERR_FILENO, text, strlen(text));
}

static void crash(int number) {
    say("reprise: error RP0502: the game crashed: ");
    say(number == SIGFPE    ? "an integer division by zero"
        : number == SIGABRT ? "it aborted"
        : number == SIGILL  ? "an illegal instruction"
                            : "a bad pointer or a stack overflow");
    say("; to see where, run the same command under gdb\n");
    _exit(CLI_CHECK_FAILED);
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaction(number, &action, NULL);
}

void cli_handle_signals(void) {
    handle(SIGINT, stop);
    handle(SIGTERM, stop);
    handle(SIGHUP, stop);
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
}

bool cli_goes_on(void *unused) {
    (void)unused;
    return !is_stopping;
}
