// From changed sources to requests, and from those to applied meshes.
#include "base/report.h"
#include "kit/geometry/module.h"
#include "reprise/time.h"
#include "scene/layers.h"
#include "sim/trapping.h"
#include "world/absence.h"

enum {
    ORDERED_AHEAD = 64 // Requests further back in the queue wait with their memory.
};

static bool has_changed(const rp_world *world, rp_source_kind kind, const rp_iterator *run,
                        uint32_t row) {
    const rp_built *built = run->columns[1] ? (const rp_built *)run->columns[1] + row : NULL;
    if (run->columns[2]) {
        return built && built->seen; // It is absent, and gives up its mesh.
    }
    const char *source = (const char *)run->columns[0] + (size_t)row * rp_source_types[kind]->size;
    return !built || (!built->pending && built->seen != rp_source_hash(world, kind, source));
}

static bool find_changed(rp_geometry_module *module) {
    bool is_whole = true;
    module->changed.count = 0;
    for (rp_source_kind kind = 0; kind < RP_SOURCE_KIND_COUNT; kind++) {
        for (rp_iterator it = rp_query_iterate(module->sources[kind]);
             rp_iterator_next_changed(&it, module->since);) {
            for (uint32_t i = 0; i < it.count; i++) {
                is_whole &= !has_changed(module->world, kind, &it, i) ||
                            RP_ARRAY_PUSH(module->allocator, &module->changed, it.entities[i]);
            }
        }
    }
    for (rp_iterator it = rp_query_iterate(module->leftovers); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            is_whole &= RP_ARRAY_PUSH(module->allocator, &module->changed, it.entities[i]);
        }
    }
    module->since = rp_world_moment(module->world);
    return is_whole;
}

static rp_status request(rp_geometry_module *module, rp_entity actor, uint64_t due) {
    rp_world *world = module->world;
    rp_recipe recipe;
    if (RP_HAS(world, actor, rp_absent) || !rp_recipe_of_actor(world, actor, &recipe)) {
        return rp_managed_remove(world, actor, &rp_built_type);
    }
    rp_mesh_request row = {.actor = actor, .due = due};
    rp_buffer_clear(&module->recipe);
    rp_recipe_write(world, &recipe, &module->recipe);
    RP_TRY(module->recipe.failed ? rp_world_fail(world) : RP_OK);
    RP_TRY(rp_value_store(world, module->recipe.bytes, module->recipe.size, &row.recipe.key));
    const rp_built *old = RP_GET(world, actor, rp_built);
    rp_built built = {old ? old->recipe : (rp_list){0},
                      rp_source_hash(world, recipe.kind, recipe.source), row.recipe.key};
    RP_TRY(rp_managed_add(world, actor, &rp_built_type, &built) ? RP_OK : RP_OUT_OF_MEMORY);
    size_t count;
    rp_rows_get(world, &rp_mesh_request_type, &count);
    return rp_rows_insert(world, &rp_mesh_request_type, count, &row);
}

static bool is_wanted(const rp_world *world, const rp_mesh_request *row) {
    const rp_built *built = RP_GET(world, row->actor, rp_built);
    return built && built->pending == row->recipe.key && row->recipe.key;
}

static bool is_disabled(const rp_geometry_module *module, const rp_builder *builder) {
    return builder && rp_sim_is_disabled(module->sim, RP_UNIT_BUILDER, builder->name, false);
}

static void report(rp_geometry_module *module, rp_entity actor, const rp_builder *builder,
                   const rp_mesh_outcome *outcome) {
    char label[160];
    rp_entity_label(module->world, actor, label);
    if (outcome->trapped && builder) {
        rp_unit unit = {RP_UNIT_BUILDER, .name = builder->name};
        rp_fault fault = {.unit = &unit, .hook = "", .actor = label};
        rp_sim_explain(module->sim, outcome->trapped, &fault.cause);
        rp_sim_impose_fault(module->sim, fault);
    } else {
        rp_report_warning(rp_world_services(module->world), RP_CODE_BAD_GEOMETRY, RP_NOWHERE,
                          "the mesh of %s stays as it was: %s", label, outcome->problem);
    }
}

