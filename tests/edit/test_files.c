// The editor and the disk: saving, other writers, crashes, and where it may write at all.
#include "edit/workshop.h"

#include <unistd.h>

#define ADD(id) "{'op': 'add', 'id': '" id "'}"
#define EMPTY_SCENE "{\"kind\": \"reprise.scene\", \"version\": 1}"

TEST(a_save_that_fails_anywhere_leaves_the_old_file_and_the_changes) {
    bool has_failed = true;
    int refusals = 0;
    for (long n = 1; has_failed; n++) {
        rp_editor *editor = open_workshop(t);
        edit(editor, ADD("new"));
        rp_buffer edited = document_text(editor);
        test_fail_file_operation(t, n);
        bool is_saved = rp_editor_save(editor, NULL, false) == RP_OK;
        has_failed = test_file_operation_failed(t);
        refusals += !is_saved;
        assert_file_is(t, "game/scenes/main.json",
                       is_saved ? rp_buffer_text(&edited) : workshop_scene);
        assert_int_equal(rp_editor_is_modified(editor), !is_saved);
        rp_buffer_free(&edited);
        test_forget_diagnostics(t);
        rp_editor_close(editor, true);
    }
    assert_true(refusals >= 5);
}

TEST(a_file_that_another_program_changed_is_warned_of_and_not_overwritten) {
    rp_editor *editor = open_workshop(t);
    edit(editor, ADD("mine"));
    test_write(t, "game/scenes/main.json", workshop_scene);
    rp_editor_poll(editor, true);
    assert_false(editor->disk.has_changed);
    test_write(t, "game/scenes/main.json", EMPTY_SCENE);
    rp_editor_poll(editor, true);
    assert_int_equal(take_diagnostic(t, RP_CODE_CHANGED_ON_DISK).severity, RP_SEVERITY_WARNING);
    assert_int_not_equal(rp_editor_save(editor, NULL, false), RP_OK);
    take_diagnostic(t, RP_CODE_CHANGED_ON_DISK);
    assert_ok(rp_editor_save(editor, "scenes/mine/a.json", false));
    assert_string_equal(editor->scene, "scenes/mine/a.json");
    assert_int_not_equal(rp_editor_save(editor, "scenes/main.json", false), RP_OK);
    take_diagnostic(t, RP_CODE_CHANGED_ON_DISK);
    assert_file_is(t, "game/scenes/main.json", EMPTY_SCENE);
    assert_ok(rp_editor_save(editor, "scenes/main.json", true));
    rp_editor_close(editor, true);
}

TEST(unsaved_work_is_recovered_up_to_its_last_whole_step) {
    rp_editor *editor = open_workshop(t);
    edit(editor, ADD("saved"));
    assert_ok(rp_editor_save(editor, NULL, false));
    edit(editor, ADD("first"));
    edit(editor, ADD("undone"));
    assert_ok(rp_editor_undo(editor));
    rp_buffer expected = document_text(editor);
    expected.allocator = &t->services.allocator;
    edit(editor, ADD("torn"));

    rp_editor *other = open_editor(t);
    assert_string_equal(other->abandoned, ""); // Its editor is still there.
    rp_editor_close(other, false);

    rp_file_info info;
    assert_int_equal(t->services.files.inspect(t, editor->recovery.path, &info), 0);
    assert_int_equal(truncate(editor->recovery.path, (off_t)info.size - 5), 0);
    rp_editor_close(editor, false);
    test_write(t, "game/scenes/main.json", EMPTY_SCENE); // It needs nothing of the file.
    editor = open_editor(t);
    assert_ok(rp_editor_recover(editor));
    assert_true(rp_editor_is_modified(editor));
    assert_preview_is_fresh(editor);
    rp_editor_close(editor, false);

    editor = open_editor(t);
    assert_ok(rp_editor_recover(editor));
    assert_int_equal(rp_editor_save(editor, NULL, false), RP_REFUSED); // Someone wrote that file.
    test_forget_diagnostics(t);
    assert_ok(rp_editor_save(editor, NULL, true));
    assert_file_is(t, "game/scenes/main.json", rp_buffer_text(&expected));
    rp_buffer_free(&expected);
    rp_editor_close(editor, false);
    editor = open_editor(t);
    assert_string_equal(editor->abandoned, "");
    rp_editor_close(editor, false);
}

