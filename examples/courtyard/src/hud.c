// Everything drawn over the picture. Lengths are in canvas units: the picture is 720 high.
#include "courtyard.h"

static const rp_color white = {1, 1, 1, 1};
static const rp_color muted = {0.78f, 0.82f, 0.92f, 1};
static const rp_color orange = {1, 0.55f, 0.18f, 1};
static const rp_color ink = {0.09f, 0.10f, 0.20f, 0.72f};
static const rp_color faint = {1, 1, 1, 0.22f};
static const rp_color rewind_tint = {0.25f, 0.45f, 1, 0.22f};

// Both of these centre a thing on a point, given from an anchor.

static rp_text_style label(rp_anchor anchor, float x, float y, float size, rp_color color) {
    return (rp_text_style){anchor, {x, y}, RP_ANCHOR_CENTER, size, color, .shadow = false};
}

static void panel(rp_canvas *canvas, rp_anchor anchor, float x, float y, rp_vec2 size,
                  rp_color color) {
    float radius = rp_min(16, size.y / 2);
    rp_canvas_rectangle(canvas,
                        (rp_rectangle){anchor, {x, y}, RP_ANCHOR_CENTER, size, radius, color});
}

#define Popup_FIELDS(F) \
    F(vec3, position, {0, 0, 0}) \
    F(i32, points, 0) \
    F(bool, is_golden, false) \
    F(f32, age, 0, .unit = "s")
RP_COMPONENT(Popup);

static const float popup_seconds = 1.2f;
static const float popup_merge_seconds = 0.6f;
static const float popup_merge_distance = 3;

void hud_show_points(rp_world *world, rp_vec3 position, int32_t points, bool is_golden) {
    // One growing number reads better than a heap of small ones.
    rp_iterator it = RP_EACH(world, RP_WRITE(Popup));
    while (rp_iterator_next(&it)) {
        Popup *popups = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            if (popups[i].age < popup_merge_seconds &&
                rp_vec3_distance(popups[i].position, position) < popup_merge_distance) {
                popups[i].points += points;
                popups[i].is_golden |= is_golden;
                return;
            }
        }
    }
    RP_SPAWN(world,
             RP_VALUE(Popup, .position = position, .points = points, .is_golden = is_golden));
}

static void popup_update(rp_context *cx, Popup *self) {
    self->age += cx->dt;
    if (self->age >= popup_seconds) {
        rp_entity_despawn(cx->world, cx->entity);
    }
}

static void popup_frame(rp_frame_context *cx, const Popup *self) {
    rp_vec2 at;
    if (rp_canvas_project(cx->canvas, self->position, &at)) {
        float size = rp_min(22 + 0.7f * rp_sqrt((float)self->points), 46);
        rp_text_style style = label(RP_ANCHOR_TOP_LEFT, at.x, at.y - 60 * self->age, size,
                                    self->is_golden ? GOLD : white);
        style.color.a = rp_clamp(4 * (popup_seconds - self->age), 0, 1);
        style.shadow = true;
        rp_canvas_format(cx->canvas, style, "+%d", self->points);
    }
}

RP_BEHAVIOUR(Popup, .update = popup_update, .frame = popup_frame);

#define Hud_FIELDS(F) F(f32, hurry_seconds, 10, .unit = "s", .doc = "The clock turns orange")
RP_COMPONENT(Hud);

static void draw_score(rp_canvas *canvas, const Round *round) {
    const rp_anchor corner = RP_ANCHOR_TOP_LEFT;
    panel(canvas, corner, 120, 60, (rp_vec2){200, 84}, ink);
    rp_canvas_text(canvas, label(corner, 120, 37, 19, muted), "SCORE");
    rp_canvas_format(canvas, label(corner, 120, 72, 46, white), "%d", round->score);
    if (round_combo(round) > 1) {
        panel(canvas, corner, 120, 140, (rp_vec2){200, 58}, orange);
        rp_canvas_format(canvas, label(corner, 120, 135, 31, white), "COMBO ×%d",
                         round_combo(round));
        panel(canvas, corner, 120, 157, (rp_vec2){164 * round->chain_left / CHAIN_SECONDS, 6},
              white);
    }
}

static void draw_clock(rp_canvas *canvas, const Hud *self, const Round *round) {
    bool hurry = round->time_left <= self->hurry_seconds;
    float pulse = hurry ? 12 * rp_mod(round->time_left, 1) : 0;
    panel(canvas, RP_ANCHOR_TOP, 0, 50, (rp_vec2){116, 64}, ink);
    rp_canvas_format(canvas, label(RP_ANCHOR_TOP, 0, 50, 50 + pulse, hurry ? orange : white), "%d",
                     rp_to_int(rp_ceil(round->time_left)));
}

