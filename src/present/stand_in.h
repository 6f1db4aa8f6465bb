// A cell's far stand-in as the cook stores it: coloured points and faces, with no texture.
// docs/formats.md gives the layout.
#pragma once

#include "assets/data.h"
#include "base/array.h"
#include "base/buffer.h"

enum {
    RP_MAX_SKETCH_POINTS = 1 << 16
};

typedef struct rp_sketch_point {
    rp_vec3 position;
    rp_vec3 normal; ///< Zero where faces are shaded flat.
    rp_vec3 color;  ///< Linear.
} rp_sketch_point;

/// Anticlockwise. A triangle has its last corner twice.
typedef struct rp_sketch_face {
    uint32_t corners[4];
} rp_sketch_face;

/// A rough mesh. Start one with its allocator set.
typedef struct rp_sketch {
    const rp_allocator *allocator;
    RP_ARRAY(rp_sketch_point) points;
    RP_ARRAY(rp_sketch_face) faces;
    bool failed; ///< Memory ran out, and something is missing.
} rp_sketch;

/// Appends a sketch that has faces, and no more points than the limit, all finite.
void rp_stand_in_encode(const rp_sketch *sketch, rp_buffer *bytes);

typedef struct rp_stand_in {
    const rp_asset_data *model; ///< With one reference. Null if there is none.
    rp_vec3 origin;             ///< Of the model, in the world.
} rp_stand_in;

/// Reports nothing, and is safe on any thread.
rp_stand_in rp_stand_in_decode(const rp_services *services, rp_bytes bytes);
