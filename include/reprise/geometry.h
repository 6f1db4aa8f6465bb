// Meshes and colliders that are made while the game runs. docs/geometry.md has the rules.
//
// Give an actor one of the four components below, and write its fields like any others. The mesh is
// built on another thread, and takes the place of the old one a fixed number of ticks later. It is
// what the actor's `render` draws, and the shape of its Mesh or Convex collider.
#pragma once

#include "reprise/actor.h"
#include "reprise/sim.h"

enum {
    RP_MAX_MESH_VERTICES = 1 << 21,
    RP_MAX_MESH_TRIANGLES = 1 << 22,
    RP_VOXEL_SIDE = 16,         ///< Blocks along each edge of a chunk,
    RP_VOXEL_BORDERED_SIDE = 18 ///< and with one of its neighbours' at each end.
};

// clang-format off
/// Ground: a grid of points, centred on the actor in X and Z. Lists go along +X, and then along +Z.
#define rp_height_field_FIELDS(F) \
    F(u32, columns, 2, .range = {2, 1025}, .doc = "Points along X, without the border") \
    F(u32, rows, 2, .range = {2, 1025}, .doc = "Points along Z, without the border") \
    F(vec2, size, {1, 1}, .unit = "m", .range = {0.001, 1e5}, .doc = "Along X and Z") \
    F(list(f32), heights, {0}, .unit = "m", .doc = "One for each point. With none, no ground") \
    F(bool, has_border, false, \
      .doc = "The heights have one more point all round, so that tiles are lit with no seam") \
    F(f32, skirt, 0, .unit = "m", .range = {0, 1e4}, \
      .doc = "How far a wall hangs from the edges, to hide gaps beside a finer tile") \
    F(list(color), colors, {0}, \
      .doc = "None, one, one for each point without the border, or one for each of color_heights") \
    F(list(f32), color_heights, {0}, .unit = "m", .doc = "Rising. Colours blend between them")
RP_COMPONENT_DECLARE(rp_height_field);

/// Any triangles. They are shaded smoothly where they share points.
#define rp_triangle_mesh_FIELDS(F) \
    F(list(vec3), points, {0}, .unit = "m") \
    F(list(u32), triangles, {0}, \
      .doc = "Three indices of points each, from 0, anticlockwise as seen from outside") \
    F(list(color), colors, {0}, .doc = "None, one, or one for each point") \
    F(list(vec2), uvs, {0}, .doc = "None, or one for each point") \
    F(bool, is_faceted, false, .doc = "Shades each triangle flat")
RP_COMPONENT_DECLARE(rp_triangle_mesh);

/// A cube of blocks, each 1 m times the actor's scale, with its lowest corner at the actor. A block
/// has a kind from 1 to 255, or 0 for air. It has a copy of the blocks that lie around it, which
/// the functions below keep up with the chunks beside it.
#define rp_voxel_chunk_FIELDS(F) \
    F(list(u8), runs, {0}, \
      .doc = "Pairs of a count and a kind, for 18 blocks along X, then Z, then Y. The rest is air") \
    F(list(color), palette, {0}, .doc = "The colours of the kinds from 1 up. May be empty")
RP_COMPONENT_DECLARE(rp_voxel_chunk);

/// What one of the game's own builders makes of some bytes.
#define rp_generated_mesh_FIELDS(F) \
    F(string, builder, "", .doc = "As declared with RP_BUILDER. With none, no mesh") \
    F(list(u8), input, {0})
RP_COMPONENT_DECLARE(rp_generated_mesh);

/// The resource that says when meshes are applied.
#define rp_geometry_settings_FIELDS(F) \
    F(u32, delay, 3, .unit = "ticks", .range = {0, 600}, \
      .doc = "From a request until its mesh is applied. The tick waits for one that is late") \
    F(u32, budget, 4, .range = {1, 1e6}, .doc = "The most meshes that one tick applies")
RP_COMPONENT_DECLARE(rp_geometry_settings);
// clang-format on

