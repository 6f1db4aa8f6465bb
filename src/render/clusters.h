// Cuts the camera's view into cells, and lists the lights that may reach each.
#pragma once

#include "present/frame.h"

/// As in shaders/lighting.glsl.
enum {
    RP_CLUSTER_COLUMNS = 16,
    RP_CLUSTER_ROWS = 9,
    RP_CLUSTER_SLICES = 24,
    RP_CLUSTER_SIZE = 32,
};

typedef struct rp_clusters {
    /// Each has 1 more than the indices of its lights, and ends with 0. Rows go from the bottom. A
    /// full one has left out the least important.
    uint8_t lists[RP_CLUSTER_SLICES][RP_CLUSTER_ROWS][RP_CLUSTER_COLUMNS][RP_CLUSTER_SIZE];
    uint8_t counts[RP_CLUSTER_SLICES][RP_CLUSTER_ROWS][RP_CLUSTER_COLUMNS];
    /// The slices go from 0 to 1 in log2(distance along the view) * scale + offset. The first and
    /// the last also take what is beyond.
    float depth_scale, depth_offset;
} rp_clusters;

void rp_clusters_fill(rp_clusters *clusters, const rp_frame *frame);
