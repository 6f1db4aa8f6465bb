// A peer's side of its link. It trusts the host with the order of input, and with nothing else.
#include "base/blocks.h"
#include "net/state.h"

#include <inttypes.h>

#define LONGEST_SILENCE 15.0
#define HASHES_EVERY 0.05
#define CAUGHT_UP 0.25 // Seconds of input that it has yet to run.

void rp_refusal_put(rp_buffer *text, rp_refusal refusal, uint32_t differing) {
    static const char *const reasons[RP_REFUSAL_COUNT] = {
        [RP_REFUSAL_SECRET] = "the secrets are not the same",
        [RP_REFUSAL_TERMS] = "the two games differ in ",
        [RP_REFUSAL_FULL] = "the match has no such seat free",
    };
    rp_buffer_append_text(text, reasons[refusal]);
    rp_terms_put_names(text, refusal == RP_REFUSAL_TERMS ? differing : 0);
}

static void give_up(rp_match *match, const char *reason) {
    rp_report_error(match->services, RP_CODE_NOT_ADMITTED, RP_NOWHERE, "cannot join: %s", reason);
    match->outcome = RP_MATCH_REFUSED;
}

void rp_joining_close(rp_match *match) {
    if (match->outcome) {
        return;
    }
    if (match->is_dismissed && match->confirmed >= match->desc.last_tick) {
        return; // It may still have to go back to its last tick.
    }
    rp_report_error(match->services, RP_CODE_NO_CONNECTION, RP_NOWHERE, "%s",
                    match->has_world ? "the host has left, or the connection to it is lost"
                                     : "no host of a match answers at that address");
    match->outcome =
        match->has_world ? RP_MAX(match->coming_outcome, RP_MATCH_LOST) : RP_MATCH_REFUSED;
}

static void hear_challenge(rp_match *match, rp_reader *packet) {
    rp_link *link = &match->links[0];
    packet->failed |= rp_reader_u64(packet) != RP_MATCH_MAGIC;
    if (!packet->failed && rp_reader_u32(packet) != RP_PROTOCOL_VERSION) {
        give_up(match, "the host's engine speaks another version of the protocol");
        return;
    }
    const uint8_t *nonce = rp_reader_take(packet, RP_NONCE_SIZE, 1);
    if (packet->failed || !nonce) {
        return;
    }
    uint8_t proof[RP_PROOF_SIZE];
    memcpy(link->nonces.host, nonce, RP_NONCE_SIZE);
    rp_nonce_make(link->nonces.peer);
    rp_proof_make(match->desc.secret, &link->nonces, false, proof);
    rp_buffer *hello = rp_match_begin(match, RP_SAYS_HELLO);
    rp_buffer_append(hello, link->nonces.peer, RP_NONCE_SIZE);
    rp_buffer_append(hello, proof, sizeof proof);
    rp_buffer_append(hello, match->terms.hashes, sizeof match->terms.hashes);
    rp_buffer_put_u8(hello, (uint8_t)match->desc.seats);
    rp_buffer_put_u8(hello, (uint8_t)match->desc.player);
    rp_match_send(match, 0);
    link->stage = RP_LINK_ADMITTED;
}

static void hear_refusal(rp_match *match, rp_reader *packet) {
    uint8_t refusal = rp_reader_u8(packet);
    uint32_t differing = rp_reader_u32(packet);
    packet->failed |= refusal >= RP_REFUSAL_COUNT;
    if (!packet->failed) {
        rp_buffer_clear(&match->packet);
        rp_refusal_put(&match->packet, (rp_refusal)refusal, differing);
        give_up(match, rp_buffer_text(&match->packet));
    }
}

static void hear_welcome(rp_match *match, rp_reader *packet) {
    if (!rp_proof_holds(match->desc.secret, &match->links[0].nonces, true,
                        rp_reader_take(packet, RP_PROOF_SIZE, 1))) {
        give_up(match, "the host does not know the secret");
        return;
    }
    uint32_t players = rp_reader_u32(packet), delay = rp_reader_u32(packet),
             window = rp_reader_u32(packet);
    uint32_t thousandths = rp_reader_u32(packet), size = rp_reader_u32(packet);
    match->state_hash = rp_reader_u64(packet);
    packet->failed |= players < 1 || players > RP_MAX_PLAYERS || delay > RP_LONGEST_INPUT_DELAY ||
                      window > RP_LARGEST_WINDOW || thousandths < 1 || thousandths > 1000000 ||
                      size < 1 || size > RP_LARGEST_STATE;
    if (!packet->failed) {
        match->desc.players = players;
        match->desc.input_delay = delay;
        match->desc.window = window;
        match->desc.speed = thousandths / 1000.0;
        match->state_size = size;
    }
}

static bool adopt_state(rp_match *match) {
    rp_host *host = match->desc.host;
    rp_reader blocks = {.next = match->state.bytes, .left = match->state.size};
    rp_buffer state = {.allocator = &match->services->allocator};
    rp_block block;
    bool is_adopted =
        rp_block_read(&blocks, &block) == RP_BLOCK_READ && block.size <= RP_LARGEST_STATE &&
        rp_block_expand(match->services, "the host's save", &block, &state) == RP_OK &&
        rp_host_begin_sharing(host, &state) == RP_OK &&
        rp_world_hash(rp_host_world(host)) == match->state_hash && rp_host_tick(host) < 1ull << 48;
    rp_buffer_free(&state);
    rp_buffer_free(&match->state);
    return is_adopted;
}

