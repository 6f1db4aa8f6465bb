// Importing models: what each format can say, and the public collections of test models.
#include "assets/affine.h"
#include "cook/importing.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <unistd.h>

#define FLOATS(type, count, first) \
    "{'bufferView': 0, 'componentType': 5126, 'type': '" type "', 'count': " #count \
    ", 'byteOffset': " #first "}"
#define ONE_MESH(primitive) "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [" primitive "]}]"

/// Writes a glTF file with these members, whose one buffer view is all of `data`.
static const char *put_gltf(test *t, const void *data, size_t size, const char *members) {
    put_bytes(t, "models/the data.bin", data, size);
    char text[4096];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'the%%20data.bin'}],\n"
             "'bufferViews': [{'buffer': 0, 'byteLength': %zu}],\n%s}",
             size, members);
    return put_text(t, "models/m.gltf", text);
}

static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
#define TRIANGLE_ACCESSORS "'accessors': [" FLOATS("VEC3", 3, 0) "]"

static const rp_vertex *corner(const rp_model_data *model, uint32_t part, uint32_t index) {
    const rp_mesh_data *mesh = &model->meshes[model->parts[part].mesh];
    require(index < mesh->index_count);
    return &mesh->vertices[mesh->indices[index]];
}

static rp_vec3 tangent_of(const rp_vertex *v) {
    return rp_vec3_make(v->tangent.x, v->tangent.y, v->tangent.z);
}

TEST(missing_normals_are_flat_and_missing_tangents_follow_a_mirrored_texture) {
    // A strip that faces +Z, whose texture is upright on the left and mirrored on the right.
    static const float data[] = {-1, 1, 0, -1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0,
                                 1,  0, 0, 0,  0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1};
    const rp_asset_data *asset = import(
        t, put_gltf(t, data, sizeof data,
                    ONE_MESH("{'mode': 5, 'attributes': {'POSITION': 0, "
                             "'TEXCOORD_0': 1}}") ", 'accessors': [" FLOATS("VEC3", 6,
                                                                            0) "," FLOATS("VEC2", 6,
                                                                                          72) "]"));
    assert_int_equal(asset->model.meshes->index_count, 12);
    assert_int_equal(asset->model.meshes->vertex_count, 8);
    for (uint32_t i = 0; i < 12; i++) {
        const rp_vertex *v = corner(&asset->model, 0, i);
        assert_at(v->normal, 0, 0, 1);
        assert_at(tangent_of(v), i < 6 ? 1 : -1, 0, 0);
        assert_at(rp_vec3_scale(rp_vec3_cross(v->normal, tangent_of(v)), v->tangent.w), 0, 1, 0);
    }
    rp_asset_release(asset);
}

TEST(accessors_may_be_sparse_and_quantised_and_morph_weights_are_applied) {
    static const struct {
        int16_t positions[9], pad;
        float shift[3];
        uint8_t colors[9], sparse_index;
    } data = {{0, 0, 0, 32767, 0, 0, 0, -32768, 0}, 0, {0, 0, 4}, {255, 0, 51}, 1};
    const rp_asset_data *asset = import(
        t, put_gltf(t, &data, sizeof data,
                    "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [1]}], 'meshes': [{'weights': "
                    "[0.5], 'primitives': [{'attributes': {'POSITION': 0, 'COLOR_0': 1}, "
                    "'targets': [{'POSITION': 2}]}]}], 'accessors': ["
                    "{'bufferView': 0, 'componentType': 5122, 'normalized': true, 'type': 'VEC3', "
                    "'count': 3}, {'bufferView': 0, 'byteOffset': 32, 'componentType': 5121, "
                    "'normalized': true, 'type': 'VEC3', 'count': 3}, {'componentType': 5126, "
                    "'type': 'VEC3', 'count': 3, 'sparse': {'count': 1, 'indices': {'bufferView': "
                    "0, 'byteOffset': 41, 'componentType': 5121}, 'values': {'bufferView': 0, "
                    "'byteOffset': 20}}}]"));
    assert_at(corner(&asset->model, 0, 1)->position, 1, 0, 2);
    assert_at(corner(&asset->model, 1, 1)->position, 1, 0, 4);
    assert_at(corner(&asset->model, 0, 2)->position, 0, -1, 0);
    assert_memory_equal(corner(&asset->model, 0, 0)->color, "\xff\x00\x33\xff", 4);
    rp_asset_release(asset);
}

