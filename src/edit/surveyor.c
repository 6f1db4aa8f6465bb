// Going through a document for its survey.
#include "edit/surveyor.h"

#include "edit/outline.h"

rp_home rp_editor_home(const rp_editor *editor, const rp_node *node) {
    const rp_world *world = editor->stage->world;
    const rp_node *root = rp_node_root(node);
    rp_placement placement = {
        .position =
            rp_actor_world_transform(world, rp_actor_find(world, root->excerpt->id)).position,
        .is_pinned = root->pins > 0,
    };
    if (root->excerpt->grid) {
        rp_partition_find_level(&editor->partition, root->excerpt->grid, &placement.level);
    }
    return rp_partition_home(&editor->partition, placement);
}

typedef struct finding {
    uint64_t root, uid; ///< The former is a key.
    rp_home home;
    uint32_t actors; ///< 0 while it is not counted.
    int32_t rings;
    bool may_pop_in;
} finding;

// Adds a zeroed value if there is none. Null if memory ran out.
static void *value_of(rp_surveyor *surveyor, rp_map *map, uint64_t key, size_t size) {
    void *value = rp_map_get(map, key);
    if (!value && (value = rp_arena_zeroed(&surveyor->arena, 1, size))) {
        return rp_map_put(surveyor->arena.allocator, map, key, value) ? value : NULL;
    }
    return value;
}

static void discount(rp_surveyor *surveyor, uint64_t key) {
    finding *found = rp_map_get(&surveyor->items, key);
    if (!found || found->actors == 0) {
        return;
    }
    if (found->home.is_base) {
        surveyor->pinned -= found->actors;
    } else {
        rp_cell_tally *cell = rp_map_get(&surveyor->cells, rp_home_hash(found->home));
        cell->actors -= found->actors;
        cell->at_risk -= found->may_pop_in;
    }
    rp_map_remove(&surveyor->spanning, key);
    found->actors = 0;
}

static bool count(rp_surveyor *surveyor, const rp_editor *editor, const rp_node *node) {
    const rp_world *world = editor->stage->world;
    uint64_t key = node->excerpt->key;
    discount(surveyor, key);
    finding *found = value_of(surveyor, &surveyor->items, key, sizeof *found);
    rp_home home = rp_editor_home(editor, node);
    rp_cell_tally *cell =
        home.is_base ? NULL
                     : value_of(surveyor, &surveyor->cells, rp_home_hash(home), sizeof *cell);
    if (!found || !(home.is_base || cell)) {
        return false;
    }
    uint32_t actors;
    rp_spanning_actor reach = rp_survey_measure(
        &editor->partition, world, rp_actor_find(world, node->excerpt->id), home, &actors);
    *found = (finding){
        rp_node_root(node)->excerpt->key, reach.uid, home, actors, reach.rings, reach.may_pop_in};
    if (cell) {
        *cell = (rp_cell_tally){home, cell->actors + actors, cell->at_risk + reach.may_pop_in};
    } else {
        surveyor->pinned += actors;
    }
    return reach.rings == 0 ||
           rp_map_put(surveyor->arena.allocator, &surveyor->spanning, key, found);
}

static bool count_tree(rp_surveyor *surveyor, const rp_editor *editor, const rp_node *top) {
    const rp_node *node = top;
    while (node && count(surveyor, editor, node)) {
        node = rp_node_walk(top, node);
    }
    return !node;
}

// A pin anywhere in a hierarchy takes all of it out of its cell.
static bool follow_pins(rp_surveyor *surveyor, const rp_editor *editor, const rp_node *node) {
    const rp_node *root = node ? rp_node_root(node) : NULL;
    const finding *found = root ? rp_map_get(&surveyor->items, root->excerpt->key) : NULL;
    return !found || found->home.is_base == rp_editor_home(editor, root).is_base ||
           count_tree(surveyor, editor, root);
}

