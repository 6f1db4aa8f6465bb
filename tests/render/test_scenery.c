// Pictures of the sky, decals, fog volumes and particles.
#include "reprise/scenery.h"

#include "studio.h"

static studio *open_scenery(test *t) {
    studio *s = open_studio(t);
    assert_ok(rp_scenery_install(s->stage.sim));
    RP_EDIT_RESOURCE(s->world, rp_sky)->haze_distance = 0;
    return s;
}

static rp_entity add_white(studio *s, const char *mesh, rp_vec3 position, rp_vec3 scale) {
    rp_entity actor = add_mesh(s->stage, mesh, position.x, position.y, position.z);
    RP_EDIT(s->world, actor, rp_transform)->scale = scale;
    RP_EDIT(s->world, actor, rp_render)->color = (rp_color){1, 1, 1, 1};
    RP_EDIT(s->world, actor, rp_render)->roughness = 1;
    return actor;
}

static rp_asset add_texture(studio *s, const char *address, uint32_t width, uint32_t height,
                            rp_pixel_format format, const void *pixels) {
    rp_asset_data asset = {.kind = RP_ASSET_TEXTURE, .texture = {width, height, format, pixels}};
    assert_ok(rp_assets_add(s->assets, address, &asset));
    return rp_asset_make(s->world, address);
}

/// Red, green, blue and yellow, from the top left in reading order.
static rp_asset add_quarters(studio *s) {
    static const pixel colors[] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    pixel pixels[16][16];
    for (int i = 0; i < 256; i++) {
        pixels[i / 16][i % 16] = colors[i / 128 * 2 + i % 16 / 8];
    }
    return add_texture(s, "asset://./quarters", 16, 16, RP_PIXELS_RGBA8, pixels);
}

static void look_along(studio *s, rp_vec3 ray) {
    *RP_EDIT(s->world, s->camera, rp_transform) =
        (rp_transform){rp_vec3_scale(ray, -4), rp_quat_look(ray), {1, 1, 1}};
}

static pixel middle(const studio *s) {
    return s->pixels[HEIGHT / 2][WIDTH / 2];
}

static int brightness(pixel p) {
    return p.r + p.g + p.b;
}

TEST(the_atmosphere_goes_from_blue_through_red_to_stars) {
    studio *s = open_scenery(t);
    RP_EDIT_RESOURCE(s->world, rp_environment)->source = RP_SKY_ATMOSPHERE;
    rp_actor_spawn(s->world, &(rp_actor_desc){.archetype = "light", .id = "sun"});
    rp_string id = rp_string_make(s->world, "sun");
    rp_atmosphere *air = RP_EDIT_RESOURCE(s->world, rp_atmosphere);
    air->sun_light_id = air->moon_light_id = id;
    air->day_of_year = 80;
    air->world_north_degrees = -90;
    add_white(s, RP_MESH_PLANE, (rp_vec3){0}, (rp_vec3){20, 1, 20});
    place(s, s->camera, (rp_vec3){0, 1, 4}, (rp_vec3){10, 0, 0});
    shoot(s);
    keep_picture(s, "noon");
    assert_color(at(s, 0, 60, -100), 84, 134, 192, 12);
    assert_color(at(s, 0, 0, -3), 250, 250, 250, 12);

    RP_EDIT_RESOURCE(s->world, rp_atmosphere)->time_of_day = 17.9;
    shoot(s);
    keep_picture(s, "sunset");
    rp_vec3 sun = rp_vec3_scale(rp_atmosphere_bodies(s->world).sun, 1e5f);
    pixel glow = at(s, sun.x + 2e4f, 1.5e3f, sun.z);
    assert_true(glow.r > 220 && glow.b < glow.r - 70);
    assert_true(brightness(at(s, sun.x, sun.y, sun.z)) > brightness(glow) + 60);
    assert_in_range(brightness(at(s, 0, 0, -3)), 330, 520);

    air = RP_EDIT_RESOURCE(s->world, rp_atmosphere);
    air->time_of_day = 4.5;
    shoot(s);
    keep_picture(s, "night");
    rp_vec3 moon = rp_vec3_scale(rp_atmosphere_bodies(s->world).moon, 1e5f);
    assert_true(brightness(at(s, moon.x, moon.y, moon.z)) > 550);
    assert_in_range(brightness(at(s, 0, 0, -3)), 120, 280);
    int stars = 0, dark = 0;
    for (int i = 0; i < 20 * WIDTH; i++) {
        stars += s->pixels[i / WIDTH][i % WIDTH].r > 50;
        dark += brightness(s->pixels[i / WIDTH][i % WIDTH]) < 130;
    }
    assert_in_range(stars, 3, 200);
    assert_true(dark > 19 * WIDTH);
    close_studio(s);
}

