// Making a world independent of the code that declared its types.
#include "world/archive.h"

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
