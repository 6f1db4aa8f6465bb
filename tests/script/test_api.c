// What the methods of `cx` refuse, and what they leave alone. tests/cli/lua_api calls each of them.
#include "present/canvas.h"
#include "project.h"
#include "reprise/profiler.h"
#include "reprise/swarm.h"
#include "sim/engine.h"
#include "world/engine.h"

#define DECLARATIONS \
    "hp = 1 }, messages = { hit = { fields = { amount = 1 } } }, " \
    "swarms = { ant = { capacity = 2, fields = { age = 0.0, legs = 6, at = vec2() } }"

TEST(mistakes_are_errors_at_their_line) {
    static const char *const cases[][2] = {
        {"cx.spawn {}", "with a colon, as in cx:spawn("},
        {"cx:spwan {}", "did you mean \"spawn\"?"},
        {"cx:spawn { postion = { 1, 2 } }", "no option \"postion\"; did you mean \"position\"?"},
        {"cx:cast { 1 }", "the options are origin, direction,"},
        {"cx:spawn { position = 3 }", "position must be a vec3"},
        {"cx:spawn { id = 3 }", "id must be a string"},
        {"cx:spawn { id = 'a' }", "\"a\""},
        {"cx:spawn { domain = 'server' }", "one of \"Both\", \"Client\", \"Server\""},
        {"cx:spawn { archetype = 'emty' }", "did you mean \"empty\"?"},
        {"cx:spawn { prefab = 'cart' }", "no prefab \"cart\""},
        {"cx:spawn { components = { 'probe' } }", "components must be a table such as"},
        {"cx:spawn { components = { prob = {} } }", "did you mean \"probe\"?"},
        {"cx:spawn { components = { probe = { hpp = 1 } } }", "did you mean \"hp\"?"},
        {"cx:spawn { overrides = { ['probe.hp'] = print } }", "and not this function"},
        {"cx:spawn { tags = { 1 } }", "tags must be a name or a sequence of names"},
        {"cx:spawn_entities(1 << 40)", "from 0 to 16777216"},
        {"cx:despawn(5)", "entity expected"},
        {"cx:find('a\\0')", "zero byte"},
        {"cx:add(cx.entity, 'hit')", "hit is not a component"},
        {"cx:remove(cx.entity, 'transform')", "every actor has one"},
        {"cx:resource('probe')", "probe is not a resource"},
        {"cx:set_parent(cx.entity, cx.entity)", "itself or its descendant"},
        {"cx:has_tag(cx.entity, 'enemy')", "enemy"},
        {"cx:get(cx.entity, 'probe.hpp')", "hpp"},
        {"cx:each()", "a query needs a component or a tag"},
        {"cx:each('probe', 'probe')", "named twice"},
        {"cx:count { with_tags = 'enemy' }", "enemy"},
        {"cx:count(('probe '):rep(17):match(('(%a+) '):rep(17)))", "at most 16"},
        {"cx:send(cx.entity, 'probe')", "probe is not a message"},
        {"cx:after(0 / 0, 'hit')", "cannot start a timer"},
        {"cx:start_timer { after = 1 }", "a timer needs a message's name"},
        {"cx:random(1, 6)", "use cx:random_range"},
        {"cx:cast { size = { 1, 1, 1 }, radius = 1 }", "give a size for a box"},
        {"cx:drive(cx.entity, {})", "actor \"a\" has no"},
        {"cx:text { text = 'hi' }", "only in a frame hook"},
        {"cx:define_archetype('bat', {})", "only in the game object's launch"},
        {"cx:fail('no')", "only in a tool"},
        {"cx:swarm_count('ants')", "did you mean \"ant\"?"},
        {"cx:add_to_column('ant', 'legs', 1)", "legs is not a float or a vector"},
        {"cx:add_to_column('ant', 'age', 'at')", "of another kind"},
        {"cx:retire_outside('ant', 'at', 0)", "must not be a vector"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_faults(t, "", DECLARATIONS, cases[i][0], cases[i][1]);
    }
}

TEST(a_script_can_catch_what_the_engine_refuses) {
    assert_works(
        t, "", "",
        "assert(not pcall(cx.spawn, cx, { id = 'a' })); assert(cx:find('a') == cx.entity)");
}

TEST(options_may_be_inherited) {
    assert_works(t, "local base = { __index = { name = 'bat' } }", "",
                 "assert(cx:spawn(setmetatable({}, base)).actor.name == 'bat')");
}

TEST(bad_swarms_and_tools_are_refused_at_their_line) {
    static const char *const cases[][2] = {
        {"}, swarms = { ant = { fields = { age = 0 } }", "needs its most rows"},
        {"}, swarms = { ant = { capacity = 1 }", "needs 1 to 1024 fields"},
        {"}, swarms = { ant = { capacity = 1, updat = 1 }", "\"updat\" is not one of"},
        {"}, swarms = { ant = { capacity = 1, integrate = 1 }", "must be a function"},
        {"}, swarms = { actor = { capacity = 1, fields = { age = 0 } }", "choose another name"},
        {"}, swarms = { ant = { capacity = 1, fields = { a = 0 }, drawn = { position = 'a' } }",
         "vec2 or vec3"},
        {"}, tools = { heal = {}", "needs run = function"},
        {"}, tools = { heal = { run = print, required = 'who' }", "not one of its arguments"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_refused(t, "", cases[i][0], "", 2, cases[i][1]);
    }
}

static rp_sim *load_probe(test *t, const char *fields, const char *update) {
    write_probe(t, "", fields, update);
    rp_sim *sim = load_scripts(t, NULL);
    require(sim);
    spawn_with(sim, "a", "probe");
    return sim;
}

TEST(a_query_changes_only_what_its_loop_writes) {
    test_write(t, "scripts/read.lua", "return { fields = { n = 1 } }");
    test_write(t, "scripts/written.lua", "return { fields = { n = 1 } }");
    rp_sim *sim = load_probe(t, "", "for _, r, w in cx:each('read', 'written') do w.n = r.n end");
    rp_world *world = rp_sim_world(sim);
    const rp_type *written = rp_world_find_type(world, "written");
    rp_component_add(world, spawn_with(sim, "b", "read"), written, NULL);
    assert_ok(rp_sim_tick(sim));
    uint64_t moment = rp_world_moment(world);
    assert_ok(rp_sim_tick(sim));
    assert_true(rp_type_changed(world, written, moment));
    assert_false(rp_type_changed(world, rp_world_find_type(world, "read"), moment));
    rp_sim_destroy(sim);
}

static void draw(test *t, rp_sim *sim, rp_frame *frame) {
    *frame = (rp_frame){.width = 1280, .height = 720};
    rp_canvas canvas = {.allocator = &t->services.allocator, .frame = frame};
    rp_sim_run_frame_hooks(sim, (rp_frame_context){.canvas = &canvas});
}

// Gives the hash after two ticks, with or without a frame between them.
static uint64_t hash_with_frame(test *t, const char *body, rp_frame *frame) {
    char fields[1024];
    snprintf(fields, sizeof fields, DECLARATIONS " }, frame = function(self, cx) %s end, x = {",
             body);
    rp_sim *sim = load_probe(t, fields, "self.hp = cx:random_int(0, 1000000)");
    assert_ok(rp_sim_tick(sim));
    if (frame) {
        draw(t, sim, frame);
    }
    assert_ok(rp_sim_tick(sim));
    uint64_t hash = rp_world_hash(rp_sim_world(sim));
    rp_sim_destroy(sim);
    return hash;
}

TEST(a_frame_hook_draws_and_leaves_no_trace) {
    const char *body = "assert(cx:canvas_size() == vec2(1280, 720) and cx:random() < 1) "
                       "cx:rectangle { size = { 10, 20 } } cx:text { text = 42, size = 30 }";
    rp_frame frame;
    assert_int_equal(hash_with_frame(t, body, &frame), hash_with_frame(t, body, NULL));
    require(frame.canvas.items.count == 2);
    assert_int_equal(frame.canvas.items.items[0].kind, RP_CANVAS_RECTANGLE);
    assert_int_equal(frame.canvas.items.items[1].kind, RP_CANVAS_TEXT);
    rp_frame_free(&t->services.allocator, &frame);
}

TEST(a_frame_hook_cannot_change_the_simulation) {
    static const char *const cases[][2] = {
        {"cx:spawn {}", "cx:spawn changes the simulation"},
        {"cx:after(1, 'hit')", "cx:after changes the simulation"},
        {"cx:spawn_member('ant')", "cx:spawn_member changes the simulation"},
        {"cx:set(cx.entity, 'probe.hp', 5)", "frame"},
        {"cx:set(cx.entity, 'actor.active', false)", "frame"},
        {"cx:resource('time').scale = 2", "frame"},
        {"for _, probe in cx:each('probe') do probe.hp = 5 end", "frame"},
    };
    uint64_t hash = hash_with_frame(t, "", NULL);
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        rp_frame frame;
        assert_int_equal(hash_with_frame(t, cases[i][0], &frame), hash);
        assert_reported(t, RP_CODE_SCRIPT_FAILED, 2, cases[i][1]);
    }
}

TEST(a_swarm_that_faults_is_disabled_and_the_rest_goes_on) {
    rp_sim *sim =
        load_probe(t,
                   "}, swarms = { ant = { capacity = 9, fields = { age = 0 }, update = "
                   "function(self, _, row) self.age = self.age + 1; assert(row < 2) end }",
                   "cx:spawn_member('ant')");
    for (int i = 0; i < 5; i++) {
        assert_ok(rp_sim_tick(sim));
    }
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 2, "swarm ant");
    const int64_t *ages = rp_swarm_read(rp_swarm_find(rp_sim_world(sim), "ant"), "age");
    assert_memory_equal(ages, ((int64_t[]){2, 1, 0, 0, 0}), 5 * sizeof *ages);
    assert_int_equal(read_path(sim, "a", "probe.runs").as_integer, 5);
    rp_sim_destroy(sim);
}