/// Right, left, top, bottom, front and back.
static const rp_vec3 sides[6] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, -1}, {0, 0, 1}};
static const pixel side_colors[6] = {{200, 0, 0, 255},   {0, 200, 200, 255}, {0, 200, 0, 255},
                                     {200, 0, 200, 255}, {0, 0, 200, 255},   {200, 200, 0, 255}};

/// Each layout of the same cube, in cells of 16 pixels: `cells` has the side that each shows.
static rp_asset add_layout(studio *s, const char *cells, uint32_t columns) {
    uint32_t width = 16 * columns, height = 16 * (uint32_t)strlen(cells) / columns;
    pixel pixels[32 * 256];
    for (uint32_t i = 0; i < width * height; i++) {
        pixels[i] = side_colors[cells[i / width / 16 * columns + i % width / 16] - '0'];
    }
    char address[64];
    snprintf(address, sizeof address, "asset://./sky%u", columns);
    return add_texture(s, address, width, height, RP_PIXELS_RGBA8, pixels);
}

static void assert_leans_to(pixel shown, pixel color) {
    const uint8_t have[] = {shown.r, shown.g, shown.b}, want[] = {color.r, color.g, color.b};
    for (int i = 0; i < 9; i++) {
        require(want[i / 3] <= want[i % 3] || have[i / 3] > have[i % 3] + 25);
    }
}

TEST(a_skybox_of_any_layout_is_seen_mirrored_and_lights_from_the_right_sides) {
    studio *s = open_scenery(t);
    s->graphics.reflections = RP_TIER_LOW;
    RP_EDIT(s->world, add_actor(s->stage, "light", 0, 0, 0), rp_light)->enabled = false;
    RP_EDIT_RESOURCE(s->world, rp_environment)->source = RP_SKY_SKYBOX;
    rp_entity ball = add_white(s, RP_MESH_SPHERE, (rp_vec3){0}, (rp_vec3){1, 1, 1});
    rp_asset layouts[] = {add_layout(s, "22222222511440055114400533333333", 8),
                          add_layout(s, "020014050300", 4), add_layout(s, "012345", 6)};
    for (size_t i = 0; i < 6 * RP_COUNT(layouts); i++) {
        RP_EDIT_RESOURCE(s->world, rp_skybox)->primary = layouts[i / 6];
        rp_render *render = RP_EDIT(s->world, ball, rp_render);
        render->metallic = (float)(i % 2 == i / 6 % 2);
        render->roughness = 1 - render->metallic;
        look_along(s, sides[i % 6]);
        shoot(s);
        pixel ahead = side_colors[i % 6];
        assert_color(s->pixels[HEIGHT / 2][WIDTH / 2 + 35], ahead.r, ahead.g, ahead.b, 3);
        assert_leans_to(middle(s), side_colors[(i % 6) ^ 1]);
    }
    keep_picture(s, "skybox");

    RP_EDIT_RESOURCE(s->world, rp_skybox)->rotation_degrees = 90;
    RP_EDIT(s->world, ball, rp_render)->metallic = 0;
    RP_EDIT(s->world, ball, rp_render)->roughness = 1;
    look_along(s, sides[1]);
    shoot(s);
    assert_color(s->pixels[HEIGHT / 2][WIDTH / 2 + 35], 0, 0, 200, 3);
    assert_leans_to(middle(s), side_colors[5]);
    close_studio(s);
}

TEST(a_skybox_blends_takes_floats_and_has_a_stand_in) {
    studio *s = open_scenery(t);
    RP_EDIT(s->world, add_actor(s->stage, "light", 0, 0, 0), rp_light)->enabled = false;
    RP_EDIT_RESOURCE(s->world, rp_environment)->source = RP_SKY_SKYBOX;
    add_white(s, RP_MESH_PLANE, (rp_vec3){0}, (rp_vec3){1, 1, 1});
    static const uint16_t four_red[] = {0x4400, 0, 0, 0x3c00, 0x4400, 0, 0, 0x3c00};
    static const pixel blue[] = {{0, 0, 255, 255}, {0, 0, 255, 255}};
    rp_skybox wanted = {add_texture(s, "asset://./red", 2, 1, RP_PIXELS_RGBA16F, four_red),
                        add_texture(s, "asset://./blue", 2, 1, RP_PIXELS_RGBA8, blue),
                        .blend = 0.75f, .color = {1, 1, 1, 1}, .intensity = 0.5f};
    *RP_EDIT_RESOURCE(s->world, rp_skybox) = wanted;
    shoot(s);
    assert_color(s->pixels[0][0], 188, 0, 165, 3);
    assert_color(middle(s), 188, 0, 165, 6); // What is white under an even sky is lost in it.

    wanted.primary = rp_asset_make(s->world, "asset://./nothing");
    wanted.blend = 0;
    *RP_EDIT_RESOURCE(s->world, rp_skybox) = wanted;
    shoot(s);
    keep_picture(s, "skybox_missing");
    assert_contains(take_diagnostic(t, RP_CODE_MISSING_ASSET).message, "nothing");
    int magenta = 0;
    for (int x = 0; x < WIDTH; x++) {
        magenta += s->pixels[20][x].r > 120 && s->pixels[20][x].g < 40;
    }
    assert_in_range(magenta, WIDTH / 4, 3 * WIDTH / 4);
    assert_color(middle(s), 109, 109, 109, 6);
    close_studio(s);
}

