// From the players here to their tracks, and from all tracks to ticks.
#include "net/state.h"
#include "sim/engine.h"

enum {
    // So that packets and frames go on while a latecomer catches up.
    CONFIRMED_IN_A_ROUND = 256,
    // A wrong guess may hang a tick now and then, with no side to blame.
    MOST_HANGS_WITH_SIDES = 3,
};

static const char *name_for(rp_match *match, const char *action, uint32_t seat) {
    return seat == 0 ? action : rp_arena_format(&match->arena, "%s@%u", action, seat + 1);
}

rp_status rp_match_name_actions(rp_match *match) {
    const rp_bindings *bindings = &match->desc.project->bindings;
    bool is_whole = true;
    for (uint32_t seat = 0; seat < RP_MAX_PLAYERS && is_whole; seat++) {
        const char **names = match->seats[seat].names = (const char **)rp_arena_zeroed(
            &match->arena, bindings->action_count + 1, sizeof *names);
        match->action_count = 0;
        for (size_t i = 0; names && i < bindings->action_count; i++) {
            if (!strchr(bindings->action_names[i], '@')) {
                is_whole &= (names[match->action_count++] =
                                 name_for(match, bindings->action_names[i], seat)) != NULL;
            }
        }
        is_whole = is_whole && names &&
                   (names[match->action_count] = name_for(match, RP_AWAY_ACTION, seat));
    }
    if (match->action_count > RP_MOST_ACTIONS) {
        rp_report_error(match->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "a match has at most %d actions", RP_MOST_ACTIONS);
        return RP_BAD_INPUT;
    }
    size_t most_entries = (size_t)RP_MAX_PLAYERS * (RP_MOST_CHANGES + match->action_count);
    return is_whole && RP_ARRAY_RESERVE(&match->services->allocator, &match->journal, most_entries)
               ? RP_OK
               : rp_report_out_of_memory(match->services);
}

// The action's index, if the name is one of this player's. Otherwise `action_count`.
static uint32_t find_action(const rp_match *match, uint32_t player, const char *name) {
    uint32_t action = 0;
    while (action < match->action_count && strcmp(match->seats[player].names[action], name) != 0) {
        action++;
    }
    return action;
}

// `as` is the player in whose name the change was made.
static void offer(rp_match *match, uint32_t seat, uint32_t as, const char *name, float value) {
    uint32_t action = find_action(match, as, name);
    if (action < match->action_count) {
        rp_own_change change = {(uint8_t)action, RP_MAX(RP_MIN(value, RP_LARGEST_ACTION_VALUE),
                                                        -RP_LARGEST_ACTION_VALUE)};
        (void)RP_ARRAY_PUSH(&match->services->allocator, &match->seats[seat].waiting, change);
    }
}

// The first player here has the plain bindings, whichever seat that is, and the second those with
// @2.
static void take_from_player(rp_match *match, bool for_tick) {
    rp_journal journal = rp_host_take_own_input(match->desc.host, for_tick);
    for (const rp_journal_entry *entry = journal.entries;
         entry && entry < journal.entries + journal.count; entry++) {
        uint32_t as = 0;
        for (uint32_t seat = 0; seat < match->desc.players && entry->kind == RP_JOURNAL_ACTION;
             seat++) {
            if (match->own_seats >> seat & 1) {
                offer(match, seat, as++, entry->name, entry->value);
            }
        }
    }
}

// A script names the match's players and its ticks, so one file serves all peers and an offline
// run.
static void take_from_script(rp_match *match, const rp_input_script *script, uint32_t seat) {
    uint64_t tick = match->seats[seat].track.end;
    for (size_t at = rp_find_tick(script->entries, script->count, sizeof *script->entries, tick);
         at < script->count && script->entries[at].tick == tick; at++) {
        offer(match, seat, seat, script->entries[at].action, script->entries[at].value);
    }
}