TEST(no_path_leads_out_of_the_project) {
    rp_editor *editor = open_workshop(t);
    const char *outside = test_write(t, "game2/a.json", EMPTY_SCENE);
    assert_int_equal(symlink("../game2", test_path(t, "game/link")), 0);
    assert_int_equal(symlink("../game2/new.json", test_path(t, "game/broken.json")), 0);
    assert_int_equal(symlink("../../game2", test_path(t, "game/prefabs/away")), 0);
    const char *paths[] = {outside,           "../game2/a.json", "link/a.json",
                           "link/new/b.json", "broken.json",     "none/../../game2/b.json"};
    for (size_t i = 0; i < RP_COUNT(paths); i++) {
        assert_int_not_equal(rp_editor_save(editor, paths[i], true), RP_OK);
        take_diagnostic(t, RP_CODE_NOT_EDITABLE);
        assert_int_not_equal(rp_editor_open_scene(editor, paths[i]), RP_OK);
        take_diagnostic(t, RP_CODE_NOT_EDITABLE);
    }
    assert_int_not_equal(try_edit(editor, "{'op': 'make_prefab', 'id': 'box', 'name': 'away/box'}"),
                         RP_OK);
    take_diagnostic(t, RP_CODE_NOT_EDITABLE);
    assert_int_not_equal(rp_editor_save(editor, "scripts/guard.lua", true), RP_OK);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths found;
    assert_ok(rp_folder_find(&t->services, &arena, test_path(t, "game2"), "", &found));
    assert_int_equal(found.count, 1);
    assert_file_is(t, "game2/a.json", EMPTY_SCENE);
    rp_arena_free(&arena);
    rp_editor_close(editor, true);
}

TEST(an_installed_package_is_never_opened_or_written_to) {
    write_workshop(t);
    test_write(t, "game/out/.reprise-export", "");
    const char *inside = test_write(t, "game/out/a.json", EMPTY_SCENE);
    assert_ok(rp_cook_packs(&t->services, test_path(t, "game"), test_path(t, "packs"), 1, NULL));
    const char *packages[] = {test_path(t, "packs"), test_path(t, "game/out"), inside};
    for (size_t i = 0; i < RP_COUNT(packages); i++) {
        assert_null(rp_editor_open(&t->services, packages[i], NULL));
        take_diagnostic(t, RP_CODE_NOT_EDITABLE);
    }
    assert_false(rp_folder_exists(&t->services, test_path(t, "game/out/.reprise")));
    rp_editor *editor = open_editor(t);
    assert_int_not_equal(rp_editor_save(editor, "out/b.json", true), RP_OK);
    take_diagnostic(t, RP_CODE_NOT_EDITABLE);
    rp_editor_close(editor, true);
}

TEST(a_scene_that_does_not_load_leaves_the_open_one) {
    rp_editor *editor = open_workshop(t);
    edit(editor, ADD("new"));
    test_write(t, "game/scenes/bad.json",
               "{\"kind\": \"reprise.scene\", \"version\": 1,\n\"actors\": [{\"id\": 5}]}");
    test_write(t, "game/scenes/nameless.json", "{\"components\": {}}");
    assert_int_not_equal(rp_editor_open_scene(editor, "scenes/bad.json"), RP_OK);
    assert_int_equal(take_diagnostic(t, RP_CODE_WRONG_TYPE).line, 2);
    assert_int_not_equal(rp_editor_open_scene(editor, "scenes/nameless.json"), RP_OK);
    test_forget_diagnostics(t);
    rp_editor_poll(editor, true);
    assert_true(rp_editor_is_modified(editor));
    assert_preview_is_fresh(editor);
    rp_editor_close(editor, true);
}

