// From a scene's actors to their roots, and from those to cells.
#include "scene/homes.h"

#include "base/json/stream.h"
#include "scene/plan.h"
#include "scene/reader.h"
#include "scene/schema.h"

// While roots are being found, `root` is the parent, and `part` says how far that has got.
enum {
    UNSEEN,
    ON_THE_WAY,
    ROOTED,
};

typedef struct child {
    const char *parent_id;
    uint32_t index, offset;
} child;

typedef struct finder {
    rp_homes *homes;
    rp_json_document *document;
    const rp_allocator *allocator;
    const rp_world *world;
    const rp_prefab *last_prefab;
    RP_ARRAY(child) children;
    rp_arena texts;
} finder;

static void *as_value(size_t index) {
    return rp_map_number(index + 1);
}

bool rp_homes_begin(rp_homes *homes, rp_json_document *document) {
    *homes = (rp_homes){.document = document, .actors = rp_json_find(document->root, "actors")};
    const rp_json *block = rp_json_find(document->root, "partition");
    if (!block || rp_scene_read_shape(document) != RP_SCENE_WHOLE) {
        return false;
    }
    rp_partition_read(document, block, &homes->partition);
    return homes->partition.is_enabled;
}

static const rp_dweller *find_by_hash(const rp_homes *homes, uint64_t hash) {
    uintptr_t found = (uintptr_t)rp_map_get(&homes->by_id, hash + (hash == 0));
    return found ? &homes->dwellers.items[found - 1] : NULL;
}

const rp_dweller *rp_homes_look_up(const rp_homes *homes, const char *id, const char **inner) {
    const rp_dweller *found = find_by_hash(homes, rp_hash_text(id));
    *inner = NULL;
    for (const char *slash = id; !found && (slash = strchr(slash, '/')); slash++) {
        const rp_dweller *instance = find_by_hash(homes, rp_hash_bytes(id, (size_t)(slash - id)));
        if (instance && instance->prefab &&
            rp_prefab_find_part(instance->prefab, slash + 1, strlen(slash + 1))) {
            *inner = slash + 1;
            found = instance;
        }
    }
    return found;
}

static void read_identity(finder *state, const rp_json *object, rp_dweller *actor) {
    rp_json_document *document = state->document;
    rp_homes *homes = state->homes;
    const rp_json *id = rp_json_find(object, "id");
    rp_json_require(document, object, id, "id");
    if (!rp_json_expect(document, id, RP_JSON_STRING)) {
        return;
    }
    actor->uid = rp_scene_hash_id(id->text);
    const rp_dweller *first = find_by_hash(homes, actor->uid);
    if (first) {
        rp_json_error(document, id->offset, RP_CODE_DUPLICATE_ID,
                      "duplicate id \"%.200s\", first used at line %u; give each actor its own",
                      id->text, rp_json_place(document, first->offset).line);
    } else if (!rp_map_put(state->allocator, &homes->by_id, actor->uid, as_value(actor->root))) {
        rp_json_out_of_memory(document);
    }
    actor->states_uid = rp_json_read_u64(document, rp_json_find_given(object, "uid"),
                                         (rp_json_range){1, __builtin_inf()}, &actor->uid);
}

static void read_placement(finder *state, const rp_json *object, rp_dweller *actor) {
    rp_json_document *document = state->document;
    const char *name;
    if (rp_json_read_string(document, rp_json_find_given(object, "prefab"), &name)) {
        if (!state->last_prefab || strcmp(state->last_prefab->name, name) != 0) {
            state->last_prefab = rp_prefab_find(state->world, name);
        }
        actor->prefab = state->last_prefab;
    }
    rp_actor_partition own = rp_partition_read_actor(document, rp_json_find(object, "partition"),
                                                     &state->homes->partition);
    actor->placement = (rp_placement){.level = own.level, .is_pinned = own.is_pinned};
    const rp_json *position = rp_json_find(rp_json_find(object, "transform"), "position");
    float parts[3];
    if (rp_json_read_floats(document, position, RP_JSON_ANY, 3, parts)) {
        actor->placement.position = (rp_vec3){parts[0], parts[1], parts[2]};
    } else if (actor->prefab) {
        actor->placement.position = actor->prefab->parts->transform.position;
    }
}

static void read_actor(finder *state, const rp_json *object) {
    rp_json_document *document = state->document;
    uint32_t index = (uint32_t)state->homes->dwellers.count;
    if (!RP_ARRAY_PUSH(state->allocator, &state->homes->dwellers,
                       (rp_dweller){.offset = object->offset, .root = index})) {
        rp_json_out_of_memory(document);
        return;
    }
    if (!rp_json_expect(document, object, RP_JSON_OBJECT)) {
        return;
    }
    read_identity(state, object, &state->homes->dwellers.items[index]);
    read_placement(state, object, &state->homes->dwellers.items[index]);
    const rp_json *parent = rp_json_find_given(object, "parent_id");
    if (rp_json_expect(document, parent, RP_JSON_STRING)) {
        child own = {rp_arena_text(&state->texts, parent->text, strlen(parent->text)), index,
                     parent->offset};
        if (!own.parent_id || !RP_ARRAY_PUSH(state->allocator, &state->children, own)) {
            rp_json_out_of_memory(document);
        }
    }
}

