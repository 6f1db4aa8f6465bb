// The menu kit: layout, the focus, the pointer, and what menus ask for.
#include "assets/store.h"
#include "present/menus.h"
#include "present/sound/hearing.h"
#include "reprise/diagnostics.h"

#include <stdlib.h>

#define assert_focus(d, label) assert_string_equal(focused(d), label)

static float right_of(const desk *d, const char *text) {
    return node_of(d, text)->box.x + node_of(d, text)->box.width;
}

static bool is_in_view(const desk *d, const char *text) {
    const rp_ui_node *node = node_of(d, text);
    return node->box.y >= node->rows.x && node->box.y + node->box.height <= node->rows.y;
}

TEST(a_panel_is_laid_out_and_anchored_in_its_first_frame) {
    desk d = desk_on(t, open_stage(t), form);
    d.panel = (rp_panel){.anchor = RP_ANCHOR_BOTTOM_RIGHT, .offset = {-10, -20}, .width = 500};
    frames(&d, 1);
    rp_box menu = node_of(&d, "form")->box, top = node_of(&d, "Top")->box;
    assert_near(menu.x, 770);
    assert_near(menu.y + menu.height, 700);
    assert_near(menu.height, 6 * 46 + 5 * 8 + 2 * 24);
    assert_true(top.x == 794 && top.y == menu.y + 24 && top.width == 452);
    assert_near(node_of(&d, "No")->box.width, node_of(&d, "Certainly")->box.width);
    assert_near(right_of(&d, "Certainly"), right_of(&d, "Top"));
    assert_near(rp_node_field(node_of(&d, "Volume")).x, rp_node_field(node_of(&d, "Level")).x);
    close_desk(&d);
}

TEST(a_menu_stays_in_a_picture_of_any_shape_and_is_still_clicked) {
    desk d = open_desk(t, form);
    d.panel.offset = (rp_vec2){5000, -5000};
    const uint32_t sizes[][2] = {{300, 900}, {640, 480}, {3440, 1440}, {40, 900}};
    for (size_t i = 0; i < RP_COUNT(sizes); i++) {
        d.publish.width = sizes[i][0];
        d.publish.height = sizes[i][1];
        frames(&d, 1);
        const rp_ui_node *menu = node_of(&d, "form");
        float width = RP_CANVAS_HEIGHT * (float)sizes[i][0] / (float)sizes[i][1];
        assert_true(menu->box.x >= 0 && menu->box.y >= 0 &&
                    right_of(&d, "form") * menu->scale < width + 0.01f);
        point_at(&d, "No");
        click(&d);
    }
    assert_string_equal(d.pressed, "No No No No ");
    close_desk(&d);
}

TEST(keys_move_the_focus_past_what_is_disabled_and_round_the_ends) {
    desk d = open_desk(t, form);
    assert_focus(&d, "Top");
    const struct {
        rp_ui_key key;
        const char *focus;
    } steps[] = {{RP_UI_LEFT, "Top"},        {RP_UI_UP, "No"},
                 {RP_UI_RIGHT, "Certainly"}, {RP_UI_RIGHT, "Certainly"},
                 {RP_UI_UP, "Level"},        {RP_UI_DOWN, "No"},
                 {RP_UI_DOWN, "Top"},        {RP_UI_PREVIOUS, "Certainly"},
                 {RP_UI_NEXT, "Top"},        {RP_UI_NEXT, "Hints"},
                 {RP_UI_DOWN, "Volume"}};
    for (size_t i = 0; i < RP_COUNT(steps); i++) {
        tap(&d, steps[i].key);
        assert_focus(&d, steps[i].focus);
    }
    assert_true(d.count == 0 && !d.pressed[0]);
    close_desk(&d);
}

TEST(in_a_grid_the_focus_keeps_its_column_and_quick_presses_all_count_in_order) {
    desk d = open_desk(t, grid);
    const rp_ui_key keys[] = {RP_UI_RIGHT, RP_UI_DOWN,   RP_UI_ACCEPT, RP_UI_RIGHT,
                              RP_UI_DOWN,  RP_UI_ACCEPT, RP_UI_DOWN,   RP_UI_ACCEPT};
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        rp_ui_set_key(d.ui, keys[i], true);
        rp_ui_set_key(d.ui, keys[i], false);
    }
    frames(&d, 5);
    assert_string_equal(d.pressed, "b2 c3 a3 ");
    close_desk(&d);
}

