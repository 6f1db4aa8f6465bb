// One round of a match: packets in, the clock, ticks, packets out.
#include "net/state.h"
#include "sim/engine.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    PACKETS_IN_A_ROUND = 2048,
    PACKETS_A_SECOND = 4000, ///< From one link.
};

// A peer that is further than this from the host's clock jumps or waits, and does not drift.
#define FURTHEST_DRIFT 0.25
#define DRIFT_GAIN 2.0
#define FASTEST_DRIFT 0.1
// A spectator does not predict, so it stays behind for inputs to come in time.
#define SPECTATORS_LAG 0.1

void rp_match_tell(const rp_match *match, const char *format, ...) {
    char news[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(news, sizeof news, format, arguments);
    va_end(arguments);
    if (match->desc.tell) {
        match->desc.tell(match->desc.user, news);
    }
}

rp_buffer *rp_match_begin(rp_match *match, rp_message_of_match message) {
    rp_buffer_clear(&match->packet);
    rp_buffer_put_u8(&match->packet, (uint8_t)message);
    return &match->packet;
}

void rp_match_send(rp_match *match, uint32_t link) {
    const rp_buffer *packet = &match->packet;
    if (!packet->failed) {
        match->desc.transport->send(match->desc.transport,
                                    (rp_packet){RP_LINK_PACKET, link, packet->bytes, packet->size,
                                                packet->bytes[0] != RP_SAYS_INPUTS, false});
    }
}

rp_status rp_match_take_up_world(rp_match *match) {
    uint64_t tick = rp_host_tick(match->desc.host);
    if (match->desc.last_tick <= tick) {
        rp_report_error(match->services, RP_CODE_USAGE, RP_NOWHERE,
                        "this was to end at tick %" PRIu64 ", and the match is at tick %" PRIu64
                        " already",
                        match->desc.last_tick, tick);
        return RP_BAD_INPUT;
    }
    match->has_world = true;
    match->first = match->confirmed = match->present = match->hashed = tick;
    match->clock = (double)tick;
    match->rate = match->desc.project->config.tick_rate * match->desc.speed;
    for (uint32_t seat = 0; seat < RP_MAX_PLAYERS; seat++) {
        match->seats[seat].track.end = match->seats[seat].taken_at = tick;
    }
    return RP_OK;
}

uint64_t rp_match_known(const rp_match *match) {
    uint64_t known = UINT64_MAX;
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        known = RP_MIN(known, match->seats[seat].track.end);
    }
    return known;
}

void rp_match_end_at(rp_match *match, uint64_t tick, rp_match_outcome outcome) {
    match->desc.last_tick = RP_MIN(match->desc.last_tick, RP_MAX(tick, match->first));
    match->desync_tick = outcome == RP_MATCH_DESYNCED ? match->desc.last_tick : match->desync_tick;
    match->coming_outcome = RP_MAX(match->coming_outcome, outcome);
}

static void hear(rp_match *match, const rp_packet *packet) {
    rp_link *link = &match->links[packet->link];
    rp_reader reader = {.next = packet->bytes, .left = packet->size};
    rp_message_of_match message = (rp_message_of_match)rp_reader_u8(&reader);
    bool is_host = match->desc.is_host;
    reader.failed |= packet->is_reliable == (message == RP_SAYS_INPUTS) ||
                     (is_host && (link->allowance < 1 || packet->size > RP_LONGEST_LOOSE_PACKET));
    link->allowance -= link->allowance >= 1;
    if (!reader.failed && message == RP_SAYS_INPUTS) {
        rp_match_take_inputs(match, packet->link, &reader);
    } else if (!reader.failed && is_host) {
        rp_hosting_hear(match, packet->link, message, &reader);
    } else if (!reader.failed) {
        rp_joining_hear(match, message, &reader);
    }
    match->dropped_packets += reader.failed;
    link->heard_at = reader.failed ? link->heard_at : match->now;
    // What follows a reliable message depends on it.
    if (reader.failed && packet->is_reliable && is_host) {
        rp_hosting_close(match, packet->link);
    } else if (reader.failed && packet->is_reliable) {
        rp_joining_close(match);
    }
}

