// Reading actors' names and variants from JSON, and writing JSON values back out.
#include "host/json_values.h"

#include "base/json/number.h"
#include "base/json/write.h"
#include "reprise/actor.h"

#include <inttypes.h>
#include <stdio.h>

static void put_container(rp_buffer *text, const rp_json *value) {
    bool is_object = value->type == RP_JSON_OBJECT;
    rp_buffer_append_text(text, is_object ? "{" : "[");
    RP_JSON_EACH(item, value) {
        rp_buffer_append_text(text, item == value->items ? "" : ", ");
        if (is_object) {
            rp_json_put_string(text, item->key);
            rp_buffer_append_text(text, ": ");
        }
        rp_json_put_value(text, item);
    }
    rp_buffer_append_text(text, is_object ? "}" : "]");
}

void rp_json_put_value(rp_buffer *text, const rp_json *value) {
    static const char *const words[] = {
        [RP_JSON_NULL] = "null", [RP_JSON_FALSE] = "false", [RP_JSON_TRUE] = "true"};
    if (value->type <= RP_JSON_TRUE) {
        rp_buffer_append_text(text, words[value->type]);
    } else if (value->type == RP_JSON_NUMBER) {
        rp_buffer_append(text, value->text, value->count);
    } else if (value->type == RP_JSON_STRING) {
        rp_json_put_string(text, value->text);
    } else {
        put_container(text, value);
    }
}

bool rp_json_read_actor_name(rp_json_document *document, const rp_json *value,
                             rp_actor_name *name) {
    *name = (rp_actor_name){0};
    if (!value || value->type == RP_JSON_NULL) {
        return value != NULL;
    }
    if (value->type == RP_JSON_STRING) {
        name->id = value->text;
        return true;
    }
    const rp_json *uid = rp_json_find(value, "uid");
    return uid && value->count == 1
               ? rp_json_read_u64(document, uid, (rp_json_range){1, __builtin_inf()}, &name->uid)
               : rp_json_refuse(document, value, RP_CODE_WRONG_TYPE,
                                "an actor's id, {\"uid\": \"42\"} or null");
}

rp_entity rp_actor_name_find(const rp_world *world, rp_actor_name name) {
    return name.id    ? rp_actor_find(world, name.id)
           : name.uid ? rp_actor_find_uid(world, name.uid)
                      : (rp_entity){0};
}

const char *rp_actor_name_spell(rp_actor_name name, char text[static 160]) {
    if (name.id) {
        snprintf(text, 160, "actor \"%.150s\"", name.id);
    } else {
        snprintf(text, 160, "actor %" PRIu64, name.uid);
    }
    return text;
}

bool rp_json_read_actor(rp_json_document *document, const rp_json *value, const rp_world *world,
                        rp_entity *actor) {
    rp_actor_name name;
    *actor = (rp_entity){0};
    if (!rp_json_read_actor_name(document, value, &name)) {
        return false;
    }
    if (!world || value->type == RP_JSON_NULL) {
        return true;
    }
    *actor = rp_actor_name_find(world, name);
    if (rp_entity_is_null(*actor)) {
        char label[160];
        rp_json_error(document, value->offset, RP_CODE_MISSING_ACTOR, "there is no %s",
                      rp_actor_name_spell(name, label));
    }
    return !rp_entity_is_null(*actor);
}

// A whole number stays exact, however large.
static bool read_number(rp_json_document *document, const rp_json *value, rp_variant *variant) {
    bool negative;
    uint64_t magnitude;
    if (rp_json_parse_integer(value->text, value->count, &negative, &magnitude) != RP_NUMBER_FINE ||
        (negative && magnitude - 1 > INT64_MAX)) {
        *variant = RP_NUMBER(0);
        return rp_json_read_f64(document, value, RP_JSON_ANY, &variant->as_number);
    }
    *variant = (rp_variant){.kind = negative || magnitude <= INT64_MAX ? RP_VARIANT_INTEGER
                                                                       : RP_VARIANT_UNSIGNED,
                            .as_unsigned = negative ? 0 - magnitude : magnitude};
    return true;
}

bool rp_json_read_variant(rp_json_document *document, const rp_json *value, const rp_world *world,
                          rp_variant *variant) {
    if (!value) {
        return false;
    }
    switch (value->type) {
    case RP_JSON_FALSE:
    case RP_JSON_TRUE:
        *variant = RP_BOOL(value->type == RP_JSON_TRUE);
        return true;
    case RP_JSON_NUMBER:
        return read_number(document, value, variant);
    case RP_JSON_STRING:
        *variant = RP_TEXT(value->text);
        return true;
    case RP_JSON_ARRAY:
        *variant = (rp_variant){.kind = RP_VARIANT_VECTOR, .length = value->count};
        return value->count >= 2 && value->count <= 4
                   ? rp_json_read_floats(document, value, RP_JSON_ANY, value->count,
                                         variant->as_parts)
                   : rp_json_refuse(document, value, RP_CODE_WRONG_TYPE,
                                    "one value, or a vector of 2 to 4 numbers");
    default:
        *variant = (rp_variant){.kind = RP_VARIANT_ENTITY};
        return rp_json_read_actor(document, value, world, &variant->as_entity);
    }
}
