// Tools.
#include "sim/state.h"

rp_status rp_tools_install(rp_sim *sim) {
    (void)sim;
    return RP_OK;
}
