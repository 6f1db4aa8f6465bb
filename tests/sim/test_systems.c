// Systems on the job pool. Labels: threads hashes
#include "reprise/checkpoint.h"
#include "reprise/math.h"
#include "reprise/sim.h"
#include "support/test.h"

// A colony that uses everything a system can: both storages, lookups, resources, random numbers,
// strings, and commands that spawn, despawn, attach and detach.

#define Cell_FIELDS(F) F(f32, energy, 1) F(entity, mother, {0}) F(string, name, "")
RP_COMPONENT(Cell);
#define Drift_FIELDS(F) F(vec3, velocity, {1, 0, 0})
RP_COMPONENT(Drift);
#define Fever_FIELDS(F) F(i32, ticks, 3)
RP_COMPONENT(Fever, .storage = RP_STORAGE_ATTACHABLE);
#define Totals_FIELDS(F) F(f32, energy, 0) F(u32, ticks, 0)
RP_RESOURCE(Totals);

#define feed_ACCESS(A) A(WRITE, Cell, cell) A(OPTIONAL_READ, Fever, fever)
RP_SYSTEM(feed, .batch = 64) {
    for (uint32_t i = 0; i < it.count; i++) {
        rp_random random = rp_system_random(it.cx, it.entities[i]);
        it.cell[i].energy += rp_random_range(&random, -0.2f, it.fever ? 0.1f : 0.3f);
        it.cell[i].energy += rp_input_value(it.cx->input, "sun");
        if (rp_random_chance(&random, 0.05f)) {
            rp_commands_add(it.cx->commands, it.entities[i], &Fever_type, NULL);
        }
    }
}

#define divide_ACCESS(A) A(WRITE, Cell, cell) A(READ, rp_transform, transform)
RP_SYSTEM(divide, .batch = 100, .after = "feed") {
    for (uint32_t i = 0; i < it.count; i++) {
        if (it.cell[i].energy < 0.5f) {
            rp_commands_despawn(it.cx->commands, it.entities[i]);
        } else if (it.cell[i].energy > 2) {
            it.cell[i].energy /= 2;
            char name[] = {(char)('a' + it.entities[i].index % 26), '\0'};
            rp_component_value parts[] = {
                RP_VALUE(Cell, 1, it.entities[i], rp_system_make_string(it.cx, name)),
                RP_DEFAULT(Drift)};
            rp_entity child = rp_commands_spawn_actor(
                it.cx->commands, &(rp_actor_desc){.position = it.transform[i].position,
                                                  .components = parts,
                                                  .component_count = 2});
            rp_commands_add(it.cx->commands, child, &Fever_type, &(Fever){1});
        }
    }
}

#define follow_ACCESS(A) A(READ, Cell, cell) A(WRITE, Drift, drift) A(LOOKUP, rp_transform, places)
RP_SYSTEM(follow, .batch = 64) {
    for (uint32_t i = 0; i < it.count; i++) {
        const rp_transform *mother = RP_LOOKUP(it.cx, it.cell[i].mother, rp_transform);
        it.drift[i].velocity.y = mother ? rp_sin(mother->position.x) : 0;
    }
}

#define move_ACCESS(A) A(READ, Drift, drift) A(WRITE, rp_transform, transform)
RP_SYSTEM(move, .batch = 50, .group = RP_GROUP_POST_UPDATE) {
    for (uint32_t i = 0; i < it.count; i++) {
        rp_vec3 step = rp_vec3_scale(it.drift[i].velocity, it.cx->dt);
        it.transform[i].position = rp_vec3_add(it.transform[i].position, step);
    }
}

#define recover_ACCESS(A) A(WRITE, Fever, fever) A(WRITE, Drift, drift)
RP_SYSTEM(recover, .batch = 16, .group = RP_GROUP_PRE_PHYSICS) {
    for (uint32_t i = 0; i < it.count; i++) {
        it.drift[i].velocity.z += 1;
        if (--it.fever[i].ticks <= 0) {
            rp_commands_remove(it.cx->commands, it.entities[i], &Fever_type);
        }
    }
}

#define total_ACCESS(A) A(READ, Cell, cell) A(WRITE, Totals, totals)
RP_SYSTEM(total, .batch = 8, .group = RP_GROUP_POST_UPDATE) {
    for (uint32_t i = 0; i < it.count; i++) {
        it.totals->energy += it.cell[i].energy;
    }
}

#define count_ticks_ACCESS(A) A(WRITE, Totals, totals)
RP_SYSTEM(count_ticks) {
    it.totals->ticks++;
}

