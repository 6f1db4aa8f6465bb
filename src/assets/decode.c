// Checking cooked bytes, and pointing an asset into them. The bytes may be anything.
#include "assets/decode.h"

#include "assets/codec.h"
#include "base/buffer.h"

typedef struct decoder {
    rp_reader reader;
    char *tables;
    const char *problem; ///< The first.
} decoder;

static bool is_good(const decoder *d) {
    return !d->problem && !d->reader.failed;
}

static void require(decoder *d, bool condition, const char *problem) {
    if (!condition && is_good(d)) {
        d->problem = problem;
    }
}

/// Null once anything has gone wrong.
static const void *take(decoder *d, size_t count, size_t size) {
    const void *items = rp_reader_take(&d->reader, count, size);
    size_t spare = (0 - count * size) % 4;
    const char *padding = rp_reader_take(&d->reader, spare, 1);
    require(d, padding && memcmp(padding, "\0\0\0", spare) == 0, "its padding is not zero");
    return is_good(d) ? items : NULL;
}

static uint32_t take_below(decoder *d, uint32_t limit, const char *problem) {
    uint32_t value = rp_reader_u32(&d->reader);
    require(d, value < limit, problem);
    return value < limit ? value : 0;
}

static uint32_t take_choice(decoder *d, uint32_t last) {
    return take_below(d, last + 1, "it has a choice that is not known");
}

static uint32_t take_optional_index(decoder *d, uint32_t limit, const char *problem) {
    uint32_t value = rp_reader_u32(&d->reader);
    require(d, value < limit || value == RP_NO_INDEX, problem);
    return value;
}

static uint32_t word_at(const void *words, size_t index) {
    uint32_t word;
    memcpy(&word, (const char *)words + 4 * index, sizeof word);
    return word;
}

// Adding one to the exponent carries into the sign only for an infinity or a NaN. With no branch,
// the loops that use this run as fast as memory.
static uint32_t carry_of(uint32_t bits) {
    return (bits & 0x7f800000u) + 0x00800000u;
}

static void require_no_carry(decoder *d, uint32_t carries) {
    require(d, !(carries >> 31), "it has a number that is not finite");
}

static const float *take_floats(decoder *d, size_t count) {
    const float *floats = take(d, count, sizeof(float));
    uint32_t carries = 0;
    for (size_t i = 0; floats && i < count; i++) {
        carries |= carry_of(word_at(floats, i));
    }
    require_no_carry(d, carries);
    return is_good(d) ? floats : NULL;
}

static void copy_floats(decoder *d, void *to, size_t size) {
    const float *floats = take_floats(d, size / sizeof(float));
    if (floats) {
        memcpy(to, floats, size);
    }
}

#define TAKE_FLOATS(d, value) copy_floats(d, &(value), sizeof(value))

static const uint32_t *take_indices(decoder *d, size_t count, uint32_t limit, const char *problem) {
    const uint32_t *indices = take(d, count, sizeof *indices);
    uint32_t highest = 0;
    for (size_t i = 0; indices && i < count; i++) {
        highest = RP_MAX(highest, indices[i]);
    }
    require(d, count == 0 || highest < limit, problem);
    return indices;
}

static rp_bytes take_bytes(decoder *d) {
    uint64_t size = rp_reader_u64(&d->reader);
    const char *bytes = take(d, size < d->reader.left ? size + 1 : SIZE_MAX, 1);
    require(d, bytes && !bytes[size], "its padding is not zero");
    return bytes && is_good(d) ? (rp_bytes){bytes, size} : (rp_bytes){"", 0};
}

static const char *take_text(decoder *d) {
    rp_bytes text = take_bytes(d);
    require(d, strlen(text.bytes) == text.size, "it has a name with a zero in it");
    return text.bytes;
}

static void take_texture(decoder *d, rp_texture_data *texture) {
    const char *bad_size = "it has a texture that is empty or too large";
    texture->width = take_below(d, RP_TEXTURE_SIDE_LIMIT + 1, bad_size);
    texture->height = take_below(d, RP_TEXTURE_SIDE_LIMIT + 1, bad_size);
    require(d, texture->width && texture->height, bad_size);
    texture->format = take_choice(d, RP_PIXELS_RGBA16F);
    size_t size = rp_texture_size(texture);
    texture->pixels = take(d, size, 1);
    if (texture->pixels && texture->format == RP_PIXELS_RGBA16F) {
        uint32_t carries = 0;
        for (size_t i = 0; i < size / 4; i++) {
            carries |= (word_at(texture->pixels, i) & 0x7c007c00u) + 0x04000400u;
        }
        require_no_carry(d, carries | carries << 16);
    }
}

