// Assets as they are in memory. One never changes once it is loaded, so any thread may read it.
// Everything here has been checked: indices are in range, and numbers are finite.
#pragma once

#include "reprise/services.h"
#include "reprise/vector.h"

/// Packs store these numbers, so new kinds go at the end.
typedef enum rp_asset_kind {
    RP_ASSET_MODEL,
    RP_ASSET_MATERIAL,
    RP_ASSET_TEXTURE,
    RP_ASSET_SOUND,
    RP_ASSET_FONT,
    RP_ASSET_GRAPH, ///< An animation graph, as JSON text.
    RP_ASSET_SCENE,
    RP_ASSET_FILE, ///< Any other file of an exported project.
    RP_ASSET_KIND_COUNT,
} rp_asset_kind;

/// In place of an index.
#define RP_NO_INDEX UINT32_MAX

typedef struct rp_bytes {
    const void *bytes;
    size_t size;
} rp_bytes;

typedef enum rp_pixel_format {
    RP_PIXELS_RGBA8,   ///< Whoever samples it says whether it is sRGB. Alpha is not premultiplied.
    RP_PIXELS_RGBA16F, ///< Linear.
} rp_pixel_format;

/// Rows go from the top, where a texture coordinate's V is 0.
typedef struct rp_texture_data {
    uint32_t width, height;
    rp_pixel_format format;
    const void *pixels;
} rp_texture_data;

#define RP_TEXTURE_SIDE_LIMIT 16384

/// The number of bytes in its pixels.
static inline size_t rp_texture_size(const rp_texture_data *texture) {
    return (size_t)texture->width * texture->height * (texture->format == RP_PIXELS_RGBA8 ? 4 : 8);
}

typedef enum rp_wrap {
    RP_WRAP_REPEAT,
    RP_WRAP_CLAMP,
    RP_WRAP_MIRROR,
} rp_wrap;

/// How a material uses one image.
typedef struct rp_material_map {
    uint32_t texture;    ///< Among the model's own, or RP_NO_INDEX.
    const char *address; ///< Of a texture asset instead, or null. With neither, there is no map.
    uint32_t uv_set;     ///< 0 or 1.
    rp_wrap wrap_u, wrap_v;
    bool is_pixelated;
    float transform[6]; ///< u' = t0 u + t1 v + t2, and v' = t3 u + t4 v + t5.
} rp_material_map;

typedef enum rp_map_slot {
    RP_MAP_COLOR,
    RP_MAP_METALLIC_ROUGHNESS, ///< Roughness in green, and metallic in blue.
    RP_MAP_NORMAL,
    RP_MAP_OCCLUSION,
    RP_MAP_EMISSIVE,
    RP_MAP_COUNT,
} rp_map_slot;

/// Whether that map holds colours, and not other numbers.
static inline bool rp_map_is_srgb(int slot) {
    return slot == RP_MAP_COLOR || slot == RP_MAP_EMISSIVE;
}

typedef enum rp_alpha_mode {
    RP_ALPHA_OPAQUE,
    RP_ALPHA_CUTOUT,
    RP_ALPHA_BLEND,
} rp_alpha_mode;

/// glTF's metallic-roughness material. Colours are linear.
typedef struct rp_material_data {
    rp_color color;
    rp_vec3 emissive;
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    rp_alpha_mode alpha_mode;
    bool is_double_sided, is_unlit;
    rp_material_map maps[RP_MAP_COUNT];
} rp_material_data;

/// glTF's default material: white, metallic and rough, with no maps.
rp_material_data rp_material_default(void);

typedef struct rp_vertex {
    rp_vec3 position, normal;
    rp_vec4 tangent; ///< The bitangent is cross(normal, tangent.xyz) * tangent.w, as in glTF.
    rp_vec2 uv[2];
    uint8_t color[4]; ///< Linear. White if the file has none.
} rp_vertex;

typedef struct rp_vertex_skin {
    uint16_t joints[4]; ///< Among those of the part's skin.
    float weights[4];   ///< They add up to 1.
} rp_vertex_skin;

typedef enum rp_topology {
    RP_TRIANGLES, ///< Anticlockwise from the front.
    RP_LINES,
    RP_POINTS,
} rp_topology;

