// Meshes and colliders that are built while a game runs. Labels: hashes
#include "assets/built.h"
#include "reprise/cast.h"
#include "reprise/checkpoint.h"
#include "reprise/geometry.h"
#include "reprise/jobs.h"
#include "reprise/physics.h"
#include "support/test.h"

#include <math.h>

#define NO_GROUND (-1000.0f)

// A square of 4 m at the height that it is given.
static void shelf(rp_mesh_draft *mesh, const void *input, size_t size) {
    if (size != sizeof(float)) {
        rp_mesh_refuse(mesh, "a shelf needs a height");
        return;
    }
    float y = *(const float *)input;
    rp_mesh_add_quad(mesh, (rp_vec3[]){{-2, y, -2}, {-2, y, 2}, {2, y, 2}, {2, y, -2}},
                     (rp_color){0});
}
static const rp_builder shelf_builder = {"shelf", shelf};

typedef struct site {
    rp_jobs *jobs;
    rp_sim *sim;
    rp_world *world;
} site;

static void run(site s, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(s.sim));
    }
}

static site open_site(test *t, uint32_t threads) {
    site s = {.jobs = threads ? rp_jobs_create(&t->services, threads) : NULL};
    s.sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = s.jobs});
    require(s.sim);
    s.world = rp_sim_world(s.sim);
    assert_ok(rp_physics_install(s.sim));
    assert_ok(rp_geometry_install(s.sim));
    assert_ok(rp_sim_add_builder(s.sim, &shelf_builder));
    run(s, 1);
    return s;
}

static void close_site(site s) {
    rp_sim_destroy(s.sim);
    rp_jobs_destroy(s.jobs);
}

static rp_entity spawn_body(site s, rp_vec3 position, rp_physics body) {
    rp_entity actor = rp_actor_spawn(s.world, &(rp_actor_desc){0});
    RP_EDIT(s.world, actor, rp_transform)->position = position;
    require(rp_component_add(s.world, actor, &rp_physics_type, &body));
    return actor;
}

static rp_entity spawn_ground(site s, float x) {
    return spawn_body(s, (rp_vec3){x, 0, 0}, rp_physics_make(RP_BODY_STATIC, RP_COLLIDER_MESH));
}

static void raise_shelf(site s, rp_entity actor, float height) {
    assert_ok(rp_geometry_generate(s.world, actor, "shelf", &height, sizeof height));
}

static float ground_at(site s, float x, float z) {
    rp_hit hit;
    rp_cast down = {{x, 50, z}, {0, -1, 0}, .distance = 100};
    return rp_physics_cast(s.world, &down, &hit) ? roundf(hit.point.y * 100) / 100 : NO_GROUND;
}

// Eight blocks deep, with its corner at `x`.
static rp_entity spawn_chunk(site s, float x) {
    float heights[RP_VOXEL_BORDERED_SIDE * RP_VOXEL_BORDERED_SIDE];
    for (size_t i = 0; i < RP_COUNT(heights); i++) {
        heights[i] = 8;
    }
    rp_entity chunk = spawn_ground(s, x);
    assert_ok(rp_voxel_chunk_pile(s.world, chunk, heights, RP_COUNT(heights), 1));
    return chunk;
}

TEST(a_mesh_takes_the_place_of_the_old_one_after_the_delay) {
    site s = open_site(t, 2);
    rp_entity actor = spawn_ground(s, 0);
    for (int i = 1; i <= 2; i++) {
        raise_shelf(s, actor, (float)i);
        run(s, 3);
        assert_true(!rp_geometry_is_ready(s.world, actor) &&
                    ground_at(s, 0, 0) == (i == 1 ? NO_GROUND : 1));
        run(s, 1);
        assert_true(rp_geometry_is_ready(s.world, actor) && ground_at(s, 0, 0) == (float)i);
    }
    assert_ok(rp_geometry_generate(s.world, actor, "", NULL, 0));
    run(s, 4);
    assert_true(ground_at(s, 0, 0) == NO_GROUND);
    assert_int_equal(t->diagnostic_count, 0);
    close_site(s);
}

