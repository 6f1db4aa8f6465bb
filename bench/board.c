// What both sides of draw show.
#include "board.h"

#include "bench.h"
#include "workload.h"

#include <math.h>

// SDL allows a process one window of this kind, so the sides cannot each have their own.
static struct {
    rp_services services;
    rp_window window;
    int users;
} shared;

rp_window *board_enter(void) {
    if (shared.users++ == 0) {
        shared.services = rp_services_default();
        BENCH_REQUIRE(rp_window_open_offscreen(&shared.services, &shared.window) == RP_OK);
    }
    return &shared.window;
}

void board_leave(void) {
    if (--shared.users == 0) {
        rp_window_close(&shared.window);
    }
}

static size_t side_of(size_t size) {
    return (size_t)ceil(sqrt((double)size));
}

uint32_t board_pixels(size_t size) {
    return (uint32_t)side_of(size) * BOARD_CELL_PIXELS;
}

rp_vec3 board_position(size_t cube, size_t size, uint32_t repeat) {
    size_t side = side_of(size), row = cube / side;
    float shift = cube % MOVING_SHARE == 0 ? (float)(repeat % 3) - 1 : 0;
    float first = 0.5f * BOARD_CELL_PIXELS * (1 - (float)side);
    rp_vec3 pixel = {first + (float)(cube % side * BOARD_CELL_PIXELS) + shift,
                     first + (float)(row * BOARD_CELL_PIXELS), 0};
    return rp_vec3_scale(pixel, 1.0f / BOARD_PIXELS_PER_METRE);
}

rp_color board_color(size_t cube) {
    static const rp_color colors[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    return colors[cube % RP_COUNT(colors)];
}

uint64_t board_digest(const uint8_t *pixels, size_t size) {
    size_t count = (size_t)board_pixels(size) * board_pixels(size), covered = 0;
    uint64_t digest = 0;
    for (const uint8_t *p = pixels; p < pixels + 4 * count; p += 4) {
        uint8_t kind = (uint8_t)((p[0] > 100) | (p[1] > 100) << 1 | (p[2] > 100) << 2);
        covered += kind != 0;
        digest = hash_bytes(digest, &kind, 1);
    }
    BENCH_REQUIRE(covered == size * BOARD_PIXELS_PER_METRE * BOARD_PIXELS_PER_METRE);
    return digest;
}
