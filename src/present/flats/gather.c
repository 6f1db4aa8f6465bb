// Putting a world's sprites, text and debug lines into a frame.
#include "present/flats/gather.h"

#include "assets/store.h"
#include "base/hash.h"
#include "base/report.h"
#include "present/flats/debug.h"
#include "present/flats/order.h"
#include "present/gather.h"
#include "present/view.h"
#include "world/engine.h"

typedef struct collector {
    const rp_gathering *gathering;
    const rp_allocator *allocator;
    rp_frame_flats *flats;
    rp_frustum frustum;
    rp_vec3 forward;
    rp_vec3 right[3], down[3]; ///< By rp_billboard.
    // Neighbours mostly share a texture.
    rp_asset last_address;
    const rp_asset_data *last_texture;
    bool failed;
} collector;

/// Sets a flat's origin, and its sides for a size of 1 m. False if it has no sound place.
static bool place(const collector *c, rp_entity actor, const rp_transform *latest,
                  int32_t billboard, rp_flat *flat) {
    const rp_gathering *g = c->gathering;
    rp_transform pose = rp_motion_moved(g->motion, actor)
                            ? rp_motion_blend(g->motion, actor, latest, g->alpha)
                            : *latest;
    bool turns = billboard == RP_BILLBOARD_FULL || billboard == RP_BILLBOARD_UPRIGHT;
    flat->origin = pose.position;
    flat->right = turns ? c->right[billboard] : rp_quat_rotate(pose.rotation, c->right[0]);
    flat->down = turns ? c->down[billboard] : rp_quat_rotate(pose.rotation, c->down[0]);
    flat->right = rp_vec3_scale(flat->right, pose.scale.x);
    flat->down = rp_vec3_scale(flat->down, pose.scale.y);
    return rp_pose_is_sound(&pose);
}

static bool is_seen(const collector *c, rp_vec3 centre, float radius) {
    return radius < INFINITY && rp_frustum_touches(&c->frustum, centre, radius);
}

/// Its distance is that of `anchor`.
static void add(collector *c, const rp_flat *flat, rp_flat_layer layer, int32_t order,
                rp_vec3 anchor, rp_asset address) {
    rp_vec3 away = rp_vec3_subtract(anchor, c->gathering->frame->camera.position);
    uint64_t batch = rp_hash_mix(address.key + flat->look);
    // Text that is level with a sprite is a label on it.
    batch = batch >> 1 | (uint64_t)(flat->look & RP_FLAT_TEXT) << 63;
    rp_flat_turn turn = {rp_flat_key(layer, order, rp_vec3_dot(away, c->forward), batch),
                         .flat = (uint32_t)c->flats->items.count};
    c->failed |= !RP_ARRAY_PUSH(c->allocator, &c->flats->items, *flat) ||
                 !RP_ARRAY_PUSH(c->allocator, &c->flats->turns, turn);
}

static const rp_asset_data *find_held(collector *c, rp_asset address, rp_asset_kind kind) {
    const rp_asset_data *asset = rp_assets_find(c->gathering->world, address, kind);
    c->failed |= !rp_frame_hold(c->allocator, c->gathering->frame, asset);
    return asset;
}

/// Sets the flat's region, and returns the sprite's size in metres.
static rp_vec2 choose_frame(const rp_sprite *sprite, rp_flat *flat) {
    rp_vec2 pixels = {1, 1};
    flat->region = (rp_vec4){0, 0, 1, 1};
    if (flat->asset) {
        float width = (float)flat->asset->texture.width,
              height = (float)flat->asset->texture.height;
        rp_vec4 r = sprite->region;
        r = r.z > 0 && r.w > 0 ? r : (rp_vec4){0, 0, width, height};
        uint32_t columns = RP_MAX(sprite->columns, 1), rows = RP_MAX(sprite->rows, 1);
        uint32_t column = sprite->frame % columns, row = sprite->frame / columns % rows;
        pixels = (rp_vec2){RP_MIN(r.z, width) / (float)columns, RP_MIN(r.w, height) / (float)rows};
        float left = rp_limit(r.x, 0, width) + pixels.x * (float)column;
        float top = rp_limit(r.y, 0, height) + pixels.y * (float)row;
        flat->region = (rp_vec4){left / width, top / height, (left + pixels.x) / width,
                                 (top + pixels.y) / height};
    }
    rp_vec2 size = sprite->size;
    if (size.x > 0 || size.y > 0) {
        return (rp_vec2){size.x > 0 ? size.x : size.y * pixels.x / pixels.y,
                         size.y > 0 ? size.y : size.x * pixels.y / pixels.x};
    }
    float scale = flat->asset ? 1 / rp_limit(sprite->pixels_per_metre, 0.001f, 1e6f) : 1;
    return (rp_vec2){pixels.x * scale, pixels.y * scale};
}

rp_vec2 rp_sprite_size(const rp_world *world, const rp_sprite *sprite) {
    return choose_frame(
        sprite, &(rp_flat){.asset = rp_assets_find(world, sprite->texture, RP_ASSET_TEXTURE)});
}

static rp_vec3 point_on(const rp_flat *flat, float across, float down) {
    return rp_vec3_add(flat->origin, rp_vec3_add(rp_vec3_scale(flat->right, across),
                                                 rp_vec3_scale(flat->down, down)));
}

