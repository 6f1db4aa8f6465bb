// Particles and zones, as frames have them.
#include "reprise/scenery.h"

#include "stage.h"

static stage open_scenery(test *t) {
    stage s = open_stage(t);
    assert_ok(rp_scenery_install(s.sim));
    add_actor(s, "camera", 0, 0, 30);
    return s;
}

/// Its particles are all alike, and stay where they are born.
static rp_entity add_emitter(stage s) {
    rp_entity emitter = add_actor(s, "particles", 0, 0, 0);
    rp_particles *fields = RP_EDIT(s.world, emitter, rp_particles);
    fields->rate = 30;
    fields->lifetime = 1;
    fields->velocity = (rp_vec3){0};
    fields->variation = fields->spread = fields->fade_in = 0;
    fields->end_color.a = 1;
    return emitter;
}

static void run(stage s, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tick(s);
    }
}

static size_t count(stage s) {
    return publish(s, 1)->scenery.particles.count;
}

static size_t count_at(stage s, rp_tier effects) {
    rp_graphics graphics = rp_graphics_preset(RP_QUALITY_HIGH);
    graphics.effects = effects;
    assert_ok(rp_presenter_publish(
        s.presenter,
        (rp_publish_desc){.alpha = 1, .width = 64, .height = 64, .graphics = &graphics}));
    return rp_mailbox_take(rp_presenter_mailbox(s.presenter))->scenery.particles.count;
}

TEST(particles_come_at_their_rate_and_in_bursts_and_outlive_the_emitting) {
    stage s = open_scenery(t);
    rp_entity emitter = add_emitter(s);
    run(s, 31);
    assert_int_equal(count(s), 16);
    run(s, 90);
    assert_int_equal(count(s), 30);
    RP_EDIT(s.world, emitter, rp_particles)->is_emitting = false;
    run(s, 31);
    assert_in_range(count(s), 14, 16);
    RP_EDIT(s.world, emitter, rp_particles)->extra_burst = 100;
    run(s, 45);
    assert_int_equal(count(s), 100);
    assert_int_equal(count_at(s, RP_TIER_LOW), 50);
    assert_int_equal(count_at(s, RP_TIER_OFF), 0);
    run(s, 20);
    assert_int_equal(count(s), 0);

    rp_particles *fields = RP_EDIT(s.world, emitter, rp_particles);
    fields->is_emitting = fields->prewarm = true;
    fields->burst = 7;
    fields->burst_interval = 0.4f;
    fields->time = 0;
    assert_in_range(count(s), 36, 37);
    run(s, 55);
    assert_in_range(count(s), 50, 51);
    RP_EDIT(s.world, emitter, rp_particles)->sleep_distance = 29;
    assert_int_equal(count(s), 0);
    close_stage(s);
}

TEST(a_particle_flies_as_gravity_and_drag_have_it) {
    stage s = open_scenery(t);
    rp_entity emitter = add_emitter(s);
    rp_particles *fields = RP_EDIT(s.world, emitter, rp_particles);
    fields->rate = 0;
    fields->burst = 1;
    fields->velocity = (rp_vec3){4, 3, 0};
    fields->gravity = (rp_vec3){0, -10, 0};
    fields->end_size = 1.25f;
    run(s, 30);
    rp_drawn_particle one = publish(s, 1)->scenery.particles.items[0];
    assert_near(one.position.x, 2);
    assert_near(one.position.y, 0.25f);
    assert_near(one.size, 0.75f);
    assert_near(publish(s, 0.5f)->scenery.particles.items[0].position.x, 2 - 2.0f / 60);
    RP_EDIT(s.world, emitter, rp_particles)->drag = 2;
    one = publish(s, 1)->scenery.particles.items[0];
    assert_near(one.position.x, 1.26424f);
    assert_near(one.position.y, 0.02848f);
    close_stage(s);
}

static void swing(stage s, rp_entity emitter, int from, int to) {
    for (int i = from; i < to; i++) {
        float angle = (float)i / 30;
        RP_EDIT(s.world, emitter, rp_transform)->position =
            (rp_vec3){5 * cosf(angle), 5 * sinf(angle), 0};
        tick(s);
    }
}

TEST(a_trail_follows_its_emitter_and_is_the_same_after_a_rewind) {
    stage s = open_scenery(t);
    rp_entity emitter = add_emitter(s);
    swing(s, emitter, 0, 150);
    const rp_frame_scenery *scenery = &publish(s, 1)->scenery;
    rp_drawn_particle kept[31];
    size_t kept_count = scenery->particles.count;
    require(kept_count >= 29 && kept_count <= 31);
    memcpy(kept, scenery->particles.items, kept_count * sizeof *kept);
    float farthest = 0;
    rp_vec3 head = RP_GET(s.world, emitter, rp_transform)->position;
    for (size_t i = 0; i < kept_count; i++) {
        assert_true(fabsf(rp_vec3_length(kept[i].position) - 5) < 0.02f);
        farthest = fmaxf(farthest, rp_vec3_distance(kept[i].position, head));
    }
    assert_true(farthest > 8 && farthest < 8.5f); // The chord of two radians.

    rp_checkpoint *middle = rp_world_checkpoint(s.world);
    swing(s, emitter, 150, 300);
    assert_ok(rp_world_restore(s.world, middle));
    assert_ok(rp_presenter_cut(s.presenter));
    scenery = &publish(s, 1)->scenery;
    assert_int_equal(scenery->particles.count, kept_count);
    assert_memory_equal(scenery->particles.items, kept, kept_count * sizeof *kept);

    RP_EDIT(s.world, emitter, rp_particles)->space = RP_PARTICLES_IN_ACTOR;
    assert_near(rp_vec3_distance(publish(s, 1)->scenery.particles.items[3].position, head), 0);
    close_stage(s);
}

