// The ready-made options menu, worked as a player would.
#include "present/desk.h"
#include "reprise/options_menu.h"
#include "settings/store.h"

static void game(desk *d, rp_frame_context *cx) {
    if (d->count++ == 0) {
        rp_ui_open(cx, RP_UI_OPTIONS);
    }
    d->flag = rp_ui_options(cx, NULL);
}

static void work(desk *d, const char *label, rp_ui_key key) {
    for (int i = 0; strcmp(focused(d), label) != 0; i++) {
        require(i < 40);
        tap(d, RP_UI_NEXT);
    }
    tap(d, key);
    frames(d, 1);
}

static const char *shown(const desk *d, rp_setting setting) {
    return node_of(d, rp_setting_describe(setting)->label)->value_text;
}

static void change(desk *d, rp_setting setting, rp_ui_key key) {
    work(d, rp_setting_describe(setting)->label, key);
}

TEST(it_changes_only_what_the_player_does_and_resets_when_that_is_confirmed) {
    const char *hint = "Some changes take effect when the game next starts.";
    rp_settings *settings = rp_settings_open(&(rp_settings_desc){.services = &t->services});
    desk d = desk_on(t, open_stage(t), game);
    d.publish.settings = settings;
    frames(&d, 3);
    for (rp_setting each = 0; each < RP_SETTING_COUNT; each++) {
        assert_false(rp_settings_get_override(settings, each, NULL));
    }

    change(&d, RP_SETTING_MUSIC_VOLUME, RP_UI_LEFT);
    change(&d, RP_SETTING_MUTED, RP_UI_ACCEPT);
    change(&d, RP_SETTING_WINDOW_MODE, RP_UI_LEFT);
    change(&d, RP_SETTING_PRESET, RP_UI_LEFT);
    rp_player_options options = rp_settings_options(settings);
    assert_true(options.audio.music == 0.95f && options.audio.muted &&
                options.window.mode == RP_WINDOW_FULLSCREEN);
    assert_string_equal(shown(&d, RP_SETTING_PRESET), "Medium");
    assert_string_equal(shown(&d, RP_SETTING_MUSIC_VOLUME), "95%");

    assert_string_equal(shown(&d, RP_SETTING_FRAME_RATE_LIMIT), "None");
    rp_settings_set(settings, RP_SETTING_FRAME_RATE_LIMIT, 57);
    frames(&d, 1);
    assert_string_equal(shown(&d, RP_SETTING_FRAME_RATE_LIMIT), "57");
    change(&d, RP_SETTING_FRAME_RATE_LIMIT, RP_UI_RIGHT);
    assert_string_equal(shown(&d, RP_SETTING_FRAME_RATE_LIMIT), "60");

    assert_null(find_node(&d, hint));
    change(&d, RP_SETTING_HIGH_DPI, RP_UI_ACCEPT);
    work(&d, "Reset all", RP_UI_ACCEPT);
    tap(&d, RP_UI_ACCEPT); // Cancel.
    frames(&d, 1);
    assert_true(find_node(&d, hint) && rp_settings_options(settings).audio.muted);
    work(&d, "Reset all", RP_UI_ACCEPT);
    work(&d, "Reset", RP_UI_ACCEPT);
    assert_true(!find_node(&d, hint) && !rp_settings_options(settings).audio.muted && d.flag);
    tap(&d, RP_UI_BACK);
    frames(&d, 1);
    assert_true(!d.flag && !rp_ui_has_focus(d.ui));
    close_desk(&d);
    rp_settings_close(settings);
}

TEST_MAIN(TEST_CASE(it_changes_only_what_the_player_does_and_resets_when_that_is_confirmed))
