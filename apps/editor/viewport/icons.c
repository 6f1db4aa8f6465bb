// Icons for actors that show nothing of their own, such as lights and cameras.
#include "editor/app.h"
#include "reprise/reprise.h"

enum {
    LOOKED_AT = 256 ///< Of each kind, so that a frame costs the same in any scene.
};

typedef struct nearest_icon {
    rp_vec2 point;
    float distance;
    rp_entity actor;
} nearest_icon;

static void visit(ed_app *app, rp_entity actor, nearest_icon *nearest) {
    const ed_sight *sight = &app->viewport.sight;
    rp_vec3 position = rp_actor_world_transform(ed_world(app), actor).position;
    float em = gui_em();
    rp_vec2 at;
    if (!ed_project(sight, position, &at) || !gui_rect_holds(sight->rect, at) ||
        rp_vec3_distance(position, sight->view.position) < 0.5f) {
        return;
    }
    if (nearest) {
        float distance = rp_hypot(at.x - nearest->point.x, at.y - nearest->point.y);
        *nearest = distance < nearest->distance ? (nearest_icon){nearest->point, distance, actor}
                                                : *nearest;
        return;
    }
    const char *icon = ed_icon_of(app, actor);
    gui_fill_circle(at, 0.85f * em, GUI_FADED(GUI_GAP, 170));
    gui_draw_text((rp_vec2){at.x - gui_text_width(icon) / 2, at.y - em / 2},
                  ed_is_selected(app, actor) ? GUI_OUTLINE : GUI_TEXT, icon, 0);
    ed_mark_point(app, "icon", ed_id_of(app, actor), at);
}

// Draws them, unless it is to find the nearest.
static void visit_all(ed_app *app, nearest_icon *nearest) {
    static const rp_type *const types[] = {
        &rp_camera_type,     &rp_light_type,       &rp_particles_type,    &rp_decal_type,
        &rp_fog_volume_type, &rp_visual_zone_type, &rp_sound_emitter_type};
    for (size_t kind = 0; kind < RP_COUNT(types) && app->preferences.shows_icons; kind++) {
        uint32_t left = LOOKED_AT;
        rp_iterator each = RP_EACH(ed_world(app), ((rp_term){types[kind], RP_ACCESS_WITH}));
        while (left > 0 && rp_iterator_next(&each)) {
            for (uint32_t i = 0; i < each.count && left > 0; i++, left--) {
                if (!RP_GET(ed_world(app), each.entities[i], rp_render)) {
                    visit(app, each.entities[i], nearest);
                }
            }
        }
    }
}

void ed_draw_icons(ed_app *app) {
    visit_all(app, NULL);
}

rp_entity ed_icon_at(ed_app *app, rp_vec2 point) {
    nearest_icon nearest = {.point = point, .distance = gui_em()};
    visit_all(app, &nearest);
    return nearest.actor;
}
