// Giving a simulation runtime geometry, and its builders.
#include "base/report.h"
#include "kit/geometry/module.h"
#include "reprise/physics.h"
#include "scene/layers.h"
#include "sim/engine.h"
#include "sim/trapping.h"
#include "world/absence.h"

RP_COMPONENT_DEFINE(rp_geometry_settings, .name = "geometry", .storage = RP_STORAGE_RESOURCE,
                    .doc = "When meshes that are built at run time are applied");
RP_COMPONENT_DEFINE(rp_mesh_request, .name = "geometry.request", .storage = RP_STORAGE_ROWS,
                    .managed = true);

static rp_bytes bytes_of(const rp_world *world, rp_list list) {
    rp_bytes bytes;
    bytes.bytes = rp_list_items(world, list, 1, &bytes.size);
    return bytes;
}

static const rp_builder *find_builder(const rp_geometry_module *module, const char *name) {
    for (size_t i = 0; i < module->builders.count; i++) {
        if (strcmp(module->builders.items[i]->name, name) == 0) {
            return module->builders.items[i];
        }
    }
    return NULL;
}

const rp_builder *rp_geometry_builder_of(const rp_geometry_module *module, rp_list recipe) {
    rp_recipe read;
    bool is_generated =
        rp_recipe_read(bytes_of(module->world, recipe), &read) && read.kind == RP_SOURCE_GENERATED;
    return is_generated ? find_builder(module, read.lists[0].bytes) : NULL;
}

rp_status rp_geometry_order(rp_geometry_module *module, rp_list recipe, rp_entity actor) {
    rp_world *world = module->world;
    if (!module->workshop) {
        rp_jobs *jobs = rp_sim_jobs(module->sim);
        module->workshop = rp_workshop_create(rp_world_services(world),
                                              jobs ? RP_MAX(rp_jobs_threads(jobs) - 1, 1u) : 0);
    }
    if (module->workshop && rp_workshop_has(module->workshop, recipe.key)) {
        return RP_OK;
    }
    const rp_physics *body = RP_GET(world, actor, rp_physics);
    const rp_collider *part = RP_GET(world, actor, rp_collider);
    rp_mesh_order order = {
        .key = recipe.key,
        .recipe = bytes_of(world, recipe),
        .builder = rp_geometry_builder_of(module, recipe),
        .watchdog = rp_sim_watchdog(module->sim),
        .is_for_collider = (body && body->collider_shape == RP_COLLIDER_MESH) ||
                           (part && part->shape == RP_COLLIDER_MESH),
        .scale = rp_actor_world_transform(world, actor).scale,
    };
    return module->workshop && rp_workshop_order(module->workshop, &order) ? RP_OK
                                                                           : rp_world_fail(world);
}

static rp_built_mesh find_mesh(rp_built_supply *supply, rp_list recipe) {
    rp_geometry_module *module = (rp_geometry_module *)supply;
    if (rp_geometry_order(module, recipe, (rp_entity){0}) != RP_OK) {
        return (rp_built_mesh){0};
    }
    const rp_mesh_outcome *outcome = rp_workshop_collect(module->workshop, recipe.key);
    if (outcome->is_out_of_memory) {
        rp_world_note_failure(module->world);
    }
    return outcome->mesh;
}

static bool is_busy(rp_world *world, uint64_t layer) {
    size_t count;
    const rp_mesh_request *rows = rp_rows_get(world, &rp_mesh_request_type, &count);
    while (count > 0 && !rp_layer_owns(world, layer, rows[count - 1].actor)) {
        count--;
    }
    return count > 0;
}

static rp_status declare(void *user, const void *declaration, const char *from) {
    (void)from;
    rp_geometry_module *module = user;
    const rp_builder *builder = declaration;
    if (!builder || !builder->name || !builder->name[0] || !builder->build ||
        find_builder(module, builder->name)) {
        rp_report_error(rp_world_services(module->world), RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                        "a builder needs a function and a name of its own, and \"%s\" is not one",
                        builder && builder->name ? builder->name : "");
        return RP_BAD_INPUT;
    }
    return RP_ARRAY_PUSH(module->allocator, &module->builders, builder)
               ? RP_OK
               : rp_report_out_of_memory(rp_world_services(module->world));
}

