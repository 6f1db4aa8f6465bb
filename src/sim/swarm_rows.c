// A swarm's rows: reading and writing columns, spawning, retiring and compacting.
#include "base/text.h"
#include "sim/swarms.h"
#include "world/field.h"

static const rp_services *services_of(const rp_swarm *swarm) {
    return &swarm->owner->sim->services;
}

bool rp_swarm_allows(const rp_swarm *swarm, const char *action) {
    bool is_presenting = rp_world_current_mode(swarm->world) == RP_WORLD_PRESENTING;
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

bool rp_swarm_retire(rp_swarm *swarm, uint32_t row) {
    if (!swarm || row >= rp_swarm_size(swarm)) {
        return false;
    }
    uint64_t *word = &rp_swarm_marks(swarm)[row / 64];
    uint64_t bit = (uint64_t)1 << row % 64;
    if (*word & bit) {
        return false;
    }
    // Batches share no word, but may share a chunk of words.
    if (swarm->owner->is_splitting) {
        rp_column_edit_rows(swarm->retired->columns, row / 64, 1, *swarm->now);
    } else if (rp_swarm_allows(swarm, "retire from")) {
        rp_column_stamp(swarm->retired->columns, row / 64, *swarm->now);
    } else {
        return false;
    }
    *word |= bit;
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
static void fill_holes(rp_swarm *swarm, const uint32_t *holes, uint32_t count, uint32_t rows) {
    uint64_t now = *swarm->now;
    for (uint32_t field = 0; count > 0 && field < swarm->type->field_count; field++) {
        rp_column *column = swarm->stores[field]->columns;
        char *data = column->data;
        uint64_t *stamps = column->chunk_written;
        size_t size = column->stride;
        const char *last = rp_column_at(column, rows);
        for (uint32_t i = 0; i < count; i++) {
            char *hole = data + holes[i] * size;
            last -= size;
            if (hole != last) {
                rp_value_copy(hole, last, size);
            }
            stamps[holes[i] / RP_CHUNK_ROWS] = now;
        }
        column->written = now;
    }
}

void rp_swarm_compact(rp_swarm *swarm) {
    // Holes are filled some at a time, a column after another, so that their cache misses overlap.
    uint32_t holes[256 + 64];
    uint32_t count = 0;
    uint32_t rows = rp_swarm_size(swarm);
    uint64_t *marks = rp_swarm_marks(swarm);
    for (uint32_t word = swarm->retired->count; word-- > 0;) {
        if (!marks[word]) {
            continue;
        }
        for (uint64_t bits = marks[word]; bits;) {
            uint32_t highest = 63 - (uint32_t)__builtin_clzll(bits);
            bits ^= (uint64_t)1 << highest;
            holes[count++] = word * 64 + highest;
        }
        marks[word] = 0;
        rp_column_stamp(swarm->retired->columns, word, *swarm->now);
        if (count > RP_COUNT(holes) - 64) {
            fill_holes(swarm, holes, count, rows);
            rows -= count;
            count = 0;
        }
    }
    fill_holes(swarm, holes, count, rows);
    resize(swarm, rows - count);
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
