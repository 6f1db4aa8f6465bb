// Making a file's vertices into a mesh that has all that the renderer needs.
#include "cook/importer/mesh.h"

#include "base/hash.h"
#include "reprise/math.h"

rp_vertex *rp_vertices_take(rp_source *source, size_t count) {
    rp_vertex *vertices = RP_TAKE(source, rp_vertex, count);
    for (size_t i = 0; i < count; i++) {
        memset(vertices[i].color, 255, sizeof vertices[i].color);
    }
    return vertices;
}

void rp_vertex_paint(rp_vertex *vertex, rp_color linear) {
    const float channels[4] = {linear.r, linear.g, linear.b, linear.a};
    for (size_t i = 0; i < 4; i++) {
        vertex->color[i] = (uint8_t)rp_round(rp_clamp(channels[i], 0, 1) * 255);
    }
}

void rp_vertex_weigh(rp_vertex_skin *skin, uint32_t joint, float weight) {
    size_t least = 0;
    for (size_t i = 1; i < 4; i++) {
        least = skin->weights[i] < skin->weights[least] ? i : least;
    }
    if (weight > skin->weights[least]) {
        skin->joints[least] = (uint16_t)RP_MIN(joint, UINT16_MAX);
        skin->weights[least] = rp_min(weight, 1e30f);
    }
}

void rp_box_include(rp_vec3 box[2], rp_vec3 p) {
    box[0] = rp_vec3_make(rp_min(box[0].x, p.x), rp_min(box[0].y, p.y), rp_min(box[0].z, p.z));
    box[1] = rp_vec3_make(rp_max(box[1].x, p.x), rp_max(box[1].y, p.y), rp_max(box[1].z, p.z));
}

static bool is_finite(rp_vec3 v) {
    return rp_is_finite(v.x) && rp_is_finite(v.y) && rp_is_finite(v.z);
}

