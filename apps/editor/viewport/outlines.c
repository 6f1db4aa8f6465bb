// Lines in the world: the grid, and the shapes of colliders, lights, cameras and volumes.
#include "editor/app.h"
#include "present/view.h"
#include "reprise/reprise.h"

enum {
    GRID_REACH = 40, ///< Squares on each side.
    GRID_PIECE = 5,  ///< A line fades in steps of so many.
    ARC_STEPS = 24,
    OUTLINED_ACTORS = 200,
    OUTLINED_COLLIDERS = 3000,
};

#define COLLIDER GUI_RGB(0x62f08eu)
#define TRIGGER GUI_RGB(0x5fd7f2u)

void ed_add_line(ed_app *app, rp_vec3 from, rp_vec3 to, gui_color color, bool is_on_top) {
    rp_frame_line line = {
        from, to, {color & 255, color >> 8 & 255, color >> 16 & 255, color >> 24}, is_on_top};
    (void)RP_ARRAY_PUSH(&app->services->allocator, &app->viewport.lines, line);
}

// Across `normal`, which is an axis; along the next axis, or the one after.
static void add_grid_lines(ed_app *app, int normal, int along, float square) {
    static const gui_color colors[] = {GUI_AXIS_X, GUI_AXIS_Y, GUI_AXIS_Z};
    rp_vec3 pivot = rp_fly_pivot(&app->viewport.camera);
    const float middle[] = {pivot.x, pivot.y, pivot.z};
    int across = 3 - normal - along;
    float first = rp_round(middle[across] / square), start = rp_round(middle[along] / square);
    for (int line = -GRID_REACH; line <= GRID_REACH; line++) {
        float number = first + (float)line, ends[2][3] = {{0}};
        gui_color color = number == 0 ? colors[along] : GUI_RGB(0x8b93a3u);
        float strength = number == 0 ? 230.0f : rp_mod(number, 10) == 0 ? 170.0f : 85.0f;
        for (int piece = -GRID_REACH; piece < GRID_REACH; piece += GRID_PIECE) {
            float fade = 1 - rp_hypot((float)line, (float)piece + GRID_PIECE / 2.0f) / GRID_REACH;
            for (int end = 0; end < 2; end++) {
                ends[end][normal] = square / 200; // Off a floor that lies in its plane.
                ends[end][across] = number * square;
                ends[end][along] = (start + (float)(piece + end * GRID_PIECE)) * square;
            }
            if (fade > 0) {
                ed_add_line(app, rp_vec3_make(ends[0][0], ends[0][1], ends[0][2]),
                            rp_vec3_make(ends[1][0], ends[1][1], ends[1][2]),
                            GUI_FADED(color, rp_to_int(strength * fade)), false);
            }
        }
    }
}

void ed_add_grid(ed_app *app) {
    const rp_fly_camera *camera = &app->viewport.camera;
    rp_vec3 ahead = rp_quat_forward(rp_fly_rotation(camera));
    int normal = rp_abs(ahead.z) > 0.999f ? 2 : rp_abs(ahead.x) > 0.999f ? 0 : 1;
    float square =
        rp_pow(10, rp_floor(rp_log10(RP_MAX(camera->distance, rp_abs(camera->position.y)) / 3)));
    if (app->preferences.shows_grid) {
        add_grid_lines(app, normal, (normal + 1) % 3, square);
        add_grid_lines(app, normal, (normal + 2) % 3, square);
    }
}

typedef struct pen {
    ed_app *app;
    rp_transform at;
    gui_color color;
    bool is_on_top;
} pen;

static void stroke(const pen *with, rp_vec3 from, rp_vec3 to) {
    ed_add_line(with->app, rp_transform_point(with->at, from), rp_transform_point(with->at, to),
                with->color, with->is_on_top);
}

// Bit 0 of an index is X, bit 1 is Y, and bit 2 is Z.
static void join_corners(const pen *with, const rp_vec3 corners[static 8]) {
    for (int i = 0; i < 8; i++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(i & bit)) {
                stroke(with, corners[i], corners[i | bit]);
            }
        }
    }
}

static void draw_box(const pen *with, rp_box box) {
    rp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = rp_vec3_make(i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                                  i & 4 ? box.high.z : box.low.z);
    }
    if (!rp_box_is_empty(box)) {
        join_corners(with, corners);
    }
}

static void draw_sized_box(const pen *with, rp_vec3 size) {
    draw_box(with, (rp_box){rp_vec3_scale(size, -0.5f), rp_vec3_scale(size, 0.5f)});
}

