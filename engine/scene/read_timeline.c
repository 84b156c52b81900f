/* The statements that name frames. */
#include "base/number.h"
#include "scene/reader.h"

#include <stdlib.h>

static bool name_frame(psi_reader *in, int32_t frame) {
    const psi_statement *length = frame > in->scene->frames ? psi_given(in, "frames") : NULL;
    if (length)
        return PSI_FAIL(in->error, PS_ERROR_INPUT,
                        "frame %d is after the last: %.800s:%d says 'frames %d'", frame,
                        length->file, length->line, in->scene->frames);
    in->statement->frame = frame;
    in->last_frame = psi_max(in->last_frame, frame);
    return true;
}

bool psi_read_frames(psi_reader *in) {
    in->statement->purpose = PSI_IS_LENGTH;
    return psi_take_int(in, "frames", 0, PSI_MAX_FRAMES, &in->scene->frames);
}

/* A..B, with or without spaces. */
static bool take_range(psi_reader *in, psi_check *check) {
    char range[100] = "";
    for (size_t used = 0; psi_peek(in) && !psi_same_word(psi_peek(in), "expect");
         used = strlen(range)) {
        if (used && range[used - 1] != '.' && *psi_peek(in) != '.') break;
        snprintf(range + used, sizeof range - used, "%s", psi_take(in, ""));
    }
    char *dots = strstr(range, "..");
    if (!dots || dots == range || !dots[2] || dots[2] == '.')
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "write the range as A..B in place of '%s'",
                        range);
    *dots = '\0';
    if (!psi_parse_int(range, "the first frame", 0, PSI_MAX_FRAMES, &check->first, in->error) ||
        !psi_parse_int(dots + 2, "the last frame", 0, PSI_MAX_FRAMES, &check->last, in->error))
        return false;
    return check->first <= check->last ||
           PSI_FAIL(in->error, PS_ERROR_INPUT, "the range %d..%d is backwards", check->first,
                    check->last);
}

static bool read_check(psi_reader *in, psi_check check) {
    in->statement->purpose = PSI_IS_CHECK;
    check.statement = psi_statement_index(in);
    return psi_read_test(in, &check.test) && PSI_PUSH(in->scene->checks, check, in->error);
}

static int32_t find_action(const psi_names *names, const char *word) {
    for (size_t bit = 0; bit < names->list.count; bit++)
        if (psi_same_word(names->list.items[bit], word)) return (int32_t)bit;
    return -1;
}

static bool blame_action(psi_reader *in, const char *word, const char *name) {
    const psi_names *names = &in->assets->actions;
    const size_t digits = strspn(word, "-0123456789");
    if (name == word && digits && word[digits] == ':')
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "there is no seat %.*s; seats go from 1 to %d",
                        (int)digits, word, PS_SEATS);
    if (!*name || *name == ':' || (digits && !word[digits]))
        return PSI_FAIL(
            in->error, PS_ERROR_INPUT,
            "'%.60s' is no action; write a seat and its action as one word, as in 2:jump", word);
    psi_names_need(names, name, "action", in->error);
    psi_hint_choices(in->error, (const char *const *)names->list.items, names->list.count);
    return false;
}

/* ACTION or SEAT:ACTION. A game's action may itself have a name like the second. */
static bool take_action(psi_reader *in, psi_action *action) {
    const psi_names *names = &in->assets->actions;
    const char *word = psi_peek(in), *name = word;
    if (!word) return psi_take_name(in, names, "action") >= 0;
    in->words.next++;
    const int32_t seat = find_action(names, word) < 0 ? psi_split_seat(word, &name) : 0;
    const int32_t bit = find_action(names, name);
    if (bit < 0) return blame_action(in, word, name);
    action->input.seat = psi_max(seat - 1, 0);
    action->input.bits = 1U << bit;
    return true;
}

/* Each may be another seat's, so all but the last are added here. */
static bool take_actions(psi_reader *in, psi_action *action) {
    while (take_action(in, action)) {
        if (!psi_peek(in)) return true;
        if (!PSI_PUSH(in->scene->actions, *action, in->error)) break;
    }
    return false;
}

static bool take_tilt(psi_reader *in, psi_action *action) {
    in->form = "at N tilt ACTION AMOUNT";
    double amount = 0;
    if (!take_action(in, action) || !psi_take_number(in, "the amount", 1, &amount)) return false;
    action->input.value = psi_ceil(amount * PS_TILT_STEPS - 0.5);
    if (amount > 0) action->input.value = psi_max(action->input.value, 1);
    return amount >= 0 ||
           PSI_FAIL(in->error, PS_ERROR_INPUT,
                    "a tilt is from 0 to 1; for the other way, tilt the other action");
}

static bool take_seat(psi_reader *in, psi_action *action) {
    in->form = action->verb == PSI_PLUG ? "at N plug SEAT" : "at N unplug SEAT";
    int32_t seat = 1;
    const bool ok = psi_take_int(in, "the seat", 1, PS_SEATS, &seat);
    action->input.seat = seat - 1;
    return ok;
}

static bool take_window_fact(psi_reader *in, psi_action *action) {
    static const char *const truths[] = {"false", "true", NULL};
    const int32_t fact = psi_take_choice(in, psi_window_facts, "state of the window");
    if (fact < 0) return false;
    action->input.bits = 1U << fact;
    action->input.value = psi_take_choice(in, truths, "value");
    return action->input.value >= 0;
}

