// Checking, describing and reading arguments.
#include "edit/parameters.h"

#include "base/json/number.h"
#include "base/json/write.h"
#include "base/report.h"
#include "base/text.h"

#define NUMBERS(count) \
    "\"type\": \"array\", \"items\": {\"type\": \"number\"}, \"minItems\": " #count \
    ", \"maxItems\": " #count ", "
#define ARRAY_OF(type) "\"type\": \"array\", \"items\": {\"type\": \"" type "\"}"

static const struct {
    const char *name, *schema;
} types[] = {
    [RP_TAKES_TEXT] = {"a string", "\"type\": \"string\", "},
    [RP_TAKES_TEXT_OR_NULL] = {"a string or null", "\"type\": [\"string\", \"null\"], "},
    [RP_TAKES_IDS] = {"an id or an array of ids",
                      "\"anyOf\": [{\"type\": \"string\"}, {" ARRAY_OF("string") "}], "},
    [RP_TAKES_TEXTS] = {"an array of strings", ARRAY_OF("string") ", "},
    [RP_TAKES_BOOL] = {"true or false", "\"type\": \"boolean\", "},
    [RP_TAKES_WHOLE] = {"a whole number from 0 up", "\"type\": \"integer\", \"minimum\": 0, "},
    [RP_TAKES_VEC3] = {"an array of three numbers", NUMBERS(3)},
    [RP_TAKES_VEC4] = {"an array of four numbers", NUMBERS(4)},
    [RP_TAKES_OBJECT] = {"an object", "\"type\": \"object\", "},
    [RP_TAKES_OBJECTS] = {"an array of objects", ARRAY_OF("object") ", "},
    [RP_TAKES_ANY] = {"any value", ""},
};

static bool is_array_of(const rp_json *value, rp_json_type type) {
    if (value->type != RP_JSON_ARRAY) {
        return false;
    }
    RP_JSON_EACH(item, value) {
        float number;
        if (item->type != type ||
            (type == RP_JSON_NUMBER &&
             rp_json_parse_f32(item->text, item->count, &number) != RP_NUMBER_FINE)) {
            return false;
        }
    }
    return true;
}

static bool read_whole(const rp_json *value, uint64_t *whole) {
    bool is_negative;
    return value && value->type == RP_JSON_NUMBER &&
           rp_json_parse_integer(value->text, value->count, &is_negative, whole) ==
               RP_NUMBER_FINE &&
           !is_negative && *whole <= (uint64_t)1 << 53;
}

static bool fits(const rp_json *value, rp_parameter_type type) {
    uint64_t whole;
    switch (type) {
    case RP_TAKES_TEXT:
    case RP_TAKES_TEXT_OR_NULL:
        return value->type == RP_JSON_STRING ||
               (type == RP_TAKES_TEXT_OR_NULL && value->type == RP_JSON_NULL);
    case RP_TAKES_IDS:
    case RP_TAKES_TEXTS:
        return is_array_of(value, RP_JSON_STRING) ||
               (type == RP_TAKES_IDS && value->type == RP_JSON_STRING);
    case RP_TAKES_BOOL:
        return value->type == RP_JSON_TRUE || value->type == RP_JSON_FALSE;
    case RP_TAKES_WHOLE:
        return read_whole(value, &whole);
    case RP_TAKES_VEC3:
    case RP_TAKES_VEC4:
        return is_array_of(value, RP_JSON_NUMBER) &&
               value->count == (type == RP_TAKES_VEC3 ? 3 : 4);
    case RP_TAKES_OBJECT:
        return value->type == RP_JSON_OBJECT;
    case RP_TAKES_OBJECTS:
        return is_array_of(value, RP_JSON_OBJECT);
    default:
        return true;
    }
}

static rp_status check_known(const rp_services *services, const char *owner,
                             const rp_parameter *parameters, const rp_json *argument) {
    rp_suggestion suggestion = {.word = argument->key};
    for (const rp_parameter *parameter = parameters; parameter->name; parameter++) {
        if (!rp_json_key_is(argument, parameter->name)) {
            rp_suggestion_offer(&suggestion, parameter->name);
        } else if (fits(argument, parameter->type)) {
            return RP_OK;
        } else {
            rp_report_error(services, RP_CODE_WRONG_TYPE, RP_NOWHERE, "\"%s\" of %s must be %s",
                            parameter->name, owner, types[parameter->type].name);
            return RP_BAD_INPUT;
        }
    }
    rp_report_error(services, RP_CODE_UNKNOWN_KEY, RP_NOWHERE, "%s takes no \"%.200s\"%s", owner,
                    argument->key, rp_suggestion_hint(&suggestion));
    return RP_BAD_INPUT;
}

rp_status rp_parameters_check(const rp_services *services, const char *owner,
                              const rp_parameter *parameters, const rp_json *arguments,
                              const char *ignored) {
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        const rp_json *argument = &arguments->items[i];
        RP_TRY(ignored && rp_json_key_is(argument, ignored)
                   ? RP_OK
                   : check_known(services, owner, parameters, argument));
    }
    for (const rp_parameter *parameter = parameters; parameter->name; parameter++) {
        if (parameter->is_required && !rp_json_find(arguments, parameter->name)) {
            rp_report_error(services, RP_CODE_MISSING_KEY, RP_NOWHERE, "%s needs \"%s\": %s", owner,
                            parameter->name, types[parameter->type].name);
            return RP_BAD_INPUT;
        }
    }
    return RP_OK;
}

void rp_parameters_put_properties(rp_buffer *json, const rp_parameter *parameters) {
    for (const rp_parameter *parameter = parameters; parameter->name; parameter++) {
        rp_buffer_format(json,
                         "%s\"%s\": {%s\"description\": ", parameter == parameters ? "" : ", ",
                         parameter->name, types[parameter->type].schema);
        rp_json_put_string(json, parameter->doc);
        rp_buffer_append_text(json, "}");
    }
}

void rp_parameters_put_required(rp_buffer *json, const rp_parameter *parameters, bool is_first) {
    for (const rp_parameter *parameter = parameters; parameter->name; parameter++) {
        if (parameter->is_required) {
            rp_buffer_format(json, "%s\"%s\"", is_first ? "" : ", ", parameter->name);
            is_first = false;
        }
    }
}

const char *rp_argument_text(const rp_json *arguments, const char *name, const char *otherwise) {
    const rp_json *value = rp_json_find(arguments, name);
    return value && value->type == RP_JSON_STRING ? value->text : otherwise;
}

bool rp_argument_bool(const rp_json *arguments, const char *name, bool otherwise) {
    const rp_json *value = rp_json_find(arguments, name);
    return value ? value->type == RP_JSON_TRUE : otherwise;
}

uint64_t rp_argument_whole(const rp_json *arguments, const char *name, uint64_t otherwise) {
    uint64_t whole;
    return read_whole(rp_json_find(arguments, name), &whole) ? whole : otherwise;
}

bool rp_argument_floats(const rp_json *arguments, const char *name, float *parts) {
    const rp_json *value = rp_json_find(arguments, name);
    for (uint32_t i = 0; value && i < value->count; i++) {
        rp_json_parse_f32(value->items[i].text, value->items[i].count, &parts[i]);
    }
    return value != NULL;
}

const char *rp_argument_id_at(const rp_json *arguments, const char *name, size_t index) {
    const rp_json *value = rp_json_find(arguments, name);
    if (!value || value->type == RP_JSON_STRING) {
        return value && index == 0 ? value->text : NULL;
    }
    return index < value->count ? value->items[index].text : NULL;
}
