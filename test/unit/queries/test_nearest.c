/* The nearest instance by the grids, against a look at each. */
#include "twins.h"
#include "world/world.h"

typedef struct {
    ps_id found;
} seeker;

static const ps_type seeker_type, post_type = {.name = "post", .solid = true};

/* Mostly near the middle, so that distances tie. */
static int32_t anywhere(ps_world *world) {
    static const int32_t spreads[] = {12, 300, 300, 300, 300, 300, 3000, PS_MAX_COORD};
    const int32_t spread = spreads[ps_random_int(world, 0, COUNT(spreads) - 1)];
    return ps_random_int(world, -spread, spread);
}

/* It may have no mask, or one that lies far from its origin. */
static void reshape(ps_world *world, ps_instance *it) {
    const int32_t kind = ps_random_int(world, 0, 19);
    it->mask = kind > 1 && kind < 2 + RANDOM_MASKS ? kind : 0;
    it->w = it->h = kind ? ps_random_int(world, 1, 40) : 0;
}

static void add_one(ps_world *world) {
    const ps_type *type = ps_random_int(world, 0, 2) ? &seeker_type : &post_type;
    const int32_t x = anywhere(world);
    reshape(world, ps_spawn(world, type, x, anywhere(world)));
}

static void seek(ps_world *world, ps_instance *self) {
    const ps_type *const types[] = {NULL, &seeker_type, &post_type};
    ps_target target = ps_target_type(types[ps_random_int(world, 0, 2)]);
    target.except = ps_random_int(world, 0, 1) ? self->id : 0;
    target.solid_only = !ps_random_int(world, 0, 9);
    seeker *me = ps_vars(self);
    const int32_t x = anywhere(world), y = anywhere(world);
    ps_instance *other = ps_instance_nearest(world, x, y, target);
    if (!other) return;
    switch (ps_random_int(world, 0, 19)) {
    case 0: other->x = anywhere(world); break;
    case 1: self->x = x, self->y = y; break;
    case 2: reshape(world, other); break;
    case 3: ps_destroy(world, other), add_one(world); break;
    default: break;
    }
    me->found = ps_id_of(other) + ps_id_of(ps_instance_nearest(world, x, y, target));
}

static const ps_type seeker_type = {.name = "seeker", .vars_size = sizeof(seeker), .step = seek};

TEST(it_is_the_same_instance_while_they_move_change_and_go) {
    for (uint64_t seed = 0; seed < seed_count(14); seed++) {
        chance dice = {seed};
        twins it = make_twins(&dice, (const ps_type *const[]){&seeker_type, &post_type, NULL});
        for (size_t i = 0; i < TWINS; i++)
            for (uint64_t left = 400 + 20 * (seed % 20); left; left--) add_one(it.worlds[i]);
        for (int32_t frame = 0; frame < 10; frame++) {
            for (int32_t i = 0; i < 3; i++) disturb_twins(&it, &dice, it.bounds.x, it.bounds.y);
            for (size_t i = 0; i < TWINS; i++) assert_true(ps_world_step(it.worlds[i], NULL));
            PS_WITH (it.worlds[FAST], &seeker_type, one) {
                const ps_instance *twin = ps_get(it.worlds[PLAIN], one->id);
                if (!twin ||
                    ((seeker *)ps_vars(one))->found != ((const seeker *)ps_vars(twin))->found)
                    fail_msg("seed %d differs in frame %d", (int)seed, frame);
            }
        }
        /* Nothing else here asks the grids. */
        assert_int_not_equal(it.worlds[FAST]->accel.others.entries.count, 0);
        assert_int_equal(it.worlds[PLAIN]->accel.others.entries.count, 0);
        end_twins(&it);
    }
}

int run_nearest_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_same_instance_while_they_move_change_and_go)};
    return cmocka_run_group_tests_name("fast nearest", tests, NULL, NULL);
}