TEST(a_zone_ends_even_if_its_work_fails) {
    rp_profiler *profiler =
        rp_profiler_create(&(rp_profiler_desc){.services = &t->services, .level = RP_PROFILE_ON});
    t->services.profiler = profiler;
    rp_sim *sim = load_probe(t, "", "pcall(cx.zone, cx, 'fails', error) cx:zone('next', type, 1)");
    assert_ok(rp_sim_tick(sim));
    rp_profiler_end_frame(profiler);
    rp_profile_row rows[64];
    size_t count = rp_profiler_rows(profiler, rows, RP_COUNT(rows));
    uint32_t depths[2] = {0};
    for (size_t i = 0; i < count; i++) {
        if (strcmp(rows[i].name, "fails") == 0 || strcmp(rows[i].name, "next") == 0) {
            depths[rows[i].name[0] == 'n'] = rows[i].depth + 1;
        }
    }
    assert_true(depths[0] > 0 && depths[0] == depths[1]);
    rp_sim_destroy(sim);
    rp_profiler_destroy(profiler);
}

TEST(running_out_of_memory_in_a_method_does_no_harm) {
    write_probe(t, "", DECLARATIONS,
                "cx:spawn { name = 'b', components = { probe = {} }, overrides = { ['probe.hp'] = "
                "2 } } cx:after(1, 'hit') cx:find_all_named('b') for _ in cx:each('probe') do end");
    bool failed = true;
    for (long n = 1; failed; n++) {
        rp_sim *sim = load_scripts(t, NULL);
        spawn_with(sim, "a", "probe");
        test_fail_allocation(t, n);
        rp_status status = rp_sim_tick(sim);
        failed = test_allocation_failed(t);
        // Lua collects and tries again, so a tick may get over one failure.
        if (status == RP_OK) {
            assert_int_equal(read_path(sim, "a", "probe.runs").as_integer, 1);
            assert_int_equal(rp_actor_count(rp_sim_world(sim)), 2);
        } else {
            assert_true(failed);
            test_forget_diagnostics(t);
        }
        rp_sim_destroy(sim);
    }
}

TEST_MAIN(TEST_CASE(mistakes_are_errors_at_their_line),
          TEST_CASE(a_script_can_catch_what_the_engine_refuses),
          TEST_CASE(options_may_be_inherited),
          TEST_CASE(bad_swarms_and_tools_are_refused_at_their_line),
          TEST_CASE(a_query_changes_only_what_its_loop_writes),
          TEST_CASE(a_frame_hook_draws_and_leaves_no_trace),
          TEST_CASE(a_frame_hook_cannot_change_the_simulation),
          TEST_CASE(a_swarm_that_faults_is_disabled_and_the_rest_goes_on),
          TEST_CASE(a_zone_ends_even_if_its_work_fails),
          TEST_CASE(running_out_of_memory_in_a_method_does_no_harm))