TEST(nodes_come_after_their_parents_and_only_those_of_the_scene_are_drawn) {
    const rp_asset_data *asset = import(
        t,
        put_gltf(
            t, triangle, sizeof triangle,
            "'scene': 1, 'scenes': [{'nodes': [2]}, {'nodes': [1]}], 'nodes': ["
            "{'name': 'hand', 'mesh': 0, 'translation': [1, 0, 0]}, {'children': [0], "
            "'matrix': [0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 0, 10, 0, 1]}, {'mesh': 0}], "
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], " TRIANGLE_ACCESSORS));
    const rp_model_data *model = &asset->model;
    assert_int_equal(model->part_count, 1);
    assert_string_equal(model->nodes[0].name, "node_0");
    assert_string_equal(model->nodes[model->parts->node].name, "hand");
    assert_true(rp_affine_mirrors(&model->nodes[model->parts->node].placed));
    assert_at(model->low, 0, 10, 2);
    assert_at(model->high, 0, 13, 4);
    rp_asset_release(asset);
}

TEST(steps_stay_steps_and_a_spline_is_followed_within_half_a_millimetre) {
    // Times; then a spline along X, from 0 to 1, that leaves at 3 m/s and arrives at rest.
    static const float data[] = {0, 2, 9, 9, 9, 0, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 0, 9, 9, 9};
    const rp_asset_data *asset = import(
        t, put_gltf(t, data, sizeof data,
                    "'nodes': [{}], 'animations': [{'samplers': [{'input': 0, 'output': 1, "
                    "'interpolation': 'CUBICSPLINE'}, {'input': 0, 'output': 1, 'interpolation': "
                    "'STEP'}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': "
                    "'translation'}}, {'sampler': 1, 'target': {'node': 0, 'path': 'scale'}}]}], "
                    "'accessors': [" FLOATS("SCALAR", 2, 0) "," FLOATS("VEC3", 6, 8) "]"));
    const rp_clip_data *clip = asset->model.clips;
    assert_string_equal(clip->name, "clip_0");
    assert_near(clip->duration, 2, 0);
    assert_true(!clip->tracks[0].is_stepped && clip->tracks[1].is_stepped);
    const rp_track *track = clip->tracks;
    assert_in_range(track->key_count, 8, 65);
    for (size_t key = 0; key + 1 < track->key_count; key++) {
        double s = (track->times[key] + track->times[key + 1]) / 4;
        double exact = 6 * (s * s * s - 2 * s * s + s) + (3 * s * s - 2 * s * s * s);
        assert_near((track->values[key * 3] + track->values[key * 3 + 3]) / 2, exact, 0.00055);
    }
    rp_asset_release(asset);
}

TEST(a_vertex_keeps_its_four_heaviest_joints) {
    static const float data[] = {0, 0, 0, 0, 1, 2, 3, 1, 0.01f, 1, 1, 4, 0, 0, 0, 1, 0, 0, 0};
    const rp_asset_data *asset = import(
        t,
        put_gltf(t, data, sizeof data,
                 "'nodes': [{'mesh': 0, 'skin': 0}, {}, {}, {}, {'translation': [8, 0, 0]}], "
                 "'skins': [{'joints': [0, 1, 2, 3, 4]}], 'meshes': [{'primitives': [{'mode': "
                 "0, 'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': "
                 "3, 'WEIGHTS_1': 4}}]}], 'accessors': [" FLOATS("VEC3", 1, 0) "," FLOATS(
                     "VEC4", 1, 12) "," FLOATS("VEC4", 1, 28) "," FLOATS("VEC4", 1,
                                                                         44) "," FLOATS("VEC4", 1,
                                                                                        60) "]"));
    assert_at(rp_model_rest_point(&asset->model, asset->model.parts, 0), 2, 0, 0);
    assert_true(asset->model.materials[asset->model.parts->material].is_unlit);
    rp_asset_release(asset);
}

static const char *put_textured(test *t, const char *uri) {
    char members[2048];
    snprintf(
        members, sizeof members,
        ONE_MESH(
            "{'attributes': {'POSITION': 0}, 'material': 0}") ", " TRIANGLE_ACCESSORS
                                                              ", 'images': [{'uri': '%s'}], "
                                                              "'textures': [{'source': 0, "
                                                              "'sampler': 0}], 'samplers': "
                                                              "[{'magFilter': 9728, 'wrapS': "
                                                              "33071, 'wrapT': 33648}], "
                                                              "'materials': [{'alphaMode': "
                                                              "'MASK', 'alphaCutoff': 0.25, "
                                                              "'doubleSided': true, "
                                                              "'emissiveFactor': [1, 0, 0.5], "
                                                              "'extensions': "
                                                              "{'KHR_materials_emissive_strength': "
                                                              "{'emissiveStrength': 4}, "
                                                              "'KHR_materials_unlit': {}}, "
                                                              "'normalTexture': {'index': 0, "
                                                              "'scale': 2}, "
                                                              "'pbrMetallicRoughness': "
                                                              "{'baseColorTexture': {'index': 0, "
                                                              "'texCoord': 1, 'extensions': "
                                                              "{'KHR_texture_transform': "
                                                              "{'offset': [5, 6], 'scale': [2, 3], "
                                                              "'rotation': "
                                                              "1.5707963}}}}}]",
        uri);
    return put_gltf(t, triangle, sizeof triangle, members);
}

static const char *put_pixel(test *t, const char *name, uint32_t rgba) {
    const char *path = test_write(t, name, "");
    require(stbi_write_png(path, 1, 1, 4, &rgba, 4));
    return path;
}

TEST(a_material_keeps_its_samplers_and_transforms_and_its_files_are_listed) {
    put_pixel(t, "game/textures/a.png", 0x80302010);
    const char *path = put_textured(t, "../textures/./a.png");
    const rp_asset_data *asset = import(t, path);
    const rp_material_data *m = asset->model.materials;
    assert_int_equal(asset->model.texture_count, 1);
    assert_memory_equal(asset->model.textures->pixels, "\x10\x20\x30\x80", 4);
    assert_true(m->alpha_mode == RP_ALPHA_CUTOUT && m->alpha_cutoff == 0.25f && m->is_double_sided);
    assert_true(m->is_unlit);
    assert_at(m->emissive, 4, 0, 2);
    assert_near(m->normal_scale, 2, 0);
    const rp_material_map *map = &m->maps[RP_MAP_COLOR];
    assert_true(map->uv_set == 1 && map->is_pixelated);
    assert_true(map->wrap_u == RP_WRAP_CLAMP && map->wrap_v == RP_WRAP_MIRROR);
    const float transform[] = {0, 3, 5, -2, 0, 6};
    for (size_t i = 0; i < 6; i++) {
        assert_near(map->transform[i], transform[i], 1e-5);
    }
    rp_asset_release(asset);

    rp_import listed = start_import(t);
    assert_ok(rp_import_file(&t->services, test_path(t, "game"), path, &listed));
    assert_int_equal(listed.files.count, 2);
    assert_string_equal(listed.files.items[0], test_path(t, "game/models/the data.bin"));
    assert_string_equal(listed.files.items[1], test_path(t, "game/textures/a.png"));
    rp_import_free(&listed);
}

static void expect_chequer(test *t, const char *path, const char *cause) {
    const rp_asset_data *asset = import(t, path);
    expect_warning(t, cause);
    const rp_material_data *material = &asset->model.materials[asset->model.parts->material];
    const rp_texture_data *texture = &asset->model.textures[material->maps[RP_MAP_COLOR].texture];
    assert_memory_equal(texture->pixels, "\xff\0\xff\xff\0\0\0\xff", 8);
    assert_int_equal(material->maps[RP_MAP_NORMAL].texture, RP_NO_INDEX);
    rp_asset_release(asset);
}

TEST(a_texture_that_is_missing_broken_or_outside_the_project_is_a_chequer) {
    char outside[512], uri[600];
    snprintf(outside, sizeof outside, "%s", put_pixel(t, "game-2/a.png", 0xffffffff));
    put_text(t, "models/broken.png", "not an image");
    require(symlink(outside, test_path(t, "game/models/link.png")) == 0);
    require(symlink("../../game-2", test_path(t, "game/models/linked")) == 0);
    expect_chequer(t, put_textured(t, "gone.png"), "\"gone.png\": there is no such file");
    expect_chequer(t, put_textured(t, "broken.png"), "damaged");
    expect_chequer(t, put_textured(t, "."), "not a plain file");
    snprintf(uri, sizeof uri, "file://%s", outside);
    const char *const ways[] = {
        "../../game-2/a.png", "%2e%2e/..%2fgame-2/a.png", outside, uri, "link.png", "linked/a.png"};
    for (size_t i = 0; i < RP_COUNT(ways); i++) {
        expect_chequer(t, put_textured(t, ways[i]), "outside the project");
    }
    const char *obj = "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    put_text(t, "m.mtl", "newmtl m\nmap_Kd ../game-2/a.png\n");
    expect_chequer(t, put_text(t, "m.obj", obj), "outside the project");
    assert_int_equal(t->diagnostic_count, 0);
}

TEST(a_fault_in_a_gltf_file_has_its_line_and_column) {
    const char *path =
        put_gltf(t, triangle, sizeof triangle,
                 ONE_MESH("{'attributes': {'POSITION': 0}}") ", 'accessors': [\n  " FLOATS(
                     "VEC3", 3, 4) "]");
    assert_null(try_import(t, path));
    test_diagnostic warning = take_diagnostic(t, RP_CODE_BAD_ASSET);
    assert_contains(warning.message, "do not fit");
    assert_true(warning.line == 4 && warning.column == 3);
    expect_refusal(t, put_gltf(t, "", 0, "'extensionsRequired': ['EXT_meshopt_compression']"),
                   "EXT_meshopt_compression is not supported");
}

TEST(an_obj_file_brings_its_materials_and_counts_v_from_the_top) {
    put_pixel(t, "game/color.png", 0xff102030);
    put_pixel(t, "game/mask.png", 0xff404040);
    put_pixel(t, "game/bumps.png", 0xffff8080);
    put_text(
        t, "m.mtl",
        "newmtl glass\nKd 0.1 0.2 0.3\nKe 1 0 0\nd 0.5\nnewmtl leaf\nmap_Kd C:\\art\\color.png\n"
        "map_d mask.png\nmap_Bump bumps.png\n");
    const char *obj = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0.25\n"
                      "usemtl glass\nf 1/1 2/1 3/1 4/1\nusemtl leaf\nf 1/1 2/1 3/1\n";
    const rp_asset_data *asset = import(t, put_text(t, "m.obj", obj));
    const rp_model_data *model = &asset->model;
    assert_int_equal(t->diagnostic_count, 0);
    assert_int_equal(model->meshes[0].index_count, 6);
    assert_near(corner(model, 0, 0)->uv[0].y, 0.75, 0);
    const rp_material_data *glass = &model->materials[0], *leaf = &model->materials[1];
    assert_true(glass->alpha_mode == RP_ALPHA_BLEND && glass->color.a == 0.5f);
    assert_near(glass->color.b, 0.3, 1e-6);
    assert_at(glass->emissive, 1, 0, 0);
    assert_memory_equal(model->textures[leaf->maps[RP_MAP_COLOR].texture].pixels,
                        "\x30\x20\x10\x40", 4);
    assert_int_not_equal(leaf->maps[RP_MAP_NORMAL].texture, RP_NO_INDEX);
    rp_asset_release(asset);

    rp_asset_release(import(t, put_text(t, "n.obj", "mtllib gone.mtl\nv 0 0 0\np 1\n")));
    expect_warning(t, "\"gone.mtl\"");
}

static const char *put_obj(test *t, const char *material) {
    char text[256];
    snprintf(text, sizeof text, "newmtl m\n%s\n", material);
    put_text(t, "source/looks/m.mtl", text);
    return put_text(t, "source/m.obj",
                    "mtllib looks\\m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
}

TEST(an_obj_files_texture_is_found_where_artists_leave_it) {
    static const char *const cases[][2] = {
        {"map_Kd a.png  ", "game/source/a.png"},
        {"map_Kd \"b c.png\"", "game/source/b c.png"},
        {"map_Kd d.png", "game/source/looks/d.png"},
        {"map_Kd C:\\\\art\\\\maps\\\\e.png", "game/source/maps/e.png"},
        {"map_Kd /home/artist/f.png", "game/source/Textures/f.png"},
        {"map_Kd g.png", "game/textures/g.png"},
    };
    for (uint32_t i = 0; i < RP_COUNT(cases); i++) {
        uint32_t pixel = 0xff000000 + i;
        put_pixel(t, cases[i][1], pixel);
        const rp_asset_data *asset = import(t, put_obj(t, cases[i][0]));
        assert_int_equal(t->diagnostic_count, 0);
        assert_memory_equal(asset->model.textures[0].pixels, &pixel, 4);
        rp_asset_release(asset);
    }
    expect_chequer(t, put_obj(t, "map_Kd C:\\art\\A.PNG"), "did you mean \"a.png\"?");
}

TEST(a_cut_out_texture_has_no_fringe_and_an_opaque_one_keeps_every_pixel) {
    const uint32_t pixels[] = {0xff20c040, 0};
    require(stbi_write_png(test_write(t, "game/models/a.png", ""), 2, 1, 4, pixels, 8));
    for (int is_cut = 0; is_cut < 2; is_cut++) {
        char members[1024];
        snprintf(
            members, sizeof members,
            "%s, %s, 'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}], 'materials': "
            "[{'alphaMode': '%s', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]",
            ONE_MESH("{'attributes': {'POSITION': 0}, 'material': 0}"), TRIANGLE_ACCESSORS,
            is_cut ? "MASK" : "OPAQUE");
        const rp_asset_data *asset = import(t, put_gltf(t, triangle, sizeof triangle, members));
        const uint32_t expected[] = {pixels[0], is_cut ? 0x0020c040 : 0};
        assert_memory_equal(asset->model.textures[0].pixels, expected, sizeof expected);
        rp_asset_release(asset);
    }
}

TEST(a_file_that_git_has_not_fetched_and_an_old_glb_say_what_they_are) {
    const char *pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n";
    expect_refusal(t, put_text(t, "m.glb", pointer), "git lfs pull");
    put_text(t, "models/a.png", pointer);
    expect_chequer(t, put_textured(t, "a.png"), "git lfs pull");
    expect_refusal(t, put_bytes(t, "m.glb", "glTF\1\0\0\0\xff\0\0\0", 12), "export it as glTF 2.0");
}

TEST(an_fbx_file_comes_in_metres_with_y_up) {
    // In units of 10 cm with Z up: a triangle that is 3 units tall and stands 2 above the ground.
    const char *text =
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
        "GlobalSettings: {\n Properties70: {\n"
        "  P: 'UpAxis', 'int', 'Integer', '',2\n  P: 'FrontAxis', 'int', 'Integer', '',1\n"
        "  P: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
        "  P: 'UnitScaleFactor', 'double', 'Number', '',10\n }\n}\n"
        "Objects: {\n Geometry: 1, 'Geometry::', 'Mesh' {\n"
        "  Vertices: *9 {\n a: 0,0,0,1,0,0,0,5,3\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n"
        "  Layer: 0 {\n }\n }\n Model: 2, 'Model::sail', 'Mesh' {\n Version: 232\n Properties70: "
        "{\n"
        "  P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,0,2\n }\n }\n}\n"
        "Connections: {\n C: 'OO',2,0\n C: 'OO',1,2\n}\n";
    const rp_asset_data *asset = import(t, put_text(t, "m.fbx", text));
    assert_at(asset->model.low, 0, 0.2f, -0.5f);
    assert_at(asset->model.high, 0.1f, 0.5f, 0);
    assert_string_equal(asset->model.nodes[asset->model.parts->node].name, "sail");
    rp_asset_release(asset);

    // At rest, a skin leaves its mesh where its node would put it.
    asset = import_in(t, TEST_MODELS, TEST_MODELS "/FBX/huesitos.fbx");
    rp_model_part part = asset->model.parts[0], plain = part;
    plain.skin = RP_NO_INDEX;
    assert_int_equal(part.skin, 0);
    for (uint32_t i = 0; i < asset->model.meshes[part.mesh].vertex_count; i++) {
        rp_vec3 expected = rp_model_rest_point(&asset->model, &plain, i);
        assert_at(rp_model_rest_point(&asset->model, &part, i), expected.x, expected.y, expected.z);
    }
    assert_string_equal(asset->model.clips->name, "Action");
    assert_near(asset->model.clips->duration, 1.56, 0.01);
    rp_asset_release(asset);
}

/// Sums over a model's corners, which do not depend on their order.
typedef struct summary {
    double corners, position[3], facing[3], uv[2];
} summary;

static void add_corner(summary *sum, rp_vec3 position, float u, float v) {
    sum->corners++;
    sum->position[0] += position.x, sum->position[1] += position.y, sum->position[2] += position.z;
    sum->uv[0] += u, sum->uv[1] += v;
}

static void add_face(summary *sum, const rp_vec3 *p) {
    rp_vec3 area = rp_vec3_cross(rp_vec3_subtract(p[1], p[0]), rp_vec3_subtract(p[2], p[0]));
    sum->facing[0] += area.x, sum->facing[1] += area.y, sum->facing[2] += area.z;
}

static summary summarise(const rp_model_data *model) {
    summary sum = {0};
    for (const rp_model_part *part = model->parts; part < model->parts + model->part_count;
         part++) {
        const rp_mesh_data *mesh = &model->meshes[part->mesh];
        rp_vec3 p[3];
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            const rp_vertex *v = &mesh->vertices[mesh->indices[i]];
            require(rp_abs(rp_vec3_length(v->normal) - 1) < 1e-4f);
            require(rp_abs(rp_vec3_length(tangent_of(v)) - 1) < 1e-4f);
            require(rp_abs(rp_vec3_dot(v->normal, tangent_of(v))) < 1e-2f);
            p[i % 3] = rp_affine_point(&model->nodes[part->node].placed, v->position);
            add_corner(&sum, p[i % 3], v->uv[0].x, v->uv[0].y);
            if (mesh->topology == RP_TRIANGLES && i % 3 == 2) {
                add_face(&sum, p);
            }
        }
    }
    return sum;
}

static void summarise_node(const struct aiScene *scene, const struct aiNode *node, rp_affine above,
                           summary *sum) {
    rp_affine placed;
    memcpy(&placed, &node->mTransformation, sizeof placed);
    placed = rp_affine_after(&above, &placed);
    for (unsigned m = 0; m < node->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[m]];
        for (const struct aiFace *f = mesh->mFaces; f < mesh->mFaces + mesh->mNumFaces; f++) {
            rp_vec3 p[3];
            for (unsigned i = 0; i < f->mNumIndices; i++) {
                struct aiVector3D v = mesh->mVertices[f->mIndices[i]], uv = {0};
                uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][f->mIndices[i]] : uv;
                p[i] = rp_affine_point(&placed, rp_vec3_make(v.x, v.y, v.z));
                add_corner(sum, p[i], uv.x, uv.y);
            }
            if (f->mNumIndices == 3) {
                add_face(sum, p);
            }
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        summarise_node(scene, node->mChildren[i], placed, sum);
    }
}

