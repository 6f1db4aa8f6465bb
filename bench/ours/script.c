// Our side of script: a Lua component's update, run by whole ticks.
#include "sides.h"
#include "workload.h"

#include "base/files.h"
#include "script/engine.h"

#include <stdio.h>

static const char fuse[] = "return {\n"
                           "  fields = { left = 0.0 },\n"
                           "  update = function(self, cx) self.left = self.left - cx.dt end,\n"
                           "}\n";

static void install_fuse(rp_sim *sim) {
    rp_services services = rp_services_default();
    rp_arena arena = {.allocator = &services.allocator};
    const char *project = rp_folder_make_temporary(&services, &arena);
    BENCH_REQUIRE(project);
    const char *folder = rp_path_join(&arena, project, "scripts");
    const char *file = rp_path_join(&arena, project, "scripts/fuse.lua");
    BENCH_REQUIRE(rp_folder_make(&services, folder) == RP_OK);
    BENCH_REQUIRE(rp_file_write(&services, file, fuse, sizeof fuse - 1) == RP_OK);
    BENCH_REQUIRE(rp_scripts_install(sim, project, (rp_script_limits){0}) == RP_OK);
    BENCH_REQUIRE(remove(file) == 0 && remove(folder) == 0 && remove(project) == 0);
    rp_arena_free(&arena);
}

static void *create(size_t size) {
    rp_sim *sim = rp_sim_create(NULL);
    BENCH_REQUIRE(sim);
    install_fuse(sim);
    rp_world *world = rp_sim_world(sim);
    for (size_t i = 0; i < size; i++) {
        rp_component_value value = {rp_world_find_type(world, "fuse"), &(double){(double)i}};
        rp_actor_spawn(world, &(rp_actor_desc){.components = &value, .component_count = 1});
    }
    return sim;
}

static void tick(void *sim) {
    BENCH_REQUIRE(rp_sim_tick(sim) == RP_OK);
}

static uint64_t digest(void *sim) {
    rp_world *world = rp_sim_world(sim);
    uint64_t sum = 0;
    rp_iterator it = RP_EACH(world, {rp_world_find_type(world, "fuse"), RP_ACCESS_READ});
    while (rp_iterator_next(&it)) {
        for (uint32_t i = 0; i < it.count; i++) {
            sum += hash_bytes(0, (const double *)it.columns[0] + i, sizeof(double));
        }
    }
    return sum;
}

static void destroy(void *sim) {
    rp_sim_destroy(sim);
}

const bench_side ours_script = {create, NULL, tick, digest, destroy};
