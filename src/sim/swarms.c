// The swarm phase, and finding swarms.
#include "sim/swarms.h"

#include "base/jobs.h"
#include "sim/hooks.h"

static void update_rows(rp_context *cx, rp_swarm *swarm) {
    uint32_t fields = swarm->type->field_count;
    for (uint32_t i = 0; i < fields; i++) {
        swarm->pass_columns[i] = swarm->stores[i]->columns->data;
        swarm->pass_written[i] = false;
    }
    uint32_t count = rp_swarm_size(swarm);
    rp_swarm_pass pass = {swarm, count, swarm->pass_columns, rp_swarm_marks(swarm),
                          swarm->pass_written};
    swarm->is_updating = true;
    swarm->desc->update_rows(cx, &pass);
    swarm->is_updating = false;
    for (uint32_t i = 0; i < fields; i++) {
        if (swarm->pass_written[i]) {
            rp_column_edit_rows(swarm->stores[i]->columns, 0, count, *swarm->now);
        }
    }
}

static void call_hooks(rp_call *call, void *data) {
    rp_swarm *swarm = data;
    if (swarm->desc->integrate) {
        swarm->desc->integrate(&call->cx, swarm);
    }
    if (swarm->desc->update_rows) {
        update_rows(&call->cx, swarm);
    }
}

static RP_NOINLINE void fail(rp_sim *sim, rp_swarm *swarm, const rp_fault_cause *cause) {
    rp_unit_fail(sim, &swarm->unit, swarm->is_updating ? "update" : rp_hook_name(RP_HOOK_SWARM),
                 (rp_entity){0}, cause);
    // The pass did not get to say which columns it wrote.
    for (uint32_t i = 0; swarm->is_updating && i < swarm->type->field_count; i++) {
        rp_column_edit_rows(swarm->stores[i]->columns, 0, rp_swarm_size(swarm), *swarm->now);
    }
    swarm->is_updating = false;
}

static rp_status run_hooks(rp_sim *sim, rp_swarm *swarm) {
    RP_ZONE(sim->services.profiler, swarm->type->name);
    rp_call call = rp_call_begin(sim, &swarm->unit, RP_HOOK_SWARM);
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    rp_fault_cause cause;
    if (!rp_unit_is_disabled(sim, &swarm->unit) && !rp_call_try(&call, call_hooks, swarm, &cause)) {
        fail(sim, swarm, &cause);
    }
    return rp_world_leave(sim->world);
}

static rp_status step(void *user, float dt) {
    (void)dt;
    rp_swarms *all = user;
    for (size_t i = 0; i < all->swarms.count; i++) {
        RP_TRY(run_hooks(all->sim, all->swarms.items[i]));
    }
    for (size_t i = 0; i < all->swarms.count; i++) {
        rp_swarm_compact(all->swarms.items[i]);
    }
    return RP_OK;
}

typedef struct splitting {
    rp_swarm_batch whole;
    uint64_t seed;
    void (*kernel)(rp_swarm_batch *batch, void *user);
    void *user;
    rp_batch_fault fault;
} splitting;

typedef struct kernel_call {
    const splitting *split;
    rp_swarm_batch batch;
} kernel_call;

static void call_kernel(void *data) {
    kernel_call *call = data;
    call->split->kernel(&call->batch, call->split->user);
}

// As with a system, a fault ends only its own batch.
static void run_batch(void *context, uint32_t index, uint32_t thread) {
    (void)thread;
    splitting *split = context;
    kernel_call call = {split, split->whole};
    rp_swarm_batch *batch = &call.batch;
    batch->index = index;
    batch->first = index * RP_SWARM_BATCH_ROWS;
    batch->end = RP_MIN(batch->end, batch->first + RP_SWARM_BATCH_ROWS);
    batch->random = rp_random_stream(split->seed, 0, index);
    rp_trapped trapped;
    if (!split->fault.is_stuck &&
        !rp_sim_trap(split->whole.swarm->owner->sim, call_kernel, &call, &trapped)) {
        rp_batch_fault_offer(&split->fault, index, &trapped, NULL, 0);
    }
}

// A kernel's fault is that of the hook that split the work, and ends it.
static RP_NOINLINE rp_status fail_caller(rp_call *call, const rp_trapped *trapped) {
    rp_trap_pass_on(trapped);
    // The caller is a script, whose frames no jump may cross.
    rp_fault_cause cause;
    rp_sim_explain(call->sim, trapped, &cause);
    rp_unit_fail(rp_world_sim(call->cx.world), call->unit, rp_hook_name(call->hook),
                 call->cx.entity, &cause);
    return RP_REFUSED;
}

