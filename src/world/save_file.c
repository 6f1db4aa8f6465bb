// Save files: one block that holds a state.
#include "base/files.h"
#include "world/save.h"
#include "world/state.h"

enum {
    STATE_BLOCK = 1
};

const rp_format rp_save_format = {{'R', 'P', 'S', 'A', 'V', 'E', '\r', '\n'}, 1, "save"};

rp_status rp_world_save(rp_world *world, const char *path) {
    rp_buffer state = {.allocator = rp_world_allocator(world)};
    rp_buffer file = {.allocator = rp_world_allocator(world)};
    rp_status status = rp_state_write(world, &state);
    if (status == RP_OK) {
        rp_format_put_header(&file, &rp_save_format);
        rp_block_put(&file, STATE_BLOCK, state.bytes, state.size);
        status = file.failed ? rp_report_out_of_memory(&world->services)
                             : rp_file_write(&world->services, path, file.bytes, file.size);
    }
    rp_buffer_free(&state);
    rp_buffer_free(&file);
    return status;
}

static rp_status unpack(const rp_services *services, const char *path, rp_reader file,
                        rp_buffer *state) {
    RP_TRY(rp_format_read_header(services, path, &rp_save_format, &file));
    rp_block block;
    rp_block_result result = rp_block_read(&file, &block);
    if (result != RP_BLOCK_READ) {
        return rp_report_damaged(services, path,
                                 result == RP_BLOCK_DAMAGED ? "its checksum is wrong"
                                                            : "it is cut short");
    }
    if (block.kind != STATE_BLOCK || file.left > 0) {
        return rp_report_damaged(services, path, "it holds something besides a world");
    }
    return rp_block_expand(services, path, &block, state);
}

rp_status rp_save_read_file(const rp_services *services, const char *path, rp_buffer *state) {
    rp_buffer file = {.allocator = &services->allocator};
    rp_status status = rp_file_read(services, path, RP_LARGEST_STORED_FILE, &file);
    if (status == RP_OK) {
        status = unpack(services, path, (rp_reader){.next = file.bytes, .left = file.size}, state);
    }
    rp_buffer_free(&file);
    return status;
}

rp_status rp_world_load(rp_world *world, const char *path) {
    rp_buffer state = {.allocator = rp_world_allocator(world)};
    rp_status status = rp_save_read_file(&world->services, path, &state);
    if (status == RP_OK) {
        status = rp_state_read(world, path, state.bytes, state.size, RP_UNKNOWN_TYPES_DROP);
    }
    rp_buffer_free(&state);
    return status;
}
