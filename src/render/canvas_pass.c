// Turns a frame's text, rectangles and images into quads, and draws them in order.
#include "render/canvas_pass.h"

#include <math.h>

/// One frame's drawing. The waiting quads are all images of one texture, or all not images.
typedef struct batch {
    rp_canvas_pass *canvas;
    const rp_pass *pass;
    size_t count;
    const rp_canvas_item *image; ///< The first of them.
    rp_vec2 rows;                ///< That the item being added may cover.
} batch;

rp_status rp_canvas_pass_create(const rp_services *services, rp_canvas_pass *canvas) {
    glGenVertexArrays(1, &canvas->layout);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->layout);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    rp_attribute_point(0, 4, GL_FLOAT, sizeof(rp_quad), offsetof(rp_quad, corners));
    rp_attribute_point(1, 4, GL_FLOAT, sizeof(rp_quad), offsetof(rp_quad, points));
    rp_attribute_point(2, 4, GL_FLOAT, sizeof(rp_quad), offsetof(rp_quad, form));
    rp_attribute_point(3, 2, GL_FLOAT, sizeof(rp_quad), offsetof(rp_quad, edge));
    rp_attribute_point(4, 4, GL_UNSIGNED_BYTE, sizeof(rp_quad), offsetof(rp_quad, color));
    for (GLuint location = 0; location < 5; location++) {
        glVertexAttribDivisor(location, 1);
    }
    canvas->glyphs = rp_glyphs_create(services);
    return canvas->glyphs ? RP_OK : RP_OUT_OF_MEMORY;
}

void rp_canvas_pass_destroy(rp_canvas_pass *canvas) {
    rp_glyphs_destroy(canvas->glyphs);
    glDeleteVertexArrays(1, &canvas->layout);
    glDeleteBuffers(1, &canvas->buffer);
}

static void flush(batch *waiting) {
    const rp_canvas_item *image = waiting->image;
    rp_program_desc program = {
        .name = "canvas", .source = rp_shader_canvas, .defines = image ? "#define IMAGE\n" : NULL};
    if (waiting->count && rp_pass_use(waiting->pass, program)) {
        if (image) {
            rp_textures_bind(waiting->pass->textures, 0,
                             (rp_texture_use){.asset = image->asset,
                                              .wrap_u = RP_WRAP_CLAMP,
                                              .wrap_v = RP_WRAP_CLAMP,
                                              .is_pixelated = image->is_pixelated});
        } else {
            rp_texture_bind(0, GL_TEXTURE_2D, rp_glyphs_atlas(waiting->canvas->glyphs));
        }
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(waiting->count * sizeof(rp_quad)),
                     waiting->canvas->quads, GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)waiting->count);
    }
    waiting->count = 0;
}

static void begin_item(batch *waiting, const rp_canvas_item *item) {
    const rp_canvas_item *image = item->kind == RP_CANVAS_IMAGE ? item : NULL,
                         *earlier = waiting->image;
    if (image && earlier
            ? image->asset != earlier->asset || image->is_pixelated != earlier->is_pixelated
            : image != earlier) {
        flush(waiting);
        waiting->image = image;
    }
    float height = (float)waiting->pass->frame->height;
    bool is_cut = item->rows.x != 0 || item->rows.y != 0;
    waiting->rows = is_cut ? item->rows : (rp_vec2){0, height};
}

// Its corners are in pixels, and are cut to the rows.
static void add_quad(batch *waiting, rp_quad quad, rp_color color) {
    rp_vec4 at = quad.corners;
    float top = RP_MAX(at.y, waiting->rows.x), bottom = RP_MIN(at.w, waiting->rows.y);
    if (!(top < bottom)) {
        return;
    }
    float slope = (quad.points.w - quad.points.y) / (at.w - at.y);
    quad.points.y += slope * (top - at.y);
    quad.points.w += slope * (bottom - at.w);
    float across = 2 / (float)waiting->pass->frame->width,
          down = 2 / (float)waiting->pass->frame->height;
    quad.corners =
        (rp_vec4){at.x * across - 1, 1 - top * down, at.z * across - 1, 1 - bottom * down};
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) {
        quad.color[i] = rp_unit_to_byte(channels[i]);
    }
    if (waiting->count == RP_CANVAS_BATCH) {
        flush(waiting);
    }
    waiting->canvas->quads[waiting->count++] = quad;
}

