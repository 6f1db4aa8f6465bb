// The built-in meshes, and drawing a frame's instances of them.
#include "render/meshes.h"

#include "base/buffer.h"
#include "base/report.h"

#include <math.h>

typedef struct vertex {
    rp_vec3 position, normal;
} vertex;

typedef struct builder {
    rp_buffer vertices, indices;
} builder;

static uint32_t vertex_count(const builder *b) {
    return (uint32_t)(b->vertices.size / sizeof(vertex));
}

static uint32_t index_count(const builder *b) {
    return (uint32_t)(b->indices.size / sizeof(uint16_t));
}

static void add_vertex(builder *b, rp_vec3 position, rp_vec3 normal) {
    rp_buffer_append(&b->vertices, &(vertex){position, normal}, sizeof(vertex));
}

/// The corners go counter-clockwise, seen from outside.
static void add_quad(builder *b, uint32_t base, const uint32_t corners[4]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < RP_COUNT(order); i++) {
        uint16_t index = (uint16_t)(base + corners[order[i]]);
        rp_buffer_append(&b->indices, &index, sizeof index);
    }
}

// Bits 0, 1 and 2 of a corner say whether it is on the positive side in X, Y and Z. The faces are
// -X, +X, -Y, +Y, -Z and +Z.
static const uint32_t cube_faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                          {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static rp_vec3 cube_corner(uint32_t bits, float height) {
    return rp_vec3_make(bits & 1 ? 0.5f : -0.5f, (bits & 2 ? 0.5f : -0.5f) * height,
                        bits & 4 ? 0.5f : -0.5f);
}

static void add_faces(builder *b, int first, int end, float height) {
    for (int face = first; face < end; face++) {
        float normal[3] = {0};
        normal[face / 2] = face % 2 ? 1 : -1;
        add_quad(b, vertex_count(b), (const uint32_t[]){0, 1, 2, 3});
        for (int i = 0; i < 4; i++) {
            add_vertex(b, cube_corner(cube_faces[face][i], height),
                       rp_vec3_make(normal[0], normal[1], normal[2]));
        }
    }
}

static void add_cube_with_shared_corners(builder *b) {
    for (int face = 0; face < 6; face++) {
        add_quad(b, vertex_count(b), cube_faces[face]);
    }
    for (uint32_t corner = 0; corner < 8; corner++) {
        add_vertex(b, cube_corner(corner, 1), rp_vec3_make(0, 0, 0));
    }
}

/// Two half spheres whose centres are `gap` apart, and the tube between them.
static void add_round(builder *b, uint32_t segments, float gap) {
    uint32_t base = vertex_count(b), quarter = segments / 4;
    uint32_t rings = 2 * quarter + (gap > 0 ? 2 : 1);
    float step = 2 * (float)M_PI / (float)segments;
    for (uint32_t ring = 0; ring < rings; ring++) {
        bool lower = ring > quarter;
        float from_top = step * (float)(lower && gap > 0 ? ring - 1 : ring);
        for (uint32_t i = 0; i < segments; i++) {
            rp_vec3 normal = {sinf(from_top) * sinf(step * (float)i), cosf(from_top),
                              sinf(from_top) * cosf(step * (float)i)};
            rp_vec3 centre = {0, lower ? -gap / 2 : gap / 2, 0};
            add_vertex(b, rp_vec3_add(centre, rp_vec3_scale(normal, 0.5f)), normal);
            uint32_t next = (i + 1) % segments;
            if (ring + 1 < rings) {
                add_quad(b, base + ring * segments,
                         (const uint32_t[]){i, segments + i, segments + next, next});
            }
        }
    }
}

/// One face for each corner of a cube.
static void add_gem(builder *b) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        rp_vec3 c = cube_corner(corner, 1);
        const rp_vec3 tips[3] = {{c.x, 0, 0}, {0, c.y, 0}, {0, 0, c.z}};
        bool is_mirrored = c.x * c.y * c.z < 0;
        for (int i = 0; i < 3; i++) {
            uint16_t index = (uint16_t)vertex_count(b);
            rp_buffer_append(&b->indices, &index, sizeof index);
            add_vertex(b, tips[is_mirrored ? 2 - i : i], rp_vec3_normalize(c));
        }
    }
}

static void add_shape(builder *b, rp_mesh_shape shape, rp_mesh_use use) {
    if (shape == RP_MESH_SHAPE_PLANE) {
        add_faces(b, 2, 4, 0);
    } else if (shape == RP_MESH_SHAPE_GEM) {
        add_gem(b);
    } else if (shape != RP_MESH_SHAPE_CUBE) {
        add_round(b, use == RP_MESH_USE_VIEW ? 32 : 16, shape == RP_MESH_SHAPE_CAPSULE ? 1 : 0);
    } else if (use == RP_MESH_USE_VIEW) {
        add_faces(b, 0, 6, 1);
    } else {
        add_cube_with_shared_corners(b);
    }
}

