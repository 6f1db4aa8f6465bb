// Writing and reading the binary form. docs/assets.md gives the layout.
#include "base/json/binary.h"

#include "base/hash.h"
#include "base/json/parse.h"
#include "base/json/stream.h"
#include "base/map.h"

static const char magic[8] = {'\x89', 'R', 'P', 'T', 'R', 'E', 'E', '\1'};

enum {
    TEXTS_START = sizeof magic + sizeof(uint32_t),
    TYPE_BITS = 3,
};

typedef struct writer {
    rp_buffer texts, values;
    rp_map places; // In `texts`, plus 1, by a text's hash.
} writer;

static void put_number(rp_buffer *buffer, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        rp_buffer_put_u8(buffer, (uint8_t)(number | 0x80));
    }
    rp_buffer_put_u8(buffer, (uint8_t)number);
}

static size_t place_of_text(writer *to, const char *text, size_t length) {
    uint64_t key = rp_hash_bytes(text, length) | 1;
    size_t place = (uintptr_t)rp_map_get(&to->places, key);
    if (place-- && place + length < to->texts.size && !to->texts.bytes[place + length] &&
        memcmp(to->texts.bytes + place, text, length) == 0) {
        return place;
    }
    place = to->texts.size;
    rp_buffer_append(&to->texts, text, length);
    rp_buffer_put_u8(&to->texts, 0);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    to->texts.failed |= !rp_map_put(to->texts.allocator, &to->places, key, (void *)(place + 1));
    return place;
}

static void put_value(writer *to, const rp_json *value) {
    bool is_container = value->type >= RP_JSON_ARRAY;
    size_t detail = value->type == RP_JSON_STRING
                        ? place_of_text(to, value->text, strlen(value->text))
                    : value->type == RP_JSON_NUMBER ? place_of_text(to, value->text, value->count)
                    : is_container                  ? value->count
                                                    : 0;
    put_number(&to->values, (uint64_t)detail << TYPE_BITS | value->type);
    for (uint32_t i = 0; is_container && i < value->count; i++) {
        const rp_json *item = &value->items[i];
        if (value->type == RP_JSON_OBJECT) {
            put_number(&to->values, place_of_text(to, item->key, strlen(item->key)));
        }
        put_value(to, item);
    }
}

void rp_json_put_binary(rp_json_document *document, const char *key, rp_buffer *binary) {
    if (!document->root) {
        return;
    }
    const rp_allocator *allocator = binary->allocator;
    writer to = {.texts = {.allocator = allocator}, .values = {.allocator = allocator}};
    put_value(&to, document->root);
    const rp_json *array = rp_json_find(document->root, key);
    if (array && array->type == RP_JSON_ARRAY && array->count == 0) {
        const rp_json *item;
        for (uint32_t i = 0; (item = rp_json_next_item(document, array, i)); i++) {
            put_value(&to, item);
        }
    }
    rp_buffer_append(binary, magic, sizeof magic);
    rp_buffer_put_u32(binary, (uint32_t)to.texts.size);
    rp_buffer_append(binary, to.texts.bytes, to.texts.size);
    rp_buffer_append(binary, to.values.bytes, to.values.size);
    if (binary->failed || to.texts.failed || to.values.failed) {
        rp_json_out_of_memory(document);
    }
    rp_buffer_free(&to.texts);
    rp_buffer_free(&to.values);
    rp_map_free(allocator, &to.places);
}

typedef struct reader {
    rp_json_document *document;
    rp_arena *arena;
    const char *texts;
    size_t texts_size, at;
    size_t unclaimed; // Each item takes a byte at least, which bounds what counts may ask for.
} reader;

