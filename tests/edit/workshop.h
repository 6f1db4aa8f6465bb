// A project with a little of everything that the editor deals with, and ways to look at an editor.
#pragma once

#include "base/files.h"
#include "base/text.h"
#include "cook/cook.h"
#include "edit/operations.h"
#include "edit/outline.h"
#include "host/scene_checks.h"
#include "host/timeline.h"
#include "reprise/tag.h"
#include "scene/dump.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

/// Not in canonical form, and with data that the engine does not know.
static const char workshop_scene[] =
    "// The yard.\n"
    "{\"version\": 1, \"kind\": \"reprise.scene\", \"$tool\": {\"zoom\": 1.50},\n"
    " \"environment\": {\"source\": \"atmosphere\", \"atmosphere\": {\"sun_light_id\": \"sun\"}},\n"
    " \"partition\": {\"enabled\": false, \"grids\": [{\"name\": \"far\"}]},\n"
    " \"resources\": {\"stream_settings\": {\"focus\": \"hero\"}},\n"
    " \"actors\": [ // In no order.\n"
    "  {\"id\": \"hat\", \"parent_id\": \"hero\", \"transform\": {\"position\": [0, 1.0e0, 0]}},\n"
    "  /* Ours. */\n"
    "  {\"id\": \"hero\", \"uid\": \"18446744073709551615\", \"tags\": [\"friend\"], \"_note\": "
    "[1, {}],\n"
    "   \"components\": {\"guard\": {\"rival\": \"cart/wheel\", // For now.\n"
    "     \"friends\": [\"hat\", \"box\"]}, \"_plugin\": {\"x\": 1}}}, // The player.\n"
    "  {\"id\": \"sun\", \"archetype\": \"light\", \"partition\": {\"pinned\": true}},\n"
    "  {\"id\": \"camera\", \"archetype\": \"camera\", \"transform\": {\"position\": [0, 3, "
    "12]}},\n"
    "  {\"id\": \"floor\", \"components\": {\"physics\": {\"collider_box_size\": [40, 1, 40]}}},\n"
    "  {\"id\": \"box\", \"archetype\": \"crate\", \"partition\": {\"grid\": \"far\"},\n"
    "   \"transform\": {\"position\": [3, 4, 0], \"rotation\": [0, 0.6, 0, 0.8], \"scale\": [1, 2, "
    "1]}},\n"
    "  {\"id\": \"cart\", \"prefab\": \"cart\", \"overrides\": {\"wheel\": {\"name\": "
    "\"Left\"}}},\n"
    "  {\"id\": \"lamp\", \"parent_id\": \"cart/wheel\", \"active\": false},\n"
    "  // More to come.\n"
    " ]}\n";

static inline void write_workshop(test *t) {
    t->services.cooker = &rp_default_cooker;
    test_write(t, "game/scenes/main.json", workshop_scene);
    test_write(t, "game/configs/gameplay_tags.json",
               "{\"tags\": [\"friend\", \"loot\"]} // Few.\n");
    test_write(t, "game/configs/input.json",
               "{\"actions\": {\"jump\": \"key:space\"}, \"rewind\": \"key:r\"}");
    test_write(t, "game/configs/archetypes.json",
               "{\"archetypes\": {\"crate\": {\"render\": {\"mesh\": \"asset://./models/cube\"},"
               " \"physics\": {\"body_type\": \"Dynamic\"}, \"tags\": [\"loot\"]}}}");
    test_write(t, "game/prefabs/cart.json",
               "{\"kind\": \"reprise.prefab\", \"version\": 1, \"actors\": ["
               "{\"id\": \"body\", \"name\": \"Cart\", \"components\": {\"guard\": {\"rival\": "
               "\"wheel\"}}},"
               "{\"id\": \"wheel\", \"parent_id\": \"body\", \"tags\": [\"loot\"],"
               " \"transform\": {\"position\": [1, 0, 0]}, \"components\": {\"render\": {}}}]}");
    test_write(
        t, "game/scripts/guard.lua",
        "return { fields = { hp = field.f32(10, { range = { 0, 100 }, was = 'life' }), jumps = 0,\n"
        "  motto = '', rival = field.entity(), home = field.reference(),\n"
        "  friends = field.list('entity'), mood = field.f32(0, { transient = true }) },\n"
        "  update = function(self, cx)\n"
        "    if cx:pressed('jump') then self.jumps = self.jumps + 1 end\n"
        "    if self.jumps == 5 then error('too many') end\n"
        "  end }\n");
}

