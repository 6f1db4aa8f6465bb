// Rosters: ordered lists of hierarchies, by their roots, and holding those out of play.
//
// A roster is named by a number that is not 0, and exists while it has members. A root leaves when
// it is despawned or gets a parent. A child that becomes a root joins the roster that it was under,
// unless it came there from another: then it joins RP_ROSTER_PUT_DOWN, for its owner to place it.
// A held hierarchy is inactive, and its components wait for their awake.
#pragma once

#include "reprise/actor.h"

enum {
    RP_ROSTER_PUT_DOWN = 1
};

/// Makes a root the last of a roster's held hierarchies, or of its others. It leaves the roster
/// that it was in, and with 0 joins none. Works inside hooks too.
rp_status rp_roster_enter(rp_world *world, rp_entity root, uint64_t roster, bool held);

/// The roster of a living actor's root, or 0.
uint64_t rp_roster_of(const rp_world *world, rp_entity actor);

/// The same for an actor that may not be a root, and then gives 0. A held one gives 0 too.
uint64_t rp_roster_of_free_root(const rp_world *world, rp_entity actor);

/// The roots of a roster that are held, or the others, in order of entering. Null if none is.
rp_entity rp_roster_first(const rp_world *world, uint64_t roster, bool held);
rp_entity rp_roster_last(const rp_world *world, uint64_t roster, bool held);

/// The roster that an actor was in before it got a parent in another, which may be 0. Null if it
/// has never changed hands.
const uint64_t *rp_roster_former(const rp_world *world, rp_entity actor);
rp_status rp_roster_set_former(rp_world *world, rp_entity actor, uint64_t roster);

/// Whether a living actor's hierarchy is held.
bool rp_actor_is_held(const rp_world *world, rp_entity actor);

/// How many actors there are from `actor` down.
uint32_t rp_actor_count_subtree(const rp_world *world, rp_entity actor);

/// Holds every hierarchy in one roster, and despawns every plain entity. It spares the roots and
/// entities that have `spared` and are not held, and plain entities that have a managed component
/// in their table, as timers do. Not inside hooks.
rp_status rp_roster_take_world(rp_world *world, uint64_t roster, const rp_type *spared);

// For this layer.

rp_status rp_rosters_init(rp_world *world);

/// Whether this actor is itself the root of a held hierarchy.
bool rp_root_is_held(const rp_world *world, uint32_t index);

typedef struct rp_standing {
    uint64_t roster;
    bool is_held;
    bool is_root;
} rp_standing;

/// Call these before and after an actor gets another parent, or none.
rp_standing rp_rosters_before_move(const rp_world *world, uint32_t index);
rp_status rp_rosters_after_move(rp_world *world, uint32_t index, rp_standing before);

/// Call before an actor and its descendants die.
void rp_rosters_before_despawn(rp_world *world, uint32_t index);

/// Whether the rosters of a state that was read are whole.
bool rp_rosters_hold(const rp_world *world);
