// Extra clocks, and fixed_update. Which steps fall in a tick follows from the elapsed time alone,
// by whole-number arithmetic, so clocks have no state and cannot drift apart.
#include "base/text.h"
#include "sim/hooks.h"

rp_status rp_clocks_install(rp_sim *sim) {
    return RP_ARRAY_PUSH(&sim->services.allocator, &sim->clocks, (rp_extra_clock){.name = ""})
               ? RP_OK
               : rp_report_out_of_memory(&sim->services);
}

static const char *problem_with(const rp_sim *sim, const rp_extra_clock *clock) {
    if (!clock->name || !clock->name[0]) {
        return "needs a name";
    }
    for (size_t i = 0; i < sim->clocks.count; i++) {
        if (strcmp(sim->clocks.items[i].name, clock->name) == 0) {
            return "is declared twice";
        }
    }
    if (clock->rate == 0 || clock->rate > RP_MAX_CLOCK_RATE) {
        return "needs a .rate from 1 to 100000";
    }
    if (clock->phase < RP_CLOCK_ACQUISITION || clock->phase > RP_CLOCK_EXPORT) {
        return "has an unknown phase";
    }
    return sim->clocks.count > RP_MAX_EXTRA_CLOCKS ? "is one too many: a game has at most 8" : NULL;
}

rp_status rp_sim_add_clock(rp_sim *sim, const rp_extra_clock *clock) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "add a clock"));
    const char *problem = problem_with(sim, clock);
    if (problem) {
        rp_report_error(&sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE, "clock \"%s\" %s",
                        clock->name ? clock->name : "", problem);
        return RP_BAD_INPUT;
    }
    sim->is_scheduled = false;
    return RP_ARRAY_PUSH(&sim->services.allocator, &sim->clocks, *clock)
               ? RP_OK
               : rp_report_out_of_memory(&sim->services);
}

static int compare_clocks(const void *left, const void *right) {
    const rp_extra_clock *a = left;
    const rp_extra_clock *b = right;
    return a->phase != b->phase         ? RP_COMPARE(a->phase, b->phase)
           : a->priority != b->priority ? RP_COMPARE(b->priority, a->priority)
                                        : strcmp(a->name, b->name);
}

static rp_status find_clock(const rp_sim *sim, rp_sim_behaviour *behaviour) {
    rp_suggestion suggestion = {.word = behaviour->hooks.clock ? behaviour->hooks.clock : ""};
    for (uint32_t i = 0; i < sim->clocks.count; i++) {
        if (strcmp(sim->clocks.items[i].name, suggestion.word) == 0) {
            behaviour->clock = i;
            return RP_OK;
        }
        if (sim->clocks.items[i].name[0]) {
            rp_suggestion_offer(&suggestion, sim->clocks.items[i].name);
        }
    }
    rp_report_error(&sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                    "behaviour %s names the clock \"%s\", which is not declared%s",
                    behaviour->rank.name, suggestion.word, rp_suggestion_hint(&suggestion));
    return RP_BAD_INPUT;
}

rp_status rp_clocks_schedule(rp_sim *sim) {
    RP_ARRAY_SORT(&sim->clocks, compare_clocks);
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        RP_TRY(find_clock(sim, &sim->behaviours.items[i]));
    }
    return RP_OK;
}

// One clock's steps in this tick, counted from the last whole second before it, which keeps the
// products that compare two clocks small.
typedef struct steps {
    uint64_t next, last;
    uint32_t rate;
} steps;

static steps steps_of(const rp_sim *sim, uint32_t clock) {
    uint32_t rate = sim->clocks.items[clock].rate ? sim->clocks.items[clock].rate : sim->clock.rate;
    uint64_t second = (uint64_t)RP_PARTS_PER_TICK * sim->clock.rate;
    uint64_t from = sim->clock.elapsed % second;
    uint64_t to = from + (sim->now - sim->clock.elapsed);
    return (steps){from * rate / second + 1, to * rate / second, rate};
}

static rp_status run_step(rp_sim *sim, uint32_t clock, const steps *at) {
    uint64_t seconds = sim->clock.elapsed / ((uint64_t)RP_PARTS_PER_TICK * sim->clock.rate);
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->hooks.fixed_update && behaviour->clock == clock) {
            RP_HOOK_ZONE(sim, behaviour, RP_HOOK_FIXED_UPDATE);
            rp_call call = rp_call_begin(sim, &behaviour->unit, RP_HOOK_FIXED_UPDATE);
            call.occasion = seconds * at->rate + at->next;
            call.cx.dt = call.cx.unscaled_dt = 1.0f / (float)at->rate;
            call.cx.time = (double)call.occasion / at->rate;
            rp_behaviour_run(behaviour, call, behaviour->hooks.fixed_update);
        }
    }
    return rp_world_leave(sim->world);
}

// The clock whose next step comes first, or else `count`. Ties go by the clocks' order.
static uint32_t earliest(const steps *clocks, uint32_t count) {
    uint32_t first = count;
    for (uint32_t i = 0; i < count; i++) {
        if (clocks[i].rate && clocks[i].next <= clocks[i].last &&
            (first == count ||
             clocks[i].next * clocks[first].rate < clocks[first].next * clocks[i].rate)) {
            first = i;
        }
    }
    return first;
}

// Rounded down, for `count` periods of which `per_second` make a second.
static uint64_t nanoseconds_of(uint64_t count, uint64_t per_second) {
    return count / per_second * RP_NANOSECONDS + count % per_second * RP_NANOSECONDS / per_second;
}

static rp_status advance_modules(rp_sim *sim, uint64_t *from, uint64_t to) {
    for (size_t i = 0; i < sim->extensions.count && to > *from; i++) {
        const rp_sim_extension *extension = &sim->extensions.items[i];
        RP_TRY(extension->advance ? extension->advance(extension->user, *from, to) : RP_OK);
    }
    *from = to;
    return RP_OK;
}

rp_status rp_sim_run_clocks(rp_sim *sim) {
    steps clocks[RP_MAX_EXTRA_CLOCKS + 1] = {0};
    uint32_t count = (uint32_t)sim->clocks.count;
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->hooks.fixed_update) {
            clocks[behaviour->clock] = steps_of(sim, behaviour->clock);
        }
    }
    uint64_t second = (uint64_t)RP_PARTS_PER_TICK * sim->clock.rate;
    uint64_t reached = nanoseconds_of(sim->clock.elapsed, second);
    for (uint32_t clock; (clock = earliest(clocks, count)) < count; clocks[clock].next++) {
        const steps *at = &clocks[clock];
        uint64_t number = sim->clock.elapsed / second * at->rate + at->next;
        RP_TRY(advance_modules(sim, &reached, nanoseconds_of(number, RP_MAX(at->rate, 1u))));
        RP_TRY(run_step(sim, clock, at));
    }
    return advance_modules(sim, &reached, nanoseconds_of(sim->now, second));
}
