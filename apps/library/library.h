// What libreprise_gym.so has for the Python package, besides the public API.
#pragma once

#include "reprise/gym.h"

/// As rp_gym_create, with the default services but for their diagnostics. It has the process trap
/// crashes in game code.
RP_API rp_gym *rp_python_create_gym(const rp_gym_desc *desc,
                                    void (*report)(void *user, const rp_diagnostic *diagnostic));

/// An OpenGL context with no window, and a renderer. EGL is loaded only for the first.
typedef struct rp_painter rp_painter;

/// Null on failure.
RP_API rp_painter *rp_python_create_painter(const rp_gym *gym);

/// Before its gym. Null is ignored.
RP_API void rp_python_destroy_painter(rp_painter *painter);

/// Writes 4 bytes for each pixel, red first, row by row from the top.
RP_API rp_status rp_python_paint(rp_painter *painter, uint32_t world, uint32_t width,
                                 uint32_t height, uint8_t *pixels);
