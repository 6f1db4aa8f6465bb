// One player's input, tick by tick, as the changes of their actions. A tick that has yet to come is
// predicted to have none.
#pragma once

#include "base/buffer.h"

enum {
    RP_TRACK_TICKS = 4096, ///< The latest so many are kept.
    RP_MOST_CHANGES = 24,  ///< In one tick. More wait for the next.
    RP_MOST_ACTIONS = 255,
    RP_ACTION_AWAY = 255, ///< Only the host makes this one. Going away also lets go of the others.
};

#define RP_LARGEST_ACTION_VALUE 1e6f

typedef struct rp_tick_input {
    uint8_t count;
    uint8_t actions[RP_MOST_CHANGES];
    float values[RP_MOST_CHANGES];
} rp_tick_input;

typedef struct rp_input_track {
    uint64_t end; ///< The first tick that it lacks.
    rp_tick_input ticks[RP_TRACK_TICKS];
} rp_input_track;

static inline rp_tick_input *rp_track_at(rp_input_track *track, uint64_t tick) {
    return &track->ticks[tick % RP_TRACK_TICKS];
}

static inline void rp_track_add(rp_input_track *track, const rp_tick_input *input) {
    *rp_track_at(track, track->end++) = *input;
}

/// Appends as many of the ticks from `first` to `end` as fit in `room` bytes, and at least one.
void rp_track_write(rp_input_track *track, uint64_t first, uint64_t end, size_t room,
                    rp_buffer *packet);

typedef struct rp_track_rules {
    uint32_t action_count;
    bool allows_away;
    uint64_t end; ///< No tick from this one on is taken.
} rp_track_rules;

/// Reads what that wrote, and takes the ticks that come next. It fails the reader, and takes
/// nothing, if any is not valid.
void rp_track_read(rp_input_track *track, rp_reader *packet, rp_track_rules rules);
