// Both sides of editor_frame and editor_edit: the editor's window with all but its drawing, on a
// partitioned scene and on one with a hundredth of the actors.
#include "probe.h"
#include "sides.h"

#include "base/files.h"
#include "editor/app.h"
#include "reprise/physics.h"

#include <stdio.h>

enum {
    FAMILY = 5, ///< A root and its children.
    ROOTS_IN_A_ROW = 150,
};

typedef struct session {
    rp_services services;
    rp_arena arena;
    const char *folder;
    size_t families;
    ed_app app;
    char id[32], other[32]; ///< The actors of this repeat.
    uint64_t digest;
} session;

static int sessions;

static void write_scene(session *state, const char *path) {
    rp_buffer text = {.allocator = &state->services.allocator};
    rp_buffer_append_text(
        &text, "{\"kind\": \"reprise.scene\", \"version\": 1, \"partition\": {}, \"actors\": [");
    for (size_t i = 0; i < state->families * FAMILY; i++) {
        size_t family = i / FAMILY;
        rp_buffer_format(&text, "%s\n{\"id\": \"a%zu\", \"name\": \"Actor %zu\", ", i ? "," : "", i,
                         i);
        if (i % FAMILY) {
            rp_buffer_format(&text, "\"parent_id\": \"a%zu\", ", family * FAMILY);
        } else {
            rp_buffer_format(&text, "\"transform\": {\"position\": [%zu, 1, %zu]}, ",
                             5 + family % ROOTS_IN_A_ROW * 8, 5 + family / ROOTS_IN_A_ROW * 8);
        }
        rp_buffer_append_text(&text, "\"components\": {\"render\": {\"mesh\": "
                                     "\"asset://./models/cube\"}, \"physics\": {}}}");
    }
    rp_buffer_append_text(&text, "]}\n");
    BENCH_REQUIRE(!text.failed &&
                  rp_file_write(&state->services, path, text.bytes, text.size) == RP_OK);
    rp_buffer_free(&text);
}

static void frame(session *state) {
    ed_app_frame(&state->app, &(gui_input){.size = {1920, 1080},
                                           .pointer = {800, 400},
                                           .seconds = 1.0f / 60,
                                           .density = 1});
}

static void *create(size_t size) {
    session *state = bench_allocate(1, sizeof *state);
    state->services = rp_services_default();
    state->arena.allocator = &state->services.allocator;
    state->families = RP_MAX(size / FAMILY, (size_t)2);
    state->folder = rp_folder_make_temporary(&state->services, &state->arena);
    BENCH_REQUIRE(state->folder);
    const char *path = rp_path_join(&state->arena, state->folder, "scene.json");
    write_scene(state, path);
    rp_editor *editor = rp_editor_open(&state->services, path, NULL);
    BENCH_REQUIRE(editor && editor->partition.is_enabled);
    if (sessions++ == 0) {
        gui_create(NULL, 1);
    }
    ed_app_init(&state->app, editor, NULL, NULL);
    do {
        frame(state);
    } while (state->app.is_busy);
    return state;
}

static void *create_hundredth(size_t size) {
    return create(size / 100);
}

// Another actor, from anywhere in the scene, is selected and framed.
static void prepare(void *user, uint32_t repeat) {
    session *state = user;
    size_t family = rp_hash_mix(repeat + 1) % state->families;
    snprintf(state->id, sizeof state->id, "a%zu", family * FAMILY + 1);
    snprintf(state->other, sizeof state->other, "a%zu", (family + 1) % state->families * FAMILY);
    ed_select(&state->app, rp_actor_find(ed_world(&state->app), state->id), ED_SELECT_ONLY);
    ed_request(&state->app, ED_FRAME);
    frame(state);
}

// The two sides share the GUI's context, and so the hierarchy's scrolling, which takes a frame.
static void prepare_frame(void *user, uint32_t repeat) {
    session *state = user;
    prepare(state, repeat);
    frame(state);
    state->app.selection.wants_reveal = true;
    state->app.viewport.camera.yaw += 1;
}

static void run_frame(void *user) {
    session *state = user;
    frame(state);
    state->digest += state->app.viewport.lines.count > 0;
}

// What a frame does for an edit, and no more.
static void serve(ed_app *app) {
    ed_serve_requests(app);
    BENCH_REQUIRE(rp_surveyor_step(&app->surveyor, app->editor, 0));
}

static void edit(session *state, const char *operation, const char *members) {
    ed_edit(&state->app, operation, "\"id\": \"%s\"%s", state->id, members);
    serve(&state->app);
}

static void run_edits(void *user) {
    session *state = user;
    ed_app *app = &state->app;
    size_t actors = rp_actor_count(ed_world(app));
    edit(state, "set_transform", ", \"position\": [1, 2, 3]");
    edit(state, "set_field", ", \"path\": \"physics.mass\", \"value\": 7");
    edit(state, "set_name", ", \"name\": \"Renamed\"");
    edit(state, "set_parent", ed_format(app, ", \"parent_id\": \"%s\"", state->other));
    edit(state, "duplicate", "");
    state->digest += (uint64_t)RP_GET(ed_world(app), ed_primary(app), rp_physics)->mass;
    edit(state, "remove", "");
    ed_edit(app, "add", "\"name\": \"Lamp\", \"archetype\": \"light\"");
    serve(app);
    state->digest += rp_actor_count(ed_world(app)) - actors + app->editor->history.done;
    while (rp_editor_undo_label(app->editor)) {
        ed_request(app, ED_UNDO);
        serve(app);
    }
}

static uint64_t digest(void *user) {
    session *state = user;
    BENCH_REQUIRE(state->app.editor->log->errors == 0 && !rp_editor_is_modified(state->app.editor));
    return state->digest;
}

static void destroy(void *user) {
    session *state = user;
    ed_app_free(&state->app);
    rp_editor_close(state->app.editor, true);
    if (--sessions == 0) {
        gui_destroy();
    }
    bench_remove_folder(state->folder);
    rp_arena_free(&state->arena);
    bench_free(state);
}

const bench_side ours_editor_frame = {create, prepare_frame, run_frame, digest, destroy};
const bench_side ours_small_editor_frame = {create_hundredth, prepare_frame, run_frame, digest,
                                            destroy};
const bench_side ours_editor_edits = {create, prepare, run_edits, digest, destroy};
const bench_side ours_small_editor_edits = {create_hundredth, prepare, run_edits, digest, destroy};
