// The materials of a glTF file, and their textures.
#include "base/text.h"
#include "cook/importer/gltf.h"
#include "reprise/math.h"

enum {
    NEAREST = 9728,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static uint32_t read_image(rp_gltf *g, const rp_json *image, uint32_t position) {
    const char *uri = rp_gltf_text(g, image, "uri"), *problem = NULL;
    rp_bytes file = {0};
    if (*uri) {
        problem = rp_gltf_fetch(g, uri, &file);
    } else {
        file = rp_gltf_view(g, rp_gltf_required(g, image, "bufferView"));
    }
    bool has_path = *uri && !rp_text_starts_with(uri, "data:");
    const char *label = has_path ? uri : rp_arena_format(&g->source->arena, "image %u", position);
    return rp_model_add_image(&g->model, label, file, problem);
}

static uint32_t image_of(rp_gltf *g, const rp_json *texture) {
    const rp_json *image = rp_gltf_item(g, "images", rp_json_find(texture, "source"));
    if (!image) {
        uint32_t position = rp_gltf_position(g, "textures", texture);
        return rp_model_add_image(&g->model, rp_arena_format(&g->source->arena, "%u", position),
                                  (rp_bytes){0}, "it has no PNG or JPEG image");
    }
    uint32_t position = rp_gltf_position(g, "images", image);
    if (g->images[position] == RP_NO_INDEX) {
        g->images[position] = read_image(g, image, position);
    }
    return g->images[position];
}

static rp_wrap wrap_of(rp_gltf *g, const rp_json *sampler, const char *key) {
    uint32_t wrap = rp_gltf_whole(g, sampler, key, 0);
    return wrap == CLAMP_TO_EDGE     ? RP_WRAP_CLAMP
           : wrap == MIRRORED_REPEAT ? RP_WRAP_MIRROR
                                     : RP_WRAP_REPEAT;
}

/// Returns the member `key`, which says how `owner` uses a texture, or null.
static const rp_json *read_map(rp_gltf *g, const rp_json *owner, const char *key,
                               rp_material_map *map) {
    const rp_json *use = rp_gltf_object(g, owner, key);
    if (!use) {
        return NULL;
    }
    const rp_json *texture = rp_gltf_item(g, "textures", rp_gltf_required(g, use, "index"));
    const rp_json *sampler = rp_gltf_item(g, "samplers", rp_json_find(texture, "sampler"));
    const rp_json *transform = rp_gltf_extension(g, use, "KHR_texture_transform");
    uint32_t set = rp_gltf_whole(g, transform, "texCoord", rp_gltf_whole(g, use, "texCoord", 0));
    if (set > 1) {
        rp_json_warn(&g->document, use->offset, RP_CODE_BAD_ASSET,
                     "only two sets of texture coordinates are kept, so this map uses the first");
    }
    rp_vec2 offset = {0}, scale = {1, 1};
    rp_gltf_numbers(g, transform, "offset", &offset, sizeof offset);
    rp_gltf_numbers(g, transform, "scale", &scale, sizeof scale);
    float sine, cosine;
    rp_sincos(rp_gltf_number(g, transform, "rotation", 0), &sine, &cosine);
    *map = (rp_material_map){
        .texture = image_of(g, texture),
        .uv_set = set == 1,
        .wrap_u = wrap_of(g, sampler, "wrapS"),
        .wrap_v = wrap_of(g, sampler, "wrapT"),
        .is_pixelated = rp_gltf_whole(g, sampler, "magFilter", 0) == NEAREST,
        .transform = {cosine * scale.x, sine * scale.y, offset.x, 0 - sine * scale.x,
                      cosine * scale.y, offset.y},
    };
    return use;
}

static void read_surface(rp_gltf *g, const rp_json *json, rp_material_data *m) {
    const rp_json *pbr = rp_gltf_object(g, json, "pbrMetallicRoughness");
    const rp_json *glossy = rp_gltf_extension(g, json, "KHR_materials_pbrSpecularGlossiness");
    if (glossy) {
        rp_gltf_numbers(g, glossy, "diffuseFactor", &m->color, sizeof m->color);
        read_map(g, glossy, "diffuseTexture", &m->maps[RP_MAP_COLOR]);
        m->metallic = 0;
        rp_vec3 specular = {1, 1, 1};
        rp_gltf_numbers(g, glossy, "specularFactor", &specular, sizeof specular);
        float gloss =
            rp_vec3_length(specular) > 0 ? rp_gltf_number(g, glossy, "glossinessFactor", 1) : 0;
        // The factor says little about a surface whose gloss is in a map.
        m->roughness = rp_json_find(glossy, "specularGlossinessTexture") ? 0.6f : 1 - gloss;
        return;
    }
    rp_gltf_numbers(g, pbr, "baseColorFactor", &m->color, sizeof m->color);
    m->metallic = rp_gltf_number(g, pbr, "metallicFactor", 1);
    m->roughness = rp_gltf_number(g, pbr, "roughnessFactor", 1);
    read_map(g, pbr, "baseColorTexture", &m->maps[RP_MAP_COLOR]);
    read_map(g, pbr, "metallicRoughnessTexture", &m->maps[RP_MAP_METALLIC_ROUGHNESS]);
}

static rp_material_data read_material(rp_gltf *g, const rp_json *json) {
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    rp_material_data m = rp_material_default();
    read_surface(g, json, &m);
    m.metallic = rp_clamp(m.metallic, 0, 1);
    m.roughness = rp_clamp(m.roughness, 0, 1);
    const rp_json *normal = read_map(g, json, "normalTexture", &m.maps[RP_MAP_NORMAL]);
    m.normal_scale = rp_gltf_number(g, normal, "scale", 1);
    const rp_json *occlusion = read_map(g, json, "occlusionTexture", &m.maps[RP_MAP_OCCLUSION]);
    m.occlusion_strength = rp_gltf_number(g, occlusion, "strength", 1);
    read_map(g, json, "emissiveTexture", &m.maps[RP_MAP_EMISSIVE]);
    rp_gltf_numbers(g, json, "emissiveFactor", &m.emissive, sizeof m.emissive);
    const rp_json *glow = rp_gltf_extension(g, json, "KHR_materials_emissive_strength");
    m.emissive = rp_vec3_scale(m.emissive, rp_gltf_number(g, glow, "emissiveStrength", 1));
    int32_t mode = RP_ALPHA_OPAQUE;
    rp_json_read_choice(&g->document, rp_json_find(json, "alphaMode"), modes, &mode);
    m.alpha_mode = (rp_alpha_mode)mode;
    m.alpha_cutoff = rp_gltf_number(g, json, "alphaCutoff", m.alpha_cutoff);
    m.is_double_sided = rp_gltf_flag(g, json, "doubleSided");
    m.is_unlit = rp_gltf_extension(g, json, "KHR_materials_unlit");
    return m;
}

uint32_t rp_gltf_material(rp_gltf *g, const rp_json *index) {
    const rp_json *json = rp_gltf_item(g, "materials", index);
    uint32_t *known = &g->materials[json ? rp_gltf_position(g, "materials", json) + 1 : 0];
    if (*known == RP_NO_INDEX) {
        *known = rp_model_add_material(&g->model, read_material(g, json));
    }
    return *known;
}