TEST(a_tick_applies_no_more_than_its_budget) {
    site s = open_site(t, 2);
    rp_entity actors[10];
    for (int i = 0; i < 10; i++) {
        raise_shelf(s, actors[i] = spawn_ground(s, 5.0f * (float)i), (float)i);
    }
    run(s, 3);
    for (int wanted = 4; wanted <= 12; wanted += 4) {
        run(s, 1);
        for (int i = 0; i < 10; i++) {
            assert_int_equal(rp_geometry_is_ready(s.world, actors[i]), i < wanted);
        }
    }
    close_site(s);
}

TEST(height_fields_and_triangles_are_solid) {
    site s = open_site(t, 0);
    rp_height_field slope = {
        2, 2, {4, 4}, .heights = rp_list_make(s.world, (float[]){0, 2, 0, 2}, 4, sizeof(float))};
    rp_triangle_mesh roof = {
        rp_list_make(s.world, (rp_vec3[]){{-2, 3, -2}, {0, 3, 2}, {2, 3, -2}}, 3, sizeof(rp_vec3)),
        .triangles = rp_list_make(s.world, (uint32_t[]){0, 1, 2}, 3, sizeof(uint32_t))};
    require(rp_component_add(s.world, spawn_ground(s, 0), &rp_height_field_type, &slope));
    require(rp_component_add(s.world, spawn_ground(s, 10), &rp_triangle_mesh_type, &roof));
    run(s, 4);
    assert_true(ground_at(s, -1, 0) == 0.5f && ground_at(s, 1, 1) == 1.5f &&
                ground_at(s, 3, 0) == NO_GROUND);
    assert_true(ground_at(s, 10, 0) == 3 && ground_at(s, 11.9f, 1.9f) == NO_GROUND);
    close_site(s);
}

static void expect_refusal(test *t, site s, const char *part) {
    run(s, 10);
    test_diagnostic warning = take_diagnostic(t, RP_CODE_BAD_GEOMETRY);
    assert_contains(warning.message, part);
    assert_true(t->diagnostic_count == 0 && ground_at(s, 0, 0) == 1);
}

TEST(a_bad_mesh_is_reported_once_and_the_old_one_stays) {
    site s = open_site(t, 2);
    rp_entity actor = spawn_ground(s, 0);
    raise_shelf(s, actor, 1);
    run(s, 4);
    assert_ok(rp_geometry_generate(s.world, actor, "shelf", "x", 1));
    expect_refusal(t, s, "a shelf needs a height");
    raise_shelf(s, actor, NAN);
    expect_refusal(t, s, "finite");
    assert_ok(rp_geometry_generate(s.world, actor, "shed", "x", 1));
    expect_refusal(t, s, "shed");
    assert_ok(rp_component_remove(s.world, actor, &rp_generated_mesh_type));
    rp_triangle_mesh torn = {rp_list_make(s.world, (rp_vec3[3]){0}, 3, sizeof(rp_vec3)),
                             .triangles =
                                 rp_list_make(s.world, (uint32_t[]){0, 1, 7}, 3, sizeof(uint32_t))};
    require(rp_component_add(s.world, actor, &rp_triangle_mesh_type, &torn));
    expect_refusal(t, s, "7");
    close_site(s);
}

static uint64_t recipe_of(site s, rp_entity chunk) {
    return RP_GET(s.world, chunk, rp_built)->recipe.key;
}

