// The meshes of a glTF file.
#include "cook/importer/draco.h"
#include "cook/importer/gltf.h"
#include "reprise/math.h"

#include <stdio.h>

enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
};

typedef struct primitive {
    rp_gltf *g;
    const rp_json *json, *attributes;
    const rp_json *packed_attributes; ///< Their ids in `packed`.
    const rp_draco_mesh *packed;
    rp_mesh_draft draft;
} primitive;

static rp_gltf_floats read_packed(primitive *p, const rp_json *index, const char *name,
                                  uint32_t least, uint32_t most) {
    rp_gltf *g = p->g;
    // Its accessor has no data, but gives the count and the width.
    rp_gltf_floats floats = rp_gltf_read_floats(g, index, least, most);
    floats.count = p->draft.vertex_count;
    size_t total = (size_t)floats.count * floats.width;
    floats.values = RP_TAKE(g->source, float, total);
    uint32_t id = rp_gltf_whole(g, p->packed_attributes, name, 0);
    if (!rp_draco_copy_attribute(p->packed, id, floats.width, floats.values)) {
        rp_gltf_fail(g, p->packed_attributes, "the compressed mesh has no %s", name);
    }
    const rp_json *accessor = rp_gltf_item(g, "accessors", index);
    float one = rp_gltf_unit_of(g, accessor);
    for (size_t i = 0; i < total; i++) {
        floats.values[i] /= one;
    }
    return floats;
}

/// Its values are null if the primitive does not have it.
static rp_gltf_floats read_attribute(primitive *p, const rp_json *attributes, const char *name,
                                     uint32_t least, uint32_t most) {
    const rp_json *index = rp_json_find(attributes, name);
    if (index && attributes == p->attributes && rp_json_find(p->packed_attributes, name)) {
        return read_packed(p, index, name, least, most);
    }
    rp_gltf_floats floats = rp_gltf_read_floats(p->g, index, least, most);
    if (floats.values && floats.count < p->draft.vertex_count) {
        rp_gltf_fail(p->g, index, "%s has %u items, but there are %u vertices", name, floats.count,
                     p->draft.vertex_count);
    }
    return floats;
}

/// Adds an attribute, times `weight`, to the floats at `offset` in each vertex.
static void add_attribute(primitive *p, const rp_json *attributes, const char *name, size_t offset,
                          uint32_t width, float weight) {
    const float *from = read_attribute(p, attributes, name, width, width).values;
    for (size_t i = 0; from && i < p->draft.vertex_count; i++) {
        float *to = (float *)((char *)&p->draft.vertices[i] + offset);
        for (size_t k = 0; k < width; k++) {
            to[k] += weight * from[i * width + k];
        }
    }
}

static void read_colors(primitive *p) {
    rp_gltf_floats colors = read_attribute(p, p->attributes, "COLOR_0", 3, 4);
    for (size_t i = 0; colors.values && i < p->draft.vertex_count; i++) {
        const float *c = colors.values + i * colors.width;
        rp_vertex_paint(&p->draft.vertices[i],
                        (rp_color){c[0], c[1], c[2], colors.width == 4 ? c[3] : 1});
    }
}

static void read_weights(primitive *p) {
    rp_mesh_draft *draft = &p->draft;
    for (unsigned set = 0;; set++) {
        char name[32];
        snprintf(name, sizeof name, "JOINTS_%u", set);
        const float *joints = read_attribute(p, p->attributes, name, 4, 4).values;
        snprintf(name, sizeof name, "WEIGHTS_%u", set);
        const float *weights = read_attribute(p, p->attributes, name, 4, 4).values;
        if (!joints || !weights) {
            return;
        }
        if (!draft->skin) {
            draft->skin = RP_TAKE(p->g->source, rp_vertex_skin, draft->vertex_count);
        }
        for (size_t i = 0; i < (size_t)draft->vertex_count * 4; i++) {
            uint32_t joint = (uint32_t)rp_clamp(joints[i], 0, UINT16_MAX);
            rp_vertex_weigh(&draft->skin[i / 4], joint, weights[i]);
        }
    }
}

static void apply_morph_targets(primitive *p, const rp_json *weights) {
    const rp_json *targets = rp_gltf_array(p->g, p->json, "targets");
    for (uint32_t i = 0; i < RP_MIN(targets->count, weights->count); i++) {
        float weight = 0;
        rp_json_read_f32(&p->g->document, &weights->items[i], RP_JSON_ANY, &weight);
        if (weight != 0) {
            const rp_json *target = &targets->items[i];
            add_attribute(p, target, "POSITION", offsetof(rp_vertex, position), 3, weight);
            add_attribute(p, target, "NORMAL", offsetof(rp_vertex, normal), 3, weight);
            add_attribute(p, target, "TANGENT", offsetof(rp_vertex, tangent), 3, weight);
        }
    }
}

static void read_vertices(primitive *p) {
    p->draft.vertices = rp_vertices_take(p->g->source, p->draft.vertex_count);
    add_attribute(p, p->attributes, "POSITION", offsetof(rp_vertex, position), 3, 1);
    add_attribute(p, p->attributes, "NORMAL", offsetof(rp_vertex, normal), 3, 1);
    if (rp_json_find(p->attributes, "NORMAL")) { // Without them, glTF has tangents ignored.
        add_attribute(p, p->attributes, "TANGENT", offsetof(rp_vertex, tangent), 4, 1);
    }
    add_attribute(p, p->attributes, "TEXCOORD_0", offsetof(rp_vertex, uv[0]), 2, 1);
    add_attribute(p, p->attributes, "TEXCOORD_1", offsetof(rp_vertex, uv[1]), 2, 1);
    read_colors(p);
    read_weights(p);
}

