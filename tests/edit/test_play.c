// Play and Stop, beside the edit world.
#include "edit/sight.h"
#include "edit/workshop.h"
#include "reprise/layer.h"
#include "reprise/stream.h"

#include <stdatomic.h>

static const rp_play_desc as_player = {.has_player = true};

static void pass_frames(rp_host *host, int frames) {
    for (int i = 0; i < frames; i++) {
        assert_true(rp_frontend_advance(host, 1.000001 / 60));
        assert_ok(rp_frontend_publish(host, 320, 200));
    }
}

typedef struct scales {
    rp_allocator inner;
    atomic_long bytes;
} scales;

// By the sizes that are asked for, which unlike the C library's do not vary with its history.
static void *weigh(void *user, void *block, size_t size) {
    scales *self = user;
    size_t *head = block ? (size_t *)block - 2 : NULL, old = head ? *head : 0;
    head = self->inner.reallocate(self->inner.user, head, size ? size + 2 * sizeof *head : 0);
    if (size && !head) {
        return NULL;
    }
    self->bytes += (long)size - (long)old;
    return size ? (*head = size, head + 2) : NULL;
}

TEST(a_hundred_rounds_leave_the_edit_worlds_hash_and_the_memory_unchanged) {
    write_workshop(t);
    scales memory = {t->services.allocator, 0};
    rp_services services = t->services;
    services.allocator = (rp_allocator){weigh, &memory};
    rp_editor *editor = rp_editor_open(&services, test_path(t, "game"), NULL);
    require(editor);
    edit(editor, "{'op': 'add', 'archetype': 'crate', 'transform': {'position': [3, 6, 0]}}");
    const rp_world *world = editor->stage->world;
    uint64_t hash = rp_world_hash_afresh(editor->stage->world), played = 0;
    long bytes = 0, blocks = 0, files = t->open_files;
    for (int round = 0; round <= 100; round++) {
        rp_host *host = start_play(editor, as_player);
        pass_frames(host, 5);
        played = round ? played : rp_world_hash(rp_host_world(host));
        assert_int_equal(rp_world_hash(rp_host_world(host)), played);
        rp_editor_stop(editor);
        assert_ptr_equal(rp_editor_world(editor), world);
        assert_int_equal(rp_world_hash_afresh(editor->stage->world), hash);
        rp_editor_poll(editor, true);
        bytes = round ? bytes : memory.bytes;
        blocks = round ? blocks : t->live_blocks;
        assert_int_equal(memory.bytes, bytes);
        assert_int_equal(t->live_blocks, blocks);
        assert_int_equal(t->open_files, files);
    }
    rp_editor_close(editor, true);
}

TEST(play_runs_the_unsaved_document_as_a_run_of_the_saved_one_would) {
    rp_editor *editor = open_workshop(t);
    edit(editor,
         "{'op': 'add', 'id': 'new', 'archetype': 'crate', 'transform': {'position': [3, 8, 0]}}");
    rp_host *host = start_play(editor, (rp_play_desc){.seed = 7});
    run_ticks(host, 90);
    assert_true(field_of(editor, "new", "transform.position.y").as_number < 5);
    assert_file_is(t, "game/scenes/main.json", workshop_scene);
    assert_int_equal(try_edit(editor, "{'op': 'add'}"), RP_REFUSED);
    assert_int_equal(rp_editor_undo(editor), RP_REFUSED);
    test_forget_diagnostics(t);
    assert_ok(rp_editor_save(editor, NULL, false));
    rp_project *project = rp_project_open(&t->services, editor->folder);
    rp_host *plain =
        rp_host_create(&(rp_host_desc){.project = project, .seed = 7, .ticks = RP_ENDLESS});
    require(plain);
    run_ticks(plain, 90);
    assert_int_equal(rp_world_hash(rp_host_world(host)), rp_world_hash(rp_host_world(plain)));
    rp_host_destroy(plain);
    rp_project_close(project);
    rp_editor_stop(editor);
    assert_true(field_of(editor, "new", "transform.position.y").as_number == 8);
    rp_editor_close(editor, true);
}

TEST(a_play_that_is_being_built_can_be_withdrawn_and_asked_for_again) {
    rp_editor *editor = open_workshop(t);
    for (int polls = 0; polls < 40; polls++) {
        assert_ok(rp_editor_play(editor, as_player));
        for (int i = 0; i < polls * polls && editor->play.state == RP_PLAY_STARTING; i++) {
            assert_ptr_equal(rp_editor_world(editor), editor->stage->world);
            rp_editor_poll(editor, false);
        }
        rp_editor_stop(editor);
        edit(editor, "{'op': 'add'}");
    }
    rp_editor_poll(editor, true);
    assert_int_equal(editor->play.state, RP_PLAY_STOPPED);
    assert_null(editor->play.session);
    assert_int_equal(rp_actor_count(rp_host_world(start_play(editor, as_player))), 49);
    assert_ok(rp_editor_play(editor, as_player));
    rp_editor_poll(editor, false);
    rp_editor_close(editor, true);
}