static void draw_wave(rp_canvas *canvas, const Round *round, int32_t towers) {
    const rp_anchor corner = RP_ANCHOR_TOP_RIGHT;
    panel(canvas, corner, -120, 60, (rp_vec2){200, 84}, ink);
    rp_canvas_format(canvas, label(corner, -120, 37, 19, muted), "WAVE %d", round->wave);
    for (int32_t i = 0; i < towers; i++) {
        float x = -120 + 170 * (((float)i + 0.5f) / (float)towers - 0.5f);
        panel(canvas, corner, x, 72, (rp_vec2){22, 22}, i < round->crowns ? GOLD : faint);
    }
}

static void draw_controls(rp_canvas *canvas, float charge) {
    static const char *const rows[][2] = {
        {"Aim", "mouse, arrows or WASD"},
        {"Throw", "hold Space or click, let go"},
        {"Rewind", "hold R"},
    };
    const rp_anchor corner = RP_ANCHOR_BOTTOM_RIGHT;
    panel(canvas, corner, -215, -70, (rp_vec2){390, 104}, ink);
    for (size_t i = 0; i < RP_COUNT(rows); i++) {
        rp_text_style style = label(corner, -392, -98 + 28 * (float)i, 21, GOLD);
        style.align = RP_ANCHOR_LEFT;
        rp_canvas_text(canvas, style, rows[i][0]);
        style.offset.x += 90;
        style.color = white;
        rp_canvas_text(canvas, style, rows[i][1]);
    }
    if (charge > 0) {
        panel(canvas, RP_ANCHOR_BOTTOM, 0, -32, (rp_vec2){252, 28}, ink);
        panel(canvas, RP_ANCHOR_BOTTOM, 0, -32, (rp_vec2){rp_lerp(16, 240, charge), 16},
              color_mix(white, orange, charge));
    }
}

static void draw_result(rp_canvas *canvas, const Round *round) {
    const rp_anchor centre = RP_ANCHOR_CENTER;
    panel(canvas, centre, 0, 0, (rp_vec2){560, 330}, ink);
    rp_canvas_text(canvas, label(centre, 0, -120, 40, white), "TIME'S UP");
    rp_canvas_format(canvas, label(centre, 0, -42, 104, GOLD), "%d", round->score);
    rp_canvas_format(canvas, label(centre, 0, 32, 25, muted), "Wave %d  ·  Blocks toppled: %d",
                     round->wave, round->toppled);
    if (round->score > round->best) {
        rp_canvas_text(canvas, label(centre, 0, 66, 25, orange), "Your best yet");
    } else {
        rp_canvas_format(canvas, label(centre, 0, 66, 25, muted), "Best: %d", round->best);
    }
    rp_canvas_text(canvas, label(centre, 0, 122, 28, white), "Press Enter to play again");
}

static void draw_banner(rp_canvas *canvas, const char *title, const char *line) {
    panel(canvas, RP_ANCHOR_TOP, 0, 60, (rp_vec2){520, 84}, ink);
    rp_canvas_text(canvas, label(RP_ANCHOR_TOP, 0, 47, 36, GOLD), title);
    rp_canvas_text(canvas, label(RP_ANCHOR_TOP, 0, 81, 21, white), line);
}

static void draw_news(rp_frame_context *cx, const Round *round) {
    rp_text_style title = label(RP_ANCHOR_CENTER, 0, -190, 60, white);
    title.shadow = true;
    if (cx->rewinding) {
        rp_rectangle veil = {.size = rp_canvas_size(cx->canvas), .color = rewind_tint};
        rp_canvas_rectangle(cx->canvas, veil);
        rp_canvas_text(cx->canvas, title, "◀◀ REWIND");
    } else if (round->phase == PHASE_OVER) {
        draw_result(cx->canvas, round);
    } else if (round->wave_bonus > 0) {
        rp_canvas_format(cx->canvas, title, "Cleared! +%d", round->wave_bonus);
    }
}

static void hud_frame(rp_frame_context *cx, const Hud *self) {
    const Round *round = RP_GET_RESOURCE(cx->world, Round);
    draw_news(cx, round);
    draw_score(cx->canvas, round);
    if (round->phase == PHASE_READY) {
        draw_banner(cx->canvas, "Topple every golden crown",
                    "The clock starts with your first throw");
    } else {
        draw_clock(cx->canvas, self, round);
    }
    draw_wave(cx->canvas, round, towers_count(cx->world));
    draw_controls(cx->canvas, RP_GET_RESOURCE(cx->world, Aim)->charge);
}

// It goes last, to lie over the popups.
RP_BEHAVIOUR(Hud, .frame = hud_frame, .priority = -1);
