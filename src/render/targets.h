// Framebuffers that are made when they are first needed, and anew when they must change.
#pragma once

#include "render/program.h"

typedef struct rp_target_desc {
    uint32_t width, height;
    GLenum format;    ///< GL_RGBA8, GL_RGBA16F, or 0 for no colour.
    uint32_t samples; ///< With 0, the colour and the depth are textures.
    bool has_depth;
} rp_target_desc;

/// A zeroed one has no OpenGL objects.
typedef struct rp_target {
    rp_target_desc desc;
    GLuint framebuffer, color, depth;
} rp_target;

/// Makes a target anew unless it is as wanted, which changes what is bound. False if the driver
/// cannot, and the target is then empty.
bool rp_target_prepare(rp_target *target, rp_target_desc wanted);
void rp_target_release(rp_target *target);

/// Draws go to the whole of it from now on.
void rp_target_bind(const rp_target *target);

/// Stretches colour, or copies depth, or averages samples.
void rp_target_copy(const rp_target *from, const rp_target *to, GLbitfield what);

/// The stages that a picture goes through. It skips those that its settings do not need.
typedef struct rp_targets {
    rp_target sampled;      ///< The scene, with several samples for each pixel.
    rp_target scene;        ///< With one.
    rp_target toned;        ///< For display, and still of the scene's size.
    rp_target picture;      ///< At full size, under the canvas.
    rp_target depth;        ///< A copy of the scene's, for shaders to read.
    const rp_target *drawn; ///< The one that the scene is drawn into.
    bool is_depth_copied;   ///< In this frame.
} rp_targets;