TEST(any_value_in_any_field_gives_a_bounded_frame_of_finite_numbers) {
    static const float values[] = {NAN, INFINITY, -INFINITY, -1, 3e38f, 0};
    stage s = open_scenery(t);
    rp_entity emitter = add_emitter(s);
    rp_particles usual = *RP_GET(s.world, emitter, rp_particles);
    const rp_type *type = rp_world_find_type(s.world, "particles");
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        bool is_float = field->kind == RP_KIND_F32 || field->kind == RP_KIND_VEC3 ||
                        field->kind == RP_KIND_COLOR;
        for (size_t i = 0; is_float && i < RP_COUNT(values); i++) {
            rp_particles *fields = RP_EDIT(s.world, emitter, rp_particles);
            *fields = usual;
            fields->prewarm = true;
            memcpy((char *)fields + field->offset, &values[i], sizeof(float));
            run(s, 2);
            const rp_frame_scenery *scenery = &publish(s, 0.5f)->scenery;
            assert_true(scenery->particles.count <= RP_MAX_PARTICLES + 1);
            for (size_t j = 0; j < scenery->particles.count; j++) {
                const rp_drawn_particle *one = &scenery->particles.items[j];
                require(isfinite(rp_vec3_length(one->position) + rp_vec3_length(one->streak) +
                                 one->size + one->angle));
            }
        }
    }
    close_stage(s);
}

TEST(zones_blend_by_distance_and_priority_and_leave_what_they_do_not_set) {
    stage s = open_scenery(t);
    rp_entity cave = add_actor(s, "visual_zone", 0, 0, 30);
    rp_visual_zone *zone = RP_EDIT(s.world, cave, rp_visual_zone);
    zone->shape = RP_SCENERY_BOX;
    zone->priority = 1;
    zone->exposure = -2;
    zone->ambient = 0.5f;
    zone->haze_distance = 10;
    zone = RP_EDIT(s.world, add_actor(s, "visual_zone", 900, 0, 0), rp_visual_zone);
    zone->exposure = 1;
    zone->saturation = 0;
    zone->weight = 0.5f;
    tick(s);
    const rp_frame_scenery *scenery = &publish(s, 1)->scenery;
    assert_near(scenery->look.exposure, -2);
    assert_near(scenery->look.saturation, -0.5f);
    assert_near(scenery->sky.ambient, 0.5f);
    assert_near(scenery->sky.haze_density, 0.1f);

    for (rp_scenery_shape shape = RP_SCENERY_BOX; shape <= RP_SCENERY_SPHERE; shape++) {
        RP_EDIT(s.world, cave, rp_visual_zone)->shape = (int32_t)shape;
        *RP_EDIT(s.world, cave, rp_transform) =
            (rp_transform){{11, 0, 30}, rp_quat_from_euler((rp_vec3){0, 90, 0}), {1, 1, 2}};
        tick(s);
        assert_near(publish(s, 1)->scenery.look.exposure, -0.75f);
    }
    RP_EDIT(s.world, cave, rp_visual_zone)->resets = true;
    assert_near(publish(s, 1)->scenery.look.saturation, -0.25f);
    RP_EDIT(s.world, cave, rp_visual_zone)->blend_distance = 0;
    assert_near(publish(s, 1)->scenery.look.exposure, 0.5f);
    close_stage(s);
}

TEST(a_scene_with_no_lights_gets_the_atmosphere_s_sun_or_moon) {
    stage s = open_scenery(t);
    RP_EDIT_RESOURCE(s.world, rp_environment)->source = RP_SKY_ATMOSPHERE;
    rp_frame_light light = publish(s, 1)->sun;
    assert_near(rp_vec3_distance(light.position, rp_atmosphere_bodies(s.world).sun), 0);
    RP_EDIT_RESOURCE(s.world, rp_atmosphere)->time_of_day = 0;
    light = publish(s, 1)->sun;
    assert_near(rp_vec3_distance(light.position, rp_atmosphere_bodies(s.world).moon), 0);
    assert_near(light.intensity, 0.12f);
    RP_EDIT_RESOURCE(s.world, rp_atmosphere)->moon_phase = 0;
    assert_near(publish(s, 1)->sun.intensity, 0);
    close_stage(s);
}

TEST_MAIN(TEST_CASE(a_scene_with_no_lights_gets_the_atmosphere_s_sun_or_moon),
          TEST_CASE(particles_come_at_their_rate_and_in_bursts_and_outlive_the_emitting),
          TEST_CASE(a_particle_flies_as_gravity_and_drag_have_it),
          TEST_CASE(a_trail_follows_its_emitter_and_is_the_same_after_a_rewind),
          TEST_CASE(any_value_in_any_field_gives_a_bounded_frame_of_finite_numbers),
          TEST_CASE(zones_blend_by_distance_and_priority_and_leave_what_they_do_not_set))
