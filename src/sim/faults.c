// Running game code under guard, and the list of what is disabled.
#include "base/hash.h"
#include "base/report.h"
#include "base/text.h"
#include "reprise/checkpoint.h"
#include "sim/hooks.h"
#include "world/sides.h"

// clang-format off
#define disabled_FIELDS(F) \
    F(string, name, "") \
    F(enum, kind, 0, RP_CHOICES("behaviour", "system", "swarm", "tool", "game object", "builder"))
// clang-format on
RP_STRUCT_(disabled);
static RP_COMPONENT_DEFINE(disabled, .name = "sim.disabled", .storage = RP_STORAGE_ROWS,
                           .managed = true);

const char *rp_unit_kind_name(rp_unit_kind kind) {
    return disabled_type.fields[1].choices[kind];
}

rp_status rp_faults_install(rp_sim *sim) {
    return rp_world_register(sim->world, &disabled_type);
}

void rp_sim_set_runner(rp_sim *sim, rp_runner *runner, void *user) {
    sim->runner = runner;
    sim->runner_user = user;
}

void rp_sim_watch_faults(rp_sim *sim, rp_fault_watch watch) {
    sim->watch = watch;
    sim->library = rp_loaded_code_at((uintptr_t)watch.library);
    sim->watchdog = (rp_watchdog){sim->library.end ? watch.watchdog_milliseconds : 0,
                                  sim->library.begin, sim->library.end};
}

void rp_sim_end_outside_hooks(const rp_sim *sim) {
    if (sim->watch.after_outside_hooks) {
        sim->watch.after_outside_hooks(sim->watch.user);
    }
}

rp_unit rp_unit_make(const rp_sim *sim, rp_unit_kind kind, const char *name) {
    return (rp_unit){kind, name, rp_hash_text(name), sim->runner, sim->runner_user};
}

static uint64_t presentation_key(const rp_unit *unit) {
    return rp_hash_pair(unit->key, unit->kind) | 1;
}

static bool is_presenting(const rp_sim *sim) {
    return rp_world_current_mode(sim->world) == RP_WORLD_PRESENTING;
}

// A row with no name stands for all code that would run by itself.
static bool is_physics_only(const rp_sim *sim) {
    size_t count;
    const disabled *rows = rp_rows_get(sim->world, &disabled_type, &count);
    return count > 0 && rows[0].name.key == 0;
}

rp_status rp_sim_run_physics_only(rp_sim *sim) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "switch the game's code off"));
    return is_physics_only(sim) ? RP_OK
                                : rp_rows_insert(sim->world, &disabled_type, 0, &(disabled){0});
}

bool rp_unit_is_disabled(const rp_sim *sim, const rp_unit *unit) {
    size_t count;
    const disabled *rows = rp_rows_get(sim->world, &disabled_type, &count);
    uint64_t name = count ? rp_value_key(unit->name, strlen(unit->name)) : 0;
    if (count > 0 && is_physics_only(sim) && unit->kind != RP_UNIT_TOOL &&
        unit->kind != RP_UNIT_BUILDER) {
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (rows[i].name.key == name && rows[i].kind == (int32_t)unit->kind) {
            return true;
        }
    }
    return sim->not_presenting.count && is_presenting(sim) &&
           rp_map_get(&sim->not_presenting, presentation_key(unit));
}

bool rp_sim_is_disabled(const rp_sim *sim, rp_unit_kind kind, const char *name,
                        bool from_presenting) {
    rp_unit unit = rp_unit_make(sim, kind, name);
    return from_presenting ? rp_map_get(&sim->not_presenting, presentation_key(&unit)) != NULL
                           : rp_unit_is_disabled(sim, &unit);
}

// Presentation must not change the world, so what fails there is only kept from presenting.
static void disable(rp_sim *sim, const rp_unit *unit) {
    rp_world *world = sim->world;
    if (is_presenting(sim)) {
        rp_map_put(&sim->services.allocator, &sim->not_presenting, presentation_key(unit), sim);
        return;
    }
    size_t count;
    rp_rows_get(world, &disabled_type, &count);
    if (!rp_unit_is_disabled(sim, unit) &&
        rp_rows_resize(world, &disabled_type, count + 1) == RP_OK) {
        *(disabled *)rp_rows_edit(world, &disabled_type, count, 1) =
            (disabled){rp_string_make(world, unit->name), (int32_t)unit->kind};
    }
}

void rp_fault_report(const rp_services *services, const rp_fault *fault, const char *more) {
    const rp_unit *unit = fault->unit;
    const rp_fault_cause *cause = &fault->cause;
    rp_place place = {cause->file[0] ? cause->file : NULL, cause->line, cause->line ? 1 : 0};
    bool is_game = unit->kind == RP_UNIT_GAME;
    rp_report_error(services, fault->is_of_script ? RP_CODE_SCRIPT_FAILED : RP_CODE_CRASHED, place,
                    "%s%s %s%s%s %s%s%s at tick %llu, which %s until the next reload%s",
                    cause->message,
                    rp_text_ends_with(cause->message, "?") ? " This was in" : "; in", fault->hook,
                    fault->hook[0] ? " of " : "", is_game ? "game" : rp_unit_kind_name(unit->kind),
                    is_game ? "object" : unit->name, fault->actor[0] ? ", on " : "", fault->actor,
                    (unsigned long long)fault->tick,
                    fault->is_presenting ? "draws nothing" : "is disabled", more);
}