TEST(pieces_of_scenes_and_new_ones_can_be_edited) {
    static const char *const texts[] = {EMPTY_SCENE, "[{\"id\": \"a\"}] // One.",
                                        "\xef\xbb\xbf{\"id\": \"a\",\r\n\"components\": {}}"};
    for (size_t i = 0; i < RP_COUNT(texts); i++) {
        rp_editor *editor =
            rp_editor_open(&t->services, test_write(t, "lone/a.json", texts[i]), NULL);
        require(editor);
        edit(editor, ADD("b"));
        assert_preview_is_fresh(editor);
        assert_ok(rp_editor_undo(editor));
        assert_ok(rp_editor_save(editor, NULL, false));
        assert_file_is(t, "lone/a.json", texts[i]);
        assert_ok(rp_editor_open_scene(editor, "new.json"));
        assert_int_equal(rp_actor_count(rp_host_world(start_play(editor, (rp_play_desc){0}))), 3);
        assert_false(rp_file_exists(&t->services, test_path(t, "lone/new.json")));
        rp_editor_close(editor, true);
    }
}

TEST(a_prefab_is_edited_as_a_scene_but_saved_only_as_a_prefab) {
    rp_editor *editor = open_workshop(t);
    assert_ok(rp_editor_open_scene(editor, "prefabs/cart.json"));
    edit(editor, ADD("axle"));
    edit(editor, "{'op': 'set_parent', 'id': 'axle', 'parent_id': null}");
    assert_int_not_equal(rp_editor_save(editor, NULL, false), RP_OK);
    assert_contains(take_diagnostic(t, RP_CODE_MISSING_PARENT).message, "one root");
    edit(editor, "{'op': 'set_parent', 'id': 'axle', 'parent_id': 'body'}");
    assert_ok(rp_editor_save(editor, NULL, false));
    assert_ok(rp_editor_open_scene(editor, "scenes/main.json"));
    assert_false(rp_entity_is_null(rp_actor_find(editor->stage->world, "cart/axle")));
    rp_editor_close(editor, true);
}

TEST(a_changed_project_is_taken_up_and_a_broken_one_is_not) {
    rp_editor *editor = open_workshop(t);
    edit(editor, ADD("new"));
    test_write(t, "game/scripts/torch.lua", "return { fields = { fuel = 3.0 } ");
    rp_editor_poll(editor, true);
    take_diagnostic(t, RP_CODE_RELOAD_FAILED);
    assert_ok(rp_editor_play(editor, (rp_play_desc){0}));
    rp_editor_poll(editor, true);
    assert_int_equal(editor->play.state, RP_PLAY_STOPPED);
    assert_contains(take_diagnostic(t, RP_CODE_RELOAD_FAILED).message, "cannot play");
    test_forget_diagnostics(t);
    test_write(t, "game/scripts/torch.lua", "return { fields = { fuel = 3.0 } }");
    rp_editor_poll(editor, true);
    edit(editor, "{'op': 'add_component', 'id': 'new', 'component': 'torch'}");
    assert_true(field_of(editor, "new", "torch.fuel").as_number == 3);
    assert_int_equal(editor->history.done, 2);
    rp_editor_close(editor, true);
}

TEST_MAIN(TEST_CASE(a_save_that_fails_anywhere_leaves_the_old_file_and_the_changes),
          TEST_CASE(a_file_that_another_program_changed_is_warned_of_and_not_overwritten),
          TEST_CASE(unsaved_work_is_recovered_up_to_its_last_whole_step),
          TEST_CASE(no_path_leads_out_of_the_project),
          TEST_CASE(an_installed_package_is_never_opened_or_written_to),
          TEST_CASE(a_scene_that_does_not_load_leaves_the_open_one),
          TEST_CASE(pieces_of_scenes_and_new_ones_can_be_edited),
          TEST_CASE(a_prefab_is_edited_as_a_scene_but_saved_only_as_a_prefab),
          TEST_CASE(a_changed_project_is_taken_up_and_a_broken_one_is_not))
