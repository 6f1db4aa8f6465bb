// Lua repeats exactly, keeps no state, and cannot run away. Labels: hashes
#include "script/project.h"

#define WORKS(top, update) assert_works(t, top, "", update)
#define FAULTS(top, update, part) assert_faults(t, top, "", update, part)

TEST(ordinary_lua_just_works) {
    WORKS("local function twice(x) return 2 * x end function thrice(x) return 3 * x end",
          "assert(twice(thrice(1)) == 6)");
    WORKS("local K = { 3, 1, 2, name = 'k', inner = { deep = true } }",
          "assert(#K == 3 and rawlen(K) == 3 and K.inner.deep and rawget(K, 'name') == 'k') "
          "assert(table.concat(K) == '312' and select(3, table.unpack(K)) == 2) "
          "local n = 0 for _ in pairs(K) do n = n + 1 end for _ in ipairs(K) do n = n + 10 end "
          "assert(n == 35 and next(K) == 1 and getmetatable(K) == nil)");
    WORKS(
        "local squares, count = {}, 0 local function add() count = count + 1 squares[count] = "
        "count ^ 2 end add() add() function math.sign(x) return x < 0 and -1 or 1 end",
        "assert(squares[2] == 4 and count == 2 and math.sign(-3) == -1 and ('x'):rep(2) == 'xx')");
    WORKS("",
          "local sum = 0 local function add(x) sum = sum + x end add(1) add(2) assert(sum == 3)");
    WORKS("",
          "local f = coroutine.wrap(function() for i = 1, 3 do pcall(coroutine.yield, i) end end) "
          "assert(f() + f() + f() == 6)");
    WORKS("local _steps, _steps0_ = 5, 6 -- do function",
          "for i = 1, 3 do if i == 2 then goto on end local x = i ::on:: end "
          "repeat local s = [==[ do ]] function( ]==] .. \"\\\" do\" --[[ goto ]] until #s == 21 "
          "assert(_steps + _steps0_ == 11)");
}

TEST(classes_work_whether_their_objects_are_constants_or_temporary) {
    WORKS(
        "local Base = { kind = 'base' } Base.__index = Base function Base:twice() return 2 * "
        "self.x end "
        "local V = setmetatable({}, Base) V.__index = V "
        "local function new(x) return setmetatable({ x = x }, V) end "
        "V.__add = function(a, b) return new(a.x + b.x) end V.__len = function(a) return a.x end "
        "local SEVEN = new(7) "
        "local ECHO = setmetatable({ a = 1 }, { __index = function(e, k) return k .. e.a end })",
        "local v = SEVEN + new(1) assert(v:twice() == 16 and SEVEN:twice() == 14 and #SEVEN == 7) "
        "assert(getmetatable(v) == V and getmetatable(SEVEN) == V and v.kind == 'base') "
        "assert(ECHO.b == 'b1')");
}

TEST(a_constructor_may_set_its_classs_index_and_that_leaves_no_trace) {
    WORKS(
        "local Account = { balance = 1 } function Account:new(o) o = o or {} setmetatable(o, self) "
        "self.__index = self return o end local Special = Account:new({ limit = 2 })",
        "assert(rawget(Special, '__index') == nil) local s = Special:new() "
        "assert(s.limit == 2 and s.balance == 1 and Account:new().balance == 1)");
}

TEST(state_outside_fields_is_an_error_at_its_line) {
    const char *hint = "declare a field";
    FAULTS("", "score = 1", "the global score");
    FAULTS("score = 0", "score = score + 1", hint);
    FAULTS("", "_G.x = 1", hint);
    FAULTS("local seen = {}", "seen[1] = true", "cannot change seen");
    FAULTS("local K = { inner = { n = 0 } }", "K.inner.n = 1", "K.inner.n");
    FAULTS("local seen = {}", "table.insert(seen, 1)", hint);
    FAULTS("local seen = { 2, 1 }", "table.sort(seen)", hint);
    FAULTS("local seen = {}", "rawset(seen, 1, 1)", hint);
    FAULTS("local seen = {}", "setmetatable(seen, {})", hint);
    FAULTS("local seen = setmetatable({}, {})", "getmetatable(seen).x = 1", hint);
    FAULTS("local keys = { [{}] = 1 }", "next(keys).x = 1", hint);
    FAULTS("local UP = vec3(0, 1, 0)", "UP.y = 2", hint);
    FAULTS("", "string.x = 1", hint);
    FAULTS("", "cx.x = 1", hint);
    FAULTS("", "self.x = 1", hint);
    FAULTS("", "require('probe').x = 1", hint);
}

