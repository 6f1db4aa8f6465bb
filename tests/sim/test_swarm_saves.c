// Swarms in saves that another version of the game wrote, in damaged ones, and in diffs.
#include "reprise/checkpoint.h"
#include "reprise/sim.h"
#include "reprise/swarm.h"
#include "support/test.h"
#include "world/diff.h"
#include "world/engine.h"

#include <stdio.h>

#define Bee_FIELDS(F) F(vec2, spot, {1, 2}) F(i32, honey, 5) F(f32, buzz, 0)
RP_SWARM(Bee, .capacity = 300, .drawn.position = "spot");

#define Wasp_FIELDS(F) \
    F(u8, stings, 3) F(f64, honey, 0) F(vec3, position, {0, 0, 9}, .was = "place, spot")
RP_SWARM(Wasp, .was = "bee", .capacity = 200, .drawn.position = "position");

static rp_sim *make_hive(test *t, const rp_swarm_desc *desc, size_t count) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    require(sim);
    assert_ok(rp_sim_add_swarm(sim, desc));
    rp_swarm_spawn_many(rp_swarm_get(rp_sim_world(sim), desc), NULL, count);
    return sim;
}

static rp_swarm *swarm_of(rp_sim *sim) {
    return rp_swarm_at(rp_sim_world(sim), 0);
}

static rp_sim *carry_over(test *t, rp_sim *from, const rp_swarm_desc *desc) {
    assert_ok(rp_world_save(rp_sim_world(from), test_path(t, "a.save")));
    rp_sim_destroy(from);
    rp_sim *sim = make_hive(t, desc, 7);
    assert_ok(rp_world_load(rp_sim_world(sim), test_path(t, "a.save")));
    return sim;
}

TEST(a_save_opens_after_fields_are_added_removed_renamed_and_retyped) {
    rp_sim *sim = make_hive(t, &Bee_swarm, 100);
    RP_EDIT_COLUMN(swarm_of(sim), Bee, honey)[99] = 42;
    rp_swarm_retire(swarm_of(sim), 70);
    rp_swarm_edit_look(swarm_of(sim))->emission = 2;
    sim = carry_over(t, sim, &Wasp_swarm);
    assert_contains(take_diagnostic(t, RP_CODE_DATA_DROPPED).message, "bee.buzz is dropped");
    assert_int_equal(t->diagnostic_count, 0);

    rp_swarm *wasps = swarm_of(sim);
    assert_int_equal(rp_swarm_count(wasps), 100);
    assert_true(RP_COLUMN(wasps, Wasp, honey)[99] == 42 && RP_COLUMN(wasps, Wasp, stings)[99] == 3);
    assert_memory_equal(&RP_COLUMN(wasps, Wasp, position)[99], (&(rp_vec3){1, 2, 9}), 12);
    assert_true(rp_swarm_is_retired(wasps, 70) && rp_swarm_get_look(wasps)->emission == 2);
    rp_sim_destroy(sim);
}

TEST(members_beyond_a_smaller_capacity_are_dropped) {
    rp_sim *sim = make_hive(t, &Bee_swarm, 300);
    rp_swarm_retire(swarm_of(sim), 201);
    sim = carry_over(t, sim, &Wasp_swarm);
    take_diagnostic(t, RP_CODE_DATA_DROPPED);
    assert_contains(take_diagnostic(t, RP_CODE_DATA_DROPPED).message, "200 of the save's 300");
    assert_ok(rp_sim_tick(sim));
    assert_int_equal(rp_swarm_count(swarm_of(sim)), 200);
    rp_sim_destroy(sim);
}

TEST(columns_of_unequal_length_are_cut_to_the_shortest) {
    rp_sim *sim = make_hive(t, &Bee_swarm, 100);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_rows_resize(world, rp_world_find_type(world, "swarm.bee.honey"), 10));
    assert_ok(rp_rows_resize(world, rp_world_find_type(world, "swarm.bee.buzz"), 5000));
    const rp_type *marks = rp_world_find_type(world, "swarm_retired.bee");
    assert_ok(rp_rows_resize(world, marks, 50));
    memset(rp_rows_edit(world, marks, 0, 50), 0xf0, 50 * sizeof(uint64_t));
    sim = carry_over(t, sim, &Bee_swarm);
    assert_contains(take_diagnostic(t, RP_CODE_DATA_DROPPED).message, "damaged");
    assert_int_equal(rp_swarm_count(swarm_of(sim)), 10);
    assert_ok(rp_sim_tick(sim));
    assert_int_equal(rp_swarm_count(swarm_of(sim)), 6);
    rp_sim_destroy(sim);
}

enum {
    TEXT_SIZE = 1024
};

static bool describe(void *context, const rp_difference *found) {
    char *text = context;
    snprintf(text + strlen(text), TEXT_SIZE - strlen(text), "%s %s %s: %s, %s\n", found->subject,
             found->type, found->field ? found->field : "-", found->values[0], found->values[1]);
    return true;
}

TEST(a_diff_names_the_swarm_the_row_and_the_field) {
    rp_sim *a = make_hive(t, &Bee_swarm, 100);
    rp_sim *b = make_hive(t, &Bee_swarm, 130);
    RP_EDIT_COLUMN(swarm_of(b), Bee, honey)[17] = 6;
    rp_swarm_retire(swarm_of(a), 65);
    char text[TEXT_SIZE] = "";
    assert_ok(rp_world_diff(rp_sim_world(a), rp_sim_world(b), describe, text));
    assert_string_equal(text, "swarm bee -: 100 members, 130 members\n"
                              "swarm bee[17] honey: 5, 6\n"
                              "swarm bee[65] -: retired, not retired\n");
    rp_sim_destroy(a);
    rp_sim_destroy(b);
}

TEST_MAIN(TEST_CASE(a_save_opens_after_fields_are_added_removed_renamed_and_retyped),
          TEST_CASE(members_beyond_a_smaller_capacity_are_dropped),
          TEST_CASE(columns_of_unequal_length_are_cut_to_the_shortest),
          TEST_CASE(a_diff_names_the_swarm_the_row_and_the_field))
