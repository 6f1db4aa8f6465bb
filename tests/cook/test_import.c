// Importing images, sounds, fonts and documents, and files of every format that are damaged.
#include "base/hash.h"
#include "cook/importing.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <sys/stat.h>

#define FONT "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
#define TONES RP_SOURCE_FOLDER "/tests/audio/tones.ogg"
#define MUSIC RP_SOURCE_FOLDER "/examples/courtyard/assets/music/courtyard.ogg"

static rp_buffer read_file(test *t, const char *path) {
    rp_buffer contents = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, path, 1 << 26, &contents));
    return contents;
}

TEST(a_source_is_known_by_its_ending_in_any_case) {
    rp_asset_kind kind = RP_ASSET_FILE;
    size_t length = 0;
    assert_true(rp_import_recognises("a.b/Box.FBX", &kind, &length));
    assert_true(kind == RP_ASSET_MODEL && length == 7);
    assert_true(rp_import_recognises("oak.material.json", &kind, &length));
    assert_true(kind == RP_ASSET_MATERIAL && length == 3);
    assert_false(rp_import_recognises("oak.json", &kind, &length));
    assert_false(rp_import_recognises("box.mtl", &kind, &length));
    assert_false(rp_import_recognises(".png", &kind, &length));
}

static const char *put_sky(test *t) {
    float pixels[16 * 2 * 3] = {1, 0.5f, 0, 1e6f, 0, 0};
    const char *path = put_text(t, "sky.hdr", "");
    require(stbi_write_hdr(path, 16, 2, 3, pixels));
    return path;
}

TEST(images_keep_their_pixels_from_the_top_row_down) {
    const char *path = put_text(t, "grey.png", "");
    require(stbi_write_png(path, 1, 2, 2, "\x10\x80\x20\xff", 2));
    const rp_asset_data *asset = import(t, path);
    assert_true(asset->texture.width == 1 && asset->texture.height == 2);
    assert_memory_equal(asset->texture.pixels, "\x10\x10\x10\x80\x20\x20\x20\xff", 8);
    rp_asset_release(asset);

    require(stbi_write_png(path, 3, 1, 4, (uint32_t[]){0, 0xff102030, 0x00405060}, 0));
    asset = import(t, path);
    static const uint32_t bled[] = {0x00102030, 0xff102030, 0x00405060};
    assert_memory_equal(asset->texture.pixels, bled, sizeof bled);
    rp_asset_release(asset);

    path = put_text(t, "red.JPG", "");
    require(stbi_write_jpg(path, 1, 1, 3, "\xf0\x20\x20", 95));
    asset = import(t, path);
    assert_in_range(*(const uint8_t *)asset->texture.pixels, 0xe8, 0xf8);
    rp_asset_release(asset);

    asset = import(t, put_sky(t));
    static const uint16_t halves[] = {0x3c00, 0x3800, 0, 0x3c00, 0x7bff, 0, 0, 0x3c00};
    assert_int_equal(asset->texture.format, RP_PIXELS_RGBA16F);
    assert_memory_equal(asset->texture.pixels, halves, sizeof halves);
    rp_asset_release(asset);

    static const uint8_t row[RP_TEXTURE_SIDE_LIMIT + 1];
    path = put_text(t, "wide.png", "");
    require(stbi_write_png(path, sizeof row, 1, 1, row, 0));
    expect_refusal(t, path, "16385 by 1 pixels");
}

/// With an odd-sized chunk before its format, which is in the extensible form if it has 24 bits.
static const char *put_wave(test *t, uint32_t encoding, uint32_t channels, uint32_t bits,
                            const void *data, uint32_t size) {
    rp_buffer file = {.allocator = &t->services.allocator};
    rp_buffer_append(&file, "RIFF\0\0\0\0WAVEnote\1\0\0\0!\0fmt ", 26);
    const uint32_t format[] = {bits == 24 ? 40 : 16,
                               (bits == 24 ? 0xfffe : encoding) | channels << 16,
                               8000,
                               0,
                               bits << 16,
                               22 | bits << 16,
                               0,
                               encoding,
                               0,
                               0,
                               0};
    rp_buffer_append(&file, format, 4 + format[0]);
    rp_buffer_append(&file, "data", 4);
    rp_buffer_put_u32(&file, size);
    rp_buffer_append(&file, data, size);
    const char *path = put_bytes(t, "sound.wav", file.bytes, file.size);
    rp_buffer_free(&file);
    return path;
}

