// The streamed array: finding its ends, and parsing its items through a window.
//
// Only the usual case is handled here. At anything else, such as a syntax error or an item that
// does not fit the window, the whole document is parsed after all, so the results are the same.
#include "base/json/stream.h"

#include "base/json/parse.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum {
    WINDOW_BYTES = 256 << 10,
    /// The window moves on when it has less than this left.
    ITEM_BYTES = 32 << 10,
    ITEM_DEPTH = 2,
};

// Where the next token starts that is no comment, or the size.
static size_t skip_blanks(const rp_json_document *document, size_t at) {
    const char *source = document->source;
    while (at < document->size) {
        char c = source[at];
        if (c == '/' && at + 1 < document->size && strchr("/*", source[at + 1])) {
            at = rp_json_token_end(document, at);
        } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
            at++;
        } else {
            break;
        }
    }
    return at;
}

static bool has_byte(const rp_json_document *document, size_t at, char byte) {
    return at < document->size && document->source[at] == byte;
}

// Of the bracket that opens the root's member `key`, or 0.
static size_t find_opening(const rp_json_document *document, const char *key) {
    size_t length = strlen(key);
    long depth = 0;
    for (size_t at = skip_blanks(document, 0), end; at < document->size;
         at = skip_blanks(document, end)) {
        const char *token = document->source + at;
        end = rp_json_token_end(document, at);
        depth += (*token == '{' || *token == '[') - (*token == '}' || *token == ']');
        if (depth < 1 || depth > RP_JSON_MAX_DEPTH) {
            break;
        }
        if (depth == 1 && *token == '"' && end - at == length + 2 &&
            memcmp(token + 1, key, length) == 0) {
            size_t colon = skip_blanks(document, end);
            size_t bracket = skip_blanks(document, colon + 1);
            if (has_byte(document, colon, ':') && has_byte(document, bracket, '[')) {
                return bracket;
            }
        }
    }
    return 0;
}

enum {
    BLOCK = 32
};

// A bit for each byte of a block: its quotation marks, and what else the search must look at.
static void classify(const char *block, uint32_t *quotes, uint32_t *others) {
#ifdef __AVX2__
    __m256i bytes = _mm256_loadu_si256((const __m256i *)(const void *)block);
    // [, \ and ] are neighbours.
    __m256i from_bracket = _mm256_sub_epi8(bytes, _mm256_set1_epi8('['));
    __m256i near =
        _mm256_cmpeq_epi8(_mm256_min_epu8(from_bracket, _mm256_set1_epi8(2)), from_bracket);
    __m256i slashes = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('/'));
    *quotes = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('"')));
    *others = (uint32_t)_mm256_movemask_epi8(_mm256_or_si256(near, slashes));
#else
    *quotes = *others = 0;
    for (int i = 0; i < BLOCK; i++) {
        *quotes |= (uint32_t)(block[i] == '"') << i;
        *others |= (uint32_t)((block[i] >= '[' && block[i] <= ']') || block[i] == '/') << i;
    }
#endif
}

// Of the bracket that matches the one at `opening`, or 0.
static size_t find_closing(const rp_json_document *document, size_t opening) {
    size_t depth = 0;
    bool in_string = false;
    for (size_t at = opening, next; at < document->size; at = next) {
        char last[BLOCK] = "";
        const char *block = document->source + at;
        if (document->size - at < BLOCK) {
            block = memcpy(last, block, document->size - at);
        }
        uint32_t quotes;
        uint32_t others;
        classify(block, &quotes, &others);
        for (next = at + BLOCK; others; others &= others - 1) {
            int i = __builtin_ctz(others);
            uint32_t earlier = quotes & ((1u << i) - 1);
            bool inside = in_string != __builtin_parity(earlier);
            if (block[i] == (inside ? '\\' : '/')) {
                next = inside ? at + i + 2 : rp_json_token_end(document, at + i);
                quotes = earlier;
                break;
            }
            depth += !inside && block[i] == '[';
            if (!inside && block[i] == ']' && --depth == 0) {
                return at + i;
            }
        }
        in_string = in_string != __builtin_parity(quotes);
    }
    return 0;
}

// Parses the value at `at` in the document's text. If that fails, it leaves no problem behind.
static const rp_json *try_scan(rp_json_document *document, char **at) {
    size_t problems = document->problems.count;
    size_t errors = document->errors;
    rp_json_builder *builder = &document->stream->builder;
    builder->stack.count = 0;
    if (rp_json_scan(builder, at) == RP_SYNTAX_FINE) {
        return builder->stack.items;
    }
    document->problems.count = problems;
    document->errors = errors;
    return NULL;
}

