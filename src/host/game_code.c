// Loading game code. game_build.c builds it, and an exported game is linked without that.
#include "host/game_code.h"

#include "base/library.h"
#include "base/report.h"
#include "base/text.h"

#include <stdio.h>

rp_status rp_game_code_open(const rp_services *services, const char *library, const char *blamed,
                            rp_game_code *code) {
    code->library = rp_library_open(library, RP_LIBRARY_LOCAL);
    code->module = code->library ? rp_library_find(code->library, "game_module") : NULL;
    if (code->module) {
        snprintf(code->path, sizeof code->path, "%s", library);
        return RP_OK;
    }
    const char *reason = rp_library_error();
    reason += rp_text_starts_with(reason, library) ? strlen(library) : 0;
    rp_report_error(services, RP_CODE_BAD_MODULE, rp_place_of_file(blamed),
                    "the game's code cannot be loaded: %s", reason + strspn(reason, ": "));
    rp_game_code_unload(code);
    return RP_BAD_INPUT;
}

rp_status rp_game_code_load(const rp_services *services, const char *folder, rp_game_code *code) {
    return rp_game_code_rebuild(services, folder, NULL, NULL, code);
}

rp_status rp_game_code_share(const rp_services *services, const rp_game_code *from,
                             rp_game_code *code) {
    *code = *from;
    if (from->library && !rp_library_open(from->path, RP_LIBRARY_AGAIN)) {
        *code = (rp_game_code){0};
        return rp_report_out_of_memory(services);
    }
    code->sources = rp_sources_copy(services, &from->sources);
    return RP_OK;
}

void rp_game_code_unload(rp_game_code *code) {
    if (code->library) {
        rp_library_close(code->library);
    }
    rp_sources_free(&code->sources);
    *code = (rp_game_code){0};
}