/// Assimp's own reader of glTF shares no code with ours.
static void compare_with_assimp(const char *path, const rp_model_data *model) {
    const struct aiScene *scene = aiImportFile(path, aiProcess_FlipUVs);
    if (!scene) {
        print_error("%s: %s\n", path, aiGetErrorString());
    }
    require(scene);
    summary ours = summarise(model), theirs = {0};
    summarise_node(scene, scene->mRootNode, RP_AFFINE_IDENTITY, &theirs);
    double size = rp_vec3_distance(model->low, model->high);
    assert_near(ours.corners, theirs.corners, 0);
    for (size_t i = 0; i < 3; i++) {
        assert_near(ours.position[i], theirs.position[i], 1e-5 * size * ours.corners);
        assert_near(ours.facing[i], theirs.facing[i], 1e-4 * size * size);
        assert_near(ours.uv[i % 2], theirs.uv[i % 2], 1e-5 * ours.corners);
    }
    assert_int_equal(model->clip_count, scene->mNumAnimations);
    aiReleaseImport(scene);
}

static bool mentions(const char *path, const char *const *words) {
    while (*words && !strstr(path, *words)) {
        words++;
    }
    return *words != NULL;
}

TEST(every_test_model_is_imported_or_is_refused_as_it_should_be) {
    static const char *const broken[] = {
        "IndexOutOfRange/", "MissingBin/",  "RecursiveNodes/", "SchemaFailures/", "NoScene",
        "badArray",         "badExtension", "badNumber",       "badObject",       "badUint",
        "transparentTest",  "UTF16",        "empty.obj",       "malformed.obj",   NULL};
    static const char *const warned[] = {"techniqueWebGL", "Infinites",  "Morph",
                                         "maxPbr",         "spider.fbx", NULL};
    // Assimp refuses these, or keeps what we leave out.
    static const char *const uncompared[] = {"Infinites", "badString", "SceneWithoutNodes",
                                             "texcoord_crash", NULL};
    static const char *const folders[] = {TEST_MODELS "/glTF2", TEST_MODELS "/FBX",
                                          TEST_MODELS "/OBJ", TEST_MODELS "/invalid"};
    rp_arena arena = {.allocator = &t->services.allocator};
    size_t imported = 0;
    for (size_t folder = 0; folder < RP_COUNT(folders); folder++) {
        rp_paths paths = {0};
        assert_ok(rp_folder_find(&t->services, &arena, folders[folder], "", &paths));
        for (size_t i = 0; i < paths.count; i++) {
            const char *path = paths.items[i];
            rp_asset_kind kind;
            size_t stem_length;
            if (!rp_import_recognises(path, &kind, &stem_length) || kind != RP_ASSET_MODEL) {
                continue;
            }
            const rp_asset_data *asset = try_import_in(t, TEST_MODELS, path);
            if (!asset != mentions(path, broken) ||
                (asset && (t->diagnostic_count > 0) != mentions(path, warned))) {
                fail_msg("%s: %s", path, t->diagnostic_count ? t->diagnostics->message : "silent");
            }
            if (asset && folder == 0 && !mentions(path, uncompared)) {
                compare_with_assimp(path, &asset->model);
            }
            imported += asset != NULL;
            rp_asset_release(asset);
            test_forget_diagnostics(t);
        }
    }
    assert_in_range(imported, 75, 1000);
    rp_arena_free(&arena);
}