rp_status rp_swarm_split(rp_context *cx, rp_swarm *swarm,
                         void (*kernel)(rp_swarm_batch *batch, void *user), void *user) {
    if (!swarm) {
        return RP_OK;
    }
    if (!rp_swarm_allows(swarm, "split")) {
        return RP_REFUSED;
    }
    uint32_t count = rp_swarm_size(swarm);
    splitting split = {.whole = {.swarm = swarm, .end = count, .dt = cx->dt},
                       .seed = rp_random_u64(rp_context_random(cx)),
                       .kernel = kernel,
                       .user = user};
    rp_trap_probe_stack(); // The pool has a lock, and its threads will be reading `split`.
    swarm->owner->is_splitting = true;
    rp_jobs_for(swarm->owner->sim->jobs, (count + RP_SWARM_BATCH_ROWS - 1) / RP_SWARM_BATCH_ROWS,
                run_batch, &split);
    swarm->owner->is_splitting = false;
    return split.fault.has_happened ? fail_caller((rp_call *)cx, &split.fault.trapped) : RP_OK;
}

static void mend_all(void *user) {
    rp_swarms *all = user;
    for (size_t i = 0; i < all->swarms.count; i++) {
        rp_swarm_mend(all->swarms.items[i]);
    }
}

static void destroy(void *user) {
    rp_swarms *all = user;
    const rp_allocator *allocator = &all->sim->services.allocator;
    rp_arena_free(&all->arena);
    RP_ARRAY_FREE(allocator, &all->swarms);
    rp_free(allocator, all);
}

rp_status rp_swarms_install(rp_sim *sim) {
    rp_swarms *all = RP_NEW(&sim->services.allocator, rp_swarms);
    if (!all) {
        return rp_report_out_of_memory(&sim->services);
    }
    *all = (rp_swarms){.sim = sim, .arena = {.allocator = &sim->services.allocator}};
    RP_TRY(rp_sim_extend(sim, (rp_sim_extension){.name = RP_SWARMS_EXTENSION,
                                                 .phase = RP_PHASE_SWARMS,
                                                 .step = step,
                                                 .declare = rp_swarms_declare,
                                                 .declares = RP_ENTRY_SWARM,
                                                 .destroy = destroy,
                                                 .user = all}));
    return rp_world_add_outside_state(sim->world, (rp_outside_state){NULL, mend_all, all});
}

rp_status rp_sim_add_swarm(rp_sim *sim, const rp_swarm_desc *desc) {
    return rp_swarms_declare(rp_sim_find_extension(sim->world, RP_SWARMS_EXTENSION), desc,
                             sim->runner ? RP_SCRIPTS_MODULE : "");
}

rp_swarm *rp_swarm_at(const rp_world *world, size_t index) {
    const rp_swarms *all = rp_sim_find_extension(world, RP_SWARMS_EXTENSION);
    return all && index < all->swarms.count ? all->swarms.items[index] : NULL;
}

rp_swarm *rp_swarm_get(const rp_world *world, const rp_swarm_desc *desc) {
    const rp_swarms *all = rp_sim_find_extension(world, RP_SWARMS_EXTENSION);
    for (size_t i = 0; all && i < all->swarms.count; i++) {
        if (all->swarms.items[i]->desc == desc) {
            return all->swarms.items[i];
        }
    }
    const char *name = !desc ? NULL : desc->name ? desc->name : desc->identifier;
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                    "the swarm %s is not in this simulation; add it with rp_sim_add_swarm",
                    name ? name : "with no name");
    return NULL;
}

rp_swarm *rp_swarm_find(const rp_world *world, const char *name) {
    const rp_swarms *all = rp_sim_find_extension(world, RP_SWARMS_EXTENSION);
    const rp_type *type = name ? rp_world_find_type(world, name) : NULL;
    for (size_t i = 0; all && i < all->swarms.count; i++) {
        if (all->swarms.items[i]->type == type) {
            return all->swarms.items[i];
        }
    }
    return NULL;
}

const char *rp_swarm_name(const rp_swarm *swarm) {
    return swarm ? swarm->type->name : "";
}

uint32_t rp_swarm_capacity(const rp_swarm *swarm) {
    return swarm ? swarm->desc->capacity : 0;
}

uint32_t rp_swarm_count(const rp_swarm *swarm) {
    return swarm ? rp_swarm_size(swarm) : 0;
}

const rp_type *rp_swarm_type(const rp_swarm *swarm) {
    return swarm ? swarm->type : NULL;
}

const rp_swarm_look *rp_swarm_get_look(const rp_swarm *swarm) {
    return swarm && swarm->look ? rp_resource_get(swarm->world, swarm->look) : NULL;
}

rp_swarm_look *rp_swarm_edit_look(rp_swarm *swarm) {
    return swarm && swarm->look && rp_swarm_allows(swarm, "change the look of")
               ? rp_resource_edit(swarm->world, swarm->look)
               : NULL;
}

rp_swarm_view rp_swarm_view_of(const rp_swarm *swarm) {
    rp_swarm_view view = {.count = rp_swarm_size(swarm), .retired = rp_swarm_marks(swarm)};
    for (int part = 0; part < RP_DRAWN_COUNT; part++) {
        const rp_field *field = swarm->drawn[part];
        if (field) {
            const rp_store *store = swarm->stores[field - swarm->type->fields];
            view.parts[part] = (rp_drawn_column){store->columns->data, field->kind};
        }
    }
    return view;
}
