// Updating every world transform, while reading memory in order as far as the hierarchy allows.
//
// Actors mostly lie in one of two ways. Made family by family, each is close behind its parent, and
// a block of rows can be finished while it is in the cache. Made kind by kind, long spans of rows
// have one depth. Those, and whatever a block cannot finish, are done last, one depth at a time.
// Meanwhile a mark means that an actor is not yet done.
#include "world/propagate.h"

enum {
    LONG_SPAN = 32,
    BLOCK_ROWS = 192,
    NONE = UINT8_MAX,
    // How many rows before it is needed memory is asked for.
    PARENTS_AHEAD = 32,
    SLOTS_AHEAD = 64,
};

static uint32_t end_of_depth(const rp_parent_link *links, uint32_t row, uint32_t count) {
    uint32_t depth = links[row++].depth;
    if (row < count && links[row].depth == depth) {
        // Where there are two, there are often many, and this loop vectorises.
        for (uint32_t differs = 0; row + 16 <= count; row += 16) {
            for (size_t i = 0; i < 16; i++) {
                differs |= links[row + i].depth ^ depth;
            }
            if (differs) {
                break;
            }
        }
    }
    while (row < count && links[row].depth == depth) {
        row++;
    }
    return row;
}

static inline const rp_transform *fetch_parent(const rp_world *world, uint32_t index) {
    const rp_transform *parent = world_transform_of(world, index);
    rp_prefetch(parent);
    rp_prefetch(&parent->scale.z);
    return parent;
}

// Consecutive actors of one table.
typedef struct span_columns {
    const rp_parent_link *links;
    const rp_transform *locals;
    rp_transform *results;
    uint8_t *marks;
} span_columns;

static span_columns columns_at(const rp_world *world, uint32_t table, uint32_t row) {
    rp_slot place = rp_slot_make(0, table, row);
    return (span_columns){
        AT(world, parent_link, rp_parent_link, place), AT(world, transform, rp_transform, place),
        AT(world, world_transform, rp_transform, place), AT(world, moved, uint8_t, place)};
}

static inline void fetch_slots(const rp_world *world, span_columns all, size_t first) {
#pragma GCC unroll 8
    for (size_t i = 0; i < RP_LANES; i++) {
        rp_prefetch_far(&rp_world_slots(world)[all.links[first + i].parent]);
    }
}

// Composing eight takes more instructions than the processor looks ahead, so it would wait for
// each batch's memory in turn if that were not asked for earlier.
static void sweep_lanes(const rp_world *world, span_columns all, size_t count) {
    const rp_transform *parents[PARENTS_AHEAD] = {0};
    for (size_t i = 0; i < RP_MIN(count, (size_t)PARENTS_AHEAD); i++) {
        parents[i] = fetch_parent(world, all.links[i].parent);
    }
    for (size_t row = 0; row < count; row += RP_LANES) {
        const rp_transform **ready = &parents[row % PARENTS_AHEAD];
        rp_lanes lanes;
        for (size_t i = 0; i < RP_LANES; i++) {
            lanes.parents[i] = ready[i];
            lanes.locals[i] = &all.locals[row + i];
            lanes.worlds[i] = &all.results[row + i];
        }
        rp_compose_lanes(&lanes);
        if (row + SLOTS_AHEAD < count) {
            fetch_slots(world, all, row + SLOTS_AHEAD);
        }
        if (row + PARENTS_AHEAD < count) {
#pragma GCC unroll 8
            for (size_t i = 0; i < RP_LANES; i++) {
                ready[i] = fetch_parent(world, all.links[row + PARENTS_AHEAD + i].parent);
            }
        }
    }
}

static void sweep_span(const rp_world *world, rp_span span, batch *waiting) {
    span_columns all = columns_at(world, span.table, span.row);
    size_t row = (size_t)span.count / RP_LANES * RP_LANES;
    if (row > 0) {
        sweep_lanes(world, all, row);
    }
    for (; row < span.count; row++) {
        enqueue(waiting, world_transform_of(world, all.links[row].parent), &all.locals[row],
                &all.results[row]);
    }
}

static bool put_off(rp_world *world, rp_span span) {
    return RP_ARRAY_PUSH(rp_world_allocator(world), &world->propagation.found, span);
}

// The rows of a block, in lists by how many of their ancestors in the block must go first.
typedef struct block {
    const rp_transform *parents[BLOCK_ROWS];
    uint8_t waits[BLOCK_ROWS]; // NONE for a row that is put off.
    uint8_t next[BLOCK_ROWS], firsts[BLOCK_ROWS + 1];
} block;

