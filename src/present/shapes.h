// What gathering knows of the built-in meshes and material.
#pragma once

#include "present/frame.h"
#include "present/view.h"

#include <math.h>

typedef struct rp_packer {
    rp_frustum view, shadow; ///< The second only if the frame has shadows.
    uint64_t mesh_keys[RP_MESH_SHAPE_COUNT], material_key;
} rp_packer;

rp_packer rp_packer_make(const rp_frame *frame);

/// A cube, with `*stand_in` set, if the mesh is not built in. It is also set for such a material.
static inline rp_mesh_shape rp_packer_shape(const rp_packer *packer, uint64_t mesh,
                                            uint64_t material, bool *stand_in) {
    int shape = 0;
    while (shape < RP_MESH_SHAPE_COUNT && packer->mesh_keys[shape] != mesh) {
        shape++;
    }
    *stand_in = shape == RP_MESH_SHAPE_COUNT || (material && material != packer->material_key);
    return shape == RP_MESH_SHAPE_COUNT ? RP_MESH_SHAPE_CUBE : shape;
}

static inline float rp_shape_radius(rp_mesh_shape shape, rp_vec3 scale) {
    scale.y *= shape == RP_MESH_SHAPE_CAPSULE ? 2.0f : shape == RP_MESH_SHAPE_PLANE ? 0.0f : 1.0f;
    return 0.5f * rp_vec3_length(scale);
}

static inline void rp_pack_color(uint8_t bytes[3], rp_color color) {
    bytes[0] = rp_unit_to_byte(color.r);
    bytes[1] = rp_unit_to_byte(color.g);
    bytes[2] = rp_unit_to_byte(color.b);
}

static inline void rp_pack_surface(rp_drawn_instance *instance, rp_color color, float roughness,
                                   float metallic, float emission, bool stand_in) {
    rp_pack_color(instance->color, color);
    instance->color[3] = 255;
    instance->roughness = rp_unit_to_byte(roughness);
    instance->metallic = rp_unit_to_byte(metallic);
    instance->emission = emission > 0 ? rp_unit_to_byte(sqrtf(emission / RP_MAX_EMISSION)) : 0;
    instance->stand_in = stand_in ? 255 : 0;
}
