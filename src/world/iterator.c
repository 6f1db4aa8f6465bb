// Walking a query's rows in runs that are contiguous in every column.
#include "world/components.h"
#include "world/query.h"
#include "world/sets.h"

uint32_t rp_query_source_count(const rp_query *query) {
    return query->driver || query->only_resources ? 1 : (uint32_t)query->tables.count;
}

static const rp_store *source_store(const rp_query *query, uint32_t source) {
    return query->driver ? &query->driver->store : &query->tables.items[source]->store;
}

uint32_t rp_query_source_rows(const rp_query *query, uint32_t source) {
    return query->only_resources ? 1 : source_store(query, source)->count;
}

rp_iterator rp_query_iterate_rows(rp_query *query, uint32_t source, uint32_t first,
                                  uint32_t count) {
    return (rp_iterator){.private_ = {query, source, source + 1, first, first + count}};
}

static bool may_iterate(const rp_query *query) {
    if (!query->is_guarded && !(query->writes && query->world->mode == RP_WORLD_PRESENTING)) {
        return true;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        const rp_query_term *term = &query->terms[i];
        if (!(term->writes ? rp_type_may_write : rp_type_may_read)(query->world, term->info)) {
            return false;
        }
    }
    return true;
}

rp_iterator rp_query_iterate(rp_query *query) {
    if (!query || !may_iterate(query)) {
        return (rp_iterator){0};
    }
    return (rp_iterator){.private_ = {query, 0, UINT32_MAX, 0, UINT32_MAX}};
}

// Where one entity's values are: its slot, and its row in each term's sparse set.
typedef struct position {
    rp_slot slot;
    uint32_t set_rows[RP_MAX_TERMS];
} position;

static bool locate(const rp_query *query, const rp_store *source, uint32_t row, position *at) {
    uint32_t index = rp_store_entities(source)[row].index;
    at->slot = rp_world_slots(query->world)[index];
    if ((at->slot & RP_SLOT_DEAD) || !query->matches.items[rp_slot_table(at->slot)]) {
        return false;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        const rp_query_term *term = &query->terms[i];
        at->set_rows[i] = RP_NO_ROW;
        if (term->info->type.storage != RP_STORAGE_ATTACHABLE || term->access == RP_ACCESS_LOOKUP) {
            continue;
        }
        uint32_t found = term->info == query->driver ? row : rp_set_find(term->info, index);
        if (found == RP_NO_ROW ? rp_access_requires(term->access)
                               : term->access == RP_ACCESS_WITHOUT) {
            return false;
        }
        at->set_rows[i] = term->has_column ? found : RP_NO_ROW;
    }
    return true;
}

static bool continues(const rp_query *query, const position *first, const position *next,
                      uint32_t distance) {
    if (query->reads_tables &&
        (next->slot & RP_SLOT_PLACE) != (first->slot & RP_SLOT_PLACE) + distance) {
        return false;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        uint32_t row = first->set_rows[i];
        if (next->set_rows[i] != (row == RP_NO_ROW ? RP_NO_ROW : row + distance)) {
            return false;
        }
    }
    return true;
}

static void hand_out(rp_iterator *iterator, const position *at, uint32_t count) {
    const rp_query *query = iterator->private_.query;
    iterator->count = count;
    for (uint32_t i = 0; i < query->term_count; i++) {
        const rp_query_term *term = &query->terms[i];
        rp_storage storage = term->info->type.storage;
        uint32_t row = storage == RP_STORAGE_EMBEDDED     ? rp_slot_row(at->slot)
                       : storage == RP_STORAGE_ATTACHABLE ? at->set_rows[i]
                                                          : 0;
        rp_column *column = storage == RP_STORAGE_EMBEDDED
                                ? term->info->columns[rp_slot_table(at->slot)]
                                : rp_type_values(term->info);
        bool present = term->has_column && column && row != RP_NO_ROW;
        iterator->columns[i] = present ? rp_column_at(column, row) : NULL;
        if (present && term->writes) {
            rp_column_edit_rows(column, row, storage == RP_STORAGE_RESOURCE ? 1 : count,
                                query->world->now);
        }
    }
}

