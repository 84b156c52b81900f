/* Snapshots and hashes. */
#include "busy_game.h"
#include "spy.h"
#include "world/compare.h"

static ps_world *start_busy(uint64_t seed) {
    ps_assets_destroy(stage.assets);
    stage.assets = busy_assets(NULL);
    return stage.world = busy_world(stage.assets, "busy", seed, NULL);
}

static void assert_alike(ps_world *a, ps_world *b) {
    char difference[256];
    if (psi_worlds_differ(a, b, difference, sizeof difference))
        fail_msg("frame %d: %s", (int)ps_frame(a), difference);
    assert_int_equal(ps_world_hash(a), ps_world_hash(b));
}

TEST(a_restore_into_any_world_at_any_frame_has_the_same_future) {
    ps_world *world = start_busy(1), *used = busy_world(stage.assets, "steady", 2, NULL);
    for (int32_t frame = 0; frame < 90; frame++) {
        ps_snapshot *snapshot = ps_world_save(world, NULL);
        ps_world *fresh = busy_world(stage.assets, "annexe", 3, NULL);
        assert_true(busy_steps(world, 1, NULL));
        ps_world *const copies[] = {fresh, used};
        for (size_t i = 0; i < PSI_COUNT(copies); i++) {
            assert_true(ps_world_restore(copies[i], snapshot, NULL));
            assert_true(busy_steps(copies[i], 1, NULL));
            assert_alike(world, copies[i]);
        }
        assert_true(busy_steps(used, pick(0, 5), NULL));
        ps_snapshot_destroy(snapshot);
        ps_world_destroy(fresh);
    }
    ps_world_destroy(used);
}

TEST(a_snapshot_outlives_its_world_and_serves_again_and_again) {
    ps_world *world = start_busy(4);
    assert_true(busy_steps(world, 30, NULL));
    ps_snapshot *snapshot = ps_world_save(world, NULL);
    const uint64_t saved = ps_world_hash(world), picture = busy_picture(world, NULL);
    assert_true(busy_steps(world, 70, NULL));
    const uint64_t later = ps_world_hash(world);
    ps_world_destroy(world);
    world = stage.world = busy_world(stage.assets, NULL, 0, NULL);
    for (int32_t round = 0; round < 3; round++) {
        assert_true(ps_world_restore(world, snapshot, NULL));
        assert_int_equal(ps_world_hash(world), saved);
        assert_int_equal(busy_picture(world, NULL), picture);
        assert_true(busy_steps(world, 70, NULL));
        assert_int_equal(ps_world_hash(world), later);
    }
    ps_snapshot_destroy(snapshot);
}

TEST(drawing_hashing_saving_and_the_plain_loop_change_nothing) {
    ps_world *world = start_busy(5);
    ps_world_options options = ps_default_world_options();
    options.seed = 5;
    options.plain = true;
    ps_world *left_alone = ps_world_create(stage.assets, &options, NULL);
    for (int32_t frame = 0; frame < 90; frame++) {
        assert_int_not_equal(busy_picture(world, NULL), 0);
        ps_world_hash(world);
        ps_snapshot_destroy(ps_world_save(world, NULL));
        assert_true(busy_steps(world, 1, NULL));
    }
    assert_true(busy_steps(left_alone, 90, NULL));
    assert_alike(world, left_alone);
    ps_world_destroy(left_alone);
}

TEST(a_restore_runs_no_events_and_brings_back_ids_names_and_alarms) {
    place_spy('a', 0, false);
    ps_world *world = start();
    const ps_id a = spy('a')->id;
    ps_set_alarm(world, spy('a'), 2, 1);
    ps_destroy(world, spawn_spy('d', 50, 0));
    ps_snapshot *snapshot = ps_world_save(world, NULL);
    ps_destroy(world, spy('a'));
    const ps_id b = spawn_spy('b', 0, 0)->id;
    steps(3);
    listen_to(NULL);
    assert_true(ps_world_restore(world, snapshot, NULL));
    assert_notes("");
    assert_int_equal(ps_count(world, NULL), 1);
    assert_int_equal(ps_find(world, "a")->id, a);
    assert_null(ps_get(world, b));
    listen_to("alarm");
    steps(1);
    assert_notes("alarm:a2");
    ps_destroy(world, spy('a'));
    assert_int_equal(spawn_spy('c', 0, 0)->id, b);
    ps_snapshot_destroy(snapshot);
}

