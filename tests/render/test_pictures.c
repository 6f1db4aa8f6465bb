// Frames made by hand, drawn with no display, and checked by their pixels.
#include "present/canvas.h"
#include "present/view.h"
#include "sdl/window.h"

#include "support/test.h"

#include <epoxy/gl.h>
#include <stdlib.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
};

typedef struct pixel {
    uint8_t r, g, b, a;
} pixel;

typedef struct studio {
    const rp_allocator *allocator;
    rp_window window;
    rp_frame frame;
    rp_canvas canvas;
    pixel pixels[HEIGHT][WIDTH];
} studio;

static void set_sun(studio *s, float pitch, float yaw) {
    rp_quat rotation = rp_quat_from_euler(rp_vec3_make(pitch, yaw, 0));
    s->frame.sun =
        (rp_frame_light){rp_vec3_scale(rp_quat_forward(rotation), -1), 0, {1, 1, 1, 1}, 1};
    s->frame.has_shadows = true;
    s->frame.shadow_view = (rp_view){{0, 0, 0}, rotation, true, {28, 28}, -168, 56};
}

/// Looks down on the origin from +Z, under a black sky, with the sun shining towards +X.
static studio *open_studio(test *t) {
    studio *s = RP_NEW(&t->services.allocator, studio);
    require(s && rp_window_open_offscreen(&t->services, &s->window) == RP_OK);
    s->allocator = &t->services.allocator;
    s->canvas = (rp_canvas){.allocator = s->allocator, .frame = &s->frame};
    s->frame.width = WIDTH;
    s->frame.height = HEIGHT;
    s->frame.camera = (rp_view){
        {0, 6, 6}, rp_quat_from_euler(rp_vec3_make(-45, 0, 0)), false, {0.8f, 0.45f}, 0.1f, 100};
    set_sun(s, -45, -90);
    return s;
}

static void close_studio(studio *s) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    rp_window_close(&s->window);
    rp_frame_free(s->allocator, &s->frame);
    rp_free(s->allocator, s);
}

/// A white matt instance.
static rp_drawn_instance *add(studio *s, rp_mesh_shape shape, rp_passes passes, rp_vec3 at,
                              float size) {
    rp_instances *list = &s->frame.instances[shape][passes];
    rp_drawn_instance instance = {.transform = {at, {0, 0, 0, 1}, {size, size, size}},
                                  .color = {255, 255, 255, 255},
                                  .roughness = 255};
    require(RP_ARRAY_PUSH(s->allocator, list, instance));
    return &list->items[list->count - 1];
}

static void add_floor(studio *s) {
    add(s, RP_MESH_SHAPE_PLANE, RP_PASSES_BOTH, rp_vec3_make(0, 0, 0), 50);
}

static void shoot(studio *s, rp_effort quality) {
    assert_ok(rp_renderer_draw(s->window.renderer, &s->frame, quality));
    rp_renderer_read(s->window.renderer, (uint8_t *)s->pixels);
}

static pixel at(const studio *s, float x, float y, float z) {
    rp_vec2 p;
    require(rp_view_project(&s->frame.camera, rp_vec3_make(x, y, z), &p));
    int column = (int)((1 + p.x) * WIDTH / 2), row = (int)((1 - p.y) * HEIGHT / 2);
    require(column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT);
    return s->pixels[row][column];
}

static bool is_near(pixel p, int r, int g, int b) {
    return abs(p.r - r) <= 3 && abs(p.g - g) <= 3 && abs(p.b - b) <= 3 && p.a == 255;
}

typedef struct ink {
    int count, left, top, right, bottom;
} ink;

/// Where the picture is bright.
static ink find_ink(const studio *s) {
    ink found = {0, WIDTH, HEIGHT, 0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (s->pixels[y][x].r > 127) {
                found = (ink){found.count + 1, RP_MIN(found.left, x), RP_MIN(found.top, y),
                              RP_MAX(found.right, x + 1), RP_MAX(found.bottom, y + 1)};
            }
        }
    }
    return found;
}

static ink shoot_text(studio *s, rp_text_style style, const char *text) {
    rp_frame_clear(&s->frame);
    rp_canvas_text(&s->canvas, style, text);
    shoot(s, RP_EFFORT_FAST);
    return find_ink(s);
}

