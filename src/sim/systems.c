// Running systems on the job pool.
//
// Rows are cut into batches by the world's state alone, and commands are applied in the order of
// those batches. Which thread ran a batch, and when, leaves no trace.
#include "base/hash.h"
#include "base/jobs.h"
#include "sim/state.h"

#include <stdio.h>

enum {
    LEAST_DEFAULT_BATCH = 1024,
    // Enough for the most threads to share evenly. More would only add to the overhead.
    ENOUGH_BATCHES = 2 * RP_MAX_THREADS,
};

typedef struct system_call {
    rp_system_context cx;
    const rp_sim *sim;
    const rp_sim_system *system;
    rp_iterator rows;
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

static bool add_batches(rp_sim *sim, rp_sim_system *system) {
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

static void run_rows(void *data) {
    system_call *call = data;
    while (rp_iterator_next(&call->rows)) {
        call->system->system->run(&call->cx, &call->rows);
    }
}

// A fault ends only its own batch. Which others had run by then would depend on the threads.
static void run_batch(void *context, uint32_t index, uint32_t thread) {
    const rp_sim *sim = context;
    rp_batch *batch = sim->wave.items[index];
    rp_sim_system *system = batch->system;
    RP_ZONE(sim->services.profiler, system->rank.name);
    rp_commands *commands = sim->commands[thread];
    uint32_t number = (uint32_t)(batch - sim->batches.items);
    uint64_t tag = rp_hash_pair(system->key + sim->clock.tick, number);
    batch->commands = rp_commands_begin_piece(commands, (uint32_t)tag);
    if (system->fault.is_stuck) {
        return;
    }
    system_call call = {
        {sim->dt, sim->unscaled_dt, sim->clock.tick, sim->time, sim->input, commands},
        sim,
        system,
        system->splits
            ? rp_query_iterate_rows(system->query, batch->source, batch->first, batch->count)
            : rp_query_iterate(system->query),
    };
    rp_trapped trapped;
    bool succeeded = rp_sim_trap(sim, run_rows, &call, &trapped);
    rp_commands_end_piece(&batch->commands);
    if (RP_UNLIKELY(!succeeded)) {
        batch->commands.end = batch->commands.begin;
        rp_batch_fault_offer(&system->fault, number, &trapped, call.rows.entities, call.rows.count);
    }
}

static RP_NOINLINE void fail_system(rp_sim *sim, rp_sim_system *system) {
    const rp_batch_fault *batch = &system->fault;
    char first[160];
    char last[160];
    char rows[400] = "";
    rp_fault fault = {.unit = &system->unit, .hook = "", .actor = rows};
    if (batch->row_count > 1) {
        snprintf(rows, sizeof rows, "one of the %u rows from %s to %s", batch->row_count,
                 rp_entity_label(sim->world, batch->first, first),
                 rp_entity_label(sim->world, batch->last, last));
    } else if (batch->row_count == 1 && !rp_entity_is_null(batch->first)) {
        fault.actor = rp_entity_label(sim->world, batch->first, first);
    }
    rp_sim_explain(sim, &batch->trapped, &fault.cause);
    rp_sim_impose_fault(sim, fault);
    system->fault.has_happened = false;
    system->fault.is_stuck = false;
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
    for (size_t i = 0; i < sim->batches.count; i++) {
        if (RP_UNLIKELY(sim->batches.items[i].system->fault.has_happened)) {
            fail_system(sim, sim->batches.items[i].system);
        }
    }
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
        rp_sim_system *system = &sim->systems.items[i];
        if (system->system->group != group) {
            continue;
        }
        if (system->syncs) {
            RP_TRY(synchronise(sim));
        }
        if (!rp_unit_is_disabled(sim, &system->unit) && !add_batches(sim, system)) {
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

// Strings and lists are behind a lock, which a stack overflow must not leave held.
static rp_world *world_for_values(const rp_system_context *cx) {
    rp_trap_probe_stack();
    return call_of(cx)->sim->world;
}

rp_string rp_system_make_string(const rp_system_context *cx, const char *text) {
    return rp_string_make(world_for_values(cx), text);
}

const char *rp_system_string_text(const rp_system_context *cx, rp_string string) {
    return rp_string_text(world_for_values(cx), string);
}

rp_list rp_system_make_list(const rp_system_context *cx, const void *items, size_t count,
                            size_t item_size) {
    return rp_list_make(world_for_values(cx), items, count, item_size);
}

const void *rp_system_list_items(const rp_system_context *cx, rp_list list, size_t item_size,
                                 size_t *count) {
    return rp_list_items(world_for_values(cx), list, item_size, count);
}
