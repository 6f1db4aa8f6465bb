// The steps that fill a frame's scenery from a world. They keep nothing between frames.
#pragma once

#include "present/gather.h"

/// The sky, the haze and the look. It needs the camera.
rp_status rp_gather_environment(const rp_gathering *gathering);

/// Decals, fog volumes and particles. It needs the camera.
rp_status rp_gather_placeables(const rp_gathering *gathering);
