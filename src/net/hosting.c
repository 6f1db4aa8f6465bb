// The host's side of its links: who gets in, with what state, and when each is done.
#include "base/blocks.h"
#include "net/state.h"
#include "world/save.h"

#include <inttypes.h>

enum {
    STATE_PIECE = RP_LONGEST_PACKET - 1,
    // A link that lacks more would soon need ticks that are no longer kept.
    FURTHEST_BEHIND = RP_TRACK_TICKS - 512,
};

// Seconds. Making one takes a whole save, however many are waiting for it.
#define STATE_EVERY 0.5

void rp_hosting_open(rp_match *match, uint32_t number) {
    rp_link *link = &match->links[number];
    *link = (rp_link){.stage = RP_LINK_GREETING,
                      .opened_at = match->now,
                      .heard_at = match->now,
                      .allowance = 100,
                      .leaves_at = RP_ENDLESS,
                      .hashes = link->hashes};
    rp_nonce_make(link->nonces.host);
    rp_buffer *packet = rp_match_begin(match, RP_SAYS_CHALLENGE);
    rp_buffer_put_u64(packet, RP_MATCH_MAGIC);
    rp_buffer_put_u32(packet, RP_PROTOCOL_VERSION);
    rp_buffer_append(packet, link->nonces.host, RP_NONCE_SIZE);
    rp_match_send(match, number);
}

void rp_hosting_close(rp_match *match, uint32_t number) {
    rp_link *link = &match->links[number];
    if (link->stage != RP_LINK_UNUSED) {
        match->desc.transport->close(match->desc.transport, number);
        *link = (rp_link){.hashes = link->hashes};
    }
}

void rp_hosting_refuse(rp_match *match, uint32_t number, rp_refusal refusal, uint32_t differing) {
    rp_buffer *packet = rp_match_begin(match, RP_SAYS_REFUSAL);
    rp_buffer_put_u8(packet, (uint8_t)refusal);
    rp_buffer_put_u32(packet, differing);
    rp_match_send(match, number);
    match->links[number].stage = RP_LINK_REFUSED;
    match->links[number].ended_at = match->now;
    match->links[number].ready_at = 0;
    rp_buffer_clear(packet);
    rp_refusal_put(packet, refusal, differing);
    rp_match_tell(match, "someone was not let in: %s", rp_buffer_text(packet));
}

static void hear_hello(rp_match *match, uint32_t number, rp_reader *packet) {
    rp_link *link = &match->links[number];
    const uint8_t *nonce = rp_reader_take(packet, RP_NONCE_SIZE, 1),
                  *proof = rp_reader_take(packet, RP_PROOF_SIZE, 1);
    uint32_t differing = 0;
    for (int term = 0; term < RP_TERM_COUNT; term++) {
        differing |= (uint32_t)(rp_reader_u64(packet) != match->terms.hashes[term]) << term;
    }
    link->wanted_seats = rp_reader_u8(packet);
    link->wanted_player = rp_reader_u8(packet);
    if (packet->failed || !nonce) {
        return;
    }
    memcpy(link->nonces.peer, nonce, RP_NONCE_SIZE);
    if (!rp_proof_holds(match->desc.secret, &link->nonces, false, proof)) {
        rp_hosting_refuse(match, number, RP_REFUSAL_SECRET, 0);
    } else if (differing) {
        rp_hosting_refuse(match, number, RP_REFUSAL_TERMS, differing);
    } else if (link->wanted_seats + RP_MAX(link->wanted_player, 1u) - 1 > match->desc.players) {
        rp_hosting_refuse(match, number, RP_REFUSAL_FULL, 0);
    } else {
        link->hashes = link->hashes ? link->hashes
                                    : rp_allocate(&match->services->allocator,
                                                  RP_TRACK_TICKS * sizeof(uint64_t));
        link->stage = RP_LINK_ADMITTED;
        packet->failed = !link->hashes;
    }
}

