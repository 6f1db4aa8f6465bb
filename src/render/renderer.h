// Draws frames with OpenGL 3.3, using only what WebGL2 has too. The picture goes to a framebuffer
// of the renderer's own, so it is the same whether it is then shown or read back.
//
// Every function needs the same OpenGL context to be current on the calling thread.
#pragma once

#include "present/frame.h"

typedef struct rp_renderer rp_renderer;

/// What an adaptive window gives up to keep its frame rate. Each step is a ceiling on the frame's
/// graphics, and none matters unless those are `adaptive`.
typedef enum rp_effort {
    RP_EFFORT_FULL,
    RP_EFFORT_MEDIUM,     ///< No more than the medium preset.
    RP_EFFORT_FAST,       ///< No more than the low one.
    RP_EFFORT_TWO_THIRDS, ///< As fast, with the scene at that fraction of the width and height.
    RP_EFFORT_HALF,
    RP_EFFORT_COUNT,
} rp_effort;

/// What `graphics` come to at an effort, with every field in its range.
rp_graphics rp_effort_apply(rp_effort effort, rp_graphics graphics);

/// It compiles and uploads nothing until a frame needs it. Null on failure, as when there is no
/// context or its version is too old.
rp_renderer *rp_renderer_create(const rp_services *services);

/// Null is ignored.
void rp_renderer_destroy(rp_renderer *renderer);

/// Whether the driver draws on the CPU.
bool rp_renderer_is_software(const rp_renderer *renderer);

/// Returns once what was drawn is finished, so that drawing can be timed.
void rp_renderer_finish(rp_renderer *renderer);

/// Fails if the driver cannot make a picture of the frame's size. Nothing is shown yet, so drawing
/// a frame and finishing is also how to warm up for it.
rp_status rp_renderer_draw(rp_renderer *renderer, const rp_frame *frame, rp_effort effort);

/// Uploads what a frame has coming, until `bytes` are spent. True if all of it is there now.
bool rp_renderer_upload_coming(rp_renderer *renderer, const rp_frame *frame, size_t bytes);

/// Deletes now what was made from assets that `frame` does not hold. Otherwise that happens after
/// 60 to 120 frames without them.
void rp_renderer_trim(rp_renderer *renderer, const rp_frame *frame);

/// How many objects of every kind the current context has. It is slow, and meant for finding leaks.
size_t rp_count_gl_objects(void);

/// Copies the picture that was last drawn to the window.
void rp_renderer_show(rp_renderer *renderer);

/// Stretches it over another framebuffer of this size.
void rp_renderer_copy(rp_renderer *renderer, uint32_t framebuffer, uint32_t width, uint32_t height);

/// Copies it to `pixels`: 4 bytes each, red first, row by row from the top.
void rp_renderer_read(rp_renderer *renderer, uint8_t *pixels);
