// The environment and the placeable effects.
#include "reprise/scenery.h"

rp_status rp_scenery_install(rp_sim *sim) {
    (void)sim;
    return RP_OK;
}
