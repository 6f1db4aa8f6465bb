// Skeletal animation.
#include "reprise/animation.h"

rp_status rp_animation_install(rp_sim *sim) {
    (void)sim;
    return RP_OK;
}
