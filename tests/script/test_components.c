// Scripts as components: their fields, their hooks, and their files.
#include "script/project.h"
#include "sim/engine.h"
#include "sim/faults.h"

TEST(a_default_decides_the_kind_of_its_field) {
    write_probe(
        t, "",
        "a = 1.5, b = 2, c = true, d = 'text', e = 'asset://./models/cube', f = vec2(1, 2), "
        "g = { 1, 2, 3 }, h = quat(), i = color(1, 0, 0), j = field.entity(), "
        "k = field.enum({ 'Idle', 'Run' }, 'Run'), l = field.list('string'), "
        "m = field.array('u8', 3), n = field.f32(4, { range = { 0, 9 }, was = 'old' })",
        "local _");
    rp_sim *sim = load_scripts(t, NULL);
    const rp_type *type = rp_world_find_type(rp_sim_world(sim), "probe");
    const rp_kind kinds[] = {RP_KIND_F64,   RP_KIND_I64,    RP_KIND_BOOL, RP_KIND_STRING,
                             RP_KIND_ASSET, RP_KIND_VEC2,   RP_KIND_VEC3, RP_KIND_QUAT,
                             RP_KIND_COLOR, RP_KIND_ENTITY, RP_KIND_ENUM, RP_KIND_STRING,
                             RP_KIND_U8,    RP_KIND_F32,    RP_KIND_I64};
    assert_int_equal(type->field_count, RP_COUNT(kinds));
    for (size_t i = 0; i < RP_COUNT(kinds); i++) {
        assert_int_equal(type->fields[i].kind, kinds[i]);
    }
    spawn_with(sim, "a", "probe");
    assert_true(read_path(sim, "a", "probe.old").as_number == 4 && type->fields[13].range.max == 9);
    assert_string_equal(read_path(sim, "a", "probe.k").as_text, "Run");
    assert_string_equal(read_path(sim, "a", "probe.d").as_text, "text");
    assert_true(read_path(sim, "a", "probe.i.a").as_number == 1);
    assert_int_equal(read_path(sim, "a", "probe.m.count").as_integer, 3);
    rp_sim_destroy(sim);
}

TEST(a_reference_reads_as_its_actor_while_that_is_there) {
    assert_works(t, "", "one = field.reference(), many = field.list('reference')",
                 "assert(self.one == nil) self.one = cx.entity assert(self.one == cx.entity) "
                 "local uid = 1000 + cx.tick self.one = uid assert(self.one == nil) "
                 "self.many = { cx.entity, uid, cx.entity } table.remove(self.many, 1) "
                 "assert(#self.many == 2 and not cx:is_alive(self.many[1])) "
                 "local late = cx:spawn({ uid = uid }) "
                 "assert(self.one == late and self.many[1] == late) "
                 "cx:despawn(late) assert(self.one == nil)");
}

TEST(a_wrong_declaration_names_its_line) {
    assert_refused(t, "", "items = {}", "local _", 2, "field.list");
    assert_refused(t, "", "box = { x = 1, y = 2, w = 10, h = 20 }", "local _", 2,
                   "no field can hold");
    assert_refused(t, "", "who = field.entity(nil, {})", "local _", 2, "too many");
    assert_refused(t, "local range = 1", "n = field.f32(1, { range = 5 })", "local _", 2, "range");
    assert_refused(t, "", "f = print", "local _", 2, "is a function");
    assert_refused(t, "", "n = field.u8(300)", "local _", 2, "from 0 to 255");
    assert_refused(t, "", "n = field.list('float')", "local _", 2, "f32");
    assert_refused(t, "", "n = field.enum({})", "local _", 2, "choices");
    assert_refused(t, "", "n = field.array('u8', 0)", "local _", 2, "at least one item");
    assert_refused(t, "", "n = field.f32(1, { rnage = 1 })", "local _", 2, "range");
    assert_refused(t, "", "", "if then", 3, "near 'then'");
}

