// Decoding objects of components and resources, and the caller's checks of them.
#include "scene/decode.h"

#include "base/hash.h"
#include "base/text.h"
#include "world/field.h"
#include "world/tags.h"

rp_decoder rp_decoder_make(rp_json_document *document, rp_world *world,
                           const rp_scene_checks *checks) {
    return (rp_decoder){
        .document = document,
        .world = world,
        .values = {.allocator = &document->services->allocator},
        .checks = checks ? *checks : (rp_scene_checks){0},
    };
}

void rp_decoder_free(rp_decoder *decoder) {
    const rp_allocator *allocator = &decoder->document->services->allocator;
    rp_arena_free(&decoder->values);
    RP_ARRAY_FREE(allocator, &decoder->references);
    RP_ARRAY_FREE(allocator, &decoder->met_types);
    rp_map_free(allocator, &decoder->met_assets);
    rp_map_free(allocator, &decoder->met_names);
}

bool rp_decoder_first_time(rp_decoder *decoder, rp_code code, const char *name) {
    uint64_t key = rp_hash_pair(code, rp_hash_text(name)) | 1;
    if (rp_map_get(&decoder->met_names, key)) {
        return false;
    }
    return rp_map_put(&decoder->document->services->allocator, &decoder->met_names, key, decoder) ||
           rp_json_out_of_memory(decoder->document);
}

static const rp_json *site_member(const rp_scene_site *site, const char *name) {
    const rp_field *field = site->type && name ? rp_type_find_field(site->type, name) : NULL;
    if (field) {
        RP_JSON_EACH(member, site->value) {
            if (rp_json_key_is(member, field->name) || rp_names_contain(field->was, member->key)) {
                return member;
            }
        }
    }
    return NULL;
}

bool rp_scene_site_has(const rp_scene_site *site, const char *field) {
    return site_member(site, field) != NULL;
}

const rp_world *rp_scene_site_world(const rp_scene_site *site) {
    return site->world;
}

const void *rp_scene_site_component(const rp_scene_site *site, const char *name) {
    const rp_type *type = rp_world_find_type(site->world, name);
    const rp_component_value *found = rp_value_set_find(site->listed, type);
    found = found ? found : rp_value_set_find(site->inherited, type);
    return found ? found->value : NULL;
}

bool rp_scene_site_inherits(const rp_scene_site *site) {
    return rp_value_set_find(site->inherited, site->type) != NULL;
}

void rp_scene_site_report(rp_scene_site *site, const char *field, rp_severity severity,
                          rp_code code, const char *format, ...) {
    const rp_json *member = site_member(site, field);
    va_list arguments;
    va_start(arguments, format);
    rp_json_note(site->document, (member ? member : site->value)->offset, severity, code, format,
                 arguments);
    va_end(arguments);
}

static bool is_resource(const rp_type *type) {
    return type->storage == RP_STORAGE_RESOURCE;
}

static bool is_the_engines(const rp_type *type) {
    return type->managed || type->storage == RP_STORAGE_ROWS;
}

static void warn_unknown(rp_decoder *decoder, const char *name, uint32_t offset, bool resource) {
    if (rp_json_is_remark(name) ||
        !rp_decoder_first_time(decoder, RP_CODE_UNKNOWN_COMPONENT, name)) {
        return;
    }
    rp_suggestion suggestion = {.word = name};
    const rp_type *type;
    for (size_t i = 0; decoder->document->warnings < RP_JSON_MAX_PROBLEMS &&
                       (type = rp_world_type_at(decoder->world, i));
         i++) {
        if (!is_the_engines(type) && is_resource(type) == resource) {
            rp_suggestion_offer(&suggestion, type->name);
        }
    }
    rp_json_warn(decoder->document, offset, RP_CODE_UNKNOWN_COMPONENT,
                 "unknown %s \"%.200s\" is ignored throughout this file%s",
                 resource ? "resource" : "component", name, rp_suggestion_hint(&suggestion));
}

