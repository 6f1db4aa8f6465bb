// How the cook splits a scene, what it says of a bad one, and cells that cannot be read.
#include "cook/road.h"

#include <malloc.h>
#include <stdlib.h>

#define LANDMARKS GRID ", 'grids': [{'name': 'far', 'cell_size': [100, 0, 100], 'load_radius': 0}]"

static const char *layer_of(opened game, const char *id) {
    return rp_layer_of(game.world, named(game, id));
}

TEST(an_actor_is_in_the_cell_of_its_root_and_a_pin_holds_the_whole_hierarchy) {
    write_road(t, 3, LANDMARKS,
               "{'id': 'flag', 'parent_id': 'arm', " AT(
                   500) "},"
                        "{'id': 'arm', 'parent_id': 'post1'},"
                        "{'id': 'edge', 'transform': {'position': [-0.001, 900, 10]}},"
                        "{'id': 'bulb', 'parent_id': 'sign2', 'partition': {'pinned': true}},"
                        "{'id': 'castle', " AT(95) ", 'partition': {'grid': 'far'}},");
    opened game = open_project(t, "game");
    assert_int_equal(rp_actor_count(game.world), 3);
    visit(game, 5);
    assert_string_equal(layer_of(game, "flag"), "main//default/1_0_0");
    assert_string_equal(layer_of(game, "edge"), "main//default/-1_0_1");
    assert_string_equal(layer_of(game, "castle"), "main//far/0_0_0");
    assert_string_equal(layer_of(game, "post2"), "");
    assert_int_equal(rp_stream_status(game.world).authored, 5);
    close_project(game);
}

static void refuse(test *t, const char *partition, const char *actors, uint32_t line,
                   const char *part) {
    write_road(t, 2, partition, actors);
    opened game = try_to_open(t, "game");
    assert_null(game.world);
    assert_int_equal(t->diagnostic_count, 1);
    assert_contains(t->diagnostics[0].message, part);
    assert_contains(t->diagnostics[0].file, "scenes/main.json");
    assert_int_equal(t->diagnostics[0].line, line);
    assert_int_equal(t->diagnostics[0].severity, RP_SEVERITY_ERROR);
    test_forget_diagnostics(t);
    close_project(game);
}

TEST(a_bad_cell_size_or_an_unknown_grid_is_one_error_at_its_place) {
    refuse(t, "'cell_size': [0, 0, 0]", "", 2, "divides no axis");
    refuse(t, "'cell_size': [-8, 0, 8]", "", 2, "-8");
    refuse(t, "'cell_size': [1e-9, 0, 8]", "", 2, "at least 0.01 m");
    refuse(t, "'cell_size': 64", "", 2, "cell_size");
    refuse(t, "'load_radius': 100000", "", 2, "load_radius");
    refuse(t, "'grids': [{'name': 'a'}, {'name': 'a'}]", "", 2, "already a grid");
    refuse(t, "'grids': [{'name': '../a'}]", "", 2, "letters");
    refuse(t, LANDMARKS, "{'id': 'a', 'partition': {'grid': 'fat'}},", 3, "\"far\"");
}

TEST(cells_that_a_scene_no_longer_has_are_swept_and_the_authors_files_stay) {
    test_write(t, "game/scenes/main/cells/0_0_0.json", SCENE(""));
    test_write(t, "out/notes.txt", "mine");
    write_road(t, 5, GRID, "");
    assert_int_equal(cook(t).cells, 5);
    size_t packs = count_files(t, "out", ""), cached = count_files(t, "game", "");
    rp_cook_summary summary = cook(t);
    assert_true(summary.cells == 5 && summary.cooked == 0);
    write_road(t, 2, GRID, "");
    summary = cook(t);
    assert_true(summary.cells == 2 && summary.cells_removed == 3);
    assert_int_equal(count_files(t, "out", ""), packs);
    assert_int_equal(count_files(t, "game", ""), cached);

    opened game = open_project(t, "out");
    visit(game, 15);
    assert_true(has(game, "floor1") && !has(game, "floor2"));
    close_project(game);
    write_road(t, 2, GRID ", 'enabled': false", "");
    summary = cook(t);
    assert_true(summary.cells == 0 && summary.cells_removed == 2);
    game = open_project(t, "out");
    assert_int_equal(rp_actor_count(game.world), 6);
    close_project(game);
    assert_int_equal(
        count_files(t, "game/scenes/main/cells", ".json") + count_files(t, "out", ".txt"), 2);
}