TEST(fields_read_and_write_as_lua_values_do) {
    assert_works(
        t, "", "v = vec3(1, 2, 3)",
        "local old = self.v:copy() self.v.y = self.v.y + 1 assert(self.v - old == vec3(0, 1, 0)) "
        "local kept = self.v self.v = { x = 5, y = kept.y } assert(kept.z == old.z and self.v.z == "
        "0) "
        "cx.entity.transform.position.x = 7 assert(cx.entity.transform.position[1] == 7)");
    assert_works(
        t, "", "items = field.list('i32'), path = field.list('vec2'), pair = field.array('f64', 2)",
        "self.items = { 3, 1 } table.insert(self.items, 2) table.insert(self.items, 1, 9) "
        "table.sort(self.items) assert(table.concat(self.items) == '1239') "
        "assert(table.remove(self.items, 1) == 1 and #self.items == 3 and not self.items[4]) "
        "self.path = { { 1, 2 } } self.path[1].y = 5 assert(self.path[1] == vec2(1, 5)) "
        "self.pair[2] = 4 local sum = 0 for _, x in pairs(self.pair) do sum = sum + x end "
        "assert(sum == 4)");
    assert_works(
        t, "", "who = field.entity()",
        "self.who = cx.entity assert(self.who == cx.entity and self.who.probe == self) "
        "assert(({ [cx.entity] = 1 })[self.who] and self.who.actor.id == 'a' and not self.who.lod) "
        "self.who = nil assert(self.who == nil)");
    assert_works(t, "", "",
                 "local turn = quat.from_euler(0, 90, 0) "
                 "assert((turn * vec3(0, 0, -1)):distance(vec3(-1, 0, 0)) < 1e-6) "
                 "assert(math.abs((turn * turn:inverse()).w - 1) < 1e-6 and (2 * vec2(3, "
                 "4)):length() == 10) "
                 "assert(vec3(1, 0, 0):cross(vec3(0, 1, 0)) == vec3(0, 0, 1) and "
                 "vec3():normalized() == vec3()) "
                 "assert(vec3(1, 1, 1) + vec2(1, 2) == vec3(2, 3, 1) and tostring(-vec2(1, 2) / 2) "
                 "== 'vec2(-0.5, -1.0)')");
}

TEST(a_wrong_access_says_what_is_wrong) {
    assert_faults(t, "", "speed = 1.0", "self.sped = 1", "did you mean \"speed\"");
    assert_faults(t, "", "n = 0", "self.n = 0.5", "a default such as 0.0");
    assert_faults(t, "", "n = 0.0", "self.n = '1'", "n must be a number");
    assert_faults(t, "", "m = field.enum({ 'A', 'B' })", "self.m = 'C'", "one of \"A\", \"B\"");
    assert_faults(t, "", "v = vec2()", "self.v.z = 1", "a vec2 has no z");
    assert_faults(t, "", "l = field.list('u8')", "self.l[2] = 1", "cannot set item 2");
    assert_faults(t, "", "", "print(cx.entity.prob)", "did you mean \"probe\"");
    assert_faults(t, "", "", "cx.entity.actor.id = 'b'", "only the engine");
    assert_faults(t, "", "", "print(cx.tik)", "did you mean \"tick\"");
    assert_faults(t, "", "", "cx.despawn(cx.entity)", "with a colon");
    assert_faults(t, "", "", "error({})", "not a string");
    assert_faults(t, "", "",
                  "error(setmetatable({}, { __tostring = function() return 'told' end }))", "told");
    assert_int_equal(run_probe(t, "local function f() score = 1 end", "", "coroutine.wrap(f)()"),
                     0);
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 1, "the global score");
}

TEST(self_lasts_through_its_own_despawn_and_other_records_do_not) {
    write_probe(t, "", "v = vec3(), l = field.list('u8')",
                "local pose = cx.entity.transform cx:despawn(cx.entity) "
                "self.v.x = 1 self.l[1] = 1 assert(self.v.x == 1 and not cx.entity.probe) "
                "print(pose.scale)");
    rp_sim *sim = load_scripts(t, NULL);
    spawn_with(sim, "a", "probe");
    assert_ok(rp_sim_tick(sim));
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 3, "transform.scale: its entity was despawned");
    rp_sim_destroy(sim);
}

