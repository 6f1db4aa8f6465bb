// A partitioned project for the tests of streaming: a road of 10 m cells along X. Each has a floor,
// and a post with a sign on it.
#pragma once

#include "cook/project.h"
#include "reprise/layer.h"
#include "reprise/stream.h"

#include <stdio.h>

#define GRID "'cell_size': [10, 0, 10], 'load_radius': 1, 'unload_padding': 1"

/// Where the middle of a cell is.
#define AT(x) "'transform': {'position': [" #x ", 1, 5]}"

/// `actors` each end in a comma. Both texts have ' for ".
static inline void write_road(test *t, int cells, const char *partition, const char *actors) {
    rp_buffer text = {.allocator = &t->services.allocator};
    rp_buffer_format(&text,
                     "{'kind': 'reprise.scene', 'version': 1,\n'partition': {%s},\n'actors': [%s",
                     partition, actors);
    for (int i = 0; i < cells; i++) {
        rp_buffer_format(
            &text,
            "%s\n{'id': 'floor%d', 'transform': {'position': [%d, -0.5, 5], 'scale': [10, 1, 10]},"
            " 'components': {'physics': {}, 'render': {'mesh': 'asset://./models/cube'}}},"
            "{'id': 'post%d', 'transform': {'position': [%d, 0, 2]}},"
            "{'id': 'sign%d', 'parent_id': 'post%d', 'transform': {'position': [0, 2, 0]}}",
            i ? "," : "", i, 10 * i + 5, i, 10 * i + 5, i, i);
    }
    rp_buffer_append_text(&text, "]}");
    for (size_t i = 0; i < text.size; i++) {
        text.bytes[i] = (char)(text.bytes[i] == '\'' ? '"' : text.bytes[i]);
    }
    t->services.cooker = &rp_default_cooker;
    test_write(t, "game/scenes/main.json", rp_buffer_text(&text));
    rp_buffer_free(&text);
}

static inline void run(opened game, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(game.sim));
    }
}

static inline void look_at(opened game, float x) {
    assert_ok(rp_stream_set_focus(game.world, (rp_vec3){x, 0, 5}));
}

/// Puts the focus there, and waits until all has come and gone.
static inline void visit(opened game, float x) {
    look_at(game, x);
    run(game, 30);
    assert_int_equal(rp_stream_status(game.world).pending, 0);
}

static inline bool has(opened game, const char *id) {
    return !rp_entity_is_null(rp_actor_find(game.world, id));
}

static inline rp_entity named(opened game, const char *id) {
    assert_string_equal(has(game, id) ? id : "nobody", id);
    return rp_actor_find(game.world, id);
}

static inline rp_vec3 position_of(opened game, const char *id) {
    return rp_actor_world_transform(game.world, named(game, id)).position;
}
