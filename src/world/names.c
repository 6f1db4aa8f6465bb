// Finding actors by name.
//
// The index is no part of the world's state. It is built by the first search, so a game that never
// searches pays nothing; kept up from then on; and dropped by a restore that changes any actor.
// The order of its lists is incidental, so results are put in the order of their handles.
#include "world/actors.h"

static uint64_t key_of(const char *name) {
    return name ? rp_value_key(name, strlen(name)) : 0;
}

static uint32_t first_named(const rp_name_index *names, uint64_t key) {
    return key ? (uint32_t)(uintptr_t)rp_map_get(&names->firsts, key) : 0;
}

static bool set_first(rp_world *world, uint64_t key, uint32_t index) {
    return rp_map_put(rp_world_allocator(world), &world->names.firsts, key, rp_map_number(index));
}

void rp_names_enter(rp_world *world, uint32_t index, rp_string name) {
    rp_name_index *names = &world->names;
    if (!names->is_built || !name.key) {
        return;
    }
    uint32_t next = first_named(names, name.key);
    // With no memory, the next search starts again, and is the one to report it.
    names->is_built =
        RP_ARRAY_RESERVE(rp_world_allocator(world), &names->links, world->slots.count) &&
        set_first(world, name.key, index);
    if (names->is_built) {
        names->links.items[index] = (rp_namesakes){.next = next};
        names->links.items[next].previous = index;
    }
}

void rp_names_leave(rp_world *world, uint32_t index, rp_string name) {
    rp_name_index *names = &world->names;
    if (!names->is_built || !name.key) {
        return;
    }
    rp_namesakes own = names->links.items[index];
    names->links.items[own.next].previous = own.previous;
    if (own.previous) {
        names->links.items[own.previous].next = own.next;
    } else if (own.next) {
        names->is_built = set_first(world, name.key, own.next);
    } else {
        rp_map_remove(&names->firsts, name.key);
    }
}

static bool build(rp_world *world) {
    rp_name_index *names = &world->names;
    if (names->is_built) {
        return true;
    }
    if (names->firsts.count) {
        memset(names->firsts.entries, 0, names->firsts.capacity * sizeof(rp_map_entry));
        names->firsts.count = 0;
    }
    names->is_built = true;
    for (uint32_t index = 1; index < world->slots.count; index++) {
        const rp_actor *actor =
            rp_world_slots(world)[index] & RP_SLOT_DEAD ? NULL : rp_actor_of(world, index);
        if (actor && !rp_index_is_absent(world, index)) {
            rp_names_enter(world, index, actor->name);
        }
    }
    if (!names->is_built) {
        rp_world_note_failure(world);
    }
    return names->is_built;
}

void rp_names_free(rp_world *world) {
    rp_map_free(rp_world_allocator(world), &world->names.firsts);
    RP_ARRAY_FREE(rp_world_allocator(world), &world->names.links);
    RP_ARRAY_FREE(rp_world_allocator(world), &world->names.found);
}

rp_entity rp_actor_find_named(rp_world *world, const char *name) {
    const rp_name_index *names = &world->names;
    uint32_t least = build(world) ? first_named(names, key_of(name)) : 0;
    for (uint32_t at = least; at; at = names->links.items[at].next) {
        least = RP_MIN(least, at);
    }
    return rp_entity_at(world, least);
}

static int compare_indexes(const void *a, const void *b) {
    return RP_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

size_t rp_actor_find_all_named(rp_world *world, const char *name, rp_entity *found,
                               size_t capacity) {
    rp_name_index *names = &world->names;
    names->found.count = 0;
    uint32_t at = build(world) ? first_named(names, key_of(name)) : 0;
    for (; at; at = names->links.items[at].next) {
        if (!RP_ARRAY_PUSH(rp_world_allocator(world), &names->found, at)) {
            rp_world_note_failure(world);
            return 0;
        }
    }
    RP_ARRAY_SORT(&names->found, compare_indexes);
    for (size_t i = 0; i < RP_MIN(names->found.count, capacity); i++) {
        found[i] = rp_entity_at(world, names->found.items[i]);
    }
    return names->found.count;
}

// The next descendant of `root` after `at` that has the name, or 0.
static uint32_t next_named(const rp_world *world, uint32_t root, uint32_t at, uint64_t key) {
    do {
        at = rp_subtree_next(world, root, at, true);
    } while (at && rp_actor_of(world, at)->name.key != key);
    return at;
}

static uint32_t first_descendant(const rp_world *world, rp_entity root, uint64_t key) {
    bool is_actor = rp_entity_is_alive(world, root) && rp_actor_of(world, root.index);
    return key && is_actor ? next_named(world, root.index, root.index, key) : 0;
}

rp_entity rp_actor_find_descendant(const rp_world *world, rp_entity root, const char *name) {
    return rp_entity_at(world, first_descendant(world, root, key_of(name)));
}

size_t rp_actor_find_all_descendants(const rp_world *world, rp_entity root, const char *name,
                                     rp_entity *found, size_t capacity) {
    uint64_t key = key_of(name);
    size_t count = 0;
    for (uint32_t at = first_descendant(world, root, key); at;
         at = next_named(world, root.index, at, key)) {
        if (count++ < capacity) {
            found[count - 1] = rp_entity_at(world, at);
        }
    }
    return count;
}
