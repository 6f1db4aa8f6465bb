// The formats of source files, which their names tell.
#pragma once

#include "assets/data.h"

typedef enum rp_source_format {
    RP_FORMAT_GLTF,
    RP_FORMAT_FBX,
    RP_FORMAT_OBJ,
    RP_FORMAT_IMAGE,
    RP_FORMAT_WAVE,
    RP_FORMAT_VORBIS,
    RP_FORMAT_FONT,
    RP_FORMAT_MATERIAL,
    RP_FORMAT_GRAPH,
} rp_source_format;

typedef struct rp_source_ending {
    const char *text;
    rp_source_format format;
    rp_asset_kind kind;
} rp_source_ending;

/// Null if a file of this name is no source. The case of letters does not matter.
const rp_source_ending *rp_source_ending_of(const char *name);
