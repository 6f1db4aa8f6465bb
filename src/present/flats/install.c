// Sprites, world text and debug lines.
#include "reprise/flats.h"

rp_status rp_flats_install(rp_sim *sim) {
    (void)sim;
    return RP_OK;
}