static void hear_state(rp_match *match, rp_reader *packet) {
    packet->failed |= packet->left > match->state_size - match->state.size;
    rp_buffer_append(&match->state, packet->next, packet->failed ? 0 : packet->left);
    if (match->state.size < match->state_size && !match->state.failed) {
        return;
    }
    if (!adopt_state(match)) {
        give_up(match, "the host's save does not give the world that the host has");
        return;
    }
    if (rp_match_take_up_world(match) != RP_OK) {
        match->outcome = RP_MATCH_REFUSED;
        return;
    }
    match->links[0].stage = RP_LINK_FOLLOWING;
    for (uint32_t seat = 0; seat < RP_MAX_PLAYERS; seat++) {
        match->links[0].has[seat] = match->first;
    }
}

static void hear_seat(rp_match *match, rp_reader *packet) {
    uint8_t seat = rp_reader_u8(packet);
    uint64_t tick = rp_reader_u64(packet);
    packet->failed |= seat >= match->desc.players || tick < match->seats[seat].track.end ||
                      (uint32_t)__builtin_popcount(match->own_seats) >= match->desc.seats;
    if (!packet->failed) {
        match->own_seats |= 1u << seat;
        match->seats[seat].taken_at = tick;
        rp_match_tell(match, "you are player %u, as of tick %" PRIu64, seat + 1u, tick);
    }
}

static void hear_end(rp_match *match, rp_reader *packet) {
    uint64_t tick = rp_reader_u64(packet);
    bool is_desync = rp_reader_u8(packet);
    if (!packet->failed) {
        match->is_dismissed = true;
        rp_match_end_at(match, tick, is_desync ? RP_MATCH_DESYNCED : RP_MATCH_FINISHED);
    }
}

void rp_joining_hear(rp_match *match, rp_message_of_match message, rp_reader *packet) {
    rp_link_stage stage = match->links[0].stage;
    if (message == RP_SAYS_CHALLENGE && stage == RP_LINK_GREETING) {
        hear_challenge(match, packet);
    } else if (message == RP_SAYS_REFUSAL) {
        hear_refusal(match, packet);
    } else if (message == RP_SAYS_WELCOME && stage == RP_LINK_ADMITTED && match->state_size == 0) {
        hear_welcome(match, packet);
    } else if (message == RP_SAYS_STATE && stage == RP_LINK_ADMITTED && match->state_size > 0) {
        hear_state(match, packet);
    } else if (message == RP_SAYS_SEAT && stage == RP_LINK_FOLLOWING) {
        hear_seat(match, packet);
    } else if (message == RP_SAYS_END && stage == RP_LINK_FOLLOWING) {
        hear_end(match, packet);
    } else {
        packet->failed = true;
    }
}

static void send_hashes(rp_match *match) {
    while (match->hashed < match->confirmed) {
        rp_buffer *packet = rp_match_begin(match, RP_SAYS_HASHES);
        rp_buffer_put_u64(packet, match->hashed);
        for (int i = 0; i < RP_HASHES_IN_A_MESSAGE && match->hashed < match->confirmed; i++) {
            rp_buffer_put_u64(packet, match->hashes[++match->hashed % RP_TRACK_TICKS]);
        }
        rp_match_send(match, 0);
    }
    match->hashed_at = match->now;
}

static bool has_caught_up(const rp_match *match) {
    const rp_link *link = &match->links[0];
    return link->round_trip > 0 && (double)match->confirmed +
                                           (CAUGHT_UP + link->round_trip) * match->rate +
                                           match->desc.window >=
                                       link->their_clock;
}

void rp_joining_follow_up(rp_match *match) {
    const rp_link *link = &match->links[0];
    bool is_at_end = match->has_world && match->confirmed == match->desc.last_tick &&
                     match->present == match->confirmed;
    if (is_at_end && match->is_dismissed) {
        match->outcome = match->coming_outcome;
    } else if (match->now - link->heard_at >
               (match->has_world ? LONGEST_SILENCE : RP_GREETING_SECONDS)) {
        rp_joining_close(match);
    }
    if (link->stage != RP_LINK_FOLLOWING || match->outcome) {
        return;
    }
    if (is_at_end || match->now - match->hashed_at >= HASHES_EVERY) {
        send_hashes(match);
    }
    if (match->desc.seats && !match->is_ready && has_caught_up(match)) {
        match->is_ready = true;
        rp_match_begin(match, RP_SAYS_READY);
        rp_match_send(match, 0);
    }
    if (is_at_end && match->has_started && !match->is_leaving) {
        match->is_leaving = true;
        rp_buffer_put_u64(rp_match_begin(match, RP_SAYS_LEAVING), match->confirmed);
        rp_match_send(match, 0);
    }
    rp_match_send_inputs(match, 0);
}
