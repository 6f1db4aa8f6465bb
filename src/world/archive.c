// Making a world independent of the code that declared its types.
#include "world/archive.h"

#include "world/field.h"
#include "world/schema.h"
#include "world/state.h"

enum {
    // For descriptions, maps and indexes, which are not worth counting one by one.
    BYTES_PER_TYPE = 2048
};

// What a save says of a type is all that an archive needs of it.
static rp_status copy_description(rp_world *world, rp_type *type, rp_buffer *bytes) {
    rp_buffer_clear(bytes);
    rp_schema_write(bytes, type, false);
    bool is_observed;
    rp_reader reader = {.next = bytes->bytes, .left = bytes->size};
    rp_type *copy = bytes->failed ? NULL : rp_schema_read(&reader, &world->arena, &is_observed);
    if (!copy) {
        return rp_report_out_of_memory(&world->services);
    }
    copy->message = type->message;
    copy->defaults = type->defaults;
    *type = *copy;
    return RP_OK;
}

rp_status rp_world_archive(rp_world *world) {
    rp_buffer bytes = {.allocator = rp_world_allocator(world)};
    rp_status status = RP_OK;
    for (size_t i = 0; status == RP_OK && i < world->types.count; i++) {
        status = copy_description(world, &world->types.items[i]->type, &bytes);
    }
    rp_buffer_free(&bytes);
    world->awaits_archiving = status == RP_OK;
    return status;
}

size_t rp_world_own_bytes(const rp_world *world) {
    size_t bytes = sizeof *world + world->values.bytes + world->types.count * BYTES_PER_TYPE;
    for (size_t i = 0; i < world->stores.count; i++) {
        const rp_store *store = world->stores.items[i];
        for (uint32_t column = 0; column < store->column_count; column++) {
            bytes += (size_t)store->capacity * store->columns[column].stride;
        }
    }
    return bytes;
}

// The world's own index of names knows nothing of renames.
static rp_type *find_archived(const rp_world *archive, const char *name) {
    for (size_t i = 0; i < archive->types.count; i++) {
        if (strcmp(archive->types.items[i]->type.name, name) == 0) {
            return &archive->types.items[i]->type;
        }
    }
    return NULL;
}

typedef struct renaming {
    const char **name;
    const char *to;
} renaming;

typedef RP_ARRAY(renaming) renaming_list;

static bool plan_renaming(rp_world *archive, renaming_list *list, const char **name,
                          const char *to) {
    renaming planned = {name, rp_arena_text(&archive->arena, to, strlen(to))};
    return planned.to && RP_ARRAY_PUSH(rp_world_allocator(archive), list, planned);
}

// As in a migration, whatever has the name already keeps it.
static bool plan_type(rp_world *archive, renaming_list *list, rp_type *type, const rp_type *now) {
    bool is_whole = true;
    if (strcmp(type->name, now->name) != 0 && !find_archived(archive, now->name)) {
        is_whole = plan_renaming(archive, list, &type->name, now->name);
    }
    rp_field *fields = (rp_field *)type->fields; // The archive's own copy.
    for (uint32_t i = 0; is_whole && i < type->field_count; i++) {
        const rp_field *field = rp_type_find_field(now, fields[i].name);
        if (field && !rp_type_find_field(type, field->name)) {
            is_whole = plan_renaming(archive, list, &fields[i].name, field->name);
        }
    }
    return is_whole;
}

typedef struct stored_type {
    const rp_type *type;
    bool is_observed;
} stored_type;

// A state starts with the number of its entities, and then describes its types.
static bool rename_all(rp_world *archive, rp_arena *arena, const renaming_list *list,
                       rp_buffer *state) {
    rp_reader reader = {.next = state->bytes, .left = state->size};
    rp_buffer renamed = {.allocator = state->allocator};
    uint32_t entities = rp_reader_u32(&reader);
    uint32_t count = rp_reader_u32(&reader);
    stored_type *types = rp_arena_zeroed(arena, (size_t)count + 1, sizeof *types);
    if (!types) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const rp_type *stored = rp_schema_read(&reader, arena, &types[i].is_observed);
        if (!stored) {
            return false;
        }
        const rp_type *own = find_archived(archive, stored->name);
        types[i].type = own ? own : stored;
    }
    for (size_t i = 0; i < list->count; i++) {
        *list->items[i].name = list->items[i].to;
    }
    rp_buffer_put_u32(&renamed, entities);
    rp_buffer_put_u32(&renamed, count);
    for (uint32_t i = 0; i < count; i++) {
        rp_schema_write(&renamed, types[i].type, types[i].is_observed);
    }
    rp_buffer_append(&renamed, reader.next, reader.left);
    rp_buffer_free(state);
    *state = renamed;
    return !renamed.failed;
}

rp_status rp_archive_follow_renames(rp_world *archive, rp_buffer *state, const rp_world *next) {
    rp_arena arena = {.allocator = rp_world_allocator(archive)};
    renaming_list list = {0};
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < archive->types.count; i++) {
        rp_type *type = &archive->types.items[i]->type;
        const rp_type *now = rp_world_find_type(next, type->name);
        is_whole = !now || plan_type(archive, &list, type, now);
    }
    is_whole = is_whole && (list.count == 0 || rename_all(archive, &arena, &list, state));
    RP_ARRAY_FREE(arena.allocator, &list);
    rp_arena_free(&arena);
    return is_whole ? RP_OK : rp_report_out_of_memory(&archive->services);
}
