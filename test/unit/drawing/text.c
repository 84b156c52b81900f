/* The built-in font, and how text is wrapped, aligned and cut. */
#include "app/devices/ui.h"
#include "draw/text/layout.h"
#include "easel.h"

#include <stdio.h>

static const ps_rect page = {-4, -4, 160, 48};
static char warnings[4096];

static void note(void *context, const char *message) {
    (void)context;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static void listen_for_warnings(void) {
    *warnings = '\0';
    ps_assets_on_missing_glyph(stage.assets, note, NULL);
}

static uint64_t look_of(const char *text) {
    ps_draw_text(fresh_canvas(page), 0, 0, 1, WHITE, text);
    return canvas_hash();
}

static uint64_t look_of_code(uint32_t code) {
    ps_draw_text(fresh_canvas((ps_rect){-1, -2, 8, 14}), 0, 0, 1, WHITE,
                 psi_encode(code, (char[5]){0}));
    return canvas_hash();
}

TEST(ascii_has_the_pixels_of_the_first_release) {
    char text[96] = "";
    for (char i = 0; i < 95; i++) text[(size_t)i] = (char)(' ' + i);
    ps_draw_text(fresh_canvas((ps_rect){0, -2, 1140, 24}), 0, 0, 2, RED, text);
    assert_int_equal(canvas_hash(), 0x7d387d5200654aceU);
    assert_int_equal(ps_text_width(text), 95 * 6 - 1);
    assert_int_equal(ps_text_width("a \nb"), 11);
}

/* Within each range, no two letters may look the same but those that Unicode shows so. */
TEST(european_letters_are_there_in_their_cells_and_can_be_told_apart) {
    static const uint32_t ranges[][2] = {
        {0xc0, 0x17f},  {0x218, 0x21b}, {0x3aa, 0x3ce}, {0x38e, 0x3a1}, {0x3a3, 0x3a9},
        {0x384, 0x38a}, {0x400, 0x45f}, {0x490, 0x493}, {0xa1, 0xac},   {0xae, 0xbf}};
    listen_for_warnings();
    for (size_t i = 0; i < PSI_COUNT(ranges); i++) {
        uint64_t seen[256];
        const uint32_t first = ranges[i][0];
        for (uint32_t code = first; code <= ranges[i][1]; code++) {
            seen[code - first] = look_of_code(code);
            assert_true(ink_count() > 0);
            assert_rect(psi_rect_clip(ink_bounds(), (ps_rect){0, -1, 5, 11}), ink_bounds());
            for (uint32_t other = first; other < code && code != u'Đ'; other++)
                if (seen[other - first] == seen[code - first])
                    fail_msg("U+%04X looks like U+%04X", code, other);
        }
    }
    look_of("ΌẞəǥʒẁҗҚңҮұһӘө");
    look_of("€₴₺₽‘’‚“”„‹›–—…•†‡‰");
    look_of("№™−≈≠≤≥∞←↑→↓");
    look_of("▲▶▼◀■●○★♥♪✓");
    assert_string_equal(warnings, "");
    assert_int_not_equal(look_of("ș"), look_of("ş"));
}

TEST(an_accent_stands_over_its_letter_and_takes_the_dot_off_an_i) {
    ps_draw_text(fresh_canvas((ps_rect){0, -1, 17, 8}), 0, 0, 1, WHITE, "éïÉ");
    assert_picture("...#...........#.\n"
                   ".##....#.#....#..\n"
                   "............#####\n"
                   ".###...##...#....\n"
                   "#...#...#...####.\n"
                   "#####...#...#....\n"
                   "#.......#...#....\n"
                   ".####..###..#####\n");
}

TEST(decomposed_text_looks_and_measures_as_composed_text_does) {
    const char *composed = "ÉåçřșģőйЇёάΐǖ한が";
    const char *apart = "E\u0301a\u030ac\u0327r\u030cs\u0326g\u0327o\u030bи\u0306І\u0308е\u0308"
                        "α\u0301ι\u0308\u0301u\u0308\u0304\u1112\u1161\u11abか\u3099";
    assert_int_equal(look_of(composed), look_of(apart));
    assert_int_equal(ps_text_width(apart), 15 * 6 - 1);
    while (*composed) assert_int_equal(psi_next_character(&apart).code, psi_next_code(&composed));
    assert_int_equal(look_of("а\u0301"), look_of("á")); /* Russian stress has no composed form */
}

TEST(what_editors_add_is_not_drawn) {
    assert_int_equal(look_of("\ufeffa\u00adb\u200b\r\nc\u00a0d\te\u202f♥\ufe0f"),
                     look_of("ab\nc d e ♥"));
}

TEST(a_missing_glyph_is_a_box_and_is_warned_of_once) {
    listen_for_warnings();
    const uint64_t boxes = look_of("漢😀漢");
    assert_int_equal(boxes, look_of("\xe9\xff\xc3"));
    look_of("😀\xe2\x82");
    assert_string_equal(warnings, "the built-in font has no glyph for U+6F22 '漢'\n"
                                  "the built-in font has no glyph for U+1F600 '😀'\n"
                                  "some text is not UTF-8, and has boxes; save it as UTF-8\n");
    for (uint32_t code = 0x4e00; code < 0x4f00; code++) look_of_code(code);
    assert_string_equal(strstr(warnings, "U+4E1C"),
                        "U+4E1C '东'; no more missing glyphs will be named\n");
}

/* With a bar after each line. */
static const char *wrapped(const char *text, int32_t columns) {
    static char lines[256];
    *lines = '\0';
    while (text) {
        const psi_line line = psi_first_line(NULL, text, columns * PS_GLYPH_W - 1);
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%.*s%s|",
                 (int)(line.end - text), text, line.hyphen ? "-" : "");
        text = line.next;
    }
    return lines;
}

