// Adding to a mesh, checking it, and making a model of it.
#include "kit/geometry/draft.h"

#include "assets/built.h"
#include "base/srgb.h"
#include "base/traps.h"
#include "base/vectors.h"
#include "reprise/math.h"

#include <stdarg.h>
#include <stdio.h>

#define FARTHEST 5e4f

void rp_mesh_draft_free(rp_mesh_draft *mesh) {
    RP_ARRAY_FREE(mesh->allocator, &mesh->vertices);
    RP_ARRAY_FREE(mesh->allocator, &mesh->indices);
}

void rp_mesh_refuse(rp_mesh_draft *mesh, const char *format, ...) {
    if (mesh->problem[0]) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(mesh->problem, sizeof mesh->problem, format, arguments);
    va_end(arguments);
    if (length <= 0) {
        snprintf(mesh->problem, sizeof mesh->problem, "its builder refused it");
    }
}

uint32_t rp_mesh_add_vertex(rp_mesh_draft *mesh, rp_mesh_vertex vertex) {
    if (mesh->vertices.count == RP_MAX_MESH_VERTICES) {
        rp_mesh_refuse(mesh, "it has more than %d vertices", RP_MAX_MESH_VERTICES);
        return 0;
    }
    if (mesh->vertices.count == mesh->vertices.capacity) {
        rp_trap_probe_stack();
    }
    mesh->is_out_of_memory |= !RP_ARRAY_PUSH(mesh->allocator, &mesh->vertices, vertex);
    return (uint32_t)mesh->vertices.count - 1;
}

void rp_mesh_add_triangle(rp_mesh_draft *mesh, uint32_t a, uint32_t b, uint32_t c) {
    if (mesh->indices.count == 3 * (size_t)RP_MAX_MESH_TRIANGLES) {
        rp_mesh_refuse(mesh, "it has more than %d triangles", RP_MAX_MESH_TRIANGLES);
        return;
    }
    if (mesh->indices.count + 3 > mesh->indices.capacity) {
        rp_trap_probe_stack();
    }
    if (!RP_ARRAY_RESERVE(mesh->allocator, &mesh->indices, mesh->indices.count + 3)) {
        mesh->is_out_of_memory = true;
        return;
    }
    memcpy(mesh->indices.items + mesh->indices.count, (uint32_t[]){a, b, c}, 3 * sizeof a);
    mesh->indices.count += 3;
}

void rp_mesh_add_quad(rp_mesh_draft *mesh, const rp_vec3 corners[4], rp_color color) {
    static const rp_vec2 uvs[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    uint32_t at[4];
    for (size_t i = 0; i < 4; i++) {
        at[i] =
            rp_mesh_add_vertex(mesh, (rp_mesh_vertex){corners[i], .uv = uvs[i], .color = color});
    }
    rp_mesh_add_triangle(mesh, at[0], at[1], at[2]);
    rp_mesh_add_triangle(mesh, at[0], at[2], at[3]);
}

static void check(rp_mesh_draft *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const rp_mesh_vertex *vertex = &mesh->vertices.items[i];
        rp_color color = vertex->color;
        if (!rp_vec3_is_within(vertex->position, -FARTHEST, FARTHEST) ||
            !rp_vec3_is_within(vertex->normal, -1e9f, 1e9f) ||
            !rp_vec3_is_within(
                (rp_vec3){vertex->uv.x, vertex->uv.y, color.r + color.g + color.b + color.a}, -1e9f,
                1e9f)) {
            rp_mesh_refuse(
                mesh, "vertex %zu has a number that is not finite, or lies over 50 km away", i);
        }
    }
    for (size_t i = 0; i < mesh->indices.count; i++) {
        if (mesh->indices.items[i] >= mesh->vertices.count) {
            rp_mesh_refuse(mesh, "triangle %zu names point %u, but there are %zu, counted from 0",
                           i / 3, mesh->indices.items[i], mesh->vertices.count);
        }
    }
}

