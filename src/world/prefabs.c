// Making prefabs from living actors, and looking them up.
#include "world/prefabs.h"

#include "world/actors.h"

RP_COMPONENT_DEFINE(rp_instance, .name = "actor.instance", .storage = RP_STORAGE_ATTACHABLE,
                    .managed = true);

const rp_prefab *rp_prefab_find(const rp_world *world, const char *name) {
    return name && name[0] ? rp_map_get(&world->prefabs_by_key, rp_value_key(name, strlen(name)))
                           : NULL;
}

const char *rp_prefab_name_at(const rp_world *world, size_t index) {
    return index < world->prefabs.count ? world->prefabs.items[index]->name : NULL;
}

const char *rp_prefab_hint(const rp_world *world, rp_suggestion *suggestion) {
    for (size_t i = 0; i < world->prefabs.count; i++) {
        rp_suggestion_offer(suggestion, world->prefabs.items[i]->name);
    }
    return suggestion->best ? rp_suggestion_hint(suggestion)
                            : "; a prefab is named by its path under prefabs/, without \".json\"";
}

const rp_prefab_part *rp_prefab_find_part(const rp_prefab *prefab, const char *id, size_t length) {
    for (size_t low = 0, high = prefab->part_count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        const rp_prefab_part *part = prefab->by_id[middle];
        int order = strncmp(part->id, id, length);
        if (order == 0 && part->id[length] == '\0') {
            return part;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    return NULL;
}

const char *rp_prefab_part_hint(const rp_prefab *prefab, rp_suggestion *suggestion) {
    for (uint32_t i = 1; i < RP_MIN(prefab->part_count, 1000u); i++) {
        rp_suggestion_offer(suggestion, prefab->parts[i].id);
    }
    return suggestion->best ? rp_suggestion_hint(suggestion)
                            : "; use an id from the prefab's file, other than its root's";
}

typedef struct capture {
    rp_world *world;
    const char *name;
    rp_place place;
    uint32_t root, count;
    rp_prefab_part *parts;
    rp_prefab_part *part; ///< The one being copied.
    rp_map by_index;
} capture;

static rp_entity refer_to_part(void *context, rp_entity entity) {
    capture *from = context;
    const rp_prefab_part *target =
        rp_entity_is_alive(from->world, entity) ? rp_map_get(&from->by_index, entity.index) : NULL;
    if (!target) {
        return (rp_entity){0};
    }
    from->part->refers_to_parts = true;
    return (rp_entity){(uint32_t)(target - from->parts) + 1, RP_PART_GENERATION};
}

static uint64_t refer_to_part_by_uid(void *context, uint64_t uid) {
    const capture *from = context;
    rp_entity part = refer_to_part(context, rp_reference_resolve(from->world, (rp_reference){uid}));
    return rp_entity_is_null(part) ? uid : rp_entity_word(part);
}

static rp_status gather_components(capture *from, uint32_t index) {
    rp_world *world = from->world;
    const rp_type_info *instance = rp_type_lookup(world, &rp_instance_type);
    world->changes.count = 0;
    for (size_t i = 0; i < world->types.count; i++) {
        const rp_type_info *info = world->types.items[i];
        bool is_copied = rp_type_is_component(info) && info != world->core.transform &&
                         (!info->type.managed || info == instance);
        const void *value = is_copied ? rp_entity_value(world, index, info) : NULL;
        if (!value) {
            continue;
        }
        void *copy = rp_arena_copy(&world->drafts, value, info->type.size);
        if (!copy) {
            return rp_world_fail(world);
        }
        RP_TRY(rp_value_map_entities(world, &info->type, copy, refer_to_part, from));
        RP_TRY(rp_value_map_words(world, &info->type, RP_KIND_REFERENCE, copy, refer_to_part_by_uid,
                                  from));
        RP_TRY(rp_changes_add(world, &info->type, copy, true));
    }
    return RP_OK;
}

// Dropping the root's id lets a prefab whose root is an instance keep that prefab's inner ids.
static const char *copy_inner_id(const capture *from, const rp_actor *actor) {
    rp_world *world = from->world;
    if (from->part == from->parts) {
        return "";
    }
    const char *id = rp_string_text(world, actor->id);
    const char *root = rp_string_text(world, rp_actor_of(world, from->root)->id);
    size_t length = strlen(root);
    id += length && rp_text_starts_with(id, root) && id[length] == '/' ? length + 1 : 0;
    return id[0] ? rp_arena_text(&world->arena, id, strlen(id))
                 : rp_arena_format(&world->arena, "#%td", from->part - from->parts);
}

static rp_status copy_part(capture *from, uint32_t index) {
    rp_world *world = from->world;
    const rp_actor *actor = rp_actor_of(world, index);
    const char *name = rp_string_text(world, actor->name);
    const char *joint =
        index == from->root ? "" : rp_actor_parent_joint(world, rp_entity_at(world, index));
    const rp_prefab_part *parent =
        index == from->root ? from->parts
                            : rp_map_get(&from->by_index, rp_parent_link_of(world, index)->parent);
    *from->part = (rp_prefab_part){
        .id = copy_inner_id(from, actor),
        .name = rp_arena_text(&world->arena, name, strlen(name)),
        .parent_joint = joint[0] ? rp_arena_text(&world->arena, joint, strlen(joint)) : "",
        .transform = *(const rp_transform *)rp_entity_value(world, index, world->core.transform),
        .parent = (uint32_t)(parent - from->parts),
        .domain = (rp_domain)actor->domain,
        .active = actor->active,
    };
    rp_arena_reset(&world->drafts);
    RP_TRY(gather_components(from, index));
    rp_instance instance;
    if (index == from->root) {
        RP_TRY(rp_value_store(world, from->name, strlen(from->name), &instance.prefab.key));
        RP_TRY(rp_changes_add(world, &rp_instance_type, &instance, true));
    }
    from->part->archetype = rp_archetype_keep(world, rp_string_text(world, actor->archetype));
    return from->part->id && from->part->name && from->part->parent_joint && from->part->archetype
               ? RP_OK
               : rp_world_fail(world);
}

static rp_status copy_parts(capture *from) {
    rp_world *world = from->world;
    from->parts = rp_arena_zeroed(&world->arena, from->count, sizeof *from->parts);
    if (!from->parts || !rp_map_reserve(rp_world_allocator(world), &from->by_index, from->count)) {
        return rp_world_fail(world);
    }
    from->part = from->parts;
    for (uint32_t at = from->root; at; at = rp_subtree_next(world, from->root, at, true)) {
        rp_map_put(rp_world_allocator(world), &from->by_index, at, from->part++);
    }
    from->part = from->parts;
    for (uint32_t at = from->root; at; at = rp_subtree_next(world, from->root, at, true)) {
        RP_TRY(copy_part(from, at));
        from->part++;
    }
    return RP_OK;
}

static int compare_parts(const void *first, const void *second) {
    const rp_prefab_part *a = *(const rp_prefab_part *const *)first;
    const rp_prefab_part *b = *(const rp_prefab_part *const *)second;
    int order = strcmp(a->id, b->id);
    return order ? order : RP_COMPARE(a, b);
}

static rp_status index_parts(const capture *from, rp_prefab *prefab) {
    rp_world *world = from->world;
    size_t count = from->count - 1;
    const rp_prefab_part **by_id = rp_arena_zeroed(&world->arena, count, sizeof *by_id);
    if (!by_id) {
        return rp_world_fail(world);
    }
    for (size_t i = 0; i < count; i++) {
        by_id[i] = &from->parts[i + 1];
        prefab->longest_id = RP_MAX(prefab->longest_id, strlen(by_id[i]->id));
    }
    rp_sort((void *)by_id, count, sizeof *by_id, compare_parts);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(by_id[i - 1]->id, by_id[i]->id) == 0) {
            rp_report_error(&world->services, RP_CODE_DUPLICATE_ID, from->place,
                            "the prefab \"%s\" has an actor \"%.200s\", and so has its root's own "
                            "prefab; give the new one another id",
                            from->name, by_id[i]->id);
            return RP_BAD_INPUT;
        }
    }
    prefab->by_id = by_id;
    return RP_OK;
}