static inline bool take_number(reader *from, uint64_t *number) {
    *number = 0;
    for (int shift = 0; shift < 64 && from->at < from->document->size; shift += 7) {
        uint8_t byte = (uint8_t)from->document->source[from->at++];
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

// Null unless a text starts there.
static inline const char *text_at(const reader *from, uint64_t place) {
    return place < from->texts_size && (place == 0 || !from->texts[place - 1]) ? from->texts + place
                                                                               : NULL;
}

static bool take_value(reader *from, const char *key, uint32_t depth, rp_json *value);

static bool take_items(reader *from, uint64_t count, uint32_t depth, rp_json *container) {
    if (count > from->unclaimed || count >> 29 || depth >= RP_JSON_MAX_DEPTH) {
        return false;
    }
    from->unclaimed -= (size_t)count;
    rp_json *items = rp_arena_allocate(from->arena, (size_t)count * sizeof *items);
    if (!items) {
        return rp_json_out_of_memory(from->document);
    }
    container->items = items;
    container->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        uint64_t place;
        const char *key = NULL;
        if (container->type == RP_JSON_OBJECT &&
            !(take_number(from, &place) && (key = text_at(from, place)))) {
            return false;
        }
        if (!take_value(from, key, depth + 1, &items[i])) {
            return false;
        }
    }
    return true;
}

static bool take_value(reader *from, const char *key, uint32_t depth, rp_json *value) {
    uint32_t offset = (uint32_t)from->at;
    uint64_t head;
    if (!take_number(from, &head)) {
        return false;
    }
    uint32_t type = head & ((1 << TYPE_BITS) - 1);
    *value = (rp_json){key, {""}, offset, 0, type};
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

static void note_damage(rp_json_document *document) {
    document->root = NULL;
    if (!document->out_of_memory) {
        rp_json_error(document, 0, RP_CODE_CORRUPT_FILE, "this cooked document is damaged");
    }
}

// Reads the value at the stream's `next`, and moves that on. Null on failure, which is noted.
static const rp_json *take_next(rp_json_document *document, rp_arena *arena) {
    rp_json_stream *stream = document->stream;
    reader from = {.document = document,
                   .arena = arena,
                   .texts = document->source + TEXTS_START,
                   .texts_size = stream->closing - TEXTS_START,
                   .at = stream->next,
                   .unclaimed = document->size - stream->next};
    rp_json *value = rp_arena_allocate(arena, sizeof *value);
    if (value ? take_value(&from, NULL, 0, value) : rp_json_out_of_memory(document)) {
        stream->next = (uint32_t)from.at;
        return value;
    }
    stream->next = (uint32_t)document->size;
    note_damage(document);
    return NULL;
}

bool rp_json_is_binary(const rp_json_document *document) {
    return document->size >= TEXTS_START && memcmp(document->source, magic, sizeof magic) == 0;
}

static bool are_texts(const uint8_t *bytes, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        length = bytes[at] < 0x80 ? 1 : rp_json_character_length(bytes + at, size - at);
        if (length == 0) {
            return false;
        }
    }
    return size == 0 || bytes[size - 1] == 0;
}

// The stream's `closing` is where the texts end.
void rp_json_open_binary(rp_json_document *document, const char *key) {
    document->is_binary = true;
    document->text = (char *)document->source;
    document->pieces[0] = document->pieces[1] = (rp_json_piece){UINT32_MAX, 0};
    uint32_t texts_size;
    memcpy(&texts_size, document->source + sizeof magic, sizeof texts_size);
    if (texts_size > document->size - TEXTS_START ||
        !are_texts((const uint8_t *)document->source + TEXTS_START, texts_size)) {
        note_damage(document);
        return;
    }
    rp_json_stream *stream = document->stream =
        rp_arena_zeroed(&document->arena, 1, sizeof *stream);
    if (!stream) {
        rp_json_out_of_memory(document);
        return;
    }
    stream->arena.allocator = document->arena.allocator;
    stream->next = stream->closing = TEXTS_START + texts_size;
    document->root = take_next(document, &document->arena);
    const rp_json *array = rp_json_find(document->root, key);
    stream->opening = array ? array->offset : 0;
}

const rp_json *rp_json_next_binary_item(rp_json_document *document) {
    rp_json_stream *stream = document->stream;
    rp_arena_reset(&stream->arena);
    return stream->next < document->size ? take_next(document, &stream->arena) : NULL;
}
