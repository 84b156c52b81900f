/* Flashes, added light, parts of sprites and panels. */
#include "easel.h"

TEST(a_flash_keeps_the_shape_however_a_sprite_is_drawn) {
    const ps_sprite_id sprite = add_sprite((ps_sprite){.name = "s"}, "r.b5\n");
    ps_canvas *canvas = fresh_canvas((ps_rect){0, 0, 4, 4});
    ps_set_flash(canvas, GREEN);
    ps_draw_sprite(canvas, sprite, 0, 0, 0, NULL);
    ps_draw_sprite(canvas, sprite, 0, 4, 1, &(ps_style){-1, 1, 0, WHITE});
    ps_draw_rect(canvas, (ps_rect){0, 2, 2, 1}, RED);
    ps_set_flash(canvas, 0xffffff80U);
    ps_draw_sprite(canvas, sprite, 0, 0, 3, NULL);
    assert_picture("g.g?\n?g.g\ngg..\n?.??\n");
    assert_int_equal(colour_at(3, 0), 0x00ff0005U);
    assert_int_equal(colour_at(0, 3), 0xff8080ffU);
}

TEST(light_adds_up_to_white) {
    const ps_sprite_id sprite = add_sprite((ps_sprite){.name = "s"}, "g\n");
    ps_canvas *canvas = fresh_canvas((ps_rect){0, 0, 5, 1});
    ps_draw_rect(canvas, (ps_rect){0, 0, 4, 1}, 0xc04000ffU);
    ps_set_blend(canvas, PS_BLEND_ADD);
    ps_draw_sprite(canvas, sprite, 0, 0, 0, NULL);
    ps_draw_rect(canvas, (ps_rect){1, 0, 1, 1}, 0x801020ffU);
    ps_draw_rect(canvas, (ps_rect){2, 0, 1, 1}, 0x000000ffU);
    ps_draw_rect(canvas, (ps_rect){3, 0, 2, 1}, 0x0000ff80U);
    const ps_colour wanted[] = {0xc0ff00ffU, 0xff5020ffU, 0xc04000ffU, 0xc04080ffU, 0x0000ff80U};
    for (int32_t x = 0; x < 5; x++) assert_int_equal(colour_at(x, 0), wanted[x]);
}

static void draw_flashing(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    ps_set_flash(canvas, GREEN);
    ps_set_blend(canvas, PS_BLEND_ADD);
    ps_draw_self(world, self, canvas);
}

TEST(effects_end_with_their_event) {
    static const ps_type flashing = {.name = "flashing", .draw = draw_flashing};
    static const ps_type plain = {.name = "plain"};
    const ps_sprite_id sprite = add_sprite((ps_sprite){.name = "s"}, "r\n");
    add_type(&flashing);
    add_type(&plain);
    start();
    spawn_box(&flashing, (ps_rect){0, 0, 2, 1});
    ps_spawn(stage.world, &plain, 1, 0)->sprite = sprite;
    draw_world((ps_rect){0, 0, 3, 1});
    assert_picture("gr.\n");
}

TEST(a_part_stays_within_its_frame) {
    const ps_sprite_id sprite =
        add_sprite((ps_sprite){.name = "s", .frame_w = 3, .origin_x = 2}, "###rgb\n###brg\n");
    ps_canvas *canvas = fresh_canvas((ps_rect){0, 0, 6, 4});
    ps_draw_sprite_part(canvas, sprite, 1, (ps_rect){1, 1, 2, 1}, 0, 0, NULL);
    ps_draw_sprite_part(canvas, sprite, 1, (ps_rect){-1, 0, 9, 1}, 0, 1, NULL);
    ps_draw_sprite_part(canvas, sprite, 1, (ps_rect){0, 0, 2, 1}, 6, 2,
                        &(ps_style){-2, 1, 0, WHITE});
    ps_draw_sprite_part(canvas, sprite, 1, (ps_rect){0, 0, 0, 2}, 0, 3, NULL);
    ps_draw_sprite_part(canvas, sprite, 1, (ps_rect){INT32_MAX, INT32_MIN, INT32_MAX, 2}, 0, 3,
                        NULL);
    assert_picture("rg....\n.rgb..\n..ggrr\n......\n");
}

static void panel(ps_rect centre, ps_rect box, ps_rect view) {
    ps_draw_panel(fresh_canvas(view), 1, 0, centre, box, WHITE);
}

TEST(a_panel_keeps_its_corners_and_repeats_the_rest) {
    add_sprite((ps_sprite){.name = "s"}, "#rgb#\nb.r.g\n#gr##\n");
    const ps_rect centre = {1, 1, 2, 1}, box = {0, 0, 8, 4};
    panel(centre, box, box);
    assert_picture("#rgrgrb#\nb.r.r..g\nb.r.r..g\n#grgrg##\n");
    panel(centre, box, (ps_rect){2, 2, 5, 3});
    assert_picture("r.r..\nrgrg#\n.....\n");
    panel((ps_rect){0}, (ps_rect){0, 0, 7, 3}, (ps_rect){0, 0, 7, 1});
    assert_picture("#rgbrg#\n");
    panel((ps_rect){2, 1, 1, 1}, (ps_rect){0, 0, 3, 2}, (ps_rect){0, 0, 4, 3});
    assert_picture("#b#.\n###.\n....\n");
    panel(centre, (ps_rect){-1000001, -1000000, INT32_MAX, INT32_MAX}, (ps_rect){0, 0, 4, 1});
    assert_picture(".r.r\n");
    panel(centre, (ps_rect){2, 0, -2, 4}, box);
    assert_int_equal(ink_count(), 0);
}

int test_effects(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_flash_keeps_the_shape_however_a_sprite_is_drawn),
        STAGED(light_adds_up_to_white),
        STAGED(effects_end_with_their_event),
        STAGED(a_part_stays_within_its_frame),
        STAGED(a_panel_keeps_its_corners_and_repeats_the_rest),
    };
    return cmocka_run_group_tests_name("effects", tests, NULL, NULL);
}
