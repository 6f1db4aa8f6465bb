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

/// Sets the resources from `block`, which may be null, if the scene is the world's first. Returns
/// whether it is.
bool rp_scene_read_environment(rp_decoder *decoder, const rp_json *block);

/// For a scene that is: checks the ids in its block, and has the module apply it.
rp_status rp_scene_apply_environment(rp_decoder *decoder, const rp_json *block);
