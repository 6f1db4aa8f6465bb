// Reading a scene document into a plan, one actor at a time.
#include "scene/reader.h"

#include "base/json/stream.h"
#include "base/text.h"
#include "scene/environment.h"
#include "scene/schema.h"

static void warn_ignored(rp_scene_reader *from, const rp_json *member, const char *why) {
    if (rp_decoder_first_time(from->decoder, RP_CODE_IGNORED_KEY, member->key)) {
        rp_json_warn(from->document, rp_json_key_offset(from->document, member),
                     RP_CODE_IGNORED_KEY, "\"%s\" is ignored throughout this file: %s", member->key,
                     why);
    }
}

static void read_vec3(rp_json_document *document, const rp_json *value, rp_vec3 *result) {
    float parts[3];
    if (value && rp_json_read_floats(document, value, RP_JSON_ANY, 3, parts)) {
        *result = (rp_vec3){parts[0], parts[1], parts[2]};
    }
}

void rp_scene_read_transform(rp_json_document *document, const rp_json *value,
                             rp_transform *transform) {
    const rp_json *found[RP_TRANSFORM_KEY_COUNT];
    if (!value || !rp_json_read_object(document, value, rp_transform_keys, found)) {
        return;
    }
    read_vec3(document, found[RP_TRANSFORM_POSITION], &transform->position);
    read_vec3(document, found[RP_TRANSFORM_SCALE], &transform->scale);
    const rp_json *euler = found[RP_TRANSFORM_ROTATION_EULER];
    const rp_json *quaternion = found[RP_TRANSFORM_ROTATION];
    rp_vec3 degrees = {0};
    read_vec3(document, euler, &degrees);
    if (degrees.x != 0 || degrees.y != 0 || degrees.z != 0) {
        transform->rotation = rp_quat_from_euler(degrees);
    } else if (euler) {
        transform->rotation = (rp_quat){0, 0, 0, 1};
    }
    if (euler && quaternion) {
        rp_json_error(document, rp_json_key_offset(document, RP_MAX(euler, quaternion)),
                      RP_CODE_CONFLICTING_KEYS,
                      "a transform has \"rotation_euler\" or \"rotation\", not both");
    } else if (quaternion && quaternion->type == RP_JSON_ARRAY && quaternion->count == 3) {
        rp_json_error(document, quaternion->offset, RP_CODE_WRONG_TYPE,
                      "\"rotation\" is a quaternion, [x, y, z, w]; for three angles in degrees, "
                      "write \"rotation_euler\"");
    } else if (quaternion) {
        rp_decode_quat(document, quaternion, &transform->rotation);
    }
}

static const char *keep_text(rp_json_document *document, const rp_json *string) {
    const char *copy = rp_arena_copy(&document->arena, string->text, strlen(string->text) + 1);
    if (!copy) {
        rp_json_out_of_memory(document);
    }
    return copy;
}

static void read_identity(rp_json_document *document, const rp_json *object,
                          const rp_json *const *found, rp_planned_actor *actor) {
    const rp_json *id = found[RP_ACTOR_ID];
    if (!id && (object == document->root || document->spots)) {
        // A piece such as {"components": {...}}, which nothing else can refer to, or an image's
        // shape.
        static const rp_json nameless = {.key = "id", .text = "actor", .type = RP_JSON_STRING};
        id = &nameless;
    }
    rp_json_require(document, object, id, "id");
    if (id && rp_json_expect(document, id, RP_JSON_STRING)) {
        if (id->text[0]) {
            actor->id = keep_text(document, id);
            actor->id_offset = actor->uid_offset = id->offset;
            actor->uid = actor->id_hash = rp_scene_hash_id(id->text);
        } else {
            rp_json_error(document, id->offset, RP_CODE_OUT_OF_RANGE, "\"id\" must not be empty");
        }
    }
    const rp_json *uid = rp_json_unless_null(found[RP_ACTOR_UID]);
    rp_json_range not_zero = {1, __builtin_inf()};
    if (uid && rp_json_read_u64(document, uid, not_zero, &actor->uid)) {
        actor->uid_offset = uid->offset;
        actor->states_uid = true;
    }
    const rp_json *parent_id = rp_json_unless_null(found[RP_ACTOR_PARENT_ID]);
    if (parent_id && rp_json_expect(document, parent_id, RP_JSON_STRING)) {
        actor->parent_id = keep_text(document, parent_id);
        actor->parent_hash = rp_scene_hash_id(parent_id->text);
        actor->parent_offset = parent_id->offset;
    }
    const rp_json *joint = rp_json_unless_null(found[RP_ACTOR_PARENT_JOINT]);
    if (joint && rp_json_expect(document, joint, RP_JSON_STRING)) {
        actor->parent_joint = keep_text(document, joint);
        if (joint->text[0] && !parent_id) {
            rp_json_warn(document, rp_json_key_offset(document, joint), RP_CODE_IGNORED_KEY,
                         "\"parent_joint\" is ignored on an actor with no \"parent_id\"");
        }
    }
}

