// The frame-rate meter. One thread reports completed frames, and any may read without waiting.
#pragma once

#include "reprise/base.h"

#include <stdatomic.h>

enum {
    RP_METER_FRAMES = 16
};

/// A zeroed one has seen no frame. Times are those of rp_seconds_now.
typedef struct rp_frame_meter {
    double times[RP_METER_FRAMES]; ///< A ring, which only the reporting thread touches.
    uint64_t completed;
    _Atomic uint64_t window; ///< Its length in microseconds, times 256, plus its intervals.
    _Atomic double latest;
} rp_frame_meter;

/// Both are for the reporting thread. After a stop, the rate is unknown again.
void rp_frame_meter_complete(rp_frame_meter *meter, double now);
void rp_frame_meter_stop(rp_frame_meter *meter);

/// Frames a second, or 0 if that is not known.
float rp_frame_meter_read(const rp_frame_meter *meter, double now);
