// Random edits, valid and not, with undo, redo and gestures among them.
//
// REPRISE_SEEDS=500 makes a long run of it.
#include "base/json/write.h"
#include "edit/surveyor.h"
#include "edit/workshop.h"
#include "reprise/random.h"

enum {
    USUAL_SEEDS = 6,
    STEPS = 120
};

typedef struct tester {
    test *t;
    rp_editor *editor;
    rp_random random;
    rp_buffer json, clipboard;
    rp_surveyor surveyor;
} tester;

static size_t below(tester *self, size_t count) {
    return rp_random_u32(&self->random) % count;
}

// Any actor of the world, those inside instances too, and now and then none.
static const char *any_id(tester *self) {
    rp_world *world = self->editor->stage->world;
    rp_entities actors = {0};
    assert_ok(rp_world_list_actors(world, &actors));
    size_t index = below(self, actors.count + 1);
    const char *id = index < actors.count
                         ? rp_string_text(world, RP_GET(world, actors.items[index], rp_actor)->id)
                         : "nobody";
    RP_ARRAY_FREE(&self->t->services.allocator, &actors);
    return id;
}

// In a form, @ is an id, # a small number, and $ the clipboard.
static const char *const forms[] = {
    "'add', 'name': 'Stone Wall', 'transform': {'position': [#, #, #]}",
    "'add', 'archetype': 'crate', 'parent_id': @, 'transform': {'rotation_euler': [#0, #0, 0]}",
    ("'add', 'prefab': 'cart', 'parent_id': @, 'overrides': {'wheel': {'components': {'guard': "
     "{'rival': @}}}}"),
    "'add', 'id': @",
    "'add', 'id': 'cart/x#'",
    "'add', 'archetype': 'light', 'components': {'guard': {'home': @, 'friends': [@, @]}}",
    "'remove', 'id': @",
    "'remove', 'id': [@, @]",
    "'duplicate', 'id': [@, @]",
    "'paste', 'text': $",
    "'set_parent', 'id': @, 'parent_id': @",
    "'set_parent', 'id': [@, @], 'parent_id': null, 'before': @",
    "'set_parent', 'id': [@, @], 'parent_id': @, 'keep': 'local', 'after': @",
    "'set_joint', 'id': @, 'joint': 'hand'",
    "'set_id', 'id': @, 'new_id': 'id_#'",
    "'set_name', 'id': [@, @], 'name': 'Name # %s \\u00e9'",
    "'set_name', 'id': @, 'name': ''",
    "'set_active', 'id': @, 'active': false",
    "'set_active', 'id': @, 'active': true",
    "'set_domain', 'id': @, 'domain': 'Server'",
    "'set_archetype', 'id': @, 'archetype': 'crate'",
    "'set_archetype', 'id': @, 'archetype': 'empty'",
    "'set_transform', 'id': @, 'position': [#, #.5, -#], 'scale': [#, 1, 2]",
    "'set_transform', 'id': @, 'rotation': [#, 1, 0, #]",
    ("'set_transform', 'id': [@, @], 'space': 'world', 'position': [#, 0, #], 'rotation_euler': "
     "[0, "
     "#0, 0]"),
    "'set_field', 'id': @, 'path': 'guard.life', 'value': #5#",
    "'set_field', 'id': @, 'path': 'guard.rival', 'value': @",
    "'set_field', 'id': @, 'path': 'guard.friends[0]', 'value': @",
    "'set_field', 'id': @, 'path': 'guard.motto', 'value': @",
    "'set_field', 'id': @, 'path': 'physics.velocity.y', 'value': #",
    "'set_field', 'id': @, 'path': 'camera.far_plane', 'value': 0.#",
    "'set_field', 'id': @, 'path': 'render.model', 'value': 'asset://./models/sphere'",
    "'set_field', 'id': @, 'path': 'render.mesh', 'value': 'asset://./models/gem'",
    "'set_field', 'path': 'physics_settings.gravity.y', 'value': -#",
    "'set_field', 'path': 'stream_settings.focus', 'value': @",
    "'reset_field', 'path': 'physics_settings.gravity'",
    "'reset_field', 'id': @, 'path': 'guard.rival'",
    "'reset_field', 'id': @, 'path': 'transform.rotation'",
    "'reset_field', 'id': @, 'path': 'render.mesh'",
    "'add_component', 'id': @, 'component': 'physics'",
    "'add_component', 'id': @, 'component': 'joint', 'fields': {'other': @}",
    "'remove_component', 'id': @, 'component': 'render'",
    "'remove_component', 'id': @, 'component': 'guard'",
    "'add_tag', 'id': [@, @], 'tag': 'loot'",
    "'remove_tag', 'id': @, 'tag': 'loot'",
    "'add_tag', 'id': @, 'tag': 'new_#'",
    "'set_environment', 'path': 'atmosphere.time_of_day', 'value': 1#",
    "'set_environment', 'path': 'atmosphere.sun_light_id', 'value': @",
    "'set_environment', 'path': 'source', 'value': 'skybox'",
    "'set_environment', 'path': 'source', 'value': 'atmosphere'",
    "'set_environment', 'path': 'atmosphere.time_of_day'",
    "'set_partition', 'path': 'grid_count', 'value': #",
    "'set_partition', 'path': 'grids[0].name', 'value': 'g#'",
    "'set_partition', 'path': 'cell_size', 'index': 0, 'value': #2",
    "'set_partition', 'path': 'enabled', 'value': true",
    "'remove_grid', 'grid': 'far'",
    "'set_grid', 'id': @, 'grid': 'far'",
    "'set_pinned', 'id': @, 'pinned': true",
    "'set_persist', 'id': @, 'persist': false",
    "'define_tag', 'tag': 'new_#', 'label': 'New'",
    "'delete_tag', 'tag': 'friend'",
    ("'set_setting', 'file': 'game', 'path': 'resources.physics_settings.collision_steps', "
     "'value': "
     "#"),
    "'make_prefab', 'id': @, 'name': 'made/p###'",
};

