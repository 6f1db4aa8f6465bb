// Sprites, world text and debug lines, by their pixels and by what frames hold.
#include "render/studio.h"
#include "reprise/flats.h"

#define SHEET "asset://./sheet"
#define V rp_vec3_make

// Its four frames, of 2 by 2 texels: red, green, blue, and white that is clear on the right.
#define R 0xff0000c8
#define G 0xff00c800
#define B 0xffc80000
#define W 0xffc8c8c8
static const uint32_t sheet[] = {R, R, G, G, R, R, G, G, B, B, W, 0x40c8c8c8, B, B, W, 0x40c8c8c8};

#define assert_red(shown) assert_color(shown, 200, 0, 0, 8)
#define assert_green(shown) assert_color(shown, 0, 200, 0, 8)
#define assert_blue(shown) assert_color(shown, 0, 0, 200, 8)
#define assert_black(shown) assert_color(shown, 0, 0, 0, 8)

static rp_sprite *add_sprite(studio *s, float x, float y, float z) {
    rp_sprite *sprite = RP_ADD(s->world, add_actor(s->stage, NULL, x, y, z), rp_sprite);
    require(sprite);
    return sprite;
}

static rp_sprite *add_frame(studio *s, float x, float y, float z, uint32_t frame) {
    rp_asset texture = rp_asset_make(s->world, SHEET);
    rp_sprite *sprite = add_sprite(s, x, y, z);
    sprite->texture = texture;
    sprite->columns = sprite->rows = 2;
    sprite->frame = frame;
    sprite->pixels_per_metre = 1;
    sprite->is_pixelated = true;
    return sprite;
}

/// Its camera looks along -Z at a black wall, and sees 16 by 9 m at the origin.
static studio *open_flat_studio(test *t, bool orthographic) {
    studio *s = open_studio(t);
    assert_ok(rp_flats_install(s->stage.sim));
    assert_ok(rp_assets_add(
        s->assets, SHEET,
        &(rp_asset_data){RP_ASSET_TEXTURE, .texture = {4, 4, RP_PIXELS_RGBA8, sheet}}));
    place(s, s->camera, V(0, 0, 9), V(0, 0, 0));
    rp_camera *camera = RP_EDIT(s->world, s->camera, rp_camera);
    camera->camera_type = orthographic ? RP_CAMERA_ORTHOGRAPHIC : RP_CAMERA_PERSPECTIVE;
    camera->ortho_size = 9;
    camera->fov = 53.13f;
    RP_EDIT_RESOURCE(s->world, rp_sky)->haze_distance = 0;
    rp_sprite *wall = add_sprite(s, 0, 0, -5);
    wall->size = (rp_vec2){100, 100};
    wall->color = (rp_color){0, 0, 0, 1};
    wall->is_cutout = true;
    wall->order = -100;
    return s;
}

TEST(a_sprite_shows_its_frame_at_its_size_about_its_pivot) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        studio *s = open_flat_studio(t, orthographic);
        add_frame(s, -6, 3, 0, 0);
        add_frame(s, -3, 3, 0, 5)->is_pixelated = false;
        add_frame(s, 0, 3, 0, 2)->pivot = (rp_vec2){0, 1};
        rp_sprite *whole = add_frame(s, -5, -1, 0, 0);
        whole->columns = whole->rows = 1;
        whole->flip_x = true;
        rp_sprite *strip = add_frame(s, 2, -1, 0, 0);
        strip->rows = strip->columns = 1;
        strip->region = (rp_vec4){0, 1, 1, 2};
        strip->size.y = 4;
        strip->flip_y = true;
        add_frame(s, 6, 3, 0, 3)->color = (rp_color){1, 1, 0, 1};
        shoot(s);
        keep_picture(s, "sprites");
        assert_red(at(s, -6.9f, 3.9f, 0));
        assert_black(at(s, -7.1f, 3.9f, 0));
        assert_green(at(s, -3.9f, 2.1f, 0)); // No neighbour bleeds in, though it is filtered.
        assert_blue(at(s, 1.9f, 3.1f, 0));
        assert_black(at(s, -0.1f, 3.1f, 0));
        assert_black(at(s, 1, 2.9f, 0));
        assert_green(at(s, -6, 0, 0));
        assert_blue(at(s, -4, -2, 0));
        assert_blue(at(s, 2.9f, 0.9f, 0));
        assert_red(at(s, 1.1f, -2.9f, 0));
        assert_black(at(s, 3.1f, 0, 0));
        assert_color(at(s, 5.5f, 3, 0), 200, 200, 0, 8);
        assert_in_range(at(s, 6.5f, 3, 0).r, 40, 120);
        close_studio(s);
    }
}

