// The canvas and menus, as pixels.
#include "present/desk.h"
#include "render/studio.h"
#include "reprise/diagnostics.h"

#define SHEET "asset://./sheet"

// A unit is a quarter of a pixel here.
#define PIXELS(x, y) \
    { 4.0f * (x), 4.0f * (y) }

static desk desk_in(test *t, studio *s, void (*game)(desk *, rp_frame_context *)) {
    desk d = desk_on(t, s->stage, game);
    d.publish = s->publish;
    return d;
}

static void draw(studio *s, desk *d, const char *name) {
    frames(d, 1);
    assert_ok(rp_renderer_draw(s->window.renderer, d->frame, RP_EFFORT_FULL));
    rp_renderer_read(s->window.renderer, (uint8_t *)s->pixels);
    keep_picture(s, name);
}

static void close_both(studio *s, desk *d) {
    rp_ui_destroy(d->ui);
    close_studio(s);
}

static void black(rp_frame_context *cx) {
    rp_canvas_rectangle(cx->canvas, (rp_rectangle){.size = {2000, 1000}, .color = {0, 0, 0, 1}});
}

/// The box of the pixels with much red, among some rows: left, top, right and bottom.
static rp_vec4 ink(const studio *s, int top, int bottom) {
    rp_vec4 box = {WIDTH, HEIGHT, 0, 0};
    for (int y = top; y < bottom; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (s->pixels[y][x].r > 100) {
                box = (rp_vec4){RP_MIN(box.x, (float)x), RP_MIN(box.y, (float)y),
                                RP_MAX(box.z, (float)x + 1), (float)y + 1};
            }
        }
    }
    return box;
}

static void shapes(desk *d, rp_frame_context *cx) {
    rp_canvas *canvas = cx->canvas;
    rp_color white = {1, 1, 1, 1};
    black(cx);
    rp_canvas_rectangle(canvas, (rp_rectangle){.offset = PIXELS(10, 10),
                                               .size = PIXELS(40, 40),
                                               .radius = 80,
                                               .color = {1, 0, 0, 1}});
    rp_canvas_rectangle(canvas, (rp_rectangle){.offset = PIXELS(60, 10),
                                               .size = PIXELS(40, 40),
                                               .outline = 16,
                                               .color = white});
    rp_canvas_rectangle(
        canvas, (rp_rectangle){
                    .offset = PIXELS(120, 10), .size = PIXELS(40, 40), .blur = 64, .color = white});
    rp_canvas_push_opacity(canvas, 0.5f);
    rp_canvas_push_opacity(canvas, 0.5f);
    rp_canvas_rectangle(
        canvas, (rp_rectangle){.offset = PIXELS(180, 10), .size = PIXELS(20, 40), .color = white});
    rp_canvas_pop_opacity(canvas);
    rp_canvas_rectangle(
        canvas, (rp_rectangle){.offset = PIXELS(200, 10), .size = PIXELS(20, 40), .color = white});
    rp_canvas_pop_opacity(canvas);
    rp_text_style style = {.anchor = RP_ANCHOR_BOTTOM, .size = 160, .width = 500};
    rp_canvas_text(canvas, style, "HHH HH");
    d->number = rp_canvas_measure(canvas, style, "HHH HH").x / 4;
}

TEST(shapes_and_wrapped_text_cover_what_they_should) {
    studio *s = open_studio(t);
    desk d = desk_in(t, s, shapes);
    draw(s, &d, "canvas_shapes");
    assert_color(s->pixels[30][30], 255, 0, 0, 1);
    assert_color(s->pixels[13][13], 0, 0, 0, 1);
    assert_color(s->pixels[30][62], 255, 255, 255, 1);
    assert_color(s->pixels[30][66], 0, 0, 0, 1);
    assert_color(s->pixels[30][120], 139, 139, 139, 6);
    assert_color(s->pixels[30][190], 64, 64, 64, 2);
    assert_color(s->pixels[30][210], 128, 128, 128, 2);
    // An H is 25 pixels high, and stands 3 in from each side and 8 above the bottom of its line.
    rp_vec4 first = ink(s, 70, 140), second = ink(s, 140, HEIGHT);
    assert_true(fabsf(first.z - first.x - (d.number - 6)) <= 1.5f &&
                fabsf(first.x + first.z - WIDTH) <= 1);
    assert_true(fabsf(second.z - second.x - (d.number * 2 / 3 - 6)) <= 1.5f);
    assert_true(fabsf(second.y - 147) <= 1 && fabsf(second.w - 172) <= 1);
    close_both(s, &d);
}