TEST(stop_returns_from_another_scene_and_takes_back_settings) {
    write_workshop(t);
    test_write(t, "game/scenes/cave.json",
               "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [{\"id\": \"bat\"}]}");
    rp_editor *editor = open_editor(t);
    rp_host *host = start_play(editor, as_player);
    rp_frontend_toggle_fullscreen(host);
    assert_int_equal(rp_frontend_window_options(host).mode, RP_WINDOW_FULLSCREEN);
    stop_play(editor);
    assert_int_equal(rp_frontend_window_options(start_play(editor, as_player)).mode,
                     RP_WINDOW_WINDOWED);

    host = start_play(editor, (rp_play_desc){0});
    rp_layer_load(rp_host_world(host), "cave", &(rp_layer_desc){.mode = RP_LAYER_REPLACE});
    run_ticks(host, 60);
    assert_int_equal(rp_actor_count(rp_editor_world(editor)), 1);
    rp_editor_stop(editor);
    assert_int_equal(rp_actor_count(rp_editor_world(editor)), 9);
    assert_string_equal(editor->scene, "scenes/main.json");
    rp_editor_close(editor, true);
}

TEST(an_unsaved_partition_streams_with_its_unsaved_actors) {
    rp_editor *editor = open_workshop(t);
    edit(editor, "[{'op': 'set_partition', 'path': 'enabled', 'value': true}, {'op': 'set_pinned', "
                 "'id': ['hero', 'camera'], 'pinned': true},"
                 " {'op': 'add', 'id': 'near', 'transform': {'position': [70, 0, 0]}}, {'op': "
                 "'add', 'id': 'away', 'transform': {'position': [900, 0, 0]}}]");
    rp_world *world = rp_host_world(start_play(editor, (rp_play_desc){0}));
    run_ticks(editor->play.host, 60);
    assert_true(rp_stream_status(world).is_active);
    assert_false(rp_entity_is_null(rp_actor_find(world, "near")));
    assert_true(rp_entity_is_null(rp_actor_find(world, "away")));
    // Back over the cells' arrival, and on again.
    uint64_t hash = rp_world_hash(world);
    assert_true(rp_timeline_seek(editor->play.host, 1, 1e9));
    assert_true(rp_entity_is_null(rp_actor_find(world, "near")));
    run_ticks(editor->play.host, 59);
    assert_int_equal(rp_world_hash(world), hash);
    stop_play(editor);
    // The cook's cache must not take the unsaved scene for the saved one.
    assert_ok(rp_editor_undo(editor));
    assert_false(rp_stream_status(rp_host_world(start_play(editor, (rp_play_desc){0}))).is_active);
    rp_editor_close(editor, true);
}

static size_t count_seen(const rp_frame *frame) {
    size_t count = 0;
    for (uint32_t i = 0; i < frame->batch_count; i++) {
        const rp_instances *lists = frame->batches.items[i].instances;
        count += lists[RP_PASSES_VIEW].count + lists[RP_PASSES_BOTH].count;
    }
    return count;
}

TEST(the_game_cannot_notice_the_free_camera_and_its_own_still_culls) {
    rp_editor *editor = open_workshop(t);
    edit(editor, "[{'op': 'add', 'archetype': 'crate', 'transform': {'position': [0, 3, 200]}},"
                 " {'op': 'add', 'archetype': 'crate', 'transform': {'position': [2, 3, 200]}}]");
    rp_fly_camera camera = rp_fly_looking(rp_vec3_make(0, 3, 190), rp_vec3_make(0, 3, 200));
    rp_lens lens = {.view = rp_fly_view(&camera, 1.6f)};
    uint64_t hashes[3];
    for (lens.use = RP_LENS_UNUSED; lens.use <= RP_LENS_LOOKS_ON; lens.use++) {
        rp_host *host = start_play(editor, as_player);
        rp_host_use_lens(host, &lens);
        pass_frames(host, 20);
        hashes[lens.use] = rp_world_hash(rp_host_world(host));
        const rp_frame *frame = rp_mailbox_take(rp_frontend_mailbox(host));
        require(frame);
        assert_int_equal(count_seen(frame), lens.use == RP_LENS_REPLACES ? 2 : 1);
        assert_true(frame->camera.position.z == (lens.use == RP_LENS_UNUSED ? 12 : 190));
        assert_int_equal(hashes[lens.use], hashes[0]);
    }
    rp_editor_close(editor, true);
}

TEST_MAIN(TEST_CASE(a_hundred_rounds_leave_the_edit_worlds_hash_and_the_memory_unchanged),
          TEST_CASE(play_runs_the_unsaved_document_as_a_run_of_the_saved_one_would),
          TEST_CASE(a_play_that_is_being_built_can_be_withdrawn_and_asked_for_again),
          TEST_CASE(stop_returns_from_another_scene_and_takes_back_settings),
          TEST_CASE(an_unsaved_partition_streams_with_its_unsaved_actors),
          TEST_CASE(the_game_cannot_notice_the_free_camera_and_its_own_still_culls))
