// Built-in shapes, lights, shadows and what follows the scene, checked by their pixels.
#include "render/dark_studio.h"

#include "render/clusters.h"
#include "reprise/canvas.h"
#include "reprise/random.h"
#include "reprise/swarm.h"

static const rp_color red = {1, 0, 0, 1}, green = {0, 1, 0, 1}, blue = {0, 0, 1, 1};

/// White and matt.
static rp_render *add(studio *s, const char *mesh, rp_vec3 at, float size) {
    rp_entity actor = add_mesh(s->stage, mesh, at.x, at.y, at.z);
    RP_EDIT(s->world, actor, rp_transform)->scale = rp_vec3_make(size, size, size);
    rp_render *render = RP_EDIT(s->world, actor, rp_render);
    render->color = (rp_color){1, 1, 1, 1};
    render->roughness = 1;
    return render;
}

static void add_floor(studio *s) {
    add(s, RP_MESH_PLANE, rp_vec3_make(0, 0, 0), 200);
}

static void add_point_light(studio *s, rp_vec3 at, float range, rp_color color) {
    rp_light *light = RP_EDIT(s->world, add_light(s, RP_LIGHT_POINT, at, 0, 0), rp_light);
    light->range = range;
    light->color = color;
    light->intensity = 2;
}

static int greatest_difference(const studio *s, const pixel *other) {
    int greatest = 0;
    const uint8_t *a = (const uint8_t *)s->pixels, *b = (const uint8_t *)other;
    for (size_t i = 0; i < sizeof s->pixels; i++) {
        greatest = RP_MAX(greatest, abs(a[i] - b[i]));
    }
    return greatest;
}

TEST(the_sun_lights_the_faces_towards_it_and_casts_shadows_at_every_preset_and_effort) {
    studio *s = open_dark_studio(t);
    add_light(s, RP_LIGHT_DIRECTIONAL, (rp_vec3){0}, -45, -90); // It shines towards +X.
    add_floor(s);
    add(s, RP_MESH_CUBE, rp_vec3_make(0, 1, 0), 2)->color = red;
    add(s, RP_MESH_CUBE, rp_vec3_make(-4, 0.5f, 2), 1)->casts_shadow = false;
    add(s, RP_MESH_SPHERE, rp_vec3_make(-18, 20, 3), 1); // Out of sight.
    for (int round = 0; round <= RP_QUALITY_ULTRA + RP_EFFORT_HALF; round++) {
        s->graphics = rp_effort_apply(RP_MAX(round - RP_QUALITY_ULTRA, 0),
                                      rp_graphics_preset(RP_MIN(round, RP_QUALITY_ULTRA)));
        shoot(s);
        assert_true(at(s, 0, 2, 0).r > 220 && at(s, 0, 2, 0).g < 40); // The cube's top.
        assert_true(at(s, 0, 1, 1).r < 20);                           // Its side, edge on.
        assert_true(at(s, 2.2f, 0, 0).g < 20);                        // Its shadow,
        assert_true(at(s, 3.5f, 0, 0).g > 220);                       // which ends at x = 3.
        assert_true(at(s, -3, 0, 2.2f).g > 220);
        assert_true(at(s, 2, 0, 3).g < 20);
    }
    s->graphics.shadows = RP_TIER_OFF;
    shoot(s);
    assert_true(at(s, 2.2f, 0, 0).g > 220);
    close_studio(s);
}

TEST(a_floor_does_not_shadow_itself_in_any_cascade_however_low_the_sun) {
    studio *s = open_dark_studio(t);
    rp_entity sun = add_light(s, RP_LIGHT_DIRECTIONAL, (rp_vec3){0}, 0, 0);
    place(s, s->camera, rp_vec3_make(0, 3, 6), rp_vec3_make(-20, 0, 0));
    add_floor(s);
    const float pitches[] = {-90, -60, -30, -8};
    pixel shadowed[HEIGHT][WIDTH];
    for (size_t i = 0; i < RP_COUNT(pitches); i++) {
        place(s, sun, (rp_vec3){0}, rp_vec3_make(pitches[i], 37, 0));
        for (rp_tier tier = RP_TIER_OFF; tier <= RP_TIER_HIGH; tier++) {
            s->graphics.shadows = tier;
            shoot(s);
            assert_true(at(s, 0, 0, 0).r > 80);
            assert_true(tier == RP_TIER_OFF || greatest_difference(s, *shadowed) <= 1);
            memcpy(shadowed, s->pixels, sizeof shadowed);
        }
    }
    close_studio(s);
}

