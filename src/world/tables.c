// Finding and making tables.
//
// A table's key is the sum of its types' keys. So the table that adding or removing components
// leads to is one addition and one lookup away, with no graph of tables to keep.
#include "world/state.h"

// Keeps the key of the table with no components away from zero.
#define KEY_OF_NOTHING 0x7461626c65u

static int compare_tables(const rp_table *a, const rp_table *b) {
    for (uint32_t i = 1; i < a->store.column_count && i < b->store.column_count; i++) {
        const rp_type_info *left = a->store.columns[i].type;
        const rp_type_info *right = b->store.columns[i].type;
        if (left != right) {
            return strcmp(left->type.name, right->type.name);
        }
    }
    return RP_COMPARE(a->store.column_count, b->store.column_count);
}

size_t rp_table_position(rp_table *const *tables, size_t count, const rp_table *table) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_tables(tables[middle], table) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool grow_type_columns(rp_world *world) {
    size_t old = world->table_capacity;
    if (world->tables.count < old) {
        return true;
    }
    size_t capacity = RP_MAX(old * 2, 16);
    for (size_t i = 0; i < world->types.count; i++) {
        rp_type_info *info = world->types.items[i];
        rp_column **columns =
            rp_reallocate(rp_world_allocator(world), info->columns, capacity * sizeof *columns);
        if (!columns) {
            return false;
        }
        memset(columns + old, 0, (capacity - old) * sizeof *columns);
        info->columns = columns;
    }
    world->table_capacity = capacity;
    return true;
}

static bool reserve_for_table(rp_world *world) {
    const rp_allocator *allocator = rp_world_allocator(world);
    size_t count = world->tables.count + 1;
    return grow_type_columns(world) && RP_ARRAY_RESERVE(allocator, &world->tables, count) &&
           RP_ARRAY_RESERVE(allocator, &world->ordered_tables, count) &&
           RP_ARRAY_RESERVE(allocator, &world->stores, world->stores.count + 1) &&
           rp_map_reserve(allocator, &world->tables_by_key, 2 * count) && rp_queries_reserve(world);
}

static bool has_after(const rp_type_info *info, const rp_table *from, const rp_change *changes) {
    if (info->type.storage != RP_STORAGE_EMBEDDED) {
        return false;
    }
    for (; changes; changes = changes->next) {
        if (changes->type == info) {
            return changes->value != NULL;
        }
    }
    return info->columns[from->number] != NULL;
}

static void insert_by_name(rp_store *store, const rp_type_info *info) {
    uint32_t at = store->column_count++;
    for (; at > 1 && strcmp(store->columns[at - 1].type->type.name, info->type.name) > 0; at--) {
        store->columns[at].type = store->columns[at - 1].type;
    }
    store->columns[at].type = info;
}

// Gives each column its type, and nothing else yet. Of two changes of one type, the first counts.
static void list_types(rp_store *store, const rp_table *from, const rp_change *changes) {
    for (uint32_t i = 1; i < from->store.column_count; i++) {
        if (has_after(from->store.columns[i].type, from, changes)) {
            insert_by_name(store, from->store.columns[i].type);
        }
    }
    for (const rp_change *change = changes; change; change = change->next) {
        const rp_change *first = changes;
        while (first->type != change->type) {
            first = first->next;
        }
        if (first == change && !change->type->columns[from->number] &&
            has_after(change->type, from, changes)) {
            insert_by_name(store, change->type);
        }
    }
}

static void add_columns(rp_world *world, rp_table *table) {
    const rp_core_types *core = &world->core;
    rp_column *column = table->store.columns;
    column->stride = sizeof(rp_entity);
    while (++column < table->store.columns + table->store.column_count) {
        const rp_type_info *info = column->type;
        rp_column_describe(column, info);
        info->columns[table->number] = column;
        table->is_actor |= info == core->actor;
        table->is_dying |= info == core->dying;
        table->is_observed |= info->newcomers != NULL;
    }
    if (table->is_actor) {
        core->transform->columns[table->number]->row_marks = core->moved->columns[table->number];
    }
}

static rp_status make_table(rp_world *world, const rp_table *from, const rp_change *changes,
                            uint64_t key, rp_table **made) {
    if (world->tables.count == RP_MAX_TABLES) {
        rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "a world has at most %d combinations of embedded components; make those "
                        "that come and go attachable",
                        RP_MAX_TABLES - 1);
        return RP_REFUSED;
    }
    uint32_t most_columns = RP_MAX(from->store.column_count, 1u);
    for (const rp_change *change = changes; change; change = change->next) {
        most_columns += change->value && change->type->type.storage == RP_STORAGE_EMBEDDED;
    }
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_table *table = rp_arena_zeroed(&world->arena, 1, sizeof *table);
    rp_column *columns = rp_arena_zeroed(&world->arena, most_columns, sizeof *columns);
    if (!table || !columns || !reserve_for_table(world)) {
        return rp_world_fail(world);
    }
    table->store = (rp_store){.columns = columns, .column_count = 1, .key = key};
    table->number = (uint32_t)world->tables.count;
    list_types(&table->store, from, changes);
    add_columns(world, table);
    world->tables.items[world->tables.count++] = table;
    size_t position =
        rp_table_position(world->ordered_tables.items, world->ordered_tables.count, table);
    RP_ARRAY_INSERT(&world->ordered_tables, position, table);
    rp_map_put(allocator, &world->tables_by_key, key, table);
    rp_world_track(world, &table->store);
    rp_queries_add_table(world, table);
    *made = table;
    return RP_OK;
}

rp_status rp_table_after(rp_world *world, const rp_table *from, const rp_change *changes,
                         rp_table **table) {
    uint64_t key = from->store.key;
    for (const rp_change *change = changes; change; change = change->next) {
        bool had = change->type->columns[from->number] != NULL;
        if (change->type->type.storage == RP_STORAGE_EMBEDDED && had != (change->value != NULL)) {
            key += had ? -change->type->key : change->type->key;
        }
    }
    *table = rp_map_get(&world->tables_by_key, key);
    return *table ? RP_OK : make_table(world, from, changes, key, table);
}

rp_status rp_tables_init(rp_world *world) {
    rp_table *nowhere = rp_arena_zeroed(&world->arena, 1, sizeof *nowhere);
    if (!nowhere || !reserve_for_table(world)) {
        return rp_world_fail(world);
    }
    nowhere->store.key = KEY_OF_NOTHING;
    world->tables.items[world->tables.count++] = nowhere;
    rp_table *of_nothing;
    return rp_table_after(world, nowhere, NULL, &of_nothing);
}

void rp_tables_free(rp_world *world) {
    const rp_allocator *allocator = rp_world_allocator(world);
    for (size_t i = 0; i < world->tables.count; i++) {
        rp_store_free(allocator, &world->tables.items[i]->store);
    }
    RP_ARRAY_FREE(allocator, &world->tables);
    RP_ARRAY_FREE(allocator, &world->ordered_tables);
    rp_map_free(allocator, &world->tables_by_key);
}
