// Whose input a player's track takes. While a seat is empty the host writes it, so leaving and
// coming back are input like any other, and happen at one tick for all.
#include "net/state.h"

#include <inttypes.h>

// Seconds, on top of two round trips, for a peer to hear of its seat before its input is needed.
#define NOTICE 0.1

static uint32_t taken_seats(const rp_match *match) {
    uint32_t taken = match->own_seats;
    for (const rp_link *link = match->links; link < match->links + RP_MAX_LINKS; link++) {
        taken |= link->seats;
    }
    return taken;
}

// 0 if they are not all free.
static uint32_t choose_seats(const rp_match *match, const rp_link *link) {
    uint32_t taken = taken_seats(match), chosen = 0, count = 0;
    for (uint32_t seat = link->wanted_player ? link->wanted_player - 1 : 0;
         seat < match->desc.players && count < link->wanted_seats; seat++) {
        if (taken >> seat & 1 && link->wanted_player) {
            return 0;
        }
        chosen |= ~taken & 1u << seat;
        count += !(taken >> seat & 1);
    }
    return count == link->wanted_seats ? chosen : 0;
}

static void add_presence(rp_seat *seat, bool is_away) {
    rp_track_add(&seat->track,
                 &(rp_tick_input){seat->is_away != is_away, {RP_ACTION_AWAY}, {is_away}});
    seat->is_away = is_away;
}

static void keep_empty_until(rp_match *match, uint32_t index, uint64_t end) {
    rp_seat *seat = &match->seats[index];
    end = RP_MIN(end, match->confirmed + RP_TRACK_TICKS / 2);
    if (!seat->is_away && seat->track.end < end) {
        rp_match_tell(match, "player %u has left, as of tick %" PRIu64, index + 1, seat->track.end);
    }
    while (seat->track.end < end) {
        add_presence(seat, true);
    }
}

static void hand_over(rp_match *match, uint32_t index, uint64_t tick) {
    rp_seat *seat = &match->seats[index];
    if (match->has_started) {
        keep_empty_until(match, index, RP_MAX(tick, seat->track.end + 1));
    }
    if (seat->is_away) {
        add_presence(seat, false);
    }
    seat->taken_at = seat->track.end;
}

static void grant(rp_match *match, uint32_t number, uint32_t seats) {
    rp_link *link = &match->links[number];
    double notice = RP_MIN((NOTICE + 2 * link->round_trip) * match->rate, RP_TRACK_TICKS / 4.0);
    link->seats = seats;
    link->ready_at = 0;
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        if (seats >> seat & 1) {
            hand_over(match, seat, (uint64_t)(match->clock + notice) + match->desc.input_delay);
            rp_buffer *packet = rp_match_begin(match, RP_SAYS_SEAT);
            rp_buffer_put_u8(packet, (uint8_t)seat);
            rp_buffer_put_u64(packet, match->seats[seat].taken_at);
            rp_match_send(match, number);
            rp_match_tell(match, "player %u has joined, as of tick %" PRIu64, seat + 1,
                          match->seats[seat].taken_at);
        }
    }
}

void rp_hosting_seat(rp_match *match) {
    for (uint32_t number = 0; number < RP_MAX_LINKS; number++) {
        const rp_link *link = &match->links[number];
        uint32_t seats = link->ready_at > 0 ? choose_seats(match, link) : 0;
        if (seats) {
            grant(match, number, seats);
        } else if (link->ready_at > 0 && match->now - link->ready_at > match->desc.patience + 1) {
            // By now its own seat would be free, if it were a player who had only just been cut
            // off.
            rp_hosting_refuse(match, number, RP_REFUSAL_FULL, 0);
        }
    }
    uint32_t taken = taken_seats(match);
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        if (match->own_seats >> seat & 1 && match->seats[seat].is_away) {
            hand_over(match, seat, 0);
        } else if (!(taken >> seat & 1) && match->has_started) {
            uint64_t ahead =
                (uint64_t)match->clock + match->desc.input_delay + match->desc.window / 2 + 1;
            keep_empty_until(match, seat, RP_MIN(ahead, match->desc.last_tick));
        }
    }
    match->has_started |= taken == (1u << match->desc.players) - 1;
}