static void expect_samples(test *t, const char *path, uint32_t channels, int first, int second) {
    const rp_asset_data *asset = import(t, path);
    assert_true(asset->sound.rate == 8000 && asset->sound.channels == channels);
    assert_int_equal(asset->sound.frames * channels, 2);
    assert_near(asset->sound.samples[0], first, 0);
    assert_near(asset->sound.samples[1], second, 0);
    rp_asset_release(asset);
}

TEST(every_usual_form_of_wav_becomes_16_bits) {
    expect_samples(t, put_wave(t, 1, 1, 8, "\x00\xc0", 2), 1, -32768, 16384);
    expect_samples(t, put_wave(t, 1, 2, 16, (int16_t[]){-3, 32767}, 4), 2, -3, 32767);
    expect_samples(t, put_wave(t, 1, 1, 24, "\xff\xff\x7f\x00\x00\xc0", 6), 1, 32767, -16384);
    expect_samples(t, put_wave(t, 1, 1, 32, (int32_t[]){INT32_MIN, 65536}, 8), 1, -32768, 1);
    expect_samples(t, put_wave(t, 3, 2, 32, (float[]){7, RP_NAN}, 8), 2, 32767, 0);
    expect_samples(t, put_wave(t, 3, 1, 64, (double[]){0.25, -1}, 16), 1, 8192, -32768);
    expect_samples(t, put_wave(t, 6, 1, 8, "\xaa\x55", 2), 1, 32256, -8);
    expect_samples(t, put_wave(t, 7, 1, 8, "\x00\xfe", 2), 1, -32124, 8);
    // Of 5.1, the centre goes to both sides and the low-frequency channel to neither.
    expect_samples(t, put_wave(t, 1, 6, 16, (int16_t[]){2414, 0, 2414, 9000, 0, 0}, 12), 2, 1707,
                   707);
    assert_int_equal(t->diagnostic_count, 0);
    expect_refusal(t, put_wave(t, 17, 1, 4, "abcd", 4), "save it as PCM");
}

TEST(a_short_ogg_file_is_decoded_and_a_long_one_is_kept) {
    const rp_asset_data *asset = import_in(t, RP_SOURCE_FOLDER, TONES);
    assert_true(asset->sound.rate == 48000 && asset->sound.frames == 96000);
    require(asset->sound.samples && asset->sound.channels == 2);
    assert_near(asset->sound.samples[2 * (size_t)1000], 16384 * rp_sin(2 * RP_PI * 440 / 48), 400);
    rp_asset_release(asset);

    rp_buffer file = read_file(t, MUSIC);
    asset = import_in(t, RP_SOURCE_FOLDER, MUSIC);
    assert_true(!asset->sound.samples && asset->sound.frames > (uint64_t)10 * asset->sound.rate);
    assert_int_equal(asset->sound.vorbis.size, file.size);
    assert_memory_equal(asset->sound.vorbis.bytes, file.bytes, file.size);
    rp_asset_release(asset);
    assert_int_equal(t->diagnostic_count, 0);

    rp_asset_release(import(t, put_bytes(t, "cut.ogg", file.bytes, file.size / 8)));
    expect_warning(t, "its end is missing");
    rp_buffer_free(&file);
}

TEST(a_font_is_kept_as_it_is_unless_it_is_damaged) {
    rp_buffer file = read_file(t, FONT);
    const rp_asset_data *asset = import(t, put_bytes(t, "a.ttf", file.bytes, file.size));
    assert_int_equal(asset->file.size, file.size);
    rp_asset_release(asset);
    expect_refusal(t, put_bytes(t, "a.ttf", file.bytes, file.size - 100), "cut short");
    char *entry = memmem(file.bytes, 512, "head", 4);
    require(entry);
    *entry = 'x';
    expect_refusal(t, put_bytes(t, "a.ttf", file.bytes, file.size), "damaged");
    rp_buffer_free(&file);
}

