// The home of every actor of a scene document: the base, or a cell. It is found from the text, with
// no actor spawned and no component known, so the cook, `reprise check` and an editor agree on it.
#pragma once

#include "base/map.h"
#include "scene/partition.h"
#include "world/prefabs.h"

/// An item of "actors". The inner actors of an instance have none.
typedef struct rp_dweller {
    uint64_t uid;
    const rp_prefab *prefab; ///< Null unless it is an instance of a known one.
    rp_placement placement;  ///< Its own. That of a root has the pins of all its hierarchy.
    uint32_t offset;         ///< In the document.
    uint32_t root;           ///< The index of its hierarchy's.
    uint32_t part;           ///< RP_BASE_PART, or 1 more than the index of its cell.
    bool states_uid;
} rp_dweller;

#define RP_BASE_PART 0

typedef struct rp_homes {
    rp_json_document *document;
    const rp_json *actors;
    rp_partition partition;
    RP_ARRAY(rp_dweller) dwellers; ///< In file order.
    RP_ARRAY(rp_home) cells;       ///< The occupied ones, by level, and then along X, Y and Z.
    rp_map by_id;
} rp_homes;

/// Reads the partition of a document that has just been opened as RP_JSON_STREAMED("actors").
/// Returns whether it has one that is enabled. Either way, `homes` then needs freeing.
bool rp_homes_begin(rp_homes *homes, rp_json_document *document);

/// Reads the actors. `world` has the project's prefabs. Whatever keeps an actor from having a home
/// is an error in the document, and the result is whether that is still valid.
bool rp_homes_find(rp_homes *homes, const rp_world *world);

void rp_homes_free(rp_homes *homes);

/// The item that an id names, or the instance that it is inside. In that case `*inner` is the id
/// within the instance, and otherwise null. Null if the scene has no such actor.
const rp_dweller *rp_homes_look_up(const rp_homes *homes, const char *id, const char **inner);

/// Parses an item again. It lasts until the next call. Null on failure, which is noted.
const rp_json *rp_homes_item(const rp_homes *homes, uint32_t index);

/// For sorting values of rp_home as `cells` has them.
int rp_compare_homes(const void *first, const void *second);
