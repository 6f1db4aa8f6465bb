// Setting text, fonts from assets, and springs.
#include "assets/store.h"
#include "base/hash.h"
#include "present/desk.h"
#include "present/ui/distances.h"
#include "present/ui/text.h"
#include "reprise/diagnostics.h"

#include <freetype/freetype.h>

extern const unsigned char rp_built_in_font[];
extern const size_t rp_built_in_font_size;

static rp_vec2 measure(rp_font *font, const char *text, float width) {
    return rp_text_measure((rp_text_block){.font = font, .text = text, .width = width});
}

TEST(lines_break_at_spaces_and_hyphens_and_in_words_that_are_too_long) {
    rp_fonts fonts = {.allocator = t->services.allocator};
    rp_font *font = rp_fonts_open(&fonts, NULL);
    float word = measure(font, "noon", 0).x;
    assert_near(word, 2 * (1458 + 1407) / 2384.0f); // The font's own numbers.
    assert_true(measure(font, "AV", 0).x <
                measure(font, "A", 0).x + measure(font, "V", 0).x - 0.03f);
    const struct {
        const char *text;
        float width, lines;
    } cases[] = {{"", 0, 1},
                 {"noon\n\nnoon\n", 0, 4},
                 {"noon", 1, 1},
                 {"noon noon", 1.9f, 2},
                 {"noon    noon", 1, 2},
                 {"noon noon noon", 2.2f, 2},
                 {"no-noon", 1.2f, 2},
                 {"noonnoonnoon", 1, 3},
                 {"noon", 0.01f, 4},
                 {"noon   ", 1, 1}};
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_near(measure(font, cases[i].text, cases[i].width * word).y, cases[i].lines);
    }
    assert_near(measure(font, "noon    noon", 1.5f * word).x, word);
    assert_near(measure(font, "no-noon", 1.5f * word).x, word);
    rp_fonts_free(&fonts);
}

typedef struct letters {
    int count;
    uint32_t numbers[16];
    rp_vec2 pens[16];
} letters;

static void note_letter(void *user, rp_letter letter, rp_vec2 pen) {
    letters *all = user;
    require(all->count < 16);
    all->numbers[all->count] = letter.number;
    all->pens[all->count++] = pen;
}

TEST(each_line_is_aligned_and_broken_utf8_is_replaced) {
    rp_fonts fonts = {.allocator = t->services.allocator};
    rp_font *font = rp_fonts_open(&fonts, NULL);
    letters set = {0};
    rp_text_set((rp_text_block){font, "é\nnnn", 0, {1, 0.5f}}, note_letter, &set);
    assert_true(set.count == 4 && set.numbers[0] == rp_font_letter(font, 0xe9).number);
    assert_near(set.pens[0].x, -measure(font, "é", 0).x);
    assert_near(set.pens[1].x, -measure(font, "nnn", 0).x);
    assert_near(set.pens[1].y, rp_font_ascent(font));
    // Cut short, a stray tail, too long a spelling, a surrogate, and beyond Unicode.
    const char *broken[] = {"\xe2\x82",         "\x80", "\xc0\x8a", "\xed\xa0\x80",
                            "\xf7\xbf\xbf\xbf", "\xff"};
    for (size_t i = 0; i < RP_COUNT(broken); i++) {
        set = (letters){0};
        rp_text_set((rp_text_block){.font = font, .text = broken[i]}, note_letter, &set);
        assert_true(set.count == 1 && set.numbers[0] == rp_font_letter(font, 0xfffd).number);
    }
    rp_fonts_free(&fonts);
}

TEST(a_field_has_true_distances_and_no_seam_where_contours_overlap) {
    FT_Vector points[] = {{0, 0}, {0, 20}, {20, 20}, {20, 0}, {14, 0}, {14, 20}, {40, 20}, {40, 0}};
    FT_Outline outline = {.n_contours = 2, .n_points = 8, .points = points};
    outline.tags = (void *)(char[]){1, 1, 1, 1, 1, 1, 1, 1};
    outline.contours = (void *)(short[]){3, 7};
    rp_distances work = {0};
    rp_letter_field field = rp_distances_draw(&t->services.allocator, &work, &outline, 1);
    assert_true(field.left == -9 && field.top == -29 && field.width == 58 && field.height == 38);
    const uint8_t *middle = &field.texels[19 * 58 + 9];
    assert_true(middle[-9] == 1 && middle[-3] == 88 && middle[-1] == 120 && middle[0] == 136);
    assert_true(middle[13] == 255 && middle[14] == 255 && middle[19] == 255 && middle[20] == 255);
    assert_int_equal(field.texels[6 * 58 + 6], 72); // Diagonally off a corner.
    rp_distances_free(&t->services.allocator, &work);
}

