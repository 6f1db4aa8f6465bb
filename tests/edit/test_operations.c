// What each kind of operation writes, and what it refuses.
#include "edit/sight.h"
#include "edit/surveyor.h"
#include "edit/workshop.h"

#define assert_lacks(text, part) assert_null(strstr(text, part))

static void refuse(test *t, rp_editor *editor, const char *json, rp_code code, const char *words) {
    uint64_t hash = rp_world_hash(editor->stage->world);
    size_t steps = editor->history.steps.count;
    assert_int_not_equal(try_edit(editor, json), RP_OK);
    assert_contains(take_diagnostic(t, code).message, words);
    assert_int_equal(editor->history.steps.count, steps);
    assert_int_equal(rp_world_hash(editor->stage->world), hash);
}

static size_t count_differing_lines(const char *a, const char *b) {
    size_t count = 0;
    for (size_t x, y; *a && *b; a += x + 1, b += y + 1) {
        x = strcspn(a, "\n");
        y = strcspn(b, "\n");
        count += x != y || memcmp(a, b, x) != 0;
    }
    return *a || *b ? SIZE_MAX : count;
}

TEST(one_edit_changes_one_line_and_keeps_comments_and_unknown_data) {
    write_workshop(t);
    assert_ok(rp_scene_format(&t->services, test_path(t, "game/scenes/main.json"),
                              RP_FORMAT_REWRITE, NULL));
    rp_editor *editor = open_editor(t);
    rp_buffer before = document_text(editor);
    edit(editor, "{'op': 'set_field', 'id': 'hero', 'path': 'guard.rival', 'value': 'box'}");
    rp_buffer after = document_text(editor);
    const char *text = rp_buffer_text(&after);
    assert_int_equal(count_differing_lines(rp_buffer_text(&before), text), 1);
    static const char *const kept[] = {
        "// The yard.",         "[ // In no order.", "/* Ours. */", "\"box\" // For now.",
        "}, // The player.",    "// More to come.",  "1.50",        "1.0e0",
        "18446744073709551615", "_plugin",           "_note"};
    for (size_t i = 0; i < RP_COUNT(kept); i++) {
        assert_contains(text, kept[i]);
    }
    rp_buffer_free(&before);
    rp_buffer_free(&after);
    rp_editor_close(editor, true);
}

TEST(an_invalid_edit_says_why_and_changes_nothing) {
    rp_editor *editor = open_workshop(t);
    refuse(t, editor, "{'op': 'ad'}", RP_CODE_UNKNOWN_CHOICE, "did you mean \"add\"");
    refuse(t, editor, "{'op': 'add', 'nmae': 'x'}", RP_CODE_UNKNOWN_KEY, "did you mean \"name\"");
    refuse(t, editor, "{'op': 'add', 'id': 'cart/wheel'}", RP_CODE_DUPLICATE_ID, "already");
    refuse(t, editor, "{'op': 'add', 'id': ''}", RP_CODE_MISSING_KEY, "not empty");
    refuse(t, editor, "{'op': 'add', 'archetype': 'crat'}", RP_CODE_UNKNOWN_ARCHETYPE, "crate");
    refuse(t, editor, "{'op': 'add', 'components': {'gaurd': {}}}", RP_CODE_UNKNOWN_COMPONENT,
           "guard");
    refuse(t, editor, "{'op': 'add', 'transform': {'positon': [0, 0, 0]}}", RP_CODE_UNKNOWN_KEY,
           "position");
    refuse(t, editor, "{'op': 'remove', 'id': 'cart/wheel'}", RP_CODE_EDIT_REFUSED,
           "in the prefab");
    refuse(t, editor, "{'op': 'remove', 'id': 'hreo'}", RP_CODE_MISSING_ACTOR, "hero");
    refuse(t, editor, "{'op': 'set_parent', 'id': 'hero', 'parent_id': 'hat'}",
           RP_CODE_PARENT_CYCLE, "descendant");
    refuse(t, editor, "{'op': 'set_parent', 'id': 'cart', 'parent_id': 'lamp'}",
           RP_CODE_PARENT_CYCLE, "descendant");
    refuse(t, editor, "{'op': 'set_field', 'id': 'hero', 'path': 'guard.hp', 'value': 101}",
           RP_CODE_OUT_OF_RANGE, "100");
    refuse(t, editor, "{'op': 'set_field', 'id': 'hero', 'path': 'guard.mood', 'value': 1}",
           RP_CODE_ACCESS_DENIED, "transient");
    refuse(t, editor, "{'op': 'set_field', 'id': 'hero', 'path': 'guard.rival', 'value': 'x'}",
           RP_CODE_MISSING_ACTOR, "\"x\"");
    refuse(t, editor, "{'op': 'set_field', 'path': 'guard.hp', 'value': 1}", RP_CODE_WRONG_TYPE,
           "\"id\"");
    refuse(t, editor, "{'op': 'set_transform', 'id': 'box', 'position': [1e39, 0, 0]}",
           RP_CODE_WRONG_TYPE, "three numbers");
    refuse(t, editor, "{'op': 'add_tag', 'id': 'box', 'tag': 'foe'}", RP_CODE_UNKNOWN_TAG, "foe");
    refuse(t, editor, "{'op': 'set_grid', 'id': 'hat', 'grid': 'far'}", RP_CODE_BAD_PARTITION,
           "hero");
    refuse(t, editor, "{'op': 'paste', 'text': 'hello'}", RP_CODE_BAD_SYNTAX, "");
    refuse(t, editor, "{'op': 'make_prefab', 'id': 'box', 'name': '../x'}", RP_CODE_BAD_ARGUMENT,
           "letters");
    refuse(t, editor, "{'op': 'make_prefab', 'id': 'hero', 'name': 'x'}", RP_CODE_EDIT_REFUSED,
           "only its own");
    refuse(t, editor, "{'op': 'set_setting', 'file': 'game', 'path': 'tick_rate', 'value': 0}",
           RP_CODE_OUT_OF_RANGE, "tick_rate");
    assert_false(rp_file_exists(&t->services, test_path(t, "game/configs/game.json")));
    assert_false(rp_editor_is_modified(editor));
    rp_editor_close(editor, true);
}

