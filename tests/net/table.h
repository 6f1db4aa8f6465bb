// Several machines of a match in one process, on a network in memory and a clock of the test's.
#pragma once

#include "host/game.h"
#include "net/state.h"

enum {
    MACHINES = 4 ///< The first is the host, and each other has the link of its own number.
};

typedef struct machine {
    rp_transport transport;
    struct table *table;
    uint32_t number;
    RP_ARRAY(rp_packet) inbox;
    size_t taken;
    rp_host *host;
    rp_match *match;
} machine;

typedef struct table {
    test *t;
    rp_project *project;
    rp_match_desc rules;
    rp_conditions conditions; ///< Of each but the host.
    machine machines[MACHINES];
} table;

static inline void deliver(machine *to, rp_packet packet) {
    const rp_allocator *allocator = &to->table->t->services.allocator;
    void *copy = rp_allocate(allocator, packet.size + 1);
    require(copy);
    rp_copy(copy, packet.bytes, packet.size);
    packet.bytes = copy;
    require(RP_ARRAY_PUSH(allocator, &to->inbox, packet));
}

static inline void empty_inbox(machine *self) {
    const rp_allocator *allocator = &self->table->t->services.allocator;
    for (size_t i = 0; i < self->inbox.count; i++) {
        rp_free(allocator, (void *)self->inbox.items[i].bytes);
    }
    RP_ARRAY_FREE(allocator, &self->inbox);
    self->taken = 0;
}

static inline bool receive_in_memory(rp_transport *transport, double now, rp_packet *packet) {
    (void)now;
    machine *self = (machine *)transport;
    if (self->taken == self->inbox.count) {
        empty_inbox(self);
        return false;
    }
    *packet = self->inbox.items[self->taken++];
    return true;
}

static inline void send_in_memory(rp_transport *transport, rp_packet packet) {
    machine *self = (machine *)transport;
    machine *to = &self->table->machines[self->number ? 0 : packet.link];
    packet.link = self->number;
    deliver(to, packet);
}

static inline void close_in_memory(rp_transport *transport, uint32_t link) {
    send_in_memory(transport, (rp_packet){.kind = RP_LINK_CLOSED, .link = link});
}

static inline void do_nothing(rp_transport *transport) {
    (void)transport;
}

static inline void lay_table(test *t, table *self, rp_project *project, uint32_t players) {
    *self = (table){.t = t,
                    .project = project,
                    .conditions = {0.1, 0.02, 0.1, 1},
                    .rules = {.project = project,
                              .seats = 1,
                              .last_tick = RP_ENDLESS,
                              .stays = true,
                              .players = players,
                              .input_delay = 1,
                              .window = 16,
                              .speed = 1,
                              .patience = 1}};
    for (uint32_t i = 0; i < MACHINES; i++) {
        self->machines[i] = (machine){.transport = {receive_in_memory, send_in_memory,
                                                    close_in_memory, do_nothing, do_nothing},
                                      .table = self,
                                      .number = i};
    }
}

static inline machine *switch_on(table *self, uint32_t number) {
    machine *each = &self->machines[number];
    rp_match_desc desc = self->rules;
    desc.is_host = number == 0;
    desc.host = each->host =
        start_host((rp_host_desc){.project = self->project, .has_player = true, .is_shared = true});
    desc.transport =
        number ? rp_transport_worsen(&self->t->services, &each->transport, self->conditions)
               : &each->transport;
    each->match = rp_match_create(&desc);
    require(each->match);
    if (number) {
        deliver(&self->machines[0], (rp_packet){.kind = RP_LINK_OPENED, .link = number});
    }
    return each;
}

static inline void switch_off(machine *self) {
    rp_match_destroy(self->match);
    rp_host_destroy(self->host);
    self->match = NULL;
    self->host = NULL;
    empty_inbox(self);
}

/// Each is a frame of a sixtieth of a second on every machine.
static inline void pass(table *self, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        for (machine *each = self->machines; each < self->machines + MACHINES; each++) {
            if (each->host && rp_frontend_advance(each->host, 1.000001 / 60)) {
                assert_ok(rp_frontend_publish(each->host, 64, 64));
            }
        }
    }
}

static inline void clear_table(table *self) {
    for (uint32_t i = 0; i < MACHINES; i++) {
        switch_off(&self->machines[i]);
    }
    rp_project_close(self->project);
}

static inline rp_match_info info_of(const machine *self) {
    return rp_match_describe(self->match);
}

/// That both have confirmed the same, up to where the slower is.
static inline void assert_agree(const machine *a, const machine *b) {
    uint64_t tick = RP_MIN(info_of(a).confirmed, info_of(b).confirmed);
    assert_true(tick > a->match->first && tick > b->match->first);
    assert_int_equal(a->match->hashes[tick % RP_TRACK_TICKS],
                     b->match->hashes[tick % RP_TRACK_TICKS]);
}
