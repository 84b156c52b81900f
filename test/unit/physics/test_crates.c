/* Rows and stacks of crates, of any size, made in any order, with gravity in any direction. */
#include "stage.h"

#include <math.h>

enum { MOST = 6 };

static const ps_rect ROOM = {0, -200, 900, 400};

typedef struct {
    chance dice;
    stage on;
    int32_t count;
    ps_rect boxes[MOST];
    ps_id ids[MOST];
} group;

static group begin_group(uint64_t seed) {
    group it = {.dice = {seed}, .on = open_stage((ps_gravity)(seed % 4), ROOM, false)};
    it.count = between(&it.dice, 2, MOST);
    return it;
}

static ps_instance *member(const group *it, int32_t index) {
    return ps_get(it->on.world, it->ids[index]);
}
static ps_rect box_of(const group *it, int32_t index) {
    return local_box(&it->on, member(it, index));
}

/* All are crates, but for the one at `plain`. */
static void add_in_any_order(group *it, int32_t plain) {
    int32_t order[MOST];
    shuffle(&it->dice, order, it->count);
    for (int32_t n = 0; n < it->count; n++) {
        const int32_t i = order[n];
        it->ids[i] =
            (i == plain ? add_body(&it->on, it->boxes[i], 0) : add_crate(&it->on, it->boxes[i]))
                ->id;
    }
}

/* On the ground at y = 100, left to right, with up to `gap` pixels between them. */
static void plan_row(group *it, int32_t x, int32_t gap) {
    for (int32_t i = 0; i < it->count; i++) {
        const int32_t w = between(&it->dice, 6, 18), h = between(&it->dice, 12, 24);
        it->boxes[i] = (ps_rect){x, 100 - h, w, h};
        x += w + between(&it->dice, 0, gap);
    }
}

static void plan_stack(group *it) {
    for (int32_t i = 0, x = 400, y = 100; i < it->count; i++) {
        const int32_t w = between(&it->dice, 6, 18), h = between(&it->dice, i ? 3 : 14, 16);
        x += between(&it->dice, -4, 4);
        it->boxes[i] = (ps_rect){x, y -= h, w, h};
    }
}

static void require_unharmed(const group *it) {
    for (int32_t i = 0; i < it->count; i++) {
        assert_false(member(it, i)->crushed);
        assert_false(ps_embedded(it->on.world, member(it, i)));
    }
}

/* Each is as far from where it was planned as the first is, and stands. */
static void require_rigid(const group *it) {
    const ps_rect first = box_of(it, 0);
    for (int32_t i = 1; i < it->count; i++) {
        assert_int_equal(box_of(it, i).x - it->boxes[i].x, first.x - it->boxes[0].x);
        assert_int_equal(box_of(it, i).y - it->boxes[i].y, first.y - it->boxes[0].y);
    }
    require_unharmed(it);
}

static void set_walk(const group *it, int32_t index, double walk) {
    ((ps_body *)ps_vars(member(it, index)))->walk = walk;
}

TEST(a_row_is_pushed_at_full_speed_and_then_rests_against_a_wall) {
    for (uint64_t seed = 0; seed < seed_count(24); seed++) {
        group it = begin_group(seed);
        lay_floor(&it.on, PS_SOLID, (ps_rect){0, 100, 900, 4});
        lay_floor(&it.on, PS_SOLID, (ps_rect){200, 0, 1, 100});
        plan_row(&it, 10, 8);
        add_in_any_order(&it, seed % 8 < 4 ? 0 : -1);
        const double walk = between(&it.dice, 6, 40) / 4.0;
        int32_t end = 200;
        for (int32_t i = 0; i < it.count; i++) end -= it.boxes[i].w;
        set_walk(&it, 0, walk);
        for (int32_t frame = 1; frame * walk < 220; frame++) {
            run_frames(&it.on, 1);
            assert_true(fabs(box_of(&it, 0).x - fmin(10 + frame * walk, end)) <= 0.5);
            require_unharmed(&it);
        }
        for (int32_t i = 0; i < it.count; end += it.boxes[i++].w)
            assert_int_equal(box_of(&it, i).x, end);
        close_stage(&it.on);
    }
}

