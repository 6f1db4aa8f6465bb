// The debug shapes that game code has drawn: how long each lasts, and the lines that it is made of.
#include "present/flats/debug.h"

#include "base/report.h"
#include "reprise/math.h"
#include "sim/engine.h"
#include "world/engine.h"
#include "world/lifecycle.h"

#define EXTENSION_NAME "flats"

enum {
    MOST_SHAPES = 1 << 16,
    CIRCLE_SIDES = 32,
};

typedef enum shape_kind {
    LINE,
    ARROW,
    SPHERE,
    BOX,
    AXES,
} shape_kind;

typedef struct shape {
    rp_transform place; ///< A line or an arrow goes from its position to its scale.
    shape_kind kind;
    uint8_t color[4];
    bool is_on_top;
    uint64_t tick;  ///< That drew it, or that came next.
    uint64_t until; ///< As the clock's `elapsed`, or 0.
} shape;

typedef RP_ARRAY(shape) shape_list;

struct rp_debug_shapes {
    rp_world *world;
    const rp_allocator *allocator;
    shape_list of_ticks, of_frame; ///< The oldest first.
    uint64_t swept_at;             ///< A tick.
    bool has_warned;
};

rp_debug_shapes *rp_debug_shapes_of(const rp_world *world) {
    return rp_sim_find_extension(world, EXTENSION_NAME);
}

static void sweep(rp_debug_shapes *shapes, const rp_clock *clock) {
    if (shapes->swept_at == clock->tick) {
        return;
    }
    shapes->swept_at = clock->tick;
    shape_list *list = &shapes->of_ticks;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].tick + 1 >= clock->tick || list->items[i].until > clock->elapsed) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

static bool is_finite(rp_vec3 v) {
    return rp_vec3_dot(v, v) < RP_INFINITY;
}

static void add(rp_world *world, shape_kind kind, rp_transform place, const rp_debug_style *given) {
    rp_debug_shapes *shapes = rp_debug_shapes_of(world);
    rp_quat q = place.rotation;
    if (!shapes || !is_finite(place.position) || !is_finite(place.scale) ||
        !rp_is_finite(q.x + q.y + q.z + q.w)) {
        return;
    }
    const rp_clock *clock = RP_GET_RESOURCE(world, rp_clock);
    rp_debug_style style = given ? *given : (rp_debug_style){0};
    shape made = {place, kind, .is_on_top = style.is_on_top, .tick = clock->tick};
    rp_color c = style.color;
    bool has_color = c.r != 0 || c.g != 0 || c.b != 0 || c.a != 0;
    rp_flat_paint(made.color, has_color ? c : (rp_color){1, 0.85f, 0.1f, 1});
    double parts = (double)rp_clamp(style.seconds, 0, 1e8f) * clock->rate * RP_PARTS_PER_TICK;
    made.until = parts > 0 ? clock->elapsed + (uint64_t)parts + 1 : 0;

    sweep(shapes, clock);
    bool is_presenting = rp_world_current_mode(world) == RP_WORLD_PRESENTING;
    shape_list *list = is_presenting ? &shapes->of_frame : &shapes->of_ticks;
    // To fail the tick would let these change a run.
    if ((list->count == MOST_SHAPES || !RP_ARRAY_PUSH(shapes->allocator, list, made)) &&
        !shapes->has_warned) {
        shapes->has_warned = true;
        rp_report_warning(rp_world_services(world), RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                          "there is room for only %zu debug shapes at once, so some are left out",
                          list->count);
    }
}

void rp_debug_line(rp_world *world, rp_vec3 from, rp_vec3 to, const rp_debug_style *style) {
    add(world, LINE, (rp_transform){.position = from, .scale = to}, style);
}

void rp_debug_arrow(rp_world *world, rp_vec3 from, rp_vec3 to, const rp_debug_style *style) {
    add(world, ARROW, (rp_transform){.position = from, .scale = to}, style);
}

void rp_debug_sphere(rp_world *world, rp_vec3 centre, float radius, const rp_debug_style *style) {
    add(world, SPHERE, (rp_transform){.position = centre, .scale = {radius, radius, radius}},
        style);
}

void rp_debug_box(rp_world *world, rp_transform box, const rp_debug_style *style) {
    add(world, BOX, box, style);
}

void rp_debug_axes(rp_world *world, rp_transform transform, const rp_debug_style *style) {
    add(world, AXES, transform, style);
}

/// Adds lines into room that was reserved.
typedef struct pen {
    rp_frame_flats *flats;
    rp_transform place;
    rp_frame_line style;
} pen;

static void draw(pen *p, rp_vec3 from, rp_vec3 to) {
    p->style.from = rp_transform_point(p->place, from);
    p->style.to = rp_transform_point(p->place, to);
    p->flats->lines.items[p->flats->lines.count++] = p->style;
}

