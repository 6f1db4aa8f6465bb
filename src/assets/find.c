// From addresses to assets.
#include "assets/state.h"
#include "base/report.h"
#include "world/engine.h"

// What an address stands for. If any kind was asked for, there may be more entries after this one.
typedef struct meaning {
    bool is_built_in;
    const rp_asset_data *added;
    const rp_catalog_entry *entry;
    rp_address address;
} meaning;

static uint64_t key_of(const char *address) {
    return rp_value_key(address, strlen(address));
}

static meaning look_up(const rp_assets *assets, const char *address, rp_asset_kind kind) {
    meaning found = {0};
    for (rp_asset_kind each = 0; !found.added && each < RP_ASSET_KIND_COUNT; each++) {
        if (kind == each || kind == RP_ANY_ASSET) {
            found.added = rp_map_get(&assets->added, rp_found_key(key_of(address), each));
        }
    }
    for (const rp_built_in_asset *each = assets->built_in; each->address; each++) {
        found.is_built_in |=
            (kind == each->kind || kind == RP_ANY_ASSET) && strcmp(each->address, address) == 0;
    }
    if (!found.added && rp_address_read(address, &found.address) == RP_ADDRESS_FINE) {
        found.entry = rp_catalog_resolve(assets->catalog, found.address, kind, NULL);
    }
    return found;
}

static bool exists(meaning found) {
    return found.is_built_in || found.added || found.entry;
}

// True the first time that it is asked about an address.
static bool take_warning(rp_assets *assets, const char *address) {
    return !rp_map_get(&assets->warned, key_of(address)) &&
           rp_map_put(&assets->services.allocator, &assets->warned, key_of(address), assets);
}

RP_NOINLINE static const rp_asset_data *find_anew(const rp_world *world, rp_asset_view *view,
                                                  const char *address, rp_asset_kind kind) {
    rp_assets *assets = view->assets;
    const rp_services *services = rp_world_services(world);
    pthread_mutex_lock(&assets->lock);
    meaning found = look_up(assets, address, kind);
    const rp_asset_data *data = found.added;
    if (found.entry) {
        rp_asset_view_need(view, found.entry->pack);
        data = rp_assets_load(assets, services, found.entry);
    } else if (!exists(found) && take_warning(assets, address)) {
        rp_asset_problem problem;
        rp_assets_explain(assets, address, kind, &problem);
        rp_report_warning(services, problem.code, RP_NOWHERE, "%s", problem.message);
    }
    // If there is no room for this, the next search is only slower.
    rp_map_put(&assets->services.allocator, &view->found, rp_found_key(key_of(address), kind),
               data ? (void *)data : view);
    pthread_mutex_unlock(&assets->lock);
    return data;
}

// `address` is null if the world has its text.
static inline const rp_asset_data *find(const rp_world *world, uint64_t key, const char *address,
                                        rp_asset_kind kind) {
    rp_asset_view *view = key ? rp_asset_view_of(world) : NULL;
    const void *found = view ? rp_map_get(&view->found, rp_found_key(key, kind)) : NULL;
    if (RP_UNLIKELY(view && !found)) {
        address = address ? address : rp_asset_address(world, (rp_asset){key});
        return address[0] ? find_anew(world, view, address, kind) : NULL;
    }
    return found == view ? NULL : found;
}

const rp_asset_data *rp_assets_find(const rp_world *world, rp_asset asset, rp_asset_kind kind) {
    return find(world, asset.key, NULL, kind);
}

const rp_asset_data *rp_assets_find_address(const rp_world *world, const char *address,
                                            rp_asset_kind kind) {
    return find(world, address ? key_of(address) : 0, address, kind);
}

// Needs the lock.
static bool check(rp_assets *assets, const char *address, rp_asset_kind kind,
                  rp_asset_problem *problem) {
    if (exists(look_up(assets, address, kind))) {
        return true;
    }
    take_warning(assets, address);
    rp_assets_explain(assets, address, kind, problem);
    return false;
}

bool rp_assets_refer(const rp_world *world, rp_hold *hold, const char *address,
                     rp_asset_problem *problem) {
    rp_asset_view *view = rp_asset_view_of(world);
    if (!view) {
        return true;
    }
    rp_assets *assets = view->assets;
    pthread_mutex_lock(&assets->lock);
    meaning found = look_up(assets, address, RP_ANY_ASSET);
    for (const rp_catalog_entry *entry = found.entry; entry;
         entry = rp_catalog_resolve(assets->catalog, found.address, RP_ANY_ASSET, entry)) {
        rp_hold_add(hold ? hold : view->own, entry->pack);
    }
    bool is_fine = exists(found) || check(assets, address, RP_ANY_ASSET, problem);
    pthread_mutex_unlock(&assets->lock);
    return is_fine;
}

bool rp_assets_check(const rp_world *world, const char *address, rp_asset_kind kind,
                     rp_asset_problem *problem) {
    rp_assets *assets = rp_asset_view_of(world)->assets;
    pthread_mutex_lock(&assets->lock);
    bool is_fine = check(assets, address, kind, problem);
    pthread_mutex_unlock(&assets->lock);
    return is_fine;
}

bool rp_assets_check_kind(const rp_world *world, rp_asset asset, rp_asset_kind kind,
                          rp_asset_problem *problem) {
    rp_asset_view *view = asset.key ? rp_asset_view_of(world) : NULL;
    uint64_t key = rp_found_key(asset.key, kind);
    if (!view || rp_map_get(&view->checked, key)) {
        return true;
    }
    rp_assets *assets = view->assets;
    const char *address = rp_asset_address(world, asset);
    rp_map_put(&assets->services.allocator, &view->checked, key, view);
    pthread_mutex_lock(&assets->lock);
    bool is_fine =
        !exists(look_up(assets, address, RP_ANY_ASSET)) || check(assets, address, kind, problem);
    pthread_mutex_unlock(&assets->lock);
    return is_fine;
}