static void draw_arc(const pen *with, rp_vec3 centre, rp_vec3 first, rp_vec3 second, float turns) {
    rp_vec3 from = rp_vec3_add(centre, first);
    for (int i = 1; i <= ARC_STEPS; i++) {
        float angle = 2 * RP_PI * turns * (float)i / ARC_STEPS;
        rp_vec3 to = rp_vec3_add(centre, rp_vec3_add(rp_vec3_scale(first, rp_cos(angle)),
                                                     rp_vec3_scale(second, rp_sin(angle))));
        stroke(with, from, to);
        from = to;
    }
}

// A sphere is one whose height is no more than its width.
static void draw_capsule(pen with, float radius, float height) {
    float half = RP_MAX(height / 2 - radius, 0);
    const rp_vec3 sides[] = {{radius, 0, 0}, {0, 0, radius}};
    with.at.scale = rp_vec3_make(1, 1, 1);
    for (int i = 0; i < 2; i++) {
        float sign = i ? -1 : 1;
        rp_vec3 centre = {0, sign * half, 0};
        draw_arc(&with, centre, sides[0], sides[1], 1);
        for (int side = 0; side < 2; side++) {
            rp_vec3 edge = rp_vec3_scale(sides[side], sign);
            draw_arc(&with, centre, sides[side], rp_vec3_make(0, sign * radius, 0), 0.5f);
            stroke(&with, rp_vec3_add(edge, centre), rp_vec3_subtract(edge, centre));
        }
    }
}

static void draw_collider(const pen *with, rp_entity actor, rp_collider shape) {
    rp_vec3 scale = {rp_abs(with->at.scale.x), rp_abs(with->at.scale.y), rp_abs(with->at.scale.z)};
    const rp_collision_mesh *mesh = RP_GET(ed_world(with->app), actor, rp_collision_mesh);
    size_t count = 0;
    const rp_vec3 *points =
        mesh ? rp_list_items(ed_world(with->app), mesh->points, sizeof *points, &count) : NULL;
    rp_box box = count ? RP_NO_BOX : rp_actor_shape_box(ed_world(with->app), actor);
    for (size_t i = 0; i < count; i++) {
        rp_box_include(&box, points[i]);
    }
    if (shape.shape == RP_COLLIDER_BOX) {
        draw_sized_box(with, shape.box_size);
    } else if (shape.shape == RP_COLLIDER_CAPSULE) {
        draw_capsule(*with, shape.radius * RP_MAX(scale.x, scale.z), shape.height * scale.y);
    } else if (shape.shape == RP_COLLIDER_SPHERE || shape.shape == RP_COLLIDER_CIRCLE) {
        draw_capsule(*with,
                     shape.radius * RP_MAX(RP_MAX(scale.x, scale.y),
                                           shape.shape == RP_COLLIDER_SPHERE ? scale.z : 0),
                     0);
    } else if (shape.shape != RP_COLLIDER_NONE) {
        draw_box(with, box);
    }
}

static void draw_colliders(pen with, rp_entity actor) {
    const rp_world *world = ed_world(with.app);
    const rp_physics *body = RP_GET(world, actor, rp_physics);
    const rp_collider *part = RP_GET(world, actor, rp_collider);
    const rp_character *character = RP_GET(world, actor, rp_character);
    with.color = GUI_FADED(body && body->is_trigger ? TRIGGER : COLLIDER,
                           body && !body->is_active ? 80 : 230);
    if (body) {
        draw_collider(&with, actor,
                      (rp_collider){body->collider_shape, body->collider_box_size,
                                    body->collider_radius, body->collider_height});
    }
    if (part) {
        draw_collider(&with, actor, *part);
    }
    if (character) {
        with.at.rotation = rp_quat_identity();
        draw_capsule(with, character->radius, character->height);
    }
}

void ed_add_frustum(ed_app *app, const rp_view *view, float depth, gui_color color) {
    rp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        float distance = i & 4 ? depth : view->near_plane,
              spread = view->orthographic ? 1 : distance;
        corners[i] = rp_vec3_make((i & 1 ? spread : -spread) * view->extent.x,
                                  (i & 2 ? spread : -spread) * view->extent.y, -distance);
    }
    pen with = {app, rp_transform_at(view->position), color, false};
    with.at.rotation = view->rotation;
    join_corners(&with, corners);
}

static void draw_light(pen with, const rp_light *light) {
    with.at.scale = rp_vec3_make(1, 1, 1);
    with.color = GUI_WARNING;
    if (light->light_type == RP_LIGHT_POINT) {
        draw_capsule(with, light->range, 0);
        return;
    }
    bool is_spot = light->light_type == RP_LIGHT_SPOT;
    float angle = rp_radians(light->spot_angle / 2),
          radius = is_spot ? light->range * rp_sin(angle) : 0.3f;
    rp_vec3 end = {0, 0, is_spot ? -light->range * rp_cos(angle) : -2};
    draw_arc(&with, is_spot ? end : (rp_vec3){0}, rp_vec3_make(radius, 0, 0),
             rp_vec3_make(0, radius, 0), 1);
    for (int i = 0; i < 6; i++) {
        rp_vec3 edge = {radius * rp_cos((float)i * RP_PI / 3),
                        radius * rp_sin((float)i * RP_PI / 3), 0};
        stroke(&with, is_spot ? (rp_vec3){0} : edge, rp_vec3_add(end, edge));
    }
}

