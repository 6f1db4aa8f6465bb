// The scenery's part in the simulation: the scene's block, the sun, and emitters' clocks.
#include "present/scenery/emitters.h"
#include "reprise/scene.h"

#include "present/stage.h"

#define SCENE(environment, actors) \
    "{'kind': 'reprise.scene', 'version': 1,\n'environment': " environment ",\n'actors': [" actors \
    "]}"
#define LIGHTS "{'id': 'sun', 'archetype': 'light'}, {'id': 'moon', 'archetype': 'light'}"

static rp_sim *make_sim(test *t) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    require(sim);
    assert_ok(rp_present_install(rp_sim_world(sim)));
    assert_ok(rp_scenery_install(sim));
    return sim;
}

static rp_status load(rp_sim *sim, const char *text) {
    char json[2048];
    size_t length = strlen(text);
    require(length < sizeof json);
    for (size_t i = 0; i < length; i++) {
        json[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return rp_scene_load_text(rp_sim_world(sim), "scene.json", json, length, NULL);
}

static void run(rp_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(sim));
    }
}

static const rp_light *light_of(rp_world *world, const char *id) {
    const rp_light *light = RP_GET(world, rp_actor_find(world, id), rp_light);
    require(light);
    return light;
}

static void assert_shines_from(rp_world *world, const char *id, rp_vec3 towards) {
    rp_quat rotation = rp_actor_world_transform(world, rp_actor_find(world, id)).rotation;
    assert_near(rp_vec3_length(rp_vec3_add(rp_quat_forward(rotation), towards)), 0);
}

TEST(the_sun_is_where_almanacs_have_it) {
    // The first is the worked example of NREL's Solar Position Algorithm. The others follow from
    // the tilt of the Earth and the equation of time. Azimuths go clockwise from north.
    static const struct {
        double time;
        int32_t day;
        float latitude, longitude, offset, north, elevation, azimuth;
    } cases[] = {
        {12.50833, 290, 39.742476f, -105.1786f, -7, 0, 39.888f, 194.340f},
        {12.03, 172, 51.48f, 0, 0, 0, 61.96f, 180},       // Greenwich at midsummer noon.
        {11.967, 355, 51.48f, 0, 0, 0, 15.08f, 180},      // And at midwinter.
        {11.95, 172, -33.87f, 151.21f, 10, 0, 32.69f, 0}, // Sydney sees it in the north.
        {0.03, 172, 78, 0, 0, 0, 11.44f, 0},              // The midnight sun.
        {6.125, 79, 0, 0, 0, 0, 0, 90},                   // An equinox's sunrise is due east.
        {6.125, 79, 0, 0, 0, 90, 0, 0},                   // With north at -X, east is -Z.
    };
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        rp_atmosphere *air = RP_EDIT_RESOURCE(world, rp_atmosphere);
        air->time_of_day = cases[i].time;
        air->day_of_year = cases[i].day;
        air->latitude_degrees = cases[i].latitude;
        air->longitude_degrees = cases[i].longitude;
        air->utc_offset_hours = cases[i].offset;
        air->world_north_degrees = cases[i].north;
        rp_vec3 known = rp_quat_forward(
            rp_quat_from_euler(rp_vec3_make(cases[i].elevation, -cases[i].azimuth, 0)));
        float degrees = rp_vec3_distance(rp_atmosphere_bodies(world).sun, known) * 57.3f;
        if (!(degrees < 0.3f)) {
            fail_msg("case %zu is %f degrees off", i, (double)degrees);
        }
    }
    rp_sky_bodies bodies = rp_atmosphere_bodies(world);
    assert_near(rp_vec3_dot(bodies.sun, bodies.moon), -1);
    rp_sim_destroy(sim);
}

