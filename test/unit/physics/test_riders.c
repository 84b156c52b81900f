/* Bodies on blocks that move and turn. */
#include "stage.h"

#include <math.h>

enum { RIDERS = 4 };

static const ps_rect ROOM = {0, 0, 64, 64};

/* Hills between two walls. */
static ps_mask *any_deck(chance *dice, bool walled) {
    ps_vec points[16] = {{200, 70}, {0, 70}};
    size_t count = 2;
    if (walled) points[count++] = (ps_vec){0, 0}, points[count++] = (ps_vec){4, 0};
    for (int32_t x = 4; x < 200; x += 24) points[count++] = (ps_vec){x, between(dice, 40, 62)};
    if (walled) points[count++] = (ps_vec){196, 0}, points[count++] = (ps_vec){200, 0};
    return make_mask(ps_shape_polygon(points, count));
}

typedef struct {
    stage on;
    ps_id deck, riders[RIDERS];
} ship;

static ship begin_ship(uint64_t seed) {
    chance dice = {seed};
    const bool oneway = seed % 5 == 0, crates = seed % 3 == 0;
    ship it = {.on = open_stage(oneway ? PS_GRAVITY_DOWN : (ps_gravity)(seed % 4), ROOM, false)};
    ps_instance *deck = add_box(&it.on, &ps_block_type, (ps_rect){0, 0, 1, 1});
    deck->mask = add_mask(&it.on, any_deck(&dice, !oneway));
    deck->oneway = oneway;
    if (one_in(&dice, 4)) deck->material = ps_material_named(it.on.world, "belt");
    it.deck = deck->id;
    for (int32_t i = 0; i < RIDERS; i++) {
        ps_instance *body =
            add_body(&it.on, any_rect(&dice, (ps_rect){30 + 36 * i, 10, 10, 1}, 20), 0);
        ((ps_body *)ps_vars(body))->turn = true;
        if (one_in(&dice, 2)) body->move = any_options(&dice);
        body->move.layers = PS_MAIN_LAYER;
        body->move.mover = PS_SMOOTH;
        body->move.top_down = body->move.drop = false;
        body->move.gravity_direction = (uint8_t)it.on.gravity;
        body->move.steady &= !crates; /* which of two carriers counts depends on which moves */
        if (crates) set_field(&it.on, body, "pushable", i % 2);
        it.riders[i] = body->id;
    }
    run_frames(&it.on, 24);
    for (int32_t i = 0; i < RIDERS; i++)
        ((ps_body *)ps_vars(ps_get(it.on.world, it.riders[i])))->walk =
            between(&dice, -24, 24) / 8.0;
    return it;
}

static ps_motion on_deck(const ship *it, int32_t index) {
    const ps_motion deck = local_motion(&it->on, ps_get(it->on.world, it->deck));
    ps_motion motion = local_motion(&it->on, ps_get(it->on.world, it->riders[index]));
    motion.x -= deck.x;
    motion.y -= deck.y;
    return motion;
}

static bool all_stand(const ship *it) {
    for (int32_t i = 0; i < RIDERS; i++)
        if (!ps_grounded(it->on.world, ps_get(it->on.world, it->riders[i]))) return false;
    return true;
}

/* A body in the air goes by the room, so this holds for as long as they all stand. */
TEST(what_happens_on_a_still_block_happens_on_one_that_moves) {
    int32_t compared = 0;
    for (uint64_t seed = 0; seed < seed_count(60); seed++) {
        ship still = begin_ship(seed), moving = begin_ship(seed);
        chance dice = {~seed};
        for (int32_t frame = 0; frame < 40 && all_stand(&still); frame++, compared++) {
            const ps_rect step = any_rect(&dice, (ps_rect){-5, -5, 11, 11}, 1);
            set_velocity(&moving.on, ps_get(moving.on.world, moving.deck), step.x, step.y);
            run_frames(&still.on, 1);
            run_frames(&moving.on, 1);
            for (int32_t i = 0; i < RIDERS; i++) {
                const ps_motion a = on_deck(&still, i), b = on_deck(&moving, i);
                if (same_motion(a, b)) continue;
                print_motion("still", a);
                print_motion("moving", b);
                fail_msg("seed %d, frame %d: rider %d differs", (int)seed, frame, i);
            }
        }
        close_stage(&still.on);
        close_stage(&moving.on);
    }
    assert_true(enough(compared, 600));
}

