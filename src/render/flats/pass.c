// Drawing a frame's sprites, world text and debug lines.
#include "render/flats/pass.h"

#include "base/report.h"
#include "render/flats/quads.h"
#include "reprise/canvas.h"

enum {
    OUTLINE_WEIGHT = 56,
};

#define LINE_WIDTH 2.0f ///< In the units of the canvas.

struct rp_flats_pass {
    rp_services services;
    rp_quads quads;
};

rp_flats_pass *rp_flats_pass_create(const rp_services *services) {
    // Its corners are left untouched until they are needed.
    rp_flats_pass *flats = rp_allocate(&services->allocator, sizeof *flats);
    if (!flats) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    flats->services = *services;
    memset(&flats->quads, 0, offsetof(rp_quads, corners));
    return flats;
}

void rp_flats_pass_destroy(rp_flats_pass *flats) {
    if (flats) {
        rp_allocator allocator = flats->services.allocator;
        rp_quads_free(&flats->quads);
        rp_free(&allocator, flats);
    }
}

/// One layer of paint on a flat: a sprite, a text's outline, or its letters.
typedef struct coat {
    rp_quads *quads;
    const rp_pass *pass;
    const rp_flat *flat;
    rp_quad_look look;
    rp_quad_corner corner; ///< What its corners share.
} coat;

/// Both are left, top, right and bottom: `sides` on the flat's own axes, `points` in the texture.
static void add_rectangle(const coat *c, rp_vec4 sides, rp_vec4 points) {
    rp_quad_corner *corners = rp_quads_add(c->quads, c->pass, c->look);
    for (int i = 0; i < 4; i++) {
        rp_vec3 across = rp_vec3_scale(c->flat->right, i % 2 ? sides.z : sides.x);
        rp_vec3 down = rp_vec3_scale(c->flat->down, i / 2 ? sides.w : sides.y);
        corners[i] = c->corner;
        corners[i].position = rp_vec3_add(c->flat->origin, rp_vec3_add(across, down));
        corners[i].point = (rp_vec2){i % 2 ? points.z : points.x, i / 2 ? points.w : points.y};
    }
}

static void add_letter(void *user, rp_letter letter, rp_vec2 pen) {
    const coat *c = user;
    const rp_glyph *glyph = rp_glyphs_get(c->quads->glyphs, letter);
    if (!glyph) {
        rp_quads_flush(c->quads, c->pass);
        rp_glyphs_forget(c->quads->glyphs);
        glyph = rp_glyphs_get(c->quads->glyphs, letter);
    }
    rp_vec4 at = glyph->corners;
    if (at.z > at.x) {
        add_rectangle(c, (rp_vec4){pen.x + at.x, pen.y + at.y, pen.x + at.z, pen.y + at.w},
                      glyph->atlas);
    }
}

static void add_text(rp_flats_pass *flats, coat letters) {
    rp_quads *quads = &flats->quads;
    quads->glyphs = quads->glyphs ? quads->glyphs : rp_glyphs_create(&flats->services);
    const rp_flat *flat = letters.flat;
    rp_text_block block = {
        .font = quads->glyphs ? rp_glyphs_font(quads->glyphs, flat->asset) : NULL,
        .text = letters.pass->frame->flats.letters.items + flat->text.start,
        .width = flat->text.width,
        .pivot = flat->text.pivot,
    };
    if (!block.font) {
        return;
    }
    if (flat->outline[3]) {
        coat outline = letters;
        outline.corner.weight = OUTLINE_WEIGHT;
        memcpy(outline.corner.color, flat->outline, sizeof flat->outline);
        rp_text_set(block, add_letter, &outline);
    }
    rp_text_set(block, add_letter, &letters);
}

