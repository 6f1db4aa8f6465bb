// One picture's worth of plain data. It refers to nothing outside itself but the assets that it
// holds, so another thread can draw it while the world moves on.
#pragma once

#include "assets/data.h"
#include "base/array.h"
#include "base/map.h"
#include "present/flats/frame.h"
#include "present/scenery/frame.h"
#include "present/ui/frame.h"
#include "reprise/graphics.h"
#include "reprise/vector.h"

typedef enum rp_mesh_shape {
    RP_MESH_SHAPE_CUBE,
    RP_MESH_SHAPE_SPHERE,
    RP_MESH_SHAPE_CAPSULE,
    RP_MESH_SHAPE_PLANE,
    RP_MESH_SHAPE_GEM,
    RP_MESH_SHAPE_CYLINDER,
    RP_MESH_SHAPE_COUNT,
} rp_mesh_shape;

/// In the order in which the renderer uploads them, so that each pass draws one unbroken range
/// and no instance is stored twice.
typedef enum rp_passes {
    RP_PASSES_VIEW,
    RP_PASSES_BOTH,
    RP_PASSES_SHADOW,
    RP_PASSES_COUNT,
} rp_passes;

enum {
    RP_FRAME_MAX_LIGHTS = 255,
    RP_MAX_SPOT_SHADOWS = 4,
    RP_SHADOW_GRID = 1024, ///< The shadow view moves in steps of its width divided by this.
    RP_MAX_EMISSION = 16,
    RP_LARGEST_DOT = 64, ///< Across, in canvas units.
};

/// As the vertex shader reads it. In each byte, 255 stands for 1. All multiply the material's own.
typedef struct rp_drawn_instance {
    rp_transform transform; ///< Finite.
    uint8_t color[4];       ///< sRGB.
    uint8_t roughness, metallic;
    uint8_t emission; ///< The square root of emission / RP_MAX_EMISSION.
    uint8_t unused;
    uint32_t pose; ///< In a posed batch, where its matrices start among the frame's.
} rp_drawn_instance;

typedef RP_ARRAY(rp_drawn_instance) rp_instances;

/// What the surfaces of a batch are made of.
typedef enum rp_coat {
    RP_COAT_PLAIN,    ///< The built-in material.
    RP_COAT_MATERIAL, ///< One of the frame's materials, all over.
    RP_COAT_OWN,      ///< A model's own, which are in a row among the frame's.
    RP_COAT_MISSING_MATERIAL,
    RP_COAT_MISSING_MESH,
} rp_coat;

/// Bits for what keeps instances of one thing from being drawn together.
enum {
    RP_BATCH_MIRRORED = 1,
    RP_BATCH_POSED = 2,
    RP_BATCH_FADED = 4,
    RP_BATCH_VARIANTS = 8,
};

typedef struct rp_frame_material {
    const rp_material_data *data;
    /// For each map that it has: a texture, the model that has the texture, or null if it is
    /// missing.
    const rp_asset_data *textures[RP_MAP_COUNT];
} rp_frame_material;

/// What the instances of a batch have in common.
typedef struct rp_subject {
    const rp_asset_data *model; ///< Null for a built-in shape.
    rp_mesh_shape shape;
    rp_coat coat;
    uint32_t material;     ///< The first of those that the coat needs.
    rp_vec3 centre, reach; ///< The middle and half the size of a box that holds it in any pose.
    uint32_t rest_pose;    ///< For a model with skins, which is always drawn posed.
} rp_subject;

typedef struct rp_batch {
    rp_subject subject;
    uint32_t variant;
    uint32_t siblings[RP_BATCH_VARIANTS]; ///< In variant 0: the indices of the others, or 0.
    rp_instances instances[RP_PASSES_COUNT];
} rp_batch;

/// A member of a swarm that looks too small to be worth a mesh.
typedef struct rp_dot {
    rp_vec3 position;
    float radius;
    uint8_t color[3], emission; ///< As an instance's.
} rp_dot;

/// What a camera or the sun sees: a pyramid or a box along the rotation's -Z axis.
typedef struct rp_view {
    rp_vec3 position;
    rp_quat rotation;
    bool orthographic;
    rp_vec2 extent; ///< Half the width and height; of a pyramid, 1 m from its tip.
    float near_plane, far_plane;
} rp_view;

typedef struct rp_frame_light {
    rp_vec3 position; ///< With no range, the direction towards the light.
    float range;      ///< 0 for a directional light.
    rp_color color;
    float intensity;
    rp_vec3 direction;          ///< Of a spot light's beam.
    float inner_cos, outer_cos; ///< Of the angles between which it fades. Both are 0 for any other.
    uint32_t shadow;            ///< 1 more than the index of its view among the frame's, or 0.
} rp_frame_light;

/// A zeroed one is empty.
typedef struct rp_frame {
    uint64_t number; ///< Counted from 1 by the mailbox.
    uint32_t width, height;
    bool is_blank; ///< Only the canvas is drawn, on a dark ground.
    rp_graphics graphics;
    rp_map held;                      ///< Assets by their ids.
    RP_ARRAY(rp_coming_asset) coming; ///< Held ones that later frames will show.
    rp_view camera;
    rp_view game_camera; ///< The same, unless the frame is an onlooker's.
    bool is_onlooker;
    rp_frame_light sun; ///< Its intensity is 0 if there is none.
    bool has_shadows;
    rp_view shadow_view; ///< The sun's widest cascade.
    float shadow_distance;
    RP_ARRAY(rp_frame_light) lights; ///< The most important first. At most RP_FRAME_MAX_LIGHTS.
    rp_view spot_views[RP_MAX_SPOT_SHADOWS];
    uint32_t spot_view_count;
    RP_ARRAY(rp_batch) batches; ///< Those from `batch_count` on only keep their memory.
    uint32_t batch_count;
    rp_map batch_by_key; ///< 1 more than the index of each variant 0.
    RP_ARRAY(rp_frame_material) materials;
    /// A pose has a matrix for each node of its model, and then for each joint of each skin.
    RP_ARRAY(rp_affine) poses;
    RP_ARRAY(rp_dot) dots;
    rp_frame_scenery scenery;
    rp_frame_flats flats;
    rp_frame_canvas canvas;
} rp_frame;

/// Keeps an asset alive, on the GPU too, until the frame is cleared. Holding one again is cheap,
/// and null is ignored. False if memory ran out.
bool rp_frame_hold(const rp_allocator *allocator, rp_frame *frame, const rp_asset_data *asset);

/// Releases the frame's assets and empties its arrays, keeping their memory.
void rp_frame_clear(rp_frame *frame);
void rp_frame_free(const rp_allocator *allocator, rp_frame *frame);

/// From 0 to 1 onto 0 to 255. Anything else is clamped, and NaN is 0.
static inline uint8_t rp_unit_to_byte(float value) {
    float scaled = value * 255 + 0.5f;
    scaled = scaled > 0 ? scaled : 0;
    return (uint8_t)(int32_t)(scaled < 255 ? scaled : 255);
}

/// How many spot lights may cast shadows.
static inline uint32_t rp_spot_shadow_limit(rp_tier shadows) {
    return shadows >= RP_TIER_HIGH ? RP_MAX_SPOT_SHADOWS : (uint32_t)shadows;
}
