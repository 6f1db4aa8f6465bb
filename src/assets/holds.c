// Counting who holds each pack, and the holds that every simulation has.
#include "assets/state.h"
#include "base/report.h"

static rp_hold *create_hold(rp_asset_view *view) {
    const rp_assets *assets = view->assets;
    rp_hold *hold = rp_allocate_zeroed(&assets->services.allocator, 1,
                                       sizeof *hold + assets->catalog->packs.count * sizeof(bool));
    if (!hold) {
        rp_report_out_of_memory(&assets->services);
        return NULL;
    }
    hold->view = view;
    hold->allocator = assets->services.allocator;
    return hold;
}

rp_hold *rp_hold_create(const rp_world *world) {
    return create_hold(rp_asset_view_of(world));
}

void rp_hold_add(rp_hold *hold, uint32_t pack) {
    rp_assets *assets = hold->view->assets;
    if (hold->has[pack]) {
        return;
    }
    hold->has[pack] = true;
    assets->hold_counts[pack]++;
    hold->view->layer_counts[pack] += hold->is_of_layer;
    const rp_pack *added = &assets->catalog->packs.items[pack];
    for (size_t i = 0; i < added->dependencies.count; i++) {
        rp_hold_add(hold, added->dependencies.items[i]);
    }
}

void rp_asset_view_need(rp_asset_view *view, uint32_t pack) {
    if (!view->own->has[pack] && !(view->scene && view->scene->has[pack]) &&
        view->layer_counts[pack] == 0) {
        rp_hold_add(view->late, pack);
    }
}

static void empty(rp_hold *hold) {
    rp_assets *assets = hold->view->assets;
    const rp_catalog *catalog = assets->catalog;
    pthread_mutex_lock(&assets->lock);
    for (size_t i = 0; i < catalog->packs.count; i++) {
        assets->hold_counts[i] -= hold->has[i];
        hold->has[i] = false;
    }
    for (size_t i = 0; i < catalog->entries.count; i++) {
        if (assets->hold_counts[catalog->entries.items[i].pack] == 0) {
            rp_asset_release(assets->slots[i].data);
            assets->slots[i] = (rp_asset_slot){0};
        }
    }
    // Any other view holds all that it has found.
    rp_map_free(&assets->services.allocator, &hold->view->found);
    pthread_mutex_unlock(&assets->lock);
}

void rp_hold_release(rp_hold *hold) {
    if (hold) {
        empty(hold);
        rp_free(&hold->view->assets->services.allocator, hold);
    }
}

void rp_hold_keep_for_scene(rp_hold *hold) {
    rp_asset_view *view = hold->view;
    rp_hold_release(view->scene);
    view->scene = hold;
    empty(view->late);
}

void rp_assets_leave_scene(const rp_world *world) {
    rp_asset_view *view = rp_asset_view_of(world);
    rp_hold *scene = view->scene;
    if (scene) {
        view->scene = NULL;
        rp_hold_release(scene);
        empty(view->late);
    }
}

uint32_t rp_assets_hold_count(rp_assets *assets, const char *pack) {
    uint32_t count = 0;
    pthread_mutex_lock(&assets->lock);
    for (size_t i = 0; i < assets->catalog->packs.count; i++) {
        count += strcmp(assets->catalog->packs.items[i].name, pack) ? 0 : assets->hold_counts[i];
    }
    pthread_mutex_unlock(&assets->lock);
    return count;
}

static void destroy_view(void *user) {
    rp_asset_view *view = user;
    rp_assets *assets = view->assets;
    rp_hold_release(view->scene);
    rp_hold_release(view->late);
    rp_hold_release(view->own);
    pthread_mutex_lock(&assets->lock);
    rp_asset_view **link = &assets->views;
    while (*link != view) {
        link = &(*link)->next;
    }
    *link = view->next;
    pthread_mutex_unlock(&assets->lock);
    rp_map_free(&assets->services.allocator, &view->checked);
    rp_free(&assets->services.allocator, view->layer_counts);
    rp_free(&assets->services.allocator, view);
}

rp_status rp_assets_attach(rp_assets *assets, rp_sim *sim) {
    const rp_allocator *allocator = &assets->services.allocator;
    rp_asset_view *view = RP_NEW(allocator, rp_asset_view);
    uint32_t *counts = rp_allocate_zeroed(allocator, assets->catalog->packs.count, sizeof *counts);
    if (!view || !counts) {
        rp_free(allocator, view);
        rp_free(allocator, counts);
        return rp_report_out_of_memory(&assets->services);
    }
    view->assets = assets;
    view->layer_counts = counts;
    view->own = create_hold(view);
    view->late = view->own ? create_hold(view) : NULL;
    pthread_mutex_lock(&assets->lock);
    view->next = assets->views;
    assets->views = view;
    for (uint32_t i = 0; view->own && i < assets->catalog->packs.count; i++) {
        if (assets->catalog->packs.items[i].is_boot) {
            rp_hold_add(view->own, i);
        }
    }
    pthread_mutex_unlock(&assets->lock);
    rp_sim_extension extension = {
        .name = RP_ASSETS_EXTENSION, .destroy = destroy_view, .user = view};
    if (!view->late) {
        destroy_view(view);
        return RP_OUT_OF_MEMORY;
    }
    return rp_sim_extend(sim, extension);
}
