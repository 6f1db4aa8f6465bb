// The player's own controls.
#include "game.h"
#include "host/state.h"
#include "reprise/settings.h"
#include "sim/engine.h"

enum {
    KEY_J = 13
};

static float press(rp_host *host, uint32_t key, const char *action) {
    rp_frontend_key(host, key, true);
    play(host, 1);
    float value = rp_sim_action_value(rp_host_sim(host), action);
    rp_frontend_key(host, key, false);
    play(host, 1);
    return value;
}

TEST(the_players_controls_replace_the_projects_action_by_action) {
    rp_project *project = open_game(t);
    test_write(
        t, "player/configs/input.json",
        "{\"actions\": {\"jump\": \"key:j\", \"left\": \"key:none\", \"cheat\": \"key:a\"}}");
    const char *folder = test_path(t, "player");
    rp_host *host =
        start_host((rp_host_desc){.project = project, .has_player = true, .player_folder = folder});
    assert_int_equal(take_diagnostic(t, RP_CODE_UNKNOWN_CONTROL).severity, RP_SEVERITY_WARNING);
    assert_true(press(host, KEY_J, "jump") == 1 && press(host, KEY_SPACE, "jump") == 0);
    assert_true(press(host, KEY_A, "left") == 1 && press(host, KEY_A, "cheat") == 0);

    // What a key held is let go when the key loses its action.
    rp_frontend_key(host, KEY_J, true);
    play(host, 1);
    assert_ok(rp_document_reset(host->audience.settings, "input"));
    play(host, 1);
    assert_true(rp_sim_action_value(rp_host_sim(host), "jump") == 0);
    assert_true(press(host, KEY_SPACE, "jump") == 1);

    assert_ok(rp_document_save(host->audience.settings, "input", "{\"actions\": {\"left\": []}}"));
    assert_true(press(host, KEY_A, "left") == 0 && press(host, KEY_SPACE, "jump") == 1);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(the_players_controls_replace_the_projects_action_by_action))
