/* The arithmetic that stands in for the C library's. */
#include "chance.h"

#include <math.h>

TEST(rounding_sends_ties_to_even) {
    static const double cases[][2] = {{0.5, 0},
                                      {1.5, 2},
                                      {2.5, 2},
                                      {-1.5, -2},
                                      {-0.5, 0},
                                      {0.51, 1},
                                      {NAN, 0},
                                      {1e300, PS_MAX_COORD},
                                      {-INFINITY, -PS_MAX_COORD}};
    for (size_t i = 0; i < COUNT(cases); i++) assert_true(ps_round(cases[i][0]) == cases[i][1]);
}

TEST(sines_agree_with_the_c_library_and_are_exact_at_right_angles) {
    for (int32_t half_degrees = -1500; half_degrees <= 1500; half_degrees++) {
        const double degrees = half_degrees / 2.0, radians = degrees * acos(-1) / 180;
        const double slack = half_degrees % 180 ? 1e-14 : 0;
        assert_true(fabs(ps_dsin(degrees) - (slack > 0 ? sin(radians) : rint(sin(radians)))) <=
                    slack);
        assert_true(fabs(ps_dcos(degrees) - (slack > 0 ? cos(radians) : rint(cos(radians)))) <=
                    slack);
    }
    assert_true(ps_dsin(NAN) == 0 && ps_dcos(INFINITY) == 0);
}

TEST(a_sign_has_no_tolerance) {
    assert_true(ps_sign(1e-300) == 1 && ps_sign(-1e-300) == -1);
    assert_true(ps_sign(-0.0) == 0 && ps_sign(NAN) == 0);
}

TEST(approaching_never_overshoots) {
    assert_true(ps_approach(1, 5, 1.5) == 2.5 && ps_approach(1, -5, 1.5) == -0.5);
    assert_true(ps_approach(1, 2, 1.5) == 2 && ps_approach(1, 0, 1.5) == 0);
    assert_true(ps_approach(1, 1, 1.5) == 1 && ps_approach(1, 5, 0) == 1);
}

TEST(directions_are_exact_at_multiples_of_45) {
    static const ps_vec ways[] = {{3, 0},  {3, -3}, {0, -3}, {-3, -3},
                                  {-3, 0}, {-3, 3}, {0, 3},  {3, 3}};
    for (int32_t i = 0; i < 8; i++) assert_true(ps_direction(ways[i].x, ways[i].y) == 45 * i);
    assert_true(ps_direction(0, 0) == 0 && ps_direction(1, 1e-300) == 0);
    assert_true(ps_direction(NAN, 1) == 0 && ps_direction(-1, INFINITY) == 0);
}

TEST(directions_agree_with_the_c_library) {
    chance dice = {1};
    for (int32_t i = 0; i < 20000; i++) {
        const double dx = between(&dice, -9999, 9999) + 0.5, dy = between(&dice, -9999, 9999) + 0.5;
        const double wanted = atan2(-dy, dx) * 180 / M_PI;
        assert_true(fabs(ps_direction(dx, dy) - (wanted < 0 ? wanted + 360 : wanted)) < 1e-12);
    }
}

int run_math_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_sends_ties_to_even),
        cmocka_unit_test(sines_agree_with_the_c_library_and_are_exact_at_right_angles),
        cmocka_unit_test(a_sign_has_no_tolerance),
        cmocka_unit_test(approaching_never_overshoots),
        cmocka_unit_test(directions_are_exact_at_multiples_of_45),
        cmocka_unit_test(directions_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