TEST(a_refused_edit_takes_back_those_before_it_with_their_files) {
    rp_editor *editor = open_workshop(t);
    assert_int_not_equal(
        try_edit(
            editor,
            "[{'op': 'make_prefab', 'id': 'box', 'name': 'big'}, {'op': 'define_tag', 'tag': 'x'},"
            " {'op': 'remove', 'id': 'hero'}, {'op': 'remove', 'id': 'hat'}]"),
        RP_OK);
    take_diagnostic(t, RP_CODE_MISSING_ACTOR);
    assert_int_equal(editor->refused_edit, 3);
    assert_false(rp_file_exists(&t->services, test_path(t, "game/prefabs/big.json")));
    assert_file_is(t, "game/configs/gameplay_tags.json",
                   "{\"tags\": [\"friend\", \"loot\"]} // Few.\n");
    assert_null(rp_editor_undo_label(editor));
    assert_preview_is_fresh(editor);
    rp_editor_close(editor, true);
}

TEST(a_drag_is_one_step_of_one_delta_and_one_that_ends_where_it_began_is_none) {
    rp_editor *editor = open_workshop(t);
    char json[200];
    rp_editor_begin_gesture(editor);
    for (int i = 0; i < 50; i++) {
        snprintf(json, sizeof json, "{'op': 'set_transform', 'id': 'box', 'position': [%d, 4, 0]}",
                 i);
        edit(editor, json);
    }
    rp_editor_end_gesture(editor);
    assert_int_equal(editor->history.done, 1);
    assert_int_equal(editor->history.steps.items[0].deltas.count, 1);
    assert_string_equal(rp_editor_undo_label(editor), "Transform");
    rp_editor_begin_gesture(editor);
    edit(editor, "{'op': 'set_transform', 'id': 'box', 'position': [7, 4, 0]}");
    edit(editor, "{'op': 'set_transform', 'id': 'box', 'position': [49, 4, 0]}");
    rp_editor_end_gesture(editor);
    assert_ok(rp_editor_undo(editor));
    assert_true(field_of(editor, "box", "transform.position.x").as_number == 3);
    assert_false(rp_editor_is_modified(editor));
    rp_editor_close(editor, true);
}

