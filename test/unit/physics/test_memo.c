/* The memo gives the plain loop's bits, with any options, and whatever changes around it. */
#include "landscape.h"
#include "world/world.h"

#include <stdio.h>

enum { BREEDS = 3, WALKERS = 12, WALLS = 14, MASKS = 4, FRAMES = 150 };

static const ps_rect ROOM = {-110, -90, 220, 160};

typedef struct {
    ps_body body;
    ps_moved moved;
} walker;

static void move_and_turn(ps_world *world, ps_instance *self) {
    walker *me = ps_vars(self);
    me->moved = ps_move(world, self);
    if (me->moved.hit_wall) me->body.walk = 0 - me->body.walk;
}

static const ps_type walker_type = {.name = "walker",
                                    .parent = &ps_body_type,
                                    .vars_size = sizeof(walker),
                                    .end_step = move_and_turn};

static void creep(ps_world *world, ps_instance *self) {
    if (self->vx != 0) ps_move_block(world, self);
    if (self->vx * self->x > ROOM.w / 2.0) self->vx = -self->vx;
}

static const ps_type wall_type = {.name = "wall", .solid = true, .step = creep};

/* One of a pair of worlds, to which the same things happen. */
typedef struct {
    ps_world *world;
    chance dice;
    ps_id walkers[WALKERS], walls[WALLS];
    ps_snapshot *saved;
} side;

static ps_material_id any_material(chance *dice) {
    return (ps_material_id)(one_in(dice, 2) ? between(dice, 1, 4) : 0);
}

static void paint_material(chance *dice, ps_terrain *terrain) {
    const ps_rect area = any_rect(dice, ROOM, 120);
    assert_true(ps_terrain_paint(terrain, any_material(dice),
                                 ps_shape_rect(area.x, area.y, area.w, area.h), NULL));
}

static ps_assets *walker_assets(void) {
    ps_assets *assets = ps_assets_create(NULL);
    assert_true(assets && ps_assets_add_builtins(assets, NULL) &&
                ps_assets_add_type(assets, &walker_type, NULL) &&
                ps_assets_add_type(assets, &wall_type, NULL));
    return assets;
}

/* A landscape in a frame, so that there is ground whichever way is down. */
static ps_assets *any_assets(chance *dice) {
    ps_assets *assets = walker_assets();
    for (int32_t i = 0; i < MASKS; i++) {
        const char name[] = {(char)('a' + i), 0};
        ps_mask *mask = any_mask(dice, i % 2 ? 30 : 12);
        assert_true(ps_assets_add_mask(assets, name, ps_shape_mask(mask, 0, 0), NULL));
        ps_mask_destroy(mask);
    }
    ps_terrain *terrain = ps_assets_add_room(assets, "room", psi_rect_grow(ROOM, 2, 2), NULL);
    assert_non_null(terrain);
    const ps_shape inside = ps_shape_rect(ROOM.x, ROOM.y, ROOM.w, ROOM.h);
    fill(terrain, PS_SOLID, ps_shape_rect(ROOM.x - 2, ROOM.y - 2, ROOM.w + 4, ROOM.h + 4));
    assert_true(ps_terrain_carve(terrain, inside, NULL));
    landscape land = any_landscape(dice, ROOM, one_in(dice, 3));
    land.count = land.count / 3 + 1;
    if (one_in(dice, 3)) land.strokes[0].plane = PS_ONEWAY_TOP;
    paint_landscape(terrain, &land, (layout){0});
    for (int32_t left = between(dice, -3, 5); left > 0; left--) paint_material(dice, terrain);
    return assets;
}

static ps_move_options rich_options(chance *dice) {
    ps_move_options options = any_options(dice);
    if (one_in(dice, 2)) options.mover = PS_SMOOTH;
    if (one_in(dice, 3)) options.gaps = (ps_gaps)between(dice, PS_GAPS_FALL, PS_GAPS_CROSS);
    if (one_in(dice, 4)) options.uphill = between(dice, 1, 4) / 2.0;
    if (one_in(dice, 4)) options.slide_angle = between(dice, 10, 70);
    if (one_in(dice, 4)) options.gravity_direction = (uint8_t)between(dice, 1, PS_GRAVITY_LEFT);
    if (one_in(dice, 3)) options.corner = between(dice, 1, 6);
    options.centre_foot |= one_in(dice, 6);
    options.top_down |= one_in(dice, 4);
    options.steady |= one_in(dice, 3);
    options.even_speed = one_in(dice, 2);
    /* A centre foot's search for a way out would take most of the time. */
    if (options.centre_foot) options.escape = between(dice, 0, 8);
    return options;
}

