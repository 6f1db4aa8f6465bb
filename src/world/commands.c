// Commands, recorded as bytes. Consecutive commands of one kind share a header, and are applied in
// one loop. Each is a handle and then its values.
//
// Recording reads nothing of the world, so threads can record while systems run.
#include "world/field.h"
#include "world/sets.h"

// A provisional handle's index counts the spawns of its piece from 1. Its generation has this bit,
// which no real one has, and below it the piece's tag, so that it means nothing in another piece.
#define PROVISIONAL 0x80000000u

typedef enum operation {
    ADD_VALUE,
    ADD_DEFAULTS,
    REMOVE,
    DESPAWN,
    SPAWN,       // Followed by an ADD for each component.
    SPAWN_ACTOR, // Likewise.
    SET_PARENT,
    SET_ACTIVE,
    DEFERRED, // Followed by an ADD for its value.
} operation;

typedef struct header {
    const rp_type *type;
    uint32_t operation;
    uint32_t size; // Of each command, a multiple of 8.
    uint64_t count;
} header;

// The id, the name and the archetype follow it, each with its terminator.
typedef struct actor_spawn {
    rp_actor_desc desc;
    rp_vec3 scale;
} actor_spawn;

typedef struct reparenting {
    rp_entity parent;
    rp_keep keep;
} reparenting;

typedef struct deferred {
    rp_deferred_call *call;
    rp_entity from;
} deferred;

struct rp_commands {
    rp_world *world;
    rp_buffer recorded;
    header open;        // A copy of the last header, while commands can join it. Else zero.
    size_t open_offset; // Where its count has yet to be written.
    uint32_t spawns;    // In the piece being recorded.
    uint32_t recording_generation, applying_generation;
    RP_ARRAY(rp_entity) spawned; // In the piece being applied.
    RP_ARRAY(rp_component_value) components;
};

rp_commands *rp_commands_create(rp_world *world) {
    rp_commands *commands = RP_NEW(rp_world_allocator(world), rp_commands);
    if (!commands) {
        rp_world_fail(world);
        return NULL;
    }
    commands->world = world;
    commands->recording_generation = PROVISIONAL;
    commands->recorded.allocator = rp_world_allocator(world);
    return commands;
}

void rp_commands_destroy(rp_commands *commands) {
    if (commands) {
        const rp_allocator *allocator = rp_world_allocator(commands->world);
        rp_buffer_free(&commands->recorded);
        RP_ARRAY_FREE(allocator, &commands->spawned);
        RP_ARRAY_FREE(allocator, &commands->components);
        rp_free(allocator, commands);
    }
}

static void close_run(rp_commands *commands) {
    if (commands->open.size > 0) {
        size_t bytes = commands->recorded.size - commands->open_offset - sizeof(header);
        commands->open.count = bytes / commands->open.size;
        memcpy(commands->recorded.bytes + commands->open_offset, &commands->open, sizeof(header));
    }
    commands->open = (header){0};
}

static RP_NOINLINE rp_entity *open_run(rp_commands *commands, header run) {
    close_run(commands);
    commands->open_offset = commands->recorded.size;
    header *room = rp_buffer_extend(&commands->recorded, sizeof(header) + run.size);
    commands->open = room ? run : commands->open;
    return room ? (rp_entity *)(room + 1) : NULL;
}

// Returns room for `size` bytes of values, or null.
static inline void *record(rp_commands *commands, operation what, rp_entity entity,
                           const rp_type *type, size_t size) {
    header run = {type, what, (uint32_t)(sizeof entity + rp_align_up(size, 8)), 0};
    const header *open = &commands->open;
    rp_entity *room =
        RP_LIKELY(open->type == type && open->operation == what && open->size == run.size)
            ? rp_buffer_extend(&commands->recorded, run.size)
            : open_run(commands, run);
    if (RP_UNLIKELY(!room)) {
        return NULL;
    }
    *room = entity;
    return room + 1;
}

void rp_commands_add(rp_commands *commands, rp_entity entity, const rp_type *type,
                     const void *value) {
    uint32_t size = value && type ? type->size : 0;
    void *room = record(commands, size ? ADD_VALUE : ADD_DEFAULTS, entity, type, size);
    if (room && size) {
        rp_value_copy(room, value, size);
    }
}

void rp_commands_remove(rp_commands *commands, rp_entity entity, const rp_type *type) {
    record(commands, REMOVE, entity, type, 0);
}

void rp_commands_despawn(rp_commands *commands, rp_entity entity) {
    record(commands, DESPAWN, entity, NULL, 0);
}

void rp_commands_set_parent(rp_commands *commands, rp_entity actor, rp_entity parent,
                            rp_keep keep) {
    reparenting *room = record(commands, SET_PARENT, actor, NULL, sizeof *room);
    if (room) {
        *room = (reparenting){parent, keep};
    }
}

void rp_commands_set_active(rp_commands *commands, rp_entity actor, bool active) {
    bool *room = record(commands, SET_ACTIVE, actor, NULL, sizeof *room);
    if (room) {
        *room = active;
    }
}

