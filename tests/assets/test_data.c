// Cooked bytes: what is written is read back, and anything else is refused or is safe.
#include "assets/affine.h"
#include "base/buffer.h"
#include "reprise/math.h"
#include "support/test.h"

/// A model with one of everything, which a test may spoil.
typedef struct sample {
    rp_vertex vertices[3];
    rp_vertex_skin weights[3];
    uint32_t indices[3], joints[2];
    uint16_t pixels[4];
    float times[2], values[8];
    rp_affine binds[2];
    rp_mesh_data mesh;
    rp_material_data material;
    rp_texture_data texture;
    rp_model_node nodes[2];
    rp_model_part part;
    rp_skin_data skin;
    rp_track track;
    rp_clip_data clip;
    rp_asset_data asset;
} sample;

static void make_sample(sample *s) {
    rp_transform rest = rp_transform_at(rp_vec3_make(0, 0, 0));
    *s = (sample){
        .vertices = {{.position = {1, 2, 3}, .color = {255, 255, 255, 255}}},
        .weights = {{{1}, {1}}, {{0, 1}, {0.5f, 0.5f}}, {{0}, {1}}},
        .indices = {0, 1, 2},
        .joints = {0, 1},
        .pixels = {0x3c00, 0, 0x7bff, 0x3c00},
        .times = {0, 1},
        .values = {0, 0, 0, 1, 0, 1, 0, 0},
        .binds = {RP_AFFINE_IDENTITY, RP_AFFINE_IDENTITY},
        .mesh = {s->vertices, s->weights, s->indices, 3, .index_count = 3},
        .material = rp_material_default(),
        .texture = {1, 1, RP_PIXELS_RGBA16F, s->pixels},
        .nodes = {{"hip", RP_NO_INDEX, rest, RP_AFFINE_IDENTITY},
                  {"knee", 0, rest, RP_AFFINE_IDENTITY}},
        .skin = {s->joints, s->binds, 2},
        .track = {1, RP_TRACK_ROTATION, true, 2, s->times, s->values},
        .clip = {"kick", 1, &s->track, 1},
        .asset.model = {&s->mesh, &s->material, &s->texture, s->nodes, &s->part, &s->skin, &s->clip,
                        1, 1, 1, 2, 1, 1, .clip_count = 1},
    };
    s->material.maps[RP_MAP_COLOR].texture = 0;
    s->material.maps[RP_MAP_NORMAL].address = "asset://./bumps";
}

static rp_buffer encode(test *t, const rp_asset_data *asset) {
    rp_buffer cooked = {.allocator = &t->services.allocator};
    rp_asset_encode(asset, &cooked);
    require(!cooked.failed);
    return cooked;
}

static const rp_asset_data *decode(test *t, rp_asset_kind kind, const void *bytes, size_t size) {
    return rp_asset_decode(&t->services, kind, (rp_bytes){bytes, size}, "sample");
}

TEST(a_model_is_read_back_in_one_allocation_that_outlives_its_bytes) {
    sample s;
    make_sample(&s);
    rp_buffer cooked = encode(t, &s.asset);
    long allocations = t->allocations;
    const rp_asset_data *asset = decode(t, RP_ASSET_MODEL, cooked.bytes, cooked.size);
    require(asset);
    assert_int_equal(t->allocations - allocations, 1);
    rp_buffer_free(&cooked);
    rp_asset_retain(asset);
    rp_asset_release(asset);
    const rp_model_data *model = &asset->model;
    assert_memory_equal(model->meshes->vertices, s.vertices, sizeof s.vertices);
    assert_memory_equal(model->meshes->skin, s.weights, sizeof s.weights);
    assert_memory_equal(model->textures->pixels, s.pixels, sizeof s.pixels);
    assert_memory_equal(model->clips->tracks->values, s.values, sizeof s.values);
    assert_string_equal(model->nodes[1].name, "knee");
    assert_string_equal(model->materials->maps[RP_MAP_NORMAL].address, "asset://./bumps");
    assert_null(model->materials->maps[RP_MAP_COLOR].address);
    assert_true(model->clips->tracks->is_stepped);
    rp_asset_release(asset);
}

static void expect_refusal(test *t, sample *s, const char *cause) {
    rp_buffer cooked = encode(t, &s->asset);
    assert_null(decode(t, RP_ASSET_MODEL, cooked.bytes, cooked.size));
    test_diagnostic warning = take_diagnostic(t, RP_CODE_BAD_ASSET);
    assert_contains(warning.message, cause);
    assert_string_equal(warning.file, "sample");
    rp_buffer_free(&cooked);
    make_sample(s);
}

