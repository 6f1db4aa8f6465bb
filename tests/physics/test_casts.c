// Ray casts, shape casts and overlaps.
#include "physics/course.h"

#include "sim/engine.h"

static const rp_vec3 east = {1, 0, 0}, down = {0, -1, 0};

TEST(a_ray_finds_the_surface_of_each_shape) {
    yard y = yard_open(t);
    rp_entity bodies[3];
    for (int i = 0; i < 3; i++) {
        bodies[i] = add(y, RP_BODY_STATIC, (rp_collider_shape)i, V(5, 0, 10 * i));
    }
    run(y, 1);
    rp_hit hit;
    for (int i = 0; i < 3; i++) {
        assert_true(rp_physics_cast(
            y.world, &(rp_cast){.origin = V(0, 0, 10 * i), .direction = V(7, 0, 0), .distance = 9},
            &hit));
        assert_entity(hit.entity, bodies[i]);
        assert_near(hit.distance, 4.5, 1e-4);
        assert_vec3_near(hit.point, V(4.5, 0, 10 * i), 1e-4);
        assert_vec3_near(hit.normal, V(-1, 0, 0), 1e-4);
    }
    assert_true(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, 0, 0), .direction = east, .distance = RP_INFINITY},
        NULL));
    assert_false(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, 0, 0), .direction = east, .distance = 4.49f}, &hit));
    assert_true(rp_entity_is_null(hit.entity));
    assert_false(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, 0.51, 0), .direction = east, .distance = 9}, &hit));
    yard_close(y);
}

TEST(a_shape_stops_where_it_touches) {
    yard y = yard_open(t);
    add_floor(y);
    run(y, 1);
    rp_volume lying = rp_volume_capsule(0.25f, 3);
    lying.rotation = rp_quat_from_euler(V(0, 0, 90));
    const struct {
        rp_volume volume;
        double below_centre;
    } cases[] = {
        {rp_volume_sphere(0.75f), 0.75},
        {rp_volume_capsule(0.25f, 3), 1.5},
        {rp_volume_capsule(1, 0.5f), 1},
        {lying, 0.25},
        {rp_volume_box(V(1, 3, 1), (rp_quat){0}), 1.5},
        {rp_volume_box(V(2, 2, 2), rp_quat_from_euler(V(0, 0, 45))), 1.41421},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        rp_hit hit;
        assert_true(rp_physics_cast(
            y.world,
            &(rp_cast){
                .origin = V(3, 5, 7), .direction = down, .distance = 10, .volume = cases[i].volume},
            &hit));
        assert_near(hit.distance, 5 - cases[i].below_centre, 1e-3);
        assert_near(hit.point.y, 0, 1e-3);
        assert_vec3_near(hit.normal, V(0, 1, 0), 1e-6);
    }
    yard_close(y);
}

TEST(a_cast_that_begins_in_a_body_hits_it_at_once) {
    yard y = yard_open(t);
    add_floor(y);
    run(y, 1);
    rp_hit hit;
    assert_true(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, -0.2, 0), .direction = east, .distance = 1}, &hit));
    assert_near(hit.distance, 0, 0);
    assert_vec3_near(hit.normal, V(-1, 0, 0), 0);
    rp_cast sunk = {.origin = V(0, 0.75, 0),
                    .direction = V(0, 1, 0),
                    .distance = 1,
                    .volume = rp_volume_sphere(1)};
    for (int i = 0; i < 2; i++, sunk.distance = 0) {
        assert_true(rp_physics_cast(y.world, &sunk, &hit));
        assert_near(hit.distance, 0, 0);
        assert_near(hit.depth, 0.25, 1e-3);
        assert_vec3_near(hit.normal, V(0, 1, 0), 1e-4);
    }
    yard_close(y);
}

TEST(layers_triggers_and_an_ignored_or_dead_actor_are_passed_over) {
    yard y = yard_open(t);
    rp_entity row[4];
    for (int i = 0; i < 4; i++) {
        row[i] = add_block(y, V(2 + 2 * i, 0, 0), V(1, 1, 1));
    }
    body(y, row[0])->is_trigger = true;
    body(y, row[3])->layer = 4;
    run(y, 1);
    const struct {
        rp_cast cast;
        int expected;
    } cases[] = {
        {{.triggers = true}, 0}, {{.mask = 0}, 1}, {{.ignore = row[1]}, 2}, {{.mask = 6}, 3}};
    rp_hit hit;
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        rp_cast cast = cases[i].cast;
        cast.direction = east;
        cast.distance = 20;
        assert_true(rp_physics_cast(y.world, &cast, &hit));
        assert_entity(hit.entity, row[cases[i].expected]);
    }
    assert_ok(rp_entity_despawn(y.world, row[1]));
    local(y, row[2])->position.y = 50; // Not seen until the next step.
    assert_true(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, 0, 0), .direction = east, .distance = 20}, &hit));
    assert_entity(hit.entity, row[2]);
    yard_close(y);
}