TEST(references_follow_a_new_id_and_a_copy_and_end_with_a_removal) {
    rp_editor *editor = open_workshop(t);
    edit(editor, "{'op': 'set_id', 'id': 'cart', 'new_id': 'wagon'}");
    assert_contains(actor_text(editor, "hero"), "\"wagon/wheel\"");
    assert_contains(actor_text(editor, "lamp"), "\"wagon/wheel\"");
    edit(editor, "{'op': 'set_id', 'id': 'sun', 'new_id': 'star'}");
    assert_contains(editor->document->root->text, "\"sun_light_id\": \"star\"");
    edit(editor, "{'op': 'duplicate', 'id': ['hat', 'hero']}");
    assert_int_equal(editor->made.count, 1);
    assert_contains(actor_text(editor, "hero_2"), "[\"hat_2\", \"box\"]");
    assert_contains(actor_text(editor, "hat_2"), "\"parent_id\": \"hero_2\"");
    assert_lacks(actor_text(editor, "hero_2"), "uid");
    // A text that only looks like an id is left alone.
    edit(editor, "{'op': 'set_field', 'id': 'hero_2', 'path': 'guard.motto', 'value': 'box'}");
    edit(editor, "{'op': 'remove', 'id': ['box', 'hero']}");
    assert_contains(actor_text(editor, "hero_2"), "[\"hat_2\", null]");
    assert_contains(actor_text(editor, "hero_2"), "\"motto\": \"box\"");
    assert_contains(editor->document->root->text, "\"focus\": null");
    assert_null(rp_document_find(editor->document, "hat"));
    rp_editor_close(editor, true);
}

TEST(a_new_parent_leaves_an_actor_where_it_is) {
    rp_editor *editor = open_workshop(t);
    edit(editor, "{'op': 'set_parent', 'id': 'camera', 'parent_id': 'box'}");
    rp_vec3 at = field_of(editor, "camera", "world_transform.position").as_vec3;
    assert_true(rp_vec3_distance(at, rp_vec3_make(0, 3, 12)) < 1e-3f);
    assert_contains(actor_text(editor, "camera"), "\"scale\": [1, 0.5, 1]");
    edit(editor,
         "{'op': 'set_parent', 'id': ['sun', 'floor'], 'parent_id': null, 'before': 'hat'}");
    assert_string_equal(editor->document->first->excerpt->id, "sun");
    assert_string_equal(editor->document->first->next->excerpt->id, "floor");
    rp_editor_close(editor, true);
}

TEST(what_is_inherited_is_overridden_removed_and_given_back) {
    rp_editor *editor = open_workshop(t);
    edit(editor, "[{'op': 'set_field', 'id': 'cart/wheel', 'path': 'render.roughness', 'value': 1},"
                 " {'op': 'remove_tag', 'id': 'cart/wheel', 'tag': 'loot'}, {'op': "
                 "'remove_component', 'id': 'box', 'component': 'render'}]");
    assert_contains(actor_text(editor, "cart"), "\"removed_tags\": [\"loot\"]");
    assert_contains(actor_text(editor, "box"), "\"removed_components\": [\"render\"]");
    assert_true(field_of(editor, "cart/wheel", "render.roughness").as_number == 1);
    edit(editor, "[{'op': 'reset_field', 'id': 'cart/wheel', 'path': 'render.roughness'}, {'op': "
                 "'set_name', 'id': 'cart/wheel', 'name': ''},"
                 " {'op': 'add_tag', 'id': 'cart/wheel', 'tag': 'loot'}, {'op': 'add_component', "
                 "'id': 'box', 'component': 'render'}]");
    assert_lacks(actor_text(editor, "cart"), "overrides");
    assert_lacks(actor_text(editor, "box"), "components");
    // A component of the actor's own outlasts its last field.
    edit(editor, "{'op': 'reset_field', 'id': 'floor', 'path': 'physics.collider_box_size'}");
    assert_contains(actor_text(editor, "floor"), "\"physics\": {}");
    rp_editor_close(editor, true);
}

