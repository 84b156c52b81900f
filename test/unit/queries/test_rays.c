/* Rays that skip what is empty, against those that look at each pixel. */
#include "twins.h"

/* Often on the edge, the corner or the centre of a pixel, where shares tie. */
static ps_vec any_point(chance *dice, ps_rect bounds) {
    const ps_rect at =
        any_rect(dice, (ps_rect){bounds.x - 80, bounds.y - 80, bounds.w + 160, bounds.h + 160}, 1);
    const double x = at.x + any_speed(dice, 1);
    return (ps_vec){x, at.y + any_speed(dice, 1)};
}

static ps_vec any_end(chance *dice, ps_rect bounds, ps_vec from) {
    static const double lengths[] = {1e-300, 1e-9, 0.5, 7, 40, 100, 1e8};
    if (one_in(dice, 2)) return any_point(dice, bounds);
    const double length = lengths[between(dice, 0, COUNT(lengths) - 1)];
    const double x = from.x + between(dice, -3, 3) * length;
    return (ps_vec){x, from.y + between(dice, -3, 3) * length};
}

TEST(a_ray_meets_the_same_pixel_with_the_same_normal) {
    int64_t hits = 0, misses = 0;
    for (uint64_t seed = 0; seed < seed_count(150); seed++) {
        chance dice = {seed};
        twins it = make_twins(&dice, NULL);
        for (int32_t ray = 0; ray < 200; ray++) {
            ps_vec from = any_point(&dice, it.bounds), to = any_end(&dice, it.bounds, from);
            if (one_in(&dice, 10)) to = from, from = any_end(&dice, it.bounds, to);
            ps_target target = ps_target_terrain();
            target.layers = (uint32_t)between(&dice, 0, 3) * 2 + !one_in(&dice, 8);
            for (bool again = true; again;) {
                const ps_contact fast = ps_raycast(it.worlds[FAST], from, to, target);
                if (!contacts_agree(fast, ps_raycast(it.worlds[PLAIN], from, to, target)))
                    fail_msg("seed %d differs in ray %d", (int)seed, ray);
                ++*(fast.hit ? &hits : &misses);
                again = fast.hit && one_in(&dice, 5);
                if (again) disturb_twins(&it, &dice, (int32_t)fast.point.x, (int32_t)fast.point.y);
            }
            const ps_area line =
                ps_area_line(ps_round(from.x), ps_round(from.y), ps_round(to.x), ps_round(to.y));
            assert_int_equal(ps_area_meeting(it.worlds[FAST], line, target),
                             ps_area_meeting(it.worlds[PLAIN], line, target));
        }
        end_twins(&it);
    }
    assert_true(enough(hits, 8000) && enough(misses, 8000));
}

int run_ray_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_the_same_pixel_with_the_same_normal)};
    return cmocka_run_group_tests_name("fast rays", tests, NULL, NULL);
}