void rp_mesh_draft_complete(rp_mesh_draft *mesh) {
    check(mesh);
    bool is_sound = !mesh->problem[0] && !mesh->is_out_of_memory;
    rp_vec3 *sums =
        is_sound ? rp_allocate_zeroed(mesh->allocator, mesh->vertices.count, sizeof *sums) : NULL;
    mesh->is_out_of_memory |= is_sound && !sums;
    rp_mesh_vertex *vertices = mesh->vertices.items;
    for (size_t i = 0; sums && i < mesh->indices.count; i += 3) {
        const uint32_t *at = &mesh->indices.items[i];
        rp_vec3 area =
            rp_vec3_cross(rp_vec3_subtract(vertices[at[1]].position, vertices[at[0]].position),
                          rp_vec3_subtract(vertices[at[2]].position, vertices[at[0]].position));
        for (size_t k = 0; k < 3; k++) {
            sums[at[k]] = rp_vec3_add(sums[at[k]], area);
        }
    }
    for (size_t i = 0; sums && i < mesh->vertices.count; i++) {
        rp_vec3 normal =
            rp_vec3_normalize(rp_vec3_is_none(vertices[i].normal) ? sums[i] : vertices[i].normal);
        vertices[i].normal = rp_vec3_is_none(normal) ? (rp_vec3){0, 1, 0} : normal;
    }
    rp_free(mesh->allocator, sums);
}

static bool is_unset(rp_color color) {
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0;
}

bool rp_mesh_draft_has_colors(const rp_mesh_draft *mesh) {
    size_t plain = 0;
    while (plain < mesh->vertices.count && is_unset(mesh->vertices.items[plain].color)) {
        plain++;
    }
    return plain < mesh->vertices.count && !mesh->is_only_shaded;
}

static uint8_t linear_byte(float srgb) {
    return (uint8_t)(255 * rp_srgb_to_linear(srgb) + 0.5f);
}

static rp_vertex finish_vertex(const rp_mesh_vertex *own) {
    rp_color color = is_unset(own->color) ? (rp_color){1, 1, 1, 1} : own->color;
    return (rp_vertex){own->position, own->normal, .uv = {own->uv, own->uv},
                       .color = {linear_byte(color.r), linear_byte(color.g), linear_byte(color.b),
                                 (uint8_t)(255 * rp_clamp(color.a, 0, 1) + 0.5f)}};
}

// For normal maps. Each vertex takes the direction of U on one of its triangles.
static void add_tangents(rp_vertex *vertices, const uint32_t *indices, size_t count) {
    for (const uint32_t *at = indices; at < indices + count; at += 3) {
        const rp_vertex *a = &vertices[at[0]], *b = &vertices[at[1]], *c = &vertices[at[2]];
        rp_vec2 to_b = {b->uv[0].x - a->uv[0].x, b->uv[0].y - a->uv[0].y};
        rp_vec2 to_c = {c->uv[0].x - a->uv[0].x, c->uv[0].y - a->uv[0].y};
        float side = to_b.x * to_c.y < to_c.x * to_b.y ? -1 : 1;
        rp_vec3 along = rp_vec3_subtract(
            rp_vec3_scale(rp_vec3_subtract(b->position, a->position), side * to_c.y),
            rp_vec3_scale(rp_vec3_subtract(c->position, a->position), side * to_b.y));
        for (size_t k = 0; k < 3; k++) {
            rp_vertex *vertex = &vertices[at[k]];
            rp_vec3 across = rp_vec3_normalize(rp_vec3_cross(vertex->normal, along));
            vertex->tangent = rp_vec3_extend(rp_vec3_cross(across, vertex->normal), -side);
        }
    }
}

const rp_asset_data *rp_mesh_draft_model(const rp_services *services, const rp_mesh_draft *mesh,
                                         size_t *size) {
    rp_vertex *vertices = rp_allocate(mesh->allocator, mesh->vertices.count * sizeof *vertices);
    if (!vertices) {
        return NULL;
    }
    rp_vec3 low = mesh->vertices.items->position, high = low;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        vertices[i] = finish_vertex(&mesh->vertices.items[i]);
        rp_vec3 at = vertices[i].position;
        low = (rp_vec3){rp_min(low.x, at.x), rp_min(low.y, at.y), rp_min(low.z, at.z)};
        high = (rp_vec3){rp_max(high.x, at.x), rp_max(high.y, at.y), rp_max(high.z, at.z)};
    }
    add_tangents(vertices, mesh->indices.items, mesh->indices.count);
    rp_mesh_data data = {vertices,
                         NULL,
                         mesh->indices.items,
                         (uint32_t)mesh->vertices.count,
                         (uint32_t)mesh->indices.count,
                         RP_TRIANGLES,
                         low,
                         high};
    rp_material_data material = rp_material_default();
    const rp_asset_data *model = rp_model_of_mesh(services, &data, &material, size);
    rp_free(mesh->allocator, vertices);
    return model;
}
