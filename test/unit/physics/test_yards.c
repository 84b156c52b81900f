/* What must hold in random yards: worlds of crates, walkers, blocks and materials. */
#include "landscape.h"
#include "stage.h"

enum { BODIES = 10, BLOCKS = 3, FRAMES = 90 };

static const ps_rect ROOM = {-90, -80, 180, 150};

typedef struct {
    uint64_t seed;
    ps_gravity gravity;
    bool plain;
    bool still;   /* it has no blocks */
    bool rigid;   /* no body changes shape or role */
    bool any_way; /* it has what cannot be turned exactly, or is not meant to be */
} recipe;

typedef struct {
    recipe from;
    chance dice;
    stage on;
    ps_id bodies[BODIES], blocks[BLOCKS];
    ps_mask_id masks[4];
} yard;

static ps_instance *body_in(const yard *it, size_t index) {
    return ps_get(it->on.world, it->bodies[index]);
}

static void lay_ground(yard *it) {
    static const char *const materials[] = {"conveyor", "belt", "bouncy", "water", "ice"};
    ps_terrain *terrain = make_terrain(ROOM.x, ROOM.y, ROOM.w, ROOM.h);
    landscape land = any_landscape(&it->dice, ROOM, it->from.seed % 3 == 0);
    land.count = land.count / 4 + 1;
    paint_landscape(terrain, &land, (layout){0});
    lay_terrain(&it->on, terrain);
    ps_terrain_destroy(terrain);
    lay_floor(&it->on, PS_SOLID, (ps_rect){ROOM.x, ROOM.y + ROOM.h - 2, ROOM.w, 2});
    for (int32_t x = ROOM.x; x < ROOM.x + ROOM.w; x += ROOM.w - 1)
        lay_floor(&it->on, PS_SOLID, (ps_rect){x, ROOM.y, 1, ROOM.h});
    for (size_t i = 0; it->from.seed % 2 && i < COUNT(materials); i++)
        lay_material(&it->on, materials[i], any_rect(&it->dice, (ps_rect){-90, -20, 150, 70}, 70));
}

static ps_id add_any_body(yard *it) {
    chance *dice = &it->dice;
    const ps_rect box = any_rect(dice, (ps_rect){-70, -70, 130, 70}, 20);
    ps_instance *body = add_body(&it->on, box, one_in(dice, 3) ? 0 : any_speed(dice, 3));
    ((ps_body *)ps_vars(body))->turn = one_in(dice, 2);
    if (one_in(dice, 4)) body->mask = it->masks[between(dice, 0, COUNT(it->masks) - 1)];
    if (one_in(dice, 2)) {
        const ps_move_options options = any_options(dice);
        body->move = options;
        body->move.layers |= PS_MAIN_LAYER;
        if (!it->from.any_way)
            body->move.mover = PS_SMOOTH, body->move.gravity_direction = (uint8_t)it->from.gravity;
    }
    body->move.even_speed = one_in(dice, 2);
    body->weight = one_in(dice, 3) ? between(dice, 1, 110) : 0;
    if (one_in(dice, 8)) body->material = ps_material_named(it->on.world, "bouncy");
    const int32_t role = between(dice, 0, 4);
    if (role < 3) set_field(&it->on, body, role ? "pushable" : "blocking", true);
    return body->id;
}

static ps_id add_any_block(yard *it) {
    chance *dice = &it->dice;
    ps_instance *block =
        add_box(&it->on, &ps_block_type, any_rect(dice, (ps_rect){-80, -10, 130, 70}, 50));
    ps_block *trip = ps_vars(block);
    trip->travel = between(dice, 10, 40);
    const double vx = one_in(dice, 3) ? 0 : any_speed(dice, 3);
    /* A block goes along the room's y first, wherever gravity is. */
    const bool both = it->from.any_way || vx == 0;
    set_velocity(&it->on, block, vx, both ? any_speed(dice, 3) : 0);
    if (one_in(dice, 4))
        block->material = ps_material_named(it->on.world, one_in(dice, 2) ? "belt" : "bouncy");
    if (it->from.any_way) block->oneway = one_in(dice, 3);
    if (it->from.any_way && one_in(dice, 3)) trip->spin = any_speed(dice, 3);
    return block->id;
}