TEST(the_sun_lights_the_faces_towards_it_and_casts_shadows_at_every_quality) {
    studio *s = open_studio(t);
    add_floor(s);
    rp_drawn_instance *cube = add(s, RP_MESH_SHAPE_CUBE, RP_PASSES_BOTH, rp_vec3_make(0, 1, 0), 2);
    cube->color[1] = cube->color[2] = 0;
    add(s, RP_MESH_SHAPE_CUBE, RP_PASSES_VIEW, rp_vec3_make(-4, 0.5f, 2), 1);
    add(s, RP_MESH_SHAPE_SPHERE, RP_PASSES_SHADOW, rp_vec3_make(1, 1, 3), 1);
    for (int quality = 0; quality < RP_EFFORT_COUNT; quality++) {
        shoot(s, quality);
        assert_true(at(s, 0, 2, 0).r > 220 && at(s, 0, 2, 0).g < 40); // The cube's top.
        assert_true(at(s, 0, 1, 1).r < 20);                           // Its side, edge on.
        assert_true(at(s, 2.2f, 0, 0).g < 20);                        // Its shadow,
        assert_true(at(s, 3.5f, 0, 0).g > 220);                       // which ends at x = 3.
        assert_true(at(s, -3, 0, 2.2f).g > 220); // An instance for the view only has no shadow,
        assert_true(at(s, 2, 0, 3).g < 20);      // and one for shadows only has one,
        assert_true(at(s, 1, 1, 3).g > 220 && at(s, 1.1f, 0.8f, 3).g > 220); // but is not seen.
    }
    close_studio(s);
}

TEST(a_floor_does_not_shadow_itself_however_low_the_sun) {
    studio *s = open_studio(t);
    add_floor(s);
    const float pitches[] = {-90, -60, -30, -8};
    for (size_t i = 0; i < 2 * RP_COUNT(pitches); i++) {
        rp_effort quality = i % 2 ? RP_EFFORT_FAST : RP_EFFORT_FULL;
        set_sun(s, pitches[i / 2], 37);
        shoot(s, quality);
        pixel shadowed[HEIGHT][WIDTH];
        memcpy(shadowed, s->pixels, sizeof shadowed);
        s->frame.has_shadows = false;
        shoot(s, quality);
        assert_true(at(s, 0, 0, 0).r > 80);
        assert_true(memcmp(shadowed, s->pixels, sizeof shadowed) == 0);
    }
    close_studio(s);
}

TEST(each_mesh_has_its_stated_size_even_with_a_negative_scale) {
    studio *s = open_studio(t);
    s->frame.camera = (rp_view){{0, 0, 5}, {0, 0, 0, 1}, true, {3.2f, 1.8f}, 0, 10};
    const int areas[] = {2500, 1963, 4463, 2500, 1250}, heights[] = {50, 50, 100, 50, 50};
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        rp_frame_clear(&s->frame);
        rp_drawn_instance *instance = add(s, shape, RP_PASSES_VIEW, rp_vec3_make(0, 0, 0), 1);
        instance->emission = 255;
        instance->transform.scale.x = -1;
        if (shape == RP_MESH_SHAPE_PLANE) {
            instance->transform.rotation = rp_quat_from_euler(rp_vec3_make(90, 0, 0));
        }
        // Its edges would pass through the centres of pixels. Moved, one tip misses them.
        if (shape == RP_MESH_SHAPE_GEM) {
            instance->transform.position = rp_vec3_make(0.006f, 0, 0);
        }
        shoot(s, RP_EFFORT_FAST);
        ink found = find_ink(s);
        int lost = shape == RP_MESH_SHAPE_GEM;
        assert_int_equal(found.right - found.left, 50 - lost);
        assert_int_equal(found.bottom - found.top, heights[shape]);
        assert_in_range(found.count, areas[shape] - 40, areas[shape] + 40);
    }
    close_studio(s);
}

TEST(a_point_light_reaches_as_far_as_its_range_and_a_stand_in_shows_in_the_dark) {
    studio *s = open_studio(t);
    s->frame.sun.intensity = 0;
    s->frame.lights[0] = (rp_frame_light){{-3, 1, 0}, 3, {0, 1, 0, 1}, 2};
    s->frame.lights[1] = (rp_frame_light){{3, 1, 0}, 3, {0, 0, 1, 1}, 2};
    s->frame.light_count = 2;
    add_floor(s);
    add(s, RP_MESH_SHAPE_CUBE, RP_PASSES_BOTH, rp_vec3_make(0, 0.5f, 3), 1)->stand_in = 255;
    shoot(s, RP_EFFORT_FAST);
    assert_true(at(s, -3, 0, 0).g > 180 && at(s, -3, 0, 0).b < 5);
    assert_true(at(s, 3, 0, 0).b > 180 && at(s, 3, 0, 0).g < 5);
    assert_true(is_near(at(s, 0, 0, 0), 0, 0, 0));
    pixel one = at(s, -0.125f, 1, 3.125f), next = at(s, 0.125f, 1, 3.125f);
    pixel light = one.r > next.r ? one : next, dark = one.r > next.r ? next : one;
    assert_true(light.r > 100 && light.b > 100 && light.g < 10 && dark.r < 40);
    close_studio(s);
}

