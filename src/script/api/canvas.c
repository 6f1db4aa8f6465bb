// Drawing over the picture, and moving things smoothly, in frame hooks.
#include "script/api/drawing.h"

#define SCOPE_CLASS "scope"

const char *const rp_lua_anchors[] = {"default", "top_left",     "top",   "top_right",
                                      "left",    "center",       "right", "bottom_left",
                                      "bottom",  "bottom_right", NULL};

static const rp_option text_keys[] = {
    RP_OWN_OPTION("text", "string|number", "Required. A newline starts another line"),
    RP_PLACING(rp_text_style),
    RP_OPTION(rp_text_style, size, F32, "The height of a line: 24 by default"),
    RP_OPTION(rp_text_style, color, COLOR, "White by default"),
    RP_OPTION(rp_text_style, shadow, BOOL, "A soft dark edge"),
    RP_OPTION(rp_text_style, width, F32, "Longer lines wrap"),
    RP_OPTION(rp_text_style, font, STRING, "The address of a font asset"),
};
static const rp_options text_options = {"TextOptions", RP_ALL(text_keys), false};

static const rp_option rectangle_keys[] = {
    RP_PLACING(rp_rectangle),
    RP_OPTION(rp_rectangle, size, VEC2, ""),
    RP_OPTION(rp_rectangle, radius, F32, "Of the corners. Half the size makes a circle"),
    RP_OPTION(rp_rectangle, color, COLOR, "White by default"),
    RP_OPTION(rp_rectangle, outline, F32, "Draws only a band of this width, inside the edge"),
    RP_OPTION(rp_rectangle, blur, F32, "The width of a soft edge"),
};
static const rp_options rectangle_options = {"RectangleOptions", RP_ALL(rectangle_keys), false};

static const rp_option image_keys[] = {
    RP_OPTION(rp_image, texture, STRING, "Required. The address of a texture asset"),
    RP_PLACING(rp_image),
    RP_OPTION(rp_image, size, VEC2, "A side that is 0 keeps the proportions"),
    RP_OPTION(rp_image, region, VEC4, "Left, top, width and height, in texels"),
    RP_OPTION(rp_image, border, VEC4, "The left, top, right and bottom edges that do not stretch"),
    RP_OPTION(rp_image, tint, COLOR, "White by default"),
    RP_OPTION(rp_image, is_pixelated, BOOL, ""),
};
static const rp_options image_options = {"ImageOptions", RP_ALL(image_keys), false};

static const rp_option spring_keys[] = {
    RP_OPTION(rp_spring_style, seconds, F32, "About how long it takes to arrive: 0.3 by default"),
    RP_OPTION(rp_spring_style, bounce, F32, "From 0, which never overshoots, to 0.9"),
};
static const rp_options spring_options = {"SpringOptions", RP_ALL(spring_keys), false};

rp_frame_context rp_lua_frame(const rp_context *cx) {
    rp_frame_context frame = *((const rp_call *)cx)->frame;
    frame.world = cx->world;
    return frame;
}

static rp_canvas *canvas_of(const rp_context *cx) {
    return ((const rp_call *)cx)->frame->canvas;
}

const char *rp_lua_check_words(lua_State *L, int index) {
    size_t size;
    const char *words = luaL_checklstring(L, index, &size);
    rp_lua_charge(L, (size + 1) * RP_COST_OF_A_SHAPE);
    return words;
}

static const char *check_text(lua_State *L, const char *method, rp_text_style *style) {
    rp_lua_read_options(L, 2, &text_options, style);
    if (!rp_lua_push_option(L, 2, "text") || !lua_isstring(L, -1)) {
        rp_lua_fail(L, "cx:%s needs a string or a number to draw, as in { text = \"Go!\" }",
                    method);
    }
    return rp_lua_check_words(L, -1);
}

static int text(lua_State *L, rp_context *cx) {
    rp_text_style style = {0};
    const char *words = check_text(L, "text", &style);
    rp_canvas_text(canvas_of(cx), style, words);
    return 0;
}

static int give_vec2(lua_State *L, rp_vec2 value) {
    rp_lua_push_vector(L, RP_KIND_VEC2, (float[]){value.x, value.y});
    return 1;
}

static int measure_text(lua_State *L, rp_context *cx) {
    rp_text_style style = {0};
    const char *words = check_text(L, "measure_text", &style);
    return give_vec2(L, rp_canvas_measure(canvas_of(cx), style, words));
}

static int rectangle(lua_State *L, rp_context *cx) {
    rp_rectangle shape = {.color = {1, 1, 1, 1}};
    rp_lua_read_options(L, 2, &rectangle_options, &shape);
    rp_lua_charge(L, RP_COST_OF_A_SHAPE);
    rp_canvas_rectangle(canvas_of(cx), shape);
    return 0;
}

rp_image rp_lua_check_image(lua_State *L, int index) {
    rp_image image = {0};
    rp_lua_read_options(L, index, &image_options, &image);
    if (!image.texture) {
        rp_lua_fail(L, "an image needs a texture, as in { texture = \"asset://./icons/heart\" }");
    }
    rp_lua_charge(L, RP_COST_OF_A_SHAPE);
    return image;
}

static int image(lua_State *L, rp_context *cx) {
    rp_canvas_image(canvas_of(cx), rp_lua_check_image(L, 2));
    return 0;
}

void *rp_lua_push_closing(lua_State *L, size_t size, const char *class_name, lua_CFunction close) {
    void *memory = rp_lua_push_memory(L, 1, size);
    if (luaL_newmetatable(L, class_name)) {
        lua_pushcfunction(L, close);
        lua_setfield(L, -2, "__close");
    }
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    return memory;
}