TEST(only_left_and_right_cross_from_one_column_to_another) {
    desk d = open_desk(t, two_columns);
    const rp_ui_key keys[] = {RP_UI_DOWN, RP_UI_RIGHT, RP_UI_UP,
                              RP_UI_DOWN, RP_UI_DOWN,  RP_UI_LEFT};
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        tap(&d, keys[i]);
        tap(&d, RP_UI_ACCEPT);
    }
    assert_string_equal(d.pressed, "l2 r2 r1 r2 Done Done ");
    close_desk(&d);
}

TEST(keys_change_values) {
    desk d = open_desk(t, form);
    d.number = 0.28f;
    tap(&d, RP_UI_DOWN);
    tap(&d, RP_UI_ACCEPT);
    tap(&d, RP_UI_RIGHT);
    assert_true(d.flag && d.count == 1);
    tap(&d, RP_UI_DOWN);
    assert_true(d.number == 0.28f);
    tap(&d, RP_UI_RIGHT);
    tap(&d, RP_UI_RIGHT);
    assert_true(d.number == 0.35f);
    assert_string_equal(node_of(&d, "Volume")->value_text, "35%");
    tap(&d, RP_UI_DOWN);
    tap(&d, RP_UI_LEFT);
    assert_string_equal(node_of(&d, "Level")->value_text, "Hard");
    tap(&d, RP_UI_ACCEPT);
    assert_true(d.index == 0 && d.count == 5);
    close_desk(&d);
}

TEST(a_held_key_repeats_alike_at_any_frame_rate_and_stops_at_the_end) {
    for (int rate = 20; rate <= 320; rate *= 4) {
        desk d = open_desk(t, form);
        d.seconds = 1 / (float)rate;
        point_at(&d, "Volume");
        rp_ui_set_key(d.ui, RP_UI_RIGHT, true);
        frames(&d, 1 + rate);
        assert_true(d.number == 0.45f); // At once, at 0.4 s, and then seven times.
        rp_ui_set_key(d.ui, RP_UI_DOWN, true);
        frames(&d, rate);
        assert_focus(&d, "No");
        rp_ui_set_key(d.ui, RP_UI_ACCEPT, true);
        frames(&d, rate);
        assert_string_equal(d.pressed, "No ");
        close_desk(&d);
    }
}

TEST(a_click_is_a_press_and_a_release_on_one_control) {
    desk d = open_desk(t, form);
    point_at(&d, "No");
    rp_ui_set_button(d.ui, true);
    frames(&d, 2);
    assert_focus(&d, "No");
    point_at(&d, "Top");
    rp_ui_set_button(d.ui, false);
    frames(&d, 1);
    rp_ui_set_button(d.ui, true);
    frames(&d, 1);
    rp_ui_release_input(d.ui);
    frames(&d, 1);
    point_at(&d, "Locked");
    click(&d);
    assert_string_equal(d.pressed, "");
    point_at(&d, "Certainly");
    click(&d);
    assert_string_equal(d.pressed, "Certainly ");
    // A pointer that lies still does not take the focus back from the keys.
    tap(&d, RP_UI_UP);
    frames(&d, 2);
    assert_focus(&d, "Level");
    point_in(&d, node_of(&d, "Level"), rp_node_field(node_of(&d, "Level")), 0.05f, 0.5f);
    click(&d);
    assert_int_equal(d.index, 2);
    close_desk(&d);
}

TEST(a_slider_follows_a_drag_anywhere_but_ignores_a_click_on_its_label) {
    desk d = open_desk(t, form);
    d.number = 0.5f;
    point_in(&d, node_of(&d, "Volume"), node_of(&d, "Volume")->box, 0.1f, 0.5f);
    click(&d);
    assert_true(d.number == 0.5f);
    const float path[][3] = {{0.26f, 0.5f, 0.25f}, {0.8f, -3, 0.8f}, {9, 5, 1}, {-9, 0, 0}};
    for (size_t i = 0; i < RP_COUNT(path); i++) {
        const rp_ui_node *slider = node_of(&d, "Volume");
        point_in(&d, slider, rp_node_track(slider), path[i][0], path[i][1]);
        rp_ui_set_button(d.ui, true);
        frames(&d, 2);
        assert_true(d.number == path[i][2]);
        assert_focus(&d, "Volume");
    }
    rp_ui_set_button(d.ui, false);
    frames(&d, 1);
    point_at(&d, "Top");
    frames(&d, 1);
    assert_true(d.number == 0 && d.count == 4 && !d.pressed[0]);
    close_desk(&d);
}

