/* Normals from pixels are within 3 degrees on straight slopes and 6 on a circle of radius 32. */
#include "support.h"

#include <math.h>

static const double DEGREE = 3.14159265358979323846 / 180;
static const ps_vec WAYS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

static double degrees_between(ps_vec a, ps_vec b) {
    return fabs(atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y)) / DEGREE;
}

/* Throws a mask along an axis, and gives what it first touches. */
static ps_contact throw_at(ps_terrain *terrain, const ps_mask *mask, double x, double y,
                           ps_vec way) {
    ps_motion motion = {ps_round(x), ps_round(y), 100 * way.x, 100 * way.y, 0, 0};
    ps_move_options options = ps_default_move_options();
    options.climb = 0;
    const ps_move_report report = ps_mask_move_with(terrain, mask, &motion, &options, NULL);
    const ps_contact contact = way.x != 0 ? report.horizontal : report.vertical;
    assert_true(contact.hit);
    assert_true(fabs(hypot(contact.normal.x, contact.normal.y) - 1) < 1e-12);
    return contact;
}

static double worst_on_slope(ps_vec normal, ps_plane plane, double depth, const ps_mask *mask) {
    const ps_vec along = {200 * normal.y, -200 * normal.x};
    const ps_vec corners[] = {{along.x, along.y},
                              {-along.x, -along.y},
                              {-along.x - depth * normal.x, -along.y - depth * normal.y},
                              {along.x - depth * normal.x, along.y - depth * normal.y}};
    ps_terrain *terrain = make_terrain(-192, -192, 384, 384);
    fill(terrain, plane, ps_shape_polygon(corners, COUNT(corners)));
    double worst = 0;
    for (size_t i = 0; i < COUNT(WAYS); i++) {
        const ps_vec way = WAYS[i];
        if (way.x * normal.x + way.y * normal.y >= 0 || (plane == PS_ONEWAY_TOP && way.y <= 0))
            continue;
        for (int32_t at = -8; at <= 8; at++) {
            const double x = at * along.x / 200 - 80 * way.x, y = at * along.y / 200 - 80 * way.y;
            worst = fmax(worst, degrees_between(throw_at(terrain, mask, x, y, way).normal, normal));
        }
    }
    ps_terrain_destroy(terrain);
    return worst;
}

/* Tries angles from `least` to `most` degrees off level, in the first `quarters` of a turn. */
static double worst_on_slopes(double least, double most, int32_t quarters, ps_plane plane,
                              double depth) {
    ps_mask *masks[] = {make_box(1, 1), make_mask(ps_shape_rect(-3, -3, 6, 7)),
                        make_mask(ps_shape_ellipse(-6, -6, 12, 12))};
    double worst = 0;
    for (int32_t step = 0; step <= 60; step++) {
        const double angle = (least + (most - least) * step / 60) * DEGREE;
        for (int32_t quarter = 0; quarter < quarters; quarter++) {
            const ps_vec normal = {quarter % 2 ? sin(angle) : -sin(angle),
                                   quarter / 2 ? cos(angle) : -cos(angle)};
            const ps_mask *mask = masks[(size_t)(step + quarter) % COUNT(masks)];
            worst = fmax(worst, worst_on_slope(normal, plane, depth, mask));
        }
    }
    for (size_t i = 0; i < COUNT(masks); i++) ps_mask_destroy(masks[i]);
    print_message("at worst %.2f degrees\n", worst);
    return worst;
}

TEST(slopes_from_1_in_8_to_8_in_1) {
    const double least = atan(1.0 / 8) / DEGREE;
    assert_true(worst_on_slopes(least, 90 - least, 4, PS_SOLID, 100) <= 3);
}

TEST(thin_slopes) { assert_true(worst_on_slopes(8, 82, 2, PS_SOLID, 1.5) <= 3); }

TEST(one_way_ramps) { assert_true(worst_on_slopes(8, 75, 2, PS_ONEWAY_TOP, 100) <= 3); }

static double worst_on_circle(bool hollow) {
    ps_terrain *terrain = make_terrain(-64, -64, 128, 128);
    const ps_shape circle = ps_shape_ellipse(-32, -32, 64, 64);
    fill(terrain, PS_SOLID, hollow ? ps_shape_rect(-64, -64, 128, 128) : circle);
    if (hollow) assert_true(ps_terrain_carve(terrain, circle, NULL));
    ps_mask *pixel = make_box(1, 1);
    const double start = hollow ? 0 : -50, sign = hollow ? -1 : 1;
    double worst = 0;
    for (size_t i = 0; i < COUNT(WAYS); i++) {
        for (int32_t at = -32; at < 32; at++) {
            const ps_vec way = WAYS[i];
            const ps_contact contact = throw_at(terrain, pixel, way.x != 0 ? start * way.x : at,
                                                way.y != 0 ? start * way.y : at, way);
            const ps_vec radial = {sign * contact.point.x, sign * contact.point.y};
            worst = fmax(worst, degrees_between(contact.normal, radial));
        }
    }
    ps_mask_destroy(pixel);
    ps_terrain_destroy(terrain);
    print_message("at worst %.2f degrees\n", worst);
    return worst;
}

TEST(outside_a_circle) { assert_true(worst_on_circle(false) <= 6); }

TEST(inside_a_circle) { assert_true(worst_on_circle(true) <= 6); }

TEST(a_floor_is_level_right_up_to_a_wall_and_a_ledge) {
    ps_terrain *terrain = make_terrain(0, 0, 100, 100);
    fill(terrain, PS_SOLID, ps_shape_rect(0, 60, 70, 40));
    fill(terrain, PS_SOLID, ps_shape_rect(0, 0, 30, 60));
    ps_mask *pixel = make_box(1, 1);
    for (int32_t x = 30; x < 70; x++) {
        const ps_vec normal = throw_at(terrain, pixel, x, 10, (ps_vec){0, 1}).normal;
        assert_true(normal.x == 0 && normal.y == -1);
    }
    ps_mask_destroy(pixel);
    ps_terrain_destroy(terrain);
}

int run_normal_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slopes_from_1_in_8_to_8_in_1),
        cmocka_unit_test(thin_slopes),
        cmocka_unit_test(one_way_ramps),
        cmocka_unit_test(outside_a_circle),
        cmocka_unit_test(inside_a_circle),
        cmocka_unit_test(a_floor_is_level_right_up_to_a_wall_and_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
