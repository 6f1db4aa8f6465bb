// A studio in which nothing is lit until a test lights it.
#pragma once

#include "render/studio.h"

/// White, and turned by degrees.
static inline rp_entity add_light(studio *s, rp_light_kind kind, rp_vec3 at, float pitch,
                                  float yaw) {
    rp_entity actor = add_actor(s->stage, "light", 0, 0, 0);
    place(s, actor, at, rp_vec3_make(pitch, yaw, 0));
    RP_EDIT(s->world, actor, rp_light)->light_type = kind;
    RP_EDIT(s->world, actor, rp_light)->color = (rp_color){1, 1, 1, 1};
    return actor;
}

static inline studio *open_dark_studio(test *t) {
    studio *s = open_studio(t);
    *RP_EDIT_RESOURCE(s->world, rp_sky) = (rp_sky){0};
    // A world with no light at all would get a sun.
    rp_entity off = add_light(s, RP_LIGHT_POINT, (rp_vec3){0}, 0, 0);
    RP_EDIT(s->world, off, rp_light)->enabled = false;
    return s;
}

/// From +Z, with 50 pixels to a metre.
static inline void look_straight(studio *s) {
    place(s, s->camera, rp_vec3_make(0, 0, 5), (rp_vec3){0});
    RP_EDIT(s->world, s->camera, rp_camera)->camera_type = RP_CAMERA_ORTHOGRAPHIC;
    RP_EDIT(s->world, s->camera, rp_camera)->ortho_size = HEIGHT / 50.0f;
}

typedef struct ink {
    int count, left, top, right, bottom;
} ink;

/// Where the picture is bright.
static inline ink find_ink(const studio *s) {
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
