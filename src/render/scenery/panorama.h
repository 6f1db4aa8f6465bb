// A skybox's picture, boiled down to what is needed for its light.
#pragma once

#include "assets/data.h"

enum {
    RP_PANORAMA_COLUMNS = 32,
    RP_PANORAMA_ROWS = 16,
};

/// shaders/sky.glsl has the same numbers.
typedef enum rp_panorama_layout {
    RP_PANORAMA_SPHERE, ///< Equirectangular, with -Z in the middle.
    RP_PANORAMA_CROSS,  ///< Left, front, right and back, with the top and bottom at the front.
    RP_PANORAMA_STRIP,  ///< Right, left, top, bottom, front and back.
} rp_panorama_layout;

/// A zeroed one is of no picture yet.
typedef struct rp_panorama {
    uint64_t id;                                          ///< Of the asset.
    rp_vec3 cells[RP_PANORAMA_ROWS][RP_PANORAMA_COLUMNS]; ///< The mean colour of each.
} rp_panorama;

/// By the picture's proportions.
rp_panorama_layout rp_panorama_layout_of(const rp_texture_data *picture);

/// The ray through a place in the grid of cells, whose rows go from the top.
rp_vec3 rp_panorama_ray(float column, float row);

/// Reads a texture, unless it is the one that was read last.
void rp_panorama_read(rp_panorama *panorama, const rp_asset_data *texture);
