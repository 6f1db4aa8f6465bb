// A glTF or GLB file as a whole: its container, its scene, its nodes and its skins.
#include "cook/importer/gltf.h"

#include "assets/affine.h"
#include "base/text.h"
#include "cook/importer/readers.h"

/// Returns the JSON, and sets the binary chunk.
static rp_bytes open_container(rp_gltf *g) {
    rp_bytes file = g->source->contents;
    if (file.size < 4 || memcmp(file.bytes, "glTF", 4) != 0) {
        return file;
    }
    rp_reader reader = {(const char *)file.bytes + 4, file.size - 4, false};
    uint32_t version = rp_reader_u32(&reader), size = rp_reader_u32(&reader);
    if (!reader.failed && version != 2) {
        rp_source_fail(g->source, "it is glTF %u; export it as glTF 2.0", version);
    }
    if (reader.failed || size > file.size || size < 12) {
        rp_source_fail(g->source, "it is cut short");
    }
    reader.left = size - 12;
    rp_bytes json = {"", 0};
    while (reader.left >= 8) {
        uint32_t length = rp_reader_u32(&reader);
        const char *type = rp_reader_take(&reader, 4, 1);
        rp_bytes chunk = {rp_reader_take(&reader, length, 1), length};
        if (reader.failed) {
            rp_source_fail(g->source, "it is cut short");
        }
        json = memcmp(type, "JSON", 4) == 0 ? chunk : json;
        g->chunk = memcmp(type, "BIN", 4) == 0 ? chunk : g->chunk;
    }
    json.size = strnlen(json.bytes, json.size); // Some tools pad it with zeros.
    return json;
}

static bool is_among(const char *name, const char *const *starts) {
    while (*starts && !rp_text_starts_with(name, *starts)) {
        starts++;
    }
    return *starts != NULL;
}

static void check_requirements(rp_gltf *g) {
    static const char *const known[] = {
        "KHR_draco_mesh_compression",
        "KHR_materials_emissive_strength",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",
        "KHR_mesh_quantization",
        "KHR_texture_transform",
        NULL,
    };
    // Without these a model still has its shape.
    static const char *const cosmetic[] = {"KHR_materials_", "KHR_technique", "KHR_lights_",
                                           "KHR_texture_",   "EXT_texture_",  NULL};
    const rp_json *root = g->document.root, *asset = rp_gltf_required(g, root, "asset");
    if (!rp_text_starts_with(rp_gltf_text(g, asset, "version"), "2.")) {
        rp_gltf_fail(g, asset, "this is not glTF 2; export it as glTF 2.0");
    }
    const rp_json *required = rp_gltf_array(g, root, "extensionsRequired");
    RP_JSON_EACH(item, required) {
        const char *name = "";
        if (!rp_json_read_string(&g->document, item, &name) || is_among(name, known)) {
            continue;
        }
        if (!is_among(name, cosmetic)) {
            rp_gltf_fail(g, item, "%s is not supported; export the model without it", name);
        }
        rp_json_warn(&g->document, item->offset, RP_CODE_BAD_ASSET,
                     "%s is not supported, so the model may look different", name);
    }
}

static uint32_t length_of(rp_gltf *g, const char *list) {
    return rp_gltf_array(g, g->document.root, list)->count;
}

