// configs/training.json: what an agent sees, does and gets. docs/training.md describes the file.
#pragma once

#include "base/json/document.h"
#include "host/project.h"
#include "reprise/gym.h"
#include "world/probe.h"

typedef struct rp_chosen_field {
    const char *text;
    rp_place place;
} rp_chosen_field;

typedef enum rp_reward_form {
    RP_REWARD_VALUE,
    RP_REWARD_CHANGE,
    RP_REWARD_SQUARE,
    RP_REWARD_ABSOLUTE,
} rp_reward_form;

typedef struct rp_reward_term {
    rp_chosen_field field; ///< With no text, the term is its weight.
    double weight;
    int32_t form;
} rp_reward_term;

typedef struct rp_ending {
    rp_chosen_field field;
    double below, above;
} rp_ending;

typedef struct rp_training_config {
    rp_arena arena;
    const char *scene;
    bool is_physics_only;
    uint32_t ticks_per_step, most_steps;
    uint32_t observation_count, action_count, choice_count, term_count, ending_count;
    rp_chosen_field *observations;
    const char **actions;
    float *lows, *highs;
    float *choices; ///< A value for each action, for each choice.
    rp_reward_term *terms;
    rp_ending *endings;
} rp_training_config;

/// Free its arena whether or not this succeeds.
rp_status rp_training_config_load(const rp_project *project, const char *path,
                                  rp_training_config *config);
