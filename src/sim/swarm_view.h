// What the present layer reads of a swarm.
#pragma once

#include "reprise/swarm.h"

typedef enum rp_drawn_part {
    RP_DRAWN_POSITION,
    RP_DRAWN_VELOCITY,
    RP_DRAWN_ROTATION,
    RP_DRAWN_SCALE,
    RP_DRAWN_COLOR,
    RP_DRAWN_VISIBLE,
    RP_DRAWN_COUNT,
} rp_drawn_part;

typedef struct rp_drawn_column {
    const void *values; ///< Null if the swarm names no such field.
    rp_kind kind;
} rp_drawn_column;

typedef struct rp_swarm_view {
    uint32_t count;
    const uint64_t *retired; ///< A bit for each row.
    rp_drawn_column parts[RP_DRAWN_COUNT];
} rp_swarm_view;

rp_swarm_view rp_swarm_view_of(const rp_swarm *swarm);
