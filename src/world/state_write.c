// Writing a world's state. Everything goes in an order of names or keys, and nothing empty is
// written, so the bytes tell nothing of how the world came about.
#include "world/save.h"
#include "world/schema.h"
#include "world/values.h"

static bool is_saved(const rp_world *world, const rp_type_info *info) {
    bool has_rows = info->store.count > 0;
    for (size_t i = 0; !has_rows && i < world->tables.count; i++) {
        has_rows = info->columns[i] && world->tables.items[i]->store.count > 0;
    }
    return has_rows && !info->is_derived;
}

typedef RP_ARRAY(const rp_type_info *) type_list;

static int compare_keys(const void *a, const void *b) {
    return RP_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void write_values(rp_world *world, rp_buffer *state) {
    rp_value_keys keys = {0};
    state->failed |= !rp_values_in_use(world, &keys);
    RP_ARRAY_SORT(&keys, compare_keys);
    rp_buffer_put_u32(state, (uint32_t)keys.count);
    for (size_t i = 0; i < keys.count; i++) {
        size_t size;
        const char *bytes = rp_value_bytes(world, keys.items[i], &size);
        rp_buffer_put_u32(state, (uint32_t)size);
        rp_buffer_append(state, bytes, size);
    }
    RP_ARRAY_FREE(rp_world_allocator(world), &keys);
}

static void write_rows(const rp_store *store, rp_buffer *state) {
    rp_buffer_put_u32(state, store->count);
    for (uint32_t i = 0; i < store->column_count; i++) {
        const rp_column *column = &store->columns[i];
        if (!column->type) {
            rp_buffer_append(state, column->data, (size_t)store->count * column->stride);
        } else if (!column->type->is_derived) {
            void *room = rp_buffer_extend(state, (size_t)store->count * column->stride);
            if (room) {
                rp_type_copy_unpadded(column->type, room, column->data, store->count);
            }
        }
    }
}

static void write_table(const rp_table *table, const type_list *types, rp_buffer *state) {
    uint32_t count = 0;
    for (size_t i = 0; i < types->count; i++) {
        count += types->items[i]->columns[table->number] != NULL;
    }
    rp_buffer_put_u32(state, count);
    for (size_t i = 0; i < types->count; i++) {
        if (types->items[i]->columns[table->number]) {
            rp_buffer_put_u32(state, (uint32_t)i);
        }
    }
    write_rows(&table->store, state);
}

static void write_tables(const rp_world *world, const type_list *types, rp_buffer *state) {
    uint32_t count = 0;
    for (size_t i = 0; i < world->ordered_tables.count; i++) {
        count += world->ordered_tables.items[i]->store.count > 0;
    }
    rp_buffer_put_u32(state, count);
    for (size_t i = 0; i < world->ordered_tables.count; i++) {
        if (world->ordered_tables.items[i]->store.count > 0) {
            write_table(world->ordered_tables.items[i], types, state);
        }
    }
}

rp_status rp_state_write(rp_world *world, rp_buffer *state) {
    RP_TRY(rp_world_capture(world, "save"));
    type_list types = {0};
    for (size_t i = 0; i < world->types.count; i++) {
        const rp_type_info *info = world->types.items[i];
        state->failed |=
            is_saved(world, info) && !RP_ARRAY_PUSH(rp_world_allocator(world), &types, info);
    }
    rp_buffer_put_u32(state, world->slots.count);
    rp_buffer_put_u32(state, (uint32_t)types.count);
    for (size_t i = 0; i < types.count; i++) {
        rp_schema_write(state, &types.items[i]->type, types.items[i]->newcomers != NULL);
    }
    write_values(world, state);
    write_tables(world, &types, state);
    for (size_t i = 0; i < types.count; i++) {
        if (types.items[i]->type.storage != RP_STORAGE_EMBEDDED) {
            write_rows(&types.items[i]->store, state);
        }
    }
    RP_ARRAY_FREE(rp_world_allocator(world), &types);
    return state->failed ? rp_report_out_of_memory(&world->services) : RP_OK;
}
