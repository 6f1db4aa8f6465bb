// Reading an actor that is an instance of a prefab. Each of the prefab's parts joins the plan as if
// the file had listed it, so ids, parents and references need no rules of their own.
#include "scene/reader.h"

#include "scene/schema.h"

const rp_prefab *rp_scene_find_prefab(rp_scene_reader *from, const rp_json *value) {
    const rp_world *world = from->decoder->world;
    if (value->type != RP_JSON_STRING) {
        // Other tools describe a prefab by an object.
        if (value->type != RP_JSON_OBJECT) {
            rp_json_expect(from->document, value, RP_JSON_STRING);
        } else if (rp_decoder_first_time(from->decoder, RP_CODE_IGNORED_KEY, value->key)) {
            rp_json_warn(from->document, value->offset, RP_CODE_IGNORED_KEY,
                         "a \"prefab\" that is an object is ignored; write the prefab's name");
        }
        return NULL;
    }
    const rp_prefab *prefab = rp_prefab_find(world, value->text);
    if (prefab || !rp_decoder_first_time(from->decoder, RP_CODE_UNKNOWN_PREFAB, value->text)) {
        return prefab;
    }
    rp_suggestion suggestion = {.word = value->text};
    if (!from->plan->is_prefab && !rp_prefab_name_at(world, 0)) {
        // A scene can be looked at without its project.
        rp_json_warn(from->document, value->offset, RP_CODE_UNKNOWN_PREFAB,
                     "there are no prefabs, so an instance of \"%.200s\" loads as a plain actor",
                     value->text);
    } else {
        rp_json_error(from->document, value->offset, RP_CODE_UNKNOWN_PREFAB,
                      "there is no prefab \"%.200s\"%s", value->text,
                      from->document->errors < RP_JSON_MAX_PROBLEMS
                          ? rp_prefab_hint(world, &suggestion)
                          : "");
    }
    return NULL;
}

static bool find_overrides(rp_scene_reader *from, const rp_json *object, const rp_prefab *prefab) {
    rp_json_document *document = from->document;
    if (!RP_ARRAY_RESERVE(&document->services->allocator, &from->overrides, prefab->part_count)) {
        return rp_json_out_of_memory(document);
    }
    memset((void *)from->overrides.items, 0, prefab->part_count * sizeof(const rp_json *));
    if (!rp_json_expect(document, object, RP_JSON_OBJECT)) {
        return true;
    }
    RP_JSON_EACH(member, object) {
        const rp_prefab_part *part = rp_prefab_find_part(prefab, member->key, strlen(member->key));
        rp_suggestion suggestion = {.word = member->key};
        if (part) {
            from->overrides.items[part - prefab->parts] = member;
        } else if (!rp_json_is_remark(member->key)) {
            rp_json_error(
                document, rp_json_key_offset(document, member), RP_CODE_MISSING_ACTOR,
                "the prefab \"%s\" has no inner actor \"%.200s\"%s", prefab->name, member->key,
                document->errors < RP_JSON_MAX_PROBLEMS ? rp_prefab_part_hint(prefab, &suggestion)
                                                        : "");
        }
    }
    return true;
}

static void read_override(rp_scene_reader *from, const rp_json *object, rp_planned_actor *actor) {
    static const int fixed[] = {
        RP_ACTOR_ID,        RP_ACTOR_UID,          RP_ACTOR_ARCHETYPE, RP_ACTOR_PREFAB,
        RP_ACTOR_PARENT_ID, RP_ACTOR_PARENT_JOINT, RP_ACTOR_PARTITION, RP_ACTOR_OVERRIDES,
    };
    const rp_json *found[RP_ACTOR_KEY_COUNT];
    if (!rp_json_read_object(from->document, object, rp_actor_keys, found)) {
        return;
    }
    for (size_t i = 0; i < RP_COUNT(fixed); i++) {
        const rp_json *member = found[fixed[i]];
        if (member) {
            rp_json_error(from->document, rp_json_key_offset(from->document, member),
                          RP_CODE_CONFLICTING_KEYS, "an override cannot have \"%s\"; %s",
                          member->key,
                          fixed[i] == RP_ACTOR_OVERRIDES
                              ? "reach a nested actor with an id such as \"outer/inner\""
                              : "change it in the prefab");
        }
    }
    rp_scene_read_settings(from, found, actor);
}

