// Applying an author's edits. Both starting states are read into scratch worlds that have the
// running world's types, so prefabs, archetypes and changed layouts need no thought here.
#include "world/edits.h"

#include "reprise/domain.h"
#include "world/actors.h"
#include "world/field.h"
#include "world/migrate.h"
#include "world/prefabs.h"
#include "world/save.h"
#include "world/sockets.h"
#include "world/values.h"

typedef struct editing {
    rp_world *live, *before, *after;
    const rp_world *old_types;
    rp_author author;
    rp_arena arena;
    rp_entity *in_live, *in_before; // For each index of `after`.
} editing;

// One type, in each of the worlds.
typedef struct edited_type {
    const rp_type_info *live, *before, *after;
    char *old_defaults, *old_value, *new_value; // In the live layout.
} edited_type;

// Whatever a migration drops has been said about the running world.
static void report_errors(void *user, const rp_diagnostic *diagnostic) {
    const rp_reporter *reporter = &((const rp_world *)user)->services.reporter;
    if (diagnostic->severity == RP_SEVERITY_ERROR) {
        reporter->report(reporter->user, diagnostic);
    }
}

static rp_status share_values(rp_world *from, rp_world *to) {
    rp_value_keys keys = {0};
    rp_status status = rp_values_in_use(from, &keys) ? RP_OK : rp_world_fail(from);
    for (size_t i = 0; status == RP_OK && i < keys.count; i++) {
        size_t size;
        const char *bytes = rp_value_bytes(from, keys.items[i], &size);
        status = rp_value_store(to, bytes, size, &keys.items[i]);
    }
    RP_ARRAY_FREE(rp_world_allocator(from), &keys);
    return status;
}

static rp_status read_scratch(rp_world *live, const rp_buffer *state, rp_world **scratch) {
    rp_services services = live->services;
    services.reporter = (rp_reporter){.report = report_errors, .user = live};
    *scratch = rp_world_create(&services);
    if (!*scratch) {
        return RP_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < live->types.count; i++) {
        const rp_type_info *info = live->types.items[i];
        rp_type_info *added;
        RP_TRY(rp_type_register(*scratch, &info->type, info->is_derived, &added));
    }
    RP_TRY(rp_state_read(*scratch, NULL, state->bytes, state->size, RP_UNKNOWN_TYPES_DROP));
    return share_values(*scratch, live);
}

static rp_string id_of(const rp_world *world, rp_entity entity) {
    const rp_actor *actor = RP_GET(world, entity, rp_actor);
    return actor ? actor->id : (rp_string){0};
}

static rp_entity find(const rp_world *world, rp_string id) {
    uint32_t index = id.key ? rp_actor_index_of_id(world, id) : 0;
    return index ? rp_entity_at(world, index) : (rp_entity){0};
}

static rp_string parent_id(const rp_world *world, rp_entity actor) {
    return id_of(world, rp_actor_parent(world, actor));
}

static rp_string joint_of(const rp_world *world, rp_entity actor) {
    const rp_socket *socket = RP_GET(world, actor, rp_socket);
    return socket ? socket->joint : (rp_string){0};
}

static rp_status match_actors(editing *edit) {
    uint32_t count = edit->after->slots.count;
    edit->in_live = rp_arena_zeroed(&edit->arena, count, sizeof(rp_entity));
    edit->in_before = rp_arena_zeroed(&edit->arena, count, sizeof(rp_entity));
    if (!edit->in_live || !edit->in_before) {
        return rp_world_fail(edit->live);
    }
    for (uint32_t index = 1; index < count && !edit->author.is_elsewhere; index++) {
        rp_string id = id_of(edit->after, rp_entity_at(edit->after, index));
        edit->in_live[index] = find(edit->live, id);
        edit->in_before[index] = find(edit->before, id);
    }
    return RP_OK;
}

// Without `attaches` they become roots, so that no order of edits makes a cycle on the way.
static rp_status move_actors(const editing *edit, bool attaches) {
    for (uint32_t index = 1; index < edit->after->slots.count; index++) {
        rp_entity actor = edit->in_live[index], old = edit->in_before[index];
        if (!rp_entity_is_alive(edit->live, actor) || rp_entity_is_null(old)) {
            continue;
        }
        rp_entity now = rp_entity_at(edit->after, index);
        rp_string parent = parent_id(edit->after, now);
        if (!rp_string_equals(parent, parent_id(edit->before, old)) ||
            !rp_string_equals(joint_of(edit->after, now), joint_of(edit->before, old))) {
            RP_TRY(rp_actor_hang(edit->live, actor,
                                 attaches ? find(edit->live, parent) : (rp_entity){0},
                                 RP_GET(edit->after, now, rp_socket), RP_KEEP_LOCAL));
        }
    }
    return RP_OK;
}