typedef struct rp_mesh_data {
    const rp_vertex *vertices;
    const rp_vertex_skin *skin; ///< One for each vertex, or null.
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    rp_topology topology;
    rp_vec3 low, high; ///< The corners of its bounding box.
} rp_mesh_data;

/// An affine transform. Nodes compose as matrices do, as in glTF, so unlike actors they may shear.
typedef struct rp_affine {
    float rows[3][4];
} rp_affine;

/// A joint is a node. Every node comes after its parent.
typedef struct rp_model_node {
    const char *name;
    uint32_t parent;   ///< Or RP_NO_INDEX.
    rp_transform rest; ///< In its parent.
    rp_affine placed;  ///< In the model, at rest.
} rp_model_node;

typedef struct rp_skin_data {
    const uint32_t *nodes; ///< Of its joints.
    const rp_affine *inverse_binds;
    uint32_t joint_count;
} rp_skin_data;

/// One mesh, drawn once. With a skin it follows that skin's joints, and not its own node.
typedef struct rp_model_part {
    uint32_t mesh, material, node;
    uint32_t skin; ///< Or RP_NO_INDEX.
} rp_model_part;

typedef enum rp_track_target {
    RP_TRACK_POSITION,
    RP_TRACK_ROTATION,
    RP_TRACK_SCALE,
} rp_track_target;

typedef struct rp_track {
    uint32_t node;
    rp_track_target target;
    bool is_stepped;     ///< Otherwise linear. The cook turns splines into enough linear keys.
    uint32_t key_count;  ///< At least 1.
    const float *times;  ///< In seconds, rising.
    const float *values; ///< Three for each key, or four for a rotation.
} rp_track;

/// The number of values for each key.
static inline uint32_t rp_track_width(rp_track_target target) {
    return target == RP_TRACK_ROTATION ? 4 : 3;
}

typedef struct rp_clip_data {
    const char *name;
    float duration;
    const rp_track *tracks;
    uint32_t track_count;
} rp_clip_data;

typedef struct rp_model_data {
    const rp_mesh_data *meshes;
    const rp_material_data *materials;
    const rp_texture_data *textures;
    const rp_model_node *nodes;
    const rp_model_part *parts;
    const rp_skin_data *skins;
    const rp_clip_data *clips;
    uint32_t mesh_count, material_count, texture_count, node_count, part_count, skin_count;
    uint32_t clip_count;
    rp_vec3 low, high; ///< Of all its parts, at rest.
} rp_model_data;

#define RP_SOUND_RATE_LIMIT 384000

typedef struct rp_sound_data {
    uint32_t rate, channels; ///< One channel or two.
    uint64_t frames;
    const int16_t *samples; ///< Interleaved. Null for a long Ogg file, which is streamed.
    rp_bytes vorbis;        ///< That file.
} rp_sound_data;

typedef struct rp_asset_data {
    rp_asset_kind kind;
    uint64_t id; ///< A hash of its cooked bytes, never 0: the key for whatever is made from it.
    union {
        rp_model_data model;
        rp_material_data material;
        rp_texture_data texture;
        rp_sound_data sound;
        rp_bytes file; ///< Of the other kinds. A font is its TrueType file. A zero follows it.
    };
} rp_asset_data;

/// An asset that is loaded ahead of its use.
typedef struct rp_coming_asset {
    const rp_asset_data *asset;
    bool is_linear; ///< It is a texture that will not be sampled as sRGB.
} rp_coming_asset;

/// Checks cooked bytes and makes an asset of a copy of them, with one reference. Null on failure,
/// which is reported as a warning about `name`.
const rp_asset_data *rp_asset_decode(const rp_services *services, rp_asset_kind kind,
                                     rp_bytes cooked, const char *name);

/// Appends the bytes that rp_asset_decode makes this asset from. Its `id` is not used.
struct rp_buffer;
void rp_asset_encode(const rp_asset_data *asset, struct rp_buffer *cooked);

/// Both are safe on any thread. The last release frees it, and null is ignored.
void rp_asset_retain(const rp_asset_data *asset);
void rp_asset_release(const rp_asset_data *asset);