static bool take_mouse(psi_reader *in, psi_action *action) {
    in->form = "at N mouse X Y";
    return psi_take_int(in, "x", -PS_MAX_COORD, PS_MAX_COORD, &action->mouse.x) &&
           psi_take_int(in, "y", -PS_MAX_COORD, PS_MAX_COORD, &action->mouse.y);
}

static bool take_setting(psi_reader *in, psi_action *action) {
    in->form = "at N set NAME.field VALUE";
    return psi_read_setting(in, &action->target);
}

static bool take_target(psi_reader *in, psi_action *action) {
    in->form = "at N destroy NAME";
    return psi_read_name(in, psi_take(in, "a name"), &action->target);
}

/* The one table of what can follow `at N`. Edits and `expect` have readers elsewhere. */
static const struct {
    const char *word;
    psi_purpose purpose;
    psi_verb verb;
    bool (*take)(psi_reader *in, psi_action *action);
} verbs[] = {
    {"hold", PSI_IS_INPUT, PSI_HOLD, take_actions},
    {"release", PSI_IS_INPUT, PSI_RELEASE, take_actions},
    {"press", PSI_IS_INPUT, PSI_PRESS, take_actions},
    {"mouse", PSI_IS_INPUT, PSI_MOUSE, take_mouse},
    {"tilt", PSI_IS_INPUT, PSI_TILT, take_tilt},
    {"plug", PSI_IS_INPUT, PSI_PLUG, take_seat},
    {"unplug", PSI_IS_INPUT, PSI_UNPLUG, take_seat},
    {"window", PSI_IS_INPUT, PSI_WINDOW, take_window_fact},
    {"set", PSI_IS_CHANGE, PSI_SET, take_setting},
    {"destroy", PSI_IS_CHANGE, PSI_REMOVE, take_target},
    {"solid", PSI_IS_CHANGE, PSI_EDIT, NULL},
    {"oneway", PSI_IS_CHANGE, PSI_EDIT, NULL},
    {"carve", PSI_IS_CHANGE, PSI_EDIT, NULL},
    {"paint", PSI_IS_CHANGE, PSI_EDIT, NULL},
    {"expect", .purpose = PSI_IS_CHECK},
    {"picture", .purpose = PSI_IS_CHECK},
};

static bool take_frame(psi_reader *in, int32_t *frame) {
    return psi_take_int(in, "the frame", 0, PSI_MAX_FRAMES, frame) && name_frame(in, *frame);
}

bool psi_read_at(psi_reader *in) {
    const char *words[PSI_COUNT(verbs) + 1] = {0};
    for (size_t i = 0; i < PSI_COUNT(verbs); i++) words[i] = verbs[i].word;
    int32_t frame = 0;
    const int32_t row = take_frame(in, &frame) ? psi_take_choice(in, words, "verb") : -1;
    if (row < 0) return false;
    const psi_purpose purpose = in->statement->purpose = verbs[row].purpose;
    if (strcmp(verbs[row].word, "picture") == 0) return psi_read_picture(in, frame);
    if (purpose == PSI_IS_CHECK) return read_check(in, (psi_check){.first = frame, .last = frame});
    if (!verbs[row].take) return psi_read_edit(in, frame);
    if (purpose == PSI_IS_INPUT) in->scene->last_input = psi_max(in->scene->last_input, frame);
    psi_action action = {frame, verbs[row].verb, psi_statement_index(in), .target = {0}};
    return verbs[row].take(in, &action) && PSI_PUSH(in->scene->actions, action, in->error);
}

static bool take_expectation(psi_reader *in, psi_check check) {
    if (psi_take_if(in, "expect")) return read_check(in, check);
    const char *word = psi_take(in, "'expect'");
    in->misshapen = true;
    return word && PSI_FAIL(in->error, PS_ERROR_INPUT, "'%.100s' is not 'expect'", word);
}

bool psi_read_during(psi_reader *in) {
    psi_check check = {.kind = PSI_DURING};
    return take_range(in, &check) && name_frame(in, check.last) && take_expectation(in, check);
}

bool psi_read_always(psi_reader *in) {
    /* It reads naturally either way, but an instance may be called `expect`. */
    if (psi_names_find(&in->assets->instance_names, "expect") < 0) psi_take_if(in, "expect");
    return read_check(in, (psi_check){.last = INT32_MAX, .kind = PSI_DURING});
}

bool psi_read_by(psi_reader *in) {
    psi_check check = {.kind = PSI_BY};
    return take_frame(in, &check.last) && take_expectation(in, check);
}

static int order(int32_t frame_a, int32_t frame_b, size_t statement_a, size_t statement_b) {
    if (frame_a != frame_b) return frame_a < frame_b ? -1 : 1;
    return (statement_a > statement_b) - (statement_a < statement_b);
}

static int by_frame(const void *a, const void *b) {
    const psi_action *left = a, *right = b;
    return order(left->frame, right->frame, left->statement, right->statement);
}

static int by_first_frame(const void *a, const void *b) {
    const psi_check *left = a, *right = b;
    return order(left->first, right->first, left->statement, right->statement);
}

bool psi_finish_timeline(psi_reader *in) {
    psi_scene *scene = in->scene;
    if (!psi_given(in, "frames")) scene->frames = in->last_frame;
    const psi_check goal = {0, scene->frames, PSI_GOAL, scene->goal, scene->goal_statement};
    if (scene->has_goal && !PSI_PUSH(scene->checks, goal, in->error)) return false;
    if (scene->actions.count)
        qsort(scene->actions.items, scene->actions.count, sizeof(psi_action), by_frame);
    if (scene->checks.count)
        qsort(scene->checks.items, scene->checks.count, sizeof(psi_check), by_first_frame);
    return true;
}
