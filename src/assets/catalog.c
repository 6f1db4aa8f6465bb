// Building catalogs, and looking things up in them.
#include "assets/catalog.h"

#include "base/files.h"
#include "base/hash.h"

#include <stdatomic.h>
#include <unistd.h>

static const char *keep(rp_catalog *catalog, const char *text) {
    return rp_arena_text(&catalog->arena, text, strlen(text));
}

rp_catalog *rp_catalog_create(const rp_allocator *allocator, const char *folder) {
    rp_catalog *catalog = RP_NEW(allocator, rp_catalog);
    if (!catalog) {
        return NULL;
    }
    catalog->allocator = *allocator;
    catalog->arena.allocator = &catalog->allocator;
    catalog->lock = -1;
    catalog->project_name = "";
    atomic_init(&catalog->references, 1);
    catalog->folder = keep(catalog, folder);
    if (!catalog->folder) {
        rp_catalog_release(catalog);
        return NULL;
    }
    return catalog;
}

const rp_catalog *rp_catalog_retain(const rp_catalog *catalog) {
    if (catalog) {
        atomic_fetch_add(&((rp_catalog *)catalog)->references, 1);
    }
    return catalog;
}

void rp_catalog_release(const rp_catalog *catalog) {
    rp_catalog *own = (rp_catalog *)catalog;
    if (!own || atomic_fetch_sub(&own->references, 1) != 1) {
        return;
    }
    rp_allocator allocator = own->allocator;
    if (own->lock >= 0) {
        close(own->lock);
    }
    for (size_t i = 0; i < own->packs.count; i++) {
        RP_ARRAY_FREE(&allocator, &own->packs.items[i].dependencies);
    }
    RP_ARRAY_FREE(&allocator, &own->packs);
    RP_ARRAY_FREE(&allocator, &own->entries);
    rp_map_free(&allocator, &own->warnings);
    rp_arena_free(&own->arena);
    rp_free(&allocator, own);
}

uint32_t rp_catalog_add_pack(rp_catalog *catalog, const char *name, bool is_boot) {
    uint32_t index = 0;
    for (; index < catalog->packs.count; index++) {
        if (strcmp(catalog->packs.items[index].name, name) == 0) {
            return index;
        }
    }
    rp_pack pack = {.name = keep(catalog, name), .is_boot = is_boot};
    return pack.name && RP_ARRAY_PUSH(&catalog->allocator, &catalog->packs, pack) ? index
                                                                                  : RP_NO_INDEX;
}

bool rp_catalog_add_dependency(rp_catalog *catalog, uint32_t pack, uint32_t needed) {
    rp_pack *needing = &catalog->packs.items[pack];
    for (size_t i = 0; i < needing->dependencies.count; i++) {
        if (needing->dependencies.items[i] == needed) {
            return true;
        }
    }
    return pack == needed || RP_ARRAY_PUSH(&catalog->allocator, &needing->dependencies, needed);
}

bool rp_catalog_add(rp_catalog *catalog, rp_catalog_entry entry) {
    entry.path = keep(catalog, entry.path);
    entry.source = keep(catalog, entry.source);
    if (entry.resident) {
        entry.resident = rp_arena_copy(&catalog->arena, entry.resident, (size_t)entry.stored_size);
        if (!entry.resident) {
            return false;
        }
    }
    return entry.path && entry.source &&
           RP_ARRAY_PUSH(&catalog->allocator, &catalog->entries, entry);
}

bool rp_catalog_take_rules(rp_catalog *catalog, const rp_catalog *from) {
    size_t count = 0;
    for (size_t i = 0; i < catalog->entries.count; i++) {
        if (!rp_asset_kind_is_rule(catalog->entries.items[i].kind)) {
            catalog->entries.items[count++] = catalog->entries.items[i];
        }
    }
    catalog->entries.count = count;
    for (size_t i = 0; i < from->entries.count; i++) {
        rp_catalog_entry entry = from->entries.items[i];
        if (rp_asset_kind_is_rule(entry.kind)) {
            entry.pack = rp_catalog_add_pack(catalog, from->packs.items[entry.pack].name, false);
            if (entry.pack == RP_NO_INDEX || !rp_catalog_add(catalog, entry)) {
                return false;
            }
        }
    }
    rp_catalog_seal(catalog);
    return true;
}

static int compare_entries(const void *first, const void *second) {
    const rp_catalog_entry *a = first, *b = second;
    int order = strcmp(a->path, b->path);
    return order ? order : RP_COMPARE(a->kind, b->kind);
}

