// A thread's stack for signals, its timers, and its registers.
#include "base/linux/trap_thread.h"

#include "base/traps.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    SIGNAL_STACK_SIZE = 1 << 17,
    // A loop may be in its own code for only a sliver of the time, so it is looked at often.
    NANOSECONDS_TO_NEXT_LOOK = 100000,
};

static pthread_once_t key_is_made = PTHREAD_ONCE_INIT;
static pthread_key_t ending_key;

static void release(void *value) {
    rp_trap_thread *thread = value;
    while (thread->timer_count > 0) {
        timer_delete(thread->timers[--thread->timer_count]);
    }
    if (thread->stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
        munmap(thread->stack, SIGNAL_STACK_SIZE);
    }
}

static void make_key(void) {
    pthread_key_create(&ending_key, release);
}

static void add_stack(rp_trap_thread *thread) {
    stack_t existing;
    if (sigaltstack(NULL, &existing) != 0 || !(existing.ss_flags & SS_DISABLE)) {
        return;
    }
    void *stack =
        mmap(NULL, SIGNAL_STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack != MAP_FAILED) {
        thread->stack = stack;
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    }
}

static bool add_timer(rp_trap_thread *thread, clockid_t clock, int milliseconds) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = SIGURG,
                             .sigev_value.sival_int = milliseconds};
    event._sigev_un._tid = gettid();
    bool is_made = timer_create(clock, &event, &thread->timers[thread->timer_count]) == 0;
    thread->timer_count += is_made;
    return is_made;
}

void rp_trap_thread_prepare(rp_trap_thread *thread, bool watches) {
    if (!thread->has_stack) {
        thread->has_stack = true;
        pthread_once(&key_is_made, make_key);
        pthread_setspecific(ending_key, thread);
        add_stack(thread);
    }
    if (watches && !thread->is_watched) {
        thread->is_watched = true;
        // This clock stands still while the thread waits for a core, or a debugger has stopped it.
        if (add_timer(thread, CLOCK_THREAD_CPUTIME_ID, RP_WATCHDOG_PERIOD)) {
            add_timer(thread, CLOCK_MONOTONIC, 0);
            struct timespec period = {.tv_nsec = RP_WATCHDOG_PERIOD * 1000000L};
            timer_settime(thread->timers[0], 0, &(struct itimerspec){period, period}, NULL);
        }
    }
}

void rp_trap_thread_look_again(const rp_trap_thread *thread) {
    if (thread->timer_count == 2) {
        struct itimerspec soon = {.it_value.tv_nsec = NANOSECONDS_TO_NEXT_LOOK};
        timer_settime(thread->timers[1], 0, &soon, NULL);
    }
}

#if defined(__x86_64__)
#define INSTRUCTION gregs[REG_RIP]
#define STACK gregs[REG_RSP]
#elif defined(__aarch64__)
#define INSTRUCTION pc
#define STACK sp
#else
#error "name this processor's registers here"
#endif

uintptr_t rp_signal_instruction(const void *context) {
    return (uintptr_t)((const ucontext_t *)context)->uc_mcontext.INSTRUCTION;
}

uintptr_t rp_signal_stack(const void *context) {
    return (uintptr_t)((const ucontext_t *)context)->uc_mcontext.STACK;
}

void rp_signal_return_to_caller(void *context) {
    mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    registers->INSTRUCTION = *(const greg_t *)registers->STACK - 1; // NOLINT(*-int-to-ptr)
    registers->STACK += (greg_t)sizeof(greg_t);
#else
    registers->INSTRUCTION = registers->regs[30] - 4;
#endif
}

bool rp_debugger_is_attached(void) {
    char text[1024] = "";
    FILE *status = fopen("/proc/self/status", "re");
    if (status) {
        (void)!fread(text, 1, sizeof text - 1, status);
        fclose(status);
    }
    return strstr(text, "TracerPid:") && !strstr(text, "TracerPid:\t0\n");
}