static void unpack(primitive *p, const rp_json *extension) {
    rp_gltf *g = p->g;
    rp_bytes bytes = rp_gltf_view(g, rp_gltf_required(g, extension, "bufferView"));
    uint32_t triangles = 0;
    p->packed = rp_draco_decode(bytes.bytes, bytes.size, &p->draft.vertex_count, &triangles);
    if (!p->packed || triangles > UINT32_MAX / 3) {
        rp_gltf_fail(g, extension, "this compressed mesh is damaged");
    }
    p->packed_attributes = rp_gltf_object(g, extension, "attributes");
    p->draft.index_count = triangles * 3;
    p->draft.indices = RP_TAKE(g->source, uint32_t, p->draft.index_count);
    rp_draco_copy_indices(p->packed, p->draft.indices);
}

static void read_indices(primitive *p) {
    rp_mesh_draft *draft = &p->draft;
    draft->vertex_count = read_attribute(p, p->attributes, "POSITION", 3, 3).count;
    const rp_json *index = rp_json_find(p->json, "indices");
    if (index) {
        draft->indices = rp_gltf_read_indices(p->g, index, &draft->index_count);
        return;
    }
    draft->index_count = draft->vertex_count;
    draft->indices = RP_TAKE(p->g->source, uint32_t, draft->index_count);
    for (uint32_t i = 0; i < draft->index_count; i++) {
        draft->indices[i] = i;
    }
}

/// Makes strips, loops and fans into lists.
static void unroll(primitive *p, uint32_t mode) {
    rp_mesh_draft *draft = &p->draft;
    draft->topology = mode == POINTS ? RP_POINTS : mode <= LINE_STRIP ? RP_LINES : RP_TRIANGLES;
    if (mode == POINTS || mode == LINES || mode == TRIANGLES) {
        return;
    }
    const uint32_t *from = draft->indices;
    size_t count = draft->index_count;
    uint32_t *to = draft->indices = RP_TAKE(p->g->source, uint32_t, count * 3);
    for (size_t i = 0; mode <= LINE_STRIP && i + (mode == LINE_STRIP) < count; i++) {
        *to++ = from[i];
        *to++ = from[(i + 1) % count];
    }
    for (size_t i = 0; mode > LINE_STRIP && i + 2 < count; i++) {
        size_t swap = mode == TRIANGLE_STRIP ? i % 2 : 0;
        *to++ = from[mode == TRIANGLE_FAN ? 0 : i];
        *to++ = from[i + 1 + swap];
        *to++ = from[i + 2 - swap];
    }
    draft->index_count = (uint32_t)(to - draft->indices);
}

static rp_model_part read_primitive(rp_gltf *g, const rp_json *json, const rp_json *weights) {
    primitive p = {g, json, .attributes = rp_gltf_required(g, json, "attributes")};
    uint32_t mode = rp_gltf_whole(g, json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) {
        rp_gltf_fail(g, json, "%u is not a mode of drawing", mode);
    }
    if (!rp_json_find(p.attributes, "POSITION")) {
        return (rp_model_part){.mesh = RP_NO_INDEX};
    }
    const rp_json *extension = rp_gltf_extension(g, json, "KHR_draco_mesh_compression");
    if (extension) {
        unpack(&p, extension);
    } else {
        read_indices(&p);
        unroll(&p, mode);
    }
    for (uint32_t i = 0; i < p.draft.index_count; i++) {
        if (p.draft.indices[i] >= p.draft.vertex_count) {
            rp_gltf_fail(g, json, "an index is %u, but there are %u vertices", p.draft.indices[i],
                         p.draft.vertex_count);
        }
    }
    read_vertices(&p);
    apply_morph_targets(&p, weights);
    uint32_t material = rp_gltf_material(g, rp_json_find(json, "material"));
    return rp_model_add_mesh(&g->model, &p.draft, material);
}

rp_gltf_mesh rp_gltf_mesh_of(rp_gltf *g, const rp_json *node) {
    const rp_json *json = rp_gltf_item(g, "meshes", rp_json_find(node, "mesh"));
    // A node with morph weights of its own needs a mesh of its own.
    bool is_own = rp_json_find(node, "weights");
    rp_gltf_mesh own = {0}, *mesh = is_own ? &own : &g->meshes[rp_gltf_position(g, "meshes", json)];
    if (!mesh->parts) {
        const rp_json *primitives = rp_gltf_array(g, json, "primitives");
        const rp_json *weights = rp_gltf_array(g, is_own ? node : json, "weights");
        mesh->parts = RP_TAKE(g->source, rp_model_part, primitives->count);
        RP_JSON_EACH(item, primitives) {
            mesh->parts[mesh->part_count] = read_primitive(g, item, weights);
            mesh->part_count += mesh->parts[mesh->part_count].mesh != RP_NO_INDEX;
        }
    }
    return *mesh;
}