// A save may have actions held that this player's devices do not hold.
static void let_go(rp_match *match, uint32_t index) {
    rp_seat *seat = &match->seats[index];
    for (uint32_t action = 0; action < match->action_count; action++) {
        if (rp_sim_action_value(rp_host_sim(match->desc.host), seat->names[action]) != 0 &&
            RP_ARRAY_RESERVE(&match->services->allocator, &seat->waiting,
                             seat->waiting.count + 1)) {
            RP_ARRAY_INSERT(&seat->waiting, 0, (rp_own_change){(uint8_t)action, 0});
        }
    }
}

static void add_own_tick(rp_match *match, uint32_t index) {
    rp_seat *seat = &match->seats[index];
    const rp_input_script *script = rp_host_script(match->desc.host);
    if (script) {
        take_from_script(match, script, index);
    } else if (seat->track.end == match->first) {
        let_go(match, index);
    }
    rp_tick_input input = {.count = (uint8_t)RP_MIN(seat->waiting.count, (size_t)RP_MOST_CHANGES)};
    for (uint8_t i = 0; i < input.count; i++) {
        input.actions[i] = seat->waiting.items[i].action;
        input.values[i] = seat->waiting.items[i].value;
    }
    seat->waiting.count -= input.count;
    if (seat->waiting.count > 0) {
        memmove(seat->waiting.items, seat->waiting.items + input.count,
                seat->waiting.count * sizeof *seat->waiting.items);
    }
    rp_track_add(&seat->track, &input);
}

static bool lacks_own_tick(const rp_match *match, uint32_t index, uint64_t end) {
    const rp_seat *seat = &match->seats[index];
    return match->own_seats >> index & 1 && seat->track.end >= seat->taken_at &&
           seat->track.end < end;
}

static void add_own_input(rp_match *match) {
    uint64_t end = RP_MIN((uint64_t)match->clock + match->desc.input_delay, match->desc.last_tick);
    end = RP_MIN(end, match->confirmed + RP_TRACK_TICKS / 2);
    take_from_player(match, false);
    for (bool is_due = match->has_started; is_due;) {
        is_due = false;
        for (uint32_t seat = 0; seat < match->desc.players; seat++) {
            if (lacks_own_tick(match, seat, end)) {
                if (!is_due) {
                    take_from_player(match, true);
                }
                is_due = true;
                add_own_tick(match, seat);
            }
        }
    }
}

static void add_entry(rp_match *match, const char *name, float value) {
    // The room was made for the most that a tick can have.
    match->journal.items[match->journal.count++] =
        (rp_journal_entry){.kind = RP_JOURNAL_ACTION, .name = name, .value = value};
}

static void add_entries(rp_match *match, rp_seat *seat, uint64_t tick) {
    const rp_tick_input *input = rp_track_at(&seat->track, tick);
    bool goes_away = false;
    for (uint8_t i = 0; i < input->count; i++) {
        bool is_away = input->actions[i] == RP_ACTION_AWAY;
        add_entry(match, seat->names[is_away ? match->action_count : input->actions[i]],
                  input->values[i]);
        goes_away |= is_away && input->values[i] != 0;
    }
    for (uint32_t action = 0; goes_away && action < match->action_count; action++) {
        add_entry(match, seat->names[action], 0);
    }
}

static rp_journal journal_of(rp_match *match, uint64_t tick) {
    match->journal.count = 0;
    for (rp_seat *seat = match->seats; seat < match->seats + match->desc.players; seat++) {
        if (tick < seat->track.end) {
            add_entries(match, seat, tick);
        }
    }
    return (rp_journal){match->journal.items, match->journal.count};
}

static void confirm(rp_match *match, uint64_t end) {
    rp_host *host = match->desc.host;
    while (match->confirmed < RP_MIN(end, match->desc.last_tick) && !rp_host_has_failed(host)) {
        rp_host_confirm_tick(host, journal_of(match, match->confirmed));
        match->hashes[++match->confirmed % RP_TRACK_TICKS] = rp_world_hash(rp_host_world(host));
        if (match->desc.last_tick == RP_ENDLESS &&
            RP_GET_RESOURCE(rp_host_world(host), rp_result)->is_over) {
            rp_match_end_at(match, match->confirmed, RP_MATCH_FINISHED);
        }
    }
}

