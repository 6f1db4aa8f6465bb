// The ledger is a linear hash table, whose every row holds one entry and one bucket. So it grows
// and shrinks by a bucket at a time, and is never rebuilt. The links may come from a save: each
// walk checks them and is bounded.
#include "scene/ledger.h"

#include "base/hash.h"

static RP_COMPONENT_DEFINE(rp_ledger_entry, .name = "stream.ledger", .storage = RP_STORAGE_ROWS,
                           .managed = true);

rp_status rp_ledger_register(rp_world *world) {
    return rp_world_register(world, &rp_ledger_entry_type);
}

const rp_ledger_entry *rp_ledger_entries(const rp_world *world, size_t *count) {
    return rp_rows_get(world, &rp_ledger_entry_type, count);
}

static rp_ledger_entry *edit(rp_world *world, size_t row) {
    return rp_rows_edit(world, &rp_ledger_entry_type, row, 1);
}

static size_t highest_bit(size_t number) {
    return (size_t)1 << (63 - __builtin_clzll(number));
}

static size_t bucket_of(uint64_t key, size_t count) {
    size_t high = highest_bit(count);
    size_t bucket = (size_t)rp_hash_mix(key) & (2 * high - 1);
    return bucket < count ? bucket : bucket - high;
}

const rp_ledger_entry *rp_ledger_find(const rp_world *world, uint64_t key) {
    size_t count;
    const rp_ledger_entry *rows = rp_ledger_entries(world, &count);
    uint32_t at = count ? rows[bucket_of(key, count)].head : 0;
    for (size_t steps = 0; at - 1 < count && steps < count; steps++, at = rows[at - 1].next) {
        if (rows[at - 1].key == key) {
            return &rows[at - 1];
        }
    }
    return NULL;
}

static void link_row(rp_world *world, size_t row, size_t buckets) {
    rp_ledger_entry *entry = edit(world, row);
    rp_ledger_entry *bucket = edit(world, bucket_of(entry->key, buckets));
    entry->next = bucket->head;
    bucket->head = (uint32_t)row + 1;
}

static void unlink_row(rp_world *world, size_t row) {
    size_t count;
    const rp_ledger_entry *rows = rp_ledger_entries(world, &count);
    size_t bucket = bucket_of(rows[row].key, count);
    uint32_t at = rows[bucket].head;
    if (at == row + 1) {
        edit(world, bucket)->head = rows[row].next;
        return;
    }
    for (size_t steps = 0; at - 1 < count && steps < count; steps++, at = rows[at - 1].next) {
        if (rows[at - 1].next == row + 1) {
            edit(world, at - 1)->next = rows[row].next;
            return;
        }
    }
}

// Deals the entries of one bucket out anew, among so many.
static void deal(rp_world *world, size_t bucket, size_t buckets) {
    size_t count;
    const rp_ledger_entry *rows = rp_ledger_entries(world, &count);
    uint32_t at = rows[bucket].head;
    edit(world, bucket)->head = 0;
    for (size_t steps = 0; at - 1 < count && steps < count; steps++) {
        uint32_t next = rows[at - 1].next;
        link_row(world, at - 1, buckets);
        at = next;
    }
}

static void set_contents(rp_ledger_entry *row, const rp_ledger_entry *entry) {
    memmove(row, entry, offsetof(rp_ledger_entry, head));
}

rp_status rp_ledger_put(rp_world *world, rp_ledger_entry entry) {
    size_t count;
    const rp_ledger_entry *rows = rp_ledger_entries(world, &count);
    const rp_ledger_entry *found = rp_ledger_find(world, entry.key);
    if (found) {
        set_contents(edit(world, (size_t)(found - rows)), &entry);
        return RP_OK;
    }
    RP_TRY(rp_rows_resize(world, &rp_ledger_entry_type, count + 1));
    if (count > 0) {
        deal(world, count - highest_bit(count), count + 1);
    }
    set_contents(edit(world, count), &entry);
    link_row(world, count, count + 1);
    return RP_OK;
}

void rp_ledger_remove(rp_world *world, uint64_t key) {
    size_t count;
    const rp_ledger_entry *rows = rp_ledger_entries(world, &count);
    const rp_ledger_entry *found = rp_ledger_find(world, key);
    if (!found) {
        return;
    }
    size_t row = (size_t)(found - rows);
    size_t last = count - 1;
    unlink_row(world, row);
    if (row != last) {
        unlink_row(world, last);
        set_contents(edit(world, row), &rows[last]);
        link_row(world, row, count);
    }
    if (last > 0) {
        deal(world, last, last);
    }
    rp_rows_resize(world, &rp_ledger_entry_type, last);
}

void rp_ledger_clear(rp_world *world) {
    rp_rows_resize(world, &rp_ledger_entry_type, 0);
}
