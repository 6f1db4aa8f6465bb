// Making actors from archetypes.
#include "world/actors.h"

#include "base/hash.h"
#include "base/text.h"
#include "reprise/prefab.h"
#include "world/absence.h"
#include "world/prefabs.h"
#include "world/sockets.h"
#include "world/values.h"

#include <inttypes.h>
#include <stdio.h>

// clang-format off
#define rp_transform_FIELDS(F) \
    F(vec3, position, {0, 0, 0}, .unit = "m") \
    F(quat, rotation, {0, 0, 0, 1}) \
    F(vec3, scale, {1, 1, 1})
// clang-format on
#define rp_world_transform_FIELDS rp_transform_FIELDS
#define rp_moved_FIELDS(F) F(u8, moved, 1)
RP_STRUCT_(rp_moved);

RP_COMPONENT_DEFINE(rp_actor, .managed = true);
RP_COMPONENT_DEFINE(rp_transform);
RP_COMPONENT_DEFINE(rp_world_transform, .managed = true);
const rp_type rp_inactive_type = {.identifier = "rp_inactive", .managed = true};
static RP_COMPONENT_DEFINE(rp_moved, .name = "actor.moved", .managed = true);
static RP_COMPONENT_DEFINE(rp_parent_link, .name = "actor.parent", .managed = true);
static RP_COMPONENT_DEFINE(rp_child_links, .name = "actor.children", .managed = true);

rp_status rp_actors_init(rp_world *world) {
    rp_core_types *core = &world->core;
    RP_TRY(rp_type_require(world, &rp_actor_type, &core->actor));
    RP_TRY(rp_type_require(world, &rp_transform_type, &core->transform));
    RP_TRY(rp_type_require(world, &rp_parent_link_type, &core->parent_link));
    RP_TRY(rp_type_require(world, &rp_child_links_type, &core->child_links));
    RP_TRY(rp_type_require(world, &rp_inactive_type, &core->inactive));
    RP_TRY(rp_type_require(world, &rp_absent_type, &core->absent));
    RP_TRY(rp_type_require(world, &rp_socket_type, &core->socket));
    RP_TRY(rp_type_register(world, &rp_world_transform_type, true, &core->world_transform));
    RP_TRY(rp_type_register(world, &rp_moved_type, true, &core->moved));
    RP_TRY(rp_world_register(world, &rp_instance_type));
    RP_TRY(rp_switches_init(world));
    return rp_archetype_define(world, "empty", NULL, 0);
}

// Where rp_changes_start_actor puts each component.
enum {
    ACTOR,
    TRANSFORM,
    WORLD_TRANSFORM,
    PARENT_LINK,
};

rp_status rp_changes_start_actor(rp_world *world) {
    const rp_core_types *core = &world->core;
    rp_type_info *infos[] = {core->actor,       core->transform,   core->world_transform,
                             core->parent_link, core->child_links, core->moved};
    if (!RP_ARRAY_RESERVE(rp_world_allocator(world), &world->changes, RP_COUNT(infos))) {
        return rp_world_fail(world);
    }
    for (size_t i = 0; i < RP_COUNT(infos); i++) {
        world->changes.items[i] = (rp_change){.type = infos[i], .value = infos[i]->type.defaults};
    }
    world->changes.count = RP_COUNT(infos);
    return RP_OK;
}

static rp_status add_components(rp_world *world, const rp_component_value *components, size_t count,
                                bool trusted) {
    for (size_t i = 0; i < count; i++) {
        RP_TRY(rp_changes_add(world, components[i].type, components[i].value, trusted));
    }
    return RP_OK;
}

static const rp_archetype *find_archetype(const rp_world *world, const char *name) {
    name = name && name[0] ? name : "empty";
    const rp_archetype *archetype = rp_archetype_find(world, name);
    if (archetype) {
        return archetype;
    }
    rp_suggestion suggestion = {.word = name};
    for (size_t i = 0; i < world->defined_archetypes.count; i++) {
        rp_suggestion_offer(&suggestion, world->defined_archetypes.items[i]->name);
    }
    rp_report_error(&world->services, RP_CODE_UNKNOWN_ARCHETYPE, RP_NOWHERE,
                    "cannot spawn: there is no archetype \"%s\"%s", name,
                    rp_prefab_find(world, name)
                        ? "; that is a prefab, so spawn it with rp_prefab_spawn"
                        : rp_suggestion_hint(&suggestion));
    return NULL;
}

