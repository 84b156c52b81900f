/* Tags, and playing them. */
#include "support.h"

static int32_t ends;

static void count_end(ps_world *world, ps_instance *self) { (void)world, (void)self, ends++; }

static const ps_type actor_type = {.name = "actor", .sprite = "art", .animation_end = count_end};

/* Frames of one pixel each, further and further to the right. */
static void begin_frames(uint32_t count, const uint32_t *milliseconds) {
    begin_file(count, 1, 8);
    patch(art.frame_at + 8, milliseconds ? milliseconds[0] : 100, 2);
    add_layer("only");
    for (uint32_t i = 0; i < count; i++) {
        if (i) add_frame(milliseconds ? milliseconds[i] : 100);
        add_cel((test_cel){.x = (int32_t)i}, "R");
    }
}

static ps_world *start(ps_sprite sprite, const char *tag) {
    assert_true(try_art(sprite));
    assert_non_null(ps_assets_add_room(art.assets, "room", (ps_rect){0, 0, 9, 9}, NULL));
    assert_true(ps_assets_place(art.assets, &actor_type, "actor", 0, 0, NULL, NULL));
    ps_world *world = ps_world_create(art.assets, NULL, NULL);
    if (tag) ps_play_animation(world, ps_find(world, "actor"), tag);
    ends = 0;
    return world;
}

static int32_t frame_shown(ps_world *world) {
    const ps_instance *actor = ps_find(world, "actor");
    return psi_sprite_frame(psi_sprite_of(art.assets, actor->sprite), psi_floor(actor->image_index))
        .y;
}

/* What is shown at each `stride`th frame of the game, with | before one that follows an end. */
static void expect_run(ps_world *world, int32_t stride, const char *wanted) {
    char seen[64] = "";
    for (size_t used = 0; used < strlen(wanted);) {
        for (; ends; ends--) seen[used++] = '|';
        seen[used++] = (char)('0' + frame_shown(world));
        for (int32_t i = 0; i < stride; i++) assert_true(ps_world_step(world, NULL));
    }
    assert_string_equal(seen, wanted);
    ps_world_destroy(world);
}

TEST(tags_have_directions_and_repeats) {
    static const struct {
        uint32_t to, direction, repeats;
        const char *run;
    } cases[] = {{3, FORWARD, 0, "123|123|1"},
                 {3, REVERSE, 0, "321|321|3"},
                 {3, PING_PONG, 0, "1232|1232|1"},
                 {3, PING_PONG_REVERSE, 0, "3212|3212|3"},
                 {3, FORWARD, 1, "123|3333"},
                 {3, REVERSE, 2, "321321|111"},
                 {3, PING_PONG, 1, "123|333"},
                 {3, PING_PONG, 2, "12321|111"},
                 {3, PING_PONG_REVERSE, 3, "3212321|111"},
                 {1, PING_PONG, 0, "1|1|1"},
                 {1, PING_PONG, 2, "11|111"}};
    for (size_t i = 0; i < PSI_COUNT(cases); i++) {
        begin_frames(5, NULL);
        add_tag("go", 1, cases[i].to, cases[i].direction, cases[i].repeats);
        expect_run(start((ps_sprite){0}, "go"), 6, cases[i].run);
    }
}

TEST(speeds_scale_or_replace_the_times) {
    begin_frames(3, (const uint32_t[]){0, 100, 50}); /* 0 takes the header's 50 */
    add_tag("once", 0, 2, FORWARD, 1);
    expect_run(start((ps_sprite){0}, NULL), 1, "000111111222|0");
    expect_run(start((ps_sprite){.speed = 0.5}, NULL), 1, "001122|0");
    ps_world *world = start((ps_sprite){0}, NULL);
    ps_find(world, "actor")->image_speed = 1.0 / 3;
    expect_run(world, 9, "0112|0112|0");
    world = start((ps_sprite){0}, "once");
    ps_find(world, "actor")->image_index = 2.5;
    ps_find(world, "actor")->image_speed = -3;
    expect_run(world, 1, "2110|000");
}

