// Root motion: how far a rig's root joint travels, and its pose without that.
#pragma once

#include "anim/sample.h"

/// A stretch of a clip, in parts of its length.
typedef struct rp_phase_span {
    double from, to;
    int32_t wraps; ///< How often it passed the end, or if negative the start.
} rp_phase_span;

/// In the model's space as it was when the travel began.
typedef struct rp_travel {
    rp_vec3 move;
    float turn; ///< In degrees.
} rp_travel;

/// Fills in what the rig and its clips say about the root, which must exist.
void rp_root_prepare(rp_rig *rig, rp_rig_clip *clips);

/// The root's sample, with the travel since the clip's start taken out.
rp_sample rp_root_in_place(const rp_rig *rig, const rp_rig_clip *clip, rp_sample sample);

rp_travel rp_root_travel(const rp_rig *rig, const rp_rig_clip *clip, rp_phase_span stretch);