TEST(the_sky_has_its_given_colours_and_far_things_fade_into_the_horizon) {
    studio *s = open_studio(t);
    s->frame.sun.intensity = 0;
    s->frame.sky = (rp_frame_sky){{0.2f, 0.4f, 0.8f, 1}, {1, 0.6f, 0.2f, 1}, {0, 0.2f, 0, 1}, 0, 5};
    s->frame.camera = (rp_view){{0, 0, 0}, {0, 0, 0, 1}, false, {0.08f, 0.045f}, 0.1f, 1000};
    add(s, RP_MESH_SHAPE_CUBE, RP_PASSES_VIEW, rp_vec3_make(10, 0, -200), 4);
    shoot(s, RP_EFFORT_FAST);
    assert_true(is_near(at(s, 0, 0, -1), 255, 153, 51));
    assert_true(is_near(at(s, 10, 0, -200), 255, 153, 51));
    s->frame.sky.haze_distance = 0;
    shoot(s, RP_EFFORT_FAST);
    assert_true(is_near(at(s, 10, 0, -200), 0, 0, 0));
    s->frame.camera.rotation = rp_quat_from_euler(rp_vec3_make(90, 0, 0));
    shoot(s, RP_EFFORT_FAST);
    assert_true(is_near(at(s, 0, 1, 0), 51, 102, 204));
    s->frame.camera.rotation = rp_quat_from_euler(rp_vec3_make(-90, 0, 0));
    shoot(s, RP_EFFORT_FAST);
    assert_true(is_near(at(s, 0, -1, 0), 0, 51, 0));
    close_studio(s);
}

TEST(rectangles_have_round_corners_and_blend_in_order) {
    studio *s = open_studio(t);
    rp_rectangle box = {.anchor = RP_ANCHOR_BOTTOM_RIGHT,
                        .offset = {-40, -80},
                        .size = {400, 200},
                        .radius = 60,
                        .color = {1, 0, 0, 1}};
    rp_canvas_rectangle(&s->canvas, box);
    box.color = (rp_color){1, 1, 0, 0.5f};
    rp_canvas_rectangle(&s->canvas, box);
    shoot(s, RP_EFFORT_HALF);
    ink found = find_ink(s);
    assert_true(found.left == 210 && found.top == 110 && found.right == 310 && found.bottom == 160);
    assert_true(is_near(s->pixels[135][260], 255, 128, 0));
    assert_true(is_near(s->pixels[111][211], 0, 0, 0));
    close_studio(s);
}

TEST(text_is_aligned_sized_and_broken_into_lines) {
    studio *s = open_studio(t);
    rp_text_style style = {.anchor = RP_ANCHOR_CENTER, .size = 160};
    ink one = shoot_text(s, style, "HOH");
    assert_in_range(one.left + one.right, WIDTH - 2, WIDTH + 2);
    assert_in_range(one.top + one.bottom, HEIGHT - 3, HEIGHT + 3);
    assert_in_range(one.bottom - one.top, 24, 28);
    assert_true(is_near(s->pixels[HEIGHT / 2][WIDTH / 2], 0, 0, 0)); // The hole in the O.
    ink two = shoot_text(s, style, "HOH\nHOH");
    assert_int_equal(two.count, 2 * one.count);
    assert_int_equal(two.top, one.top - 20);
    style.align = RP_ANCHOR_BOTTOM_RIGHT;
    ink aligned = shoot_text(s, style, "HOH");
    assert_in_range(aligned.right, WIDTH / 2 - 5, WIDTH / 2);
    assert_int_equal(aligned.bottom, one.bottom - 20);
    close_studio(s);
}

TEST(text_is_utf8_and_goes_on_when_the_atlas_is_full) {
    studio *s = open_studio(t);
    rp_text_style style = {.size = 160};
    // A Cyrillic en and a Greek omicron look just like the Latin letters.
    ink latin = shoot_text(s, style, "HO"), others = shoot_text(s, style, "\u041d\u039f");
    assert_true(latin.count > 500);
    assert_int_equal(others.count, latin.count);
    ink broken = shoot_text(s, style, "\xff\xe2\x82H\xc0\x80");
    assert_int_equal(broken.count, shoot_text(s, style, "\ufffd\ufffdH\ufffd").count);

    rp_frame_clear(&s->frame);
    rp_canvas_text(&s->canvas, style, "H");
    rp_text_style dark = {.anchor = RP_ANCHOR_CENTER, .color = {0, 0, 1, 1}, .shadow = true};
    for (int character = 0x100; character < 0x340; character++) {
        rp_canvas_format(&s->canvas, dark, "%c%c", 0xc0 | character >> 6, 0x80 | (character & 63));
    }
    rp_canvas_text(&s->canvas, style, "HO");
    shoot(s, RP_EFFORT_FAST);
    assert_in_range(find_ink(s).count, latin.count, latin.count + 60);
    close_studio(s);
}