static rp_status count_parts(capture *from) {
    rp_world *world = from->world;
    for (uint32_t at = from->root; at; at = rp_subtree_next(world, from->root, at, true)) {
        from->count++;
    }
    if (from->count <= RP_MAX_PREFAB_PARTS &&
        world->archetypes.count + from->count <= RP_MAX_PARTS_IN_ALL) {
        return RP_OK;
    }
    rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, from->place,
                    "the prefab \"%s\" is too large: one has at most %d actors, and all have %d",
                    from->name, RP_MAX_PREFAB_PARTS, RP_MAX_PARTS_IN_ALL);
    return RP_BAD_INPUT;
}

static rp_status add_prefab(capture *from) {
    rp_world *world = from->world;
    RP_TRY(count_parts(from));
    RP_TRY(copy_parts(from));
    size_t length = strlen(from->name);
    rp_prefab prefab = {.name = rp_arena_text(&world->arena, from->name, length),
                        .parts = from->parts,
                        .part_count = from->count};
    RP_TRY(index_parts(from, &prefab));
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_prefab *kept = rp_arena_copy(&world->arena, &prefab, sizeof prefab);
    if (!prefab.name || !kept ||
        !RP_ARRAY_RESERVE(allocator, &world->prefabs, world->prefabs.count + 1) ||
        !rp_map_put(allocator, &world->prefabs_by_key, rp_value_key(from->name, length), kept)) {
        return rp_world_fail(world);
    }
    world->prefabs.items[world->prefabs.count++] = kept;
    return RP_OK;
}

rp_status rp_prefab_define_at(rp_world *world, const char *name, rp_entity root, rp_place place) {
    RP_TRY(rp_world_allow_between_ticks(world, "define a prefab"));
    RP_TRY(rp_actor_allow_change(world, root, "be the root of a prefab"));
    if (!name || !name[0] || rp_prefab_find(world, name)) {
        rp_report_error(&world->services, RP_CODE_BAD_DECLARATION, place,
                        "a prefab needs a name of its own, and \"%s\" is not one",
                        name ? name : "");
        return RP_BAD_INPUT;
    }
    capture from = {.world = world, .name = name, .place = place, .root = root.index};
    rp_status status = add_prefab(&from);
    rp_map_free(rp_world_allocator(world), &from.by_index);
    return status;
}

rp_status rp_prefab_define(rp_world *world, const char *name, rp_entity root) {
    return rp_prefab_define_at(world, name, root, RP_NOWHERE);
}
