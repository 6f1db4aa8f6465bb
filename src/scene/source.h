// Finding the bytes of a layer by its key: a scene's text, or its cooked image, base or cell.
#pragma once

#include "assets/catalog.h"
#include "base/buffer.h"

/// It never changes, and any thread may use it.
typedef struct rp_scene_source {
    const char *folder;        ///< The project's. May be null.
    const rp_catalog *catalog; ///< May be null.
} rp_scene_source;

/// Replaces `bytes` with what rp_image_open takes. For a partitioned scene that is its base.
/// A layer that is missing or damaged is reported through `services`.
rp_status rp_scene_source_read(const rp_services *services, rp_scene_source source, const char *key,
                               rp_buffer *bytes);

/// Whether the cook has split this scene, so that its text must not be loaded whole to run it.
bool rp_scene_source_is_split(rp_scene_source source, const char *key);