TEST(a_picture_too_large_for_the_driver_is_refused_and_the_next_is_drawn) {
    studio *s = open_studio(t);
    s->frame.width = 1000000;
    assert_int_equal(rp_renderer_draw(s->window.renderer, &s->frame, RP_EFFORT_FULL), RP_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_NO_GRAPHICS).message, "1000000 by 180");
    s->frame.width = WIDTH;
    assert_true(shoot_text(s, (rp_text_style){.size = 160}, "H").count > 100);
    close_studio(s);
}

TEST(a_renderer_fails_cleanly_with_no_memory_or_no_context) {
    studio *s = open_studio(t);
    for (long n = 1;; n++) {
        test_fail_allocation(t, n);
        rp_renderer *renderer = rp_renderer_create(&t->services);
        rp_renderer_destroy(renderer);
        if (!test_allocation_failed(t)) {
            assert_non_null(renderer);
            break;
        }
        assert_null(renderer);
        take_diagnostic(t, RP_CODE_OUT_OF_MEMORY);
    }
    close_studio(s);
    assert_null(rp_renderer_create(&t->services));
    assert_contains(take_diagnostic(t, RP_CODE_NO_GRAPHICS).message, "OpenGL 3.3");
}

TEST(a_dot_is_a_ball_of_its_size_that_is_lit_from_the_sun_and_hidden_by_what_is_nearer) {
    studio *s = open_studio(t);
    add_floor(s);
    add(s, RP_MESH_SHAPE_GEM, RP_PASSES_VIEW, rp_vec3_make(3, 2, 2), 2)->color[0] = 0;
    const rp_dot dots[] = {{{-3, 0, 0}, 1, {255, 0, 0}, 0},
                           {{3.9f, 0.5f, 0.5f}, 0.3f, {255, 0, 0}, 0}};
    require(RP_ARRAY_PUSH(s->allocator, &s->frame.dots, dots[0]));
    require(RP_ARRAY_PUSH(s->allocator, &s->frame.dots, dots[1]));
    for (int quality = 0; quality < RP_EFFORT_COUNT; quality++) {
        shoot(s, quality);
        pixel sunny = at(s, -3.7f, 0, 0), shady = at(s, -2.3f, 0, 0),
              upper = at(s, -3, 0.5f, -0.5f);
        pixel lower = at(s, -3, -0.5f, 0.5f), gem = at(s, 3.9f, 0.5f, 0.5f);
        assert_true(sunny.r > shady.r + 100 && sunny.g < 10 && shady.g < 10);
        assert_true(upper.r > lower.r + 50 && lower.g < 10);
        assert_true(at(s, -4.3f, 0, 0).g > 100 && at(s, -3.9f, 0.65f, -0.65f).g > 100);
        assert_true(gem.g > gem.r + 50);
    }
    close_studio(s);
}

TEST_MAIN(
    TEST_CASE(a_dot_is_a_ball_of_its_size_that_is_lit_from_the_sun_and_hidden_by_what_is_nearer),
    TEST_CASE(the_sun_lights_the_faces_towards_it_and_casts_shadows_at_every_quality),
    TEST_CASE(a_floor_does_not_shadow_itself_however_low_the_sun),
    TEST_CASE(each_mesh_has_its_stated_size_even_with_a_negative_scale),
    TEST_CASE(a_point_light_reaches_as_far_as_its_range_and_a_stand_in_shows_in_the_dark),
    TEST_CASE(the_sky_has_its_given_colours_and_far_things_fade_into_the_horizon),
    TEST_CASE(rectangles_have_round_corners_and_blend_in_order),
    TEST_CASE(text_is_aligned_sized_and_broken_into_lines),
    TEST_CASE(text_is_utf8_and_goes_on_when_the_atlas_is_full),
    TEST_CASE(a_picture_too_large_for_the_driver_is_refused_and_the_next_is_drawn),
    TEST_CASE(a_renderer_fails_cleanly_with_no_memory_or_no_context))
