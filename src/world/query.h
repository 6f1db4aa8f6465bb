// The inside of a query, shared by the code that makes one and the code that walks one.
#pragma once

#include "world/state.h"

typedef struct rp_query_term {
    rp_type_info *info;
    rp_access access;
    bool has_column; ///< Its values are handed out.
    bool writes;
} rp_query_term;

struct rp_query {
    rp_world *world;
    rp_query_term terms[RP_MAX_TERMS];
    uint32_t term_count;
    const rp_type_info *driver; ///< The first required attachable type, or null.
    bool only_resources;
    bool writes, is_guarded; ///< The latter if some term is not for everyone.
    bool joins_sets;         ///< Has terms for attachable types, so rows are checked one by one.
    bool reads_tables;       ///< Hands out embedded columns, so a run must lie in one table.
    bool sees_inactive, sees_absent;
    RP_ARRAY(rp_table *) tables; ///< Those that match, in order.
    RP_ARRAY(bool) matches;      ///< By table number.
};

static inline bool rp_access_requires(rp_access access) {
    return access == RP_ACCESS_READ || access == RP_ACCESS_WRITE || access == RP_ACCESS_WITH;
}