static void put_anywhere(chance *dice, ps_instance *instance) {
    const ps_rect place = any_rect(dice, psi_rect_grow(ROOM, -10, -10), 1);
    instance->x = place.x;
    instance->y = place.y;
}

static ps_id add_wall(side *it) {
    chance *dice = &it->dice;
    ps_instance *wall = ps_spawn(it->world, &wall_type, 0, 0);
    assert_non_null(wall);
    put_anywhere(dice, wall);
    wall->w = between(dice, 1, 60);
    wall->h = between(dice, 1, 16);
    wall->mask = one_in(dice, 3) ? between(dice, 1, MASKS) : 0;
    wall->oneway = one_in(dice, 4);
    wall->vx = one_in(dice, 8) ? 0.0625 : 0;
    wall->material = one_in(dice, 8) ? any_material(dice) : 0;
    return wall->id;
}

/* Walkers of a breed share their answers. A gap that is as wide as each is cut in the floor. */
static void add_walkers(side *it, chance breed, size_t first) {
    const ps_move_options options = rich_options(&breed);
    const ps_rect box = any_rect(&breed, ROOM, 14);
    const ps_mask_id mask = one_in(&breed, 4) ? 1 + 2 * between(&breed, 0, 1) : 0;
    assert_true(ps_terrain_carve(ps_world_terrain(it->world),
                                 ps_shape_rect(box.x, ROOM.y, box.w, ROOM.h - 2), NULL));
    for (size_t i = first; i < WALKERS; i += BREEDS) {
        ps_instance *body = ps_spawn(it->world, &walker_type, 0, 0);
        assert_non_null(body);
        put_anywhere(&it->dice, body);
        body->w = box.w, body->h = box.h, body->mask = mask, body->move = options;
        const double gravity = options.top_down && i % 2 ? 0 : 0.5;
        *(ps_body *)ps_vars(body) = (ps_body){gravity, 8, any_speed(&it->dice, 4), false};
        it->walkers[i] = body->id;
    }
}

static side begin_side(const ps_assets *assets, chance dice, bool restless, bool plain) {
    side it = {ps_world_create(assets, &(ps_world_options){.plain = plain}, NULL), dice,
               .saved = NULL};
    assert_non_null(it.world);
    for (size_t i = 0; i < BREEDS; i++)
        add_walkers(&it, (chance){psi_next_random(&it.dice.state)}, i);
    const size_t walls = restless ? 2 : one_in(&it.dice, 2) ? WALLS : 0;
    for (size_t i = 0; i < walls; i++) it.walls[i] = add_wall(&it);
    for (size_t i = 0; restless && i < walls; i++) ps_get(it.world, it.walls[i])->vx = 1;
    it.saved = ps_world_save(it.world, NULL);
    assert_non_null(it.saved);
    return it;
}

static void put_under(ps_instance *wall, const ps_instance *body) {
    wall->x = body->x - wall->w / 2;
    wall->y = body->y + body->h;
}

static void change_wall(side *it, ps_instance *wall, const ps_instance *body) {
    chance *dice = &it->dice;
    switch (between(dice, 0, 9)) {
    case 0: put_under(wall, body); break;
    case 1: wall->y += between(dice, -2, 2); break;
    case 2: wall->oneway = !wall->oneway; break;
    case 3: wall->move.layers ^= PS_MAIN_LAYER; break;
    case 4: wall->material = any_material(dice); break;
    case 5: wall->mask = between(dice, 0, MASKS); break;
    case 6: wall->pushable = !wall->pushable; break;
    case 7: ps_destroy(it->world, wall); break;
    case 8: wall->vx = 0.0625 - wall->vx; break;
    default: put_under(ps_get(it->world, add_wall(it)), body);
    }
}