TEST(a_written_upvalue_is_refused_before_it_can_run) {
    assert_refused(t, "local count = 0", "", "count = count + 1", 3, "cannot set count");
    assert_refused(t, "local count = 0", "", "local f = function() count = 1 end", 3,
                   "declare a field");
    assert_refused(t,
                   "local function counter() local n = 0 return function() n = n + 1 end end "
                   "local bump = counter()",
                   "", "bump()", 1, "cannot set n");
    assert_refused(t, "local later = coroutine.wrap(print)", "", "later()", 1,
                   "later is a coroutine");
    assert_refused(t, "local words = ('a b'):gmatch('%w')", "", "words()", 1, "declare a field");
}

TEST(orders_and_texts_depend_on_no_address) {
    WORKS("",
          "local first, second = {}, {} "
          "local all = { b = 6, a = 5, [true] = 8, [2] = 3, [1.5] = 2, [-1] = 1, [second] = 11, "
          "[first] = 10, [cx.entity] = 9, B = 4, ba = 7 } "
          "local n = 0 for _, v in pairs(all) do n = n + 1 assert(v == n) end "
          "n = 0 for _, v in next, all do n = n + 1 assert(v == n) end assert(n == 11) "
          "for k in pairs(all) do all[k] = nil all.b = nil n = n - 1 end assert(n == 1)");
    WORKS("", "local items = {} for i = 1, 500 do items[i] = { i % 3, i } end "
              "table.sort(items, function(a, b) return a[1] < b[1] end) "
              "for i = 2, 500 do local a, b = items[i - 1], items[i] "
              "assert(a[1] < b[1] or a[1] == b[1] and a[2] < b[2]) end "
              "table.sort(items, function() return true end) assert(#items == 500)");
    WORKS("",
          "assert(tostring({}) == 'table: ?' and ('%p %s'):format({}, print) == '? function: ?') "
          "assert(0 / 0 .. '' == 'nan' and -(0 / 0) .. '' == 'nan' and ('%f'):format(0 / 0) == "
          "'nan')");
    WORKS("local HOLES, NAMES = { 1, nil, 3 }, { [math.sin] = 'sin' }",
          "assert(#HOLES == 3 and NAMES[math.sin] == 'sin' and math.type(math.random(0)) == "
          "'integer')");
    FAULTS("", "pairs({ [vec3()] = 1 })", "no defined order");
}

TEST(math_has_the_same_bits_everywhere) {
    write_probe(t, "", "sum = 0.0",
                "for i = 1, 200 do local x = math.random() self.sum = self.sum + math.sin(i * x) + "
                "math.cos(x) + math.tan(x) + math.asin(x) + math.acos(x) + math.atan(x, i) + "
                "math.exp(x) + math.log(x) + math.log(x, 2) + math.log(x, 10) + x ^ 1.7 + "
                "math.random(3, 9) end");
    rp_sim *sim = load_scripts(t, NULL);
    spawn_with(sim, "a", "probe");
    assert_ok(rp_sim_tick(sim));
    rp_variant sum = read_path(sim, "a", "probe.sum");
    assert_int_equal(sum.as_unsigned, 0x4098ee5ea65b9d5a);
    rp_sim_destroy(sim);
    WORKS("", "assert(math.type(math.clamp(7, 0, 5)) == 'integer' and math.clamp(-1, 0, 5) == 0) "
              "assert(math.clamp(7, 0, 5) == 5 and math.clamp(2.5, 0, 5) == 2.5 and math.lerp(2, "
              "4, 0.25) == 2.5)");
    assert_refused(t, "local x = math.random()", "", "local _", 1, "draw them in a hook");
    FAULTS("", "math.randomseed(1)", "--seed");
}

TEST(nothing_leads_outside) {
    WORKS("", "assert(not (io or os or debug or package or load or loadfile or dofile or "
              "collectgarbage or string.dump))");
    FAULTS("", "os.time()", "use cx.time");
    FAULTS("", "require('../probe')", "only files in the project's scripts/");
    FAULTS("", "require('os')", "only files");
    FAULTS("", "setmetatable({}, { __gc = print })", "__gc");
    FAULTS("", "setmetatable({}, { __mode = 'v' })", "__mode");
    assert_int_equal(run_probe(t, "", "", "local m = {} setmetatable({}, m) m.__mode = 'v'"), 1);
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 3, "__mode");
    test_write(t, "scripts/probe.lua", "\x1bLuaT");
    assert_null(load_scripts(t, NULL));
    assert_contains(take_diagnostic(t, RP_CODE_BAD_SCRIPT).message, "binary chunk");
}

