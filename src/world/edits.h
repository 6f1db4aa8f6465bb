// An author's edits: the difference between two starting states, applied to a game under way.
#pragma once

#include "base/buffer.h"
#include "reprise/component.h"

/// A starting state, from rp_state_write on a world that has loaded its scene and run no tick.
typedef struct rp_authored {
    const rp_buffer *state;
    const rp_world *world; ///< One with the types that the state was written from.
} rp_authored;

/// Tells whether the documents behind a starting state set a field of the actor with this id, or of
/// the resource if the id is empty. It is asked only about a value that changed with its default.
typedef struct rp_author {
    bool (*sets)(void *user, const char *id, const rp_type *type, const rp_field *field);
    void *user;
    bool is_elsewhere; ///< The world has another scene by now, so only resources are edited.
} rp_author;

/// Changes in `world` whatever differs between `before` and `after`: actors, by id, with their
/// parents and components, and resources, each field by field. All else stays, and so does a field
/// of which only the default changed. `after` is of the world's own types, and by `author`. On
/// failure the world has some of the edits.
rp_status rp_world_apply_edits(rp_world *world, rp_authored before, const rp_buffer *after,
                               rp_author author);
