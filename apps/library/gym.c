// Making a gym from Python, which need not know the shape of rp_services.
#include "library/library.h"
#include "reprise/sim.h"

rp_gym *rp_python_create_gym(const rp_gym_desc *desc,
                             void (*report)(void *user, const rp_diagnostic *diagnostic)) {
    rp_services services = rp_services_default();
    services.reporter = (rp_reporter){.report = report};
    rp_sim_trap_crashes();
    rp_gym_desc own = *desc;
    own.services = &services;
    return rp_gym_create(&own);
}
