// Meshes that are built on other threads while the game goes on, and back. Labels: threads
#include "assets/built.h"
#include "reprise/checkpoint.h"
#include "reprise/geometry.h"
#include "reprise/jobs.h"
#include "support/test.h"

enum {
    ACTORS = 12,
    TICKS = 150,
    SIDE = 40, // So that the cache of meshes fills, and is tidied.
};

static void flatten(rp_world *world, rp_entity actor, float height) {
    float heights[SIDE * SIDE];
    for (size_t i = 0; i < RP_COUNT(heights); i++) {
        heights[i] = height;
    }
    rp_height_field field = {SIDE,
                             SIDE,
                             {9, 9},
                             .heights =
                                 rp_list_make(world, heights, RP_COUNT(heights), sizeof(float))};
    require(rp_component_add(world, actor, &rp_height_field_type, &field));
}

// It has no bodies, since ThreadSanitizer cannot see how Jolt synchronises.
static uint64_t build(test *t, uint32_t threads) {
    rp_jobs *jobs = rp_jobs_create(&t->services, threads);
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = jobs});
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_geometry_install(sim));
    rp_entity actors[ACTORS];
    for (size_t i = 0; i < ACTORS; i++) {
        flatten(world, actors[i] = rp_actor_spawn(world, &(rp_actor_desc){0}), 0);
    }
    assert_ok(rp_sim_tick(sim));
    rp_checkpoint *flat = rp_world_checkpoint(world);
    for (int tick = 1; tick < TICKS; tick++) {
        flatten(world, actors[tick % ACTORS], (float)tick);
        assert_ok(rp_sim_tick(sim));
        if (tick % 40 == 0) {
            assert_ok(rp_world_restore(world, flat));
        }
        rp_built_mesh mesh =
            rp_built_mesh_of(world, RP_GET(world, actors[(tick + ACTORS - 3) % ACTORS], rp_built));
        require(mesh.model);
        assert_true(mesh.model->model.high.y == (tick % 40 > 3 ? (float)tick - 3 : 0));
    }
    uint64_t hash = rp_world_hash(world);
    rp_checkpoint_destroy(flat);
    rp_sim_destroy(sim);
    rp_jobs_destroy(jobs);
    return hash;
}

TEST(each_mesh_is_there_on_time_with_any_number_of_threads) {
    assert_true(build(t, 1) == build(t, 4));
}

TEST_MAIN(TEST_CASE(each_mesh_is_there_on_time_with_any_number_of_threads))