static void put_edit(tester *self) {
    rp_buffer *json = &self->json;
    rp_buffer_append_text(json, "{\"op\": ");
    for (const char *at = forms[below(self, RP_COUNT(forms))]; *at; at++) {
        if (*at == '@' || *at == '$') {
            rp_json_put_string(json, *at == '@' ? any_id(self) : rp_buffer_text(&self->clipboard));
        } else {
            rp_buffer_append(json,
                             *at == '\''  ? "\""
                             : *at == '#' ? &"123456789"[below(self, 9)]
                                          : at,
                             1);
        }
    }
    rp_buffer_append_text(json, "}");
}

// Returns whether it was taken.
static bool try_edits(tester *self, size_t count) {
    rp_editor *editor = self->editor;
    rp_buffer_clear(&self->json);
    for (size_t i = 0; i < count; i++) {
        rp_buffer_append_text(&self->json, i ? ", " : "[");
        put_edit(self);
    }
    rp_buffer_append_text(&self->json, "]");
    rp_buffer before = document_text(editor);
    size_t done = editor->history.done, steps = editor->history.steps.count;
    bool is_taken = rp_editor_apply_text(editor, rp_buffer_text(&self->json)) == RP_OK;
    if (!is_taken) {
        rp_buffer after = document_text(editor);
        assert_string_equal(rp_buffer_text(&after), rp_buffer_text(&before));
        assert_int_equal(editor->history.done, done);
        assert_int_equal(editor->history.steps.count, steps);
        rp_buffer_free(&after);
    }
    assert_in_range(editor->history.done, done, done + 1);
    rp_buffer_free(&before);
    return is_taken;
}