TEST(a_long_shadow_runs_unbroken_through_the_cascades_and_the_nearest_is_sharpest) {
    studio *s = open_dark_studio(t);
    add_light(s, RP_LIGHT_DIRECTIONAL, (rp_vec3){0}, -90, 0);
    place(s, s->camera, rp_vec3_make(0, 2, 0), rp_vec3_make(-25, 0, 0));
    add_floor(s);
    rp_entity beam = add_mesh(s->stage, RP_MESH_CUBE, 0, 40, 0);
    RP_EDIT(s->world, beam, rp_transform)->scale = rp_vec3_make(1, 1, 100);
    int blurred[RP_TIER_HIGH + 1] = {0};
    for (rp_tier tier = RP_TIER_LOW; tier <= RP_TIER_HIGH; tier++) {
        s->graphics.shadows = tier;
        shoot(s);
        for (int z = -2; z > -30; z--) {
            assert_true(at(s, 0, 0, (float)z).g < 20 && at(s, 1, 0, (float)z).g > 220);
        }
        for (int x = 0; x < WIDTH; x++) {
            blurred[tier] += s->pixels[HEIGHT - 1][x].g > 20 && s->pixels[HEIGHT - 1][x].g < 220;
        }
    }
    assert_in_range(blurred[RP_TIER_HIGH], 1, blurred[RP_TIER_LOW] / 2);
    close_studio(s);
}

TEST(each_shape_has_its_stated_size_even_with_a_negative_scale) {
    studio *s = open_dark_studio(t);
    look_straight(s);
    const char *meshes[] = {RP_MESH_CUBE,  RP_MESH_SPHERE, RP_MESH_CAPSULE,
                            RP_MESH_PLANE, RP_MESH_GEM,    RP_MESH_CYLINDER};
    const int areas[] = {2500, 1963, 4463, 2500, 1250, 2500}, heights[] = {50, 50, 100, 50, 50, 50};
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        // The gem's edges would pass through the centres of pixels. Moved, one tip misses them.
        int lost = shape == RP_MESH_SHAPE_GEM;
        rp_entity actor = add_mesh(s->stage, meshes[shape], 0, 0, 0);
        place(s, actor, rp_vec3_make(0.006f * (float)lost, 0, 0),
              rp_vec3_make(shape == RP_MESH_SHAPE_PLANE ? 90 : 0, 0, 0));
        RP_EDIT(s->world, actor, rp_transform)->scale.x = -1;
        RP_EDIT(s->world, actor, rp_render)->emission = 16;
        shoot(s);
        ink found = find_ink(s);
        assert_int_equal(found.right - found.left, 50 - lost);
        assert_int_equal(found.bottom - found.top, heights[shape]);
        assert_in_range(found.count, areas[shape] - 40, areas[shape] + 40);
        RP_EDIT(s->world, actor, rp_render)->is_visible = false;
    }
    close_studio(s);
}

TEST(a_point_light_reaches_as_far_as_its_range_however_many_others_there_are) {
    studio *s = open_dark_studio(t);
    add_floor(s);
    add_point_light(s, rp_vec3_make(-3, 1, 0), 3, green);
    add_point_light(s, rp_vec3_make(3, 1, 0), 3, blue);
    shoot(s);
    pixel left = at(s, -3, 0, 0), right = at(s, 2, 0, 0.5f);
    assert_true(left.g > 180 && left.b < 5 && right.b > 100 && right.g < 5);
    assert_color(at(s, 0, 0, 0), 0, 0, 0, 1);
    for (int i = 0; i < 200; i++) {
        int row = i / 20;
        add_point_light(s, rp_vec3_make((float)(i % 20 - 10), 0.2f, (float)(-4 - row)), 0.6f, red);
    }
    shoot(s);
    assert_color(at(s, -3, 0, 0), left.r, left.g, left.b, 1);
    assert_color(at(s, 2, 0, 0.5f), right.r, right.g, right.b, 1);
    for (int i = 0; i < 200; i++) {
        int row = i / 20;
        assert_true(at(s, (float)(i % 20 - 10), 0, (float)(-4 - row)).r > 120);
    }
    keep_picture(s, "many_lights");
    close_studio(s);
}

