// The binary data of a glTF file: URIs, buffers, their views, and accessors.
#include "base/text.h"
#include "cook/importer/gltf.h"
#include "reprise/math.h"

enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT,
    /// Of the numbers in an accessor that has no view, which no bytes in the file stand behind.
    ZEROS_LIMIT = 1 << 24,
};

static int digit_in(const char *digits, char digit) {
    const char *found = digit ? strchr(digits, digit) : NULL;
    return found ? (int)(found - digits) : -1;
}

static const char *decode_base64(rp_source *source, const char *text, rp_bytes *contents) {
    uint8_t values[256];
    for (int c = 0; c < 256; c++) {
        values[c] = (uint8_t)digit_in(
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", (char)c);
    }
    uint8_t *bytes = RP_TAKE(source, uint8_t, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        if (values[(uint8_t)*text] > 63) {
            return "its data is not base64";
        }
        bits = bits << 6 | values[(uint8_t)*text];
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (uint8_t)(bits >> held);
        }
    }
    *contents = (rp_bytes){bytes, size};
    return NULL;
}

static int hex_digit(char digit) {
    return RP_MAX(digit_in("0123456789abcdef", digit), digit_in("0123456789ABCDEF", digit));
}

const char *rp_gltf_fetch(rp_gltf *g, const char *uri, rp_bytes *contents) {
    if (rp_text_starts_with(uri, "data:")) {
        const char *mark = strstr(uri, ";base64,");
        return mark ? decode_base64(g->source, mark + strlen(";base64,"), contents)
                    : "its data is not base64";
    }
    if (uri[strcspn(uri, ":/")] == ':') {
        return "it is outside the project";
    }
    char *path = RP_TAKE(g->source, char, strlen(uri) + 1);
    for (char *end = path; *uri; uri++) {
        bool is_escape = *uri == '%' && hex_digit(uri[1]) >= 0 && hex_digit(uri[2]) >= 0;
        int byte = is_escape ? hex_digit(uri[1]) * 16 + hex_digit(uri[2]) : *uri;
        *end++ = (char)(byte == '\\' ? '/' : byte);
        uri += is_escape ? 2 : 0;
    }
    return rp_source_fetch(g->source, path, contents);
}

static rp_bytes buffer_of(rp_gltf *g, const rp_json *view) {
    const rp_json *buffer = rp_gltf_item(g, "buffers", rp_gltf_required(g, view, "buffer"));
    rp_bytes *bytes = &g->buffers[rp_gltf_position(g, "buffers", buffer)];
    if (!bytes->bytes) {
        const char *uri = rp_gltf_text(g, buffer, "uri");
        *bytes = g->chunk;
        const char *problem = *uri ? rp_gltf_fetch(g, uri, bytes) : NULL;
        if (problem) {
            rp_gltf_fail(g, buffer, "cannot read \"%.100s\": %s", uri, problem);
        }
        if (!bytes->bytes) {
            rp_gltf_fail(g, buffer, "this buffer has no data");
        }
    }
    return *bytes;
}

rp_bytes rp_gltf_view(rp_gltf *g, const rp_json *index) {
    const rp_json *view = rp_gltf_item(g, "bufferViews", index);
    rp_bytes buffer = buffer_of(g, view);
    size_t offset = rp_gltf_whole(g, view, "byteOffset", 0);
    size_t size = rp_gltf_whole(g, view, "byteLength", 0);
    if (offset + size > buffer.size) {
        rp_gltf_fail(g, view, "this view ends at byte %zu, but its buffer has only %zu",
                     offset + size, buffer.size);
    }
    return (rp_bytes){(const char *)buffer.bytes + offset, size};
}

/// Items in a buffer view.
typedef struct layout {
    uint32_t type, width, count;
    float unit;
    const char *bytes;
    size_t stride;
} layout;

static size_t size_of_type(uint32_t type) {
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

static uint32_t type_of(rp_gltf *g, const rp_json *object) {
    uint32_t type = rp_gltf_whole(g, object, "componentType", 0);
    if (type < BYTE || type > FLOAT || type == UNSIGNED_SHORT + 1) {
        rp_gltf_fail(g, object, "%u is not a component type", type);
    }
    return type;
}

/// Finds the bytes of items, from the "bufferView" and the "byteOffset" of `object`.
static void locate(rp_gltf *g, const rp_json *object, layout *items) {
    const rp_json *index = rp_gltf_required(g, object, "bufferView");
    rp_bytes view = rp_gltf_view(g, index);
    size_t size = size_of_type(items->type) * items->width;
    size_t offset = rp_gltf_whole(g, object, "byteOffset", 0);
    size_t stride = rp_gltf_whole(g, rp_gltf_item(g, "bufferViews", index), "byteStride", 0);
    items->stride = stride ? stride : size;
    if (items->stride < size || offset > view.size ||
        (items->count && (items->count - 1) * items->stride + size > view.size - offset)) {
        rp_gltf_fail(g, object, "these %u items do not fit in their buffer view", items->count);
    }
    items->bytes = (const char *)view.bytes + offset;
}

static double stored_number(const layout *items, size_t item, size_t part) {
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } value;
    const char *at = items->bytes + item * items->stride + part * size_of_type(items->type);
    if (items->type <= UNSIGNED_BYTE) {
        memcpy(&value, at, 1);
        return items->type == BYTE ? value.i8 : value.u8;
    }
    if (items->type <= UNSIGNED_SHORT) {
        memcpy(&value, at, 2);
        return items->type == SHORT ? value.i16 : value.u16;
    }
    memcpy(&value, at, 4);
    return items->type == FLOAT ? (double)value.f32 : (double)value.u32;
}

