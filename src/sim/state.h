// The inside of a simulation, shared by the files of this layer and by no other.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "base/report.h"
#include "base/symbols.h"
#include "reprise/lod.h"
#include "reprise/profiler.h"
#include "sim/engine.h"
#include "sim/faults.h"
#include "sim/trapping.h"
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
    rp_unit unit;
    rp_batch_fault fault; ///< Since the last sync.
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
    const rp_type *paced;       ///< When it last updated, if not in every tick. Else null.
    const rp_type *seen;  ///< The value that on_changed last saw, if it has that hook. Else null.
    uint64_t seen_moment; ///< No value that is unwritten since then differs from what was seen.
    uint32_t clock;       ///< Of fixed_update, as an index into the simulation's.
    rp_unit unit;
} rp_sim_behaviour;

/// A message on its way within one tick.
typedef struct rp_letter {
    rp_message message; ///< With a null type once it has been dealt with.
    rp_entity target;
    // For one from a timer:
    int64_t lateness; ///< How long before the tick's end it fell due.
    uint64_t number;  ///< Timers that fall due together go in the order in which they began.
} rp_letter;

typedef struct rp_post {
    rp_arena payloads;
    RP_ARRAY(rp_letter) letters, due;
    rp_query *timers;
    uint64_t deliveries; ///< In this tick.
    bool overflowed;
} rp_post;

typedef struct rp_switched_actor {
    rp_entity actor;
    uint32_t depth, position;
} rp_switched_actor;

// clang-format off
/// The resource in which the simulation counts.
#define rp_sim_counters_FIELDS(F) \
    F(u64, timers_started, 0) \
    F(u32, lod_cursor, 0, .doc = "Where the sweep goes on")
// clang-format on
RP_STRUCT_(rp_sim_counters);
extern const rp_type rp_sim_counters_type;

/// Some rows of one system, and where the commands that they gave lie.
typedef struct rp_batch {
    rp_sim_system *system;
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
    uint32_t seat; ///< A simulation has an array of them, and one more for no one. The first has
                   ///< the rest.
    bool checks_names;
    const char *const *declared;
    size_t declared_count;
    pthread_mutex_t lock;
    rp_map warned; ///< The undeclared names that were asked for.
};

/// Ends in null.
typedef const rp_sim_behaviour *const *rp_behaviour_list;

typedef struct rp_candidates {
    RP_ARRAY(rp_behaviour_list) by_table; ///< Null where none has been made yet.
    RP_ARRAY(const rp_sim_behaviour *) all;
    rp_arena arena;
} rp_candidates;

struct rp_sim {
    rp_services services;
    rp_world *world;
    rp_jobs *jobs;
    rp_input *input;
    rp_clock clock; ///< As it was when the running tick began.
    uint64_t now;   ///< `elapsed` as it will be when the running tick ends.
    double time;    ///< The same in seconds.
    float dt, unscaled_dt;
    bool is_ticking;
    RP_ARRAY(rp_sim_system) systems; ///< By group, and then in running order once scheduled.
    bool is_scheduled;
    RP_ARRAY(rp_sim_behaviour) behaviours;     ///< In running order.
    rp_candidates *candidates, own_candidates; ///< A cache, which a const simulation may fill.
    /// In running order once scheduled. One, with an empty name, steps at the tick rate.
    RP_ARRAY(rp_extra_clock) clocks;
    rp_game game;
    rp_unit game_unit;
    bool has_game, is_launched, is_attached, is_terminated;
    rp_entity (*find_viewer)(rp_world *world);
    bool (*is_loose)(const rp_world *world, rp_entity actor);
    rp_runner *runner; ///< Of the code that is being added.
    void *runner_user;
    rp_fault_watch watch;
    rp_loaded_code library; ///< Zeroed if the watch names none.
    rp_watchdog watchdog;
    rp_map not_presenting; ///< The units that have faulted while presenting.
    rp_unit runaway; ///< While reloading, the first whose fault would not repeat, if it has a name.
    rp_post post;
    RP_ARRAY(rp_switched_actor) switched;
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

// faults.c

rp_status rp_faults_install(rp_sim *sim);

/// For code that is being added. `name` must outlive the simulation.
rp_unit rp_unit_make(const rp_sim *sim, rp_unit_kind kind, const char *name);
bool rp_unit_is_disabled(const rp_sim *sim, const rp_unit *unit);

/// Disables the unit, and reports why.
void rp_unit_fail(rp_sim *sim, const rp_unit *unit, const char *hook, rp_entity entity,
                  const rp_fault_cause *cause);

/// Call once the world is at rest after hooks that lie outside ticks.
void rp_sim_end_outside_hooks(const rp_sim *sim);

// time.c

rp_status rp_time_install(rp_sim *sim, uint64_t seed, uint32_t rate);

/// Sets `clock`, `now`, `time` and the two dts from the world. Code that is called between ticks
/// needs this first.
void rp_sim_read_clock(rp_sim *sim);

void rp_time_end_tick(const rp_sim *sim);

static inline double rp_parts_to_seconds(uint64_t parts, uint32_t rate) {
    return (double)parts / ((double)RP_PARTS_PER_TICK * rate);
}

// clocks.c

rp_status rp_clocks_install(rp_sim *sim);

/// Puts the clocks in order, and finds the one that each behaviour names.
rp_status rp_clocks_schedule(rp_sim *sim);

// lod.c

rp_status rp_lod_install(rp_sim *sim);
void rp_lod_sweep(const rp_sim *sim);

/// Ticks from one update of the entity to the next: at least 1.
uint32_t rp_lod_interval(const rp_world *world, const rp_lod_settings *settings, rp_entity entity);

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