TEST(the_focus_outlasts_widgets_that_come_go_and_change_their_labels) {
    desk d = open_desk(t, changing);
    tap(&d, RP_UI_DOWN);
    const struct {
        int missing;
        bool is_renamed;
        const char *focus;
    } steps[] = {{1, false, "B"}, {0, false, "B"},       {0, true, "B again"}, {2, true, "C"},
                 {14, true, "A"}, {15, true, "nothing"}, {0, false, "A"}};
    for (size_t i = 0; i < RP_COUNT(steps); i++) {
        d.count = steps[i].missing;
        d.flag = steps[i].is_renamed;
        frames(&d, 1);
        assert_focus(&d, steps[i].focus);
    }
    tap(&d, RP_UI_UP);
    tap(&d, RP_UI_ACCEPT);
    assert_int_equal(d.index, 3); // Two with one label are two controls.
    d.count = 15;
    tap(&d, RP_UI_ACCEPT);
    tap(&d, RP_UI_NEXT);
    close_desk(&d);
}

TEST(a_list_scrolls_to_show_the_focus) {
    const float heights[] = {200, 0, 5000, -1}; // The last is no list at all.
    for (size_t k = 0; k < RP_COUNT(heights); k++) {
        desk d = desk_on(t, open_stage(t), long_list);
        d.number = heights[k];
        frames(&d, 1);
        assert_true(node_of(&d, "long")->box.height <= RP_CANVAS_HEIGHT &&
                    node_of(&d, "long")->scale == 1);
        assert_true(!is_in_view(&d, "39") && is_in_view(&d, "Done") == (heights[k] >= 0));
        for (int i = 1; i < 40; i++) {
            tap(&d, RP_UI_DOWN);
            assert_true(strtol(focused(&d), NULL, 10) == i && is_in_view(&d, focused(&d)));
        }
        tap(&d, RP_UI_DOWN);
        assert_true(is_in_view(&d, "Done") && is_in_view(&d, "Saves") && !is_in_view(&d, "0"));
        tap(&d, RP_UI_DOWN);
        assert_true(is_in_view(&d, "0"));
        close_desk(&d);
    }
}

TEST(the_wheel_and_the_bar_scroll_a_list_and_what_it_hides_is_not_clicked) {
    desk d = desk_on(t, open_stage(t), long_list);
    d.number = 200;
    frames(&d, 1);
    point_at(&d, "6");
    click(&d);
    point_at(&d, "1");
    rp_ui_turn_wheel(d.ui, -3);
    frames(&d, 1);
    click(&d);
    assert_string_equal(d.pressed, "4 ");
    const rp_ui_node *list = node_of(&d, "list");
    point_in(&d, list, rp_list_thumb(list), 0.5f, 0.5f);
    rp_ui_set_button(d.ui, true);
    frames(&d, 1);
    assert_near(node_of(&d, "list")->motion.scroll, 3 * 54);
    rp_ui_move_pointer(d.ui, 0, 9999);
    frames(&d, 1);
    assert_true(is_in_view(&d, "39"));
    close_desk(&d);
}

TEST(keys_scroll_a_list_of_text_and_then_move_on) {
    desk d = desk_on(t, open_stage(t), long_list);
    d.number = 200;
    d.flag = true;
    frames(&d, 1);
    for (int i = 0; i < 20; i++) {
        assert_false(is_in_view(&d, "39"));
        tap(&d, RP_UI_DOWN);
        assert_focus(&d, "list");
    }
    tap(&d, RP_UI_DOWN);
    assert_focus(&d, "Done");
    assert_true(is_in_view(&d, "39"));
    close_desk(&d);
}

static void press_and_see(desk *d, rp_ui_key key, const char *focus) {
    tap(d, key);
    frames(d, 1);
    assert_focus(d, focus);
    assert_int_equal(rp_ui_has_focus(d->ui), strcmp(focus, "nothing") != 0);
}

