// Chooses a quality that keeps a window playable.
#include "render/governor.h"

#define SLOW_SECONDS 0.030
#define QUICK_SECONDS 0.007

enum {
    SLOW_RUN = 4, ///< A single slow frame may only have been a shader being compiled.
    QUICK_RUN = 60,
    MAX_DOUBLINGS = 8,
};

void rp_governor_observe(rp_governor *governor, double seconds) {
    governor->slow_frames = seconds > SLOW_SECONDS ? governor->slow_frames + 1 : 0;
    governor->quick_frames = seconds < QUICK_SECONDS ? governor->quick_frames + 1 : 0;
    if (governor->slow_frames >= SLOW_RUN) {
        governor->slow_frames = 0;
        governor->quality += governor->quality + 1 < RP_EFFORT_COUNT;
    }
    // Each rise needs a run twice as long as the last, or two qualities could take turns for ever.
    if (governor->quick_frames >= QUICK_RUN << governor->rises) {
        governor->quick_frames = 0;
        if (governor->quality > RP_EFFORT_FULL) {
            governor->quality--;
            governor->rises += governor->rises < MAX_DOUBLINGS;
        }
    }
}