static void make_gesture(tester *self) {
    rp_buffer before = document_text(self->editor);
    size_t done = self->editor->history.done;
    rp_editor_begin_gesture(self->editor);
    for (size_t i = below(self, 8); i > 0; i--) {
        try_edits(self, 1);
    }
    bool cancels = below(self, 3) == 0;
    (cancels ? rp_editor_cancel_gesture : rp_editor_end_gesture)(self->editor);
    assert_in_range(self->editor->history.done, done, done + !cancels);
    if (self->editor->history.done == done) {
        rp_buffer after = document_text(self->editor);
        assert_string_equal(rp_buffer_text(&after), rp_buffer_text(&before));
        rp_buffer_free(&after);
    }
    rp_buffer_free(&before);
}

// The rows that a plain walk of the file's order gives.
static void assert_rows(const rp_document *document, const rp_node *parent, uint32_t depth,
                        size_t *row) {
    for (const rp_node *node = document->first; node; node = node->next) {
        const char *parent_id = node->excerpt->parent_id;
        if ((parent_id ? rp_document_owner(document, parent_id) : NULL) != parent) {
            continue;
        }
        for (uint32_t part = 0; part <= (node->is_open ? node->inner_count : 0); part++) {
            rp_outline_row found = rp_outline_row_at(document, (*row)++);
            assert_true(found.node == node && found.part == part && found.depth == depth);
        }
        if (node->is_open) {
            assert_rows(document, node, depth + 1, row);
        }
    }
}

static void check_outline(tester *self) {
    rp_document *document = self->editor->document;
    rp_node *node = rp_document_find(document, any_id(self));
    size_t row = 0;
    if (node) {
        assert_true(rp_outline_reveal(document, node, &row));
        assert_ptr_equal(rp_outline_row_at(document, row).node, node);
        node->is_open = below(self, 2);
        rp_outline_refresh(document, node);
    }
    row = 0;
    assert_rows(document, NULL, 0, &row);
    assert_int_equal(row, rp_outline_row_count(document));
}

static void check_survey(tester *self) {
    rp_surveyor fresh = {0};
    assert_true(rp_surveyor_step(&fresh, self->editor, SIZE_MAX) &&
                rp_surveyor_step(&self->surveyor, self->editor, SIZE_MAX));
    const rp_survey *right = rp_surveyor_report(&fresh, self->editor),
                    *kept = rp_surveyor_report(&self->surveyor, self->editor);
    assert_int_equal(kept->pinned, right->pinned);
    assert_int_equal(kept->cells.count, right->cells.count);
    assert_int_equal(kept->spanning.count, right->spanning.count);
    for (size_t i = 0; i < right->cells.count; i++) {
        rp_home home = right->cells.items[i].home;
        assert_int_equal(rp_home_hash(kept->cells.items[i].home), rp_home_hash(home));
        assert_int_equal(kept->cells.items[i].actors, right->cells.items[i].actors);
        assert_int_equal(rp_surveyor_cell(&self->surveyor, home)->at_risk,
                         rp_surveyor_cell(&fresh, home)->at_risk);
    }
    for (size_t i = 0; i < right->spanning.count; i++) {
        assert_string_equal(kept->spanning.items[i].id, right->spanning.items[i].id);
        assert_int_equal(kept->spanning.items[i].rings, right->spanning.items[i].rings);
    }
    rp_surveyor_free(&self->t->services.allocator, &fresh);
}

static size_t take_step(tester *self) {
    rp_editor *editor = self->editor;
    size_t choice = below(self, 20);
    if (choice < 2 && rp_editor_undo_label(editor)) {
        assert_ok(rp_editor_undo(editor));
    } else if (choice == 2 && rp_editor_redo_label(editor)) {
        assert_ok(rp_editor_redo(editor));
    } else if (choice == 3) {
        make_gesture(self);
    } else if (choice == 4) {
        rp_buffer_clear(&self->clipboard);
        rp_editor_copy(editor, (const char *[]){any_id(self), any_id(self)}, 2, &self->clipboard);
    } else {
        return try_edits(self, choice == 5 ? 3 : 1);
    }
    return 0;
}

