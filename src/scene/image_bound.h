// The inside of an image that is bound to a world.
#pragma once

#include "scene/environment.h"
#include "scene/image_format.h"
#include "world/molds.h"
#include "world/prefabs.h"

/// One actor of a shape.
typedef struct rp_bound_part {
    rp_mold *mold;
    rp_keyed_text name;
    rp_transform local;
    const char *parent_joint;
    uint8_t domain;
    bool active;
} rp_bound_part;

/// Where a slot's numbers go.
typedef struct rp_patch {
    const rp_type *type;
    const rp_field *field;
    rp_kind number_kind;
    uint32_t first, width; ///< Among the item's numbers.
} rp_patch;

typedef struct rp_bound_shape {
    const rp_prefab *prefab; ///< Null for a plain actor.
    rp_bound_part *parts;
    rp_patch *patches;
    const rp_deferred_field *links; ///< Their owners are numbers of parts.
    uint32_t flags, part_count, patch_count, link_count;
    uint32_t item_count; ///< Only rp_image_load counts them.
    bool refers_to_parts;
} rp_bound_shape;

struct rp_bound_image {
    const rp_image *image;
    rp_world *world;
    rp_arena arena;
    rp_bound_shape *shapes;
    uint32_t shape_count; ///< That have any mold.
    rp_entity *actors;    ///< Room for those of the largest instance.
};

/// An item's root, with no parent yet.
void rp_item_casting(const rp_bound_image *bound, uint32_t index, rp_casting *casting);

/// Null unless its parent is found by id.
const char *rp_item_parent_id(const rp_image *image, uint32_t index);

/// Spawns an item from its casting.
rp_status rp_item_cast(rp_bound_image *bound, uint32_t index, const rp_casting *casting,
                       rp_spawn_filter filter, rp_entity *entity);

/// How an image's ids become handles.
typedef struct rp_linking {
    rp_bound_image *bound;
    uint64_t roster;
    bool is_lenient; ///< An actor that is missing gives a stand-in, and no error.
} rp_linking;

rp_status rp_item_link(const rp_linking *linking, uint32_t item);

/// With RP_ENVIRONMENT_CHECK, the scene is only added to a world.
rp_status rp_image_set_root(const rp_linking *linking, rp_environment_use use);
