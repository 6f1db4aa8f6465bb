// Models and materials that are made here, checked by their pixels. The camera looks straight at
// the origin from +Z, and a model is a square of 1 m that faces it.
#include "render/dark_studio.h"

#include "assets/affine.h"
#include "reprise/animation.h"
#include "reprise/swarm.h"

#define SQUARE "asset://./square"

/// Red and green above, and blue and a clear white below.
static const uint8_t quarters[] = {200, 0, 0,   255, 0,   200, 0,   255,
                                   0,   0, 200, 255, 200, 200, 200, 0};

/// A model for a test to change before it is added.
typedef struct draft {
    rp_vertex vertices[4];
    rp_vertex_skin weights[4];
    rp_mesh_data mesh;
    rp_material_data material;
    rp_texture_data texture;
    rp_model_node nodes[2];
    rp_model_part part;
    rp_asset_data asset;
} draft;

static rp_material_map map_of(uint32_t texture) {
    return (rp_material_map){texture, .is_pixelated = true, .transform = {1, 0, 0, 0, 1, 0}};
}

static void begin(draft *d) {
    static const uint32_t indices[] = {0, 2, 3, 0, 3, 1};
    rp_transform rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    *d = (draft){
        .mesh =
            {d->vertices, NULL, indices, 4, 6, RP_TRIANGLES, {-0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}},
        .material = {{1, 1, 1, 1},
                     .roughness = 1,
                     .normal_scale = 1,
                     .occlusion_strength = 1,
                     .alpha_cutoff = 0.5f},
        .texture = {2, 2, RP_PIXELS_RGBA8, quarters},
        .nodes = {{"root", RP_NO_INDEX, rest, RP_AFFINE_IDENTITY},
                  {"tip", 0, rest, RP_AFFINE_IDENTITY}},
        .part = {.node = 1, .skin = RP_NO_INDEX},
        .asset.model = {&d->mesh, &d->material, &d->texture, d->nodes, &d->part, .mesh_count = 1,
                        .material_count = 1, .texture_count = 1, .node_count = 2, .part_count = 1,
                        .low = {-0.5f, -0.5f, 0}, .high = {0.5f, 0.5f, 0}},
    };
    for (int i = 0; i < 4; i++) {
        rp_vec2 uv = {(float)(i & 1), (float)(i >> 1)};
        d->vertices[i] = (rp_vertex){{uv.x - 0.5f, 0.5f - uv.y, 0},
                                     {0, 0, 1},
                                     {1, 0, 0, 1},
                                     {uv, {1 - uv.x, uv.y}},
                                     {255, 255, 255, 255}};
        d->weights[i] = (rp_vertex_skin){{i < 2}, {1}};
    }
    for (int slot = 0; slot < RP_MAP_COUNT; slot++) {
        d->material.maps[slot] = map_of(RP_NO_INDEX);
    }
}

static studio *open_straight(test *t, draft *d) {
    studio *s = open_dark_studio(t);
    look_straight(s);
    begin(d);
    return s;
}

static rp_entity add_model(studio *s, const char *address, float x, float z) {
    rp_entity actor = add_mesh(s->stage, "", x, 0, z);
    rp_asset model = rp_asset_make(s->world, address);
    RP_EDIT(s->world, actor, rp_render)->model = model;
    return actor;
}

static void show(studio *s, const draft *d) {
    assert_ok(rp_assets_add(s->assets, SQUARE, &d->asset));
    shoot(s);
}

TEST(a_colour_map_is_upright_and_follows_its_set_transform_and_tint) {
    draft d;
    studio *s = open_straight(t, &d);
    rp_entity actor = add_model(s, SQUARE, 0, 0);
    d.material.is_unlit = true;
    d.material.maps[RP_MAP_COLOR] = map_of(0);
    show(s, &d);
    assert_color(at(s, -0.25f, 0.25f, 0), 200, 0, 0, 2);
    assert_color(at(s, 0.25f, 0.25f, 0), 0, 200, 0, 2);
    assert_color(at(s, 0.25f, -0.25f, 0), 200, 200, 200, 2); // Opaque, so alpha is ignored.
    d.material.maps[RP_MAP_COLOR].uv_set = 1;
    d.material.maps[RP_MAP_COLOR].transform[5] = 0.5f;
    show(s, &d);
    assert_color(at(s, 0.25f, 0.25f, 0), 0, 0, 200, 2);
    assert_color(at(s, 0.25f, -0.25f, 0), 200, 0, 0, 2);
    d.material.maps[RP_MAP_COLOR].wrap_v = RP_WRAP_CLAMP;
    for (int i = 0; i < 4; i++) {
        d.vertices[i].color[0] = 0;
    }
    RP_EDIT(s->world, actor, rp_render)->tint.g = 0.5f;
    show(s, &d);
    assert_color(at(s, -0.25f, -0.25f, 0), 0, 99, 200, 3);
    close_studio(s);
}

