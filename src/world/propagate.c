// Updating world transforms, one depth at a time so that eight actors can go at once.
//
// A write to a transform marks its row. When few rows are marked, the update follows the links
// from those to their descendants. When many are, sweeping over everything is faster. World
// transforms follow from local ones alone, so the choice cannot change a result.
#include "world/actors.h"
#include "world/compose.h"

enum {
    // Following links costs about this many times as much for each actor as sweeping.
    LINK_COST = 4,
    // Spans are sorted by counting when there are at most this many depths for each span.
    DEPTHS_FOR_COUNTING = 16,
    // How many rows before it is needed memory is asked for.
    PARENTS_AHEAD = 32,
    ROWS_AHEAD = 64,
};

static bool is_living_actors(const rp_table *table) {
    return table->is_actor && !table->is_dying && table->store.count > 0;
}

static void *value_at(const rp_type_info *info, rp_slot place, size_t size) {
    return info->columns[rp_slot_table(place)]->data + rp_slot_row(place) * size;
}

#define AT(world, name, T, place) ((T *)value_at((world)->core.name, place, sizeof(T)))

static inline const rp_transform *world_transform_of(const rp_world *world, uint32_t index) {
    return AT(world, world_transform, rp_transform, rp_world_slots(world)[index]);
}

// Actors of one depth, waiting until there are enough to fill the lanes.
typedef struct batch {
    rp_lanes lanes;
    uint32_t count;
} batch;

static RP_NOINLINE void compose_full(batch *waiting) {
    rp_compose_lanes(&waiting->lanes);
    waiting->count = 0;
}

static void compose_rest(batch *waiting) {
    rp_compose_portable(&waiting->lanes, waiting->count);
    waiting->count = 0;
}

static inline void enqueue(batch *waiting, const rp_transform *parent, const rp_transform *local,
                           rp_transform *result) {
    waiting->lanes.parents[waiting->count] = parent;
    waiting->lanes.locals[waiting->count] = local;
    waiting->lanes.worlds[waiting->count] = result;
    if (++waiting->count == RP_LANES) {
        compose_full(waiting);
    }
}

static int compare_spans(const void *left, const void *right) {
    const rp_span *a = left;
    const rp_span *b = right;
    return a->depth != b->depth   ? RP_COMPARE(a->depth, b->depth)
           : a->table != b->table ? RP_COMPARE(a->table, b->table)
                                  : RP_COMPARE(a->row, b->row);
}

