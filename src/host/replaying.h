// A host that plays a recording.
#pragma once

#include "host/host.h"

/// Fills the world from a keyframe, and runs up to the tick that was asked for.
rp_status rp_host_start_replay(rp_host *host);

/// Before each tick, and after it.
rp_status rp_host_prepare_replayed_tick(rp_host *host);
void rp_host_check_replay(rp_host *host);

void rp_host_free_replaying(rp_host *host);
