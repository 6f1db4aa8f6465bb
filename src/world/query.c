// Making queries, and keeping their lists of matching tables.
#include "world/query.h"

#include "base/hash.h"
#include "world/tags.h"

static bool table_matches(const rp_query *query, const rp_table *table) {
    const rp_core_types *core = &query->world->core;
    if (table->number == RP_NO_TABLE || table->is_dying ||
        (!query->sees_inactive && core->inactive->columns[table->number]) ||
        (!query->sees_absent && core->absent->columns[table->number])) {
        return false;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        const rp_query_term *term = &query->terms[i];
        bool has = term->info->columns[table->number] != NULL;
        if (term->info->type.storage == RP_STORAGE_EMBEDDED &&
            (has ? term->access == RP_ACCESS_WITHOUT : rp_access_requires(term->access))) {
            return false;
        }
    }
    return true;
}

static bool reserve_tables(rp_query *query, size_t extra) {
    const rp_allocator *allocator = rp_world_allocator(query->world);
    return RP_ARRAY_RESERVE(allocator, &query->tables, query->tables.count + extra) &&
           RP_ARRAY_RESERVE(allocator, &query->matches, query->matches.count + extra);
}

static void add_table(rp_query *query, rp_table *table) {
    RP_ASSUME(query->matches.items && query->tables.items);
    bool matches = table_matches(query, table);
    query->matches.items[query->matches.count++] = matches;
    if (matches) {
        size_t position = rp_table_position(query->tables.items, query->tables.count, table);
        RP_ARRAY_INSERT(&query->tables, position, table);
    }
}

bool rp_queries_reserve(rp_world *world) {
    for (size_t i = 0; i < world->queries.count; i++) {
        if (!reserve_tables(world->queries.items[i], 1)) {
            return false;
        }
    }
    return true;
}

void rp_queries_add_table(rp_world *world, rp_table *table) {
    for (size_t i = 0; i < world->queries.count; i++) {
        add_table(world->queries.items[i], table);
    }
}

static void free_query(rp_query *query) {
    RP_ARRAY_FREE(rp_world_allocator(query->world), &query->tables);
    RP_ARRAY_FREE(rp_world_allocator(query->world), &query->matches);
}

void rp_queries_free(rp_world *world) {
    for (size_t i = 0; i < world->queries.count; i++) {
        free_query(world->queries.items[i]);
    }
    RP_ARRAY_FREE(rp_world_allocator(world), &world->queries);
    rp_map_free(rp_world_allocator(world), &world->queries_by_key);
}

static void add_term(rp_query *query, rp_type_info *info, rp_access access) {
    rp_query_term *term = &query->terms[query->term_count++];
    *term = (rp_query_term){
        .info = info,
        .access = access,
        .has_column = access <= RP_ACCESS_OPTIONAL_WRITE,
        .writes = rp_access_writes(access),
    };
    query->writes |= rp_access_writes(access);
    query->is_guarded |=
        info->type.presentation || (info->type.managed && rp_access_writes(access));
    if (access == RP_ACCESS_LOOKUP || !rp_type_is_component(info)) {
        return;
    }
    bool is_attachable = info->type.storage == RP_STORAGE_ATTACHABLE;
    query->only_resources = false;
    query->joins_sets |= is_attachable;
    query->reads_tables |= !is_attachable && term->has_column;
    query->sees_absent |= info == query->world->core.absent;
    query->sees_inactive |= info == query->world->core.inactive || query->sees_absent;
    if (is_attachable && rp_access_requires(access) && !query->driver) {
        query->driver = info;
    }
}

static const char *problem_with_term(const rp_query *query, const rp_type_info *info,
                                     rp_access access) {
    if ((unsigned)access > RP_ACCESS_LOOKUP) {
        return "has an unknown access";
    }
    if (info->type.storage == RP_STORAGE_ROWS) {
        return "is neither a component nor a resource";
    }
    if (info->type.storage == RP_STORAGE_RESOURCE && access > RP_ACCESS_WRITE) {
        return "is a resource, which can only be read or written";
    }
    for (uint32_t i = 0; access != RP_ACCESS_LOOKUP && i < query->term_count; i++) {
        if (query->terms[i].info == info && query->terms[i].access != RP_ACCESS_LOOKUP) {
            return "is named twice";
        }
    }
    return NULL;
}

static rp_query *make_query(rp_world *world, rp_type_info *const *infos, const rp_term *terms,
                            size_t count, uint64_t key) {
    rp_query query = {.world = world, .only_resources = count > 0};
    for (size_t i = 0; i < count; i++) {
        const char *problem = problem_with_term(&query, infos[i], terms[i].access);
        if (problem) {
            rp_report_error(&world->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE, "in a query, %s %s",
                            infos[i]->type.name, problem);
            return NULL;
        }
        add_term(&query, infos[i], terms[i].access);
    }
    const rp_allocator *allocator = rp_world_allocator(world);
    rp_query *kept = rp_arena_allocate(&world->arena, sizeof *kept);
    if (!kept || !reserve_tables(&query, world->tables.count) ||
        !RP_ARRAY_RESERVE(allocator, &world->queries, world->queries.count + 1) ||
        !rp_map_put(allocator, &world->queries_by_key, key, kept)) {
        free_query(&query);
        rp_world_fail(world);
        return NULL;
    }
    *kept = query;
    for (size_t i = 0; i < world->tables.count; i++) {
        add_table(kept, world->tables.items[i]);
    }
    world->queries.items[world->queries.count++] = kept;
    return kept;
}

rp_query *rp_query_get(rp_world *world, const rp_term *terms, size_t count) {
    if (count > RP_MAX_TERMS) {
        rp_report_error(&world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "a query has at most %d terms, and this one has %zu", RP_MAX_TERMS, count);
        return NULL;
    }
    rp_type_info *infos[RP_MAX_TERMS];
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        if (terms[i].type == &rp_unknown_tag_type ||
            rp_type_require(world, terms[i].type, &infos[i]) != RP_OK) {
            return NULL;
        }
        key = rp_hash_pair(key, infos[i]->key + terms[i].access);
    }
    key |= 1;
    rp_query *query = rp_map_get(&world->queries_by_key, key);
    return query ? query : make_query(world, infos, terms, count, key);
}
