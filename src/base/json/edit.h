// Changing one member of a document, with its other members and its comments kept.
#pragma once

#include "base/json/layout.h"

enum {
    RP_JSON_MOST_STEPS = 16
};

/// The way from a root to a value. Each step is a key, or in an array an index in decimal.
typedef struct rp_json_route {
    const char *steps[RP_JSON_MOST_STEPS]; ///< Up to the first null.
} rp_json_route;

#define RP_ROUTE(...) ((rp_json_route){{__VA_ARGS__}})

/// The route of keys with dots between them, whose texts go to `arena`. False if it is too long, or
/// if memory ran out.
bool rp_json_route_of(rp_arena *arena, const char *path, rp_json_route *route);

/// Both are null if there is no such value. `path` is keys with dots between them.
const rp_json *rp_json_follow(const rp_json *root, rp_json_route route);
const rp_json *rp_json_find_path(const rp_json *root, const char *path);

/// The offset in the source just past a value.
size_t rp_json_value_end(const rp_json_document *document, const rp_json *value);

typedef struct rp_json_change {
    /// The objects on the way are made. An index that an array lacks adds an item at its end.
    rp_json_route route;
    /// JSON. Null removes what is there, and each container that this leaves empty.
    const char *value;
    size_t kept_steps;          ///< But not those that so many of the first steps lead to.
    const rp_json_order *order; ///< Null puts "kind" and "version" first.
} rp_json_change;

/// Changes the JSON in `text`, and lays it out as base/json/layout.h does. On failure it is as it
/// was.
rp_status rp_json_apply(const rp_services *services, rp_buffer *text, rp_json_change change);

/// The same for the member at `path`.
rp_status rp_json_edit(const rp_services *services, rp_buffer *text, const char *path,
                       const char *value);