TEST(lists_are_in_order_and_a_short_one_keeps_the_first) {
    yard y = yard_open(t);
    rp_entity blocks[40];
    for (int i = 0; i < 40; i++) {
        blocks[i] = add_block(y, V(2 + i * 7 % 20 * 2, 0, 0), V(1, 1, 1)); // Two in each place.
    }
    run(y, 1);
    rp_hit all[64], few[5], nearest;
    rp_cast ray = {.origin = V(0, 0, 0), .direction = east, .distance = 100};
    assert_int_equal(rp_physics_cast_all(y.world, &ray, all, 64), 40);
    for (int i = 0; i < 40; i += 2) {
        assert_near(all[i].distance, 1.5 + i, 1e-3);
        assert_near(all[i + 1].distance, all[i].distance, 0);
        assert_true(all[i].entity.index < all[i + 1].entity.index);
    }
    assert_int_equal(rp_physics_cast_all(y.world, &ray, few, 5), 40);
    assert_memory_equal(few, all, sizeof few);
    assert_int_equal(rp_physics_cast_all(y.world, &ray, NULL, 0), 40);
    assert_true(rp_physics_cast(y.world, &ray, &nearest));
    assert_memory_equal(&nearest, all, sizeof nearest);

    assert_int_equal(
        rp_physics_overlap(y.world, &(rp_cast){.volume = rp_volume_sphere(99)}, few, 5), 40);
    for (int i = 0; i < 5; i++) {
        assert_entity(few[i].entity, blocks[i]);
    }
    yard_close(y);
}

TEST(an_overlap_goes_by_shapes_and_not_by_their_bounds) {
    yard y = yard_open(t);
    add(y, RP_BODY_STATIC, RP_COLLIDER_SPHERE, V(0, 0, 0));
    run(y, 1);
    rp_volume cube = rp_volume_box(V(0.2, 0.2, 0.2), rp_quat_identity());
    assert_int_equal(rp_physics_overlap(y.world, &(rp_cast){.origin = V(0.3, 0.3, 0)}, NULL, 0), 1);
    assert_int_equal(rp_physics_overlap(y.world, &(rp_cast){.origin = V(0.4, 0.4, 0)}, NULL, 0), 0);
    rp_cast corner = {.origin = V(0.4, 0.4, 0), .volume = cube};
    assert_int_equal(rp_physics_overlap(y.world, &corner, NULL, 0), 1);
    corner.origin = V(0.5, 0.5, 0);
    assert_int_equal(rp_physics_overlap(y.world, &corner, NULL, 0), 0);
    yard_close(y);
}

TEST(a_mesh_is_hit_from_both_sides_and_a_body_of_many_parts_once) {
    yard y = yard_open(t);
    rp_entity hills = add_hills(y), whole = add(y, RP_BODY_STATIC, RP_COLLIDER_NONE, V(0, 9, 0));
    add_cuboid_part(y, whole, RP_COLLIDER_MESH, V(7, 0, 0), V(2, 2, 2));
    add_cuboid_part(y, whole, RP_COLLIDER_CONVEX, V(3, 0, 0), V(2, 2, 2));
    run(y, 1);
    for (int i = 0; i < 4; i++) {
        float side = i % 2 ? 1 : -1, radius = i < 2 ? 0 : 0.01f;
        rp_volume volume = i < 2 ? (rp_volume){0} : rp_volume_sphere(radius);
        rp_cast cast = {.origin = V(5, 3 * side, 8),
                        .direction = V(0, -side, 0),
                        .distance = 9,
                        .volume = volume};
        rp_hit hit;
        assert_int_equal(rp_physics_cast_all(y.world, &cast, &hit, 1), 1);
        assert_entity(hit.entity, hills);
        assert_near(hit.point.y, hill_height(5, 8), 0.005);
        assert_true(hit.normal.y * side > 0.9f);

        cast.origin = V(5 + 5 * side, 9, 0);
        cast.direction = V(-side, 0, 0);
        assert_int_equal(rp_physics_cast_all(y.world, &cast, &hit, 1), 1);
        assert_entity(hit.entity, whole);
        assert_near(hit.distance, 2 - radius, 1e-3);
        assert_vec3_near(hit.normal, V(side, 0, 0), 1e-5);
    }
    yard_close(y);
}

