// Queries: visiting every entity that has certain components, a run of rows at a time.
//
//     rp_iterator it = RP_EACH(world, RP_WRITE(Health), RP_READ(Poison), RP_WITHOUT(Immune));
//     while (rp_iterator_next(&it)) {
//         Health *health = it.columns[0];
//         const Poison *poison = it.columns[1];
//         for (uint32_t i = 0; i < it.count; i++) { ... }
//     }
//
// The order is part of the world's state. It is that of the first required attachable component,
// if there is one, and otherwise by table and row. Inactive actors are left out.
//
// Inside a hook, the loop may spawn, despawn, add and remove. Later runs leave out what it
// despawned; other changes show in queries once all hooks of that group have run. Outside a hook,
// make such changes after the loop, with commands.
#pragma once

#include "reprise/component.h"

enum {
    RP_MAX_TERMS = 16
};

typedef enum rp_access {
    RP_ACCESS_READ,
    RP_ACCESS_WRITE,
    RP_ACCESS_OPTIONAL_READ,  ///< The column is null for a run that lacks the component.
    RP_ACCESS_OPTIONAL_WRITE, ///< Likewise.
    RP_ACCESS_WITH,           ///< Required, but not looked at. The column is null.
    RP_ACCESS_WITHOUT,        ///< Excluded. The column is null.
    RP_ACCESS_LOOKUP,         ///< For systems: read by handle, on any entity. Matches all.
} rp_access;

/// A term may name a resource too. Its column is then the one value.
typedef struct rp_term {
    const rp_type *type;
    rp_access access;
} rp_term;

#define RP_READ(T) ((rp_term){&T##_type, RP_ACCESS_READ})
#define RP_WRITE(T) ((rp_term){&T##_type, RP_ACCESS_WRITE})
#define RP_OPTIONAL_READ(T) ((rp_term){&T##_type, RP_ACCESS_OPTIONAL_READ})
#define RP_OPTIONAL_WRITE(T) ((rp_term){&T##_type, RP_ACCESS_OPTIONAL_WRITE})
#define RP_WITH(T) ((rp_term){&T##_type, RP_ACCESS_WITH})
#define RP_WITHOUT(T) ((rp_term){&T##_type, RP_ACCESS_WITHOUT})

/// Marks an actor that is switched off. A query that has a term for it sees such actors.
typedef struct rp_inactive rp_inactive;
RP_API const rp_type rp_inactive_type;

typedef struct rp_query rp_query;

/// The query with these terms. The world keeps it, and its list of matching tables, so asking
/// again is cheap and nothing needs freeing. Null on failure.
RP_API rp_query *rp_query_get(rp_world *world, const rp_term *terms, size_t count);

typedef struct rp_iterator {
    uint32_t count;              ///< Rows in this run.
    const rp_entity *entities;   ///< `count` handles.
    void *columns[RP_MAX_TERMS]; ///< For each term, `count` values. Write only where it says so.
    struct {
        rp_query *query;
        uint32_t source, sources, row, end;
    } private_;
} rp_iterator;

/// An iterator before its first run. A null query has no runs. It may be abandoned at any point.
RP_API rp_iterator rp_query_iterate(rp_query *query);

/// Moves to the next run. False when there is none.
RP_API bool rp_iterator_next(rp_iterator *iterator);

/// How many entities match.
RP_API size_t rp_query_count(rp_query *query);

#define RP_QUERY(world, ...) \
    rp_query_get(world, (const rp_term[]){__VA_ARGS__}, RP_COUNT(((const rp_term[]){__VA_ARGS__})))
#define RP_EACH(world, ...) rp_query_iterate(RP_QUERY(world, __VA_ARGS__))