static rp_status remove_actors(const editing *edit) {
    for (uint32_t index = 1; index < edit->before->slots.count; index++) {
        rp_string id = id_of(edit->before, rp_entity_at(edit->before, index));
        rp_entity actor = find(edit->live, id);
        if (!rp_entity_is_null(actor) && rp_entity_is_null(find(edit->after, id))) {
            RP_TRY(rp_entity_despawn(edit->live, actor));
        }
    }
    return RP_OK;
}

// They get their components later, once all that they may refer to is there. A scene spawns parents
// first, and one that the game has despawned takes its new children with it.
static rp_status add_actors(const editing *edit) {
    rp_world *live = edit->live;
    for (uint32_t index = 1; index < edit->after->slots.count; index++) {
        rp_entity entity = rp_entity_at(edit->after, index);
        const rp_actor *actor = RP_GET(edit->after, entity, rp_actor);
        if (!actor || !actor->id.key || !rp_entity_is_null(edit->in_before[index]) ||
            rp_entity_is_alive(live, edit->in_live[index])) {
            continue;
        }
        rp_string parent = parent_id(edit->after, entity);
        rp_actor_desc desc = {
            .id = rp_string_text(live, actor->id),
            .name = rp_string_text(live, actor->name),
            .uid = rp_actor_index_of_uid(live, actor->uid) ? 0 : actor->uid,
            .parent = find(live, parent),
            .parent_joint = rp_string_text(live, joint_of(edit->after, entity)),
            .domain = (rp_domain)actor->domain,
            .inactive = !actor->active,
        };
        rp_archetype bare = {.name = rp_string_text(live, actor->archetype)};
        if (!parent.key || !rp_entity_is_null(desc.parent)) {
            RP_TRY(rp_actor_spawn_from(live, &bare, &desc, NULL, &edit->in_live[index]));
        }
    }
    return RP_OK;
}

static rp_status edit_identity(const editing *edit, uint32_t index) {
    rp_world *live = edit->live;
    rp_entity actor = edit->in_live[index];
    const rp_actor *old = RP_GET(edit->before, edit->in_before[index], rp_actor);
    if (!old || !rp_entity_is_alive(live, actor)) {
        return RP_OK;
    }
    const rp_actor *now = rp_actor_of(edit->after, index);
    if (!rp_string_equals(old->name, now->name)) {
        RP_TRY(rp_actor_set_name(live, actor, rp_string_text(live, now->name)));
    }
    if (!rp_string_equals(old->archetype, now->archetype)) {
        ((rp_actor *)rp_entity_edit(live, actor.index, live->core.actor))->archetype =
            now->archetype;
    }
    if (old->domain != now->domain) {
        RP_TRY(rp_actor_set_domain(live, actor, (rp_domain)now->domain));
    }
    return old->active != now->active ? rp_actor_set_active(live, actor, now->active) : RP_OK;
}

typedef struct crossing {
    const rp_world *from, *to;
} crossing;

static rp_entity cross(void *context, rp_entity entity) {
    const crossing *worlds = context;
    return find(worlds->to, id_of(worlds->from, entity));
}

// Copies a scratch world's value, with the running world's handles in it.
static rp_status bring(const editing *edit, const rp_world *from, const rp_type_info *info,
                       const void *value, void *copy) {
    rp_copy(copy, value, info->type.size);
    if (!info->holds_entities) {
        return RP_OK;
    }
    return rp_value_map_entities(edit->live, &info->type, copy, cross,
                                 &(crossing){from, edit->live});
}

static bool field_differs(const rp_field *field, const char *a, const char *b) {
    return memcmp(a + field->offset, b + field->offset, rp_field_size(field)) != 0;
}

static bool was_edited(const editing *edit, const edited_type *of, rp_entity entity,
                       const rp_field *field) {
    const rp_type *type = &of->live->type;
    if (!field_differs(field, of->old_value, of->new_value)) {
        return false;
    }
    if (field_differs(field, of->old_value, of->old_defaults) ||
        field_differs(field, of->new_value, type->defaults)) {
        return true;
    }
    const char *id =
        rp_entity_is_null(entity) ? "" : rp_string_text(edit->live, id_of(edit->live, entity));
    return edit->author.sets(edit->author.user, id, type, field);
}

