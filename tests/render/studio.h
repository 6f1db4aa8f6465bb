// A world, an asset store and a renderer with no display, for tests that look at pixels.
#pragma once

#include "assets/store.h"
#include "present/stage.h"
#include "present/view.h"
#include "render/png.h"
#include "sdl/window.h"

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
    const rp_services *services;
    stage stage;
    rp_world *world;
    rp_assets *assets;
    rp_window window;
    rp_entity camera;
    rp_graphics graphics;    ///< The low preset, which is the quickest, until a test changes it.
    rp_publish_desc publish; ///< For an overlay or a time.
    const rp_frame *frame;   ///< That was last shot.
    pixel pixels[HEIGHT][WIDTH];
} studio;

/// `euler` is pitch, yaw and roll in degrees.
static inline void place(studio *s, rp_entity actor, rp_vec3 position, rp_vec3 euler) {
    rp_transform *transform = RP_EDIT(s->world, actor, rp_transform);
    transform->position = position;
    transform->rotation = rp_quat_from_euler(euler);
}

/// Its camera is at (0, 6, 6), and looks down on the origin.
static inline studio *open_studio(test *t) {
    studio *s = RP_NEW(&t->services.allocator, studio);
    require(s && rp_window_open_offscreen(&t->services, &s->window) == RP_OK);
    s->services = &t->services;
    s->stage = open_stage(t);
    s->world = s->stage.world;
    s->assets = rp_assets_create(&t->services);
    require(s->assets && rp_assets_attach(s->assets, s->stage.sim) == RP_OK);
    s->camera = add_actor(s->stage, "camera", 0, 0, 0);
    place(s, s->camera, rp_vec3_make(0, 6, 6), rp_vec3_make(-45, 0, 0));
    s->graphics = rp_graphics_preset(RP_QUALITY_LOW);
    s->publish = (rp_publish_desc){.alpha = 1, .width = WIDTH, .height = HEIGHT};
    s->publish.graphics = &s->graphics;
    return s;
}

static inline void close_studio(studio *s) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    rp_renderer_destroy(s->window.renderer);
    s->window.renderer = NULL;
    assert_int_equal(rp_count_gl_objects(), 0);
    rp_window_close(&s->window);
    close_stage(s->stage);
    rp_assets_destroy(s->assets);
    rp_free(&s->services->allocator, s);
}

/// Draws the world as it is, with no tick.
static inline void shoot_again(studio *s) {
    assert_ok(rp_presenter_publish(s->stage.presenter, s->publish));
    s->frame = rp_mailbox_take(rp_presenter_mailbox(s->stage.presenter));
    require(s->frame);
    assert_ok(rp_renderer_draw(s->window.renderer, s->frame, RP_EFFORT_FULL));
    rp_renderer_read(s->window.renderer, (uint8_t *)s->pixels);
}

/// Ticks once, so that changes to transforms take effect, and draws.
static inline void shoot(studio *s) {
    tick(s->stage);
    shoot_again(s);
}

/// The pixel that shows a point of the world.
static inline pixel at(const studio *s, float x, float y, float z) {
    rp_vec2 p;
    require(rp_view_project(&s->frame->camera, rp_vec3_make(x, y, z), &p));
    int column = (int)((1 + p.x) * WIDTH / 2), row = (int)((1 - p.y) * HEIGHT / 2);
    require(column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT);
    return s->pixels[row][column];
}

#define assert_color(shown, red, green, blue, tolerance) \
    do { \
        pixel p_ = (shown); \
        if (abs(p_.r - (red)) > (tolerance) || abs(p_.g - (green)) > (tolerance) || \
            abs(p_.b - (blue)) > (tolerance)) { \
            fail_msg("%s is %d %d %d, not %d %d %d", #shown, p_.r, p_.g, p_.b, red, green, blue); \
        } \
    } while (0)

/// Writes the picture as NAME.png, for a person to look at, if REPRISE_PICTURES names a folder.
static inline void keep_picture(const studio *s, const char *name) {
    const char *folder = getenv("REPRISE_PICTURES");
    if (folder) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s.png", folder, name);
        assert_ok(rp_png_write(s->services, path, (const uint8_t *)s->pixels, WIDTH, HEIGHT));
    }
}
