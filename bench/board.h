// What both sides of draw show: a square board of cubes, seen straight on. Every edge falls between
// pixels, so the two pictures can be compared exactly, though they are shaded differently.
#pragma once

#include "reprise/vector.h"
#include "sdl/window.h"

enum {
    BOARD_PIXELS_PER_METRE = 4,
    BOARD_CELL_PIXELS = 6,
    MOVING_SHARE = 10, ///< One cube in this many moves.
};

/// The one OpenGL context, with no display, which lasts until both sides have left it.
rp_window *board_enter(void);
void board_leave(void);

/// Of the picture, on each side.
uint32_t board_pixels(size_t size);

/// The camera is above the origin on Z. A cube that moves is somewhere else in every repeat.
rp_vec3 board_position(size_t cube, size_t size, uint32_t repeat);

/// Red, green or blue.
rp_color board_color(size_t cube);

/// A hash of which colour each pixel has, with rows from the top. It checks that every cube shows.
uint64_t board_digest(const uint8_t *pixels, size_t size);
