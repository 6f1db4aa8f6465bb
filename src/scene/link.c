// How a scene's actors relate: ids, uids, parents, references and the order of spawning.
#include "scene/plan.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    /// A suggestion looks at every id, so a large scene with many mistakes gets only a few.
    SUGGESTION_BUDGET = 200000,
    NAMED_IN_CYCLE = 6,
};

typedef struct linker {
    rp_scene_plan *plan;
    rp_json_document *document;
    rp_world *world;
    rp_map ids;
    size_t offers;
} linker;

static uint32_t line_of(const linker *links, uint32_t offset) {
    return rp_json_place(links->document, offset).line;
}

static bool is_staying(const linker *links, rp_entity actor) {
    const rp_map *replaced = links->plan->replaced;
    return !rp_entity_is_null(actor) && !(replaced && rp_map_get(replaced, actor.index + 1ull));
}

// Returns the actor that had the key before. The map has room.
static const rp_planned_actor *claim(rp_map *map, uint64_t key, rp_planned_actor *actor) {
    rp_map_entry *entry = rp_map_probe(map, key);
    if (entry->key) {
        return entry->value;
    }
    *entry = (rp_map_entry){key, actor};
    map->count++;
    return NULL;
}

static void index_ids(linker *links) {
    for (uint32_t i = 0; i < links->plan->count; i++) {
        rp_planned_actor *actor = &links->plan->actors[i];
        if (!actor->id) {
            continue;
        }
        const char *id = actor->id;
        const rp_planned_actor *first = claim(&links->ids, actor->id_hash, actor);
        if (first) {
            rp_json_error(links->document, actor->id_offset, RP_CODE_DUPLICATE_ID,
                          "duplicate id \"%.200s\", first used at line %u; give each actor its own",
                          id, line_of(links, first->id_offset));
        } else if (i >= links->plan->spawned &&
                   is_staying(links, rp_actor_find(links->world, id))) {
            rp_json_error(links->document, actor->id_offset, RP_CODE_DUPLICATE_ID,
                          "an actor with the id \"%.200s\" is already in the world", id);
        } else {
            continue;
        }
        // The uid that comes from the id would only repeat the error.
        actor->uid = actor->states_uid ? actor->uid : 0;
    }
}

static void check_uids(linker *links) {
    const rp_allocator *allocator = &links->document->services->allocator;
    rp_map uids = {0};
    if (!rp_map_reserve(allocator, &uids, links->plan->count)) {
        rp_json_out_of_memory(links->document);
        return;
    }
    for (uint32_t i = 0; i < links->plan->count; i++) {
        rp_planned_actor *actor = &links->plan->actors[i];
        if (actor->uid == 0) {
            continue;
        }
        const rp_planned_actor *first = claim(&uids, actor->uid, actor);
        if (first) {
            rp_json_error(links->document, actor->uid_offset, RP_CODE_DUPLICATE_ID,
                          "duplicate uid %" PRIu64 ", first used at line %u; change one, or leave "
                          "it out to have one chosen",
                          actor->uid, line_of(links, first->uid_offset));
        } else if (i >= links->plan->spawned &&
                   is_staying(links, rp_actor_find_uid(links->world, actor->uid))) {
            rp_json_error(links->document, actor->uid_offset, RP_CODE_DUPLICATE_ID,
                          "an actor with the uid %" PRIu64 " is already in the world", actor->uid);
        }
    }
    rp_map_free(allocator, &uids);
}

// For an id that the file does not have.
static void require_in_world(linker *links, const char *id, uint32_t offset, rp_code code) {
    if (is_staying(links, rp_actor_find(links->world, id))) {
        return;
    }
    rp_suggestion suggestion = {.word = id};
    if (links->offers < SUGGESTION_BUDGET) {
        uint32_t count = RP_MIN(links->plan->count, SUGGESTION_BUDGET);
        links->offers += count;
        for (uint32_t i = 0; i < count; i++) {
            const rp_planned_actor *other = &links->plan->actors[i];
            if (other->id && other->parent_id != id) {
                rp_suggestion_offer(&suggestion, other->id);
            }
        }
    }
    rp_json_error(links->document, offset, code, "%sno actor has the id \"%.200s\"%s%s",
                  code == RP_CODE_MISSING_PARENT ? "missing parent: " : "", id,
                  links->plan->is_prefab ? "; a prefab can name only its own actors" : "",
                  rp_suggestion_hint(&suggestion));
}

static void check_references(linker *links) {
    const rp_decoder *decoder = &links->plan->decoder;
    for (size_t i = 0; i < decoder->references.count; i++) {
        const rp_json *value = decoder->references.items[i].value;
        bool is_array = value->type == RP_JSON_ARRAY;
        for (size_t j = 0; j < (is_array ? value->count : 1u); j++) {
            const rp_json *item = is_array ? &value->items[j] : value;
            if (item->type == RP_JSON_STRING &&
                !rp_map_get(&links->ids, rp_scene_hash_id(item->text))) {
                require_in_world(links, item->text, item->offset, RP_CODE_MISSING_ACTOR);
            }
        }
    }
}