/// Whether the actor has one of those components, and its present value has been applied or
/// refused.
RP_API bool rp_geometry_is_ready(const rp_world *world, rp_entity actor);

/// Gives the actor an rp_generated_mesh with a copy of `input`. Padding in it must be zeroed.
RP_API rp_status rp_geometry_generate(rp_world *world, rp_entity actor, const char *builder,
                                      const void *input, size_t size);

// Voxels. Points are in the world, and only chunks that are in play count. The functions that
// change blocks return how many they changed: none, with an error, if a number is not finite.

/// The kind of the block at `point`, or -1 if no chunk is there.
RP_API int32_t rp_voxel_get(rp_world *world, rp_vec3 point);
RP_API uint32_t rp_voxel_set(rp_world *world, rp_vec3 point, uint8_t kind);

/// Sets the blocks whose centres are in the box between two corners.
RP_API uint32_t rp_voxel_fill(rp_world *world, rp_vec3 corner, rp_vec3 opposite, uint8_t kind);

/// Turns the blocks whose centres are in a sphere to air.
RP_API uint32_t rp_voxel_dig(rp_world *world, rp_vec3 centre, float radius);

/// Sets all of one chunk, in play or not, from kinds that go along X, then Z, then Y. `count` is 16
/// cubed, or 18 cubed with the border. The actor gets an rp_voxel_chunk if it has none.
RP_API rp_status rp_voxel_chunk_set(rp_world *world, rp_entity actor, const uint8_t *kinds,
                                    size_t count);

/// Likewise, but only turns air to `kind`, where a block's centre is below its column's height, in
/// blocks above the actor. `count` is 16 squared or 18 squared. Call it for each stratum, upwards.
RP_API rp_status rp_voxel_chunk_pile(rp_world *world, rp_entity actor, const float *heights,
                                     size_t count, uint8_t kind);

// Builders.

/// A mesh under construction.
typedef struct rp_mesh_draft rp_mesh_draft;

typedef struct rp_mesh_vertex {
    rp_vec3 position; ///< Within 50 km of the actor.
    rp_vec3 normal;   ///< Zero means the mean of its triangles'.
    rp_vec2 uv;
    rp_color color; ///< If every vertex leaves it zero, the mesh has the colour of its `render`.
} rp_mesh_vertex;

/// Returns its index. What is wrong with a mesh is reported when it is due, and the old one stays.
RP_API uint32_t rp_mesh_add_vertex(rp_mesh_draft *mesh, rp_mesh_vertex vertex);

/// Corners go anticlockwise as seen from outside.
RP_API void rp_mesh_add_triangle(rp_mesh_draft *mesh, uint32_t a, uint32_t b, uint32_t c);

/// A flat face with four vertices of its own.
RP_API void rp_mesh_add_quad(rp_mesh_draft *mesh, const rp_vec3 corners[4], rp_color color);

/// Says that the input will not do. The first reason is the one reported.
RP_API void rp_mesh_refuse(rp_mesh_draft *mesh, const char *format, ...) RP_PRINTF(2, 3);

typedef struct rp_builder {
    const char *name;
    /// Runs on any thread, at any time and any number of times, so the mesh must follow from
    /// `input` alone. That is aligned for any field.
    void (*build)(rp_mesh_draft *mesh, const void *input, size_t size);
} rp_builder;

/// Declares a function as the builder of the same name.
#define RP_BUILDER(function) \
    static const rp_builder function##_builder = {#function, function}; \
    RP_REGISTER_(function##_builder, RP_ENTRY_BUILDER)

/// Adds one builder, as a module would. It must outlive the simulation.
RP_API rp_status rp_sim_add_builder(rp_sim *sim, const rp_builder *builder);

/// Gives a simulation runtime geometry. Call it once, after rp_layers_install if it has layers, and
/// before adding code or loading a scene.
RP_API rp_status rp_geometry_install(rp_sim *sim);
