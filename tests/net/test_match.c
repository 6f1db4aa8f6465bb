// What players of a match see, and what they cannot do to each other.
#include "net/table.h"
#include "reprise/random.h"
#include "sim/engine.h"

// The run ends if player 1 holds "left" and player 2 does not.
static const char referee[] =
    "return { fields = { jumps = 0, away = 0 }, update = function(self, cx)\n"
    "  if cx:pressed('jump', 2) then self.jumps = self.jumps + 1 end\n"
    "  if not cx:is_present(2) then self.away = self.away + 1 end\n"
    "  if cx:held('left', 1) and not cx:held('left', 2) then cx:end_run('Alone') end\n"
    "end }";
static const char hud[] =
    "return { presentation = true, storage = 'attachable', fields = { frames = 0, player = 0 },\n"
    "  frame = function(self, cx) self.frames = self.frames + 1; self.player = cx:local_player() "
    "end }";

static void start(test *t, table *at) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/referee.lua", referee);
    test_write(t, "game/scripts/hud.lua", hud);
    test_write(t, "game/configs/game.json", "{\"players\": 2}");
    test_write(t, "game/scenes/main.json",
               "[{\"id\": \"a\", \"archetype\": \"camera\", \"components\": {\"referee\": {}, "
               "\"hud\": {}}}]");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    lay_table(t, at, project, 2);
    switch_on(at, 0);
    switch_on(at, 1);
    pass(at, 120);
    assert_true(info_of(&at->machines[1]).has_started);
}

static int64_t read_field(const machine *on, const char *path) {
    const rp_world *world = rp_host_world(on->host);
    rp_variant value;
    assert_ok(rp_path_get(world, rp_actor_find(world, "a"), path, &value));
    return value.as_integer;
}

TEST(own_input_shows_at_once_and_the_others_late_input_is_put_right) {
    table at;
    start(t, &at);
    machine *host = &at.machines[0], *peer = &at.machines[1];
    rp_frontend_key(peer->host, KEY_SPACE, true);
    pass(&at, 3);
    assert_int_equal(read_field(peer, "referee.jumps"), 1);
    assert_int_equal(read_field(host, "referee.jumps"), 0);
    pass(&at, 30);
    assert_int_equal(read_field(host, "referee.jumps"), 1);
    assert_agree(host, peer);
    assert_in_range(info_of(peer).present - info_of(peer).confirmed, 1, 16);
    clear_table(&at);
}

TEST(peers_keep_pace_with_the_host_and_with_real_time) {
    table at;
    start(t, &at);
    uint64_t before = info_of(&at.machines[0]).present;
    pass(&at, 600);
    uint64_t present = info_of(&at.machines[0]).present;
    assert_in_range(present - before, 597, 601);
    assert_in_range(info_of(&at.machines[1]).present, present - 2, present + 2);
    assert_in_range((int)(info_of(&at.machines[1]).round_trip * 1000), 100, 160);
    clear_table(&at);
}

TEST(what_frame_hooks_keep_outlasts_every_correction) {
    table at;
    start(t, &at);
    machine *peer = &at.machines[1];
    int64_t before = read_field(peer, "hud.frames");
    pass(&at, 100);
    assert_int_equal(read_field(peer, "hud.frames") - before, 100);
    assert_int_equal(read_field(peer, "hud.player"), 2);
    clear_table(&at);
}

TEST(an_end_that_was_only_predicted_is_never_seen_and_a_real_one_comes_at_one_tick) {
    table at;
    start(t, &at);
    machine *host = &at.machines[0], *peer = &at.machines[1];
    rp_frontend_key(peer->host, KEY_A, true);
    pass(&at, 2);
    rp_frontend_key(host->host, KEY_A, true); // Before it has heard of the other.
    for (int frame = 0; frame < 40; frame++) {
        pass(&at, 1);
        assert_false(RP_GET_RESOURCE(rp_host_world(host->host), rp_result)->is_over);
        assert_int_equal(rp_frontend_state(host->host), RP_RUN_PLAYING);
    }
    rp_frontend_key(peer->host, KEY_A, false);
    pass(&at, 120);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rp_frontend_state(at.machines[i].host), RP_RUN_OVER);
        assert_int_equal(info_of(&at.machines[i]).outcome, RP_MATCH_FINISHED);
    }
    assert_int_equal(hash_of(host->host), hash_of(peer->host));
    clear_table(&at);
}