#define EXPECT_REFUSAL(change, cause) ((change), expect_refusal(t, &s, cause))

TEST(an_index_out_of_range_or_a_number_that_is_not_finite_is_refused) {
    sample s;
    make_sample(&s);
    EXPECT_REFUSAL(s.indices[2] = 3, "vertex is missing");
    EXPECT_REFUSAL(s.mesh.index_count = 2, "part of a triangle");
    EXPECT_REFUSAL(s.vertices[0].position.x = RP_NAN, "not finite");
    EXPECT_REFUSAL(s.vertices[2].uv[1].y = -RP_INFINITY, "not finite");
    EXPECT_REFUSAL(s.pixels[0] = 0x7c00, "not finite");
    EXPECT_REFUSAL(s.pixels[3] = 0xfe00, "not finite");
    EXPECT_REFUSAL(s.weights[1].weights[3] = RP_NAN, "add up");
    EXPECT_REFUSAL(s.weights[1].joints[3] = 2, "does not fit its skin");
    EXPECT_REFUSAL(s.mesh.skin = NULL, "does not fit its skin");
    EXPECT_REFUSAL(s.joints[1] = 2, "skin's node");
    EXPECT_REFUSAL(s.nodes[1].parent = 1, "before its parent");
    EXPECT_REFUSAL(s.part.material = 1, "is missing");
    EXPECT_REFUSAL(s.material.maps[4].texture = 1, "texture is missing");
    EXPECT_REFUSAL(s.texture.width = 0, "empty or too large");
    EXPECT_REFUSAL(s.track.node = 2, "track's node");
    EXPECT_REFUSAL(s.track.key_count = 0, "no keys");
    EXPECT_REFUSAL(s.times[1] = 0, "do not rise");
}

// Encoding reads all of an asset, so under ASan this also finds one that points outside itself.
static void expect_refusal_or_the_same_bytes(test *t, rp_asset_kind kind, const rp_buffer *cooked) {
    const rp_asset_data *asset = decode(t, kind, cooked->bytes, cooked->size);
    assert_int_equal(t->diagnostic_count, !asset);
    test_forget_diagnostics(t);
    if (asset) {
        rp_buffer again = encode(t, asset);
        assert_int_equal(again.size, cooked->size);
        assert_memory_equal(again.bytes, cooked->bytes, again.size);
        rp_buffer_free(&again);
        rp_asset_release(asset);
    }
}

TEST(every_cut_is_refused_and_every_changed_bit_is_refused_or_harmless) {
    sample s;
    make_sample(&s);
    static const int16_t samples[] = {1, -2, 3};
    const rp_asset_data assets[] = {
        s.asset,
        {RP_ASSET_MATERIAL, .material = rp_material_default()},
        {RP_ASSET_TEXTURE, .texture = s.texture},
        {RP_ASSET_SOUND, .sound = {44100, 1, 3, .samples = samples}},
        {RP_ASSET_SOUND, .sound = {44100, 2, 900, .vorbis = {"OggS!", 5}}},
        {RP_ASSET_FONT, .file = {"true\0\1\0\0\0\0\0\0head\0\0\0\0\0\0\0\x1c\0\0\0\1!", 29}},
        {RP_ASSET_FILE, .file = {NULL, 0}},
    };
    for (size_t i = 0; i < RP_COUNT(assets); i++) {
        rp_buffer cooked = encode(t, &assets[i]);
        rp_asset_release(decode(t, assets[i].kind, cooked.bytes, cooked.size));
        assert_int_equal(t->diagnostic_count, 0);
        assert_null(decode(t, RP_ASSET_GRAPH, cooked.bytes, cooked.size));
        for (size_t size = 0; size < cooked.size; size++) {
            assert_null(decode(t, assets[i].kind, cooked.bytes, size));
            test_forget_diagnostics(t);
        }
        for (size_t bit = 0; bit < cooked.size * 8; bit++) {
            ((uint8_t *)cooked.bytes)[bit / 8] ^= 1u << bit % 8;
            expect_refusal_or_the_same_bytes(t, assets[i].kind, &cooked);
            ((uint8_t *)cooked.bytes)[bit / 8] ^= 1u << bit % 8;
        }
        rp_buffer_free(&cooked);
    }
}

TEST_MAIN(TEST_CASE(a_model_is_read_back_in_one_allocation_that_outlives_its_bytes),
          TEST_CASE(an_index_out_of_range_or_a_number_that_is_not_finite_is_refused),
          TEST_CASE(every_cut_is_refused_and_every_changed_bit_is_refused_or_harmless))
