// In place of host/game_build.c, so that a player needs no compiler, nor libdw to check its work.
#include "base/report.h"
#include "host/game_code.h"

rp_status rp_game_code_rebuild(const rp_services *services, const char *folder, const char *running,
                               rp_buffer *messages, rp_game_code *code) {
    (void)running;
    (void)messages;
    *code = (rp_game_code){0};
    rp_report_error(services, RP_CODE_BUILD_FAILED, rp_place_of_file(folder),
                    "an exported game cannot compile code");
    return RP_REFUSED;
}