static void add_sprite(collector *c, rp_entity actor, const rp_transform *pose, const void *value) {
    const rp_sprite *sprite = value;
    rp_flat flat = {0};
    if (!sprite->is_visible || !place(c, actor, pose, sprite->billboard, &flat)) {
        return;
    }
    if (sprite->texture.key != c->last_address.key) {
        c->last_address = sprite->texture;
        c->last_texture = find_held(c, sprite->texture, RP_ASSET_TEXTURE);
    }
    flat.asset = c->last_texture;
    rp_vec2 size = choose_frame(sprite, &flat);
    rp_vec3 anchor = flat.origin;
    flat.right = rp_vec3_scale(flat.right, sprite->flip_x ? -size.x : size.x);
    flat.down = rp_vec3_scale(flat.down, sprite->flip_y ? -size.y : size.y);
    flat.origin = point_on(&flat, -sprite->pivot.x, -sprite->pivot.y);
    rp_vec3 centre = point_on(&flat, 0.5f, 0.5f);
    if (!is_seen(c, centre, rp_vec3_distance(centre, flat.origin))) {
        return;
    }
    bool is_missing = sprite->texture.key && !flat.asset;
    rp_flat_paint(flat.color, is_missing ? (rp_color){1, 1, 1, 1} : sprite->color);
    flat.look = (sprite->texture.key ? RP_FLAT_TEXTURED : 0) |
                (sprite->is_pixelated ? RP_FLAT_PIXELATED : 0) | (sprite->is_lit ? RP_FLAT_LIT : 0);
    if (flat.color[3] > 0) {
        add(c, &flat, sprite->is_cutout ? RP_FLAT_CUTOUT : RP_FLAT_BLENDED, sprite->order, anchor,
            sprite->texture);
    }
}

static void add_text(collector *c, rp_entity actor, const rp_transform *pose, const void *value) {
    const rp_world_text *text = value;
    rp_flat flat = {.look = RP_FLAT_TEXT};
    if (!text->is_visible || !text->text.key || !(text->size > 0) || !(text->color.a > 0) ||
        !place(c, actor, pose, text->billboard, &flat)) {
        return;
    }
    const char *letters = rp_string_text(c->gathering->world, text->text);
    size_t size = strlen(letters) + 1, start = c->flats->letters.count;
    flat.right = rp_vec3_scale(flat.right, text->size);
    flat.down = rp_vec3_scale(flat.down, text->size);
    flat.text.pivot = (rp_vec2){rp_limit(text->pivot.x, -16, 16), rp_limit(text->pivot.y, -16, 16)};
    // It is set on the render thread. No byte takes it much further than the height of a line.
    float reach = (float)size * (1 + fabsf(flat.text.pivot.x) + fabsf(flat.text.pivot.y));
    if (!is_seen(c, flat.origin,
                 reach * (rp_vec3_length(flat.right) + rp_vec3_length(flat.down)))) {
        return;
    }
    if (!RP_ARRAY_RESERVE(c->allocator, &c->flats->letters, start + size)) {
        c->failed = true;
        return;
    }
    memcpy(c->flats->letters.items + start, letters, size);
    c->flats->letters.count += size;
    flat.text.start = (uint32_t)start;
    flat.text.width = rp_limit(text->width / text->size, 0, 1e6f);
    flat.asset = find_held(c, text->font, RP_ASSET_FONT);
    rp_color outline = text->outline;
    outline.a *= text->color.a * text->color.a; // It shows through letters that are fading.
    rp_flat_paint(flat.color, text->color);
    rp_flat_paint(flat.outline, outline);
    add(c, &flat, text->is_on_top ? RP_FLAT_ON_TOP : RP_FLAT_BLENDED, text->order, flat.origin,
        text->font);
}

static inline void collect(collector *c, rp_term term, size_t size,
                           void (*add_one)(collector *, rp_entity, const rp_transform *,
                                           const void *)) {
    rp_query *query = RP_QUERY(c->gathering->world, RP_READ(rp_world_transform), term);
    if (!query) {
        c->failed = true;
        return;
    }
    for (rp_iterator it = rp_query_iterate(query); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            add_one(c, it.entities[i], (const rp_transform *)it.columns[0] + i,
                    (const char *)it.columns[1] + i * size);
        }
    }
}

rp_status rp_gather_flats(const rp_gathering *gathering) {
    rp_debug_shapes *shapes = rp_debug_shapes_of(gathering->world);
    if (!shapes) {
        return RP_OK;
    }
    const rp_services *services = rp_world_services(gathering->world);
    const rp_view *camera = &gathering->frame->camera;
    rp_vec3 right = rp_quat_rotate(camera->rotation, rp_vec3_make(1, 0, 0));
    collector c = {
        .gathering = gathering,
        .allocator = &services->allocator,
        .flats = &gathering->frame->flats,
        .frustum = rp_view_frustum(camera),
        .forward = rp_quat_forward(camera->rotation),
        .right = {{1, 0, 0}, right, rp_vec3_normalize(rp_vec3_make(right.x, 0, right.z))},
        .down = {{0, -1, 0}, rp_quat_rotate(camera->rotation, rp_vec3_make(0, -1, 0)), {0, -1, 0}},
    };
    collect(&c, RP_READ(rp_sprite), sizeof(rp_sprite), add_sprite);
    collect(&c, RP_READ(rp_world_text), sizeof(rp_world_text), add_text);
    if (!rp_debug_gather(shapes, c.flats) || c.failed || !rp_flats_sort(c.allocator, c.flats)) {
        return rp_report_out_of_memory(services);
    }
    return RP_OK;
}