static yard begin_yard(recipe from) {
    yard it = {from, {from.seed}, open_stage(from.gravity, ROOM, from.plain), .masks = {0}};
    lay_ground(&it);
    for (size_t i = 0; i < COUNT(it.masks); i++)
        it.masks[i] = add_mask(&it.on, any_mask(&it.dice, 18));
    for (size_t i = 0; i < BODIES; i++) it.bodies[i] = add_any_body(&it);
    for (size_t i = 0; !from.still && i < BLOCKS; i++) it.blocks[i] = add_any_block(&it);
    return it;
}

static void meddle(yard *it, ps_instance *body) {
    chance *dice = &it->dice;
    double *across = psi_swaps(it->from.gravity) ? &body->yscale : &body->xscale;
    double *down = psi_swaps(it->from.gravity) ? &body->xscale : &body->yscale;
    switch (between(dice, 0, it->from.rigid ? 3 : it->from.any_way ? 9 : 7)) {
    case 0: ((ps_body *)ps_vars(body))->walk = any_speed(dice, one_in(dice, 5) ? 20 : 3); break;
    case 1: body->move.drop = true; break;
    case 4: *across = -*across; break;
    case 5: *down = -*down; break;
    case 6: body->mask = it->masks[between(dice, 0, COUNT(it->masks) - 1)]; break;
    case 7: body->pushable = !body->pushable; break;
    case 8: body->move.gravity_direction = (uint8_t)between(dice, 0, PS_GRAVITY_LEFT); break;
    case 9: body->oneway = !body->oneway; break;
    default: set_velocity(&it->on, body, 0, any_speed(dice, one_in(dice, 10) ? 30 : 6));
    }
}

static void step_yard(yard *it) {
    for (size_t i = 0; i < BODIES; i++)
        if (one_in(&it->dice, 25)) meddle(it, body_in(it, i));
    run_frames(&it->on, 1);
}

static void complain(const yard *it, size_t index, const char *what) {
    const ps_instance *body = body_in(it, index);
    print_motion("now", local_motion(&it->on, body));
    print_error("blocking=%d pushable=%d centre_foot=%d top_down=%d steady=%d mover=%d\n",
                body->blocking, body->pushable, body->move.centre_foot, body->move.top_down,
                body->move.steady, body->move.mover);
    fail_msg("seed %d, gravity %d, frame %d: body %zu %s", (int)it->from.seed, it->from.gravity,
             (int)ps_frame(it->on.world), index, what);
}

static void require_same_bodies(const yard *a, const yard *b) {
    for (size_t i = 0; i < BODIES; i++) {
        const ps_instance *mine = body_in(a, i), *its = body_in(b, i);
        if (same_motion(local_motion(&a->on, mine), local_motion(&b->on, its)) &&
            mine->crushed == its->crushed && mine->underfoot == its->underfoot &&
            mine->medium == its->medium &&
            ps_grounded(a->on.world, mine) == ps_grounded(b->on.world, its))
            continue;
        print_motion("other", local_motion(&a->on, mine));
        complain(b, i, "differs");
    }
}

TEST(turned_gravity_is_the_turned_room) {
    for (uint64_t seed = 0; seed < seed_count(30); seed++) {
        yard a = begin_yard((recipe){.seed = seed});
        yard b = begin_yard((recipe){seed, .gravity = (ps_gravity)(1 + seed / 6 % 3)});
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            step_yard(&a);
            step_yard(&b);
            require_same_bodies(&a, &b);
        }
        close_stage(&a.on);
        close_stage(&b.on);
    }
}