static void assert_recovery_gives(tester *self, const char *expected) {
    rp_document *recovered =
        rp_recovery_read(self->editor->services, self->editor->recovery.path, &(uint64_t){0});
    rp_buffer text = {.allocator = &self->t->services.allocator};
    require(recovered);
    assert_ok(rp_document_write(recovered, &text));
    assert_string_equal(rp_buffer_text(&text), expected);
    rp_buffer_free(&text);
    rp_document_destroy(recovered);
}

static size_t run_seed(test *t, uint64_t seed) {
    rp_buffer empty = {.allocator = &t->services.allocator};
    tester self = {t, open_editor(t), rp_random_stream(seed, 0, 0), empty, empty, {0}};
    rp_editor *editor = self.editor;
    size_t taken = 0;
    if (seed % 2) {
        edit(editor, "{'op': 'set_partition', 'path': 'enabled', 'value': true}");
    }
    for (int i = 0; i < STEPS; i++) {
        taken += take_step(&self);
        assert_preview_is_fresh(editor);
        check_outline(&self);
        check_survey(&self);
        test_forget_diagnostics(t);
    }
    rp_buffer edited = document_text(editor);
    assert_recovery_gives(&self, rp_buffer_text(&edited));
    assert_ok(rp_editor_save(editor, NULL, false));
    assert_file_is(t, "game/scenes/main.json", rp_buffer_text(&edited));
    bool differs = true;
    assert_ok(rp_scene_format(&t->services, test_path(t, "game/scenes/main.json"), RP_FORMAT_CHECK,
                              &differs));
    assert_false(differs);
    size_t done = editor->history.done;
    while (rp_editor_undo_label(editor)) {
        assert_ok(rp_editor_undo(editor));
    }
    assert_preview_is_fresh(editor);
    assert_ok(rp_editor_save(editor, NULL, false));
    assert_file_is(t, "game/scenes/main.json", workshop_scene);
    assert_file_is(t, "game/configs/gameplay_tags.json",
                   "{\"tags\": [\"friend\", \"loot\"]} // Few.\n");
    assert_false(rp_file_exists(&t->services, test_path(t, "game/configs/game.json")));
    while (editor->history.done < done) {
        assert_ok(rp_editor_redo(editor));
    }
    rp_buffer again = document_text(editor);
    assert_string_equal(rp_buffer_text(&again), rp_buffer_text(&edited));
    while (rp_editor_undo_label(editor)) {
        assert_ok(rp_editor_undo(editor));
    }
    rp_buffer_free(&again);
    rp_buffer_free(&edited);
    rp_buffer_free(&self.json);
    rp_buffer_free(&self.clipboard);
    rp_surveyor_free(&t->services.allocator, &self.surveyor);
    rp_editor_close(editor, true);
    return taken;
}

static void remove_made_prefabs(test *t) {
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths made;
    assert_ok(
        rp_folder_find(&t->services, &arena, test_path(t, "game/prefabs/made"), ".json", &made));
    for (size_t i = 0; i < made.count; i++) {
        assert_int_equal(remove(made.items[i]), 0);
    }
    rp_arena_free(&arena);
}

TEST(all_undone_they_save_the_original_bytes_and_the_preview_is_always_a_fresh_load) {
    const char *asked = getenv("REPRISE_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : USUAL_SEEDS, taken = 0;
    write_workshop(t);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        taken += run_seed(t, seed);
        remove_made_prefabs(t);
    }
    // Both what is taken and what is refused must be well tried.
    assert_in_range(taken, seeds * STEPS / 4, seeds * STEPS * 3 / 4);
}

TEST_MAIN(TEST_CASE(all_undone_they_save_the_original_bytes_and_the_preview_is_always_a_fresh_load))
