// Typed reading, and the wording of its errors.
#include "base/json/read.h"

#include "base/json/number.h"
#include "base/json/parse.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    QUOTED_BYTES = 80,
    PHRASE_SIZE = 160,
};

// How much of a text a message quotes: never part of a character.
static int quoted_length(const char *text) {
    size_t length = strnlen(text, QUOTED_BYTES);
    while ((text[length] & 0xc0) == 0x80) {
        length--;
    }
    return (int)length;
}

// The nearest member that holds `value`. Items are in file order, which leads the way down.
static const rp_json *enclosing_member(const rp_json *root, const rp_json *value) {
    const rp_json *member = NULL;
    for (const rp_json *at = root; at != value && at->type >= RP_JSON_ARRAY;) {
        member = at->key ? at : member;
        if (at->count == 0) {
            break;
        }
        size_t low = 0;
        for (size_t high = at->count; high - low > 1;) {
            size_t middle = (low + high) / 2;
            *(at->items[middle].offset <= value->offset ? &low : &high) = middle;
        }
        at = &at->items[low];
    }
    return member;
}

static void name_value(const rp_json_document *document, const rp_json *value, char *phrase) {
    const rp_json *member = value->key ? value : enclosing_member(document->root, value);
    const rp_json_stream *stream = document->stream;
    if (!value->key && stream && stream->item) {
        const rp_json *nearer = enclosing_member(stream->item, value);
        member = nearer ? nearer : member;
    }
    if (member) {
        snprintf(phrase, PHRASE_SIZE, "%s\"%.*s\"", value->key ? "" : "an item of ",
                 quoted_length(member->key), member->key);
    } else {
        snprintf(phrase, PHRASE_SIZE, value == document->root ? "the document" : "this entry");
    }
}

static void describe_value(const rp_json *value, char *phrase) {
    if (value->type == RP_JSON_NUMBER) {
        snprintf(phrase, PHRASE_SIZE, "%.*s", RP_MIN((int)value->count, QUOTED_BYTES), value->text);
    } else if (value->type == RP_JSON_STRING) {
        snprintf(phrase, PHRASE_SIZE, "the string \"%.*s\"", quoted_length(value->text),
                 value->text);
    } else if (value->type == RP_JSON_ARRAY) {
        snprintf(phrase, PHRASE_SIZE, "an array of %u", (unsigned)value->count);
    } else {
        static const char *const words[] = {"null", "false",
                                            "true", [RP_JSON_OBJECT] = "an object"};
        snprintf(phrase, PHRASE_SIZE, "%s", words[value->type]);
    }
}

static bool refuse(rp_json_document *document, const rp_json *value, rp_code code,
                   const char *expected, const char *hint) {
    char name[PHRASE_SIZE];
    char found[PHRASE_SIZE];
    name_value(document, value, name);
    describe_value(value, found);
    rp_json_error(document, value->offset, code, "%s must be %s, not %s%s", name, expected, found,
                  hint);
    return false;
}

bool rp_json_refuse(rp_json_document *document, const rp_json *value, rp_code code,
                    const char *expected, ...) {
    char phrase[2 * PHRASE_SIZE];
    va_list arguments;
    va_start(arguments, expected);
    vsnprintf(phrase, sizeof phrase, expected, arguments);
    va_end(arguments);
    return refuse(document, value, code, phrase, "");
}

RP_NOINLINE static bool refuse_type(rp_json_document *document, const rp_json *value,
                                    rp_json_type type) {
    static const char *const names[] = {
        [RP_JSON_NUMBER] = "a number",
        [RP_JSON_STRING] = "a string",
        [RP_JSON_ARRAY] = "an array",
        [RP_JSON_OBJECT] = "an object",
    };
    double number;
    const char *hint = "";
    if (type == RP_JSON_STRING && value->type == RP_JSON_NUMBER) {
        hint = "; put it in double quotes";
    } else if (type == RP_JSON_NUMBER && value->type == RP_JSON_STRING &&
               rp_json_parse_f64(value->text, strlen(value->text), &number) == RP_NUMBER_FINE) {
        hint = "; take the quotes off";
    }
    return refuse(document, value, RP_CODE_WRONG_TYPE, names[type], hint);
}

bool rp_json_expect(rp_json_document *document, const rp_json *value, rp_json_type type) {
    return value && (value->type == type || refuse_type(document, value, type));
}

RP_NOINLINE static void warn_unknown(rp_json_document *document, const rp_json *member,
                                     const char *const *keys) {
    if (rp_json_is_remark(member->key)) {
        return;
    }
    const char *hint = document->explain_key
                           ? document->explain_key(document->explain_user, keys, member->key)
                           : NULL;
    rp_suggestion suggestion = {.word = member->key};
    for (; *keys && document->warnings < RP_JSON_MAX_PROBLEMS; keys++) {
        rp_suggestion_offer(&suggestion, *keys);
    }
    rp_json_warn(document, rp_json_key_offset(document, member), RP_CODE_UNKNOWN_KEY,
                 "unknown key \"%.*s\" is ignored%s", quoted_length(member->key), member->key,
                 hint ? hint : rp_suggestion_hint(&suggestion));
}

