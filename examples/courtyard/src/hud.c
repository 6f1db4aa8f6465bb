// Everything drawn over the picture. Lengths are in canvas units: the picture is 720 high.
#include "courtyard.h"

static const rp_color white = {1, 1, 1, 1};
static const rp_color muted = {0.78f, 0.82f, 0.92f, 1};
static const rp_color orange = {1, 0.55f, 0.18f, 1};
static const rp_color ink = {0.09f, 0.10f, 0.20f, 0.72f};
static const rp_color faint = {1, 1, 1, 0.22f};
static const rp_color rewind_tint = {0.25f, 0.45f, 1, 0.22f};

// Only the picture needs these, so no hash has them and frame hooks may write them.
#define Hud_FIELDS(F) \
    F(vec2, score, {0, 0}, .doc = "A spring") F(f32, help_gone, 0, .range = {0, 1})
RP_RESOURCE(Hud, .presentation = true);

// Both of these centre a thing on a point, given from an anchor.

static rp_text_style label(rp_anchor anchor, float x, float y, float size, rp_color color) {
    return (rp_text_style){.anchor = anchor,
                           .offset = {x, y},
                           .align = RP_ANCHOR_CENTER,
                           .size = size,
                           .color = color};
}

static void panel(rp_canvas *canvas, rp_anchor anchor, float x, float y, rp_vec2 size,
                  rp_color color) {
    float radius = rp_min(16, size.y / 2);
    rp_canvas_rectangle(
        canvas, (rp_rectangle){anchor, {x, y}, RP_ANCHOR_CENTER, size, radius, .color = color});
}

// Floats over a tower while it falls. One growing number reads better than a heap of small ones.
#define Tally_FIELDS(F) \
    F(i32, points, 0) \
    F(f32, height, 0, .unit = "m", .doc = "Of the highest block that it counts") \
    F(bool, is_golden, false) \
    F(f32, age, 0, .unit = "s", .doc = "Since the last block")
RP_COMPONENT(Tally);

static const float tally_seconds = 1.1f;

void hud_tally(rp_world *world, const Toppled *block, int32_t points) {
    Tally *tally = RP_ADD(world, block->tower, Tally); // One that is already there is kept.
    if (tally) {
        tally->points += points;
        tally->height = rp_max(tally->height, block->height);
        tally->is_golden |= block->is_golden;
        tally->age = 0;
    }
}

static void tally_update(rp_context *cx, Tally *self) {
    self->age += cx->dt;
    if (self->age >= tally_seconds) {
        RP_REMOVE(cx->world, cx->entity, Tally);
    }
}

static void tally_frame(rp_frame_context *cx, const Tally *self) {
    rp_vec3 point = position_of(cx->world, cx->entity);
    point.y = rp_min(self->height + 1.5f, 7) + self->age * self->age;
    float pop = rp_max(0, 8 - 60 * self->age);
    rp_text_style style = {
        .align = RP_ANCHOR_CENTER,
        .size = rp_min(26 + 0.5f * rp_sqrt((float)self->points), 52) + pop,
        .color = self->is_golden ? GOLD : white,
        .shadow = true,
    };
    style.color.a = rp_min(1, 4 * (tally_seconds - self->age));
    if (rp_canvas_project(cx->canvas, point, &style.offset)) {
        style.color.a *= rp_run_hud_opacity(cx);
        rp_canvas_format(cx->canvas, style, "+%d", self->points);
    }
}

RP_BEHAVIOUR(Tally, .update = tally_update, .frame = tally_frame);

void hud_caption(rp_frame_context *cx, float lift, const char *text) {
    rp_vec3 point = moved(position_of(cx->world, cx->entity), rp_vec3_make(0, 1, 0), lift);
    rp_cast sight = {.origin = position_of(cx->world, rp_actor_find(cx->world, "camera")),
                     .ignore = cx->entity};
    sight.direction = rp_vec3_subtract(point, sight.origin);
    sight.distance = rp_vec3_length(sight.direction);
    rp_text_style style = {
        .align = RP_ANCHOR_CENTER, .size = rp_clamp(300 / sight.distance, 17, 30), .shadow = true};
    if (rp_run_hud_opacity(cx) > 0 && !rp_physics_cast(cx->world, &sight, NULL) &&
        rp_canvas_project(cx->canvas, point, &style.offset)) {
        rp_canvas_text(cx->canvas, style, text);
    }
}

