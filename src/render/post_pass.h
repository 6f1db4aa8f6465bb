// From the scene as it was drawn to the picture: bloom, tone mapping, smooth edges and scaling.
#pragma once

#include "render/pass.h"
#include "render/targets.h"

enum {
    RP_BLOOM_LEVELS = 6
};

/// A zeroed one is ready for use.
typedef struct rp_post_pass {
    rp_target bloom[RP_BLOOM_LEVELS]; ///< Each is half the size of the one before.
} rp_post_pass;

void rp_post_pass_destroy(rp_post_pass *post);

/// Makes the targets that the pass's settings need, and chooses the one to draw the scene into.
/// False if the driver cannot.
bool rp_post_pass_prepare(rp_post_pass *post, const rp_pass *pass, uint32_t max_samples);

void rp_post_pass_draw(const rp_post_pass *post, const rp_pass *pass);