void rp_commands_defer(rp_commands *commands, rp_deferred_call *call, rp_entity from, rp_entity to,
                       rp_component_value value) {
    deferred *room = record(commands, DEFERRED, to, NULL, sizeof *room);
    if (room) {
        *room = (deferred){call, from};
    }
    rp_commands_add(commands, (rp_entity){0}, value.type, value.value);
}

static rp_entity record_components(rp_commands *commands, const rp_component_value *components,
                                   size_t count) {
    for (size_t i = 0; i < count; i++) {
        rp_commands_add(commands, (rp_entity){0}, components[i].type, components[i].value);
    }
    return (rp_entity){++commands->spawns, commands->recording_generation};
}

rp_entity rp_commands_spawn(rp_commands *commands, const rp_component_value *components,
                            size_t count) {
    size_t *room = record(commands, SPAWN, (rp_entity){0}, NULL, sizeof *room);
    if (room) {
        *room = count;
    }
    return record_components(commands, components, count);
}

rp_entity rp_commands_spawn_actor(rp_commands *commands, const rp_actor_desc *desc) {
    const char *texts[] = {desc->id, desc->name, desc->archetype};
    size_t size = sizeof(actor_spawn);
    for (size_t i = 0; i < RP_COUNT(texts); i++) {
        texts[i] = texts[i] ? texts[i] : "";
        size += strlen(texts[i]) + 1;
    }
    actor_spawn *room = record(commands, SPAWN_ACTOR, (rp_entity){0}, NULL, size);
    if (room) {
        *room = (actor_spawn){*desc, desc->scale ? *desc->scale : rp_vec3_make(1, 1, 1)};
        char *end = (char *)(room + 1);
        for (size_t i = 0; i < RP_COUNT(texts); i++) {
            end = stpcpy(end, texts[i]) + 1;
        }
    }
    return record_components(commands, desc->components, desc->component_count);
}

static rp_entity resolve(const rp_commands *commands, rp_entity entity) {
    bool known = entity.generation == commands->applying_generation &&
                 entity.index - 1 < commands->spawned.count;
    return known ? commands->spawned.items[entity.index - 1] : entity;
}

static rp_status resolve_list(const rp_commands *commands, rp_list *list) {
    rp_world *world = commands->world;
    size_t count;
    const rp_entity *items = RP_LIST_ITEMS(world, *list, rp_entity, &count);
    rp_entity *resolved = rp_allocate(rp_world_allocator(world), count * sizeof *resolved);
    if (!resolved) {
        return rp_world_fail(world);
    }
    for (size_t i = 0; i < count; i++) {
        resolved[i] = resolve(commands, items[i]);
    }
    rp_status status = rp_value_store(world, resolved, count * sizeof *resolved, &list->key);
    rp_free(rp_world_allocator(world), resolved);
    return status;
}

static rp_status resolve_fields(const rp_commands *commands, const rp_type *type, char *value) {
    rp_type_info *info;
    RP_TRY(rp_type_require(commands->world, type, &info));
    for (uint32_t i = 0; info->holds_entities && i < info->type.field_count; i++) {
        const rp_field *field = &info->type.fields[i];
        void *start = value + field->offset;
        if (field->kind == RP_KIND_ENTITY && field->shape == RP_SHAPE_LIST) {
            RP_TRY(resolve_list(commands, start));
        } else if (field->kind == RP_KIND_ENTITY) {
            rp_entity *entities = start;
            for (size_t item = 0; item < rp_field_size(field) / sizeof *entities; item++) {
                entities[item] = resolve(commands, entities[item]);
            }
        }
    }
    return RP_OK;
}

// A place in the recorded commands.
typedef struct cursor {
    char *next;
    header run; // With the count of those left.
} cursor;

static void enter_run(cursor *at) {
    if (at->run.count == 0) {
        memcpy(&at->run, at->next, sizeof(header));
        at->next += sizeof(header);
    }
}

// Moves past one command, and returns its handle, after which its values lie.
static rp_entity *take_command(cursor *at) {
    enter_run(at);
    at->run.count--;
    at->next += at->run.size;
    return (rp_entity *)(void *)(at->next - at->run.size);
}

static const void *value_of(const rp_commands *commands, const header *run, rp_entity *command) {
    if (run->operation == ADD_VALUE && commands->spawned.count > 0) {
        resolve_fields(commands, run->type, (char *)(command + 1));
    }
    return run->operation == ADD_VALUE ? command + 1 : NULL;
}

