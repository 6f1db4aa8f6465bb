// Distances from the focus: the sweep that measures them, and the bands that follow from them.
#include "sim/state.h"

RP_COMPONENT_DEFINE(rp_lod, .storage = RP_STORAGE_ATTACHABLE,
                    .doc = "How far the actor is, for behaviours that update by distance");
RP_COMPONENT_DEFINE(rp_lod_settings, .storage = RP_STORAGE_RESOURCE,
                    .doc = "How often behaviours update at each distance");

rp_status rp_lod_install(rp_sim *sim) {
    RP_TRY(rp_world_register(sim->world, &rp_lod_type));
    return rp_world_register(sim->world, &rp_lod_settings_type);
}

void rp_sim_set_viewer(rp_sim *sim, rp_entity (*find)(rp_world *world)) {
    sim->find_viewer = find;
}

rp_entity rp_sim_viewer(const rp_sim *sim) {
    return sim->find_viewer ? sim->find_viewer(sim->world) : (rp_entity){0};
}

rp_status rp_lod_set_distance(rp_world *world, rp_entity entity, float distance) {
    if (!rp_entity_is_alive(world, entity)) {
        return RP_DEAD_HANDLE;
    }
    if (!(distance >= 0)) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "a distance must be a number of 0 or more");
        return RP_BAD_INPUT;
    }
    return rp_component_add(world, entity, &rp_lod_type, &(rp_lod){distance, true}) ? RP_OK
                                                                                    : RP_REFUSED;
}

rp_status rp_lod_release(rp_world *world, rp_entity entity) {
    if (!RP_HAS(world, entity, rp_lod)) {
        return rp_entity_is_alive(world, entity) ? RP_OK : RP_DEAD_HANDLE;
    }
    rp_lod *lod = RP_EDIT(world, entity, rp_lod);
    if (!lod) {
        return RP_REFUSED;
    }
    lod->is_manual = false;
    return RP_OK;
}

static uint32_t band_of(const rp_lod_settings *settings, const rp_lod *lod) {
    uint32_t band = 0;
    while (settings && lod && band < RP_COUNT(settings->distances) &&
           lod->distance >= settings->distances[band]) {
        band++;
    }
    return band;
}

uint32_t rp_lod_band(const rp_world *world, rp_entity entity) {
    return band_of(RP_GET_RESOURCE(world, rp_lod_settings), RP_GET(world, entity, rp_lod));
}

uint32_t rp_lod_interval(const rp_world *world, const rp_lod_settings *settings, rp_entity entity) {
    uint32_t band = band_of(settings, RP_GET(world, entity, rp_lod));
    return RP_MAX(settings->intervals[band], 1u);
}

static const rp_world_transform *find_focus(const rp_sim *sim, const rp_lod_settings *settings) {
    const rp_world_transform *focus = RP_GET(sim->world, settings->focus, rp_world_transform);
    return focus ? focus : RP_GET(sim->world, rp_sim_viewer(sim), rp_world_transform);
}

static void measure(rp_world *world, rp_entity entity, const rp_lod *lod, rp_vec3 focus) {
    const rp_world_transform *pose =
        lod->is_manual ? NULL : RP_GET(world, entity, rp_world_transform);
    float distance = pose ? rp_vec3_distance(pose->position, focus) : lod->distance;
    // A write would put the chunk into the next checkpoint. NaN has no bits that all CPUs share.
    if (distance != lod->distance && distance >= 0) {
        RP_EDIT(world, entity, rp_lod)->distance = distance;
    }
}

void rp_lod_sweep(const rp_sim *sim) {
    rp_world *world = sim->world;
    rp_attachments all = rp_stored_attachments(world, &rp_lod_type);
    const rp_lod_settings *settings = RP_GET_RESOURCE(world, rp_lod_settings);
    const rp_world_transform *focus =
        all.count && settings->automatic ? find_focus(sim, settings) : NULL;
    if (!focus) {
        return;
    }
    RP_ZONE(sim->services.profiler, "distances");
    rp_sim_counters *counters = rp_managed_edit_resource(world, &rp_sim_counters_type);
    uint32_t row = counters->lod_cursor;
    for (size_t left = RP_MIN((size_t)settings->budget, all.count); left > 0; left--, row++) {
        row = row < all.count ? row : 0;
        measure(world, all.entities[row], (const rp_lod *)all.values + row, focus->position);
    }
    counters->lod_cursor = row;
}
