// Registering types: checking a declaration, and completing the world's own copy of it.
#include "base/hash.h"
#include "base/text.h"
#include "world/field.h"
#include "world/state.h"

enum {
    LONGEST_NAME = 127
};

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

// "PlayerLogic" gives "player_logic", "HUDState" "hud_state" and "rp_camera" "camera".
static bool spell_name(const rp_type *type, char name[static LONGEST_NAME + 1]) {
    const char *from = type->name ? type->name : type->identifier ? type->identifier : "";
    from += !type->name && rp_text_starts_with(from, "rp_") ? 3 : 0;
    size_t length = 0;
    size_t i = 0;
    for (; from[i] && length + 1 < LONGEST_NAME; i++) {
        bool lowered = !type->name && is_upper(from[i]);
        if (lowered && i > 0 &&
            (is_lower(from[i - 1]) || (from[i - 1] != '_' && is_lower(from[i + 1])))) {
            name[length++] = '_';
        }
        name[length++] = (char)(lowered ? from[i] - 'A' + 'a' : from[i]);
    }
    name[length] = '\0';
    return length > 0 && from[i] == '\0';
}

// Where a type of this name is, or would go.
static size_t position_of(const rp_world *world, const char *name) {
    size_t low = 0;
    for (size_t high = world->types.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(world->types.items[middle]->type.name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static rp_type_info *find_named(const rp_world *world, const char *name) {
    size_t at = position_of(world, name);
    bool found = at < world->types.count && strcmp(world->types.items[at]->type.name, name) == 0;
    return found ? world->types.items[at] : NULL;
}

rp_type_info *rp_type_search(const rp_world *world, const rp_type *type) {
    rp_type_info *info = rp_map_get(&world->types_by_address, (uintptr_t)type);
    if (info) {
        return info;
    }
    // A declaration in a header has one copy in each file that includes it.
    char name[LONGEST_NAME + 1];
    info = type && spell_name(type, name) ? find_named(world, name) : NULL;
    return info && rp_type_same_layout(&info->type, type) ? info : NULL;
}

const rp_type *rp_world_find_type(const rp_world *world, const char *name) {
    const rp_type_info *info = find_named(world, name);
    for (size_t i = 0; !info && i < world->types.count; i++) {
        if (rp_names_contain(world->types.items[i]->type.was, name)) {
            info = world->types.items[i];
        }
    }
    return info ? &info->type : NULL;
}

const rp_type *rp_world_type_at(const rp_world *world, size_t index) {
    return index < world->types.count ? &world->types.items[index]->type : NULL;
}

const rp_type *rp_world_describe(const rp_world *world, const rp_type *type) {
    const rp_type_info *info = rp_type_lookup(world, type);
    return info ? &info->type : NULL;
}

static rp_status refuse(const rp_world *world, const char *name, const char *field,
                        const char *problem) {
    rp_report_error(&world->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE, "%s%s%s: %s", name,
                    field ? "." : "", field ? field : "", problem);
    return RP_BAD_INPUT;
}

static const char *problem_with_field(const rp_type *type, const rp_field *field) {
    if ((unsigned)field->kind >= RP_KIND_COUNT || (unsigned)field->shape > RP_SHAPE_LIST) {
        return "the kind is unknown";
    }
    if (field->shape == RP_SHAPE_ARRAY && field->length == 0) {
        return "an array needs at least one item";
    }
    if (field->kind == RP_KIND_ENUM && rp_field_choice_count(field) == 0) {
        return "an enum needs RP_CHOICES(...) after its default";
    }
    if (field->kind == RP_KIND_ENUM && field->shape == RP_SHAPE_SINGLE &&
        (uint32_t)field->initial.as_i32 >= rp_field_choice_count(field)) {
        return "the default is not one of the choices";
    }
    if (field->range.min > field->range.max) {
        return "the range ends below its start";
    }
    if ((unsigned)field->widget > RP_WIDGET_GRAPH || !(field->step >= 0)) {
        return "the widget is unknown, or the step is below 0";
    }
    return rp_type_find_field(type, field->name) == field ? NULL : "two fields have this name";
}

static rp_status check_declaration(const rp_world *world, const rp_type *type, const char *name) {
    if ((unsigned)type->storage > RP_STORAGE_ROWS) {
        return refuse(world, name, NULL, "the storage is unknown");
    }
    if (type->size > RP_MAX_TYPE_SIZE || type->field_count > RP_MAX_FIELDS) {
        return refuse(world, name, NULL, "a type has at most 1024 fields and 1 MiB; use a list");
    }
    if (type->message &&
        (!type->managed || type->storage != RP_STORAGE_ATTACHABLE || type->presentation)) {
        return refuse(world, name, NULL, "a message takes no storage and is not presentation");
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const char *problem = problem_with_field(type, &type->fields[i]);
        if (problem) {
            return refuse(world, name, type->fields[i].name, problem);
        }
    }
    return type->storage == RP_STORAGE_RESOURCE
               ? rp_world_allow_between_ticks(world, "register a resource")
               : RP_OK;
}

rp_status rp_field_write_default(rp_world *world, const rp_field *field, char *defaults) {
    bool is_array = field->shape == RP_SHAPE_ARRAY;
    const void *initial = is_array ? field->initial.as_items : &field->initial;
    if (field->shape == RP_SHAPE_LIST || !initial) {
        return RP_OK;
    }
    if (!rp_kind_is_text(field->kind)) {
        memcpy(defaults + field->offset, initial, rp_field_size(field));
        return RP_OK;
    }
    const char *const *texts = initial;
    uint64_t *keys = (uint64_t *)(void *)(defaults + field->offset);
    for (uint32_t i = 0; i < (is_array ? field->length : 1); i++) {
        RP_TRY(rp_value_store(world, texts[i], texts[i] ? strlen(texts[i]) : 0, &keys[i]));
    }
    return RP_OK;
}

// Fills in the offsets, the defaults and what follows from the fields.
static rp_status describe_fields(rp_world *world, rp_type_info *info) {
    rp_type *type = &info->type;
    rp_field *fields =
        rp_arena_copy(&world->arena, type->fields, type->field_count * sizeof(rp_field));
    char *defaults = rp_arena_zeroed(&world->arena, 1, type->size);
    uint8_t *mask = rp_arena_zeroed(&world->arena, 1, type->size);
    if (!fields || !defaults || !mask) {
        return rp_world_fail(world);
    }
    if (rp_fields_lay_out(fields, type->field_count) != type->size) {
        return refuse(world, type->name, NULL, "the fields do not add up to the struct's size");
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        RP_TRY(rp_field_write_default(world, &fields[i], defaults));
        memset(mask + fields[i].offset, 0xff, rp_field_size(&fields[i]));
        info->holds_values |= fields[i].shape == RP_SHAPE_LIST || rp_kind_is_text(fields[i].kind);
        info->holds_entities |= rp_kind_names_entity(fields[i].kind);
    }
    type->fields = fields;
    type->defaults = defaults;
    info->mask = memchr(mask, 0, type->size) ? mask : NULL;
    return RP_OK;
}

void rp_column_describe(rp_column *column, const rp_type_info *info) {
    column->type = info;
    column->stride = info->type.size;
    column->role = info->is_derived || info->type.size == 0 ? RP_COLUMN_DERIVED
                   : info->type.presentation                ? RP_COLUMN_UNHASHED
                                                            : RP_COLUMN_STATE;
}

static bool make_storage(rp_world *world, rp_type_info *info) {
    const rp_allocator *allocator = rp_world_allocator(world);
    info->columns = rp_allocate_zeroed(allocator, world->table_capacity, sizeof(rp_column *));
    if (!info->columns || info->type.storage == RP_STORAGE_EMBEDDED) {
        return info->columns != NULL;
    }
    bool is_attachable = info->type.storage == RP_STORAGE_ATTACHABLE;
    info->store = (rp_store){.columns = &info->own_columns[!is_attachable],
                             .column_count = 1 + is_attachable,
                             .key = rp_hash_pair(info->key, 1)};
    info->own_columns[0].stride = sizeof(rp_entity);
    info->own_columns[0].role = info->type.presentation ? RP_COLUMN_UNHASHED : RP_COLUMN_STATE;
    rp_column_describe(rp_type_values(info), info);
    if (!rp_store_reserve(allocator, &info->store, 1)) {
        return false;
    }
    if (info->type.storage == RP_STORAGE_RESOURCE) {
        rp_store_append(&info->store, world->now);
        rp_column_fill(rp_type_values(info), 0, 1, info->type.defaults);
    }
    return true;
}

static void free_type(const rp_allocator *allocator, rp_type_info *info) {
    for (size_t i = 0; i < info->row_pages.count; i++) {
        rp_free(allocator, info->row_pages.items[i]);
    }
    RP_ARRAY_FREE(allocator, &info->row_pages);
    rp_store_free(allocator, &info->store);
    rp_free(allocator, info->columns);
}

static bool reserve_for_type(rp_world *world, const rp_type_info *info) {
    const rp_allocator *allocator = rp_world_allocator(world);
    return RP_ARRAY_RESERVE(allocator, &world->types, world->types.count + 1) &&
           RP_ARRAY_RESERVE(allocator, &world->attachables, world->attachables.count + 1) &&
           RP_ARRAY_RESERVE(allocator, &world->filled_sets, world->attachables.count + 1) &&
           RP_ARRAY_RESERVE(allocator, &world->stores, world->stores.count + 1) &&
           (!info->mask ||
            rp_buffer_reserve(&world->unpadded, (size_t)info->type.size * RP_CHUNK_ROWS));
}

static rp_status add_type(rp_world *world, const rp_type *type, const char *name, bool is_derived,
                          rp_type_info **added) {
    RP_TRY(check_declaration(world, type, name));
    rp_type_info *info = rp_arena_zeroed(&world->arena, 1, sizeof *info);
    const char *kept_name = rp_arena_text(&world->arena, name, strlen(name));
    if (!info || !kept_name) {
        return rp_world_fail(world);
    }
    *info = (rp_type_info){.type = *type, .key = rp_hash_text(name), .is_derived = is_derived};
    info->type.name = kept_name;
    // In a table, presentation state would decide the order of the simulation's rows.
    if (type->presentation && type->storage == RP_STORAGE_EMBEDDED) {
        info->type.storage = RP_STORAGE_ATTACHABLE;
    }
    info->is_plain = !type->managed && !type->presentation && rp_type_is_component(info);
    info->is_simple_set = info->is_plain && type->storage == RP_STORAGE_ATTACHABLE;
    RP_TRY(describe_fields(world, info));
    if (!make_storage(world, info) || !reserve_for_type(world, info)) {
        free_type(rp_world_allocator(world), info);
        return rp_world_fail(world);
    }
    size_t position = position_of(world, name);
    RP_ARRAY_INSERT(&world->types, position, info);
    if (info->type.storage == RP_STORAGE_ATTACHABLE) {
        world->attachables.items[world->attachables.count++] = info;
    }
    if (info->type.storage != RP_STORAGE_EMBEDDED) {
        rp_world_track(world, &info->store);
    }
    *added = info;
    return RP_OK;
}

// Room in the map must have been reserved. In the cache, a declaration that game code names goes
// before the world's own copy of another.
static void remember_address(rp_world *world, const rp_type *address, rp_type_info *info) {
    rp_map_put(rp_world_allocator(world), &world->types_by_address, (uintptr_t)address, info);
    rp_cached_type *cached = &world->type_cache[rp_type_cache_place(address)];
    if (!cached->address || address != &info->type) {
        *cached = (rp_cached_type){address, info};
    }
}

rp_status rp_type_register(rp_world *world, const rp_type *type, bool is_derived,
                           rp_type_info **info) {
    *info = rp_map_get(&world->types_by_address, (uintptr_t)type);
    if (*info) {
        return RP_OK;
    }
    char name[LONGEST_NAME + 1];
    if (!type || !spell_name(type, name)) {
        return refuse(world, "a type", NULL, "it needs a name of 1 to 126 bytes");
    }
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_map *addresses = &world->types_by_address;
    if (!rp_map_reserve(allocator, addresses, 2 * (addresses->count + 2))) {
        return rp_world_fail(world);
    }
    rp_type_info *found = find_named(world, name);
    if (!found) {
        RP_TRY(add_type(world, type, name, is_derived, &found));
    } else if (!rp_type_same_layout(&found->type, type) || found->type.managed != type->managed ||
               found->type.message != type->message ||
               (found->type.storage != type->storage && !type->presentation)) {
        return refuse(world, name, NULL, "another type has this name; rename one or give it .name");
    }
    remember_address(world, &found->type, found);
    remember_address(world, type, found);
    *info = found;
    return RP_OK;
}

rp_status rp_type_register_on_use(rp_world *world, const rp_type *type, rp_type_info **info) {
    if (type && type->storage == RP_STORAGE_RESOURCE && !rp_type_search(world, type)) {
        return refuse(world, type->identifier ? type->identifier : type->name, NULL,
                      "a resource must be registered before it is used");
    }
    return rp_type_register(world, type, false, info);
}

rp_status rp_world_register(rp_world *world, const rp_type *type) {
    rp_type_info *info;
    return rp_type_register(world, type, false, &info);
}

void rp_type_copy_unpadded(const rp_type_info *info, void *to, const void *from, size_t count) {
    size_t size = info->type.size;
    if (!info->mask) {
        rp_copy(to, from, size * count);
        return;
    }
    uint8_t *restrict target = to;
    const uint8_t *restrict source = from;
    const uint8_t *restrict mask = info->mask;
    for (size_t row = 0; row < count; row++, target += size, source += size) {
        // Padding comes from alignment, so the size is a multiple of 4.
        for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
            uint32_t word, kept;
            memcpy(&word, source + at, sizeof word);
            memcpy(&kept, mask + at, sizeof kept);
            word &= kept;
            memcpy(target + at, &word, sizeof word);
        }
    }
}

void rp_types_free(rp_world *world) {
    const rp_allocator *allocator = rp_world_allocator(world);
    for (size_t i = 0; i < world->types.count; i++) {
        free_type(allocator, world->types.items[i]);
    }
    RP_ARRAY_FREE(allocator, &world->types);
    RP_ARRAY_FREE(allocator, &world->attachables);
    RP_ARRAY_FREE(allocator, &world->filled_sets);
    rp_map_free(allocator, &world->types_by_address);
}
