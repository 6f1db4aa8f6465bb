// Everything drawn over the picture. Lengths are in canvas units: the picture is 720 high.
#include "swarm.h"

static const rp_color white = {1, 1, 1, 1};
static const rp_color muted = {0.72f, 0.76f, 0.9f, 1};
static const rp_color gold = {1, 0.85f, 0.44f, 1};
static const rp_color green = {0.2f, 1, 0.62f, 1};
static const rp_color red = {1, 0.3f, 0.36f, 1};
static const rp_color ink = {0.04f, 0.05f, 0.12f, 0.86f};

static const struct {
    const char *name, *effect;
} upgrades[UPGRADE_COUNT] = {
    [UPGRADE_BOLTS] = {"Bolts", "Two more\nin every volley"},
    [UPGRADE_BLADES] = {"Blades", "One more\nin the ring"},
    [UPGRADE_NOVA] = {"Nova", "The burst\nreaches further"},
    [UPGRADE_POWER] = {"Power", "Every weapon\nhits harder"},
    [UPGRADE_HASTE] = {"Haste", "Run and\nreload faster"},
    [UPGRADE_MAGNET] = {"Magnet", "Gems come\nfrom further off"},
    [UPGRADE_HEART] = {"Heart", "More health,\nand all of it back"},
};

// Both of these centre a thing on a point, given from an anchor.

static rp_text_style label(rp_anchor anchor, float x, float y, float size, rp_color color) {
    return (rp_text_style){anchor, {x, y}, RP_ANCHOR_CENTER, size, color, .shadow = true};
}

static void panel(rp_canvas *canvas, rp_anchor anchor, float x, float y, rp_vec2 size,
                  rp_color color) {
    float radius = rp_min(16, size.y / 2);
    rp_canvas_rectangle(
        canvas, (rp_rectangle){anchor, {x, y}, RP_ANCHOR_CENTER, size, radius, .color = color});
}

static void bar(rp_canvas *canvas, rp_anchor anchor, rp_vec2 at, rp_vec2 size, float share,
                rp_color color) {
    float width = size.x * rp_clamp(share, 0, 1);
    panel(canvas, anchor, at.x, at.y, (rp_vec2){size.x + 6, size.y + 6}, ink);
    panel(canvas, anchor, at.x + (width - size.x) / 2, at.y, (rp_vec2){width, size.y}, color);
}

static void tint(rp_canvas *canvas, rp_color color) {
    rp_canvas_rectangle(canvas, (rp_rectangle){.size = rp_canvas_size(canvas), .color = color});
}

static void draw_status(rp_frame_context *cx, const Run *run) {
    rp_canvas *canvas = cx->canvas;
    int seconds = (int)run->seconds;
    panel(canvas, RP_ANCHOR_TOP, 0, 46, (rp_vec2){620, 68}, ink);
    rp_canvas_format(canvas, label(RP_ANCHOR_TOP, -210, 38, 24, green), "Level %d", run->level);
    rp_canvas_format(canvas, label(RP_ANCHOR_TOP, 0, 37, 36, white), "%d:%02d", seconds / 60,
                     seconds % 60);
    rp_canvas_format(canvas, label(RP_ANCHOR_TOP, 200, 38, 24, gold), "%d slain", run->kills);
    panel(canvas, RP_ANCHOR_TOP, 0, 65, (rp_vec2){584, 8}, (rp_color){1, 1, 1, 0.15f});
    float share = rp_min((float)run->gems / (float)gems_for_next_level(run), 1);
    panel(canvas, RP_ANCHOR_TOP, 292 * (share - 1), 65, (rp_vec2){584 * share, 8}, green);

    const Hero *hero = RP_GET(cx->world, run->hero, Hero);
    if (hero) {
        bar(canvas, RP_ANCHOR_BOTTOM, (rp_vec2){0, -34}, (rp_vec2){3 * hero->full_health, 22},
            hero->health / hero->full_health, red);
        rp_canvas_format(canvas, label(RP_ANCHOR_BOTTOM, 0, -34, 20, white), "%.0f",
                         (double)rp_ceil(hero->health));
    }
    panel(canvas, RP_ANCHOR_BOTTOM_RIGHT, -110, -34, (rp_vec2){184, 32}, ink);
    rp_canvas_format(canvas, label(RP_ANCHOR_BOTTOM_RIGHT, -110, -34, 20, muted), "%u mites",
                     run->mites);
}

static void draw_offers(rp_canvas *canvas, const Run *run) {
    rp_canvas_format(canvas, label(RP_ANCHOR_CENTER, 0, -190, 64, green), "Level %d", run->level);
    for (int i = 0; i < OFFERS; i++) {
        int32_t upgrade = rp_mod_int(run->offers[i], UPGRADE_COUNT);
        float x = 270 * (float)(i - 1);
        panel(canvas, RP_ANCHOR_CENTER, x, 170, (rp_vec2){250, 190}, ink);
        rp_canvas_format(canvas, label(RP_ANCHOR_CENTER, x, 112, 34, gold), "%s %d",
                         upgrades[upgrade].name, run->ranks[upgrade] + 1);
        rp_canvas_text(canvas, label(RP_ANCHOR_CENTER, x, 170, 23, white),
                       upgrades[upgrade].effect);
        rp_canvas_format(canvas, label(RP_ANCHOR_CENTER, x, 232, 22, muted), "Press %d", i + 1);
    }
}

static void draw_ending(rp_frame_context *cx, const Run *run) {
    rp_canvas *canvas = cx->canvas;
    panel(canvas, RP_ANCHOR_CENTER, 0, 0, (rp_vec2){620, 220}, ink);
    rp_canvas_text(canvas, label(RP_ANCHOR_CENTER, 0, -56, 64, red), "Overrun");
    rp_canvas_format(canvas, label(RP_ANCHOR_CENTER, 0, 12, 28, gold), "%d slain. Best: %d",
                     run->kills, RP_GET_RESOURCE(cx->world, Record)->kills);
    rp_canvas_text(canvas, label(RP_ANCHOR_CENTER, 0, 68, 22, muted),
                   "Hold R to take it back, or press Enter");
}

void hud_frame(rp_frame_context *cx) {
    const Run *run = RP_GET_RESOURCE(cx->world, Run);
    const Hero *hero = RP_GET(cx->world, run->hero, Hero);
    if (cx->rewinding) {
        tint(cx->canvas, (rp_color){0.25f, 0.45f, 1, 0.2f});
    } else if (hero && hero->pain > 0) {
        tint(cx->canvas, (rp_color){1, 0.1f, 0.1f, 0.16f * hero->pain});
    }
    draw_status(cx, run);
    if (run->stage == STAGE_CHOOSING) {
        draw_offers(cx->canvas, run);
    } else if (run->stage == STAGE_OVER) {
        draw_ending(cx, run);
    } else if (run->seconds < 6) {
        panel(cx->canvas, RP_ANCHOR_BOTTOM, 0, -110, (rp_vec2){700, 44}, ink);
        rp_canvas_text(cx->canvas, label(RP_ANCHOR_BOTTOM, 0, -110, 22, white),
                       "WASD moves    Space looks around    R rewinds");
    }
}
