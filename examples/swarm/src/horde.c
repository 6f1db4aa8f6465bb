// The horde: a hundred thousand mites that close in on the hero.
//
// No mite looks at another. They are counted into a grid, and each slows down where the way ahead
// is packed and slides towards emptier cells, so the cost is the same however they crowd.
#include "swarm.h"

enum {
    CELLS = 256,
    PACK_SIZE = 400,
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

static rp_vec2 wanted_velocity(const March *march, rp_vec2 place, float size, uint32_t row) {
    rp_vec2 way = between(place, march->target);
    float distance = length_of(way) + 0.01f;
    way = (rp_vec2){way.x / distance, way.y / distance};

    const uint8_t *here = &march->crowd[cell_of(march, place)];
    float ahead = march->crowd[cell_of(march, moved(place, way, cell_size))];
    float eagerness = rp_clamp((march->scent - distance) * 0.15f, 0.1f, 1);
    float pace = march->fury * (0.8f + 0.015f * (float)(row % 29)) * (0.6f + 1.1f / size);
    float speed = distance < 0.8f ? -4 : pace * eagerness * rp_max(1 - ahead / packed, -0.3f);

    rp_vec2 downhill = {(float)(here[-1] - here[1]), (float)(here[-CELLS] - here[CELLS])};
    rp_vec2 aside = {way.y, -way.x};
    rp_vec2 velocity =
        moved((rp_vec2){way.x * speed, way.y * speed}, aside, 0.7f * (1 - eagerness));
    return moved(velocity, downhill, 0.05f * rp_clamp((float)*here - 3, 0, 6));
}

static void march_batch(rp_swarm_batch *batch, void *user) {
    const March *march = user;
    float grip = rp_min(5 * batch->dt, 1);
    for (uint32_t row = batch->first; row < batch->end; row++) {
        rp_vec2 place = march->positions[row];
        rp_vec2 velocity = march->velocities[row];
        rp_vec2 wanted = wanted_velocity(march, place, march->sizes[row], row);
        velocity = moved(velocity, between(velocity, wanted), grip);
        march->velocities[row] = velocity;
        march->positions[row] = within_field(moved(place, velocity, batch->dt));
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