TEST(normal_finish_occlusion_and_emissive_maps_each_do_their_part) {
    draft d;
    studio *s = open_straight(t, &d);
    add_model(s, SQUARE, 0, 0);
    d.material.maps[RP_MAP_EMISSIVE] = map_of(0);
    d.material.emissive = rp_vec3_make(1, 0.25f, 1);
    show(s, &d);
    assert_color(at(s, 0.25f, -0.25f, 0), 200, 106, 200, 3);

    begin(&d);
    d.material.maps[RP_MAP_OCCLUSION] = map_of(0);
    rp_color grey = {0.8f, 0.8f, 0.8f, 1};
    *RP_EDIT_RESOURCE(s->world, rp_sky) = (rp_sky){grey, grey, grey, 1, 0};
    show(s, &d);
    assert_true(at(s, -0.25f, 0.25f, 0).g > 100 && at(s, 0.25f, 0.25f, 0).g < 5);
    *RP_EDIT_RESOURCE(s->world, rp_sky) = (rp_sky){0};

    // Smooth metal shows nothing of a sun that is off to the side, while the rest is lit.
    rp_entity sun = add_light(s, RP_LIGHT_DIRECTIONAL, (rp_vec3){0}, 0, 45);
    begin(&d);
    d.texture.pixels = (const uint8_t[16]){0, 255, 0, 255, 0, 0, 255, 255};
    d.material.maps[RP_MAP_METALLIC_ROUGHNESS] = map_of(0);
    d.material.metallic = 1;
    show(s, &d);
    assert_true(at(s, -0.25f, 0.25f, 0).g > 220 && at(s, 0.25f, 0.25f, 0).g < 40);

    // The quarters lean right and left above, and up and down below.
    begin(&d);
    d.texture.pixels = (const uint8_t[]){230, 128, 204, 255, 25,  128, 204, 255,
                                         128, 230, 204, 255, 128, 25,  204, 255};
    d.material.maps[RP_MAP_NORMAL] = map_of(0);
    show(s, &d);
    assert_true(at(s, -0.25f, 0.25f, 0).g > 220 && at(s, 0.25f, 0.25f, 0).g < 20);
    place(s, sun, (rp_vec3){0}, rp_vec3_make(-45, 0, 0));
    shoot(s);
    assert_true(at(s, -0.25f, -0.25f, 0).g > 220 && at(s, 0.25f, -0.25f, 0).g < 20);

    // A built-in shape has its coordinates and tangents the same way round.
    d.material.maps[RP_MAP_NORMAL].texture = RP_NO_INDEX;
    d.material.maps[RP_MAP_NORMAL].address = "asset://./bumps";
    assert_ok(rp_assets_add(s->assets, "asset://./bumps",
                            &(rp_asset_data){RP_ASSET_TEXTURE, .texture = d.texture}));
    assert_ok(rp_assets_add(s->assets, "asset://./bumpy",
                            &(rp_asset_data){RP_ASSET_MATERIAL, .material = d.material}));
    rp_asset bumpy = rp_asset_make(s->world, "asset://./bumpy");
    RP_EDIT(s->world, add_mesh(s->stage, RP_MESH_CUBE, 2, 0, 0), rp_render)->material = bumpy;
    shoot(s);
    assert_true(at(s, 1.75f, -0.25f, 0).g > 220 && at(s, 2.25f, -0.25f, 0).g < 20);
    close_studio(s);
}

TEST(only_the_front_is_drawn_whatever_mirrors_it_unless_it_is_double_sided) {
    draft d;
    studio *s = open_straight(t, &d);
    add_light(s, RP_LIGHT_DIRECTIONAL, (rp_vec3){0}, 0, 0);
    add_model(s, SQUARE, 0, 0);
    RP_EDIT(s->world, add_model(s, SQUARE, -2, 0), rp_transform)->scale.x = -1;
    place(s, add_model(s, SQUARE, 0, 0), rp_vec3_make(2, 0, 0), rp_vec3_make(0, 180, 0));
    d.material.maps[RP_MAP_COLOR] = map_of(0);
    for (int round = 0; round < 4; round++) {
        float side = round % 2 ? -1 : 1;
        d.nodes[1].rest.scale.x = d.nodes[1].placed.rows[0][0] = side;
        d.material.is_double_sided = round >= 2;
        show(s, &d);
        assert_true(at(s, -0.25f * side, 0.25f, 0).r > 200);
        assert_true(at(s, -2 + 0.25f * side, 0.25f, 0).r > 200);
        assert_int_equal(at(s, 2 + 0.25f * side, 0.25f, 0).r > 200, round >= 2);
    }
    close_studio(s);
}