// As a plain file, since a font asset's own checks would keep the worst from FreeType.
static const rp_asset_data *font_asset(test *t, const void *bytes, size_t size) {
    rp_buffer cooked = {.allocator = &t->services.allocator};
    rp_asset_encode(&(rp_asset_data){.kind = RP_ASSET_FILE, .file = {bytes, size}}, &cooked);
    const rp_asset_data *asset =
        rp_asset_decode(&t->services, RP_ASSET_FILE, (rp_bytes){cooked.bytes, cooked.size}, "font");
    rp_buffer_free(&cooked);
    require(asset);
    return asset;
}

static uint32_t big_endian(const unsigned char *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static unsigned char *copy_of_font(test *t) {
    unsigned char *bytes = rp_allocate(&t->services.allocator, rp_built_in_font_size);
    require(bytes);
    return memcpy(bytes, rp_built_in_font, rp_built_in_font_size);
}

/// The tag, checksum, offset and length of one of the built-in font's tables.
static const unsigned char *table_entry(const char *tag) {
    const unsigned char *entry = memmem(rp_built_in_font, 512, tag, 4);
    require(entry);
    return entry;
}

TEST(a_damaged_font_never_crashes_and_many_fonts_take_turns) {
    const char *tables[] = {"head", "hhea", "maxp", "cmap", "loca", "glyf", "hmtx", "kern"};
    rp_fonts fonts = {.allocator = t->services.allocator};
    int drawn = 0, refused = 0;
    for (uint64_t round = 0; round < 48; round++) {
        unsigned char *bytes = copy_of_font(t);
        const unsigned char *entry = table_entry(tables[round % RP_COUNT(tables)]);
        uint32_t length = RP_MIN(big_endian(entry + 12), 12000);
        for (uint64_t i = 0; i <= length / 24; i++) {
            uint64_t random = rp_hash_pair(round, i);
            bytes[big_endian(entry + 8) + random % length] = (unsigned char)(random >> 40);
        }
        const rp_asset_data *asset =
            font_asset(t, bytes, rp_built_in_font_size >> (round < 40 ? 0 : round - 39));
        rp_free(&t->services.allocator, bytes);
        rp_font *font = rp_fonts_open(&fonts, asset);
        rp_asset_release(asset);
        require(font);
        refused += rp_font_take_failure(font);
        assert_true(isfinite(measure(font, "AVery wavy é", 3).x));
        for (const char *each = "Ag&"; *each; each++) {
            rp_letter_field field = rp_letter_draw(rp_font_letter(font, (uint32_t)*each), 16);
            assert_true(field.width <= 6 * 16 + 20 && field.height <= 6 * 16 + 20);
            drawn += field.texels && field.texels[field.width * field.height - 1] < 128;
        }
    }
    assert_true(drawn > 48 && refused >= 8);
    rp_fonts_free(&fonts);
}

static void measure_font(desk *d, rp_frame_context *cx) {
    rp_text_style style = {.size = 50, .font = d->panel.title};
    d->number = rp_canvas_measure(cx->canvas, style, d->flag ? "日" : "noon").x;
    rp_canvas_text(cx->canvas, style, "noon");
}

static float width_in(desk *d, const char *font) {
    d->panel.title = font;
    frames(d, 2);
    return d->number;
}

TEST(a_font_asset_is_used_and_the_built_in_one_stands_in_with_one_warning) {
    desk d = open_desk(t, measure_font);
    rp_assets *assets = rp_assets_create(&t->services);
    assert_ok(rp_assets_attach(assets, d.stage.sim));
    unsigned char *tall = copy_of_font(t);
    tall[big_endian(table_entry("hhea") + 8) + 4] += 8; // 2048 more above the baseline.
    rp_asset_data font = {.kind = RP_ASSET_FONT, .file = {tall, rp_built_in_font_size}};
    assert_ok(rp_assets_add(assets, "asset://./tall", &font));
    memset(tall + big_endian(table_entry("head") + 8) + 18, 0, 2); // No units to the em.
    assert_ok(rp_assets_add(assets, "asset://./broken", &font));
    rp_free(&t->services.allocator, tall);
    test_forget_diagnostics(t);

    float usual = width_in(&d, NULL);
    assert_near(width_in(&d, "asset://./tall"), usual * 2384 / (2384 + 2048));
    assert_non_null(d.frame->canvas.items.items[0].asset);
    assert_near(width_in(&d, "asset://./broken"), usual);
    assert_string_equal(take_diagnostic(t, RP_CODE_BAD_ASSET).file, "asset://./broken");
    assert_near(width_in(&d, "asset://./missing"), usual);
    take_diagnostic(t, RP_CODE_MISSING_ASSET);
    assert_int_equal(t->diagnostic_count, 0);
    d.flag = true;
    assert_near(width_in(&d, "asset://./tall"), width_in(&d, NULL));
    close_desk(&d);
    rp_assets_destroy(assets);
}

static rp_spring run_spring(int rate, float seconds, float target, rp_spring_style style,
                            float *peak) {
    rp_frame_context cx = {.dt = 1 / (float)rate};
    rp_spring spring = {0};
    for (int i = 0; i < (int)(seconds * (float)rate); i++) {
        spring = rp_spring_step(&cx, spring, target, style);
        *peak = RP_MAX(*peak, spring.x);
    }
    return spring;
}

TEST(a_spring_takes_one_path_at_any_frame_rate_and_comes_to_rest) {
    for (int half = 0; half < 2; half++) {
        rp_spring_style style = {.seconds = 0.5f, .bounce = 0.5f * (float)half};
        float peak = 0;
        rp_spring slow = run_spring(4, 0.25f, 1, style, &peak),
                  fast = run_spring(480, 0.25f, 1, style, &peak);
        assert_near(slow.x, fast.x);
        assert_near(slow.y, fast.y);
        assert_near(slow.x, half ? 1.1407f : 0.8210f);
        rp_spring end = run_spring(240, 4, 1, style, &peak);
        assert_true(end.x == 1 && end.y == 0);
        assert_near(peak, half ? 1.163f : 1);
        assert_true(run_spring(1000, 4, 3e7f, style, &peak).x == 3e7f);
    }
    rp_frame_context cx = {.dt = 0.01f};
    assert_true(rp_spring_step(&cx, (rp_spring){NAN, 0}, 2, (rp_spring_style){NAN, NAN}).x == 2);
    cx.dt = 0;
    assert_true(rp_spring_step(&cx, (rp_spring){1, 0}, 2, (rp_spring_style){0}).x == 1);
}

TEST(a_transition_is_even_and_reduced_motion_makes_both_arrive_at_once) {
    rp_frame_context cx = {.dt = 0.045f};
    assert_near(rp_transition_step(&cx, 1, false, 0.18f), 0.75f);
    assert_near(rp_transition_step(&cx, NAN, true, 0.18f), 0.25f);
    assert_true(rp_transition_step(&cx, 0.9f, true, 0.18f) == 1);
    for (rp_easing easing = RP_EASE_IN_OUT; easing <= RP_EASE_OVERSHOOT; easing++) {
        assert_true(rp_ease(-1, easing) == 0 && rp_ease(2, easing) == 1);
    }
    assert_true(rp_ease(0.5f, RP_EASE_IN) < 0.2f && rp_ease(0.5f, RP_EASE_OUT) > 0.8f);
    assert_near(rp_ease(0.58f, RP_EASE_OVERSHOOT), 1.1f);
    cx.ui = rp_ui_create(&t->services);
    rp_ui_set_reduced_motion(cx.ui, true);
    assert_true(rp_transition_step(&cx, 1, false, 9) == 0);
    assert_true(rp_spring_step(&cx, (rp_spring){0, 50}, 7, (rp_spring_style){0}).x == 7);
    rp_ui_destroy(cx.ui);
}

TEST_MAIN(TEST_CASE(lines_break_at_spaces_and_hyphens_and_in_words_that_are_too_long),
          TEST_CASE(each_line_is_aligned_and_broken_utf8_is_replaced),
          TEST_CASE(a_field_has_true_distances_and_no_seam_where_contours_overlap),
          TEST_CASE(a_damaged_font_never_crashes_and_many_fonts_take_turns),
          TEST_CASE(a_font_asset_is_used_and_the_built_in_one_stands_in_with_one_warning),
          TEST_CASE(a_spring_takes_one_path_at_any_frame_rate_and_comes_to_rest),
          TEST_CASE(a_transition_is_even_and_reduced_motion_makes_both_arrive_at_once))
