#include "chance.h"

#include <math.h>
#include <string.h>

/* Frees the mask. `rows` is its bounding box, whose top left is (x, y) from the origin. */
static void assert_pixels(ps_mask *mask, int32_t x, int32_t y, const char *rows) {
    assert_non_null(mask);
    const ps_rect box = ps_mask_bounds(mask);
    char seen[200] = "";
    size_t length = 0;
    assert_true((box.w + 1) * box.h < (int32_t)sizeof seen);
    for (int32_t v = 0; v < box.h; v++) {
        if (v) seen[length++] = ' ';
        for (int32_t u = 0; u < box.w; u++)
            seen[length++] = ps_mask_has(mask, box.x + u, box.y + v) ? '#' : '.';
    }
    ps_mask_destroy(mask);
    assert_string_equal(seen, rows);
    assert_true(box.x == x && box.y == y);
}

TEST(shapes_take_the_pixels_whose_centres_they_cover) {
    assert_pixels(make_mask(ps_shape_rect(-1, -2, 3, 2)), -1, -2, "### ###");
    assert_pixels(make_mask(ps_shape_ellipse(0, 0, 5, 4)), 0, 0, ".###. ##### ##### .###.");
    assert_pixels(make_mask(ps_shape_diamond(0, 0, 5, 5)), 0, 0, "..#.. .###. ##### .###. ..#..");
    const ps_vec ramp[] = {{0, 3}, {3, 0}, {3, 3}};
    assert_pixels(make_mask(ps_shape_polygon(ramp, 3)), 0, 0, "..# .## ###");
    const ps_vec cup[] = {{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {3, 0}, {3, 3}, {0, 3}};
    assert_pixels(make_mask(ps_shape_polygon(cup, 8)), 0, 0, "#.# #.# ###");
}

TEST(text_is_cropped_and_measured_from_its_origin) {
    assert_pixels(ps_mask_from_text("....\n.#..\n.##.\n", 2, 3, NULL), -1, -2, "#. ##");
    assert_pixels(ps_mask_from_text("..", 0, 0, NULL), 0, 0, "");
}

TEST(alpha_counts_above_the_tolerance) {
    const uint8_t rgba[2][16] = {{[3] = 255, [7] = 10, [11] = 11, [15] = 255},
                                 {[7] = 11, [11] = 0}};
    const ps_rect area = {1, 0, 2, 2};
    assert_pixels(ps_mask_from_alpha(rgba[0], 16, area, 10, 0, 0, NULL), 0, 0, ".# #.");
    assert_pixels(ps_mask_from_alpha(rgba[0], 16, area, 0, 1, 1, NULL), -1, -1, "## #.");
}

TEST(scaling_repeats_pixels_and_mirrors_about_the_origin) {
    ps_mask *mask = ps_mask_from_text("#..\n###", 1, 0, NULL);
    assert_pixels(ps_mask_transform(mask, -1, 1, 0, NULL), -2, 0, "..# ###");
    assert_pixels(ps_mask_transform(mask, 2, -1, 0, NULL), -2, -2, "###### ##....");
    assert_pixels(ps_mask_transform(mask, 1, 1, 90, NULL), 0, -2, ".# .# ##");
    assert_pixels(ps_mask_transform(mask, 0, 1, 0, NULL), 0, 0, "");
    ps_mask_destroy(mask);
}

static bool share_a_pixel(const ps_mask *a, const ps_mask *b, int32_t dx, int32_t dy) {
    const ps_rect box = ps_mask_bounds(a);
    for (int32_t x = box.x; x < box.x + box.w; x++)
        for (int32_t y = box.y; y < box.y + box.h; y++)
            if (ps_mask_has(a, x, y) && ps_mask_has(b, x - dx, y - dy)) return true;
    return false;
}

TEST(masks_meet_when_they_share_a_pixel) {
    chance dice = {1};
    int32_t met = 0;
    for (int32_t pair = 0; pair < 100; pair++) {
        ps_mask *a = any_mask(&dice, 20), *b = any_mask(&dice, 150);
        const ps_rect box = ps_mask_bounds(b);
        for (int32_t i = 0; i < 30; i++) {
            const ps_rect at =
                any_rect(&dice, (ps_rect){box.x - 20, box.y - 20, box.w + 40, box.h + 40}, 1);
            const bool wanted = share_a_pixel(a, b, -at.x, -at.y);
            assert_int_equal(ps_masks_meet(a, at.x - 7, at.y + 9, b, -7, 9), wanted);
            assert_int_equal(ps_masks_meet(b, -7, 9, a, at.x - 7, at.y + 9), wanted);
            met += wanted;
        }
        ps_mask_destroy(a);
        ps_mask_destroy(b);
    }
    assert_in_range(met, 500, 2500);
}

static void assert_refused(const ps_mask *mask, ps_error *error, ps_status status,
                           const char *words) {
    assert_null(mask);
    assert_int_equal(error->status, status);
    assert_has(error->cause, words);
    *error = (ps_error){0};
}

TEST(bad_masks_are_refused_with_the_cause) {
    ps_error e = {0};
    assert_refused(ps_mask_from_text("", 0, 0, &e), &e, PS_ERROR_INPUT, "needs a row");
    assert_refused(ps_mask_from_text("##\n#", 0, 0, &e), &e, PS_ERROR_INPUT, "row 2 has 1");
    assert_refused(ps_mask_from_text("#x", 0, 0, &e), &e, PS_ERROR_INPUT, "row 1");
    assert_refused(ps_mask_from_text("#", INT32_MIN, 0, &e), &e, PS_ERROR_LIMIT, "origin");
    assert_refused(ps_mask_from_shape(ps_shape_rect(0, 0, 0, 4), &e), &e, PS_ERROR_INPUT,
                   "below 1");
    assert_refused(ps_mask_from_shape(ps_shape_ellipse(0, 0, PS_MAX_MASK_SIDE + 1, 1), &e), &e,
                   PS_ERROR_LIMIT, "16385 x 1");
    assert_refused(ps_mask_from_shape(ps_shape_mask(NULL, 0, 0), &e), &e, PS_ERROR_INPUT,
                   "no mask");
    const ps_shape unknown = {.kind = (ps_shape_kind)5, .rect = {0, 0, 2, 2}};
    assert_refused(ps_mask_from_shape(unknown, &e), &e, PS_ERROR_INPUT, "no kind of shape 5");
    const ps_vec points[] = {{0, 0}, {1, 1}, {NAN, 0}};
    assert_refused(ps_mask_from_shape(ps_shape_polygon(points, 2), &e), &e, PS_ERROR_INPUT,
                   "three");
    assert_refused(ps_mask_from_shape(ps_shape_polygon(points, 3), &e), &e, PS_ERROR_LIMIT,
                   "finite");
    ps_mask *box = make_box(4, 4);
    assert_refused(ps_mask_transform(box, INFINITY, 1, 0, &e), &e, PS_ERROR_INPUT, "not finite");
    assert_refused(ps_mask_transform(box, 1e300, 1, 0, &e), &e, PS_ERROR_LIMIT, "past the limit");
    ps_mask_destroy(box);
}

int run_mask_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_take_the_pixels_whose_centres_they_cover),
        cmocka_unit_test(text_is_cropped_and_measured_from_its_origin),
        cmocka_unit_test(alpha_counts_above_the_tolerance),
        cmocka_unit_test(scaling_repeats_pixels_and_mirrors_about_the_origin),
        cmocka_unit_test(masks_meet_when_they_share_a_pixel),
        cmocka_unit_test(bad_masks_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