TEST(order_comes_before_distance_and_solid_things_hide_sprites) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        studio *s = open_flat_studio(t, orthographic);
        add_frame(s, -5, 2, 0.1f, 0);
        add_frame(s, -5, 2, 0, 1);
        add_frame(s, -2, 2, 0.1f, 0);
        add_frame(s, -2, 2, 0, 1)->order = 1;
        // In one plane, whichever of them are cut out.
        for (uint32_t i = 0; i < 4; i++) {
            rp_sprite *upper = add_frame(s, 3 * (float)i - 5, -2, 0, 2);
            upper->order = 3;
            upper->is_cutout = i & 1;
            rp_sprite *lower = add_frame(s, 3 * (float)i - 4.63f, -2.21f, 0, 0);
            lower->order = 2;
            lower->is_cutout = i & 2;
        }
        add_frame(s, 2, 2, 0.1f, 3)->is_cutout = true;
        add_frame(s, 2, 2, 0, 0);
        add_frame(s, 5, 2, -1, 0)->order = 9;
        add_mesh(s->stage, RP_MESH_CUBE, 5, 2, -0.75f);
        shoot(s);
        keep_picture(s, "sprite_order");
        assert_red(at(s, -5, 2, 0));
        assert_green(at(s, -2, 2, 0));
        for (int i = 0; i < 4 * 9; i++) {
            assert_blue(at(s, (float)(i % 4 * 3 - 5) + 0.01f * (float)i, -2, 0));
        }
        assert_color(at(s, 1.5f, 2, 0), 200, 200, 200, 8);
        assert_red(at(s, 2.5f, 2, 0));
        assert_true(at(s, 5, 2, -0.25f).b > 60);
        close_studio(s);
    }
}

TEST(billboards_turn_to_the_camera_and_only_lit_sprites_take_light) {
    studio *s = open_flat_studio(t, true);
    place(s, s->camera, V(4, 4, 0), V(-45, 90, 0));
    add_frame(s, 0, 0, 3, 0);
    add_frame(s, 0, 0, 0, 1)->billboard = RP_BILLBOARD_FULL;
    add_frame(s, 0, 0, -3, 2)->billboard = RP_BILLBOARD_UPRIGHT;
    rp_sprite *lit = add_frame(s, 0, 0, 6, 1);
    lit->billboard = RP_BILLBOARD_FULL;
    lit->is_lit = true;
    RP_EDIT_RESOURCE(s->world, rp_sky)->ambient = 0;
    rp_entity sun = add_actor(s->stage, "light", 0, 0, 0);
    place(s, sun, V(0, 0, 0), V(-45, 90, 0));
    RP_EDIT(s->world, sun, rp_light)->intensity = 0.3f;
    shoot(s);
    keep_picture(s, "billboards");
    assert_true(at(s, 0, 0, 3).g > 60);
    assert_green(at(s, -0.65f, 0.65f, 0.9f));
    assert_blue(at(s, 0, 0.9f, -3.9f));
    assert_true(at(s, -0.65f, 0.65f, -3).g > 60);
    assert_in_range(at(s, 0, 0, 6).g, 70, 150);
    close_studio(s);
}

TEST(a_missing_texture_is_a_chequer_and_nonsense_in_fields_does_no_harm) {
    studio *s = open_flat_studio(t, false);
    rp_asset gone = rp_asset_make(s->world, "asset://./gone");
    rp_sprite *missing = add_sprite(s, 0, 0, 0);
    missing->texture = gone;
    missing->size.x = 4;
    for (size_t offset = offsetof(rp_sprite, region); offset < sizeof(rp_sprite); offset += 4) {
        const uint32_t words[] = {0x7fc00000, 0x7f800000, 0xff7fffff, 0};
        for (size_t i = 0; i < RP_COUNT(words); i++) {
            rp_sprite *odd = add_frame(s, 500, 0, -8, 0);
            bool is_flags = offset >= offsetof(rp_sprite, is_pixelated) ||
                            offset == offsetof(rp_sprite, flip_x);
            memcpy((char *)odd + (is_flags ? offsetof(rp_sprite, order) : offset), &words[i], 4);
        }
    }
    shoot(s);
    shoot(s);
    assert_color(at(s, -1.75f, 1.75f, 0), 240, 0, 240, 12);
    assert_color(at(s, -1.25f, 1.75f, 0), 48, 0, 48, 8);
    assert_contains(take_diagnostic(t, RP_CODE_MISSING_ASSET).message, "gone");
    assert_int_equal(t->diagnostic_count, 0);
    close_studio(s);
}