static const char *largest_pack(test *t, rp_arena *arena, rp_buffer *bytes) {
    rp_paths paths;
    const char *largest = NULL;
    assert_ok(rp_folder_find(&t->services, arena, test_path(t, "out"), ".pack", &paths));
    for (size_t i = 0, most = 0; i < paths.count; i++) {
        assert_ok(rp_file_read(&t->services, paths.items[i], 1 << 20, bytes));
        largest = bytes->size > most ? paths.items[i] : largest;
        most = RP_MAX(most, bytes->size);
    }
    assert_ok(rp_file_read(&t->services, largest, 1 << 20, bytes));
    return largest;
}

static void overwrite(const char *path, const rp_buffer *bytes) {
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes->bytes, 1, bytes->size, file) == bytes->size && fclose(file) == 0);
}

static void warm_up(opened game) {
    look_at(game, 15);
    for (int tick = 0; tick == 0 || rp_stream_is_warming_up(game.world); tick++) {
        run(game, 1);
        assert_true(tick < 20);
    }
}

TEST(a_corrupt_cell_counts_as_failed_opens_the_gate_and_is_tried_again) {
    write_road(t, 3, GRID, "");
    cook(t);
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_buffer pack = {.allocator = &t->services.allocator};
    const char *path = largest_pack(t, &arena, &pack);
    uint32_t single_failures = 0;
    for (size_t at = 0; at < pack.size; at += 7) {
        opened game = open_project(t, "out");
        pack.bytes[at] ^= 0x10;
        overwrite(path, &pack);
        warm_up(game);
        rp_stream_info info = rp_stream_status(game.world);
        assert_int_equal(rp_actor_count(game.world), 3 * (3 - info.failed));
        assert_int_equal(t->diagnostic_count > 0, info.failed > 0);
        single_failures += info.failed == 1;
        test_forget_diagnostics(t);
        pack.bytes[at] ^= 0x10;
        overwrite(path, &pack);
        run(game, 50);
        assert_true(rp_stream_status(game.world).failed == 0 && rp_actor_count(game.world) == 9);
        close_project(game);
    }
    assert_true(single_failures > 30);

    opened game = open_project(t, "out");
    assert_int_equal(remove(path), 0);
    warm_up(game);
    run(game, 600);
    assert_int_equal(rp_stream_status(game.world).failed, 3);
    assert_in_range(t->diagnostic_count, 3, 3 * 6);
    test_forget_diagnostics(t);
    overwrite(path, &pack);
    run(game, 600);
    assert_int_equal(rp_actor_count(game.world), 9);
    close_project(game);
    rp_buffer_free(&pack);
    rp_arena_free(&arena);
}

static void *weigh(void *user, void *block, size_t size) {
    *(size_t *)user -= malloc_usable_size(block);
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, size);
    *(size_t *)user += malloc_usable_size(block);
    return block;
}

// The most bytes that are allocated in each of some laps over the first 40 cells.
static void weigh_laps(test *t, int cells, size_t *peaks, int laps) {
    write_road(t, cells, GRID, "");
    cook(t);
    size_t bytes = 0;
    rp_allocator counting = t->services.allocator;
    t->services.allocator = (rp_allocator){weigh, &bytes};
    opened game = open_project(t, "out");
    for (int tick = 0; tick < laps * 800; tick++) {
        look_at(game, (float)abs((tick + 400) % 800 - 400));
        run(game, 1);
        peaks[tick / 800] = RP_MAX(peaks[tick / 800], bytes);
    }
    close_project(game);
    t->services.allocator = counting;
}

TEST(memory_follows_the_ring_and_neither_the_world_nor_the_laps) {
    size_t small[20] = {0}, large[2] = {0};
    weigh_laps(t, 100, small, 20);
    weigh_laps(t, 1000, large, 2);
    assert_in_range(large[1], small[1], small[1] * 102 / 100);
    assert_in_range(small[19], small[1] * 98 / 100, small[1] * 102 / 100);
}

TEST_MAIN(TEST_CASE(an_actor_is_in_the_cell_of_its_root_and_a_pin_holds_the_whole_hierarchy),
          TEST_CASE(a_bad_cell_size_or_an_unknown_grid_is_one_error_at_its_place),
          TEST_CASE(cells_that_a_scene_no_longer_has_are_swept_and_the_authors_files_stay),
          TEST_CASE(a_corrupt_cell_counts_as_failed_opens_the_gate_and_is_tried_again),
          TEST_CASE(memory_follows_the_ring_and_neither_the_world_nor_the_laps))