static void take_material(decoder *d, uint32_t texture_count, rp_material_data *material) {
    TAKE_FLOATS(d, material->color);
    TAKE_FLOATS(d, material->emissive);
    TAKE_FLOATS(d, material->metallic);
    TAKE_FLOATS(d, material->roughness);
    TAKE_FLOATS(d, material->normal_scale);
    TAKE_FLOATS(d, material->occlusion_strength);
    TAKE_FLOATS(d, material->alpha_cutoff);
    material->alpha_mode = take_choice(d, RP_ALPHA_BLEND);
    material->is_double_sided = take_choice(d, true);
    material->is_unlit = take_choice(d, true);
    for (rp_material_map *map = material->maps; map < material->maps + RP_MAP_COUNT; map++) {
        map->texture = take_optional_index(d, texture_count, "a material's texture is missing");
        const char *address = take_text(d);
        map->address = *address ? address : NULL;
        map->uv_set = take_choice(d, 1);
        map->wrap_u = take_choice(d, RP_WRAP_MIRROR);
        map->wrap_v = take_choice(d, RP_WRAP_MIRROR);
        map->is_pixelated = take_choice(d, true);
        TAKE_FLOATS(d, map->transform);
    }
}

static const rp_vertex *take_vertices(decoder *d, size_t count) {
    enum {
        WORDS = sizeof(rp_vertex) / 4,
        FLOATS = offsetof(rp_vertex, color) / 4
    };
    const rp_vertex *vertices = take(d, count, sizeof *vertices);
    // Two runs of eight floats, which overlap, cover a vertex up to its colour.
    uint32_t lanes[8] = {0};
    for (size_t i = 0; vertices && i < count; i++) {
        for (size_t lane = 0; lane < 8; lane++) {
            lanes[lane] |= carry_of(word_at(vertices, i * WORDS + lane)) |
                           carry_of(word_at(vertices, i * WORDS + FLOATS - 8 + lane));
        }
    }
    for (size_t lane = 0; lane < 8; lane++) {
        require_no_carry(d, lanes[lane]);
    }
    return vertices;
}

/// Sets `*joints_needed` to one more than the highest joint.
static const rp_vertex_skin *take_weights(decoder *d, size_t count, uint32_t *joints_needed) {
    const rp_vertex_skin *skin = take(d, count, sizeof *skin);
    uint32_t highest = 0;
    bool adds_up = true;
    for (size_t i = 0; skin && i < count; i++) {
        float sum = 0;
        for (size_t k = 0; k < 4; k++) {
            highest = RP_MAX(highest, skin[i].joints[k]);
            adds_up &= skin[i].weights[k] >= 0;
            sum += skin[i].weights[k];
        }
        adds_up &= sum > 0.99f && sum < 1.01f;
    }
    require(d, adds_up, "the weights of a vertex do not add up to 1");
    *joints_needed = highest + 1;
    return skin;
}

static void take_mesh(decoder *d, rp_mesh_data *mesh, uint32_t *joints_needed) {
    mesh->vertex_count = rp_reader_u32(&d->reader);
    mesh->index_count = rp_reader_u32(&d->reader);
    mesh->topology = take_choice(d, RP_POINTS);
    uint32_t corners = mesh->topology == RP_TRIANGLES ? 3 : mesh->topology == RP_LINES ? 2 : 1;
    require(d, mesh->index_count % corners == 0, "a mesh ends in part of a triangle or a line");
    bool has_skin = take_choice(d, true);
    TAKE_FLOATS(d, mesh->low);
    TAKE_FLOATS(d, mesh->high);
    mesh->vertices = take_vertices(d, mesh->vertex_count);
    mesh->skin = has_skin ? take_weights(d, mesh->vertex_count, joints_needed) : NULL;
    mesh->indices =
        take_indices(d, mesh->index_count, mesh->vertex_count, "a mesh's vertex is missing");
}