bool rp_json_read_object(rp_json_document *document, const rp_json *value, const char *const *keys,
                         const rp_json **found) {
    for (size_t i = 0; keys[i]; i++) {
        found[i] = NULL;
    }
    if (!rp_json_expect(document, value, RP_JSON_OBJECT)) {
        return false;
    }
    RP_JSON_EACH(member, value) {
        size_t i = 0;
        while (keys[i] && !rp_json_key_is(member, keys[i])) {
            i++;
        }
        if (keys[i]) {
            found[i] = member;
        } else {
            warn_unknown(document, member, keys);
        }
    }
    return true;
}

void rp_json_require(rp_json_document *document, const rp_json *object, const rp_json *member,
                     const char *key) {
    if (!member) {
        char name[PHRASE_SIZE];
        name_value(document, object, name);
        rp_json_error(document, object->offset, RP_CODE_MISSING_KEY, "%s needs the key \"%s\"",
                      name, key);
    }
}

bool rp_json_read_kind(rp_json_document *document, rp_json_kind kind) {
    if (!rp_json_expect(document, document->root, RP_JSON_OBJECT)) {
        return false;
    }
    const rp_json *stated = rp_json_find(document->root, "kind");
    const char *name = kind.name;
    rp_json_read_string(document, stated, &name);
    if (!rp_text_equals_folded(name, kind.name) &&
        !(kind.other_name && rp_text_equals_folded(name, kind.other_name))) {
        return rp_json_refuse(document, stated, RP_CODE_WRONG_KIND, "\"%s\"", kind.name);
    }
    stated = rp_json_find(document->root, "version");
    uint32_t version = 0;
    if (rp_json_read_u32(document, stated, (rp_json_range){1, UINT32_MAX}, &version) &&
        version > kind.version) {
        rp_json_error(document, stated->offset, RP_CODE_NEWER_VERSION,
                      "version %u is newer than version %u, which this Reprise reads; update "
                      "Reprise",
                      version, kind.version);
        return false;
    }
    return true;
}

bool rp_json_read_bool(rp_json_document *document, const rp_json *value, bool *result) {
    if (!value) {
        return false;
    }
    if (value->type != RP_JSON_TRUE && value->type != RP_JSON_FALSE) {
        return refuse(document, value, RP_CODE_WRONG_TYPE, "true or false", "");
    }
    *result = value->type == RP_JSON_TRUE;
    return true;
}

bool rp_json_read_string(rp_json_document *document, const rp_json *value, const char **result) {
    if (!rp_json_expect(document, value, RP_JSON_STRING)) {
        return false;
    }
    *result = value->text;
    return true;
}

RP_NOINLINE static bool refuse_choice(rp_json_document *document, const rp_json *value,
                                      const char *const *choices) {
    bool is_string = value->type == RP_JSON_STRING;
    rp_suggestion suggestion = {.word = is_string ? value->text : ""};
    char list[1024] = "";
    size_t size = 0;
    for (size_t i = 0; choices[i]; i++) {
        rp_suggestion_offer(&suggestion, choices[i]);
        if (size < sizeof list) {
            const char *joint = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
            size +=
                (size_t)snprintf(list + size, sizeof list - size, "%s\"%s\"", joint, choices[i]);
        }
    }
    return refuse(document, value, is_string ? RP_CODE_UNKNOWN_CHOICE : RP_CODE_WRONG_TYPE, list,
                  is_string ? rp_suggestion_hint(&suggestion) : "");
}

bool rp_json_read_choice(rp_json_document *document, const rp_json *value,
                         const char *const *choices, int32_t *result) {
    if (!value) {
        return false;
    }
    // An exact match goes first, in case two choices differ only in case.
    for (int folded = 0; folded < 2 && value->type == RP_JSON_STRING; folded++) {
        for (int32_t i = 0; choices[i]; i++) {
            if (folded ? rp_text_equals_folded(value->text, choices[i])
                       : value->text[0] == choices[i][0] && strcmp(value->text, choices[i]) == 0) {
                *result = i;
                return true;
            }
        }
    }
    return refuse_choice(document, value, choices);
}