// Hands out the first run among the rows before `end`, which must be more than none.
static bool next_run(rp_iterator *iterator, uint32_t end) {
    const rp_query *query = iterator->private_.query;
    const rp_world *world = query->world;
    uint32_t first = iterator->private_.row;
    position start;
    start.slot = 0;
    iterator->private_.row = end;
    if (query->only_resources) {
        memset(start.set_rows, 0xff, sizeof start.set_rows);
        hand_out(iterator, &start, 1);
        return true;
    }
    const rp_store *source = source_store(query, iterator->private_.source);
    bool some_died = world->mode == RP_WORLD_STAGING &&
                     world->core.dying_handles->store.count > world->staging.first_death;
    if (query->joins_sets || some_died) {
        while (!locate(query, source, first, &start)) {
            if (++first == end) {
                return false;
            }
        }
        position next;
        uint32_t row = first + 1;
        while (row < end && locate(query, source, row, &next) &&
               continues(query, &start, &next, row - first)) {
            row++;
        }
        iterator->private_.row = row;
    } else {
        memset(start.set_rows, 0xff, sizeof start.set_rows);
        start.slot = rp_slot_make(0, query->tables.items[iterator->private_.source]->number, first);
    }
    iterator->entities = rp_store_entities(source) + first;
    hand_out(iterator, &start, iterator->private_.row - first);
    return true;
}

// Moves on to a source that has rows left, and returns where they end. 0 when there is none.
static uint32_t find_rows(rp_iterator *iterator) {
    const rp_query *query = iterator->private_.query;
    uint32_t sources = query ? RP_MIN(rp_query_source_count(query), iterator->private_.sources) : 0;
    for (; iterator->private_.source < sources; iterator->private_.source++) {
        uint32_t rows = rp_query_source_rows(query, iterator->private_.source);
        uint32_t end = RP_MIN(rows, iterator->private_.end);
        if (iterator->private_.row < end) {
            return end;
        }
        iterator->private_.row = 0;
    }
    iterator->count = 0;
    return 0;
}

bool rp_iterator_next(rp_iterator *iterator) {
    for (uint32_t end; (end = find_rows(iterator));) {
        if (next_run(iterator, end)) {
            return true;
        }
    }
    return false;
}

static bool chunk_changed(const rp_query *query, const rp_table *table, uint32_t chunk,
                          uint64_t since) {
    bool changed = rp_chunk_changed(&table->store, table->store.columns, chunk, since);
    for (uint32_t i = 0; !changed && i < query->term_count; i++) {
        const rp_column *column = query->terms[i].info->columns[table->number];
        changed = column && query->terms[i].has_column && column->chunk_written[chunk] > since;
    }
    return changed;
}

static bool table_changed(const rp_query *query, const rp_table *table, uint64_t since) {
    bool changed = rp_column_changed(&table->store, table->store.columns, since);
    for (uint32_t i = 0; !changed && i < query->term_count; i++) {
        const rp_column *column = query->terms[i].info->columns[table->number];
        changed = column && query->terms[i].has_column && column->written > since;
    }
    return changed;
}

bool rp_iterator_next_changed(rp_iterator *iterator, uint64_t since) {
    const rp_query *query = iterator->private_.query;
    if (!query || query->driver || query->only_resources) {
        return rp_iterator_next(iterator);
    }
    for (uint32_t end; (end = find_rows(iterator));) {
        const rp_table *table = query->tables.items[iterator->private_.source];
        uint32_t chunks = rp_chunk_count(end);
        uint32_t first = iterator->private_.row / RP_CHUNK_ROWS;
        first = table_changed(query, table, since) ? first : chunks;
        while (first < chunks && !chunk_changed(query, table, first, since)) {
            first++;
        }
        uint32_t last = first;
        while (last < chunks && chunk_changed(query, table, last, since)) {
            last++;
        }
        iterator->private_.row = RP_MAX(iterator->private_.row, first * RP_CHUNK_ROWS);
        if (first < chunks && next_run(iterator, RP_MIN(end, last * RP_CHUNK_ROWS))) {
            return true;
        }
    }
    return false;
}

size_t rp_query_count(rp_query *query) {
    size_t count = 0;
    for (rp_iterator it = rp_query_iterate(query); rp_iterator_next(&it);) {
        count += it.count;
    }
    return count;
}
