/* Bodies that change shape, and the options that change how speed becomes steps. */
#include "stage.h"

#include <math.h>
#include <string.h>

static const ps_rect ROOM = {-300, -300, 600, 600};

static void change_shape(chance *dice, const stage *on, ps_instance *body, int32_t most) {
    switch (between(dice, 0, 5)) {
    case 0: body->xscale = -body->xscale; break;
    case 1: body->yscale = -body->yscale; break;
    case 2: body->angle = one_in(dice, 2) ? 90 * between(dice, 0, 3) : between(dice, 0, 359); break;
    case 3: body->xscale = between(dice, 1, 2), body->yscale = between(dice, -2, 1) | 1; break;
    default: {
        const ps_rect box = any_rect(dice, (ps_rect){-most, -most, most + 4, most + 4}, most);
        const ps_shape_kind kind = one_in(dice, 3) ? PS_SHAPE_ELLIPSE : PS_SHAPE_RECT;
        body->mask =
            add_mask(on, make_mask((ps_shape){kind, .rect = {box.x, box.y, box.w + 2, box.h + 2}}));
    }
    }
}

TEST(a_change_of_shape_never_takes_a_body_through_a_floor) {
    for (uint64_t seed = 0; seed < seed_count(90); seed++) {
        chance dice = {seed};
        const int32_t kind = (int32_t)(seed % 3); /* terrain, one-way terrain or a lift */
        const bool oneway = kind == 1 || (kind == 2 && seed % 4 == 0);
        stage on = open_stage((ps_gravity)(seed % 4), ROOM, false);
        const ps_rect floor = {-300, 0, 600, between(&dice, 1, 8)};
        ps_instance *lift = kind == 2 ? add_box(&on, &ps_block_type, floor) : NULL;
        if (lift) set_velocity(&on, lift, 0, any_speed(&dice, 3)), lift->oneway = oneway;
        if (!lift) lay_floor(&on, oneway ? PS_ONEWAY_TOP : PS_SOLID, floor);
        const ps_id deck = ps_id_of(lift), id = add_body(&on, (ps_rect){0, -10, 8, 10}, 0)->id;
        for (int32_t change = 0; change < 12; change++) {
            change_shape(&dice, &on, ps_get(on.world, id), seed % 10 ? 20 : 70);
            run_frames(&on, between(&dice, 1, 8));
            const ps_rect box = local_box(&on, ps_get(on.world, id));
            const int32_t top = deck ? local_box(&on, ps_get(on.world, deck)).y : 0;
            if (box.y + box.h > top || ps_get(on.world, id)->crushed)
                fail_msg("seed %d, change %d: its feet are at %d, under %d", (int)seed, change,
                         box.y + box.h, top);
        }
        close_stage(&on);
    }
}

TEST(a_change_of_shape_never_takes_a_body_out_of_a_thin_box) {
    int32_t crushed = 0;
    for (uint64_t seed = 0; seed < seed_count(90); seed++) {
        chance dice = {seed};
        stage on = open_stage((ps_gravity)(seed % 4), ROOM, false);
        const ps_rect cell = {0, 0, between(&dice, 12, 50), 12 + (int32_t)(seed % 40)};
        for (int32_t side = 0; side < 2; side++) {
            lay_floor(&on, PS_SOLID, (ps_rect){-1, side ? cell.h : -1, cell.w + 2, 1});
            lay_floor(&on, PS_SOLID, (ps_rect){side ? cell.w : -1, -1, 1, cell.h + 2});
        }
        const ps_id id = add_body(&on, (ps_rect){2, cell.h - 10, 8, 10}, any_speed(&dice, 2))->id;
        for (int32_t change = 0; change < 12 && !ps_get(on.world, id)->crushed; change++) {
            change_shape(&dice, &on, ps_get(on.world, id), 16);
            run_frames(&on, between(&dice, 1, 6));
            const ps_rect box = local_box(&on, ps_get(on.world, id));
            const bool fits = box.w <= cell.w && box.h <= cell.h;
            if (fits ? !psi_same_rect(psi_rect_clip(box, cell), box)
                     : !psi_rects_meet(box, cell) || !ps_get(on.world, id)->crushed)
                fail_msg("seed %d, change %d: %d x %d is at %d, %d", (int)seed, change, box.w,
                         box.h, box.x, box.y);
        }
        crushed += ps_get(on.world, id)->crushed;
        close_stage(&on);
    }
    assert_true(enough(crushed, 10));
}

TEST(a_body_that_is_put_elsewhere_as_it_changes_stays_there) {
    stage on = open_stage(PS_GRAVITY_DOWN, ROOM, false);
    lay_floor(&on, PS_SOLID, (ps_rect){-300, 0, 600, 2});
    const ps_id id = add_body(&on, (ps_rect){0, -10, 8, 10}, 0)->id;
    run_frames(&on, 3);
    ps_instance *body = ps_get(on.world, id);
    body->y = 4;
    body->yscale = 2;
    run_frames(&on, 1);
    assert_int_equal(ps_get(on.world, id)->y, 4);
    close_stage(&on);
}