static void take_packets(rp_match *match, double seconds) {
    rp_transport *transport = match->desc.transport;
    rp_packet packet;
    for (rp_link *link = match->links; link < match->links + RP_MAX_LINKS; link++) {
        link->allowance =
            RP_MIN(link->allowance + seconds * PACKETS_A_SECOND, (double)PACKETS_A_SECOND);
    }
    for (int i = 0; i < PACKETS_IN_A_ROUND && !match->outcome &&
                    transport->receive(transport, match->now, &packet);
         i++) {
        if (packet.kind == RP_LINK_PACKET && match->links[packet.link].stage != RP_LINK_UNUSED) {
            hear(match, &packet);
        } else if (packet.kind == RP_LINK_OPENED && match->desc.is_host) {
            rp_hosting_open(match, packet.link);
        } else if (packet.kind == RP_LINK_CLOSED && match->desc.is_host) {
            rp_hosting_close(match, packet.link);
        } else if (packet.kind == RP_LINK_CLOSED && packet.is_farewell && match->has_world &&
                   match->desc.last_tick == RP_ENDLESS) {
            rp_match_tell(match, "the host has ended the match");
            match->outcome = RP_MATCH_FINISHED;
        } else if (packet.kind == RP_LINK_CLOSED) {
            rp_joining_close(match);
        }
    }
}

// In seconds.
static double lag_behind_host(const rp_match *match) {
    const rp_link *link = &match->links[0];
    double there =
        link->their_clock + (match->now - link->echoed_at + link->round_trip / 2) * match->rate;
    return (there - match->clock) / match->rate -
           (match->desc.seats ? 0 : link->round_trip + SPECTATORS_LAG);
}

static void move_clock(rp_match *match, double seconds) {
    double lag = match->desc.is_host ? 0 : lag_behind_host(match) - seconds;
    double pace = 1 + RP_MAX(RP_MIN(lag * DRIFT_GAIN, FASTEST_DRIFT), -FASTEST_DRIFT);
    double passed = lag > FURTHEST_DRIFT ? lag : lag < -FURTHEST_DRIFT ? 0 : seconds * pace;
    // One more than can run, so that even lockstep with no delay gets its next input.
    double furthest = (double)(rp_match_known(match) + match->desc.window + 1);
    match->clock = RP_MAX(match->clock, RP_MIN(match->clock + passed * match->rate, furthest));
}

static void describe_status(rp_match *match) {
    rp_match_info info = rp_match_describe(match);
    bool is_stalled = match->present < match->desc.last_tick &&
                      match->clock >= (double)(rp_match_known(match) + match->desc.window + 1);
    match->conductor.player = match->own_seats ? (uint32_t)__builtin_ctz(match->own_seats) + 1 : 0;
    if (match->outcome || !match->has_started) {
        snprintf(match->status, sizeof match->status, "%s",
                 match->outcome     ? "The match is over"
                 : match->has_world ? "Waiting for players"
                                    : "Connecting");
    } else {
        snprintf(match->status, sizeof match->status,
                 "ping %d ms   rollback %" PRIu64 "   delay %u%s", (int)(info.round_trip * 1000),
                 info.present - info.confirmed, match->desc.input_delay,
                 is_stalled && match->desc.window ? "   waiting for input" : "");
    }
}

static void conclude(rp_match *match) {
    const char *recording = rp_host_recording_path(match->desc.host);
    if (match->outcome == RP_MATCH_DESYNCED) {
        rp_report_error(match->services, RP_CODE_DESYNC, RP_NOWHERE,
                        "the match has gone out of step at tick %" PRIu64
                        "; give this side's recording, %s, "
                        "and another's to `reprise diff` to see where",
                        match->desync_tick, recording ? recording : "which could not be written");
    }
    if (match->outcome != RP_MATCH_FINISHED || !match->desc.stays ||
        rp_frontend_state(match->desc.host) != RP_RUN_OVER) {
        rp_host_leave(match->desc.host, match->outcome == RP_MATCH_DESYNCED);
    }
    for (uint32_t link = 0; link < RP_MAX_LINKS; link++) {
        if (match->links[link].stage != RP_LINK_UNUSED) {
            match->desc.transport->close(match->desc.transport, link);
        }
    }
}