void rp_sim_impose_fault(rp_sim *sim, rp_fault fault) {
    fault.tick = RP_GET_RESOURCE(sim->world, rp_clock)->tick;
    fault.is_presenting = is_presenting(sim);
    disable(sim, fault.unit);
    if (fault.cause.is_unrepeatable && !sim->runaway.name) {
        sim->runaway = *fault.unit;
    }
    if (sim->watch.on_fault) {
        sim->watch.on_fault(sim->watch.user, &fault);
    } else {
        rp_fault_report(&sim->services, &fault, "");
    }
}

void rp_unit_fail(rp_sim *sim, const rp_unit *unit, const char *hook, rp_entity entity,
                  const rp_fault_cause *cause) {
    char label[160];
    const char *actor = rp_entity_is_null(entity) ? "" : rp_entity_label(sim->world, entity, label);
    rp_sim_impose_fault(sim, (rp_fault){.unit = unit,
                                        .hook = hook,
                                        .actor = actor,
                                        .entity = entity,
                                        .is_of_script = unit->runner != NULL,
                                        .cause = *cause});
}

typedef struct c_call {
    rp_call *call;
    rp_call_body *body;
    void *data;
} c_call;

static void make_c_call(void *data) {
    const c_call *what = data;
    what->body(what->call, what->data);
}

bool rp_call_try(rp_call *call, rp_call_body *body, void *data, rp_fault_cause *cause) {
    if (call->unit->runner) {
        cause->is_unrepeatable = false;
        rp_trap *suspended = rp_traps_suspend();
        bool succeeded = call->unit->runner(call, body, data, cause);
        rp_traps_resume(suspended);
        return succeeded;
    }
    const rp_sim *sim = call->sim;
    rp_world_mode mode = rp_world_current_mode(sim->world);
    rp_trapped trapped;
    if (RP_LIKELY(rp_sim_trap(sim, make_c_call, &(c_call){call, body, data}, &trapped))) {
        return true;
    }
    if (rp_world_current_mode(sim->world) != mode) {
        rp_world_leave(sim->world);
    }
    rp_sim_explain(sim, &trapped, cause);
    return false;
}

bool rp_call_guard(rp_call *call, rp_call_body *body, void *data) {
    if (rp_unit_is_disabled(call->sim, call->unit)) {
        return false;
    }
    rp_fault_cause cause;
    const rp_entity *outer = rp_world_set_acting(call->cx.world, &call->cx.entity);
    bool has_returned = rp_call_try(call, body, data, &cause);
    rp_world_set_acting(call->cx.world, outer);
    if (RP_LIKELY(has_returned)) {
        return true;
    }
    bool is_game_tick = call->unit->kind == RP_UNIT_GAME && call->hook == RP_HOOK_UPDATE;
    rp_unit_fail(rp_world_sim(call->cx.world), call->unit,
                 is_game_tick ? "tick" : rp_hook_name(call->hook), call->cx.entity, &cause);
    return false;
}

typedef RP_ARRAY(rp_unit) unit_list;

static rp_status call_on_reload(rp_sim *sim, const unit_list *runaways) {
    RP_TRY(rp_rows_resize(sim->world, &disabled_type, is_physics_only(sim)));
    for (size_t i = 0; i < runaways->count; i++) {
        disable(sim, &runaways->items[i]);
    }
    for (size_t i = 0; i < sim->extensions.count; i++) {
        if (sim->extensions.items[i].reloaded) {
            sim->extensions.items[i].reloaded(sim->extensions.items[i].user);
        }
    }
    RP_TRY(rp_world_update_transforms(sim->world));
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    RP_EACH_BEHAVIOUR(behaviour, sim) {
        if (behaviour->hooks.on_reload && !sim->runaway.name) {
            rp_behaviour_run(behaviour, rp_call_begin(sim, &behaviour->unit, RP_HOOK_ON_RELOAD),
                             behaviour->hooks.on_reload);
        }
    }
    RP_TRY(rp_world_leave(sim->world));
    RP_TRY(rp_game_run(sim, RP_HOOK_ON_RELOAD, sim->runaway.name ? NULL : sim->game.on_reload));
    return rp_world_update_transforms(sim->world);
}

// How far a runaway got is up to the machine, so all is done again with it disabled. Each round
// disables another unit, so this ends.
static rp_status reload_until_repeatable(rp_sim *sim, rp_checkpoint *before, unit_list *runaways) {
    for (;;) {
        sim->runaway.name = NULL;
        RP_TRY(rp_world_begin_tick(sim->world));
        rp_sim_read_clock(sim);
        rp_status status = call_on_reload(sim, runaways);
        rp_status failure = rp_world_end_tick(sim->world);
        RP_TRY(status == RP_OK ? failure : status);
        if (!sim->runaway.name) {
            return RP_OK;
        }
        if (!RP_ARRAY_PUSH(&sim->services.allocator, runaways, sim->runaway)) {
            return rp_report_out_of_memory(&sim->services);
        }
        RP_TRY(rp_world_restore(sim->world, before));
    }
}

rp_status rp_sim_reloaded(rp_sim *sim) {
    RP_TRY(rp_sim_schedule(sim));
    RP_TRY(rp_world_allow_between_ticks(sim->world, "reload"));
    rp_checkpoint *before = rp_world_checkpoint(sim->world);
    if (!before) {
        return RP_OUT_OF_MEMORY;
    }
    if (sim->watch.before_reload) {
        sim->watch.before_reload(sim->watch.user);
    }
    rp_map_free(&sim->services.allocator, &sim->not_presenting);
    unit_list runaways = {0};
    rp_status status = reload_until_repeatable(sim, before, &runaways);
    RP_ARRAY_FREE(&sim->services.allocator, &runaways);
    rp_checkpoint_destroy(before);
    rp_sim_end_outside_hooks(sim);
    return status;
}
