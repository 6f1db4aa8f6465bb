// Actors of the client's and the server's domain in a match, and each player's own view.
#include "host/faults.h"
#include "net/table.h"
#include "present/frame.h"
#include "present/mailbox.h"

#include <stdio.h>

static const char counter[] =
    "return { fields = { awakes = 0, starts = 0, updates = 0, told = 0, note = '', meddles = false,"
    "                    fails = false, spawns = false, ends_at = 0 },\n"
    "  awake = function(self) self.awakes = self.awakes + 1 end,\n"
    "  start = function(self) self.starts = self.starts + 1 end,\n"
    "  update = function(self, cx)\n"
    "    self.updates = self.updates + 1\n"
    "    self.note = 'update ' .. self.updates\n"
    "    if self.meddles then\n"
    "      cx:find('rules').rules.meddled = 1\n"
    "    end\n"
    "    if self.fails and self.updates == 5 then error('planted') end\n"
    "    if self.spawns then cx:spawn {} end\n"
    "    if self.updates == self.ends_at then cx:despawn(cx.entity) end\n"
    "  end }";
static const char rules[] =
    "return { fields = { meddled = 0, seen = 0, jumps = 0 }, update = function(self, cx)\n"
    "  local client = cx:find('client')\n"
    "  self.seen = self.seen + (client and client.counter.updates or 0)\n"
    "  if cx:pressed('jump', 2) then\n"
    "    self.jumps = self.jumps + 1\n"
    "    client.counter.told = self.jumps\n"
    "    cx:spawn { id = 'late', domain = 'Client', components = { counter = {} } }\n"
    "  end\n"
    "  if cx:pressed('left', 1) and not cx:held('left', 2) then cx:despawn(client) end\n"
    "end }";

#define ACTOR(id, more, fields) \
    "{\"id\": \"" id "\", " more "\"components\": {\"counter\": {" fields "}}}"
#define OF(domain) "\"domain\": \"" domain "\", "
#define SCENE(more) \
    "[{\"id\": \"rules\", \"components\": {\"rules\": {}}}," ACTOR("shared", "", "") "," ACTOR( \
        "server", OF("Server"), \
        "\"meddles\": true") "," ACTOR("client", OF("Client"), \
                                       "\"meddles\": true") "," ACTOR("child", \
                                                                      "\"parent_id\": " \
                                                                      "\"client\", ", \
                                                                      "") more "]"

static void start(test *t, table *at, const char *scene, uint32_t window, uint32_t host_seats) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/counter.lua", counter);
    test_write(t, "game/scripts/rules.lua", rules);
    test_write(t, "game/configs/game.json", "{\"players\": 2}");
    test_write(t, "game/scenes/main.json", scene);
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    lay_table(t, at, project, 2);
    at->rules.window = window;
    at->rules.seats = host_seats;
    switch_on(at, 0);
    at->rules.seats = 1;
    for (uint32_t i = 1; i < 3 - host_seats; i++) {
        switch_on(at, i);
    }
    pass(at, 180);
    assert_true(info_of(&at->machines[1]).confirmed > 10);
}

static rp_variant field_of(const machine *on, const char *id, const char *path) {
    const rp_world *world = rp_host_world(on->host);
    rp_variant value;
    assert_ok(rp_path_get(world, rp_actor_find(world, id), path, &value));
    return value;
}

static int64_t number_of(const machine *on, const char *id, const char *path) {
    return field_of(on, id, path).as_integer;
}

static void assert_lives(const machine *on, const char *id) {
    assert_int_equal(number_of(on, id, "counter.awakes"), 1);
    assert_int_equal(number_of(on, id, "counter.starts"), 1);
    assert_int_equal(number_of(on, id, "counter.updates"), info_of(on).present);
}

static void assert_sleeps(const machine *on, const char *id) {
    assert_int_equal(number_of(on, id, "counter.awakes"), 0);
    assert_int_equal(number_of(on, id, "counter.updates"), 0);
}

TEST(each_machine_runs_its_own_side_once_for_every_tick) {
    for (uint32_t window = 0; window <= 16; window += 16) {
        table at;
        start(t, &at, SCENE(""), window, 0);
        machine *server = &at.machines[0], *client = &at.machines[1];
        assert_lives(server, "server");
        assert_sleeps(server, "client");
        assert_sleeps(server, "child");
        assert_lives(client, "client");
        assert_lives(client, "child");
        assert_lives(client, "shared");
        assert_sleeps(client, "server");
        assert_agree(server, client);
        clear_table(&at);
    }
}

TEST(a_host_with_a_player_is_both_sides) {
    table at;
    start(t, &at, SCENE(""), 16, 1);
    assert_lives(&at.machines[0], "server");
    assert_lives(&at.machines[0], "client");
    clear_table(&at);
}

TEST(the_shared_world_is_that_of_an_offline_run_in_which_no_side_ever_ran) {
    table at;
    start(t, &at, SCENE(""), 16, 0);
    machine *client = &at.machines[1];
    assert_ok(rp_host_finish(client->host));
    assert_int_equal(number_of(client, "rules", "rules.meddled"), 0);
    assert_int_equal(number_of(client, "rules", "rules.seen"), 0);
    assert_sleeps(client, "client");
    rp_host *offline =
        start_host((rp_host_desc){.project = at.project, .domain = RP_DOMAIN_SHARED});
    while (rp_host_tick(offline) < rp_host_tick(client->host)) {
        assert_ok(rp_host_step(offline));
    }
    assert_int_equal(hash_of(offline), hash_of(client->host));
    rp_host_destroy(offline);
    clear_table(&at);
}