// The text is the source up to the opening bracket, then from the closing one, then the window.
bool rp_json_parse_around(rp_json_document *document, const char *key) {
    size_t opening = find_opening(document, key);
    size_t closing = opening ? find_closing(document, opening) : 0;
    if (!closing) {
        return false;
    }
    size_t head = opening + 1;
    size_t tail = document->size - closing;
    size_t window = head + tail + RP_JSON_PADDING;
    size_t capacity = window + RP_MIN(closing - head, WINDOW_BYTES) + RP_JSON_PADDING;
    rp_json_stream *stream = document->stream =
        rp_arena_zeroed(&document->arena, 1, sizeof *stream);
    char *text = document->text = rp_arena_allocate(&document->arena, capacity);
    if (!stream || !text) {
        return rp_json_out_of_memory(document);
    }
    *stream = (rp_json_stream){
        .builder = {.document = document, .arena = &document->arena, .has_escapes = true},
        .arena = {.allocator = document->arena.allocator},
        .key = key,
        .opening = (uint32_t)opening,
        .closing = (uint32_t)closing,
        .next = (uint32_t)head,
    };
    rp_json_copy_source(document, text, 0, head);
    rp_json_copy_source(document, text + head, closing, tail);
    document->pieces[0] = (rp_json_piece){(uint32_t)head, (uint32_t)closing};
    document->pieces[1] = (rp_json_piece){(uint32_t)window, (uint32_t)head};
    const rp_json *root = try_scan(document, &text);
    if (!root || rp_json_scan_end(document, &text) != RP_SYNTAX_FINE) {
        return false;
    }
    document->root = rp_arena_copy(&document->arena, root, sizeof *root);
    stream->builder.arena = &stream->arena;
    stream->builder.depth = ITEM_DEPTH;
    return document->root || rp_json_out_of_memory(document);
}

static void move_window(rp_json_document *document, size_t start, size_t end) {
    rp_json_stream *stream = document->stream;
    rp_json_piece *window = &document->pieces[1];
    size_t size = RP_MIN(RP_MIN(end, stream->closing) - start, WINDOW_BYTES);
    stream->builder.has_escapes =
        rp_json_copy_source(document, document->text + window->in_text, start, size);
    window->in_source = (uint32_t)start;
    stream->window_end = (uint32_t)(start + size);
    rp_arena_reset(&stream->arena);
}

static const rp_json *scan_item(rp_json_document *document, size_t start) {
    rp_json_stream *stream = document->stream;
    const rp_json_piece *window = &document->pieces[1];
    if (RP_MIN(start + ITEM_BYTES, stream->closing) > stream->window_end) {
        move_window(document, start, stream->closing);
    }
    rp_arena_reset(&stream->arena);
    char *at = document->text + window->in_text + (start - window->in_source);
    const rp_json *item = try_scan(document, &at);
    if (!item && start > window->in_source && document->failure == RP_OK) {
        // A long item, such as one with a height field, may only have run out of window.
        move_window(document, start, stream->closing);
        at = document->text + window->in_text;
        item = try_scan(document, &at);
    }
    if (!item) {
        return NULL;
    }
    size_t after = skip_blanks(document, rp_json_offset_of(document, at));
    bool has_comma = has_byte(document, after, ',');
    stream->next = (uint32_t)after + has_comma;
    return has_comma || after == stream->closing ? item : NULL;
}

const rp_json *rp_json_next_item(rp_json_document *document, const rp_json *array, uint32_t index) {
    rp_json_stream *stream = document->stream;
    if (stream && array->offset == stream->opening && array->count == 0) {
        if (!stream->whole) {
            size_t start = skip_blanks(document, stream->next);
            stream->item = has_byte(document, start, '{') ? scan_item(document, start) : NULL;
            if (stream->item || start == stream->closing || document->failure != RP_OK) {
                return stream->item;
            }
            rp_json_parse(document, RP_JSON_SINGLE);
            stream->whole = rp_json_find(document->root, stream->key);
        }
        array = stream->whole;
    }
    return array && array->type == RP_JSON_ARRAY && index < array->count ? &array->items[index]
                                                                         : NULL;
}

const rp_json *rp_json_item_again(rp_json_document *document, const rp_json *array, uint32_t index,
                                  uint32_t start, uint32_t end) {
    rp_json_stream *stream = document->stream;
    if (!stream || stream->whole) {
        return rp_json_next_item(document, array, index);
    }
    move_window(document, start, end);
    char *at = document->text + document->pieces[1].in_text;
    return try_scan(document, &at);
}

static bool detach(rp_arena *arena, rp_json *value) {
    const char *key = value->key;
    value->key = key ? rp_arena_text(arena, key, strlen(key)) : NULL;
    if (key && !value->key) {
        return false;
    }
    if (value->type < RP_JSON_ARRAY) {
        size_t length = value->type == RP_JSON_STRING ? strlen(value->text) : value->count;
        value->text = rp_arena_text(arena, value->text, length);
        return value->text != NULL;
    }
    rp_json *items = rp_arena_copy(arena, value->items, value->count * sizeof *items);
    value->items = items;
    for (uint32_t i = 0; items && i < value->count; i++) {
        if (!detach(arena, &items[i])) {
            return false;
        }
    }
    return items != NULL;
}

const rp_json *rp_json_copy(rp_arena *arena, const rp_json *value) {
    rp_json *copy = rp_arena_copy(arena, value, sizeof *value);
    if (copy) {
        copy->key = NULL;
    }
    return copy && detach(arena, copy) ? copy : NULL;
}

const rp_json *rp_json_keep(rp_json_document *document, const rp_json *value) {
    const rp_json *copy = rp_json_copy(&document->arena, value);
    if (!copy) {
        rp_json_out_of_memory(document);
    }
    return copy;
}
