// EnTT making, changing, looking up and destroying entities. Components go through their storage,
// which spares a search of the registry in each call.
#include "baselines/registry.h"

#include <vector>

namespace {

struct Poison {
    float rate, left;
};

struct Crowd {
    explicit Crowd(size_t count) : size(count) {
    }

    void spawn_each(Entity *handles) {
        auto &positions = registry.storage<Position>();
        auto &velocities = registry.storage<Velocity>();
        for (size_t i = 0; i < size; i++) {
            Entity entity = registry.create();
            positions.emplace(entity, position_of(i));
            velocities.emplace(entity, velocity_of(i));
            if (handles) {
                handles[i] = entity;
            }
        }
    }

    void prepare(uint32_t) {
    }

    uint64_t digest() {
        uint64_t sum = registry.storage<Entity>().free_list(); // The number alive.
        registry.view<Position, Velocity>().each([&](Position &position, Velocity &velocity) {
            sum += hash_mover(position.value, velocity.value);
        });
        return sum;
    }

    size_t size;
    Registry registry;
};

struct Create : Crowd {
    using Crowd::Crowd;

    void run() {
        spawn_each(nullptr);
    }
};

struct BulkCreate : Crowd {
    explicit BulkCreate(size_t count) : Crowd(count), entities(count) {
        for (size_t i = 0; i < size; i++) {
            positions.push_back({position_of(i)});
            velocities.push_back({velocity_of(i)});
        }
    }

    void run() {
        registry.storage<Entity>().reserve(size);
        registry.create(entities.begin(), entities.end());
        insert(positions);
        insert(velocities);
    }

    template <typename Component> void insert(const std::vector<Component> &values) {
        auto &storage = registry.storage<Component>();
        storage.reserve(size);
        storage.insert(entities.begin(), entities.end(), values.begin());
    }

    std::vector<Entity> entities;
    std::vector<Position> positions;
    std::vector<Velocity> velocities;
};

struct FullCrowd : Crowd {
    explicit FullCrowd(size_t count) : Crowd(count), entities(count) {
        spawn_each(entities.data());
    }

    std::vector<Entity> entities;
};

struct Destroy : FullCrowd {
    using FullCrowd::FullCrowd;

    void run() {
        for (Entity entity : entities) {
            registry.destroy(entity);
        }
    }
};

struct AddRemove : FullCrowd {
    using FullCrowd::FullCrowd;

    void prepare(uint32_t repeat) {
        poison = {2, static_cast<float>(repeat)};
        registry.remove<Poison>(entities.end() - KEPT_ATTACHMENTS, entities.end());
    }

    void run() {
        auto &poisons = registry.storage<Poison>();
        for (Entity entity : entities) {
            poisons.emplace(entity, poison);
        }
        for (size_t i = 0; i < size - KEPT_ATTACHMENTS; i++) {
            poisons.erase(entities[i]);
        }
    }

    uint64_t digest() {
        uint64_t sum = 0;
        for (size_t i = 0; i < size; i++) {
            const Poison *found = registry.try_get<Poison>(entities[i]);
            sum += found ? hash_bytes(i, found, sizeof *found) : 0;
        }
        return sum;
    }

    Poison poison = {};
};

struct RandomGet : FullCrowd {
    explicit RandomGet(size_t count) : FullCrowd(count) {
        uint32_t *order = shuffled_indices(size);
        const std::vector<Entity> in_order = entities;
        for (size_t i = 0; i < size; i++) {
            entities[i] = in_order[order[i]];
        }
        bench_free(order);
    }

    void run() {
        const auto &positions = registry.storage<Position>();
        uint64_t sum = 0;
        for (size_t i = 0; i < size; i++) {
            sum += i ^ static_cast<uint32_t>(positions.get(entities[i]).value.x);
        }
        total += sum;
    }

    uint64_t digest() const {
        return total;
    }

    uint64_t total = 0;
};

} // namespace

const bench_side entt_create = side_of<Create>();
const bench_side entt_bulk_create = side_of<BulkCreate>();
const bench_side entt_destroy = side_of<Destroy>();
const bench_side entt_add_remove = side_of<AddRemove>();
const bench_side entt_random_get = side_of<RandomGet>();