static void advance(void *user, double seconds) {
    rp_match *match = user;
    RP_ZONE(match->services->profiler, "match");
    if (match->outcome) {
        return;
    }
    match->now += seconds;
    take_packets(match, seconds);
    if (match->desc.is_host) {
        rp_hosting_seat(match);
    }
    if (match->has_started) {
        move_clock(match, seconds);
    }
    if (match->has_world && !match->outcome) {
        rp_match_run_ticks(match);
    }
    if (!match->outcome) {
        (match->desc.is_host ? rp_hosting_follow_up : rp_joining_follow_up)(match);
    }
    match->desc.transport->flush(match->desc.transport);
    describe_status(match);
    if (match->outcome) {
        conclude(match);
    }
}

static rp_status start(rp_match *match) {
    const rp_match_desc *desc = &match->desc;
    if (!rp_secrets_start()) {
        rp_report_error(match->services, RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                        "the system gives no random numbers");
        return RP_REFUSED;
    }
    RP_TRY(rp_match_name_actions(match));
    if (!desc->is_host) {
        match->links[0] = (rp_link){.stage = RP_LINK_GREETING, .their_clock = -1};
        return RP_OK;
    }
    for (uint32_t seat = desc->players; seat < desc->project->config.players; seat++) {
        RP_TRY(rp_sim_set_action(rp_host_sim(desc->host),
                                 match->seats[seat].names[match->action_count], 1));
    }
    RP_TRY(rp_host_begin_sharing(desc->host, NULL));
    RP_TRY(rp_match_take_up_world(match));
    match->own_seats = ((1u << desc->seats) - 1) << (desc->player ? desc->player - 1 : 0);
    for (uint32_t seat = 0; seat < desc->players; seat++) {
        rp_seat *own = &match->seats[seat];
        own->is_away =
            rp_sim_action_value(rp_host_sim(desc->host), own->names[match->action_count]) != 0;
    }
    return RP_OK;
}

rp_match *rp_match_create(const rp_match_desc *desc) {
    const rp_services *services = rp_frontend_services(desc->host);
    rp_match *match = RP_NEW(&services->allocator, rp_match);
    if (!match) {
        desc->transport->destroy(desc->transport);
        rp_report_out_of_memory(services);
        return NULL;
    }
    match->desc = *desc;
    match->services = services;
    match->arena.allocator = match->packet.allocator = match->state.allocator =
        &services->allocator;
    match->terms = rp_terms_of(desc->project);
    match->conductor = (rp_conductor){advance, match, match->status, 0};
    if (start(match) != RP_OK) {
        rp_match_destroy(match);
        return NULL;
    }
    rp_host_conduct(desc->host, &match->conductor);
    return match;
}

void rp_match_destroy(rp_match *match) {
    if (!match) {
        return;
    }
    const rp_allocator *allocator = &match->services->allocator;
    rp_host_conduct(match->desc.host, NULL);
    match->desc.transport->destroy(match->desc.transport);
    for (uint32_t link = 0; link < RP_MAX_LINKS; link++) {
        rp_free(allocator, match->links[link].hashes);
    }
    for (uint32_t seat = 0; seat < RP_MAX_PLAYERS; seat++) {
        RP_ARRAY_FREE(allocator, &match->seats[seat].waiting);
    }
    RP_ARRAY_FREE(allocator, &match->journal);
    rp_buffer_free(&match->packet);
    rp_buffer_free(&match->state);
    rp_arena_free(&match->arena);
    rp_free(allocator, match);
}

rp_match_info rp_match_describe(const rp_match *match) {
    rp_match_info info = {match->outcome,        match->has_started, match->confirmed,
                          match->present,        match->own_seats,   0,
                          match->dropped_packets};
    for (const rp_link *link = match->links; link < match->links + RP_MAX_LINKS; link++) {
        info.round_trip = RP_MAX(info.round_trip, link->round_trip);
    }
    return info;
}
