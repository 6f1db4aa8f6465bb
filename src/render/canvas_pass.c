// Lays out a frame's text and rectangles as quads, and draws them in order.
#include "render/canvas_pass.h"

#include <math.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

rp_status rp_canvas_pass_create(const rp_services *services, rp_canvas_pass *pass) {
    RP_TRY(rp_program_create(services, "canvas", rp_shader_canvas, "", &pass->program));
    pass->size_uniform = glGetUniformLocation(pass->program, "picture_size");
    glGenVertexArrays(1, &pass->layout);
    glGenBuffers(1, &pass->buffer);
    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    rp_attribute_point(0, 4, GL_FLOAT, sizeof(rp_quad), offsetof(rp_quad, corners));
    rp_attribute_point(1, 4, GL_FLOAT, sizeof(rp_quad), offsetof(rp_quad, points));
    rp_attribute_point(2, 4, GL_FLOAT, sizeof(rp_quad), offsetof(rp_quad, form));
    rp_attribute_point(3, 4, GL_UNSIGNED_BYTE, sizeof(rp_quad), offsetof(rp_quad, color));
    for (GLuint location = 0; location < 4; location++) {
        glVertexAttribDivisor(location, 1);
    }
    pass->glyphs = rp_glyphs_create(services);
    return pass->glyphs ? RP_OK : RP_OUT_OF_MEMORY;
}

void rp_canvas_pass_destroy(rp_canvas_pass *pass) {
    rp_glyphs_destroy(pass->glyphs);
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->layout);
    glDeleteBuffers(1, &pass->buffer);
}

static void flush(rp_canvas_pass *pass) {
    if (pass->quad_count) {
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pass->quad_count * sizeof(rp_quad)), pass->quads,
                     GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)pass->quad_count);
        pass->quad_count = 0;
    }
}

static void add_quad(rp_canvas_pass *pass, rp_vec4 corners, rp_vec4 points, rp_vec4 form,
                     rp_color color) {
    if (pass->quad_count == RP_CANVAS_BATCH) {
        flush(pass);
    }
    pass->quads[pass->quad_count++] =
        (rp_quad){corners,
                  points,
                  form,
                  {rp_unit_to_byte(color.r), rp_unit_to_byte(color.g), rp_unit_to_byte(color.b),
                   rp_unit_to_byte(color.a)}};
}

static void add_rectangle(rp_canvas_pass *pass, const rp_canvas_item *item) {
    rp_vec2 half = {item->size.x / 2, item->size.y / 2};
    float x = item->position.x + (0.5f - item->pivot.x) * item->size.x;
    float y = item->position.y + (0.5f - item->pivot.y) * item->size.y;
    float radius = fminf(fmaxf(item->radius, 0), fminf(half.x, half.y));
    rp_vec2 reach = {half.x + 1, half.y + 1}; // Room for the smooth edge.
    add_quad(pass, (rp_vec4){x - reach.x, y - reach.y, x + reach.x, y + reach.y},
             (rp_vec4){-reach.x, -reach.y, reach.x, reach.y}, (rp_vec4){half.x, half.y, radius, 0},
             item->color);
}

