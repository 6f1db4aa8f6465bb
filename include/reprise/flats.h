// Sprites, world text and debug lines.
#pragma once

#include "reprise/sim.h"

RP_API rp_status rp_flats_install(rp_sim *sim);
