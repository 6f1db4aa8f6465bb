// Checkpoints: one tree of pages for each column of each store.
//
// The world remembers the checkpoint that it last equalled, its base. A new checkpoint shares with
// the base what has not changed since. A restore skips what the base shares with the target.
#include "reprise/checkpoint.h"

#include "world/pages.h"

struct rp_checkpoint {
    rp_world *world;
    rp_checkpoint *newer, *older;
    uint32_t references;
    uint32_t round; // In which rp_history_visit last finished with it.
    size_t column_count, capacity;
    // In the order of the world's stores, to which new ones are only ever appended.
    rp_page_tree trees[];
};

// Steps through the columns of all stores.
typedef struct cursor {
    const rp_world *world;
    size_t next_store, position;
    rp_store *store;
    rp_column *column;
} cursor;

static bool next_column(cursor *at) {
    if (at->column) {
        at->position++;
        if (++at->column < at->store->columns + at->store->column_count) {
            return true;
        }
    }
    if (at->next_store == at->world->stores.count) {
        return false;
    }
    at->store = at->world->stores.items[at->next_store++];
    at->column = at->store->columns;
    return true;
}

static rp_page_tree tree_at(const rp_checkpoint *checkpoint, size_t position) {
    return checkpoint && position < checkpoint->column_count ? checkpoint->trees[position]
                                                             : (rp_page_tree){0};
}

static size_t size_for(size_t capacity) {
    return sizeof(rp_checkpoint) + capacity * sizeof(rp_page_tree);
}

static rp_checkpoint *make_checkpoint(rp_world *world) {
    rp_history *history = &world->history;
    size_t capacity = 0;
    for (size_t i = 0; i < world->stores.count; i++) {
        capacity += world->stores.items[i]->column_count;
    }
    rp_checkpoint *checkpoint = history->spare;
    if (!checkpoint || checkpoint->capacity != capacity) {
        checkpoint = rp_reallocate(rp_world_allocator(world), checkpoint, size_for(capacity));
        if (!checkpoint) {
            return NULL;
        }
    }
    history->spare = NULL;
    *checkpoint = (rp_checkpoint){
        .world = world, .older = history->newest, .references = 1, .capacity = capacity};
    if (history->newest) {
        history->newest->newer = checkpoint;
    }
    history->newest = checkpoint;
    history->bytes += size_for(capacity);
    return checkpoint;
}

void rp_checkpoint_destroy(rp_checkpoint *checkpoint) {
    if (!checkpoint || --checkpoint->references > 0) {
        return;
    }
    rp_world *world = checkpoint->world;
    rp_history *history = &world->history;
    for (cursor at = {.world = world}; next_column(&at);) {
        rp_pages_release(world, at.store, at.column, tree_at(checkpoint, at.position));
    }
    *(checkpoint->newer ? &checkpoint->newer->older : &history->newest) = checkpoint->older;
    if (checkpoint->older) {
        checkpoint->older->newer = checkpoint->newer;
    }
    history->bytes -= size_for(checkpoint->capacity);
    rp_free(rp_world_allocator(world), history->spare);
    history->spare = checkpoint;
}

static void set_base(rp_world *world, rp_checkpoint *checkpoint) {
    checkpoint->references++;
    rp_checkpoint_destroy(world->history.base);
    world->history.base = checkpoint;
    world->history.base_moment = rp_world_moment(world);
}

rp_checkpoint *rp_world_checkpoint(rp_world *world) {
    if (rp_world_capture(world, "take a checkpoint") != RP_OK) {
        return NULL;
    }
    rp_checkpoint *checkpoint = make_checkpoint(world);
    for (cursor at = {.world = world}; checkpoint && next_column(&at);) {
        rp_page_tree tree = {.rows = at.store->count};
        if (at.column->role != RP_COLUMN_DERIVED &&
            !rp_pages_capture(world, at.store, at.column, tree_at(world->history.base, at.position),
                              &tree.root)) {
            rp_checkpoint_destroy(checkpoint);
            checkpoint = NULL;
            break;
        }
        checkpoint->trees[checkpoint->column_count++] = tree;
    }
    if (!checkpoint) {
        rp_report_out_of_memory(&world->services);
        return NULL;
    }
    set_base(world, checkpoint);
    return checkpoint;
}

// A resource that was registered after the checkpoint goes back to its defaults.
static bool reset_resource(rp_world *world, rp_column *column) {
    if (!column->type || column->type->type.storage != RP_STORAGE_RESOURCE) {
        return false;
    }
    rp_copy(rp_column_edit(column, 0, world->now), column->type->type.defaults, column->stride);
    return true;
}

rp_status rp_world_restore(rp_world *world, const rp_checkpoint *checkpoint) {
    RP_TRY(rp_world_allow_between_ticks(world, "restore a checkpoint"));
    if (!checkpoint || checkpoint->world != world) {
        rp_report_error(&world->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "this is not a checkpoint of this world; to copy a world, use a save");
        return RP_BAD_INPUT;
    }
    uint64_t before = rp_world_moment(world);
    for (cursor at = {.world = world}; next_column(&at);) {
        rp_page_tree wanted = tree_at(checkpoint, at.position);
        if (wanted.rows == 0 && reset_resource(world, at.column)) {
            continue;
        }
        rp_pages_restore(world, at.store, at.column, tree_at(world->history.base, at.position),
                         wanted);
        if (at.column == &at.store->columns[at.store->column_count - 1]) {
            rp_store_set_count(at.store, wanted.rows, world->now);
        }
    }
    set_base(world, (rp_checkpoint *)checkpoint);
    rp_world_after_overwrite(world, before);
    return RP_OK;
}

void rp_world_assume_changed(rp_world *world) {
    rp_checkpoint_destroy(world->history.base);
    world->history.base = NULL;
}

size_t rp_world_checkpoint_bytes(const rp_world *world) {
    return world->history.bytes;
}

bool rp_history_visit(rp_world *world, uint32_t round, rp_values_visitor *visit, void *context) {
    for (rp_checkpoint *each = world->history.newest; each; each = each->older) {
        for (cursor at = {.world = world}; each->round != round && next_column(&at);) {
            if (at.column->type && at.column->type->holds_values &&
                !rp_pages_visit(at.column, tree_at(each, at.position), round, visit, context)) {
                return false;
            }
        }
        each->round = round;
    }
    return true;
}

void rp_history_free(rp_world *world) {
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_history *history = &world->history;
    while (history->newest) {
        history->newest->references = 1;
        rp_checkpoint_destroy(history->newest);
    }
    rp_free(allocator, history->spare);
    rp_pages_free_spares(allocator, history->spare_branches);
    for (cursor at = {.world = world}; next_column(&at);) {
        rp_pages_free_spares(allocator, at.column->spare_pages);
    }
}
