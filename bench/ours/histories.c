// How the costs of a long past grow: of edits, of a recording, and of the editor's timeline.
#include "probe.h"
#include "sides.h"
#include "tenths.h"

#include "base/files.h"
#include "base/hash.h"
#include "cook/cook.h"
#include "edit/editor.h"
#include "host/timeline.h"

#include <stdio.h>

typedef struct past {
    size_t size;
    rp_services services;
    rp_arena arena;
    const char *folder, *recording;
    rp_editor *editor;
    rp_project *project;
    rp_host *host;
    uint64_t counted, target;
} past;

static past *create(size_t size) {
    past *self = bench_allocate(1, sizeof *self);
    *self = (past){size, rp_services_default(), .arena.allocator = &self->services.allocator};
    self->services.cooker = &rp_default_cooker;
    self->folder = rp_folder_make_temporary(&self->services, &self->arena);
    BENCH_REQUIRE(self->folder);
    self->recording = rp_path_join(&self->arena, self->folder, "run.rec");
    return self;
}

static uint64_t digest(void *state) {
    return ((past *)state)->counted;
}

static void destroy(void *state) {
    past *self = state;
    rp_editor_close(self->editor, true);
    rp_host_destroy(self->host);
    rp_project_close(self->project);
    bench_remove_folder(self->folder);
    rp_arena_free(&self->arena);
    bench_free(self);
}

static const char *write_scene(past *self) {
    static const char text[] =
        "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [{\"id\": "
        "\"a\", \"components\": {\"physics\": {\"body_type\": \"Dynamic\"}}}]}";
    const char *path = rp_path_join(&self->arena, self->folder, "scene.json");
    BENCH_REQUIRE(rp_file_write(&self->services, path, text, sizeof text - 1) == RP_OK);
    return path;
}

static void *create_editor(size_t size) {
    past *self = create(size);
    self->editor = rp_editor_open(&self->services, write_scene(self), NULL);
    BENCH_REQUIRE(self->editor);
    return self;
}

static void run_undo(void *state) {
    past *self = state;
    for (size_t i = 0; i < self->size; i++) {
        char edit[128];
        snprintf(edit, sizeof edit,
                 i % 2 ? "{\"op\": \"set_transform\", \"id\": \"a\", \"position\": [%zu, 0, 0]}"
                       : "{\"op\": \"add\", \"name\": \"Lamp\", \"transform\": {\"position\": "
                         "[%zu, 0, 0]}}",
                 i);
        BENCH_REQUIRE(rp_editor_apply_text(self->editor, edit) == RP_OK);
    }
    while (rp_editor_undo_label(self->editor)) {
        BENCH_REQUIRE(rp_editor_undo(self->editor) == RP_OK);
    }
    for (; rp_editor_redo_label(self->editor); self->counted++) {
        BENCH_REQUIRE(rp_editor_redo(self->editor) == RP_OK);
    }
}
BENCH_GROWTH(undo, create_editor, run_undo, digest, destroy);

static void play_out(past *self, rp_host_desc desc) {
    rp_host_destroy(self->host);
    desc.project = self->project;
    desc.threads = 1;
    self->host = rp_host_create(&desc);
    BENCH_REQUIRE(self->host);
    while (rp_host_tick(self->host) < self->size) {
        BENCH_REQUIRE(rp_host_step(self->host) == RP_OK && !rp_host_has_diverged(self->host));
    }
}

static void *create_project(size_t size) {
    past *self = create(size);
    self->project = rp_project_open(&self->services, write_scene(self));
    BENCH_REQUIRE(self->project);
    return self;
}

static void run_recording(void *state) {
    past *self = state;
    rp_recording recording;
    play_out(self, (rp_host_desc){.record_to = self->recording, .ticks = RP_ENDLESS});
    BENCH_REQUIRE(rp_host_finish(self->host) == RP_OK &&
                  rp_recording_open(&self->services, self->recording, &recording) == RP_OK);
    play_out(self, (rp_host_desc){.replay = &recording, .ticks = RP_ENDLESS});
    self->counted = rp_host_tick(self->host);
    rp_host_destroy(self->host);
    self->host = NULL;
    rp_recording_close(&recording);
}
BENCH_GROWTH(recording, create_project, run_recording, digest, destroy);

static void *create_timeline(size_t size) {
    past *self = create(size);
    self->project = rp_project_open(&self->services, BENCH_EXAMPLES "/hopper");
    BENCH_REQUIRE(self->project);
    play_out(self, (rp_host_desc){.record_to = self->recording,
                                  .keeps_timeline = true,
                                  .has_random_input = true,
                                  .ticks = RP_ENDLESS});
    return self;
}

static void *create_short_timeline(size_t size) {
    return create_timeline(RP_MAX(size / 10, (size_t)1));
}

static void choose_tick(void *state, uint32_t repeat) {
    past *self = state;
    self->target = rp_hash_mix(repeat + 1) % self->size;
}

static void seek(void *state) {
    past *self = state;
    BENCH_REQUIRE(rp_timeline_seek(self->host, self->target, 1e9) &&
                  rp_host_tick(self->host) == self->target &&
                  !rp_timeline_describe(self->host).differs);
    self->counted++;
}

const bench_side ours_long_timeline = {create_timeline, choose_tick, seek, digest, destroy};
const bench_side ours_short_timeline = {create_short_timeline, choose_tick, seek, digest, destroy};
