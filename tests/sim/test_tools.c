// Declaring tools, calling them, and rolling them back.
#include "reprise/actor.h"
#include "reprise/checkpoint.h"
#include "reprise/game.h"
#include "reprise/sim.h"
#include "reprise/tool.h"
#include "support/test.h"

#define Purse_FIELDS(F) F(i32, gold, 0) F(u32, roll, 0) F(string, note, "")
RP_RESOURCE(Purse);

#define Coin_FIELDS(F) F(i32, worth, 1)
RP_COMPONENT(Coin);

static void coin_on_destroy(rp_context *cx, Coin *self) {
    RP_EDIT_RESOURCE(cx->world, Purse)->gold += self->worth;
}
RP_BEHAVIOUR(Coin, .on_destroy = coin_on_destroy);

#define give_ARGUMENTS(F) F(bool, twice, false) F(i32, amount, 5) F(string, note, "a gift")
RP_TOOL(give, .doc = "Adds gold") {
    Purse *purse = RP_EDIT_RESOURCE(cx->world, Purse);
    purse->gold += arguments->amount * (1 + arguments->twice);
    purse->note = arguments->note;
    return RP_OK;
}

#define roll_ARGUMENTS(F)
RP_TOOL(roll) {
    RP_EDIT_RESOURCE(cx->world, Purse)->roll = rp_random_u32(rp_context_random(cx));
    return RP_OK;
}

#define mint_ARGUMENTS(F) F(i32, count, 600) F(bool, fails, false)
RP_TOOL(mint) {
    rp_entity old = rp_actor_find(cx->world, "old");
    Coin *coin = RP_EDIT(cx->world, old, Coin);
    rp_actor_desc desc = {.components = &RP_DEFAULT(Coin), .component_count = 1};
    for (int i = 0; i < arguments->count; i++) {
        rp_actor_spawn(cx->world, &desc);
    }
    coin->worth = 7; // After the spawns, which must not have moved it.
    rp_entity_despawn(cx->world, old);
    return arguments->fails ? rp_tool_fail(cx, "the mint is %d%% shut", 100) : RP_OK;
}

#define Tip_FIELDS(F) F(i32, gold, 0)
RP_MESSAGE(Tip);

static void take_tip(rp_context *cx, const rp_message *message) {
    RP_EDIT_RESOURCE(cx->world, Purse)->gold += RP_PAYLOAD(message, Tip)->gold;
}
RP_GAME(.on_message = take_tip);

#define promise_ARGUMENTS(F) F(bool, fails, false)
RP_TOOL(promise) {
    RP_SEND(cx, RP_THE_GAME, Tip, .gold = 1);
    rp_timer_start(
        cx, (rp_timer_desc){RP_VALUE(Tip, .gold = 10), .after = 0.05f, .target = RP_THE_GAME});
    return arguments->fails ? RP_REFUSED : RP_OK;
}

RP_MODULE(tools);

static const rp_place nowhere;

static rp_sim *start(test *t) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .seed = 3});
    require(sim);
    assert_ok(rp_sim_add_module(sim, &tools_module));
    rp_actor_spawn(
        rp_sim_world(sim),
        &(rp_actor_desc){.id = "old", .components = &RP_DEFAULT(Coin), .component_count = 1});
    assert_ok(rp_sim_tick(sim));
    return sim;
}

static const Purse *purse_of(rp_sim *sim) {
    return RP_GET_RESOURCE(rp_sim_world(sim), Purse);
}

static uint64_t hash_of(rp_sim *sim) {
    return rp_world_hash(rp_sim_world(sim));
}

TEST(tools_are_listed_by_name_and_take_their_arguments_or_the_defaults) {
    rp_sim *sim = start(t);
    assert_string_equal(rp_sim_tool_at(sim, 0)->doc, "Adds gold");
    assert_int_equal(rp_sim_tool_at(sim, 0)->size, sizeof(give_arguments));
    assert_int_equal(rp_sim_tool_at(sim, 0)->arguments[2].offset, offsetof(give_arguments, note));
    assert_string_equal(rp_sim_tool_at(sim, 3)->name, "roll");
    assert_null(rp_sim_tool_at(sim, 4));
    assert_ok(
        rp_sim_call_tool(sim, "give", &(give_arguments){.twice = true, .amount = 10}, nowhere));
    assert_ok(rp_world_reclaim(rp_sim_world(sim)));
    assert_ok(rp_sim_call_tool(sim, "give", NULL, nowhere));
    assert_int_equal(purse_of(sim)->gold, 25);
    assert_string_equal(rp_string_text(rp_sim_world(sim), purse_of(sim)->note), "a gift");
    assert_int_equal(rp_sim_call_tool(sim, "giv", NULL, nowhere), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_TOOL).message, "did you mean \"give\"");
    rp_sim_destroy(sim);
}

TEST(a_tool_that_fails_leaves_no_trace_and_the_game_goes_on) {
    rp_sim *sim = start(t);
    rp_sim *untouched = start(t);
    assert_int_equal(rp_sim_call_tool(sim, "mint", &(mint_arguments){600, true}, nowhere),
                     RP_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_TOOL_FAILED).message, "the mint is 100% shut");
    assert_int_equal(hash_of(sim), hash_of(untouched));
    rp_sim *both[] = {sim, untouched};
    for (int i = 0; i < 2; i++) {
        assert_ok(rp_sim_call_tool(both[i], "mint", NULL, nowhere));
        assert_ok(rp_sim_tick(both[i]));
    }
    assert_int_equal(hash_of(sim), hash_of(untouched));
    assert_int_equal(rp_actor_count(rp_sim_world(sim)), 600);
    assert_int_equal(purse_of(sim)->gold, 7);
    rp_sim_destroy(sim);
    rp_sim_destroy(untouched);
}

