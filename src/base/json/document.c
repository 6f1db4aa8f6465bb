// A document's life, its list of problems, and lines and columns.
#include "base/json/document.h"

#include "base/files.h"
#include "base/json/parse.h"
#include "base/report.h"

enum {
    LANDMARK_SPACING = 256
};

typedef struct rp_json_problem {
    uint32_t offset, sequence;
    rp_severity severity;
    rp_code code;
    const char *message;
} problem;

static void start(rp_json_document *document, const rp_services *services, const char *name) {
    *document = (rp_json_document){
        .services = services,
        .file = name,
        .arena = {.allocator = &services->allocator},
        .bytes = {.allocator = &services->allocator},
    };
}

static void end_stream(rp_json_document *document) {
    if (document->stream) {
        RP_ARRAY_FREE(&document->services->allocator, &document->stream->builder.stack);
        rp_arena_free(&document->stream->arena);
        document->stream = NULL;
    }
}

static void parse(rp_json_document *document, const char *text, size_t size, rp_json_form form) {
    document->source = size ? text : "";
    document->size = size;
    if (size > RP_JSON_MAX_BYTES) {
        rp_json_error(document, 0, RP_CODE_LIMIT_EXCEEDED, "the text is over the limit of %d MiB",
                      RP_JSON_MAX_BYTES >> 20);
    } else if (rp_json_decode(document) &&
               !(form.streamed && rp_json_parse_around(document, form.streamed))) {
        end_stream(document);
        rp_json_parse(document, form);
    }
}

void rp_json_open_file(rp_json_document *document, const rp_services *services, const char *path,
                       rp_json_form form) {
    start(document, services, path);
    document->failure = rp_file_read(services, path, RP_JSON_MAX_BYTES, &document->bytes);
    if (document->failure == RP_OK) {
        parse(document, document->bytes.bytes, document->bytes.size, form);
    }
}

void rp_json_open_text(rp_json_document *document, const rp_services *services, const char *name,
                       const char *text, size_t size, rp_json_form form) {
    start(document, services, name);
    parse(document, text, size, form);
}

void rp_json_open_tree(rp_json_document *document, const rp_services *services, const char *name,
                       const rp_json *root, const rp_json_spot *spots, size_t spot_count) {
    start(document, services, name);
    document->root = root;
    document->spots = spots;
    document->spot_count = spot_count;
}

const rp_json *rp_json_find(const rp_json *object, const char *key) {
    if (object && object->type == RP_JSON_OBJECT) {
        RP_JSON_EACH(member, object) {
            if (rp_json_key_is(member, key)) {
                return member;
            }
        }
    }
    return NULL;
}

static rp_place advance(const rp_json_document *document, rp_place place, size_t from, size_t to) {
    const char *source = document->source;
    for (size_t at = from; at < to; at++) {
        bool before_line_feed = at + 1 < document->size && source[at + 1] == '\n';
        if (source[at] == '\n' || (source[at] == '\r' && !before_line_feed)) {
            place.line++;
            place.column = 1;
        } else {
            place.column += (source[at] & 0xc0) != 0x80;
        }
    }
    return place;
}

rp_place rp_json_place(rp_json_document *document, uint32_t offset) {
    if (document->spots) {
        rp_json_spot spot =
            offset < document->spot_count ? document->spots[offset] : (rp_json_spot){0};
        return (rp_place){document->file, spot.line, spot.column};
    }
    size_t target = RP_MIN(offset, document->size);
    size_t known = RP_MIN(target / LANDMARK_SPACING, document->landmarks.count);
    rp_place place =
        known ? document->landmarks.items[known - 1] : (rp_place){document->file, 1, 1};
    size_t at = known * LANDMARK_SPACING;
    for (; at + LANDMARK_SPACING <= target; at += LANDMARK_SPACING) {
        place = advance(document, place, at, at + LANDMARK_SPACING);
        if (!RP_ARRAY_PUSH(&document->services->allocator, &document->landmarks, place)) {
            // Landmarks only save time.
            return advance(document, place, at + LANDMARK_SPACING, target);
        }
    }
    return advance(document, place, at, target);
}