static void draw_score(rp_canvas *canvas, const Round *round, float shown, float chain_left) {
    const rp_anchor corner = RP_ANCHOR_TOP_LEFT;
    panel(canvas, corner, 120, 60, (rp_vec2){200, 84}, ink);
    rp_canvas_text(canvas, label(corner, 120, 37, 19, muted), "SCORE");
    rp_canvas_format(canvas, label(corner, 120, 72, 46, white), "%d", rp_to_int(shown + 0.5f));
    if (round_combo(round) > 1) {
        panel(canvas, corner, 120, 140, (rp_vec2){200, 58}, orange);
        rp_canvas_format(canvas, label(corner, 120, 135, 31, white), "COMBO ×%d",
                         round_combo(round));
        panel(canvas, corner, 120, 157, (rp_vec2){164 * chain_left / CHAIN_SECONDS, 6}, white);
    }
}

static void draw_clock(rp_canvas *canvas, const Round *round) {
    bool hurry = round->time_left <= HURRY_SECONDS;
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

static void draw_cannon(rp_canvas *canvas, const Cannon *cannon) {
    panel(canvas, RP_ANCHOR_CENTER, 0, 0, (rp_vec2){14, 14}, ink);
    panel(canvas, RP_ANCHOR_CENTER, 0, 0, (rp_vec2){8, 8}, cannon->is_on_target ? orange : white);
    const rp_anchor corner = RP_ANCHOR_BOTTOM_LEFT;
    panel(canvas, corner, 120, -60, (rp_vec2){200, 84}, ink);
    rp_canvas_text(canvas, label(corner, 120, -83, 19, cannon->balls > 0 ? muted : orange),
                   cannon->balls > 0 ? "CANNON" : "RELOAD OR KICK");
    for (int32_t i = 0; i < cannon->capacity; i++) {
        float x = 120 + 170 * (((float)i + 0.5f) / (float)cannon->capacity - 0.5f);
        panel(canvas, corner, x, -48, (rp_vec2){20, 20}, i < cannon->balls ? white : faint);
    }
}

static void draw_controls(rp_canvas *canvas) {
    static const char *const rows[][2] = {
        {"Run", "WASD"},        {"Look", "mouse or arrows"},  {"Jump", "Space, twice"},
        {"Fire", "click or F"}, {"Kick", "right click or E"}, {"Rewind", "hold R"},
    };
    const rp_anchor corner = RP_ANCHOR_BOTTOM_RIGHT;
    panel(canvas, corner, -148, -96, (rp_vec2){256, 156}, ink);
    for (size_t i = 0; i < RP_COUNT(rows); i++) {
        rp_text_style style = label(corner, -262, -153 + 23 * (float)i, 18, GOLD);
        style.align = RP_ANCHOR_LEFT;
        rp_canvas_text(canvas, style, rows[i][0]);
        style.offset.x += 78;
        style.color = white;
        rp_canvas_text(canvas, style, rows[i][1]);
    }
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
    } else if (round->wave_bonus > 0) {
        rp_canvas_format(cx->canvas, title, "Cleared! +%d", round->wave_bonus);
    }
}

void hud_draw(rp_frame_context *cx) {
    const Round *round = RP_GET_RESOURCE(cx->world, Round);
    const Cannon *cannon = RP_GET(cx->world, rp_actor_find(cx->world, "knight"), Cannon);
    Hud *hud = RP_EDIT_RESOURCE(cx->world, Hud);
    hud->score = rp_spring_step(cx, hud->score, (float)round->score, (rp_spring_style){0});
    hud->help_gone = rp_transition_step(cx, hud->help_gone, round->phase != PHASE_READY, 1.5f);

    rp_canvas_push_opacity(cx->canvas, rp_run_hud_opacity(cx));
    if (cannon) {
        draw_cannon(cx->canvas, cannon);
    }
    draw_news(cx, round);
    draw_score(cx->canvas, round, hud->score.x, rp_timer_left(cx->world, round->chain_timer));
    if (round->phase == PHASE_READY) {
        draw_banner(cx->canvas, "Topple every golden crown",
                    "The clock starts when the first block falls");
    } else {
        draw_clock(cx->canvas, round);
    }
    draw_wave(cx->canvas, round, towers_count(cx->world));
    rp_canvas_push_opacity(cx->canvas, 1 - hud->help_gone);
    draw_controls(cx->canvas);
    rp_canvas_pop_opacity(cx->canvas);
    rp_canvas_pop_opacity(cx->canvas);
}