static void add_rectangle(batch *waiting, const rp_canvas_item *item) {
    rp_vec2 half = {item->size.x / 2, item->size.y / 2};
    float x = item->position.x + (0.5f - item->pivot.x) * item->size.x;
    float y = item->position.y + (0.5f - item->pivot.y) * item->size.y;
    float radius = fminf(fmaxf(item->radius, 0), fminf(half.x, half.y));
    float edge = fmaxf(item->blur, 1);
    rp_vec2 reach = {half.x + edge / 2, half.y + edge / 2};
    add_quad(waiting,
             (rp_quad){.corners = {x - reach.x, y - reach.y, x + reach.x, y + reach.y},
                       .points = {-reach.x, -reach.y, reach.x, reach.y},
                       .form = {half.x, half.y, radius, 0},
                       .edge = {1 / edge, item->outline > 0 ? item->outline : 1e9f}},
             item->color);
}

static void add_image(batch *waiting, const rp_canvas_item *item) {
    rp_vec2 at = item->position;
    bool is_linear = item->asset && item->asset->texture.format == RP_PIXELS_RGBA16F;
    add_quad(waiting,
             (rp_quad){.corners = {at.x, at.y, at.x + item->size.x, at.y + item->size.y},
                       .points = item->region,
                       .form = item->region,
                       .edge = {is_linear ? 1 / 2.2f : 1, 0}},
             item->color);
}

/// One coat of a text: its shadow, or the letters themselves.
typedef struct coat {
    batch *waiting;
    rp_vec2 origin;
    float size, sharpness, weight;
    rp_color color;
} coat;

static void add_letter(void *user, rp_letter letter, rp_vec2 pen) {
    const coat *paint = user;
    batch *waiting = paint->waiting;
    float size = paint->size, reach = 3 * size;
    pen = (rp_vec2){paint->origin.x + pen.x * size, paint->origin.y + pen.y * size};
    if (pen.x < -reach || pen.x > (float)waiting->pass->frame->width + reach ||
        pen.y < waiting->rows.x - reach || pen.y > waiting->rows.y + reach) {
        return;
    }
    const rp_glyph *glyph = rp_glyphs_get(waiting->canvas->glyphs, letter);
    if (!glyph) {
        flush(waiting);
        rp_glyphs_forget(waiting->canvas->glyphs);
        glyph = rp_glyphs_get(waiting->canvas->glyphs, letter);
    }
    rp_vec4 at = glyph->corners;
    add_quad(waiting,
             (rp_quad){.corners = {pen.x + at.x * size, pen.y + at.y * size, pen.x + at.z * size,
                                   pen.y + at.w * size},
                       .points = glyph->atlas,
                       .form = {paint->weight, 0, 0, 1},
                       .edge = {paint->sharpness, 0}},
             paint->color);
}

static void add_text(batch *waiting, const rp_canvas_item *item) {
    rp_text_block block = {.font = rp_glyphs_font(waiting->canvas->glyphs, item->asset),
                           .text = waiting->pass->frame->canvas.text.items + item->text,
                           .width = item->wrap,
                           .pivot = item->pivot};
    if (!block.font) {
        return;
    }
    float size = item->size.y;
    if (item->shadow) {
        rp_vec2 lower = {item->position.x, item->position.y + 0.03f * size};
        rp_color dark = {0.02f, 0.03f, 0.07f, 0.5f * item->color.a};
        rp_text_set(block, add_letter, &(coat){waiting, lower, size, 2.0f, 0.05f, dark});
    }
    // An edge one pixel wide, but never so soft that it reaches the rim of the field.
    float sharpness = fmaxf(RP_GLYPH_FIELD * size, 1.2f);
    rp_text_set(block, add_letter,
                &(coat){waiting, item->position, size, sharpness, 0, item->color});
}

static void add_item(batch *waiting, const rp_canvas_item *item) {
    begin_item(waiting, item);
    if (item->kind == RP_CANVAS_TEXT) {
        add_text(waiting, item);
    } else if (item->kind == RP_CANVAS_IMAGE) {
        add_image(waiting, item);
    } else {
        add_rectangle(waiting, item);
    }
}

void rp_canvas_pass_draw(rp_canvas_pass *canvas, const rp_pass *pass) {
    const rp_frame *frame = pass->frame;
    glViewport(0, 0, (GLsizei)frame->width, (GLsizei)frame->height);
    glBindVertexArray(canvas->layout);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    batch waiting = {.canvas = canvas, .pass = pass};
    for (rp_canvas_layer layer = 0; layer < RP_LAYER_COUNT; layer++) {
        for (size_t i = 0; i < frame->canvas.items.count; i++) {
            if (frame->canvas.items.items[i].layer == layer) {
                add_item(&waiting, &frame->canvas.items.items[i]);
            }
        }
    }
    flush(&waiting);
    glDisable(GL_BLEND);
}
