// Typed reading of a document's values.
//
// Each function takes a value that may be null, for a key that is absent. It returns true if it
// read the value. Otherwise it leaves the result alone, having noted an error unless the value was
// null. So a reader sets its defaults, reads everything in turn, and checks once, when it closes.
#pragma once

#include "base/json/document.h"

/// What a document says that it is.
typedef struct rp_json_kind {
    const char *name;
    const char *other_name; ///< Also accepted, unless null.
    uint32_t version;       ///< The newest that this engine reads.
} rp_json_kind;

/// Checks that the root is an object, and its "kind" and "version" where it has them. False means
/// that there is no sense in reading on.
bool rp_json_read_kind(rp_json_document *document, rp_json_kind kind);

/// Whether `value` is a number, a string, an array or an object, as `type` asks.
bool rp_json_expect(rp_json_document *document, const rp_json *value, rp_json_type type);

/// Sets `found[i]` to the member `keys[i]` of an object, or to null. `keys` ends in null. Any other
/// key gets a warning that suggests a known one.
bool rp_json_read_object(rp_json_document *document, const rp_json *value, const char *const *keys,
                         const rp_json **found);

/// Whether an unknown key is plainly not meant for the engine, and needs no warning: "$schema",
/// "_comment" or "//".
static inline bool rp_json_is_remark(const char *key) {
    return key[0] == '$' || key[0] == '_' || key[0] == '/';
}

/// Notes an error if `member`, which is what `object` has for `key`, is null.
void rp_json_require(rp_json_document *document, const rp_json *object, const rp_json *member,
                     const char *key);

bool rp_json_read_bool(rp_json_document *document, const rp_json *value, bool *result);

/// The text lasts until the document is closed.
bool rp_json_read_string(rp_json_document *document, const rp_json *value, const char **result);

/// The index of a string among `choices`, which ends in null, in any letter case.
bool rp_json_read_choice(rp_json_document *document, const rp_json *value,
                         const char *const *choices, int32_t *result);

/// Both ends are included.
typedef struct rp_json_range {
    double min, max;
} rp_json_range;

#define RP_JSON_ANY ((rp_json_range){-__builtin_inf(), __builtin_inf()})

bool rp_json_read_f32(rp_json_document *document, const rp_json *value, rp_json_range range,
                      float *result);
bool rp_json_read_f64(rp_json_document *document, const rp_json *value, rp_json_range range,
                      double *result);
bool rp_json_read_i32(rp_json_document *document, const rp_json *value, rp_json_range range,
                      int32_t *result);
bool rp_json_read_u32(rp_json_document *document, const rp_json *value, rp_json_range range,
                      uint32_t *result);

/// These two take a string of digits too, since many tools cannot write such numbers exactly.
bool rp_json_read_i64(rp_json_document *document, const rp_json *value, rp_json_range range,
                      int64_t *result);
bool rp_json_read_u64(rp_json_document *document, const rp_json *value, rp_json_range range,
                      uint64_t *result);

/// An array of exactly `count` numbers. On failure, some of them may have been set.
bool rp_json_read_floats(rp_json_document *document, const rp_json *value, rp_json_range range,
                         uint32_t count, float *result);

/// Notes the error `"key" must be EXPECTED, not what it is`. Returns false.
bool rp_json_refuse(rp_json_document *document, const rp_json *value, rp_code code,
                    const char *expected, ...) RP_PRINTF(4, 5);