static void note_cycle(finder *state, uint32_t offset) {
    rp_json_error(state->document, offset, RP_CODE_PARENT_CYCLE,
                  "parent cycle: an actor cannot be its own ancestor");
}

static void find_parents(finder *state) {
    rp_dweller *actors = state->homes->dwellers.items;
    for (size_t i = 0; i < state->children.count; i++) {
        const child *own = &state->children.items[i];
        const char *inner;
        const rp_dweller *parent = rp_homes_look_up(state->homes, own->parent_id, &inner);
        if (!parent) {
            rp_json_error(state->document, own->offset, RP_CODE_MISSING_PARENT,
                          "missing parent: no actor has the id \"%.200s\"", own->parent_id);
        } else if (parent == &actors[own->index]) {
            note_cycle(state, own->offset);
        } else {
            actors[own->index].root = (uint32_t)(parent - actors);
        }
    }
}

// Each way up is gone twice, and ends at the first actor whose root is known.
static void find_roots(finder *state) {
    rp_dweller *actors = state->homes->dwellers.items;
    for (uint32_t i = 0; i < state->homes->dwellers.count; i++) {
        uint32_t at = i;
        for (; actors[at].part == UNSEEN && actors[at].root != at; at = actors[at].root) {
            actors[at].part = ON_THE_WAY;
        }
        if (actors[at].part == ON_THE_WAY) {
            note_cycle(state, actors[at].offset);
        }
        uint32_t root = actors[at].root;
        for (uint32_t next = i; actors[next].part == ON_THE_WAY;) {
            rp_dweller *own = &actors[next];
            next = own->root;
            own->root = root;
            own->part = ROOTED;
        }
        actors[root].placement.is_pinned |= actors[i].placement.is_pinned;
    }
}

int rp_compare_homes(const void *first, const void *second) {
    const rp_home *a = first, *b = second;
    return a->level != b->level     ? RP_COMPARE(a->level, b->level)
           : a->cell.x != b->cell.x ? RP_COMPARE(a->cell.x, b->cell.x)
           : a->cell.y != b->cell.y ? RP_COMPARE(a->cell.y, b->cell.y)
                                    : RP_COMPARE(a->cell.z, b->cell.z);
}

static rp_home home_of(const rp_homes *homes, size_t index) {
    const rp_dweller *actors = homes->dwellers.items;
    return rp_partition_home(&homes->partition, actors[actors[index].root].placement);
}

static bool list_cells(finder *state, rp_map *parts) {
    rp_homes *homes = state->homes;
    for (size_t i = 0; i < homes->dwellers.count; i++) {
        rp_home home = home_of(homes, i);
        if (!home.is_base && !rp_map_get(parts, rp_home_hash(home)) &&
            !(rp_map_put(state->allocator, parts, rp_home_hash(home), homes) &&
              RP_ARRAY_PUSH(state->allocator, &homes->cells, home))) {
            return rp_json_out_of_memory(state->document);
        }
    }
    RP_ARRAY_SORT(&homes->cells, rp_compare_homes);
    if (!rp_map_reserve(state->allocator, parts, parts->count + 1)) {
        return rp_json_out_of_memory(state->document);
    }
    for (size_t i = 0; i < homes->cells.count; i++) {
        rp_map_put(state->allocator, parts, rp_home_hash(homes->cells.items[i]), as_value(i));
    }
    return true;
}

static void find_parts(finder *state) {
    rp_homes *homes = state->homes;
    rp_map parts = {0};
    bool is_listed = list_cells(state, &parts);
    for (size_t i = 0; is_listed && i < homes->dwellers.count; i++) {
        rp_home home = home_of(homes, i);
        homes->dwellers.items[i].part =
            home.is_base ? RP_BASE_PART
                         : (uint32_t)(uintptr_t)rp_map_get(&parts, rp_home_hash(home));
    }
    rp_map_free(state->allocator, &parts);
}

bool rp_homes_find(rp_homes *homes, const rp_world *world) {
    rp_json_document *document = homes->document;
    const rp_allocator *allocator = &document->services->allocator;
    finder state = {homes, document, allocator, world, .texts = {.allocator = allocator}};
    bool has_actors = rp_json_expect(document, homes->actors, RP_JSON_ARRAY);
    const rp_json *object;
    while (has_actors && document->failure == RP_OK &&
           (object = rp_json_next_item(document, homes->actors, (uint32_t)homes->dwellers.count))) {
        read_actor(&state, object);
    }
    if (document->root && document->failure == RP_OK) {
        find_parents(&state);
        find_roots(&state);
    }
    RP_ARRAY_FREE(allocator, &state.children);
    rp_arena_free(&state.texts);
    if (rp_json_is_valid(document)) {
        find_parts(&state);
    }
    return rp_json_is_valid(document);
}

void rp_homes_free(rp_homes *homes) {
    const rp_allocator *allocator = &homes->document->services->allocator;
    RP_ARRAY_FREE(allocator, &homes->dwellers);
    RP_ARRAY_FREE(allocator, &homes->cells);
    rp_map_free(allocator, &homes->by_id);
}

const rp_json *rp_homes_item(const rp_homes *homes, uint32_t index) {
    const rp_dweller *own = &homes->dwellers.items[index];
    uint32_t end = index + 1 < homes->dwellers.count ? own[1].offset : UINT32_MAX;
    return rp_json_item_again(homes->document, homes->actors, index, own->offset, end);
}
