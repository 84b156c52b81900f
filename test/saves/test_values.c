/* Saved values in a world, and as text. */
#include "base/utf8.h"
#include "scene/saved.h"
#include "support.h"

#include <math.h>

static void assert_fails(ps_status status, const char *words) {
    ps_error error;
    assert_false(ps_world_ok(world(), &error));
    assert_int_equal(error.status, status);
    assert_has(error.cause, words);
    psi_playback_seek(&window->playback, 0);
}

TEST(a_value_is_a_number_or_text_and_otherwise_the_fallback) {
    play(KEEPER, NULL);
    const uint64_t empty = hash();
    ps_save_number(world(), "b", 2.5);
    ps_save_text(world(), "a", "some words");
    assert_true(ps_saved_number(world(), "b", 0) == 2.5 && ps_saved_number(world(), "a", 7) == 7);
    assert_null(ps_saved_text(world(), "b", NULL));
    assert_string_equal(ps_saved_text(world(), "c", "none"), "none");
    ps_save_text(world(), "a", ps_saved_text(world(), "a", "") + 5);
    const ps_saved_value *list = ps_saved_values(world());
    assert_string_equal(list[0].text, "words");
    assert_string_equal(list[1].name, "b");
    assert_null(list[2].name);
    ps_save_erase(world(), list[0].name);
    ps_save_erase(world(), "never there");
    assert_true(hash() != empty);
    ps_save_erase(world(), "b");
    assert_true(hash() == empty);
}

TEST(the_hash_goes_by_the_values_and_not_by_their_history) {
    play(KEEPER, NULL);
    ps_save_number(world(), "a", 1);
    ps_save_number(world(), "b", 2);
    const uint64_t first = hash();
    ps_save_number(world(), "a", 2);
    ps_save_number(world(), "b", 1);
    assert_true(hash() != first);
    ps_save_erase(world(), NULL);
    ps_save_text(world(), "b", "2");
    ps_save_number(world(), "a", 1);
    assert_true(hash() != first);
    ps_save_number(world(), "b", 2);
    assert_true(hash() == first);
}

TEST(snapshots_keep_their_values_through_any_changes) {
    enum { NAMES = 12, KEPT = 6 };
    typedef struct {
        int32_t of[NAMES]; /* 0 for none, and text when odd */
    } model;
    model now = {0}, models[KEPT] = {0};
    ps_snapshot *snapshots[KEPT] = {0};
    uint64_t random = 1;
    play(KEEPER, NULL);
    for (int32_t turn = 0; turn < 3000; turn++) {
        const uint64_t roll = psi_next_random(&random);
        const size_t which = (roll >> 8) % NAMES, kept = (roll >> 16) % KEPT;
        const int32_t value = (int32_t)((roll >> 24) % 6);
        const char name[] = {(char)('a' + which), '\0'}, text[] = {(char)('0' + value), '\0'};
        if (roll % 8 == 0) {
            ps_snapshot_destroy(snapshots[kept]);
            snapshots[kept] = ps_world_save(world(), NULL);
            models[kept] = now;
        } else if (roll % 8 == 1 && snapshots[kept]) {
            assert_true(ps_world_restore(world(), snapshots[kept], NULL));
            now = models[kept];
        } else {
            now.of[which] = value;
            if (value % 2) ps_save_text(world(), name, text);
            if (value % 2 == 0) ps_save_number(world(), name, value);
            if (!value) ps_save_erase(world(), name);
        }
        model seen = {0};
        for (const ps_saved_value *it = ps_saved_values(world()); it->name; it++)
            seen.of[*it->name - 'a'] = it->text ? *it->text - '0' : (int32_t)it->number;
        assert_memory_equal(&seen, &now, sizeof now);
    }
    for (size_t i = 0; i < KEPT; i++) ps_snapshot_destroy(snapshots[i]);
}

