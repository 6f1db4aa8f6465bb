// The inside of a match.
#pragma once

#include "base/report.h"
#include "host/sharing.h"
#include "net/match.h"
#include "net/terms.h"
#include "net/track.h"
#include "reprise/input.h"

#define RP_MATCH_MAGIC 0x0054454e50455252u // "RREPNET"
#define RP_CLOSING_SECONDS 3.0
#define RP_GREETING_SECONDS 30.0

enum {
    RP_PROTOCOL_VERSION = 1,
    RP_LARGEST_STATE = 1 << 28,
    RP_HASHES_IN_A_MESSAGE = 128,
};

/// A packet's first byte. All but the first are reliable.
typedef enum rp_message_of_match {
    RP_SAYS_INPUTS,
    RP_SAYS_CHALLENGE, ///< From the host, as are the next five.
    RP_SAYS_REFUSAL,
    RP_SAYS_WELCOME,
    RP_SAYS_STATE,
    RP_SAYS_SEAT,
    RP_SAYS_END,
    RP_SAYS_HELLO,
    RP_SAYS_READY,
    RP_SAYS_HASHES,
    RP_SAYS_LEAVING,
} rp_message_of_match;

typedef enum rp_refusal {
    RP_REFUSAL_SECRET,
    RP_REFUSAL_TERMS,
    RP_REFUSAL_FULL,
    RP_REFUSAL_COUNT,
} rp_refusal;

typedef enum rp_link_stage {
    RP_LINK_UNUSED,
    RP_LINK_GREETING,
    RP_LINK_ADMITTED, ///< The state has yet to be sent, or to come.
    RP_LINK_FOLLOWING,
    RP_LINK_REFUSED,
} rp_link_stage;

typedef struct rp_link {
    rp_link_stage stage;
    rp_nonces nonces;
    double opened_at, heard_at;
    double allowance;             ///< Packets that it may still send.
    uint64_t has[RP_MAX_PLAYERS]; ///< For each track, the first tick that the other side lacks.

    double
        their_time; ///< When they sent the latest inputs, by their clock. It goes back as an echo.
    double echoed_at, round_trip;
    double their_clock; ///< In ticks, as of then. Below 0 before the start.
    double sent_at;
    uint64_t sent_news; ///< The sum of the tracks' ends by then.

    // On the host:
    uint32_t wanted_seats, wanted_player;
    uint32_t seats;  ///< A bit for each.
    double ready_at; ///< 0 unless it waits for seats.
    double ended_at; ///< 0 until it has been told of its end.
    uint64_t leaves_at;
    uint64_t progress; ///< Rises with its input and its hashes.
    double progress_at;
    uint64_t hashed, verified; ///< Its hashes have come, and have been compared, up to these ticks.
    uint64_t *hashes;          ///< RP_TRACK_TICKS of them.
} rp_link;

typedef struct rp_own_change {
    uint8_t action;
    float value;
} rp_own_change;

typedef struct rp_seat {
    rp_input_track track;
    const char **names;              ///< Of this player's actions, and last that of being away.
    uint64_t taken_at;               ///< The tick from which its present owner gives its input.
    bool is_away;                    ///< On the host, as of the track's end.
    RP_ARRAY(rp_own_change) waiting; ///< For its next tick, if the player is here.
} rp_seat;

struct rp_match {
    rp_match_desc desc;
    const rp_services *services;
    rp_conductor conductor;
    char status[160];
    rp_arena arena;
    rp_terms terms;
    uint32_t action_count;
    double rate; ///< Ticks in a real second.

    rp_match_outcome outcome, coming_outcome;
    bool has_world, has_started;
    double now;   ///< Real seconds.
    double clock; ///< The tick that real time has got to.
    uint64_t first, confirmed, present;
    uint64_t hashes[RP_TRACK_TICKS]; ///< Of the world at each confirmed tick.
    uint64_t dropped_packets;
    uint64_t hung_before; ///< The tick after the last that hung when it was predicted.
    uint32_t hangs_with_sides;
    uint64_t desync_tick;
    double state_sent_at; ///< On the host. 0 before the first.

    rp_seat seats[RP_MAX_PLAYERS];
    uint32_t own_seats;
    rp_link links[RP_MAX_LINKS]; ///< A peer has only the first.
    rp_buffer packet;
    RP_ARRAY(rp_journal_entry) journal;

    // On a peer:
    rp_buffer state;
    uint32_t state_size;
    uint64_t state_hash, hashed;
    double hashed_at;
    bool is_ready, is_leaving, is_dismissed;
};

// match.c

void rp_match_tell(const rp_match *match, const char *format, ...) RP_PRINTF(2, 3);

/// Starts `packet` with a message, and sends it.
rp_buffer *rp_match_begin(rp_match *match, rp_message_of_match message);
void rp_match_send(rp_match *match, uint32_t link);

/// Call when the world is the match's.
rp_status rp_match_take_up_world(rp_match *match);

/// The first tick for which some player's input has yet to come.
uint64_t rp_match_known(const rp_match *match);

/// Ends it at this tick, even one that is past.
void rp_match_end_at(rp_match *match, uint64_t tick, rp_match_outcome outcome);

// ticks.c

rp_status rp_match_name_actions(rp_match *match);

/// Takes the players' input, and brings the world to the clock.
void rp_match_run_ticks(rp_match *match);

// exchange.c

void rp_match_send_inputs(rp_match *match, uint32_t number);
void rp_match_take_inputs(rp_match *match, uint32_t number, rp_reader *packet);

// seating.c

void rp_hosting_seat(rp_match *match);

// hosting.c and joining.c. A message that is not valid fails its reader.

void rp_hosting_open(rp_match *match, uint32_t number);
void rp_hosting_close(rp_match *match, uint32_t number);
void rp_hosting_hear(rp_match *match, uint32_t number, rp_message_of_match message,
                     rp_reader *packet);
void rp_hosting_refuse(rp_match *match, uint32_t number, rp_refusal refusal, uint32_t differing);
bool rp_hosting_owes_state(const rp_match *match);

/// Call while the world is the confirmed one.
void rp_hosting_send_state(rp_match *match);
void rp_hosting_follow_up(rp_match *match);

void rp_refusal_put(rp_buffer *text, rp_refusal refusal, uint32_t differing);
void rp_joining_close(rp_match *match);
void rp_joining_hear(rp_match *match, rp_message_of_match message, rp_reader *packet);
void rp_joining_follow_up(rp_match *match);
