// The transport over ENet.
#include "base/memory.h"
#include "base/report.h"
#include "net/transport.h"

#include <enet/enet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RELIABLE_CHANNEL,
    LOOSE_CHANNEL,
    CHANNELS,
    FAREWELL = 1,
    // A match has limits of its own on silence, which come first.
    LEAST_TIMEOUT = 30000,
    MOST_TIMEOUT = 60000,
};

typedef struct enet_transport {
    rp_transport transport;
    rp_allocator allocator;
    ENetHost *host;
    ENetPacket *held; ///< The last that was given out.
} enet_transport;

static bool receive(rp_transport *transport, double now, rp_packet *packet) {
    (void)now;
    enet_transport *self = (enet_transport *)transport;
    ENetEvent event;
    enet_packet_destroy(self->held);
    self->held = NULL;
    if (enet_host_service(self->host, &event, 0) <= 0) {
        return false;
    }
    *packet = (rp_packet){.kind = RP_LINK_CLOSED,
                          .link = (uint32_t)(event.peer - self->host->peers),
                          .is_farewell = event.data == FAREWELL};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        packet->kind = RP_LINK_OPENED;
        enet_peer_timeout(event.peer, 0, LEAST_TIMEOUT, MOST_TIMEOUT);
        // ENet would answer jitter by dropping loose packets, which only makes them later.
        enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        self->held = event.packet;
        *packet = (rp_packet){RP_LINK_PACKET,
                              packet->link,
                              event.packet->data,
                              event.packet->dataLength,
                              event.channelID == RELIABLE_CHANNEL,
                              false};
    }
    return true;
}

static void send_packet(rp_transport *transport, rp_packet packet) {
    enet_transport *self = (enet_transport *)transport;
    ENetPacket *made = enet_packet_create(packet.bytes, packet.size,
                                          packet.is_reliable ? ENET_PACKET_FLAG_RELIABLE
                                                             : ENET_PACKET_FLAG_UNSEQUENCED);
    if (made && enet_peer_send(&self->host->peers[packet.link],
                               packet.is_reliable ? RELIABLE_CHANNEL : LOOSE_CHANNEL, made) != 0) {
        enet_packet_destroy(made);
    }
}

static void close_link(rp_transport *transport, uint32_t link) {
    enet_peer_disconnect_now(&((enet_transport *)transport)->host->peers[link], 0);
}

static void flush(rp_transport *transport) {
    enet_host_flush(((enet_transport *)transport)->host);
}

static void destroy(rp_transport *transport) {
    enet_transport *self = (enet_transport *)transport;
    rp_allocator allocator = self->allocator;
    for (uint32_t link = 0; link < self->host->peerCount; link++) {
        enet_peer_disconnect_now(&self->host->peers[link], FAREWELL);
    }
    enet_packet_destroy(self->held);
    enet_host_destroy(self->host);
    rp_free(&allocator, self);
}

static bool read_address(const rp_services *services, const char *text, bool needs_port,
                         ENetAddress *address) {
    const char *colon = strrchr(text, ':');
    char name[256], *end = NULL;
    unsigned long port =
        colon && colon[1] >= '0' && colon[1] <= '9' ? strtoul(colon + 1, &end, 10) : 0;
    if (!end || *end || port > UINT16_MAX || (needs_port && port == 0) || colon == text ||
        (size_t)(colon - text) >= sizeof name) {
        rp_report_error(services, RP_CODE_NO_CONNECTION, RP_NOWHERE,
                        "\"%.200s\" is not an address and a port, such as 192.168.1.5:7777", text);
        return false;
    }
    snprintf(name, sizeof name, "%.*s", (int)(colon - text), text);
    address->port = (uint16_t)port;
    if (strchr(name, ':') || enet_address_set_host(address, name) != 0) {
        rp_report_error(services, RP_CODE_NO_CONNECTION, RP_NOWHERE,
                        "\"%s\" is no IPv4 address, nor the name of one", name);
        return false;
    }
    return true;
}

// With a null address it only connects.
static enet_transport *create(const rp_services *services, const char *text,
                              const ENetAddress *address) {
    enet_transport *self = RP_NEW(&services->allocator, enet_transport);
    if (!self) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    *self = (enet_transport){{receive, send_packet, close_link, flush, destroy},
                             services->allocator,
                             enet_host_create(address, address ? RP_MAX_LINKS : 1, CHANNELS, 0, 0),
                             NULL};
    if (!self->host) {
        rp_report_error(services, RP_CODE_NO_CONNECTION, RP_NOWHERE, "cannot %s %.200s: %s",
                        address ? "listen on" : "reach", text, strerror(errno));
        rp_free(&services->allocator, self);
        return NULL;
    }
    self->host->maximumPacketSize = RP_LONGEST_PACKET;
    self->host->maximumWaitingData = (size_t)(address ? 4 : 128) * RP_LONGEST_PACKET;
    return self;
}

rp_transport *rp_transport_listen(const rp_services *services, const char *address,
                                  uint16_t *port) {
    ENetAddress own;
    enet_transport *self =
        read_address(services, address, false, &own) ? create(services, address, &own) : NULL;
    *port = self ? self->host->address.port : 0;
    return self ? &self->transport : NULL;
}

rp_transport *rp_transport_connect(const rp_services *services, const char *address) {
    ENetAddress other;
    enet_transport *self =
        read_address(services, address, true, &other) ? create(services, address, NULL) : NULL;
    if (self && !enet_host_connect(self->host, &other, CHANNELS, 0)) {
        destroy(&self->transport);
        rp_report_out_of_memory(services);
        return NULL;
    }
    return self ? &self->transport : NULL;
}