/// Indexes of actors, plus one, so that zero is none.
typedef struct family {
    uint32_t first_waiting, last_waiting, next_waiting;
    uint32_t visit; ///< PLACED, or which search for a cycle came by.
} family;

#define PLACED UINT32_MAX

static void place(rp_scene_plan *plan, uint32_t first, uint32_t *placed) {
    for (uint32_t part = 0; part <= plan->actors[first].inner_count; part++) {
        plan->order[(*placed)++] = first + part;
    }
}

// File order, except that an item of the file waits for the one that its parent is in. So siblings
// keep their file order too, and an image, which knows no prefab, can have the same order.
// Returns how many found a place; the others are in or under a cycle.
static uint32_t find_order(rp_scene_plan *plan, family *families) {
    uint32_t placed = 0;
    for (uint32_t i = 0; i < plan->count; i += 1 + plan->actors[i].inner_count) {
        const rp_planned_actor *parent = plan->actors[i].parent;
        family *above = parent ? &families[parent - parent->part - plan->actors] : NULL;
        if (above && above->visit != PLACED) {
            uint32_t last = above->last_waiting;
            *(last ? &families[last - 1].next_waiting : &above->first_waiting) = i + 1;
            above->last_waiting = i + 1;
            continue;
        }
        uint32_t next = placed;
        for (place(plan, i, &placed); next < placed; next++) {
            family *own = &families[plan->order[next]];
            own->visit = PLACED;
            for (uint32_t child = own->first_waiting; child;
                 child = families[child - 1].next_waiting) {
                place(plan, child - 1, &placed);
            }
        }
    }
    return placed;
}

static void note_cycle(linker *links, const rp_planned_actor *member) {
    const rp_planned_actor *first = member;
    size_t length = 1;
    for (const rp_planned_actor *at = member->parent; at != member; at = at->parent) {
        first = RP_MIN(first, at);
        length++;
    }
    char path[(NAMED_IN_CYCLE + 1) * 100];
    int size = 0;
    const rp_planned_actor *at = first;
    for (size_t i = 0; i < RP_MIN(length, NAMED_IN_CYCLE); i++, at = at->parent) {
        size += snprintf(path + size, 100, "\"%.80s\" -> ", at->id);
    }
    if (length > NAMED_IN_CYCLE) {
        snprintf(path + size, 100, "%zu more -> ", length - NAMED_IN_CYCLE);
    }
    rp_json_error(links->document, first->parent_offset, RP_CODE_PARENT_CYCLE,
                  "parent cycle: %s\"%.80s\"; an actor cannot be its own ancestor", path,
                  first->id);
}

static void find_cycles(linker *links, family *families) {
    const rp_planned_actor *actors = links->plan->actors;
    for (uint32_t i = 0; i < links->plan->count; i++) {
        const rp_planned_actor *at = &actors[i];
        for (; at && families[at - actors].visit == 0; at = at->parent) {
            families[at - actors].visit = i + 1;
        }
        if (at && families[at - actors].visit == i + 1) {
            note_cycle(links, at);
        }
    }
}

// An actor that was cut out of a scene has left its parent behind.
static void allow_missing_parent(linker *links, const rp_planned_actor *actor) {
    if (rp_entity_is_null(rp_actor_find(links->world, actor->parent_id))) {
        rp_json_warn(links->document, actor->parent_offset, RP_CODE_MISSING_PARENT,
                     "no actor has the id \"%.200s\", so this lone actor has no parent",
                     actor->parent_id);
    }
}

static void link_parents(linker *links) {
    rp_scene_plan *plan = links->plan;
    for (uint32_t i = 0; i < plan->count; i++) {
        rp_planned_actor *actor = &plan->actors[i];
        actor->parent = actor->parent_id ? rp_map_get(&links->ids, actor->parent_hash) : NULL;
        if (actor->parent_id && !actor->parent && plan->is_one_actor) {
            allow_missing_parent(links, actor);
        } else if (actor->parent_id && !actor->parent) {
            require_in_world(links, actor->parent_id, actor->parent_offset, RP_CODE_MISSING_PARENT);
        }
    }
    family *families = rp_arena_zeroed(&links->document->arena, plan->count, sizeof(family));
    plan->order = rp_arena_allocate(&links->document->arena, plan->count * sizeof *plan->order);
    if (!families || !plan->order) {
        rp_json_out_of_memory(links->document);
    } else if (find_order(plan, families) < plan->count) {
        find_cycles(links, families);
    }
}

void rp_scene_link(rp_scene_plan *plan) {
    linker links = {
        .plan = plan,
        .document = plan->decoder.document,
        .world = plan->decoder.world,
    };
    if (plan->spawned == plan->count && plan->decoder.references.count == 0) {
        return;
    }
    const rp_allocator *allocator = &links.document->services->allocator;
    if (!rp_map_reserve(allocator, &links.ids, plan->count)) {
        rp_json_out_of_memory(links.document);
        return;
    }
    index_ids(&links);
    check_uids(&links);
    link_parents(&links);
    check_references(&links);
    rp_map_free(allocator, &links.ids);
}
