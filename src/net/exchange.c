// The one loose message. It has all the input that the other side is not known to have, so a lost
// one needs no repeat. It also carries the times by which peers keep pace with the host.
#include "net/state.h"

#define SHORTEST_GAP 0.004 // Seconds between two to one link.
#define LONGEST_GAP 0.017
#define LONGEST_ROUND_TRIP 10.0
#define SMOOTHING 0.1

enum {
    // The host takes a peer's input this far past where it could honestly be.
    SLACK_TICKS = 256
};

static void put_f64(rp_buffer *packet, double value) {
    rp_buffer_append(packet, &value, sizeof value);
}

static double read_f64(rp_reader *packet) {
    uint64_t bits = rp_reader_u64(packet);
    double value;
    memcpy(&value, &bits, sizeof value);
    packet->failed |= !(value >= -1 && value < 1e15);
    return value;
}

static rp_buffer *begin(rp_match *match, const rp_link *link) {
    rp_buffer *packet = rp_match_begin(match, RP_SAYS_INPUTS);
    put_f64(packet, match->now);
    put_f64(packet, link->their_time > 0 ? link->their_time + (match->now - link->echoed_at) : 0);
    put_f64(packet, match->has_started ? match->clock : -1);
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        rp_buffer_put_u64(packet, match->seats[seat].track.end);
    }
    return packet;
}

// A peer has its own ticks, but not those that the host made for its seat while that was empty.
static uint64_t end_for(const rp_match *match, const rp_link *link, uint32_t index) {
    const rp_seat *seat = &match->seats[index];
    if (!match->desc.is_host) {
        return match->own_seats >> index & 1 ? seat->track.end : 0;
    }
    return RP_MIN(link->seats >> index & 1 ? seat->taken_at : seat->track.end,
                  match->desc.last_tick);
}

static uint64_t first_for(const rp_match *match, const rp_link *link, uint32_t index) {
    return match->desc.is_host ? link->has[index]
                               : RP_MAX(link->has[index], match->seats[index].taken_at);
}

void rp_match_send_inputs(rp_match *match, uint32_t number) {
    rp_link *link = &match->links[number];
    uint64_t news = 0;
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        news += match->seats[seat].track.end;
    }
    if (match->now - link->sent_at < (news != link->sent_news ? SHORTEST_GAP : LONGEST_GAP)) {
        return;
    }
    link->sent_at = match->now;
    link->sent_news = news;
    rp_buffer *packet = begin(match, link);
    size_t head = packet->size;
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        uint64_t first = first_for(match, link, seat), end = end_for(match, link, seat);
        for (size_t before = packet->size; first < end; before = packet->size) {
            rp_buffer_put_u8(packet, (uint8_t)seat);
            rp_track_write(&match->seats[seat].track, first, end,
                           RP_LONGEST_LOOSE_PACKET - head - 1, packet);
            if (packet->size <= RP_LONGEST_LOOSE_PACKET) {
                break;
            }
            packet->size = before;
            rp_match_send(match, number);
            packet->size = head;
        }
    }
    rp_match_send(match, number);
}

static void take_times(rp_match *match, rp_link *link, double sent_at, double echo, double clock) {
    double round_trip = match->now - echo;
    if (sent_at <= link->their_time) {
        return;
    }
    link->their_time = sent_at;
    link->echoed_at = match->now;
    link->their_clock = clock;
    match->has_started |= !match->desc.is_host && clock >= 0;
    if (echo > 0 && round_trip >= 0 && round_trip < LONGEST_ROUND_TRIP) {
        link->round_trip +=
            (round_trip - link->round_trip) * (link->round_trip > 0 ? SMOOTHING : 1);
    }
}

static void take_track(rp_match *match, const rp_link *link, rp_reader *packet) {
    uint8_t index = rp_reader_u8(packet);
    bool is_host = match->desc.is_host;
    if (index >= match->desc.players || (is_host && !(link->seats >> index & 1))) {
        packet->failed = true;
        return;
    }
    rp_seat *seat = &match->seats[index];
    uint64_t end = match->confirmed + RP_TRACK_TICKS / 2;
    if (is_host) {
        end = RP_MIN(end, (uint64_t)match->clock + match->desc.window + match->desc.input_delay +
                              SLACK_TICKS);
    } else if (match->own_seats >> index & 1) {
        end = RP_MIN(end, seat->taken_at);
    }
    rp_track_read(&seat->track, packet, (rp_track_rules){match->action_count, !is_host, end});
}

void rp_match_take_inputs(rp_match *match, uint32_t number, rp_reader *packet) {
    rp_link *link = &match->links[number];
    if (link->stage != RP_LINK_FOLLOWING) {
        packet->failed = match->desc.is_host; // A host's may overtake its state.
        return;
    }
    double sent_at = read_f64(packet), echo = read_f64(packet), clock = read_f64(packet);
    uint64_t has[RP_MAX_PLAYERS] = {0};
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        has[seat] = rp_reader_u64(packet);
    }
    while (packet->left > 0 && !packet->failed) {
        take_track(match, link, packet);
    }
    if (packet->failed) {
        return;
    }
    take_times(match, link, sent_at, echo, clock);
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        link->has[seat] = RP_MAX(link->has[seat], RP_MIN(has[seat], match->seats[seat].track.end));
    }
}
