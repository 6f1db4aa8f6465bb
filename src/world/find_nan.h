// Finding NaN in simulation state. Its bits differ between processors, and so would the hash.
#pragma once

#include "reprise/world.h"

/// Calls `found` for each field that holds a NaN, with a text such as `actor "box" body.speed`,
/// `resource score.rates[2]` or `swarm mite[7].position`, until it returns false. It looks only at
/// chunks that changed since the moment `since`. A game's types come before the engine's records.
/// Call between ticks.
void rp_world_find_nan(const rp_world *world, uint64_t since,
                       bool (*found)(void *context, const char *field), void *context);
