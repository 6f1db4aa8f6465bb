// A game's own menu, worked through the devices: what it keeps from the game, and its recording.
#include "host/game.h"
#include "reprise/path.h"

enum {

    KEY_ESCAPE = 41,
    KEY_RIGHT = 79,
    KEY_DOWN = 81,
};

static const char *const script =
    "return { fields = { coins = 0, pace = 1, jumps = 0, shots = 0 },\n"
    "tools = { set_pace = { arguments = { pace = 1 }, run = function(arguments, cx)\n"
    "  cx:find('shop').shop.pace = arguments.pace end } },\n"
    "update = function(self, cx)\n"
    "  if cx:pressed('buy') then self.coins = self.coins + self.pace end\n"
    "  if cx:pressed('jump') then self.jumps = self.jumps + 1 end\n"
    "  if cx:pressed('fire') then self.shots = self.shots + 1 end\n"
    "end,\n"
    "frame = function(self, cx)\n"
    "  if cx:back() then cx:open_menu('shop') end\n"
    "  if not cx:is_menu_open('shop') then return end\n"
    "  cx:menu('shop', { anchor = 'top_left' }, function()\n"
    "    if cx:button('Buy') then cx:tap_action('buy') end\n"
    "    local pace, changed = cx:slider('Pace', self.pace, { min = 1, max = 9, step = 1 })\n"
    "    if changed then cx:call_tool('set_pace', { pace = pace }) end\n"
    "    if cx:back() then cx:close_menu('shop') end\n"
    "  end)\n"
    "end }\n";

static rp_project *open_shop(test *t) {
    test_write(t, "game/scenes/main.json",
               "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": ["
               "{\"id\": \"shop\", \"components\": {\"shop\": {}}}]}");
    test_write(t, "game/configs/input.json",
               "{\"actions\": {\"jump\": \"key:space\", \"fire\": \"mouse:left\"}}");
    test_write(t, "game/configs/game.json", "{\"window\": {\"capture_mouse\": true}}");
    test_write(t, "game/scripts/shop.lua", script);
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    return project;
}

// Frames do not keep step with ticks.
static void pass_frames(rp_host *host, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(rp_frontend_advance(host, 1.0 / 100));
        assert_ok(rp_frontend_publish(host, 1280, 720));
    }
}

static void press(rp_host *host, uint32_t key) {
    rp_frontend_key(host, key, true);
    rp_frontend_key(host, key, false);
    pass_frames(host, 4);
}

static void click_at(rp_host *host, float x, float y) {
    rp_frontend_pointer(host, x, y);
    rp_frontend_mouse_button(host, RP_MOUSE_LEFT, true);
    rp_frontend_mouse_button(host, RP_MOUSE_LEFT, false);
    pass_frames(host, 4);
}

static int64_t field(const rp_host *host, const char *path) {
    rp_variant value;
    assert_ok(
        rp_path_get(rp_host_world(host), rp_actor_find(rp_host_world(host), "shop"), path, &value));
    return value.as_integer;
}

TEST(a_menu_keeps_its_input_from_the_game_and_its_changes_replay_with_no_frames) {
    rp_project *project = open_shop(t);
    const char *path = test_path(t, "game.rec");
    rp_host *host =
        start_host((rp_host_desc){.project = project, .record_to = path, .has_player = true});
    pass_frames(host, 4);
    assert_true(rp_frontend_captures_mouse(host));
    press(host, KEY_ESCAPE);
    assert_false(rp_frontend_captures_mouse(host));
    press(host, KEY_SPACE);
    press(host, KEY_DOWN);
    press(host, KEY_RIGHT);
    press(host, KEY_RIGHT);
    click_at(host, 100, 50);
    click_at(host, 1000, 600);
    assert_true(field(host, "shop.pace") == 3 && field(host, "shop.coins") == 1 + 3);
    assert_true(field(host, "shop.jumps") == 0 && field(host, "shop.shots") == 0);

    press(host, KEY_ESCAPE);
    press(host, KEY_SPACE);
    click_at(host, 100, 50);
    assert_true(rp_frontend_captures_mouse(host) && field(host, "shop.coins") == 4);
    assert_true(field(host, "shop.jumps") == 1 && field(host, "shop.shots") == 1);

    rp_recording recording;
    assert_ok(rp_host_finish(host));
    assert_ok(rp_recording_open(&t->services, path, &recording));
    assert_int_equal(replay_to_end(project, &recording), hash_of(host));
    rp_recording_close(&recording);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(a_menu_keeps_its_input_from_the_game_and_its_changes_replay_with_no_frames))