static void take_node(decoder *d, uint32_t index, rp_model_node *node) {
    node->name = take_text(d);
    node->parent = take_optional_index(d, index, "a node comes before its parent");
    TAKE_FLOATS(d, node->rest);
    TAKE_FLOATS(d, node->placed);
}

static void take_skin(decoder *d, uint32_t node_count, rp_skin_data *skin) {
    skin->joint_count = rp_reader_u32(&d->reader);
    skin->nodes = take_indices(d, skin->joint_count, node_count, "a skin's node is missing");
    skin->inverse_binds = (const rp_affine *)take_floats(d, (size_t)skin->joint_count * 12);
}

static void take_parts(decoder *d, rp_model_data *model, const uint32_t *joints_needed) {
    model->parts = take(d, model->part_count, sizeof *model->parts);
    for (uint32_t i = 0; is_good(d) && i < model->part_count; i++) {
        rp_model_part part = model->parts[i];
        require(d,
                part.mesh < model->mesh_count && part.material < model->material_count &&
                    part.node < model->node_count,
                "a part's mesh, material or node is missing");
        if (is_good(d) && part.skin != RP_NO_INDEX) {
            require(d,
                    part.skin < model->skin_count && model->meshes[part.mesh].skin &&
                        joints_needed[part.mesh] <= model->skins[part.skin].joint_count,
                    "a part's mesh does not fit its skin");
        }
    }
}

static void take_track(decoder *d, uint32_t node_count, rp_track *track) {
    track->node = take_below(d, node_count, "a track's node is missing");
    track->target = take_choice(d, RP_TRACK_SCALE);
    track->is_stepped = take_choice(d, true);
    track->key_count = rp_reader_u32(&d->reader);
    require(d, track->key_count > 0, "a track has no keys");
    track->times = take_floats(d, track->key_count);
    for (uint32_t i = 1; track->times && i < track->key_count; i++) {
        require(d, track->times[i] > track->times[i - 1], "the times of a track do not rise");
    }
    track->values = take_floats(d, (size_t)track->key_count * rp_track_width(track->target));
}

static void *claim_table(decoder *d, size_t count, size_t size) {
    void *table = d->tables;
    d->tables += count * size;
    return table;
}

static void take_clips(decoder *d, rp_model_data *model, uint32_t tracks_left) {
    const char *miscounted = "its tracks are miscounted";
    rp_clip_data *clips = claim_table(d, model->clip_count, sizeof *clips);
    for (rp_clip_data *clip = clips; is_good(d) && clip < clips + model->clip_count; clip++) {
        clip->name = take_text(d);
        TAKE_FLOATS(d, clip->duration);
        require(d, clip->duration >= 0, "a clip ends before it starts");
        clip->track_count = take_below(d, tracks_left + 1, miscounted);
        tracks_left -= clip->track_count;
        rp_track *tracks = claim_table(d, clip->track_count, sizeof *tracks);
        for (uint32_t i = 0; is_good(d) && i < clip->track_count; i++) {
            take_track(d, model->node_count, &tracks[i]);
        }
        clip->tracks = tracks;
    }
    require(d, tracks_left == 0, miscounted);
    model->clips = clips;
}

static rp_model_counts take_counts(rp_reader *reader) {
    rp_model_counts counts = {0};
    const void *bytes = rp_reader_take(reader, 1, sizeof counts);
    rp_copy(&counts, bytes, bytes ? sizeof counts : 0);
    // The least that each can take up, so that a few bytes cannot ask for much memory.
    uint64_t least = counts.meshes * 40ull + counts.materials * 280ull + counts.textures * 16ull +
                     counts.nodes * 100ull + counts.skins * 4ull + counts.clips * 20ull +
                     counts.tracks * 32ull;
    reader->failed |= least > reader->left;
    return reader->failed ? (rp_model_counts){0} : counts;
}

size_t rp_decode_table_size(rp_asset_kind kind, rp_bytes cooked) {
    rp_reader reader = {cooked.bytes, cooked.size, kind != RP_ASSET_MODEL};
    rp_reader_take(&reader, 2, sizeof(uint32_t));
    rp_model_counts counts = take_counts(&reader);
    return counts.meshes * (sizeof(rp_mesh_data) + sizeof(uint64_t)) +
           counts.materials * sizeof(rp_material_data) + counts.textures * sizeof(rp_texture_data) +
           counts.nodes * sizeof(rp_model_node) + counts.skins * sizeof(rp_skin_data) +
           counts.clips * sizeof(rp_clip_data) + counts.tracks * sizeof(rp_track);
}

