// The OpenGL textures of assets. One is made when it is first used, and deleted a while after the
// last frame that holds its asset.
#pragma once

#include "render/program.h"
#include "render/residents.h"

typedef struct rp_textures {
    rp_residents residents;
    uint32_t max_size;
    bool has_anisotropy;
    uint32_t anisotropy;
    uint32_t halvings; ///< Of every large texture, to keep within the budget.
} rp_textures;

void rp_textures_create(const rp_services *services, rp_textures *textures);
void rp_textures_destroy(rp_textures *textures);

/// Call before each frame. Beyond the budget, it has textures made again at half their size.
void rp_textures_configure(rp_textures *textures, const rp_graphics *graphics);

/// V is 0 at the top of the image. Alpha is not premultiplied.
typedef struct rp_texture_use {
    const rp_asset_data *asset; ///< A texture or a model. Null is the chequer for a missing one.
    uint32_t index;             ///< Among a model's textures.
    bool is_srgb;               ///< Whether the shader gets it converted to linear.
    rp_wrap wrap_u, wrap_v;
    bool is_pixelated;
} rp_texture_use;

/// Makes it now, if it is not there yet.
void rp_textures_upload(rp_textures *textures, rp_texture_use use);

/// Binds a texture, with its mipmaps, for the sampler `mapUNIT`. Leaves unit 0 active. If memory
/// runs out, nothing is bound, which reads as black.
void rp_textures_bind(rp_textures *textures, GLuint unit, rp_texture_use use);