static void hear_hashes(rp_link *link, rp_reader *packet) {
    packet->failed |=
        rp_reader_u64(packet) != link->hashed || packet->left % sizeof(uint64_t) != 0 ||
        link->hashed + packet->left / sizeof(uint64_t) - link->verified > RP_TRACK_TICKS;
    while (packet->left > 0 && !packet->failed) {
        link->hashes[++link->hashed % RP_TRACK_TICKS] = rp_reader_u64(packet);
    }
}

void rp_hosting_hear(rp_match *match, uint32_t number, rp_message_of_match message,
                     rp_reader *packet) {
    rp_link *link = &match->links[number];
    bool follows = link->stage == RP_LINK_FOLLOWING;
    if (message == RP_SAYS_HELLO && link->stage == RP_LINK_GREETING) {
        hear_hello(match, number, packet);
    } else if (message == RP_SAYS_HASHES && follows) {
        hear_hashes(link, packet);
    } else if (message == RP_SAYS_READY && follows && link->wanted_seats && !link->seats &&
               link->ready_at == 0) {
        link->ready_at = match->now;
    } else if (message == RP_SAYS_LEAVING && follows) {
        link->leaves_at = rp_reader_u64(packet);
    } else {
        packet->failed = link->stage != RP_LINK_REFUSED;
    }
}

bool rp_hosting_owes_state(const rp_match *match) {
    bool owes = false;
    for (const rp_link *link = match->links; link < match->links + RP_MAX_LINKS; link++) {
        owes |= link->stage == RP_LINK_ADMITTED;
    }
    return owes && (match->state_sent_at == 0 || match->now >= match->state_sent_at + STATE_EVERY);
}

static void welcome(rp_match *match, uint32_t number, const rp_buffer *state) {
    const rp_match_desc *desc = &match->desc;
    rp_link *link = &match->links[number];
    uint8_t proof[RP_PROOF_SIZE];
    rp_proof_make(desc->secret, &link->nonces, true, proof);
    rp_buffer *packet = rp_match_begin(match, RP_SAYS_WELCOME);
    rp_buffer_append(packet, proof, sizeof proof);
    const uint32_t numbers[] = {desc->players, desc->input_delay, desc->window,
                                (uint32_t)(desc->speed * 1000 + 0.5), (uint32_t)state->size};
    rp_buffer_append(packet, numbers, sizeof numbers);
    rp_buffer_put_u64(packet, rp_world_hash(rp_host_world(desc->host)));
    rp_match_send(match, number);
    for (size_t at = 0; at < state->size; at += STATE_PIECE) {
        rp_buffer_append(rp_match_begin(match, RP_SAYS_STATE), state->bytes + at,
                         RP_MIN(state->size - at, (size_t)STATE_PIECE));
        rp_match_send(match, number);
    }
    link->stage = RP_LINK_FOLLOWING;
    link->hashed = link->verified = match->confirmed;
    for (uint32_t seat = 0; seat < desc->players; seat++) {
        link->has[seat] = match->confirmed;
    }
}

void rp_hosting_send_state(rp_match *match) {
    rp_buffer state = {.allocator = &match->services->allocator}, packed = state;
    bool is_made = rp_state_write(rp_host_world(match->desc.host), &state) == RP_OK &&
                   state.size <= RP_LARGEST_STATE;
    match->state_sent_at = match->now;
    if (is_made) {
        rp_block_put(&packed, 1, state.bytes, state.size);
    } else {
        rp_match_tell(match, "the world is too large to send");
    }
    for (uint32_t number = 0; number < RP_MAX_LINKS; number++) {
        if (match->links[number].stage == RP_LINK_ADMITTED && is_made && !packed.failed) {
            welcome(match, number, &packed);
        } else if (match->links[number].stage == RP_LINK_ADMITTED) {
            rp_hosting_close(match, number);
        }
    }
    rp_buffer_free(&state);
    rp_buffer_free(&packed);
}

