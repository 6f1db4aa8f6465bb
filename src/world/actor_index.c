// Finding actors by uid and by id.
//
// Each index is a hash table that lies in a store, so a restore brings it back at the cost of what
// changed. An entry is 32 bits of the key's hash above the actor's entity index, or 0.
#include "base/hash.h"
#include "world/actors.h"

static const uint64_t *entries_of(const rp_store *index) {
    return (const uint64_t *)(const void *)index->columns->data;
}

static uint32_t hash_of(uint64_t key) {
    return (uint32_t)rp_hash_mix(key);
}

static uint32_t home_of(const rp_store *index, uint64_t entry) {
    return (uint32_t)(entry >> 32) & (index->count - 1);
}

static uint32_t after(const rp_store *index, uint32_t at) {
    return (at + 1) & (index->count - 1);
}

static void put(rp_world *world, rp_store *index, uint32_t at, uint64_t entry) {
    *(uint64_t *)rp_column_edit(index->columns, at, world->now) = entry;
}

static uint32_t find(const rp_world *world, const rp_store *index, uint64_t key) {
    if (key == 0 || index->count == 0) {
        return 0;
    }
    const uint64_t *entries = entries_of(index);
    uint32_t hash = hash_of(key);
    for (uint32_t at = hash & (index->count - 1); entries[at]; at = after(index, at)) {
        if (entries[at] >> 32 == hash) {
            const rp_actor *actor = rp_actor_of(world, (uint32_t)entries[at]);
            if ((index == &world->uid_index.store ? actor->uid : actor->id.key) == key) {
                return (uint32_t)entries[at];
            }
        }
    }
    return 0;
}

static void insert(rp_world *world, rp_store *index, uint64_t entry) {
    uint32_t at = home_of(index, entry);
    while (entries_of(index)[at]) {
        at = after(index, at);
    }
    put(world, index, at, entry);
}

static void erase(rp_world *world, rp_store *index, uint64_t entry) {
    const uint64_t *entries = entries_of(index);
    uint32_t mask = index->count - 1;
    uint32_t hole = home_of(index, entry);
    while (entries[hole] != entry) {
        hole = after(index, hole);
    }
    for (uint32_t at = after(index, hole); entries[at]; at = after(index, at)) {
        // An entry may fill the hole if its probe passed through there.
        if (((at - home_of(index, entries[at])) & mask) >= ((at - hole) & mask)) {
            put(world, index, hole, entries[at]);
            hole = at;
        }
    }
    put(world, index, hole, 0);
}

static bool grow(rp_world *world, rp_store *index, size_t wanted) {
    const rp_allocator *allocator = rp_world_allocator(world);
    uint32_t old_count = index->count;
    uint32_t count = RP_MAX(old_count, 64);
    while (count < wanted) {
        count *= 2;
    }
    uint64_t *old = rp_allocate(allocator, old_count * sizeof *old);
    if (!old || !rp_store_reserve(allocator, index, count - old_count)) {
        rp_free(allocator, old);
        return false;
    }
    rp_copy(old, entries_of(index), old_count * sizeof *old);
    rp_store_set_count(index, count, world->now);
    rp_column_edit_rows(index->columns, 0, count, world->now);
    memset(index->columns->data, 0, count * sizeof *old);
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i]) {
            insert(world, index, old[i]);
        }
    }
    rp_free(allocator, old);
    return true;
}

rp_status rp_actor_reserve(rp_world *world, size_t count) {
    size_t wanted =
        2 * ((size_t)rp_census_of(world)->actors + RP_MIN(count, (size_t)RP_MAX_ENTITIES));
    bool fits =
        (wanted <= world->uid_index.store.count || grow(world, &world->uid_index.store, wanted)) &&
        (wanted <= world->id_index.store.count || grow(world, &world->id_index.store, wanted));
    return fits ? RP_OK : rp_world_fail(world);
}

static uint64_t entry_for(uint64_t key, uint32_t index) {
    return (uint64_t)hash_of(key) << 32 | index;
}

void rp_actor_remember(rp_world *world, uint32_t index) {
    const rp_actor *actor = rp_actor_of(world, index);
    insert(world, &world->uid_index.store, entry_for(actor->uid, index));
    if (actor->id.key) {
        insert(world, &world->id_index.store, entry_for(actor->id.key, index));
    }
    rp_census *census = rp_census_edit(world);
    census->actors++;
    if (RP_UNLIKELY(rp_entity_value(world, index, world->core.absent))) {
        census->absent++;
    } else {
        rp_names_enter(world, index, actor->name);
    }
}

void rp_actor_forget(rp_world *world, uint32_t index) {
    const rp_actor *actor = rp_actor_of(world, index);
    erase(world, &world->uid_index.store, entry_for(actor->uid, index));
    if (actor->id.key) {
        erase(world, &world->id_index.store, entry_for(actor->id.key, index));
    }
    rp_census *census = rp_census_edit(world);
    census->actors--;
    if (rp_index_is_absent(world, index)) {
        census->absent--;
    } else {
        rp_names_leave(world, index, actor->name);
    }
}

static void prefetch(const rp_store *index, uint64_t key) {
    rp_prefetch(&entries_of(index)[home_of(index, entry_for(key, 0))]);
}

void rp_actor_index_prefetch(const rp_world *world, uint64_t uid, uint64_t id_key) {
    prefetch(&world->uid_index.store, uid);
    prefetch(&world->id_index.store, id_key);
}

uint32_t rp_actor_index_of_uid(const rp_world *world, uint64_t uid) {
    return find(world, &world->uid_index.store, uid);
}

uint32_t rp_actor_index_of_id(const rp_world *world, rp_string id) {
    return find(world, &world->id_index.store, id.key);
}

static rp_entity unless_absent(const rp_world *world, uint32_t index) {
    return rp_entity_at(world, index && !rp_index_is_absent(world, index) ? index : 0);
}

rp_entity rp_actor_find(const rp_world *world, const char *id) {
    rp_string string = {id ? rp_value_key(id, strlen(id)) : 0};
    return unless_absent(world, rp_actor_index_of_id(world, string));
}

rp_entity rp_actor_find_uid(const rp_world *world, uint64_t uid) {
    return unless_absent(world, rp_actor_index_of_uid(world, uid));
}

size_t rp_actor_count(const rp_world *world) {
    return (size_t)(rp_census_of(world)->actors - rp_census_of(world)->absent);
}