bool rp_json_out_of_memory(rp_json_document *document) {
    document->out_of_memory = true;
    document->failure = RP_OUT_OF_MEMORY;
    return false;
}

bool rp_json_check(rp_json_document *document, rp_status status) {
    if (document->failure == RP_OK) {
        document->failure = status;
    }
    return status == RP_OK;
}

void rp_json_note(rp_json_document *document, uint32_t offset, rp_severity severity, rp_code code,
                  const char *format, va_list arguments) {
    size_t *count = severity == RP_SEVERITY_ERROR ? &document->errors : &document->warnings;
    if ((document->drops_warnings && severity != RP_SEVERITY_ERROR) ||
        ++*count > RP_JSON_MAX_PROBLEMS) {
        return;
    }
    problem noted = {offset, (uint32_t)document->problems.count, severity, code,
                     rp_arena_format_list(&document->arena, format, arguments)};
    if (!noted.message ||
        !RP_ARRAY_PUSH(&document->services->allocator, &document->problems, noted)) {
        rp_json_out_of_memory(document);
    }
}

void rp_json_error(rp_json_document *document, uint32_t offset, rp_code code, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_json_note(document, offset, RP_SEVERITY_ERROR, code, format, arguments);
    va_end(arguments);
}

void rp_json_warn(rp_json_document *document, uint32_t offset, rp_code code, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_json_note(document, offset, RP_SEVERITY_WARNING, code, format, arguments);
    va_end(arguments);
}

static int compare_problems(const void *first, const void *second) {
    const problem *a = first;
    const problem *b = second;
    return a->offset != b->offset ? RP_COMPARE(a->offset, b->offset)
                                  : RP_COMPARE(a->sequence, b->sequence);
}

// Text may be parsed twice, and the parser and a reader both meet a number that is not finite.
static bool is_repeat(const problem *first, const problem *next) {
    for (const problem *earlier = next; earlier > first && (--earlier)->offset == next->offset;) {
        if (earlier->code == RP_CODE_NOT_FINITE || strcmp(earlier->message, next->message) == 0) {
            return true;
        }
    }
    return false;
}

static void report_problems(rp_json_document *document) {
    const rp_services *services = document->services;
    RP_ARRAY_SORT(&document->problems, compare_problems);
    for (size_t i = 0; i < document->problems.count; i++) {
        const problem *next = &document->problems.items[i];
        if (is_repeat(document->problems.items, next)) {
            continue;
        }
        rp_place place = rp_json_place(document, next->offset);
        if (next->severity == RP_SEVERITY_ERROR) {
            rp_report_error(services, next->code, place, "%s", next->message);
        } else {
            rp_report_warning(services, next->code, place, "%s", next->message);
        }
    }
    rp_place file = rp_place_of_file(document->file);
    if (document->warnings > RP_JSON_MAX_PROBLEMS) {
        rp_report_warning(services, RP_CODE_LIMIT_EXCEEDED, file, "%zu more warnings are not shown",
                          document->warnings - RP_JSON_MAX_PROBLEMS);
    }
    if (document->errors > RP_JSON_MAX_PROBLEMS) {
        rp_report_error(services, RP_CODE_LIMIT_EXCEEDED, file, "%zu more errors are not shown",
                        document->errors - RP_JSON_MAX_PROBLEMS);
    }
}

rp_status rp_json_close(rp_json_document *document) {
    report_problems(document);
    if (document->out_of_memory) {
        rp_report_out_of_memory(document->services);
    }
    const rp_allocator *allocator = &document->services->allocator;
    RP_ARRAY_FREE(allocator, &document->problems);
    RP_ARRAY_FREE(allocator, &document->landmarks);
    end_stream(document);
    rp_buffer_free(&document->bytes);
    rp_arena_free(&document->arena);
    document->root = NULL;
    if (document->failure != RP_OK) {
        return document->failure;
    }
    return document->errors ? RP_BAD_INPUT : RP_OK;
}