static rp_status store_text(rp_world *world, const char *text, rp_string *string) {
    return rp_value_store(world, text, text ? strlen(text) : 0, &string->key);
}

static uint64_t key_of_text(const char *text) {
    return text ? rp_value_key(text, strlen(text)) : 0;
}

// In a large world each of these four lookups misses the cache. This lets them wait together.
static void fetch_names(const rp_world *world, const rp_actor_desc *desc) {
    uint64_t id = key_of_text(desc->id);
    rp_value_prefetch(&world->values, id);
    rp_value_prefetch(&world->values, key_of_text(desc->name));
    rp_actor_index_prefetch(world, desc->uid, id);
}

static rp_status require_unused(const rp_world *world, const char *id, rp_string key,
                                uint64_t uid) {
    uint32_t holder = rp_actor_index_of_id(world, key);
    if (holder) {
        rp_report_error(&world->services, RP_CODE_DUPLICATE_ID, RP_NOWHERE,
                        "cannot spawn: %s has the id \"%s\"",
                        rp_index_is_absent(world, holder) ? "an actor that is kept for its cell"
                                                          : "a living actor",
                        id);
        return RP_REFUSED;
    }
    if (rp_actor_index_of_uid(world, uid)) {
        rp_report_error(&world->services, RP_CODE_DUPLICATE_ID, RP_NOWHERE,
                        "cannot spawn: a living actor has the uid %" PRIu64, uid);
        return RP_REFUSED;
    }
    return RP_OK;
}

rp_status rp_actor_require_unused(const rp_world *world, const char *id, uint64_t uid) {
    return require_unused(world, id, (rp_string){key_of_text(id)}, uid);
}

static rp_status describe_actor(rp_world *world, const rp_actor_desc *desc,
                                const rp_archetype *archetype, rp_actor *actor) {
    *actor = (rp_actor){.uid = desc->uid, .domain = desc->domain, .active = !desc->inactive};
    RP_TRY(store_text(world, desc->id, &actor->id));
    RP_TRY(store_text(world, desc->name, &actor->name));
    RP_TRY(store_text(world, archetype->name, &actor->archetype));
    return require_unused(world, desc->id, actor->id, actor->uid);
}

// Scrambled, so that drawn uids keep clear of the small ones that people write.
static uint64_t draw_uid(const rp_world *world, uint64_t *drawn) {
    uint64_t uid;
    do {
        uid = rp_hash_mix(++*drawn);
    } while (uid == 0 || rp_actor_index_of_uid(world, uid));
    return uid;
}

uint64_t rp_actor_next_uid(const rp_world *world) {
    uint64_t drawn = rp_census_of(world)->uids_drawn;
    return draw_uid(world, &drawn);
}

static rp_transform describe_transform(const rp_actor_desc *desc) {
    rp_transform local = rp_transform_at(desc->position);
    rp_quat q = desc->rotation;
    local.rotation = q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0 ? local.rotation : q;
    local.scale = desc->scale ? *desc->scale : local.scale;
    return local;
}

// Makes `world->changes` the actor's components. `local` must last as long as they do.
static rp_status merge_components(rp_world *world, const rp_archetype *archetype,
                                  const rp_actor_desc *desc, const rp_transform *local,
                                  rp_actor *actor) {
    RP_TRY(rp_changes_start_actor(world));
    RP_TRY(add_components(world, archetype->components, archetype->component_count, true));
    world->changes.items[TRANSFORM].value = local;
    RP_TRY(add_components(world, desc->components, desc->component_count, false));
    RP_TRY(desc->tags ? rp_changes_add_tags(world, desc->tags) : RP_OK);
    for (size_t i = 0; i < desc->override_count; i++) {
        RP_TRY(rp_changes_override(world, desc->overrides[i], actor));
    }
    return RP_OK;
}

rp_status rp_actor_rehearse(rp_world *world, const rp_archetype *archetype,
                            const rp_actor_desc *desc) {
    rp_transform local = describe_transform(desc);
    rp_actor actor = {0};
    rp_status status = merge_components(world, archetype, desc, &local, &actor);
    world->changes.count = 0;
    return status;
}

