// Restarting, and loading and disposing, a game that uses everything: nothing may pile up.
#include "audio/audio.h"
#include "base/files.h"
#include "cook/cook.h"
#include "host/game.h"
#include "sdl/window.h"

#include <dirent.h>

enum {
    CYCLES = 100,
    SETTLING = 5, ///< Cycles in which arrays and caches grow to their size.
};

typedef struct stage {
    test *t;
    rp_window window;
    rp_audio *audio;
    float loudest;
} stage;

static void copy_asset(test *t, const char *from, const char *to) {
    rp_buffer bytes = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, from, SIZE_MAX, &bytes));
    assert_ok(rp_file_write(&t->services, test_write(t, to, ""), bytes.bytes, bytes.size));
    rp_buffer_free(&bytes);
}

#define COURTYARD RP_SOURCE_FOLDER "/examples/courtyard/assets/"

static void write_game(test *t) {
    rp_project_close(open_game(t));
    copy_asset(t, COURTYARD "models/knight.glb", "game/assets/knight.glb");
    copy_asset(t, COURTYARD "knight.graph.json", "game/assets/moves.graph.json");
    copy_asset(t, COURTYARD "sounds/kick.ogg", "game/assets/kick.ogg");
    copy_asset(t, COURTYARD "music/courtyard.ogg", "game/assets/music.ogg");
    test_write(t, "game/configs/game.json", "{\"lifecycle\": {\"show_score\": true}}");
    test_write(t, "game/scripts/game.lua",
               "return {game = true, tick = function(self, cx)\n"
               "  cx:set_score(cx.tick)\n"
               "  cx:play_sound('asset://./kick')\n"
               "  if cx.tick == 3 then cx:end_run('done') end\n"
               "end}");
    test_write(
        t, "game/scenes/main.json",
        "{\"kind\": \"reprise.scene\", \"version\": 1,"
        " \"environment\": {\"source\": \"atmosphere\", \"atmosphere\": {\"sun_light_id\": "
        "\"sun\"}},"
        " \"resources\": {\"soundtrack\": {\"sound\": \"asset://./music\"}}, \"actors\": ["
        "{\"id\": \"camera\", \"archetype\": \"camera\", \"transform\": {\"position\": [0, 1, 5]}},"
        "{\"id\": \"sun\", \"archetype\": \"light\"},"
        "{\"id\": \"knight\", \"components\": {\"render\": {\"model\": \"asset://./knight\"},"
        " \"animation\": {\"graph\": \"asset://./moves\"}, \"physics\": {\"body_type\": "
        "\"Dynamic\"}}},"
        "{\"id\": \"torch\", \"parent_id\": \"knight\", \"parent_joint\": \"hand_r\","
        " \"components\": {\"particles\": {\"prewarm\": true}, \"world_text\": {\"text\": "
        "\"Hi\"}}},"
        "{\"id\": \"mark\", \"components\": {\"decal\": {}, \"fog_volume\": {}}}]}");
    t->services.cooker = &rp_default_cooker;
}

static void open_stage(test *t, stage *self) {
    write_game(t);
    *self = (stage){.t = t, .audio = rp_audio_open_memory(&t->services)};
    require(self->audio && rp_window_open_offscreen(&t->services, &self->window) == RP_OK);
}

static void close_stage(stage *self) {
    assert_true(self->loudest > 0.001f && rp_count_gl_objects() > 20);
    rp_audio_close(self->audio);
    rp_renderer_destroy(self->window.renderer);
    self->window.renderer = NULL;
    assert_int_equal(rp_count_gl_objects(), 0);
    rp_window_close(&self->window);
    assert_int_equal(self->t->diagnostic_count, 0);
}

static void listen(stage *self, rp_host *host) {
    float samples[2 * 800];
    rp_audio_submit(self->audio, rp_frontend_hear(host));
    rp_audio_render(self->audio, samples, RP_COUNT(samples) / 2);
    for (size_t i = 0; i < RP_COUNT(samples); i++) {
        self->loudest = RP_MAX(self->loudest, samples[i]);
    }
}

static void play_a_run(stage *self, rp_host *host) {
    rp_frontend_send(host, (rp_command){.kind = RP_COMMAND_START});
    while (rp_frontend_state(host) == RP_RUN_PLAYING) {
        play(host, 1);
        listen(self, host);
    }
    assert_int_equal(rp_frontend_state(host), RP_RUN_OVER);
    assert_ok(rp_frontend_publish(host, 48, 32));
    assert_ok(rp_renderer_draw(self->window.renderer, rp_mailbox_take(rp_frontend_mailbox(host)),
                               RP_EFFORT_FULL));
    listen(self, host);
}

static size_t count_entries(const char *path) {
    DIR *folder = opendir(path);
    require(folder);
    size_t count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

typedef struct holdings {
    size_t blocks, gl_objects, descriptors, threads;
} holdings;

// Takes stock after the settling cycles, and compares after the last.
static void take_stock(const stage *self, int cycle, holdings *settled) {
    if (cycle != SETTLING && cycle != SETTLING + CYCLES) {
        return;
    }
    holdings now = {(size_t)self->t->live_blocks, rp_count_gl_objects(),
                    count_entries("/proc/self/fd"), count_entries("/proc/self/task")};
    *settled = cycle == SETTLING ? now : *settled;
    assert_int_equal(now.blocks, settled->blocks);
    assert_int_equal(now.gl_objects, settled->gl_objects);
    assert_int_equal(now.descriptors, settled->descriptors);
    assert_int_equal(now.threads, settled->threads);
}

static rp_project *open_project(test *t) {
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    return project;
}

TEST(a_hundred_restarts_leak_nothing) {
    stage self;
    open_stage(t, &self);
    rp_project *project = open_project(t);
    rp_host *host = start_host((rp_host_desc){.project = project, .has_player = true});
    holdings settled = {0};
    for (int cycle = 0; cycle <= SETTLING + CYCLES; cycle++) {
        play_a_run(&self, host);
        take_stock(&self, cycle, &settled);
    }
    rp_host_destroy(host);
    rp_project_close(project);
    close_stage(&self);
}

TEST(a_hundred_loads_and_disposes_leak_nothing) {
    stage self;
    open_stage(t, &self);
    holdings settled = {0};
    for (int cycle = 0; cycle <= SETTLING + CYCLES; cycle++) {
        rp_project *project = open_project(t);
        rp_host *host = start_host((rp_host_desc){.project = project, .has_player = true});
        play_a_run(&self, host);
        rp_frontend_send(host, (rp_command){.kind = RP_COMMAND_DISPOSE});
        listen(&self, host);
        rp_host_destroy(host);
        rp_project_close(project);
        // So that each cycle uploads its assets again.
        rp_renderer_trim(self.window.renderer, &(rp_frame){0});
        take_stock(&self, cycle, &settled);
    }
    close_stage(&self);
}

TEST_MAIN(TEST_CASE(a_hundred_restarts_leak_nothing),
          TEST_CASE(a_hundred_loads_and_disposes_leak_nothing))