TEST(a_row_is_pushed_over_a_hill_and_stays_on_it) {
    for (uint64_t seed = 0; seed < seed_count(16); seed++) {
        group it = begin_group(seed);
        const double height = seed % 2 ? 60 : between(&it.dice, 5, 60);
        const ps_vec hill[] = {{0, 100},   {150, 100}, {210, 100 - height}, {230, 100 - height},
                               {290, 100}, {900, 100}, {900, 104},          {0, 104}};
        ps_terrain *terrain = make_terrain(0, 0, 500, 110);
        fill(terrain, PS_SOLID, ps_shape_polygon(hill, COUNT(hill)));
        lay_terrain(&it.on, terrain);
        ps_terrain_destroy(terrain);
        plan_row(&it, 10, 3);
        for (int32_t i = 0; i < it.count; i++)
            it.boxes[i] =
                (ps_rect){10 + 18 * i, 84, seed % 3 ? 16 : psi_min(it.boxes[i].w, 16), 16};
        add_in_any_order(&it, 0);
        const double walk = between(&it.dice, 6, 20) / 4.0;
        set_walk(&it, 0, walk);
        for (int32_t frame = 1; frame * walk < 300; frame++) {
            run_frames(&it.on, 1);
            assert_true(fabs(box_of(&it, 0).x - (10 + frame * walk)) <= 0.5);
            for (int32_t i = 0; i < it.count; i++)
                assert_true(ps_grounded(it.on.world, member(&it, i)));
            require_unharmed(&it);
        }
        for (int32_t i = 1; i < it.count; i++)
            assert_int_equal(box_of(&it, i).x, box_of(&it, i - 1).x + it.boxes[i - 1].w);
        close_stage(&it.on);
    }
}

/* Boxes that are wide for their height, or on a steep slope, do not touch there. */
TEST(a_row_of_any_sizes_crosses_any_hill_that_it_can_climb) {
    for (uint64_t seed = 0; seed < seed_count(16); seed++) {
        group it = begin_group(seed);
        it.count = psi_min(it.count, 4);
        const double height = between(&it.dice, 30, 100), top = between(&it.dice, 0, 60);
        const ps_vec hill[] = {
            {0, 110},         {150, 110}, {200, 110 - height}, {200 + top, 110 - height},
            {250 + top, 110}, {600, 110}, {600, 114},          {0, 114}};
        ps_terrain *terrain = make_terrain(0, 0, 600, 120);
        fill(terrain, PS_SOLID, ps_shape_polygon(hill, COUNT(hill)));
        lay_terrain(&it.on, terrain);
        ps_terrain_destroy(terrain);
        for (int32_t i = 0; i < it.count; i++) {
            const int32_t h = between(&it.dice, 8, 24);
            it.boxes[i] = (ps_rect){10 + 32 * i, 110 - h, between(&it.dice, 8, 32), h};
        }
        add_in_any_order(&it, seed % 8 < 4 ? 0 : -1);
        /* A centre foot takes a narrow peak for a ledge, and drops off it. */
        for (int32_t i = 0; i < it.count; i++)
            member(&it, i)->move.centre_foot = top > 30 && seed % 2 && one_in(&it.dice, 2);
        const double walk = between(&it.dice, 6, 20) / 4.0;
        set_walk(&it, 0, walk);
        for (int32_t frame = 1; frame * walk < 360; frame++) {
            run_frames(&it.on, 1);
            assert_true(fabs(box_of(&it, 0).x - (10 + frame * walk)) <= 0.5);
            require_unharmed(&it);
        }
        int32_t x = box_of(&it, 0).x;
        for (int32_t i = 0; i < it.count; x += it.boxes[i++].w) {
            assert_int_equal(box_of(&it, i).x, x);
            assert_int_equal(box_of(&it, i).y, it.boxes[i].y);
        }
        close_stage(&it.on);
    }
}

/* They take their steps one after the other, so who has the last pixels depends on who is older. */
TEST(two_that_close_on_each_other_meet_within_a_frame_of_one_place_in_either_order) {
    for (uint64_t seed = 0; seed < seed_count(12); seed++) {
        int32_t ends[2];
        double walks[2];
        for (int32_t older = 0; older < 2; older++) {
            group it = begin_group(seed);
            it.count = 2;
            lay_floor(&it.on, PS_SOLID, (ps_rect){0, 100, 900, 4});
            plan_row(&it, 10, 40);
            for (int32_t i = 0; i < 2; i++) walks[i] = between(&it.dice, 4, 20) / (i ? -4.0 : 4.0);
            for (int32_t n = 0, i = older; n < 2; n++, i = !i) {
                it.ids[i] = add_body(&it.on, it.boxes[i], walks[i])->id;
                set_field(&it.on, member(&it, i), "blocking", true);
            }
            run_frames(&it.on, 22);
            ends[older] = box_of(&it, 1).x;
            for (int32_t frame = 0; frame < 5; frame++) {
                run_frames(&it.on, 1);
                assert_int_equal(box_of(&it, 1).x, ends[older]);
                assert_int_equal(box_of(&it, 0).x + it.boxes[0].w, ends[older]);
                require_unharmed(&it);
            }
            close_stage(&it.on);
        }
        assert_in_range(ends[0] - ends[1], 0, ceil(fmin(walks[0], -walks[1])));
    }
}

