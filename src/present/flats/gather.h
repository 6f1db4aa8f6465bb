// Putting a world's sprites, text and debug lines into a frame.
#pragma once

#include "reprise/base.h"

struct rp_gathering;

/// Call after the frame hooks, once the camera is known.
rp_status rp_gather_flats(const struct rp_gathering *gathering);
