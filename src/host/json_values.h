// Values as people write them in tool calls and playtests.
#pragma once

#include "base/json/read.h"
#include "reprise/path.h"

/// Appends a value as JSON on one line, with its numbers as they were spelt.
void rp_json_put_value(rp_buffer *text, const rp_json *value);

/// An actor by a name that holds outside the process.
typedef struct rp_actor_name {
    const char *id; ///< In the document.
    uint64_t uid;
} rp_actor_name;

/// Reads an id, `{"uid": "42"}`, or null, which gives a zeroed name.
bool rp_json_read_actor_name(rp_json_document *document, const rp_json *value, rp_actor_name *name);

/// Null if no living actor has the name.
rp_entity rp_actor_name_find(const rp_world *world, rp_actor_name name);

/// `actor "crate"` or `actor 42`. Returns `text`.
const char *rp_actor_name_spell(rp_actor_name name, char text[static 160]);

/// As rp_json_read_actor_name, and it is an error if the actor does not exist. With a null `world`
/// only the form is checked, and the result is null.
bool rp_json_read_actor(rp_json_document *document, const rp_json *value, const rp_world *world,
                        rp_entity *actor);

/// Reads true, false, a number, text, an array of two to four numbers, or what rp_json_read_actor
/// does. Text stays in the document.
bool rp_json_read_variant(rp_json_document *document, const rp_json *value, const rp_world *world,
                          rp_variant *variant);
