// Building the tree from the reader's events.
#include "base/json/parse.h"

#include "base/json/number.h"

enum {
    FEW_MEMBERS = 16
};

static uint32_t offset_of(const rp_json_builder *builder, const char *at) {
    return rp_json_offset_of(builder->document, at);
}

static inline bool push(rp_json_builder *builder, rp_json_type type, const char *start,
                        const char *text, size_t count) {
    rp_json value = {builder->key, {text}, offset_of(builder, start), (uint32_t)count, type};
    builder->key = NULL;
    return RP_ARRAY_PUSH(&builder->document->services->allocator, &builder->stack, value) ||
           rp_json_out_of_memory(builder->document);
}

bool rp_json_on_word(rp_json_builder *builder, const char *word) {
    rp_json_type type = *word == 'n' ? RP_JSON_NULL : *word == 't' ? RP_JSON_TRUE : RP_JSON_FALSE;
    return push(builder, type, word, word, 0);
}

RP_NOINLINE static bool check_number(rp_json_builder *builder, char *text, size_t length) {
    rp_json_document *document = builder->document;
    uint32_t offset = offset_of(builder, text);
    if (length > RP_JSON_MAX_NUMBER_LENGTH) {
        rp_json_error(document, offset, RP_CODE_LIMIT_EXCEEDED,
                      "this number is longer than the limit of %d characters",
                      RP_JSON_MAX_NUMBER_LENGTH);
        return false;
    }
    memcpy(text, document->source + offset, length);
    double value;
    if (rp_json_parse_f64(text, length, &value) != RP_NUMBER_FINE) {
        rp_json_error(document, offset, RP_CODE_NOT_FINITE, "%.*s is not a finite number",
                      (int)RP_MIN(length, 40), text);
    }
    return true;
}

bool rp_json_on_number(rp_json_builder *builder, char *text, size_t length) {
    // Only a word, a long number or a long exponent can fail to be finite.
    bool suspect = text[length - 1] > '9' || length > 200 ||
                   (length >= 5 && (text[length - 4] > '9' || text[length - 4] == '+'));
    if (RP_UNLIKELY(suspect || builder->masked) && !check_number(builder, text, length)) {
        return false;
    }
    return push(builder, RP_JSON_NUMBER, text, text, length);
}

// The source is valid, but an escape can spell what UTF-8 text must not hold.
RP_NOINLINE static void check_escapes(rp_json_builder *builder, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\0' || (text[i] == '\xed' && (uint8_t)text[i + 1] >= 0xa0)) {
            rp_json_error(builder->document, offset_of(builder, text - 1), RP_CODE_BAD_ENCODING,
                          text[i] ? "this string has half of a surrogate pair in a \\u escape"
                                  : "a string cannot hold the NUL character \\u0000");
            return;
        }
    }
}

bool rp_json_on_string(rp_json_builder *builder, const char *text, size_t length) {
    if (builder->has_escapes) {
        check_escapes(builder, text, length);
    }
    return push(builder, RP_JSON_STRING, text - 1, text, 0);
}

bool rp_json_on_key(rp_json_builder *builder, const char *text, size_t length) {
    if (builder->has_escapes) {
        check_escapes(builder, text, length);
    }
    builder->key = text;
    return true;
}

bool rp_json_on_open(rp_json_builder *builder, const char *bracket) {
    if (++builder->depth > RP_JSON_MAX_DEPTH) {
        rp_json_error(builder->document, offset_of(builder, bracket), RP_CODE_LIMIT_EXCEEDED,
                      "arrays and objects are nested deeper than the limit of %d",
                      RP_JSON_MAX_DEPTH);
        return false;
    }
    return push(builder, *bracket == '{' ? RP_JSON_OBJECT : RP_JSON_ARRAY, bracket, NULL, 0);
}

static void note_duplicate(rp_json_document *document, const rp_json *first, const rp_json *again) {
    rp_place place = rp_json_place(document, rp_json_key_offset(document, first));
    rp_json_error(document, rp_json_key_offset(document, again), RP_CODE_DUPLICATE_KEY,
                  "duplicate key \"%.200s\", first at line %u, column %u; keep one of them",
                  again->key, place.line, place.column);
}

int rp_json_compare_keys(const void *first, const void *second) {
    const rp_json *a = first;
    const rp_json *b = second;
    int order = strcmp(a->key, b->key);
    return order ? order : RP_COMPARE(a->offset, b->offset);
}

// Reorders `members` when there are many.
static void find_duplicates(rp_json_document *document, rp_json *members, size_t count) {
    if (count > FEW_MEMBERS) {
        rp_sort(members, count, sizeof *members, rp_json_compare_keys);
        for (size_t i = 1, first = 0; i < count; i++) {
            if (rp_json_key_is(&members[first], members[i].key)) {
                note_duplicate(document, &members[first], &members[i]);
            } else {
                first = i;
            }
        }
        return;
    }
    for (size_t i = 1; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (RP_UNLIKELY(rp_json_key_is(&members[j], members[i].key))) {
                note_duplicate(document, &members[j], &members[i]);
                break;
            }
        }
    }
}

