/* Fonts from a sheet of glyphs. test/fonts has those from files. */
#include "easel.h"
#include "unit/world/allocator.h"

#include <stdio.h>

/* Four cells of 3 x 2, the third of them empty. */
static const psi_image *sheet(void) {
    if (!stage.assets->sprites.count)
        add_sprite((ps_sprite){.name = "sheet"}, "###.r.\n"
                                                 "#.#.r.\n"
                                                 "....##\n"
                                                 "....#.\n");
    return &stage.assets->sprites.items[0].sheet;
}

static ps_font_id add_to(ps_assets *assets, ps_font font) {
    return ps_assets_add_font(assets, &font, sheet()->rgba, 6, 4, &stage.error);
}

static ps_font_id add_font(ps_font font) { return add_to(stage.assets, font); }

static int32_t write_with(ps_text_style style, ps_rect view, ps_colour colour, const char *text) {
    ps_canvas *canvas = fresh_canvas(view);
    ps_draw_text_box(canvas, (ps_rect){0}, &style, colour, text);
    return ps_text_bounds(canvas, (ps_rect){0}, &style, text).w;
}

TEST(a_sheets_cells_are_its_characters_in_order) {
    const ps_font_id font =
        add_font((ps_font){"f", .characters = "пi\r\n e\u0301", .cell_w = 3, .cell_h = 2});
    assert_int_equal(ps_font_named(start(), "f"), font);
    assert_int_equal(
        write_with((ps_text_style){.font = font}, (ps_rect){0, 0, 12, 4}, WHITE, "éi\u00a0п\ni"),
        12);
    assert_picture(".##.r....###\n"
                   ".#..r....#.#\n"
                   ".r..........\n"
                   ".r..........\n");
    write_with((ps_text_style){.font = font, .scale = 2}, (ps_rect){0, 1, 6, 2}, BLUE, "п");
    assert_picture("bbbbbb\nbb..bb\n");
}

TEST(a_sheet_with_no_list_starts_at_the_space) {
    const ps_font_id font = add_font((ps_font){"f", .cell_w = 3, .cell_h = 2, .spacing = -1});
    assert_int_equal(write_with((ps_text_style){.font = font}, (ps_rect){0, 0, 5, 1}, WHITE, "!#"),
                     5);
    assert_picture(".r.##\n");
}

TEST(proportional_glyphs_are_as_wide_as_their_pixels) {
    const ps_font_id font = add_font(
        (ps_font){"f", .characters = "ni", .cell_w = 3, .cell_h = 2, .proportional = true});
    assert_int_equal(
        write_with((ps_text_style){.font = font}, (ps_rect){0, 0, 10, 1}, WHITE, "in i"), 9);
    assert_picture("r.###...r.\n");
}

static void count_warning(void *context, const char *message) {
    assert_has(message, "' has no glyph for U+0078 'x'");
    ++*(int32_t *)context;
}

TEST(each_font_warns_of_what_it_lacks) {
    int32_t warnings = 0;
    ps_assets_on_missing_glyph(stage.assets, count_warning, &warnings);
    for (const char *const *name = (const char *const[]){"f", "g", NULL}; *name; name++) {
        const ps_font_id font =
            add_font((ps_font){*name, .characters = "n", .cell_w = 6, .cell_h = 4});
        write_with((ps_text_style){.font = font}, (ps_rect){0, 1, 7, 3}, WHITE, "xx");
        assert_picture("###.###\n#.#.#.#\n###.###\n");
    }
    assert_int_equal(warnings, 2);
}

TEST(a_wrong_font_is_refused_by_name) {
    assert_false(add_font((ps_font){"f", .cell_h = 2}));
    assert_error(PS_ERROR_INPUT, "the font 'f' needs a cell_w from 1 to 256, not 0");
    assert_false(add_font((ps_font){"f", .cell_w = 3, .cell_h = 257}));
    assert_error(PS_ERROR_LIMIT, "cell_h");
    assert_false(add_font((ps_font){"f", .cell_w = 7, .cell_h = 2}));
    assert_error(PS_ERROR_INPUT, "than the 0 cells of 7 x 2 in its 6 x 4 sheet");
    assert_false(add_font((ps_font){"f", .characters = "abcde", .cell_w = 3, .cell_h = 2}));
    assert_error(PS_ERROR_INPUT, "more characters than the 4 cells");
    assert_false(add_font((ps_font){"f", .characters = "\xe9", .cell_w = 3, .cell_h = 2}));
    assert_error(PS_ERROR_INPUT, "not UTF-8");
    assert_false(ps_assets_add_font(stage.assets, &(ps_font){"f", .cell_w = 3, .cell_h = 2}, NULL,
                                    4097, 4096, &stage.error));
    assert_error(PS_ERROR_LIMIT, "16777216 pixels");
    for (int32_t i = 1; i <= 65; i++) {
        char name[16];
        snprintf(name, sizeof name, "font%d", i);
        assert_int_equal(add_font((ps_font){name, .cell_w = 3, .cell_h = 2}), i % 65);
    }
    assert_error(PS_ERROR_LIMIT, "64 fonts");
    assert_int_equal(ps_font_named(start(), "fnot64"), 0);
    assert_step_fails(PS_ERROR_INPUT, "did you mean 'font64'");
}

TEST(running_out_of_memory_leaks_nothing) {
    sheet();
    ps_font_id font = 0;
    for (int64_t failing = 1; !font; failing++) {
        const int64_t blocks = allocator.blocks;
        ps_assets *assets = ps_assets_create(NULL);
        allocator.fail_at = allocator.calls + failing;
        font = add_to(assets, (ps_font){"f", .cell_w = 1, .cell_h = 1});
        allocator.fail_at = 0;
        if (!font) assert_error(PS_ERROR_MEMORY, "");
        ps_assets_destroy(assets);
        assert_int_equal(allocator.blocks, blocks);
    }
}

int test_fonts(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_sheets_cells_are_its_characters_in_order),
        STAGED(a_sheet_with_no_list_starts_at_the_space),
        STAGED(proportional_glyphs_are_as_wide_as_their_pixels),
        STAGED(each_font_warns_of_what_it_lacks),
        STAGED(a_wrong_font_is_refused_by_name),
        STAGED(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests_name("fonts", tests, NULL, NULL);
}
