// Messages and timers.
//
// A message that is sent and delivered within one tick never enters the world. Any other is an
// entity, with the payload as a component: a timer, or a timer of no delay. So checkpoints, saves
// and migration need to know nothing of either.
#pragma once

#include "sim/hooks.h"

/// Whether a target can take a message now.
typedef enum rp_reception {
    RP_RECEPTION_READY,
    RP_RECEPTION_SOON, ///< It has yet to start, or to be enabled.
    RP_RECEPTION_INACTIVE,
    RP_RECEPTION_GONE,
} rp_reception;

// messages.c

rp_status rp_post_install(rp_sim *sim);
void rp_post_free(rp_sim *sim);
void rp_post_begin_tick(rp_sim *sim);

/// Checks that it is a message, and gives it the world's type and a value.
rp_status rp_post_check(const rp_sim *sim, rp_component_value *message);

bool rp_target_exists(const rp_world *world, rp_entity target);

/// A message that `has_waited` for a tick waits no longer, if any behaviour can take it.
rp_reception rp_post_reception(const rp_sim *sim, rp_entity target, const rp_type *type,
                               bool has_waited);

/// Calls the hooks of a ready target.
void rp_post_hand_over(rp_sim *sim, const rp_letter *letter);

rp_status rp_post_deliver_animation_events(rp_sim *sim);
rp_status rp_post_deliver(rp_sim *sim);

/// Puts what was not delivered into the world.
rp_status rp_post_keep_rest(rp_sim *sim);

// timers.c

rp_status rp_timers_install(rp_sim *sim);

/// Keeps a message in the world until the next tick.
rp_status rp_timers_keep(rp_sim *sim, const rp_letter *letter);

/// Delivers what earlier ticks left, and then what falls due in this one.
rp_status rp_timers_fire(rp_sim *sim);
