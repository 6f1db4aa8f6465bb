// Sound.
#pragma once

#include "reprise/sim.h"

RP_API rp_status rp_sound_install(rp_sim *sim);