TEST(a_silent_player_leaves_at_one_tick_for_all_and_another_takes_the_seat) {
    table at;
    start(t, &at);
    machine *host = &at.machines[0];
    at.rules.seats = 0;
    machine *spectator = switch_on(&at, 2);
    switch_off(&at.machines[1]);
    pass(&at, 200);
    assert_true(read_field(host, "referee.away") > 60);
    assert_agree(host, spectator);
    at.rules.seats = 1;
    machine *next = switch_on(&at, 3);
    pass(&at, 120);
    int64_t away = read_field(host, "referee.away");
    rp_frontend_key(next->host, KEY_SPACE, true);
    pass(&at, 60);
    assert_int_equal(info_of(next).seats, 2);
    assert_int_equal(read_field(spectator, "referee.away"), away);
    assert_int_equal(read_field(spectator, "referee.jumps"), 1);
    assert_agree(next, spectator);
    clear_table(&at);
}

TEST(a_player_who_talks_but_gives_no_input_is_given_up) {
    table at;
    start(t, &at);
    at.machines[1].match->own_seats = 0;
    pass(&at, 240);
    assert_true(read_field(&at.machines[0], "referee.away") > 30);
    take_diagnostic(t, RP_CODE_NO_CONNECTION);
    clear_table(&at);
}

TEST(a_second_player_at_one_machine_has_a_gamepad_of_their_own) {
    rp_project_close(open_game(t));
    test_write(t, "game/configs/game.json", "{\"players\": 3}");
    test_write(t, "game/configs/input.json",
               "{\"actions\": {\"jump\": \"gamepad1:south\", \"jump@2\": \"gamepad2:south\"}}");
    table at;
    lay_table(t, &at, rp_project_open(&t->services, test_path(t, "game")), 3);
    rp_host *alone = start_host((rp_host_desc){.project = at.project, .has_player = true});
    switch_on(&at, 0);
    at.rules.seats = 2;
    rp_frontend_own_gamepad(switch_on(&at, 1)->host, 2, RP_GAMEPAD_SOUTH, 1);
    rp_frontend_own_gamepad(alone, 2, RP_GAMEPAD_SOUTH, 1);
    pass(&at, 120);
    play(alone, 2);
    const char *names[] = {"jump", "jump@2", "jump@3"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(rp_sim_action_value(rp_host_sim(alone), names[i]) != 0, i == 1);
        assert_int_equal(rp_sim_action_value(rp_host_sim(at.machines[0].host), names[i]) != 0,
                         i == 2);
    }
    rp_host_destroy(alone);
    clear_table(&at);
}

// One tick of a track, which comes next for the host, as if from link 1.
static void forge(table *at, uint8_t seat, uint8_t action, float value) {
    rp_buffer packet = {.allocator = &at->t->services.allocator};
    rp_buffer_put_u8(&packet, RP_SAYS_INPUTS);
    rp_buffer_append(&packet, (const uint64_t[5]){0}, 5 * sizeof(uint64_t));
    rp_buffer_put_u8(&packet, seat);
    rp_buffer_put_u64(&packet, at->machines[0].match->seats[seat % RP_MAX_PLAYERS].track.end);
    rp_buffer_append(&packet, (const uint8_t[]){1, 1, action}, 3);
    rp_buffer_append(&packet, &value, sizeof value);
    deliver(&at->machines[0],
            (rp_packet){RP_LINK_PACKET, 1, packet.bytes, packet.size, false, false});
    rp_buffer_free(&packet);
}

