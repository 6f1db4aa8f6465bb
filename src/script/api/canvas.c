// Drawing over the picture, in frame hooks.
#include "reprise/canvas.h"
#include "script/api/api.h"

enum {
    COST_OF_A_SHAPE = 100
};

static const char *const anchors[] = {"default", "top_left",     "top",   "top_right",
                                      "left",    "center",       "right", "bottom_left",
                                      "bottom",  "bottom_right", NULL};

// clang-format off
#define PLACING(T) \
    RP_OPTION(T, anchor, ENUM, "The point of the picture that `offset` starts from: top left by " \
              "default", .choices = anchors), \
    RP_OPTION(T, offset, VEC2, "X goes right, and Y down"), \
    RP_OPTION(T, align, ENUM, "Its own point that goes there: as `anchor` by default", \
              .choices = anchors)
// clang-format on

static const rp_option text_keys[] = {
    RP_OWN_OPTION("text", "string|number", "Required. A newline starts another line"),
    PLACING(rp_text_style),
    RP_OPTION(rp_text_style, size, F32, "The height of a line: 24 by default"),
    RP_OPTION(rp_text_style, color, COLOR, "White by default"),
    RP_OPTION(rp_text_style, shadow, BOOL, "A soft dark edge"),
};
static const rp_options text_options = {"TextOptions", RP_ALL(text_keys), false};

static const rp_option rectangle_keys[] = {
    PLACING(rp_rectangle),
    RP_OPTION(rp_rectangle, size, VEC2, ""),
    RP_OPTION(rp_rectangle, radius, F32, "Of the corners. Half the size makes a circle"),
    RP_OPTION(rp_rectangle, color, COLOR, "White by default"),
};
static const rp_options rectangle_options = {"RectangleOptions", RP_ALL(rectangle_keys), false};

static rp_canvas *canvas_of(const rp_context *cx) {
    return ((const rp_call *)cx)->frame->canvas;
}

static int text(lua_State *L, rp_context *cx) {
    rp_text_style style = {0};
    rp_lua_read_options(L, 2, &text_options, &style);
    if (!rp_lua_push_option(L, 2, "text") || !lua_isstring(L, -1)) {
        rp_lua_fail(L, "cx:text needs a string or a number to draw, as in { text = \"Go!\" }");
    }
    size_t size;
    const char *words = lua_tolstring(L, -1, &size);
    rp_lua_charge(L, (size + 1) * COST_OF_A_SHAPE);
    rp_canvas_text(canvas_of(cx), style, words);
    return 0;
}

static int rectangle(lua_State *L, rp_context *cx) {
    rp_rectangle shape = {.color = {1, 1, 1, 1}};
    rp_lua_read_options(L, 2, &rectangle_options, &shape);
    rp_lua_charge(L, COST_OF_A_SHAPE);
    rp_canvas_rectangle(canvas_of(cx), shape);
    return 0;
}

static int give_vec2(lua_State *L, rp_vec2 value) {
    rp_lua_push_vector(L, RP_KIND_VEC2, (float[]){value.x, value.y});
    return 1;
}

static int canvas_size(lua_State *L, rp_context *cx) {
    return give_vec2(L, rp_canvas_size(canvas_of(cx)));
}

static int project(lua_State *L, rp_context *cx) {
    rp_vec2 offset;
    return rp_canvas_project(canvas_of(cx), rp_lua_check_vec3(L, 2), &offset) ? give_vec2(L, offset)
                                                                              : rp_lua_give_nil(L);
}

static const rp_binding bindings[] = {
    {"text", text, RP_USE_FRAME, "options: TextOptions", "", "rp_canvas_text rp_canvas_format",
     "Draws text."},
    {"rectangle", rectangle, RP_USE_FRAME, "options: RectangleOptions", "", "rp_canvas_rectangle",
     "Draws a rectangle."},
    {"canvas_size", canvas_size, RP_USE_FRAME, "", "vec2", "rp_canvas_size",
     "The picture's width and height in units. The height is always 720."},
    {"project", project, RP_USE_FRAME, "point: Vec3Like", "vec2?", "rp_canvas_project",
     "Where a point of the world is, as an offset from the top left. Nil behind the camera."},
};
const rp_topic rp_canvas_topic = {
    "The canvas", RP_ALL(bindings), {&text_options, &rectangle_options}};