static uint32_t *take_unset_indices(rp_gltf *g, size_t count) {
    return memset(RP_TAKE(g->source, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

static rp_affine affine_of_columns(const float *m) {
    return (rp_affine){
        {{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

static rp_transform transform_of(rp_gltf *g, const rp_json *node) {
    float matrix[16];
    if (rp_gltf_numbers(g, node, "matrix", matrix, sizeof matrix)) {
        rp_affine affine = affine_of_columns(matrix);
        return rp_affine_split(&affine);
    }
    rp_transform rest = rp_transform_at(rp_vec3_make(0, 0, 0));
    rp_gltf_numbers(g, node, "translation", &rest.position, sizeof rest.position);
    rp_gltf_numbers(g, node, "rotation", &rest.rotation, sizeof rest.rotation);
    rp_gltf_numbers(g, node, "scale", &rest.scale, sizeof rest.scale);
    return rest;
}

static uint32_t position_of_node(rp_gltf *g, const rp_json *index) {
    return rp_gltf_position(g, "nodes", rp_gltf_item(g, "nodes", index));
}

static uint32_t *find_parents(rp_gltf *g, const rp_json *nodes) {
    uint32_t *parents = take_unset_indices(g, nodes->count);
    for (uint32_t i = 0; i < nodes->count; i++) {
        const rp_json *children = rp_gltf_array(g, &nodes->items[i], "children");
        RP_JSON_EACH(child, children) {
            uint32_t *parent = &parents[position_of_node(g, child)];
            if (*parent != RP_NO_INDEX) {
                rp_gltf_fail(g, child, "this node already has a parent");
            }
            *parent = i;
        }
    }
    return parents;
}

/// Adds every node, since a joint need not be in the scene. Returns the file's index of each.
static uint32_t *read_nodes(rp_gltf *g, const rp_json *nodes) {
    uint32_t *parents = find_parents(g, nodes);
    uint32_t *order = RP_TAKE(g->source, uint32_t, nodes->count);
    uint32_t *stack = RP_TAKE(g->source, uint32_t, nodes->count), height = 0;
    for (uint32_t i = nodes->count; i-- > 0;) {
        if (parents[i] == RP_NO_INDEX) {
            stack[height++] = i;
        }
    }
    while (height) {
        uint32_t i = stack[--height];
        const rp_json *node = &nodes->items[i], *children = rp_gltf_array(g, node, "children");
        uint32_t parent = parents[i] == RP_NO_INDEX ? RP_NO_INDEX : g->nodes[parents[i]];
        g->nodes[i] = rp_model_add_node(&g->model, rp_gltf_text(g, node, "name"), parent,
                                        transform_of(g, node));
        order[g->nodes[i]] = i;
        for (uint32_t k = children->count; k-- > 0;) {
            stack[height++] = position_of_node(g, &children->items[k]);
        }
    }
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (g->nodes[i] == RP_NO_INDEX) {
            rp_gltf_fail(g, &nodes->items[i], "this node's parents go round in a circle");
        }
    }
    return order;
}

static uint32_t read_skin(rp_gltf *g, const rp_json *skin) {
    const rp_json *joints = rp_gltf_array(g, skin, "joints");
    rp_gltf_floats matrices =
        rp_gltf_read_floats(g, rp_json_find(skin, "inverseBindMatrices"), 16, 16);
    if (matrices.values && matrices.count < joints->count) {
        rp_gltf_fail(g, skin, "this skin has %u joints, but only %u inverse bind matrices",
                     joints->count, matrices.count);
    }
    uint32_t *nodes = RP_TAKE(g->source, uint32_t, joints->count);
    rp_affine *binds = RP_TAKE(g->source, rp_affine, joints->count);
    for (size_t i = 0; i < joints->count; i++) {
        nodes[i] = g->nodes[position_of_node(g, &joints->items[i])];
        binds[i] =
            matrices.values ? affine_of_columns(matrices.values + i * 16) : RP_AFFINE_IDENTITY;
    }
    return RP_APPEND(g->source, &g->model.skins, (rp_skin_data){nodes, binds, joints->count});
}

static uint32_t skin_of(rp_gltf *g, const rp_json *node) {
    const rp_json *skin = rp_gltf_item(g, "skins", rp_json_find(node, "skin"));
    if (!skin) {
        return RP_NO_INDEX;
    }
    uint32_t *known = &g->skins[rp_gltf_position(g, "skins", skin)];
    *known = *known == RP_NO_INDEX ? read_skin(g, skin) : *known;
    return *known;
}

/// For each of the model's nodes, whether it is in the file's scene. With no scenes, all are.
static bool *find_shown(rp_gltf *g) {
    const rp_json *root = g->document.root, *scenes = rp_gltf_array(g, root, "scenes");
    const rp_json *scene = rp_gltf_item(g, "scenes", rp_json_find(root, "scene"));
    scene = scene || !scenes->count ? scene : &scenes->items[0];
    bool *shown = RP_TAKE(g->source, bool, g->model.nodes.count);
    const rp_json *roots = rp_gltf_array(g, scene, "nodes");
    RP_JSON_EACH(index, roots) {
        shown[g->nodes[position_of_node(g, index)]] = true;
    }
    for (size_t i = 0; i < g->model.nodes.count; i++) {
        uint32_t parent = g->model.nodes.items[i].parent;
        shown[i] |= parent == RP_NO_INDEX ? !scene : shown[parent];
    }
    return shown;
}

static void add_parts(rp_gltf *g, const rp_json *node, uint32_t index) {
    const rp_json *instancing = rp_gltf_extension(g, node, "EXT_mesh_gpu_instancing");
    if (instancing) {
        rp_json_warn(&g->document, instancing->offset, RP_CODE_BAD_ASSET,
                     "EXT_mesh_gpu_instancing is not supported, so this mesh is drawn once");
    }
    rp_gltf_mesh mesh = rp_gltf_mesh_of(g, node);
    for (uint32_t i = 0; i < mesh.part_count; i++) {
        rp_model_part part = mesh.parts[i];
        part.node = index;
        part.skin = g->model.meshes.items[part.mesh].skin ? skin_of(g, node) : RP_NO_INDEX;
        (void)RP_APPEND(g->source, &g->model.parts, part);
    }
}

rp_model_data rp_read_gltf(rp_source *source) {
    rp_gltf gltf = {.source = source, .model = {.source = source}}, *g = &gltf;
    rp_bytes json = open_container(g);
    rp_json_open_text(&g->document, &source->services, source->name, json.bytes, json.size,
                      RP_JSON_SINGLE);
    rp_source_check(&g->document);
    check_requirements(g);
    g->buffers = RP_TAKE(source, rp_bytes, length_of(g, "buffers"));
    g->meshes = RP_TAKE(source, rp_gltf_mesh, length_of(g, "meshes"));
    g->images = take_unset_indices(g, length_of(g, "images"));
    g->materials = take_unset_indices(g, (size_t)length_of(g, "materials") + 1);
    g->nodes = take_unset_indices(g, length_of(g, "nodes"));
    g->skins = take_unset_indices(g, length_of(g, "skins"));

    const rp_json *nodes = rp_gltf_array(g, g->document.root, "nodes");
    const uint32_t *order = read_nodes(g, nodes);
    const bool *shown = find_shown(g);
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (shown[i] && rp_json_find(&nodes->items[order[i]], "mesh")) {
            add_parts(g, &nodes->items[order[i]], i);
        }
    }
    rp_gltf_read_clips(g);
    rp_source_check(&g->document);
    rp_json_close(&g->document);
    return rp_model_finish(&g->model);
}
