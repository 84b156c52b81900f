/* Masks that are turned by their outline, against those turned pixel by pixel. */
#include "physics/fast/transform.h"
#include "twins.h"

static double any_scale(chance *dice) {
    const double size = one_in(dice, 2) ? 1 : any_speed(dice, one_in(dice, 4) ? 9 : 2);
    return one_in(dice, 4) ? -size : size;
}

/* Often at or beside an angle at which centres lie on edges. */
static double any_angle(chance *dice) {
    static const double beside[] = {0, 0, 1e-13, 1e-7, 1e-4, 0.05, 0.06};
    if (one_in(dice, 2)) return any_speed(dice, 720);
    const double angle = 15 * between(dice, -24, 24);
    return angle + beside[between(dice, 0, COUNT(beside) - 1)];
}

static bool same_mask(const ps_mask *a, const ps_mask *b) {
    return psi_same_rect(a->box, b->box) && psi_masks_alike(a, b) && !a->bits == !b->bits &&
           a->mirrored == b->mirrored && a->flipped == b->flipped;
}

TEST(it_gives_the_same_mask_or_declines) {
    int64_t given = 0, declined = 0;
    for (uint64_t seed = 0; seed < seed_count(1200); seed++) {
        chance dice = {seed};
        ps_mask *mask = any_mask(&dice, one_in(&dice, 10) ? 200 : 30);
        if (one_in(&dice, 6)) mask->box.x += between(&dice, -4200, 4200);
        for (int32_t i = 0; i < 20; i++) {
            const double xscale = any_scale(&dice), yscale = any_scale(&dice),
                         angle = any_angle(&dice);
            psi_small_mask fast;
            const bool gives = psi_fast_transform(mask, xscale, yscale, angle, &fast);
            ++*(gives ? &given : &declined);
            if (!gives) continue;
            ps_mask *plain = ps_mask_transform(mask, xscale, yscale, angle, NULL);
            if (!same_mask(&fast.mask, plain))
                fail_msg("seed %d differs at %g, %g, %.17g", (int)seed, xscale, yscale, angle);
            ps_mask_destroy(plain);
        }
        ps_mask_destroy(mask);
    }
    assert_true(enough(given, 15000) && enough(declined, 1000));
}

/* It turns for long enough that the cache is swept, and its memory used again. */
TEST(an_instance_has_the_mask_of_its_angle) {
    chance dice = {1};
    const twins it = make_twins(&dice, NULL);
    ps_world *world = it.worlds[FAST];
    const ps_setting settings[] = {{"w", 120}, {"h", 90}, {0}};
    const ps_id id = ps_id_of(ps_spawn_with(world, &ps_area_type, 0, 0, settings));
    ps_mask *box = make_box(120, 90);
    for (int32_t frame = 0; frame < 8000; frame++) {
        ps_instance *self = ps_get(world, id);
        self->angle = frame % 3 ? frame * 0.37 : frame % 7;
        const ps_mask *cached = ps_instance_mask(world, self);
        if (frame % 50 == 0) {
            ps_mask *plain = ps_mask_transform(box, 1, 1, self->angle, NULL);
            assert_true(same_mask(cached, plain));
            ps_mask_destroy(plain);
        }
        assert_true(ps_world_step(world, NULL));
    }
    ps_mask_destroy(box);
    end_twins(&it);
}

int run_transform_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_gives_the_same_mask_or_declines),
                                       cmocka_unit_test(an_instance_has_the_mask_of_its_angle)};
    return cmocka_run_group_tests_name("fast transforms", tests, NULL, NULL);
}
