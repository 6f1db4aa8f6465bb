// Springs, solved exactly so that the frame rate does not matter, and transitions.
#include "present/ui/state.h"
#include "reprise/math.h"

#include <math.h>

#define TAU 6.2831853f
#define RESTING 1e-3f

static rp_spring advance(rp_spring spring, float target, rp_spring_style style, float dt) {
    float frequency = TAU / (style.seconds > 0 ? style.seconds : 0.3f);
    float damping = 1 - rp_canvas_clamp(style.bounce, 0, 0.9f);
    float decay = damping * frequency, ringing = frequency * sqrtf(1 - damping * damping);
    float sine, cosine;
    rp_sincos(ringing * dt, &sine, &cosine);
    float swing = ringing > 0 ? sine / ringing : dt, fade = rp_exp(-decay * dt);
    float away = spring.x - target, speed = spring.y;
    rp_spring next = {
        fade * (away * cosine + (speed + decay * away) * swing),
        fade * (speed * cosine - (decay * speed + frequency * frequency * away) * swing)};
    // A large value has coarse steps, which a spring would never quite cross.
    float left = fabsf(next.x) + fabsf(next.y) / frequency;
    bool moves = isfinite(left) && left > RESTING + fabsf(target) * 1e-5f;
    return moves ? (rp_spring){target + next.x, next.y} : (rp_spring){target, 0};
}

static float seconds_of(const rp_frame_context *cx) {
    float seconds = cx->ui ? cx->ui->seconds : cx->dt;
    return seconds > 0 ? seconds : 0;
}

bool rp_motion_is_reduced(const rp_frame_context *cx) {
    return cx->ui && cx->ui->has_reduced_motion;
}

rp_spring rp_spring_step(const rp_frame_context *cx, rp_spring spring, float target,
                         rp_spring_style style) {
    return rp_motion_is_reduced(cx) ? (rp_spring){target, 0}
                                    : advance(spring, target, style, seconds_of(cx));
}

rp_spring rp_ui_spring(const rp_ui *ui, rp_spring spring, float target, float seconds) {
    if (ui->has_reduced_motion || ui->seconds == 0 || (spring.x == target && spring.y == 0)) {
        return (rp_spring){target, 0};
    }
    return advance(spring, target, (rp_spring_style){.seconds = seconds}, ui->seconds);
}

float rp_transition_step(const rp_frame_context *cx, float progress, bool is_on, float seconds) {
    float step = seconds > 0 && !rp_motion_is_reduced(cx) ? seconds_of(cx) / seconds : 1;
    return rp_canvas_clamp(rp_canvas_clamp(progress, 0, 1) + (is_on ? step : -step), 0, 1);
}

float rp_ease(float progress, rp_easing easing) {
    float done = rp_canvas_clamp(progress, 0, 1), left = 1 - done;
    switch (easing) {
    case RP_EASE_IN:
        return done * done * done;
    case RP_EASE_OUT:
        return 1 - left * left * left;
    case RP_EASE_OVERSHOOT:
        return 1 - left * left * (1 - 2.7f * done);
    default:
        return done * done * (3 - 2 * done);
    }
}
