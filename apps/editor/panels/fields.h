// Rows for the fields of any component or resource, made from its reflection.
#pragma once

#include "editor/app.h"

typedef struct ed_owner {
    rp_entity
        actor; ///< Null for a resource. Otherwise edits go to all the selection that has the type.
    const rp_type *type; ///< The world's description.
    const void *value;
    const rp_json *stated; ///< The fields that the scene gives it. May be null.
} ed_owner;

void ed_show_fields(ed_app *app, const ed_owner *owner);

/// What the document says of the primary actor, for this frame: its object, or for one inside an
/// instance its overrides. Null if there is none, and in Play.
const rp_json *ed_stated_actor(ed_app *app);

/// Sets a path of the owner's type, such as "velocity.x", to some JSON.
void ed_set_value(ed_app *app, const ed_owner *owner, const char *path, const char *value);

/// The widget for one item of a field, after its label. `path` is that of the item. values.c
void ed_show_value(ed_app *app, const ed_owner *owner, const rp_field *field, uint32_t item,
                   const char *path);
