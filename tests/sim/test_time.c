// The time scale, extra clocks and tick rates.
#include "reprise/lod.h"
#include "sim/stage.h"

#include <math.h>

RP_CLOCK(fast, .rate = 500, .phase = RP_CLOCK_PHYSICS);
RP_CLOCK(slow, .rate = 50);
RP_CLOCK(urgent, .rate = 25, .priority = 1);
RP_CLOCK(sensors, .rate = 100, .phase = RP_CLOCK_ACQUISITION, .priority = -1);

#define Tally_FIELDS(F) \
    F(u32, calls, 0) F(f64, seconds, 0) F(f64, unscaled, 0) F(f64, time, 0) F(u32, drawn, 0)

#define TALLYING(T, label, hook, ...) \
    RP_COMPONENT(T); \
    static void T##_hook(rp_context *cx, T *self) { \
        uint32_t drawn = rp_random_u32(rp_context_random(cx)); \
        assert_int_not_equal(drawn, self->drawn); \
        *self = (T){self->calls + 1, self->seconds + cx->dt, self->unscaled + cx->unscaled_dt, \
                    cx->time, drawn}; \
        log_add(label); \
    } \
    RP_BEHAVIOUR(T, .hook = T##_hook, __VA_ARGS__)

#define Plain_FIELDS Tally_FIELDS
#define Fixed_FIELDS Tally_FIELDS
#define Fast_FIELDS Tally_FIELDS
#define Slow_FIELDS Tally_FIELDS
#define Urgent_FIELDS Tally_FIELDS
#define Sensor_FIELDS Tally_FIELDS
#define Third_FIELDS Tally_FIELDS
#define Far_FIELDS Tally_FIELDS
TALLYING(Plain, "p", update);
TALLYING(Fixed, "x", fixed_update);
TALLYING(Fast, "f", fixed_update, .clock = "fast");
TALLYING(Slow, "S", fixed_update, .clock = "slow");
TALLYING(Urgent, "U", fixed_update, .clock = "urgent");
TALLYING(Sensor, "A", fixed_update, .clock = "sensors");
TALLYING(Third, "3", late_update, .every = 3);
TALLYING(Far, "d", update, .by_distance = true);
RP_MODULE(times);

#define EXPECT(ticks, expected) \
    assert_string_equal(run_thrice(t, sim, &times_module, ticks), expected)

TEST(the_scale_changes_dt_and_leaves_the_fixed_step) {
    rp_sim *sim = sim_of(t, &times_module);
    rp_world *world = rp_sim_world(sim);
    rp_entity e = RP_SPAWN(world, RP_DEFAULT(Plain), RP_DEFAULT(Fixed));
    rp_time_set_scale(world, 0.5f);
    EXPECT(4, "pxppxp");
    rp_time_set_scale(world, NAN);
    EXPECT(2, "pp");
    RP_EDIT_RESOURCE(world, rp_time)->scale = -3;
    EXPECT(1, "p");
    rp_time_set_scale(world, 2);
    EXPECT(1, "xxp");
    assert_float_equal(RP_GET(world, e, Plain)->seconds, 4.0 / 60, 1e-7);
    assert_float_equal(RP_GET(world, e, Plain)->unscaled, 8.0 / 60, 1e-7);
    assert_true(RP_GET(world, e, Plain)->time == 4.0 / 60);
    assert_float_equal(RP_GET(world, e, Fixed)->seconds, 4.0 / 60, 1e-7);
    rp_sim_destroy(sim);
}

TEST(clocks_interleave_by_time_then_phase_then_priority_and_never_drift) {
    rp_sim *sim = sim_of(t, &times_module);
    rp_world *world = rp_sim_world(sim);
    rp_entity e =
        RP_SPAWN(world, RP_DEFAULT(Fast), RP_DEFAULT(Slow), RP_DEFAULT(Urgent), RP_DEFAULT(Sensor));
    EXPECT(1, "ffffAffff");
    EXPECT(2, "fASfffffAfffffAUSfffffAf");
    run(sim, 60 * 100 - 3);
    assert_int_equal(RP_GET(world, e, Fast)->calls, 50000);
    assert_int_equal(RP_GET(world, e, Slow)->calls, 5000);
    assert_true(RP_GET(world, e, Urgent)->time == 100);
    assert_float_equal(RP_GET(world, e, Fast)->seconds, 100, 1e-4);
    rp_sim_destroy(sim);
}

RP_MARKER(Lost);
static rp_hooks lost_hooks(void) {
    return (rp_hooks){.clock = "fsat"};
}

TEST(bad_clocks_are_refused) {
    rp_sim *sim = sim_of(t, &times_module);
    const rp_extra_clock clocks[] = {{"fast", 1, 0, 0}, {"still", 0, 0, 0}, {"a", 1, 0, 0},
                                     {"b", 1, 0, 0},    {"c", 1, 0, 0},     {"d", 1, 0, 0},
                                     {"ninth", 1, 0, 0}};
    for (size_t i = 0; i < RP_COUNT(clocks); i++) {
        assert_int_equal(rp_sim_add_clock(sim, &clocks[i]), i < 2 || i == 6 ? RP_BAD_INPUT : RP_OK);
    }
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "twice");
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, ".rate");
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "at most 8");
    assert_ok(rp_sim_add_behaviour(sim, &(rp_behaviour){&Lost_type, lost_hooks}));
    assert_int_equal(rp_sim_tick(sim), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "\"fast\"");
    rp_sim_destroy(sim);
}

