// Strings, asset references and lists: the variable-length values that components can hold.
//
// Each is a handle to unchanging content that the world owns. Copy handles freely. Equal content
// has an equal handle, in any world, and the zero handle is empty. The world reclaims content that
// no component and no checkpoint refers to at the end of a tick, so keep handles in fields.
#pragma once

#include "reprise/base.h"

typedef struct rp_string {
    uint64_t key;
} rp_string;

/// Names an asset by its `asset://` address.
typedef struct rp_asset {
    uint64_t key;
} rp_asset;

typedef struct rp_list {
    uint64_t key;
} rp_list;

/// Names an actor by its uid, so it outlasts the actor's unloading, which a handle does not. Zero
/// names none.
typedef struct rp_reference {
    uint64_t uid;
} rp_reference;

/// Names none if `actor` is null, dead or no actor.
RP_API rp_reference rp_reference_make(const rp_world *world, rp_entity actor);

/// The actor, or null while it is not loaded and once it is despawned.
RP_API rp_entity rp_reference_resolve(const rp_world *world, rp_reference reference);

/// Copies UTF-8 `text` into the world. Empty if `text` is null or memory ran out.
RP_API rp_string rp_string_make(rp_world *world, const char *text);
RP_API rp_string rp_string_format(rp_world *world, const char *format, ...) RP_PRINTF(2, 3);

/// Never null. Valid until the end of the tick.
RP_API const char *rp_string_text(const rp_world *world, rp_string string);

static inline bool rp_string_equals(rp_string a, rp_string b) {
    return a.key == b.key;
}

RP_API rp_asset rp_asset_make(rp_world *world, const char *address);

/// Never null. Valid until the end of the tick.
RP_API const char *rp_asset_address(const rp_world *world, rp_asset asset);

/// Copies `count` items, of the kind that the field declares, into a list.
RP_API rp_list rp_list_make(rp_world *world, const void *items, size_t count, size_t item_size);

/// The items, valid until the end of the tick, and through `count` how many there are.
RP_API const void *rp_list_items(const rp_world *world, rp_list list, size_t item_size,
                                 size_t *count);

/// A list in which `removed` items from `index` on are replaced by `added` new ones. An index or
/// a count past the end means the end. This copies the list, so build long ones with
/// rp_list_make.
RP_API rp_list rp_list_splice(rp_world *world, rp_list list, size_t item_size, size_t index,
                              size_t removed, const void *items, size_t added);

/// `self->targets = RP_LIST_APPEND(world, self->targets, rp_entity, &enemy);`
#define RP_LIST_APPEND(world, list, T, item) \
    rp_list_splice(world, list, sizeof(T), SIZE_MAX, 0, (const T *){item}, 1)
#define RP_LIST_REMOVE(world, list, T, index) \
    rp_list_splice(world, list, sizeof(T), index, 1, NULL, 0)
#define RP_LIST_ITEMS(world, list, T, count) \
    ((const T *)rp_list_items(world, list, sizeof(T), count))

/// Reclaims unused content now. Only a program that uses a world with no tick needs to call this.
RP_API rp_status rp_world_reclaim(rp_world *world);
