// The asset store.
#include "assets/store.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/report.h"
#include "sim/engine.h"
#include "world/engine.h"

#define EXTENSION_NAME "assets"

struct rp_assets {
    rp_services services;
    rp_map found; // By the address's key and the kind. The store itself stands for a missing one.
};

static uint64_t key_of(uint64_t address_key, rp_asset_kind kind) {
    return address_key + kind ? address_key + kind : 1;
}

rp_assets *rp_assets_create(const rp_services *services) {
    rp_assets *assets = RP_NEW(&services->allocator, rp_assets);
    if (!assets) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    assets->services = *services;
    return assets;
}

void rp_assets_destroy(rp_assets *assets) {
    if (assets) {
        for (size_t i = 0; i < assets->found.capacity; i++) {
            const void *value = assets->found.entries[i].value;
            rp_asset_release(value == assets ? NULL : value);
        }
        rp_allocator allocator = assets->services.allocator;
        rp_map_free(&allocator, &assets->found);
        rp_free(&allocator, assets);
    }
}

rp_status rp_assets_add(rp_assets *assets, const char *address, const rp_asset_data *asset) {
    const rp_services *services = &assets->services;
    rp_buffer cooked = {.allocator = &services->allocator};
    rp_asset_encode(asset, &cooked);
    if (cooked.failed ||
        !rp_map_reserve(cooked.allocator, &assets->found, assets->found.count + 1)) {
        rp_buffer_free(&cooked);
        return rp_report_out_of_memory(services);
    }
    const rp_asset_data *copy =
        rp_asset_decode(services, asset->kind, (rp_bytes){cooked.bytes, cooked.size}, address);
    rp_buffer_free(&cooked);
    if (!copy) {
        return RP_BAD_INPUT;
    }
    uint64_t key = key_of(rp_value_key(address, strlen(address)), asset->kind);
    const void *old = rp_map_get(&assets->found, key);
    rp_asset_release(old == assets ? NULL : old);
    rp_map_put(&services->allocator, &assets->found, key, (void *)copy);
    return RP_OK;
}

rp_status rp_assets_attach(rp_assets *assets, rp_sim *sim) {
    return rp_sim_extend(sim, (rp_sim_extension){.name = EXTENSION_NAME, .user = assets});
}

static const rp_asset_data *find(const rp_world *world, uint64_t address_key, const char *address,
                                 rp_asset_kind kind) {
    rp_assets *assets = address_key ? rp_sim_find_extension(world, EXTENSION_NAME) : NULL;
    if (!assets) {
        return NULL;
    }
    uint64_t key = key_of(address_key, kind);
    const void *found = rp_map_get(&assets->found, key);
    if (!found && rp_map_put(&assets->services.allocator, &assets->found, key, assets)) {
        rp_report_warning(rp_world_services(world), RP_CODE_MISSING_ASSET, RP_NOWHERE,
                          "there is no asset \"%s\"",
                          address ? address : rp_asset_address(world, (rp_asset){address_key}));
    }
    return found == assets ? NULL : found;
}

const rp_asset_data *rp_assets_find(const rp_world *world, rp_asset asset, rp_asset_kind kind) {
    return find(world, asset.key, NULL, kind);
}

const rp_asset_data *rp_assets_find_address(const rp_world *world, const char *address,
                                            rp_asset_kind kind) {
    return find(world, address ? rp_value_key(address, strlen(address)) : 0, address, kind);
}
