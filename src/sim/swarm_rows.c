// A swarm's rows: reading and writing columns, spawning, retiring and compacting.
#include "base/text.h"
#include "sim/swarms.h"
#include "world/field.h"

static const rp_services *services_of(const rp_swarm *swarm) {
    return &swarm->owner->sim->services;
}

bool rp_swarm_allows(const rp_swarm *swarm, const char *action) {
    bool is_presenting = *swarm->mode == RP_WORLD_PRESENTING;
    if (RP_LIKELY(!is_presenting && !swarm->owner->is_splitting)) {
        return true;
    }
    rp_report_error(services_of(swarm), RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                    is_presenting
                        ? "a frame hook cannot %s the swarm %s: what is drawn must not change the "
                          "simulation"
                        : "a kernel cannot %s the swarm %s; do that before or after rp_swarm_split",
                    action, swarm->type->name);
    return false;
}

static rp_store *store_named(const rp_swarm *swarm, const char *name) {
    name = name ? name : "";
    const rp_type *type = swarm->type;
    const rp_field *field = rp_type_find_field(type, name);
    if (field) {
        return swarm->stores[field - type->fields];
    }
    rp_suggestion suggestion = {.word = name};
    for (uint32_t i = 0; i < type->field_count; i++) {
        rp_suggestion_offer(&suggestion, type->fields[i].name);
    }
    rp_report_error(services_of(swarm), RP_CODE_UNKNOWN_FIELD, RP_NOWHERE,
                    "the swarm %s has no field \"%s\"%s", type->name, name,
                    rp_suggestion_hint(&suggestion));
    return NULL;
}

static rp_store *store_of_member(const rp_swarm *swarm, const rp_swarm_desc *desc, size_t offset) {
    for (uint32_t i = 0; desc == swarm->desc && i < swarm->type->field_count; i++) {
        if (swarm->type->fields[i].offset == offset) {
            return swarm->stores[i];
        }
    }
    rp_report_error(services_of(swarm), RP_CODE_UNKNOWN_FIELD, RP_NOWHERE,
                    "the swarm %s was asked for a member of another struct than its own",
                    swarm->type->name);
    return NULL;
}

static const void *read_store(const rp_store *store) {
    return store ? store->columns->data : NULL;
}

static void *edit_store(rp_swarm *swarm, rp_store *store, uint32_t first, uint32_t count) {
    if (!store || !rp_swarm_allows(swarm, "edit")) {
        return NULL;
    }
    if (first < store->count) {
        rp_column_edit_rows(store->columns, first, RP_MIN(count, store->count - first),
                            *swarm->now);
    }
    return store->columns->data;
}

const void *rp_swarm_read(const rp_swarm *swarm, const char *field) {
    return swarm ? read_store(store_named(swarm, field)) : NULL;
}

void *rp_swarm_edit(rp_swarm *swarm, const char *field, uint32_t first, uint32_t count) {
    return swarm ? edit_store(swarm, store_named(swarm, field), first, count) : NULL;
}

const void *rp_swarm_read_member(const rp_swarm *swarm, const rp_swarm_desc *desc, size_t offset) {
    return swarm ? read_store(store_of_member(swarm, desc, offset)) : NULL;
}

void *rp_swarm_edit_member(rp_swarm *swarm, const rp_swarm_desc *desc, size_t offset,
                           uint32_t first, uint32_t count) {
    return swarm ? edit_store(swarm, store_of_member(swarm, desc, offset), first, count) : NULL;
}

static void resize_marks(rp_swarm *swarm, uint32_t rows) {
    uint32_t old = swarm->retired->count;
    uint32_t words = rp_swarm_mark_words(rows);
    if (words > old) {
        memset(rp_swarm_marks(swarm) + old, 0, (words - old) * sizeof(uint64_t));
    }
    rp_store_set_count(swarm->retired, words, *swarm->now);
}

// New rows are uninitialised.
static void resize(rp_swarm *swarm, uint32_t rows) {
    for (uint32_t i = 0; i < swarm->type->field_count; i++) {
        rp_store_set_count(swarm->stores[i], rows, *swarm->now);
    }
    resize_marks(swarm, rows);
}

static void fill_defaults(rp_swarm *swarm, uint32_t field, uint32_t first, uint32_t count) {
    const char *defaults = swarm->type->defaults;
    rp_column_fill(swarm->stores[field]->columns, first, count,
                   defaults + swarm->type->fields[field].offset);
}

