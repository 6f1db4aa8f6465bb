// The scenery of a frame, as plain data. Every number is finite, and every colour is linear.
#pragma once

#include "base/array.h"
#include "reprise/vector.h"

struct rp_asset_data;

/// What the post pass does to the picture. A zeroed one changes nothing.
typedef struct rp_frame_look {
    float exposure;   ///< In stops: light is multiplied by 2 to this power.
    float bloom;      ///< Its usual strength is multiplied by 1 plus this.
    float saturation; ///< -1 is grey.
    float contrast;   ///< About middle grey. The slope is 1 plus this.
    rp_vec3 tint;     ///< Linear light is multiplied by 1 plus this.
} rp_frame_look;

/// A texture that a field names. The frame holds the asset.
typedef struct rp_drawn_picture {
    const struct rp_asset_data *asset; ///< Null if none is named, or it is missing.
    bool is_named;
} rp_drawn_picture;

typedef struct rp_drawn_gradient {
    rp_vec3 zenith, horizon, ground;
} rp_drawn_gradient;

typedef struct rp_drawn_skybox {
    rp_drawn_picture pictures[2];
    rp_vec3 colors[2]; ///< The sky is the sum of the pictures, each times its own.
    float yaw;         ///< In radians.
} rp_drawn_skybox;

typedef struct rp_drawn_atmosphere {
    rp_vec3 sun, moon; ///< Towards them.
    rp_quat stars;
    rp_vec3 ground;
    float moon_lit, haziness;
} rp_drawn_atmosphere;

typedef enum rp_drawn_sky_kind {
    RP_DRAWN_GRADIENT,
    RP_DRAWN_SKYBOX,
    RP_DRAWN_ATMOSPHERE,
} rp_drawn_sky_kind;

typedef struct rp_drawn_sky {
    rp_drawn_sky_kind kind; ///< Which of the next three is set.
    rp_drawn_gradient gradient;
    rp_drawn_skybox skybox;
    rp_drawn_atmosphere atmosphere;
    float ambient;
    float haze_density; ///< 1 / the distance at which haze hides half as much as it can.
    float haze_limit;   ///< The most that it hides.
    float veil;         ///< How much of the haze lies over the backdrop too, 0 to 1.
    rp_vec3 haze_tint;  ///< Laid over the colour that the sky gives to haze, and premultiplied
    float haze_cover;   ///< by this.
} rp_drawn_sky;

/// A box, or the ellipsoid in it.
typedef struct rp_drawn_volume {
    rp_vec3 centre, reach; ///< `reach` is half its size, and above 0.
    rp_quat rotation;
} rp_drawn_volume;

typedef struct rp_drawn_decal {
    rp_drawn_volume volume;
    rp_drawn_picture picture;
    rp_vec3 color;
    float opacity;
    float fade_from, fade_to; ///< Cosines of a surface's tilt: it is whole above the first.
    float roughness, emission;
    int32_t order;
    uint64_t uid;
} rp_drawn_decal;

typedef struct rp_drawn_fog {
    rp_drawn_volume volume;
    bool is_round;
    rp_vec3 color;
    float density, emission, edge_falloff, height_falloff;
    float distance; ///< From the camera.
    uint64_t uid;
} rp_drawn_fog;

/// As the vertex shader reads it.
typedef struct rp_drawn_particle {
    rp_vec3 position;
    float size;
    rp_vec3 streak; ///< From its tail to its head.
    float angle;
    uint8_t color[4]; ///< sRGB.
    float depth;      ///< Along the camera's axis.
} rp_drawn_particle;

typedef struct rp_drawn_emitter {
    rp_drawn_picture picture;
    size_t first, count; ///< Among the particles.
    bool is_additive;
    float emission, softness;
    float distance; ///< From the camera.
} rp_drawn_emitter;

/// A zeroed one is empty. Each array is in the order in which it is drawn.
typedef struct rp_frame_scenery {
    rp_frame_look look;
    rp_drawn_sky sky;
    RP_ARRAY(rp_drawn_decal) decals;
    RP_ARRAY(rp_drawn_fog) fogs;
    RP_ARRAY(rp_drawn_emitter) emitters;
    RP_ARRAY(rp_drawn_particle) particles;
} rp_frame_scenery;

/// Empties it, keeping its memory.
void rp_frame_scenery_clear(rp_frame_scenery *scenery);
void rp_frame_scenery_free(const rp_allocator *allocator, rp_frame_scenery *scenery);
