// Running systems on the job pool.
//
// Rows are cut into batches by the world's state alone, and commands are applied in the order of
// those batches. Which thread ran a batch, and when, leaves no trace.
#include "base/hash.h"
#include "base/jobs.h"
#include "sim/state.h"

enum {
    LEAST_DEFAULT_BATCH = 1024,
    // Enough for the most threads to share evenly. More would only add to the overhead.
    ENOUGH_BATCHES = 2 * RP_MAX_THREADS,
};

typedef struct system_call {
    rp_system_context cx;
    const rp_sim *sim;
    const rp_sim_system *system;
} system_call;

static bool add_batch(rp_sim *sim, rp_batch batch) {
    return RP_ARRAY_PUSH(&sim->services.allocator, &sim->batches, batch);
}

static uint32_t batch_size(const rp_sim_system *system) {
    if (system->system->batch) {
        return system->system->batch;
    }
    uint32_t rows = 0;
    for (uint32_t source = 0; source < rp_query_source_count(system->query); source++) {
        rows += rp_query_source_rows(system->query, source);
    }
    return LEAST_DEFAULT_BATCH * (1 + rows / ENOUGH_BATCHES / LEAST_DEFAULT_BATCH);
}

static bool add_batches(rp_sim *sim, const rp_sim_system *system) {
    if (!system->splits) {
        return add_batch(sim, (rp_batch){.system = system});
    }
    uint32_t size = batch_size(system);
    for (uint32_t source = 0; source < rp_query_source_count(system->query); source++) {
        uint32_t rows = rp_query_source_rows(system->query, source);
        for (uint32_t first = 0, count; first < rows; first += count) {
            count = RP_MIN(size, rows - first);
            rp_batch batch = {.system = system, .source = source, .first = first, .count = count};
            if (!add_batch(sim, batch)) {
                return false;
            }
        }
    }
    return true;
}

static void run_batch(void *context, uint32_t index, uint32_t thread) {
    const rp_sim *sim = context;
    rp_batch *batch = sim->wave.items[index];
    const rp_sim_system *system = batch->system;
    RP_ZONE(sim->services.profiler, system->rank.name);
    rp_commands *commands = sim->commands[thread];
    system_call call = {
        {sim->dt, sim->unscaled_dt, sim->clock.tick, sim->time, sim->input, commands}, sim, system};
    uint64_t tag =
        rp_hash_pair(system->key + sim->clock.tick, (uint64_t)(batch - sim->batches.items));
    batch->commands = rp_commands_begin_piece(commands, (uint32_t)tag);
    rp_iterator rows = system->splits ? rp_query_iterate_rows(system->query, batch->source,
                                                              batch->first, batch->count)
                                      : rp_query_iterate(system->query);
    while (rp_iterator_next(&rows)) {
        system->system->run(&call.cx, &rows);
    }
    rp_commands_end_piece(&batch->commands);
}

static void run_waves(rp_sim *sim) {
    for (size_t done = 0, wave = 0; done < sim->batches.count; wave++) {
        sim->wave.count = 0;
        for (size_t i = 0; i < sim->batches.count; i++) {
            if (sim->batches.items[i].system->wave == wave) {
                sim->wave.items[sim->wave.count++] = &sim->batches.items[i];
            }
        }
        rp_jobs_for(sim->jobs, (uint32_t)sim->wave.count, run_batch, sim);
        done += sim->wave.count;
    }
}

// Runs the batches that were added, and applies their commands.
static rp_status synchronise(rp_sim *sim) {
    if (sim->batches.count == 0) {
        return RP_OK;
    }
    if (!RP_ARRAY_RESERVE(&sim->services.allocator, &sim->wave, sim->batches.count)) {
        return rp_world_fail(sim->world);
    }
    rp_world_enter(sim->world, RP_WORLD_PARALLEL);
    run_waves(sim);
    rp_status status = rp_world_leave(sim->world);
    for (size_t i = 0; i < sim->batches.count && status == RP_OK; i++) {
        status = rp_commands_apply_piece(sim->batches.items[i].commands);
    }
    for (uint32_t thread = 0; thread < rp_jobs_threads(sim->jobs); thread++) {
        rp_commands_clear(sim->commands[thread]);
    }
    sim->batches.count = 0;
    return status;
}

rp_status rp_sim_run_systems(rp_sim *sim, rp_group group) {
    sim->batches.count = 0;
    for (size_t i = 0; i < sim->systems.count; i++) {
        const rp_sim_system *system = &sim->systems.items[i];
        if (system->system->group != group) {
            continue;
        }
        if (system->syncs) {
            RP_TRY(synchronise(sim));
        }
        if (!add_batches(sim, system)) {
            return rp_world_fail(sim->world);
        }
    }
    return synchronise(sim);
}

static const system_call *call_of(const rp_system_context *cx) {
    return (const system_call *)cx;
}

const void *rp_system_lookup(const rp_system_context *cx, rp_entity entity, const rp_type *type) {
    const rp_sim *sim = call_of(cx)->sim;
    const rp_system *system = call_of(cx)->system->system;
    if (rp_system_looks_up(sim->world, system, type)) {
        return rp_component_get(sim->world, entity, type);
    }
    rp_report_error(&sim->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                    "system %s looks up %s without saying so; add A(LOOKUP, %s, name) to %s_ACCESS",
                    system->name, type->identifier ? type->identifier : type->name,
                    type->identifier ? type->identifier : type->name, system->name);
    return NULL;
}

rp_random rp_system_random(const rp_system_context *cx, rp_entity entity) {
    const system_call *call = call_of(cx);
    uint64_t key = rp_hash_pair(call->system->key, rp_entity_stream_key(call->sim->world, entity));
    return rp_random_stream(call->sim->clock.seed, call->sim->clock.tick, key);
}

rp_string rp_system_make_string(const rp_system_context *cx, const char *text) {
    return rp_string_make(call_of(cx)->sim->world, text);
}

const char *rp_system_string_text(const rp_system_context *cx, rp_string string) {
    return rp_string_text(call_of(cx)->sim->world, string);
}

rp_list rp_system_make_list(const rp_system_context *cx, const void *items, size_t count,
                            size_t item_size) {
    return rp_list_make(call_of(cx)->sim->world, items, count, item_size);
}

const void *rp_system_list_items(const rp_system_context *cx, rp_list list, size_t item_size,
                                 size_t *count) {
    return rp_list_items(call_of(cx)->sim->world, list, item_size, count);
}
