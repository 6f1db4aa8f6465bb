// Differences, as text.
#include "cli/differences.h"

#include "world/diff.h"
#include "world/engine.h"

enum {
    MOST_PRINTED = 10
};

typedef struct printing {
    FILE *stream;
    const char *const *sides;
    size_t count;
} printing;

// Names come from files, and must not steer the terminal.
static void print_text(FILE *stream, const char *before, const char *text) {
    fputs(text ? before : "", stream);
    for (; text && *text; text++) {
        fputc((unsigned char)*text < 0x20 ? '?' : *text, stream);
    }
}

static bool print_difference(void *context, const rp_difference *difference) {
    printing *state = context;
    if (state->count++ >= MOST_PRINTED) {
        return true;
    }
    print_text(state->stream, "  ", difference->subject);
    print_text(state->stream, " ", difference->type);
    print_text(state->stream, ".", difference->field);
    int width = (int)RP_MAX(strlen(state->sides[0]), strlen(state->sides[1]));
    for (int side = 0; side < 2; side++) {
        fprintf(state->stream, "\n    %-*s", width, state->sides[side]);
        print_text(state->stream, "  ", difference->values[side]);
    }
    fputc('\n', state->stream);
    return true;
}

static void print_rest(const printing *state) {
    if (state->count > MOST_PRINTED) {
        fprintf(state->stream, "  and %zu more\n", state->count - MOST_PRINTED);
    }
}

rp_status cli_print_differences(FILE *stream, const rp_world *a, const rp_world *b,
                                const char *const sides[2], size_t *count) {
    printing state = {stream, sides, 0};
    rp_status status = rp_world_diff(a, b, print_difference, &state);
    print_rest(&state);
    *count = state.count;
    return status;
}

rp_status cli_print_shared_differences(FILE *stream, const rp_world *a, const rp_world *b,
                                       const char *const sides[2]) {
    printing state = {stream, sides, 0};
    rp_status status = rp_world_diff_shared(a, b, print_difference, &state);
    print_rest(&state);
    return status;
}

// A world that holds a state and needs none of the game's code. Null on failure.
static rp_world *world_of_state(const rp_services *services, const char *name,
                                const rp_buffer *state) {
    rp_world *world = rp_world_create(services);
    if (world &&
        (rp_world_register(world, &rp_clock_type) != RP_OK ||
         rp_state_read(world, name, state->bytes, state->size, RP_UNKNOWN_TYPES_ADOPT) != RP_OK)) {
        rp_world_destroy(world);
        return NULL;
    }
    return world;
}

rp_world *cli_copy_world(rp_world *world) {
    const rp_services *services = rp_world_services(world);
    rp_buffer state = {.allocator = &services->allocator};
    rp_world *copy =
        rp_state_write(world, &state) == RP_OK ? world_of_state(services, NULL, &state) : NULL;
    rp_buffer_free(&state);
    return copy;
}

rp_world *cli_world_of_save(const rp_services *services, const char *path) {
    rp_buffer state = {.allocator = &services->allocator};
    rp_world *world = rp_save_read_file(services, path, &state) == RP_OK
                          ? world_of_state(services, path, &state)
                          : NULL;
    rp_buffer_free(&state);
    return world;
}

uint64_t cli_tick_of(const rp_world *world) {
    return RP_GET_RESOURCE(world, rp_clock)->tick;
}
