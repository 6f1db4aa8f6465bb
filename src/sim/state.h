// The inside of a simulation, shared by the files of this layer and by no other.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "base/report.h"
#include "sim/engine.h"
#include "world/engine.h"
#include "world/lifecycle.h"

#include <pthread.h>

/// What puts systems, and behaviours, in order.
typedef struct rp_rank {
    int32_t priority;
    const char *module, *name;
} rp_rank;

typedef struct rp_sim_system {
    const rp_system *system;
    rp_rank rank;
    rp_query *query;
    uint64_t key; ///< Of its random streams.
    bool splits;  ///< Its rows can go to different threads.
    // Set by the schedule.
    bool syncs;    ///< The commands of the systems before it are applied first.
    uint32_t wave; ///< Systems of one wave, between two syncs, run together.
} rp_sim_system;

typedef struct rp_sim_behaviour {
    const rp_type *type; ///< The world's description.
    rp_hooks hooks;
    rp_rank rank;
    rp_query *to_write, *to_read;
    rp_observation observation; ///< Null types for a behaviour with only a frame hook.
    uint64_t key;
} rp_sim_behaviour;

/// Some rows of one system, and where the commands that they gave lie.
typedef struct rp_batch {
    const rp_sim_system *system;
    uint32_t source, first, count;
    rp_commands_piece commands;
} rp_batch;

typedef struct rp_queued_collision {
    rp_entity entity;
    rp_collision collision;
    bool is_exit;
} rp_queued_collision;

struct rp_input {
    rp_world *world;
    bool checks_names;
    const char *const *declared;
    size_t declared_count;
    pthread_mutex_t lock;
    rp_map warned; ///< The undeclared names that were asked for.
};

struct rp_sim {
    rp_services services;
    rp_world *world;
    rp_jobs *jobs;
    rp_input *input;
    rp_clock clock; ///< As it was when the running tick began.
    float dt;
    RP_ARRAY(rp_sim_system) systems; ///< By group, and then in running order once scheduled.
    bool is_scheduled;
    RP_ARRAY(rp_sim_behaviour) behaviours; ///< In running order.
    RP_ARRAY(rp_sim_extension) extensions;
    RP_ARRAY(rp_queued_collision) collisions;
    RP_ARRAY(rp_batch) batches;
    RP_ARRAY(rp_batch *) wave;
    rp_commands *commands[RP_MAX_THREADS];
};

// code.c

int rp_rank_compare(const rp_rank *a, const rp_rank *b);

bool rp_system_looks_up(const rp_world *world, const rp_system *system, const rp_type *type);

/// Stands for an entity in the key of a random stream.
uint64_t rp_entity_stream_key(const rp_world *world, rp_entity entity);

// sim.c

/// Sets `clock` and `dt` from the world. Code that is called between ticks needs this first.
void rp_sim_read_clock(rp_sim *sim);

// schedule.c

rp_status rp_sim_schedule(rp_sim *sim);

// systems.c

rp_status rp_sim_run_systems(rp_sim *sim, rp_group group);

// swarms.c and tools.c: extensions that every simulation has.

rp_status rp_swarms_install(rp_sim *sim);
rp_status rp_tools_install(rp_sim *sim);

// input.c

rp_status rp_input_create(rp_sim *sim);
void rp_input_destroy(rp_sim *sim);

/// Forgets the edges that the tick has seen.
rp_status rp_input_end_tick(rp_input *input);
