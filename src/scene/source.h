// Finding the bytes of a layer by its key: a scene's text, or its cooked image, base or cell.
#pragma once

#include "assets/catalog.h"
#include "base/buffer.h"

/// It never changes, and any thread may use it.
typedef struct rp_scene_source {
    const char *folder;        ///< The project's. May be null.
    const rp_catalog *catalog; ///< May be null.
} rp_scene_source;

/// Whether the cook has split this scene, so that its text must not be loaded whole to run it.
bool rp_scene_source_is_split(rp_scene_source source, const char *key);

/// The cooked form of the scene that a key, or the key of one of its cells, names. Null if it has
/// none. Its `id` covers all the cells.
const rp_catalog_entry *rp_scene_source_find(rp_scene_source source, const char *key);

/// The key of the scene with this path in its project. That of one outside scenes/ starts with
/// "../". Null if memory ran out.
const char *rp_scene_key_of(rp_arena *arena, const char *path);

/// What the cook makes of each cell. Packs store these numbers.
typedef enum rp_cell_piece {
    RP_CELL_IMAGE,
    RP_CELL_STAND_IN,
} rp_cell_piece;

/// Replaces `bytes` with a piece of the cell `key`. RP_REFUSED, unreported, if there is no such.
rp_status rp_scene_source_read_piece(const rp_services *services, rp_scene_source source,
                                     const char *key, rp_cell_piece piece, rp_buffer *bytes);

/// Reads and opens a layer. Null on failure.
struct rp_image *rp_scene_source_open(const rp_services *services, rp_scene_source source,
                                      const char *key);