// New code may build what the old refused or crashed on.
static void ask_builders_again(void *user) {
    const rp_geometry_module *module = user;
    for (rp_iterator it = rp_query_iterate(module->sources[RP_SOURCE_GENERATED]);
         rp_iterator_next(&it);) {
        for (uint32_t i = 0; it.columns[1] && i < it.count; i++) {
            ((rp_built *)rp_managed_edit(module->world, it.entities[i], &rp_built_type))->seen = 0;
        }
    }
}

static void destroy(void *user) {
    rp_geometry_module *module = user;
    rp_workshop_destroy(module->workshop);
    RP_ARRAY_FREE(module->allocator, &module->builders);
    RP_ARRAY_FREE(module->allocator, &module->changed);
    rp_buffer_free(&module->recipe);
    rp_free(module->allocator, module);
}

// Each source's leaves out the actors that have an earlier one.
static bool make_queries(rp_geometry_module *module) {
    rp_term terms[3 + RP_SOURCE_KIND_COUNT] = {
        {0}, RP_OPTIONAL_READ(rp_built), RP_OPTIONAL_READ(rp_absent)};
    bool is_whole = true;
    for (size_t kind = 0; kind < RP_SOURCE_KIND_COUNT; kind++) {
        terms[0] = (rp_term){rp_source_types[kind], RP_ACCESS_READ};
        is_whole &= (module->sources[kind] = rp_query_get(module->world, terms, 3 + kind)) != NULL;
        terms[3 + kind] = (rp_term){rp_source_types[kind], RP_ACCESS_WITHOUT};
    }
    terms[1].access = RP_ACCESS_READ;
    module->users = rp_query_get(module->world, terms + 1, 2);
    module->leftovers = rp_query_get(module->world, terms + 1, RP_COUNT(terms) - 1);
    return is_whole && module->users && module->leftovers;
}

rp_status rp_geometry_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    RP_TRY(rp_world_register(world, &rp_geometry_settings_type));
    RP_TRY(rp_world_register(world, &rp_mesh_request_type));
    rp_geometry_module *module = RP_NEW(&services->allocator, rp_geometry_module);
    if (!module) {
        return rp_report_out_of_memory(services);
    }
    *module = (rp_geometry_module){{find_mesh},
                                   sim,
                                   world,
                                   &services->allocator,
                                   .recipe = {.allocator = &services->allocator}};
    rp_sim_extension extension = {.name = RP_GEOMETRY_EXTENSION,
                                  .phase = RP_PHASE_GEOMETRY,
                                  .step = rp_geometry_step,
                                  .declare = declare,
                                  .declares = RP_ENTRY_BUILDER,
                                  .reloaded = ask_builders_again,
                                  .destroy = destroy,
                                  .user = module,
                                  .is_previewed = true};
    if (!make_queries(module)) {
        destroy(module);
        return RP_OUT_OF_MEMORY;
    }
    RP_TRY(rp_sim_extend(sim, extension));
    rp_layers_set_wait(sim, is_busy);
    return RP_OK;
}

rp_status rp_sim_add_builder(rp_sim *sim, const rp_builder *builder) {
    void *module = rp_sim_find_extension(rp_sim_world(sim), RP_GEOMETRY_EXTENSION);
    if (!module) {
        rp_report_error(rp_world_services(rp_sim_world(sim)), RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                        "call rp_geometry_install before adding a builder");
        return RP_REFUSED;
    }
    return declare(module, builder, "");
}

bool rp_geometry_is_ready(const rp_world *world, rp_entity actor) {
    const rp_built *built = RP_GET(world, actor, rp_built);
    rp_recipe recipe;
    return built && !built->pending && rp_recipe_of_actor(world, actor, &recipe) &&
           built->seen == rp_source_hash(world, recipe.kind, recipe.source);
}

rp_status rp_geometry_generate(rp_world *world, rp_entity actor, const char *builder,
                               const void *input, size_t size) {
    RP_TRY(rp_entity_is_alive(world, actor) ? RP_OK : RP_DEAD_HANDLE);
    rp_generated_mesh source = {rp_string_make(world, builder),
                                rp_list_make(world, input, input ? size : 0, 1)};
    return rp_component_add(world, actor, &rp_generated_mesh_type, &source) ? RP_OK : RP_REFUSED;
}
