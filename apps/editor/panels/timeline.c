// The timeline: a ruler to scrub along, the faults on it, and plots of fields.
#include "host/timeline.h"
#include "editor/app.h"
#include "editor/panels/panels.h"
#include "editor/playing.h"
#include "host/faults.h"

#include <inttypes.h>

enum {
    LOOKED_AT_IN_A_COLUMN = 32 ///< Samples. A plot of hours may miss a spike of one tick.
};

/// The ticks, and the part of the panel's width that they have.
typedef struct track {
    rp_timeline_info info;
    uint64_t now;
    float left, width;
} track;

static float x_of(const track *on, uint64_t tick) {
    return on->left + on->width * (float)((double)(tick - on->info.first) /
                                          (double)RP_MAX(on->info.last - on->info.first, 1));
}

static uint64_t tick_at(const track *on, float x) {
    return on->info.first + (uint64_t)rp_round_f64(rp_clamp((x - on->left) / on->width, 0, 1) *
                                                   (double)(on->info.last - on->info.first));
}

// Makes a strip of the track, along which the pointer scrubs.
static gui_rect scrub(ed_app *app, const track *on, float y, float height) {
    float margin = gui_em() / 2;
    gui_rect rect = {on->left - margin, y, on->width + 2 * margin, height};
    gui_set_cursor((rp_vec2){rect.x, y});
    gui_hotspot("scrub", (rp_vec2){rect.width, height});
    uint64_t tick = tick_at(on, gui_pointer().x);
    if (gui_is_active() && (tick != on->now || !rp_frontend_is_paused(ed_host(app)))) {
        ed_seek(app, tick);
    }
    gui_fill_rect(rect, GUI_WELL, 3);
    if (on->info.differs_from) {
        float from = x_of(on, on->info.differs_from);
        gui_fill_rect((gui_rect){from, y, on->left + on->width - from, height},
                      GUI_FADED(GUI_WARNING, 28), 0);
    }
    return rect;
}

// It gives the tick that begins with the world as the fault found it.
static bool find_fault(const ed_app *app, const track *on, int direction, uint64_t *tick) {
    const rp_listed_fault *fault;
    bool is_found = false;
    for (size_t i = 0; (fault = rp_host_fault_at(ed_host(app), i)); i++) {
        uint64_t at = fault->tick;
        if (direction < 0 ? at < on->now && (!is_found || at > *tick)
                          : at > on->now && (!is_found || at < *tick)) {
            *tick = at;
            is_found = true;
        }
    }
    return is_found;
}

static void show_fault_button(ed_app *app, const track *on, const char *name, const char *icon,
                              int direction) {
    uint64_t tick = 0;
    gui_begin_disabled(!find_fault(app, on, direction, &tick));
    if (ed_icon_button(app, name, icon, false)) {
        ed_seek(app, tick);
    }
    gui_end_disabled();
    gui_same_line(2);
}

static void show_transport(ed_app *app, const track *on) {
    bool is_paused = rp_frontend_is_paused(ed_host(app));
    if (ed_icon_button(app, "To the start", ICON_FIRST, false)) {
        ed_seek(app, on->info.first);
    }
    const ed_command commands[] = {ED_STEP_BACK, ED_PAUSE, ED_STEP};
    const char *icons[] = {ICON_STEP_BACK, is_paused ? ICON_PLAY : ICON_PAUSE, ICON_STEP};
    for (size_t i = 0; i < RP_COUNT(commands); i++) {
        gui_same_line(2);
        ed_command_button(app, commands[i], icons[i]);
    }
    gui_same_line(2);
    if (ed_icon_button(app, "To the end", ICON_LAST, false)) {
        ed_seek(app, on->info.last);
    }
    gui_same_line(gui_em() / 2);
    double tick = (double)on->now;
    app->widgets.row = "Tick";
    if (ed_edit_number(
            app, "number", &tick,
            (ed_number){(double)on->info.first, (double)on->info.last + 0.4, .is_whole = true},
            4.5f * gui_em())) {
        ed_seek(app, (uint64_t)tick);
    }
    gui_tooltip("The tick. Click to type one.");
    gui_same_line(gui_em() / 2);
    show_fault_button(app, on, "To the fault before", ICON_LEFT ICON_BUG, -1);
    show_fault_button(app, on, "To the fault after", ICON_BUG ICON_RIGHT, 1);
}

