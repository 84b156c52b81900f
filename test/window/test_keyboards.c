/* The window's shortcuts, as other layouts send them. test_play.py uses real ones. */
#include "driver.h"

TEST(each_layout_has_every_shortcut) {
    static const struct {
        SDL_Keysym key;
        SDL_Keycode shortcut;
    } cases[] = {
        /* French */
        {{SDL_SCANCODE_COMMA, .sym = ';', .mod = KMOD_LSHIFT}, '.'},
        {{SDL_SCANCODE_PERIOD, .sym = ':'}, '.'},
        {{SDL_SCANCODE_M, .sym = ','}, ','},
        {{SDL_SCANCODE_MINUS, .sym = ')'}, '-'},
        {{SDL_SCANCODE_A, .sym = 'q'}, 'q'},
        {{SDL_SCANCODE_Q, .sym = 'a'}, 'a'},
        /* German */
        {{SDL_SCANCODE_SLASH, .sym = '-'}, '-'},
        {{SDL_SCANCODE_RIGHTBRACKET, .sym = '+'}, '+'},
        /* Russian and Greek */
        {{SDL_SCANCODE_Q, .sym = 0x439}, 'q'},
        {{SDL_SCANCODE_COMMA, .sym = 0x431}, ','},
        {{SDL_SCANCODE_SLASH, .sym = '.'}, '.'},
        {{SDL_SCANCODE_SLASH, .sym = '.', .mod = KMOD_RSHIFT}, ','},
        {{SDL_SCANCODE_P, .sym = 0x3c0}, 'p'},
        /* Dvorak, and Turkish F */
        {{SDL_SCANCODE_Q, .sym = '\''}, '\''},
        {{SDL_SCANCODE_E, .sym = '.'}, '.'},
        {{SDL_SCANCODE_COMMA, .sym = 'w'}, ','},
        {{SDL_SCANCODE_COMMA, .sym = 'b'}, 'b'},
    };
    play(YARD, NULL);
    for (size_t i = 0; i < PSI_COUNT(cases); i++)
        assert_int_equal(psi_shortcut_of(&cases[i].key), cases[i].shortcut);
}

static void press_russian(SDL_Scancode place, SDL_Keycode letter, uint16_t mod) {
    const SDL_Keysym key = {place, letter, mod, 0};
    psi_window_event(window, &(SDL_Event){.key = {SDL_KEYDOWN, .state = 1, .keysym = key}});
    psi_window_event(window, &(SDL_Event){.key = {SDL_KEYUP, .keysym = key}});
}

TEST(the_course_the_inspector_and_the_window_answer_to_russian) {
    const char *lessons[] = {"one.scene", "two.scene"};
    write_text(lessons[0], YARD);
    write_text(lessons[1], YARD);
    psi_course course = {0};
    for (size_t i = 0; i < 2; i++) assert_true(PSI_PUSH(course.lessons, (char *)lessons[i], NULL));
    play_file(lessons[0], NULL, course);
    press_russian(SDL_SCANCODE_N, 0x442, 0);
    assert_int_equal(window->tools->course.current, 1);
    press_russian(SDL_SCANCODE_PERIOD, 0x44e, 0);
    assert_true(window->playback.paused && frame() == 1);
    tap(SDL_SCANCODE_TAB);
    press_russian(SDL_SCANCODE_S, 0x44b, KMOD_LCTRL);
    assert_string_equal(window->playback.notice, "Saved two-1.scene");
    press_russian(SDL_SCANCODE_Q, 0x439, KMOD_LCTRL | KMOD_RALT);
    assert_false(window->done);
    press_russian(SDL_SCANCODE_Q, 0x439, KMOD_LCTRL);
    assert_true(window->done);
    close_window();
    free(course.lessons.items);
}

int test_keyboards(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(each_layout_has_every_shortcut),
        WINDOW_TEST(the_course_the_inspector_and_the_window_answer_to_russian),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
