// Sorts what is drawn into a frame's batches, finding and holding the assets that they need.
#pragma once

#include "present/frame.h"
#include "present/view.h"
#include "reprise/world.h"

#include <math.h>

typedef struct rp_packer {
    const rp_world *world;
    const rp_allocator *allocator;
    rp_frame *frame;
    rp_frustum view, shadows[1 + RP_MAX_SPOT_SHADOWS];
    uint32_t shadow_count;
} rp_packer;

/// The frame's camera and lights must be known.
rp_packer rp_packer_make(const rp_world *world, rp_frame *frame);

/// The index of variant 0 of the batch for these fields, of which one of the first two is not
/// empty. RP_NO_INDEX if memory ran out.
uint32_t rp_packer_batch(rp_packer *packer, rp_asset mesh, rp_asset model, rp_asset material);

/// A new batch for a model that is no asset of the store. With a null `material` it has its own.
uint32_t rp_packer_batch_of_model(rp_packer *packer, const rp_asset_data *model,
                                  const rp_asset *material);

/// Makes another variant of a batch, and returns its index or RP_NO_INDEX.
uint32_t rp_packer_vary(rp_packer *packer, uint32_t batch, uint32_t variant);

/// Adds the pose of an actor that has `model`, and gives its place in `*pose`. That is left as it
/// is for an actor at rest. False if memory ran out.
bool rp_packer_pose(rp_packer *packer, rp_entity actor, const rp_model_data *model, float alpha,
                    uint32_t *pose);

/// A new instance, for the caller to fill. Null if memory ran out.
static inline rp_drawn_instance *rp_packer_add(rp_packer *packer, uint32_t batch, uint32_t variant,
                                               rp_passes passes) {
    if (variant) {
        uint32_t sibling = packer->frame->batches.items[batch].siblings[variant];
        batch = sibling ? sibling : rp_packer_vary(packer, batch, variant);
        if (batch == RP_NO_INDEX) {
            return NULL;
        }
    }
    rp_instances *list = &packer->frame->batches.items[batch].instances[passes];
    return RP_ARRAY_RESERVE(packer->allocator, list, list->count + 1) ? &list->items[list->count++]
                                                                      : NULL;
}

/// Built-in shapes are their own mirror images, and have no pose.
static inline uint32_t rp_variant_of_model(const rp_drawn_instance *instance) {
    rp_vec3 scale = instance->transform.scale;
    return (((scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0)) ? RP_BATCH_MIRRORED : 0) |
           (instance->pose != RP_NO_INDEX ? RP_BATCH_POSED : 0);
}

static inline bool rp_packer_casts(const rp_packer *packer, rp_vec3 centre, float radius) {
    for (uint32_t i = 0; i < packer->shadow_count; i++) {
        if (rp_frustum_touches(&packer->shadows[i], centre, radius)) {
            return true;
        }
    }
    return false;
}

static inline rp_passes rp_passes_of(bool seen, bool casts) {
    return !casts ? RP_PASSES_VIEW : seen ? RP_PASSES_BOTH : RP_PASSES_SHADOW;
}

static inline void rp_pack_color(uint8_t bytes[3], rp_color color) {
    bytes[0] = rp_unit_to_byte(color.r);
    bytes[1] = rp_unit_to_byte(color.g);
    bytes[2] = rp_unit_to_byte(color.b);
}

/// Only the built-in material takes `color`, `roughness` and `metallic`.
static inline void rp_pack_surface(rp_drawn_instance *instance, rp_coat coat, rp_color color,
                                   rp_color tint, float roughness, float metallic, float emission) {
    if (coat != RP_COAT_PLAIN) {
        color = (rp_color){1, 1, 1, 1};
        roughness = metallic = 1;
    }
    rp_pack_color(instance->color,
                  (rp_color){color.r * tint.r, color.g * tint.g, color.b * tint.b, 1});
    instance->color[3] = rp_unit_to_byte(tint.a);
    instance->roughness = rp_unit_to_byte(roughness);
    instance->metallic = rp_unit_to_byte(metallic);
    instance->emission = emission > 0 ? rp_unit_to_byte(sqrtf(emission / RP_MAX_EMISSION)) : 0;
    instance->unused = 0;
}
