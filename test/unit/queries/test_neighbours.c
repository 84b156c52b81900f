/* Single steps among other instances, which are found once in an event, against the plain code. */
#include "base/support.h"
#include "twins.h"

enum { OTHERS = 7 };

typedef struct {
    chance dice;
    ps_rect bounds;
    ps_mask_id mask;
    bool filters; /* in place of `solid_type` */
    ps_id others[OTHERS];
    uint64_t digest;
    int64_t bent, sidesteps; /* normals that an instance has changed; moves that went round */
} prober;

static const ps_type pebble_type = {.name = "pebble"};
static const ps_type wall_type = {.name = "wall", .solid = true};

static ps_response solids_and_pebbles(ps_world *world, ps_instance *self, ps_instance *other) {
    (void)world;
    if (!other) return PS_SLIDE;
    const bool stops = ps_is_solid(other) || ps_is(other, &pebble_type);
    return stops && other->move.layers & self->move.layers ? PS_SLIDE : PS_IGNORE;
}

static void note(prober *me, double number) {
    me->digest = psi_mix(me->digest, psi_word_at(&number, 0));
}

static void note_contact(prober *me, ps_contact it) {
    const double all[] = {it.hit,     (double)it.other, it.point.x,
                          it.point.y, it.normal.x,      it.normal.y};
    for (size_t i = 0; i < COUNT(all); i++) note(me, all[i]);
}

/* Puts it on the terrain, if there is any within reach. */
static void drop(ps_world *world, ps_instance *it) {
    const ps_target terrain = ps_target_terrain();
    for (int32_t left = 40; left && ps_place_meeting(world, it, it->x, it->y, terrain); left--)
        it->y--;
    for (int32_t left = 200; left && !ps_place_meeting(world, it, it->x, it->y + 1, terrain);
         left--)
        it->y++;
}

static void change_one(ps_world *world, const ps_instance *self, prober *me) {
    static const ps_type *const types[] = {&pebble_type, &pebble_type, &pebble_type, &wall_type,
                                           &ps_body_type};
    chance *dice = &me->dice;
    ps_id *id = &me->others[between(dice, 0, OTHERS - 1)];
    const int32_t spread = one_in(dice, 2) ? 45 : 16;
    const ps_rect at =
        any_rect(dice, (ps_rect){self->x - spread, self->y - 20, 2 * spread, 40}, 14);
    ps_instance *other = ps_get(world, *id);
    if (other && one_in(dice, 3)) {
        ps_destroy(world, other);
        return;
    }
    if (!other) other = ps_spawn(world, types[between(dice, 0, COUNT(types) - 1)], 0, 0);
    *id = other->id;
    other->x = at.x, other->y = at.y, other->w = at.w, other->h = at.h;
    other->mask = one_in(dice, 2) ? me->mask : 0;
    other->oneway = one_in(dice, 8);
    other->pushable = ps_is(other, &ps_body_type);
    other->move.layers = one_in(dice, 8) ? 2 : PS_MAIN_LAYER;
    if (!one_in(dice, 3)) drop(world, other);
}

static void feel(ps_world *world, ps_instance *self, prober *me, const ps_move_request *request) {
    const ps_sides sides = ps_feel_sides(world, self, request);
    const bool hits[] = {sides.right, sides.left, sides.down, sides.up};
    for (int32_t side = 0; side < 4; side++) {
        const int32_t dx = (side == 0) - (side == 1), dy = (side == 2) - (side == 3);
        const ps_contact contact = ps_feel(world, self, dx, dy, request);
        const ps_contact usual = ps_feel(world, self, dx, dy, NULL);
        assert_int_equal(contact.hit, hits[side]);
        note_contact(me, contact);
        note_contact(me, usual);
        note(me, (double)ps_surface_beside(world, self, dx, dy).other);
        me->bent += contact.hit && !contact.other && !same_vec(contact.normal, usual.normal);
    }
}

static void move(ps_world *world, ps_instance *self, prober *me, const ps_move_request *request) {
    if (one_in(&me->dice, 6))
        self->vx = one_in(&me->dice, 2) ? between(&me->dice, -1, 1) : any_speed(&me->dice, 1);
    self->vy = one_in(&me->dice, 2) ? between(&me->dice, 0, 1) : any_speed(&me->dice, 1);
    const ps_move_report it = ps_move_with(world, self, request);
    const double all[] = {it.moved.dx,
                          it.moved.dy,
                          it.moved.grounded,
                          it.moved.crushed,
                          it.moved.hit_wall,
                          it.moved.hit_floor,
                          it.moved.hit_ceiling,
                          it.end.x,
                          it.end.y,
                          it.end.vx,
                          it.end.vy,
                          it.end.cx,
                          it.end.cy};
    for (size_t i = 0; i < COUNT(all); i++) note(me, all[i]);
    note_contact(me, it.horizontal);
    note_contact(me, it.vertical);
    me->sidesteps += psi_abs(it.moved.dx) > 1 || psi_abs(it.moved.dy) > 1;
}