TEST(input_in_anothers_name_or_of_no_action_is_dropped) {
    table at;
    start(t, &at);
    machine *host = &at.machines[0];
    forge(&at, 0, 1, 1);
    forge(&at, 9, 0, 1);
    forge(&at, 1, 2, 1);
    forge(&at, 1, RP_ACTION_AWAY, 1);
    forge(&at, 1, 0, __builtin_nanf(""));
    pass(&at, 60);
    assert_int_equal(info_of(host).dropped_packets, 5);
    assert_agree(host, &at.machines[1]);
    rp_frontend_advance(host->host, 0);
    forge(&at, 1, 0, 1); // The same form is taken where it is allowed.
    pass(&at, 2);
    assert_int_equal(info_of(host).dropped_packets, 5);
    assert_int_equal(read_field(host, "referee.jumps"), 1);
    clear_table(&at);
}

static void send_noise(machine *to, uint32_t link, rp_random *random, bool is_reliable) {
    uint8_t bytes[2000] = {(uint8_t)(rp_random_u32(random) % (is_reliable ? 12 : 2))};
    size_t size = rp_random_u32(random) % (rp_random_u32(random) % 8 ? 90 : sizeof bytes);
    for (size_t i = 1; i < size; i++) {
        bytes[i] = rp_random_u32(random) % 4 ? 0 : (uint8_t)rp_random_u32(random);
    }
    deliver(to, (rp_packet){RP_LINK_PACKET, link, bytes, size, is_reliable, false});
}

TEST(noise_and_floods_from_others_leave_the_players_undisturbed) {
    table at;
    start(t, &at);
    machine *host = &at.machines[0];
    rp_random random = rp_random_stream(1, 0, 0);
    uint64_t before = info_of(host).confirmed;
    at.rules.seats = 0;
    switch_on(&at, 2);
    for (int frame = 0; frame < 300; frame++) {
        for (int i = 0; i < 200 && frame > 60; i++) {
            send_noise(host, 2, &random, false);
        }
        deliver(host, (rp_packet){.kind = RP_LINK_OPENED, .link = 3});
        send_noise(host, 3, &random, true);
        pass(&at, 1);
    }
    assert_true(info_of(host).dropped_packets > 40000);
    assert_true(info_of(host).confirmed - before > 280);
    assert_agree(host, &at.machines[1]);
    test_forget_diagnostics(t);
    clear_table(&at);
}

TEST(a_save_that_was_tampered_with_is_refused) {
    table at;
    start(t, &at);
    at.rules.seats = 0;
    at.conditions = (rp_conditions){0};
    machine *late = switch_on(&at, 2);
    for (int frame = 0; frame < 60 && !rp_host_has_ended(late->host); frame++) {
        rp_frontend_advance(at.machines[0].host, 1.0 / 60);
        for (size_t i = late->taken; i < late->inbox.count; i++) {
            uint8_t *bytes = (uint8_t *)late->inbox.items[i].bytes;
            bytes[late->inbox.items[i].size / 2] ^= bytes[0] == RP_SAYS_STATE;
        }
        rp_frontend_advance(late->host, 1.0 / 60);
    }
    assert_int_equal(info_of(late).outcome, RP_MATCH_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_NOT_ADMITTED).message, "save");
    clear_table(&at);
}

TEST_MAIN(TEST_CASE(own_input_shows_at_once_and_the_others_late_input_is_put_right),
          TEST_CASE(peers_keep_pace_with_the_host_and_with_real_time),
          TEST_CASE(what_frame_hooks_keep_outlasts_every_correction),
          TEST_CASE(an_end_that_was_only_predicted_is_never_seen_and_a_real_one_comes_at_one_tick),
          TEST_CASE(a_silent_player_leaves_at_one_tick_for_all_and_another_takes_the_seat),
          TEST_CASE(a_player_who_talks_but_gives_no_input_is_given_up),
          TEST_CASE(a_second_player_at_one_machine_has_a_gamepad_of_their_own),
          TEST_CASE(input_in_anothers_name_or_of_no_action_is_dropped),
          TEST_CASE(noise_and_floods_from_others_leave_the_players_undisturbed),
          TEST_CASE(a_save_that_was_tampered_with_is_refused))
