// What the tests of animation share: a made-up rig, and a simulation that logs its events.
#pragma once

#include "anim/pose.h"
#include "assets/store.h"
#include "reprise/animation.h"
#include "reprise/checkpoint.h"
#include "reprise/math.h"
#include "support/test.h"

#include <stdio.h>

#define MODEL "asset://./models/puppet"
#define GRAPH "asset://./puppet"
#define V(x, y, z) rp_vec3_make((float)(x), (float)(y), (float)(z))

#define assert_near(value, expected) assert_float_equal(value, expected, 2e-3)
#define assert_at(vector, X, Y, Z) \
    do { \
        rp_vec3 found_ = (vector); \
        assert_near(found_.x, X); \
        assert_near(found_.y, Y); \
        assert_near(found_.z, Z); \
    } while (0)

// The real one lies in a later layer, whose tests include its header first.
#ifdef rp_render_FIELDS
typedef rp_render Render;
#define Render_type rp_render_type
#else
#define Render_FIELDS(F) F(asset, model, "")
RP_COMPONENT(Render);
#endif

#define Listener_FIELDS(F) F(string, heard, "")
RP_COMPONENT(Listener);

static void hear(rp_context *cx, Listener *self, const rp_animation_event *event) {
    self->heard = rp_string_format(cx->world, "%s%s ", rp_string_text(cx->world, self->heard),
                                   rp_string_text(cx->world, event->name));
}
RP_BEHAVIOUR(Listener, .on_animation_event = hear);

enum {
    ARMATURE,
    HIPS,
    ARM,
    HAND,
    GAUGE,
    NODE_COUNT
};

