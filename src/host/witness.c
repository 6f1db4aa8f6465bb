// Replaying a recording on its own code, beside whatever else is going on.
#include "host/witness.h"

static void end_host(rp_witness *witness) {
    rp_host_destroy(witness->host);
    witness->host = NULL;
}

static void turn_to(rp_witness *witness, const rp_stretch *stretch) {
    end_host(witness);
    if (!witness->stretch || witness->stretch->rules_hash != stretch->rules_hash) {
        rp_rules_close(witness->rules);
        witness->rules =
            rp_rules_open(witness->recording->services, witness->folder, stretch->rules_hash);
    }
    if (!witness->rules && !witness->stand_in && witness->tries_other_code) {
        witness->stand_in = rp_project_open(witness->recording->services, witness->folder);
        witness->tries_other_code = false;
    }
    witness->stretch = stretch;
    witness->has_failed = !witness->rules && !witness->stand_in;
}

static bool is_on_the_way(const rp_witness *witness, uint64_t tick) {
    uint64_t at = rp_host_tick(witness->host);
    return at <= tick && at >= rp_recording_keyframe_before(witness->recording, tick - 1)->tick;
}

static bool run_up_to(rp_witness *witness, uint64_t tick) {
    if (!witness->host || !is_on_the_way(witness, tick)) {
        end_host(witness);
        witness->review = (rp_replay_review){.manner = RP_REPLAY_AS_WITNESS};
        witness->host = rp_host_create(&(rp_host_desc){
            .project = witness->rules ? witness->rules->project : witness->stand_in,
            .threads = witness->threads,
            .replay = witness->recording,
            .replay_from = tick - 1,
            .review = &witness->review,
            .ticks = RP_ENDLESS,
        });
    }
    rp_host *host = witness->host;
    while (host && rp_host_tick(host) < tick && !rp_host_has_ended(host)) {
        rp_host_step(host);
    }
    return host && rp_host_tick(host) == tick && !rp_host_has_diverged(host) &&
           !rp_host_has_failed(host);
}

rp_world *rp_witness_world(rp_witness *witness, uint64_t tick) {
    const rp_stretch *stretch = rp_recording_stretch_at(witness->recording, tick - 1);
    if (stretch != witness->stretch) {
        turn_to(witness, stretch);
    }
    witness->has_failed = witness->has_failed || !run_up_to(witness, tick);
    return witness->has_failed ? NULL : rp_host_world(witness->host);
}

void rp_witness_free(rp_witness *witness) {
    end_host(witness);
    rp_rules_close(witness->rules);
    rp_project_close(witness->stand_in);
}
