// What traps need of Linux and of the processor.
#pragma once

#include "reprise/base.h"

#include <time.h>

enum {
    RP_WATCHDOG_PERIOD = 50 ///< Milliseconds of a thread's processor time between two looks at it.
};

/// Start one zeroed. It is released when its thread ends.
typedef struct rp_trap_thread {
    bool has_stack, is_watched; ///< Each has been tried for, and is not tried again.
    void *stack;                ///< Null if the thread had one for signals already.
    timer_t timers[2];          ///< The steady one, and the one for looking again.
    uint32_t timer_count;
} rp_trap_thread;

/// Gives the calling thread a stack for signals. If `watches`, it also gets SIGURG from then on,
/// whose value is the milliseconds of processor time that the signal stands for.
void rp_trap_thread_prepare(rp_trap_thread *thread, bool watches);

/// Has one more SIGURG sent in a moment. A signal handler may call this.
void rp_trap_thread_look_again(const rp_trap_thread *thread);

/// The registers of the code that a signal interrupted, from its handler's third argument.
uintptr_t rp_signal_instruction(const void *context);
uintptr_t rp_signal_stack(const void *context);

/// After a call of a bad address: moves them back to that call, from where the stack can be walked.
void rp_signal_return_to_caller(void *context);