static void dismiss(rp_match *match, uint32_t number, uint64_t tick, bool is_desync) {
    rp_buffer *packet = rp_match_begin(match, RP_SAYS_END);
    rp_buffer_put_u64(packet, tick);
    rp_buffer_put_u8(packet, is_desync);
    rp_match_send(match, number);
    match->links[number].ended_at = match->now;
}

static void verify(rp_match *match, uint32_t number) {
    rp_link *link = &match->links[number];
    for (; link->ended_at == 0 && link->verified < RP_MIN(link->hashed, match->confirmed);
         link->verified++) {
        uint64_t tick = link->verified + 1;
        if (link->hashes[tick % RP_TRACK_TICKS] == match->hashes[tick % RP_TRACK_TICKS]) {
            continue;
        }
        if (link->seats) {
            rp_match_tell(match, "player %d's world differs from the host's at tick %" PRIu64,
                          __builtin_ctz(link->seats) + 1, tick);
            rp_match_end_at(match, tick, RP_MATCH_DESYNCED);
        } else {
            rp_match_tell(match, "a spectator's world differs from the host's at tick %" PRIu64,
                          tick);
        }
        dismiss(match, number, tick, true);
    }
}

// Talking is not enough while all wait for its input, or for its last hashes.
static void note_progress(const rp_match *match, rp_link *link) {
    uint64_t progress = link->hashed, known = rp_match_known(match);
    bool is_awaited = match->confirmed == match->desc.last_tick;
    for (uint32_t seat = 0; seat < match->desc.players; seat++) {
        if (link->seats >> seat & 1) {
            progress += match->seats[seat].track.end;
            is_awaited |= match->seats[seat].track.end == known;
        }
    }
    if (progress != link->progress || !is_awaited || !match->has_started) {
        link->progress = progress;
        link->progress_at = match->now;
    }
}

static bool is_gone(const rp_match *match, const rp_link *link) {
    // One that has no seat yet may be busy loading, and holds no one up.
    double patience = link->seats ? match->desc.patience : RP_GREETING_SECONDS;
    bool lags =
        link->stage == RP_LINK_FOLLOWING &&
        (match->confirmed > link->verified + FURTHEST_BEHIND ||
         (link->ended_at == 0 && match->now - link->progress_at > match->desc.patience + 1));
    for (uint32_t seat = 0; seat < match->desc.players && link->stage == RP_LINK_FOLLOWING;
         seat++) {
        lags |= match->seats[seat].track.end > link->has[seat] + FURTHEST_BEHIND;
    }
    return lags ||
           match->now - (link->stage == RP_LINK_GREETING ? link->opened_at : link->heard_at) >
               patience ||
           (link->ended_at > 0 && match->now - link->ended_at > RP_CLOSING_SECONDS);
}

static void follow_up(rp_match *match, uint32_t number) {
    rp_link *link = &match->links[number];
    verify(match, number);
    uint64_t last = RP_MIN(link->leaves_at, match->desc.last_tick);
    bool is_desync = match->coming_outcome == RP_MATCH_DESYNCED;
    if (link->ended_at == 0 && (is_desync || link->verified >= last)) {
        dismiss(match, number, last, is_desync);
    }
    rp_match_send_inputs(match, number);
}

void rp_hosting_follow_up(rp_match *match) {
    bool is_alone = true;
    for (uint32_t number = 0; number < RP_MAX_LINKS; number++) {
        rp_link *link = &match->links[number];
        note_progress(match, link);
        if (link->stage != RP_LINK_UNUSED && is_gone(match, link)) {
            rp_hosting_close(match, number);
        } else if (link->stage == RP_LINK_FOLLOWING) {
            follow_up(match, number);
            is_alone = false;
        }
    }
    if (is_alone && match->has_started && match->confirmed == match->desc.last_tick &&
        match->present == match->confirmed) {
        match->outcome = RP_MAX(match->coming_outcome, RP_MATCH_FINISHED);
    }
}
