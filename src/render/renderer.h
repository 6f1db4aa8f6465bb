// Draws frames with OpenGL 3.3, using only what WebGL2 has too. The picture goes to a framebuffer
// of the renderer's own, so it is the same whether it is then shown or read back.
//
// Every function needs the same OpenGL context to be current on the calling thread.
#pragma once

#include "present/frame.h"

typedef struct rp_renderer rp_renderer;

/// Of the scene. The canvas is always drawn at full size.
typedef enum rp_effort {
    RP_EFFORT_FULL,
    RP_EFFORT_FAST,       ///< One sample for each pixel, harder shadows and no reflected sky.
    RP_EFFORT_TWO_THIRDS, ///< As fast, at that fraction of the width and height.
    RP_EFFORT_HALF,
    RP_EFFORT_COUNT,
} rp_effort;

/// Null on failure, as when there is no context or its version is too old.
rp_renderer *rp_renderer_create(const rp_services *services);

/// Null is ignored.
void rp_renderer_destroy(rp_renderer *renderer);

/// Whether the driver draws on the CPU.
bool rp_renderer_is_software(const rp_renderer *renderer);

/// Returns once what was drawn is finished, so that drawing can be timed.
void rp_renderer_finish(rp_renderer *renderer);

/// Fails if the driver cannot make a picture of the frame's size.
rp_status rp_renderer_draw(rp_renderer *renderer, const rp_frame *frame, rp_effort quality);

/// Copies the picture that was last drawn to the window.
void rp_renderer_show(rp_renderer *renderer);

/// Copies it to `pixels`: 4 bytes each, red first, row by row from the top.
void rp_renderer_read(rp_renderer *renderer, uint8_t *pixels);