#define Mirror_FIELDS(F) F(i32, level, 1) F(i32, seen, 0)
RP_COMPONENT(Mirror);

// Looks its own row up between two writes to it, which an optimiser must not reorder.
#define mirror_ACCESS(A) A(WRITE, Mirror, mirror) A(LOOKUP, Mirror, all)
RP_SYSTEM(mirror) {
    for (uint32_t i = 0; i < it.count; i++) {
        const Mirror *same = RP_LOOKUP(it.cx, it.entities[i], Mirror);
        if (same->level > 0) {
            it.mirror[i].level += 10;
            it.mirror[i].seen = same->level;
        }
    }
}

RP_MODULE(colony);

static rp_sim *make_colony(test *t, rp_jobs *jobs) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = jobs, .seed = 9});
    require(sim);
    assert_ok(rp_sim_add_module(sim, &colony_module));
    rp_component_value parts[] = {RP_DEFAULT(Cell), RP_DEFAULT(Drift)};
    for (int i = 0; i < 600; i++) {
        rp_actor_spawn(rp_sim_world(sim), &(rp_actor_desc){.position = {(float)i, 0, 0},
                                                           .components = parts,
                                                           .component_count = 1 + i % 2});
    }
    return sim;
}

static uint64_t run(rp_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(sim));
    }
    return rp_world_hash(rp_sim_world(sim));
}

TEST(any_number_of_threads_gives_one_hash_in_every_build) {
    for (uint32_t threads = 1; threads <= 8; threads *= 2) {
        rp_jobs *jobs = rp_jobs_create(&t->services, threads);
        rp_sim *sim = make_colony(t, jobs);
        assert_int_equal(run(sim, 60), 0xb6b9fe5603c75558);
        assert_true(rp_actor_count(rp_sim_world(sim)) > 1000);
        assert_int_equal(RP_GET_RESOURCE(rp_sim_world(sim), Totals)->ticks, 60);
        rp_sim_destroy(sim);
        rp_jobs_destroy(jobs);
    }
}

TEST(a_restore_after_a_wrong_guess_ends_on_the_same_hash) {
    rp_jobs *jobs = rp_jobs_create(&t->services, 3);
    rp_sim *straight = make_colony(t, NULL);
    rp_sim *rolled = make_colony(t, jobs);
    run(rolled, 20);
    rp_checkpoint *checkpoint = rp_world_checkpoint(rp_sim_world(rolled));
    assert_ok(rp_sim_set_action(rolled, "sun", 0.1f));
    run(rolled, 8);
    assert_ok(rp_world_restore(rp_sim_world(rolled), checkpoint));
    assert_int_equal(run(rolled, 20), run(straight, 40));
    rp_sim_destroy(straight);
    rp_sim_destroy(rolled);
    rp_jobs_destroy(jobs);
}

TEST(after_a_tick_runs_out_of_memory_a_restore_goes_on_to_the_same_hash) {
    rp_sim *straight = make_colony(t, NULL);
    uint64_t expected = run(straight, 9);
    rp_sim_destroy(straight);
    for (long n = 1, failed = true; failed; n += 1 + n / 16) {
        rp_sim *sim = make_colony(t, NULL);
        rp_checkpoint *start = rp_world_checkpoint(rp_sim_world(sim));
        test_fail_allocation(t, n);
        rp_status status = RP_OK;
        for (int i = 0; i < 9 && status == RP_OK; i++) {
            status = rp_sim_tick(sim);
        }
        failed = test_allocation_failed(t);
        test_forget_diagnostics(t);
        assert_true(status != RP_OK || rp_world_hash(rp_sim_world(sim)) == expected);
        assert_ok(rp_world_restore(rp_sim_world(sim), start));
        assert_int_equal(run(sim, 9), expected);
        rp_sim_destroy(sim);
    }
}

// Each of these appends its digit to a number.
#define DIGIT_SYSTEM(digit) \
    static void append_##digit(rp_system_context *cx, const rp_iterator *rows) { \
        (void)cx; \
        ((Totals *)rows->columns[0])->ticks = ((Totals *)rows->columns[0])->ticks * 10 + digit; \
    }
DIGIT_SYSTEM(1)
DIGIT_SYSTEM(2)
DIGIT_SYSTEM(3)
DIGIT_SYSTEM(4)

static const rp_term on_totals[] = {{&Totals_type, RP_ACCESS_WRITE}, {&Fever_type, RP_ACCESS_READ}};

static void spawn_fever(rp_system_context *cx, const rp_iterator *rows) {
    (void)rows;
    rp_commands_spawn(cx->commands, &RP_DEFAULT(Fever), 1);
}

