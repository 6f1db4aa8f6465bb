// Selecting in the picture, and drawing it when it has changed.
#include "base/real_time.h"
#include "editor/app.h"
#include "editor/panels/panels.h"
#include "editor/playing.h"
#include "present/view.h"
#include "settings/catalogue.h"
#include "settings/meter.h"

#define SETTLING_SECONDS 0.3

void ed_viewport_free(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    const rp_allocator *allocator = &app->services->allocator;
    ed_picture_free(&viewport->picture);
    ed_picture_free(&viewport->preview);
    RP_ARRAY_FREE(allocator, &viewport->lines);
    RP_ARRAY_FREE(allocator, &viewport->gizmo.actors);
}

static bool is_games_view(const ed_app *app) {
    return ed_host(app) && !app->play.is_free;
}

static void update_view(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    gui_rect rect = viewport->sight.rect;
    viewport->sight.view =
        is_games_view(app)
            ? viewport->game_view
            : rp_fly_view(&viewport->camera, RP_MAX(rect.width, 1) / RP_MAX(rect.height, 1));
}

// A first click in an instance takes the whole of it, and a second the part.
static rp_entity actor_at(ed_app *app, rp_vec2 point) {
    rp_entity actor = is_games_view(app) ? (rp_entity){0} : ed_icon_at(app, point);
    if (rp_entity_is_null(actor)) {
        actor = rp_world_pick(ed_world(app), ed_line_through(&app->viewport.sight, point)).actor;
    }
    const rp_node *owner = rp_entity_is_null(actor)
                               ? NULL
                               : rp_document_owner(app->editor->document, ed_id_of(app, actor));
    rp_entity whole = owner ? rp_actor_find(ed_world(app), owner->excerpt->id) : actor;
    return rp_entity_is_null(whole) || (ed_is_selected(app, whole) && !app->input.control) ? actor
                                                                                           : whole;
}

static void take_clicks(ed_app *app) {
    bool adds = app->input.control || app->input.shift;
    if (gui_was_released(GUI_LEFT)) {
        ed_select(app, actor_at(app, gui_pointer()), adds ? ED_SELECT_TOGGLE : ED_SELECT_ONLY);
    }
    if (gui_was_released(GUI_RIGHT) && ed_is_editing(app)) {
        gui_open_popup("actors");
    }
}

void ed_steer_viewport(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    gui_rect rect = viewport->sight.rect;
    update_view(app);
    bool is_clicked = gui_hotspot("view", (rp_vec2){rect.width, rect.height}),
         is_held = gui_is_active();
    ed_mark(app, "panel", "viewport");
    viewport->is_hovered = gui_is_hovered();
    if (ed_is_editing(app) && gui_drop_here("item") == GUI_DROPPED) {
        app->requests.placed_item = app->dragged_item + 1;
        app->requests.is_dropped = true;
    }
    if (gui_was_pressed(GUI_LEFT) || gui_was_pressed(GUI_RIGHT) || gui_was_pressed(GUI_MIDDLE)) {
        viewport->was_steered = false;
        app->play.has_input = viewport->is_hovered && is_games_view(app) &&
                              (app->play.has_input || !rp_frontend_is_paused(ed_host(app)));
    }
    viewport->was_steered |= gui_has_dragged(GUI_LEFT) || gui_has_dragged(GUI_RIGHT);

    bool is_gizmos = ed_steer_gizmo(app);
    if (!is_games_view(app) && !viewport->gizmo.is_held) {
        ed_steer_camera(app, is_held);
    }
    if (is_clicked && !is_gizmos && !viewport->was_steered && !app->play.has_input) {
        take_clicks(app);
    }
    if (gui_begin_popup("actors", (rp_vec2){0})) {
        ed_show_actor_menu(app);
        gui_end_popup();
    }
}

static void aim_lens(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    viewport->lines.count = 0;
    if (!is_games_view(app)) {
        ed_add_grid(app);
        ed_add_cell_lines(app);
    }
    if (!is_games_view(app) || (!app->play.has_input && rp_frontend_is_paused(ed_host(app)))) {
        ed_add_outlines(app);
    }
    if (ed_host(app) && app->play.is_free) {
        ed_add_frustum(app, &viewport->game_view, RP_MIN(viewport->game_view.far_plane, 60),
                       GUI_WARNING);
    }
    viewport->lens = (rp_lens){is_games_view(app) ? RP_LENS_UNUSED
                               : ed_host(app)     ? RP_LENS_LOOKS_ON
                                                  : RP_LENS_REPLACES,
                               viewport->sight.view, viewport->lines.items, viewport->lines.count};
}

