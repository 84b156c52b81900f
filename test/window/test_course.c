#include "driver.h"

static void open_course(void) {
    static char *paths[] = {"1.scene", "2.scene", "3.scene"};
    write_text("1.scene", "title One\nsay Words.\ntry This.\nlabel 2 2 {b.x}\nroom 160 50\n"
                          "spawn body b walk=1\nfix b.walk 0\nframes 20\n");
    write_text("2.scene", YARD "at 1 hold right\nframes 20\n");
    write_text("3.scene", "spawn\n");
    play_file(paths[0], NULL, (psi_course){.lessons = {paths, 3, 3}});
}

TEST(a_lesson_loops_with_its_fix_on_or_off) {
    open_course();
    hold(SDL_SCANCODE_RIGHT, 30);
    assert_true(frame() == 20 && named("b")->x == 20);
    tap(SDL_SCANCODE_F);
    tick(75);
    assert_true(frame() == 5 && named("b")->x == 0);
    tap(SDL_SCANCODE_F);
    tick(5);
    assert_int_equal(named("b")->x, 5);
}

TEST(a_learner_who_plays_is_not_cut_off) {
    open_course();
    tap(SDL_SCANCODE_PAGEDOWN);
    hold(SDL_SCANCODE_LEFT, 100);
    assert_int_equal(frame(), 100);
    tap(SDL_SCANCODE_R);
    tick(30);
    assert_true(frame() == 20 && named("p")->x > 40);
}

TEST(the_inspector_pauses_a_lesson_and_its_bar_reaches_any_frame) {
    open_course();
    tap(SDL_SCANCODE_TAB);
    draw();
    tick(5);
    assert_int_equal(frame(), 0);
    const ps_rect stage = window->tools->inspector.stage;
    click(stage.w / 2, stage.y + stage.h + 3);
    assert_true(frame() == 10 && named("b")->x == 10);
    tap(SDL_SCANCODE_TAB);
    tick(5);
    assert_int_equal(frame(), 15);
}

TEST(a_broken_lesson_opens_once_it_is_mended) {
    open_course();
    tap(SDL_SCANCODE_PAGEDOWN);
    tap(SDL_SCANCODE_PAGEDOWN);
    draw();
    assert_has(window->playback.trouble, "3.scene:1:");
    write_text("3.scene", "room 50 50\nspawn body mended\n");
    notice_files();
    draw();
    assert_int_equal(named("mended")->x, 0);
}

static int32_t pixels_of(ps_colour colour, ps_rect area) {
    const psi_image *image = &window->ui.canvas->image;
    int32_t count = 0;
    for (int32_t y = area.y; y < area.y + area.h; y++)
        for (int32_t x = area.x; x < area.x + area.w; x++) {
            const uint8_t *at = psi_pixel(image, x, y);
            count += (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]) == colour >> 8;
        }
    return count;
}

/* Each X of the words and of the task is one glyph on the screen. */
static void open_lesson_of(int32_t words, int32_t task) {
    static char *paths[] = {"1.scene"};
    char text[8192] = "room 320 100\nspawn body b y=84 walk=1\nfix b.walk 0\nlabel 2 2 X\n";
    for (int32_t i = 0; i < words + task; i++) {
        const char *start = i == words ? "\ntry " : i < words && i % 100 == 0 ? "\nsay " : "";
        snprintf(text + strlen(text), sizeof text - strlen(text), "%sXXXX ", start);
    }
    write_text(paths[0], text);
    play_file(paths[0], NULL, (psi_course){.lessons = {paths, 1, 1}});
    draw();
}

/* The pixels of a colour at the foot of the window, over all the pages. */
static int32_t read_pages(ps_colour colour) {
    const ps_rect foot = {0, window->ui.h / 2, window->ui.w, window->ui.h / 2 - PSI_BAR};
    int32_t count = 0;
    for (int32_t page = 0; page < window->tools->inspector.pager.count; page++) {
        count += pixels_of(colour, foot);
        tap(SDL_SCANCODE_M);
        draw();
    }
    return count;
}

TEST(a_long_lesson_has_pages_and_its_task_is_on_each) {
    open_lesson_of(1, 30);
    const int32_t word = read_pages(PSI_BRIGHT), task = read_pages(PSI_GREEN);
    assert_true(word > 0 && task > 30 * word && close_window());
    open_lesson_of(700, 30);
    const int32_t pages = window->tools->inspector.pager.count;
    assert_true(pages > 1);
    assert_int_equal(read_pages(PSI_BRIGHT), 700 * word);
    assert_int_equal(read_pages(PSI_GREEN), pages * task);
    assert_true(close_window());
    open_lesson_of(1, 600);
    assert_int_equal(read_pages(PSI_GREEN), task + 570 * word);
}

TEST(the_inspector_keeps_a_lessons_room_words_and_labels_in_view) {
    open_lesson_of(40, 30);
    tap(SDL_SCANCODE_TAB);
    draw();
    const psi_inspector *inspector = &window->tools->inspector;
    assert_true(psi_rect_has(inspector->framing.view, 0, 0));
    assert_true(psi_rect_has(inspector->framing.view, 319, 99));
    const int32_t glyph = pixels_of(PSI_BRIGHT, (ps_rect){0, PSI_BAR, inspector->stage.w, 40});
    assert_true(glyph > 0);
    assert_true(pixels_of(PSI_BRIGHT, inspector->fields_area) >= 40 * 4 * glyph);
    assert_true(pixels_of(PSI_GREEN, inspector->fields_area) >= 30 * 4 * glyph);

    const ps_rect panel = inspector->fields_area;
    click(panel.x + panel.w / 2, panel.y + 49);
    assert_string_equal(inspector->editing, "walk");
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_L);
    click(panel.x + panel.w / 2, panel.y + 49);
    assert_string_equal(inspector->editing, "x");
}

TEST(a_question_and_then_its_answer_follow_the_words) {
    static char *paths[] = {"1.scene"};
    write_text(paths[0], "room 320 100\nspawn body b\nslider b.gravity 0 1 0.5\nsay XXXX\n"
                         "term XXXX XXXX\nask XXXX\nwrong XXXX\nright XXXX\nbecause XXXX\n");
    play_file(paths[0], NULL, (psi_course){.lessons = {paths, 1, 1}});
    const ps_rect foot = {0, window->ui.h / 2, window->ui.w, window->ui.h / 2 - 2 * PSI_BAR};
    for (int32_t page = 0; page < 4; page++) {
        draw();
        assert_int_equal(window->tools->inspector.pager.count, 4);
        assert_int_equal(pixels_of(PSI_YELLOW, foot) > 0, page >= 2);
        assert_int_equal(pixels_of(PSI_GREEN, foot) > 0, page == 3);
        tap(SDL_SCANCODE_M);
    }
    tap(SDL_SCANCODE_TAB);
    draw();
    const ps_rect panel = window->tools->inspector.fields_area;
    click(panel.x + panel.w / 2, panel.y + 49);
    assert_string_equal(window->tools->inspector.editing, "gravity");
}

int test_course(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_lesson_loops_with_its_fix_on_or_off),
        WINDOW_TEST(a_learner_who_plays_is_not_cut_off),
        WINDOW_TEST(the_inspector_pauses_a_lesson_and_its_bar_reaches_any_frame),
        WINDOW_TEST(a_broken_lesson_opens_once_it_is_mended),
        WINDOW_TEST(a_long_lesson_has_pages_and_its_task_is_on_each),
        WINDOW_TEST(the_inspector_keeps_a_lessons_room_words_and_labels_in_view),
        WINDOW_TEST(a_question_and_then_its_answer_follow_the_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
