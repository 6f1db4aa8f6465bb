// A simulation with a presenter, for the tests of both.
#pragma once

#include "present/presenter.h"
#include "reprise/actor.h"
#include "reprise/checkpoint.h"
#include "reprise/present.h"

#include "support/test.h"

#include <math.h>

/// Unlike cmocka's own, this fails for NaN.
#define assert_near(a, b) assert_true(fabsf((a) - (b)) < 1e-3f)

typedef struct stage {
    rp_sim *sim;
    rp_world *world;
    rp_presenter *presenter;
} stage;

static inline stage open_stage(test *t) {
    stage s = {.sim = rp_sim_create(&(rp_sim_desc){.services = &t->services})};
    require(s.sim);
    s.world = rp_sim_world(s.sim);
    assert_ok(rp_present_install(s.world));
    s.presenter = rp_presenter_create(s.sim);
    require(s.presenter);
    return s;
}

static inline void close_stage(stage s) {
    rp_presenter_destroy(s.presenter);
    rp_sim_destroy(s.sim);
}

static inline rp_entity add_actor(stage s, const char *archetype, float x, float y, float z) {
    rp_actor_desc desc = {.archetype = archetype, .position = {x, y, z}};
    rp_entity actor = rp_actor_spawn(s.world, &desc);
    require(!rp_entity_is_null(actor));
    return actor;
}

static inline rp_entity add_mesh(stage s, const char *mesh, float x, float y, float z) {
    rp_entity actor = add_actor(s, NULL, x, y, z);
    rp_asset asset = rp_asset_make(s.world, mesh);
    RP_ADD(s.world, actor, rp_render)->mesh = asset;
    return actor;
}

static inline void tick(stage s) {
    assert_ok(rp_sim_tick(s.sim));
    assert_ok(rp_presenter_step(s.presenter));
}

static inline const rp_frame *publish(stage s, float alpha) {
    rp_publish_desc desc = {.alpha = alpha, .dt = 0.25f, .time = 3, .width = 720, .height = 360};
    assert_ok(rp_presenter_publish(s.presenter, desc));
    const rp_frame *frame = rp_mailbox_take(rp_presenter_mailbox(s.presenter));
    require(frame);
    return frame;
}

static inline size_t count_instances(const rp_frame *frame, rp_passes passes) {
    size_t count = 0;
    for (uint32_t i = 0; i < frame->batch_count; i++) {
        count += frame->batches.items[i].instances[passes].count;
    }
    return count;
}

/// The only batch of a built-in shape.
static inline const rp_batch *batch_of(const rp_frame *frame, rp_mesh_shape shape) {
    const rp_batch *found = NULL;
    for (uint32_t i = 0; i < frame->batch_count; i++) {
        const rp_batch *batch = &frame->batches.items[i];
        if (!batch->subject.model && batch->subject.shape == shape) {
            require(!found);
            found = batch;
        }
    }
    require(found);
    return found;
}

/// The only instance of a shape, which must be both seen and casting a shadow.
static inline rp_drawn_instance only(const rp_frame *frame, rp_mesh_shape shape) {
    const rp_instances *list = &batch_of(frame, shape)->instances[RP_PASSES_BOTH];
    require(list->count == 1);
    return list->items[0];
}
