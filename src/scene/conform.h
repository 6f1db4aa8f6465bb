// Making a world that no tick has changed follow an edit of its scene, at the cost of the edit.
#pragma once

#include "scene/decode.h"

typedef struct rp_conforming {
    /// A scene with the whole of its root, but only those of its actors that are new or changed.
    const char *text;
    size_t size;
    /// The actors that the changed and the removed ones were, those inside instances included.
    const rp_entity *replaced;
    size_t replaced_count;
    /// If the root has changed: the resources as they were before any scene. Else it has no items.
    rp_value_set resources;
    const rp_scene_checks *checks;
} rp_conforming;

/// Leaves the world as a load of the edited scene would, but for handles and the order of siblings.
/// An actor whose id stays keeps its handle, so no other actor needs a change. None of those may
/// name a removed one.
///
/// An edit with an error gives RP_BAD_INPUT, and the world is as it was. RP_REFUSED, unreported,
/// means the same for a valid edit that gives an id another uid, which takes a whole load. After
/// any other failure the world may be in between.
rp_status rp_scene_conform(rp_world *world, const rp_conforming *edit);