static void warn_unknown_archetype(rp_scene_reader *from, const rp_json *value) {
    if (!rp_decoder_first_time(from->decoder, RP_CODE_UNKNOWN_ARCHETYPE, value->text)) {
        return;
    }
    rp_suggestion suggestion = {.word = value->text};
    const rp_archetype *known;
    for (size_t i = 0; from->document->warnings < RP_JSON_MAX_PROBLEMS &&
                       (known = rp_archetype_at(from->decoder->world, i));
         i++) {
        rp_suggestion_offer(&suggestion, known->name);
    }
    rp_json_warn(from->document, value->offset, RP_CODE_UNKNOWN_ARCHETYPE,
                 "unknown archetype \"%.200s\" loads as a placeholder that keeps its components%s",
                 value->text,
                 suggestion.best ? rp_suggestion_hint(&suggestion)
                                 : "; define it in configs/archetypes.json");
}

static const rp_archetype *find_archetype(rp_scene_reader *from, const char *name) {
    if (!from->last_archetype || strcmp(from->last_archetype->name, name) != 0) {
        from->last_archetype = rp_archetype_find(from->decoder->world, name);
    }
    // Like an enum's value, it may be in any letter case.
    const rp_archetype *known;
    for (size_t i = 0; !from->last_archetype && (known = rp_archetype_at(from->decoder->world, i));
         i++) {
        from->last_archetype = rp_text_equals_folded(known->name, name) ? known : NULL;
    }
    return from->last_archetype;
}

static void add_placeholder(rp_scene_reader *from, const char *missing, rp_value_set *components) {
    if (!components->items || rp_value_set_find(*components, from->placeholder)) {
        return;
    }
    rp_placeholder *value = rp_arena_allocate(&from->decoder->values, sizeof *value);
    if (!value) {
        rp_json_out_of_memory(from->document);
    } else if (rp_json_check(from->document,
                             rp_value_store(from->decoder->world, missing, strlen(missing),
                                            &value->archetype.key))) {
        components->items[components->count++] = (rp_component_value){from->placeholder, value};
    }
}

// Adds the types that an array names to the actor's `removed`, which has room, from `*count` on.
static void read_removals(rp_scene_reader *from, const rp_json *array, bool are_tags,
                          rp_planned_actor *actor, size_t *count) {
    const char *key = are_tags ? "tags" : "components";
    RP_JSON_EACH(item, array) {
        const rp_type *type = NULL;
        if (are_tags) {
            type = rp_decode_tag(from->decoder, item);
        } else if (rp_json_expect(from->document, item, RP_JSON_STRING)) {
            type = rp_decode_component_name(from->decoder, item->text, item->offset);
        }
        if (type && rp_value_set_find(actor->components, type)) {
            rp_json_error(from->document, item->offset, RP_CODE_CONFLICTING_KEYS,
                          "\"%s\" is in both \"%s\" and \"removed_%s\"; keep one",
                          are_tags ? item->text : type->name, key, key);
        } else if (type) {
            actor->removed[(*count)++] = type;
        }
    }
}

static void read_removed(rp_scene_reader *from, const rp_json *components, const rp_json *tags,
                         rp_planned_actor *actor) {
    components = rp_json_expect(from->document, components, RP_JSON_ARRAY) ? components : NULL;
    tags = rp_json_expect(from->document, tags, RP_JSON_ARRAY) ? tags : NULL;
    size_t most = (size_t)(components ? components->count : 0) + (tags ? tags->count : 0);
    actor->removed = rp_arena_zeroed(&from->decoder->values, most + 1, sizeof(const rp_type *));
    if (!actor->removed) {
        rp_json_out_of_memory(from->document);
        return;
    }
    size_t count = 0;
    if (components) {
        read_removals(from, components, false, actor, &count);
    }
    if (tags) {
        read_removals(from, tags, true, actor, &count);
    }
}

