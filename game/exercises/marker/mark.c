/* Comparing paths, and finding the mistake that explains them. */
#include "marker.h"

#include <stdio.h>

typedef struct {
    const char *name;
    double taken, right;
} difference;

/* Its name is NULL when there is none. After a crush, only the box's place still matters. */
static difference compare(const state *taken, const state *right) {
    const ps_motion *a = &taken->box, *b = &right->box;
    const difference all[] = {
        {"crushed", taken->crushed, right->crushed},
        {"x", a->x, b->x},
        {"y", a->y, b->y},
        {"lift.x", taken->lift_x, right->lift_x},
        {"lift.y", taken->lift_y, right->lift_y},
        {"vx", a->vx, b->vx},
        {"vy", a->vy, b->vy},
        {"cx", a->cx, b->cx},
        {"cy", a->cy, b->cy},
    };
    for (size_t i = 0; i < (right->crushed ? 3 : sizeof all / sizeof *all); i++)
        if (all[i].taken != all[i].right) return all[i];
    return (difference){0};
}

int32_t first_difference(const path *taken, const path *right) {
    for (int32_t frame = 1; frame <= right->frames; frame++)
        if (frame > taken->frames || compare(&taken->after[frame], &right->after[frame]).name)
            return frame;
    return taken->failed ? taken->frames + 1 : 0;
}

void describe_difference(const path *taken, const path *right, int32_t frame,
                         char text[TEXT_SIZE]) {
    if (frame > taken->frames) {
        snprintf(text, TEXT_SIZE, "In frame %d, %.170s.", frame, taken->error.cause);
        return;
    }
    const state *is = &taken->after[frame], *should = &right->after[frame];
    const difference it = compare(is, should);
    if (is->crushed != should->crushed)
        snprintf(text, TEXT_SIZE, "After frame %d, the box is %s.", frame,
                 is->crushed ? "crushed and should not be" : "not crushed and should be");
    else
        snprintf(text, TEXT_SIZE, "After frame %d, `%s` is %.10g and should be %.10g.%s", frame,
                 it.name, it.taken + 0.0, it.right + 0.0,
                 is->embedded && !should->embedded ? " The box is inside something solid." : "");
}

static bool in_room(int32_t x, int32_t y, int32_t w, int32_t h) {
    return x >= 0 && y >= 0 && x + w <= ROOM_W && y + h <= ROOM_H;
}

static bool all_in_room(const test_case *it, const state *now) {
    return in_room(now->box.x, now->box.y, BOX_W, BOX_H) &&
           in_room(now->lift_x, now->lift_y, it->lift.w, it->lift.h);
}

static bool agrees(const test_case *it, fault which, const path *with) {
    path faulty;
    run_case(it, faulty_mover(&which), &faulty);
    return !first_difference(&faulty, with);
}

bool find_right_path(test_case *it, path *right) {
    run_case(it, engine_mover, right);
    if (right->failed) return true; /* out of memory, which the learner's run will tell of */
    it->frames = 0;
    while (it->frames < right->frames && all_in_room(it, &right->after[it->frames + 1]))
        it->frames++;
    right->frames = it->frames;

    /* The engine does more than an early exercise asks, and a task leaves some choices open. */
    const fault choice = it->exercise >= FIRST_WITH_LIFT ? CARRIES_WHOLE_FRAME
                         : it->exercise == 6             ? SLOPES_ON_GROUND_ONLY
                                                         : NO_FAULT;
    return it->frames && !right->after[0].embedded && agrees(it, NO_FAULT, right) &&
           (choice == NO_FAULT || agrees(it, choice, right));
}

/* Moves on to the next case that is fit for marking. Start `number` at -1. */
static bool next_case(int32_t exercise, int32_t *number, test_case *it, path *right) {
    while (make_case(exercise, ++*number, it))
        if (find_right_path(it, right)) return true;
    return false;
}

/* The suspects are the mistakes that take the learner's path as far as its first wrong frame. */
static size_t find_suspects(const test_case *it, const path *taken, int32_t wrong_frame,
                            const mistake *suspects[FAULTS]) {
    size_t count = 0;
    for (const mistake *known = mistakes; known->text; known++) {
        /* Exercise 2 has none of the first one's cases, but can have its mistakes. */
        if (!includes(it->exercise, known->exercise) &&
            !(it->exercise == 2 && known->exercise == 1))
            continue;
        path faulty;
        run_case(it, faulty_mover(&known->fault), &faulty);
        const int32_t parting = first_difference(taken, &faulty);
        if (!parting || parting > wrong_frame) suspects[count++] = known;
    }
    return count;
}

verdict mark(int32_t exercise, mover code) {
    verdict result = {.failed_case = -1};
    const mistake *suspects[FAULTS];
    int32_t same[FAULTS] = {0}, compared = 0; /* cases, from the first that failed */
    size_t count = 0;
    test_case it;
    path right, taken;
    for (int32_t number = -1; next_case(exercise, &number, &it, &right);) {
        run_case(&it, code, &taken);
        const int32_t frame = first_difference(&taken, &right);
        const bool first = frame && result.failed_case < 0;
        result.cases++;
        result.passed += !frame;
        if (first || taken.failed) result.failed_case = number;
        if (taken.failed) return result;
        if (first) count = find_suspects(&it, &taken, frame, suspects);
        compared += count > 0;
        for (size_t i = 0; i < count; i++) same[i] += agrees(&it, suspects[i]->fault, &taken);
    }
    /* Of two that fit equally well, the one that a later exercise is about is the likelier. */
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (same[i] > same[best] ||
            (same[i] == same[best] && suspects[i]->exercise > suspects[best]->exercise))
            best = i;
    result.mistake = count ? suspects[best] : NULL;
    result.certain = count && same[best] == compared;
    return result;
}
