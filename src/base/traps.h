// Running a function so that a crash, an abort or an endless loop in it ends only that function.
#pragma once

#include "reprise/base.h"

typedef enum rp_trap_kind {
    RP_TRAP_NULL_POINTER,
    RP_TRAP_BAD_POINTER,
    RP_TRAP_DIVISION,
    RP_TRAP_ILLEGAL_INSTRUCTION,
    RP_TRAP_ABORT,
    RP_TRAP_ASSERT,
    RP_TRAP_EXIT,
    RP_TRAP_STACK_OVERFLOW,
    RP_TRAP_STUCK,
} rp_trap_kind;

/// Why a function was ended, and where.
typedef struct rp_trapped {
    rp_trap_kind kind;
    uint32_t frame_count;
    uintptr_t frames[48]; ///< An address within each running instruction, innermost first.
    char detail[200];     ///< An assert's condition, or the name of the function that exits.
} rp_trapped;

/// Whether the same code on the same data always ends at this very point. How deep a stack goes
/// and how far a loop gets are up to the machine.
static inline bool rp_trapped_repeats(const rp_trapped *trapped) {
    return trapped->kind != RP_TRAP_STACK_OVERFLOW && trapped->kind != RP_TRAP_STUCK;
}

/// When to give up on a function. A zeroed one never does.
typedef struct rp_watchdog {
    uint32_t milliseconds; ///< Of the thread's processor time.
    /// It is ended only while it runs code in this range, since other code may hold a lock.
    uintptr_t begin, end;
} rp_watchdog;

/// Takes the signals of crashes, SIGURG and SIGXCPU, for the whole process. Those that come
/// outside rp_trap_run go on to the handlers that were there. Until this call nothing is trapped.
void rp_traps_install(void);

/// Calls `body`. False, with `trapped` filled in, if that was ended. Calls may nest, and then share
/// the outermost one's time.
bool rp_trap_run(const rp_watchdog *watchdog, void (*body)(void *data), void *data,
                 rp_trapped *trapped);

/// Says what the abort that follows stands for. `detail` must stay valid until then. False if this
/// thread is in no trap.
bool rp_trap_foretell(rp_trap_kind kind, const char *detail);

/// Ends this thread's innermost rp_trap_run as another was ended. It returns only if there is none.
void rp_trap_pass_on(const rp_trapped *trapped);

/// Between these two the thread's traps are hidden, for code whose frames no jump may cross.
typedef struct rp_trap rp_trap;
rp_trap *rp_traps_suspend(void);
void rp_traps_resume(rp_trap *suspended);

/// Call before taking a lock for trapped code, so that a stack that is nearly full overflows here.
void rp_trap_probe_stack(void);

bool rp_debugger_is_attached(void);