static void copy_members(rp_swarm *swarm, uint32_t field, rp_swarm_rows rows, const char *members) {
    const rp_column *column = swarm->stores[field]->columns;
    size_t size = column->stride;
    size_t member_size = swarm->type->size;
    const char *from = members + swarm->type->fields[field].offset;
    char *to = rp_column_at(column, rows.first);
    for (uint32_t i = 0; i < rows.count; i++, to += size, from += member_size) {
        rp_value_copy(to, from, size);
    }
}

static void warn_full(rp_swarm *swarm) {
    if (!swarm->has_warned) {
        swarm->has_warned = true;
        rp_report_warning(services_of(swarm), RP_CODE_SWARM_FULL, RP_NOWHERE,
                          "the swarm %s is full at %u members, so those spawned beyond that are "
                          "left out; raise its .capacity, or compare rp_swarm_count with it first",
                          swarm->type->name, swarm->desc->capacity);
    }
}

rp_swarm_rows rp_swarm_spawn_many(rp_swarm *swarm, const void *members, size_t count) {
    rp_swarm_rows rows = {rp_swarm_count(swarm), 0};
    if (!swarm || !rp_swarm_allows(swarm, "spawn into")) {
        return rows;
    }
    rows.count = (uint32_t)RP_MIN(count, swarm->desc->capacity - rows.first);
    if (rows.count < count) {
        warn_full(swarm);
    }
    resize(swarm, rows.first + rows.count);
    for (uint32_t i = 0; i < swarm->type->field_count; i++) {
        if (members) {
            copy_members(swarm, i, rows, members);
        } else {
            fill_defaults(swarm, i, rows.first, rows.count);
        }
    }
    return rows;
}

uint32_t rp_swarm_spawn(rp_swarm *swarm, const void *member) {
    rp_swarm_rows rows = rp_swarm_spawn_many(swarm, member, 1);
    return rows.count ? rows.first : RP_NO_ROW;
}

bool rp_swarm_is_retired(const rp_swarm *swarm, uint32_t row) {
    return row < rp_swarm_count(swarm) && rp_swarm_marks(swarm)[row / 64] >> row % 64 & 1;
}

// Batches share no word of marks, but may share the chunk that it is in.
RP_NOINLINE static bool retire_with_care(rp_swarm *swarm, uint32_t row) {
    if (!swarm->owner->is_splitting && !rp_swarm_allows(swarm, "retire from")) {
        return false;
    }
    rp_column_edit_rows(swarm->retired->columns, row / 64, 1, *swarm->now);
    rp_swarm_marks(swarm)[row / 64] |= (uint64_t)1 << row % 64;
    return true;
}

bool rp_swarm_retire(rp_swarm *swarm, uint32_t row) {
    if (!swarm || row >= rp_swarm_size(swarm)) {
        return false;
    }
    uint64_t *word = &rp_swarm_marks(swarm)[row / 64];
    uint64_t bit = (uint64_t)1 << row % 64;
    if (*word & bit) {
        return false;
    }
    if (RP_UNLIKELY(swarm->owner->is_splitting || *swarm->mode == RP_WORLD_PRESENTING)) {
        return retire_with_care(swarm, row);
    }
    *word |= bit;
    rp_column_stamp(swarm->retired->columns, row / 64, *swarm->now);
    return true;
}

rp_status rp_swarm_clear(rp_swarm *swarm) {
    if (!swarm) {
        return RP_OK;
    }
    if (!rp_swarm_allows(swarm, "clear")) {
        return RP_REFUSED;
    }
    if (swarm->is_updating) {
        rp_report_error(services_of(swarm), RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                        "the swarm %s cannot be cleared by its own update; retire its rows instead",
                        swarm->type->name);
        return RP_REFUSED;
    }
    resize(swarm, 0);
    return RP_OK;
}

// Fills each of `holes`, which go downwards, with the last of `rows` rows that is left.
static inline void fill_column(rp_column *column, size_t size, const uint32_t *holes,
                               uint32_t count, uint32_t rows, uint64_t now) {
    char *data = column->data;
    uint64_t *stamps = column->chunk_written;
    const char *last = data + rows * size;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t hole = holes[i];
        last -= size;
        if (data + hole * size != last) {
            memcpy(data + hole * size, last, size);
        }
        stamps[hole / RP_CHUNK_ROWS] = now;
    }
    column->written = now;
}

