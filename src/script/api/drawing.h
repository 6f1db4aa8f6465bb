// What the bindings of the canvas and of menus share.
#pragma once

#include "reprise/ui.h"
#include "script/api/api.h"

enum {
    RP_COST_OF_A_SHAPE = 100
};

// clang-format off
#define RP_PLACING(T) \
    RP_OPTION(T, anchor, ENUM, "The point of the picture that `offset` starts from", \
              .choices = rp_lua_anchors), \
    RP_OPTION(T, offset, VEC2, "X goes right, and Y down"), \
    RP_OPTION(T, align, ENUM, "Its own point that goes there: as `anchor` by default", \
              .choices = rp_lua_anchors)
// clang-format on

// canvas.c

extern const char *const rp_lua_anchors[];

/// The running frame hook's.
rp_frame_context rp_lua_frame(const rp_context *cx);

/// The string or number at `index`, which is charged for as text to draw.
const char *rp_lua_check_words(lua_State *L, int index);

rp_image rp_lua_check_image(lua_State *L, int index);

/// Pushes zeroed memory, which is given to `close` when the binding returns or raises an error.
void *rp_lua_push_closing(lua_State *L, size_t size, const char *class_name, lua_CFunction close);

/// Calls `begin`, the function at `index`, and then `end`, also after an error. Returns 0.
int rp_lua_call_scope(lua_State *L, rp_context *cx, int index,
                      void (*begin)(rp_frame_context *, const void *), const void *argument,
                      void (*end)(rp_frame_context *));

// tool_arguments.c

/// Pushes and returns the table at `index` as a JSON object.
const char *rp_lua_push_json(lua_State *L, int index);