static rp_vec3 random_point(rp_random *random, float reach) {
    float x = rp_random_range(random, -reach, reach), y = rp_random_range(random, -reach, reach);
    return rp_vec3_make(x, y, rp_random_range(random, -reach, reach));
}

/// As cluster_of() in the shader. Null for a point out of sight.
static const uint8_t *list_at(const rp_clusters *clusters, const rp_view *camera, rp_vec3 point) {
    rp_vec2 p;
    if (!rp_view_project(camera, point, &p) || fabsf(p.x) >= 1 || fabsf(p.y) >= 1) {
        return NULL;
    }
    float depth = log2f(-point.z) * clusters->depth_scale + clusters->depth_offset;
    return clusters->lists[(int)(fminf(fmaxf(depth, 0), 0.9999f) * RP_CLUSTER_SLICES)][(
        int)((p.y + 1) / 2 * RP_CLUSTER_ROWS)][(int)((p.x + 1) / 2 * RP_CLUSTER_COLUMNS)];
}

TEST(a_cluster_lists_every_light_that_reaches_it_and_few_others) {
    rp_clusters *clusters = RP_NEW(&t->services.allocator, rp_clusters);
    require(clusters);
    rp_random random = rp_random_stream(3, 0, 0);
    rp_frame_light lights[30];
    int reached = 0, listed = 0;
    for (int round = 0; round < 20; round++) {
        float half = round % 2 ? 10 : 0.6f;
        rp_frame frame = {.camera = {{0}, {0, 0, 0, 1}, round % 2, {1.7f * half, half}, 0.1f, 100},
                          .lights = {lights, RP_COUNT(lights), 0}};
        for (size_t i = 0; i < RP_COUNT(lights); i++) {
            lights[i] = (rp_frame_light){random_point(&random, 15), .range = 1 + (float)(i % 7)};
            lights[i].direction = rp_vec3_normalize(random_point(&random, 1));
            lights[i].outer_cos = i % 2 ? rp_random_range(&random, 0.1f, 0.99f) : 0;
        }
        rp_clusters_fill(clusters, &frame);
        for (int n = 0; n < 3000; n++) {
            rp_vec3 point = random_point(&random, 20);
            const char *list = (const char *)list_at(clusters, &frame.camera, point);
            for (size_t i = 0; list && i < RP_COUNT(lights); i++) {
                rp_vec3 way = rp_vec3_subtract(point, lights[i].position);
                float along = rp_vec3_dot(rp_vec3_normalize(way), lights[i].direction);
                bool reaches = rp_vec3_length(way) < lights[i].range &&
                               (lights[i].outer_cos == 0 || along > lights[i].outer_cos);
                assert_true(!reaches || strchr(list, (int)i + 1));
                reached += reaches;
                listed += strchr(list, (int)i + 1) != NULL;
            }
        }
    }
    assert_true(reached > 1000 && listed < 6 * reached);
    rp_free(&t->services.allocator, clusters);
}

TEST(a_spot_light_has_a_cone_and_a_shadow) {
    studio *s = open_dark_studio(t);
    add_floor(s);
    add(s, RP_MESH_CUBE, rp_vec3_make(1, 2, 0), 0.5f);
    rp_entity spot = add_light(s, RP_LIGHT_SPOT, rp_vec3_make(0, 4, 0), -90, 0);
    RP_EDIT(s->world, spot, rp_light)->spot_angle = 90;
    RP_EDIT(s->world, spot, rp_light)->range = 20;
    for (rp_tier tier = RP_TIER_OFF; tier <= RP_TIER_HIGH; tier += RP_TIER_HIGH) {
        s->graphics.shadows = tier;
        shoot(s);
        assert_true(at(s, 0, 0, 0).g > 190 && at(s, -2, 0, 0).g > 160);
        assert_in_range(at(s, -3.5f, 0, 0).g, 20, 120);
        assert_color(at(s, -4.2f, 0, 0), 0, 0, 0, 1);
        assert_in_range(at(s, 2, 0, 0).g, tier ? 0 : 160, tier ? 5 : 255);
    }
    keep_picture(s, "spot_light");
    // However far it reaches, what is near it casts a shadow.
    RP_EDIT(s->world, spot, rp_light)->range = 1000;
    shoot(s);
    assert_true(at(s, -2, 0, 0).g > 160 && at(s, 2, 0, 0).g <= 5);
    close_studio(s);
}

