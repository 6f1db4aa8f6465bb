// One-shots: those that sound now, and the memory of which tick played what. With that memory, a
// tick that runs again is compared with its first run, and only the difference is heard.
#pragma once

#include "present/sound/cues.h"

typedef struct rp_shot {
    uint64_t id;
    rp_cue cue;
    double place;     ///< In the sound's own seconds.
    uint64_t tick;    ///< The last that had run when it started.
    bool is_new;      ///< It has been in no frame yet.
    bool has_stopped; ///< The next sweep removes it.
} rp_shot;

/// A one-shot that some tick played.
typedef struct rp_heard {
    uint64_t tick;
    uint64_t sound, shot; ///< Their ids.
    rp_entity source;
    bool is_undone; ///< The world went back to before it, and it has not come again.
} rp_heard;

/// A zeroed one is empty.
typedef struct rp_shots {
    RP_ARRAY(rp_shot) sounding; ///< In order of id.
    RP_ARRAY(rp_heard) history; ///< In order of tick.
    uint64_t last_id, last_tick;
    size_t undone_count;
} rp_shots;

/// Starts one that no tick answers for, retaining its sound. False if memory ran out.
bool rp_shots_start(const rp_allocator *allocator, rp_shots *shots, const rp_cue *cue,
                    double place);

/// Takes the cues of the tick that has just finished. False if memory ran out.
bool rp_shots_add_tick(const rp_allocator *allocator, rp_shots *shots, const rp_clock *clock,
                       const rp_cue_list *list);

void rp_shots_sweep(rp_shots *shots);

/// Stops them all, and forgets what was heard.
void rp_shots_forget(rp_shots *shots);
void rp_shots_free(const rp_allocator *allocator, rp_shots *shots);