static bool follow(rp_surveyor *surveyor, const rp_editor *editor, uint64_t key) {
    const rp_map *nodes = &editor->document->nodes;
    const finding *found = rp_map_get(&surveyor->items, key);
    const rp_node *node = rp_map_get(nodes, key),
                  *old_root = found ? rp_map_get(nodes, found->root) : NULL;
    discount(surveyor, key);
    return follow_pins(surveyor, editor, old_root) && follow_pins(surveyor, editor, node) &&
           (!node || count_tree(surveyor, editor, node));
}

static void start_again(rp_surveyor *surveyor, const rp_editor *editor) {
    const rp_allocator *allocator = &editor->services->allocator;
    uint64_t version = surveyor->version;
    rp_surveyor_free(allocator, surveyor);
    *surveyor =
        (rp_surveyor){.version = version + 1,
                      .seen = editor->touches,
                      .arena.allocator = allocator,
                      .next = editor->partition.is_enabled ? editor->document->first : NULL};
}

bool rp_surveyor_step(rp_surveyor *surveyor, const rp_editor *editor, size_t actors) {
    uint64_t missed = editor->touches - surveyor->seen;
    if (missed > RP_KEPT_TOUCHES ||
        (missed > 0 && (surveyor->next || !editor->partition.is_enabled))) {
        start_again(surveyor, editor);
    }
    bool is_whole = true;
    for (; is_whole && surveyor->seen < editor->touches; surveyor->version++) {
        is_whole = follow(surveyor, editor, editor->touched[surveyor->seen++ % RP_KEPT_TOUCHES]);
    }
    for (; is_whole && surveyor->next && actors > 0; actors--, surveyor->version++) {
        is_whole = count(surveyor, editor, surveyor->next);
        surveyor->next = surveyor->next->next;
    }
    surveyor->seen = is_whole ? surveyor->seen : 0;
    return is_whole && !surveyor->next;
}

const rp_cell_tally *rp_surveyor_cell(const rp_surveyor *surveyor, rp_home home) {
    const rp_cell_tally *cell = rp_map_get(&surveyor->cells, rp_home_hash(home));
    return cell && cell->actors > 0 ? cell : NULL;
}

const rp_survey *rp_surveyor_report(rp_surveyor *surveyor, const rp_editor *editor) {
    const rp_allocator *allocator = &editor->services->allocator;
    const rp_world *world = editor->stage->world;
    rp_survey *report = &surveyor->report;
    if (surveyor->reported == surveyor->version) {
        return report;
    }
    report->partition = editor->partition;
    report->pinned = surveyor->pinned;
    report->cells.count = report->spanning.count = 0;
    bool is_whole = true;
    for (size_t i = 0; i < surveyor->cells.capacity; i++) {
        const rp_cell_tally *cell =
            surveyor->cells.entries[i].key ? surveyor->cells.entries[i].value : NULL;
        is_whole &=
            !cell || cell->actors == 0 ||
            RP_ARRAY_PUSH(allocator, &report->cells, (rp_surveyed_cell){cell->home, cell->actors});
    }
    for (size_t i = 0; i < surveyor->spanning.capacity; i++) {
        const finding *found =
            surveyor->spanning.entries[i].key ? surveyor->spanning.entries[i].value : NULL;
        const rp_actor *identity =
            found ? RP_GET(world, rp_actor_find_uid(world, found->uid), rp_actor) : NULL;
        is_whole &=
            !identity ||
            RP_ARRAY_PUSH(allocator, &report->spanning,
                          (rp_spanning_actor){rp_string_text(world, identity->id), found->uid,
                                              found->home, found->rings, found->may_pop_in});
    }
    rp_survey_sort(report);
    surveyor->reported = is_whole ? surveyor->version : 0;
    return report;
}

void rp_surveyor_free(const rp_allocator *allocator, rp_surveyor *surveyor) {
    rp_map_free(allocator, &surveyor->items);
    rp_map_free(allocator, &surveyor->spanning);
    rp_map_free(allocator, &surveyor->cells);
    rp_survey_free(allocator, &surveyor->report);
    if (surveyor->arena.allocator) {
        rp_arena_free(&surveyor->arena);
    }
}