TEST(a_decal_is_lit_as_the_surface_is_and_keeps_to_its_box_its_angle_and_its_order) {
    studio *s = open_scenery(t);
    place(s, add_actor(s->stage, "light", 0, 0, 0), (rp_vec3){0}, (rp_vec3){-45, 90, 0});
    add_white(s, RP_MESH_PLANE, (rp_vec3){0}, (rp_vec3){30, 1, 30});
    add_white(s, RP_MESH_CUBE, (rp_vec3){2, 1, 0}, (rp_vec3){1, 2, 1});
    shoot(s);
    pixel lit = at(s, -1, 0, 2), shaded = at(s, 0.6f, 0, 0), wall = at(s, 2, 0.3f, 0.5f);
    require(brightness(shaded) < brightness(lit) - 100);
    rp_entity decal = add_actor(s->stage, "decal", 0, 0, 0);
    RP_EDIT(s->world, decal, rp_decal)->size = (rp_vec3){14, 1, 14};
    RP_EDIT(s->world, decal, rp_decal)->color = (rp_color){1, 0, 0, 1};
    RP_EDIT(s->world, decal, rp_decal)->roughness = 1;
    shoot(s);
    assert_in_range(at(s, -1, 0, 2).r, lit.r - 6, lit.r + 6);
    assert_true(at(s, -1, 0, 2).g < lit.g / 3);
    assert_in_range(at(s, 0.6f, 0, 0).r, shaded.r - 4, shaded.r + 4);
    assert_color(at(s, 2, 0.3f, 0.5f), wall.r, wall.g, wall.b, 1);
    assert_color(at(s, 2, 2, 0), lit.r, lit.g, lit.b, 6);

    rp_asset texture = add_quarters(s);
    rp_decal *over = RP_EDIT(s->world, add_actor(s->stage, "decal", -2, 0, 1), rp_decal);
    over->texture = texture;
    over->size = (rp_vec3){2, 30, 2};
    for (int32_t inside = 0; inside < 2; inside++) {
        shoot(s);
        keep_picture(s, "decals");
        assert_leans_to(at(s, -1.5f, 0, 0.5f), (pixel){0, 1, 0, 0});
        assert_leans_to(at(s, -2.5f, 0, 1.5f), (pixel){0, 0, 1, 0});
        place(s, s->camera, (rp_vec3){-2, 3, 1.5f}, (rp_vec3){-80, 0, 0});
    }
    RP_EDIT(s->world, decal, rp_decal)->order = 1;
    shoot(s);
    assert_leans_to(at(s, -1.5f, 0, 0.5f), (pixel){1, 0, 0, 0});
    close_studio(s);
}

TEST(fog_hides_by_the_length_of_the_way_through_it) {
    studio *s = open_scenery(t);
    // With bloom, blending is linear.
    s->graphics.bloom = RP_TIER_LOW;
    RP_EDIT(s->world, add_actor(s->stage, "visual_zone", 0, 0, 0), rp_visual_zone)->bloom = 0;
    RP_EDIT_RESOURCE(s->world, rp_environment)->source = RP_SKY_SKYBOX;
    RP_EDIT_RESOURCE(s->world, rp_skybox)->intensity = 0.5f;
    RP_EDIT(s->world, add_actor(s->stage, "light", 0, 0, 0), rp_light)->enabled = false;
    rp_entity fog = add_actor(s->stage, "fog_volume", 0, 0, 0);
    rp_fog_volume black = {.size = {2, 2, 2}, .radius = 1, .density = 0.69315f};
    for (black.shape = RP_SCENERY_BOX; black.shape <= RP_SCENERY_SPHERE; black.shape++) {
        *RP_EDIT(s->world, fog, rp_fog_volume) = black;
        look_along(s, sides[4]);
        shoot(s);
        assert_color(middle(s), 99, 99, 99, 3); // Two metres, and each hides half.
        assert_color(s->pixels[0][0], 188, 188, 188, 2);
        place(s, s->camera, (rp_vec3){0, 0, 0.1f}, (rp_vec3){0});
        shoot(s);
        assert_color(middle(s), 137, 137, 137, 3);
    }
    black.shape = RP_SCENERY_BOX;
    black.height_falloff = 1;
    *RP_EDIT(s->world, fog, rp_fog_volume) = black;
    look_along(s, sides[4]);
    RP_EDIT(s->world, s->camera, rp_camera)->camera_type = RP_CAMERA_ORTHOGRAPHIC;
    RP_EDIT(s->world, s->camera, rp_camera)->ortho_size = 3;
    add_white(s, RP_MESH_CUBE, (rp_vec3){0.6f, 0, -1}, (rp_vec3){0.5f, 8, 2});
    shoot(s);
    keep_picture(s, "fog");
    assert_color(middle(s), 137, 137, 137, 3);
    assert_color(at(s, 0.6f, 0, 0), 161, 161, 161, 6); // The wall is half way through.
    assert_true(at(s, 0, -0.8f, 0).r < 115 && at(s, 0, 0.8f, 0).r > 150);
    close_studio(s);
}