/* A floor, a step and a roof, in pieces that move together. */
static void add_pieces(const stage *on, uint64_t seed, ps_vec velocity, ps_id ids[2]) {
    static const ps_rect pieces[] = {{0, 40, 30, 6},
                                     {30, 40, 9, 6},
                                     {39, 39, 40, 20},
                                     {79, 10, 2, 40},
                                     {-2, 10, 2, 40},
                                     {20, 20, 50, 3},
                                     {0}};
    chance dice = {seed};
    int32_t order[COUNT(pieces)];
    shuffle(&dice, order, COUNT(pieces));
    for (size_t n = 0; n < COUNT(pieces); n++) {
        const int32_t i = order[n];
        ps_instance *made = pieces[i].w ? add_box(on, &ps_block_type, pieces[i])
                                        : add_body(on, (ps_rect){4, 24, between(&dice, 1, 16), 16},
                                                   between(&dice, 4, 24) / 8.0);
        if (pieces[i].w)
            set_velocity(on, made, velocity.x, velocity.y);
        else
            ((ps_body *)ps_vars(made))->turn = true;
        if (!i || !pieces[i].w) ids[i > 0] = made->id;
    }
}

TEST(blocks_that_move_together_are_as_one) {
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        chance dice = {~seed};
        ship still = {.on = open_stage((ps_gravity)(seed % 4), ROOM, false)},
             moving = {.on = open_stage(still.on.gravity, ROOM, false)};
        const double vx = one_in(&dice, 4) ? 0 : any_speed(&dice, 5);
        ps_id ids[2];
        add_pieces(&still.on, seed, (ps_vec){0, 0}, ids);
        add_pieces(&moving.on, seed, (ps_vec){vx, one_in(&dice, 4) ? 0 : any_speed(&dice, 5)}, ids);
        still.deck = moving.deck = ids[0];
        still.riders[0] = moving.riders[0] = ids[1];
        for (int32_t frame = 0; frame < 80; frame++) {
            run_frames(&still.on, 1);
            run_frames(&moving.on, 1);
            if (!same_motion(on_deck(&still, 0), on_deck(&moving, 0)))
                fail_msg("seed %d, frame %d: the rider differs", (int)seed, frame);
        }
        close_stage(&still.on);
        close_stage(&moving.on);
    }
}

TEST(a_drop_goes_through_a_lift_at_any_speed) {
    for (uint64_t seed = 0; seed < seed_count(60); seed++) {
        chance dice = {seed};
        stage on = open_stage(PS_GRAVITY_DOWN, ROOM, seed % 2);
        ps_instance *lift =
            add_box(&on, &ps_block_type, (ps_rect){-200, 40, 400, between(&dice, 1, 9)});
        lift->oneway = true;
        lift->vx = any_speed(&dice, 3);
        lift->vy = any_speed(&dice, 8);
        const ps_id ids[] = {lift->id, add_body(&on, (ps_rect){0, 30, 8, 10}, 0)->id};
        ((ps_body *)ps_vars(ps_get(on.world, ids[1])))->gravity = between(&dice, 1, 20) / 20.0;
        run_frames(&on, between(&dice, 0, 9));
        ps_get(on.world, ids[1])->move.drop = true;
        for (int32_t frame = 0; frame < 20; frame++) {
            run_frames(&on, 1);
            assert_true(ps_get(on.world, ids[1])->y + 10 > ps_get(on.world, ids[0])->y);
        }
        close_stage(&on);
    }
}