TEST(a_new_prefab_takes_the_place_of_its_actors_and_outlasts_an_undo) {
    rp_editor *editor = open_workshop(t);
    edit(editor,
         "[{'op': 'add', 'id': 'lid', 'parent_id': 'box', 'transform': {'position': [0, 1, 0]}},"
         " {'op': 'set_field', 'id': 'hero', 'path': 'guard.rival', 'value': 'lid'}]");
    rp_vec3 at = field_of(editor, "lid", "world_transform.position").as_vec3;
    edit(editor, "[{'op': 'make_prefab', 'id': 'box', 'name': 'props/chest'}, {'op': 'add', "
                 "'prefab': 'props/chest'}]");
    assert_contains(actor_text(editor, "box"), "\"prefab\": \"props/chest\"");
    assert_contains(actor_text(editor, "hero"), "\"box/lid\"");
    assert_true(
        rp_vec3_distance(field_of(editor, "box/lid", "world_transform.position").as_vec3, at) == 0);
    assert_true(field_of(editor, "chest/lid", "world_transform.position.y").as_number == 2);
    assert_ok(rp_editor_undo(editor));
    assert_non_null(rp_document_find(editor->document, "lid"));
    assert_true(rp_file_exists(&t->services, test_path(t, "game/prefabs/props/chest.json")));
    rp_editor_close(editor, true);
}

TEST(a_tag_that_leaves_the_catalogue_leaves_the_world_but_not_the_scene) {
    rp_editor *editor = open_workshop(t);
    edit(editor, "[{'op': 'delete_tag', 'tag': 'friend', 'retire': true}, {'op': 'define_tag', "
                 "'tag': 'loot', 'label': 'Loot'}]");
    assert_file_is(t, "game/configs/gameplay_tags.json",
                   "{\n  \"tags\": [\n    {\n      \"id\": \"friend\",\n      \"retired\": true\n  "
                   "  },\n    {\n      \"id\": \"loot\",\n"
                   "      \"label\": \"Loot\"\n    }\n  ]\n} // Few.\n");
    assert_int_equal(
        rp_tag_list(editor->stage->world, rp_actor_find(editor->stage->world, "hero"), NULL, 0), 0);
    assert_false(rp_editor_is_modified(editor));
    test_write(t, "game/configs/gameplay_tags.json", "{\"tags\": [\"loot\", \"theirs\"]}");
    assert_ok(rp_editor_undo(editor));
    assert_null(rp_editor_undo_label(editor));
    take_diagnostic(t, RP_CODE_CHANGED_ON_DISK);
    assert_file_is(t, "game/configs/gameplay_tags.json", "{\"tags\": [\"loot\", \"theirs\"]}");
    rp_editor_close(editor, true);
}

static size_t rows_for(rp_editor *editor, const char *filter) {
    rp_editor_set_filter(editor, filter);
    return rp_outline_row_count(editor->document);
}

TEST(a_search_shows_its_matches_under_their_ancestors_and_follows_edits) {
    rp_editor *editor = open_workshop(t);
    assert_int_equal(rows_for(editor, "HAT"), 2);
    assert_int_equal(rows_for(editor, "has:physics -tag:loot"), 1);
    assert_int_equal(rows_for(editor, "grid:far"), 1);
    assert_int_equal(rows_for(editor, "grid:default"), 5);
    assert_int_equal(rows_for(editor, "is:inactive"), 2);
    assert_int_equal(rows_for(editor, "is:pinned"), 1);
    edit(editor, "{'op': 'set_pinned', 'id': 'hat', 'pinned': true}");
    assert_int_equal(rp_outline_row_count(editor->document), 3);
    assert_int_equal(rows_for(editor, " "), 6);
    rp_editor_close(editor, true);
}

TEST(the_report_on_the_document_is_that_of_its_file) {
    rp_editor *editor = open_workshop(t);
    edit(editor, "[{'op': 'set_partition', 'path': 'enabled', 'value': true}, {'op': "
                 "'set_partition', 'path': 'cell_size', 'value': [8, 0, 8]},"
                 " {'op': 'set_pinned', 'id': ['hat', 'camera'], 'pinned': true}, {'op': "
                 "'set_partition', 'path': 'grids[0].name', 'value': 'wide'}]");
    assert_contains(actor_text(editor, "box"), "\"wide\"");
    assert_ok(rp_editor_save(editor, NULL, false));
    rp_surveyor surveyor = {0};
    int steps = 1;
    for (; !rp_surveyor_step(&surveyor, editor, 3); steps++) {
    }
    assert_int_equal(steps, 3);
    rp_survey saved;
    const rp_survey *own = rp_surveyor_report(&surveyor, editor);
    assert_ok(rp_survey_scene(editor->stage->world, editor->path, false, &saved));
    assert_true(own->pinned == 4 && saved.pinned == 4 && own->cells.count == 2 &&
                saved.cells.count == 2);
    assert_true(own->cells.items[0].actors == 4 && saved.cells.items[0].actors == 4);
    assert_true(own->spanning.count == saved.spanning.count && own->spanning.items[0].may_pop_in);
    assert_string_equal(own->spanning.items[0].id, "floor");
    rp_survey_free(&t->services.allocator, &saved);
    rp_surveyor_free(&t->services.allocator, &surveyor);
    rp_editor_close(editor, true);
}

