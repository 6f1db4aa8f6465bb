// Adding code to a simulation: systems, behaviours and whole modules.
#include "base/hash.h"
#include "sim/hooks.h"

int rp_rank_compare(const rp_rank *a, const rp_rank *b) {
    int by_module = strcmp(a->module, b->module);
    return a->priority != b->priority ? RP_COMPARE(b->priority, a->priority)
           : by_module                ? by_module
                                      : strcmp(a->name, b->name);
}

// A uid, unlike a handle, stays the same when other actors are added to the scene.
uint64_t rp_entity_stream_key(const rp_world *world, rp_entity entity) {
    uint64_t uid = rp_entity_uid(world, entity);
    return uid ? rp_hash_pair(1, uid)
               : rp_hash_pair(0, (uint64_t)entity.generation << 32 | entity.index);
}

static rp_status refuse(const rp_sim *sim, const char *what, const char *name, const char *problem,
                        const char *detail) {
    rp_report_error(&sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE, "%s %s %s%s", what, name,
                    problem, detail);
    return RP_BAD_INPUT;
}

bool rp_system_looks_up(const rp_world *world, const rp_system *system, const rp_type *type) {
    for (const rp_term *term = system->terms; term < system->terms + system->term_count; term++) {
        if (term->access == RP_ACCESS_LOOKUP &&
            (term->type == type ||
             rp_world_describe(world, term->type) == rp_world_describe(world, type))) {
            return true;
        }
    }
    return false;
}

static rp_status check_terms(const rp_sim *sim, rp_sim_system *added) {
    const rp_system *system = added->system;
    for (uint32_t i = 0; i < system->term_count; i++) {
        const rp_type *type = rp_world_describe(sim->world, system->terms[i].type);
        if (type->presentation) {
            return refuse(sim, "system", system->name,
                          "cannot use presentation state: ", type->name);
        }
        if (!rp_access_writes(system->terms[i].access)) {
            continue;
        }
        if (type->managed) {
            return refuse(sim, "system", system->name,
                          "writes what only the engine may: ", type->name);
        }
        // Otherwise one batch could see what another is writing.
        if (type->storage == RP_STORAGE_RESOURCE || rp_system_looks_up(sim->world, system, type)) {
            added->splits = false;
        }
    }
    return RP_OK;
}

static rp_status add_system(rp_sim *sim, const rp_system *system, const char *module) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "add a system"));
    if (!system->name || !system->run || system->term_count == 0 ||
        (unsigned)system->group > RP_GROUP_POST_UPDATE) {
        return refuse(sim, "system", system->name ? system->name : "with no name",
                      "needs a name, a function, a term and a known group", "");
    }
    for (size_t i = 0; i < sim->systems.count; i++) {
        if (strcmp(sim->systems.items[i].rank.name, system->name) == 0) {
            return refuse(sim, "system", system->name, "is declared twice", "");
        }
    }
    for (uint32_t i = 0; i < system->term_count; i++) {
        RP_TRY(rp_world_register(sim->world, system->terms[i].type));
    }
    rp_sim_system added = {
        .system = system,
        .rank = {system->priority, module, system->name},
        .query = rp_query_get(sim->world, system->terms, system->term_count),
        .key = rp_hash_text(system->name),
        .splits = true,
        .unit = rp_unit_make(sim, RP_UNIT_SYSTEM, system->name),
    };
    if (!added.query) {
        return refuse(sim, "system", system->name, "cannot be added", "");
    }
    RP_TRY(check_terms(sim, &added));
    sim->is_scheduled = false;
    return RP_ARRAY_PUSH(&sim->services.allocator, &sim->systems, added)
               ? RP_OK
               : rp_report_out_of_memory(&sim->services);
}

#define OR_HOOK(T, hook, ...) || hooks->hook

static bool simulates(const rp_hooks *hooks) {
    return false RP_EACH_SIMULATION_HOOK_(OR_HOOK, void);
}

static const char *problem_with_behaviour(const rp_sim *sim, const rp_sim_behaviour *added) {
    for (size_t i = 0; i < sim->behaviours.count; i++) {
        if (sim->behaviours.items[i].type == added->type) {
            return "is declared twice";
        }
    }
    if ((unsigned)added->hooks.group > RP_GROUP_POST_UPDATE) {
        return "has an unknown group";
    }
    if (added->hooks.every > 1 && added->hooks.by_distance) {
        return "has both .every and .by_distance; choose one";
    }
    if (added->type->storage > RP_STORAGE_ATTACHABLE || added->type->managed) {
        return "must be of a component that games can add";
    }
    return added->type->presentation && simulates(&added->hooks)
               ? "is of presentation state, so it can have only a frame hook"
               : NULL;
}