TEST(a_rider_of_two_lifts_stays_on_the_higher) {
    for (uint64_t seed = 0; seed < seed_count(80); seed++) {
        chance dice = {seed};
        stage on = open_stage((ps_gravity)(seed % 4), ROOM, false);
        const bool oneway = on.gravity == PS_GRAVITY_DOWN && one_in(&dice, 2);
        int32_t order[3];
        ps_id ids[3] = {0};
        shuffle(&dice, order, 3);
        for (int32_t n = 0; n < 3; n++) {
            const int32_t i = order[n];
            const ps_rect deck = {40 * i, 40 + i * between(&dice, 0, 20), 40, 90};
            ps_instance *made = i == 2 ? add_body(&on, (ps_rect){34, 30, 12, 10}, 0)
                                       : add_box(&on, &ps_block_type, deck);
            if (i < 2) set_velocity(&on, made, 0, any_speed(&dice, 4)), made->oneway = oneway;
            ids[i] = made->id;
        }
        for (int32_t frame = 0; frame < 30; frame++) {
            run_frames(&on, 1);
            const ps_rect rider = local_box(&on, ps_get(on.world, ids[2]));
            const int32_t top = psi_min(local_box(&on, ps_get(on.world, ids[0])).y,
                                        local_box(&on, ps_get(on.world, ids[1])).y);
            if (rider.y + rider.h != top)
                fail_msg("seed %d, frame %d: its feet are at %d, not %d", (int)seed, frame,
                         rider.y + rider.h, top);
        }
        close_stage(&on);
    }
}

TEST(a_steady_walker_is_within_half_a_pixel_of_its_true_place) {
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        chance dice = {seed};
        stage on = open_stage((ps_gravity)(seed % 4), ROOM, false);
        const double speed = any_speed(&dice, 4), walk = seed % 3 ? any_speed(&dice, 4) : -speed;
        const bool is_block = one_in(&dice, 2), rider_first = one_in(&dice, 2);
        const ps_rect deck = {-400, 40, 800, 8};
        ps_instance *rider = rider_first ? add_body(&on, (ps_rect){0, 30, 8, 10}, walk) : NULL;
        ps_instance *carrier = add_box(&on, is_block ? &ps_block_type : &ps_body_type, deck);
        if (!rider) rider = add_body(&on, (ps_rect){0, 30, 8, 10}, walk);
        set_field(&on, carrier, "blocking", !is_block);
        set_velocity(&on, carrier, speed, 0);
        rider->move.steady = true;
        const ps_id id = rider->id;
        for (int32_t frame = 1; frame <= 40; frame++) {
            run_frames(&on, 1);
            const double off = local_box(&on, ps_get(on.world, id)).x - frame * (speed + walk);
            if (fabs(off) > 0.5 + 1e-9)
                fail_msg("seed %d, frame %d: it is %g off", (int)seed, frame, off);
        }
        close_stage(&on);
    }
}

TEST(a_tilting_plank_keeps_its_riders) {
    for (uint64_t seed = 0; seed < seed_count(24); seed++) {
        chance dice = {seed};
        stage on = open_stage((ps_gravity)(seed % 4), ROOM, false);
        ps_instance *plank = add_box(&on, &ps_block_type, (ps_rect){0, 0, 1, 1});
        plank->mask = add_mask(&on, make_mask(ps_shape_rect(-60, 0, 120, between(&dice, 2, 8))));
        plank->oneway = on.gravity == PS_GRAVITY_DOWN && one_in(&dice, 2);
        const int32_t travel = between(&dice, 6, 24), x = between(&dice, -45, 30);
        *(ps_block *)ps_vars(plank) = (ps_block){.travel = travel,
                                                 .clock = travel / 2,
                                                 .spin = between(&dice, -60, 60) / (double)travel};
        const ps_rect box = psi_rect_grow(any_rect(&dice, (ps_rect){x, 0, 1, 1}, 8), 3, 3);
        const ps_id low = add_crate(&on, (ps_rect){x, -box.h, box.w, box.h})->id;
        const ps_id high = add_body(&on, (ps_rect){x, -box.h - 6, 6, 6}, 0)->id;
        for (int32_t frame = 0; frame < 2 * travel; frame++) {
            run_frames(&on, 1);
            const ps_instance *crate = ps_get(on.world, low);
            const ps_rect under = local_box(&on, crate),
                          over = local_box(&on, ps_get(on.world, high));
            if (!ps_grounded(on.world, crate) || ps_embedded(on.world, crate) || crate->crushed ||
                over.x != under.x || over.y + 6 != under.y)
                fail_msg("seed %d, frame %d: the stack has come off", (int)seed, frame);
        }
        assert_true(psi_abs(local_box(&on, ps_get(on.world, low)).x - x) <= 3);
        close_stage(&on);
    }
}