static size_t first_turn_of(const rp_frame_flats *all, rp_flat_layer layer) {
    size_t first = 0;
    for (size_t end = all->turns.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (rp_flat_layer_of(all->turns.items[middle]) < layer) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static void draw_layer(rp_flats_pass *flats, const rp_pass *pass, rp_flat_layer layer) {
    const rp_frame_flats *all = &pass->frame->flats;
    for (size_t i = first_turn_of(all, layer);
         i < all->turns.count && rp_flat_layer_of(all->turns.items[i]) == layer; i++) {
        const rp_flat *flat = &all->items.items[all->turns.items[i].flat];
        coat c = {&flats->quads, pass, flat,
                  .look = {NULL, flat->look, layer, layer == RP_FLAT_ON_TOP},
                  .corner.lift = (uint8_t)all->turns.items[i].lift};
        memcpy(c.corner.color, flat->color, sizeof flat->color);
        if (flat->look & RP_FLAT_TEXT) {
            add_text(flats, c);
        } else {
            c.look.texture = flat->asset;
            c.corner.region = flat->region;
            add_rectangle(&c, (rp_vec4){0, 0, 1, 1}, flat->region);
        }
    }
    rp_quads_flush(&flats->quads, pass);
}

/// Gives its ends from the camera, on the camera's axes, cut to what is in front of the near plane.
static bool cut_to_view(const rp_view *camera, const rp_frame_line *line, rp_vec3 ends[2]) {
    rp_quat inverse = rp_quat_inverse(camera->rotation);
    ends[0] = rp_quat_rotate(inverse, rp_vec3_subtract(line->from, camera->position));
    ends[1] = rp_quat_rotate(inverse, rp_vec3_subtract(line->to, camera->position));
    float near = -camera->near_plane;
    if (ends[0].z >= near && ends[1].z >= near) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        if (ends[i].z > near) {
            float part = (near - ends[!i].z) / (ends[i].z - ends[!i].z);
            ends[i] = rp_vec3_lerp(ends[!i], ends[i], part);
        }
    }
    return true;
}

// OpenGL's own lines are one pixel wide on every screen, so each is a quad that faces the camera.
static void add_line(rp_quads *quads, const rp_pass *pass, const rp_frame_line *line) {
    const rp_view *camera = &pass->frame->camera;
    rp_vec3 ends[2];
    if (!cut_to_view(camera, line, ends)) {
        return;
    }
    float depths[2] = {camera->orthographic ? 1 : -ends[0].z,
                       camera->orthographic ? 1 : -ends[1].z};
    rp_vec3 aside =
        rp_vec3_normalize(rp_vec3_make(ends[0].y / depths[0] - ends[1].y / depths[1],
                                       ends[1].x / depths[1] - ends[0].x / depths[0], 0));
    float half =
        camera->extent.y * RP_MAX(LINE_WIDTH / RP_CANVAS_HEIGHT, 1.1f / (float)pass->height);
    rp_quad_look look = {.layer = line->is_on_top ? RP_FLAT_ON_TOP : RP_FLAT_BLENDED,
                         .is_clear = true};
    rp_quad_corner *corners = rp_quads_add(quads, pass, look);
    for (int i = 0; i < 4; i++) {
        rp_vec3 at =
            rp_vec3_add(ends[i / 2], rp_vec3_scale(aside, (i % 2 ? half : -half) * depths[i / 2]));
        corners[i] = (rp_quad_corner){
            .position = rp_vec3_add(camera->position, rp_quat_rotate(camera->rotation, at)),
            .lift = RP_FLAT_MOST_LIFT,
        };
        memcpy(corners[i].color, line->color, sizeof line->color);
    }
}

void rp_flats_draw_cutouts(rp_flats_pass *flats, const rp_pass *pass) {
    draw_layer(flats, pass, RP_FLAT_CUTOUT);
}

void rp_flats_draw(rp_flats_pass *flats, const rp_pass *pass) {
    draw_layer(flats, pass, RP_FLAT_BLENDED);
}

void rp_flats_draw_marks(rp_flats_pass *flats, const rp_pass *pass) {
    const rp_frame_flats *all = &pass->frame->flats;
    for (int is_on_top = 0; is_on_top < 2; is_on_top++) {
        for (size_t i = 0; i < all->lines.count; i++) {
            if (all->lines.items[i].is_on_top == is_on_top) {
                add_line(&flats->quads, pass, &all->lines.items[i]);
            }
        }
    }
    draw_layer(flats, pass, RP_FLAT_ON_TOP);
}
