// The last step of reading a state: checking what the engine relies on, and building its indexes.
#pragma once

#include "world/actors.h"

/// Gives a handle its slot, which must still be 0. False if the handle is not valid or is taken.
bool rp_slot_claim(rp_world *world, rp_entity entity, rp_slot slot);

rp_status rp_state_complete(rp_world *world, const char *path);