TEST(a_file_that_crashes_a_library_is_only_refused) {
    // Assimp calls itself for each level, and runs out of stack.
    rp_buffer text = {.allocator = &t->services.allocator};
    for (int level = 0; level < 200000; level++) {
        rp_buffer_append_text(&text, "A: {\n");
    }
    expect_refusal(t, put_bytes(t, "deep.fbx", text.bytes, text.size), "its reader crashed");
    rp_buffer_free(&text);
}

TEST(a_material_is_in_srgb_and_names_its_textures) {
    const char *path = put_text(
        t, "a.material.json",
        "{'kind': 'reprise.material', 'color': [1, 0.5, 0, 0.5], 'emissive_strength': 3,\n"
        " 'emissive_map': 'asset://./glow', 'tiling': [2, 4], 'wrap': 'mirror', 'roughnes': 1}");
    const rp_asset_data *asset = import(t, path);
    const rp_material_data *m = &asset->material;
    assert_near(m->color.g, 0.214, 0.001);
    assert_true(m->alpha_mode == RP_ALPHA_BLEND && m->metallic == 0);
    assert_at(m->emissive, 3, 3, 3);
    const rp_material_map *map = &m->maps[RP_MAP_EMISSIVE];
    assert_true(map->transform[4] == 4 && map->wrap_v == RP_WRAP_MIRROR);
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_KEY).message, "\"roughness\"");
    rp_asset_release(asset);

    rp_import listed = start_import(t);
    assert_ok(rp_import_file(&t->services, test_path(t, "game"), path, &listed));
    assert_int_equal(listed.addresses.count, 1);
    assert_string_equal(listed.addresses.items[0], "asset://./glow");
    rp_import_free(&listed);

    path = put_text(t, "a.material.json", "{'metallic': 2,\n 'color_map': 'wood.png'}");
    assert_null(try_import(t, path));
    assert_int_equal(take_diagnostic(t, RP_CODE_OUT_OF_RANGE).column, 14);
    test_diagnostic warning = take_diagnostic(t, RP_CODE_BAD_ADDRESS);
    assert_true(warning.line == 2 && warning.column == 15);
}

TEST(a_graph_is_kept_as_text_if_it_is_json) {
    const rp_asset_data *asset = import(t, put_text(t, "a.graph.json", "{} // Empty."));
    assert_string_equal(asset->file.bytes, "{} // Empty.");
    rp_asset_release(asset);
    assert_null(try_import(t, put_text(t, "a.graph.json", "{\n  'states'}")));
    assert_int_equal(take_diagnostic(t, RP_CODE_BAD_SYNTAX).line, 2);
}

TEST(a_source_must_be_a_plain_file_in_the_project) {
    expect_refusal(t, put_text(t, "empty.png", ""), "it is empty");
    expect_refusal(t, test_write(t, "game2/a.graph.json", "{}"), "outside the project");
    expect_refusal(t, test_path(t, "game/../game2/a.graph.json"), "outside the project");
    require(mkfifo(test_path(t, "game/pipe.png"), 0600) == 0);
    expect_refusal(t, test_path(t, "game/pipe.png"), "not a plain file");
}

TEST(a_failure_of_memory_or_of_a_disk_is_not_blamed_on_the_file) {
    const char *path = TEST_MODELS "/glTF2/BoxTextured-glTF/BoxTextured.gltf";
    for (int is_disk = 0; is_disk < 2; is_disk++) {
        bool failed = true;
        for (long n = 1; failed; n++) {
            rp_import import = start_import(t);
            (is_disk ? test_fail_file_operation : test_fail_allocation)(t, n);
            rp_status status = rp_import_file(&t->services, TEST_MODELS, path, &import);
            failed = is_disk ? test_file_operation_failed(t) : test_allocation_failed(t);
            assert_int_not_equal(status, RP_BAD_INPUT);
            assert_int_equal(t->diagnostic_count, status != RP_OK);
            assert_true(status != RP_OK || import.cooked.size > (size_t)211 * 211 * 4);
            test_forget_diagnostics(t);
            rp_import_free(&import);
        }
    }
}

