// The server's tools.
#pragma once

#include "base/json/write.h"
#include "edit/editor.h"
#include "edit/parameters.h"
#include "sdl/window.h"

/// What lasts from one call to the next.
typedef struct mcp_server {
    rp_editor *editor;
    bool (*goes_on)(void *unused, uint64_t tick);
    rp_window window; ///< For screenshots. It is opened by the first.
} mcp_server;

typedef struct mcp_call {
    mcp_server *server;
    rp_editor *editor;
    const rp_services *services;
    const rp_json *arguments; ///< May be null.
    rp_arena arena;
    rp_buffer result;  ///< The members of an object, each with a comma before it.
    rp_buffer picture; ///< A PNG file, or empty.
} mcp_call;

typedef struct mcp_tool {
    const char *name, *doc;
    const rp_parameter *parameters; ///< Null for scene_edit, whose operations have theirs.
    bool only_reads;
    rp_status (*run)(mcp_call *call);
} mcp_tool;

// tools.c

/// Null if there is none.
const mcp_tool *mcp_find_tool(const char *name);

/// Appends the array that tools/list gives.
void mcp_put_tools(rp_buffer *json);

/// Runs a tool, and appends the members of what tools/call gives.
void mcp_call_tool(mcp_server *server, const mcp_tool *tool, const rp_json *arguments,
                   rp_buffer *json);

/// Starts a member of the result, and returns the buffer for its value.
rp_buffer *mcp_member(mcp_call *call, const char *key);
void mcp_put_text(mcp_call *call, const char *key, const char *text); ///< Null gives null.
void mcp_put_whole(mcp_call *call, const char *key, uint64_t number);
void mcp_put_bool(mcp_call *call, const char *key, bool value);

/// Reports why the call fails, and returns RP_BAD_INPUT.
rp_status mcp_refuse(const mcp_call *call, rp_code code, const char *format, ...) RP_PRINTF(3, 4);

/// The actor that the argument `key` names by its id, or as "uid:42". Null if that is absent.
rp_status mcp_find_actor(const mcp_call *call, const char *key, rp_entity *actor);

/// Which of many results a call has asked for.
typedef struct mcp_page {
    uint64_t offset, limit, total;
} mcp_page;

mcp_page mcp_page_of(const mcp_call *call, uint64_t usual_limit);

/// Counts one more result. If it is on the page, this starts its item and returns true.
bool mcp_page_takes(mcp_page *page, rp_buffer *json);

// scene_tools.c
rp_status mcp_scene_get(mcp_call *call);
rp_status mcp_scene_edit(mcp_call *call);
rp_status mcp_undo(mcp_call *call);
rp_status mcp_redo(mcp_call *call);
rp_status mcp_save(mcp_call *call);
rp_status mcp_open(mcp_call *call);
rp_status mcp_recover(mcp_call *call);

// schemas.c
rp_status mcp_schemas(mcp_call *call);

/// Appends the JSON Schema of any one edit.
void mcp_put_edit_schema(rp_buffer *json);

// play_tools.c
rp_status mcp_play(mcp_call *call);
rp_status mcp_stop(mcp_call *call);
rp_status mcp_step(mcp_call *call);
rp_status mcp_input(mcp_call *call);
rp_status mcp_run_tool(mcp_call *call);
rp_status mcp_rewind(mcp_call *call);
rp_status mcp_history(mcp_call *call);
rp_status mcp_save_recording(mcp_call *call);

// query.c
rp_status mcp_query(mcp_call *call);

// screenshot.c
rp_status mcp_screenshot(mcp_call *call);

// playtests.c
rp_status mcp_test(mcp_call *call);
