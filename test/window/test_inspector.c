#include "driver.h"

#define RAMP                                                                                       \
    YARD "solid polygon 60 160 100 120 100 160\nspawn body b x=30 y=144 walk=2 gravity=0.25\n"

static bool is_solid(int32_t x, int32_t y) {
    return ps_terrain_has(psi_world_of(&window->playback)->terrain, PS_SOLID, x, y);
}

static void inspect(const char *scene) {
    play(scene, NULL);
    tap(SDL_SCANCODE_TAB);
    tap(SDL_SCANCODE_P);
    draw();
}

static void drag(uint8_t button, int32_t x1, int32_t y1, int32_t x2, int32_t y2) {
    point_at(x1, y1);
    mouse_button(button, true);
    point_at(x2, y2);
    mouse_button(button, false);
}

static void edit(const char *name) {
    const ps_rect area = window->tools->inspector.fields_area;
    for (int32_t y = area.y; y < area.y + area.h; y += PSI_LINE) {
        click(area.x + area.w / 2, y);
        if (window->tools->inspector.editing && strcmp(window->tools->inspector.editing, name) == 0)
            return;
    }
    fail_msg("no field %s", name);
}

TEST(inspecting_changes_nothing) {
    inspect(RAMP "at 1 hold right\nframes 12\n");
    while (frame() < 12) {
        tap(SDL_SCANCODE_N);
        if (window->tools->inspector.probe % 8 == 0) draw();
    }
    assert_true(hash() == headless_hash("test.scene"));
}

TEST(probes_go_back_the_way_that_they_came) {
    enum { STEPS = 150 };
    ps_probe seen[STEPS];
    bool climbed = false;
    inspect(RAMP);
    drag(SDL_BUTTON_LEFT, 32, 150, 32, 150);
    assert_true(window->playback.watched == named("b")->id);
    assert_int_equal(named("b")->x, 30);
    for (size_t i = 0; i < STEPS; i++) {
        tap(SDL_SCANCODE_N);
        seen[i] = *psi_shown_probe(&window->tools->inspector);
        climbed |= seen[i].stage == PS_STAGE_CLIMB;
    }
    assert_true(climbed);
    for (size_t i = STEPS - 1; i-- > 0;) {
        tap(SDL_SCANCODE_B);
        const ps_probe *probe = psi_shown_probe(&window->tools->inspector);
        assert_true(probe->kind == seen[i].kind && probe->x == seen[i].x && probe->y == seen[i].y);
    }
}

static size_t count_red_pixels(void) {
    const psi_image *image = &window->screen.panels.canvas.image;
    const ps_rect stage = window->tools->inspector.stage;
    size_t count = 0;
    draw();
    for (int32_t y = stage.y + stage.h + 4 * PSI_LINE; y < image->h - 4 * PSI_LINE; y++)
        for (int32_t x = 0; x < stage.w; x++)
            count += memcmp(psi_pixel(image, x, y), "\xff\x6b\x7a\xff", 4) == 0;
    return count;
}

TEST(the_magnifier_marks_an_overlap_and_only_that) {
    size_t blocked = 0;
    inspect("room 100 100\nsolid rect 27 0 9 99\nspawn body b x=10 y=40 vx=3\n");
    while (frame() < 2) {
        tap(SDL_SCANCODE_N);
        const ps_probe *probe = psi_shown_probe(&window->tools->inspector);
        if (probe->kind != PS_PROBE_SOLID) continue;
        assert_int_equal(count_red_pixels() > 0, probe->blocked);
        blocked += probe->blocked;
    }
    assert_true(blocked > 0);
}

TEST(a_field_takes_a_typed_value_and_refuses_a_bad_one) {
    inspect(YARD);
    edit("gravity");
    type("0,5");
    tap(SDL_SCANCODE_RETURN);
    assert_has(window->playback.notice, "comma");
    tap(SDL_SCANCODE_BACKSPACE);
    tap(SDL_SCANCODE_BACKSPACE);
    type(".5");
    tap(SDL_SCANCODE_RETURN);
    assert_true(field("p", "gravity") == 0.5);
    edit("gravity");
    tap(SDL_SCANCODE_UP);
    assert_true(field("p", "gravity") == 0.6);
}

TEST(edits_are_kept_by_a_restart_and_by_a_saved_scene) {
    inspect(YARD);
    tap(SDL_SCANCODE_PERIOD);
    drag(SDL_BUTTON_RIGHT, 100, 120, 140, 120);
    SDL_SetModState(KMOD_LSHIFT);
    drag(SDL_BUTTON_RIGHT, 120, 120, 120, 120);
    SDL_SetModState(KMOD_NONE);
    drag(SDL_BUTTON_LEFT, 44, 140, 104, 90);
    assert_true(is_solid(110, 120) && !is_solid(120, 120));
    assert_true(named("p")->x == 100 && named("p")->y == 86);

    write_text("test-1.scene", "mine");
    SDL_SetModState(KMOD_LCTRL);
    tap(SDL_SCANCODE_S);
    assert_string_equal(read_text("test-1.scene"), "mine");
    assert_string_equal(read_text("test-2.scene"),
                        YARD "\nat 0 solid rect 96 116 48 8\nat 0 carve rect 116 116 8 8\n"
                             "at 0 set p.x 100\nat 0 set p.y 86\nframes 0\n");
    tap(SDL_SCANCODE_F5);
    assert_true(frame() == 0 && hash() == headless_hash("test-2.scene"));
}

TEST(winding_back_undoes_an_edit) {
    inspect(YARD);
    tap(SDL_SCANCODE_PERIOD);
    drag(SDL_BUTTON_RIGHT, 100, 120, 100, 120);
    tap(SDL_SCANCODE_COMMA);
    assert_false(is_solid(100, 120));
    tap(SDL_SCANCODE_PERIOD);
    assert_true(is_solid(100, 120));
}

int test_inspector(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(inspecting_changes_nothing),
        WINDOW_TEST(probes_go_back_the_way_that_they_came),
        WINDOW_TEST(the_magnifier_marks_an_overlap_and_only_that),
        WINDOW_TEST(a_field_takes_a_typed_value_and_refuses_a_bad_one),
        WINDOW_TEST(edits_are_kept_by_a_restart_and_by_a_saved_scene),
        WINDOW_TEST(winding_back_undoes_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