static inline rp_editor *open_editor(test *t) {
    rp_editor *editor = rp_editor_open(&t->services, test_path(t, "game"), NULL);
    require(editor);
    return editor;
}

static inline rp_editor *open_workshop(test *t) {
    write_workshop(t);
    return open_editor(t);
}

/// Edits are written with ' for ", to be read more easily.
static inline rp_status try_edit(rp_editor *editor, const char *json) {
    char text[2000];
    snprintf(text, sizeof text, "%s", json);
    for (char *at = text; (at = strchr(at, '\''));) {
        *at = '"';
    }
    return rp_editor_apply_text(editor, text);
}

#define edit(editor, json) \
    assert_string_equal(try_edit(editor, json) ? (editor)->log->latest_error : "", "")

static inline rp_buffer document_text(const rp_editor *editor) {
    rp_buffer text = {.allocator = &editor->log->services.allocator};
    assert_ok(rp_document_write(editor->document, &text));
    return text;
}

static inline void assert_file_is(test *t, const char *name, const char *expected) {
    rp_buffer text = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, test_path(t, name), 1 << 24, &text));
    assert_string_equal(rp_buffer_text(&text), expected);
    rp_buffer_free(&text);
}

static inline const char *actor_text(const rp_editor *editor, const char *id) {
    const rp_node *node = rp_document_find(editor->document, id);
    require(node);
    return node->excerpt->text;
}

static inline rp_variant field_of(const rp_editor *editor, const char *id, const char *path) {
    const rp_world *world = rp_editor_world(editor);
    rp_variant value;
    assert_ok(rp_path_get(world, id ? rp_actor_find(world, id) : (rp_entity){0}, path, &value));
    return value;
}

static inline int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/// All of a world that a scene decides, with no regard to handles or to the order of siblings.
static inline rp_buffer describe_world(const rp_allocator *allocator, rp_world *world) {
    rp_entities actors = {0};
    rp_buffer all = {.allocator = allocator}, one = all;
    assert_ok(rp_world_list_actors(world, &actors));
    char **texts = rp_allocate_zeroed(allocator, actors.count, sizeof *texts);
    for (size_t i = 0; i < actors.count; i++) {
        rp_scene_dump_actor(&one, world, actors.items[i]);
        rp_buffer_format(&one, " in play: %d\n", rp_actor_is_active(world, actors.items[i]));
        texts[i] = (char *)rp_buffer_text(&one);
        one = all;
    }
    rp_sort((void *)texts, actors.count, sizeof *texts, compare_texts);
    rp_scene_dump_resources(&all, world);
    for (size_t i = 0; i < actors.count; i++) {
        rp_buffer_append_text(&all, texts[i]);
        rp_free(allocator, texts[i]);
    }
    rp_free(allocator, (void *)texts);
    RP_ARRAY_FREE(allocator, &actors);
    return all;
}

/// Against a simulation of its own, which loads what a save would hold as a game does.
static inline void assert_preview_is_fresh(const rp_editor *editor) {
    const rp_allocator *allocator = &editor->services->allocator;
    rp_buffer text = document_text(editor);
    rp_sim *sim = rp_project_make_sim(editor->stage->project, NULL, 0);
    require(sim);
    assert_ok(
        rp_scene_load_text(rp_sim_world(sim), "fresh", text.bytes, text.size, &rp_built_in_checks));
    rp_buffer fresh = describe_world(allocator, rp_sim_world(sim));
    rp_buffer shown = describe_world(allocator, editor->stage->world);
    assert_string_equal(rp_buffer_text(&shown), rp_buffer_text(&fresh));
    rp_sim_destroy(sim);
    rp_buffer_free(&text);
    rp_buffer_free(&fresh);
    rp_buffer_free(&shown);
}

static inline rp_host *start_play(rp_editor *editor, rp_play_desc desc) {
    assert_ok(rp_editor_play(editor, desc));
    rp_editor_poll(editor, true);
    require(editor->play.host);
    return editor->play.host;
}

static inline void stop_play(rp_editor *editor) {
    rp_editor_stop(editor);
    rp_editor_poll(editor, true);
}

static inline void run_ticks(rp_host *host, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_host_step(host));
    }
}