static const rp_type *find_type(rp_decoder *decoder, const char *name, uint32_t offset,
                                bool resource) {
    rp_json_document *document = decoder->document;
    const rp_type *type = rp_world_find_type(decoder->world, name);
    if (!type) {
        warn_unknown(decoder, name, offset, resource);
    } else if (type == rp_world_describe(decoder->world, &rp_transform_type)) {
        rp_json_error(document, offset, RP_CODE_ACCESS_DENIED,
                      "every actor has a transform, set by \"transform\" beside its \"id\"");
    } else if (is_the_engines(type)) {
        rp_json_error(document, offset, RP_CODE_ACCESS_DENIED,
                      "\"%s\" is managed by the engine, so a file cannot name it", type->name);
    } else if (is_resource(type) != resource) {
        rp_json_error(document, offset, RP_CODE_WRONG_TYPE,
                      resource ? "\"%s\" is a component; list it in an actor's \"components\""
                               : "\"%s\" is a resource; list it in the top-level \"resources\"",
                      type->name);
    } else {
        return type;
    }
    return NULL;
}

const rp_type *rp_decode_component_name(rp_decoder *decoder, const char *name, uint32_t offset) {
    for (size_t i = 0; i < decoder->met_types.count; i++) {
        const rp_type *met = decoder->met_types.items[i];
        if (met->name[0] == name[0] && strcmp(met->name, name) == 0) {
            return met;
        }
    }
    const rp_type *type = find_type(decoder, name, offset, false);
    if (type && strcmp(type->name, name) == 0 &&
        !RP_ARRAY_PUSH(&decoder->document->services->allocator, &decoder->met_types, type)) {
        rp_json_out_of_memory(decoder->document);
    }
    return type;
}

static rp_value_set start_set(rp_decoder *decoder, const rp_json *object) {
    rp_json_document *document = decoder->document;
    size_t count = rp_json_expect(document, object, RP_JSON_OBJECT) ? object->count : 0;
    rp_value_set set = {rp_arena_allocate(&decoder->values, (count + 1) * sizeof *set.items), 0};
    if (!set.items) {
        rp_json_out_of_memory(document);
    }
    return set;
}

// Adds `type` to the set, with the fields of `member` laid over `start`.
static void add_to_set(rp_decoder *decoder, rp_value_set *set, const rp_type *type,
                       const rp_json *member, const void *start) {
    rp_json_document *document = decoder->document;
    for (size_t i = 0; i < set->count; i++) {
        // The parser has reported a key that is spelt the same.
        if (set->items[i].type == type) {
            if (type->was) {
                rp_json_error(document, rp_json_key_offset(document, member),
                              RP_CODE_CONFLICTING_KEYS,
                              "\"%s\" is listed twice, counting its former names", type->name);
            }
            return;
        }
    }
    void *value = rp_arena_copy(&decoder->values, start, type->size);
    if (!value) {
        rp_json_out_of_memory(document);
        return;
    }
    size_t errors = document->errors;
    rp_decode_fields(decoder, type, member, value);
    set->items[set->count++] = (rp_component_value){type, value};
    if (is_resource(type) || document->errors != errors || document->failure != RP_OK) {
        return;
    }
    rp_scene_site site = {
        .document = document, .value = member, .type = type, .world = decoder->world};
    if (decoder->checks.settle) {
        decoder->checks.settle(decoder->checks.user, &site, type, value);
    }
    if (decoder->checks.component) {
        decoder->checks.component(decoder->checks.user, &site, type, value);
    }
}

static rp_value_set decode_all_but(rp_decoder *decoder, const rp_json *object,
                                   const rp_archetype *archetype, const rp_json *skipped) {
    rp_value_set set = start_set(decoder, object);
    if (!set.items || !object || object->type != RP_JSON_OBJECT) {
        return set;
    }
    RP_JSON_EACH(member, object) {
        uint32_t offset = rp_json_key_offset(decoder->document, member);
        const rp_type *type =
            member == skipped ? NULL : rp_decode_component_name(decoder, member->key, offset);
        if (type) {
            add_to_set(decoder, &set, type, member, rp_archetype_value(archetype, type));
        }
    }
    return set;
}