static void start_from_part(rp_planned_actor *actor, const rp_prefab_part *part) {
    actor->archetype = part->archetype;
    actor->name = part->name;
    actor->transform = part->transform;
    actor->domain = (uint8_t)part->domain;
    actor->active = part->active;
}

static bool plan_inner(rp_scene_reader *from, rp_planned_instance instance, uint32_t number) {
    const rp_prefab_part *part = &instance.prefab->parts[number];
    rp_planned_actor *actor = rp_scene_plan_actor(from);
    if (!actor) {
        return false;
    }
    const rp_planned_actor *root = &from->plan->actors[instance.first];
    const rp_planned_actor *parent = root + part->parent;
    actor->id = rp_arena_format(&from->document->arena, "%s/%s", root->id, part->id);
    if (!actor->id) {
        return rp_json_out_of_memory(from->document);
    }
    actor->id_hash = rp_scene_hash_id(actor->id);
    actor->uid = rp_prefab_inner_uid(root->uid, part->id);
    actor->parent_id = parent->id;
    actor->parent_joint = part->parent_joint;
    actor->parent_hash = parent->id_hash;
    actor->id_offset = actor->parent_offset = actor->uid_offset = root->id_offset;
    actor->part = number;
    from->plan->actors[instance.first].inner_count = number;
    start_from_part(actor, part);
    read_override(from, from->overrides.items[number], actor);
    rp_scene_spawn_early(from->plan);
    return true;
}

static bool fits(rp_scene_reader *from, const rp_json *value, const rp_prefab *prefab) {
    const rp_scene_plan *plan = from->plan;
    const rp_planned_actor *root = &plan->actors[plan->count - 1];
    uint32_t most = plan->is_prefab ? RP_MAX_PREFAB_PARTS : RP_MAX_SCENE_ACTORS;
    if (plan->count - 1 + prefab->part_count > most) {
        if (rp_decoder_first_time(from->decoder, RP_CODE_LIMIT_EXCEEDED, value->key)) {
            rp_json_error(from->document, value->offset, RP_CODE_LIMIT_EXCEEDED,
                          "the %u actors of \"%s\" take this %s past its limit of %u",
                          prefab->part_count, prefab->name, plan->is_prefab ? "prefab" : "scene",
                          most);
        }
        return false;
    }
    if (prefab->part_count > 1 && strlen(root->id) + 1 + prefab->longest_id > RP_MAX_INNER_ID) {
        rp_json_error(from->document, root->id_offset, RP_CODE_LIMIT_EXCEEDED,
                      "an inner actor's id would be over %d bytes long; use shorter ids",
                      RP_MAX_INNER_ID);
        return false;
    }
    return true;
}

void rp_scene_read_instance(rp_scene_reader *from, const rp_json *const *found,
                            const rp_prefab *prefab) {
    rp_json_document *document = from->document;
    rp_planned_instance instance = {prefab, from->plan->count - 1};
    rp_planned_actor *root = &from->plan->actors[instance.first];
    const rp_json *archetype = rp_json_unless_null(found[RP_ACTOR_ARCHETYPE]);
    if (rp_json_expect(document, archetype, RP_JSON_STRING) &&
        !rp_text_equals_folded(archetype->text, prefab->parts->archetype->name)) {
        rp_json_warn(document, archetype->offset, RP_CODE_IGNORED_KEY,
                     "\"archetype\" is ignored beside \"prefab\", whose root has its own");
    }
    start_from_part(root, prefab->parts);
    rp_scene_read_settings(from, found, root);
    if (!root->id || !fits(from, found[RP_ACTOR_PREFAB], prefab) ||
        !find_overrides(from, found[RP_ACTOR_OVERRIDES], prefab)) {
        return;
    }
    if (!RP_ARRAY_PUSH(&document->services->allocator, &from->plan->instances, instance)) {
        rp_json_out_of_memory(document);
        return;
    }
    rp_scene_spawn_early(from->plan);
    bool goes_on = true;
    for (uint32_t number = 1; goes_on && number < prefab->part_count; number++) {
        goes_on = plan_inner(from, instance, number);
    }
}
