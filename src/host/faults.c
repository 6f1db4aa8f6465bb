// What a host does about game code that faults.
#include "host/state.h"
#include "reprise/profiler.h"

rp_status rp_host_watch_faults(rp_host *host) {
    (void)host;
    return RP_OK;
}

void rp_host_free_faults(rp_host *host) {
    (void)host;
}

rp_status rp_host_run_tick(rp_host *host, rp_journal *journal) {
    (void)journal;
    RP_ZONE(host->services->profiler, "tick");
    return rp_sim_tick(host->sim);
}

const char *rp_host_fault_notice(const rp_host *host, size_t index) {
    (void)host;
    (void)index;
    return NULL;
}
