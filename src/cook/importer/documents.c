// The sources that are JSON: materials, and documents that are only checked.
#include "base/json/read.h"
#include "base/text.h"
#include "cook/importer/readers.h"

// The maps come first, in the order of rp_map_slot.
// clang-format off
#define KEYS(X) \
    X(COLOR_MAP, color_map) X(METALLIC_ROUGHNESS_MAP, metallic_roughness_map) \
    X(NORMAL_MAP, normal_map) X(OCCLUSION_MAP, occlusion_map) X(EMISSIVE_MAP, emissive_map) \
    X(KIND, kind) X(VERSION, version) X(COLOR, color) X(METALLIC, metallic) \
    X(ROUGHNESS, roughness) X(EMISSIVE, emissive) X(EMISSIVE_STRENGTH, emissive_strength) \
    X(NORMAL_SCALE, normal_scale) X(OCCLUSION_STRENGTH, occlusion_strength) X(ALPHA, alpha) \
    X(ALPHA_CUTOFF, alpha_cutoff) X(DOUBLE_SIDED, double_sided) X(UNLIT, unlit) \
    X(TILING, tiling) X(OFFSET, offset) X(WRAP, wrap) X(PIXELATED, pixelated)
// clang-format on
#define KEY_NUMBER(NAME, name) NAME,
#define KEY_TEXT(NAME, name) #name,
enum {
    KEYS(KEY_NUMBER) KEY_COUNT
};

static const rp_json_range fraction = {0, 1};

static void open_document(rp_source *source, rp_json_document *document) {
    rp_json_open_text(document, &source->services, source->name, source->contents.bytes,
                      source->contents.size, RP_JSON_SINGLE);
    rp_source_check(document);
}

void rp_check_json(rp_source *source) {
    rp_json_document document;
    open_document(source, &document);
    rp_json_close(&document);
}

/// From sRGB, as scenes spell colours.
static void read_color(rp_json_document *document, const rp_json *value, rp_color *color) {
    if (!value) {
        return;
    }
    float c[4] = {0, 0, 0, 1};
    if (value->type != RP_JSON_ARRAY || value->count < 3 || value->count > 4) {
        rp_json_refuse(document, value, RP_CODE_WRONG_TYPE, "3 or 4 numbers from 0 to 1");
    } else if (rp_json_read_floats(document, value, fraction, value->count, c)) {
        *color = (rp_color){rp_linear_of_srgb(c[0]), rp_linear_of_srgb(c[1]),
                            rp_linear_of_srgb(c[2]), c[3]};
    }
}

static void read_maps(rp_source *source, rp_json_document *document, const rp_json **found,
                      rp_material_map *maps) {
    static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
    float tiling[2] = {1, 1}, offset[2] = {0};
    int32_t wrap = RP_WRAP_REPEAT;
    bool is_pixelated = false;
    rp_json_read_floats(document, found[TILING], RP_JSON_ANY, 2, tiling);
    rp_json_read_floats(document, found[OFFSET], RP_JSON_ANY, 2, offset);
    rp_json_read_choice(document, found[WRAP], wraps, &wrap);
    rp_json_read_bool(document, found[PIXELATED], &is_pixelated);
    for (size_t slot = 0; slot < RP_MAP_COUNT; slot++) {
        const char *address = "";
        if (!rp_json_read_string(document, found[slot], &address) || !*address) {
            continue;
        }
        if (!rp_text_starts_with(address, "asset://")) {
            rp_json_refuse(document, found[slot], RP_CODE_BAD_ADDRESS,
                           "an address such as \"asset://./textures/bricks\"");
            continue;
        }
        rp_source_refer(address);
        maps[slot] = (rp_material_map){
            .texture = RP_NO_INDEX,
            .address = rp_arena_text(&source->arena, address, strlen(address)),
            .wrap_u = (rp_wrap)wrap,
            .wrap_v = (rp_wrap)wrap,
            .is_pixelated = is_pixelated,
            .transform = {tiling[0], 0, offset[0], 0, tiling[1], offset[1]},
        };
    }
}

static void read_surface(rp_json_document *document, const rp_json **found, rp_material_data *m) {
    static const char *const alphas[] = {"opaque", "cutout", "blend", NULL};
    // A map is multiplied by its factor, so with one the default lets it through as it is.
    bool has_map = m->maps[RP_MAP_METALLIC_ROUGHNESS].address;
    m->metallic = has_map ? 1 : 0;
    m->roughness = has_map ? 1 : 0.6f;
    rp_color glow = m->maps[RP_MAP_EMISSIVE].address ? (rp_color){1, 1, 1, 1} : (rp_color){0};
    float strength = 1;
    read_color(document, found[COLOR], &m->color);
    read_color(document, found[EMISSIVE], &glow);
    rp_json_read_f32(document, found[EMISSIVE_STRENGTH], (rp_json_range){0, 10000}, &strength);
    m->emissive = rp_vec3_scale(rp_vec3_make(glow.r, glow.g, glow.b), strength);
    rp_json_read_f32(document, found[METALLIC], fraction, &m->metallic);
    rp_json_read_f32(document, found[ROUGHNESS], fraction, &m->roughness);
    rp_json_read_f32(document, found[NORMAL_SCALE], (rp_json_range){-100, 100}, &m->normal_scale);
    rp_json_read_f32(document, found[OCCLUSION_STRENGTH], fraction, &m->occlusion_strength);
    int32_t alpha = m->color.a < 1 ? RP_ALPHA_BLEND : RP_ALPHA_OPAQUE;
    if (rp_json_read_f32(document, found[ALPHA_CUTOFF], fraction, &m->alpha_cutoff)) {
        alpha = RP_ALPHA_CUTOUT;
    }
    rp_json_read_choice(document, found[ALPHA], alphas, &alpha);
    m->alpha_mode = (rp_alpha_mode)alpha;
    rp_json_read_bool(document, found[DOUBLE_SIDED], &m->is_double_sided);
    rp_json_read_bool(document, found[UNLIT], &m->is_unlit);
}

rp_material_data rp_read_material(rp_source *source) {
    static const char *const keys[] = {KEYS(KEY_TEXT) NULL};
    rp_material_data material = rp_material_default();
    rp_json_document document;
    open_document(source, &document);
    const rp_json *found[KEY_COUNT];
    if (rp_json_read_kind(&document, (rp_json_kind){"reprise.material", NULL, 1}) &&
        rp_json_read_object(&document, document.root, keys, found)) {
        read_maps(source, &document, found, material.maps);
        read_surface(&document, found, &material);
    }
    rp_source_check(&document);
    rp_json_close(&document);
    return material;
}