static uint32_t pixels(const ed_app *app, float points) {
    return (uint32_t)RP_MAX(points * app->input.density, 1);
}

static const rp_frame *publish_stage(ed_app *app, gui_rect rect, rp_lens lens) {
    rp_player_options options = rp_options_default();
    rp_options_overlay(&options, &app->editor->stage->project->config.settings);
    return rp_stage_publish(app->editor->stage,
                            (rp_publish_desc){.width = pixels(app, rect.width),
                                              .height = pixels(app, rect.height),
                                              .graphics = &options.graphics,
                                              .lens = lens});
}

static const rp_frame *publish_play(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    rp_host *host = ed_host(app);
    rp_host_use_lens(host, &viewport->lens);
    rp_status status = rp_frontend_publish(host, pixels(app, viewport->sight.rect.width),
                                           pixels(app, viewport->sight.rect.height));
    rp_host_use_lens(host, NULL);
    const rp_frame *frame = status == RP_OK ? rp_mailbox_take(rp_frontend_mailbox(host)) : NULL;
    if (frame && !frame->is_blank) {
        viewport->game_view = frame->game_camera;
    }
    return frame;
}

// Of all that decides the picture, but for what a game's frame hooks do.
static uint64_t signature(const ed_app *app) {
    const ed_viewport *viewport = &app->viewport;
    const rp_fly_camera *camera = &viewport->camera;
    const ed_preferences *shows = &app->preferences;
    const float numbers[] = {camera->position.x,
                             camera->position.y,
                             camera->position.z,
                             camera->pitch,
                             camera->yaw,
                             camera->distance,
                             viewport->sight.rect.width,
                             viewport->sight.rect.height};
    const uint64_t counts[] = {app->editor->revision, app->surveyor.next != NULL,
                               app->selection.version,
                               ed_host(app) ? rp_host_tick(ed_host(app)) + 1 : 0};
    const bool switches[] = {camera->is_orthographic, shows->shows_grid, shows->shows_colliders,
                             shows->shows_cells, app->play.is_free};
    return rp_hash_pair(
        rp_hash_pair(rp_hash_bytes(numbers, sizeof numbers), rp_hash_bytes(counts, sizeof counts)),
        rp_hash_bytes(switches, sizeof switches));
}

static void paint(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    uint64_t wanted = signature(app);
    bool has_changed = wanted != viewport->drawn;
    viewport->drawn = wanted;
    viewport->drawn_at = has_changed ? app->time : viewport->drawn_at;
    bool is_moving = app->time < viewport->drawn_at + SETTLING_SECONDS || gui_is_down(GUI_LEFT) ||
                     app->play.is_scanning;
    app->is_busy |= viewport->is_rough;
    if (!has_changed && !ed_host(app) && (is_moving || !viewport->is_rough)) {
        return;
    }
    aim_lens(app);
    if (!app->painter.renderer) {
        return;
    }
    const rp_frame *frame =
        ed_host(app) ? publish_play(app) : publish_stage(app, viewport->sight.rect, viewport->lens);
    if (ed_host(app) && !has_changed && !app->play.has_input && !viewport->is_rough &&
        app->time < viewport->refreshed_at + 1) {
        return;
    }
    RP_ZONE(app->services->profiler, "draw");
    viewport->refreshed_at = app->time;
    viewport->is_rough = ed_paint(&app->painter, frame, is_moving, &viewport->picture);
    if (ed_host(app)) {
        rp_frame_meter_complete(rp_frontend_meter(ed_host(app)), rp_seconds_now());
    }
    app->is_busy |= viewport->is_rough;
}

static void draw_note(rp_vec2 at, const char *text, gui_color color) {
    float em = gui_em();
    gui_fill_rect((gui_rect){at.x, at.y, gui_text_width(text) + em, 1.5f * em},
                  GUI_FADED(GUI_GAP, 200), em / 4);
    gui_draw_text((rp_vec2){at.x + em / 2, at.y + em / 4}, color, text, 0);
}

