// How a match's packets travel. A transport has links: one to the host, or the host's to each peer.
// No call blocks.
#pragma once

#include "reprise/services.h"

enum {
    RP_MAX_LINKS = 32,
    RP_LONGEST_LOOSE_PACKET = 1200, ///< Fits any path with no fragments.
    RP_LONGEST_PACKET = 1 << 15,    ///< Only a host sends any longer than a loose one.
};

typedef enum rp_arrival_kind {
    RP_LINK_OPENED,
    RP_LINK_CLOSED,
    RP_LINK_PACKET,
} rp_arrival_kind;

typedef struct rp_packet {
    rp_arrival_kind kind;
    uint32_t link; ///< Below RP_MAX_LINKS. A closed one's number is used again.
    const void *bytes;
    size_t size;
    bool is_reliable; ///< Those come once and in order. Others may be lost, late or doubled.
    bool is_farewell; ///< Of a closing: the other side has destroyed its transport.
} rp_packet;

typedef struct rp_transport rp_transport;
struct rp_transport {
    /// False if nothing has come by `now`, in seconds. The bytes last until the next call.
    bool (*receive)(rp_transport *self, double now, rp_packet *packet);
    void (*send)(rp_transport *self, rp_packet packet);
    /// Closes a link at once. Nothing more comes from it, not even its closing.
    void (*close)(rp_transport *self, uint32_t link);
    void (*flush)(rp_transport *self);
    void (*destroy)(rp_transport *self);
};

/// Both take "ADDRESS:PORT", and use UDP through ENet. The first listens on that address alone, and
/// sets `port`, which is the system's choice if it was given as 0. Null on failure.
rp_transport *rp_transport_listen(const rp_services *services, const char *address, uint16_t *port);
rp_transport *rp_transport_connect(const rp_services *services, const char *address);

typedef struct rp_conditions {
    double round_trip; ///< Seconds that are added, half on each way.
    double jitter;     ///< Up to so much more on each way, which also reorders.
    double loss; ///< From 0 to 1, on each way. A lost reliable packet comes a round trip late.
    uint64_t seed;
} rp_conditions;

/// A transport as it would be on a bad network. It takes over `inner`, also if it fails.
rp_transport *rp_transport_worsen(const rp_services *services, rp_transport *inner,
                                  rp_conditions conditions);