TEST(no_error_builds_up) {
    uint64_t random = 1;
    for (int32_t trial = 0; trial < 20; trial++) {
        uint32_t times[4], total = 0;
        for (size_t i = 0; i < 4; i++)
            total += times[i] = 1 + (uint32_t)(psi_next_random(&random) % (trial ? 200 : 65535));
        begin_frames(4, times);
        ps_world *world = start((ps_sprite){0}, NULL);
        for (uint32_t frame = 0; frame < 2000; frame++) {
            uint32_t thirds = frame * 50 % (total * 3), wanted = 0; /* of a millisecond */
            while (thirds >= times[wanted] * 3) thirds -= times[wanted++] * 3;
            assert_int_equal(frame_shown(world), wanted);
            assert_true(ps_world_step(world, NULL));
        }
        assert_int_equal(ends, 2000 * 50 / (total * 3));
        ps_world_destroy(world);
    }
}

TEST(playing_a_tag_again_does_not_restart_it_and_a_snapshot_holds_it) {
    begin_frames(4, NULL);
    add_tag("walk", 0, 1, FORWARD, 0), add_tag("run", 2, 3, FORWARD, 0);
    ps_world *world = start((ps_sprite){0}, "run");
    for (int32_t i = 0; i < 7; i++) ps_world_step(world, NULL);
    ps_play_animation(world, ps_find(world, "actor"), "run");
    assert_int_equal(frame_shown(world), 3);
    const uint64_t hash = ps_world_hash(world);
    ps_snapshot *saved = ps_world_save(world, NULL);
    ps_play_animation(world, ps_find(world, "actor"), "walk");
    assert_int_equal(frame_shown(world), 0);
    assert_false(ps_animation_is(world, ps_find(world, "actor"), "run"));
    assert_true(ps_world_restore(world, saved, NULL));
    assert_true(ps_animation_is(world, ps_find(world, "actor"), "run"));
    assert_int_equal(ps_world_hash(world), hash);
    ps_snapshot_destroy(saved);
    expect_run(world, 1, "33333|2");
}

TEST(an_unknown_tag_is_an_error) {
    begin_frames(1, NULL);
    add_tag("walk", 0, 0, FORWARD, 0);
    ps_world *world = start((ps_sprite){0}, "wlak");
    assert_false(ps_world_ok(world, &art.error));
    assert_string_equal(art.error.cause, "unknown art tag 'wlak'; did you mean 'walk'?");
    ps_world_destroy(world);
}

TEST(tags_share_a_mask_or_follow_their_frames) {
    begin_frames(4, NULL);
    add_tag("back", 2, 3, REVERSE, 0), add_tag("early", 0, 1, FORWARD, 0);
    ps_world *world = start((ps_sprite){0}, "back");
    assert_int_equal(ps_bbox(world, ps_find(world, "actor")).w, 4);
    ps_world_destroy(world);
    world = start((ps_sprite){.first = 1, .mask = PS_MASK_PRECISE_PER_FRAME}, "back");
    assert_null(sprite_named("art/early"));
    assert_int_equal(ps_bbox(world, ps_find(world, "actor")).x, 3);
    for (int32_t i = 0; i < 6; i++) ps_world_step(world, NULL);
    assert_int_equal(ps_bbox(world, ps_find(world, "actor")).x, 2);
    expect_run(world, 6, "2|32");
}

int test_animation(void) {
    const struct CMUnitTest tests[] = {
        CASE(tags_have_directions_and_repeats),
        CASE(speeds_scale_or_replace_the_times),
        CASE(no_error_builds_up),
        CASE(playing_a_tag_again_does_not_restart_it_and_a_snapshot_holds_it),
        CASE(an_unknown_tag_is_an_error),
        CASE(tags_share_a_mask_or_follow_their_frames),
    };
    return cmocka_run_group_tests_name("animation", tests, NULL, NULL);
}