TEST(a_bad_question_is_an_error_or_a_miss) {
    yard y = yard_open(t);
    const rp_cast good = {.origin = V(0, 1, 0), .direction = down, .distance = 5};
    assert_false(rp_physics_cast(y.world, &good, NULL)); // There are no bodies.
    add_floor(y);
    run(y, 1);
    assert_false(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, -0.1, 0), .direction = V(0, 0, 0), .distance = 5},
        NULL));
    assert_true(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, 1, 0), .direction = V(0, -1e38, 0), .distance = 5},
        NULL));
    assert_true(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, 1, 0), .direction = V(0, -1e-40, 0), .distance = 5},
        NULL));
    assert_false(rp_physics_cast(
        y.world, &(rp_cast){.origin = V(0, 1, 0), .direction = down, .distance = 1e-40f}, NULL));
    const struct {
        rp_cast cast;
        const char *says;
    } cases[] = {
        {{.origin = V(RP_NAN, 1, 0), .direction = down, .distance = 5}, "origin"},
        {{.origin = V(0, 1e30, 0), .direction = down, .distance = 5}, "origin"},
        {{.origin = V(0, 1, 0), .direction = V(0, RP_NAN, 0), .distance = 5}, "direction"},
        {{.origin = V(0, 1, 0), .direction = down, .distance = -1}, "distance"},
        {{.origin = V(0, 1, 0), .direction = down, .distance = RP_NAN}, "distance"},
        {{.origin = V(0, 1, 0), .direction = down, .distance = 5, .volume = rp_volume_sphere(0)},
         "volume"},
        {{.origin = V(0, 1, 0),
          .direction = down,
          .distance = 5,
          .volume = rp_volume_capsule(1, RP_NAN)},
         "volume"},
        {{.origin = V(0, 1, 0),
          .direction = down,
          .distance = 5,
          .volume = rp_volume_box(V(1, -1, 1), rp_quat_identity())},
         "volume"},
        {{.origin = V(0, 1, 0),
          .direction = down,
          .distance = 5,
          .volume = rp_volume_box(V(1, 1, 1), (rp_quat){.x = RP_NAN})},
         "rotation"},
        {{.origin = V(0, 1, 0),
          .direction = down,
          .distance = 5,
          .volume = {.kind = (rp_volume_kind)9}},
         "volume"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_false(rp_physics_cast(y.world, &cases[i].cast, NULL));
        assert_contains(take_diagnostic(t, RP_CODE_BAD_ARGUMENT).message, cases[i].says);
    }
    yard_close(y);
}

// A digest of many answers. The nearest hit, which skips bodies, must be the first of all hits.
static uint64_t survey(rp_world *world) {
    rp_random random = rp_random_stream(1, 2, 3);
    const rp_volume volumes[] = {{0},
                                 rp_volume_sphere(0.4f),
                                 rp_volume_capsule(0.2f, 1),
                                 rp_volume_box(V(1, 0.3, 0.5), rp_quat_from_euler(V(10, 20, 30)))};
    uint64_t digest = 0;
    size_t total = 0;
    for (int i = 0; i < 200; i++) {
        float draws[6];
        for (int j = 0; j < 6; j++) {
            draws[j] = rp_random_range(&random, -1, 1);
        }
        rp_cast cast = {.origin = V(2 + 4 * draws[0], 2 + 2 * draws[1], 2 + 4 * draws[2]),
                        .direction = V(draws[3], draws[4] - 0.5f, draws[5]),
                        .distance = 12,
                        .volume = volumes[i % 4]};
        rp_hit hits[16] = {0}, nearest;
        total += rp_physics_cast_all(world, &cast, hits, 8);
        rp_physics_cast(world, &cast, &nearest);
        assert_memory_equal(&nearest, hits, sizeof nearest);
        total += rp_physics_overlap(world, &cast, hits + 8, 8);
        digest = rp_hash_pair(digest + total, rp_hash_bytes(hits, sizeof hits));
    }
    assert_true(total > 200);
    return digest;
}

TEST(answers_are_the_same_after_a_restore_or_a_load_and_on_any_threads) {
    rp_jobs *jobs = rp_jobs_create(&t->services, 4);
    yard y = yard_open(t), threaded = yard_open_on(t, jobs), fresh = yard_open(t);
    for (int i = 0; i < 2; i++) {
        add_floor(i ? threaded : y);
        add_hills(i ? threaded : y);
        add_heap(i ? threaded : y, 64);
    }
    for (int round = 0; round < 4; round++) {
        run(y, 45);
        run(threaded, 45);
        uint64_t digest = survey(y.world), hash = rp_world_hash(y.world);
        assert_int_equal(survey(threaded.world), digest);
        assert_int_equal(rp_world_hash(threaded.world), hash);
        rp_checkpoint *checkpoint = rp_world_checkpoint(y.world);
        assert_ok(rp_world_save(y.world, test_path(t, "a.save")));
        add_heap(y, 8);
        run(y, 20);
        assert_int_not_equal(survey(y.world), digest);
        assert_ok(rp_world_restore(y.world, checkpoint));
        rp_checkpoint_destroy(checkpoint);
        assert_ok(rp_world_load(fresh.world, test_path(t, "a.save")));
        assert_int_equal(survey(y.world), digest);
        assert_int_equal(survey(fresh.world), digest);
        assert_int_equal(rp_world_hash(y.world), hash);
        assert_int_equal(rp_world_hash(fresh.world), hash);
    }
    yard_close(y);
    yard_close(threaded);
    yard_close(fresh);
    rp_jobs_destroy(jobs);
}

