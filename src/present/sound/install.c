// Sound.
#include "reprise/sound.h"

rp_status rp_sound_install(rp_sim *sim) {
    (void)sim;
    return RP_OK;
}
