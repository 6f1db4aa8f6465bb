// Which actors are in play: their own switches, their ancestors' and their domains.
#pragma once

#include "world/actors.h"

rp_status rp_switches_init(rp_world *world);

/// Whether actors of this domain can be active in this world.
bool rp_world_runs_domain(const rp_world *world, rp_domain domain);

/// Makes the inactive marker of each actor in a subtree agree with the switches.
rp_status rp_switches_update(rp_world *world, uint32_t root);
