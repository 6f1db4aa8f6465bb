// Turns one source file into the bytes of one asset.
#pragma once

#include "assets/data.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

/// Goes up whenever an importer would write other bytes, so that everything is cooked again.
#define RP_IMPORT_VERSION 4

/// Whether a file is a source, by its name. If so, gives the kind, and the length of the name
/// without the ending that addresses leave out, such as ".glb" or ".material.json".
bool rp_import_recognises(const char *name, rp_asset_kind *kind, size_t *stem_length);

/// Start one with the allocators of `cooked` and `arena` set.
typedef struct rp_import {
    rp_buffer cooked;
    RP_ARRAY(const char *) files;     ///< Other files that it read, or looked for in vain.
    RP_ARRAY(const char *) addresses; ///< Of the assets that it refers to.
    rp_arena arena;
} rp_import;

/// Reads `path`, and no file outside the folder `project`. Several threads may import at once. A
/// broken file is reported as a warning with its path, and fails with RP_BAD_INPUT. After any other
/// failure, trying again may work.
rp_status rp_import_file(const rp_services *services, const char *project, const char *path,
                         rp_import *result);

void rp_import_free(rp_import *import);
