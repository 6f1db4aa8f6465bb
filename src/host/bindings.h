// configs/input.json: which controls drive which actions. docs/configs.md describes the file.
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef struct rp_binding {
    uint32_t control; ///< As host/controls.h numbers them.
    float scale, dead_zone;
} rp_binding;

typedef struct rp_binding_list {
    const rp_binding *items;
    size_t count;
} rp_binding_list;

/// What a press asks of the host. The game never sees these.
typedef enum rp_shortcut {
    RP_SHORTCUT_PAUSE,
    RP_SHORTCUT_STEP,
    RP_SHORTCUT_STEP_BACK,
    RP_SHORTCUT_PROFILER,
    RP_SHORTCUT_REPLAY,
    RP_SHORTCUT_RESTART,
    RP_SHORTCUT_COUNT,
} rp_shortcut;

/// A zeroed one binds nothing but the usual shortcuts.
typedef struct rp_bindings {
    const char **action_names;      ///< Sorted bytewise. An action is an index into these.
    const rp_binding_list *actions; ///< One for each name.
    size_t action_count;
    rp_binding_list rewind;
    rp_binding_list shortcuts[RP_SHORTCUT_COUNT]; ///< With null items where the file has none.
    rp_arena arena;
} rp_bindings;

/// Whether a name is that of an action, or of the same for another player: "jump" or "jump@2".
bool rp_action_is_form_of(const char *name, const char *action);

/// Whether the suggestion's word is a form of one of the actions. If not, it is offered them all.
bool rp_bindings_have_action(const rp_bindings *bindings, rp_suggestion *suggestion);

/// Whether the file gives the control any job.
bool rp_bindings_use(const rp_bindings *bindings, uint32_t control);

/// The file's controls for a shortcut, or else its usual key, unless that has another use.
rp_binding_list rp_bindings_shortcut(const rp_bindings *bindings, rp_shortcut shortcut);

/// A null path or a missing file binds nothing, and so does a failure. `services` must outlive the
/// result.
rp_status rp_bindings_load(const rp_services *services, const char *path, rp_bindings *bindings);
/// The project's bindings, but for the lists that a player's document has for its actions and its
/// rewind. Whatever is wrong in one leaves that as the project has it. Both `services` and
/// `project` must outlive any use of the result.
void rp_bindings_override(const rp_services *services, const char *text, const rp_bindings *project,
                          rp_bindings *bindings);
void rp_bindings_free(rp_bindings *bindings);
