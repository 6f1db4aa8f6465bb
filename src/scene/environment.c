// A scene's "environment": decoding it into resources, and applying it.
#include "scene/environment.h"

#include "sim/engine.h"
#include "world/field.h"

static const char *const block_keys[RP_ENVIRONMENT_PARTS + 1] = {"source", "skybox", "atmosphere"};

// Tools write null for "none", which leaves a field as it is.
static void decode_part(rp_decoder *decoder, const rp_type *type, const rp_json *object,
                        void *value) {
    if (!rp_json_expect(decoder->document, object, RP_JSON_OBJECT)) {
        return;
    }
    RP_JSON_EACH(member, object) {
        rp_json one = *object;
        one.items = member;
        one.count = member->type != RP_JSON_NULL;
        rp_decode_fields(decoder, type, &one, value);
    }
}

static const rp_environment_module *module_of(const rp_decoder *decoder) {
    return rp_sim_find_extension(decoder->world, RP_ENVIRONMENT_EXTENSION);
}

static void *start_part(rp_decoder *decoder, const rp_type *type, rp_environment_use use) {
    if (use == RP_ENVIRONMENT_CHECK) {
        void *copy = rp_arena_copy(&decoder->values, type->defaults, type->size);
        return copy || rp_json_out_of_memory(decoder->document) ? copy : NULL;
    }
    void *value = rp_resource_edit(decoder->world, type);
    if (value && use == RP_ENVIRONMENT_REPLACE) {
        memcpy(value, type->defaults, type->size);
    }
    return value;
}

bool rp_scene_read_environment(rp_decoder *decoder, const rp_json *block, rp_environment_use use) {
    const rp_environment_module *module = module_of(decoder);
    const rp_json *found[RP_ENVIRONMENT_PARTS] = {0};
    rp_json_read_object(decoder->document, block, block_keys, found);
    bool is_first = module && use != RP_ENVIRONMENT_CHECK && module->claim(decoder->world);
    use = use == RP_ENVIRONMENT_IF_FIRST && !is_first ? RP_ENVIRONMENT_CHECK : use;
    if (!module) {
        return false;
    }
    for (size_t i = 0; i < RP_ENVIRONMENT_PARTS; i++) {
        const rp_type *type = rp_world_describe(decoder->world, module->types[i]);
        void *value =
            found[i] || use == RP_ENVIRONMENT_REPLACE ? start_part(decoder, type, use) : NULL;
        if (value && found[i] && i == 0) {
            rp_decode_field(decoder, rp_type_find_field(type, block_keys[0]), found[0], value);
        } else if (value) {
            decode_part(decoder, type, found[i], value);
        }
    }
    return use != RP_ENVIRONMENT_CHECK;
}

static void check_light(rp_decoder *decoder, const rp_json *id) {
    if (!id || id->type != RP_JSON_STRING || !id->text[0]) {
        return;
    }
    rp_entity actor = rp_actor_find(decoder->world, id->text);
    const rp_type *light = rp_world_find_type(decoder->world, "light");
    if (rp_entity_is_null(actor)) {
        rp_json_warn(decoder->document, id->offset, RP_CODE_BAD_SCENERY,
                     "no actor has the id \"%.200s\", so \"%s\" drives nothing until one does",
                     id->text, id->key);
    } else if (light && !rp_component_get(decoder->world, actor, light)) {
        rp_json_warn(
            decoder->document, id->offset, RP_CODE_BAD_SCENERY,
            "\"%.200s\" has no light for \"%s\" to drive; give it \"archetype\": \"light\"",
            id->text, id->key);
    }
}

rp_status rp_scene_apply_environment(rp_decoder *decoder, const rp_json *block, bool is_set) {
    const rp_environment_module *module = module_of(decoder);
    if (!is_set) {
        if (module && block) {
            rp_json_warn(
                decoder->document, rp_json_key_offset(decoder->document, block),
                RP_CODE_IGNORED_KEY,
                "\"environment\" is ignored: only a scene that is the whole world sets it");
        }
        return RP_OK;
    }
    const rp_json *atmosphere = rp_json_find(block, "atmosphere");
    check_light(decoder, rp_json_find(atmosphere, "sun_light_id"));
    check_light(decoder, rp_json_find(atmosphere, "moon_light_id"));
    return module ? module->apply(decoder->world) : RP_OK;
}
