// Updating world transforms, in an order that lets eight actors go at once.
//
// A write to a transform marks its row. When few rows are marked, the update follows the links
// from those to their descendants. When many are, sweeping over everything is faster. World
// transforms follow from local ones alone, so the choice cannot change a result.
#include "world/propagate.h"

enum {
    // Following links costs about this many times as much for each actor as sweeping.
    LINK_COST = 4,
    // Spans are sorted by counting when there are at most this many depths for each span.
    DEPTHS_FOR_COUNTING = 16,
};

void rp_batch_compose_full(batch *waiting) {
    rp_compose_lanes(&waiting->lanes);
    waiting->count = 0;
}

static int compare_spans(const void *left, const void *right) {
    const rp_span *a = left;
    const rp_span *b = right;
    return a->depth != b->depth   ? RP_COMPARE(a->depth, b->depth)
           : a->table != b->table ? RP_COMPARE(a->table, b->table)
                                  : RP_COMPARE(a->row, b->row);
}

bool rp_spans_sort(rp_world *world) {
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

static inline void fetch_transform(const rp_transform *transform) {
    rp_prefetch_far(transform);
    rp_prefetch_far(&transform->scale.z);
}

static inline void fetch_actor(const rp_world *world, rp_slot place) {
    rp_prefetch_far(AT(world, child_links, rp_child_links, place));
    fetch_transform(AT(world, transform, rp_transform, place));
    fetch_transform(AT(world, world_transform, rp_transform, place));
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
            if (depth > 0) {
                fetch_transform(world_transform_of(
                    world, AT(world, parent_link, rp_parent_link, place)->parent));
            }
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
        const rp_parent_link *link = AT(world, parent_link, rp_parent_link, place);
        span->depth = link->depth;
        rp_prefetch_far(&rp_world_slots(world)[link->parent]);
    }
    return rp_spans_sort(world) && follow_links(world, actors / LINK_COST);
}

bool rp_propagate(rp_world *world) {
    size_t actors = (size_t)rp_census_of(world)->actors;
    uint64_t since = world->propagation.moment;
    size_t marked = scan_marks(world, false);
    bool done = marked == 0 ||
                (marked <= actors / LINK_COST && update_marked(world, marked, actors)) ||
                rp_sweep_transforms(world);
    if (done) {
        const rp_type_info *sockets = world->core.socket;
        if (marked || rp_column_changed(&sockets->store, rp_type_values(sockets), since)) {
            rp_sockets_propagate(world, since);
        }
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