static const char diary[] =
    "local D = { fields = { log = '', n = 0 }, messages = { ping = { fields = { size = 3 } } },\n"
    "  clocks = { fast = { rate = 120 } }, clock = 'fast' }\n"
    "function D:note(text) self.log = self.log .. text .. ' ' end\n"
    "for _, hook in ipairs { 'awake', 'on_enable', 'start', 'fixed_update', 'update',\n"
    "    'late_update', 'on_disable', 'on_reload' } do\n"
    "  D[hook] = function(self) self:note(hook) end\n"
    "end\n"
    "function D:on_collision(cx, hit) self:note('hit' .. hit.speed .. hit.other.actor.id) end\n"
    "function D:on_collision_exit(cx, hit) self:note('exit') end\n"
    "function D:on_message(cx, message) self:note(message.name .. message.payload.size) end\n"
    "function D:on_animation_event(cx, event) self:note('event' .. event.time) end\n"
    "function D:on_changed(cx, before) self.n = #before.log end\n"
    "function D:on_destroy(cx) error('destroyed ' .. self.n) end\n"
    "function D:frame(cx) self.n = 0 end\n"
    "return D\n";

static rp_status collide(void *user, float dt) {
    (void)dt;
    rp_entity a = rp_actor_find(rp_sim_world(user), "a");
    assert_ok(rp_sim_queue_collision(user, a, &(rp_collision){.other = a, .speed = 2}));
    return rp_sim_queue_collision_exit(user, a, &(rp_collision){0});
}

static void do_nothing(void *user) {
    (void)user;
}

TEST(a_script_has_every_hook) {
    test_write(t, "scripts/probe.lua", diary);
    rp_sim *sim = load_scripts(t, NULL);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_sim_extend(
        sim, (rp_sim_extension){.name = "", .step = collide, .destroy = do_nothing, .user = sim}));
    rp_entity a = spawn_with(sim, "a", "probe");
    assert_ok(rp_sim_send(sim, a, (rp_component_value){rp_world_find_type(world, "ping"), NULL}));
    assert_ok(rp_sim_send(sim, a, RP_VALUE(rp_animation_event, .time = 1)));
    assert_ok(rp_sim_tick(sim));

    uint64_t hash = rp_world_hash(world);
    rp_sim_run_frame_hooks(sim, (rp_frame_context){0});
    rp_sim_run_frame_hooks(sim, (rp_frame_context){0});
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 14, "a frame hook writes only");
    assert_true(rp_world_hash(world) == hash);

    assert_ok(rp_sim_reloaded(sim));
    rp_actor_set_active(world, a, false);
    assert_ok(rp_sim_tick(sim));
    assert_string_equal(read_path(sim, "a", "probe.log").as_text,
                        "awake on_enable start hit2.0a exit fixed_update fixed_update update "
                        "late_update ping3 event1.0 on_reload on_disable ");
    rp_entity_despawn(world, a);
    assert_ok(rp_sim_tick(sim));
    assert_reported(t, RP_CODE_SCRIPT_FAILED, 13, "destroyed 22");
    rp_sim_destroy(sim);
}

#define Door_FIELDS(F) F(i32, digits, 0)
RP_COMPONENT(Door, .script = "door.lua");

static void door_start(rp_context *cx, Door *self) {
    (void)cx;
    self->digits = self->digits * 10 + 1;
}
RP_BEHAVIOUR(Door, .start = door_start, .update = door_start);

RP_MARKER(Zulu);
static void zulu_update(rp_context *cx, Zulu *self) {
    (void)self;
    RP_EDIT(cx->world, cx->entity, Door)->digits *= 10;
}
RP_BEHAVIOUR(Zulu, .update = zulu_update);
RP_MODULE(doors);

