// Adding robots to a simulation.
#include "base/hash.h"
#include "robot/module.h"
#include "sim/engine.h"
#include "world/engine.h"

#include <stdio.h>

RP_COMPONENT_DEFINE(rp_robot, .name = "robot", .doc = "A MuJoCo model");
RP_COMPONENT_DEFINE(rp_robot_state, .name = "robot_state", .runtime_only = true,
                    .doc = "A robot's joints, controls and sensors");
RP_COMPONENT_DEFINE(rp_robot_controller, .name = "robot_controller",
                    .doc = "Drives a robot's actuators");
const rp_type rp_robot_part_type = {.name = "robot_part", .runtime_only = true};

rp_robots *rp_robots_of(const rp_world *world) {
    return rp_sim_find_extension(world, RP_ROBOTS_EXTENSION);
}

rp_status rp_robots_list(rp_robots *module) {
    module->robots.count = 0;
    for (rp_iterator it = rp_query_iterate(module->all); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            if (!RP_ARRAY_PUSH(&module->services->allocator, &module->robots, it.entities[i])) {
                return rp_world_fail(module->world);
            }
        }
    }
    return RP_OK;
}

void rp_robot_warn(rp_robots *module, rp_entity robot, const char *format, ...) {
    char label[160], text[RP_SOLVER_MESSAGE_SIZE + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint64_t hash = rp_hash_text(text);
    if (hash != module->last_warning) {
        rp_report_warning(module->services, RP_CODE_BAD_ROBOT, RP_NOWHERE, "the robot of %s: %s",
                          rp_entity_label(module->world, robot, label), text);
    }
    module->last_warning = hash;
}

static void destroy(void *user) {
    rp_robots *module = user;
    const rp_allocator *allocator = &module->services->allocator;
    rp_robot_files_free(module);
    RP_ARRAY_FREE(allocator, &module->robots);
    RP_ARRAY_FREE(allocator, &module->mirroring.slots);
    RP_ARRAY_FREE(allocator, &module->mirroring.motions);
    RP_ARRAY_FREE(allocator, &module->mirroring.bodies);
    RP_ARRAY_FREE(allocator, &module->mirroring.shapes);
    RP_ARRAY_FREE(allocator, &module->mirroring.points);
    rp_arena_free(&module->arena);
    rp_robot_shelf_destroy(module->owns_shelf ? module->shelf : NULL);
    rp_free(allocator, module);
}

rp_status rp_robots_install_with(rp_sim *sim, rp_robot_shelf *shelf) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    RP_TRY(rp_world_register(world, &rp_robot_type));
    RP_TRY(rp_world_register(world, &rp_robot_state_type));
    RP_TRY(rp_world_register(world, &rp_robot_controller_type));
    RP_TRY(rp_world_register(world, &rp_robot_part_type));
    rp_robots *module = RP_NEW(&services->allocator, rp_robots);
    if (!module) {
        return rp_report_out_of_memory(services);
    }
    *module =
        (rp_robots){sim, world, services, .arena.allocator = &services->allocator, .shelf = shelf};
    module->formers = RP_QUERY(world, RP_WITH(rp_robot_state), RP_WITHOUT(rp_robot));
    module->all = RP_QUERY(world, RP_WITH(rp_robot), RP_WITH(rp_actor));
    rp_sim_extension extension = {.name = RP_ROBOTS_EXTENSION,
                                  .phase = RP_PHASE_BOUNDARY,
                                  .step = rp_robots_assemble,
                                  .advance = rp_robots_advance,
                                  .destroy = destroy,
                                  .user = module,
                                  .is_previewed = true};
    if (!module->formers || !module->all) {
        destroy(module);
        return rp_report_out_of_memory(services);
    }
    return rp_sim_extend(sim, extension);
}

rp_status rp_robots_install(rp_sim *sim, const char *folder) {
    rp_world *world = rp_sim_world(sim);
    rp_robot_shelf *shelf = rp_robot_shelf_create(rp_world_services(world), folder);
    rp_status status = shelf ? rp_robots_install_with(sim, shelf) : RP_OUT_OF_MEMORY;
    if (status == RP_OK) {
        rp_robots_of(world)->owns_shelf = true;
    } else {
        rp_robot_shelf_destroy(shelf);
    }
    return status;
}
