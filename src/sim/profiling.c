// How game code reaches the profiler.
#include "reprise/profiler.h"
#include "sim/state.h"

rp_profiler *rp_context_profiler(const rp_context *cx) {
    return rp_world_services(cx->world)->profiler;
}

rp_profiler *rp_system_profiler(const rp_system_context *cx) {
    return rp_world_services(cx->input->world)->profiler;
}
