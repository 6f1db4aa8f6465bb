// Adds what frame hooks draw to the frame, turning anchors and units into pixels.
#include "present/canvas.h"

#include "assets/store.h"
#include "base/report.h"
#include "present/ui/text.h"
#include "present/view.h"
#include "world/engine.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define DEFAULT_TEXT_SIZE 24.0f
#define STAND_IN_TEXELS 64.0f

static const rp_color white = {1, 1, 1, 1};

static float pixels_per_unit(const rp_canvas *canvas) {
    return (float)canvas->frame->height / RP_CANVAS_HEIGHT;
}

rp_vec2 rp_anchor_fraction(rp_anchor anchor) {
    bool known = anchor >= RP_ANCHOR_TOP_LEFT && anchor <= RP_ANCHOR_BOTTOM_RIGHT;
    unsigned number = known ? anchor - RP_ANCHOR_TOP_LEFT : 0;
    unsigned column = number % 3, row = number / 3;
    return (rp_vec2){(float)column / 2, (float)row / 2};
}

float rp_canvas_opacity(const rp_canvas *canvas) {
    size_t count = RP_MIN(canvas->opacity_count, RP_NESTED_OPACITIES);
    return count ? canvas->opacities[count - 1] : 1;
}

void rp_canvas_push_opacity(rp_canvas *canvas, float opacity) {
    if (canvas->opacity_count < RP_NESTED_OPACITIES) {
        canvas->opacities[canvas->opacity_count] =
            rp_canvas_opacity(canvas) * rp_canvas_clamp(opacity, 0, 1);
    }
    canvas->opacity_count++;
}

void rp_canvas_pop_opacity(rp_canvas *canvas) {
    canvas->opacity_count -= canvas->opacity_count > 0;
}

static rp_canvas_item place(const rp_canvas *canvas, rp_anchor anchor, rp_vec2 offset,
                            rp_anchor align, rp_color color) {
    rp_vec2 start = rp_anchor_fraction(anchor);
    float scale = pixels_per_unit(canvas);
    return (rp_canvas_item){
        .position = {start.x * (float)canvas->frame->width + offset.x * scale,
                     start.y * (float)canvas->frame->height + offset.y * scale},
        .pivot = align == RP_ANCHOR_DEFAULT ? start : rp_anchor_fraction(align),
        .color = {color.r, color.g, color.b, color.a * rp_canvas_opacity(canvas)},
        .layer = canvas->layer,
        .rows = {canvas->rows.x * scale, canvas->rows.y * scale},
    };
}

static bool can_be_seen(const rp_canvas_item *item) {
    rp_color c = item->color;
    float sum =
        item->position.x + item->position.y + item->size.x + item->size.y + c.r + c.g + c.b + c.a;
    return isfinite(sum) && item->size.x > 0 && item->size.y > 0 && c.a > 0;
}

static void add(rp_canvas *canvas, rp_canvas_item item) {
    canvas->failed |= !RP_ARRAY_PUSH(canvas->allocator, &canvas->frame->canvas.items, item);
}

static const rp_asset_data *find(const rp_canvas *canvas, const char *address, rp_asset_kind kind) {
    return address && *address && canvas->world
               ? rp_assets_find_address(canvas->world, address, kind)
               : NULL;
}

static const rp_asset_data *hold(rp_canvas *canvas, const rp_asset_data *asset) {
    if (asset && !rp_frame_hold(canvas->allocator, canvas->frame, asset)) {
        canvas->failed = true;
        return NULL;
    }
    return asset;
}

static rp_font *open_font(rp_canvas *canvas, rp_fonts *fonts, const rp_asset_data *asset,
                          const char *address) {
    rp_font *font = rp_fonts_open(fonts, asset);
    canvas->failed |= !font;
    if (font && rp_font_take_failure(font)) {
        rp_report_warning(rp_world_services(canvas->world), RP_CODE_BAD_ASSET,
                          rp_place_of_file(address),
                          "this is not a usable TrueType font, so the built-in one stands in");
    }
    return font;
}

static float size_of(rp_text_style style) {
    return style.size == 0 ? DEFAULT_TEXT_SIZE : style.size;
}

static float wrap_of(rp_text_style style) {
    return style.width > 0 ? style.width / size_of(style) : 0;
}

rp_vec2 rp_canvas_measure(rp_canvas *canvas, rp_text_style style, const char *text) {
    float size = size_of(style);
    if (!text || !isfinite(size) || size < 0) {
        return (rp_vec2){0};
    }
    rp_fonts own = {.allocator = *canvas->allocator};
    rp_font *font = open_font(canvas, canvas->fonts ? canvas->fonts : &own,
                              find(canvas, style.font, RP_ASSET_FONT), style.font);
    rp_vec2 lines =
        font ? rp_text_measure((rp_text_block){.font = font, .text = text, .width = wrap_of(style)})
             : (rp_vec2){0};
    rp_fonts_free(&own);
    return (rp_vec2){lines.x * size, lines.y * size};
}