TEST(a_cut_out_lets_the_view_and_the_sun_through) {
    draft d;
    studio *s = open_straight(t, &d);
    add_light(s, RP_LIGHT_DIRECTIONAL, (rp_vec3){0}, 0, -45); // Shadows fall 2 m to the right.
    add_model(s, SQUARE, 0, 2);
    RP_EDIT(s->world, add_mesh(s->stage, RP_MESH_CUBE, 0, 0, -4), rp_transform)->scale =
        rp_vec3_make(8, 8, 8);
    d.material.maps[RP_MAP_COLOR] = map_of(0);
    d.material.alpha_mode = RP_ALPHA_CUTOUT;
    show(s, &d);
    pixel wall = at(s, -2, -0.25f, 0);
    assert_true(wall.r > 150 && at(s, -0.25f, -0.25f, 2).r < 50);
    assert_color(at(s, 0.25f, -0.25f, 2), wall.r, wall.g, wall.b, 3);
    assert_color(at(s, 2.25f, -0.25f, 0), wall.r, wall.g, wall.b, 3);
    assert_color(at(s, 1.75f, -0.25f, 0), 0, 0, 0, 3);
    close_studio(s);
}

TEST(what_blends_is_drawn_from_back_to_front_whatever_its_order_or_batch) {
    draft d;
    studio *s = open_straight(t, &d);
    s->graphics.bloom = RP_TIER_LOW; // So that it is light that is blended.
    d.material.is_unlit = true;
    assert_ok(rp_assets_add(s->assets, "asset://./opaque", &d.asset));
    d.material.alpha_mode = RP_ALPHA_BLEND;
    d.material.color.a = 0.5f;
    rp_entity near = add_model(s, SQUARE, 0, 1), far = add_model(s, SQUARE, 0, -1);
    RP_EDIT(s->world, near, rp_render)->tint = (rp_color){1, 0, 0, 1};
    RP_EDIT(s->world, far, rp_render)->tint = (rp_color){0, 0, 1, 1};
    rp_entity faded = add_model(s, "asset://./opaque", 0, 0);
    RP_EDIT(s->world, faded, rp_render)->tint = (rp_color){0, 1, 0, 0.5f};
    show(s, &d);
    assert_color(at(s, 0, 0, 0), 188, 137, 99, 3); // A half, a quarter and an eighth.
    RP_EDIT(s->world, far, rp_transform)->position.z = 2;
    shoot(s);
    assert_color(at(s, 0, 0, 0), 137, 99, 188, 3);
    close_studio(s);
}

TEST(a_mesh_takes_the_component_s_material_and_what_is_missing_shows_in_the_dark) {
    draft d;
    studio *s = open_straight(t, &d);
    d.material.is_unlit = true;
    d.material.maps[RP_MAP_COLOR] = map_of(RP_NO_INDEX);
    d.material.maps[RP_MAP_COLOR].address = "asset://./no_texture";
    add_model(s, SQUARE, -2.4f, 0);
    add_model(s, "asset://./no_model", -1.2f, 0);
    rp_asset missing = rp_asset_make(s->world, "asset://./no_material");
    RP_EDIT(s->world, add_mesh(s->stage, SQUARE, 0, 0, 0), rp_render)->material = missing;
    rp_render *plain = RP_EDIT(s->world, add_mesh(s->stage, SQUARE, 1.2f, 0, 0), rp_render);
    plain->color = (rp_color){0.2f, 0.4f, 0.8f, 1};
    plain->emission = 1;
    show(s, &d);
    for (int i = 0; i < 2; i++) {
        float x = -2.4f + 1.2f * (float)i;
        pixel one = at(s, x - 0.06f, 0.06f, 0), next = at(s, x + 0.06f, 0.06f, 0);
        pixel light = one.r > next.r ? one : next, dark = one.r > next.r ? next : one;
        assert_true(light.r > 100 && light.b > 100 && light.g < 10 && dark.r < 60);
    }
    assert_color(at(s, 0, 0, 0), 137, 33, 97, 3);
    assert_color(at(s, 1.2f, 0, 0), 51, 102, 204, 3);
    assert_int_equal(t->diagnostic_count, 3);
    test_forget_diagnostics(t);
    keep_picture(s, "stand_ins");
    close_studio(s);
}