TEST(the_shared_models_are_imported_and_the_fox_has_its_rig) {
    const char *folder = getenv("REPRISE_MODELS");
    folder = folder ? folder : RP_SOURCE_FOLDER "/../shared/data/models";
    if (!rp_folder_exists(&t->services, folder)) {
        print_message("There is no %s. Set REPRISE_MODELS to run this test.\n", folder);
        skip();
    }
    static const char *const names[] = {"Fox", "alien", "cakeBirthday", "tile"};
    for (size_t i = 0; i < RP_COUNT(names); i++) {
        char path[512];
        snprintf(path, sizeof path, "%s/%s.glb", folder, names[i]);
        const rp_asset_data *asset = import_in(t, folder, path),
                            *again = import_in(t, folder, path);
        const rp_model_data *model = &asset->model;
        assert_int_equal(asset->id, again->id);
        compare_with_assimp(path, model);
        if (i == 0) {
            assert_int_equal(model->skins[model->parts->skin].joint_count, 24);
            assert_string_equal(model->clips[1].name, "Walk");
            assert_near(model->clips[1].duration, 0.708, 0.001);
            assert_near(rp_vec3_distance(model->high, model->meshes->high), 0, 0.01);
            assert_int_equal(model->textures->width, 1024);
        }
        rp_asset_release(asset);
        rp_asset_release(again);
    }
    assert_int_equal(t->diagnostic_count, 0);
}

