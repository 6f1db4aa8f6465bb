// The holds of layers, whose assets are read and freed away from the simulation's thread.
#include "assets/state.h"
#include "base/report.h"

rp_hold *rp_hold_create_for_layer(const rp_world *world) {
    rp_hold *hold = rp_hold_create(world);
    if (hold) {
        hold->is_of_layer = true;
    }
    return hold;
}

static bool has_fetched(const rp_hold *hold, rp_coming_asset wanted) {
    for (size_t i = 0; i < hold->kept.count; i++) {
        if (hold->kept.items[i].asset == wanted.asset &&
            hold->kept.items[i].is_linear == wanted.is_linear) {
            return true;
        }
    }
    return false;
}

// Has the lock, and gives it up while it reads. Null if the asset is broken, or if a reload has
// mounted another catalog meanwhile.
static const rp_asset_data *load(rp_hold *hold, const rp_catalog *catalog,
                                 const rp_catalog_entry *entry) {
    rp_assets *assets = hold->view->assets;
    size_t index = (size_t)(entry - catalog->entries.items);
    if (assets->slots[index].data || assets->slots[index].has_failed || !entry->id) {
        return assets->slots[index].data;
    }
    pthread_mutex_unlock(&assets->lock);
    rp_services quiet = rp_services_quiet(&assets->services);
    const rp_asset_data *data = rp_assets_read(assets, &quiet, catalog, entry);
    pthread_mutex_lock(&assets->lock);
    if (assets->catalog != catalog || assets->slots[index].data) {
        rp_asset_release(data);
        return assets->catalog == catalog ? assets->slots[index].data : NULL;
    }
    return assets->slots[index].data = data;
}

static void fetch(rp_hold *hold, const char *text, rp_asset_kind kind, bool is_linear) {
    rp_assets *assets = hold->view->assets;
    rp_address address;
    if (rp_address_read(text, &address) != RP_ADDRESS_FINE) {
        return;
    }
    pthread_mutex_lock(&assets->lock);
    const rp_catalog *catalog = rp_catalog_retain(assets->catalog);
    const rp_catalog_entry *entry = NULL;
    while (assets->catalog == catalog &&
           (entry = rp_catalog_resolve(catalog, address, kind, entry))) {
        rp_hold_add(hold, entry->pack);
        rp_coming_asset loaded = {load(hold, catalog, entry), is_linear};
        if (loaded.asset && !has_fetched(hold, loaded) &&
            RP_ARRAY_PUSH(&hold->allocator, &hold->kept, loaded)) {
            rp_asset_retain(loaded.asset);
        }
    }
    pthread_mutex_unlock(&assets->lock);
    rp_catalog_release(catalog);
}

static void fetch_maps(rp_hold *hold, const rp_material_data *materials, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int slot = 0; slot < RP_MAP_COUNT; slot++) {
            if (materials[i].maps[slot].address) {
                fetch(hold, materials[i].maps[slot].address, RP_ASSET_TEXTURE,
                      !rp_map_is_srgb(slot));
            }
        }
    }
}

void rp_hold_fetch(rp_hold *hold, const char *address) {
    size_t first = hold->kept.count;
    fetch(hold, address, RP_ANY_ASSET, false);
    for (size_t i = first, end = hold->kept.count; i < end; i++) {
        const rp_asset_data *data = hold->kept.items[i].asset;
        if (data->kind == RP_ASSET_MATERIAL) {
            fetch_maps(hold, &data->material, 1);
        } else if (data->kind == RP_ASSET_MODEL) {
            fetch_maps(hold, data->model.materials, data->model.material_count);
        }
    }
}

const rp_coming_asset *rp_hold_fetched(const rp_hold *hold, size_t *count) {
    *count = hold->kept.count;
    return hold->kept.items;
}

// Returns whether the simulation now has no hold on the pack.
static bool drop_pack(rp_hold *hold, size_t pack) {
    rp_asset_view *view = hold->view;
    hold->has[pack] = false;
    view->assets->hold_counts[pack]--;
    if (--view->layer_counts[pack] > 0) {
        return false;
    }
    // After a restore, a frame may find a layer's asset before the layer has been fetched again.
    view->assets->hold_counts[pack] -= view->late->has[pack];
    view->late->has[pack] = false;
    return !view->own->has[pack] && !(view->scene && view->scene->has[pack]);
}

static void take_over_unheld(rp_hold *hold) {
    rp_assets *assets = hold->view->assets;
    for (size_t i = 0; i < assets->catalog->entries.count; i++) {
        rp_asset_slot *slot = &assets->slots[i];
        if (assets->hold_counts[assets->catalog->entries.items[i].pack] > 0) {
            continue;
        }
        if (slot->data &&
            !RP_ARRAY_PUSH(&hold->allocator, &hold->kept, (rp_coming_asset){.asset = slot->data})) {
            rp_asset_release(slot->data);
        }
        *slot = (rp_asset_slot){0};
    }
}

void rp_hold_let_go(rp_hold *hold) {
    if (!hold) {
        return;
    }
    rp_assets *assets = hold->view->assets;
    bool has_lost_pack = false;
    pthread_mutex_lock(&assets->lock);
    for (size_t i = 0; i < assets->catalog->packs.count; i++) {
        has_lost_pack |= hold->has[i] && drop_pack(hold, i);
    }
    if (has_lost_pack) {
        take_over_unheld(hold);
        rp_map_free(&assets->services.allocator, &hold->view->found);
    }
    pthread_mutex_unlock(&assets->lock);
}

void rp_hold_free(rp_hold *hold) {
    if (!hold) {
        return;
    }
    rp_allocator allocator = hold->allocator;
    for (size_t i = 0; i < hold->kept.count; i++) {
        rp_asset_release(hold->kept.items[i].asset);
    }
    RP_ARRAY_FREE(&allocator, &hold->kept);
    rp_free(&allocator, hold);
}
