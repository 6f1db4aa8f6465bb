// A match: one game that runs on several machines, which exchange nothing but their players' input.
//
// All of it passes through the host. So the host decides whose input counts from which tick, and it
// is there that the hashes are compared. docs/netplay.md has the protocol.
#pragma once

#include "host/host.h"
#include "net/transport.h"

enum {
    RP_LONGEST_INPUT_DELAY = 120,
    RP_LARGEST_WINDOW = 600,
};

typedef struct rp_match_desc {
    rp_host *host; ///< One that `is_shared`, with no end of its own. It must outlive the match.
    const rp_project *project;
    rp_transport *transport; ///< The match destroys it, also if it cannot be made.
    bool is_host;
    uint32_t seats;  ///< How many players are here: 0 for a spectator or a dedicated server.
    uint32_t player; ///< The first of them, from 1. With 0 they get any that are free.
    const char *secret;
    uint64_t last_tick; ///< Or RP_ENDLESS, for it to go on until the run is over.
    bool stays;         ///< The host does not end with the run, since someone is to see the result.

    // Only the host's count.
    uint32_t players;
    uint32_t input_delay; ///< In ticks.
    uint32_t window;      ///< The most ticks that are predicted. 0 is lockstep.
    double speed;         ///< Of real time.
    double patience;      ///< Seconds of silence after which a player has left.

    /// Says who comes and goes. May be null.
    void (*tell)(void *user, const char *news);
    void *user;
} rp_match_desc;

typedef struct rp_match rp_match;

/// From now on rp_frontend_advance drives the match. Null on failure.
rp_match *rp_match_create(const rp_match_desc *desc);

/// The others see a disconnection. Null is ignored.
void rp_match_destroy(rp_match *match);

typedef enum rp_match_outcome {
    RP_MATCH_GOING,
    RP_MATCH_FINISHED, ///< At the last tick, or where the host has ended it.
    RP_MATCH_DESYNCED,
    RP_MATCH_REFUSED, ///< It never got in. These two have been reported.
    RP_MATCH_LOST,
} rp_match_outcome;

typedef struct rp_match_info {
    rp_match_outcome outcome;
    bool has_started;
    uint64_t confirmed, present; ///< Ticks.
    uint32_t seats;              ///< A bit for each player who is here.
    double round_trip;           ///< Seconds: to the host, or the host's longest.
    uint64_t dropped_packets;    ///< That were malformed, not allowed, or too many.
} rp_match_info;

rp_match_info rp_match_describe(const rp_match *match);
