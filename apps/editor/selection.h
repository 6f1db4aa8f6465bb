// The selected actors. They are kept by uid, so a selection outlasts undoing, Play and scrubbing.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "editor/commands.h"
#include "reprise/actor.h"

typedef struct ed_selection {
    RP_ARRAY(uint64_t) uids; ///< The latest last. Some may not be alive.
    rp_map members;
    uint64_t version;
    bool wants_reveal; ///< In the hierarchy.
} ed_selection;

typedef enum ed_selecting {
    ED_SELECT_ONLY,
    ED_SELECT_TOO,
    ED_SELECT_TOGGLE,
} ed_selecting;

void ed_select(ed_app *app, rp_entity actor, ed_selecting how);
void ed_select_none(ed_app *app);

/// All that the search matches.
void ed_select_all(ed_app *app);
void ed_selection_free(ed_app *app);

bool ed_is_selected(const ed_app *app, rp_entity actor);

/// Null if that one is not alive. The latest is at 0.
rp_entity ed_selected_at(const ed_app *app, size_t index);

/// The one that the inspector and the gizmo show. Null if there is none.
rp_entity ed_primary(const ed_app *app);

/// Whether an ancestor is selected, and so moves it already.
bool ed_has_selected_ancestor(const ed_app *app, rp_entity actor);

/// The ids of those that have a component, or with null of all, for this frame.
const char **ed_selected_ids(ed_app *app, const rp_type *type, size_t *count);
const char *ed_selected_json(ed_app *app, const rp_type *type);

/// Empty if it has none.
const char *ed_id_of(const ed_app *app, rp_entity actor);

/// Its name, or else its id, or else what it is.
const char *ed_name_of(const ed_app *app, rp_entity actor);
const char *ed_icon_of(const ed_app *app, rp_entity actor);
uint64_t ed_uid_of(const ed_app *app, rp_entity actor);
