// Which fields a project's documents set. A loaded world cannot tell that of a value that is also
// the default.
#pragma once

#include "base/map.h"
#include "reprise/component.h"

/// Fill in the first three. The files are read at the first question, and report nothing.
typedef struct rp_stated_fields {
    const rp_world *world;
    const char *project, *scene; ///< Paths. Either may be null.
    bool is_read, is_incomplete; ///< It is incomplete if memory ran out.
    rp_map keys;
} rp_stated_fields;

/// Whether the scene, or a prefab, archetype or config behind it, sets this field of the actor with
/// this id. An empty id stands for the resource. `stated` is an rp_stated_fields.
bool rp_field_is_stated(void *stated, const char *id, const rp_type *type, const rp_field *field);

void rp_stated_fields_free(rp_stated_fields *stated);
