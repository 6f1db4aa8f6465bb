// The life of a store, and what it has in memory.
#include "assets/pack.h"
#include "assets/state.h"
#include "base/hash.h"
#include "base/report.h"
#include "world/engine.h"

rp_assets *rp_assets_create(const rp_services *services) {
    static const rp_built_in_asset none[] = {{0}};
    rp_assets *assets = RP_NEW(&services->allocator, rp_assets);
    const rp_catalog *empty = assets ? rp_catalog_create(&services->allocator, "") : NULL;
    if (!empty) {
        rp_free(&services->allocator, assets);
        rp_report_out_of_memory(services);
        return NULL;
    }
    *assets = (rp_assets){.services = *services, .built_in = none, .catalog = empty};
    pthread_mutex_init(&assets->lock, NULL);
    return assets;
}

static void unmount(rp_assets *assets) {
    for (size_t i = 0; i < assets->catalog->entries.count; i++) {
        rp_asset_release(assets->slots[i].data);
    }
    rp_free(&assets->services.allocator, assets->slots);
    rp_free(&assets->services.allocator, assets->hold_counts);
    rp_catalog_release(assets->catalog);
}

void rp_assets_destroy(rp_assets *assets) {
    if (!assets) {
        return;
    }
    rp_allocator allocator = assets->services.allocator;
    unmount(assets);
    for (size_t i = 0; i < assets->added.capacity; i++) {
        rp_asset_release(assets->added.entries[i].value);
    }
    rp_map_free(&allocator, &assets->added);
    rp_map_free(&allocator, &assets->warned);
    pthread_mutex_destroy(&assets->lock);
    rp_free(&allocator, assets);
}

void rp_assets_declare_built_in(rp_assets *assets, const rp_built_in_asset *built_in) {
    assets->built_in = built_in;
}

// The revision follows from the contents, so that it also tells two stores apart.
static void revise(rp_assets *assets, const char *name, uint64_t id) {
    assets->revision = rp_hash_pair(assets->revision, rp_hash_pair(rp_hash_text(name), id));
    for (rp_asset_view *view = assets->views; view; view = view->next) {
        rp_map_free(&assets->services.allocator, &view->found);
    }
}

rp_status rp_assets_add(rp_assets *assets, const char *address, const rp_asset_data *asset) {
    const rp_services *services = &assets->services;
    rp_buffer cooked = {.allocator = &services->allocator};
    rp_asset_encode(asset, &cooked);
    const rp_asset_data *copy =
        cooked.failed ? NULL
                      : rp_asset_decode(services, asset->kind,
                                        (rp_bytes){cooked.bytes, cooked.size}, address);
    bool has_failed = cooked.failed;
    rp_buffer_free(&cooked);
    if (!copy) {
        return has_failed ? rp_report_out_of_memory(services) : RP_BAD_INPUT;
    }
    uint64_t key = rp_found_key(rp_value_key(address, strlen(address)), asset->kind);
    pthread_mutex_lock(&assets->lock);
    const rp_asset_data *old = rp_map_get(&assets->added, key);
    bool is_put = rp_map_put(&services->allocator, &assets->added, key, (void *)copy);
    revise(assets, address, copy->id);
    pthread_mutex_unlock(&assets->lock);
    rp_asset_release(is_put ? old : copy);
    return is_put ? RP_OK : rp_report_out_of_memory(services);
}

// The entry of `catalog` that is the same asset as a loaded one of `from`. Or null.
static const rp_catalog_entry *find_same(const rp_catalog *catalog, const rp_assets *from,
                                         size_t index) {
    const rp_catalog_entry *old = &from->catalog->entries.items[index];
    const rp_catalog_entry *entry =
        from->slots[index].data ? rp_catalog_find(catalog, old->path, old->kind) : NULL;
    return entry && entry->id == old->id ? entry : NULL;
}

static void share(rp_asset_slot *slot, const rp_asset_data *data) {
    if (!slot->data) {
        rp_asset_retain(data);
        slot->data = data;
    }
}

rp_status rp_assets_mount(rp_assets *assets, const rp_catalog *catalog) {
    assert(!assets->views || rp_catalog_has_same_packs(assets->catalog, catalog));
    const rp_allocator *allocator = &assets->services.allocator;
    rp_asset_slot *slots = rp_allocate_zeroed(allocator, catalog->entries.count, sizeof *slots);
    uint32_t *counts = rp_allocate_zeroed(allocator, catalog->packs.count, sizeof *counts);
    if (!slots || !counts) {
        rp_free(allocator, slots);
        rp_free(allocator, counts);
        return rp_report_out_of_memory(&assets->services);
    }
    pthread_mutex_lock(&assets->lock);
    if (assets->views) {
        rp_copy(counts, assets->hold_counts, catalog->packs.count * sizeof *counts);
    }
    for (size_t i = 0; i < assets->catalog->entries.count; i++) {
        const rp_catalog_entry *same = find_same(catalog, assets, i);
        if (same && counts[same->pack] > 0) {
            share(&slots[same - catalog->entries.items], assets->slots[i].data);
        }
    }
    rp_catalog_retain(catalog);
    unmount(assets);
    assets->catalog = catalog;
    assets->slots = slots;
    assets->hold_counts = counts;
    revise(assets, "", catalog->id);
    pthread_mutex_unlock(&assets->lock);
    return RP_OK;
}