void rp_scene_read_settings(rp_scene_reader *from, const rp_json *const *found,
                            rp_planned_actor *actor) {
    rp_json_document *document = from->document;
    const rp_json *name = rp_json_unless_null(found[RP_ACTOR_NAME]);
    if (name && rp_json_expect(document, name, RP_JSON_STRING)) {
        actor->name = keep_text(document, name);
    }
    int32_t domain;
    if (found[RP_ACTOR_DOMAIN] &&
        rp_json_read_choice(document, found[RP_ACTOR_DOMAIN], rp_domain_names, &domain)) {
        actor->domain = (uint8_t)domain;
    }
    if (found[RP_ACTOR_ACTIVE]) {
        rp_json_read_bool(document, found[RP_ACTOR_ACTIVE], &actor->active);
    }
    rp_scene_read_transform(document, found[RP_ACTOR_TRANSFORM], &actor->transform);
    actor->components =
        rp_decode_components(from->decoder, found[RP_ACTOR_COMPONENTS], actor->archetype);
    if (found[RP_ACTOR_TAGS]) {
        rp_decode_tags(from->decoder, found[RP_ACTOR_TAGS], &actor->components);
    }
    if (found[RP_ACTOR_REMOVED_COMPONENTS] || found[RP_ACTOR_REMOVED_TAGS]) {
        read_removed(from, found[RP_ACTOR_REMOVED_COMPONENTS], found[RP_ACTOR_REMOVED_TAGS], actor);
    }
}

static void read_plain_actor(rp_scene_reader *from, const rp_json *const *found,
                             rp_planned_actor *actor) {
    const char *name = "empty";
    rp_json_read_string(from->document, rp_json_unless_null(found[RP_ACTOR_ARCHETYPE]), &name);
    const rp_archetype *archetype = find_archetype(from, name);
    actor->archetype = archetype ? archetype : find_archetype(from, "placeholder");
    rp_scene_read_settings(from, found, actor);
    if (!archetype) {
        warn_unknown_archetype(from, found[RP_ACTOR_ARCHETYPE]);
        add_placeholder(from, name, &actor->components);
    }
    if (found[RP_ACTOR_OVERRIDES] && !found[RP_ACTOR_PREFAB]) {
        rp_json_warn(from->document, rp_json_key_offset(from->document, found[RP_ACTOR_OVERRIDES]),
                     RP_CODE_IGNORED_KEY,
                     "\"overrides\" is ignored on an actor with no \"prefab\"");
    }
    rp_scene_spawn_early(from->plan);
}

rp_planned_actor *rp_scene_plan_actor(rp_scene_reader *from) {
    rp_scene_plan *plan = from->plan;
    if (plan->count == plan->capacity &&
        !rp_array_grow(&from->document->services->allocator, &plan->actors, &plan->capacity,
                       plan->count + 1, sizeof *plan->actors)) {
        rp_json_out_of_memory(from->document);
        return NULL;
    }
    from->decoder->owner = plan->count;
    rp_planned_actor *actor = &plan->actors[plan->count++];
    *actor = (rp_planned_actor){.transform = rp_transform_at((rp_vec3){0}), .active = true};
    return actor;
}

static void read_actor(rp_scene_reader *from, const rp_json *object) {
    rp_json_document *document = from->document;
    const rp_json *found[RP_ACTOR_KEY_COUNT];
    rp_planned_actor *actor = rp_scene_plan_actor(from);
    if (!actor || !rp_json_read_object(document, object, rp_actor_keys, found)) {
        return;
    }
    if (from->plan->is_prefab && rp_json_unless_null(found[RP_ACTOR_UID])) {
        warn_ignored(from, found[RP_ACTOR_UID], "each instance of a prefab has uids of its own");
        found[RP_ACTOR_UID] = NULL;
    }
    read_identity(document, object, found, actor);
    if (found[RP_ACTOR_PARTITION] && from->plan->is_prefab) {
        warn_ignored(from, found[RP_ACTOR_PARTITION], "put it on each instance of the prefab");
    } else if (found[RP_ACTOR_PARTITION]) {
        rp_partition_read_actor(document, found[RP_ACTOR_PARTITION],
                                from->partition.level_count ? &from->partition : NULL);
    }
    const rp_json *named = rp_json_unless_null(found[RP_ACTOR_PREFAB]);
    const rp_prefab *prefab = named ? rp_scene_find_prefab(from, named) : NULL;
    if (prefab) {
        rp_scene_read_instance(from, found, prefab);
    } else {
        read_plain_actor(from, found, actor);
    }
}

