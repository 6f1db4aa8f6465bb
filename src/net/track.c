// A run of ticks in a packet: a u64 tick, a u8 count, and for each a u8 count of changes, which are
// a u8 action and a float.
#include "net/track.h"

static size_t size_of(const rp_tick_input *input) {
    return 1 + input->count * (1 + sizeof(float));
}

void rp_track_write(rp_input_track *track, uint64_t first, uint64_t end, size_t room,
                    rp_buffer *packet) {
    uint8_t count = 1;
    for (size_t size = 9 + size_of(rp_track_at(track, first));
         count < UINT8_MAX && first + count < end; count++) {
        if ((size += size_of(rp_track_at(track, first + count))) > room) {
            break;
        }
    }
    rp_buffer_put_u64(packet, first);
    rp_buffer_put_u8(packet, count);
    for (uint64_t tick = first; tick < first + count; tick++) {
        const rp_tick_input *input = rp_track_at(track, tick);
        rp_buffer_put_u8(packet, input->count);
        for (uint8_t i = 0; i < input->count; i++) {
            rp_buffer_put_u8(packet, input->actions[i]);
            rp_buffer_append(packet, &input->values[i], sizeof(float));
        }
    }
}

static rp_tick_input read_tick(rp_reader *packet, const rp_track_rules *rules) {
    rp_tick_input input = {.count = rp_reader_u8(packet)};
    packet->failed |= input.count > RP_MOST_CHANGES;
    for (uint8_t i = 0; i < input.count && !packet->failed; i++) {
        input.actions[i] = rp_reader_u8(packet);
        uint32_t bits = rp_reader_u32(packet);
        memcpy(&input.values[i], &bits, sizeof bits);
        packet->failed |=
            !(input.values[i] >= -RP_LARGEST_ACTION_VALUE &&
              input.values[i] <= RP_LARGEST_ACTION_VALUE) ||
            (input.actions[i] == RP_ACTION_AWAY ? !rules->allows_away
                                                : input.actions[i] >= rules->action_count);
    }
    return input;
}

void rp_track_read(rp_input_track *track, rp_reader *packet, rp_track_rules rules) {
    uint64_t first = rp_reader_u64(packet);
    uint8_t count = rp_reader_u8(packet);
    rp_reader again = *packet;
    for (uint8_t i = 0; i < count && !packet->failed; i++) {
        read_tick(packet, &rules);
    }
    for (uint8_t i = 0; i < count && !packet->failed && first <= track->end; i++) {
        rp_tick_input input = read_tick(&again, &rules);
        if (first + i == track->end && track->end < rules.end) {
            rp_track_add(track, &input);
        }
    }
}
