// One world of a gym, and the episode that it is in.
#pragma once

#include "host/host.h"
#include "train/config.h"

/// All of an episode that is not in its world.
typedef struct rp_progress {
    uint64_t seed;
    uint32_t steps;
    bool is_terminated, is_truncated;
    RP_ARRAY(float) actions; ///< Of every step so far.
} rp_progress;

typedef struct rp_episode {
    const rp_training_config *config;
    const rp_services *services;
    rp_host *host;
    rp_checkpoint *start;
    rp_progress progress;
    rp_probe observations;
    rp_probe *judged; ///< One for each term of the reward, and then for each ending.
    double *before;   ///< For each term, as the step began.
    double *numbers;  ///< Room for the widest of those probes.
    size_t number_room, observation_size;
    rp_status status; ///< Of what it last did on the pool.
} rp_episode;

/// Close it whether or not this succeeds.
rp_status rp_episode_open(rp_episode *episode, const rp_project *project,
                          const rp_training_config *config);
void rp_episode_close(rp_episode *episode);

rp_status rp_episode_reset(rp_episode *episode, uint64_t seed);

/// `actions` has one value for each of the config's, or the index of a choice.
rp_status rp_episode_step(rp_episode *episode, const float *actions, double *reward);
void rp_episode_observe(const rp_episode *episode, double *observation);
rp_status rp_episode_record(rp_episode *episode, const char *path);