static void images(desk *d, rp_frame_context *cx) {
    (void)d;
    black(cx);
    const rp_image all[] = {
        {SHEET, .offset = PIXELS(0, 0), .size = PIXELS(0, 32), .is_pixelated = true},
        {SHEET, .offset = PIXELS(70, 0), .size = PIXELS(32, 32), .region = {48, 0, 48, 48}},
        {SHEET, .offset = PIXELS(110, 0), .size = PIXELS(32, 32), .region = {48, 0, 0, 0},
         .tint = {1, 0.5f, 1, 0.5f}},
        {SHEET, .offset = PIXELS(0, 50), .size = PIXELS(200, 100), .region = {0, 0, 48, 48},
         .border = {16, 16, 16, 16}},
        {"asset://./missing", .offset = PIXELS(220, 50), .size = PIXELS(64, 64),
         .region = {9, 9, 1, 1}},
    };
    for (size_t i = 0; i < RP_COUNT(all); i++) {
        rp_canvas_image(cx->canvas, all[i]);
    }
}

TEST(images_have_regions_tints_slices_and_a_stand_in) {
    // On the left, red with a blue middle and a clear corner. On the right, green.
    pixel sheet[48][96];
    for (int i = 0; i < 48 * 96; i++) {
        int x = i % 96, y = i / 96, ninth = x / 16 + y / 16 * 3;
        sheet[y][x] = x >= 48      ? (pixel){0, 200, 0, 255}
                      : ninth == 4 ? (pixel){0, 0, 200, 255}
                                   : (pixel){200, 0, 0, ninth == 8 ? 0 : 255};
    }
    studio *s = open_studio(t);
    assert_ok(rp_assets_add(
        s->assets, SHEET,
        &(rp_asset_data){.kind = RP_ASSET_TEXTURE, .texture = {96, 48, RP_PIXELS_RGBA8, sheet}}));
    desk d = desk_in(t, s, images);
    draw(s, &d, "canvas_images");
    take_diagnostic(t, RP_CODE_MISSING_ASSET);
    assert_color(s->pixels[16][16], 0, 0, 200, 2);
    assert_color(s->pixels[28][28], 0, 0, 0, 2);
    assert_color(s->pixels[16][63], 0, 200, 0, 2);
    assert_color(s->pixels[16][64], 0, 0, 0, 2);
    assert_color(s->pixels[4][70], 0, 200, 0, 2);
    assert_color(s->pixels[16][126], 0, 50, 0, 2);
    assert_color(s->pixels[100][2], 200, 0, 0, 2);
    assert_color(s->pixels[56][6], 0, 0, 200, 2);
    assert_color(s->pixels[148][198], 0, 0, 0, 2);
    int magenta = 0;
    for (int x = 220; x < 284; x++) {
        magenta += s->pixels[52][x].r > 150 && s->pixels[52][x].b > 150 && s->pixels[52][x].g < 80;
    }
    assert_in_range(magenta, 20, 40);
    close_both(s, &d);
}

