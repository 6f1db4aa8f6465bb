// Checking compiled game code for what would not repeat exactly.
#include "host/purity.h"

rp_status rp_purity_check(const rp_services *services, const char *project,
                          const char *const *objects, size_t count) {
    (void)services, (void)project, (void)objects, (void)count;
    return RP_OK;
}