TEST(only_what_is_brighter_than_white_glows_and_the_rest_is_the_same_with_no_bloom) {
    studio *s = open_dark_studio(t);
    look_straight(s);
    rp_entity actor = add_mesh(s->stage, RP_MESH_CUBE, 0, 0, 0);
    RP_EDIT(s->world, actor, rp_render)->color = (rp_color){0.8f, 0.4f, 0.2f, 1};
    for (rp_tier tier = RP_TIER_OFF; tier <= RP_TIER_HIGH; tier++) {
        s->graphics.bloom = tier;
        RP_EDIT(s->world, actor, rp_render)->emission = 1;
        shoot(s);
        assert_color(at(s, 0, 0, 0), 204, 102, 51, 3);
        assert_color(at(s, 0.6f, 0, 0), 0, 0, 0, 1);
        RP_EDIT(s->world, actor, rp_render)->emission = 16;
        shoot(s);
        pixel middle = at(s, 0, 0, 0), near = at(s, 0.6f, 0, 0), far = at(s, 1.2f, 0, 0);
        assert_true(middle.r > 250 && middle.g > middle.b && middle.g < 245); // It keeps its hue.
        assert_true(tier ? near.r > far.r + 30 && near.r > near.b + 30 : near.r <= 1);
    }
    keep_picture(s, "bloom");
    close_studio(s);
}

TEST(every_tier_of_anti_aliasing_softens_a_slanting_edge) {
    studio *s = open_dark_studio(t);
    look_straight(s);
    rp_entity actor = add_mesh(s->stage, RP_MESH_PLANE, 0, 0, 0);
    RP_EDIT(s->world, actor, rp_render)->emission = 1;
    place(s, actor, (rp_vec3){0}, rp_vec3_make(90, 0, 0));
    place(s, s->camera, rp_vec3_make(0, 0, 5), rp_vec3_make(0, 0, 20));
    for (rp_tier tier = RP_TIER_OFF; tier <= RP_TIER_HIGH; tier++) {
        s->graphics.anti_aliasing = tier;
        shoot(s);
        int between = 0;
        for (const pixel *p = s->pixels[0]; p < s->pixels[0] + (size_t)WIDTH * HEIGHT; p++) {
            between += p->g > 20 && p->g < 180;
        }
        assert_in_range(between, tier ? 100 : 0, tier ? 400 : 0);
        assert_color(at(s, 0, 0, 0), 204, 204, 204, 3);
    }
    close_studio(s);
}

#define Mote_FIELDS(F) F(vec3, position, {0}) F(f32, size, 1)
RP_SWARM(Mote, .capacity = 2, .drawn = {.position = "position", .scale = "size"});

TEST(a_dot_is_a_ball_of_its_size_that_is_lit_from_the_sun_and_hidden_by_what_is_nearer) {
    studio *s = open_dark_studio(t);
    add_light(s, RP_LIGHT_DIRECTIONAL, (rp_vec3){0}, -45, -90);
    RP_EDIT(s->world, s->camera, rp_camera)->fov = 110;
    add_floor(s);
    add(s, RP_MESH_GEM, rp_vec3_make(3, 2, 2), 2)->color = green;
    assert_ok(rp_sim_add_swarm(s->stage.sim, &Mote_swarm));
    RP_SWARM_SPAWN(s->world, Mote, .position = {-3, 0, 0}, .size = 2);
    RP_SWARM_SPAWN(s->world, Mote, .position = {3.9f, 0.5f, 0.5f}, .size = 0.6f);
    rp_swarm_look *look = rp_swarm_edit_look(RP_GET_SWARM(s->world, Mote));
    look->color = red;
    look->dot_size = 64;
    for (rp_quality preset = RP_QUALITY_LOW; preset <= RP_QUALITY_HIGH; preset += 2) {
        s->graphics = rp_graphics_preset(preset);
        shoot(s);
        assert_int_equal(s->frame->dots.count, 2);
        pixel sunny = at(s, -3.6f, 0, 0), shady = at(s, -2.3f, 0, 0), gem = at(s, 3.9f, 0.5f, 0.5f);
        assert_true(sunny.r > shady.r + 100 && sunny.g < 60 && shady.g < 60);
        assert_true(at(s, -4.3f, 0, 0).g > 100 && at(s, -4, 0.7f, -0.7f).g > 100);
        assert_true(gem.g > gem.r + 50);
    }
    close_studio(s);
}