static void fill_holes(rp_swarm *swarm, const uint32_t *holes, uint32_t count, uint32_t rows) {
    uint64_t now = *swarm->now;
    for (uint32_t field = 0; count > 0 && field < swarm->type->field_count; field++) {
        rp_column *column = swarm->stores[field]->columns;
        // With a constant size, a move is an instruction or two.
        switch (column->stride) {
        case 4:
            fill_column(column, 4, holes, count, rows, now);
            break;
        case 8:
            fill_column(column, 8, holes, count, rows, now);
            break;
        case 12:
            fill_column(column, 12, holes, count, rows, now);
            break;
        default:
            fill_column(column, column->stride, holes, count, rows, now);
        }
    }
}

// Takes the marks out of the `count` words from `first`, which are at most 64, and lists their rows
// from the highest down. Finding the marked words first spares a mispredicted branch for each.
static uint32_t take_marks(rp_swarm *swarm, uint32_t first, uint32_t count, uint32_t *holes) {
    uint64_t *words = rp_swarm_marks(swarm) + first;
    uint64_t marked = 0;
    for (uint32_t i = 0; i < count; i++) {
        marked |= (uint64_t)(words[i] != 0) << i;
    }
    uint32_t found = 0;
    while (marked) {
        uint32_t word = 63 - (uint32_t)__builtin_clzll(marked);
        marked ^= (uint64_t)1 << word;
        uint64_t bits = words[word];
        words[word] = 0;
        do {
            uint32_t bit = 63 - (uint32_t)__builtin_clzll(bits);
            bits ^= (uint64_t)1 << bit;
            uint32_t row = (first + word) * 64 + bit;
            holes[found++] = row;
            // The holes are far apart, so fetching them takes longer than finding them.
            for (uint32_t field = 0; field < swarm->type->field_count; field++) {
                rp_prefetch(rp_column_at(swarm->stores[field]->columns, row));
            }
        } while (bits);
    }
    if (found > 0) {
        rp_column_stamp(swarm->retired->columns, first, *swarm->now);
    }
    return found;
}

void rp_swarm_compact(rp_swarm *swarm) {
    uint32_t holes[64 * 64];
    uint32_t rows = rp_swarm_size(swarm);
    for (uint32_t end = swarm->retired->count; end > 0;) {
        uint32_t first = (end - 1) / 64 * 64;
        uint32_t count = take_marks(swarm, first, end - first, holes);
        fill_holes(swarm, holes, count, rows);
        rows -= count;
        end = first;
    }
    resize(swarm, rows);
}

// The length that the columns are to have. One that is empty is of a field that the save lacked.
static uint32_t agreed_length(const rp_swarm *swarm) {
    uint32_t longest = 0;
    uint32_t shortest = UINT32_MAX;
    for (uint32_t i = 0; i < swarm->type->field_count; i++) {
        uint32_t count = swarm->stores[i]->count;
        longest = RP_MAX(longest, count);
        shortest = count > 0 ? RP_MIN(shortest, count) : shortest;
    }
    uint32_t length = RP_MIN(RP_MIN(longest, shortest), swarm->desc->capacity);
    if (length < longest) {
        rp_report_warning(services_of(swarm), RP_CODE_DATA_DROPPED, RP_NOWHERE,
                          "the swarm %s keeps %u of the save's %u members: %s", swarm->type->name,
                          length, longest,
                          length == shortest ? "its columns differ in length, so it is damaged"
                                             : "raise its .capacity to keep them all");
    }
    return length;
}

void rp_swarm_mend(rp_swarm *swarm) {
    uint32_t rows = agreed_length(swarm);
    for (uint32_t i = 0; i < swarm->type->field_count; i++) {
        if (swarm->stores[i]->count == 0) {
            fill_defaults(swarm, i, 0, rows);
        }
    }
    resize(swarm, rows);
    if (rows % 64 && rp_swarm_marks(swarm)[rows / 64] >> rows % 64) {
        uint64_t *word = rp_column_edit(swarm->retired->columns, rows / 64, *swarm->now);
        *word &= ((uint64_t)1 << rows % 64) - 1;
    }
}