/* Changes are rare enough for answers to be kept between them. */
static void change_surroundings(side *it, ps_instance *body) {
    chance *dice = &it->dice;
    ps_terrain *terrain = ps_world_terrain(it->world);
    switch (between(dice, 0, 30)) {
    case 0: edit_near(dice, terrain, body->x, body->y); break;
    case 1: paint_material(dice, terrain); break;
    case 2:
    case 3:
        for (size_t i = 0; i < WALLS; i++) {
            ps_instance *wall = ps_get(it->world, it->walls[i]);
            if (wall && one_in(dice, 5)) change_wall(it, wall, body);
        }
        break;
    case 4:
        if (one_in(dice, 2)) assert_true(ps_world_restore(it->world, it->saved, NULL));
        break;
    default: break;
    }
}

static void change_walker(chance *dice, ps_instance *body) {
    ps_body *vars = ps_vars(body);
    ps_vec velocity = ps_to_local(&body->move, (ps_vec){body->vx, body->vy});
    switch (between(dice, 0, 15)) {
    case 0: vars->walk = any_speed(dice, one_in(dice, 4) ? 30 : 4); break;
    case 1: vars->walk = velocity.x = 0; break;
    case 2: velocity.y = one_in(dice, 2) ? vars->walk : -vars->walk; break;
    case 3: body->move.drop = true; break;
    case 4: body->cx = any_speed(dice, 2); break;
    case 5: body->move.climb = between(dice, 0, 9); break;
    case 6: body->xscale = -body->xscale; break;
    case 7: put_anywhere(dice, body); break;
    default: velocity.y = any_speed(dice, 5);
    }
    velocity = ps_from_local(&body->move, velocity);
    body->vx = velocity.x;
    body->vy = velocity.y;
}

static void meddle_and_step(side *it) {
    ps_instance *body = ps_get(it->world, it->walkers[between(&it->dice, 0, WALKERS - 1)]);
    if (psi_slot_of(body)->pinned)
        put_anywhere(&it->dice, body);
    else
        change_walker(&it->dice, body);
    change_surroundings(it, body);
    ps_error error;
    if (!ps_world_step(it->world, &error)) fail_msg("%s", error.cause);
}

static ps_move_report state_of(const ps_instance *body) {
    return (ps_move_report){((const walker *)ps_vars(body))->moved,
                            {body->x, body->y, body->vx, body->vy, body->cx, body->cy},
                            .crossed_count = 0};
}

/* The moves that the memo took, so that a test cannot pass by its declining them. */
typedef struct {
    int64_t classic, top_down, centre_foot, turned, slopes, gaps, steady, walls, materials;
    int64_t terrain_alone; /* tiles */
} tally;

static void count(const side *fast, const ps_instance *body, tally *seen) {
    const ps_move_options *move = &body->move;
    if (!psi_slot_of(body)->memoised || !state_of(body).moved.grounded) return;
    seen->walls += fast->walls[0] != 0;
    seen->materials += body->underfoot != 0;
    seen->classic += move->mover == PS_CLASSIC;
    if (move->mover == PS_CLASSIC) return;
    seen->top_down += move->top_down;
    seen->centre_foot += move->centre_foot;
    seen->turned += move->gravity_direction != PS_GRAVITY_DOWN;
    seen->slopes += move->uphill > 0 || move->slide_angle > 0;
    seen->gaps += move->gaps != PS_GAPS_AUTO;
    seen->steady += move->steady;
}

static void print_walker(const char *label, ps_world *world, const ps_instance *body) {
    const ps_move_report state = state_of(body);
    print_motion(label, state.end);
    print_error("  hit %d %d %d, grounded %d then %d, embedded %d, materials %d %d\n",
                state.moved.hit_wall, state.moved.hit_floor, state.moved.hit_ceiling,
                state.moved.grounded, ps_grounded(world, body), ps_embedded(world, body),
                body->underfoot, body->medium);
}

