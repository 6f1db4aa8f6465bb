// What is seen: meshes, cameras, lights and the sky. These are ordinary components, so they are
// saved and rewound with the rest. Drawing only reads them.
#pragma once

#include "reprise/world.h"

// The built-in assets. Each mesh is centred on its actor, whose scale stretches it.
#define RP_MESH_CUBE "asset://./models/cube"         ///< 1 m on each side.
#define RP_MESH_SPHERE "asset://./models/sphere"     ///< Radius 0.5 m.
#define RP_MESH_CAPSULE "asset://./models/capsule"   ///< Radius 0.5 m, 2 m tall in all, along Y.
#define RP_MESH_PLANE "asset://./models/plane"       ///< 1 m square, facing +Y.
#define RP_MESH_CYLINDER "asset://./models/cylinder" ///< 1 m across and 1 m high, along Y.
#define RP_MESH_GEM "asset://./models/gem"           ///< An octahedron, 1 m from tip to tip.
#define RP_MATERIAL_DEFAULT "asset://./materials/default"

typedef enum rp_camera_kind {
    RP_CAMERA_PERSPECTIVE,
    RP_CAMERA_ORTHOGRAPHIC,
} rp_camera_kind;

typedef enum rp_light_kind {
    RP_LIGHT_DIRECTIONAL,
    RP_LIGHT_POINT,
    RP_LIGHT_SPOT,
} rp_light_kind;

// clang-format off
/// Draws an actor. With neither a mesh nor a model there is nothing to draw. A missing mesh or model
/// is drawn as a magenta chequered cube, a missing material pink, and a missing texture chequered.
#define rp_render_FIELDS(F) \
    F(asset, mesh, "", .doc = "A shape to draw with the material, such as " RP_MESH_CUBE, \
      .widget = RP_WIDGET_MODEL) \
    F(asset, model, "", .doc = "Drawn with its own materials, in place of the mesh") \
    F(asset, material, RP_MATERIAL_DEFAULT) \
    F(bool, is_visible, true, .order = -1) \
    F(color, color, {0.8f, 0.8f, 0.8f, 1}, .doc = "Of the default material. Alpha has no effect.") \
    F(f32, roughness, 0.6f, .range = {0, 1}, \
      .doc = "Of the default material. 0 is polished and 1 is matt.") \
    F(f32, metallic, 0, .range = {0, 1}, .doc = "Of the default material") \
    F(f32, emission, 0, .range = {0, 16}, .doc = "How brightly it glows in its own colour") \
    F(color, tint, {1, 1, 1, 1}, .doc = "Multiplies the colour of any material. Alpha fades it.") \
    F(bool, casts_shadow, true)
RP_COMPONENT_DECLARE(rp_render);

/// Looks along its actor's -Z axis. Of the cameras on active actors, the picture is taken by the
/// one with the highest priority, and among equals by the one whose actor has the lowest uid.
#define rp_camera_FIELDS(F) \
    F(f32, fov, 60, .unit = "degrees", .range = {1, 179}, .doc = "From bottom to top", \
      .label = "Field of view", .widget = RP_WIDGET_SLIDER) \
    F(f32, near_plane, 0.1f, .unit = "m", .range = {0, 1e9}) \
    F(f32, far_plane, 1000, .unit = "m", .range = {0, 1e9}) \
    F(enum, camera_type, RP_CAMERA_PERSPECTIVE, RP_CHOICES("perspective", "orthographic")) \
    F(f32, ortho_size, 10, .unit = "m", .range = {0, 1e9}, \
      .doc = "The whole height of an orthographic view") \
    F(i32, priority, 0)
RP_COMPONENT_DECLARE(rp_camera);

/// Makes its actor's camera, or its sound listener, one player's own. On that player's screen it
/// comes before those that are nobody's, and on any other after them, whatever their priorities.
#define rp_viewpoint_FIELDS(F) F(u32, player, 1, .range = {1, 8})
RP_COMPONENT_DECLARE(rp_viewpoint);

/// A directional or a spot light shines along its actor's -Z axis. The brightest directional one is
/// the sun. The sun and the nearest spot lights cast shadows.
#define rp_light_FIELDS(F) \
    F(enum, light_type, RP_LIGHT_DIRECTIONAL, RP_CHOICES("directional", "point", "spot")) \
    F(color, color, {1, 0.95f, 0.86f, 1}) \
    F(f32, intensity, 1, .range = {0, 1e6}, \
      .doc = "At 1, a surface that faces the light shows about its own colour") \
    F(f32, range, 10, .unit = "m", .range = {0, 1e9}, \
      .doc = "Where a point or a spot light has faded out") \
    F(f32, spot_angle, 60, .unit = "degrees", .range = {1, 170}, .doc = "Across the whole beam", \
      .widget = RP_WIDGET_SLIDER) \
    F(f32, spot_softness, 0.3f, .range = {0, 1}, \
      .doc = "The part of the beam, from its edge inwards, over which it fades") \
    F(bool, casts_shadow, true) \
    F(f32, shadow_distance, 50, .unit = "m", .range = {1, 1e5}, \
      .doc = "How far from the camera shadows reach. Less is sharper.") \
    F(bool, enabled, true, .order = -1)
RP_COMPONENT_DECLARE(rp_light);

/// The resource that holds the backdrop, and the light that comes from all around.
#define rp_sky_FIELDS(F) \
    F(color, zenith, {0.24f, 0.53f, 0.87f, 1}, .doc = "Straight up") \
    F(color, horizon, {0.82f, 0.90f, 0.95f, 1}, .doc = "Also the colour of the haze") \
    F(color, ground, {0.52f, 0.49f, 0.45f, 1}, .doc = "Straight down") \
    F(f32, ambient, 1, .range = {0, 16}, .doc = "How strongly the sky lights the scene") \
    F(f32, haze_distance, 200, .unit = "m", .range = {0, 1e9}, \
      .doc = "At which haze hides half of a thing's colour. 0 is no haze.")
RP_COMPONENT_DECLARE(rp_sky);
// clang-format on

/// The actor whose camera takes the picture, leaving viewpoints aside: the simulation does not know
/// whose screen it is on. Null if there is none.
RP_API rp_entity rp_camera_primary(rp_world *world);

/// Registers the types above as `render`, `camera`, `viewpoint`, `light` and `sky`, and defines the
/// archetypes `camera` and `light`. Call it once for a world.
RP_API rp_status rp_present_install(rp_world *world);
