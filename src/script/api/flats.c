// Debug lines.
#include "reprise/flats.h"
#include "script/api/api.h"

enum {
    COST_OF_A_SHAPE = 10
};

typedef struct request {
    rp_debug_style style; ///< First, so that its offsets hold for the whole.
    rp_quat rotation;
} request;

#define STYLE \
    RP_OPTION(rp_debug_style, color, COLOR, "Yellow by default"), \
        RP_OPTION(rp_debug_style, seconds, F32, "By default it lasts for one tick"), \
        RP_OPTION(rp_debug_style, is_on_top, BOOL, "Nothing in the scene hides it")

static const rp_option style_keys[] = {STYLE};
static const rp_options style_options = {"DebugOptions", RP_ALL(style_keys), false};

static const rp_option turned_keys[] = {STYLE, RP_OPTION(request, rotation, QUAT, "")};
static const rp_options turned_options = {"TurnedDebugOptions", RP_ALL(turned_keys), false};

static request check_request(lua_State *L, const rp_options *options) {
    request asked = {.rotation = rp_quat_identity()};
    rp_lua_read_options(L, 4, options, &asked);
    rp_lua_charge(L, COST_OF_A_SHAPE);
    return asked;
}

static int draw_between(lua_State *L, rp_context *cx,
                        void (*draw)(rp_world *, rp_vec3, rp_vec3, const rp_debug_style *)) {
    rp_vec3 from = rp_lua_check_vec3(L, 2), to = rp_lua_check_vec3(L, 3);
    request asked = check_request(L, &style_options);
    draw(cx->world, from, to, &asked.style);
    return 0;
}

static int debug_line(lua_State *L, rp_context *cx) {
    return draw_between(L, cx, rp_debug_line);
}

static int debug_arrow(lua_State *L, rp_context *cx) {
    return draw_between(L, cx, rp_debug_arrow);
}

static int debug_sphere(lua_State *L, rp_context *cx) {
    rp_vec3 centre = rp_lua_check_vec3(L, 2);
    float radius = rp_lua_check_float(L, 3);
    request asked = check_request(L, &style_options);
    rp_debug_sphere(cx->world, centre, radius, &asked.style);
    return 0;
}

static int debug_box(lua_State *L, rp_context *cx) {
    rp_vec3 centre = rp_lua_check_vec3(L, 2), size = rp_lua_check_vec3(L, 3);
    request asked = check_request(L, &turned_options);
    rp_debug_box(cx->world, (rp_transform){centre, asked.rotation, size}, &asked.style);
    return 0;
}

static int debug_axes(lua_State *L, rp_context *cx) {
    rp_vec3 origin = rp_lua_check_vec3(L, 2);
    float length = rp_lua_check_float(L, 3);
    request asked = check_request(L, &turned_options);
    rp_debug_axes(cx->world, (rp_transform){origin, asked.rotation, {length, length, length}},
                  &asked.style);
    return 0;
}

static const rp_binding bindings[] = {
    {"debug_line", debug_line, RP_USE_ANYWHERE,
     "from: Vec3Like, to: Vec3Like, options?: DebugOptions", "", "rp_debug_line",
     "Draws a line, which changes no hash. In `frame` it lasts for that picture alone."},
    {"debug_arrow", debug_arrow, RP_USE_ANYWHERE,
     "from: Vec3Like, to: Vec3Like, options?: DebugOptions", "", "rp_debug_arrow",
     "The same, with a head."},
    {"debug_sphere", debug_sphere, RP_USE_ANYWHERE,
     "centre: Vec3Like, radius: number, options?: DebugOptions", "", "rp_debug_sphere",
     "Draws three circles."},
    {"debug_box", debug_box, RP_USE_ANYWHERE,
     "centre: Vec3Like, size: Vec3Like, options?: TurnedDebugOptions", "", "rp_debug_box",
     "Draws the edges of a box."},
    {"debug_axes", debug_axes, RP_USE_ANYWHERE,
     "origin: Vec3Like, length: number, options?: TurnedDebugOptions", "", "rp_debug_axes",
     "Draws X in red, Y in green and Z in blue."},
};
const rp_topic rp_flats_topic = {
    "Debug lines", RP_ALL(bindings), {&style_options, &turned_options}};
