// A project's archetypes, from a "reprise.archetypes" document.
#include "scene/decode.h"

typedef struct definition {
    const char *name;
    rp_value_set components;
} definition;

static int compare_definitions(const void *a, const void *b) {
    return strcmp(((const definition *)a)->name, ((const definition *)b)->name);
}

static void check_name(rp_decoder *decoder, const rp_json *member) {
    uint32_t offset = rp_json_key_offset(decoder->document, member);
    if (member->key[0] == '\0') {
        rp_json_error(decoder->document, offset, RP_CODE_OUT_OF_RANGE,
                      "an archetype's name must not be empty");
    } else if (rp_archetype_find(decoder->world, member->key)) {
        rp_json_error(decoder->document, offset, RP_CODE_DUPLICATE_ID,
                      "the archetype \"%s\" is already defined; choose another name", member->key);
    }
}

static void define_all(rp_decoder *decoder, const rp_json *archetypes) {
    rp_json_document *document = decoder->document;
    definition *definitions =
        rp_arena_zeroed(&document->arena, archetypes->count, sizeof(definition));
    if (!definitions) {
        rp_json_out_of_memory(document);
        return;
    }
    size_t count = 0;
    RP_JSON_EACH(member, archetypes) {
        if (member->type == RP_JSON_OBJECT || !rp_json_is_remark(member->key)) {
            check_name(decoder, member);
            definitions[count++] = (definition){member->key, rp_decode_archetype(decoder, member)};
        }
    }
    if (!rp_json_is_valid(document)) {
        return;
    }
    // The order of keys means nothing in JSON.
    rp_sort(definitions, count, sizeof *definitions, compare_definitions);
    for (size_t i = 0; i < count && document->failure == RP_OK; i++) {
        rp_value_set components = definitions[i].components;
        rp_json_check(document, rp_archetype_define(decoder->world, definitions[i].name,
                                                    components.items, components.count));
    }
}

rp_status rp_scene_load_archetypes(rp_world *world, const char *path,
                                   const rp_scene_checks *checks) {
    static const char *const keys[] = {"archetypes", "kind", "version", NULL};
    RP_TRY(rp_scene_register(world));
    rp_json_document document;
    rp_json_open_file(&document, rp_world_services(world), path, RP_JSON_SINGLE);
    if (rp_json_read_kind(&document, (rp_json_kind){"reprise.archetypes", NULL, 1})) {
        const rp_json *found[RP_COUNT(keys)];
        rp_json_read_object(&document, document.root, keys, found);
        const rp_json *archetypes = found[0];
        rp_json_require(&document, document.root, found[0], keys[0]);
        if (rp_json_expect(&document, archetypes, RP_JSON_OBJECT)) {
            rp_decoder decoder = rp_decoder_make(&document, world, checks);
            define_all(&decoder, archetypes);
            rp_decoder_free(&decoder);
        }
    }
    return rp_json_close(&document);
}