TEST(a_scene_sets_the_environment_and_its_lights_before_any_tick) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(load(
        sim, SCENE("{'source': 'atmosphere', 'skybox': {'primary': 'asset://./textures/studio', "
                   "'secondary': null, 'color': [1, 1, 1, 1], 'blend': 0}, 'atmosphere': {"
                   "'time_of_day': 8.5, 'day_of_year': 172, 'latitude_degrees': 44.5, "
                   "'longitude_degrees': 8.9, 'utc_offset_hours': 2, 'world_north_degrees': 82, "
                   "'sun_light_id': 'sun', 'moon_light_id': null, "
                   "'aerial_perspective_distance_scale': 1, 'aerial_perspective_strength': 1}}",
                   "{'id': 'sun', 'archetype': 'light', 'parent_id': 'rig'}, "
                   "{'id': 'rig', 'transform': {'rotation_euler': [10, 70, 5]}}, "
                   "{'id': 'a', 'archetype': '_particle'}, {'id': 'b', 'archetype': '_script'}")));
    assert_int_equal(t->diagnostic_count, 0);
    assert_string_equal(rp_asset_address(world, RP_GET_RESOURCE(world, rp_skybox)->primary),
                        "asset://./textures/studio");
    assert_shines_from(world, "sun", rp_atmosphere_bodies(world).sun);
    assert_true(light_of(world, "sun")->intensity > 0.9f);
    assert_true(RP_HAS(world, rp_actor_find(world, "a"), rp_particles));

    assert_ok(load(sim, SCENE("{'source': 'skybox'}", "{'id': 'added'}")));
    assert_int_equal(take_diagnostic(t, RP_CODE_IGNORED_KEY).line, 2);
    assert_int_equal(RP_GET_RESOURCE(world, rp_environment)->source, RP_SKY_ATMOSPHERE);
    rp_sim_destroy(sim);
}

TEST(a_wrong_environment_is_placed_and_changes_nothing) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_scene_register(world));
    uint64_t hash = rp_world_hash(world);
    assert_int_equal(load(sim, SCENE("{'source': 'clouds', 'atmosphere': {'time_of_day': 7,\n"
                                     "'latitude_degrees': 91, 'latitude': 3}}",
                                     "")),
                     RP_BAD_INPUT);
    assert_contains(t->diagnostics[0].message, "atmosphere");
    assert_int_equal(take_diagnostic(t, RP_CODE_OUT_OF_RANGE).line > 1, true);
    assert_int_equal(take_diagnostic(t, RP_CODE_UNKNOWN_KEY).line, 3);
    test_forget_diagnostics(t);
    assert_int_equal(rp_world_hash(world), hash);

    assert_ok(load(sim, SCENE("{'source': 'atmosphere', 'atmosphere': {'sun_light_id': 'sol',\n"
                              "'moon_light_id': 'rock'}}",
                              "{'id': 'rock'}")));
    assert_contains(take_diagnostic(t, RP_CODE_BAD_SCENERY).message, "no actor has the id \"sol\"");
    assert_contains(take_diagnostic(t, RP_CODE_BAD_SCENERY).message, "\"rock\" has no light");
    run(sim, 1);
    rp_sim_destroy(sim);
}

TEST(time_runs_through_dusk_into_the_next_year) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(
        load(sim, SCENE("{'source': 'atmosphere', 'atmosphere': {'day_of_year': 365, "
                        "'time_speed': 14400, 'sun_light_id': 'sun', 'moon_light_id': 'moon'}}",
                        LIGHTS)));
    rp_light noon = *light_of(world, "sun");
    assert_true(light_of(world, "moon")->intensity == 0);
    run(sim, 60);
    const rp_light *dusk = light_of(world, "sun");
    assert_true(dusk->intensity > 0 && dusk->intensity < noon.intensity);
    assert_true(dusk->color.b < 0.6f * noon.color.b);
    run(sim, 135);
    const rp_atmosphere *air = RP_GET_RESOURCE(world, rp_atmosphere);
    assert_near((float)air->time_of_day, 1);
    assert_int_equal(air->day_of_year, 1);
    assert_true(light_of(world, "sun")->intensity == 0 &&
                light_of(world, "moon")->intensity > 0.1f);
    assert_shines_from(world, "moon", rp_atmosphere_bodies(world).moon);

    rp_atmosphere *edited = RP_EDIT_RESOURCE(world, rp_atmosphere);
    edited->moon_light_id = edited->sun_light_id;
    run(sim, 1);
    assert_shines_from(world, "sun", rp_atmosphere_bodies(world).moon);

    edited = RP_EDIT_RESOURCE(world, rp_atmosphere);
    edited->time_of_day = edited->moon_phase = (double)NAN;
    edited->latitude_degrees = edited->haziness = edited->sun_intensity = NAN;
    edited->time_speed = edited->world_north_degrees = INFINITY;
    edited->day_of_year = INT32_MAX;
    run(sim, 2);
    assert_near(rp_vec3_length(rp_atmosphere_bodies(world).sun), 1);
    assert_true(isfinite(light_of(world, "sun")->intensity));
    rp_sim_destroy(sim);
}

