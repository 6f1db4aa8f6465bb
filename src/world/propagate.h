// What the two ways of updating world transforms share. Only their two files include this.
#pragma once

#include "world/actors.h"
#include "world/compose.h"

static inline bool is_living_actors(const rp_table *table) {
    return table->is_actor && !table->is_dying && table->store.count > 0;
}

static inline void *value_at(const rp_type_info *info, rp_slot place, size_t size) {
    return info->columns[rp_slot_table(place)]->data + rp_slot_row(place) * size;
}

#define AT(world, name, T, place) ((T *)value_at((world)->core.name, place, sizeof(T)))

static inline const rp_transform *world_transform_of(const rp_world *world, uint32_t index) {
    return AT(world, world_transform, rp_transform, rp_world_slots(world)[index]);
}

/// Actors that do not depend on each other, waiting until there are enough to fill the lanes.
typedef struct batch {
    rp_lanes lanes;
    uint32_t count;
} batch;

void rp_batch_compose_full(batch *waiting);

static inline void compose_rest(batch *waiting) {
    rp_compose_portable(&waiting->lanes, waiting->count);
    waiting->count = 0;
}

static inline void enqueue(batch *waiting, const rp_transform *parent, const rp_transform *local,
                           rp_transform *result) {
    waiting->lanes.parents[waiting->count] = parent;
    waiting->lanes.locals[waiting->count] = local;
    waiting->lanes.worlds[waiting->count] = result;
    if (++waiting->count == RP_LANES) {
        rp_batch_compose_full(waiting);
    }
}

/// Sorts the world's `found` spans by depth into `sorted`. False if memory ran out.
bool rp_spans_sort(rp_world *world);

/// Updates every actor and clears every mark. If memory runs out, marks them all instead.
bool rp_sweep_transforms(rp_world *world);