/* What it may do between two questions, or between two events. */
static void disturb(ps_world *world, ps_instance *self, prober *me) {
    chance *dice = &me->dice;
    if (one_in(dice, 16)) change_one(world, self, me);
    if (one_in(dice, 60))
        self->move = one_in(dice, 2) ? any_options(dice) : ps_default_move_options();
    if (one_in(dice, 20)) self->move.corner = between(dice, 0, 9);
    if (one_in(dice, 200)) self->mask = one_in(dice, 2) ? me->mask : 0;
    if (one_in(dice, 100) || !psi_rect_has(me->bounds, self->x, self->y)) {
        const ps_rect at = any_rect(dice, me->bounds, 1);
        self->x = at.x, self->y = at.y;
        drop(world, self);
    }
    self->move.top_down = !one_in(dice, 30);
}

static void probe(ps_world *world, ps_instance *self) {
    static const ps_move_request by_type = {.solid_type = &pebble_type};
    static const ps_move_request by_filter = {.filter = solids_and_pebbles};
    prober *me = ps_vars(self);
    for (int32_t i = 0; i < 6; i++) {
        const ps_move_request *request = me->filters ? &by_filter : &by_type;
        disturb(world, self, me);
        if (i % 2 == 0) feel(world, self, me, request);
        move(world, self, me, one_in(&me->dice, 5) ? NULL : request);
    }
}

/* It keeps near the prober, and moves while no grid is watching. */
static void wander(ps_world *world, ps_instance *self) {
    const ps_instance *it = ps_peek(world, *(const ps_id *)ps_vars(self));
    self->x = it->x + ps_random_int(world, -30, 30);
    self->y = it->y + ps_random_int(world, -20, 10);
}

static const ps_type drifter_type = {
    .name = "drifter", .parent = &pebble_type, .vars_size = sizeof(ps_id), .step = wander};
static const ps_type prober_type = {
    .name = "prober", .vars_size = sizeof(prober), .end_step = probe};
static const ps_type busy_prober_type = {.name = "busy_prober",
                                         .parent = &prober_type,
                                         .vars_size = sizeof(prober),
                                         .begin_step = probe};

/* With `filters`, the plain world asks through a filter, so it also defines `solid_type`. */
static void compare(uint64_t seed, bool filters, prober *totals) {
    chance dice = {seed};
    twins it = make_twins(&dice, (const ps_type *const[]){&pebble_type, &drifter_type, &wall_type,
                                                          &prober_type, &busy_prober_type, NULL});
    const ps_rect at = any_rect(&dice, it.bounds, 20);
    const ps_setting size[] = {{"w", at.w}, {"h", at.h}, {0}};
    ps_id id = 0;
    for (size_t i = 0; i < TWINS; i++) {
        ps_instance *self = ps_spawn_with(it.worlds[i], seed % 3 ? &prober_type : &busy_prober_type,
                                          at.x, at.y, size);
        prober *me = ps_vars(self);
        *me = (prober){dice, it.bounds, it.masks[0], .filters = filters && i == PLAIN};
        id = self->id;
        for (uint64_t left = seed % 4; left; left--)
            *(ps_id *)ps_vars(ps_spawn_with(it.worlds[i], &drifter_type, at.x, at.y, size)) = id;
    }
    const prober *fast = NULL;
    for (int32_t frame = 0; frame < 60; frame++) {
        const ps_instance *self = ps_get(it.worlds[FAST], id);
        if (one_in(&dice, 10)) disturb_twins(&it, &dice, self->x, self->y);
        for (size_t i = 0; i < TWINS; i++) assert_true(ps_world_step(it.worlds[i], NULL));
        fast = ps_vars(ps_get(it.worlds[FAST], id));
        const prober *plain = ps_vars(ps_get(it.worlds[PLAIN], id));
        if (fast->digest != plain->digest ||
            ps_world_hash(it.worlds[FAST]) != ps_world_hash(it.worlds[PLAIN]))
            fail_msg("seed %d differs in frame %d", (int)seed, frame);
    }
    totals->bent += fast->bent;
    totals->sidesteps += fast->sidesteps;
    end_twins(&it);
}

TEST(steps_are_the_same_while_the_neighbours_move_come_and_go) {
    prober totals = {0};
    for (uint64_t seed = 0; seed < seed_count(100); seed++) compare(seed, seed % 5 < 2, &totals);
    assert_true(enough(totals.bent, 100) && enough(totals.sidesteps, 300));
}

int run_neighbour_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_are_the_same_while_the_neighbours_move_come_and_go)};
    return cmocka_run_group_tests_name("fast neighbours", tests, NULL, NULL);
}