TEST(every_kind_of_runaway_is_stopped) {
    const char *loops[] = {
        "while true do end",
        "repeat until false",
        "for i = 1, math.huge do end",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "local function f() while true do end end xpcall(f, f) f()",
        "pcall(function() while true do end end)",
        ("local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end "
         "end f(60)"),
        "local big = {} for i = 1, 5000 do big[i] = i end for _ in next, big do end",
    };
    for (size_t i = 0; i < RP_COUNT(loops); i++) {
        assert_in_range(run_probe(t, "", "", loops[i]), 0, 1);
        assert_reported(t, RP_CODE_SCRIPT_FAILED, 3, "more than 200000 steps");
    }
    FAULTS("", "local s = 'x' while true do s = s .. s end", "more than 16 MB");
    FAULTS("",
           "local t = setmetatable({}, { __index = function(t) return t.x + 1 end }) print(t.x)",
           "stack overflow");
    assert_int_equal(run_probe(t, "", "", "pcall(string.rep, 'x', 1e8 // 1)"), 1);
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 3, "more than 16 MB");
    assert_refused(t, "while true do end", "", "local _", 1, "endless loop");
}

TEST(a_runaway_stops_at_the_same_step_after_a_restore_and_the_game_goes_on) {
    write_probe(t, "", "count = 0",
                "for i = 1, 333 do end while cx.tick == 5 do self.count = self.count + 1 end");
    test_write(t, "scripts/other.lua",
               "return { fields = { n = 0 }, update = function(self) self.n = self.n + 1 end }");
    rp_sim *sim = load_scripts(t, NULL);
    rp_world *world = rp_sim_world(sim);
    spawn_with(sim, "a", "probe");
    spawn_with(sim, "b", "other");
    rp_checkpoint *middle = NULL;
    uint64_t hashes[2];
    for (int pass = 0; pass < 2; pass++) {
        while (RP_GET_RESOURCE(world, rp_clock)->tick < 10) {
            assert_ok(rp_sim_tick(sim));
            middle = middle ? middle : rp_world_checkpoint(world);
        }
        assert_contains(take_diagnostic(t, RP_CODE_SCRIPT_FAILED).message,
                        "in update of behaviour probe, on actor \"a\" at tick 5");
        assert_int_equal(read_path(sim, "a", "probe.runs").as_integer, 5);
        assert_int_equal(read_path(sim, "b", "other.n").as_integer, 10);
        hashes[pass] = rp_world_hash(world);
        assert_ok(rp_world_restore(world, middle));
    }
    assert_true(hashes[0] == hashes[1]);
    rp_sim_destroy(sim);
}

TEST(running_out_of_memory_while_loading_leaks_nothing) {
    write_probe(t, "local K = { 1, 2 }", "v = vec3(1, 2, 3), s = 'text'", "assert(K[1])");
    for (long n = 1, failed = 1; failed; n++) {
        test_fail_allocation(t, n);
        rp_sim *sim = load_scripts(t, NULL);
        failed = test_allocation_failed(t);
        assert_true(sim || failed);
        rp_sim_destroy(sim);
        test_forget_diagnostics(t);
    }
}

TEST_MAIN(TEST_CASE(ordinary_lua_just_works),
          TEST_CASE(classes_work_whether_their_objects_are_constants_or_temporary),
          TEST_CASE(a_constructor_may_set_its_classs_index_and_that_leaves_no_trace),
          TEST_CASE(state_outside_fields_is_an_error_at_its_line),
          TEST_CASE(a_written_upvalue_is_refused_before_it_can_run),
          TEST_CASE(orders_and_texts_depend_on_no_address),
          TEST_CASE(math_has_the_same_bits_everywhere), TEST_CASE(nothing_leads_outside),
          TEST_CASE(every_kind_of_runaway_is_stopped),
          TEST_CASE(a_runaway_stops_at_the_same_step_after_a_restore_and_the_game_goes_on),
          TEST_CASE(running_out_of_memory_while_loading_leaks_nothing))
