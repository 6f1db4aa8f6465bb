// Save files: one block that holds a state.
#include "world/save.h"
#include "world/state.h"

const rp_format rp_save_format = {
    {'R', 'P', 'S', 'A', 'V', 'E', '\r', '\n'}, 1, "save", .sole_kind = 1};

rp_status rp_world_save(rp_world *world, const char *path) {
    rp_buffer state = {.allocator = rp_world_allocator(world)};
    rp_status status = rp_state_write(world, &state);
    if (status == RP_OK) {
        status = rp_block_file_write(&world->services, path, &rp_save_format, &state);
    }
    rp_buffer_free(&state);
    return status;
}

rp_status rp_save_read_file(const rp_services *services, const char *path, rp_buffer *state) {
    return rp_block_file_read(services, path, &rp_save_format, state);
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
