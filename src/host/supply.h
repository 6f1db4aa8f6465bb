// A project's supply of layers: what has been read for a simulation, by key. None of it is state of
// the world, and all of it can be read again.
#pragma once

#include "host/project.h"
#include "host/readers.h"

typedef struct rp_supply rp_supply;

/// What a supply has of one layer.
typedef struct rp_stock {
    rp_reading *reading;
    rp_bound_image *bound; ///< Null until a tick has needed it.
    uint64_t key_hash;
    uint64_t wanted_in; ///< The number of the latest list that had its key.
    bool is_foreseen;   ///< That list only said that a rewind is about to need it.

    // For the host.
    uint64_t needed_until; ///< One more than the latest tick that needed the image.
    uint64_t first_frame;  ///< That had its assets coming, or 0.
    uint32_t upload_waits; ///< Ticks for which it has been postponed for the renderer.
} rp_stock;

/// Call before rp_layers_install, and rp_supply_connect after it. It takes no memory to speak of,
/// and no thread, until a layer is asked for.
rp_status rp_supply_install(const rp_project *project, rp_sim *sim);
void rp_supply_connect(rp_sim *sim);

rp_supply *rp_supply_of(const rp_world *world);

typedef struct rp_supply_habits {
    uint32_t read_delay;   ///< Each read takes up to so many milliseconds longer, at random.
    bool foresees_rewinds; ///< While time goes back, it reads what was unloaded a little earlier.
} rp_supply_habits;

void rp_supply_set_habits(rp_supply *supply, rp_supply_habits habits);

/// While this is on, what is no longer wanted stays.
void rp_supply_keep_all(rp_supply *supply, bool is_on);

/// Starts reading it if that has not been done. Null if memory ran out. Like all pointers to stock,
/// it lasts until the next call that names a key, the next tick or the next restore.
rp_stock *rp_supply_order(rp_supply *supply, const char *key);

/// Null past the last.
rp_stock *rp_supply_stock_at(rp_supply *supply, size_t index);

bool rp_supply_is_read(rp_supply *supply, const rp_stock *stock);

/// Waits for it, binds it, and reports what there is to say of it. Null on failure, after which the
/// key is read anew.
rp_stock *rp_supply_take(rp_supply *supply, const char *key);