static void show_way_on(ed_app *app, const char *name, const char *icon, ed_command command,
                        const char *tip) {
    ed_flow(gui_text_width(name) + 2.5f * gui_em());
    gui_begin_disabled(command != ED_SAVE_RECORDING && !ed_is_in_the_past(app));
    if (ed_button(app, name, icon)) {
        ed_request(app, command);
    }
    gui_end_disabled();
    gui_tooltip(tip);
}

static void show_ways_on(ed_app *app, const track *on) {
    gui_space((rp_vec2){gui_em() / 3, 0});
    show_way_on(app, "Recorded input", ICON_PLAY, ED_FOLLOW, "Play on from here as it went (F8)");
    show_way_on(app, "New input", ICON_RECORD, ED_TAKE_OVER,
                "Play on from here yourself. It replaces what came after.");
    show_way_on(app, "Save…", ICON_SAVE, ED_SAVE_RECORDING, "Write the whole run as a recording");
    uint64_t changed = on->info.differs_from ? on->info.differs_from
                       : on->info.differs    ? on->now
                                             : 0;
    const char *note =
        changed ? ed_format(app, "Today's code plays otherwise from tick %" PRIu64, changed)
        : app->play.is_scanning
            ? ed_format(app, "Sampling, %d%%", rp_to_int(on->info.scanned * 100))
            : "";
    ed_flow(gui_text_width(note));
    gui_text(changed ? GUI_WARNING : GUI_DIM, note);
}

static void draw_marks(ed_app *app, const track *on, gui_rect rect) {
    static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 36000};
    double rate = app->editor->stage->project->config.tick_rate,
           span = (double)RP_MAX(on->info.last - on->info.first, 1) / rate;
    size_t step = 0;
    while (step + 1 < RP_COUNT(steps) && steps[step] / span * on->width < 4 * gui_em()) {
        step++;
    }
    uint64_t ticks = (uint64_t)(steps[step] * rate);
    for (uint64_t tick = (on->info.first + ticks - 1) / ticks * ticks; tick <= on->info.last;
         tick += ticks) {
        uint64_t seconds = (uint64_t)((double)tick / rate);
        float x = rp_floor(x_of(on, tick));
        gui_draw_line((rp_vec2){x, rect.y + 3}, (rp_vec2){x, rect.y + rect.height - 3}, GUI_LIT, 1);
        gui_draw_text((rp_vec2){x + 4, rect.y + 2},
                      x + 2.5f * gui_em() < rect.x + rect.width ? GUI_DIM : 0,
                      ed_format(app, "%" PRIu64 ":%02" PRIu64, seconds / 60, seconds % 60),
                      RP_MAX(rect.x + rect.width - x - 4, 1));
    }
}

static void show_ruler(ed_app *app, const track *on) {
    float em = gui_em(), rate = (float)app->editor->stage->project->config.tick_rate;
    rp_vec2 at = gui_cursor();
    gui_draw_text(
        (rp_vec2){at.x, at.y + 0.4f * em}, GUI_DIM,
        ed_format(app, "%.2f s of %.2f s", (float)on->now / rate, (float)on->info.last / rate),
        on->left - at.x - em);
    gui_rect rect = scrub(app, on, at.y, 1.8f * em);
    float now = x_of(on, on->now), bottom = rect.y + rect.height;
    ed_mark_point(app, "timeline", "first", (rp_vec2){on->left, bottom - em});
    ed_mark_point(app, "timeline", "last", (rp_vec2){on->left + on->width, bottom - em});
    draw_marks(app, on, rect);
    gui_fill_rect((gui_rect){on->left, bottom - 0.4f * em, on->width, em / 4}, GUI_LIT, 2);
    gui_fill_rect((gui_rect){on->left, bottom - 0.4f * em, now - on->left, em / 4}, GUI_ACCENT, 2);
    const rp_listed_fault *fault;
    for (size_t i = 0; (fault = rp_host_fault_at(ed_host(app), i)); i++) {
        float x = x_of(on, RP_MAX(RP_MIN(fault->tick, on->info.last), on->info.first));
        gui_fill_rect((gui_rect){x - 1.5f, rect.y, 3, rect.height}, GUI_DANGER, 0);
        gui_tooltip(rp_abs(gui_pointer().x - x) < em / 3 ? fault->notice : NULL);
    }
    gui_draw_line((rp_vec2){now, rect.y}, (rp_vec2){now, bottom}, GUI_TEXT, 2);
    gui_fill_circle((rp_vec2){now, bottom - 0.28f * em}, 0.36f * em, GUI_TEXT);
}

