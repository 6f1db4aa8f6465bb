// The supply of a simulation that has no host: it reads a key as the file KEY.json when that is
// due.
#pragma once

#include "base/array.h"
#include "scene/layers.h"

typedef struct rp_file_supply {
    rp_layer_supply interface; ///< First, since it leads back here.
    rp_world *world;
    RP_ARRAY(struct rp_read_file) files;
} rp_file_supply;

rp_file_supply rp_file_supply_make(rp_world *world);
void rp_file_supply_free(rp_file_supply *supply);