static bool plan_block(rp_world *world, rp_span rows, block *plan) {
    span_columns all = columns_at(world, rows.table, rows.row);
    rp_slot start = rp_slot_make(0, rows.table, rows.row);
    memset(plan->firsts, NONE, sizeof plan->firsts);
    memset(plan->waits, NONE, sizeof plan->waits);
    for (uint32_t i = 0; i < rows.count; i++) {
        rp_prefetch_far(&all.locals[i]);
        rp_prefetch_far(&all.results[i]);
        if (all.links[i].parent == 0) {
            all.results[i] = all.locals[i];
            all.marks[i] = 0;
            continue;
        }
        rp_slot place = rp_world_slots(world)[all.links[i].parent] & RP_SLOT_PLACE;
        bool follows = place - start < i && plan->waits[place - start] != NONE;
        if (!follows && *AT(world, moved, uint8_t, place)) {
            if (!put_off(world, (rp_span){rows.table, rows.row + i, 1, all.links[i].depth})) {
                return false;
            }
            continue;
        }
        uint8_t waits = plan->waits[i] = follows ? plan->waits[place - start] + 1 : 0;
        plan->parents[i] =
            follows ? &all.results[place - start] : AT(world, world_transform, rp_transform, place);
        plan->next[i] = plan->firsts[waits];
        plan->firsts[waits] = (uint8_t)i;
    }
    return true;
}

static bool sweep_block(rp_world *world, rp_span rows) {
    block plan;
    if (!plan_block(world, rows, &plan)) {
        return false;
    }
    span_columns all = columns_at(world, rows.table, rows.row);
    batch waiting;
    waiting.count = 0;
    for (const uint8_t *first = plan.firsts; *first != NONE; first++) {
        for (uint8_t i = *first; i != NONE; i = plan.next[i]) {
            enqueue(&waiting, plan.parents[i], &all.locals[i], &all.results[i]);
            all.marks[i] = 0;
        }
        compose_rest(&waiting);
    }
    return true;
}

static bool sweep_table(rp_world *world, const rp_table *table) {
    span_columns all = columns_at(world, table->number, 0);
    uint32_t count = table->store.count;
    for (rp_span span = {.table = table->number}; span.row < count; span.row += span.count) {
        span.count = end_of_depth(all.links, span.row, count) - span.row;
        span.depth = all.links[span.row].depth;
        if (span.count < LONG_SPAN) {
            span.count = RP_MIN(count - span.row, (uint32_t)BLOCK_ROWS);
            if (!sweep_block(world, span)) {
                return false;
            }
        } else if (span.depth == 0) {
            memcpy(&all.results[span.row], &all.locals[span.row],
                   span.count * sizeof(rp_transform));
            memset(&all.marks[span.row], 0, span.count);
        } else if (!put_off(world, span)) {
            return false;
        }
    }
    return true;
}

static void sweep_what_was_put_off(const rp_world *world) {
    const rp_span *spans = world->propagation.sorted.items;
    batch waiting = {0};
    for (size_t i = 0; i < world->propagation.sorted.count; i++) {
        if (i > 0 && spans[i].depth != spans[i - 1].depth) {
            compose_rest(&waiting);
        }
        sweep_span(world, spans[i], &waiting);
    }
    compose_rest(&waiting);
}

static void set_all_marks(rp_world *world, uint8_t mark) {
    for (size_t number = 0; number < world->tables.count; number++) {
        const rp_table *table = world->tables.items[number];
        if (is_living_actors(table)) {
            memset(world->core.moved->columns[number]->data, mark, table->store.count);
            rp_column_edit_rows(world->core.world_transform->columns[number], 0, table->store.count,
                                world->now);
        }
    }
}

bool rp_sweep_transforms(rp_world *world) {
    set_all_marks(world, 1);
    world->propagation.moment = 0; // So that every chunk is looked at, should this fail.
    world->propagation.found.count = 0;
    bool done = true;
    for (size_t i = 0; done && i < world->tables.count; i++) {
        done =
            !is_living_actors(world->tables.items[i]) || sweep_table(world, world->tables.items[i]);
    }
    done = done && rp_spans_sort(world);
    if (done) {
        sweep_what_was_put_off(world);
    }
    set_all_marks(world, !done);
    return done;
}
