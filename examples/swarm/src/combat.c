// Hits. Every weapon marks the harm that it does on a grid around the hero, and then each mite
// reads its own cell, so that the cost is weapons plus mites and not weapons times mites.
#include "swarm.h"

enum {
    CELLS = 160
};

static const float cells_per_metre = 2.5f;

typedef struct Harm {
    rp_vec2 corner;
    float cells[CELLS][CELLS]; // Health lost in a second.
} Harm;

static rp_vec2 on_grid(const Harm *harm, rp_vec2 place) {
    return moved((rp_vec2){0, 0}, between(harm->corner, place), cells_per_metre);
}

static void mark_disc(Harm *harm, rp_vec2 place, float radius, float amount) {
    rp_vec2 middle = on_grid(harm, place);
    radius *= cells_per_metre;
    int right = (int)rp_min(middle.x + radius + 1, CELLS);
    int bottom = (int)rp_min(middle.y + radius + 1, CELLS);
    for (int y = (int)rp_max(middle.y - radius, 0); y < bottom; y++) {
        for (int x = (int)rp_max(middle.x - radius, 0); x < right; x++) {
            if (length_of(between(middle, (rp_vec2){(float)x + 0.5f, (float)y + 0.5f})) < radius) {
                harm->cells[y][x] += amount;
            }
        }
    }
}

static float harm_at(const Harm *harm, rp_vec2 place) {
    rp_vec2 at = on_grid(harm, place);
    bool is_inside = rp_min(at.x, at.y) >= 0 && rp_max(at.x, at.y) < CELLS;
    return is_inside ? harm->cells[(int)at.y][(int)at.x] : 0;
}

static void mark_weapons(Harm *harm, rp_world *world, const Run *run) {
    // The whole horde toughens as the run goes on, which no mite need know.
    float minutes = run->seconds / 60;
    float power = (1 + 0.6f * (float)run->ranks[UPGRADE_POWER]) / (1 + 0.8f * minutes * minutes);
    const rp_swarm *shots = RP_GET_SWARM(world, Shot);
    const rp_vec2 *positions = RP_COLUMN(shots, Shot, position);
    const float *sizes = RP_COLUMN(shots, Shot, size);
    for (uint32_t row = 0; row < rp_swarm_count(shots); row++) {
        mark_disc(harm, positions[row], 0.5f + 0.5f * sizes[row], 32 * power);
    }
    rp_iterator it = RP_EACH(world, RP_READ(rp_world_transform), RP_WITH(Blade));
    while (rp_iterator_next(&it)) {
        const rp_transform *blades = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            mark_disc(harm, (rp_vec2){blades[i].position.x, blades[i].position.z}, 1.4f,
                      40 * power);
        }
    }
}

// Only the rows that are hit are edited, so the rest of these columns is not checkpointed again.
static bool wound(rp_context *cx, rp_swarm *mites, uint32_t row, float damage, rp_vec2 away) {
    float *health = &RP_EDIT_ROWS(mites, Mite, health, row, 1)[row];
    uint32_t *color = &RP_EDIT_ROWS(mites, Mite, color, row, 1)[row];
    float size = RP_COLUMN(mites, Mite, size)[row];
    *health -= damage;
    if (*health <= 0) {
        leave_remains(cx, RP_COLUMN(mites, Mite, position)[row], size, *color);
        return rp_swarm_retire(mites, row);
    }
    *color += ~*color >> 4 & 0x0f0f0f; // A sixteenth of the way to white.
    rp_vec2 *velocity = &RP_EDIT_ROWS(mites, Mite, velocity, row, 1)[row];
    *velocity = moved(*velocity, away, 25 * cx->dt / (size * (length_of(away) + 0.1f)));
    return false;
}

uint32_t fight(rp_context *cx, rp_swarm *mites) {
    Run *run = RP_EDIT_RESOURCE(cx->world, Run);
    Harm harm = {.corner = moved(run->place, (rp_vec2){1, 1}, -0.5f * CELLS / cells_per_metre)};
    mark_weapons(&harm, cx->world, run);

    const rp_vec2 *positions = RP_COLUMN(mites, Mite, position);
    const float *sizes = RP_COLUMN(mites, Mite, size);
    const rp_vec2 hero = run->place;
    float nearest = 1000;
    float bites = 0;
    uint32_t dead = 0;
    for (uint32_t row = 0, count = rp_swarm_count(mites); row < count; row++) {
        rp_vec2 away = between(hero, positions[row]);
        float distance = length_of(away);
        if (distance > 0.5f * CELLS / cells_per_metre) {
            continue;
        }
        float damage = harm_at(&harm, positions[row]) * cx->dt;
        if (damage > 0 && wound(cx, mites, row, damage, away)) {
            dead++;
            continue;
        }
        bites += distance < 0.7f + 0.5f * sizes[row] ? sizes[row] : 0;
        if (distance < nearest) {
            nearest = distance;
            run->threat = away;
        }
    }
    if (bites > 0) {
        RP_SEND(cx, run->hero, Bitten, .damage = rp_min(3 * bites, 22) * cx->dt);
    }
    run->kills += run->stage == STAGE_OVER ? 0 : (int32_t)dead;
    return dead;
}