static void draw_volume(const pen *with, int32_t shape, rp_vec3 size, float radius) {
    rp_vec3 scale = with->at.scale;
    if (shape == RP_SCENERY_BOX) {
        draw_sized_box(with, size);
    } else if (shape == RP_SCENERY_SPHERE) {
        draw_capsule(*with, radius * RP_MAX(RP_MAX(scale.x, scale.y), scale.z), 0);
    }
}

static void draw_reach(pen with, rp_entity actor) {
    const rp_world *world = ed_world(with.app);
    const rp_light *light = RP_GET(world, actor, rp_light);
    const rp_camera *camera = RP_GET(world, actor, rp_camera);
    const rp_decal *decal = RP_GET(world, actor, rp_decal);
    const rp_fog_volume *fog = RP_GET(world, actor, rp_fog_volume);
    const rp_visual_zone *zone = RP_GET(world, actor, rp_visual_zone);
    rp_window_settings window = with.app->editor->stage->project->config.window;
    with.is_on_top = false;
    if (light) {
        draw_light(with, light);
    }
    if (camera) {
        rp_view view = rp_view_of_camera(camera, with.at,
                                         (rp_vec2){(float)window.width, (float)window.height});
        ed_add_frustum(with.app, &view, view.near_plane + 3, GUI_OUTLINE);
    }
    if (decal) {
        draw_sized_box(&with, decal->size);
    }
    if (fog) {
        draw_volume(&with, fog->shape, fog->size, fog->radius);
    }
    if (zone) {
        draw_volume(&with, zone->shape, zone->size, zone->radius);
    }
}

// The actor after `at` in a walk of the subtree of `root`. Null at the end.
static rp_entity walk(const rp_world *world, rp_entity root, rp_entity at) {
    rp_entity next = rp_actor_first_child(world, at);
    for (; rp_entity_is_null(next) && !rp_entity_equals(at, root);
         at = rp_actor_parent(world, at)) {
        next = rp_actor_next_sibling(world, at);
    }
    return next;
}

static void add_all_colliders(ed_app *app, const rp_type *type, size_t *left) {
    rp_world *world = ed_world(app);
    rp_vec3 pivot = rp_fly_pivot(&app->viewport.camera);
    float reach = RP_MAX(3 * app->viewport.camera.distance, 60);
    rp_term wanted = {type, RP_ACCESS_WITH};
    for (rp_iterator each = RP_EACH(world, wanted, RP_READ(rp_world_transform));
         *left > 0 && rp_iterator_next(&each);) {
        for (uint32_t i = 0; *left > 0 && i < each.count; i++) {
            rp_transform at = ((const rp_transform *)each.columns[1])[i];
            if (rp_vec3_distance(at.position, pivot) < reach) {
                draw_colliders((pen){app, at, COLLIDER, true}, each.entities[i]);
                --*left;
            }
        }
    }
}

void ed_add_outlines(ed_app *app) {
    const rp_world *world = ed_world(app);
    const rp_type *const solids[] = {&rp_physics_type, &rp_collider_type, &rp_character_type};
    size_t left = app->preferences.shows_colliders ? OUTLINED_COLLIDERS : 0;
    for (size_t i = 0; i < RP_COUNT(solids) && left > 0; i++) {
        add_all_colliders(app, solids[i], &left);
    }
    size_t count = RP_MIN(app->selection.uids.count, OUTLINED_ACTORS);
    for (size_t i = 0; i < count; i++) {
        rp_entity root = ed_selected_at(app, i);
        left = OUTLINED_ACTORS / count;
        for (rp_entity actor = root; !rp_entity_is_null(actor) && left-- > 0;
             actor = walk(world, root, actor)) {
            bool is_root = rp_entity_equals(actor, root);
            pen with = {app, rp_actor_world_transform(world, actor),
                        GUI_FADED(GUI_OUTLINE, is_root ? 255 : 90), true};
            rp_box box = rp_actor_look_box(world, actor);
            float margin = rp_box_is_empty(box)
                               ? 0
                               : 0.015f * rp_box_size(box); // Clear of a collider of its size.
            draw_colliders(with, actor);
            draw_box(&with,
                     (rp_box){rp_vec3_subtract(box.low, rp_vec3_make(margin, margin, margin)),
                              rp_vec3_add(box.high, rp_vec3_make(margin, margin, margin))});
            if (is_root) {
                draw_reach(with, actor);
            }
        }
    }
}