TEST(back_opens_and_closes_one_menu_at_a_time_and_each_starts_afresh) {
    desk d = open_desk(t, pages);
    press_and_see(&d, RP_UI_ACCEPT, "nothing");
    press_and_see(&d, RP_UI_BACK, "Stay");
    press_and_see(&d, RP_UI_DOWN, "Quit");
    press_and_see(&d, RP_UI_ACCEPT, "No");
    press_and_see(&d, RP_UI_UP, "Yes");
    press_and_see(&d, RP_UI_BACK, "Quit");
    press_and_see(&d, RP_UI_ACCEPT, "No");
    press_and_see(&d, RP_UI_BACK, "Quit");
    press_and_see(&d, RP_UI_BACK, "nothing");
    // A key that the game was using does not start to repeat in the menu.
    rp_ui_set_key(d.ui, RP_UI_DOWN, true);
    frames(&d, 10);
    press_and_see(&d, RP_UI_BACK, "Stay");
    frames(&d, 60);
    assert_focus(&d, "Stay");
    rp_ui_reset(d.ui);
    press_and_see(&d, RP_UI_ACCEPT, "nothing");
    assert_string_equal(d.pressed, "");
    close_desk(&d);
}

TEST(a_panel_has_only_the_pointer_and_only_on_its_controls_while_they_show) {
    desk d = open_desk(t, hud);
    rp_ui_move_pointer(d.ui, 900, 900);
    tap(&d, RP_UI_ACCEPT);
    assert_true(!rp_ui_has_focus(d.ui) && !rp_ui_wants_pointer(d.ui));
    point_at(&d, "Map");
    assert_true(rp_ui_wants_pointer(d.ui));
    click(&d);
    d.number = 1;
    frames(&d, 1);
    assert_true(!rp_ui_wants_pointer(d.ui) && d.frame->canvas.items.count == 0);
    click(&d);
    d.number = 0;
    d.overlay = grid;
    frames(&d, 1);
    click(&d);
    assert_string_equal(d.pressed, "Map ");
    close_desk(&d);
}

TEST(the_overlay_is_modal_over_the_game_which_then_gets_its_focus_back) {
    desk d = open_desk(t, form);
    tap(&d, RP_UI_UP);
    d.overlay = grid;
    frames(&d, 1);
    tap(&d, RP_UI_ACCEPT);
    point_at(&d, "Top");
    click(&d);
    d.overlay = NULL;
    frames(&d, 1);
    tap(&d, RP_UI_ACCEPT);
    assert_string_equal(d.pressed, "a1 No ");
    close_desk(&d);
}

TEST(a_theme_sounds_when_the_player_moves_the_focus_and_accepts) {
    desk d = desk_on(t, open_stage(t), form);
    rp_assets *assets = rp_assets_create(&t->services);
    assert_ok(rp_assets_attach(assets, d.stage.sim));
    assert_ok(rp_sound_install(d.stage.sim));
    rp_asset_data sound = {.kind = RP_ASSET_SOUND, .sound = {8000, 1, 10, (int16_t[20]){0}, {0}}};
    assert_ok(rp_assets_add(assets, "asset://./tick", &sound));
    sound.sound.frames = 20;
    assert_ok(rp_assets_add(assets, "asset://./click", &sound));
    rp_hearing *hearing = rp_hearing_create(d.stage.sim);
    d.panel.theme = &(rp_theme){.focus_sound = "asset://./tick", .accept_sound = "asset://./click"};
    const rp_ui_key keys[] = {RP_UI_LEFT, RP_UI_DOWN, RP_UI_LEFT, RP_UI_ACCEPT};
    const uint64_t lengths[] = {0, 10, 0, 20};
    for (size_t i = 0; i < RP_COUNT(keys); i++) {
        rp_hearing_cut(hearing);
        tap(&d, keys[i]);
        const rp_sound_frame *heard =
            rp_hearing_publish(hearing, (rp_hearing_desc){.gate = RP_GATE_PLAYING});
        assert_int_equal(heard->voice_count, lengths[i] > 0);
        assert_true(!lengths[i] || heard->voices[0].sound->sound.frames == lengths[i]);
    }
    rp_hearing_destroy(hearing);
    close_desk(&d);
    rp_assets_destroy(assets);
}

#define give_ARGUMENTS(F) F(entity, to, {0}) F(i32, amount, 7) F(vec2, at, {0, 0})
RP_TOOL(give, .doc = "Does nothing") {
    return RP_OK;
}