TEST(more_sprites_than_a_batch_are_drawn_and_those_out_of_view_are_left_out) {
    studio *s = open_flat_studio(t, true);
    for (int i = 0; i < 100 * 45; i++) {
        int row = i / 100;
        add_frame(s, (float)(i % 100) / 5 - 7.9f, (float)row / 5 - 4.4f, 0, 1)->size.x = 0.2f;
    }
    shoot(s);
    assert_in_range(s->frame->flats.items.count, 80 * 45, 82 * 45);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_green(s->pixels[i / WIDTH][i % WIDTH]);
    }
    close_studio(s);
}

/// Of the pixels in which red is bright.
typedef struct ink {
    int count, left, top, right, bottom;
} ink;

static ink find_ink(const studio *s) {
    ink found = {0, WIDTH, HEIGHT, 0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (s->pixels[y][x].r > 128) {
                found = (ink){found.count + 1, RP_MIN(found.left, x), RP_MIN(found.top, y),
                              RP_MAX(found.right, x), RP_MAX(found.bottom, y)};
            }
        }
    }
    return found;
}

TEST(text_is_sized_aligned_wrapped_and_hidden_unless_it_is_on_top) {
    studio *s = open_flat_studio(t, true);
    rp_entity label = add_actor(s->stage, NULL, 0, 0, 0);
    rp_string words = rp_string_make(s->world, "Höhle Ω");
    rp_world_text *text = RP_ADD(s->world, label, rp_world_text);
    text->text = words;
    text->size = 2;
    shoot(s);
    keep_picture(s, "world_text");
    ink centred = find_ink(s);
    assert_in_range(centred.bottom - centred.top, 22, 32);
    assert_in_range(centred.left + centred.right, WIDTH - 6, WIDTH + 6);
    assert_in_range(centred.top + centred.bottom, HEIGHT - 6, HEIGHT + 6);

    text = RP_EDIT(s->world, label, rp_world_text);
    text->pivot = (rp_vec2){0, 0};
    text->width = 6;
    shoot(s);
    ink wrapped = find_ink(s);
    assert_in_range(wrapped.left, WIDTH / 2, WIDTH / 2 + 6);
    assert_in_range(wrapped.bottom, HEIGHT / 2 + 66, HEIGHT / 2 + 80);
    assert_in_range(wrapped.count, centred.count * 9 / 10, centred.count * 11 / 10);

    rp_sprite *screen = add_frame(s, 0, 0, 1, 1);
    screen->is_cutout = true;
    screen->size.x = 20;
    shoot(s);
    assert_int_equal(find_ink(s).count, 0);
    RP_EDIT(s->world, label, rp_world_text)->is_on_top = true;
    shoot(s);
    keep_picture(s, "world_text_on_top");
    assert_in_range(find_ink(s).count, wrapped.count * 9 / 10, wrapped.count * 11 / 10);
    const pixel *outline = &s->pixels[HEIGHT / 2 + 20][WIDTH / 2];
    while (outline[1].r < 128 && outline[0].g > 100) {
        outline++;
    }
    assert_in_range(outline->g, 0, 100);
    close_studio(s);
}

// clang-format off
#define Scribe_FIELDS(F) F(f32, seconds, 0) F(bool, in_frames, false)
RP_COMPONENT(Scribe);
// clang-format on

static void scribble(rp_context *cx, Scribe *self) {
    rp_debug_line(cx->world, V((float)cx->tick, 0, 0), V(0, 1, 0),
                  &(rp_debug_style){.seconds = self->seconds});
}

static void scribble_on_frame(rp_frame_context *cx, const Scribe *self) {
    if (self->in_frames) {
        rp_debug_line(cx->world, V(-1, 0, 0), V(0, 1, 0), &(rp_debug_style){.seconds = 9});
    }
}
RP_BEHAVIOUR(Scribe, .update = scribble, .frame = scribble_on_frame);

static stage open_scribe(test *t, Scribe scribe, rp_entity *actor) {
    stage s = open_stage(t);
    assert_ok(rp_flats_install(s.sim));
    assert_ok(rp_sim_add_behaviour(s.sim, &Scribe_behaviour));
    *actor = add_actor(s, "camera", 0, 0, 0);
    *RP_ADD(s.world, *actor, Scribe) = scribe;
    return s;
}

static void tick_times(stage s, int count) {
    for (int i = 0; i < count; i++) {
        tick(s);
    }
}

TEST(a_debug_line_lasts_for_its_tick_its_time_or_its_frame) {
    rp_entity actor;
    stage s = open_scribe(t, (Scribe){0}, &actor);
    tick_times(s, 3);
    for (int i = 0; i < 2; i++) {
        const rp_frame_flats *flats = &publish(s, 1)->flats;
        require(flats->lines.count == 1);
        assert_near(flats->lines.items[0].from.x, 2);
    }
    RP_EDIT(s.world, actor, Scribe)->in_frames = true;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(publish(s, 1)->flats.lines.count, 2);
    }
    *RP_EDIT(s.world, actor, Scribe) = (Scribe){.seconds = 0.25f};
    tick_times(s, 40);
    assert_int_equal(publish(s, 1)->flats.lines.count, 15);
    close_stage(s);
}

