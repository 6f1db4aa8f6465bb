// The order in which flats are drawn.
#include "present/flats/order.h"

#include "reprise/flats.h"

enum {
    ORDER_SHIFT = 48,
    ORDERS = 1 << 13,
};

_Static_assert(2 * RP_MAX_ORDER < ORDERS, "every order has a number");

uint64_t rp_flat_key(rp_flat_layer layer, int32_t order, float distance, uint64_t batch) {
    uint32_t bits;
    distance = layer == RP_FLAT_CUTOUT ? 0 : distance; // The depth buffer sorts those.
    memcpy(&bits, &distance, sizeof bits);
    uint32_t nearness = bits >> 31 ? bits : bits ^ 0x7fffffffu;
    int32_t number = RP_MAX(RP_MIN(order, RP_MAX_ORDER), -RP_MAX_ORDER) + RP_MAX_ORDER;
    return (uint64_t)layer << 62 | (uint64_t)number << ORDER_SHIFT | (uint64_t)nearness << 16 |
           batch >> 48;
}

static uint32_t order_of(rp_flat_turn turn) {
    return (uint32_t)(turn.key >> ORDER_SHIFT) % ORDERS;
}

static void set_lifts(rp_flat_turn *turns, size_t count) {
    uint8_t lifts[ORDERS] = {0};
    uint32_t lowest = ORDERS, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lifts[order_of(turns[i])] = 1;
        lowest = RP_MIN(lowest, order_of(turns[i]));
        highest = RP_MAX(highest, order_of(turns[i]));
    }
    for (uint32_t order = lowest, below = 0; order <= highest; order++) {
        uint32_t is_used = lifts[order];
        lifts[order] = (uint8_t)RP_MIN(below, RP_FLAT_MOST_LIFT);
        below += is_used;
    }
    for (size_t i = 0; i < count; i++) {
        turns[i].lift = lifts[order_of(turns[i])];
    }
}

static void sort_by_byte(const rp_flat_turn *from, rp_flat_turn *to, size_t count, int shift) {
    uint32_t places[256] = {0};
    for (size_t i = 0; i < count; i++) {
        places[from[i].key >> shift & 255]++;
    }
    for (uint32_t value = 0, sum = 0; value < 256; value++) {
        uint32_t own = places[value];
        places[value] = sum;
        sum += own;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[from[i].key >> shift & 255]++] = from[i];
    }
}

bool rp_flats_sort(const rp_allocator *allocator, rp_frame_flats *flats) {
    size_t count = flats->turns.count;
    if (count == 0 || !RP_ARRAY_RESERVE(allocator, &flats->turns, 2 * count)) {
        return count == 0;
    }
    rp_flat_turn *turns = flats->turns.items, *from = turns, *to = turns + count;
    uint64_t differences = 0;
    for (size_t i = 1; i < count; i++) {
        differences |= turns[i].key ^ turns[0].key;
    }
    for (int shift = 0; shift < 64; shift += 8) {
        if (differences >> shift & 255) {
            sort_by_byte(from, to, count, shift);
            rp_flat_turn *sorted = to;
            to = from;
            from = sorted;
        }
    }
    rp_copy(turns, from, from == turns ? 0 : count * sizeof *turns);
    set_lifts(turns, count);
    return true;
}
