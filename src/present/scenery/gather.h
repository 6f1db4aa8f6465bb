// The steps that fill a frame's scenery from a world. They keep nothing between frames.
#pragma once

#include "present/gather.h"
#include "reprise/present.h"

/// Under an atmosphere, turns the light that a scene with none gets into its sun or its moon.
void rp_environment_adjust_light(const rp_world *world, rp_light *light, rp_quat *rotation);

/// The sky, the haze and the look. It needs the camera.
rp_status rp_gather_environment(const rp_gathering *gathering);

/// Decals, fog volumes and particles. It needs the camera.
rp_status rp_gather_placeables(const rp_gathering *gathering);
