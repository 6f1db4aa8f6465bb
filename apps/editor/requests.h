// What the panels ask for in a frame, and the JSON to ask it with.
#pragma once

#include "base/buffer.h"
#include "editor/commands.h"
#include "reprise/vector.h"

typedef struct ed_requests {
    rp_buffer edits; ///< An array of operations, not closed yet.
    rp_buffer calls; ///< Arguments of the tool set_field, each with a terminator.
    bool is_drag; ///< The edits go on with those of the frame before, as one step of the history.
    bool cancels_drag;
    ed_command commands[8];
    size_t command_count;
    size_t placed_item; ///< 1 more than the index of an item of the catalogue to place or to open,
                        ///< or 0.
    bool is_dropped;    ///< It goes under the pointer.
    const char *opened_prefab;     ///< Its name. May be null.
    const char *select_afterwards; ///< An id. May be null.
} ed_requests;

/// `members` gives the operation's arguments, as JSON without the braces.
void ed_edit(ed_app *app, const char *operation, const char *members, ...) RP_PRINTF(3, 4);

/// Sets a field in Play, by a tool call, which is recorded. A resource's `uid` is 0.
void ed_call_set_field(ed_app *app, uint64_t uid, const char *path, const char *value);
void ed_request(ed_app *app, ed_command command);
void ed_serve_requests(ed_app *app);

/// Reports an error.
void ed_refuse(ed_app *app, const char *message);

// These last for the frame, and are never null.
const char *ed_format(ed_app *app, const char *format, ...) RP_PRINTF(2, 3);
const char *ed_keep(ed_app *app, rp_buffer *text); ///< It frees the buffer.
const char *ed_quote(ed_app *app, const char *text);
const char *ed_number_json(ed_app *app, double value);
const char *ed_float_json(ed_app *app, float value);
const char *ed_floats_json(ed_app *app, const float *parts, size_t count);
const char *ed_vec3_json(ed_app *app, rp_vec3 value);

static inline const char *ed_bool_json(bool value) {
    return value ? "true" : "false";
}