TEST(lines_break_where_a_reader_expects) {
    assert_string_equal(wrapped("один два три", 8), "один два|три|");
    assert_string_equal(wrapped("one   two \n\n  a b", 3), "one|two||  a|b|");
    assert_string_equal(wrapped("a Übergröße", 4), "a|Über|größ|e|");
    assert_string_equal(wrapped("e\u0301e\u0301", 0), "e\u0301|e\u0301|");
    assert_string_equal(wrapped("a 5\u00a0€", 4), "a|5\u00a0€|");
    assert_string_equal(wrapped("es-tu", 4), "es-|tu|");
    assert_string_equal(wrapped("use --all -12", 7), "use|--all|-12|");
    assert_string_equal(wrapped("ab\u00adcd\u00adef", 5), "ab\u00adcd\u00ad-|ef|");
    assert_string_equal(wrapped("ab\u00adcd\u00adef", 4), "ab\u00ad-|cd\u00adef|");
    assert_string_equal(wrapped("a 日本語。", 5), "a 日本|語。|");
}

TEST(any_text_is_drawn_whole_within_its_bounds_and_its_box) {
    static const char *const pieces[] = {"m",      "Ж",  "e\u0301", " ",  "-",
                                         "\u00a0", "\n", "\xff",    "漢", "\u200b"};
    for (int32_t round = 0; round < 200; round++) {
        char text[64] = "";
        for (int32_t i = pick(0, 12); i > 0; i--)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s",
                     pieces[pick(0, PSI_COUNT(pieces) - 1)]);
        const ps_rect view = {-2, -130, 76, 262}, box = {0, 0, pick(5, 70), 0};
        ps_draw_text(fresh_canvas(view), 0, 0, 1, WHITE, text);
        const int32_t unwrapped = ink_count();
        const ps_text_style style = {.align = (ps_align)pick(0, 2), .valign = (ps_align)pick(0, 2)};
        ps_canvas *canvas = fresh_canvas(view);
        ps_draw_text_box(canvas, box, &style, WHITE, text);
        const ps_rect bounds = ps_text_bounds(canvas, box, &style, text);
        assert_int_equal(ink_count(), unwrapped);
        assert_rect(psi_rect_clip(ink_bounds(), psi_rect_grow(bounds, 0, 1)), ink_bounds());
        if (unwrapped) assert_true(bounds.x >= 0 && bounds.x + bounds.w <= box.w);
    }
}

