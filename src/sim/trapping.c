// Traps for C game code, and what to say when one springs.
#include "base/profiler/depth.h"
#include "sim/state.h"

#include <inttypes.h>
#include <stdio.h>

bool rp_sim_trap(const rp_sim *sim, void (*body)(void *data), void *data, rp_trapped *trapped) {
    rp_profiler *profiler = sim->services.profiler;
    bool is_timed = rp_profiler_level(profiler) != RP_PROFILE_OFF;
    uint32_t depth = RP_UNLIKELY(is_timed) ? rp_profiler_depth(profiler) : 0;
    if (RP_LIKELY(rp_trap_run(&sim->watchdog, body, data, trapped))) {
        return true;
    }
    if (is_timed) {
        rp_profiler_unwind(profiler, depth);
    }
    return false;
}

rp_watchdog rp_sim_watchdog(const rp_sim *sim) {
    return sim->watchdog;
}

static void put_message(const rp_sim *sim, const rp_trapped *trapped, rp_fault_cause *cause) {
    static const char *const words[][2] = {
        [RP_TRAP_NULL_POINTER] = {"the code used a null pointer", ""},
        [RP_TRAP_BAD_POINTER] = {"the code used a bad pointer", ""},
        [RP_TRAP_DIVISION] = {"an integer division by zero, or one that overflows", ""},
        [RP_TRAP_ILLEGAL_INSTRUCTION] = {"an illegal instruction, which a compiler also puts where "
                                         "behaviour is sure to be undefined",
                                         ""},
        [RP_TRAP_ABORT] = {"the code aborted", ""},
        [RP_TRAP_ASSERT] = {"assert(", ") failed"},
        [RP_TRAP_EXIT] = {"the code called ", ""},
        [RP_TRAP_STACK_OVERFLOW] = {"a stack overflow, from endless recursion or a huge local", ""},
    };
    if (trapped->kind == RP_TRAP_STUCK) {
        snprintf(cause->message, sizeof cause->message,
                 "the code did not return within %u ms (if it needs longer, raise "
                 "\"faults\": {\"watchdog_seconds\"} in configs/game.json)",
                 sim->watchdog.milliseconds);
    } else {
        snprintf(cause->message, sizeof cause->message, "%s%s%s", words[trapped->kind][0],
                 trapped->detail, words[trapped->kind][1]);
    }
}

void rp_sim_explain(const rp_sim *sim, const rp_trapped *trapped, rp_fault_cause *cause) {
    *cause = (rp_fault_cause){.is_unrepeatable = !rp_trapped_repeats(trapped)};
    put_message(sim, trapped, cause);
    // With no library, the game is linked into the program.
    rp_loaded_code code =
        sim->library.end ? sim->library : rp_loaded_code_at((uintptr_t)rp_sim_explain);
    if (sim->watch.skips_places ||
        rp_find_source_line(&code, trapped->frames, trapped->frame_count, cause->file,
                            sizeof cause->file, &cause->line)) {
        return;
    }
    for (uint32_t i = 0; i < trapped->frame_count; i++) {
        if (trapped->frames[i] >= code.begin && trapped->frames[i] < code.end) {
            size_t length = strlen(cause->message);
            snprintf(cause->message + length, sizeof cause->message - length,
                     ", at offset 0x%" PRIxPTR " (addr2line is missing, or found no line)",
                     trapped->frames[i] - code.base);
            return;
        }
    }
}

void rp_batch_fault_offer(rp_batch_fault *fault, uint32_t batch, const rp_trapped *trapped,
                          const rp_entity *entities, uint32_t row_count) {
    while (atomic_exchange(&fault->is_locked, true)) {
    }
    // One that does not repeat must not be hidden, since it spoils the whole tick.
    bool repeats = rp_trapped_repeats(trapped);
    if (!fault->has_happened ||
        (repeats == rp_trapped_repeats(&fault->trapped) ? batch < fault->batch : !repeats)) {
        fault->has_happened = true;
        fault->batch = batch;
        fault->trapped = *trapped;
        fault->row_count = entities ? row_count : 0;
        if (fault->row_count) {
            fault->first = entities[0];
            fault->last = entities[row_count - 1];
        }
    }
    if (trapped->kind == RP_TRAP_STUCK) {
        fault->is_stuck = true;
    }
    fault->is_locked = false;
}
