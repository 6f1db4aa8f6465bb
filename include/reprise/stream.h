// Streaming a partitioned scene: its cells are loaded around a focus, and unloaded behind it. A
// game need do nothing for that. docs/streaming.md has the rules.
#pragma once

#include "reprise/grid.h"
#include "reprise/sim.h"

// clang-format off
/// The resource that says where the focus is: at `point` if `uses_point`, or else at the actor
/// `focus`, or else at the primary camera. With none of those, what is loaded stays as it is.
#define rp_stream_settings_FIELDS(F) \
    F(entity, focus, {0}, .doc = "Cells load around it. If null or dead, around the game's camera") \
    F(bool, uses_point, false, .doc = "Whether cells load around `point` instead") \
    F(vec3, point, {0, 0, 0}, .unit = "m") \
    F(bool, stops_time, true, \
      .doc = "Whether dt is 0 while warming up or replacing the world, so that nothing falls")
RP_COMPONENT_DECLARE(rp_stream_settings);
// clang-format on

/// Puts the focus at a point, where it stays.
RP_API rp_status rp_stream_set_focus(rp_world *world, rp_vec3 point);

/// Has the focus go with an actor, or with the primary camera if that is null.
RP_API rp_status rp_stream_follow(rp_world *world, rp_entity actor);

/// For a loading screen. True from when a partitioned scene is loaded until each cell within the
/// load radius of the focus is resident or has failed, or there turns out to be no focus.
RP_API bool rp_stream_is_warming_up(const rp_world *world);

/// Warms up again, as after a teleport. The focus need not be in its new place until the end of
/// the next tick. Does nothing in a world with no partition.
RP_API rp_status rp_stream_warm_up(rp_world *world);

/// The counts are of cells, over all grids.
typedef struct rp_stream_info {
    bool is_active; ///< The world has a partition. Otherwise all the rest is 0.
    bool is_warming_up;
    bool has_focus;
    rp_cell focus_cell; ///< Of the default grid, as of the start of the latest tick.
    uint32_t authored;  ///< That the scene has actors in, anywhere.
    uint32_t resident;  ///< Loaded, or within the load radius and with nothing to load.
    uint32_t pending;   ///< Still to come.
    uint32_t failed;    ///< Their last try failed.
    uint32_t kept;      ///< Not cells but actors, that have changed and are not loaded.
    float progress;     ///< From 0 to 1: how much of what has to be loaded is, or has failed.
} rp_stream_info;

/// It costs a step for each cell within the load radius.
RP_API rp_stream_info rp_stream_status(const rp_world *world);

/// Whether the cells of all grids at this position are resident. True if there is no partition.
RP_API bool rp_stream_is_resident(const rp_world *world, rp_vec3 position);

/// Has a root actor come and go with the cell of the default grid that it is in, wherever that is,
/// as those of the scene do. Refused if there is no partition.
RP_API rp_status rp_stream_adopt(rp_world *world, rp_entity actor);

/// Drops what is kept of actors that are not loaded now. Their cells then load as the scene has
/// them.
RP_API rp_status rp_stream_forget_changes(rp_world *world);
