// usage: matrix_player PACKS THREADS (SCENE_OR_SAVE TICKS SAVE)...
//
// For each three: starts from a scene or a save, runs so many ticks of random input, prints the
// hash, and writes a save unless that is "-".
#include "base/text.h"
#include "host/faults.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

RP_MODULE(game);

static bool play(const rp_project *project, uint32_t threads, char **words) {
    bool is_save = rp_text_ends_with(words[0], ".save");
    rp_host *host = rp_host_create(&(rp_host_desc){.project = project,
                                                   .threads = threads,
                                                   .scene = is_save ? NULL : words[0],
                                                   .save = is_save ? words[0] : NULL,
                                                   .has_random_input = true,
                                                   .ticks = strtoull(words[1], NULL, 10)});
    while (host && !rp_host_has_ended(host)) {
        rp_host_step(host);
    }
    bool is_fine =
        host && !rp_host_has_failed(host) && rp_host_fault_count(host) == 0 &&
        (strcmp(words[2], "-") == 0 || rp_world_save(rp_host_world(host), words[2]) == RP_OK);
    if (is_fine) {
        printf("%016" PRIx64 "\n", rp_world_hash(rp_host_world(host)));
    }
    rp_host_destroy(host);
    return is_fine;
}

int main(int count, char **arguments) {
    rp_services services = rp_services_default();
    rp_project *project = count > 2 ? rp_project_open_with(&services, arguments[1],
                                                           &(rp_game_code){.module = &game_module})
                                    : NULL;
    bool is_fine = project != NULL;
    for (int i = 3; is_fine && i + 2 < count; i += 3) {
        is_fine = play(project, (uint32_t)strtoul(arguments[2], NULL, 10), arguments + i);
    }
    rp_project_close(project);
    return !is_fine;
}
