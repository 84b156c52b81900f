/* Contacts that are kept, against those that are found afresh. */
#include "twins.h"

static void assert_same_sides(const twins *it, ps_id id, uint64_t seed, int64_t *hits) {
    for (int32_t side = 0; side < 4; side++) {
        const int32_t dx = (side == 0) - (side == 1), dy = (side == 2) - (side == 3);
        ps_contact contacts[TWINS];
        ps_surface surfaces[TWINS];
        for (size_t i = 0; i < TWINS; i++) {
            ps_instance *self = ps_get(it->worlds[i], id);
            contacts[i] = ps_feel(it->worlds[i], self, dx, dy, NULL);
            surfaces[i] = ps_surface_beside(it->worlds[i], self, dx, dy);
        }
        const ps_surface a = surfaces[FAST], b = surfaces[PLAIN];
        if (!contacts_agree(contacts[FAST], contacts[PLAIN]) || a.found != b.found ||
            a.other != b.other || a.material != b.material || !same_vec(a.velocity, b.velocity))
            fail_msg("seed %d differs on side %d", (int)seed, side);
        *hits += contacts[FAST].hit;
    }
}

static ps_id spawn_in_both(const twins *it, const ps_type *type, ps_rect at,
                           const ps_setting *settings) {
    ps_id id = 0;
    for (size_t i = 0; i < TWINS; i++)
        id = ps_id_of(ps_spawn_with(it->worlds[i], type, at.x, at.y, settings));
    assert_int_not_equal(id, 0);
    return id;
}

/* It comes back to a few places on the ground, as the terrain, its options and its mask change. */
TEST(a_contact_is_the_same_whatever_has_changed_since) {
    enum { PLACES = 6 };
    int64_t hits = 0;
    for (uint64_t seed = 0; seed < seed_count(150); seed++) {
        chance dice = {seed};
        twins it = make_twins(&dice, NULL);
        const ps_setting shape[] = {{"mask", it.masks[0]}, {0}};
        const ps_id id = spawn_in_both(&it, &ps_body_type, it.bounds, shape);
        for (int32_t left = one_in(&dice, 3) ? 3 : 0; left; left--) {
            const ps_setting oneway[] = {{"oneway", one_in(&dice, 3)}, {0}};
            spawn_in_both(&it, &ps_block_type, any_rect(&dice, it.bounds, 1), oneway);
        }
        ps_rect places[PLACES];
        for (size_t i = 0; i < PLACES; i++) {
            ps_instance *self = ps_get(it.worlds[PLAIN], id);
            places[i] = any_rect(&dice, it.bounds, 1);
            self->x = places[i].x, self->y = places[i].y;
            while (self->y < places[i].y + 300 && !ps_grounded(it.worlds[PLAIN], self)) self->y++;
            places[i].y = self->y;
        }
        ps_move_options options = ps_default_move_options();
        for (int32_t visit = 0; visit < 150; visit++) {
            const ps_rect at = places[between(&dice, 0, PLACES - 1)];
            if (one_in(&dice, 10)) disturb_twins(&it, &dice, at.x, at.y);
            if (one_in(&dice, 20)) options = any_options(&dice);
            if (one_in(&dice, 40)) options.gravity_direction = (uint8_t)between(&dice, 0, 3);
            const ps_mask_id mask = it.masks[one_in(&dice, 8)];
            for (size_t i = 0; i < TWINS; i++) {
                ps_instance *self = ps_get(it.worlds[i], id);
                self->x = at.x, self->y = at.y;
                self->move = options;
                self->mask = mask;
                ps_bbox(it.worlds[i], self);
            }
            assert_same_sides(&it, id, seed, &hits);
        }
        end_twins(&it);
    }
    assert_true(enough(hits, 20000));
}

TEST(balls_and_runners_take_the_same_paths) {
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        chance dice = {seed};
        twins it = make_twins(&dice, NULL);
        for (int32_t left = between(&dice, 1, 12); left; left--) {
            ps_setting settings[] = {{"w", 16}, {"h", 16}, {"vx", any_speed(&dice, 7)}, {0}};
            if (one_in(&dice, 3)) settings[0].value = settings[1].value = between(&dice, 2, 30);
            const ps_rect at = any_rect(&dice, it.bounds, 1);
            spawn_in_both(&it, one_in(&dice, 3) ? &ps_runner_type : &ps_ball_type, at, settings);
        }
        for (int32_t frame = 0; frame < 150; frame++) {
            const ps_rect at = any_rect(&dice, it.bounds, 1);
            if (one_in(&dice, 20)) disturb_twins(&it, &dice, at.x, at.y);
            for (size_t i = 0; i < TWINS; i++) assert_true(ps_world_step(it.worlds[i], NULL));
            if (ps_world_hash(it.worlds[FAST]) != ps_world_hash(it.worlds[PLAIN]))
                fail_msg("seed %d differs in frame %d", (int)seed, frame);
        }
        end_twins(&it);
    }
}

int run_contact_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_is_the_same_whatever_has_changed_since),
        cmocka_unit_test(balls_and_runners_take_the_same_paths),
    };
    return cmocka_run_group_tests_name("fast contacts", tests, NULL, NULL);
}
