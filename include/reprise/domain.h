// Domains: which side of a networked game a world is, and so which of its actors are active.
#pragma once

#include "reprise/actor.h"

/// A client's world keeps the server's actors, and their descendants, inactive, and the server's
/// does the same with the client's. A world starts as RP_DOMAIN_BOTH, in which all are active.
/// RP_DOMAIN_SHARED is the world that the machines of a match agree on. In it the actors of both
/// sides lie dormant: they are inactive, and get not even an awake.
/// Call it between ticks. The domain is world state, so a save brings its own.
RP_API rp_status rp_world_set_domain(rp_world *world, rp_domain domain);
RP_API rp_domain rp_world_domain(const rp_world *world);

RP_API rp_status rp_actor_set_domain(rp_world *world, rp_entity actor, rp_domain domain);