// Sorts `found` by depth into `sorted`.
static bool sort_spans(rp_world *world) {
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_propagation *work = &world->propagation;
    size_t count = work->found.count;
    size_t depths = 0;
    for (size_t i = 0; i < count; i++) {
        depths = RP_MAX(depths, (size_t)work->found.items[i].depth + 1);
    }
    if (!RP_ARRAY_RESERVE(allocator, &work->sorted, count)) {
        return false;
    }
    work->sorted.count = count;
    if (depths > count * DEPTHS_FOR_COUNTING) {
        rp_copy(work->sorted.items, work->found.items, count * sizeof(rp_span));
        RP_ARRAY_SORT(&work->sorted, compare_spans);
        return true;
    }
    if (!RP_ARRAY_RESERVE(allocator, &work->depth_starts, depths + 1)) {
        return false;
    }
    uint32_t *starts = memset(work->depth_starts.items, 0, (depths + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[work->found.items[i].depth + 1]++;
    }
    for (size_t depth = 1; depth < depths; depth++) {
        starts[depth] += starts[depth - 1];
    }
    for (size_t i = 0; i < count; i++) {
        work->sorted.items[starts[work->found.items[i].depth]++] = work->found.items[i];
    }
    return true;
}

// The sweep.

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

static bool find_all_spans(rp_world *world) {
    rp_propagation *work = &world->propagation;
    work->found.count = 0;
    for (uint32_t number = 0; number < world->tables.count; number++) {
        const rp_table *table = world->tables.items[number];
        for (uint32_t row = 0; is_living_actors(table) && row < table->store.count;) {
            const rp_parent_link *links =
                AT(world, parent_link, rp_parent_link, rp_slot_make(0, number, 0));
            uint32_t end = end_of_depth(links, row, table->store.count);
            rp_span span = {number, row, end - row, links[row].depth};
            if (!RP_ARRAY_PUSH(rp_world_allocator(world), &work->found, span)) {
                return false;
            }
            row = end;
        }
    }
    return true;
}

static inline const rp_transform *fetch_parent(const rp_world *world, uint32_t index) {
    const rp_transform *parent = world_transform_of(world, index);
    __builtin_prefetch(parent);
    __builtin_prefetch(&parent->scale.z);
    return parent;
}

// Consecutive actors of one table and depth.
typedef struct span_columns {
    const rp_parent_link *links;
    const rp_transform *locals;
    rp_transform *results;
} span_columns;

static inline void fetch_rows(const rp_world *world, span_columns all, size_t first) {
#pragma GCC unroll 8
    for (size_t i = 0; i < RP_LANES; i++) {
        rp_prefetch_far(&rp_world_slots(world)[all.links[first + i].parent]);
    }
    for (size_t at = 0; at < RP_LANES * sizeof(rp_transform); at += RP_CACHE_LINE) {
        rp_prefetch_far((const char *)&all.locals[first] + at);
        rp_prefetch_far((const char *)&all.results[first] + at);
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
        if (row + ROWS_AHEAD < count) {
            fetch_rows(world, all, row + ROWS_AHEAD);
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
    rp_slot place = rp_slot_make(0, span.table, span.row);
    span_columns all = {AT(world, parent_link, rp_parent_link, place),
                        AT(world, transform, rp_transform, place),
                        AT(world, world_transform, rp_transform, place)};
    if (span.depth == 0) {
        memcpy(all.results, all.locals, span.count * sizeof(rp_transform));
        return;
    }
    size_t row = (size_t)span.count / RP_LANES * RP_LANES;
    if (row > 0) {
        sweep_lanes(world, all, row);
    }
    for (; row < span.count; row++) {
        enqueue(waiting, world_transform_of(world, all.links[row].parent), &all.locals[row],
                &all.results[row]);
    }
}

static bool sweep(rp_world *world) {
    const rp_propagation *work = &world->propagation;
    if (!find_all_spans(world) || !sort_spans(world)) {
        return false;
    }
    batch waiting = {0};
    for (size_t i = 0; i < work->sorted.count; i++) {
        if (i > 0 && work->sorted.items[i].depth != work->sorted.items[i - 1].depth) {
            compose_rest(&waiting);
        }
        sweep_span(world, work->sorted.items[i], &waiting);
    }
    compose_rest(&waiting);
    for (size_t number = 0; number < world->tables.count; number++) {
        const rp_table *table = world->tables.items[number];
        if (is_living_actors(table)) {
            memset(world->core.moved->columns[number]->data, 0, table->store.count);
            rp_column_edit_rows(world->core.world_transform->columns[number], 0, table->store.count,
                                world->now);
        }
    }
    return true;
}

// Following links.

// Adds the marked rows of a chunk to `found`, which has room for them, without their depths.
static void find_marked(rp_world *world, const rp_table *table, uint32_t chunk) {
    rp_propagation *work = &world->propagation;
    const uint8_t *marks = AT(world, moved, uint8_t, rp_slot_make(0, table->number, 0));
    uint32_t first = chunk * RP_CHUNK_ROWS;
    uint32_t end = first + rp_chunk_rows(table->store.count, chunk);
    for (const uint8_t *mark = marks + first;
         (mark = memchr(mark, 1, (size_t)(marks + end - mark))); mark++) {
        uint32_t row = (uint32_t)(mark - marks);
        work->found.items[work->found.count++] = (rp_span){table->number, row, 1, 0};
        rp_prefetch_far(
            AT(world, parent_link, rp_parent_link, rp_slot_make(0, table->number, row)));
    }
}

static uint32_t count_marked(const rp_world *world, const rp_table *table, uint32_t chunk) {
    const uint8_t *marks =
        AT(world, moved, uint8_t, rp_slot_make(0, table->number, chunk * RP_CHUNK_ROWS));
    uint16_t marked = 0;
    for (uint32_t row = 0, rows = rp_chunk_rows(table->store.count, chunk); row < rows; row++) {
        marked += marks[row];
    }
    return marked;
}

// Counts the marked rows, and with `find` adds them to `found`.
static size_t scan_marks(rp_world *world, bool find) {
    uint64_t since = world->propagation.moment;
    size_t marked = 0;
    for (size_t number = 0; number < world->tables.count; number++) {
        const rp_table *table = world->tables.items[number];
        const rp_column *locals = world->core.transform->columns[number];
        if (!is_living_actors(table) || !rp_column_changed(&table->store, locals, since)) {
            continue;
        }
        for (uint32_t chunk = 0; chunk < rp_chunk_count(table->store.count); chunk++) {
            if (!rp_chunk_changed(&table->store, locals, chunk, since)) {
                continue;
            }
            if (find) {
                find_marked(world, table, chunk);
            } else {
                marked += count_marked(world, table, chunk);
            }
        }
    }
    return marked;
}

// These actors lie anywhere in memory. So each step goes over many of them without branching, and
// asks for what a later step will need.

static inline void fetch_actor(const rp_world *world, rp_slot place) {
    const rp_transform *local = AT(world, transform, rp_transform, place);
    const rp_transform *result = AT(world, world_transform, rp_transform, place);
    rp_prefetch_far(AT(world, child_links, rp_child_links, place));
    rp_prefetch_far(local);
    rp_prefetch_far(&local->scale.z);
    rp_prefetch_far(result);
    rp_prefetch_far(&result->scale.z);
}

static inline void add_child(const rp_world *world, uint32_t *children, size_t *count,
                             uint32_t index) {
    rp_prefetch_far(&rp_world_slots(world)[index]);
    children[*count] = index;
    *count += index != 0;
}

// Turns the first children of the last wave, and their siblings, into the start of this one.
// Marked children are left out, since they come in with the marked rows of their depth.
static void add_children_to_wave(rp_world *world) {
    rp_propagation *work = &world->propagation;
    const rp_slot *slots = rp_world_slots(world);
    uint32_t *children = work->children.items;
    rp_slot *wave = work->wave.items;
    size_t wave_count = 0;
    for (size_t first = 0, count = work->children.count, end; first < count; first = end) {
        end = count;
        for (size_t i = first; i < end; i++) {
            fetch_actor(world, slots[children[i]]);
            rp_prefetch_far(AT(world, parent_link, rp_parent_link, slots[children[i]]));
        }
        for (size_t i = first; i < end; i++) {
            rp_slot place = wave[wave_count] = slots[children[i]];
            wave_count += !*AT(world, moved, uint8_t, place);
            add_child(world, children, &count,
                      AT(world, child_links, rp_child_links, place)->next_sibling);
        }
    }
    work->wave.count = wave_count;
}

static void find_first_children(rp_world *world) {
    rp_propagation *work = &world->propagation;
    size_t count = 0;
    for (size_t i = 0; i < work->wave.count; i++) {
        const rp_child_links *links = AT(world, child_links, rp_child_links, work->wave.items[i]);
        add_child(world, work->children.items, &count, links->first_child);
    }
    work->children.count = count;
}

static void compose_wave(rp_world *world) {
    const rp_propagation *work = &world->propagation;
    batch waiting;
    waiting.count = 0;
    for (size_t i = 0; i < work->wave.count; i++) {
        rp_slot place = work->wave.items[i];
        uint32_t parent = AT(world, parent_link, rp_parent_link, place)->parent;
        const rp_transform *local = AT(world, transform, rp_transform, place);
        rp_column *column = world->core.world_transform->columns[rp_slot_table(place)];
        rp_transform *result = rp_column_at(column, rp_slot_row(place));
        rp_column_stamp(column, rp_slot_row(place), world->now);
        if (parent) {
            enqueue(&waiting, world_transform_of(world, parent), local, result);
        } else {
            *result = *local;
        }
    }
    compose_rest(&waiting);
}

// False if it gave up after `budget` actors. The marks are cleared only on success.
static bool follow_links(rp_world *world, size_t budget) {
    rp_propagation *work = &world->propagation;
    const rp_span *marked = work->sorted.items;
    const rp_span *end = marked + work->sorted.count;
    size_t done = 0;
    work->children.count = 0;
    for (uint32_t depth = 0; marked < end || work->children.count > 0; depth++) {
        depth = work->children.count > 0 ? depth : marked->depth;
        add_children_to_wave(world);
        for (; marked < end && marked->depth == depth; marked++) {
            rp_slot place = rp_slot_make(0, marked->table, marked->row);
            fetch_actor(world, place);
            work->wave.items[work->wave.count++] = place;
        }
        done += work->wave.count;
        if (done > budget) {
            return false;
        }
        find_first_children(world);
        compose_wave(world);
    }
    for (marked = work->sorted.items; marked < end; marked++) {
        *AT(world, moved, uint8_t, rp_slot_make(0, marked->table, marked->row)) = 0;
    }
    return true;
}

static bool update_marked(rp_world *world, size_t marked, size_t actors) {
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_propagation *work = &world->propagation;
    if (!RP_ARRAY_RESERVE(allocator, &work->found, marked) ||
        !RP_ARRAY_RESERVE(allocator, &work->wave, actors + 1) ||
        !RP_ARRAY_RESERVE(allocator, &work->children, actors + 1)) {
        return false;
    }
    work->found.count = 0;
    scan_marks(world, true);
    for (rp_span *span = work->found.items; span < work->found.items + marked; span++) {
        rp_slot place = rp_slot_make(0, span->table, span->row);
        span->depth = AT(world, parent_link, rp_parent_link, place)->depth;
    }
    return sort_spans(world) && follow_links(world, actors / LINK_COST);
}

bool rp_propagate(rp_world *world) {
    size_t actors = rp_actor_count(world);
    size_t marked = scan_marks(world, false);
    bool done = marked == 0 ||
                (marked <= actors / LINK_COST && update_marked(world, marked, actors)) ||
                sweep(world);
    if (done) {
        world->propagation.moment = rp_world_moment(world);
    }
    return done;
}

rp_status rp_world_update_transforms(rp_world *world) {
    if (world->mode != RP_WORLD_OPEN) {
        return rp_world_allow_between_ticks(world, "update all transforms");
    }
    return rp_propagate(world) ? RP_OK : rp_world_fail(world);
}

void rp_propagation_free(rp_world *world) {
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_propagation *work = &world->propagation;
    RP_ARRAY_FREE(allocator, &work->found);
    RP_ARRAY_FREE(allocator, &work->sorted);
    RP_ARRAY_FREE(allocator, &work->depth_starts);
    RP_ARRAY_FREE(allocator, &work->children);
    RP_ARRAY_FREE(allocator, &work->wave);
}
