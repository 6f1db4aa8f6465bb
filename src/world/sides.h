// The actors of one machine's side of a match, which live on top of the shared world.
//
// In the shared world they lie dormant, the same on every machine. A machine wakes its own in a
// world that it is going to throw away, and remembers what became of their components for the next
// time. So nothing that they do can reach the shared world.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "reprise/actor.h"
#include "reprise/checkpoint.h"

enum {
    RP_SIDE_CLIENT = 1 << RP_DOMAIN_CLIENT,
    RP_SIDE_SERVER = 1 << RP_DOMAIN_SERVER,
};

static inline bool rp_sides_include(uint32_t sides, rp_domain domain) {
    return (unsigned)domain <= RP_DOMAIN_SERVER && sides >> domain & 1;
}

typedef struct rp_side_actor {
    rp_entity entity;
    uint64_t uid;
    bool is_on; ///< Its own switch.
    size_t first, count;
} rp_side_actor;

typedef struct rp_side_value {
    struct rp_type_info *type;
    size_t offset;
} rp_side_value;

/// A side's actors at one moment, by the indexes of their handles.
typedef struct rp_side_snapshot {
    RP_ARRAY(rp_side_actor) actors;
    RP_ARRAY(rp_side_value) values;
    rp_buffer bytes;
} rp_side_snapshot;

/// Zeroed, it remembers nothing.
typedef struct rp_side {
    rp_side_snapshot found; ///< As the shared world had them when they were last woken.
    rp_side_snapshot left;  ///< As they were when they were last laid to rest.
    rp_side_snapshot fresh;
    RP_ARRAY(uint64_t) given_up; ///< By uid: those that it despawned, or that faulted.
    rp_checkpoint *texts;        ///< Keeps the strings and lists of `left` alive.
} rp_side;

/// In a shared world: whether an actor, alive or dying, or an ancestor is of the client's or the
/// server's domain, and whether of one that is not awake.
bool rp_actor_is_of_side(const rp_world *world, rp_entity actor);
bool rp_actor_is_dormant(const rp_world *world, rp_entity actor);

/// Whether there is any actor of these sides, dormant or awake.
bool rp_world_has_sides(const rp_world *world, uint32_t sides);

/// Wakes them as they were left, but for the fields that shared code has changed since.
rp_status rp_side_wake(rp_side *side, rp_world *world, uint32_t sides);

/// Remembers them, if they are awake. The world must then be restored.
rp_status rp_side_leave(rp_side *side, rp_world *world);

/// Says whose hook is running, or with null that none is. Returns what was said before.
const rp_entity *rp_world_set_acting(rp_world *world, const rp_entity *acting);

/// Whether that is an actor of a side that is awake.
bool rp_side_is_acting(const rp_world *world);

/// If the actor is of the side that is awake, keeps it switched off from the next waking on, and
/// says so.
bool rp_side_give_up(const rp_world *world, rp_entity actor);

void rp_side_free(rp_side *side, const rp_allocator *allocator);
