// The members of swarms in published frames.
#include "reprise/swarm.h"
#include "stage.h"
#include "world/engine.h"

#define Bird_FIELDS(F) \
    F(vec3, position, {0, 0, -10}) \
    F(vec3, velocity, {0}) \
    F(f32, size, 1) F(u32, color, 0x102030) F(bool, shown, true)

static void fly(rp_context *cx, rp_swarm *birds);
RP_SWARM(Bird, .capacity = 100, .integrate = fly,
         .drawn = {.position = "position",
                   .velocity = "velocity",
                   .rotation = "velocity",
                   .scale = "size",
                   .color = "color",
                   .visible = "shown"});

static void fly(rp_context *cx, rp_swarm *birds) {
    rp_vec3 *positions = RP_EDIT_COLUMN(birds, Bird, position);
    const rp_vec3 *velocities = RP_COLUMN(birds, Bird, velocity);
    for (uint32_t i = 0; i < rp_swarm_count(birds); i++) {
        positions[i] = rp_vec3_add(positions[i], rp_vec3_scale(velocities[i], cx->dt));
    }
}

#define Crab_FIELDS(F) \
    F(vec2, place, {2, -10}) \
    F(f32, heading, 1.5707963f) F(vec3, shape, {1, 2, 3}) F(color, paint, {1, 0, 0, 1})
RP_SWARM(Crab, .capacity = 100,
         .drawn = {.position = "place",
                   .rotation = "heading",
                   .scale = "shape",
                   .color = "paint",
                   .mesh = RP_MESH_CUBE});

static rp_swarm *add_swarm(stage s, const rp_swarm_desc *desc, size_t count) {
    add_actor(s, "camera", 0, 0, 0);
    assert_ok(rp_sim_add_swarm(s.sim, desc));
    rp_swarm *swarm = rp_swarm_get(s.world, desc);
    rp_swarm_spawn_many(swarm, NULL, count);
    rp_swarm_edit_look(swarm)->casts_shadow = true;
    return swarm;
}

TEST(a_member_is_drawn_by_its_fields_and_the_look) {
    stage s = open_stage(t);
    rp_swarm_look *look = rp_swarm_edit_look(add_swarm(s, &Crab_swarm, 1));
    look->offset.y = 1;
    look->scale.x = 0.5f;
    look->metallic = 1;
    uint64_t hash = rp_world_hash(s.world);
    rp_drawn_instance crab = only(publish(s, 1), RP_MESH_SHAPE_CUBE);
    assert_memory_equal(&crab.transform.position, (&(rp_vec3){2, 1, -10}), sizeof(rp_vec3));
    assert_memory_equal(&crab.transform.scale, (&(rp_vec3){0.5f, 2, 3}), sizeof(rp_vec3));
    assert_near(rp_quat_forward(crab.transform.rotation).x, -1);
    assert_true(crab.color[0] == 255 && crab.color[1] == 0 && crab.metallic == 255);
    assert_int_equal(rp_world_hash_afresh(s.world), hash);

    look->mesh = rp_asset_make(s.world, "asset://./models/crab");
    assert_int_equal(batch_of(publish(s, 1), RP_MESH_SHAPE_CUBE)->subject.coat,
                     RP_COAT_MISSING_MESH);
    look->is_visible = false;
    assert_int_equal(count_instances(publish(s, 1), RP_PASSES_BOTH), 0);
    close_stage(s);
}

TEST(far_members_are_dots_and_hidden_retired_unseen_or_unsound_ones_are_left_out) {
    stage s = open_stage(t);
    rp_swarm *birds = add_swarm(s, &Bird_swarm, 9);
    rp_vec3 *positions = RP_EDIT_COLUMN(birds, Bird, position);
    positions[1].z = -200;
    positions[2].z = 900;
    positions[3].x = NAN;
    positions[4].z = -INFINITY;
    RP_EDIT_COLUMN(birds, Bird, size)[5] = NAN;
    RP_EDIT_COLUMN(birds, Bird, size)[6] = INFINITY;
    RP_EDIT_COLUMN(birds, Bird, shown)[7] = false;
    rp_swarm_retire(birds, 8);
    const rp_frame *frame = publish(s, 1);
    assert_int_equal(only(frame, RP_MESH_SHAPE_GEM).color[2], 0x30);
    assert_int_equal(count_instances(frame, RP_PASSES_VIEW), 0);
    require(frame->dots.count == 1);
    rp_dot dot = frame->dots.items[0];
    assert_true(dot.position.z == -200 && dot.radius == 0.5f && dot.color[0] == 0x10);

    rp_swarm_edit_look(birds)->dot_size = 0;
    assert_int_equal(publish(s, 1)->dots.count, 0);
    close_stage(s);
}

static float shown_x(stage s, float alpha) {
    return only(publish(s, alpha), RP_MESH_SHAPE_GEM).transform.position.x;
}

TEST(members_move_smoothly_in_a_rewind_and_at_any_time_scale_but_not_after_a_cut) {
    stage s = open_stage(t);
    RP_EDIT_COLUMN(add_swarm(s, &Bird_swarm, 1), Bird, velocity)[0].x = 60;
    tick(s);
    rp_checkpoint *first = rp_world_checkpoint(s.world);
    assert_near(shown_x(s, 0.25f), 0.25f);
    tick(s);
    tick(s);
    assert_near(shown_x(s, 1), 3);
    assert_near(rp_quat_forward(only(publish(s, 1), RP_MESH_SHAPE_GEM).transform.rotation).x, 1);

    assert_ok(rp_world_restore(s.world, first));
    assert_ok(rp_presenter_step(s.presenter));
    assert_near(shown_x(s, 0), 3);
    assert_near(shown_x(s, 0.75f), 1.5f);
    assert_ok(rp_sim_tick(s.sim));
    assert_ok(rp_presenter_cut(s.presenter));
    assert_near(shown_x(s, 0), 2);

    assert_ok(rp_time_set_scale(s.world, 0.5f));
    tick(s);
    assert_near(shown_x(s, 0.5f), 2.25f);
    assert_ok(rp_time_set_scale(s.world, 0));
    tick(s);
    assert_near(shown_x(s, 0.5f), 2.5f);
    close_stage(s);
}

TEST_MAIN(TEST_CASE(a_member_is_drawn_by_its_fields_and_the_look),
          TEST_CASE(far_members_are_dots_and_hidden_retired_unseen_or_unsound_ones_are_left_out),
          TEST_CASE(members_move_smoothly_in_a_rewind_and_at_any_time_scale_but_not_after_a_cut))