static void play(rp_sim *sim, int from, int to) {
    rp_world *world = rp_sim_world(sim);
    rp_entity jet = rp_actor_find(world, "jet");
    for (int i = from; i < to; i++) {
        RP_EDIT(world, jet, rp_transform)->position.x = (float)i / 10;
        RP_EDIT(world, jet, rp_particles)->rate = (float)(i % 50);
        if (i % 25 == 0) {
            assert_false(rp_entity_is_null(rp_particles_burst(world, jet, (rp_vec3){1, 2, 3}, 9)));
        }
        run(sim, 1);
    }
}

TEST(a_restore_in_the_middle_ends_on_the_same_hash) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(
        load(sim, SCENE("{'source': 'atmosphere', 'atmosphere': {'time_speed': 20000, "
                        "'sun_light_id': 'sun', 'moon_light_id': 'moon'}}",
                        LIGHTS ", {'id': 'jet', 'components': {'particles': {'lifetime': 0.5, "
                               "'burst': 3, 'burst_interval': 0.3}}}")));
    play(sim, 0, 60);
    rp_checkpoint *middle = rp_world_checkpoint(world);
    assert_ok(rp_world_save(world, test_path(t, "middle.save")));
    play(sim, 60, 170);
    uint64_t hash = rp_world_hash(world);
    assert_int_equal(rp_actor_count(world), 4); // Every burst but the last has gone.
    assert_ok(rp_world_restore(world, middle));
    play(sim, 60, 170);
    assert_int_equal(rp_world_hash(world), hash);

    rp_sim *other = make_sim(t);
    assert_ok(rp_scene_register(rp_sim_world(other)));
    assert_ok(rp_world_load(rp_sim_world(other), test_path(t, "middle.save")));
    play(other, 60, 170);
    assert_int_equal(rp_world_hash(rp_sim_world(other)), hash);
    rp_sim_destroy(other);
    rp_sim_destroy(sim);
}

TEST(a_steady_emitter_keeps_only_its_clock) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    rp_entity fire = rp_actor_spawn(world, &(rp_actor_desc){.archetype = "particles"});
    run(sim, 300);
    assert_int_equal(RP_GET(world, fire, rp_trail)->count, 1);
    assert_near((float)RP_GET(world, fire, rp_particles)->time, 5);
    assert_ok(rp_time_set_scale(world, 0));
    run(sim, 10);
    assert_near((float)RP_GET(world, fire, rp_particles)->time, 5);

    rp_entity plain = rp_actor_spawn(world, &(rp_actor_desc){.id = "plain"});
    assert_true(rp_entity_is_null(rp_particles_burst(world, plain, (rp_vec3){0}, 1)));
    assert_contains(take_diagnostic(t, RP_CODE_BAD_SCENERY).message, "\"plain\"");
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(the_sun_is_where_almanacs_have_it),
          TEST_CASE(a_scene_sets_the_environment_and_its_lights_before_any_tick),
          TEST_CASE(a_wrong_environment_is_placed_and_changes_nothing),
          TEST_CASE(time_runs_through_dusk_into_the_next_year),
          TEST_CASE(a_restore_in_the_middle_ends_on_the_same_hash),
          TEST_CASE(a_steady_emitter_keeps_only_its_clock))