TEST(messages_and_timers_of_a_tool_arrive_only_if_it_succeeds) {
    rp_sim *sim = start(t);
    assert_ok(rp_sim_call_tool(sim, "promise", NULL, nowhere));
    assert_int_equal(rp_sim_call_tool(sim, "promise", &(promise_arguments){true}, nowhere),
                     RP_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_TOOL_FAILED).message, "gave no reason");
    for (int i = 0; i < 10; i++) {
        assert_ok(rp_sim_tick(sim));
    }
    assert_int_equal(purse_of(sim)->gold, 11);
    rp_sim_destroy(sim);
}

static uint32_t roll(rp_sim *sim) {
    assert_ok(rp_sim_call_tool(sim, "roll", NULL, nowhere));
    return purse_of(sim)->roll;
}

static uint64_t roll_and_tick(rp_sim *sim, uint32_t earlier_roll) {
    assert_int_not_equal(roll(sim), earlier_roll);
    assert_ok(rp_sim_tick(sim));
    return hash_of(sim);
}

TEST(two_calls_draw_differently_even_with_a_restore_or_a_load_between) {
    rp_sim *sim = start(t);
    uint32_t first = roll(sim);
    assert_ok(rp_sim_call_tool(sim, "mint", NULL, nowhere));
    rp_checkpoint *between = rp_world_checkpoint(rp_sim_world(sim));
    assert_ok(rp_world_save(rp_sim_world(sim), test_path(t, "save")));
    uint64_t hash = roll_and_tick(sim, first);
    assert_ok(rp_world_restore(rp_sim_world(sim), between));
    assert_int_equal(roll_and_tick(sim, first), hash);
    rp_sim *fresh = start(t);
    assert_ok(rp_world_load(rp_sim_world(fresh), test_path(t, "save")));
    assert_int_equal(roll_and_tick(fresh, first), hash);
    rp_sim_destroy(fresh);
    rp_sim_destroy(sim);
}

static rp_status try_to_nest(rp_context *cx, const void *arguments, void *user) {
    (void)cx;
    (void)arguments;
    assert_int_equal(rp_sim_call_tool(user, "give", NULL, nowhere), RP_REFUSED);
    return RP_OK;
}

TEST(a_tool_added_at_run_time_that_changes_nothing_leaves_the_next_hash_alone) {
    rp_sim *sim = start(t);
    rp_sim *untouched = start(t);
    assert_ok(rp_sim_add_tool(sim, &(rp_tool){.name = "nest", .run = try_to_nest, .user = sim}));
    assert_ok(rp_sim_call_tool(sim, "nest", NULL, nowhere));
    take_diagnostic(t, RP_CODE_ACCESS_DENIED);
    assert_ok(rp_sim_tick(sim));
    assert_ok(rp_sim_tick(untouched));
    assert_int_equal(hash_of(sim), hash_of(untouched));
    rp_sim_destroy(sim);
    rp_sim_destroy(untouched);
}

TEST(bad_declarations_are_refused) {
    rp_sim *sim = start(t);
    const rp_field fields[] = {{.name = "a"}, {.name = "a"}, {.name = "b", .kind = RP_KIND_ENUM}};
    const rp_tool bad[] = {
        {.name = "give", .run = try_to_nest},
        {.name = "no function"},
        {.run = try_to_nest},
        {.name = "x", .run = try_to_nest, .arguments = fields, .argument_count = 2},
        {.name = "x", .run = try_to_nest, .arguments = fields + 2, .argument_count = 1},
        {.name = "x", .run = try_to_nest, .required = "absent"},
        {.name = "x", .run = try_to_nest, .arguments = fields, .argument_count = 1, .json = "a"},
    };
    for (size_t i = 0; i < RP_COUNT(bad); i++) {
        assert_int_equal(rp_sim_add_tool(sim, &bad[i]), RP_BAD_INPUT);
        take_diagnostic(t, RP_CODE_BAD_DECLARATION);
    }
    rp_sim_destroy(sim);
}

TEST(running_out_of_memory_in_a_tool_rolls_it_back) {
    for (long n = 1;; n++) {
        rp_sim *sim = start(t);
        uint64_t hash = hash_of(sim);
        test_fail_allocation(t, n);
        rp_status status = rp_sim_call_tool(sim, "mint", &(mint_arguments){.count = 3}, nowhere);
        bool failed = test_allocation_failed(t);
        assert_true(status == RP_OK ? rp_actor_count(rp_sim_world(sim)) == 3
                                    : hash_of(sim) == hash);
        assert_ok(rp_sim_tick(sim));
        test_forget_diagnostics(t);
        rp_sim_destroy(sim);
        if (!failed) {
            break;
        }
    }
}

TEST_MAIN(TEST_CASE(tools_are_listed_by_name_and_take_their_arguments_or_the_defaults),
          TEST_CASE(a_tool_that_fails_leaves_no_trace_and_the_game_goes_on),
          TEST_CASE(messages_and_timers_of_a_tool_arrive_only_if_it_succeeds),
          TEST_CASE(two_calls_draw_differently_even_with_a_restore_or_a_load_between),
          TEST_CASE(a_tool_added_at_run_time_that_changes_nothing_leaves_the_next_hash_alone),
          TEST_CASE(bad_declarations_are_refused),
          TEST_CASE(running_out_of_memory_in_a_tool_rolls_it_back))
