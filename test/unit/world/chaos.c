/* Every event makes calls at random, sensible or not. A world with all its caches warm must still
 * agree, frame by frame, with a fresh one that runs the plain loop. */
#include "support.h"
#include "world/compare.h"

enum { FEWEST = 12, MOST = 40, SPAN = 120 };

static void act(ps_world *world, ps_instance *self);

static void act_on_alarm(ps_world *world, ps_instance *self, int32_t alarm) {
    (void)alarm;
    act(world, self);
}

static void act_on_other(ps_world *world, ps_instance *self, ps_instance *other) {
    act(world, ps_random_int(world, 0, 1) ? self : other);
}

static void act_and_inherit(ps_world *world, ps_instance *self) {
    act(world, self);
    ps_event_inherited(world);
    act(world, self);
}

#define RESTLESS                                                                                   \
    .create = act, .begin_step = act, .alarm = act_on_alarm, .step = act_and_inherit,              \
    .motion = act_and_inherit, .outside_room = act, .end_step = act_and_inherit, .crush = act,     \
    .room_start = act, .room_end = act, .destroy = act, .clean_up = act

static const ps_type imp_type = {
    .name = "imp",
    .parent = &ps_body_type,
    .fields = (const ps_field[]){PS_DEFAULT("gravity", 0.3), PS_DEFAULT("walk", 1.3),
                                 PS_DEFAULT("turn", true), PS_END_FIELDS},
    .collisions = (const ps_collision_event[]){{&ps_body_type, act_on_other},
                                               {&ps_block_type, act_on_other},
                                               {NULL, NULL}},
    RESTLESS,
};
static const ps_type slab_type = {.name = "slab", .parent = &ps_block_type, RESTLESS};
static const ps_type crate_type = {.name = "crate", .parent = &imp_type, .solid = true};

static int32_t roll(ps_world *world, int32_t below) { return ps_random_int(world, 0, below - 1); }

static ps_response filter(ps_world *world, ps_instance *self, ps_instance *other) {
    act(world, other ? other : self);
    return (ps_response)roll(world, PS_CUSTOM + 1);
}

static ps_response respond(ps_world *world, ps_instance *self, const ps_contact *contact,
                           ps_vec *velocity) {
    ps_instance *other = ps_get(world, contact->other);
    act(world, other ? other : self);
    velocity->y = -1;
    return (ps_response)roll(world, PS_CUSTOM);
}

static void spawn_any(ps_world *world) {
    static const ps_type *const types[] = {&imp_type, &imp_type, &slab_type, &crate_type};
    const int32_t x = roll(world, SPAN), y = roll(world, SPAN - 40);
    if (ps_count(world, NULL) < MOST) ps_spawn(world, types[roll(world, 4)], x, y);
}

static void edit_terrain(ps_world *world, const ps_instance *self) {
    const ps_shape shape = ps_shape_ellipse(self->x, self->y + 14, 20, 9);
    const int32_t how = roll(world, 3);
    if (how)
        ps_terrain_fill(ps_world_terrain(world), how == 1 ? PS_SOLID : PS_ONEWAY_TOP, shape, NULL);
    else
        ps_terrain_carve(ps_world_terrain(world), shape, NULL);
}

static void act(ps_world *world, ps_instance *self) {
    const ps_move_request request = {.filter = filter, .respond = respond, .restitution = 0.5};
    ps_instance *near = NULL;
    switch (roll(world, 400)) {
    case 0: ps_destroy(world, self); break;
    case 1: spawn_any(world); break;
    case 2: self->x = roll(world, SPAN); break;
    case 3: self->y = roll(world, SPAN) - 30; break;
    case 4: self->vx = roll(world, 50) / 7.0 - 3; break;
    case 5: self->vy = roll(world, 50) / 7.0 - 5; break;
    case 6: self->w = roll(world, 50); break;
    case 7: self->xscale = -self->xscale; break;
    case 8: self->mask = !self->mask; break;
    case 9: self->oneway = !self->oneway; break;
    case 10: self->move.layers = (uint32_t)roll(world, 4) | 1; break;
    case 11: self->move.mover = (ps_mover)roll(world, 2); break;
    case 12: self->move.climb = roll(world, 5); break;
    case 13: self->move.drop = true; break;
    case 14: self->persistent = !self->persistent; break;
    case 15: ps_set_alarm(world, self, 0, 3); break;
    case 16: ps_move(world, self); break;
    case 17: ps_move_block(world, self); break;
    case 18: ps_move_with(world, self, &request); break;
    case 19: ps_move_outside_solid(world, self, 90, 30); break;
    case 20: edit_terrain(world, self); break;
    case 21:
        if (!roll(world, 30)) ps_room_restart(world);
        break;
    case 22: PS_WITH (world, &slab_type, slab) { act(world, slab);
        }
        break;
    case 23:
        /* It goes on using itself, while another instance takes its place in the tables. */
        ps_destroy(world, self);
        spawn_any(world);
        ps_move(world, self);
        ps_move_block(world, self);
        break;
    case 24:
        near = ps_instance_place(world, self, self->x, self->y + 1, ps_target_type(NULL));
        if (near) near->y -= 9;
        break;
    default: break;
    }
}

TEST(caches_never_show_whatever_events_do) {
    add_type(&crate_type);
    add_type(&slab_type);
    ps_terrain_fill(stage.first_room, PS_SOLID, ps_shape_rect(0, 0, 200, 100), NULL);
    ps_terrain_erase(stage.first_room, PS_SOLID, ps_shape_ellipse(4, -90, 150, 180), NULL);
    ps_world *world = start();
    ps_world_options options = ps_default_world_options();
    options.plain = true;
    for (int32_t frame = 0; frame < 400; frame++) {
        while (ps_count(world, NULL) < FEWEST) spawn_any(world);
        act(world, ps_first(world, NULL));
        ps_snapshot *snapshot = ps_world_save(world, NULL);
        ps_world *fresh = ps_world_create(stage.assets, &options, NULL);
        assert_true(snapshot && ps_world_restore(fresh, snapshot, NULL));
        assert_true(ps_world_step(fresh, NULL));
        steps(1);
        char difference[256];
        if (psi_worlds_differ(world, fresh, difference, sizeof difference))
            fail_msg("frame %d: %s", frame, difference);
        ps_world_destroy(fresh);
        ps_snapshot_destroy(snapshot);
    }
}

int test_chaos(void) {
    const struct CMUnitTest tests[] = {
        STAGED(caches_never_show_whatever_events_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