// More different letters than the atlas holds, between two of the same word.
static void many_letters(desk *d, rp_frame_context *cx) {
    black(cx);
    rp_canvas_text(cx->canvas, (rp_text_style){.size = 160}, "Word");
    for (uint32_t code = 0x100; code < 0x100 + (uint32_t)d->count; code++) {
        uint32_t each = code < 0x500 ? code : code - 0x500 + 0x2190;
        char two[] = {(char)(0xc0 | each >> 6), (char)(0x80 | (each & 63)), 0};
        char three[] = {(char)(0xe0 | each >> 12), (char)(0x80 | (each >> 6 & 63)), two[1], 0};
        rp_canvas_text(cx->canvas, (rp_text_style){.anchor = RP_ANCHOR_BOTTOM},
                       each < 0x800 ? two : three);
    }
    rp_canvas_text(cx->canvas, (rp_text_style){.offset = PIXELS(0, 60), .size = 160}, "Word");
}

TEST(text_is_the_same_before_and_after_the_atlas_fills) {
    studio *s = open_studio(t);
    desk d = desk_in(t, s, many_letters);
    d.count = 2600;
    draw(s, &d, "canvas_letters");
    assert_true(ink(s, 0, 60).z > 80);
    for (int i = 0; i < 40 * WIDTH; i++) {
        assert_true(
            abs(s->pixels[i / WIDTH][i % WIDTH].r - s->pixels[60 + i / WIDTH][i % WIDTH].r) <= 4);
    }
    close_both(s, &d);
}

// The HUD is drawn after the menu, and lies under it all the same.
static void menu_and_hud(desk *d, rp_frame_context *cx) {
    rp_theme theme = {.text_size = 72,
                      .accent = {1, 0, 0, 1},
                      .panel = {0, 0, 0.4f, 1},
                      .control = {0, 0.4f, 0, 1},
                      .veil = {0, 0, 0, 0.5f}};
    rp_ui_begin_menu(cx, "menu", (rp_panel){.width = 800, .theme = &theme});
    rp_ui_begin_list(cx, 380);
    const char *labels[] = {"One", "Two", "Three", "Four"};
    for (size_t i = 0; i < RP_COUNT(labels); i++) {
        noted_button(d, cx, labels[i]);
    }
    rp_ui_end(cx);
    rp_ui_end(cx);
    rp_canvas_rectangle(cx->canvas, (rp_rectangle){.size = {2000, 1000}, .color = {1, 1, 1, 1}});
}

static pixel beside(const studio *s, const desk *d, const char *label, float right, float down) {
    rp_box box = node_of(d, label)->box;
    return s->pixels[(int)((box.y + down) / 4)][(int)((box.x + right) / 4)];
}

TEST(a_menu_fades_in_over_the_hud_rings_its_focus_and_cuts_its_list) {
    studio *s = open_studio(t);
    desk d = desk_in(t, s, menu_and_hud);
    rp_ui_set_reduced_motion(d.ui, false);
    draw(s, &d, "menu_appearing");
    assert_in_range(s->pixels[2][2].r, 220, 250);
    frames(&d, 60);
    draw(s, &d, "menu");
    assert_color(s->pixels[2][2], 128, 128, 128, 2);
    assert_color(beside(s, &d, "One", -30, 60), 0, 0, 102, 2);
    assert_color(beside(s, &d, "One", 1, 60), 255, 0, 0, 8);
    assert_color(beside(s, &d, "Two", 1, 60), 0, 102, 0, 2);
    assert_color(beside(s, &d, "Three", 60, 40), 0, 102, 0, 2);
    assert_color(beside(s, &d, "Three", 60, 90), 0, 0, 102, 2);
    tap(&d, RP_UI_UP);
    frames(&d, 60);
    draw(s, &d, "menu_scrolled");
    assert_color(beside(s, &d, "Four", 1, 60), 255, 0, 0, 8);
    close_both(s, &d);
}

TEST_MAIN(TEST_CASE(shapes_and_wrapped_text_cover_what_they_should),
          TEST_CASE(images_have_regions_tints_slices_and_a_stand_in),
          TEST_CASE(text_is_the_same_before_and_after_the_atlas_fills),
          TEST_CASE(a_menu_fades_in_over_the_hud_rings_its_focus_and_cuts_its_list))