typedef struct column {
    float low[4], high[4];
    uint8_t parts;
    bool has_change;
} column;

static column measure(const track *on, const rp_sample *samples, uint64_t from, uint64_t to) {
    column result = {0};
    to = RP_MIN(to, on->info.last_known);
    for (uint64_t tick = from; tick <= to; tick += (to - from) / LOOKED_AT_IN_A_COLUMN + 1) {
        const rp_sample *sample = &samples[tick - on->info.first],
                        *first = &samples[from - on->info.first];
        result.has_change |= sample->is_known && first->is_known && sample->key != first->key;
        for (uint8_t part = 0; sample->is_known && part < sample->part_count; part++) {
            float value = rp_is_finite(sample->parts[part]) ? sample->parts[part] : 0;
            result.low[part] = result.parts ? RP_MIN(result.low[part], value) : value;
            result.high[part] = result.parts ? RP_MAX(result.high[part], value) : value;
        }
        result.parts = sample->is_known && sample->part_count ? sample->part_count : result.parts;
    }
    return result;
}

static void draw_bound(ed_app *app, rp_vec2 at, float value) {
    const char *text = ed_format(app, "%.4g", value);
    gui_fill_rect((gui_rect){at.x, at.y, gui_text_width(text) + 6, gui_em()},
                  GUI_FADED(GUI_WELL, 215), 3);
    gui_draw_text((rp_vec2){at.x + 3, at.y}, GUI_DIM, text, 0);
}

static void draw_plot(ed_app *app, const track *on, size_t watch, gui_rect rect) {
    static const gui_color colors[] = {GUI_AXIS_X, GUI_AXIS_Y, GUI_AXIS_Z, GUI_AXIS_W};
    const rp_sample *samples = rp_timeline_samples(ed_host(app), watch);
    uint64_t span = on->info.last - on->info.first;
    size_t count = (size_t)RP_MIN((uint64_t)on->width / 2, span);
    column *columns = rp_arena_zeroed(&app->arena, count + 1, sizeof *columns);
    float low = 1e38f, high = -1e38f;
    for (size_t i = 0; columns && i < count; i++) {
        columns[i] = measure(on, samples, on->info.first + span * i / count,
                             on->info.first + span * (i + 1) / count);
        for (uint8_t part = 0; part < columns[i].parts; part++) {
            low = RP_MIN(low, columns[i].low[part]);
            high = RP_MAX(high, columns[i].high[part]);
        }
    }
    float top = rect.y + 4, height = rect.height - 8, width = on->width / (float)RP_MAX(count, 1);
    for (size_t i = 0; columns && i < count; i++) {
        float x = on->left + (float)i * width;
        if (columns[i].parts == 0 && columns[i].has_change) {
            gui_fill_rect((gui_rect){x + width - 2, top, 2, height}, GUI_ACCENT, 0);
        }
        for (uint8_t part = 0; part < columns[i].parts; part++) {
            float from = high > low ? (high - columns[i].high[part]) / (high - low) : 0.5f;
            float to = high > low ? (high - columns[i].low[part]) / (high - low) : 0.5f;
            gui_fill_rect(
                (gui_rect){x, top + from * height - 0.75f, width, (to - from) * height + 1.5f},
                columns[i].parts > 1 ? colors[part] : GUI_ACCENT, 0);
        }
    }
    if (high > low) {
        draw_bound(app, (rp_vec2){rect.x, rect.y}, high);
        draw_bound(app, (rp_vec2){rect.x, rect.y + rect.height - gui_em()}, low);
    }
}