TEST(what_shared_code_does_on_late_input_reaches_a_side) {
    table at;
    start(t, &at, SCENE(""), 16, 1);
    machine *host = &at.machines[0];
    rp_frontend_key(at.machines[1].host, KEY_SPACE, true);
    pass(&at, 60);
    assert_int_equal(number_of(host, "client", "counter.told"), 1);
    assert_lives(host, "client");
    assert_int_equal(number_of(host, "late", "counter.awakes"), 1);
    assert_in_range(number_of(host, "late", "counter.updates"), 40, 60);
    assert_agree(host, &at.machines[1]);
    clear_table(&at);
}

TEST(a_sides_texts_outlast_the_reclaiming_of_strings) {
    table at;
    start(t, &at, SCENE(""), 16, 1);
    machine *client = &at.machines[1];
    char expected[32];
    for (int i = 0; i < 100; i++) {
        pass(&at, 1);
        rp_world_reclaim(rp_host_world(client->host));
        snprintf(expected, sizeof expected, "update %d", (int)info_of(client).present);
        assert_string_equal(field_of(client, "child", "counter.note").as_text, expected);
    }
    clear_table(&at);
}

TEST(an_actor_that_its_side_despawns_stays_out_of_play) {
    table at;
    start(t, &at, SCENE("," ACTOR("brief", OF("Client"), "\"ends_at\": 5")), 16, 1);
    const rp_world *world = rp_host_world(at.machines[1].host);
    assert_false(rp_actor_is_active(world, rp_actor_find(world, "brief")));
    assert_sleeps(&at.machines[1], "brief");
    clear_table(&at);
}

TEST(a_fault_of_a_sides_actor_is_told_once_and_stops_that_actor_alone) {
    table at;
    start(t, &at, SCENE("," ACTOR("bad", OF("Server"), "\"fails\": true")), 16, 0);
    assert_contains(take_diagnostic(t, RP_CODE_SCRIPT_FAILED).message, "on this machine");

    assert_int_equal(rp_host_fault_count(at.machines[0].host), 1);
    assert_int_equal(rp_host_fault_count(at.machines[1].host), 0);
    assert_int_equal(number_of(&at.machines[0], "bad", "counter.updates"), 5);
    assert_lives(&at.machines[0], "shared");
    assert_agree(&at.machines[0], &at.machines[1]);
    clear_table(&at);
}

TEST(an_actor_whose_despawn_was_only_predicted_comes_back) {
    table at;
    start(t, &at, SCENE(""), 16, 1);
    machine *host = &at.machines[0];
    rp_frontend_key(at.machines[1].host, KEY_A, true);
    pass(&at, 2);
    rp_frontend_key(host->host, KEY_A, true); // Before it has heard of the other.
    pass(&at, 3);
    const rp_world *world = rp_host_world(host->host);
    assert_true(rp_entity_is_null(rp_actor_find(world, "client")));
    pass(&at, 60);
    assert_true(rp_actor_is_active(world, rp_actor_find(world, "child")));
    assert_true(number_of(host, "child", "counter.updates") > 40);
    clear_table(&at);
}

TEST(a_side_is_told_that_it_cannot_spawn) {
    table at;
    start(t, &at, SCENE("," ACTOR("bad", OF("Server"), "\"spawns\": true")), 16, 0);
    assert_contains(take_diagnostic(t, RP_CODE_SCRIPT_FAILED).message, "cannot spawn");
    clear_table(&at);
}

#define CAMERA(id, x, more) \
    ", {\"id\": \"" id "\", \"transform\": {\"position\": [" x ", 0, 0]}, \"components\": {" more \
    "}}"

TEST(each_player_sees_through_their_own_camera_and_a_spectator_through_nobodys) {
    table at;
    start(t, &at,
          SCENE(CAMERA("all", "7", "\"camera\": {\"priority\": 9}")
                    CAMERA("one", "1", "\"camera\": {}, \"viewpoint\": {\"player\": 1}")
                        CAMERA("two", "2", "\"camera\": {}, \"viewpoint\": {\"player\": 2}")),
          16, 1);
    at.rules.seats = 0;
    switch_on(&at, 2);
    pass(&at, 120);
    const float places[] = {1, 2, 7};
    for (size_t i = 0; i < RP_COUNT(places); i++) {
        const rp_frame *frame = rp_mailbox_take(rp_frontend_mailbox(at.machines[i].host));
        require(frame);
        assert_true(frame->camera.position.x == places[i]);
    }
    clear_table(&at);
}

TEST_MAIN(TEST_CASE(each_machine_runs_its_own_side_once_for_every_tick),
          TEST_CASE(a_host_with_a_player_is_both_sides),
          TEST_CASE(the_shared_world_is_that_of_an_offline_run_in_which_no_side_ever_ran),
          TEST_CASE(what_shared_code_does_on_late_input_reaches_a_side),
          TEST_CASE(a_sides_texts_outlast_the_reclaiming_of_strings),
          TEST_CASE(an_actor_that_its_side_despawns_stays_out_of_play),
          TEST_CASE(a_fault_of_a_sides_actor_is_told_once_and_stops_that_actor_alone),
          TEST_CASE(an_actor_whose_despawn_was_only_predicted_comes_back),
          TEST_CASE(a_side_is_told_that_it_cannot_spawn),
          TEST_CASE(each_player_sees_through_their_own_camera_and_a_spectator_through_nobodys))
