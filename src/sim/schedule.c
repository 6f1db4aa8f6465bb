// Putting systems in order, and finding those that can run together.
#include "base/text.h"
#include "sim/state.h"

#include <stdio.h>

static int compare_systems(const void *left, const void *right) {
    const rp_sim_system *a = left;
    const rp_sim_system *b = right;
    return a->system->group != b->system->group ? RP_COMPARE(a->system->group, b->system->group)
                                                : rp_rank_compare(&a->rank, &b->rank);
}

static rp_status check_predecessor(const rp_sim *sim, const rp_system *system, const char *name) {
    rp_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < sim->systems.count; i++) {
        const rp_system *other = sim->systems.items[i].system;
        if (other->group != system->group) {
            continue;
        }
        if (strcmp(other->name, name) == 0) {
            return RP_OK;
        }
        rp_suggestion_offer(&suggestion, other->name);
    }
    rp_report_error(&sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                    "system %s is to run after \"%s\", which is not a system of its group%s",
                    system->name, name, rp_suggestion_hint(&suggestion));
    return RP_BAD_INPUT;
}

static rp_status check_predecessors(const rp_sim *sim, const rp_system *system) {
    const char *names = system->after;
    size_t length;
    for (const char *start; (start = rp_names_next(&names, &length));) {
        char name[256];
        snprintf(name, sizeof name, "%.*s", (int)length, start);
        RP_TRY(check_predecessor(sim, system, name));
    }
    return RP_OK;
}

static bool follows_any(const rp_sim *sim, size_t at, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        if (rp_names_contain(sim->systems.items[at].system->after,
                             sim->systems.items[i].rank.name)) {
            return true;
        }
    }
    return false;
}

// Brings to position `at` the first system, in order of rank, that waits for none of the rest.
static rp_status place_next(rp_sim *sim, size_t at) {
    rp_sim_system *systems = sim->systems.items;
    for (size_t i = at;
         i < sim->systems.count && systems[i].system->group == systems[at].system->group; i++) {
        if (!follows_any(sim, i, at, sim->systems.count)) {
            rp_sim_system next = systems[i];
            memmove(&systems[at + 1], &systems[at], (i - at) * sizeof next);
            systems[at] = next;
            return RP_OK;
        }
    }
    rp_report_error(&sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                    "system %s can never run: following .after from it leads in a circle",
                    systems[at].rank.name);
    return RP_BAD_INPUT;
}

static bool touches(rp_access access) {
    return access != RP_ACCESS_WITH && access != RP_ACCESS_WITHOUT;
}

static bool conflict(const rp_world *world, const rp_system *a, const rp_system *b) {
    for (const rp_term *left = a->terms; left < a->terms + a->term_count; left++) {
        for (const rp_term *right = b->terms; right < b->terms + b->term_count; right++) {
            if (touches(left->access) && touches(right->access) &&
                (rp_access_writes(left->access) || rp_access_writes(right->access)) &&
                rp_world_describe(world, left->type) == rp_world_describe(world, right->type)) {
                return true;
            }
        }
    }
    return false;
}

static void assign_waves(rp_sim *sim) {
    rp_sim_system *systems = sim->systems.items;
    for (size_t at = 0, synced = 0; at < sim->systems.count; at++) {
        systems[at].syncs = systems[at].system->group != systems[synced].system->group ||
                            follows_any(sim, at, synced, at);
        synced = systems[at].syncs ? at : synced;
        systems[at].wave = 0;
        for (size_t earlier = synced; earlier < at; earlier++) {
            if (conflict(sim->world, systems[earlier].system, systems[at].system)) {
                systems[at].wave = RP_MAX(systems[at].wave, systems[earlier].wave + 1);
            }
        }
    }
}

rp_status rp_sim_schedule(rp_sim *sim) {
    if (sim->is_scheduled) {
        return RP_OK;
    }
    RP_ARRAY_SORT(&sim->systems, compare_systems);
    for (size_t i = 0; i < sim->systems.count; i++) {
        RP_TRY(check_predecessors(sim, sim->systems.items[i].system));
    }
    for (size_t i = 0; i < sim->systems.count; i++) {
        RP_TRY(place_next(sim, i));
    }
    assign_waves(sim);
    RP_TRY(rp_clocks_schedule(sim));
    sim->is_scheduled = true;
    return RP_OK;
}
