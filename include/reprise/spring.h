// Springs and transitions, for frame hooks. Each is a plain value that the game keeps in a
// presentation component, and steps once a frame:
//
//     hud->score = rp_spring_step(cx, hud->score, points, (rp_spring_style){0});
//     hud->shown = rp_transition_step(cx, hud->shown, is_playing, 0.18f);
//
// They run on real time, also in a pause, and take the same path at any frame rate. When the
// player asks for reduced motion they arrive at once.
#pragma once

#include "reprise/behaviour.h"

/// `x` is its value and `y` its speed, so a `vec2` field holds one. Zero is at rest on 0.
typedef rp_vec2 rp_spring;

typedef struct rp_spring_style {
    float seconds; ///< About how long it takes to arrive: 0.3 by default.
    float bounce;  ///< From 0, which never overshoots, to 0.9, which rings for long.
} rp_spring_style;

/// The spring a frame later. It comes to rest exactly on `target`. One that is not finite starts
/// again from there.
RP_API rp_spring rp_spring_step(const rp_frame_context *cx, rp_spring spring, float target,
                                rp_spring_style style);

/// `progress` a frame later. It moves evenly to 1 while `is_on` and to 0 otherwise, and takes
/// `seconds` for the whole way.
RP_API float rp_transition_step(const rp_frame_context *cx, float progress, bool is_on,
                                float seconds);

typedef enum rp_easing {
    RP_EASE_IN_OUT,
    RP_EASE_IN,
    RP_EASE_OUT,
    RP_EASE_OVERSHOOT, ///< Goes a tenth past the end, and comes back.
} rp_easing;

/// Bends a progress from 0 to 1.
RP_API float rp_ease(float progress, rp_easing easing);

/// For a game's own shakes and flashes.
RP_API bool rp_motion_is_reduced(const rp_frame_context *cx);