TEST(rows_and_stacks_ride_a_lift_as_one) {
    for (uint64_t seed = 0; seed < seed_count(48); seed++) {
        group it = begin_group(seed);
        if (seed % 8 < 4)
            plan_stack(&it);
        else
            plan_row(&it, 380, 0);
        const bool lift_first = one_in(&it.dice, 2);
        if (!lift_first) add_in_any_order(&it, it.count - 1);
        ps_instance *lift = add_box(&it.on, &ps_block_type, (ps_rect){360, 100, 150, 6});
        if (lift_first) add_in_any_order(&it, it.count - 1);
        const double vx = any_speed(&it.dice, 5);
        set_velocity(&it.on, lift, vx, any_speed(&it.dice, 5));
        lift->oneway = it.on.gravity == PS_GRAVITY_DOWN && one_in(&it.dice, 2);
        ((ps_block *)ps_vars(lift))->travel = 10;
        const ps_id id = lift->id;
        for (int32_t frame = 0; frame < 25; frame++) {
            run_frames(&it.on, 1);
            const ps_rect deck = local_box(&it.on, ps_get(it.on.world, id));
            assert_int_equal(box_of(&it, 0).x - it.boxes[0].x, deck.x - 360);
            assert_int_equal(box_of(&it, 0).y - it.boxes[0].y, deck.y - 100);
            require_rigid(&it);
        }
        close_stage(&it.on);
    }
}

TEST(a_stack_walks_jumps_and_falls_as_one) {
    for (uint64_t seed = 0; seed < seed_count(24); seed++) {
        group it = begin_group(seed);
        plan_stack(&it);
        for (int32_t x = 200; x < 600; x += 3)
            lay_floor(&it.on, PS_SOLID,
                      (ps_rect){x, 100 + psi_max(psi_abs(x - 405) - 30, 0) / 2, 3, 80});
        add_in_any_order(&it, it.count - 1);
        set_walk(&it, 0, any_speed(&it.dice, 3));
        ((ps_body *)ps_vars(member(&it, 0)))->turn = true;
        for (int32_t frame = 0; frame < 60; frame++) {
            if (frame == 25)
                set_walk(&it, 0, -((ps_body *)ps_vars(member(&it, 0)))->walk),
                    set_velocity(&it.on, member(&it, 0), 0, -3);
            run_frames(&it.on, 1);
            require_rigid(&it);
        }
        close_stage(&it.on);
    }
}

TEST(a_row_keeps_its_gaps_on_a_conveyor) {
    for (uint64_t seed = 0; seed < seed_count(16); seed++) {
        group it = begin_group(seed);
        lay_floor(&it.on, PS_SOLID, (ps_rect){0, 100, 900, 4});
        lay_material(&it.on, seed % 8 < 4 ? "belt" : "conveyor", (ps_rect){0, 100, 900, 4});
        plan_row(&it, 400, 1);
        add_in_any_order(&it, 0);
        for (int32_t frame = 0; frame < 40; frame++) {
            run_frames(&it.on, 1);
            require_rigid(&it);
        }
        assert_int_equal(box_of(&it, 0).x, seed % 8 < 4 ? 400 - 70 : 400 + 40);
        close_stage(&it.on);
    }
}

TEST(a_block_pushes_a_row_and_crushes_it_only_against_a_wall) {
    for (uint64_t seed = 0; seed < seed_count(16); seed++) {
        group it = begin_group(seed);
        lay_floor(&it.on, PS_SOLID, (ps_rect){0, 100, 900, 4});
        plan_row(&it, 30, 0);
        const ps_rect last = it.boxes[it.count - 1];
        const int32_t speed = between(&it.dice, 1, 6);
        lay_floor(&it.on, PS_SOLID, (ps_rect){last.x + last.w + 10 * speed, 0, 1, 100});
        add_in_any_order(&it, between(&it.dice, 0, it.count - 1));
        set_velocity(&it.on, add_box(&it.on, &ps_block_type, (ps_rect){10, 60, 20, 40}), speed, 0);
        run_frames(&it.on, 10);
        assert_int_equal(box_of(&it, 0).x, 30 + 10 * speed);
        require_rigid(&it);
        run_frames(&it.on, 1);
        assert_true(member(&it, 0)->crushed);
        assert_int_equal(box_of(&it, it.count - 1).x, last.x + 10 * speed);
        close_stage(&it.on);
    }
}

