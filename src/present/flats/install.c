// The components of sprites and world text.
#include "present/flats/debug.h"

RP_COMPONENT_DEFINE(rp_sprite, .name = "sprite", .doc = "Draws a picture at the actor");
RP_COMPONENT_DEFINE(rp_world_text, .name = "world_text", .doc = "Draws text at the actor");

rp_status rp_flats_install(rp_sim *sim) {
    RP_TRY(rp_world_register(rp_sim_world(sim), &rp_sprite_type));
    RP_TRY(rp_world_register(rp_sim_world(sim), &rp_world_text_type));
    return rp_debug_install(sim);
}