TEST(what_cannot_be_kept_is_refused) {
    static char text[PS_MAX_SAVED_BYTES + 1];
    play(KEEPER, NULL);
    ps_save_number(world(), "speed", NAN);
    assert_fails(PS_ERROR_INPUT, "'speed' is not a finite number");
    ps_save_number(world(), "", 1);
    assert_fails(PS_ERROR_INPUT, "needs a name");
    memset(text, 'x', PS_MAX_SAVED_BYTES);
    ps_save_number(world(), text + PS_MAX_SAVED_BYTES - 256, 1);
    assert_fails(PS_ERROR_LIMIT, "255 bytes");
    ps_save_text(world(), "a", text + 1);
    ps_save_text(world(), "a", text + 2);
    ps_save_number(world(), "b", 1);
    assert_true(ps_world_ok(world(), NULL));
    ps_save_number(world(), "c", 1);
    assert_fails(PS_ERROR_LIMIT, "'c' would take the save past");
    for (int32_t i = 0; i <= PS_MAX_SAVED_VALUES; i++) {
        assert_true(ps_world_ok(world(), NULL));
        snprintf(text, sizeof text, "%05d", i);
        ps_save_number(world(), text, i);
    }
    assert_fails(PS_ERROR_LIMIT, "4096 values");
    world()->drawing = true;
    ps_save_erase(world(), NULL);
    world()->drawing = false;
    assert_fails(PS_ERROR_USAGE, "draw event");
}

static void make_up(char *text, size_t most, uint64_t *random) {
    static const char letters[] = "%%%0A2541\"\"# =<!.\\\n\r\t\x7f\xc2\xa0\xef\xbb\xbf\xff";
    const size_t length = 1 + psi_next_random(random) % most;
    for (size_t i = 0; i < length; i++)
        text[i] = letters[psi_next_random(random) % (sizeof letters - 1)];
    text[length] = '\0';
}

TEST(any_value_comes_back_from_the_file_and_from_a_recording) {
    static char text[200000];
    uint64_t random = 2;
    play_game(KEEPER, NULL);
    for (int32_t i = 0; i < 400; i++) {
        char name[8];
        double number;
        memcpy(&number, &(uint64_t){psi_next_random(&random)}, sizeof number);
        make_up(name, sizeof name - 1, &random);
        make_up(text, 12, &random);
        if (i % 2) ps_save_text(world(), name, text);
        if (i % 2 == 0 && isfinite(number)) ps_save_number(world(), name, number);
    }
    ps_save_number(world(), "zero", -0.0);
    ps_save_text(world(), "long", memset(text, '\n', PSI_MAX_LINE / 2));
    press(SDL_SCANCODE_SPACE);
    const uint64_t saved = psi_saved_hash(world()->saved);
    assert_true(close_window());
    const char *file = read_text(DATA "save.txt");
    assert_true(psi_is_utf8(file, strlen(file)));

    play_game(KEEPER, "out.scene");
    assert_true(psi_saved_hash(world()->saved) == saved);
    tick(2);
    const uint64_t played = hash();
    assert_true(close_window());
    assert_true(headless_hash("out.scene") == played);
}

TEST(a_file_of_version_1_reads_whole) {
    play_game(KEEPER, NULL);
    close_window();
    write_text(DATA "save.txt", read_text(FIXTURES "/v1-save.txt"));
    play_game(KEEPER, NULL);
    assert_int_equal(psi_saved_count(world()->saved), 6);
    assert_true(field("k", "coins") == 12);
    assert_true(ps_saved_number(world(), "best time", 0) == 0.1 + 0.2);
    assert_true(ps_saved_number(world(), "huge", 0) == -0x1.fffffffffffffp1023);
    assert_string_equal(ps_saved_text(world(), "empty", "?"), "");
    assert_string_equal(ps_saved_text(world(), "digits", "?"), "12");
    assert_string_equal(ps_saved_text(world(), "name", "?"),
                        "Zoë \"the 100%\" #1\nsecond line %41 \xff");
}

int test_values(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_value_is_a_number_or_text_and_otherwise_the_fallback),
        WINDOW_TEST(the_hash_goes_by_the_values_and_not_by_their_history),
        WINDOW_TEST(snapshots_keep_their_values_through_any_changes),
        WINDOW_TEST(what_cannot_be_kept_is_refused),
        WINDOW_TEST(any_value_comes_back_from_the_file_and_from_a_recording),
        WINDOW_TEST(a_file_of_version_1_reads_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