TEST(a_paddle_sweeps_a_body_ahead_of_it) {
    for (uint64_t seed = 0; seed < seed_count(16); seed++) {
        chance dice = {seed};
        stage on = open_stage(PS_GRAVITY_DOWN, ROOM, false);
        ps_instance *paddle = add_box(&on, &ps_block_type, (ps_rect){0, 0, 1, 1});
        paddle->mask = add_mask(&on, make_mask(ps_shape_rect(0, -1, 90, 2)));
        const int32_t way = seed % 2 ? 1 : -1;
        const double spin = between(&dice, 2, 15);
        ((ps_block *)ps_vars(paddle))->spin = way * spin;
        ps_instance *body =
            add_box(&on, &ps_body_type, any_rect(&dice, (ps_rect){20, -3 - 12 * way, 10, 1}, 6));
        body->move.top_down = true;
        const ps_id id = body->id;
        for (int32_t frame = 1; frame * spin < 100; frame++) {
            run_frames(&on, 1);
            const ps_rect box = ps_bbox(on.world, body = ps_get(on.world, id));
            assert_false(ps_embedded(on.world, body) || body->crushed);
            assert_true(ps_direction(box.x + box.w / 2.0, way * (box.y + box.h / 2.0)) >
                        frame * spin);
        }
        close_stage(&on);
    }
}

TEST(a_surface_tells_how_it_moves) {
    stage on = open_stage(PS_GRAVITY_DOWN, ROOM, false);
    ps_instance *lift = add_box(&on, &ps_block_type, (ps_rect){0, 40, 90, 8});
    lift->vx = 2, lift->vy = -1;
    lift->material = ps_material_named(on.world, "belt");
    *(ps_block *)ps_vars(lift) = (ps_block){.travel = 2, .rest = 5};
    const ps_id deck = lift->id, mule = add_crate(&on, (ps_rect){40, 30, 20, 10})->id;
    const ps_id hat = add_body(&on, (ps_rect){44, 26, 4, 4}, 0)->id;
    ps_get(on.world, mule)->vx = 0.5;
    run_frames(&on, 1);
    ps_surface under = ps_surface_under(on.world, ps_get(on.world, mule));
    assert_true(under.found && under.other == deck &&
                under.material == ps_material_named(on.world, "belt"));
    assert_true(under.velocity.x == 2 - 1.75 && under.velocity.y == -1);
    under = ps_surface_under(on.world, ps_get(on.world, hat));
    assert_true(under.other == mule && under.velocity.x == 0.5 + 2 - 1.75 &&
                under.velocity.y == -1);
    assert_false(ps_surface_beside(on.world, ps_get(on.world, hat), 1, 0).found);
    run_frames(&on, 2);
    under = ps_surface_under(on.world, ps_get(on.world, mule));
    assert_true(under.velocity.x == -1.75 && under.velocity.y == 0);
    close_stage(&on);
}

int run_rider_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_happens_on_a_still_block_happens_on_one_that_moves),
        cmocka_unit_test(blocks_that_move_together_are_as_one),
        cmocka_unit_test(a_drop_goes_through_a_lift_at_any_speed),
        cmocka_unit_test(a_rider_of_two_lifts_stays_on_the_higher),
        cmocka_unit_test(a_steady_walker_is_within_half_a_pixel_of_its_true_place),
        cmocka_unit_test(a_tilting_plank_keeps_its_riders),
        cmocka_unit_test(a_paddle_sweeps_a_body_ahead_of_it),
        cmocka_unit_test(a_surface_tells_how_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