static void show_preview(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    rp_entity actor = ed_primary(app);
    const rp_camera *camera = RP_GET(ed_world(app), actor, rp_camera);
    if (!camera || !app->painter.renderer) {
        return;
    }
    rp_window_settings window = app->editor->stage->project->config.window;
    gui_rect whole = viewport->sight.rect;
    float aspect = (float)window.width / (float)window.height, margin = gui_em() * 0.6f;
    float height = rp_floor(RP_MIN(whole.height * 0.33f, whole.width * 0.33f / aspect)),
          width = rp_floor(height * aspect);
    gui_rect rect = {rp_floor(whole.x + whole.width - width - margin),
                     rp_floor(whole.y + whole.height - height - margin), width, height};
    uint64_t wanted =
        rp_hash_pair(rp_hash_pair(app->editor->revision, ed_uid_of(app, actor)), (uint64_t)height);
    if (wanted != viewport->previewed) {
        rp_lens lens = {.use = RP_LENS_REPLACES,
                        .view = rp_view_of_camera(camera,
                                                  rp_actor_world_transform(ed_world(app), actor),
                                                  (rp_vec2){aspect, 1})};
        viewport->previewed = wanted;
        ed_paint(&app->painter, publish_stage(app, rect, lens), false, &viewport->preview);
    }
    gui_draw_picture(rect, viewport->preview.texture, 0);
    gui_draw_rect(rect, GUI_OUTLINE, 0, 1.5f);
    draw_note((rp_vec2){rect.x + 4, rect.y + 4},
              ed_format(app, ICON_CAMERA " %s", ed_name_of(app, actor)), GUI_TEXT);
}

static void draw_compass(const ed_sight *sight) {
    static const char *const names[] = {"X", "Y", "Z"};
    static const gui_color colors[] = {GUI_AXIS_X, GUI_AXIS_Y, GUI_AXIS_Z};
    float em = gui_em();
    rp_vec2 centre = {sight->rect.x + sight->rect.width - 2.8f * em, sight->rect.y + 2.8f * em};
    gui_fill_circle(centre, 2.3f * em, GUI_FADED(GUI_GAP, 110));
    for (int i = 0; i < 3; i++) {
        rp_vec3 axis = rp_quat_rotate(rp_quat_inverse(sight->view.rotation), ed_unit_axis(i));
        rp_vec2 tip = {centre.x + axis.x * 1.6f * em, centre.y - axis.y * 1.6f * em};
        gui_draw_line(centre, tip, colors[i], 2);
        gui_fill_circle(tip, 0.55f * em, colors[i]);
        gui_draw_text((rp_vec2){tip.x - gui_text_width(names[i]) / 2, tip.y - em / 2}, GUI_GAP,
                      names[i], 0);
    }
}

static const char *play_note(ed_app *app) {
    if (!ed_host(app)) {
        return "Building the game… Ctrl+P withdraws it.";
    }
    if (rp_frontend_is_paused(ed_host(app))) {
        return app->play.is_free     ? "Paused, with the free camera"
               : app->play.has_input ? NULL
                                     : "Paused. Click an actor to inspect it.";
    }
    return app->play.is_free     ? "Free camera. F10 returns to the game's."
           : app->play.has_input ? NULL
                                 : "Click here to control the game";
}

void ed_show_viewport(ed_app *app) {
    ed_viewport *viewport = &app->viewport;
    gui_rect rect = viewport->sight.rect;
    update_view(app);
    paint(app);
    RP_ZONE(app->services->profiler, "overlays");
    if (viewport->picture.texture) {
        gui_draw_picture(rect, viewport->picture.texture, 0);
    }
    if (!is_games_view(app)) {
        ed_draw_cells(app);
        ed_draw_icons(app);
        draw_compass(&viewport->sight);
    }
    if (ed_is_editing(app)) {
        ed_draw_gizmo(app);
        show_preview(app);
        if (viewport->gizmo.is_held && viewport->gizmo.has_moved) {
            draw_note((rp_vec2){gui_pointer().x + gui_em(), gui_pointer().y + gui_em()},
                      viewport->gizmo.reading, GUI_TEXT);
        }
        return;
    }
    const char *note = play_note(app);
    gui_draw_rect((gui_rect){rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2},
                  ed_host(app) && rp_frontend_is_paused(ed_host(app)) ? GUI_WARNING : GUI_GOOD, 0,
                  2);
    if (note) {
        draw_note((rp_vec2){rect.x + gui_em() / 2, rect.y + rect.height - 2 * gui_em()}, note,
                  GUI_TEXT);
    }
}
