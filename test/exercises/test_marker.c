/* The marker against itself: its cases must tell each mistake from the rest. */
#include "exercises/marker/marker.h"
#include "testing.h"

#include <string.h>

TEST(every_mistake_fails_and_is_named) {
    for (const mistake *known = mistakes; known->text; known++) {
        const verdict result = mark(known->exercise, faulty_mover(&known->fault));
        if (result.mistake != known || !result.certain) fail_msg("not named: %s", known->text);
    }
}

/* Only a case whose numbers were changed at random may be left out. */
TEST(every_layout_is_marked_in_its_own_exercise) {
    for (int32_t exercise = 1; exercise <= EXERCISES; exercise++) {
        test_case it;
        path right;
        int32_t examples = 0, unseen = 0;
        for (int32_t number = 0; make_case(exercise, number, &it); number++) {
            const bool fit = find_right_path(&it, &right);
            assert_false(right.failed);
            if (!fit && !strstr(it.name, "other numbers")) fail_msg("%d: %s", exercise, it.name);
            if (it.example) assert_int_equal(number, examples++);
            unseen += fit && !it.example;
        }
        assert_in_range(examples, 1, 2);
        assert_true(unseen >= 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mistake_fails_and_is_named),
        cmocka_unit_test(every_layout_is_marked_in_its_own_exercise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
