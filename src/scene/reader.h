// What reading a plain actor shares with reading an instance of a prefab.
#pragma once

#include "scene/partition.h"
#include "scene/plan.h"

typedef struct rp_scene_reader {
    rp_scene_plan *plan;
    rp_decoder *decoder;
    rp_json_document *document;
    const rp_archetype *last_archetype;
    const rp_type *placeholder;
    rp_partition partition; ///< With no levels in a piece of a scene, whose grids are unknown.
    RP_ARRAY(const rp_json *) overrides; ///< Of the instance being read, by part.
} rp_scene_reader;

/// Tools write null for "none".
static inline const rp_json *rp_json_unless_null(const rp_json *value) {
    return value && value->type != RP_JSON_NULL ? value : NULL;
}

static inline const rp_json *rp_json_find_given(const rp_json *object, const char *key) {
    return rp_json_unless_null(rp_json_find(object, key));
}

// read.c

/// Sets the parts that `value`, which may be null, has.
void rp_scene_read_transform(rp_json_document *document, const rp_json *value,
                             rp_transform *transform);

/// Adds an actor to the plan, to be filled in. Null if memory ran out.
rp_planned_actor *rp_scene_plan_actor(rp_scene_reader *from);

/// Reads what an actor and an override of one can both set, over what `actor` has so far. `found`
/// is by rp_actor_keys.
void rp_scene_read_settings(rp_scene_reader *from, const rp_json *const *found,
                            rp_planned_actor *actor);

// read_instance.c

/// The prefab that an actor's "prefab" names. Otherwise null, with a problem noted.
const rp_prefab *rp_scene_find_prefab(rp_scene_reader *from, const rp_json *value);

/// Makes the actor that was planned last, which has its id and parent, the root of an instance, and
/// plans the inner actors.
void rp_scene_read_instance(rp_scene_reader *from, const rp_json *const *found,
                            const rp_prefab *prefab);