static void damage(rp_buffer *file, uint64_t seed) {
    if (seed % 4 == 0) {
        file->size = rp_hash_mix(seed + 1) % file->size;
        return;
    }
    for (uint64_t i = 0; i <= seed % 5; i++) {
        uint64_t random = rp_hash_pair(seed, i);
        char *byte = &file->bytes[(random >> 8) % (i % 2 ? file->size : RP_MIN(file->size, 2048))];
        // Another digit leaves text well formed, so that its reader gets further.
        *byte = (char)(*byte >= '0' && *byte <= '9' ? '0' + random % 10 : random);
    }
}

// REPRISE_DAMAGE_ROUNDS asks for a longer search.
TEST(a_damaged_file_is_imported_or_refused_and_never_crashes_our_own_readers) {
    const char *wanted = getenv("REPRISE_DAMAGE_ROUNDS");
    uint64_t rounds = wanted ? strtoul(wanted, NULL, 10) : 6;
    char sky[512], wave[512];
    snprintf(sky, sizeof sky, "%s", put_sky(t));
    snprintf(wave, sizeof wave, "%s", put_wave(t, 1, 3, 24, "abcdefghijklmnopqr", 18));
    const struct {
        const char *path;
        bool is_ours;
    } sources[] = {
        {TEST_MODELS "/glTF2/simple_skin/simple_skin.gltf", true},
        {TEST_MODELS "/glTF2/BoxBadNormals-glTF-Binary/BoxBadNormals.glb", true},
        {wave, true},
        {TEST_MODELS "/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", false},
        {TEST_MODELS "/FBX/huesitos.fbx", false},
        {TEST_MODELS "/FBX/cubes_with_names.fbx", false},
        {TEST_MODELS "/OBJ/testmixed.obj", false},
        {TEST_MODELS "/OBJ/engineflare1.jpg", false},
        {sky, false},
        {TONES, false},
        {FONT, false},
    };
    size_t refused = 0, crashed = 0;
    for (uint64_t i = 0; i < RP_COUNT(sources) * rounds; i++) {
        rp_buffer file = read_file(t, sources[i / rounds].path);
        damage(&file, i);
        char name[32];
        snprintf(name, sizeof name, "damaged%s", strrchr(sources[i / rounds].path, '.'));
        const rp_asset_data *asset = try_import(t, put_bytes(t, name, file.bytes, file.size));
        const char *cause = asset ? "" : t->diagnostics[t->diagnostic_count - 1].message;
        bool has_crashed = strstr(cause, "crashed") || strstr(cause, "too long");
        assert_false(has_crashed && sources[i / rounds].is_ours);
        refused += !asset;
        crashed += has_crashed;
        rp_asset_release(asset);
        rp_buffer_free(&file);
        test_forget_diagnostics(t);
    }
    print_message("%zu were refused, of which %zu crashed or hung a library\n", refused, crashed);
    assert_true(refused > 0);
}

TEST_MAIN(TEST_CASE(a_source_is_known_by_its_ending_in_any_case),
          TEST_CASE(images_keep_their_pixels_from_the_top_row_down),
          TEST_CASE(every_usual_form_of_wav_becomes_16_bits),
          TEST_CASE(a_short_ogg_file_is_decoded_and_a_long_one_is_kept),
          TEST_CASE(a_font_is_kept_as_it_is_unless_it_is_damaged),
          TEST_CASE(a_file_that_crashes_a_library_is_only_refused),
          TEST_CASE(a_material_is_in_srgb_and_names_its_textures),
          TEST_CASE(a_graph_is_kept_as_text_if_it_is_json),
          TEST_CASE(a_source_must_be_a_plain_file_in_the_project),
          TEST_CASE(a_failure_of_memory_or_of_a_disk_is_not_blamed_on_the_file),
          TEST_CASE(a_damaged_file_is_imported_or_refused_and_never_crashes_our_own_readers))
