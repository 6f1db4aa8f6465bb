// Drawing a frame's sprites, world text and debug lines.
#pragma once

#include "reprise/services.h"

typedef struct rp_flats_pass rp_flats_pass;
struct rp_pass;

/// Null on failure. It makes nothing in GL until a frame has something for it to draw.
rp_flats_pass *rp_flats_pass_create(const rp_services *services);

/// Null is ignored.
void rp_flats_pass_destroy(rp_flats_pass *flats);

/// Draws into the HDR scene, after blended meshes.
void rp_flats_draw(rp_flats_pass *flats, const struct rp_pass *pass);
