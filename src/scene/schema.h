// The keys of a scene document, in canonical order, and the checks that need no world.
#pragma once

#include "base/json/read.h"

enum {
    RP_ROOT_KIND,
    RP_ROOT_VERSION,
    RP_ROOT_ID,
    RP_ROOT_NAME,
    RP_ROOT_PACKS,
    RP_ROOT_ENVIRONMENT,
    RP_ROOT_PARTITION,
    RP_ROOT_RESOURCES,
    RP_ROOT_ACTORS,
    RP_ROOT_KEY_COUNT,
};

enum {
    RP_ACTOR_ID,
    RP_ACTOR_UID,
    RP_ACTOR_NAME,
    RP_ACTOR_ARCHETYPE,
    RP_ACTOR_PREFAB,
    RP_ACTOR_PARENT_ID,
    RP_ACTOR_PARENT_JOINT,
    RP_ACTOR_ACTIVE,
    RP_ACTOR_DOMAIN,
    RP_ACTOR_TAGS,
    RP_ACTOR_PARTITION,
    RP_ACTOR_TRANSFORM,
    RP_ACTOR_COMPONENTS,
    RP_ACTOR_REMOVED_COMPONENTS,
    RP_ACTOR_REMOVED_TAGS,
    RP_ACTOR_OVERRIDES,
    RP_ACTOR_KEY_COUNT,
};

enum {
    RP_TRANSFORM_POSITION,
    RP_TRANSFORM_ROTATION_EULER,
    RP_TRANSFORM_ROTATION,
    RP_TRANSFORM_SCALE,
    RP_TRANSFORM_KEY_COUNT,
};

/// Each ends in null.
extern const char *const rp_root_keys[];
extern const char *const rp_actor_keys[];
extern const char *const rp_transform_keys[];
extern const char *const rp_domain_names[];

/// What the root of a document is. A piece of a scene, as pasted from a manual, loads by itself.
typedef enum rp_scene_shape {
    RP_SCENE_INVALID, ///< An error has been noted.
    RP_SCENE_WHOLE,
    RP_SCENE_ACTORS,
    RP_SCENE_ONE_ACTOR,
} rp_scene_shape;

/// Checks the kind and the version.
rp_scene_shape rp_scene_read_shape(rp_json_document *document);
