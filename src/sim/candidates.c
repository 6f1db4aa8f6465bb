// Which behaviours an entity may have, by its table. An event then costs the same however many
// behaviours the game has.
#include "sim/hooks.h"

rp_status rp_candidates_reserve(rp_sim *sim) {
    rp_candidates *kept = sim->candidates;
    return RP_ARRAY_RESERVE(&sim->services.allocator, &kept->all, sim->behaviours.count + 2)
               ? RP_OK
               : rp_report_out_of_memory(&sim->services);
}

void rp_candidates_forget(rp_sim *sim) {
    rp_candidates *kept = sim->candidates;
    rp_arena_reset(&kept->arena);
    kept->by_table.count = kept->all.count = 0;
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        kept->all.items[kept->all.count++] = behaviour;
    }
    kept->all.items[kept->all.count] = NULL;
}

void rp_candidates_free(rp_sim *sim) {
    rp_candidates *kept = sim->candidates;
    rp_arena_free(&kept->arena);
    RP_ARRAY_FREE(&sim->services.allocator, &kept->by_table);
    RP_ARRAY_FREE(&sim->services.allocator, &kept->all);
}

// Null if memory ran out.
static rp_behaviour_list list_for(const rp_sim *sim, uint32_t table) {
    rp_candidates *kept = sim->candidates;
    size_t count = 0;
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        count += rp_table_may_have(sim->world, table, behaviour->type);
    }
    const rp_sim_behaviour **list =
        (const rp_sim_behaviour **)rp_arena_zeroed(&kept->arena, count + 1, sizeof *list);
    if (!list || !RP_ARRAY_RESERVE(&sim->services.allocator, &kept->by_table, table + 1)) {
        return NULL;
    }
    count = 0;
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (rp_table_may_have(sim->world, table, behaviour->type)) {
            list[count++] = behaviour;
        }
    }
    while (kept->by_table.count <= table) {
        kept->by_table.items[kept->by_table.count++] = NULL;
    }
    return kept->by_table.items[table] = list;
}

rp_behaviour_list rp_candidates_of(const rp_sim *sim, rp_entity entity) {
    static const rp_sim_behaviour *const none[] = {NULL};
    const rp_candidates *kept = sim->candidates;
    uint32_t table = rp_entity_settled_table(sim->world, entity);
    rp_behaviour_list list = table < kept->by_table.count ? kept->by_table.items[table] : NULL;
    list = list || !table ? list : list_for(sim, table);
    return list ? list : kept->all.count ? kept->all.items : none;
}
