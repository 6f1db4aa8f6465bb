// Building the rough meshes that stand-ins are merged from.
#pragma once

#include "base/map.h"
#include "cook/extent.h"
#include "present/stand_in.h"

#define RP_SKETCH_WHITE ((rp_vec3){1, 1, 1})

/// The linear colour that an sRGB one is drawn as.
rp_vec3 rp_sketch_color(rp_color color);

/// Returns its index.
uint32_t rp_sketch_add_point(rp_sketch *sketch, rp_sketch_point point);
void rp_sketch_add_face(rp_sketch *sketch, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/// A white built-in shape.
void rp_sketch_add_shape(rp_sketch *sketch, rp_mesh_shape shape, bool is_coarse);

/// Adds all of another, transformed, with its colours multiplied by `tint`.
void rp_sketch_add_sketch(rp_sketch *sketch, const rp_sketch *other, const rp_transform *transform,
                          rp_vec3 tint);

void rp_sketch_free(rp_sketch *sketch);

/// Thins triangles by making one point of all the corners in each box of a grid. Start one with its
/// first three members set. It adds to the sketch, which nothing else may change until it finishes.
typedef struct rp_thinner {
    rp_sketch *sketch;
    rp_box box;
    uint32_t boxes; ///< Along each axis.
    rp_map points, faces;
    RP_ARRAY(float) weights; ///< Of the sketch's last points.
} rp_thinner;

void rp_thinner_add(rp_thinner *thinner, const rp_vec3 corners[3], rp_vec3 color);
void rp_thinner_finish(rp_thinner *thinner);