// Returns the array of actors, or null.
static const rp_json *read_root(rp_scene_reader *from) {
    rp_json_document *document = from->document;
    const rp_json *found[RP_ROOT_KEY_COUNT];
    rp_json_read_object(document, document->root, rp_root_keys, found);
    rp_json_expect(document, found[RP_ROOT_ID], RP_JSON_STRING);
    rp_json_expect(document, found[RP_ROOT_NAME], RP_JSON_STRING);
    if (rp_json_expect(document, found[RP_ROOT_PACKS], RP_JSON_ARRAY)) {
        warn_ignored(from, found[RP_ROOT_PACKS], "a scene does not list its packs");
    }
    rp_partition_read(document, found[RP_ROOT_PARTITION], &from->partition);
    static const int only_in_scenes[] = {RP_ROOT_ENVIRONMENT, RP_ROOT_RESOURCES};
    for (size_t i = 0; from->plan->is_prefab && i < RP_COUNT(only_in_scenes); i++) {
        if (found[only_in_scenes[i]]) {
            warn_ignored(from, found[only_in_scenes[i]], "a prefab holds only actors");
            found[only_in_scenes[i]] = NULL;
        }
    }
    from->decoder->owner = RP_NO_ACTOR;
    rp_value_set resources = rp_decode_resources(from->decoder, found[RP_ROOT_RESOURCES]);
    bool only_reads = from->plan->only_reads;
    if (rp_json_is_valid(document) && !only_reads) {
        rp_json_check(document, rp_resources_set(from->decoder->world, resources));
    }
    from->plan->environment = found[RP_ROOT_ENVIRONMENT];
    from->plan->sets_environment =
        !from->plan->is_prefab &&
        rp_scene_read_environment(from->decoder, from->plan->environment,
                                  only_reads ? RP_ENVIRONMENT_CHECK : RP_ENVIRONMENT_IF_FIRST);
    const rp_json *actors = found[RP_ROOT_ACTORS];
    return rp_json_expect(document, actors, RP_JSON_ARRAY) ? actors : NULL;
}

static const char *explain_key(const void *world, const char *const *keys, const char *key) {
    for (size_t i = 0; keys == rp_actor_keys && rp_transform_keys[i]; i++) {
        if (strcmp(key, rp_transform_keys[i]) == 0) {
            return "; put it inside \"transform\"";
        }
    }
    bool is_component = keys == rp_actor_keys && rp_world_find_type(world, key);
    return is_component ? "; put it inside \"components\"" : NULL;
}

void rp_scene_read(rp_scene_plan *plan) {
    plan->decoder.document->explain_key = explain_key;
    plan->decoder.document->explain_user = plan->decoder.world;
    rp_scene_reader from = {
        .plan = plan,
        .decoder = &plan->decoder,
        .document = plan->decoder.document,
        .placeholder = rp_world_describe(plan->decoder.world, &rp_placeholder_type),
    };
    const rp_json *root = from.document->root;
    rp_scene_shape shape = rp_scene_read_shape(from.document);
    if (shape == RP_SCENE_ONE_ACTOR) {
        plan->is_one_actor = true;
        read_actor(&from, root);
    } else if (shape != RP_SCENE_INVALID) {
        const rp_json *actors = shape == RP_SCENE_WHOLE ? read_root(&from) : root;
        const rp_json *object;
        uint32_t index = 0;
        while (actors && from.document->failure == RP_OK &&
               (object = rp_json_next_item(from.document, actors, index++))) {
            read_actor(&from, object);
        }
    }
    RP_ARRAY_FREE(&from.document->services->allocator, &from.overrides);
}