void rp_assets_carry(const rp_world *from, const rp_world *to) {
    const rp_assets *old = rp_asset_view_of(from)->assets;
    rp_asset_view *view = rp_asset_view_of(to);
    rp_assets *assets = view->assets;
    pthread_mutex_lock(&assets->lock);
    for (size_t i = 0; i < old->catalog->entries.count; i++) {
        const rp_catalog_entry *same = find_same(assets->catalog, old, i);
        if (same) {
            rp_asset_view_need(view, same->pack);
            share(&assets->slots[same - assets->catalog->entries.items], old->slots[i].data);
        }
    }
    pthread_mutex_unlock(&assets->lock);
}

uint64_t rp_assets_revision(const rp_world *world) {
    const rp_asset_view *view = rp_asset_view_of(world);
    return view ? view->assets->revision : 0;
}

typedef struct loading {
    const rp_services *services;
    const rp_catalog_entry *entry;
} loading;

// The game goes on without the asset, so what would be an error elsewhere is a warning.
static void warn_of_pack(void *user, const rp_diagnostic *diagnostic) {
    const loading *state = user;
    rp_report_warning(state->services, diagnostic->code, diagnostic->place,
                      "%s; a stand-in is used for %s", diagnostic->message, state->entry->source);
}

const rp_asset_data *rp_assets_read(const rp_assets *assets, const rp_services *services,
                                    const rp_catalog *catalog, const rp_catalog_entry *entry) {
    rp_services reading = assets->services;
    reading.reporter = (rp_reporter){.report = warn_of_pack, .user = &(loading){services, entry}};
    rp_buffer cooked = {.allocator = &reading.allocator};
    const rp_asset_data *data = NULL;
    if (rp_pack_read(&reading, catalog, entry, &cooked) == RP_OK) {
        reading.reporter = services->reporter;
        data = rp_asset_decode(&reading, entry->kind, (rp_bytes){cooked.bytes, cooked.size},
                               entry->source);
    }
    rp_buffer_free(&cooked);
    return data;
}

const rp_asset_data *rp_assets_load(rp_assets *assets, const rp_services *services,
                                    const rp_catalog_entry *entry) {
    rp_asset_slot *slot = &assets->slots[entry - assets->catalog->entries.items];
    // The cook has warned of a broken source.
    if (slot->data || slot->has_failed || !entry->id) {
        return slot->data;
    }
    slot->data = rp_assets_read(assets, services, assets->catalog, entry);
    slot->has_failed = !slot->data;
    return slot->data;
}

static bool is_preloaded(const rp_assets *assets, size_t index) {
    const rp_catalog_entry *entry = &assets->catalog->entries.items[index];
    return entry->id && rp_asset_kind_has_address(entry->kind) &&
           assets->hold_counts[entry->pack] > 0;
}

bool rp_assets_preload_step(const rp_world *world, rp_preload *preload) {
    const rp_asset_view *view = rp_asset_view_of(world);
    if (!view) {
        return false;
    }
    rp_assets *assets = view->assets;
    pthread_mutex_lock(&assets->lock);
    size_t count = assets->catalog->entries.count;
    for (size_t i = 0; preload->next == 0 && i < count; i++) {
        preload->total += is_preloaded(assets, i);
    }
    while (preload->next < count && !is_preloaded(assets, preload->next)) {
        preload->next++;
    }
    if (preload->next < count) {
        rp_assets_load(assets, rp_world_services(world),
                       &assets->catalog->entries.items[preload->next++]);
        preload->done++;
    }
    // What is held may have changed since the first step.
    preload->total = preload->next < count ? RP_MAX(preload->total, preload->done) : preload->done;
    pthread_mutex_unlock(&assets->lock);
    return preload->done < preload->total;
}

const rp_asset_data *rp_assets_next_loaded(const rp_world *world, size_t *cursor) {
    const rp_asset_view *view = rp_asset_view_of(world);
    if (!view) {
        return NULL;
    }
    rp_assets *assets = view->assets;
    const rp_asset_data *data = NULL;
    pthread_mutex_lock(&assets->lock);
    while (!data && *cursor < assets->catalog->entries.count) {
        data = assets->slots[(*cursor)++].data;
    }
    pthread_mutex_unlock(&assets->lock);
    return data;
}
