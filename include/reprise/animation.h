// Skeletal animation.
#pragma once

#include "reprise/sim.h"

RP_API rp_status rp_animation_install(rp_sim *sim);