TEST(a_paced_hook_gets_the_time_that_really_passed_and_ticks_share_the_load) {
    rp_sim *sim = sim_of(t, &times_module);
    rp_world *world = rp_sim_world(sim);
    rp_entity actors[90];
    for (size_t i = 0; i < RP_COUNT(actors); i++) {
        actors[i] = spawn(world, NULL, NULL, RP_DEFAULT(Third));
        rp_actor_spawn(world, NULL); // With these, all have the same index modulo 3.
        rp_actor_spawn(world, NULL);
    }
    for (int tick = 0; tick < 10; tick++) {
        rp_time_set_scale(world, (float)(tick % 4) / 2);
        assert_in_range(strlen(run_thrice(t, sim, &times_module, 1)), 28, 32);
    }
    for (size_t i = 0; i < RP_COUNT(actors); i++) {
        const Third *third = RP_GET(world, actors[i], Third);
        assert_float_equal(third->seconds, third->time, 1e-7);
        assert_in_range((int)(third->unscaled * 60 + 0.5), 8, 10);
    }
    // Time spent inactive is not handed over later.
    rp_time_set_scale(world, 1);
    rp_actor_set_active(world, actors[0], false);
    run(sim, 100);
    *RP_EDIT(world, actors[0], Third) = (Third){0};
    rp_actor_set_active(world, actors[0], true);
    run(sim, 3);
    assert_int_equal(RP_GET(world, actors[0], Third)->calls, 1);
    assert_true(RP_GET(world, actors[0], Third)->seconds < 3.01 / 60);
    rp_sim_destroy(sim);
}

static rp_entity spawn_far(rp_world *world, float x) {
    rp_entity actor = spawn(world, NULL, NULL, RP_DEFAULT(Far));
    RP_EDIT(world, actor, rp_transform)->position.x = x;
    return actor;
}

TEST(distance_sets_the_rate_within_the_budget_and_a_manual_one_sticks) {
    rp_sim *sim = sim_of(t, &times_module);
    rp_world *world = rp_sim_world(sim);
    rp_entity actors[] = {spawn_far(world, 29), spawn_far(world, 30), spawn_far(world, 100),
                          spawn_far(world, 500)};
    rp_lod_settings *settings = RP_EDIT_RESOURCE(world, rp_lod_settings);
    settings->focus = rp_actor_spawn(world, NULL);
    settings->budget = 3;
    run_thrice(t, sim, &times_module, 1);
    assert_int_equal(rp_lod_band(world, actors[2]), 2);
    assert_int_equal(rp_lod_band(world, actors[3]), 0);
    run(sim, 1);
    uint32_t before[4];
    for (uint32_t band = 0; band < 4; band++) {
        before[band] = RP_GET(world, actors[band], Far)->calls;
    }
    run_thrice(t, sim, &times_module, 80);
    for (uint32_t band = 0; band < 4; band++) {
        const Far *far = RP_GET(world, actors[band], Far);
        assert_int_equal(rp_lod_band(world, actors[band]), band);
        assert_int_equal(far->calls - before[band], 80 >> band);
        assert_float_equal(far->seconds, far->time, 1e-6);
    }
    assert_ok(rp_lod_set_distance(world, actors[3], 1));
    run_thrice(t, sim, &times_module, 4);
    assert_int_equal(rp_lod_band(world, actors[3]), 0);
    assert_ok(rp_lod_release(world, actors[3]));
    RP_EDIT_RESOURCE(world, rp_lod_settings)->automatic = false;
    run(sim, 4);
    assert_int_equal(rp_lod_band(world, actors[3]), 0);
    RP_EDIT_RESOURCE(world, rp_lod_settings)->automatic = true;
    run(sim, 2);
    assert_int_equal(rp_lod_band(world, actors[3]), 3);
    assert_int_equal(rp_lod_set_distance(world, actors[0], NAN), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    assert_int_equal(rp_lod_set_distance(world, (rp_entity){0}, 1), RP_DEAD_HANDLE);
    rp_sim_destroy(sim);
}

TEST(an_actor_that_keeps_changing_bands_still_updates) {
    rp_sim *sim = sim_of(t, &times_module);
    rp_world *world = rp_sim_world(sim);
    rp_entity actor = spawn_far(world, 0);
    rp_lod_settings *settings = RP_EDIT_RESOURCE(world, rp_lod_settings);
    settings->intervals[0] = 2;
    settings->intervals[3] = 1000;
    uint32_t turn = (uint32_t)strlen(run(sim, 1)) ? 0 : 1;
    *RP_EDIT(world, actor, Far) = (Far){0};
    for (uint32_t tick = 1; tick <= 40; tick++) { // Near only when it is not its turn.
        rp_lod_set_distance(world, actor, tick % 2 != turn ? 0 : 1000);
        run(sim, 1);
    }
    assert_in_range(RP_GET(world, actor, Far)->calls, 9, 10);
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(the_scale_changes_dt_and_leaves_the_fixed_step),
          TEST_CASE(clocks_interleave_by_time_then_phase_then_priority_and_never_drift),
          TEST_CASE(bad_clocks_are_refused),
          TEST_CASE(a_paced_hook_gets_the_time_that_really_passed_and_ticks_share_the_load),
          TEST_CASE(distance_sets_the_rate_within_the_budget_and_a_manual_one_sticks),
          TEST_CASE(an_actor_that_keeps_changing_bands_still_updates))
