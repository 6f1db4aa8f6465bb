// Adds what frame hooks draw to the frame, turning anchors and units into pixels.
#include "present/canvas.h"

#include "present/view.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define DEFAULT_TEXT_SIZE 24.0f

static float pixels_per_unit(const rp_canvas *canvas) {
    return (float)canvas->frame->height / RP_CANVAS_HEIGHT;
}

static rp_vec2 fraction_of(rp_anchor anchor) {
    bool known = anchor >= RP_ANCHOR_TOP_LEFT && anchor <= RP_ANCHOR_BOTTOM_RIGHT;
    unsigned number = known ? anchor - RP_ANCHOR_TOP_LEFT : 0;
    unsigned column = number % 3, row = number / 3;
    return (rp_vec2){(float)column / 2, (float)row / 2};
}

static rp_canvas_item place(const rp_canvas *canvas, rp_anchor anchor, rp_vec2 offset,
                            rp_anchor align) {
    rp_vec2 start = fraction_of(anchor);
    float scale = pixels_per_unit(canvas);
    return (rp_canvas_item){
        .position = {start.x * (float)canvas->frame->width + offset.x * scale,
                     start.y * (float)canvas->frame->height + offset.y * scale},
        .pivot = align == RP_ANCHOR_DEFAULT ? start : fraction_of(align),
    };
}

static bool can_be_seen(const rp_canvas_item *item) {
    rp_color c = item->color;
    float sum = item->position.x + item->position.y + item->size.x + item->size.y + item->radius +
                c.r + c.g + c.b + c.a;
    return isfinite(sum) && item->size.x > 0 && item->size.y > 0 && c.a > 0;
}

static void add(rp_canvas *canvas, rp_canvas_item item) {
    canvas->failed |= !RP_ARRAY_PUSH(canvas->allocator, &canvas->frame->canvas.items, item);
}

/// Adds a text item, and returns room for its `length` bytes and a terminator. Null if it is left
/// out.
static char *add_text(rp_canvas *canvas, rp_text_style style, size_t length) {
    rp_frame *frame = canvas->frame;
    rp_color c = style.color;
    float size = (style.size == 0 ? DEFAULT_TEXT_SIZE : style.size) * pixels_per_unit(canvas);
    rp_canvas_item item = place(canvas, style.anchor, style.offset, style.align);
    item.kind = RP_CANVAS_TEXT;
    item.size = (rp_vec2){size, size};
    item.color = c.r == 0 && c.g == 0 && c.b == 0 && c.a == 0 ? (rp_color){1, 1, 1, 1} : c;
    item.shadow = style.shadow;
    item.text = frame->canvas.text.count;
    if (length == 0 || !can_be_seen(&item)) {
        return NULL;
    }
    if (!RP_ARRAY_RESERVE(canvas->allocator, &frame->canvas.text, item.text + length + 1)) {
        canvas->failed = true;
        return NULL;
    }
    frame->canvas.text.count += length + 1;
    add(canvas, item);
    return frame->canvas.text.items + item.text;
}

void rp_canvas_text(rp_canvas *canvas, rp_text_style style, const char *text) {
    if (!text) {
        return;
    }
    size_t length = strlen(text);
    char *room = add_text(canvas, style, length);
    if (room) {
        memcpy(room, text, length + 1);
    }
}

void rp_canvas_format(rp_canvas *canvas, rp_text_style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = length > 0 ? add_text(canvas, style, (size_t)length) : NULL;
    if (room) {
        va_start(arguments, format);
        vsnprintf(room, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

void rp_canvas_rectangle(rp_canvas *canvas, rp_rectangle rectangle) {
    float scale = pixels_per_unit(canvas);
    rp_canvas_item item = place(canvas, rectangle.anchor, rectangle.offset, rectangle.align);
    item.kind = RP_CANVAS_RECTANGLE;
    item.size = (rp_vec2){rectangle.size.x * scale, rectangle.size.y * scale};
    item.radius = rectangle.radius * scale;
    item.color = rectangle.color;
    if (can_be_seen(&item)) {
        add(canvas, item);
    }
}

rp_vec2 rp_canvas_size(const rp_canvas *canvas) {
    return (rp_vec2){(float)canvas->frame->width / pixels_per_unit(canvas), RP_CANVAS_HEIGHT};
}

bool rp_canvas_project(const rp_canvas *canvas, rp_vec3 point, rp_vec2 *offset) {
    rp_vec2 projected;
    if (!rp_view_project(&canvas->frame->camera, point, &projected)) {
        return false;
    }
    rp_vec2 size = rp_canvas_size(canvas);
    *offset = (rp_vec2){(1 + projected.x) * size.x / 2, (1 - projected.y) * size.y / 2};
    return true;
}