TEST(steady_axes_step_together_whenever_they_start) {
    ps_terrain *terrain = make_terrain(0, 0, 8, 8);
    ps_mask *box = make_box(4, 4);
    ps_move_options options = ps_default_move_options();
    options.steady = true;
    for (uint64_t seed = 0; seed < seed_count(200); seed++) {
        chance dice = {seed};
        ps_motion motion = {.vx = any_speed(&dice, 3)};
        for (int32_t frame = between(&dice, 0, 9); frame > 0; frame--)
            ps_mask_move(terrain, box, &motion, &options);
        motion.vy = seed % 2 ? motion.vx : -motion.vx;
        for (int32_t frame = 0; frame < 20; frame++) {
            const ps_moved moved = ps_mask_move(terrain, box, &motion, &options);
            assert_int_equal(moved.dy, seed % 2 ? moved.dx : -moved.dx);
        }
    }
    ps_mask_destroy(box);
    ps_terrain_destroy(terrain);
}

TEST(even_speed_slides_along_any_wall_at_its_own_speed) {
    ps_mask *box = make_box(8, 8);
    ps_move_options options = ps_default_move_options();
    options.top_down = options.even_speed = true;
    for (uint64_t seed = 0; seed < seed_count(60); seed++) {
        chance dice = {seed};
        const double gradient = between(&dice, 5, 20) / 10.0, speed = between(&dice, 4, 40) / 8.0;
        /* A wall across the x axis, or with `swapped` the y axis, that leads away to one side. */
        const bool swapped = seed % 2, slants = seed % 3 == 0;
        const int32_t ahead = seed % 8 < 4 ? 1 : -1, side = seed % 4 < 2 ? 1 : -1;
        ps_vec wall[] = {{-100 * ahead, -100 * gradient * side},
                         {400 * ahead, 400 * gradient * side},
                         {400 * ahead, -900 * side}};
        for (size_t i = 0; swapped && i < COUNT(wall); i++)
            wall[i] = (ps_vec){wall[i].y, wall[i].x};
        ps_terrain *terrain = make_terrain(-400, -400, 800, 800);
        fill(terrain, PS_SOLID, ps_shape_polygon(wall, COUNT(wall)));
        const double drift = slants ? 0.3 : 0, scale = speed / sqrt(1 + drift * drift);
        const ps_vec v = {ahead * scale, side * drift * scale};
        ps_motion motion = {.x = swapped ? -4 : -4 - 16 * ahead,
                            .y = swapped ? -4 - 16 * ahead : -4},
                  start = motion;
        const int32_t lead = (int32_t)(70 / speed), frames = (int32_t)(200 / speed);
        for (int32_t frame = 0; frame < lead + frames; frame++) {
            if (frame == lead) start = motion;
            motion.vx = swapped ? v.y : v.x;
            motion.vy = swapped ? v.x : v.y;
            const ps_moved moved = ps_mask_move(terrain, box, &motion, &options);
            assert_true((swapped ? moved.dy : moved.dx) * ahead >= 0);
        }
        const double share = hypot(motion.x - start.x, motion.y - start.y) / (frames * speed);
        if (share < 0.85 || share > 1.03)
            fail_msg("seed %d: it goes at %g of its speed", (int)seed, share);
        ps_terrain_destroy(terrain);
    }
    ps_mask_destroy(box);
}

TEST(degrees_in_c_are_an_error_that_names_the_field) {
    stage on = open_stage(PS_GRAVITY_DOWN, ROOM, false);
    ps_instance *body = add_body(&on, (ps_rect){0, 0, 4, 4}, 0);
    ps_error error;
    assert_false(ps_field_set(on.world, body, "gravity_direction", 45, &error));
    assert_string_equal(
        error.cause, "gravity_direction is 270 (down), 90 (up), 0 (right) or 180 (left), not 45");
    body->move.gravity_direction = 90;
    assert_false(ps_world_step(on.world, &error));
    assert_has(error.cause, "gravity_direction is 90");
    close_stage(&on);
}

int run_shape_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_shape_never_takes_a_body_through_a_floor),
        cmocka_unit_test(a_change_of_shape_never_takes_a_body_out_of_a_thin_box),
        cmocka_unit_test(a_body_that_is_put_elsewhere_as_it_changes_stays_there),
        cmocka_unit_test(steady_axes_step_together_whenever_they_start),
        cmocka_unit_test(even_speed_slides_along_any_wall_at_its_own_speed),
        cmocka_unit_test(degrees_in_c_are_an_error_that_names_the_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