TEST(each_actor_has_its_own_pose_of_a_skin_or_of_a_node_and_a_restore_brings_it_back) {
    draft d;
    studio *s = open_straight(t, &d);
    assert_ok(rp_animation_install(s->stage.sim));
    const rp_track track = {1, RP_TRACK_POSITION,     false,
                            2, (const float[]){0, 2}, (const float[]){0, 0, 0, 0, 2, 0}};
    const rp_skin_data skin = {(const uint32_t[]){0, 1},
                               (const rp_affine[]){RP_AFFINE_IDENTITY, RP_AFFINE_IDENTITY}, 2};
    d.material.is_unlit = true;
    d.asset.model.clips = &(rp_clip_data){"rise", 2, &track, 1};
    d.asset.model.clip_count = 1;
    assert_ok(rp_assets_add(s->assets, "asset://./rigid", &d.asset));
    d.asset.model.skins = &skin;
    d.asset.model.skin_count = 1;
    d.mesh.skin = d.weights; // The upper corners follow the tip.
    d.part.skin = 0;
    const float tops[] = {1, 1.3f, 0.5f, 1}, bottoms[] = {-0.5f, -0.5f, -0.5f, 0};
    rp_entity actors[4];
    for (int i = 0; i < 4; i++) {
        actors[i] = add_model(s, i < 3 ? SQUARE : "asset://./rigid", 1.5f * (float)i - 2, 0);
    }
    assert_ok(rp_assets_add(s->assets, SQUARE, &d.asset));
    for (int i = 0; i < 4; i += 1 + (i == 1)) {
        assert_ok(rp_animation_play(s->world, actors[i], "rise", 0));
        RP_EDIT(s->world, actors[i], rp_animation)->time = tops[i] - 0.5f;
    }
    tick(s->stage);
    rp_checkpoint *early = rp_world_checkpoint(s->world);
    for (int i = 0; i < 20; i++) {
        tick(s->stage);
    }
    shoot(s);
    assert_true(at(s, -2, 1.2f, 0).g > 200);
    assert_ok(rp_world_restore(s->world, early));
    assert_ok(rp_presenter_cut(s->stage.presenter));
    shoot_again(s);
    for (int i = 0; i < 4; i++) {
        float x = 1.5f * (float)i - 2;
        assert_true(at(s, x, tops[i] - 0.05f, 0).g > 200 && at(s, x, tops[i] + 0.05f, 0).g < 5);
        assert_true(at(s, x, bottoms[i] + 0.05f, 0).g > 200 &&
                    at(s, x, bottoms[i] - 0.05f, 0).g < 5);
    }
    close_studio(s);
}

#define Leaf_FIELDS(F) F(vec3, position, {0})
RP_SWARM(Leaf, .capacity = 2, .drawn = {.position = "position", .mesh = SQUARE});

TEST(a_swarm_is_drawn_with_a_mesh_from_an_asset) {
    draft d;
    studio *s = open_straight(t, &d);
    assert_ok(rp_sim_add_swarm(s->stage.sim, &Leaf_swarm));
    RP_SWARM_SPAWN(s->world, Leaf, .position = {-1, 0, 0});
    RP_SWARM_SPAWN(s->world, Leaf, .position = {3.2f, 0, 0}); // Half out of the picture.
    rp_swarm_edit_look(RP_GET_SWARM(s->world, Leaf))->emission = 1;
    show(s, &d);
    assert_int_equal(find_ink(s).count, 2500 + 1250);
    close_studio(s);
}

