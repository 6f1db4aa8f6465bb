// JSON documents: a tree of values that remember where they stand, and the problems found in it.
//
// Open a document, read it with base/json/read.h, and close it. Problems are collected on the way
// and reported by the close, all at once and in file order.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

enum {
    RP_JSON_MAX_BYTES = 1 << 30,
    RP_JSON_MAX_DEPTH = 512,
    RP_JSON_MAX_NUMBER_LENGTH = 4096,
    RP_JSON_MAX_PROBLEMS = 10000, ///< Of each severity. The rest are only counted.
};

typedef enum rp_json_type {
    RP_JSON_NULL,
    RP_JSON_FALSE,
    RP_JSON_TRUE,
    RP_JSON_NUMBER,
    RP_JSON_STRING,
    RP_JSON_ARRAY,
    RP_JSON_OBJECT,
} rp_json_type;

typedef struct rp_json {
    const char *key; ///< Null unless this is a member of an object.
    union {
        const char *text;            ///< A string; or a number as spelt, with no terminator.
        const struct rp_json *items; ///< Of an array or an object, in file order.
    };
    uint32_t offset;     ///< Of its first byte in the document's source.
    uint32_t count : 29; ///< Of items, or of a number's characters.
    uint32_t type : 3;
} rp_json;

/// Loops over the items of an array or the members of an object.
#define RP_JSON_EACH(item, container) \
    for (const rp_json *item = (container)->items, *item##_end = item + (container)->count; \
         item != item##_end; item++)

typedef struct rp_json_form {
    bool lines;
    const char *streamed;
} rp_json_form;

/// One value.
#define RP_JSON_SINGLE ((rp_json_form){false, NULL})
/// Any number of values, which become the items of a root array.
#define RP_JSON_LINES ((rp_json_form){true, NULL})
/// One value, with an array that base/json/stream.h reads.
#define RP_JSON_STREAMED(key) ((rp_json_form){false, key})

/// From `in_text` on, a document's text is a copy of its source from `in_source` on.
typedef struct rp_json_piece {
    uint32_t in_text, in_source;
} rp_json_piece;

typedef struct rp_json_spot {
    uint32_t line, column;
} rp_json_spot;

typedef struct rp_json_document {
    const rp_services *services;
    const char *file;
    const rp_json *root; ///< Null if the file could not be read or parsed.
    rp_arena arena;      ///< Holds the tree. Readers may use it too.
    const char *source;  ///< As UTF-8, with no byte order mark and no terminator.
    size_t size;

    /// If set, may say where a key belongs that is not among `keys`, as the end of a message.
    const char *(*explain_key)(const void *user, const char *const *keys, const char *key);
    const void *explain_user;

    char *text; ///< A copy of the source, in which strings are unescaped where they stand.
    rp_json_piece pieces[2]; ///< They start past the end, unless an array is streamed.
    struct rp_json_stream *stream;
    const rp_json_spot *spots; ///< If set, there is no source, and offsets are indexes of these.
    size_t spot_count;
    rp_buffer bytes;
    rp_status failure; ///< Other than the errors noted here.
    bool out_of_memory;
    bool drops_warnings; ///< They have been given before.
    size_t errors, warnings;
    RP_ARRAY(struct rp_json_problem) problems;
    RP_ARRAY(rp_place) landmarks;
} rp_json_document;

/// Both always need a close, which gives the status. `services`, the name and the text must last
/// until then.
void rp_json_open_file(rp_json_document *document, const rp_services *services, const char *path,
                       rp_json_form form);
void rp_json_open_text(rp_json_document *document, const rp_services *services, const char *name,
                       const char *text, size_t size, rp_json_form form);

/// The same over values from base/json/tree.h, which stay the caller's.
void rp_json_open_tree(rp_json_document *document, const rp_services *services, const char *name,
                       const rp_json *root, const rp_json_spot *spots, size_t spot_count);

/// Reports the problems, frees everything, and gives RP_OK if there was no error.
rp_status rp_json_close(rp_json_document *document);

/// Whether there has been no error so far.
static inline bool rp_json_is_valid(const rp_json_document *document) {
    return document->errors == 0 && document->failure == RP_OK;
}

/// Note a problem at a byte offset.
void rp_json_error(rp_json_document *document, uint32_t offset, rp_code code, const char *format,
                   ...) RP_PRINTF(4, 5);
void rp_json_warn(rp_json_document *document, uint32_t offset, rp_code code, const char *format,
                  ...) RP_PRINTF(4, 5);
void rp_json_note(rp_json_document *document, uint32_t offset, rp_severity severity, rp_code code,
                  const char *format, va_list arguments) RP_PRINTF(5, 0);

/// Notes that memory ran out, for the close to report. Returns false.
bool rp_json_out_of_memory(rp_json_document *document);

/// Notes a failure that has been reported elsewhere, unless `status` is RP_OK, and tells which.
bool rp_json_check(rp_json_document *document, rp_status status);

/// The line and column of an offset. Asking for many, in any order, reads the source only once.
rp_place rp_json_place(rp_json_document *document, uint32_t offset);

/// Where a byte of the document's text stands in its source.
static inline uint32_t rp_json_offset_of(const rp_json_document *document, const char *byte) {
    uint32_t at = (uint32_t)(byte - document->text);
    const rp_json_piece *piece = &document->pieces[at >= document->pieces[1].in_text];
    return at >= piece->in_text ? at - piece->in_text + piece->in_source : at;
}

/// Of the quotation mark that opens a member's key.
static inline uint32_t rp_json_key_offset(const rp_json_document *document, const rp_json *member) {
    return document->spots ? member->offset : rp_json_offset_of(document, member->key - 1);
}

/// Keys are short and mostly differ at once, so this is quicker than a call to strcmp.
static inline bool rp_json_key_is(const rp_json *member, const char *key) {
    for (const char *own = member->key; *own == *key; own++, key++) {
        if (*key == '\0') {
            return true;
        }
    }
    return false;
}

/// Null if `object` is null, is no object, or has no such member.
const rp_json *rp_json_find(const rp_json *object, const char *key);

/// For sorting members by key, bytewise, and then by place.
int rp_json_compare_keys(const void *first, const void *second);