TEST(particles_are_textured_add_light_and_fade_at_a_surface) {
    studio *s = open_scenery(t);
    s->graphics.effects = RP_TIER_HIGH;
    RP_EDIT_RESOURCE(s->world, rp_sky)->ambient = 0;
    RP_EDIT(s->world, add_actor(s->stage, "light", 0, 0, 0), rp_light)->enabled = false;
    rp_entity wall = add_white(s, RP_MESH_CUBE, (rp_vec3){0, 0, -3}, (rp_vec3){30, 30, 2});
    look_along(s, sides[4]);
    rp_asset texture = add_quarters(s);
    rp_entity emitter = add_actor(s->stage, "particles", 0, 0, 0);
    rp_particles one = {.is_emitting = true,
                        .burst = 1,
                        .lifetime = 100,
                        .start_size = 2,
                        .end_size = 2,
                        .start_color = {0.5f, 0.5f, 0.5f, 1},
                        .end_color = {0.5f, 0.5f, 0.5f, 1},
                        .texture = texture,
                        .softness = 1};
    *RP_EDIT(s->world, emitter, rp_particles) = one;
    shoot(s);
    assert_color(at(s, -0.5f, 0.5f, 0), 0, 0, 0, 2); // Smoke needs light.
    RP_EDIT(s->world, emitter, rp_particles)->blend = RP_PARTICLES_ADDITIVE;
    shoot(s);
    keep_picture(s, "particle");
    assert_color(at(s, -0.5f, 0.5f, 0), 128, 0, 0, 3);
    assert_color(at(s, 0.5f, -0.5f, 0), 128, 128, 0, 3);
    assert_color(at(s, 1.2f, 0, 0), 0, 0, 0, 2);
    RP_EDIT(s->world, wall, rp_transform)->position.z = -1.5f;
    shoot(s);
    assert_color(at(s, -0.5f, 0.5f, 0), 64, 0, 0, 3);
    RP_EDIT(s->world, wall, rp_transform)->position.z = -0.5f;
    shoot(s);
    assert_color(at(s, -0.5f, 0.5f, 0), 0, 0, 0, 2);
    close_studio(s);
}

TEST(a_zone_s_haze_covers_things_and_the_horizon_alike) {
    studio *s = open_scenery(t);
    add_white(s, RP_MESH_CUBE, (rp_vec3){0, 0, -200}, (rp_vec3){40, 40, 1});
    look_along(s, sides[4]);
    rp_visual_zone *zone =
        RP_EDIT(s->world, add_actor(s->stage, "visual_zone", 0, 0, 0), rp_visual_zone);
    zone->haze_distance = 5;
    zone->haze_color = (rp_color){0.2f, 0.6f, 0.2f, 1};
    shoot(s);
    assert_color(middle(s), 51, 153, 51, 3);
    assert_color(s->pixels[HEIGHT / 2 - 10][20], 51, 153, 51, 3);
    close_studio(s);
}

TEST_MAIN(TEST_CASE(the_atmosphere_goes_from_blue_through_red_to_stars),
          TEST_CASE(a_skybox_of_any_layout_is_seen_mirrored_and_lights_from_the_right_sides),
          TEST_CASE(a_skybox_blends_takes_floats_and_has_a_stand_in),
          TEST_CASE(a_decal_is_lit_as_the_surface_is_and_keeps_to_its_box_its_angle_and_its_order),
          TEST_CASE(fog_hides_by_the_length_of_the_way_through_it),
          TEST_CASE(particles_are_textured_add_light_and_fade_at_a_surface),
          TEST_CASE(a_zone_s_haze_covers_things_and_the_horizon_alike))
