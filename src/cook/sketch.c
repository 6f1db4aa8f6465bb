// Points and faces, the built-in shapes in a few of them, and thinning.
#include "cook/sketch.h"

#include "base/hash.h"
#include "base/srgb.h"
#include "reprise/math.h"

rp_vec3 rp_sketch_color(rp_color color) {
    return (rp_vec3){rp_srgb_to_linear(color.r), rp_srgb_to_linear(color.g),
                     rp_srgb_to_linear(color.b)};
}

uint32_t rp_sketch_add_point(rp_sketch *sketch, rp_sketch_point point) {
    sketch->failed |= !RP_ARRAY_PUSH(sketch->allocator, &sketch->points, point);
    return (uint32_t)sketch->points.count - 1;
}

void rp_sketch_add_face(rp_sketch *sketch, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    sketch->failed |=
        !RP_ARRAY_PUSH(sketch->allocator, &sketch->faces, (rp_sketch_face){{a, b, c, d}});
}

static void add_box(rp_sketch *sketch, bool is_flat) {
    static const uint32_t faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 4, 6, 2},
                                         {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}};
    uint32_t first = (uint32_t)sketch->points.count;
    float top = is_flat ? 0 : 0.5f;
    for (uint32_t i = 0; i < (is_flat ? 4 : 8); i++) {
        rp_vec3 at = {i & 1 ? 0.5f : -0.5f, i & 4 ? -top : top, i & 2 ? 0.5f : -0.5f};
        rp_sketch_add_point(sketch, (rp_sketch_point){at, .color = RP_SKETCH_WHITE});
    }
    for (size_t i = 0; i < (is_flat ? 1 : 6); i++) {
        const uint32_t *at = faces[i];
        rp_sketch_add_face(sketch, first + at[0], first + at[1], first + at[2], first + at[3]);
    }
}

typedef struct round_form {
    uint32_t segments, rings;
    float gap; ///< Between the centres of its halves.
    bool is_smooth;
} round_form;

static uint32_t add_round_point(rp_sketch *sketch, round_form form, rp_vec3 way) {
    // A few flat faces hold less than the ball that they stand for.
    float radius = form.is_smooth ? 0.54f : 0.5f;
    rp_vec3 at = {way.x * radius, way.y * 0.5f + (way.y > 0 ? form.gap : -form.gap) / 2,
                  way.z * radius};
    rp_vec3 normal = form.is_smooth ? way : (rp_vec3){0};
    return rp_sketch_add_point(sketch, (rp_sketch_point){at, normal, RP_SKETCH_WHITE});
}

static void add_round(rp_sketch *sketch, round_form form) {
    const float half_turn = rp_radians(180);
    uint32_t top = add_round_point(sketch, form, (rp_vec3){0, 1, 0});
    for (uint32_t ring = 1; ring <= form.rings; ring++) {
        float out, up, x, z;
        rp_sincos(half_turn * (float)ring / (float)(form.rings + 1), &out, &up);
        for (uint32_t i = 0; i < form.segments; i++) {
            rp_sincos(2 * half_turn * (float)i / (float)form.segments, &x, &z);
            add_round_point(sketch, form, (rp_vec3){x * out, up, z * out});
        }
    }
    uint32_t bottom = add_round_point(sketch, form, (rp_vec3){0, -1, 0}), around = form.segments;
    for (uint32_t i = 0; i < around; i++) {
        uint32_t left = top + 1 + i, right = top + 1 + (i + 1) % around;
        rp_sketch_add_face(sketch, left, right, top, top);
        for (uint32_t ring = 1; ring < form.rings; ring++, left += around, right += around) {
            rp_sketch_add_face(sketch, left, left + around, right + around, right);
        }
        rp_sketch_add_face(sketch, right, left, bottom, bottom);
    }
}

void rp_sketch_add_shape(rp_sketch *sketch, rp_mesh_shape shape, bool is_coarse) {
    if (shape == RP_MESH_SHAPE_CUBE || shape == RP_MESH_SHAPE_PLANE ||
        shape == RP_MESH_SHAPE_CYLINDER) {
        add_box(sketch, shape == RP_MESH_SHAPE_PLANE);
    } else if (shape == RP_MESH_SHAPE_GEM) {
        add_round(sketch, (round_form){4, 1, 0, false});
    } else {
        float gap = shape == RP_MESH_SHAPE_CAPSULE ? 1 : 0;
        add_round(sketch, (round_form){is_coarse ? 5 : 8, is_coarse ? 2 : 4, gap, true});
    }
}