typedef struct writing {
    rp_text_style style;
    const char *text;
} writing;

static void write_text(void *user, rp_frame_context *cx) {
    const writing *what = user;
    rp_canvas_text(cx->canvas, what->style, what->text);
}

static ink shoot_text(studio *s, rp_text_style style, const char *text) {
    writing what = {style, text};
    s->publish.overlay = write_text;
    s->publish.user = &what;
    shoot(s);
    s->publish.overlay = NULL;
    s->publish.user = NULL;
    return find_ink(s);
}

TEST(text_is_utf8_aligned_sized_and_broken_into_lines_at_any_scale_of_the_scene) {
    studio *s = open_dark_studio(t);
    s->graphics.render_scale = 0.5f;
    rp_text_style style = {.anchor = RP_ANCHOR_CENTER, .size = 160};
    ink one = shoot_text(s, style, "HOH");
    assert_in_range(one.left + one.right, WIDTH - 2, WIDTH + 2);
    assert_in_range(one.top + one.bottom, HEIGHT - 3, HEIGHT + 3);
    assert_in_range(one.bottom - one.top, 24, 28);
    assert_color(s->pixels[HEIGHT / 2][WIDTH / 2], 0, 0, 0, 3); // The hole in the O.
    ink two = shoot_text(s, style, "HOH\nHOH");
    assert_int_equal(two.count, 2 * one.count);
    assert_int_equal(two.top, one.top - 20);
    style.align = RP_ANCHOR_BOTTOM_RIGHT;
    ink aligned = shoot_text(s, style, "HOH");
    assert_in_range(aligned.right, WIDTH / 2 - 5, WIDTH / 2);
    assert_int_equal(aligned.bottom, one.bottom - 20);

    style = (rp_text_style){.size = 160};
    // A Cyrillic en and a Greek omicron look just like the Latin letters.
    ink latin = shoot_text(s, style, "HO"), others = shoot_text(s, style, "\u041d\u039f");
    assert_true(latin.count > 500);
    assert_int_equal(others.count, latin.count);
    ink broken = shoot_text(s, style, "\xff\xe2\x82H\xc0\x80");
    assert_int_equal(broken.count, shoot_text(s, style, "\ufffd\ufffdH\ufffd").count);
    close_studio(s);
}

TEST(a_picture_too_large_for_the_driver_is_refused_and_the_next_is_drawn) {
    studio *s = open_studio(t);
    rp_frame frame = {.width = 1000000, .height = HEIGHT, .is_blank = true};
    assert_int_equal(rp_renderer_draw(s->window.renderer, &frame, RP_EFFORT_FULL), RP_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_NO_GRAPHICS).message, "1000000 by 180");
    frame.width = WIDTH;
    assert_ok(rp_renderer_draw(s->window.renderer, &frame, RP_EFFORT_FULL));
    rp_renderer_read(s->window.renderer, (uint8_t *)s->pixels);
    assert_color(s->pixels[0][0], 13, 14, 18, 1);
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

TEST_MAIN(
    TEST_CASE(text_is_utf8_aligned_sized_and_broken_into_lines_at_any_scale_of_the_scene),
    TEST_CASE(the_sun_lights_the_faces_towards_it_and_casts_shadows_at_every_preset_and_effort),
    TEST_CASE(a_floor_does_not_shadow_itself_in_any_cascade_however_low_the_sun),
    TEST_CASE(a_long_shadow_runs_unbroken_through_the_cascades_and_the_nearest_is_sharpest),
    TEST_CASE(each_shape_has_its_stated_size_even_with_a_negative_scale),
    TEST_CASE(a_point_light_reaches_as_far_as_its_range_however_many_others_there_are),
    TEST_CASE(a_cluster_lists_every_light_that_reaches_it_and_few_others),
    TEST_CASE(a_spot_light_has_a_cone_and_a_shadow),
    TEST_CASE(only_what_is_brighter_than_white_glows_and_the_rest_is_the_same_with_no_bloom),
    TEST_CASE(every_tier_of_anti_aliasing_softens_a_slanting_edge),
    TEST_CASE(a_dot_is_a_ball_of_its_size_that_is_lit_from_the_sun_and_hidden_by_what_is_nearer),
    TEST_CASE(a_picture_too_large_for_the_driver_is_refused_and_the_next_is_drawn),
    TEST_CASE(a_renderer_fails_cleanly_with_no_memory_or_no_context))