TEST(debug_lines_change_no_hash_and_a_repeated_tick_does_not_double_them) {
    rp_entity actor;
    stage s = open_scribe(t, (Scribe){.seconds = 60, .in_frames = true}, &actor);
    tick_times(s, 4);
    rp_checkpoint *middle = rp_world_checkpoint(s.world);
    tick_times(s, 6);
    uint64_t hash = rp_world_hash(s.world);
    rp_debug_sphere(s.world, V(0, 0, 0), 1, NULL);
    assert_int_equal(rp_world_hash(s.world), hash);
    assert_ok(rp_world_restore(s.world, middle));
    assert_int_equal(publish(s, 1)->flats.lines.count, 4 + 1);
    tick_times(s, 6);
    assert_int_equal(publish(s, 1)->flats.lines.count, 10 + 1);
    assert_int_equal(rp_world_hash(s.world), hash);

    for (int i = 0; i < 70000; i++) {
        rp_debug_line(s.world, V(0, 0, 0), V(1, 0, 0), NULL);
    }
    assert_contains(take_diagnostic(t, RP_CODE_LIMIT_EXCEEDED).message, "65536");
    assert_int_equal(t->diagnostic_count, 0);
    rp_checkpoint_destroy(middle);
    close_stage(s);
}

/// The brightest of each channel within a pixel or so.
static pixel around(const studio *s, float x, float y, float z) {
    pixel most = {0};
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        pixel p = at(s, x + 0.04f * (float)(i % 3 - 1), y + 0.04f * (float)(row - 1), z);
        most = (pixel){RP_MAX(most.r, p.r), RP_MAX(most.g, p.g), RP_MAX(most.b, p.b), 255};
    }
    return most;
}

TEST(debug_shapes_are_drawn_where_they_are_even_from_behind_the_camera) {
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        studio *s = open_flat_studio(t, orthographic);
        tick(s->stage);
        rp_debug_style red = {.color = {0.784f, 0, 0, 1}}, on_top = red;
        on_top.is_on_top = true;
        rp_transform box = {{-5, 2, 0}, rp_quat_from_euler(V(0, 0, 90)), {2, 4, 1}};
        rp_debug_box(s->world, box, &red);
        rp_debug_sphere(s->world, V(5, 2, 0), 1.5f, &red);
        rp_debug_arrow(s->world, V(-7, -2, 0), V(-4, -3, 0), &red);
        rp_debug_axes(s->world, rp_transform_at(V(0, 2, 0)), NULL);
        rp_debug_line(s->world, V(2, -2, 0), V(4, -4, 20), &red);
        rp_debug_line(s->world, V(-1, 0, -6), V(1, 0, -6), &red);
        rp_debug_line(s->world, V(-1, -1, -6), V(1, -1, -6), &on_top);
        rp_debug_line(s->world, V(0, 0, 0), V(NAN, 0, 0), &red);
        shoot_again(s);
        keep_picture(s, orthographic ? "debug_flat" : "debug");
        assert_red(around(s, -7, 2, 0.5f));
        assert_red(around(s, -5, 3, -0.5f));
        assert_black(around(s, -5, 2, 0));
        assert_red(around(s, 6.06f, 3.06f, 0));
        assert_red(around(s, -5.5f, -2.5f, 0));
        assert_true(around(s, 0.7f, 2, 0).r > 200 && around(s, 0, 2.7f, 0).g > 200);
        assert_red(around(s, 2.2f, -2.2f, 2));
        assert_black(around(s, 0, 0, -6));
        assert_red(around(s, 0, -1, -6));
        close_studio(s);
    }
}

TEST_MAIN(TEST_CASE(a_sprite_shows_its_frame_at_its_size_about_its_pivot),
          TEST_CASE(order_comes_before_distance_and_solid_things_hide_sprites),
          TEST_CASE(billboards_turn_to_the_camera_and_only_lit_sprites_take_light),
          TEST_CASE(a_missing_texture_is_a_chequer_and_nonsense_in_fields_does_no_harm),
          TEST_CASE(more_sprites_than_a_batch_are_drawn_and_those_out_of_view_are_left_out),
          TEST_CASE(text_is_sized_aligned_wrapped_and_hidden_unless_it_is_on_top),
          TEST_CASE(a_debug_line_lasts_for_its_tick_its_time_or_its_frame),
          TEST_CASE(debug_lines_change_no_hash_and_a_repeated_tick_does_not_double_them),
          TEST_CASE(debug_shapes_are_drawn_where_they_are_even_from_behind_the_camera))
