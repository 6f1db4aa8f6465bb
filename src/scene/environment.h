// A scene's "environment". Its types belong to a later layer, which offers them as an extension.
#pragma once

#include "scene/decode.h"

/// The name of the simulation's extension whose `user` is an rp_environment_module.
#define RP_ENVIRONMENT_EXTENSION "scenery"

enum {
    RP_ENVIRONMENT_PARTS = 3
};

typedef struct rp_environment_module {
    /// Resources. The block is the first one's fields, and an object for each of the others.
    const rp_type *types[RP_ENVIRONMENT_PARTS];
    /// True only for the first scene that a world gets. Later ones are added to it.
    bool (*claim)(rp_world *world);
    /// Called once that scene's actors are in the world.
    rp_status (*apply)(rp_world *world);
} rp_environment_module;

typedef enum rp_environment_use {
    RP_ENVIRONMENT_IF_FIRST, ///< Only the first scene that a world gets sets it.
    RP_ENVIRONMENT_REPLACE,  ///< What the block leaves out goes back to its default.
    RP_ENVIRONMENT_OVER,     ///< What the block leaves out stays as it is.
    RP_ENVIRONMENT_CHECK,    ///< Nothing is set.
} rp_environment_use;

/// Reads `block`, which may be null. Returns whether the resources were set.
bool rp_scene_read_environment(rp_decoder *decoder, const rp_json *block, rp_environment_use use);

/// Once the scene's actors are there: checks the ids in its block and has the module apply it, or
/// warns that it is ignored.
rp_status rp_scene_apply_environment(rp_decoder *decoder, const rp_json *block, bool is_set);
