// Sorting a scene's actors into shapes, for an image.
#pragma once

#include "base/map.h"
#include "scene/image_format.h"

typedef struct rp_found_slot {
    rp_image_slot slot;
    uint32_t width;
    uint32_t offsets[RP_WITNESSES]; ///< In the document.
    double first[RP_MOST_SLOT_NUMBERS];
    bool varies;
} rp_found_slot;

typedef struct rp_found_shape {
    const rp_json *actor; ///< The first, without what each has for itself.
    rp_found_slot *slots;
    uint32_t flags, slot_count;
} rp_found_shape;

/// Start one with the allocator of its arena set.
typedef struct rp_shapes_found {
    rp_arena arena;
    rp_map by_key;
    RP_ARRAY(rp_found_shape) shapes;
    RP_ARRAY(double) numbers;      ///< Of each actor in turn, for all the slots of its shape.
    RP_ARRAY(rp_found_slot) slots; ///< Of the latest actor.
} rp_shapes_found;

/// Finds or adds an actor's shape, and appends its numbers. False if memory ran out.
bool rp_shapes_add(rp_shapes_found *found, const rp_json *actor, uint32_t flags, uint32_t *shape);
void rp_shapes_free(rp_shapes_found *found);