#define HALF 0.70710678f
#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define TRACK(node, target, times, ...) \
    { node, RP_TRACK_##target, false, sizeof(times) / sizeof(float), times, FLOATS(__VA_ARGS__) }
#define CLIP(name, duration, ...) \
    { name, duration, (const rp_track[]){__VA_ARGS__}, RP_COUNT(((const rp_track[]){__VA_ARGS__})) }

// As exporters write them: in units of half a metre, under a node that is turned. The hips are 1 m
// up, and the hand is 1 m in front of them. The gauge's X tells which clips show.
static const rp_model_node puppet_nodes[] = {
    {"armature", RP_NO_INDEX, {{0, 0, 0}, {0, 1, 0, 0}, {0.5f, 0.5f, 0.5f}}, {{{0}}}},
    {"hips", ARMATURE, {{0, 2, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{{0}}}},
    {"arm", HIPS, {{0, 0, 0}, {0, 1, 0, 0}, {2, 2, 2}}, {{{0}}}},
    {"hand", ARM, {{0, 0, -1}, {0, 0, 0, 1}, {1, 1, 1}}, {{{0}}}},
    {"gauge", RP_NO_INDEX, {{-1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{{0}}}},
};

enum {
    CLIP_COUNT = 9
};
static const rp_clip_data *const puppet_clips = (const rp_clip_data[CLIP_COUNT]){
    CLIP("ramp", 1, TRACK(GAUGE, POSITION, FLOATS(0, 0.25f, 1), 0, 0, 0, 0.25f, 0, 0, 1, 0, 0)),
    CLIP("ten", 1, TRACK(GAUGE, POSITION, FLOATS(0), 10, 0, 0)),
    CLIP("twenty", 2, TRACK(GAUGE, POSITION, FLOATS(0), 20, 0, 0)),
    CLIP("thirty", 0, TRACK(GAUGE, POSITION, FLOATS(0), 30, 0, 0)),
    CLIP("stairs", 1,
         {GAUGE, RP_TRACK_POSITION, true, 2, FLOATS(0.25f, 0.5f), FLOATS(1, 0, 0, 2, 0, 0)}),
    // The arm goes half way round to the left.
    CLIP("swing", 1,
         TRACK(ARM, ROTATION, FLOATS(0, 0.5f, 1), 0, 1, 0, 0, 0, -HALF, 0, HALF, 0, 0, 0, -1)),
    // 2 m forward with a bob, and 3 m in half the time.
    CLIP("walk", 1, TRACK(HIPS, POSITION, FLOATS(0, 0.5f, 1), 0, 2, 0, 0, 3, 1, 0, 2, 4)),
    CLIP("run", 0.5f, TRACK(HIPS, POSITION, FLOATS(0, 0.5f), 0, 2, 0, 0, 2, 6)),
    // 1 m forward, and then a quarter turn to the left.
    CLIP("corner", 1, TRACK(HIPS, POSITION, FLOATS(0, 0.5f), 0, 2, 0, 0, 2, 2),
         TRACK(HIPS, ROTATION, FLOATS(0.5f, 1), 0, 0, 0, 1, 0, HALF, 0, HALF)),
};

typedef struct stage {
    rp_assets *assets;
    rp_sim *sim;
    rp_world *world;
    rp_entity actor;
} stage;

static inline void add_model(stage s, const char *address, const rp_model_node *nodes,
                             uint32_t node_count, const rp_clip_data *clips, uint32_t clip_count) {
    rp_asset_data asset = {
        .kind = RP_ASSET_MODEL,
        .model = {
            .nodes = nodes, .node_count = node_count, .clips = clips, .clip_count = clip_count}};
    assert_ok(rp_assets_add(s.assets, address, &asset));
}

/// With single quotation marks, for ease of writing. The result lasts until the next call.
static inline rp_bytes json(const char *text) {
    static char copy[4096];
    size_t size = strlen(text);
    require(size < sizeof copy);
    for (size_t i = 0; i < size; i++) {
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return (rp_bytes){copy, size};
}

static inline void set_graph(stage s, const char *text) {
    assert_ok(rp_assets_add(s.assets, GRAPH,
                            &(rp_asset_data){.kind = RP_ASSET_GRAPH, .file = json(text)}));
}

static inline rp_animation *animation_of(stage s) {
    rp_animation *animation = RP_EDIT(s.world, s.actor, rp_animation);
    require(animation);
    return animation;
}

static inline rp_entity add_puppet(stage s, const char *id, bool has_graph) {
    rp_component_value components[] = {RP_VALUE(Render, .model = rp_asset_make(s.world, MODEL)),
                                       RP_DEFAULT(rp_animation), RP_DEFAULT(Listener)};
    s.actor = rp_actor_spawn(s.world, &(rp_actor_desc){.id = id,
                                                       .components = components,
                                                       .component_count = RP_COUNT(components)});
    animation_of(s)->graph = rp_asset_make(s.world, has_graph ? GRAPH : "");
    return s.actor;
}

/// `graph` may be null.
static inline stage stage_open(test *t, const char *graph) {
    stage s = {rp_assets_create(&t->services),
               rp_sim_create(&(rp_sim_desc){.services = &t->services}),
               NULL,
               {0}};
    require(s.assets && s.sim);
    s.world = rp_sim_world(s.sim);
    assert_ok(rp_assets_attach(s.assets, s.sim));
    assert_ok(rp_animation_install(s.sim));
    assert_ok(rp_sim_add_behaviour(s.sim, &Listener_behaviour));
    add_model(s, MODEL, puppet_nodes, NODE_COUNT, puppet_clips, CLIP_COUNT);
    if (graph) {
        set_graph(s, graph);
    }
    s.actor = add_puppet(s, "puppet", graph != NULL);
    return s;
}

static inline void stage_close(stage s) {
    rp_sim_destroy(s.sim);
    rp_assets_destroy(s.assets);
}

static inline void tick(stage s, int count) {
    for (int i = 0; i < count; i++) {
        assert_ok(rp_sim_tick(s.sim));
    }
}

/// Where a node is drawn in the model.
static inline rp_vec3 drawn(stage s, uint32_t node, float alpha) {
    const rp_asset_data *asset =
        rp_assets_find(s.world, RP_GET(s.world, s.actor, Render)->model, RP_ASSET_MODEL);
    rp_affine nodes[NODE_COUNT];
    require(asset && rp_pose_of_actor(s.world, s.actor, &asset->model, alpha, nodes));
    return V(nodes[node].rows[0][3], nodes[node].rows[1][3], nodes[node].rows[2][3]);
}

static inline rp_vec3 joint_at(stage s, const char *name) {
    rp_transform transform = {0};
    assert_ok(rp_actor_joint_transform(s.world, s.actor, name, &transform));
    return transform.position;
}

static inline float gauge(stage s) {
    return joint_at(s, "gauge").x - rp_actor_world_transform(s.world, s.actor).position.x;
}

static inline const char *state_of(stage s) {
    return rp_string_text(s.world, animation_of(s)->state);
}

/// The events of that many more ticks.
static inline const char *heard_in(stage s, int ticks) {
    RP_EDIT(s.world, s.actor, Listener)->heard = (rp_string){0};
    tick(s, ticks);
    return rp_string_text(s.world, RP_GET(s.world, s.actor, Listener)->heard);
}
