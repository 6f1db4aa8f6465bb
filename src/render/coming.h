// Uploading assets some frames before they are shown, so that showing them causes no hitch.
#pragma once

#include "render/meshes.h"
#include "render/textures.h"

/// Stops once `bytes` are spent. One mesh or texture is never split. True if nothing is left.
bool rp_upload_coming(const rp_frame *frame, rp_residents *meshes, rp_textures *textures,
                      size_t bytes);