static const char *picked(const rp_editor *editor, float x, float y) {
    const rp_world *world = editor->stage->world;
    rp_pick pick = rp_world_pick(editor->stage->world, (rp_sight_line){{x, y, 50}, {0, 0, -1}});
    return rp_entity_is_null(pick.actor)
               ? ""
               : rp_string_text(world, RP_GET(world, pick.actor, rp_actor)->id);
}

TEST(picking_goes_by_shapes_and_not_by_their_boxes) {
    write_workshop(t);
    test_write(t, "game/assets/sail.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n");
    rp_editor *editor = open_editor(t);
    edit(editor,
         "[{'op': 'add', 'id': 'ball', 'transform': {'position': [20, 0, 9], 'scale': [4, 4, 4]},"
         "  'components': {'render': {'mesh': 'asset://./models/sphere'}}},"
         " {'op': 'add', 'id': 'sail', 'transform': {'position': [21, 1, 0]}, 'components': "
         "{'render': {'model': 'asset://./sail'}}}]");
    assert_string_equal(picked(editor, 21.2f, 1.2f), "ball");
    assert_string_equal(picked(editor, 21.8f, 1.8f), "sail");
    assert_string_equal(picked(editor, 22.8f, 2.8f), "");
    assert_string_equal(picked(editor, 3, 4.9f), "box");
    rp_editor_close(editor, true);
}

TEST(running_out_of_memory_anywhere_in_an_edit_loses_nothing) {
    rp_editor *editor = open_workshop(t);
    bool has_failed = true;
    for (long n = 1; has_failed; n += 1 + n / 40) {
        test_fail_allocation(t, n);
        rp_status status = try_edit(editor, "[{'op': 'duplicate', 'id': ['hero', 'cart']}, {'op': "
                                            "'set_id', 'id': 'box', 'new_id': 'b'},"
                                            " {'op': 'remove', 'id': 'hero'}]");
        has_failed = test_allocation_failed(t);
        assert_int_equal(editor->history.done, status == RP_OK);
        assert_preview_is_fresh(editor);
        if (status == RP_OK) {
            assert_non_null(rp_document_find(editor->document, "hat_2"));
            assert_ok(rp_editor_undo(editor));
        }
        rp_buffer text = document_text(editor);
        assert_string_equal(rp_buffer_text(&text), workshop_scene);
        rp_buffer_free(&text);
        test_forget_diagnostics(t);
    }
    rp_editor_close(editor, true);
}

TEST_MAIN(TEST_CASE(one_edit_changes_one_line_and_keeps_comments_and_unknown_data),
          TEST_CASE(an_invalid_edit_says_why_and_changes_nothing),
          TEST_CASE(a_refused_edit_takes_back_those_before_it_with_their_files),
          TEST_CASE(a_drag_is_one_step_of_one_delta_and_one_that_ends_where_it_began_is_none),
          TEST_CASE(references_follow_a_new_id_and_a_copy_and_end_with_a_removal),
          TEST_CASE(a_new_parent_leaves_an_actor_where_it_is),
          TEST_CASE(what_is_inherited_is_overridden_removed_and_given_back),
          TEST_CASE(a_new_prefab_takes_the_place_of_its_actors_and_outlasts_an_undo),
          TEST_CASE(a_tag_that_leaves_the_catalogue_leaves_the_world_but_not_the_scene),
          TEST_CASE(a_search_shows_its_matches_under_their_ancestors_and_follows_edits),
          TEST_CASE(the_report_on_the_document_is_that_of_its_file),
          TEST_CASE(picking_goes_by_shapes_and_not_by_their_boxes),
          TEST_CASE(running_out_of_memory_anywhere_in_an_edit_loses_nothing))