/// The point with these coordinates, starting from `axis`.
static rp_vec3 turned(size_t axis, float first, float second, float third) {
    float v[3];
    v[axis] = first, v[(axis + 1) % 3] = second, v[(axis + 2) % 3] = third;
    return rp_vec3_make(v[0], v[1], v[2]);
}

static void draw_arrow(pen *p, rp_vec3 from, rp_vec3 to) {
    float length = rp_vec3_distance(from, to);
    p->place = (rp_transform){from, rp_quat_look(rp_vec3_subtract(to, from)), {1, 1, 1}};
    rp_vec3 tip = {0, 0, -length};
    draw(p, rp_vec3_make(0, 0, 0), tip);
    float head = rp_min(length / 4, 0.4f);
    for (int barb = 0; barb < 4; barb++) {
        float out = barb % 2 ? head / 3 : -head / 3;
        draw(p, tip, rp_vec3_make(barb < 2 ? out : 0, barb < 2 ? 0 : out, head - length));
    }
}

/// The part of a shape that belongs to one of its three axes.
static void draw_third(pen *p, shape_kind kind, size_t axis) {
    if (kind == AXES) {
        static const uint8_t colors[3][3] = {{255, 50, 50}, {50, 220, 50}, {60, 110, 255}};
        memcpy(p->style.color, colors[axis], sizeof *colors);
        draw(p, rp_vec3_make(0, 0, 0), turned(axis, 1, 0, 0));
    }
    for (int edge = 0; kind == BOX && edge < 4; edge++) {
        float second = edge % 2 ? 0.5f : -0.5f, third = edge / 2 ? 0.5f : -0.5f;
        draw(p, turned(axis, -0.5f, second, third), turned(axis, 0.5f, second, third));
    }
    rp_vec3 last = turned(axis, 0, 1, 0);
    for (int side = 1; kind == SPHERE && side <= CIRCLE_SIDES; side++) {
        float sine, cosine;
        rp_sincos(2 * RP_PI * (float)side / CIRCLE_SIDES, &sine, &cosine);
        draw(p, last, turned(axis, 0, cosine, sine));
        last = turned(axis, 0, cosine, sine);
    }
}

static bool gather_list(const rp_allocator *allocator, const shape_list *list,
                        rp_frame_flats *flats) {
    for (size_t i = 0; i < list->count; i++) {
        const shape *s = &list->items[i];
        if (!RP_ARRAY_RESERVE(allocator, &flats->lines,
                              flats->lines.count + 3 * (size_t)CIRCLE_SIDES)) {
            return false;
        }
        pen p = {flats, s->place, {s->place.position, s->place.scale, .is_on_top = s->is_on_top}};
        p.place.rotation = rp_quat_normalize(p.place.rotation);
        memcpy(p.style.color, s->color, sizeof s->color);
        if (s->kind == LINE) {
            flats->lines.items[flats->lines.count++] = p.style;
        } else if (s->kind == ARROW) {
            draw_arrow(&p, s->place.position, s->place.scale);
        } else {
            for (size_t axis = 0; axis < 3; axis++) {
                draw_third(&p, s->kind, axis);
            }
        }
    }
    return true;
}

bool rp_debug_gather(rp_debug_shapes *shapes, rp_frame_flats *flats) {
    sweep(shapes, RP_GET_RESOURCE(shapes->world, rp_clock));
    bool is_whole = gather_list(shapes->allocator, &shapes->of_ticks, flats) &&
                    gather_list(shapes->allocator, &shapes->of_frame, flats);
    shapes->of_frame.count = 0;
    return is_whole;
}

// The ticks from here on have not happened.
static void restored(void *user) {
    rp_debug_shapes *shapes = user;
    shape_list *list = &shapes->of_ticks;
    while (list->count &&
           list->items[list->count - 1].tick >= RP_GET_RESOURCE(shapes->world, rp_clock)->tick) {
        list->count--;
    }
}

static void destroy(void *user) {
    rp_debug_shapes *shapes = user;
    RP_ARRAY_FREE(shapes->allocator, &shapes->of_ticks);
    RP_ARRAY_FREE(shapes->allocator, &shapes->of_frame);
    rp_free(shapes->allocator, shapes);
}

rp_status rp_debug_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    rp_debug_shapes *shapes = RP_NEW(&services->allocator, rp_debug_shapes);
    if (!shapes) {
        return rp_report_out_of_memory(services);
    }
    *shapes = (rp_debug_shapes){.world = world, .allocator = &services->allocator};
    RP_TRY(rp_sim_extend(
        sim, (rp_sim_extension){.name = EXTENSION_NAME, .destroy = destroy, .user = shapes}));
    return rp_world_add_outside_state(world,
                                      (rp_outside_state){.restored = restored, .user = shapes});
}
