// The geometry of the built-in meshes. A texture covers each flat face once, upright on the sides,
// and goes once around what is round.
#include "render/shapes.h"

#include <math.h>

static uint32_t vertex_count(const rp_shape_builder *b) {
    return (uint32_t)(b->vertices.size / sizeof(rp_vertex));
}

/// `right` is the way in which U grows.
static void add_vertex(rp_shape_builder *b, rp_vec3 position, rp_vec3 normal, rp_vec3 right,
                       rp_vec2 uv) {
    rp_vertex vertex = {
        position, normal, {right.x, right.y, right.z, 1}, {uv, uv}, {255, 255, 255, 255}};
    rp_buffer_append(&b->vertices, &vertex, sizeof vertex);
}

/// The corners go anticlockwise, seen from outside.
static void add_quad(rp_shape_builder *b, uint32_t base, const uint32_t corners[4]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < RP_COUNT(order); i++) {
        rp_buffer_put_u32(&b->indices, base + corners[order[i]]);
    }
}

/// A square of 1 m that is `out` from the centre.
static void add_face(rp_shape_builder *b, rp_vec3 normal, float out) {
    static const rp_vec2 corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    rp_vec3 up = normal.y == 0 ? rp_vec3_make(0, 1, 0) : rp_vec3_make(0, 0, -normal.y);
    rp_vec3 right = rp_vec3_cross(up, normal);
    add_quad(b, vertex_count(b), (const uint32_t[]){0, 1, 2, 3});
    for (int i = 0; i < 4; i++) {
        rp_vec3 across = rp_vec3_add(rp_vec3_scale(right, corners[i].x - 0.5f),
                                     rp_vec3_scale(up, 0.5f - corners[i].y));
        add_vertex(b, rp_vec3_add(rp_vec3_scale(normal, out), across), normal, right, corners[i]);
    }
}

static void add_cube(rp_shape_builder *b) {
    for (int face = 0; face < 6; face++) {
        float normal[3] = {0};
        normal[face / 2] = face % 2 ? 1 : -1;
        add_face(b, rp_vec3_make(normal[0], normal[1], normal[2]), 0.5f);
    }
}

/// Bits 0, 1 and 2 say whether it is on the positive side in X, Y and Z.
static rp_vec3 cube_corner(uint32_t bits) {
    return rp_vec3_make(bits & 1 ? 0.5f : -0.5f, bits & 2 ? 0.5f : -0.5f, bits & 4 ? 0.5f : -0.5f);
}

static void add_cube_with_shared_corners(rp_shape_builder *b) {
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int face = 0; face < 6; face++) {
        add_quad(b, 0, faces[face]);
    }
    for (uint32_t corner = 0; corner < 8; corner++) {
        add_vertex(b, cube_corner(corner), (rp_vec3){0}, (rp_vec3){0}, (rp_vec2){0});
    }
}

/// Two half spheres whose centres are `gap` apart, and the tube between them.
static void add_round(rp_shape_builder *b, uint32_t segments, float gap) {
    uint32_t quarter = segments / 4, around = segments + 1;
    uint32_t rings = 2 * quarter + (gap > 0 ? 2 : 1);
    float step = 2 * (float)M_PI / (float)segments;
    for (uint32_t ring = 0; ring < rings; ring++) {
        bool lower = ring > quarter;
        float from_top = step * (float)(lower && gap > 0 ? ring - 1 : ring);
        float v = (from_top / 2 + (lower ? gap : 0)) / ((float)M_PI / 2 + gap);
        for (uint32_t i = 0; i < around; i++) {
            // The seam is at the back, and both its sides must have the very same positions.
            float angle = step * (float)(i % segments), x = -sinf(angle), z = -cosf(angle);
            rp_vec3 normal = {sinf(from_top) * x, cosf(from_top), sinf(from_top) * z};
            rp_vec3 centre = {0, lower ? -gap / 2 : gap / 2, 0};
            add_vertex(b, rp_vec3_add(centre, rp_vec3_scale(normal, 0.5f)), normal,
                       rp_vec3_make(z, 0, -x), (rp_vec2){(float)i / (float)segments, v});
            if (ring + 1 < rings && i < segments) {
                add_quad(b, ring * around + i, (const uint32_t[]){0, around, around + 1, 1});
            }
        }
    }
}

static void add_cylinder(rp_shape_builder *b, uint32_t segments) {
    // From the middle of the top, out, down and in again. Each edge is there twice, to stay sharp.
    static const struct {
        float radius, y, facing;
    } rings[] = {{0, 0.5f, 1},     {0.5f, 0.5f, 1},   {0.5f, 0.5f, 0},
                 {0.5f, -0.5f, 0}, {0.5f, -0.5f, -1}, {0, -0.5f, -1}};
    uint32_t around = segments + 1;
    for (uint32_t ring = 0; ring < RP_COUNT(rings); ring++) {
        float radius = rings[ring].radius, y = rings[ring].y, facing = rings[ring].facing;
        for (uint32_t i = 0; i < around; i++) {
            float angle = 2 * (float)M_PI * (float)(i % segments) / (float)segments;
            float x = -sinf(angle), z = -cosf(angle);
            rp_vec3 at = {radius * x, y, radius * z};
            if (facing != 0) {
                add_vertex(b, at, rp_vec3_make(0, facing, 0), rp_vec3_make(1, 0, 0),
                           (rp_vec2){0.5f + at.x, 0.5f + facing * at.z});
            } else {
                add_vertex(b, at, rp_vec3_make(x, 0, z), rp_vec3_make(z, 0, -x),
                           (rp_vec2){(float)i / (float)segments, 0.5f - y});
            }
            if (ring % 2 == 0 && i < segments) {
                add_quad(b, ring * around + i, (const uint32_t[]){0, around, around + 1, 1});
            }
        }
    }
}

/// One face for each corner of a cube. A texture is projected on to it from the front.
static void add_gem(rp_shape_builder *b) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        rp_vec3 c = cube_corner(corner);
        const rp_vec3 tips[3] = {{c.x, 0, 0}, {0, c.y, 0}, {0, 0, c.z}};
        bool is_mirrored = c.x * c.y * c.z < 0;
        for (int i = 0; i < 3; i++) {
            rp_vec3 tip = tips[is_mirrored ? 2 - i : i];
            rp_buffer_put_u32(&b->indices, vertex_count(b));
            add_vertex(b, tip, rp_vec3_normalize(c), rp_vec3_normalize(rp_vec3_make(c.z, 0, -c.x)),
                       (rp_vec2){0.5f + (c.z > 0 ? tip.x : -tip.x), 0.5f - tip.y});
        }
    }
}

void rp_shape_build(rp_shape_builder *builder, rp_mesh_shape shape, bool for_shadows) {
    if (shape == RP_MESH_SHAPE_PLANE) {
        add_face(builder, rp_vec3_make(0, 1, 0), 0);
        add_face(builder, rp_vec3_make(0, -1, 0), 0);
    } else if (shape == RP_MESH_SHAPE_GEM) {
        add_gem(builder);
    } else if (shape == RP_MESH_SHAPE_CYLINDER) {
        add_cylinder(builder, for_shadows ? 16 : 32);
    } else if (shape != RP_MESH_SHAPE_CUBE) {
        add_round(builder, for_shadows ? 16 : 32, shape == RP_MESH_SHAPE_CAPSULE ? 1 : 0);
    } else if (for_shadows) {
        add_cube_with_shared_corners(builder);
    } else {
        add_cube(builder);
    }
}