static bool is_zero(rp_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/// At length 1, or zero, whatever `v` is. Equal directions have equal bytes: no zero is negative.
static rp_vec3 direction_of(rp_vec3 v) {
    double length = rp_sqrt_f64((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!(length > 0) || !is_finite(v)) {
        return rp_vec3_make(0, 0, 0);
    }
    return rp_vec3_make((float)(v.x / length) + 0.0f, (float)(v.y / length) + 0.0f,
                        (float)(v.z / length) + 0.0f);
}

/// The direction of the part of `v` that is square to `normal`.
static rp_vec3 flatten(rp_vec3 v, rp_vec3 normal) {
    v = direction_of(v);
    rp_vec3 flat = rp_vec3_subtract(v, rp_vec3_scale(normal, rp_vec3_dot(normal, v)));
    return direction_of(rp_vec3_dot(flat, flat) > 1e-8f ? flat : rp_vec3_make(0, 0, 0));
}

static rp_vec3 tangent_of(const rp_vertex *vertex) {
    return rp_vec3_make(vertex->tangent.x, vertex->tangent.y, vertex->tangent.z);
}

static void set_tangent(rp_vertex *vertex, rp_vec3 tangent, float sign) {
    vertex->tangent = (rp_vec4){tangent.x, tangent.y, tangent.z, sign < 0 ? -1.0f : 1.0f};
}

static void drop_faulty_faces(rp_source *source, rp_mesh_draft *draft) {
    uint32_t corners = draft->topology == RP_TRIANGLES ? 3 : draft->topology == RP_LINES ? 2 : 1;
    uint32_t kept = 0, whole = draft->index_count - draft->index_count % corners;
    for (uint32_t first = 0; first < whole; first += corners) {
        bool is_sound = true;
        for (uint32_t i = 0; i < corners; i++) {
            draft->indices[kept + i] = draft->indices[first + i];
            is_sound &= is_finite(draft->vertices[draft->indices[first + i]].position);
        }
        kept += is_sound ? corners : 0;
    }
    if (kept < whole) {
        rp_source_warn(source, "%u faces of a mesh are left out: their positions are not finite",
                       (whole - kept) / corners);
    }
    draft->index_count = kept;
}

static void mend_weights(rp_vertex_skin *skin) {
    float sum = (skin->weights[0] + skin->weights[1]) + (skin->weights[2] + skin->weights[3]);
    for (size_t i = 0; i < 4; i++) {
        skin->weights[i] = sum > 0 ? skin->weights[i] / sum : (float)(i == 0);
    }
}

/// Returns whether every vertex has a normal and a tangent.
static bool mend_vertices(rp_mesh_draft *draft) {
    bool is_complete = true;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        rp_vertex *v = &draft->vertices[i];
        v->position = is_finite(v->position) ? v->position : rp_vec3_make(0, 0, 0);
        v->normal = direction_of(v->normal);
        set_tangent(v, flatten(tangent_of(v), v->normal), v->tangent.w);
        for (rp_vec2 *uv = v->uv; uv < v->uv + 2; uv++) {
            *uv = rp_is_finite(uv->x) && rp_is_finite(uv->y) ? *uv : (rp_vec2){0};
        }
        if (draft->skin) {
            mend_weights(&draft->skin[i]);
        }
        is_complete &= !is_zero(v->normal) && !is_zero(tangent_of(v));
    }
    return is_complete;
}

typedef struct face {
    rp_vec3 normal;
    rp_vec3 right, up; ///< Of the texture.
} face;

static face face_at(const rp_mesh_draft *draft, const uint32_t *corners) {
    const rp_vertex *a = &draft->vertices[corners[0]], *b = &draft->vertices[corners[1]],
                    *c = &draft->vertices[corners[2]];
    rp_vec3 ab = rp_vec3_subtract(b->position, a->position);
    rp_vec3 ac = rp_vec3_subtract(c->position, a->position);
    uint32_t set = draft->tangent_uv_set;
    rp_vec2 s = {b->uv[set].x - a->uv[set].x, b->uv[set].y - a->uv[set].y};
    rp_vec2 t = {c->uv[set].x - a->uv[set].x, c->uv[set].y - a->uv[set].y};
    float area = s.x * t.y - t.x * s.y, sign = (float)RP_COMPARE(area, 0);
    return (face){
        direction_of(rp_vec3_cross(ab, ac)),
        rp_vec3_subtract(rp_vec3_scale(ab, t.y * sign), rp_vec3_scale(ac, s.y * sign)),
        rp_vec3_subtract(rp_vec3_scale(ab, t.x * sign), rp_vec3_scale(ac, s.x * sign)),
    };
}

/// A new list of vertices in which no two are the same.
typedef struct welder {
    rp_vertex *vertices;
    rp_vertex_skin *skin;
    uint32_t count;
    uint32_t *slots; ///< One more than an index, or 0.
    size_t mask;
} welder;

static uint32_t weld(welder *w, const rp_vertex *v, const rp_vertex_skin *skin) {
    size_t at = rp_hash_bytes(v, sizeof *v) + (skin ? rp_hash_bytes(skin, sizeof *skin) : 0);
    for (; w->slots[at & w->mask]; at++) {
        uint32_t known = w->slots[at & w->mask] - 1;
        if (memcmp((const char *)&w->vertices[known], (const char *)v, sizeof *v) == 0 &&
            (!skin ||
             memcmp((const char *)&w->skin[known], (const char *)skin, sizeof *skin) == 0)) {
            return known;
        }
    }
    if (skin) {
        w->skin[w->count] = *skin;
    }
    w->vertices[w->count] = *v;
    w->slots[at & w->mask] = w->count + 1;
    return w->count++;
}

/// Gives each corner the normal and the handedness that it lacks. Corners share a vertex only if
/// they then agree, so a mirrored texture gets a seam.
static void split_corners(rp_source *source, rp_mesh_draft *draft) {
    // With room for the worst case, of which only what is used is touched.
    const rp_allocator *allocator = &source->services.allocator;
    welder w = {rp_allocate(allocator, draft->index_count * sizeof *w.vertices),
                rp_allocate(allocator, draft->index_count * sizeof *w.skin), .mask = 15};
    while (w.mask < (size_t)draft->index_count * 2) {
        w.mask = w.mask * 2 + 1;
    }
    w.slots = RP_TAKE(source, uint32_t, w.mask + 1);
    for (uint32_t *first = draft->indices; first < draft->indices + draft->index_count;
         first += 3) {
        face f = face_at(draft, first);
        for (uint32_t *corner = first; corner < first + 3; corner++) {
            rp_vertex v = draft->vertices[*corner];
            v.normal = is_zero(v.normal) ? f.normal : v.normal;
            if (is_zero(tangent_of(&v))) {
                v.tangent.w = rp_vec3_dot(rp_vec3_cross(v.normal, f.right), f.up) < 0 ? -1 : 1;
            }
            *corner = weld(&w, &v, draft->skin ? &draft->skin[*corner] : NULL);
        }
    }
    draft->vertices = w.vertices;
    draft->skin = draft->skin ? w.skin : NULL;
    draft->vertex_count = w.count;
}

/// Averages the faces around a vertex by their angles there, as MikkTSpace does, which is what
/// normal maps are baked against.
static void find_tangents(rp_source *source, rp_mesh_draft *draft) {
    rp_vec3 *sums = RP_TAKE(source, rp_vec3, draft->vertex_count);
    for (uint32_t *first = draft->indices; first < draft->indices + draft->index_count;
         first += 3) {
        rp_vec3 right = face_at(draft, first).right;
        for (size_t i = 0; i < 3 && !is_zero(right); i++) {
            const rp_vertex *v = &draft->vertices[first[i]];
            rp_vec3 edges[2];
            for (size_t k = 0; k < 2; k++) {
                rp_vec3 end = draft->vertices[first[(i + k + 1) % 3]].position;
                edges[k] = flatten(rp_vec3_subtract(end, v->position), v->normal);
            }
            float angle = rp_acos(rp_clamp(rp_vec3_dot(edges[0], edges[1]), -1, 1));
            sums[first[i]] =
                rp_vec3_add(sums[first[i]], rp_vec3_scale(flatten(right, v->normal), angle));
        }
    }
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        rp_vertex *v = &draft->vertices[i];
        if (is_zero(tangent_of(v))) {
            set_tangent(v, flatten(sums[i], v->normal), v->tangent.w);
        }
    }
}