static void take_model(decoder *d, rp_model_data *model) {
    rp_model_counts counts = take_counts(&d->reader);
    rp_mesh_data *meshes = claim_table(d, counts.meshes, sizeof *meshes);
    uint32_t *joints_needed = claim_table(d, counts.meshes, sizeof(uint64_t)); // Keeps alignment.
    rp_material_data *materials = claim_table(d, counts.materials, sizeof *materials);
    rp_texture_data *textures = claim_table(d, counts.textures, sizeof *textures);
    rp_model_node *nodes = claim_table(d, counts.nodes, sizeof *nodes);
    rp_skin_data *skins = claim_table(d, counts.skins, sizeof *skins);
    *model = (rp_model_data){
        .meshes = meshes,
        .materials = materials,
        .textures = textures,
        .nodes = nodes,
        .skins = skins,
        .mesh_count = counts.meshes,
        .material_count = counts.materials,
        .texture_count = counts.textures,
        .node_count = counts.nodes,
        .part_count = counts.parts,
        .skin_count = counts.skins,
        .clip_count = counts.clips,
    };
    TAKE_FLOATS(d, model->low);
    TAKE_FLOATS(d, model->high);
    for (uint32_t i = 0; is_good(d) && i < counts.textures; i++) {
        take_texture(d, &textures[i]);
    }
    for (uint32_t i = 0; is_good(d) && i < counts.materials; i++) {
        take_material(d, counts.textures, &materials[i]);
    }
    for (uint32_t i = 0; is_good(d) && i < counts.meshes; i++) {
        take_mesh(d, &meshes[i], &joints_needed[i]);
    }
    for (uint32_t i = 0; is_good(d) && i < counts.nodes; i++) {
        take_node(d, i, &nodes[i]);
    }
    for (uint32_t i = 0; is_good(d) && i < counts.skins; i++) {
        take_skin(d, counts.nodes, &skins[i]);
    }
    take_parts(d, model, joints_needed);
    take_clips(d, model, counts.tracks);
}

static void take_sound(decoder *d, rp_sound_data *sound) {
    sound->rate = rp_reader_u32(&d->reader);
    sound->channels = rp_reader_u32(&d->reader);
    sound->frames = rp_reader_u64(&d->reader);
    require(d, sound->rate > 0 && sound->rate <= RP_SOUND_RATE_LIMIT, "its rate is out of range");
    require(d, sound->channels == 1 || sound->channels == 2, "it is neither mono nor stereo");
    require(d, sound->frames <= UINT32_MAX, "it is too long");
    if (take_choice(d, true)) {
        sound->samples = take(d, sound->frames, sound->channels * sizeof(int16_t));
    } else {
        sound->vorbis = take_bytes(d);
    }
}

const char *rp_decode(rp_bytes cooked, void *tables, rp_asset_data *asset) {
    decoder d = {.reader = {cooked.bytes, cooked.size, false}, .tables = tables};
    require(&d, rp_reader_u32(&d.reader) == RP_COOKED_VERSION,
            "it was cooked by another version of the engine");
    require(&d, rp_reader_u32(&d.reader) == asset->kind, "it is another kind of asset");
    switch (asset->kind) {
    case RP_ASSET_MODEL:
        take_model(&d, &asset->model);
        break;
    case RP_ASSET_MATERIAL:
        take_material(&d, 0, &asset->material);
        break;
    case RP_ASSET_TEXTURE:
        take_texture(&d, &asset->texture);
        break;
    case RP_ASSET_SOUND:
        take_sound(&d, &asset->sound);
        break;
    default:
        asset->file = take_bytes(&d);
    }
    require(&d, d.reader.left == 0, "it goes on after its end");
    if (asset->kind == RP_ASSET_FONT && is_good(&d)) {
        d.problem = rp_font_problem(asset->file);
    }
    return !d.problem && d.reader.failed ? "it is cut short" : d.problem;
}