RP_NOINLINE static bool refuse_range(rp_json_document *document, const rp_json *value,
                                     rp_json_range range) {
    char min[RP_NUMBER_TEXT_SIZE];
    char max[RP_NUMBER_TEXT_SIZE];
    rp_json_spell_f64(range.min, min);
    rp_json_spell_f64(range.max, max);
    // Declarations say "no limit" with FLT_MAX or the like.
    if (range.max >= 1e19) {
        return rp_json_refuse(document, value, RP_CODE_OUT_OF_RANGE, "at least %s", min);
    }
    if (range.min <= -1e19) {
        return rp_json_refuse(document, value, RP_CODE_OUT_OF_RANGE, "at most %s", max);
    }
    return rp_json_refuse(document, value, RP_CODE_OUT_OF_RANGE, "from %s to %s", min, max);
}

bool rp_json_read_f64(rp_json_document *document, const rp_json *value, rp_json_range range,
                      double *result) {
    double number;
    if (!rp_json_expect(document, value, RP_JSON_NUMBER)) {
        return false;
    }
    if (rp_json_parse_f64(value->text, value->count, &number) != RP_NUMBER_FINE) {
        return refuse(document, value, RP_CODE_NOT_FINITE, "finite", "");
    }
    if (number < range.min || number > range.max) {
        return refuse_range(document, value, range);
    }
    *result = number;
    return true;
}

bool rp_json_read_f32(rp_json_document *document, const rp_json *value, rp_json_range range,
                      float *result) {
    float number;
    if (!rp_json_expect(document, value, RP_JSON_NUMBER)) {
        return false;
    }
    if (rp_json_parse_f32(value->text, value->count, &number) != RP_NUMBER_FINE) {
        double wide;
        return rp_json_read_f64(document, value, RP_JSON_ANY, &wide) &&
               refuse(document, value, RP_CODE_OUT_OF_RANGE, "from -3.4e38 to 3.4e38", "");
    }
    // The limits are rounded too, so that 0.1 is within a range that ends at 0.1.
    if (number < (float)range.min || number > (float)range.max) {
        return refuse_range(document, value, range);
    }
    *result = number;
    return true;
}

bool rp_json_read_floats(rp_json_document *document, const rp_json *value, rp_json_range range,
                         uint32_t count, float *result) {
    if (!value) {
        return false;
    }
    if (value->type != RP_JSON_ARRAY || value->count != count) {
        return rp_json_refuse(document, value, RP_CODE_WRONG_TYPE, "an array of %u numbers", count);
    }
    bool all = true;
    for (uint32_t i = 0; i < count; i++) {
        all &= rp_json_read_f32(document, &value->items[i], range, &result[i]);
    }
    return all;
}

// Gives the number in two's complement. A type wider than 32 bits takes a string too.
static bool read_integer(rp_json_document *document, const rp_json *value, rp_json_range range,
                         int64_t lowest, uint64_t highest, uint64_t *bits) {
    bool is_string = value && value->type == RP_JSON_STRING && highest > UINT32_MAX;
    if (!is_string && !rp_json_expect(document, value, RP_JSON_NUMBER)) {
        return false;
    }
    bool negative = false;
    uint64_t magnitude = 0;
    size_t length = is_string ? strlen(value->text) : value->count;
    rp_number_status status = rp_json_parse_integer(value->text, length, &negative, &magnitude);
    if (status == RP_NUMBER_INVALID || status == RP_NUMBER_NOT_WHOLE) {
        return refuse(document, value, RP_CODE_WRONG_TYPE, "a whole number", "");
    }
    double number = negative ? -(double)magnitude : (double)magnitude;
    if (status == RP_NUMBER_FINE && (number < range.min || number > range.max)) {
        return refuse_range(document, value, range);
    }
    if (status != RP_NUMBER_FINE || magnitude > (negative ? 0 - (uint64_t)lowest : highest)) {
        return rp_json_refuse(document, value, RP_CODE_OUT_OF_RANGE, "from %" PRId64 " to %" PRIu64,
                              lowest, highest);
    }
    *bits = negative ? 0 - magnitude : magnitude;
    return true;
}

bool rp_json_read_i32(rp_json_document *document, const rp_json *value, rp_json_range range,
                      int32_t *result) {
    uint64_t bits = 0;
    if (!read_integer(document, value, range, INT32_MIN, INT32_MAX, &bits)) {
        return false;
    }
    *result = (int32_t)bits;
    return true;
}

bool rp_json_read_u32(rp_json_document *document, const rp_json *value, rp_json_range range,
                      uint32_t *result) {
    uint64_t bits = 0;
    if (!read_integer(document, value, range, 0, UINT32_MAX, &bits)) {
        return false;
    }
    *result = (uint32_t)bits;
    return true;
}

bool rp_json_read_i64(rp_json_document *document, const rp_json *value, rp_json_range range,
                      int64_t *result) {
    return read_integer(document, value, range, INT64_MIN, INT64_MAX, (uint64_t *)result);
}

bool rp_json_read_u64(rp_json_document *document, const rp_json *value, rp_json_range range,
                      uint64_t *result) {
    return read_integer(document, value, range, 0, UINT64_MAX, result);
}