/// Adds a text item, and returns room for its `length` bytes and a terminator. Null if it is left
/// out.
static char *add_text(rp_canvas *canvas, rp_text_style style, size_t length) {
    rp_frame *frame = canvas->frame;
    float size = size_of(style) * pixels_per_unit(canvas);
    rp_canvas_item item =
        place(canvas, style.anchor, style.offset, style.align, rp_color_or(style.color, white));
    item.kind = RP_CANVAS_TEXT;
    item.size = (rp_vec2){size, size};
    item.wrap = wrap_of(style);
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
    item.asset = hold(canvas, find(canvas, style.font, RP_ASSET_FONT));
    if (item.asset && canvas->fonts) {
        open_font(canvas, canvas->fonts, item.asset, style.font); // To warn of a broken one.
    }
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
    rp_canvas_item item =
        place(canvas, rectangle.anchor, rectangle.offset, rectangle.align, rectangle.color);
    item.kind = RP_CANVAS_RECTANGLE;
    item.size = (rp_vec2){rectangle.size.x * scale, rectangle.size.y * scale};
    item.radius = rectangle.radius * scale;
    item.outline = rectangle.outline * scale;
    item.blur = rectangle.blur * scale;
    if (can_be_seen(&item) && isfinite(item.radius + item.outline + item.blur)) {
        add(canvas, item);
    }
}

static rp_vec2 texels_of(const rp_asset_data *asset) {
    return asset ? (rp_vec2){(float)asset->texture.width, (float)asset->texture.height}
                 : (rp_vec2){STAND_IN_TEXELS, STAND_IN_TEXELS};
}

// Fills in the region and the size.
static rp_image complete(rp_image image, const rp_asset_data *asset) {
    rp_vec4 *region = &image.region;
    region->z = region->z == 0 ? texels_of(asset).x - region->x : region->z;
    region->w = region->w == 0 ? texels_of(asset).y - region->y : region->w;
    if (image.size.x == 0) {
        image.size.x = image.size.y == 0 ? region->z : image.size.y * region->z / region->w;
    }
    if (image.size.y == 0) {
        image.size.y = image.size.x * region->w / region->z;
    }
    return image;
}

rp_vec2 rp_canvas_image_size(rp_canvas *canvas, rp_image image) {
    return complete(image, find(canvas, image.texture, RP_ASSET_TEXTURE)).size;
}

/// Where an image is cut along one axis.
typedef struct cuts {
    float pixels[4], texels[4];
} cuts;

// Edges that leave no room for the middle shrink together.
static cuts cut(rp_vec2 pixels, rp_vec2 texels, rp_vec2 edges, float scale) {
    float first = rp_canvas_clamp(edges.x, 0, texels.y);
    float last = rp_canvas_clamp(edges.y, 0, texels.y - first);
    scale = (first + last) * scale > pixels.y ? pixels.y / (first + last) : scale;
    float end = pixels.x + pixels.y, last_texel = texels.x + texels.y;
    return (cuts){{pixels.x, pixels.x + first * scale, end - last * scale, end},
                  {texels.x, texels.x + first, last_texel - last, last_texel}};
}

void rp_canvas_scaled_image(rp_canvas *canvas, rp_image image, float edge_scale) {
    const rp_asset_data *asset = find(canvas, image.texture, RP_ASSET_TEXTURE);
    image = complete(image, asset);
    float scale = pixels_per_unit(canvas);
    rp_color tint = rp_color_or(image.tint, white);
    rp_canvas_item whole = place(canvas, image.anchor, image.offset, image.align, tint);
    whole.size = (rp_vec2){image.size.x * scale, image.size.y * scale};
    rp_vec4 region = asset ? image.region : (rp_vec4){0, 0, STAND_IN_TEXELS, STAND_IN_TEXELS};
    rp_vec4 border = asset ? image.border : (rp_vec4){0};
    if (!image.texture || !*image.texture || !can_be_seen(&whole) ||
        !isfinite(region.x + region.y + region.z + region.w) || region.z < 0 || region.w < 0) {
        return;
    }
    cuts x = cut((rp_vec2){whole.position.x - whole.pivot.x * whole.size.x, whole.size.x},
                 (rp_vec2){region.x, region.z}, (rp_vec2){border.x, border.z}, scale * edge_scale);
    cuts y = cut((rp_vec2){whole.position.y - whole.pivot.y * whole.size.y, whole.size.y},
                 (rp_vec2){region.y, region.w}, (rp_vec2){border.y, border.w}, scale * edge_scale);
    rp_vec2 texels = texels_of(asset);
    rp_canvas_item slice = whole;
    slice.kind = RP_CANVAS_IMAGE;
    slice.asset = hold(canvas, asset);
    slice.pivot = (rp_vec2){0};
    slice.is_pixelated = image.is_pixelated;
    for (int number = 0; number < 9; number++) {
        int i = number % 3, j = number / 3;
        slice.position = (rp_vec2){x.pixels[i], y.pixels[j]};
        slice.size = (rp_vec2){x.pixels[i + 1] - x.pixels[i], y.pixels[j + 1] - y.pixels[j]};
        slice.region = (rp_vec4){x.texels[i] / texels.x, y.texels[j] / texels.y,
                                 x.texels[i + 1] / texels.x, y.texels[j + 1] / texels.y};
        if (can_be_seen(&slice)) {
            add(canvas, slice);
        }
    }
}

void rp_canvas_image(rp_canvas *canvas, rp_image image) {
    rp_canvas_scaled_image(canvas, image, 1);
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
