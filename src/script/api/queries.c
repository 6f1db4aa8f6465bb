// Queries. Their terms ask for no columns: a loop gets records, which note each write by itself.
#include "reprise/tag.h"
#include "script/api/api.h"

typedef struct filter {
    bool inactive;
} filter;

static const rp_option filter_keys[] = {
    RP_OWN_OPTION("with", "ComponentName|ComponentName[]", "Also required, but not given"),
    RP_OWN_OPTION("without", "ComponentName|ComponentName[]", "Entities with any are left out"),
    RP_OWN_OPTION("with_tags", "TagName|TagName[]", "All are required"),
    RP_OWN_OPTION("without_tags", "TagName|TagName[]", "Entities with any are left out"),
    RP_OPTION(filter, inactive, BOOL, "Whether inactive actors count too"),
};
static const rp_options filter_options = {"Filter", RP_ALL(filter_keys), false};

typedef struct terms {
    rp_term items[RP_MAX_TERMS];
    size_t count;
    size_t given; ///< How many, from the first on, the loop gets.
} terms;

typedef struct loop {
    rp_iterator rows;
    uint32_t next; ///< In the run.
    size_t given;
    const rp_lua_type *types[RP_MAX_TERMS];
    rp_entity copied[];
} loop;

static void add_term(lua_State *L, terms *all, const rp_type *type, rp_access access) {
    rp_lua_check_engine(L);
    if (all->count == RP_MAX_TERMS) {
        rp_lua_fail(L, "a query can name at most %d components and tags", RP_MAX_TERMS);
    }
    all->items[all->count++] = (rp_term){type, access};
}

static void add_terms(lua_State *L, int table, terms *all, const char *key, rp_access access) {
    int top = lua_gettop(L);
    lua_Integer count = rp_lua_push_option(L, table, key) ? rp_lua_push_names(L, key) : 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, top + 2, i);
        add_term(L, all,
                 strstr(key, "tags") ? rp_tag_type(rp_lua_world(L), lua_tostring(L, -1))
                                     : rp_lua_check_component(L, top + 3),
                 access);
        lua_pop(L, 1);
    }
    lua_settop(L, top);
}

static rp_query *read_query(lua_State *L, terms *all) {
    int last = lua_gettop(L);
    bool has_filter = lua_istable(L, last);
    for (int i = 2; i <= last - has_filter; i++) {
        add_term(L, all, rp_lua_check_component(L, i), RP_ACCESS_WITH);
    }
    all->given = all->count;
    filter options = {0};
    if (has_filter) {
        rp_lua_read_options(L, last, &filter_options, &options);
        add_terms(L, last, all, "with", RP_ACCESS_WITH);
        add_terms(L, last, all, "with_tags", RP_ACCESS_WITH);
    }
    if (all->count == 0) {
        rp_lua_fail(L, "a query needs a component or a tag to look for, as in cx:each(\"health\")");
    }
    if (has_filter) {
        add_terms(L, last, all, "without", RP_ACCESS_WITHOUT);
        add_terms(L, last, all, "without_tags", RP_ACCESS_WITHOUT);
    }
    if (options.inactive) {
        add_term(L, all, &rp_inactive_type, RP_ACCESS_OPTIONAL_READ);
    }
    rp_query *query = rp_query_get(rp_lua_world(L), all->items, all->count);
    rp_lua_check_engine(L);
    return query;
}

// The loop's body may have despawned the entity, or taken a component from it.
static bool still_matches(const rp_world *world, const loop *state, rp_entity entity) {
    bool matches = rp_entity_is_alive(world, entity);
    for (size_t i = 0; matches && i < state->given; i++) {
        matches = rp_component_get(world, entity, state->types[i]->type) != NULL;
    }
    return matches;
}

// Its upvalue is the loop.
static int next_entity(lua_State *L) {
    loop *state = lua_touserdata(L, lua_upvalueindex(1));
    rp_entity entity;
    do {
        if (state->next >= state->rows.count) {
            state->next = 0;
            if (!rp_iterator_next(&state->rows)) {
                return 0;
            }
        }
        entity = state->rows.entities[state->next++];
    } while (!still_matches(rp_lua_world(L), state, entity));
    luaL_checkstack(L, RP_MAX_TERMS + LUA_MINSTACK, NULL);
    rp_lua_push_entity(L, entity);
    for (size_t i = 0; i < state->given; i++) {
        rp_lua_push_record(L, (rp_lua_place){.type = state->types[i], .entity = entity});
    }
    return 1 + (int)state->given;
}

// Turns the rows into one run of copied handles, with no query behind it.
static void copy_rows(loop *state) {
    uint32_t count = 0;
    while (rp_iterator_next(&state->rows)) {
        memcpy(state->copied + count, state->rows.entities, state->rows.count * sizeof(rp_entity));
        count += state->rows.count;
    }
    state->rows = (rp_iterator){.count = count, .entities = state->copied};
}

static int each(lua_State *L, rp_context *cx) {
    terms all = {0};
    rp_query *query = read_query(L, &all);
    // In an open world, as in launch, the body's changes move rows at once.
    bool copies = rp_world_current_mode(cx->world) == RP_WORLD_OPEN;
    size_t count = copies ? rp_query_count(query) : 0;
    rp_lua_charge(L, count);
    loop *state = rp_lua_push_memory(L, 1, sizeof *state + count * sizeof(rp_entity));
    state->rows = rp_query_iterate(query);
    state->given = all.given;
    for (size_t i = 0; i < all.given; i++) {
        state->types[i] = rp_lua_type_of(L, all.items[i].type);
    }
    if (copies) {
        copy_rows(state);
    }
    lua_pushcclosure(L, next_entity, 1);
    return 1;
}

static int count(lua_State *L, rp_context *cx) {
    (void)cx;
    terms all = {0};
    return rp_lua_give_integer(L, (lua_Integer)rp_query_count(read_query(L, &all)));
}

static const rp_binding bindings[] = {
    {"each", each, RP_USE_ANYWHERE, "...: ComponentName|Filter", "fun(): Entity, Record...",
     "rp_query_get rp_query_iterate rp_iterator_next rp_tag_type rp_tag_term",
     "Loops over the active entities that have all these components, giving each entity and those "
     "components. A filter may come last."},
    {"count", count, RP_USE_ANYWHERE, "...: ComponentName|Filter", "integer", "rp_query_count",
     "How many entities such a loop would visit."},
};
const rp_topic rp_query_topic = {"Queries", RP_ALL(bindings), {&filter_options}};
