// Traps, by POSIX signals. Handlers belong to the process and find their thread's trap through a
// thread-local, so these are the engine's only mutable globals.
#include "base/traps.h"

#include "base/linux/trap_thread.h"
#include "base/memory.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

enum {
    NULL_REACH = 1 << 16,  // An address below this is a null pointer plus an offset.
    STACK_REACH = 1 << 16, // How far below the stack pointer a function may write.
    PROBED_BYTES = 1 << 14,
    PAGE_BYTES = 1 << 12,
};

struct rp_trap {
    sigjmp_buf landing;
    rp_trap *outer;
    const rp_watchdog *watchdog;
    rp_trapped *trapped;
    uintptr_t stack;
    volatile bool is_sprung;
    rp_trap_kind abort_kind;
    const char *abort_detail;
};

static _Thread_local __attribute__((tls_model("initial-exec"))) struct {
    rp_trap *volatile innermost;
    volatile uint32_t milliseconds; // That the outermost trap has run for.
    volatile bool is_overdue;       // The SIGXCPU that is on its way is the watchdog's.
    rp_trap_thread resources;
} self;

static atomic_bool is_installed;
static struct sigaction earlier_actions[NSIG];

static void pass_to_earlier_handler(int number, siginfo_t *info, void *context) {
    const struct sigaction *earlier = &earlier_actions[number];
    if (earlier->sa_handler == SIG_DFL || earlier->sa_handler == SIG_IGN) {
        sigaction(number, earlier, NULL);
        raise(number);
    } else if (earlier->sa_flags & SA_SIGINFO) {
        earlier->sa_sigaction(number, info, context);
    } else {
        earlier->sa_handler(number);
    }
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *user) {
    rp_trapped *trapped = user;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    if (was_interrupted) {
        trapped->frame_count = 0; // Those so far are the handler's own.
    }
    // A return address may be on the line after the call.
    trapped->frames[trapped->frame_count++] = address - !was_interrupted;
    return trapped->frame_count < RP_COUNT(trapped->frames) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static _Noreturn void spring(rp_trap *trap, rp_trap_kind kind, const char *detail) {
    // Walking a damaged stack may crash in turn, which comes back here with the frames so far.
    if (!trap->is_sprung) {
        trap->is_sprung = true;
        rp_trapped *trapped = trap->trapped;
        size_t length = strnlen(detail, sizeof trapped->detail - 1);
        memcpy(trapped->detail, detail, length);
        trapped->detail[length] = '\0';
        trapped->kind = kind;
        trapped->frame_count = 0;
        _Unwind_Backtrace(add_frame, trapped);
    }
    siglongjmp(trap->landing, 1);
}

static rp_trap_kind kind_of_bad_access(const rp_trap *trap, const siginfo_t *info, void *context) {
    uintptr_t address = (uintptr_t)info->si_addr;
    if (info->si_code == SI_KERNEL) {
        return RP_TRAP_BAD_POINTER; // So wild that the processor gives no address.
    }
    if (address == rp_signal_instruction(context)) {
        rp_signal_return_to_caller(context);
    } else if (address < trap->stack && address + STACK_REACH >= rp_signal_stack(context)) {
        return RP_TRAP_STACK_OVERFLOW;
    }
    return address < NULL_REACH ? RP_TRAP_NULL_POINTER : RP_TRAP_BAD_POINTER;
}

static void on_crash(int number, siginfo_t *info, void *context) {
    rp_trap *trap = self.innermost;
    bool is_from_outside = info->si_code <= 0 && info->si_pid != getpid();
    if (!trap || is_from_outside || (number == SIGXCPU && !self.is_overdue)) {
        pass_to_earlier_handler(number, info, context);
        return;
    }
    self.is_overdue = false;
    spring(trap,
           number == SIGXCPU                       ? RP_TRAP_STUCK
           : number == SIGFPE                      ? RP_TRAP_DIVISION
           : number == SIGABRT                     ? trap->abort_kind
           : number == SIGILL || number == SIGTRAP ? RP_TRAP_ILLEGAL_INSTRUCTION
                                                   : kind_of_bad_access(trap, info, context),
           number == SIGABRT ? trap->abort_detail : "");
}

// Debuggers let SIGURG pass in silence and stop at SIGXCPU. That one is blocked in here, so it
// arrives just as the interrupted instruction is about to run again: inside the loop.
static void on_timer(int number, siginfo_t *info, void *context) {
    (void)number;
    const rp_trap *trap = self.innermost;
    if (!trap || trap->is_sprung || !trap->watchdog->milliseconds || info->si_code != SI_TIMER) {
        return;
    }
    self.milliseconds += (uint32_t)info->si_value.sival_int * (1 + (uint32_t)info->si_overrun);
    // The first period may have begun before the trap did.
    if (self.milliseconds < trap->watchdog->milliseconds + RP_WATCHDOG_PERIOD) {
        return;
    }
    int error = errno;
    uintptr_t instruction = rp_signal_instruction(context);
    if (instruction >= trap->watchdog->begin && instruction < trap->watchdog->end) {
        self.is_overdue = true;
        raise(SIGXCPU);
    } else {
        rp_trap_thread_look_again(&self.resources);
    }
    errno = error;
}

static void take_signal(int number, const struct sigaction *action) {
    struct sigaction earlier;
    if (sigaction(number, action, &earlier) == 0 && earlier.sa_sigaction != action->sa_sigaction) {
        earlier_actions[number] = earlier;
    }
}

void rp_traps_install(void) {
    // With nothing blocked in the handler, a jump has no mask to restore, and a trap none to save.
    struct sigaction crash = {.sa_sigaction = on_crash,
                              .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU};
    for (size_t i = 0; i < RP_COUNT(crashes); i++) {
        take_signal(crashes[i], &crash);
    }
    struct sigaction timer = {.sa_sigaction = on_timer,
                              .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaddset(&timer.sa_mask, SIGXCPU);
    take_signal(SIGURG, &timer);
    is_installed = true;
}

static bool is_in_allocator(uintptr_t frame) {
    const uintptr_t functions[] = {(uintptr_t)malloc,        (uintptr_t)calloc,
                                   (uintptr_t)realloc,       (uintptr_t)free,
                                   (uintptr_t)aligned_alloc, (uintptr_t)posix_memalign};
    Dl_info found;
    bool is_known = dladdr((void *)frame, &found); // NOLINT(performance-no-int-to-ptr)
    for (size_t i = 0; is_known && i < RP_COUNT(functions); i++) {
        if ((uintptr_t)found.dli_saddr == functions[i]) {
            return true;
        }
    }
    return false;
}

// A crash in printf may leave the stream locked, and the next thread to print would wait for ever.
static void release_stream(FILE *stream) {
#ifdef __GLIBC__
    const struct {
        int word, depth;
        pthread_t owner;
    } *lock = (const void *)stream->_lock;
    for (int depth = pthread_equal(lock->owner, pthread_self()) ? lock->depth : 0; depth > 0;
         depth--) {
        funlockfile(stream);
    }
#else
    (void)stream;
#endif
}

static RP_NOINLINE void clean_up(const rp_trapped *trapped) {
    for (uint32_t i = 0; i < trapped->frame_count; i++) {
        if (is_in_allocator(trapped->frames[i])) {
            static const char why[] =
                "the crash is inside malloc or free, so the heap is not safe\n";
            (void)!write(STDERR_FILENO, why, sizeof why - 1);
            self.innermost = NULL;
            abort();
        }
    }
    release_stream(stdout);
    release_stream(stderr);
}

bool rp_trap_run(const rp_watchdog *watchdog, void (*body)(void *data), void *data,
                 rp_trapped *trapped) {
    if (RP_UNLIKELY(!self.resources.has_stack ||
                    (watchdog->milliseconds && !self.resources.is_watched)) &&
        is_installed) {
        rp_trap_thread_prepare(&self.resources, watchdog->milliseconds > 0);
    }
    rp_trap trap; // Not zeroed, since most of it is the landing.
    trap.outer = self.innermost;
    trap.watchdog = watchdog;
    trap.trapped = trapped;
    trap.stack = (uintptr_t)__builtin_frame_address(0);
    trap.is_sprung = false;
    trap.abort_kind = RP_TRAP_ABORT;
    trap.abort_detail = "";
    if (RP_UNLIKELY(sigsetjmp(trap.landing, 0))) {
        self.innermost = trap.outer;
        clean_up(trap.trapped);
        return false;
    }
    if (!trap.outer) {
        self.milliseconds = 0;
    }
    atomic_signal_fence(memory_order_seq_cst);
    self.innermost = &trap;
    body(data);
    self.innermost = trap.outer;
    return true;
}

bool rp_trap_foretell(rp_trap_kind kind, const char *detail) {
    rp_trap *trap = self.innermost;
    if (trap) {
        trap->abort_kind = kind;
        trap->abort_detail = detail;
    }
    return trap != NULL;
}

void rp_trap_pass_on(const rp_trapped *trapped) {
    rp_trap *trap = self.innermost;
    if (trap) {
        *trap->trapped = *trapped;
        siglongjmp(trap->landing, 1);
    }
}

rp_trap *rp_traps_suspend(void) {
    rp_trap *suspended = self.innermost;
    self.innermost = NULL;
    return suspended;
}

void rp_traps_resume(rp_trap *suspended) {
    self.innermost = suspended;
}

RP_NOINLINE __attribute__((no_sanitize("address"))) void rp_trap_probe_stack(void) {
    volatile char room[PROBED_BYTES];
    for (size_t end = sizeof room; end > 0; end -= PAGE_BYTES) {
        room[end - PAGE_BYTES] = 0;
    }
}
