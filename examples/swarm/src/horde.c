// The horde: a hundred thousand mites that close in on the hero.
//
// No mite looks at another. They are counted into a grid, and each slows down where the way ahead
// is packed and slides towards emptier cells, so the cost is the same however they crowd.
#include "swarm.h"

enum {
    CELLS = 256,
    PACK_SIZE = 400,
    TROOP = 256,
};

static const float cell_size = 1.25f; // So the grid is a few cells wider than the field.
static const float packed = 6;        // Mites in a cell that leave no way through.

// It lasts for one hook, so it is no part of the world.
typedef struct March {
    uint8_t crowd[CELLS * CELLS];
    rp_vec2 middle; // Of the grid, in cells. It wanders, or mites would line up along cells' edges.
    rp_vec2 target;
    float scent; // How far off mites notice the hero.
    float fury;  // Multiplies their speed.
    rp_vec2 *positions, *velocities;
    const float *sizes;
} March;

static int cell_of(const March *march, rp_vec2 place) {
    rp_vec2 at = moved(march->middle, place, 1 / cell_size);
    return (int)at.y * CELLS + (int)at.x;
}

// Mites are taken so many at a time, in three passes. The compiler can then do the first and the
// last for eight at once, which the lookups in the grid would keep it from.
typedef struct Troop {
    float way_x[TROOP], way_y[TROOP], distance[TROOP];
    int cell[TROOP], cell_ahead[TROOP];
    float here[TROOP], ahead[TROOP], downhill_x[TROOP], downhill_y[TROOP];
} Troop;

static void look_out(const March *march, const rp_vec2 *places, int count, Troop *restrict troop) {
    for (int i = 0; i < count; i++) {
        rp_vec2 way = between(places[i], march->target);
        float distance = troop->distance[i] = length_of(way) + 0.01f;
        way = (rp_vec2){troop->way_x[i] = way.x / distance, troop->way_y[i] = way.y / distance};
        troop->cell[i] = cell_of(march, places[i]);
        troop->cell_ahead[i] = cell_of(march, moved(places[i], way, cell_size));
    }
    for (int i = 0; i < count; i++) {
        const uint8_t *here = &march->crowd[troop->cell[i]];
        troop->here[i] = *here;
        troop->ahead[i] = march->crowd[troop->cell_ahead[i]];
        troop->downhill_x[i] = (float)(here[-1] - here[1]);
        troop->downhill_y[i] = (float)(here[-CELLS] - here[CELLS]);
    }
}

static rp_vec2 wanted_velocity(const March *march, const Troop *troop, int i, float size, int row) {
    rp_vec2 way = {troop->way_x[i], troop->way_y[i]};
    float eagerness = rp_clamp((march->scent - troop->distance[i]) * 0.15f, 0.1f, 1);
    float pace = march->fury * (0.8f + 0.015f * (float)(row % 29)) * (0.6f + 1.1f / size);
    float speed = pace * eagerness * rp_max(1 - troop->ahead[i] / packed, -0.3f);
    speed = troop->distance[i] < 0.8f ? -4 : speed;

    rp_vec2 downhill = {troop->downhill_x[i], troop->downhill_y[i]};
    rp_vec2 aside = {way.y, -way.x};
    rp_vec2 velocity =
        moved((rp_vec2){way.x * speed, way.y * speed}, aside, 0.7f * (1 - eagerness));
    return moved(velocity, downhill, 0.05f * rp_clamp(troop->here[i] - 3, 0, 6));
}

static void march_troop(const March *march, int first, int count, float dt,
                        rp_vec2 *restrict places, rp_vec2 *restrict velocities) {
    Troop troop;
    look_out(march, places, count, &troop);
    const float *sizes = march->sizes + first;
    float grip = rp_min(5 * dt, 1);
    for (int i = 0; i < count; i++) {
        rp_vec2 wanted = wanted_velocity(march, &troop, i, sizes[i], first + i);
        rp_vec2 velocity = moved(velocities[i], between(velocities[i], wanted), grip);
        velocities[i] = velocity;
        places[i] = within_field(moved(places[i], velocity, dt));
    }
}

