// Drawing a frame's sprites, world text and debug lines.
#pragma once

#include "reprise/services.h"

typedef struct rp_flats_pass rp_flats_pass;
struct rp_pass;

/// Null on failure. It makes nothing in GL until a frame has something for it to draw.
rp_flats_pass *rp_flats_pass_create(const rp_services *services);

/// Null is ignored.
void rp_flats_pass_destroy(rp_flats_pass *flats);

// These draw into the scene, in this order. What memory does not suffice for is left out.

/// With the opaque meshes, since they write depth.
void rp_flats_draw_cutouts(rp_flats_pass *flats, const struct rp_pass *pass);

/// After blended meshes.
void rp_flats_draw(rp_flats_pass *flats, const struct rp_pass *pass);

/// Last of all: debug lines, and the text that is on top.
void rp_flats_draw_marks(rp_flats_pass *flats, const struct rp_pass *pass);
