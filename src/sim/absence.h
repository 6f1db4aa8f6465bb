// What behaviours and timers need of hierarchies that leave the world to come back later.
#pragma once

#include "sim/engine.h"

/// Whether any component in it has an awake or a start hook.
bool rp_sim_greets(const rp_world *world, rp_entity root);

/// For a held hierarchy that has had no hook: goes on as if it had been in play once, and held
/// since.
rp_status rp_sim_skip_greeting(rp_world *world, rp_entity root);

/// Whether the behaviours of a held hierarchy have come just as far as that would leave them.
bool rp_sim_can_skip_greeting(const rp_world *world, rp_entity root);

/// Despawns a held hierarchy with no further hook.
rp_status rp_sim_dismiss(rp_world *world, rp_entity root);

/// Calls `found` with the target of each timer, which may be no living actor.
void rp_sim_each_timer_target(rp_world *world, void (*found)(void *user, rp_entity target),
                              void *user);

/// Says how to tell an actor that would fall if its floor went.
void rp_sim_set_loose_test(rp_sim *sim, bool (*is_loose)(const rp_world *world, rp_entity actor));

/// Whether any actor in a hierarchy is such a one.
bool rp_sim_is_loose(const rp_world *world, rp_entity root);
