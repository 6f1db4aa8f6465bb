// A gym: many worlds of one project, stepped together as an environment for training. The Python
// package is made of this. docs/training.md has the config. Link Reprise::gym.
//
// Arrays have a row for each world. Call everything on one thread at a time.
#pragma once

#include "reprise/services.h"

typedef struct rp_gym rp_gym;

typedef struct rp_gym_desc {
    const rp_services *services; ///< Null means the defaults.
    const char *project;         ///< A folder, or a scene file.
    const char *config;          ///< Null means the project's configs/training.json.
    uint32_t worlds;             ///< 0 means 1.
    uint32_t threads;            ///< 0 means one for each core. It never changes a result.
    /// The step after an episode's last resets that world instead, with a seed that follows from
    /// the one before.
    bool resets;
    uint32_t max_steps; ///< 0 means that of the config.
} rp_gym_desc;

/// Builds and cooks the project if need be. Every world begins as after a reset with the seed 0.
/// Call rp_sim_trap_crashes first, or a crash in a game's C code ends the process. Null on failure.
RP_API rp_gym *rp_gym_create(const rp_gym_desc *desc);

/// Destroy its states first. Null is ignored.
RP_API void rp_gym_destroy(rp_gym *gym);

/// Its pointers last as long as the gym.
typedef struct rp_gym_spaces {
    uint32_t worlds, observation_size, action_size;
    uint32_t choice_count;  ///< Unless 0, an action is one number: the index of a choice.
    uint32_t width, height; ///< Of the project's window.
    double steps_per_second;
    const float *action_lows, *action_highs;
    const char *const *observation_names, *const *action_names;
} rp_gym_spaces;

RP_API const rp_gym_spaces *rp_gym_describe(const rp_gym *gym);

/// Restores the worlds to their start, and runs the first tick, in which the game sets itself up
/// from its seed. With `which`, the others only give their observations.
RP_API rp_status rp_gym_reset(rp_gym *gym, const uint64_t *seeds, const bool *which,
                              double *observations);

typedef struct rp_gym_results {
    double *observations, *rewards;
    bool *terminated, *truncated;
} rp_gym_results;

/// Actions are clipped to their ranges. If one is not finite, or is no choice, it fails with
/// RP_BAD_INPUT and steps nothing. If game code faults it fails with RP_REFUSED: that world's
/// episode is then terminated, and the results are filled in all the same.
RP_API rp_status rp_gym_step(rp_gym *gym, const float *actions, const rp_gym_results *results);

/// Whether that world's code faulted in the last step or reset.
RP_API bool rp_gym_has_faulted(const rp_gym *gym, uint32_t world);

/// To read, hash or save. An episode in which it is changed cannot be recorded.
RP_API rp_world *rp_gym_world(const rp_gym *gym, uint32_t world);

/// One world at a moment of an episode: a checkpoint, and the actions that led there.
typedef struct rp_gym_state rp_gym_state;

/// Null on failure.
RP_API rp_gym_state *rp_gym_save(rp_gym *gym, uint32_t world);

/// Returns the world that it was saved from to it, and writes that world's one row to
/// `observation`.
RP_API rp_status rp_gym_restore(rp_gym *gym, const rp_gym_state *state, double *observation);

/// Null is ignored.
RP_API void rp_gym_state_destroy(rp_gym_state *state);

/// Writes the world's episode so far as a recording, by running it again. So nothing has to be
/// switched on beforehand, and the episode goes on unchanged.
RP_API rp_status rp_gym_record(rp_gym *gym, uint32_t world, const char *path);