TEST(text_aligns_in_a_box_or_on_a_point) {
    ps_canvas *canvas = fresh_canvas(page);
    const ps_text_style middle = {.align = PS_ALIGN_CENTRE, .valign = PS_ALIGN_CENTRE};
    const ps_text_style end = {
        .scale = 2, .align = PS_ALIGN_END, .valign = PS_ALIGN_END, .line_gap = 3};
    assert_rect(ps_text_bounds(canvas, (ps_rect){10, 10, 21, 30}, &middle, "ab c"),
                (ps_rect){15, 15, 11, 20});
    assert_rect(ps_text_bounds(canvas, (ps_rect){50, 20, 0, 0}, &middle, "ab c"),
                (ps_rect){39, 15, 23, 10});
    assert_rect(ps_text_bounds(canvas, (ps_rect){0, 0, 40, 40}, &end, "ab c"),
                (ps_rect){18, -6, 22, 46});
    assert_rect(ps_text_bounds(canvas, (ps_rect){3, 4, 9, 9}, NULL, ""), (ps_rect){3, 4, 0, 0});
    ps_draw_text_box(canvas, (ps_rect){0, 0, 17, 20}, &middle, WHITE, "abc d");
    const uint64_t centred = canvas_hash();
    assert_int_equal(centred, look_of("abc\n d"));
}

TEST(numbers_past_all_reason_draw_nothing) {
    const ps_text_style style = {INT32_MAX, INT32_MAX, PS_ALIGN_END, PS_ALIGN_CENTRE, INT32_MAX};
    ps_canvas *canvas = fresh_canvas(page);
    ps_draw_text_box(canvas, (ps_rect){INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}, &style, WHITE,
                     "a\nb\nc\nd");
    ps_draw_text_box(canvas, (ps_rect){INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN}, &style, WHITE,
                     "a\nb\nc\nd");
    ps_draw_text_box(canvas, page, NULL, WHITE, NULL);
    assert_int_equal(ink_count(), 0);
}

TEST(panels_cut_and_wrap_by_characters) {
    const uint64_t cut = look_of("éжé..");
    psi_ui ui = {.canvas = fresh_canvas(page)};
    assert_int_equal(psi_ui_text(&ui, 0, 0, 29, WHITE, "e\u0301жe\u0301жéж"), 29);
    assert_int_equal(canvas_hash(), cut);

    ps_draw_text_box(fresh_canvas(page), (ps_rect){0}, &(ps_text_style){.line_gap = 1}, WHITE,
                     "ещё\nдва..");
    const uint64_t two_lines = canvas_hash();
    ui.canvas = fresh_canvas(page);
    assert_int_equal(psi_ui_wrap(&ui, (ps_rect){0, 0, 29, 22}, WHITE, "еще\u0308 два слова"), 22);
    assert_int_equal(canvas_hash(), two_lines);

    char text[] = "aж€";
    for (size_t length = strlen(text); length > 0; length--) {
        char part[sizeof text] = "";
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        psi_drop_cut_character(part);
        assert_string_equal(part, length == 6 ? text : length >= 3 ? "aж" : "a");
    }
}

int test_text(void) {
    const struct CMUnitTest tests[] = {
        STAGED(ascii_has_the_pixels_of_the_first_release),
        STAGED(european_letters_are_there_in_their_cells_and_can_be_told_apart),
        STAGED(an_accent_stands_over_its_letter_and_takes_the_dot_off_an_i),
        STAGED(decomposed_text_looks_and_measures_as_composed_text_does),
        STAGED(what_editors_add_is_not_drawn),
        STAGED(a_missing_glyph_is_a_box_and_is_warned_of_once),
        STAGED(lines_break_where_a_reader_expects),
        STAGED(any_text_is_drawn_whole_within_its_bounds_and_its_box),
        STAGED(text_aligns_in_a_box_or_on_a_point),
        STAGED(numbers_past_all_reason_draw_nothing),
        STAGED(panels_cut_and_wrap_by_characters),
    };
    return cmocka_run_group_tests_name("text", tests, NULL, NULL);
}
