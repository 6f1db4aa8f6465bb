// Finding where two worlds differ, down to the field.
#pragma once

#include "reprise/world.h"

/// The texts last only for the callback.
typedef struct rp_difference {
    const char *subject; ///< `actor "crate"`, `entity 5:1`, `swarm`, `resource` or `state`.
    const char *type;    ///< Null if the subject itself is in only one world.
    const char *field;   ///< Null if the component is in only one world.
    const char *values[2];
} rp_difference;

/// Calls `found` for each difference in simulation state, until it returns false. What a game
/// would recognise comes first: actors in order of handle, other entities and resources, and only
/// then the engine's own records. Actors are matched by uid, and types and fields by name.
rp_status rp_world_diff(const rp_world *a, const rp_world *b,
                        bool (*found)(void *context, const rp_difference *difference),
                        void *context);

/// The same for worlds of two versions of a game, `b` being the later. It leaves out the types and
/// fields that only one has, and row order, and follows renaming and retyping.
rp_status rp_world_diff_shared(const rp_world *a, const rp_world *b,
                               bool (*found)(void *context, const rp_difference *difference),
                               void *context);

/// Whether that finds anything, or fails.
bool rp_world_shared_fields_differ(const rp_world *a, const rp_world *b);

/// Whether `b` has all of the simulation types of `a` as they are, so that equal values of those
/// give equal hashes.
bool rp_world_keeps_layouts(const rp_world *a, const rp_world *b);