static void compare_worlds(uint64_t seed, bool restless, tally *seen) {
    chance dice = {seed};
    ps_assets *assets = any_assets(&dice);
    side fast = begin_side(assets, dice, restless, false);
    side plain = begin_side(assets, dice, restless, true);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        meddle_and_step(&fast);
        meddle_and_step(&plain);
        for (size_t i = 0; i < WALKERS; i++) {
            const ps_instance *a = ps_get(fast.world, fast.walkers[i]);
            const ps_instance *b = ps_get(plain.world, plain.walkers[i]);
            count(&fast, a, seen);
            if (same_report(state_of(a), state_of(b)) && a->underfoot == b->underfoot &&
                a->medium == b->medium &&
                ps_grounded(fast.world, a) == ps_grounded(plain.world, b) &&
                ps_embedded(fast.world, a) == ps_embedded(plain.world, b))
                continue;
            print_walker("plain", plain.world, b);
            print_walker("fast", fast.world, a);
            fail_msg("seed %d, frame %d: walker %zu differs", (int)seed, frame, i);
        }
    }
    assert_int_equal(ps_world_hash(plain.world), ps_world_hash(fast.world));
    const psi_memo *memo = &fast.world->accel.memo;
    for (size_t i = 0; i < memo->tiles.count; i++)
        seen->terrain_alone += (memo->tiles.items[i].key.options & PSI_TERRAIN_ALONE) != 0;
    ps_snapshot_destroy(fast.saved);
    ps_snapshot_destroy(plain.saved);
    ps_world_destroy(fast.world);
    ps_world_destroy(plain.world);
    ps_assets_destroy(assets);
}

TEST(the_memo_equals_the_plain_loop) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(100); seed++) compare_worlds(seed, false, &seen);

    assert_true(enough(seen.classic, 500) && enough(seen.top_down, 2000) &&
                enough(seen.centre_foot, 2000) && enough(seen.turned, 2000));
    assert_true(enough(seen.slopes, 2000) && enough(seen.gaps, 2000) && enough(seen.steady, 2000));
    assert_true(enough(seen.walls, 2000) && enough(seen.materials, 2000));
}

TEST(so_does_the_memo_of_terrain_alone_round_solids_that_keep_moving) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < seed_count(60); seed++) compare_worlds(seed, true, &seen);
    assert_true(enough(seen.terrain_alone, 500) && enough(seen.walls, 5000));
}

/* Where a walker that has been put back at its start comes to, with a wall in its way or none. */
static int32_t walk_again(ps_world *world, const ps_snapshot *start, ps_id id, bool walled) {
    assert_true(ps_world_restore(world, start, NULL) && ps_world_step(world, NULL));
    const ps_setting size[] = {{"w", 8}, {"h", 40}, {NULL, 0}};
    if (walled) assert_non_null(ps_spawn_with(world, &wall_type, 40, -40, size));
    for (int32_t frame = 1; frame < 40; frame++) assert_true(ps_world_step(world, NULL));
    assert_true(psi_slot_of(ps_get(world, id))->memoised);
    return ps_get(world, id)->x;
}

TEST(a_wall_that_a_restore_takes_away_is_gone_until_it_is_made_again) {
    ps_assets *assets = walker_assets();
    ps_terrain *terrain = ps_assets_add_room(assets, "room", ROOM, NULL);
    assert_non_null(terrain);
    fill(terrain, PS_SOLID, ps_shape_rect(ROOM.x, 0, ROOM.w, 8));
    for (int32_t other_walls = 0; other_walls < 2; other_walls++) {
        ps_world *world = ps_world_create(assets, NULL, NULL);
        assert_non_null(world);
        const ps_setting gait[] = {{"walk", 2}, {"gaps", PS_GAPS_FALL}, {NULL, 0}};
        const ps_id id = ps_id_of(ps_spawn_with(world, &ps_body_type, 0, -16, gait));
        if (other_walls) assert_non_null(ps_spawn(world, &wall_type, ROOM.x, ROOM.y));
        ps_snapshot *start = ps_world_save(world, NULL);
        assert_true(id && start);
        assert_int_equal(walk_again(world, start, id, true), 24);
        assert_int_equal(walk_again(world, start, id, true), 24);
        assert_int_equal(walk_again(world, start, id, false), 80);
        ps_snapshot_destroy(start);
        ps_world_destroy(world);
    }
    ps_assets_destroy(assets);
}

int run_memo_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_memo_equals_the_plain_loop),
        cmocka_unit_test(so_does_the_memo_of_terrain_alone_round_solids_that_keep_moving),
        cmocka_unit_test(a_wall_that_a_restore_takes_away_is_gone_until_it_is_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
