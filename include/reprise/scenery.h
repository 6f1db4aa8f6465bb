// The environment and the placeable effects.
#pragma once

#include "reprise/sim.h"

RP_API rp_status rp_scenery_install(rp_sim *sim);