static void asking(desk *d, rp_frame_context *cx) {
    if (!d->flag) {
        RP_UI_CALL(cx, give, .to = rp_actor_find(cx->world, "hero"), .at = {1, 0.5f});
        rp_ui_call(cx, "give", NULL);
        rp_ui_set_action(cx, "steer", NAN);
        rp_ui_tap_action(cx, "jump");
    }
}

TEST(requests_come_out_in_order_once) {
    desk d = desk_on(t, open_stage(t), asking);
    assert_ok(rp_sim_add_tool(d.stage.sim, &give_tool));
    rp_actor_spawn(d.stage.world, &(rp_actor_desc){.id = "hero"});
    frames(&d, 1);
    rp_ui_request got[5];
    for (int i = 0; i < 5; i++) {
        assert_int_equal(rp_ui_take_request(d.ui, &got[i]), i < 4);
    }
    assert_string_equal(got[0].name, "give");
    assert_string_equal(got[0].arguments, "{\"to\": \"hero\", \"amount\": 0, \"at\": [1, 0.5]}");
    assert_string_equal(got[1].arguments, "{}");
    assert_string_equal(got[3].name, "jump");
    assert_true(!got[2].arguments && got[2].value == 1 && got[3].value == 0);
    frames(&d, 1);
    d.flag = true;
    frames(&d, 1);
    assert_false(rp_ui_take_request(d.ui, got));
    close_desk(&d);
}

// Every number is `number`, and every text null.
static void odd(desk *d, rp_frame_context *cx) {
    float x = d->number, value = x;
    rp_theme theme = {
        .text_size = d->flag ? x : 0, .radius = x, .accent = {x, x, x, x}, .image_border = x};
    rp_canvas_push_opacity(cx->canvas, d->flag ? 1 : x);
    rp_ui_begin_menu(cx, NULL,
                     (rp_panel){.anchor = 77, .offset = {x, x}, .width = x, .theme = &theme});
    rp_ui_begin_list(cx, x);
    rp_ui_slider(cx, NULL, &value, (rp_slider){-x, x, x, NULL});
    rp_ui_slider(cx, NULL, &value, (rp_slider){0, 1e30f, x, NULL});
    rp_ui_choice(cx, NULL, &(int32_t){INT32_MAX}, d->flag ? NULL : (const char *[]){"", NULL});
    rp_ui_begin_row(cx);
    rp_ui_label(cx, NULL);
    rp_ui_format(cx, (rp_label){.size = x, .align = 99}, "%f", x);
    rp_ui_progress(cx, NULL, x);
    rp_ui_image(cx, (rp_image){.size = {x, 0}, .region = {x, x, x, x}, .border = {x, x, x, x}});
    rp_ui_space(cx, x);
    for (int i = 0; i < 3; i++) {
        rp_ui_end(cx);
    }
}

TEST(any_number_and_a_missing_host_are_harmless) {
    desk d = open_desk(t, odd);
    const float numbers[] = {NAN, INFINITY, -INFINITY, 3e38f, -5, 1e-40f, 0};
    for (size_t i = 0; i < 2 * RP_COUNT(numbers); i++) {
        d.number = numbers[i / 2];
        d.flag = i % 2;
        for (rp_ui_key key = 0; key <= RP_UI_KEY_COUNT; key++) {
            rp_ui_move_pointer(d.ui, d.number, 700);
            rp_ui_turn_wheel(d.ui, d.number);
            rp_ui_set_button(d.ui, key % 2);
            tap(&d, key);
        }
        for (size_t k = 0; k < d.frame->canvas.items.count; k++) {
            rp_canvas_item item = d.frame->canvas.items.items[k];
            assert_true(isfinite(item.position.x + item.position.y + item.size.x + item.size.y));
        }
    }
    void (*const games[])(desk *, rp_frame_context *) = {odd, form, pages, asking, hud};
    for (size_t i = 0; i < RP_COUNT(games); i++) {
        d.game = games[i];
        assert_ok(rp_presenter_publish(d.stage.presenter,
                                       (rp_publish_desc){.overlay = desk_draw, .user = &d}));
        assert_int_equal(
            rp_mailbox_take(rp_presenter_mailbox(d.stage.presenter))->canvas.items.count, 0);
    }
    close_desk(&d);
}