rp_status rp_actor_spawn_from(rp_world *world, const rp_archetype *archetype,
                              const rp_actor_desc *desc, const rp_type *const *removed,
                              rp_entity *entity) {
    const rp_core_types *core = &world->core;
    uint32_t parent = desc->parent.index;
    RP_TRY(rp_world_allow_change(world, "spawn"));
    if (parent) {
        RP_TRY(rp_actor_allow_change(world, desc->parent, "be a parent"));
    }
    RP_TRY(rp_actor_reserve(world, 1));
    fetch_names(world, desc);
    rp_actor actor;
    RP_TRY(describe_actor(world, desc, archetype, &actor));
    uint64_t uids_drawn = rp_census_of(world)->uids_drawn;
    actor.uid = actor.uid ? actor.uid : draw_uid(world, &uids_drawn);

    rp_transform local = describe_transform(desc);
    RP_TRY(merge_components(world, archetype, desc, &local, &actor));
    for (; removed && *removed; removed++) {
        rp_changes_drop(world, *removed);
    }
    if (!actor.active || !rp_world_runs_domain(world, desc->domain) ||
        (parent && rp_entity_value(world, parent, core->inactive))) {
        RP_TRY(rp_changes_add(world, &rp_inactive_type, NULL, true));
    }
    rp_socket socket = *(const rp_socket *)core->socket->type.defaults;
    if (parent && desc->parent_joint && desc->parent_joint[0]) {
        RP_TRY(store_text(world, desc->parent_joint, &socket.joint));
        RP_TRY(rp_changes_add(world, &rp_socket_type, &socket, true));
    }
    rp_transform in_world = *(const rp_transform *)world->changes.items[TRANSFORM].value;
    rp_parent_link link = {0};
    if (parent) {
        const rp_transform *above = rp_entity_value(world, parent, core->world_transform);
        in_world = rp_transform_compose(*above, in_world);
        link.depth = rp_parent_link_of(world, parent)->depth + 1;
    }
    world->changes.items[ACTOR].value = &actor;
    world->changes.items[WORLD_TRANSFORM].value = &in_world;
    world->changes.items[PARENT_LINK].value = &link;
    rp_status status = rp_entity_create(world, rp_changes_link(world), entity);
    world->changes.count = 0;
    RP_TRY(status);

    rp_census_edit(world)->uids_drawn = uids_drawn;
    rp_actor_remember(world, entity->index);
    if (parent) {
        rp_hierarchy_link(world, entity->index, parent);
    }
    return RP_OK;
}

rp_entity rp_actor_spawn(rp_world *world, const rp_actor_desc *desc) {
    static const rp_actor_desc plain = {0};
    rp_entity entity = {0};
    const rp_archetype *archetype = find_archetype(world, desc ? desc->archetype : NULL);
    if (archetype) {
        rp_arena_reset(&world->drafts);
        rp_actor_spawn_from(world, archetype, desc ? desc : &plain, NULL, &entity);
    }
    return entity;
}

rp_status rp_actor_allow_change(const rp_world *world, rp_entity actor, const char *action) {
    if (!rp_entity_is_alive(world, actor)) {
        return RP_DEAD_HANDLE;
    }
    RP_TRY(rp_world_allow_change(world, "change an actor"));
    if (rp_actor_of(world, actor.index)) {
        return RP_OK;
    }
    char label[160];
    rp_report_error(&world->services, RP_CODE_NOT_AN_ACTOR, RP_NOWHERE,
                    "%s cannot %s: it is not an actor; make it with rp_actor_spawn",
                    rp_entity_label(world, actor, label), action);
    return RP_REFUSED;
}

rp_status rp_actor_set_name(rp_world *world, rp_entity actor, const char *name) {
    RP_TRY(rp_actor_allow_change(world, actor, "have a name"));
    rp_string string;
    RP_TRY(store_text(world, name, &string));
    rp_actor *identity = rp_entity_edit(world, actor.index, world->core.actor);
    rp_names_leave(world, actor.index, identity->name);
    identity->name = string;
    rp_names_enter(world, actor.index, string);
    return RP_OK;
}

const char *rp_entity_label(const rp_world *world, rp_entity entity, char text[static 160]) {
    const rp_actor *actor = RP_GET(world, entity, rp_actor);
    if (actor && actor->id.key) {
        snprintf(text, 160, "actor \"%.140s\"", rp_string_text(world, actor->id));
    } else if (actor) {
        snprintf(text, 160, "actor %" PRIu64, actor->uid);
    } else {
        snprintf(text, 160, "entity %u:%u", entity.index, entity.generation);
    }
    return text;
}