static void march_batch(rp_swarm_batch *batch, void *user) {
    const March *march = user;
    for (int first = (int)batch->first, end = (int)batch->end; first < end; first += TROOP) {
        march_troop(march, first, end - first < TROOP ? end - first : TROOP, batch->dt,
                    march->positions + first, march->velocities + first);
    }
}

static void march_on(rp_context *cx, rp_swarm *mites, const Run *run) {
    March march = {
        .target = run->place,
        .fury = 1 + rp_min(run->seconds / 150, 1),
        .scent = 30 + 0.25f * run->seconds,
        .positions = RP_EDIT_COLUMN(mites, Mite, position),
        .velocities = RP_EDIT_COLUMN(mites, Mite, velocity),
        .sizes = RP_COLUMN(mites, Mite, size),
    };
    march.middle.x = CELLS / 2.0f + rp_random_float(rp_context_random(cx));
    march.middle.y = CELLS / 2.0f + rp_random_float(rp_context_random(cx));
    for (uint32_t row = 0, count = rp_swarm_count(mites); row < count; row++) {
        march.positions[row] = within_field(march.positions[row]);
    }
    for (uint32_t row = 0, count = rp_swarm_count(mites); row < count; row++) {
        uint8_t *cell = &march.crowd[cell_of(&march, march.positions[row])];
        *cell += *cell < UINT8_MAX;
    }
    rp_swarm_split(cx, mites, march_batch, &march);
}

typedef struct Breed {
    float health, size;
    uint32_t color;
} Breed;

static const Breed breeds[] = {
    {1, 0.55f, 0xe0405a},   {1, 0.55f, 0xd0389a}, {2, 0.65f, 0x8a4ee0},
    {0.6f, 0.4f, 0xf08a28}, {6, 0.9f, 0x4660e0},
};

// After the opening, a pack lands just out of sight.
static void spawn_pack(rp_swarm *mites, rp_random *random, const Run *run) {
    bool is_opening = run->seconds == 0;
    rp_vec2 middle;
    do {
        float reach = is_opening ? 20 + 125 * rp_sqrt(rp_random_float(random))
                                 : rp_random_range(random, 52, 90);
        middle = moved(run->place, polar(rp_random_range(random, 0, 2 * RP_PI), 1), reach);
    } while (rp_max(rp_abs(middle.x), rp_abs(middle.y)) > FIELD_REACH - 6);

    const Breed *breed = &breeds[rp_random_int(random, 0, RP_COUNT(breeds))];
    Mite pack[PACK_SIZE];
    for (int i = 0; i < PACK_SIZE; i++) {
        bool is_queen = i == 0;
        rp_vec2 offset = polar(2.39996f * (float)i, 0.3f * rp_sqrt((float)i));
        float size = breed->size * rp_random_range(random, 0.85f, 1.15f);
        pack[i] = (Mite){
            .position = moved(middle, offset, 1),
            .health = breed->health * (is_queen ? 25.0f : 1.0f),
            .size = is_queen ? 1.8f : size,
            .color = breed->color + 0x010101 * (uint32_t)rp_random_int(random, 0, 15),
        };
    }
    rp_swarm_spawn_many(mites, pack, PACK_SIZE);
}

static void horde_integrate(rp_context *cx, rp_swarm *mites) {
    Run *run = RP_EDIT_RESOURCE(cx->world, Run);
    uint32_t dead = 0;
    // While time stands still no column is edited, and so checkpoints cost nothing.
    if (cx->dt > 0) {
        march_on(cx, mites, run);
        dead = fight(cx, mites);
    }
    while (rp_swarm_count(mites) - dead < HORDE_SIZE && has_room(mites)) {
        spawn_pack(mites, rp_context_random(cx), run);
    }
    run->mites = rp_swarm_count(mites) - dead;
}

// The dead keep their rows until the phase ends, so their replacements need room beside them.
RP_SWARM_DEFINE(Mite, NULL, .capacity = HORDE_SIZE + 10000, .integrate = horde_integrate,
                .drawn = {.position = "position",
                          .velocity = "velocity",
                          .scale = "size",
                          .color = "color",
                          .mesh = RP_MESH_SPHERE});
