// A catalog: a project's packs, and the one pack that owns each asset. Whoever builds one seals it,
// after which it never changes and any thread may read it.
#pragma once

#include "assets/address.h"
#include "assets/data.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"

/// The name of its file in a folder of packs.
#define RP_CATALOG_FILE "catalog"

typedef struct rp_pack {
    const char *name;
    uint64_t id; ///< Of its contents. 0 in the cook's cache, where each asset has its own file.
    bool is_boot;
    RP_ARRAY(uint32_t) dependencies;
} rp_pack;

/// What follows an entry's block in its file. All zero if nothing does. assets/annex.h reads it.
typedef struct rp_annex {
    uint64_t id, size;
    uint32_t slot_count;
} rp_annex;

typedef struct rp_catalog_entry {
    const char *path;   ///< As in an address. For a scene or a plain file, the same as `source`.
    const char *source; ///< The path, in the project, of the file that it was cooked from.
    rp_asset_kind kind;
    uint32_t pack;
    uint64_t id;          ///< Of its cooked bytes and its annex. 0 if its source is broken.
    uint64_t rules_id;    ///< Of what a simulation can read of it. 0 if that is nothing.
    uint64_t offset;      ///< Of its block in its file.
    uint64_t stored_size; ///< With the annex.
    rp_annex annex;
    const void *resident; ///< The block itself, if it could not be written to a file.
} rp_catalog_entry;

typedef struct rp_catalog {
    const char *folder; ///< That has its files.
    RP_ARRAY(rp_pack) packs;
    RP_ARRAY(rp_catalog_entry) entries; ///< By path, and then by kind.
    uint64_t id, rules_id;              ///< Of all its entries. The second is 0 if none has one.

    // These two are of the whole project, for a folder of packs that stands in for it.
    const char *project_name;
    uint64_t project_rules_hash;

    rp_map warnings; ///< Hashes of those that its cook met about the layout and what is left out.
    int lock;        ///< A descriptor that keeps its files from being swept, or -1. Closed with it.
    rp_allocator allocator;
    rp_arena arena;
    _Atomic size_t references;
} rp_catalog;

/// An empty one with one reference. Null if memory ran out.
rp_catalog *rp_catalog_create(const rp_allocator *allocator, const char *folder);

/// Both are safe on any thread, and ignore null. The first returns its argument.
const rp_catalog *rp_catalog_retain(const rp_catalog *catalog);
void rp_catalog_release(const rp_catalog *catalog);

// Building. Everything is copied, and false or RP_NO_INDEX means that memory ran out.

/// The index of the pack with this name, which is added if there is none.
uint32_t rp_catalog_add_pack(rp_catalog *catalog, const char *name, bool is_boot);
bool rp_catalog_add_dependency(rp_catalog *catalog, uint32_t pack, uint32_t needed);
bool rp_catalog_add(rp_catalog *catalog, rp_catalog_entry entry);

/// Replaces the models and graphs with those of `from`, and seals the catalog.
bool rp_catalog_take_rules(rp_catalog *catalog, const rp_catalog *from);

void rp_catalog_seal(rp_catalog *catalog);

// Reading.

/// Stands for every kind that an address can name.
#define RP_ANY_ASSET RP_ASSET_KIND_COUNT

static inline bool rp_asset_kind_has_address(rp_asset_kind kind) {
    return kind != RP_ASSET_SCENE && kind != RP_ASSET_FILE;
}

/// Whether simulations read assets of this kind.
static inline bool rp_asset_kind_is_rule(rp_asset_kind kind) {
    return kind == RP_ASSET_MODEL || kind == RP_ASSET_GRAPH;
}

/// "model", for messages.
const char *rp_asset_kind_name(rp_asset_kind kind);

/// The index of the first entry whose path is not before the `length` characters at `path`.
size_t rp_catalog_search(const rp_catalog *catalog, const char *path, size_t length);

/// Null if there is none.
const rp_catalog_entry *rp_catalog_find(const rp_catalog *catalog, const char *path,
                                        rp_asset_kind kind);

/// The next entry after `after`, which starts as null, that an address stands for. The path may end
/// as the entry's source does, or in ".model.json".
const rp_catalog_entry *rp_catalog_resolve(const rp_catalog *catalog, rp_address address,
                                           rp_asset_kind kind, const rp_catalog_entry *after);

bool rp_catalog_has_same_packs(const rp_catalog *a, const rp_catalog *b);

// catalog_file.c

rp_status rp_catalog_write(const rp_services *services, const rp_catalog *catalog,
                           const char *path);

/// A sealed catalog whose files are beside `path`. Null on failure.
rp_catalog *rp_catalog_read(const rp_services *services, const char *path);

/// Whether `folder` has a catalog, and so is a folder of packs.
bool rp_catalog_is_in(const rp_services *services, const char *folder);