TEST(solid_riders_are_carried_by_age_wherever_they_are) {
    static const ps_type crate = {.name = "crate", .parent = &ps_body_type, .solid = true};
    add_type(&crate);
    for (int32_t x = 0; x < 64; x++) {
        ps_world *world = start();
        const ps_id ahead = spawn_box(&crate, (ps_rect){x + 8, 0, 8, 8})->id;
        const ps_id behind = spawn_box(&crate, (ps_rect){x, 0, 8, 8})->id;
        spawn_box(&ps_block_type, (ps_rect){x, 8, 16, 8})->vx = 1;
        for (int32_t i = 0; i < 20; i++) spawn_box(&ps_block_type, (ps_rect){9 * i, 900, 8, 8});
        steps(1);
        assert_int_equal(ps_get(world, ahead)->x, x + 9);
        assert_int_equal(ps_get(world, behind)->x, x + 1);
    }
}

typedef struct {
    char text[8];
    ps_id id;
    bool flag;
    int32_t undeclared;
} record;

static const ps_type record_type = {
    .name = "record",
    .vars_size = sizeof(record),
    .fields = (const ps_field[]){PS_TEXT(record, text), PS_ID(record, id), PS_BOOL(record, flag, 0),
                                 PS_END_FIELDS},
};

/* Makes one change, and gives the words that should name it. NULL after the last. */
static const char *change(ps_world *world, int32_t which) {
    ps_instance *self = ps_first(world, NULL);
    record *me = ps_vars(self);
    switch (which) {
    case 0: self->cx = 1e-300; return "record@0,0.cx is 1e-300 against 0";
    case 1: self->vy = -0.0; return "vy is -0 against 0";
    case 2: self->move.gaps = PS_GAPS_FALL; return "gaps is fall against auto";
    case 3: me->text[0] = 'x'; return "text is x against";
    case 4: me->id = self->id; return ".id is";
    case 5: me->flag = true; return "flag is true against false";
    case 6: ps_set_alarm(world, self, 11, 4); return "alarm11 is 4 against -1";
    case 7: ps_random(world); return "the random generator";
    case 8: ps_room_restart(world); return "the room";
    case 9: ps_world_set_input(world, (ps_input){.pressed = 1}); return "the next input";
    case 10: ps_world_set_input(world, (ps_input){.mouse_y = 1}); return "the next mouse";
    case 11: ps_destroy(world, self); return "the number of instances";
    case 12: ps_destroy(world, spawn_spy('a', 0, 0)); return "ever made";
    case 13: steps(1); return "the frame";
    case 14:
        ps_terrain_fill(ps_world_terrain(world), PS_ONEWAY_TOP, ps_shape_rect(9, 9, 1, 1), NULL);
        return "the terrain";
    default: return NULL;
    }
}

TEST(each_part_of_the_state_is_hashed_named_and_restored) {
    ps_assets_place(stage.assets, &record_type, NULL, 0, 0, NULL, NULL);
    ps_world *world = start(), *untouched = ps_world_create(stage.assets, NULL, NULL);
    ps_snapshot *snapshot = ps_world_save(world, NULL);
    const char *words;
    for (int32_t i = 0; (words = change(world, i)) != NULL; i++) {
        assert_int_not_equal(ps_world_hash(world), ps_world_hash(untouched));
        assert_true(
            psi_worlds_differ(world, untouched, stage.error.cause, sizeof stage.error.cause));
        assert_error(PS_OK, words);
        assert_true(ps_world_restore(world, snapshot, NULL));
        assert_alike(world, untouched);
    }
    ps_snapshot_destroy(snapshot);
    ps_world_destroy(untouched);
}

#define END_OF(type, member) (offsetof(type, member) + sizeof((type *)NULL)->member)

