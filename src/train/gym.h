// What the engine's programs may ask of a gym, beyond the public API.
#pragma once

#include "host/host.h"
#include "reprise/gym.h"

/// Null, with an error, if there is no such world.
rp_host *rp_gym_host(const rp_gym *gym, uint32_t world);