static rp_status add_hooks(rp_sim *sim, const rp_type *declared, rp_hooks hooks,
                           const char *module) {
    rp_world *world = sim->world;
    RP_TRY(rp_world_allow_between_ticks(world, "add a behaviour"));
    RP_TRY(rp_world_register(world, declared));
    const rp_type *type = rp_world_describe(world, declared);
    rp_sim_behaviour added = {.type = type, .hooks = hooks};
    const char *problem = problem_with_behaviour(sim, &added);
    if (problem) {
        return refuse(sim, "behaviour", type->name, problem, "");
    }
    RP_TRY(rp_candidates_reserve(sim));
    added.rank = (rp_rank){added.hooks.priority, module, type->name};
    added.unit = rp_unit_make(sim, RP_UNIT_BEHAVIOUR, type->name);
    added.to_write = rp_query_get(world, &(rp_term){type, RP_ACCESS_WRITE}, 1);
    added.to_read = rp_query_get(world, &(rp_term){type, RP_ACCESS_READ}, 1);
    if (!added.to_write || !added.to_read ||
        !RP_ARRAY_RESERVE(&sim->services.allocator, &sim->behaviours, sim->behaviours.count + 1)) {
        return rp_report_out_of_memory(&sim->services);
    }
    rp_candidates_forget(sim); // They may have moved.
    if (simulates(&added.hooks)) {
        RP_TRY(rp_world_observe(world, type, &added.observation));
        RP_TRY(rp_pacing_prepare(world, &added));
    }
    if (added.hooks.on_changed) {
        RP_TRY(rp_world_add_companion(world, type, ".seen", type, &added.seen));
    }
    sim->is_scheduled = false;
    size_t position = 0;
    while (position < sim->behaviours.count &&
           rp_rank_compare(&sim->behaviours.items[position].rank, &added.rank) < 0) {
        position++;
    }
    RP_ARRAY_INSERT(&sim->behaviours, position, added);
    rp_candidates_forget(sim);
    return RP_OK;
}

static rp_status add_behaviour(rp_sim *sim, const rp_behaviour *behaviour, const char *module) {
    return add_hooks(sim, behaviour->type, behaviour->hooks(), module);
}

// The count if the type has none.
static size_t position_of_hooks(const rp_sim *sim, const rp_type *type) {
    size_t at = 0;
    type = rp_world_describe(sim->world, type);
    while (at < sim->behaviours.count && sim->behaviours.items[at].type != type) {
        at++;
    }
    return at;
}

const rp_hooks *rp_sim_find_hooks(const rp_sim *sim, const rp_type *type) {
    size_t at = position_of_hooks(sim, type);
    return at < sim->behaviours.count ? &sim->behaviours.items[at].hooks : NULL;
}

rp_status rp_sim_set_hooks(rp_sim *sim, const rp_type *type, rp_hooks hooks, const char *module) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "add a behaviour"));
    size_t at = position_of_hooks(sim, type);
    if (at < sim->behaviours.count) {
        rp_sim_behaviour *old = &sim->behaviours.items[at];
        module = old->rank.module;
        memmove(old, old + 1, (--sim->behaviours.count - at) * sizeof *old);
        rp_candidates_forget(sim);
    }
    return add_hooks(sim, type, hooks, module);
}

rp_status rp_sim_add_system(rp_sim *sim, const rp_system *system) {
    return add_system(sim, system, "");
}

rp_status rp_sim_add_behaviour(rp_sim *sim, const rp_behaviour *behaviour) {
    return add_behaviour(sim, behaviour, "");
}

static rp_status pass_to_extension(rp_sim *sim, const rp_entry *entry, const char *module) {
    for (size_t i = 0; i < sim->extensions.count; i++) {
        const rp_sim_extension *extension = &sim->extensions.items[i];
        if (extension->declare && extension->declares == entry->kind) {
            return extension->declare(extension->user, entry->declaration, module);
        }
    }
    return refuse(sim, "module", module, "declares something that this simulation lacks", "");
}

static rp_status add_entry(rp_sim *sim, const rp_entry *entry, const char *module) {
    switch (entry->kind) {
    case RP_ENTRY_TYPE:
        return rp_world_register(sim->world, entry->declaration);
    case RP_ENTRY_SYSTEM:
        return add_system(sim, entry->declaration, module);
    case RP_ENTRY_BEHAVIOUR:
        return add_behaviour(sim, entry->declaration, module);
    case RP_ENTRY_CLOCK:
        return rp_sim_add_clock(sim, entry->declaration);
    case RP_ENTRY_GAME:
        return rp_sim_add_game(sim, entry->declaration);
    default:
        return pass_to_extension(sim, entry, module);
    }
}

// The entries are in the linker's order, which reaches nothing: all is sorted by name.
rp_status rp_sim_add_module(rp_sim *sim, const rp_module *module) {
    if (module->abi_version != RP_ABI_VERSION) {
        rp_report_error(&sim->services, RP_CODE_BAD_MODULE, RP_NOWHERE,
                        "the module was compiled for ABI version %u, and this engine has version "
                        "%d; compile it again with this engine's headers",
                        module->abi_version, RP_ABI_VERSION);
        return RP_BAD_INPUT;
    }
    rp_status status = RP_OK;
    for (const rp_entry *entry = module->begin; entry != module->end; entry++) {
        rp_status added = add_entry(sim, entry, module->name);
        status = status == RP_OK ? added : status;
    }
    return status == RP_OK ? rp_sim_schedule(sim) : status;
}
