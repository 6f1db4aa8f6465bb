// The life of an asset: one block of memory, and a count of who holds it.
#include "assets/data.h"

#include "assets/decode.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/report.h"

#include <stdatomic.h>

/// Its tables follow it, and then its cooked bytes.
typedef struct asset_block {
    rp_asset_data asset;
    rp_allocator allocator;
    atomic_size_t references;
} asset_block;

rp_material_data rp_material_default(void) {
    rp_material_data material = {
        .color = {1, 1, 1, 1},
        .metallic = 1,
        .roughness = 1,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
    };
    for (size_t i = 0; i < RP_MAP_COUNT; i++) {
        material.maps[i] =
            (rp_material_map){.texture = RP_NO_INDEX, .transform = {1, 0, 0, 0, 1, 0}};
    }
    return material;
}

const rp_asset_data *rp_asset_decode(const rp_services *services, rp_asset_kind kind,
                                     rp_bytes cooked, const char *name) {
    size_t head_size = sizeof(asset_block) + rp_decode_table_size(kind, cooked);
    asset_block *block = rp_allocate(&services->allocator, head_size + cooked.size);
    if (!block) {
        rp_report_warning(services, RP_CODE_OUT_OF_MEMORY, rp_place_of_file(name),
                          "there is not enough memory for this asset");
        return NULL;
    }
    memset(block, 0, head_size);
    char *copy = (char *)block + head_size;
    rp_copy(copy, cooked.bytes, cooked.size);
    block->asset.kind = kind;
    const char *problem = rp_decode((rp_bytes){copy, cooked.size}, block + 1, &block->asset);
    if (problem) {
        rp_report_warning(services, RP_CODE_BAD_ASSET, rp_place_of_file(name),
                          "this asset cannot be used: %s", problem);
        rp_free(&services->allocator, block);
        return NULL;
    }
    uint64_t hash = rp_hash_bytes(copy, cooked.size);
    block->asset.id = hash ? hash : 1;
    block->allocator = services->allocator;
    atomic_init(&block->references, 1);
    return &block->asset;
}

void rp_asset_retain(const rp_asset_data *asset) {
    if (asset) {
        atomic_fetch_add_explicit(&((asset_block *)asset)->references, 1, memory_order_relaxed);
    }
}

void rp_asset_release(const rp_asset_data *asset) {
    asset_block *block = (asset_block *)asset;
    if (block && atomic_fetch_sub_explicit(&block->references, 1, memory_order_acq_rel) == 1) {
        rp_allocator allocator = block->allocator;
        rp_free(&allocator, block);
    }
}