/* Half way, the fast world is also put through a snapshot, which drops its caches. */
TEST(the_fast_paths_equal_the_plain_loop) {
    for (uint64_t seed = 0; seed < seed_count(30); seed++) {
        yard fast = begin_yard((recipe){seed + 100000, .any_way = true});
        yard plain = begin_yard((recipe){seed + 100000, .plain = true, .any_way = true});
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            if (frame == FRAMES / 2) {
                ps_snapshot *now = ps_world_save(fast.on.world, NULL);
                run_frames(&fast.on, 5);
                assert_true(ps_world_restore(fast.on.world, now, NULL));
                ps_snapshot_destroy(now);
            }
            step_yard(&fast);
            step_yard(&plain);
            require_same_bodies(&plain, &fast);
        }
        assert_int_equal(ps_world_hash(plain.on.world), ps_world_hash(fast.on.world));
        close_stage(&fast.on);
        close_stage(&plain.on);
    }
}

/* Whether a body overlaps one that it should keep out of. */
static bool overlap(const yard *it, size_t i, size_t k) {
    const ps_instance *a = body_in(it, i), *b = body_in(it, k);
    return (ps_is_solid(a) || ps_is_solid(b)) &&
           ps_place_meeting(it->on.world, a, a->x, a->y, ps_target_id(b->id));
}

static bool all_clear(const yard *it) {
    for (size_t i = 0; i < BODIES; i++) {
        if (ps_embedded(it->on.world, body_in(it, i)) || body_in(it, i)->crushed) return false;
        for (size_t k = 0; k < i; k++)
            if (overlap(it, i, k)) return false;
    }
    return true;
}

static bool any_crushed(const yard *it) {
    for (size_t i = 0; i < BODIES; i++)
        if (body_in(it, i)->crushed) return true;
    return false;
}

/* Gives the frames for which it held, which end at a crush by a block. */
static int32_t require_no_overlap(recipe from) {
    yard it = begin_yard(from);
    run_frames(&it.on, 2);
    int32_t frames = 0;
    for (const bool started_clear = all_clear(&it); started_clear && frames < FRAMES; frames++) {
        step_yard(&it);
        if (!from.still && any_crushed(&it)) break;
        for (size_t i = 0; i < BODIES; i++) {
            if (body_in(&it, i)->crushed) complain(&it, i, "is crushed");
            if (ps_embedded(it.on.world, body_in(&it, i))) complain(&it, i, "is in a solid");
            for (size_t k = 0; k < i; k++)
                if (overlap(&it, i, k)) complain(&it, i, "overlaps another");
        }
    }
    close_stage(&it.on);
    return frames;
}

TEST(nothing_overlaps_and_only_blocks_crush) {
    int32_t frames = 0;
    for (uint64_t seed = 0; seed < seed_count(50); seed++)
        frames += require_no_overlap((recipe){seed + 200000, .still = seed % 4 < 2, .rigid = true,
                                              .any_way = seed % 5 == 0});
    assert_true(enough(frames, 1000));
}

TEST(a_dry_run_moves_nobody_and_tells_the_truth) {
    for (uint64_t seed = 0; seed < seed_count(10); seed++) {
        yard it = begin_yard((recipe){seed + 300000, .still = true, .rigid = true});
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            step_yard(&it);
            ps_instance *body = body_in(&it, (size_t)frame % BODIES);
            set_velocity(&it.on, body, any_speed(&it.dice, 9), 0);
            const uint64_t before = ps_world_hash(it.on.world);
            const ps_move_report told =
                ps_move_with(it.on.world, body, &(ps_move_request){.dry_run = true});
            assert_int_equal(ps_world_hash(it.on.world), before);
            const ps_move_report done = ps_move_with(it.on.world, body, NULL);
            assert_true(same_moved(told.moved, done.moved) && same_motion(told.end, done.end));
        }
        close_stage(&it.on);
    }
}

int run_yard_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turned_gravity_is_the_turned_room),
        cmocka_unit_test(the_fast_paths_equal_the_plain_loop),
        cmocka_unit_test(nothing_overlaps_and_only_blocks_crush),
        cmocka_unit_test(a_dry_run_moves_nobody_and_tells_the_truth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
