// What the tests of hooks share: a log, and the check that a run repeats from its middle.
#pragma once

#include "reprise/checkpoint.h"
#include "sim/engine.h"
#include "support/test.h"

#include <stdio.h>

static char log_text[8192];

RP_PRINTF(1, 2) static inline void log_add(const char *format, ...) {
    size_t length = strlen(log_text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(log_text + length, sizeof log_text - length, format, arguments);
    va_end(arguments);
}

static inline const char *id_of(const rp_world *world, rp_entity entity) {
    const rp_actor *actor = RP_GET(world, entity, rp_actor);
    return actor ? rp_string_text(world, actor->id) : "-";
}

/// Runs ticks, and returns what they logged.
static inline const char *run(rp_sim *sim, int ticks) {
    log_text[0] = '\0';
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_sim_tick(sim));
    }
    return log_text;
}

static inline rp_entity spawn(rp_world *world, const char *id, const char *parent,
                              rp_component_value component) {
    return rp_actor_spawn(world, &(rp_actor_desc){.id = id,
                                                  .parent = rp_actor_find(world, parent),
                                                  .components = &component,
                                                  .component_count = 1});
}

static inline rp_sim *sim_of(test *t, const rp_module *module) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    require(sim);
    assert_ok(rp_sim_add_module(sim, module));
    return sim;
}

/// Runs ticks three times: straight on, after a restore, and from a save in another simulation.
/// All must call the same hooks and end on one hash. Returns what they logged.
static inline const char *run_thrice(test *t, rp_sim *sim, const rp_module *module, int ticks) {
    char first[sizeof log_text];
    rp_world *world = rp_sim_world(sim);
    rp_checkpoint *middle = rp_world_checkpoint(world);
    const char *path = test_path(t, "middle.save");
    assert_ok(rp_world_save(world, path));
    memcpy(first, run(sim, ticks), sizeof first);
    uint64_t hash = rp_world_hash(world);

    assert_ok(rp_world_restore(world, middle));
    rp_checkpoint_destroy(middle);
    assert_string_equal(run(sim, ticks), first);
    assert_true(rp_world_hash(world) == hash);

    rp_sim *other = sim_of(t, module);
    assert_ok(rp_world_load(rp_sim_world(other), path));
    assert_string_equal(run(other, ticks), first);
    assert_true(rp_world_hash(rp_sim_world(other)) == hash);
    rp_sim_destroy(other);
    return log_text;
}
