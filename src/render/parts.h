// Draws one part of a batch: one mesh, with the variant of the shader that its material needs.
#pragma once

#include "present/bounds.h"
#include "present/view.h"
#include "render/meshes.h"
#include "render/pass.h"

/// For a run of draws with nothing else between them. Start one with the first three members.
typedef struct rp_painter {
    const rp_pass *pass;
    rp_residents *meshes;
    const rp_view *shadow; ///< The view whose depth is drawn, or null for the camera's picture.
    uint32_t features;     ///< Of the program in use.
    GLuint program;
    GLint part_uniform;
    bool is_out_of_memory;
} rp_painter;

static inline uint32_t rp_part_count(const rp_batch *batch) {
    return batch->subject.model ? batch->subject.model->model.part_count : 1;
}

/// Whether what is behind it shows through, so that it must be drawn from back to front.
bool rp_part_blends(const rp_frame *frame, const rp_batch *batch, uint32_t part);

/// Whether it would be drawn in two steps, which instances cannot share.
bool rp_part_is_double_sided(const rp_frame *frame, const rp_batch *batch, uint32_t part);

/// Around one instance of it.
rp_ball rp_part_ball(const rp_frame *frame, const rp_batch *batch, uint32_t part,
                     const rp_drawn_instance *instance);

/// Draws `count` of the instances in a buffer.
void rp_part_draw(rp_painter *painter, const rp_batch *batch, uint32_t part, GLuint instances,
                  size_t first, size_t count);