static void apply_spawn(rp_commands *commands, cursor *at, void *values) {
    rp_world *world = commands->world;
    const rp_allocator *allocator = rp_world_allocator(world);
    actor_spawn *actor = at->run.operation == SPAWN_ACTOR ? values : NULL;
    size_t count = actor ? actor->desc.component_count : *(const size_t *)values;
    if (!RP_ARRAY_RESERVE(allocator, &commands->components, count) ||
        !RP_ARRAY_RESERVE(allocator, &commands->spawned, commands->spawned.count + 1)) {
        rp_world_fail(world);
        return;
    }
    rp_component_value *components = commands->components.items;
    for (size_t i = 0; i < count; i++) {
        rp_entity *command = take_command(at);
        components[i] = (rp_component_value){at->run.type, value_of(commands, &at->run, command)};
    }
    if (actor) {
        rp_actor_desc *desc = &actor->desc;
        desc->id = (const char *)(actor + 1);
        desc->name = desc->id + strlen(desc->id) + 1;
        desc->archetype = desc->name + strlen(desc->name) + 1;
        desc->parent = resolve(commands, desc->parent);
        desc->scale = &actor->scale;
        desc->components = components;
    }
    rp_entity entity =
        actor ? rp_actor_spawn(world, &actor->desc) : rp_entity_spawn(world, components, count);
    // A failed spawn's handle stays provisional. As null it would make its children roots.
    uint32_t ordinal = (uint32_t)commands->spawned.count + 1;
    commands->spawned.items[commands->spawned.count++] =
        entity.index ? entity : (rp_entity){ordinal, commands->applying_generation};
}

static void apply_deferred(const rp_commands *commands, cursor *at, rp_entity to,
                           const deferred *what) {
    rp_entity *command = take_command(at);
    rp_component_value value = {at->run.type, value_of(commands, &at->run, command)};
    what->call(commands->world, resolve(commands, what->from), to, value);
}

static void apply_command(rp_commands *commands, cursor *at) {
    rp_world *world = commands->world;
    rp_entity *command = take_command(at);
    rp_entity entity = resolve(commands, *command);
    const reparenting *move = (const void *)(command + 1);
    switch ((operation)at->run.operation) {
    case ADD_VALUE:
    case ADD_DEFAULTS:
        rp_component_add(world, entity, at->run.type, value_of(commands, &at->run, command));
        break;
    case REMOVE:
        rp_component_remove(world, entity, at->run.type);
        break;
    case DESPAWN:
        rp_entity_despawn(world, entity);
        break;
    case SPAWN:
    case SPAWN_ACTOR:
        apply_spawn(commands, at, command + 1);
        break;
    case SET_PARENT:
        rp_actor_set_parent(world, entity, resolve(commands, move->parent), move->keep);
        break;
    case SET_ACTIVE:
        rp_actor_set_active(world, entity, *(const bool *)(command + 1));
        break;
    case DEFERRED:
        apply_deferred(commands, at, entity, (const void *)(command + 1));
        break;
    }
}

// Applies as much of a run as is the common case of adding to or removing from a sparse set.
static void apply_directly(const rp_commands *commands, cursor *at) {
    rp_world *world = commands->world;
    rp_type_info *info = at->run.operation <= REMOVE ? rp_type_lookup(world, at->run.type) : NULL;
    if (!rp_set_is_direct(world, info) || (info->holds_entities && commands->spawned.count > 0)) {
        return;
    }
    header run = at->run;
    char *next = at->next;
    for (; run.count > 0; run.count--, next += run.size) {
        const rp_entity *command = (const rp_entity *)(void *)next;
        const void *value = run.operation == ADD_VALUE ? command + 1 : info->type.defaults;
        if (run.operation == REMOVE ? !rp_set_try_remove(world, info, *command)
                                    : !rp_set_try_add(world, info, *command, value)) {
            break;
        }
    }
    *at = (cursor){next, run};
}

rp_commands_piece rp_commands_begin_piece(rp_commands *commands, uint32_t tag) {
    commands->spawns = 0;
    commands->recording_generation = PROVISIONAL | tag;
    return (rp_commands_piece){commands, commands->recorded.size, commands->recorded.size, tag};
}

void rp_commands_end_piece(rp_commands_piece *piece) {
    close_run(piece->commands);
    piece->end = piece->commands->recorded.size;
}

rp_status rp_commands_apply_piece(rp_commands_piece piece) {
    rp_commands *commands = piece.commands;
    rp_world *world = commands->world;
    if (commands->recorded.failed) {
        return rp_world_fail(world);
    }
    if (piece.begin == piece.end) {
        return RP_OK;
    }
    // A command that is refused is reported and passed over, but running out of memory ends it.
    rp_status earlier = world->failure;
    world->failure = RP_OK;
    commands->spawned.count = 0;
    commands->applying_generation = PROVISIONAL | piece.tag;
    cursor at = {.next = commands->recorded.bytes + piece.begin};
    while (at.next != commands->recorded.bytes + piece.end && world->failure == RP_OK) {
        enter_run(&at);
        apply_directly(commands, &at);
        if (at.run.count > 0) {
            apply_command(commands, &at);
        }
    }
    rp_status status = world->failure;
    world->failure = earlier == RP_OK ? status : earlier;
    return status;
}

void rp_commands_clear(rp_commands *commands) {
    rp_buffer_clear(&commands->recorded);
    commands->open = (header){0};
}

rp_status rp_commands_apply(rp_commands *commands) {
    RP_TRY(rp_world_allow_change(commands->world, "apply commands"));
    rp_commands_piece all = {.commands = commands, .tag = commands->recording_generation};
    rp_commands_end_piece(&all);
    rp_status status = rp_commands_apply_piece(all);
    rp_commands_clear(commands);
    rp_commands_begin_piece(commands, all.tag + 1);
    return status;
}
