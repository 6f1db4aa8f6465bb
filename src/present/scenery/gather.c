// The steps that fill a frame's scenery from a world.
#include "present/scenery/gather.h"

rp_status rp_gather_environment(const rp_gathering *gathering) {
    gathering->frame->scenery.look = (rp_frame_look){0};
    return RP_OK;
}

rp_status rp_gather_placeables(const rp_gathering *gathering) {
    (void)gathering;
    return RP_OK;
}