TEST(digging_rebuilds_the_chunks_that_it_touches_and_no_others) {
    site s = open_site(t, 2);
    rp_entity chunks[] = {spawn_chunk(s, 0), spawn_chunk(s, 16), spawn_chunk(s, 32)};
    run(s, 4);
    uint64_t whole = recipe_of(s, chunks[0]);
    assert_true(ground_at(s, 15.5f, 8.5f) == 8 &&
                rp_voxel_get(s.world, (rp_vec3){15.5f, 7.5f, 8.5f}) == 1);
    assert_int_equal(rp_voxel_fill(s.world, (rp_vec3){14, 5, 8}, (rp_vec3){16, 20, 9}, 0), 6);
    run(s, 4);
    assert_true(ground_at(s, 15.5f, 8.5f) == 5 && ground_at(s, 16.5f, 8.5f) == 8);
    assert_true(recipe_of(s, chunks[1]) != whole && recipe_of(s, chunks[2]) == whole);
    // The wall of the hole is a face of the chunk beside it.
    rp_hit hit;
    require(
        rp_physics_cast(s.world, &(rp_cast){{14.5f, 6.5f, 8.5f}, {1, 0, 0}, .distance = 9}, &hit));
    assert_true(rp_entity_equals(hit.entity, chunks[1]) && fabsf(hit.distance - 1.5f) < 0.01f);
    assert_int_equal(rp_voxel_get(s.world, (rp_vec3){-1, 1, 1}), -1);
    assert_int_equal(rp_voxel_dig(s.world, (rp_vec3){NAN, 0, 0}, 1), 0);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    close_site(s);
}

enum {
    END = 120
};

// A shaft is dug under a ball that has gone to sleep.
static uint64_t mine(site s, int tick, int end, float *depths) {
    for (; tick < end; tick++) {
        if (tick >= 45 && tick % 9 == 0) {
            rp_voxel_dig(s.world, (rp_vec3){16, 11 - (float)tick / 15, 8}, 1.9f);
        }
        run(s, 1);
        depths[tick] = ground_at(s, 17.3f, 8.5f);
    }
    return rp_world_hash(s.world);
}

static rp_entity start_mine(site s) {
    spawn_chunk(s, 0);
    spawn_chunk(s, 16);
    run(s, 4);
    return spawn_body(s, (rp_vec3){15.8f, 8.5f, 8},
                      rp_physics_make(RP_BODY_DYNAMIC, RP_COLLIDER_SPHERE));
}

TEST(a_rewind_or_a_save_brings_back_the_ground_of_its_tick_on_any_number_of_threads) {
    site s = open_site(t, 4), other = open_site(t, 0);
    rp_entity ball = start_mine(s);
    start_mine(other);
    float depths[END], again[END];
    uint64_t hash = mine(other, 0, END, depths);
    assert_true(depths[40] == 8 && depths[END - 1] < 4);
    assert_true(RP_GET(other.world, ball, rp_transform)->position.y < 5);
    for (int tick = 7; tick < END; tick += 7) {
        mine(s, tick - 7, tick, again);
        rp_checkpoint *here = rp_world_checkpoint(s.world);
        assert_ok(rp_world_save(s.world, test_path(t, "a.save")));
        assert_true(mine(s, tick, END, again) == hash);
        assert_ok(rp_world_restore(s.world, here));
        rp_checkpoint_destroy(here);
        assert_true(ground_at(s, 17.3f, 8.5f) == depths[tick - 1]);
        site fresh = open_site(t, 2);
        assert_ok(rp_world_load(fresh.world, test_path(t, "a.save")));
        assert_true(mine(fresh, tick, END, again) == hash);
        close_site(fresh);
    }
    close_site(other);
    close_site(s);
}

TEST_MAIN(TEST_CASE(a_mesh_takes_the_place_of_the_old_one_after_the_delay),
          TEST_CASE(a_tick_applies_no_more_than_its_budget),
          TEST_CASE(height_fields_and_triangles_are_solid),
          TEST_CASE(a_bad_mesh_is_reported_once_and_the_old_one_stays),
          TEST_CASE(digging_rebuilds_the_chunks_that_it_touches_and_no_others),
          TEST_CASE(a_rewind_or_a_save_brings_back_the_ground_of_its_tick_on_any_number_of_threads))