static uint32_t predicted_window(const rp_match *match) {
    return match->own_seats ? match->desc.window : 0;
}

// Those of this machine that the world has actors of. A dedicated host is no client.
static uint32_t find_sides(const rp_match *match) {
    bool is_client = !match->desc.is_host || match->own_seats;
    uint32_t sides = (is_client ? RP_SIDE_CLIENT : 0) | (match->desc.is_host ? RP_SIDE_SERVER : 0);
    bool has_any = match->hangs_with_sides < MOST_HANGS_WITH_SIDES &&
                   rp_world_has_sides(rp_host_world(match->desc.host), sides);
    return has_any ? sides : 0;
}

static void note_hang_with_sides(rp_match *match) {
    if (++match->hangs_with_sides == MOST_HANGS_WITH_SIDES) {
        rp_report_warning(match->services, RP_CODE_CRASHED, RP_NOWHERE,
                          "game code keeps hanging while this machine's client or server actors "
                          "run, so they are stopped for the rest of the match");
    }
}

// Returns the tick that it got to.
static uint64_t predict(rp_match *match, uint64_t tick, uint64_t end, bool is_certain) {
    for (; tick < end; tick++) {
        if (!rp_host_predict_tick(match->desc.host, journal_of(match, tick), is_certain)) {
            end = match->hung_before = tick + 1;
        }
    }
    return tick;
}

// A side runs each tick once, when that is first shown, and so before it is confirmed.
static void correct(rp_match *match, uint64_t present, bool owes_state) {
    rp_host *host = match->desc.host;
    uint64_t last = match->desc.last_tick;
    rp_host_begin_correction(host, RP_MIN(match->confirmed, last));
    if (last < match->confirmed) {
        // As far back as there are checkpoints.
        match->confirmed = match->desc.last_tick = present = rp_host_tick(host);
    }
    uint64_t due = RP_MIN(rp_match_known(match), present);
    bool catches_up = due > match->confirmed + CONFIRMED_IN_A_ROUND;
    bool had_sides = !catches_up && find_sides(match);
    confirm(match, catches_up  ? match->confirmed + CONFIRMED_IN_A_ROUND
                   : had_sides ? RP_MIN(due, match->present)
                               : due);
    if (owes_state) {
        rp_hosting_send_state(match);
    }
    present = catches_up ? match->confirmed : RP_MIN(present, match->desc.last_tick);
    uint64_t shown = RP_MIN(match->present, present);
    uint64_t reached = predict(match, match->confirmed, shown, false);
    uint32_t sides = catches_up ? 0 : find_sides(match);
    if (sides) {
        rp_host_wake_sides(host, sides);
    }
    uint64_t hung_before = match->hung_before;
    match->present = reached < shown
                         ? reached
                         : predict(match, reached, present, sides && predicted_window(match) == 0);
    if (sides && match->hung_before != hung_before) {
        note_hang_with_sides(match);
    }
    rp_host_end_correction(host);
}

void rp_match_run_ticks(rp_match *match) {
    add_own_input(match);
    uint64_t known = rp_match_known(match), last = match->desc.last_tick;
    uint64_t present =
        RP_MIN(RP_MIN((uint64_t)match->clock, last), known + predicted_window(match));
    present = known < match->hung_before ? RP_MIN(present, match->hung_before - 1) : present;
    bool owes_state = match->desc.is_host && rp_hosting_owes_state(match);
    // A correction between two ticks would make the picture jump, so it waits for the next.
    if (present != match->present || owes_state ||
        (present == last && RP_MIN(known, last) != match->confirmed)) {
        correct(match, present, owes_state);
    }
    rp_host_set_fraction(match->desc.host,
                         RP_MAX(RP_MIN(match->clock - (double)match->present, 1.0), 0.0));
}