/// Takes one character from UTF-8 text. A broken sequence is a replacement character.
static uint32_t take_character(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t first = (unsigned char)*(*text)++;
    if (first < 0x80) {
        return first;
    }
    if (first < 0xc0 || first >= 0xf8) {
        return REPLACEMENT_CHARACTER;
    }
    int more = 1 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t character = first & (0x3fu >> more);
    for (int i = 0; i < more; i++) {
        if (((unsigned char)**text & 0xc0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        character = character << 6 | ((unsigned char)*(*text)++ & 0x3f);
    }
    return character < smallest[more] ? REPLACEMENT_CHARACTER : character;
}

/// The number of a line's next glyph, or -1 at its end. Control characters are spaces.
static int take_glyph(const rp_glyphs *glyphs, const char **text) {
    if (**text == '\0' || **text == '\n') {
        return -1;
    }
    uint32_t character = take_character(text);
    return rp_glyphs_number(glyphs, RP_MAX(character, ' '));
}

static float line_width(const rp_glyphs *glyphs, const char *text) {
    float width = 0;
    for (int number = take_glyph(glyphs, &text), next; number >= 0; number = next) {
        next = take_glyph(glyphs, &text);
        width += rp_glyphs_advance(glyphs, number, RP_MAX(next, 0));
    }
    return width;
}

/// One coat of a text: its shadow, or the letters themselves.
typedef struct coat {
    float size, drop;
    rp_vec4 form;
    rp_color color;
} coat;

static void add_glyph(rp_canvas_pass *pass, int number, rp_vec2 pen, const coat *paint) {
    const rp_glyph *glyph = rp_glyphs_get(pass->glyphs, number);
    if (!glyph) {
        flush(pass);
        rp_glyphs_forget(pass->glyphs);
        glyph = rp_glyphs_get(pass->glyphs, number);
    }
    if (glyph && glyph->corners.z > glyph->corners.x) {
        rp_vec4 at = glyph->corners;
        float size = paint->size;
        rp_vec4 corners = {pen.x + at.x * size, pen.y + at.y * size, pen.x + at.z * size,
                           pen.y + at.w * size};
        add_quad(pass, corners, glyph->atlas, paint->form, paint->color);
    }
}

static void add_coat(rp_canvas_pass *pass, const rp_frame *frame, const rp_canvas_item *item,
                     coat paint) {
    const char *text = frame->canvas.text.items + item->text;
    float lines = 1, size = paint.size;
    for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n')) {
        lines++;
    }
    rp_vec2 pen = {0, item->position.y - item->pivot.y * lines * size + paint.drop};
    do {
        pen.x = item->position.x - item->pivot.x * line_width(pass->glyphs, text) * size;
        for (int number = take_glyph(pass->glyphs, &text), next; number >= 0; number = next) {
            next = take_glyph(pass->glyphs, &text);
            if (pen.x > -2 * size && pen.x < (float)frame->width + size && pen.y > -2 * size &&
                pen.y < (float)frame->height + size) {
                add_glyph(pass, number, pen, &paint);
            }
            pen.x += rp_glyphs_advance(pass->glyphs, number, RP_MAX(next, 0)) * size;
        }
        pen.y += size;
    } while (*text++);
}

static void add_text(rp_canvas_pass *pass, const rp_frame *frame, const rp_canvas_item *item) {
    float size = item->size.y;
    if (item->shadow) {
        rp_color dark = {0.02f, 0.03f, 0.07f, 0.5f * item->color.a};
        add_coat(pass, frame, item, (coat){size, 0.03f * size, {2.0f, 0.05f, 0, 1}, dark});
    }
    // An edge one pixel wide, but never so soft that it reaches the rim of the field.
    float sharpness = fmaxf(RP_GLYPH_FIELD * size, 1.2f);
    add_coat(pass, frame, item, (coat){size, 0, {sharpness, 0, 0, 1}, item->color});
}

void rp_canvas_pass_draw(rp_canvas_pass *pass, const rp_frame *frame) {
    glViewport(0, 0, (GLsizei)frame->width, (GLsizei)frame->height);
    glUseProgram(pass->program);
    glUniform2f(pass->size_uniform, (float)frame->width, (float)frame->height);
    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBindTexture(GL_TEXTURE_2D, rp_glyphs_atlas(pass->glyphs));
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (size_t i = 0; i < frame->canvas.items.count; i++) {
        const rp_canvas_item *item = &frame->canvas.items.items[i];
        if (item->kind == RP_CANVAS_TEXT) {
            add_text(pass, frame, item);
        } else {
            add_rectangle(pass, item);
        }
    }
    flush(pass);
    glDisable(GL_BLEND);
}
