// The two components that most benchmarks use.
#include "ours/movers.h"

#include "bench.h"
#include "workload.h"

RP_COMPONENT_DEFINE(Position);
RP_COMPONENT_DEFINE(Velocity);

void spawn_movers(rp_world *world, size_t size, rp_entity *entities) {
    for (size_t i = 0; i < size; i++) {
        rp_entity entity =
            RP_SPAWN(world, RP_VALUE(Position, position_of(i)), RP_VALUE(Velocity, velocity_of(i)));
        if (entities) {
            entities[i] = entity;
        }
    }
    BENCH_REQUIRE(rp_world_entity_count(world) == size);
}

uint64_t digest_movers(rp_world *world) {
    uint64_t digest = 0;
    rp_iterator it = RP_EACH(world, RP_READ(Position), RP_READ(Velocity));
    while (rp_iterator_next(&it)) {
        const Position *position = it.columns[0];
        const Velocity *velocity = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            digest += hash_mover(position[i].value, velocity[i].value);
        }
    }
    return digest;
}