TEST(weight_slows_a_push_in_proportion) {
    for (uint64_t seed = 0; seed < seed_count(24); seed++) {
        group it = begin_group(seed);
        lay_floor(&it.on, PS_SOLID, (ps_rect){0, 100, 900, 4});
        plan_row(&it, 10, 0);
        add_in_any_order(&it, 0);
        int32_t weight = 0;
        for (int32_t i = 1; i < it.count; i++)
            weight += member(&it, i)->weight = between(&it.dice, 0, 50);
        const double walk = between(&it.dice, 4, 16) / 4.0;
        set_walk(&it, 0, walk);
        run_frames(&it.on, 1);
        const int32_t start = box_of(&it, 0).x;
        run_frames(&it.on, 60);
        assert_true(fabs(box_of(&it, 0).x - start - 60 * walk * fmax(1 - weight / 100.0, 0)) <= 1);
        require_rigid(&it);
        close_stage(&it.on);
    }
}

TEST(a_jammed_heap_costs_little_and_does_not_move) {
    enum { SIDE = 10 };
    stage on = open_stage(PS_GRAVITY_DOWN, ROOM, false);
    lay_floor(&on, PS_SOLID, (ps_rect){0, 100, 900, 4});
    lay_floor(&on, PS_SOLID, (ps_rect){50 + SIDE * 8, 92, 4, 8});
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        add_crate(&on, (ps_rect){50 + i % SIDE * 8 - i / SIDE % 2 * 4, 92 - i / SIDE * 8, 8, 8});
    const ps_id walker = add_body(&on, (ps_rect){20, 20, 16, 80}, 2)->id;
    run_frames(&on, 20);
    const int32_t x = ps_get(on.world, walker)->x;
    assert_int_equal(x, 34);
    PS_WITH (on.world, NULL, body) assert_false(body->crushed || ps_embedded(on.world, body));
    close_stage(&on);
}

TEST(a_row_of_the_longest_length_moves_and_a_longer_is_a_wall) {
    for (int32_t count = 256; count <= 257; count++) {
        stage on = open_stage(PS_GRAVITY_DOWN, ROOM, false);
        lay_floor(&on, PS_SOLID, (ps_rect){0, 100, 900, 4});
        for (int32_t i = 0; i < count; i++) add_crate(&on, (ps_rect){20 + 3 * i, 90, 3, 10});
        const ps_id walker = add_body(&on, (ps_rect){10, 90, 10, 10}, 1)->id;
        run_frames(&on, 3);
        assert_int_equal(ps_get(on.world, walker)->x, count == 256 ? 13 : 10);
        close_stage(&on);
    }
}

/* At a pixel a step this would take minutes. */
TEST(what_falls_out_of_the_room_stays_cheap_and_together) {
    for (uint64_t seed = 0; seed < 4; seed += 3) {
        group it = begin_group(seed);
        plan_stack(&it);
        add_in_any_order(&it, it.count - 1);
        const ps_id lone = add_body(&it.on, (ps_rect){0, 0, 8, 8}, 0)->id;
        PS_WITH (it.on.world, NULL, body)
            *(ps_body *)ps_vars(body) = (ps_body){.gravity = 100, .max_fall = PS_MAX_SPEED};
        run_frames(&it.on, 1000);
        require_rigid(&it);
        assert_int_equal(box_of(&it, 0).y - it.boxes[0].y,
                         local_box(&it.on, ps_get(it.on.world, lone)).y);
        assert_true(box_of(&it, 0).y > 40000000);
        run_frames(&it.on, 16000);
        assert_int_equal(box_of(&it, 0).y, PS_MAX_COORD);
        require_rigid(&it);
        close_stage(&it.on);
    }
}

int run_crate_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_is_pushed_at_full_speed_and_then_rests_against_a_wall),
        cmocka_unit_test(a_row_is_pushed_over_a_hill_and_stays_on_it),
        cmocka_unit_test(a_row_of_any_sizes_crosses_any_hill_that_it_can_climb),
        cmocka_unit_test(
            two_that_close_on_each_other_meet_within_a_frame_of_one_place_in_either_order),
        cmocka_unit_test(rows_and_stacks_ride_a_lift_as_one),
        cmocka_unit_test(a_stack_walks_jumps_and_falls_as_one),
        cmocka_unit_test(a_row_keeps_its_gaps_on_a_conveyor),
        cmocka_unit_test(a_block_pushes_a_row_and_crushes_it_only_against_a_wall),
        cmocka_unit_test(weight_slows_a_push_in_proportion),
        cmocka_unit_test(what_falls_out_of_the_room_stays_cheap_and_together),
        cmocka_unit_test(a_row_of_the_longest_length_moves_and_a_longer_is_a_wall),
        cmocka_unit_test(a_jammed_heap_costs_little_and_does_not_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