static const char *present_value(ed_app *app, rp_entity actor, const char *text) {
    rp_path path;
    rp_path_problem problem;
    rp_variant value;
    char spelt[120];
    if (rp_path_resolve(ed_world(app), text, &path, &problem) != RP_OK ||
        rp_path_read(ed_world(app), actor, &path, &value, &problem) != RP_OK) {
        return "not there";
    }
    const char *parts = "";
    for (uint32_t i = 0; value.kind == RP_VARIANT_VECTOR && i < value.length; i++) {
        parts = ed_format(app, "%s%s%.4g", parts, i ? ", " : "", value.as_parts[i]);
    }
    return value.kind == RP_VARIANT_NUMBER ? ed_format(app, "%.6g", value.as_number)
           : parts[0]
               ? parts
               : ed_format(app, "%s", rp_variant_spell(ed_world(app), value, spelt, sizeof spelt));
}

// Returns whether it is to go.
static bool show_watch(ed_app *app, const track *on, size_t watch, float height) {
    const rp_watch_target *target = rp_timeline_watch_at(ed_host(app), watch);
    rp_entity actor = target->uid ? rp_actor_find_uid(ed_world(app), target->uid) : (rp_entity){0};
    rp_vec2 at = gui_cursor();
    float em = gui_em(), room = on->left - at.x - em;
    gui_draw_text(at, GUI_DIM, target->path, room);
    gui_draw_text((rp_vec2){at.x, at.y + 1.1f * em}, GUI_TEXT,
                  present_value(app, actor, target->path), room);
    gui_set_cursor((rp_vec2){at.x, at.y + height - gui_row_height()});
    gui_push_id(watch + 1);
    for (int direction = -1; direction <= 1; direction += 2) {
        if (ed_icon_button(app, direction < 0 ? "To its last change" : "To its next change",
                           direction < 0 ? ICON_LEFT : ICON_RIGHT, false)) {
            ed_seek_change(app, watch, direction);
        }
        gui_same_line(2);
    }
    bool goes = ed_icon_button(app, "Remove the plot", "×", false);
    gui_rect last = gui_last_rect();
    float x = last.x + last.width + em / 3;
    gui_draw_text((rp_vec2){x, last.y + em / 5}, GUI_DIM, ed_name_of(app, actor),
                  RP_MAX(at.x + room - x, 1));
    gui_rect rect = scrub(app, on, at.y, height);
    gui_pop_id();
    ed_mark(app, "plot", target->path);
    draw_plot(app, on, watch, rect);
    gui_draw_line((rp_vec2){x_of(on, on->now), rect.y},
                  (rp_vec2){x_of(on, on->now), rect.y + rect.height}, GUI_TEXT, 1);
    return goes;
}

void ed_show_timeline(ed_app *app) {
    rp_host *host = ed_host(app);
    if (!host) {
        if (ed_button(app, "Open recording…", ICON_FOLDER)) {
            ed_request(app, ED_OPEN_RECORDING);
        }
        ed_placeholder(
            "Play is always recorded. Press Play, and then drag here to go back to any tick.");
        return;
    }
    float labels = rp_floor(RP_MIN(13 * gui_em(), gui_room().x / 3));
    track on = {rp_timeline_describe(host),
                app->play.is_seeking ? app->play.target : rp_host_tick(host),
                gui_cursor().x + labels, RP_MAX(gui_room().x - labels - 1.4f * gui_em(), 8)};
    on.now = RP_MAX(RP_MIN(on.now, on.info.last), on.info.first);
    show_transport(app, &on);
    show_ways_on(app, &on);
    show_ruler(app, &on);
    gui_begin_scroller("plots", (rp_vec2){0}, false);
    size_t count = 0;
    while (rp_timeline_watch_at(host, count)) {
        count++;
    }
    float height = rp_floor(rp_clamp(gui_room().y / (float)RP_MAX(count, 1) - gui_em() / 4,
                                     2.3f * gui_em() + gui_row_height(), 10 * gui_em()));
    for (size_t i = 0; rp_timeline_watch_at(host, i); i++) {
        if (show_watch(app, &on, i, height)) {
            rp_timeline_unwatch(host, i);
        }
    }
    if (count == 0) {
        ed_placeholder(
            "Press " ICON_CHART
            " beside a field in the inspector to plot it, and to jump to where it changes.");
    }
    gui_end_scroller();
}
