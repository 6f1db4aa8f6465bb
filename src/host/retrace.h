// Replaying forward: the journals of the ticks that can be rewound are kept, so that those that
// were can be played again, on whatever the code is by then.
#pragma once

#include "host/frontend.h"
#include "host/journal.h"

typedef struct rp_kept_journal {
    uint64_t tick;
    size_t offset;
} rp_kept_journal;

typedef struct rp_retrace {
    rp_buffer bytes;
    RP_ARRAY(rp_kept_journal) journals; ///< In order. An empty one is left out.
    uint64_t start, end;                ///< The ticks that are being played again, or could be.
    bool is_playing, pauses_at_end;
} rp_retrace;

/// Starts to play the rewound ticks again. False if there are none.
bool rp_host_retrace(rp_host *host);

/// Before a tick that follows the devices. Unless the player has taken over, which ends the
/// playing, adds the tick's kept entries to its journal.
rp_status rp_host_gather_retraced(rp_host *host);

/// After each tick, with its journal. One that was played anew ends what was kept beyond it.
rp_status rp_host_keep_journal(rp_host *host, rp_journal journal);

void rp_host_free_retrace(rp_host *host);