void rp_sketch_add_sketch(rp_sketch *sketch, const rp_sketch *other, const rp_transform *transform,
                          rp_vec3 tint) {
    sketch->failed |= other->failed;
    rp_vec3 scale = transform->scale;
    bool is_mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    rp_vec3 cofactors = rp_vec3_scale(
        (rp_vec3){scale.y * scale.z, scale.x * scale.z, scale.x * scale.y}, is_mirrored ? -1 : 1);
    uint32_t first = (uint32_t)sketch->points.count;
    for (size_t i = 0; i < other->points.count; i++) {
        rp_sketch_point point = other->points.items[i];
        point.position = rp_transform_point(*transform, point.position);
        if (rp_vec3_dot(point.normal, point.normal) > 0) {
            point.normal = rp_vec3_normalize(
                rp_quat_rotate(transform->rotation, rp_vec3_multiply(point.normal, cofactors)));
        }
        point.color = rp_vec3_multiply(point.color, tint);
        rp_sketch_add_point(sketch, point);
    }
    for (size_t i = 0; i < other->faces.count; i++) {
        const uint32_t *at = other->faces.items[i].corners;
        uint32_t swap = is_mirrored;
        rp_sketch_add_face(sketch, first + at[swap], first + at[1 ^ swap], first + at[2 ^ swap],
                           first + at[3 ^ swap]);
    }
}

void rp_sketch_free(rp_sketch *sketch) {
    RP_ARRAY_FREE(sketch->allocator, &sketch->points);
    RP_ARRAY_FREE(sketch->allocator, &sketch->faces);
}

static uint64_t box_on_axis(float at, float low, float high, uint32_t boxes) {
    float part = high > low ? (at - low) / (high - low) : 0;
    return (uint64_t)rp_to_int(rp_clamp(part * (float)boxes, 0, (float)boxes - 1));
}

// Adds a corner to the mean of its box, and gives the index of that point.
static uint32_t merge_corner(rp_thinner *thinner, rp_vec3 at, rp_vec3 color, float weight) {
    rp_sketch *sketch = thinner->sketch;
    rp_box box = thinner->box;
    uint64_t key = 1 | box_on_axis(at.x, box.low.x, box.high.x, thinner->boxes) << 8 |
                   box_on_axis(at.y, box.low.y, box.high.y, thinner->boxes) << 16 |
                   box_on_axis(at.z, box.low.z, box.high.z, thinner->boxes) << 24;
    uintptr_t number = (uintptr_t)rp_map_get(&thinner->points, key);
    if (!number) {
        rp_sketch_add_point(sketch, (rp_sketch_point){at, .color = color});
        number = thinner->weights.count + 1;
        sketch->failed |=
            !rp_map_put(sketch->allocator, &thinner->points, key, rp_map_number(number)) ||
            !RP_ARRAY_PUSH(sketch->allocator, &thinner->weights, 0);
    }
    if (sketch->failed) {
        return 0;
    }
    size_t index = sketch->points.count - thinner->weights.count + number - 1;
    rp_sketch_point *point = &sketch->points.items[index];
    float share = weight / (thinner->weights.items[number - 1] += weight);
    point->position = rp_vec3_lerp(point->position, at, share);
    point->color = rp_vec3_lerp(point->color, color, share);
    return (uint32_t)index;
}

void rp_thinner_add(rp_thinner *thinner, const rp_vec3 corners[3], rp_vec3 color) {
    float area = rp_vec3_length(rp_vec3_cross(rp_vec3_subtract(corners[1], corners[0]),
                                              rp_vec3_subtract(corners[2], corners[0])));
    if (!(area > 0 && area < 1e18f)) {
        return;
    }
    uint32_t at[3];
    uint64_t key = 0; // The same in any order.
    for (size_t i = 0; i < 3; i++) {
        at[i] = merge_corner(thinner, corners[i], color, area);
        key += rp_hash_mix(at[i] + 1);
    }
    rp_sketch *sketch = thinner->sketch;
    if (at[0] != at[1] && at[1] != at[2] && at[0] != at[2] &&
        !rp_map_get(&thinner->faces, key | 1)) {
        sketch->failed |= !rp_map_put(sketch->allocator, &thinner->faces, key | 1, thinner);
        rp_sketch_add_face(sketch, at[0], at[1], at[2], at[2]);
    }
}

void rp_thinner_finish(rp_thinner *thinner) {
    const rp_allocator *allocator = thinner->sketch->allocator;
    rp_map_free(allocator, &thinner->points);
    rp_map_free(allocator, &thinner->faces);
    RP_ARRAY_FREE(allocator, &thinner->weights);
}
