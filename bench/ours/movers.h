// The two components that most benchmarks use.
#pragma once

#include "reprise/query.h"
#include "reprise/world.h"

#define Position_FIELDS(F) F(vec3, value, {0, 0, 0})
RP_COMPONENT_DECLARE(Position);

#define Velocity_FIELDS(F) F(vec3, value, {0, 0, 0})
RP_COMPONENT_DECLARE(Velocity);

/// Spawns `size` entities with both, one by one. Their handles go to `entities` unless it is null.
void spawn_movers(rp_world *world, size_t size, rp_entity *entities);

uint64_t digest_movers(rp_world *world);