// A null entity stands for the resource.
static rp_status edit_fields(const editing *edit, const edited_type *of, rp_entity entity,
                             const void *before, const void *after) {
    const rp_type *type = &of->live->type;
    RP_TRY(bring(edit, edit->before, of->live, before, of->old_value));
    RP_TRY(bring(edit, edit->after, of->live, after, of->new_value));
    for (const rp_field *field = type->fields; field < type->fields + type->field_count; field++) {
        char *value = !was_edited(edit, of, entity, field) ? NULL
                      : rp_entity_is_null(entity)          ? rp_resource_edit(edit->live, type)
                                                  : rp_component_edit(edit->live, entity, type);
        if (value) {
            memcpy(value + field->offset, of->new_value + field->offset, rp_field_size(field));
        }
    }
    return RP_OK;
}

static rp_status edit_component(const editing *edit, const edited_type *of, uint32_t index) {
    const rp_type *type = &of->live->type;
    rp_entity actor = edit->in_live[index], old = edit->in_before[index];
    const void *before = old.index ? rp_entity_value(edit->before, old.index, of->before) : NULL;
    const void *after = rp_entity_value(edit->after, index, of->after);
    if (before) {
        return after ? edit_fields(edit, of, actor, before, after)
                     : rp_component_remove(edit->live, actor, type);
    }
    if (!after) {
        return RP_OK;
    }
    RP_TRY(bring(edit, edit->after, of->live, after, of->new_value));
    return rp_component_add(edit->live, actor, type, of->new_value) ? RP_OK : RP_OUT_OF_MEMORY;
}

static rp_status find_old_defaults(editing *edit, const rp_type *type, char *defaults) {
    rp_copy(defaults, type->defaults, type->size);
    for (size_t i = 0; i < edit->old_types->types.count; i++) {
        const rp_type *old = &edit->old_types->types.items[i]->type;
        if (rp_world_find_type(edit->live, old->name) == type) {
            rp_migration migration;
            RP_TRY(rp_migration_plan(edit->before, &edit->arena, NULL, old, type, &migration));
            rp_migration_apply(edit->before, &migration, defaults, old->defaults, 1);
        }
    }
    return RP_OK;
}

static rp_status edit_type(editing *edit, const rp_type_info *info) {
    const rp_type *type = &info->type;
    edited_type of = {info,
                      rp_type_lookup(edit->before, type),
                      rp_type_lookup(edit->after, type),
                      rp_arena_allocate(&edit->arena, type->size),
                      rp_arena_allocate(&edit->arena, type->size),
                      rp_arena_allocate(&edit->arena, type->size)};
    if (!of.old_defaults || !of.old_value || !of.new_value) {
        return rp_world_fail(edit->live);
    }
    RP_TRY(find_old_defaults(edit, type, of.old_defaults));
    if (type->storage == RP_STORAGE_RESOURCE) {
        return edit_fields(edit, &of, (rp_entity){0}, rp_type_values(of.before)->data,
                           rp_type_values(of.after)->data);
    }
    for (uint32_t index = 1; index < edit->after->slots.count; index++) {
        if (rp_entity_is_alive(edit->live, edit->in_live[index])) {
            RP_TRY(edit_component(edit, &of, index));
        }
    }
    return RP_OK;
}

static rp_status edit_actors(editing *edit) {
    RP_TRY(move_actors(edit, false));
    RP_TRY(remove_actors(edit));
    RP_TRY(add_actors(edit));
    RP_TRY(move_actors(edit, true));
    for (uint32_t index = 1; index < edit->after->slots.count; index++) {
        RP_TRY(edit_identity(edit, index));
    }
    return RP_OK;
}

static rp_status apply(editing *edit, const rp_buffer *before, const rp_buffer *after) {
    rp_world *live = edit->live;
    RP_TRY(read_scratch(live, before, &edit->before));
    RP_TRY(read_scratch(live, after, &edit->after));
    RP_TRY(match_actors(edit));
    RP_TRY(edit->author.is_elsewhere ? RP_OK : edit_actors(edit));
    for (size_t i = 0; i < live->types.count; i++) {
        const rp_type_info *info = live->types.items[i];
        if (!info->type.managed && !info->is_derived && info->type.storage != RP_STORAGE_ROWS) {
            RP_TRY(edit_type(edit, info));
        }
    }
    return live->failure;
}

rp_status rp_world_apply_edits(rp_world *world, rp_authored before, const rp_buffer *after,
                               rp_author author) {
    if (before.state->size == after->size &&
        memcmp(before.state->bytes, after->bytes, after->size) == 0) {
        return RP_OK;
    }
    editing edit = {.live = world,
                    .old_types = before.world,
                    .author = author,
                    .arena = {.allocator = rp_world_allocator(world)}};
    rp_status status = apply(&edit, before.state, after);
    rp_world_destroy(edit.before);
    rp_world_destroy(edit.after);
    rp_arena_free(&edit.arena);
    return status;
}
