// Colours for meshes that are built, which must be the same on every machine.
#pragma once

#include "reprise/math.h"

/// Clamps an sRGB channel to 0..1 and makes it linear.
static inline float rp_srgb_to_linear(float channel) {
    float c = rp_clamp(channel, 0, 1);
    return c <= 0.04045f ? c / 12.92f : rp_pow((c + 0.055f) / 1.055f, 2.4f);
}