enum {
    AT_VERTEX,
    AT_NORMAL,
    AT_POSITION,
    AT_ROTATION,
    AT_SCALE,
    AT_COLOR,
    AT_MATERIAL,
};

static void upload_geometry(rp_meshes *meshes, const builder *b) {
    glGenVertexArrays(1, &meshes->layout);
    glGenBuffers(1, &meshes->vertices);
    glGenBuffers(1, &meshes->indices);
    glGenBuffers(1, &meshes->instances);
    glBindVertexArray(meshes->layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, meshes->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)b->indices.size, b->indices.bytes,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)b->vertices.size, b->vertices.bytes, GL_STATIC_DRAW);
    rp_attribute_point(AT_VERTEX, 3, GL_FLOAT, sizeof(vertex), offsetof(vertex, position));
    rp_attribute_point(AT_NORMAL, 3, GL_FLOAT, sizeof(vertex), offsetof(vertex, normal));
    for (GLuint location = AT_POSITION; location <= AT_MATERIAL; location++) {
        glVertexAttribDivisor(location, 1);
    }
}

rp_status rp_meshes_create(const rp_services *services, rp_meshes *meshes) {
    builder b = {{.allocator = &services->allocator}, {.allocator = &services->allocator}};
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        for (int use = 0; use < RP_MESH_USE_COUNT; use++) {
            uint32_t first = index_count(&b);
            add_shape(&b, shape, use);
            meshes->ranges[shape][use] = (rp_mesh_range){first, index_count(&b) - first};
        }
    }
    bool failed = b.vertices.failed || b.indices.failed;
    if (!failed) {
        upload_geometry(meshes, &b);
    }
    rp_buffer_free(&b.vertices);
    rp_buffer_free(&b.indices);
    return failed ? rp_report_out_of_memory(services) : RP_OK;
}

void rp_meshes_destroy(rp_meshes *meshes) {
    glDeleteVertexArrays(1, &meshes->layout);
    glDeleteBuffers(3, (const GLuint[]){meshes->vertices, meshes->indices, meshes->instances});
}

void rp_meshes_upload(rp_meshes *meshes, const rp_frame *frame) {
    size_t total = 0;
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        for (int passes = 0; passes < RP_PASSES_COUNT; passes++) {
            meshes->starts[shape][passes] = total;
            total += frame->instances[shape][passes].count;
        }
        meshes->starts[shape][RP_PASSES_COUNT] = total;
    }
    // New storage, so that the upload does not wait for the last frame's draws.
    glBindBuffer(GL_ARRAY_BUFFER, meshes->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof(rp_drawn_instance)), NULL,
                 GL_STREAM_DRAW);
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        for (int passes = 0; passes < RP_PASSES_COUNT; passes++) {
            const rp_instances *list = &frame->instances[shape][passes];
            if (list->count) {
                glBufferSubData(
                    GL_ARRAY_BUFFER,
                    (GLintptr)(meshes->starts[shape][passes] * sizeof(rp_drawn_instance)),
                    (GLsizeiptr)(list->count * sizeof(rp_drawn_instance)), list->items);
            }
        }
    }
}

void rp_meshes_draw(const rp_meshes *meshes, rp_mesh_shape shape, rp_mesh_use use) {
    const size_t *starts = meshes->starts[shape];
    size_t first = starts[use == RP_MESH_USE_VIEW ? RP_PASSES_VIEW : RP_PASSES_BOTH];
    size_t end = starts[use == RP_MESH_USE_VIEW ? RP_PASSES_SHADOW : RP_PASSES_COUNT];
    if (first == end) {
        return;
    }
    // WebGL2 has no base instance, so the attributes move instead.
    size_t size = sizeof(rp_drawn_instance), at = first * size;
    glBindVertexArray(meshes->layout);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->instances);
    rp_attribute_point(AT_POSITION, 3, GL_FLOAT, size, at + offsetof(rp_transform, position));
    rp_attribute_point(AT_ROTATION, 4, GL_FLOAT, size, at + offsetof(rp_transform, rotation));
    rp_attribute_point(AT_SCALE, 3, GL_FLOAT, size, at + offsetof(rp_transform, scale));
    rp_attribute_point(AT_COLOR, 4, GL_UNSIGNED_BYTE, size,
                       at + offsetof(rp_drawn_instance, color));
    rp_attribute_point(AT_MATERIAL, 4, GL_UNSIGNED_BYTE, size,
                       at + offsetof(rp_drawn_instance, roughness));
    rp_mesh_range range = meshes->ranges[shape][use];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset in a pointer.
    const void *offset = (const void *)(range.first * sizeof(uint16_t));
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_SHORT, offset,
                            (GLsizei)(end - first));
}
