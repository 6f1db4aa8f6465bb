// One-shots, and the memory of which tick played what.
#include "present/sound/shots.h"

enum {
    MOST_SOUNDING = 4 * RP_MAX_CUES, ///< Only many ticks with no frame come near it.
    MOST_REMEMBERED = 1 << 16,
    // A rollback often moves an event by a tick or two. Within this part of a second, a sound that
    // is still playing is taken for the same one, rather than stopped and started again.
    SLACKS_PER_SECOND = 20,
};

static rp_shot *find_sounding(const rp_shots *shots, uint64_t id) {
    size_t at = 0;
    for (size_t end = shots->sounding.count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (shots->sounding.items[middle].id < id) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    bool is_there = at < shots->sounding.count && shots->sounding.items[at].id == id;
    return is_there ? &shots->sounding.items[at] : NULL;
}

// The first that was heard at `tick` or later. All work is near the end, so it starts from there.
static size_t first_heard(const rp_shots *shots, uint64_t tick) {
    size_t at = shots->history.count;
    while (at > 0 && shots->history.items[at - 1].tick >= tick) {
        at--;
    }
    return at;
}

bool rp_shots_start(const rp_allocator *allocator, rp_shots *shots, const rp_cue *cue,
                    double place) {
    rp_shot shot = {.id = ++shots->last_id,
                    .cue = *cue,
                    .place = place,
                    .tick = shots->last_tick,
                    .is_new = true};
    if (shots->sounding.count == MOST_SOUNDING) {
        return true;
    }
    if (!RP_ARRAY_PUSH(allocator, &shots->sounding, shot)) {
        return false;
    }
    rp_asset_retain(cue->sound);
    return true;
}

/// The part of the history that a repeated tick is compared with.
typedef struct window {
    rp_shots *shots;
    uint64_t tick;
    size_t first, end;
} window;

static bool is_repeat(const window *near, const rp_heard *heard, const rp_cue *cue, bool exactly) {
    if (!heard->is_undone || heard->sound != cue->sound->id) {
        return false;
    }
    return exactly ? heard->tick == near->tick && rp_entity_equals(heard->source, cue->source)
                   : find_sounding(near->shots, heard->shot) != NULL;
}

// Returns the shot that `cue` repeats, and takes that out of the history. 0 if there is none.
static uint64_t claim(const window *near, const rp_cue *cue, bool exactly) {
    for (size_t i = near->first; i < near->end; i++) {
        rp_heard *heard = &near->shots->history.items[i];
        if (is_repeat(near, heard, cue, exactly)) {
            uint64_t id = heard->shot;
            rp_shot *shot = find_sounding(near->shots, id);
            if (shot) {
                const rp_asset_data *retained = shot->cue.sound;
                shot->cue = *cue;
                shot->cue.sound = retained;
            }
            *heard = (rp_heard){0};
            near->shots->undone_count--;
            return id;
        }
    }
    return 0;
}

// Stops what was undone at the tick `overdue` or before, and closes the gaps in the history.
static void refute(const window *near, uint64_t overdue) {
    rp_shots *shots = near->shots;
    rp_heard *history = shots->history.items;
    size_t kept = near->first;
    for (size_t i = near->first; i < near->end; i++) {
        if (history[i].is_undone && history[i].tick <= overdue) {
            rp_shot *shot = find_sounding(shots, history[i].shot);
            if (shot) {
                shot->has_stopped = true;
            }
            shots->undone_count--;
        } else if (history[i].shot) {
            history[kept++] = history[i];
        }
    }
    memmove(history + kept, history + near->end,
            (shots->history.count - near->end) * sizeof *history);
    shots->history.count -= near->end - kept;
}

// Fills `repeated` with the shot that each cue repeats, or 0.
static void compare(rp_shots *shots, const rp_clock *clock, const rp_cue_list *list,
                    uint64_t *repeated) {
    uint64_t slack = clock->rate / SLACKS_PER_SECOND;
    uint64_t earliest = clock->tick - RP_MIN(slack, clock->tick);
    window near = {shots, clock->tick, first_heard(shots, earliest),
                   first_heard(shots, clock->tick + slack + 1)};
    for (int exactly = 1; exactly >= 0; exactly--) {
        for (size_t i = 0; i < list->cues.count; i++) {
            const rp_cue *cue = &list->cues.items[i];
            repeated[i] = repeated[i] || cue->is_final ? repeated[i] : claim(&near, cue, exactly);
        }
    }
    refute(&near, earliest);
}

// After many ticks with no frame, as in a seek, their sounds must not all come at once.
static void stop_stale(rp_shots *shots, const rp_clock *clock) {
    // The new ones are at the end, and the oldest of them comes first.
    size_t at = shots->sounding.count;
    for (; at > 0 && shots->sounding.items[at - 1].is_new; at--) {
        rp_shot *shot = &shots->sounding.items[at - 1];
        shot->has_stopped |= shot->tick + clock->rate / 2 < clock->tick;
    }
    if (at < shots->sounding.count && shots->sounding.items[at].has_stopped) {
        rp_shots_sweep(shots);
    }
}

static void undo_from(rp_shots *shots, uint64_t tick) {
    for (size_t i = first_heard(shots, tick); i < shots->history.count; i++) {
        shots->undone_count += !shots->history.items[i].is_undone;
        shots->history.items[i].is_undone = true;
    }
}

static void forget_older_half(rp_shots *shots) {
    rp_heard *history = shots->history.items;
    size_t half = shots->history.count / 2;
    for (size_t i = 0; i < half; i++) {
        shots->undone_count -= history[i].is_undone;
    }
    shots->history.count -= half;
    memmove(history, history + half, shots->history.count * sizeof *history);
}

bool rp_shots_add_tick(const rp_allocator *allocator, rp_shots *shots, const rp_clock *clock,
                       const rp_cue_list *list) {
    size_t count = list->cues.count;
    if (clock->tick <= shots->last_tick) {
        undo_from(shots, clock->tick);
    }
    shots->last_tick = clock->tick;
    stop_stale(shots, clock);
    if (count == 0 && shots->undone_count == 0) {
        return true;
    }
    uint64_t repeated[RP_MAX_CUES] = {0};
    if (shots->undone_count > 0) {
        compare(shots, clock, list, repeated);
    }
    if (shots->history.count + count > MOST_REMEMBERED) {
        forget_older_half(shots);
    }
    if (!RP_ARRAY_RESERVE(allocator, &shots->history, shots->history.count + count)) {
        return false;
    }
    size_t at = first_heard(shots, clock->tick + 1);
    for (size_t i = 0; i < count; i++) {
        const rp_cue *cue = &list->cues.items[i];
        if (!repeated[i] && !rp_shots_start(allocator, shots, cue, 0)) {
            return false;
        }
        rp_heard heard = {.tick = clock->tick,
                          .sound = cue->sound->id,
                          .shot = repeated[i] ? repeated[i] : shots->last_id,
                          .source = cue->source};
        if (!cue->is_final) {
            RP_ARRAY_INSERT(&shots->history, at, heard);
            at++;
        }
    }
    return true;
}

void rp_shots_sweep(rp_shots *shots) {
    size_t kept = 0;
    for (size_t i = 0; i < shots->sounding.count; i++) {
        const rp_shot *shot = &shots->sounding.items[i];
        if (shot->has_stopped) {
            rp_asset_release(shot->cue.sound);
        } else {
            shots->sounding.items[kept++] = *shot;
        }
    }
    shots->sounding.count = kept;
}

void rp_shots_forget(rp_shots *shots) {
    for (size_t i = 0; i < shots->sounding.count; i++) {
        rp_asset_release(shots->sounding.items[i].cue.sound);
    }
    shots->sounding.count = shots->history.count = shots->undone_count = 0;
}

void rp_shots_free(const rp_allocator *allocator, rp_shots *shots) {
    rp_shots_forget(shots);
    RP_ARRAY_FREE(allocator, &shots->sounding);
    RP_ARRAY_FREE(allocator, &shots->history);
}