TEST_MAIN(TEST_CASE(missing_normals_are_flat_and_missing_tangents_follow_a_mirrored_texture),
          TEST_CASE(accessors_may_be_sparse_and_quantised_and_morph_weights_are_applied),
          TEST_CASE(nodes_come_after_their_parents_and_only_those_of_the_scene_are_drawn),
          TEST_CASE(steps_stay_steps_and_a_spline_is_followed_within_half_a_millimetre),
          TEST_CASE(a_vertex_keeps_its_four_heaviest_joints),
          TEST_CASE(a_material_keeps_its_samplers_and_transforms_and_its_files_are_listed),
          TEST_CASE(a_texture_that_is_missing_broken_or_outside_the_project_is_a_chequer),
          TEST_CASE(a_fault_in_a_gltf_file_has_its_line_and_column),
          TEST_CASE(an_obj_file_brings_its_materials_and_counts_v_from_the_top),
          TEST_CASE(an_obj_files_texture_is_found_where_artists_leave_it),
          TEST_CASE(a_cut_out_texture_has_no_fringe_and_an_opaque_one_keeps_every_pixel),
          TEST_CASE(a_file_that_git_has_not_fetched_and_an_old_glb_say_what_they_are),
          TEST_CASE(an_fbx_file_comes_in_metres_with_y_up),
          TEST_CASE(every_test_model_is_imported_or_is_refused_as_it_should_be),
          TEST_CASE(the_shared_models_are_imported_and_the_fox_has_its_rig))
