// Prefabs as the world keeps them: flat lists of parts, with all nesting and merging done.
#pragma once

#include "base/text.h"
#include "reprise/prefab.h"
#include "world/references.h"

enum {
    RP_MAX_PREFAB_PARTS = 1 << 16,
    RP_MAX_PARTS_IN_ALL = 1 << 20,
    RP_MAX_INNER_ID = 1023, ///< Bytes, with the instance's id and the slash.
};

/// No handle has this generation. In a part's values it marks a reference to the part whose number
/// is the index less one. A field of the kind reference holds the same, as a word.
#define RP_PART_GENERATION UINT32_MAX

typedef struct rp_prefab_part {
    const char *id; ///< Within the instance. Empty for the root.
    const char *name;
    const char *parent_joint;      ///< Empty for none.
    const rp_archetype *archetype; ///< The part's own, under the name of the one that it came from.
    rp_transform transform;
    uint32_t parent;
    rp_domain domain;
    bool active, refers_to_parts;
} rp_prefab_part;

typedef struct rp_prefab {
    const char *name;
    const rp_prefab_part *parts;        ///< The root first, and each after its parent.
    const rp_prefab_part *const *by_id; ///< All but the root.
    uint32_t part_count;
    size_t longest_id;
} rp_prefab;

/// Null if there is none.
const rp_prefab *rp_prefab_find(const rp_world *world, const char *name);

/// As rp_prefab_define, with problems reported at `place`.
rp_status rp_prefab_define_at(rp_world *world, const char *name, rp_entity root, rp_place place);

/// The inner actor with the first `length` bytes of `id` for its id. Null if there is none.
const rp_prefab_part *rp_prefab_find_part(const rp_prefab *prefab, const char *id, size_t length);

/// What to do about an unknown prefab or inner actor, to end a message with. Start `suggestion`
/// with its name.
const char *rp_prefab_hint(const rp_world *world, rp_suggestion *suggestion);
const char *rp_prefab_part_hint(const rp_prefab *prefab, rp_suggestion *suggestion);

/// The uid of an inner actor. It is the same whether it is derived in one step or through the
/// nested instances on the way. Never 0.
uint64_t rp_prefab_inner_uid(uint64_t instance_uid, const char *inner);

/// Turns the references to parts, in a new instance whose actors these are, into handles.
rp_status rp_prefab_bind(rp_world *world, const rp_prefab *prefab, const rp_entity *actors);