static void check_in_actor(rp_decoder *decoder, const rp_json *object, rp_value_set set,
                           const rp_archetype *archetype) {
    rp_scene_site site = {.document = decoder->document, .world = decoder->world, .listed = set};
    if (archetype) {
        site.inherited =
            (rp_value_set){(rp_component_value *)archetype->components, archetype->component_count};
    }
    RP_JSON_EACH(member, object) {
        site.value = member;
        site.type = rp_decode_component_name(decoder, member->key, member->offset);
        const rp_component_value *found = rp_value_set_find(set, site.type);
        if (found) {
            decoder->checks.in_actor(decoder->checks.user, &site, site.type, found->value);
        }
    }
}

rp_value_set rp_decode_components(rp_decoder *decoder, const rp_json *object,
                                  const rp_archetype *archetype) {
    size_t errors = decoder->document->errors;
    rp_value_set set = decode_all_but(decoder, object, archetype, NULL);
    if (decoder->checks.in_actor && set.count > 0 && decoder->document->errors == errors &&
        decoder->document->failure == RP_OK) {
        check_in_actor(decoder, object, set, archetype);
    }
    return set;
}

rp_value_set rp_decode_archetype(rp_decoder *decoder, const rp_json *object) {
    // A game may have a component of this name.
    const rp_json *tags = rp_json_find(object, "tags");
    tags = tags && tags->type != RP_JSON_OBJECT ? tags : NULL;
    rp_value_set set = decode_all_but(decoder, object, NULL, tags);
    rp_decode_tags(decoder, tags, &set);
    return set;
}

const rp_type *rp_decode_tag(rp_decoder *decoder, const rp_json *value) {
    rp_json_document *document = decoder->document;
    if (!rp_json_expect(document, value, RP_JSON_STRING)) {
        return NULL;
    }
    const rp_tag *tag = rp_tag_find(decoder->world, value->text);
    if (!tag && rp_decoder_first_time(decoder, RP_CODE_UNKNOWN_TAG, value->text)) {
        rp_suggestion suggestion = {.word = value->text};
        rp_json_warn(document, value->offset, RP_CODE_UNKNOWN_TAG,
                     "unknown tag \"%.200s\" is skipped throughout this file%s", value->text,
                     document->warnings < RP_JSON_MAX_PROBLEMS
                         ? rp_tag_hint(decoder->world, &suggestion)
                         : "");
    }
    return tag ? tag->type : NULL;
}

void rp_decode_tags(rp_decoder *decoder, const rp_json *array, rp_value_set *set) {
    if (!array || !rp_json_expect(decoder->document, array, RP_JSON_ARRAY) || !set->items) {
        return;
    }
    rp_component_value *items =
        rp_arena_zeroed(&decoder->values, set->count + array->count + 1, sizeof *items);
    if (!items) {
        rp_json_out_of_memory(decoder->document);
        return;
    }
    rp_copy(items, set->items, set->count * sizeof *items);
    set->items = items;
    RP_JSON_EACH(item, array) {
        const rp_type *type = rp_decode_tag(decoder, item);
        if (type && !rp_value_set_find(*set, type)) {
            items[set->count++] = (rp_component_value){type, type->defaults};
        }
    }
}

rp_value_set rp_decode_resources(rp_decoder *decoder, const rp_json *object) {
    rp_value_set set = start_set(decoder, object);
    if (!set.items || !object || object->type != RP_JSON_OBJECT) {
        return set;
    }
    RP_JSON_EACH(member, object) {
        uint32_t offset = rp_json_key_offset(decoder->document, member);
        const rp_type *type = find_type(decoder, member->key, offset, true);
        if (type) {
            add_to_set(decoder, &set, type, member, rp_resource_get(decoder->world, type));
        }
    }
    return set;
}

rp_status rp_resources_set(rp_world *world, rp_value_set resources) {
    for (size_t i = 0; i < resources.count; i++) {
        void *value = rp_resource_edit(world, resources.items[i].type);
        if (!value) {
            return RP_REFUSED;
        }
        rp_copy(value, resources.items[i].value, resources.items[i].type->size);
    }
    return RP_OK;
}
