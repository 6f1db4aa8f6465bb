// EnTT restoring a registry from snapshots in memory.
#include "baselines/registry.h"

#include <entt/entity/snapshot.hpp>

#include <cstring>
#include <vector>

namespace {

struct Cargo {
    float items[CARGO_FLOATS];
};

struct Writer {
    template <typename Value> void operator()(const Value &value) {
        bytes.resize(bytes.size() + sizeof value);
        std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
    }

    std::vector<char> &bytes;
};

struct Reader {
    template <typename Value> void operator()(Value &value) {
        std::memcpy(&value, next, sizeof value);
        next += sizeof value;
    }

    const char *next;
};

template <typename Transfer, typename Archive>
void transfer_all(Transfer transfer, Archive archive) {
    transfer.template get<Entity>(archive)
        .template get<Position>(archive)
        .template get<Velocity>(archive)
        .template get<Cargo>(archive);
}

struct Restore {
    explicit Restore(size_t size) {
        for (size_t i = 0; i < size; i++) {
            Entity entity = registry.create();
            registry.emplace<Position>(entity, position_of(i));
            registry.emplace<Velocity>(entity, velocity_of(i));
            registry.emplace<Cargo>(entity);
        }
        for (uint32_t i = 0; i < RING_DEPTH; i++) {
            prepare(i);
            transfer_all(entt::basic_snapshot<Registry>(registry), Writer{ring[i]});
        }
    }

    void prepare(uint32_t repeat) {
        slot = repeat % RING_DEPTH;
        registry.view<Position, Velocity, Cargo>().each(
            [](Position &position, Velocity &velocity, Cargo &cargo) {
                change_entity(&position.value, &velocity.value, cargo.items);
            });
    }

    void run() {
        // The loader needs an empty registry. Clearing each storage keeps its memory.
        registry.clear<Position, Velocity, Cargo>();
        registry.storage<Entity>().clear();
        transfer_all(entt::basic_snapshot_loader<Registry>(registry), Reader{ring[slot].data()});
    }

    uint64_t digest() {
        uint64_t sum = 0;
        registry.view<Position, Velocity, Cargo>().each(
            [&](Position &position, Velocity &velocity, Cargo &cargo) {
                sum += hash_entity(position.value, velocity.value, cargo.items);
            });
        return sum;
    }

    Registry registry;
    std::vector<char> ring[RING_DEPTH];
    uint32_t slot = 0;
};

} // namespace

const bench_side entt_restore = side_of<Restore>();
