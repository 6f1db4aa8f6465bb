// Delay, jitter, loss and reordering, laid over another transport in both directions.
#include "base/array.h"
#include "base/report.h"
#include "net/transport.h"
#include "reprise/random.h"

enum {
    MOST_WAITING = 1 << 14, ///< Loose packets beyond that are lost.
    TAKEN_AT_ONCE = 256,
};

typedef struct waiting {
    rp_packet packet; ///< It owns its bytes.
    double due;
} waiting;

typedef struct lane {
    RP_ARRAY(waiting) queue;      ///< The one that is due first comes last.
    double ordered[RP_MAX_LINKS]; ///< When the latest that must keep its order is due.
} lane;

typedef struct worse_transport {
    rp_transport transport;
    rp_allocator allocator;
    rp_transport *inner;
    rp_conditions conditions;
    rp_random random;
    double now;
    lane out, in;
    const void *held;
} worse_transport;

static double chance(worse_transport *self) {
    return rp_random_u32(&self->random) / 4294967296.0;
}

static void hold(worse_transport *self, lane *way, rp_packet packet) {
    const rp_conditions *conditions = &self->conditions;
    bool is_loose = packet.kind == RP_LINK_PACKET && !packet.is_reliable,
         is_lost = chance(self) < conditions->loss;
    double due = self->now + conditions->round_trip * (is_lost ? 1.5 : 0.5) +
                 conditions->jitter * chance(self);
    if (is_loose && (is_lost || way->queue.count >= MOST_WAITING)) {
        return;
    }
    if (!is_loose) {
        due = way->ordered[packet.link] = RP_MAX(due, way->ordered[packet.link]);
    }
    void *copy = rp_allocate(&self->allocator, packet.size + 1);
    if (!copy || !RP_ARRAY_RESERVE(&self->allocator, &way->queue, way->queue.count + 1)) {
        rp_free(&self->allocator, copy);
        return;
    }
    rp_copy(copy, packet.bytes, packet.size);
    packet.bytes = copy;
    size_t at = 0;
    while (at < way->queue.count && way->queue.items[at].due > due) {
        at++;
    }
    RP_ARRAY_INSERT(&way->queue, at, (waiting){packet, due});
}

static bool take_due(const worse_transport *self, lane *way, rp_packet *packet) {
    bool is_due = way->queue.count > 0 && way->queue.items[way->queue.count - 1].due <= self->now;
    if (is_due) {
        *packet = way->queue.items[--way->queue.count].packet;
    }
    return is_due;
}

static bool receive(rp_transport *transport, double now, rp_packet *packet) {
    worse_transport *self = (worse_transport *)transport;
    rp_free(&self->allocator, (void *)self->held);
    self->now = now;
    for (int i = 0; i < TAKEN_AT_ONCE && self->inner->receive(self->inner, now, packet); i++) {
        hold(self, &self->in, *packet);
    }
    bool has_come = take_due(self, &self->in, packet);
    self->held = has_come ? packet->bytes : NULL;
    return has_come;
}

static void send_packet(rp_transport *transport, rp_packet packet) {
    worse_transport *self = (worse_transport *)transport;
    hold(self, &self->out, packet);
}

static void forget(worse_transport *self, lane *way, uint32_t link) {
    size_t kept = 0;
    for (size_t i = 0; i < way->queue.count; i++) {
        if (way->queue.items[i].packet.link == link) {
            rp_free(&self->allocator, (void *)way->queue.items[i].packet.bytes);
        } else {
            way->queue.items[kept++] = way->queue.items[i];
        }
    }
    way->queue.count = kept;
}

static void close_link(rp_transport *transport, uint32_t link) {
    worse_transport *self = (worse_transport *)transport;
    forget(self, &self->in, link);
    forget(self, &self->out, link);
    self->inner->close(self->inner, link);
}

static void flush(rp_transport *transport) {
    worse_transport *self = (worse_transport *)transport;
    for (rp_packet packet; take_due(self, &self->out, &packet);) {
        self->inner->send(self->inner, packet);
        rp_free(&self->allocator, (void *)packet.bytes);
    }
    self->inner->flush(self->inner);
}

static void destroy(rp_transport *transport) {
    worse_transport *self = (worse_transport *)transport;
    rp_allocator allocator = self->allocator;
    for (uint32_t link = 0; link < RP_MAX_LINKS; link++) {
        forget(self, &self->in, link);
        forget(self, &self->out, link);
    }
    self->inner->destroy(self->inner);
    RP_ARRAY_FREE(&allocator, &self->in.queue);
    RP_ARRAY_FREE(&allocator, &self->out.queue);
    rp_free(&allocator, (void *)self->held);
    rp_free(&allocator, self);
}

rp_transport *rp_transport_worsen(const rp_services *services, rp_transport *inner,
                                  rp_conditions conditions) {
    worse_transport *self = RP_NEW(&services->allocator, worse_transport);
    if (!self) {
        inner->destroy(inner);
        rp_report_out_of_memory(services);
        return NULL;
    }
    *self = (worse_transport){.transport = {receive, send_packet, close_link, flush, destroy},
                              .allocator = services->allocator,
                              .inner = inner,
                              .conditions = conditions,
                              .random = rp_random_stream(conditions.seed, 0, 0)};
    return &self->transport;
}