TEST(a_frame_keeps_its_assets_and_the_gpu_lets_go_of_those_that_no_frame_holds) {
    draft d;
    studio *s = open_straight(t, &d);
    d.material.is_unlit = true;
    d.material.maps[RP_MAP_COLOR] = map_of(0);
    rp_entity actor = add_model(s, SQUARE, 0, 0);
    show(s, &d);
    size_t with_one = rp_count_gl_objects();
    d.material.color.r = 0; // This replaces the asset, under a frame that is drawn again.
    assert_ok(rp_assets_add(s->assets, SQUARE, &d.asset));
    rp_renderer_trim(s->window.renderer, &(rp_frame){0});
    assert_int_equal(rp_count_gl_objects(), with_one - 4);
    assert_ok(rp_renderer_draw(s->window.renderer, s->frame, RP_EFFORT_FULL));
    rp_renderer_read(s->window.renderer, (uint8_t *)s->pixels);
    assert_color(at(s, -0.25f, 0.25f, 0), 200, 0, 0, 2);
    shoot(s);
    assert_color(at(s, -0.25f, 0.25f, 0), 0, 0, 0, 2);
    assert_int_equal(rp_count_gl_objects(), with_one + 4);
    // What is only out of sight stays.
    RP_EDIT(s->world, actor, rp_transform)->position.z = 5000;
    for (int frame = 0; frame < 120; frame++) {
        shoot(s);
    }
    assert_int_equal(rp_count_gl_objects(), with_one);
    close_studio(s);
}

TEST(textures_lose_detail_beyond_their_budget_and_get_it_back) {
    enum {
        SIDE = 1024
    };
    draft d;
    studio *s = open_straight(t, &d);
    uint32_t *stripes = rp_allocate(&t->services.allocator, sizeof(uint32_t[SIDE][SIDE]));
    require(stripes);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        stripes[i] = i % 2 ? 0xffc8c8c8 : 0xff000000;
    }
    d.texture = (rp_texture_data){SIDE, SIDE, RP_PIXELS_RGBA8, stripes};
    d.material.is_unlit = true;
    d.material.maps[RP_MAP_COLOR] = map_of(0);
    d.material.maps[RP_MAP_COLOR].transform[0] = d.material.maps[RP_MAP_COLOR].transform[4] =
        2.0f / SIDE;
    add_model(s, SQUARE, 0, 0);
    show(s, &d);
    for (uint32_t budget = 2; budget <= 8; budget += 6) {
        s->graphics.texture_budget_mb = budget;
        shoot(s);
        shoot(s);
        assert_in_range(at(s, 0.25f, 0, 0).g, budget == 2 ? 95 : 198, budget == 2 ? 150 : 202);
    }
    rp_free(&t->services.allocator, stripes);
    close_studio(s);
}

TEST(drawing_fails_cleanly_whichever_allocation_fails) {
    draft d;
    studio *s = open_straight(t, &d);
    d.material.is_unlit = true;
    d.material.maps[RP_MAP_COLOR] = map_of(0);
    add_model(s, SQUARE, 0, 0);
    RP_EDIT(s->world, add_model(s, SQUARE, 2, 0), rp_render)->tint.a = 0.5f;
    assert_ok(rp_assets_add(s->assets, SQUARE, &d.asset));
    tick(s->stage);
    // What succeeds is kept, so each round has fewer left to make than the one before.
    bool failed = true;
    for (long round = 0; failed; round++) {
        test_fail_allocation(t, 1 + round / 16);
        if (rp_presenter_publish(s->stage.presenter, s->publish) == RP_OK) {
            s->frame = rp_mailbox_take(rp_presenter_mailbox(s->stage.presenter));
            rp_status status = rp_renderer_draw(s->window.renderer, s->frame, RP_EFFORT_FULL);
            assert_true(status == RP_OK || status == RP_OUT_OF_MEMORY);
        }
        failed = test_allocation_failed(t);
        test_forget_diagnostics(t);
    }
    shoot(s);
    assert_color(at(s, -0.25f, 0.25f, 0), 200, 0, 0, 2);
    close_studio(s);
}

TEST_MAIN(
    TEST_CASE(a_colour_map_is_upright_and_follows_its_set_transform_and_tint),
    TEST_CASE(normal_finish_occlusion_and_emissive_maps_each_do_their_part),
    TEST_CASE(only_the_front_is_drawn_whatever_mirrors_it_unless_it_is_double_sided),
    TEST_CASE(a_cut_out_lets_the_view_and_the_sun_through),
    TEST_CASE(what_blends_is_drawn_from_back_to_front_whatever_its_order_or_batch),
    TEST_CASE(a_mesh_takes_the_component_s_material_and_what_is_missing_shows_in_the_dark),
    TEST_CASE(each_actor_has_its_own_pose_of_a_skin_or_of_a_node_and_a_restore_brings_it_back),
    TEST_CASE(a_swarm_is_drawn_with_a_mesh_from_an_asset),
    TEST_CASE(a_frame_keeps_its_assets_and_the_gpu_lets_go_of_those_that_no_frame_holds),
    TEST_CASE(textures_lose_detail_beyond_their_budget_and_get_it_back),
    TEST_CASE(drawing_fails_cleanly_whichever_allocation_fails))