TEST(every_byte_of_the_common_variables_is_in_the_hash) {
    ps_world *world = start();
    ps_instance *self = spawn_spy('a', 0, 0);
    const uint64_t before = ps_world_hash(world);
    /* Padding is in no field. A new member without a field would raise the count. */
    size_t unhashed = 0;
    for (size_t i = 0; i < sizeof *self; i++) {
        ((uint8_t *)self)[i] ^= 1;
        unhashed += ps_world_hash(world) == before;
        ((uint8_t *)self)[i] ^= 1;
    }
    assert_int_equal(unhashed, offsetof(ps_move_options, uphill) - END_OF(ps_move_options, drop) +
                                   sizeof(ps_move_options) - END_OF(ps_move_options, even_speed) +
                                   offsetof(ps_instance, vx) - END_OF(ps_instance, remembered));
}

TEST(the_hash_goes_by_values_and_a_snapshot_keeps_undeclared_variables_too) {
    add_type(&record_type);
    ps_world *world = start();
    record *me = ps_vars(ps_spawn(world, &record_type, 0, 0));
    const uint64_t before = ps_world_hash(world);
    me->text[3] = 'x';
    me->undeclared = 7;
    ps_terrain_fill(ps_world_terrain(world), PS_SOLID, ps_shape_ellipse(0, 0, 90, 90), NULL);
    ps_terrain_carve(ps_world_terrain(world), ps_shape_rect(0, 0, 90, 90), NULL);
    assert_int_equal(ps_world_hash(world), before);
    ps_snapshot *snapshot = ps_world_save(world, NULL);
    me->undeclared = 8;
    assert_true(ps_world_restore(world, snapshot, NULL));
    assert_int_equal(((record *)ps_vars(ps_first(world, NULL)))->undeclared, 7);
    ps_snapshot_destroy(snapshot);
}

TEST(text_that_fills_its_array_is_still_seen) {
    add_type(&record_type);
    ps_world *world = start();
    record *me = ps_vars(ps_spawn(world, &record_type, 0, 0));
    memset(me->text, 'x', sizeof me->text);
    const uint64_t before = ps_world_hash(world);
    me->text[7] = 'y';
    assert_int_not_equal(ps_world_hash(world), before);
}

static ps_snapshot *kept;

static void save_and_restore(ps_world *world, ps_instance *self) {
    (void)self;
    assert_null(ps_world_save(world, &stage.error));
    assert_error(PS_ERROR_USAGE, "ps_world_save was called in an event");
    assert_false(ps_world_restore(world, kept, &stage.error));
    assert_error(PS_ERROR_USAGE, "ps_world_restore was called in an event");
    note("refused");
}

TEST(misplaced_saves_and_restores_are_refused_and_a_restore_mends_a_failure) {
    ps_world *world = start();
    spawn_spy('a', 0, 0);
    kept = ps_world_save(world, NULL);
    when("step:a", save_and_restore);
    listen_to("");
    steps(1);
    assert_notes("refused");

    ps_assets *assets = busy_assets(NULL);
    ps_world *foreign = busy_world(assets, NULL, 0, NULL);
    assert_false(ps_world_restore(foreign, kept, &stage.error));
    assert_error(PS_ERROR_USAGE, "other assets");
    ps_world_destroy(foreign);
    ps_assets_destroy(assets);

    ps_room_goto(world, "nowhere");
    assert_null(ps_world_save(world, NULL));
    assert_true(ps_world_restore(world, kept, NULL));
    steps(1);
    ps_snapshot_destroy(kept);
}

int test_snapshots(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_restore_into_any_world_at_any_frame_has_the_same_future),
        STAGED(a_snapshot_outlives_its_world_and_serves_again_and_again),
        STAGED(drawing_hashing_saving_and_the_plain_loop_change_nothing),
        STAGED(a_restore_runs_no_events_and_brings_back_ids_names_and_alarms),
        STAGED(solid_riders_are_carried_by_age_wherever_they_are),
        STAGED(each_part_of_the_state_is_hashed_named_and_restored),
        STAGED(every_byte_of_the_common_variables_is_in_the_hash),
        STAGED(the_hash_goes_by_values_and_a_snapshot_keeps_undeclared_variables_too),
        STAGED(text_that_fills_its_array_is_still_seen),
        STAGED(misplaced_saves_and_restores_are_refused_and_a_restore_mends_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
