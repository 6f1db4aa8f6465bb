// A match of two in memory, in which each piece of input is a packet that seems to be the other's.
#include "fuzz.h"
#include "net/match.h"

// The bits of a piece's kind.
enum {
    TO_GUEST = 1,
    RELIABLE = 2,
    THEN_A_FRAME = 4, ///< Both machines run one.
    ONLY_A_FRAME = 8, ///< There is no packet, so the true ones lead the match on.
};

enum {
    MOST_PIECES = 48,
    SEED_FRAMES = 6,
};

typedef struct machine {
    rp_transport transport;
    struct machine *other;
    uint32_t link; ///< That it knows the other by.
    bool is_told_of_link;
    rp_buffer inbox, taken; ///< Pieces.
    rp_reader unread;
    rp_buffer *log;
    rp_host *host;
    rp_match *match;
} machine;

static bool receive(rp_transport *transport, double now, rp_packet *packet) {
    (void)now;
    machine *self = (machine *)transport;
    if (!self->is_told_of_link) {
        self->is_told_of_link = true;
        *packet = (rp_packet){.kind = RP_LINK_OPENED, .link = self->link};
        return true;
    }
    if (self->unread.left == 0) {
        rp_buffer read = self->taken;
        self->taken = self->inbox;
        self->inbox = read;
        rp_buffer_clear(&self->inbox);
        self->unread = (rp_reader){.next = self->taken.bytes, .left = self->taken.size};
    }
    uint8_t kind = 0;
    rp_reader piece = {0};
    bool has_one = fuzz_take_piece(&self->unread, &kind, &piece);
    *packet = (rp_packet){RP_LINK_PACKET, self->link, piece.next, piece.left,
                          .is_reliable = kind & RELIABLE};
    return has_one;
}

static void send_packet(rp_transport *transport, rp_packet packet) {
    machine *self = (machine *)transport;
    uint8_t kind = (packet.is_reliable ? RELIABLE : 0) | (self->link ? TO_GUEST : 0);
    fuzz_put_piece(&self->other->inbox, kind, packet.bytes, packet.size);
    if (self->log) {
        fuzz_put_piece(self->log, kind, packet.bytes, packet.size);
    }
}

static void close_link(rp_transport *transport, uint32_t link) {
    (void)transport;
    (void)link;
}

static void do_nothing(rp_transport *transport) {
    (void)transport;
}

static void switch_on(fuzz *self, machine *pair, rp_buffer *log) {
    for (uint32_t i = 0; i < 2; i++) {
        rp_buffer empty = {.allocator = &self->services.allocator};
        pair[i] = (machine){.transport = {receive, send_packet, close_link, do_nothing, do_nothing},
                            .other = &pair[!i],
                            .link = !i,
                            .inbox = empty,
                            .taken = empty,
                            .log = log};
    }
    for (uint32_t i = 0; i < 2; i++) {
        pair[i].host = rp_host_create(&(rp_host_desc){.project = self->project,
                                                      .threads = 1,
                                                      .has_player = true,
                                                      .is_shared = true,
                                                      .ticks = RP_ENDLESS});
        FUZZ_REQUIRE(pair[i].host);
        pair[i].match = rp_match_create(&(rp_match_desc){.host = pair[i].host,
                                                         .project = self->project,
                                                         .transport = &pair[i].transport,
                                                         .is_host = i == 0,
                                                         .seats = 1,
                                                         .last_tick = RP_ENDLESS,
                                                         .players = 2,
                                                         .window = 4,
                                                         .speed = 1,
                                                         .patience = 1});
        FUZZ_REQUIRE(pair[i].match);
    }
}

static void pass_frame(machine *pair) {
    rp_frontend_advance(pair[0].host, 1.000001 / 60);
    rp_frontend_advance(pair[1].host, 1.000001 / 60);
}

static void switch_off(machine *pair) {
    for (int i = 0; i < 2; i++) {
        rp_match_destroy(pair[i].match);
        rp_host_destroy(pair[i].host);
    }
    for (int i = 0; i < 2; i++) {
        rp_buffer_free(&pair[i].inbox);
        rp_buffer_free(&pair[i].taken);
    }
}

// Each seed is a true match up to some frame, and then that frame's packets again, a little early.
static void seed_packets(fuzz *self) {
    rp_buffer log = {.allocator = &self->services.allocator};
    machine pair[2];
    switch_on(self, pair, &log);
    for (int frame = 0; frame < SEED_FRAMES; frame++) {
        rp_buffer input = {.allocator = log.allocator};
        pass_frame(pair);
        for (int i = 0; i < frame; i++) {
            fuzz_put_piece(&input, ONLY_A_FRAME, "", 0);
        }
        rp_buffer_append(&input, log.bytes, log.size);
        fuzz_add_seed(self, &input);
        rp_buffer_clear(&log);
    }
    FUZZ_REQUIRE(rp_match_describe(pair[1].match).has_started);
    switch_off(pair);
    rp_buffer_free(&log);
}

static void run_packets(fuzz *self, rp_reader input) {
    machine pair[2];
    switch_on(self, pair, NULL);
    uint8_t kind;
    rp_reader piece;
    for (int count = 0; count < MOST_PIECES && fuzz_take_piece(&input, &kind, &piece); count++) {
        if (!(kind & ONLY_A_FRAME) && piece.left <= RP_LONGEST_PACKET) {
            fuzz_put_piece(&pair[kind & TO_GUEST].inbox, kind, piece.next, piece.left);
        }
        if (kind & (THEN_A_FRAME | ONLY_A_FRAME)) {
            pass_frame(pair);
        }
    }
    pass_frame(pair);
    pass_frame(pair);
    switch_off(pair);
}

const fuzz_target fuzz_packets = {"packets", seed_packets, run_packets};
