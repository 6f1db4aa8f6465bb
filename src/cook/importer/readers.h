// The reader of each format. One that returns has succeeded.
#pragma once

#include "cook/importer/source.h"

rp_model_data rp_read_gltf(rp_source *source);
rp_model_data rp_read_with_assimp(rp_source *source, bool is_fbx);
rp_texture_data rp_read_image(rp_source *source);
rp_sound_data rp_read_wave(rp_source *source);
rp_sound_data rp_read_vorbis(rp_source *source);
rp_material_data rp_read_material(rp_source *source);

/// These two are kept as they are.
void rp_check_font(rp_source *source);
void rp_check_json(rp_source *source);

/// Decodes an image in a model. Returns why it cannot, or null.
const char *rp_decode_image(rp_source *source, rp_bytes file, rp_texture_data *texture);

/// Editors leave black or white under what is transparent, which filtering would mix into the
/// edges. Such pixels get the colour of the nearest one that is not such. For 8 bits a channel.
void rp_bleed_image(rp_source *source, rp_texture_data *texture);

float rp_linear_of_srgb(float channel);