static rp_status run_systems(test *t, const rp_system *systems, size_t count, uint32_t *digits) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    rp_status status = RP_OK;
    for (size_t i = 0; i < count && status == RP_OK; i++) {
        status = rp_sim_add_system(sim, &systems[i]);
    }
    status = status == RP_OK ? rp_sim_tick(sim) : status;
    *digits = status == RP_OK ? RP_GET_RESOURCE(rp_sim_world(sim), Totals)->ticks : 0;
    rp_sim_destroy(sim);
    return status;
}

TEST(systems_go_by_group_then_after_then_priority_then_name) {
    const rp_system systems[] = {
        {"a", on_totals, 1, append_4, .after = "c"},
        {"c", on_totals, 1, append_3, .priority = 0},
        {"d", on_totals, 1, append_2, .priority = 5},
        {"e", on_totals, 1, append_1, .group = RP_GROUP_PRE_PHYSICS},
        {"f", on_totals, 1, append_1, .priority = 0},
    };
    uint32_t digits;
    assert_ok(run_systems(t, systems, RP_COUNT(systems), &digits));
    assert_int_equal(digits, 12341);
}

TEST(a_system_sees_the_commands_of_those_it_names_and_of_earlier_groups) {
    const rp_system systems[] = {
        {"a", on_totals, 1, spawn_fever, .priority = 0},
        {"b", on_totals, 2, append_1, .priority = 0},
        {"c", on_totals, 2, append_2, .after = "a"},
        {"d", on_totals, 2, append_3, .group = RP_GROUP_POST_UPDATE},
    };
    uint32_t digits;
    assert_ok(run_systems(t, systems, RP_COUNT(systems), &digits));
    assert_int_equal(digits, 23);
}

static void peek(rp_system_context *cx, const rp_iterator *rows) {
    (void)rows;
    assert_null(RP_LOOKUP(cx, (rp_entity){0}, Cell));
}

TEST(wrong_declarations_say_what_is_wrong) {
    uint32_t digits;
    const rp_system circle[] = {{"one", on_totals, 1, append_1, .after = "two"},
                                {"two", on_totals, 1, append_2, .after = "one"}};
    assert_int_equal(run_systems(t, circle, 2, &digits), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "circle");
    const rp_system misspelt[] = {{"first", on_totals, 1, append_1, .priority = 0},
                                  {"second", on_totals, 1, append_2, .after = "frist"}};
    assert_int_equal(run_systems(t, misspelt, 2, &digits), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "mean \"first\"");
    const rp_system managed = {"rename", &RP_WRITE(rp_actor), 1, append_1, .priority = 0};
    assert_int_equal(run_systems(t, &managed, 1, &digits), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_DECLARATION).message, "only the engine");
    assert_ok(run_systems(t, &(rp_system){"peek", on_totals, 1, peek, .priority = 0}, 1, &digits));
    assert_contains(take_diagnostic(t, RP_CODE_ACCESS_DENIED).message, "A(LOOKUP, Cell, name)");
}

TEST(a_steady_tick_allocates_nothing) {
    rp_jobs *jobs = rp_jobs_create(&t->services, 2);
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = jobs});
    assert_ok(rp_sim_add_system(sim, &move_system));
    for (int i = 0; i < 500; i++) {
        RP_ADD(rp_sim_world(sim), rp_actor_spawn(rp_sim_world(sim), NULL), Drift);
    }
    run(sim, 2);
    long before = t->allocations;
    run(sim, 20);
    assert_int_equal(t->allocations, before);
    rp_sim_destroy(sim);
    rp_jobs_destroy(jobs);
}

TEST(a_lookup_sees_what_the_system_has_just_written) {
    rp_sim *sim = make_colony(t, NULL);
    rp_entity entity = RP_SPAWN(rp_sim_world(sim), RP_DEFAULT(Mirror));
    run(sim, 1);
    assert_int_equal(RP_GET(rp_sim_world(sim), entity, Mirror)->seen, 11);
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(any_number_of_threads_gives_one_hash_in_every_build),
          TEST_CASE(a_restore_after_a_wrong_guess_ends_on_the_same_hash),
          TEST_CASE(after_a_tick_runs_out_of_memory_a_restore_goes_on_to_the_same_hash),
          TEST_CASE(systems_go_by_group_then_after_then_priority_then_name),
          TEST_CASE(a_system_sees_the_commands_of_those_it_names_and_of_earlier_groups),
          TEST_CASE(wrong_declarations_say_what_is_wrong),
          TEST_CASE(a_steady_tick_allocates_nothing),
          TEST_CASE(a_lookup_sees_what_the_system_has_just_written))