TEST(a_c_component_can_name_a_script_and_c_goes_before_lua) {
    assert_null(load_scripts(t, &doors_module));
    assert_contains(take_diagnostic(t, RP_CODE_BAD_SCRIPT).message, "door.lua");
    test_write(t, "scripts/door.lua",
               "return { awake = function(self) self.digits = 9 end,\n"
               "  update = function(self) self.digits = self.digits * 10 + 2 end }");
    test_write(t, "scripts/alpha.lua",
               "return { update = function(self, cx) local door = cx.entity.door\n"
               "  door.digits = door.digits * 10 + 3 end }");
    rp_sim *sim = load_scripts(t, &doors_module);
    rp_world *world = rp_sim_world(sim);
    rp_entity a = spawn_with(sim, "a", "alpha");
    RP_ADD(world, a, Door);
    RP_ADD(world, a, Zulu);
    assert_ok(rp_sim_tick(sim));
    assert_int_equal(RP_GET(world, a, Door)->digits, 911203);
    rp_sim_destroy(sim);
}

TEST(a_script_can_be_the_game_object) {
    test_write(t, "scripts/rules.lua",
               "local G = { game = true, fields = { log = '' } }\n"
               "for _, hook in ipairs { 'launch', 'start', 'tick', 'on_message', 'on_reload' } do\n"
               "  G[hook] = function(self) self.log = self.log .. hook .. ' ' end\n"
               "end\n"
               "function G:terminate() error(self.log) end\n"
               "return G");
    rp_sim *sim = load_scripts(t, NULL);
    assert_ok(rp_sim_launch(sim));
    assert_ok(rp_sim_send(sim, RP_THE_GAME, RP_DEFAULT(rp_animation_event)));
    assert_ok(rp_sim_tick(sim));
    assert_ok(rp_sim_reloaded(sim));
    rp_sim_terminate(sim);
    assert_contains(take_diagnostic(t, RP_CODE_SCRIPT_FAILED).message,
                    "launch start tick on_message on_reload ; in terminate of game object");
    rp_sim_destroy(sim);
}

TEST(files_are_components_or_libraries_however_they_were_saved) {
    test_write(t, "scripts/lib/grid.lua", "return { update = function() return 5 end }");
    test_write(t, "scripts/util.lua",
               "\xef\xbb\xbf#!lua\r\nreturn { one = function() return 1 end }\r\n");
    test_write(t, "scripts/items/coin.lua", "return {}");
    test_write(t, "scripts/typo.lua",
               "return {\n fields = {},\n updat = print, tick = print, evry = 2 }");
    write_probe(t, "local grid = require 'lib.grid'", "",
                "assert(grid.update() + require('util').one() == 6)");
    rp_sim *sim = load_scripts(t, NULL);
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_KEY).message, "did you mean \"every\"");
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_KEY).message, "game = true");
    test_diagnostic warning = take_diagnostic(t, RP_CODE_UNKNOWN_KEY);
    assert_contains(warning.message, "did you mean \"update\"");
    assert_int_equal(warning.line, 3);
    rp_world *world = rp_sim_world(sim);
    assert_true(!rp_world_find_type(world, "grid") && !rp_world_find_type(world, "util"));
    rp_component_add(world, spawn_with(sim, "a", "probe"), rp_world_find_type(world, "coin"), NULL);
    assert_ok(rp_sim_tick(sim));
    assert_int_equal(read_path(sim, "a", "probe.runs").as_integer, 1);
    rp_sim_destroy(sim);

    test_write(t, "scripts/util.lua", "return require 'lib.grid'");
    test_write(t, "scripts/lib/grid.lua", "return require 'util'");
    assert_null(load_scripts(t, NULL));
    assert_contains(take_diagnostic(t, RP_CODE_BAD_SCRIPT).message, "require each other");
    test_forget_diagnostics(t);
}

TEST_MAIN(TEST_CASE(a_default_decides_the_kind_of_its_field),
          TEST_CASE(a_reference_reads_as_its_actor_while_that_is_there),
          TEST_CASE(a_wrong_declaration_names_its_line),
          TEST_CASE(fields_read_and_write_as_lua_values_do),
          TEST_CASE(a_wrong_access_says_what_is_wrong),
          TEST_CASE(self_lasts_through_its_own_despawn_and_other_records_do_not),
          TEST_CASE(a_script_has_every_hook),
          TEST_CASE(a_c_component_can_name_a_script_and_c_goes_before_lua),
          TEST_CASE(a_script_can_be_the_game_object),
          TEST_CASE(files_are_components_or_libraries_however_they_were_saved))