// The pack and the source count, since they decide which addresses find the asset.
static uint64_t hash_names(const rp_catalog *catalog, const rp_catalog_entry *entry) {
    return rp_hash_pair(rp_hash_text(catalog->packs.items[entry->pack].name),
                        rp_hash_text(entry->source));
}

void rp_catalog_seal(rp_catalog *catalog) {
    RP_ARRAY_SORT(&catalog->entries, compare_entries);
    catalog->id = catalog->rules_id = 0;
    for (size_t i = 0; i < catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        uint64_t names = hash_names(catalog, entry);
        catalog->id = rp_hash_pair(catalog->id, rp_hash_pair(names, entry->id));
        if (entry->rules_id) {
            catalog->rules_id =
                rp_hash_pair(catalog->rules_id, rp_hash_pair(names, entry->rules_id));
        }
    }
}

const char *rp_asset_kind_name(rp_asset_kind kind) {
    static const char *const names[RP_ASSET_KIND_COUNT + 1] = {
        [RP_ASSET_MODEL] = "model",     [RP_ASSET_MATERIAL] = "material",
        [RP_ASSET_TEXTURE] = "texture", [RP_ASSET_SOUND] = "sound",
        [RP_ASSET_FONT] = "font",       [RP_ASSET_GRAPH] = "graph",
        [RP_ASSET_SCENE] = "scene",     [RP_ASSET_FILE] = "file",
        [RP_ANY_ASSET] = "asset",
    };
    return names[kind];
}

size_t rp_catalog_search(const rp_catalog *catalog, const char *path, size_t length) {
    size_t low = 0;
    for (size_t high = catalog->entries.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(catalog->entries.items[middle].path, path, length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Null unless the entry at `index` has this very path.
static const rp_catalog_entry *entry_with(const rp_catalog *catalog, size_t index, const char *path,
                                          size_t length) {
    const rp_catalog_entry *entry =
        index < catalog->entries.count ? &catalog->entries.items[index] : NULL;
    return entry && strncmp(entry->path, path, length) == 0 && !entry->path[length] ? entry : NULL;
}

const rp_catalog_entry *rp_catalog_find(const rp_catalog *catalog, const char *path,
                                        rp_asset_kind kind) {
    size_t length = strlen(path);
    const rp_catalog_entry *entry;
    for (size_t i = rp_catalog_search(catalog, path, length);
         (entry = entry_with(catalog, i, path, length)) && entry->kind != kind; i++) {
    }
    return entry;
}

// `ending` is what the address has after the entry's path.
static bool answers(const rp_catalog *catalog, const rp_catalog_entry *entry, rp_address address,
                    const char *ending) {
    const char *pack = catalog->packs.items[entry->pack].name;
    if (address.pack &&
        (strncmp(pack, address.pack, address.pack_length) != 0 || pack[address.pack_length])) {
        return false;
    }
    return !ending[0] || strcmp(rp_path_name(entry->source), rp_path_name(address.path)) == 0 ||
           (entry->kind == RP_ASSET_MODEL && strcmp(ending, ".model.json") == 0);
}

const rp_catalog_entry *rp_catalog_resolve(const rp_catalog *catalog, rp_address address,
                                           rp_asset_kind kind, const rp_catalog_entry *after) {
    const char *name = rp_path_name(address.path);
    for (const char *ending = name + strlen(name); ending > name; ending--) {
        if (*ending != '\0' && *ending != '.') {
            continue;
        }
        size_t length = (size_t)(ending - address.path);
        const rp_catalog_entry *entry;
        for (size_t i = rp_catalog_search(catalog, address.path, length);
             (entry = entry_with(catalog, i, address.path, length)); i++) {
            bool is_of_kind =
                kind == RP_ANY_ASSET ? rp_asset_kind_has_address(entry->kind) : entry->kind == kind;
            if (!after && is_of_kind && answers(catalog, entry, address, ending)) {
                return entry;
            }
            after = after == entry ? NULL : after;
        }
    }
    return NULL;
}

bool rp_catalog_has_same_packs(const rp_catalog *a, const rp_catalog *b) {
    bool is_same = a->packs.count == b->packs.count;
    for (size_t i = 0; is_same && i < a->packs.count; i++) {
        const rp_pack *first = &a->packs.items[i], *second = &b->packs.items[i];
        is_same = strcmp(first->name, second->name) == 0 && first->is_boot == second->is_boot;
    }
    return is_same;
}