float rp_gltf_unit_of(rp_gltf *g, const rp_json *accessor) {
    static const float units[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    uint32_t type = type_of(g, accessor);
    return type <= UNSIGNED_SHORT && rp_gltf_flag(g, accessor, "normalized") ? units[type - BYTE]
                                                                             : 1;
}

/// Into floats, or into indices if `floats` is null.
typedef struct destination {
    float *floats;
    uint32_t *indices;
} destination;

static void copy_item(const layout *from, size_t item, destination to, size_t place) {
    for (size_t part = 0; part < from->width; part++) {
        double number = stored_number(from, item, part);
        if (to.floats) {
            to.floats[place * from->width + part] =
                from->unit == 1 ? (float)number : rp_max((float)number / from->unit, -1);
        } else if (to.indices) {
            to.indices[place] = (uint32_t)rp_clamp_f64(number, 0, UINT32_MAX);
        }
    }
}

static void copy_sparse_items(rp_gltf *g, const rp_json *sparse, layout values, destination to) {
    uint32_t limit = values.count;
    const rp_json *indices = rp_gltf_required(g, sparse, "indices");
    values.count = rp_gltf_whole(g, sparse, "count", 0);
    layout places = {.type = type_of(g, indices), .width = 1, .count = values.count};
    locate(g, indices, &places);
    locate(g, rp_gltf_required(g, sparse, "values"), &values);
    for (size_t i = 0; i < values.count; i++) {
        double place = stored_number(&places, i, 0);
        if (!(place >= 0 && place < limit)) {
            rp_gltf_fail(g, indices, "a sparse index is past the end of its accessor");
        }
        copy_item(&values, i, to, (size_t)place);
    }
}

static layout layout_of(rp_gltf *g, const rp_json *accessor, uint32_t least, uint32_t most) {
    static const char *const names[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    layout items = {type_of(g, accessor), least, rp_gltf_whole(g, accessor, "count", 0),
                    .unit = rp_gltf_unit_of(g, accessor)};
    while (strcmp(rp_gltf_text(g, accessor, "type"), names[items.width]) != 0) {
        if (++items.width > most) {
            rp_gltf_fail(g, accessor, "this accessor's type must be %s", names[most]);
        }
    }
    if (rp_json_find(accessor, "bufferView")) {
        locate(g, accessor, &items);
    } else if ((size_t)items.count * items.width > ZEROS_LIMIT) {
        rp_gltf_fail(g, accessor, "this accessor has too many items for one with no view");
    }
    return items;
}

static void copy_items(rp_gltf *g, const rp_json *accessor, const layout *items, destination to) {
    for (size_t i = 0; items->bytes && i < items->count; i++) {
        copy_item(items, i, to, i);
    }
    const rp_json *sparse = rp_gltf_object(g, accessor, "sparse");
    if (sparse) {
        copy_sparse_items(g, sparse, *items, to);
    }
}

rp_gltf_floats rp_gltf_read_floats(rp_gltf *g, const rp_json *index, uint32_t least,
                                   uint32_t most) {
    if (!index) {
        return (rp_gltf_floats){0};
    }
    const rp_json *accessor = rp_gltf_item(g, "accessors", index);
    layout items = layout_of(g, accessor, least, most);
    float *values = RP_TAKE(g->source, float, (size_t)items.count *items.width);
    copy_items(g, accessor, &items, (destination){.floats = values});
    return (rp_gltf_floats){values, items.count, items.width};
}

uint32_t *rp_gltf_read_indices(rp_gltf *g, const rp_json *index, uint32_t *count) {
    const rp_json *accessor = rp_gltf_item(g, "accessors", index);
    layout items = layout_of(g, accessor, 1, 1);
    uint32_t *indices = RP_TAKE(g->source, uint32_t, items.count);
    copy_items(g, accessor, &items, (destination){.indices = indices});
    *count = items.count;
    return indices;
}
