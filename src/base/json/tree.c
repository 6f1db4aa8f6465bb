// Writing and reading trees of values. docs/formats.md gives the layout.
#include "base/json/tree.h"

#include "base/hash.h"
#include "base/json/parse.h"

enum {
    TYPE_BITS = 3
};

rp_tree_writer rp_tree_writer_make(const rp_allocator *allocator) {
    rp_buffer empty = {.allocator = allocator};
    return (rp_tree_writer){.texts = empty, .values = empty, .places = empty};
}

void rp_tree_writer_free(rp_tree_writer *writer) {
    rp_map_free(writer->texts.allocator, &writer->known);
    rp_buffer_free(&writer->texts);
    rp_buffer_free(&writer->values);
    rp_buffer_free(&writer->places);
}

static void put_number(rp_buffer *buffer, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        rp_buffer_put_u8(buffer, (uint8_t)(number | 0x80));
    }
    rp_buffer_put_u8(buffer, (uint8_t)number);
}

static size_t offset_of_text(rp_tree_writer *to, const char *text, size_t length) {
    uint64_t key = rp_hash_bytes(text, length) | 1;
    size_t offset = (uintptr_t)rp_map_get(&to->known, key);
    if (offset-- && offset + length < to->texts.size && !to->texts.bytes[offset + length] &&
        memcmp(to->texts.bytes + offset, text, length) == 0) {
        return offset;
    }
    offset = to->texts.size;
    rp_buffer_append(&to->texts, text, length);
    rp_buffer_put_u8(&to->texts, 0);
    to->texts.failed |=
        !rp_map_put(to->texts.allocator, &to->known, key, rp_map_number(offset + 1));
    return offset;
}

rp_json_spot rp_json_spot_at(rp_json_document *document, uint32_t offset) {
    rp_place place = rp_json_place(document, offset);
    return (rp_json_spot){place.line, place.column};
}

uint32_t rp_tree_put_spot(rp_tree_writer *writer, rp_json_spot spot) {
    rp_buffer_append(&writer->places, &spot, sizeof spot);
    return (uint32_t)(writer->places.size / sizeof spot - 1);
}

static void put_head(rp_tree_writer *to, const rp_json *value, bool is_member, size_t detail,
                     rp_json_spot spot) {
    if (is_member) {
        put_number(&to->values, offset_of_text(to, value->key, strlen(value->key)));
    }
    put_number(&to->values, (uint64_t)detail << TYPE_BITS | value->type);
    rp_tree_put_spot(to, spot);
}

void rp_tree_put_head(rp_tree_writer *writer, rp_json_document *document, const rp_json *value,
                      bool is_member, uint32_t count) {
    put_head(writer, value, is_member, count, rp_json_spot_at(document, value->offset));
}

// The numbers of an array get its own place, since there may be very many.
static void put_value(rp_tree_writer *to, rp_json_document *document, const rp_json *value,
                      bool is_member, rp_json_spot around) {
    bool is_container = value->type >= RP_JSON_ARRAY;
    size_t detail = value->type == RP_JSON_STRING
                        ? offset_of_text(to, value->text, strlen(value->text))
                    : value->type == RP_JSON_NUMBER ? offset_of_text(to, value->text, value->count)
                    : is_container                  ? value->count
                                                    : 0;
    bool shares_place = !is_member && value->type == RP_JSON_NUMBER;
    rp_json_spot spot = shares_place ? around : rp_json_spot_at(document, value->offset);
    put_head(to, value, is_member, detail, spot);
    for (uint32_t i = 0; is_container && i < value->count; i++) {
        put_value(to, document, &value->items[i], value->type == RP_JSON_OBJECT, spot);
    }
}

void rp_tree_put(rp_tree_writer *writer, rp_json_document *document, const rp_json *value,
                 bool is_member) {
    put_value(writer, document, value, is_member, (rp_json_spot){0});
}

typedef struct reader {
    rp_arena *arena;
    const char *texts;
    size_t texts_size;
    rp_reader values;
    size_t unclaimed; // Each item takes a byte at least, which bounds what counts may ask for.
    uint32_t taken;
    rp_status failure;
} reader;

static inline bool take_number(reader *from, uint64_t *number) {
    *number = 0;
    for (int shift = 0; shift < 64 && from->values.left > 0; shift += 7) {
        uint8_t byte = (uint8_t)*from->values.next++;
        from->values.left--;
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

// Null unless a text starts there.
static inline const char *text_at(const reader *from, uint64_t offset) {
    bool starts = offset < from->texts_size && (offset == 0 || !from->texts[offset - 1]);
    return starts ? from->texts + offset : NULL;
}

static bool take_value(reader *from, const char *key, uint32_t depth, rp_json *value);

static bool take_items(reader *from, uint64_t count, uint32_t depth, rp_json *container) {
    if (count > from->unclaimed || count >> 29 || depth >= RP_JSON_MAX_DEPTH) {
        return false;
    }
    from->unclaimed -= (size_t)count;
    rp_json *items = rp_arena_allocate(from->arena, (size_t)count * sizeof *items);
    if (!items) {
        from->failure = RP_OUT_OF_MEMORY;
        return false;
    }
    container->items = items;
    container->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        uint64_t offset;
        const char *key = NULL;
        if (container->type == RP_JSON_OBJECT &&
            !(take_number(from, &offset) && (key = text_at(from, offset)))) {
            return false;
        }
        if (!take_value(from, key, depth + 1, &items[i])) {
            return false;
        }
    }
    return true;
}

static bool take_value(reader *from, const char *key, uint32_t depth, rp_json *value) {
    uint64_t head;
    if (!take_number(from, &head)) {
        return false;
    }
    uint32_t type = head & ((1 << TYPE_BITS) - 1);
    *value = (rp_json){key, {""}, from->taken++, 0, type};
    if (type >= RP_JSON_ARRAY) {
        return type <= RP_JSON_OBJECT && take_items(from, head >> TYPE_BITS, depth, value);
    }
    if (type >= RP_JSON_NUMBER) {
        value->text = text_at(from, head >> TYPE_BITS);
    }
    if (type == RP_JSON_NUMBER && value->text) {
        value->count = (uint32_t)strnlen(value->text, RP_JSON_MAX_NUMBER_LENGTH);
        return value->count > 0;
    }
    return value->text != NULL;
}

bool rp_tree_are_texts(const char *texts, size_t size) {
    const uint8_t *bytes = (const uint8_t *)texts;
    for (size_t at = 0, length; at < size; at += length) {
        uint64_t eight = UINT64_MAX;
        rp_copy(&eight, bytes + at, size - at >= sizeof eight ? sizeof eight : 0);
        length = !(eight & UINT64_C(0x8080808080808080)) ? sizeof eight
                 : bytes[at] < 0x80                      ? 1
                                    : rp_json_character_length(bytes + at, size - at);
        if (length == 0) {
            return false;
        }
    }
    return size == 0 || bytes[size - 1] == 0;
}

const rp_json *rp_tree_read(rp_arena *arena, const char *texts, size_t texts_size, rp_reader values,
                            rp_status *status) {
    reader from = {arena, texts, texts_size, values, values.left, .failure = RP_BAD_INPUT};
    rp_json *root = rp_arena_allocate(arena, sizeof *root);
    bool is_read = root && rp_tree_are_texts(texts, texts_size) && take_value(&from, NULL, 0, root);
    *status = is_read ? RP_OK : root ? from.failure : RP_OUT_OF_MEMORY;
    return is_read ? root : NULL;
}
