// Level of detail for behaviours: those declared `.by_distance` update less often far away.
#pragma once

#include "reprise/world.h"

// clang-format off
/// An actor gets this when a behaviour that goes by distance starts on it. Any actor may have it.
#define rp_lod_FIELDS(F) \
    F(f32, distance, 0, .unit = "m", .doc = "From the focus, when last measured") \
    F(bool, is_manual, false, .doc = "The sweep leaves the distance alone")
RP_COMPONENT_DECLARE(rp_lod);

/// The resource that says how distance is measured, and what follows from it.
#define rp_lod_settings_FIELDS(F) \
    F(array(f32, 3), distances, {30, 60, 120}, .unit = "m", .range = {0, 1e30}, \
      .doc = "Where each band after the first begins, nearest first") \
    F(array(u32, 4), intervals, {1, 2, 4, 8}, .unit = "ticks", .range = {1, 1000000}, \
      .doc = "From one update to the next, in each band") \
    F(bool, automatic, true, .doc = "Whether the sweep runs") \
    F(u32, budget, 1024, .doc = "Actors that the sweep measures in a tick, in turn") \
    F(entity, focus, {0}, .doc = "What distances are from. If null or dead, the game's camera")
RP_COMPONENT_DECLARE(rp_lod_settings);
// clang-format on

/// Sets an entity's distance, which then stays until rp_lod_release.
RP_API rp_status rp_lod_set_distance(rp_world *world, rp_entity entity, float distance);

/// Hands the entity back to the sweep.
RP_API rp_status rp_lod_release(rp_world *world, rp_entity entity);

/// From 0, the nearest, to 3. 0 for an entity with no rp_lod.
RP_API uint32_t rp_lod_band(const rp_world *world, rp_entity entity);