typedef struct scope {
    rp_frame_context frame;
    void (*end)(rp_frame_context *);
} scope;

static int end_scope(lua_State *L) {
    scope *open = lua_touserdata(L, 1);
    open->end(&open->frame);
    return 0;
}

int rp_lua_call_scope(lua_State *L, rp_context *cx, int index,
                      void (*begin)(rp_frame_context *, const void *), const void *argument,
                      void (*end)(rp_frame_context *)) {
    luaL_checktype(L, index, LUA_TFUNCTION);
    rp_lua_charge(L, RP_COST_OF_A_SHAPE);
    scope *open = rp_lua_push_closing(L, sizeof(scope), SCOPE_CLASS, end_scope);
    *open = (scope){rp_lua_frame(cx), end};
    begin(&open->frame, argument);
    lua_pushvalue(L, index);
    lua_call(L, 0, 0);
    return 0;
}

static void push_opacity(rp_frame_context *cx, const void *opacity) {
    rp_canvas_push_opacity(cx->canvas, *(const float *)opacity);
}

static void pop_opacity(rp_frame_context *cx) {
    rp_canvas_pop_opacity(cx->canvas);
}

static int opacity(lua_State *L, rp_context *cx) {
    return rp_lua_call_scope(L, cx, 3, push_opacity, &(float){rp_lua_check_float(L, 2)},
                             pop_opacity);
}

static int canvas_size(lua_State *L, rp_context *cx) {
    return give_vec2(L, rp_canvas_size(canvas_of(cx)));
}

static int project(lua_State *L, rp_context *cx) {
    rp_vec2 offset;
    return rp_canvas_project(canvas_of(cx), rp_lua_check_vec3(L, 2), &offset) ? give_vec2(L, offset)
                                                                              : rp_lua_give_nil(L);
}

static int spring(lua_State *L, rp_context *cx) {
    float parts[4];
    luaL_argexpected(L, rp_lua_to_vector(L, 2, RP_KIND_VEC2, parts), 2, "vec2");
    float target = rp_lua_check_float(L, 3);
    rp_spring_style style = {0};
    rp_lua_read_options(L, 4, &spring_options, &style);
    rp_frame_context frame = rp_lua_frame(cx);
    return give_vec2(L, rp_spring_step(&frame, (rp_spring){parts[0], parts[1]}, target, style));
}

static int transition(lua_State *L, rp_context *cx) {
    float progress = rp_lua_check_float(L, 2);
    bool is_on = rp_lua_check_bool(L, 3);
    rp_frame_context frame = rp_lua_frame(cx);
    return rp_lua_give_number(
        L, rp_transition_step(&frame, progress, is_on, rp_lua_check_float(L, 4)));
}

static int ease(lua_State *L, rp_context *cx) {
    (void)cx;
    static const char *const easings[] = {"in_out", "in", "out", "overshoot", NULL};
    float progress = rp_lua_check_float(L, 2);
    return rp_lua_give_number(
        L, rp_ease(progress, (rp_easing)luaL_checkoption(L, 3, "in_out", easings)));
}

static int is_motion_reduced(lua_State *L, rp_context *cx) {
    rp_frame_context frame = rp_lua_frame(cx);
    return rp_lua_give_bool(L, rp_motion_is_reduced(&frame));
}

static const rp_binding bindings[] = {
    {"text", text, RP_USE_FRAME, "options: TextOptions", "", "rp_canvas_text rp_canvas_format",
     "Draws text."},
    {"measure_text", measure_text, RP_USE_FRAME, "options: TextOptions", "vec2",
     "rp_canvas_measure", "The width and height that the text would take."},
    {"rectangle", rectangle, RP_USE_FRAME, "options: RectangleOptions", "", "rp_canvas_rectangle",
     "Draws a rectangle."},
    {"image", image, RP_USE_FRAME, "options: ImageOptions", "", "rp_canvas_image",
     "Draws a texture, or a region of it."},
    {"opacity", opacity, RP_USE_FRAME, "opacity: number, draw: function", "",
     "rp_canvas_push_opacity rp_canvas_pop_opacity",
     "Calls `draw`, and multiplies the opacity of all that it draws."},
    {"canvas_size", canvas_size, RP_USE_FRAME, "", "vec2", "rp_canvas_size",
     "The picture's width and height in units. The height is always 720."},
    {"project", project, RP_USE_FRAME, "point: Vec3Like", "vec2?", "rp_canvas_project",
     "Where a point of the world is, as an offset from the top left. Nil behind the camera."},
    {"spring", spring, RP_USE_FRAME, "spring: Vec2Like, target: number, options?: SpringOptions",
     "vec2", "rp_spring_step",
     "The spring a frame later. Its `x` is its value, and its `y` its speed."},
    {"transition", transition, RP_USE_FRAME, "progress: number, is_on: boolean, seconds: number",
     "number", "rp_transition_step", "`progress` a frame later, on its way to 1 or to 0."},
    {"ease", ease, RP_USE_ANYWHERE,
     "progress: number, easing?: \"in_out\"|\"in\"|\"out\"|\"overshoot\"", "number", "rp_ease",
     "Bends a progress from 0 to 1."},
    {"is_motion_reduced", is_motion_reduced, RP_USE_FRAME, "", "boolean", "rp_motion_is_reduced",
     "Whether the player has asked for less motion."},
};
const rp_topic rp_canvas_topic = {
    "The canvas",
    RP_ALL(bindings),
    {&text_options, &rectangle_options, &image_options, &spring_options}};