bool rp_json_on_close(rp_json_builder *builder, size_t count) {
    builder->depth--;
    builder->stack.count -= count;
    rp_json *items = builder->stack.items + builder->stack.count;
    rp_json *kept = rp_arena_allocate(builder->arena, count * sizeof *items);
    if (!kept) {
        return rp_json_out_of_memory(builder->document);
    }
    memcpy(kept, items, count * sizeof *items);
    rp_json *container = items - 1;
    container->items = kept;
    container->count = (uint32_t)count;
    if (container->type == RP_JSON_OBJECT) {
        find_duplicates(builder->document, items, count);
    }
    return true;
}

// The reader ends a comment only at a line feed.
bool rp_json_copy_source(const rp_json_document *document, char *restrict text, size_t offset,
                         size_t size) {
    const char *restrict source = document->source + offset;
    uint8_t has_escapes = 0;
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)(source[i] == '\r' ? '\n' : source[i]);
        has_escapes |= source[i] == '\\';
    }
    memset(text + size, 0, RP_JSON_PADDING);
    return has_escapes;
}

static size_t digits_end(const char *text, size_t at) {
    return at + strspn(text + at, "0123456789");
}

// The reader gives up at 1e999, and even at 0e999. So that the file's other errors are found too,
// it gets a second try in which numbers are small. check_number puts the real digits back.
static void mask_numbers(rp_json_document *document) {
    char *text = document->text;
    for (size_t at = 0; at < document->size; at = rp_json_token_end(document, at)) {
        size_t first = at + (text[at] == '-');
        size_t end = digits_end(text, first);
        if (end == first || (text[first] == '0' && end > first + 1)) {
            continue;
        }
        if (text[end] == '.' && digits_end(text, end + 1) > end + 1) {
            end = digits_end(text, end + 1);
        }
        if (text[end] == 'e' || text[end] == 'E') {
            size_t exponent = end + 1 + (text[end + 1] == '+' || text[end + 1] == '-');
            end = digits_end(text, exponent) > exponent ? digits_end(text, exponent) : end;
        }
        if (end - first >= 5) {
            memset(text + first, '0', end - first);
            text[first + 1] = '.';
        }
    }
}

rp_json_syntax rp_json_scan_end(const rp_json_document *document, char **at) {
    for (;;) {
        *at += strspn(*at, " \t\n");
        if (**at != '/' || ((*at)[1] != '/' && (*at)[1] != '*')) {
            return **at ? RP_SYNTAX_AFTER_END : RP_SYNTAX_FINE;
        }
        if ((*at)[1] == '*' && !strstr(*at + 2, "*/")) {
            *at += strlen(*at);
            return RP_SYNTAX_BAD_COMMENT;
        }
        uint32_t offset = rp_json_offset_of(document, *at);
        *at += rp_json_token_end(document, offset) - offset;
    }
}

static rp_json_syntax scan(rp_json_builder *builder, rp_json_form form, char **at) {
    builder->stack.count = 0;
    builder->key = NULL;
    builder->depth = 0;
    *at = builder->document->text;
    if (!form.lines) {
        rp_json_syntax syntax = rp_json_scan(builder, at);
        return syntax == RP_SYNTAX_FINE ? rp_json_scan_end(builder->document, at) : syntax;
    }
    if (!push(builder, RP_JSON_ARRAY, *at, *at, 0)) {
        return RP_SYNTAX_STOPPED;
    }
    rp_json_syntax syntax;
    while ((syntax = rp_json_scan(builder, at)) == RP_SYNTAX_FINE) {
        *at += **at == ',';
    }
    if (syntax != RP_SYNTAX_EMPTY) {
        return syntax;
    }
    return rp_json_on_close(builder, builder->stack.count - 1) ? RP_SYNTAX_FINE : RP_SYNTAX_STOPPED;
}

static const rp_json *innermost_open(const rp_json_builder *builder) {
    for (size_t i = builder->stack.count; i-- > 0;) {
        if (!builder->stack.items[i].items) {
            return &builder->stack.items[i];
        }
    }
    return NULL;
}

void rp_json_parse(rp_json_document *document, rp_json_form form) {
    const rp_allocator *allocator = &document->services->allocator;
    document->root = NULL;
    document->pieces[0] = document->pieces[1] = (rp_json_piece){UINT32_MAX, 0};
    document->text = rp_arena_allocate(&document->arena, document->size + RP_JSON_PADDING);
    if (!document->text) {
        rp_json_out_of_memory(document);
        return;
    }
    rp_json_builder builder = {.document = document, .arena = &document->arena};
    builder.has_escapes = rp_json_copy_source(document, document->text, 0, document->size);
    char *at;
    rp_json_syntax syntax = scan(&builder, form, &at);
    if (syntax == RP_SYNTAX_HUGE_NUMBER) {
        rp_json_copy_source(document, document->text, 0, document->size);
        mask_numbers(document);
        builder.masked = true;
        syntax = scan(&builder, form, &at);
    }
    if (syntax == RP_SYNTAX_FINE) {
        document->root = rp_arena_copy(&document->arena, builder.stack.items, sizeof(rp_json));
        if (!document->root) {
            rp_json_out_of_memory(document);
        }
    } else if (syntax != RP_SYNTAX_STOPPED) {
        rp_json_explain(document, syntax, offset_of(&builder, at), innermost_open(&builder));
    }
    RP_ARRAY_FREE(allocator, &builder.stack);
}
