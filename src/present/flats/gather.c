// Putting a world's sprites, text and debug lines into a frame.
#include "present/flats/gather.h"

rp_status rp_gather_flats(const struct rp_gathering *gathering) {
    (void)gathering;
    return RP_OK;
}
