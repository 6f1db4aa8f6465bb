// Measuring the rate of completed frames.
#include "settings/meter.h"

#include "base/memory.h"

void rp_frame_meter_complete(rp_frame_meter *meter, double now) {
    meter->times[meter->completed++ % RP_METER_FRAMES] = now;
    uint64_t count = RP_MIN(meter->completed, RP_METER_FRAMES);
    double seconds = now - meter->times[(meter->completed - count) % RP_METER_FRAMES];
    uint64_t microseconds = seconds > 0 ? (uint64_t)(seconds * 1e6 + 0.5) : 0;
    // A reader that comes between the two stores sees the rate of one frame earlier.
    atomic_store(&meter->latest, now);
    atomic_store(&meter->window, microseconds << 8 | (count - 1));
}

void rp_frame_meter_stop(rp_frame_meter *meter) {
    meter->completed = 0;
    atomic_store(&meter->window, 0);
}

float rp_frame_meter_read(const rp_frame_meter *meter, double now) {
    uint64_t window = atomic_load(&meter->window);
    double intervals = (double)(window & 255);
    double seconds = (double)(window >> 8) * 1e-6;
    if (intervals == 0 || seconds == 0) {
        return 0;
    }
    // The time by which the next frame is overdue counts as part of the window.
    double overdue = now - atomic_load(&meter->latest) - seconds / intervals;
    return (float)(intervals / (seconds + RP_MAX(overdue, 0)));
}
