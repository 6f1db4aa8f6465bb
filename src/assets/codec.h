// What the writer and the reader of cooked bytes share.
//
// Cooked bytes are a run of little-endian 32-bit words: a version, the kind, then that kind's
// fields. Arrays and texts are padded to a whole word with zeros, so a decoded asset points
// straight into its one copy of them.
#pragma once

#include "assets/data.h"

/// Goes up whenever the layout changes.
#define RP_COOKED_VERSION 1

// These are stored as they are in memory, so they must have no padding.
_Static_assert(sizeof(rp_vertex) == 60 && sizeof(rp_vertex_skin) == 24, "no padding");
_Static_assert(sizeof(rp_transform) == 40 && sizeof(rp_model_part) == 16, "no padding");

/// What a model's tables have room for. It starts the model's bytes.
typedef struct rp_model_counts {
    uint32_t meshes, materials, textures, nodes, parts, skins, clips, tracks;
} rp_model_counts;

/// Why the tables of a TrueType file cannot be used, or null if they can.
const char *rp_font_problem(rp_bytes font);