/// For points, lines, faces with no area and faces with no texture.
static void make_up_directions(rp_vertex *v) {
    v->normal = is_zero(v->normal) ? rp_vec3_make(0, 1, 0) : v->normal;
    if (is_zero(tangent_of(v))) {
        rp_vec3 axis = rp_abs(v->normal.x) < 0.9f ? rp_vec3_make(1, 0, 0) : rp_vec3_make(0, 0, 1);
        set_tangent(v, flatten(axis, v->normal), 1);
    }
}

rp_mesh_data rp_mesh_finish(rp_source *source, rp_mesh_draft *draft) {
    drop_faulty_faces(source, draft);
    if (draft->index_count == 0) {
        return (rp_mesh_data){0};
    }
    if (!mend_vertices(draft) && draft->topology == RP_TRIANGLES) {
        split_corners(source, draft);
        find_tangents(source, draft);
    }
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        make_up_directions(&draft->vertices[i]);
    }
    rp_vec3 box[2] = RP_BOX_EMPTY;
    for (uint32_t i = 0; i < draft->index_count; i++) {
        rp_box_include(box, draft->vertices[draft->indices[i]].position);
    }
    return (rp_mesh_data){draft->vertices,    draft->skin,     draft->indices, draft->vertex_count,
                          draft->index_count, draft->topology, box[0],         box[1]};
}