static void careless(desk *d, rp_frame_context *cx) {
    if (d->index == 0) {
        rp_ui_button(cx, "Stray");
    } else if (d->index == 1) {
        rp_ui_end(cx);
    } else if (d->index == 4) {
        for (int i = 0; i < 300; i++) {
            rp_ui_open(cx, (char[]){(char)(1 + i / 100), (char)(1 + i % 100), 0});
        }
    } else {
        rp_canvas_push_opacity(cx->canvas, 0);
        rp_ui_begin_panel(cx, d->panel);
        for (int i = 0; d->index == 3 && i < 100; i++) {
            rp_ui_begin_row(cx);
        }
    }
}

TEST(a_mistake_is_one_warning_and_spoils_nothing_after_it) {
    const char *messages[] = {"\"Stray\" is outside", "nothing to end", "not ended", "nested",
                              "256 menus"};
    desk d = desk_on(t, open_stage(t), careless);
    d.overlay = hud;
    for (d.index = 0; d.index < 5; d.index++) {
        rp_ui_reset(d.ui);
        frames(&d, 3);
        assert_contains(take_diagnostic(t, RP_CODE_BAD_MENU).message, messages[d.index]);
        assert_true(t->diagnostic_count == 0 && !node_of(&d, "Map")->root->is_hidden);
    }
    close_desk(&d);
}

TEST(steady_frames_allocate_nothing) {
    desk d = open_desk(t, long_list);
    rp_ui_set_reduced_motion(d.ui, false);
    d.overlay = form;
    long before = 0;
    for (int i = 0; i < 120; i++) {
        before = i == 60 ? t->allocations : before;
        tap(&d, i % 2 ? RP_UI_DOWN : RP_UI_RIGHT);
    }
    assert_int_equal(t->allocations, before);
    close_desk(&d);
}

TEST(running_out_of_memory_anywhere_fails_one_frame) {
    for (long n = 1, has_failed = true; has_failed; n++) {
        desk d = desk_on(t, open_stage(t), form);
        d.overlay = pages;
        test_fail_allocation(t, n);
        rp_status status = try_frame(&d);
        has_failed = test_allocation_failed(t);
        assert_int_equal(status, has_failed ? RP_OUT_OF_MEMORY : RP_OK);
        test_forget_diagnostics(t);
        frames(&d, 1);
        tap(&d, RP_UI_UP);
        assert_true(d.frame->canvas.items.count > 10 && rp_ui_has_focus(d.ui));
        close_desk(&d);
    }
}

TEST_MAIN(TEST_CASE(a_panel_is_laid_out_and_anchored_in_its_first_frame),
          TEST_CASE(a_menu_stays_in_a_picture_of_any_shape_and_is_still_clicked),
          TEST_CASE(keys_move_the_focus_past_what_is_disabled_and_round_the_ends),
          TEST_CASE(in_a_grid_the_focus_keeps_its_column_and_quick_presses_all_count_in_order),
          TEST_CASE(only_left_and_right_cross_from_one_column_to_another),
          TEST_CASE(keys_change_values),
          TEST_CASE(a_held_key_repeats_alike_at_any_frame_rate_and_stops_at_the_end),
          TEST_CASE(a_click_is_a_press_and_a_release_on_one_control),
          TEST_CASE(a_slider_follows_a_drag_anywhere_but_ignores_a_click_on_its_label),
          TEST_CASE(the_focus_outlasts_widgets_that_come_go_and_change_their_labels),
          TEST_CASE(a_list_scrolls_to_show_the_focus),
          TEST_CASE(the_wheel_and_the_bar_scroll_a_list_and_what_it_hides_is_not_clicked),
          TEST_CASE(keys_scroll_a_list_of_text_and_then_move_on),
          TEST_CASE(back_opens_and_closes_one_menu_at_a_time_and_each_starts_afresh),
          TEST_CASE(a_panel_has_only_the_pointer_and_only_on_its_controls_while_they_show),
          TEST_CASE(the_overlay_is_modal_over_the_game_which_then_gets_its_focus_back),
          TEST_CASE(a_theme_sounds_when_the_player_moves_the_focus_and_accepts),
          TEST_CASE(requests_come_out_in_order_once),
          TEST_CASE(any_number_and_a_missing_host_are_harmless),
          TEST_CASE(a_mistake_is_one_warning_and_spoils_nothing_after_it),
          TEST_CASE(steady_frames_allocate_nothing),
          TEST_CASE(running_out_of_memory_anywhere_fails_one_frame))