#define Surveyor_FIELDS(F) F(u64, digest, 0)
RP_COMPONENT(Surveyor);
#define Seen_FIELDS(F) F(u64, digest, 0)
RP_RESOURCE(Seen, .presentation = true);

static void surveyor_update(rp_context *cx, Surveyor *self) {
    self->digest = cx->tick == 30 ? survey(cx->world) : 0;
}

static void surveyor_frame(rp_frame_context *cx, const Surveyor *self) {
    (void)self;
    RP_EDIT_RESOURCE(cx->world, Seen)->digest = survey(cx->world);
}
RP_BEHAVIOUR(Surveyor, .update = surveyor_update, .frame = surveyor_frame,
             .group = RP_GROUP_PRE_PHYSICS);

TEST(hooks_and_frames_can_ask_straight_after_a_restore_and_it_changes_nothing) {
    yard y = yard_open(t);
    assert_ok(rp_world_register(y.world, &Seen_type));
    assert_ok(rp_sim_add_behaviour(y.sim, &Surveyor_behaviour));
    rp_entity surveyor = RP_SPAWN(y.world, RP_DEFAULT(Surveyor));
    add_floor(y);
    add_heap(y, 32);
    run(y, 30);
    uint64_t digest = survey(y.world);
    rp_checkpoint *checkpoint = rp_world_checkpoint(y.world);
    run(y, 20);
    uint64_t end = rp_world_hash(y.world);
    for (int draws = 0; draws < 2; draws++) {
        assert_ok(rp_world_restore(y.world, checkpoint));
        if (draws) {
            rp_sim_run_frame_hooks(y.sim, (rp_frame_context){0});
            assert_int_equal(RP_GET_RESOURCE(y.world, Seen)->digest, digest);
        }
        run(y, 1);
        assert_int_equal(RP_GET(y.world, surveyor, Surveyor)->digest, digest);
        run(y, 19);
        assert_int_equal(rp_world_hash(y.world), end);
    }
    yard_close(y);
}

TEST(a_hit_names_the_part_of_a_compound_body) {
    yard y = yard_open(t);
    rp_entity whole = add(y, RP_BODY_STATIC, RP_COLLIDER_BOX, V(0, 0, 0));
    add_cuboid_part(y, whole, RP_COLLIDER_MESH, V(4, 0, 0), V(1, 1, 1));
    const rp_entity parts[] = {whole, rp_actor_first_child(y.world, whole)};
    run(y, 1);
    for (int i = 0; i < 2; i++) {
        rp_hit hits[3];
        rp_cast cast = {.origin = V(4 * i, 3, 0), .direction = down, .distance = 9};
        assert_true(rp_physics_cast(y.world, &cast, &hits[0]));
        cast.volume = rp_volume_sphere(0.5f);
        assert_true(rp_physics_cast(y.world, &cast, &hits[1]));
        cast.origin.y = 0.7f;
        assert_int_equal(rp_physics_overlap(y.world, &cast, &hits[2], 1), 1);
        for (size_t j = 0; j < RP_COUNT(hits); j++) {
            assert_entity(hits[j].entity, whole);
            assert_entity(hits[j].part, parts[i]);
        }
    }
    yard_close(y);
}

TEST_MAIN(TEST_CASE(a_ray_finds_the_surface_of_each_shape),
          TEST_CASE(a_hit_names_the_part_of_a_compound_body),
          TEST_CASE(a_shape_stops_where_it_touches),
          TEST_CASE(a_cast_that_begins_in_a_body_hits_it_at_once),
          TEST_CASE(layers_triggers_and_an_ignored_or_dead_actor_are_passed_over),
          TEST_CASE(lists_are_in_order_and_a_short_one_keeps_the_first),
          TEST_CASE(an_overlap_goes_by_shapes_and_not_by_their_bounds),
          TEST_CASE(a_mesh_is_hit_from_both_sides_and_a_body_of_many_parts_once),
          TEST_CASE(a_bad_question_is_an_error_or_a_miss),
          TEST_CASE(answers_are_the_same_after_a_restore_or_a_load_and_on_any_threads),
          TEST_CASE(hooks_and_frames_can_ask_straight_after_a_restore_and_it_changes_nothing))
