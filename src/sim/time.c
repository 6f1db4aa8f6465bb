// The tick's clock and the time scale.
#include "sim/state.h"

RP_COMPONENT_DEFINE(rp_clock, .storage = RP_STORAGE_RESOURCE, .managed = true);
RP_COMPONENT_DEFINE(rp_time, .storage = RP_STORAGE_RESOURCE, .doc = "How fast the game runs");

rp_status rp_time_install(rp_sim *sim, uint64_t seed, uint32_t rate) {
    RP_TRY(rp_world_register(sim->world, &rp_clock_type));
    *(rp_clock *)rp_managed_edit_resource(sim->world, &rp_clock_type) =
        (rp_clock){.seed = seed, .rate = rate};
    return rp_world_register(sim->world, &rp_time_type);
}

static float limit_scale(float scale) {
    return scale > 0 ? RP_MIN(scale, (float)RP_MAX_TIME_SCALE) : 0;
}

rp_status rp_time_set_scale(rp_world *world, float scale) {
    rp_time *time = RP_EDIT_RESOURCE(world, rp_time);
    if (!time) {
        return RP_REFUSED;
    }
    time->scale = limit_scale(scale);
    return RP_OK;
}

static void read_clock(rp_sim *sim, float scale) {
    sim->clock = *RP_GET_RESOURCE(sim->world, rp_clock);
    sim->clock.rate = RP_MAX(sim->clock.rate, 1u);
    sim->unscaled_dt = 1.0f / (float)sim->clock.rate;
    sim->dt = sim->unscaled_dt * scale;
    uint64_t step = sim->is_ticking ? (uint64_t)((double)scale * RP_PARTS_PER_TICK + 0.5) : 0;
    sim->now = sim->clock.elapsed + step;
    sim->time = rp_parts_to_seconds(sim->now, sim->clock.rate);
}

void rp_sim_read_clock(rp_sim *sim) {
    read_clock(sim, limit_scale(RP_GET_RESOURCE(sim->world, rp_time)->scale));
}

void rp_sim_stop_time(rp_sim *sim) {
    read_clock(sim, 0);
}

void rp_time_end_tick(const rp_sim *sim) {
    rp_clock *clock = rp_managed_edit_resource(sim->world, &rp_clock_type);
    clock->tick++;
    clock->elapsed = sim->now;
}