static rp_status apply(rp_geometry_module *module, rp_mesh_request row) {
    rp_built *built = rp_managed_edit(module->world, row.actor, &rp_built_type);
    const rp_builder *builder = rp_geometry_builder_of(module, row.recipe);
    built->pending = 0;
    if (is_disabled(module, builder)) {
        return RP_OK;
    }
    RP_TRY(rp_geometry_order(module, row.recipe, row.actor));
    const rp_mesh_outcome *outcome = rp_workshop_collect(module->workshop, row.recipe.key);
    RP_TRY(outcome->is_out_of_memory ? rp_world_fail(module->world) : RP_OK);
    if (outcome->problem[0]) {
        report(module, row.actor, builder, outcome);
    } else {
        built->recipe = row.recipe;
    }
    return RP_OK;
}

static rp_status order_ahead(rp_geometry_module *module, size_t first) {
    size_t count;
    const rp_mesh_request *rows = rp_rows_get(module->world, &rp_mesh_request_type, &count);
    for (size_t i = first; i < RP_MIN(count, first + ORDERED_AHEAD); i++) {
        if (is_wanted(module->world, &rows[i]) &&
            !is_disabled(module, rp_geometry_builder_of(module, rows[i].recipe))) {
            RP_TRY(rp_geometry_order(module, rows[i].recipe, rows[i].actor));
        }
    }
    return RP_OK;
}

static rp_status apply_due(rp_geometry_module *module, uint64_t tick, uint32_t budget) {
    rp_world *world = module->world;
    size_t count, done = 0;
    const rp_mesh_request *rows = rp_rows_get(world, &rp_mesh_request_type, &count);
    for (; done < count && rows[done].due <= tick && budget > 0; done++) {
        RP_TRY(done % (ORDERED_AHEAD / 2) ? RP_OK : order_ahead(module, done));
        if (is_wanted(world, &rows[done])) {
            RP_TRY(apply(module, rows[done]));
            budget--;
        }
    }
    if (done > 0) {
        rp_mesh_request *edited = rp_rows_edit(world, &rp_mesh_request_type, 0, count);
        memmove(edited, edited + done, (count - done) * sizeof *edited);
        RP_TRY(rp_rows_resize(world, &rp_mesh_request_type, count - done));
    }
    return order_ahead(module, 0);
}

static void tidy(rp_geometry_module *module) {
    for (rp_iterator it = rp_query_iterate(module->users); rp_iterator_next(&it);) {
        for (const rp_built *built = it.columns[0];
             built < (const rp_built *)it.columns[0] + it.count; built++) {
            rp_workshop_keep(module->workshop, built->recipe.key);
            rp_workshop_keep(module->workshop, built->pending);
        }
    }
    rp_workshop_tidy(module->workshop);
}

// The first tick builds all at once, since nothing may fall through ground that its scene has.
rp_status rp_geometry_step(void *user, float dt) {
    (void)dt;
    rp_geometry_module *module = user;
    rp_world *world = module->world;
    rp_geometry_settings settings = *RP_GET_RESOURCE(world, rp_geometry_settings);
    uint64_t tick = RP_GET_RESOURCE(world, rp_clock)->tick;
    RP_TRY(find_changed(module) ? RP_OK : rp_world_fail(world));
    for (size_t i = 0; i < module->changed.count; i++) {
        RP_TRY(request(module, module->changed.items[i], tick ? tick + settings.delay : 0));
    }
    size_t waiting;
    rp_rows_get(world, &rp_mesh_request_type, &waiting);
    if (waiting > 0) {
        bool is_unlimited = tick == 0 || rp_layers_are_loading(world);
        RP_TRY(apply_due(module, tick, is_unlimited ? UINT32_MAX : RP_MAX(settings.budget, 1u)));
    }
    if (module->workshop && rp_workshop_is_crowded(module->workshop)) {
        tidy(module);
    }
    return RP_OK;
}
