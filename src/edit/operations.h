// The table of operations. Every edit is one of these, whether a person or a program asks for it:
// an object such as {"op": "set_name", "id": "crate", "name": "Crate"}. docs/mcp.md lists them.
#pragma once

#include "edit/editor.h"
#include "edit/parameters.h"

typedef struct rp_operating rp_operating;

/// What the argument "id" may name.
typedef enum rp_targets {
    RP_TARGETS_OWN,    ///< The operation reads it for itself, if it has it.
    RP_TARGETS_ACTORS, ///< It runs once for each actor, of which none is inside an instance.
    RP_TARGETS_ANY, ///< The same, but an inner actor gets an override. With no "id" it runs once.
} rp_targets;

typedef struct rp_operation {
    const char *name;
    const char *title; ///< For the history.
    const char *doc;
    rp_targets targets;
    const rp_parameter *parameters;
    rp_status (*run)(rp_operating *op);
} rp_operation;

/// Null past the last.
const rp_operation *rp_operation_at(size_t index);

/// For rp_editor_apply: changes the document, and adds to the open step, also if it then fails.
rp_status rp_operation_run(rp_editor *editor, const rp_json *edit, const rp_operation **operation);

/// Appends a scene with some actors and their descendants, for the operation "paste".
rp_status rp_editor_copy(rp_editor *editor, const char *const *ids, size_t count, rp_buffer *text);

/// What an object of components or resources has for a type, and such a value for a field, under
/// any of their names. Null for none, and both take null.
const rp_json *rp_stated_component(const rp_world *world, const rp_json *values,
                                   const rp_type *type);
const rp_json *rp_stated_field(const rp_json *fields, const rp_type *type, const rp_field *field);
