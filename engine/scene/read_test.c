/* Reads the TEST of an expectation or a goal. */
#include "base/number.h"
#include "scene/reader.h"
#include "scene/saved.h"
#include "scene/sounds.h"

/* Together, in the order of psi_relation. */
static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">=", NULL};
static const char *const states[] = {"meets",   "misses", "gone", "exists",
                                     "outside", "inside", NULL};

bool psi_can_reach(const psi_reader *in, const psi_room *room) {
    return room->number == in->scene->room ||
           (room->world && (size_t)room->number >= in->assets->view.rooms) ||
           psi_given(in, "start");
}

/* The scene's own room has the last word on what type a name has. */
static bool note_kinds(psi_reader *in) {
    psi_scene *scene = in->scene;
    const ps_assets *assets = in->assets;
    while (scene->kinds_by_name.count < assets->instance_names.list.count)
        if (!PSI_PUSH(scene->kinds_by_name, NULL, in->error)) return false;
    for (size_t i = 0; i <= assets->rooms.count; i++) {
        const psi_room *room =
            assets->rooms.items[i < assets->rooms.count ? i : (size_t)scene->room];
        const bool reachable = psi_can_reach(in, room);
        for (size_t j = 0; reachable && j < room->placements.count; j++) {
            const psi_placement *placement = &room->placements.items[j];
            if (placement->name >= 0) scene->kinds_by_name.items[placement->name] = placement->kind;
        }
    }
    return true;
}

bool psi_read_name(psi_reader *in, const char *name, psi_operand *operand) {
    const psi_names *names = &in->assets->instance_names;
    psi_scene *scene = in->scene;
    if (!name || (scene->kinds_by_name.count < names->list.count && !note_kinds(in))) return false;
    operand->kind = PSI_FIELD;
    operand->name = psi_names_find(names, name);
    operand->type = operand->name < 0 ? NULL : scene->kinds_by_name.items[operand->name];
    return operand->type || psi_read_selector(in, name, operand);
}

bool psi_read_field(psi_reader *in, char *word, psi_operand *operand) {
    char *dot = strrchr(word, '.');
    if (!dot)
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "write NAME.field in place of '%.100s'", word);
    *dot = '\0';
    const bool known = psi_read_name(in, word, operand);
    *dot = '.';
    operand->variable = known ? psi_variable_named(operand->type, dot + 1, in->error) : NULL;
    return operand->variable != NULL;
}

static bool take_field(psi_reader *in, psi_operand *operand) {
    char *word = (char *)psi_take(in, "NAME.field");
    return word && psi_read_field(in, word, operand);
}

static bool take_value(psi_reader *in, const psi_variable *variable, psi_value *value) {
    return psi_take_value(in, variable, value) && psi_keep_text(in->assets, value, in->error);
}

bool psi_read_setting(psi_reader *in, psi_operand *target) {
    if (!take_field(in, target)) return false;
    psi_take_if(in, "=");
    return take_value(in, target->variable, &target->value) &&
           psi_check_value(in->assets, target->variable, target->value, in->error);
}

static bool names_a_field(const psi_reader *in, const char *word, const psi_variable *left) {
    const char *dot = strrchr(word, '.');
    char name[256];
    if (!dot || psi_parse_number(word, &(double){0}, NULL)) return false;
    snprintf(name, sizeof name, "%.*s", (int)(dot - word), word);
    if (psi_names_find(&in->assets->instance_names, name) >= 0) return true;
    return !strchr("0123456789+-.", *word) &&
           !(left && psi_parse_value(in->assets, left, word, &(psi_value){0}, NULL));
}

static bool take_right(psi_reader *in, psi_test *test) {
    static const psi_variable number = {.name = "the count", .type = PSI_NUMBER};
    const psi_variable *left = test->left.variable;
    const char *word = psi_peek(in);
    const bool saved = test->left.kind == PSI_SAVED;
    if (word && !(saved && psi_next_is_quoted(&in->words)) && names_a_field(in, word, left))
        return take_field(in, &test->right);
    if (saved) return psi_take_saved_value(in, &test->right.value);
    const bool is_truth = left && (left->type == PSI_BOOL || !psi_is_stored(left));
    const bool is_number = !left || left->type == PSI_INT || left->type == PSI_NUMBER;
    if ((is_truth || is_number) && (psi_take_if(in, "true") || psi_take_if(in, "false"))) {
        test->right.value.number = psi_same_word(word, "true");
        return true;
    }
    const bool as_number =
        !left || (is_truth && word && psi_parse_number(word, &(double){0}, NULL));
    return take_value(in, as_number ? &number : left, &test->right.value);
}

static bool is_text(const psi_operand *operand) {
    return operand->value.text || (operand->variable && operand->variable->type == PSI_TEXT);
}

static int32_t take_relation(psi_reader *in) {
    static const char *const slips[][2] = {{"=", "=="}, {"=>", ">="}, {"=<", "<="}, {"<>", "!="}};
    for (size_t i = 0; i < PSI_COUNT(slips); i++) {
        if (!psi_take_if(in, slips[i][0])) continue;
        psi_set_error(in->error, PS_ERROR_INPUT, "unknown comparison '%s'; did you mean '%s'?",
                      slips[i][0], slips[i][1]);
        return -1;
    }
    return psi_take_choice(in, comparisons, "comparison");
}

static bool take_comparison(psi_reader *in, psi_test *test) {
    const int32_t relation = take_relation(in);
    if (relation < 0 || !take_right(in, test)) return false;
    test->relation = (psi_relation)relation;
    if (test->left.kind == PSI_SAVED && is_text(&test->right)) test->left.value.text = "";
    if (is_text(&test->left) != is_text(&test->right) ||
        (is_text(&test->left) && relation > PSI_UNEQUAL))
        return PSI_FAIL(in->error, PS_ERROR_INPUT, "text is compared only with text, by == or !=");
    if (!psi_take_if(in, "within")) return true;
    if (!psi_take_number(in, "the tolerance", PS_MAX_COORD, &test->tolerance)) return false;
    return (test->tolerance >= 0 && relation <= PSI_UNEQUAL) ||
           PSI_FAIL(in->error, PS_ERROR_INPUT, "'within' takes 0 or more, after == or !=");
}

static bool take_room(psi_reader *in, psi_test *test) {
    static const char *const either[] = {"==", "!=", NULL};
    if (!psi_need_game(in)) return false;
    const int32_t relation = psi_take_choice(in, either, "comparison");
    test->relation = relation ? PSI_NOT_IN_ROOM : PSI_IN_ROOM;
    test->left.name = -1;
    test->right.name = relation < 0 ? -1 : psi_take_name(in, &in->assets->room_names, "room");
    return test->right.name >= 0;
}

static bool take_about_instance(psi_reader *in, psi_test *test) {
    if (!psi_read_name(in, psi_take(in, "a test"), &test->left)) return false;
    psi_take_if(in, "is");
    const int32_t relation = psi_take_choice(in, states, "test");
    test->relation = (psi_relation)(PSI_MEETS + psi_max(relation, 0));
    return relation >= 0 && (test->relation > PSI_MISSES ||
                             psi_read_name(in, psi_take(in, "another name"), &test->right));
}

static bool take_saved(psi_reader *in, psi_test *test) {
    if (!psi_take_saved_name(in, &test->left)) return false;
    psi_take_if(in, "is");
    test->relation = psi_take_if(in, "gone") ? PSI_GONE : PSI_EXISTS;
    return test->relation == PSI_GONE || psi_take_if(in, "exists") || take_comparison(in, test);
}

/* No term has fewer than two words, and an instance may be called `and`. */
static size_t words_in_term(const psi_reader *in) {
    char *const *words = in->words.list.items + in->words.next;
    const size_t left = in->words.list.count - in->words.next;
    for (size_t i = 2; i < left; i++)
        if (psi_same_word(words[i], "and") || psi_same_word(words[i], "or")) return i;
    return left;
}

static bool take_term(psi_reader *in, psi_test *test) {
    const size_t left = words_in_term(in);
    const char *second = left > 1 ? in->words.list.items[in->words.next + 1] : "";
    const bool compares = *second && strchr("=!<>", *second);
    if (compares && psi_take_if(in, "room")) return take_room(in, test);
    const bool is_name = left && psi_names_find(&in->assets->instance_names, psi_peek(in)) >= 0;
    if (!compares && left > (is_name ? 3 : 1) && psi_take_if(in, "count")) {
        if (!psi_need_game(in)) return false;
        test->left = (psi_operand){PSI_COUNT_OF, .name = -1,
                                   .type = psi_kind_named(in->assets, psi_take(in, ""), in->error)};
        return test->left.type && take_comparison(in, test);
    }
    const bool about_instance =
        is_name && left <= 3 && (psi_same_word(second, "is") || psi_find_word(states, second) >= 0);
    if (!compares && !about_instance && left > 1 && psi_take_if(in, "saved"))
        return take_saved(in, test);
    if (!compares && !about_instance && left > 1 && psi_take_if(in, "sound"))
        return psi_take_sound_test(in, test);
    if (compares || (left && !is_name && strchr(psi_peek(in), '.')))
        return take_field(in, &test->left) && take_comparison(in, test);
    return take_about_instance(in, test);
}

static bool take_terms(psi_reader *in, psi_test *term) {
    while (take_term(in, term)) {
        term->or_next = psi_take_if(in, "or");
        if (!term->or_next && !psi_take_if(in, "and")) return true;
        if (term->number + 1 == PSI_MAX_TERMS)
            return PSI_FAIL(in->error, PS_ERROR_LIMIT, "a test is limited to %d parts",
                            PSI_MAX_TERMS);
        psi_test *next = psi_alloc(1, sizeof *next, in->error);
        if (!psi_own(in, next)) return false;
        next->number = term->number + 1;
        term->next = next;
        term = next;
    }
    return false;
}

bool psi_read_test(psi_reader *in, psi_test *test) {
    const size_t start = in->words.next;
    *test = (psi_test){0};
    in->form =
        "a test such as NAME.field == VALUE or NAME meets NAME, with 'and' or 'or' before another";
    if (!take_terms(in, test) || !psi_take_end(in)) return false;
    in->words.next = start;
    test->text = psi_take_rest(in);
    return test->text != NULL;
}

/* For text from the command line. */
static psi_reader late_reader(psi_scene *scene) {
    psi_reader in = {.scene = scene, .assets = scene->assets, .error = &scene->error};
    for (size_t i = 0; i < scene->source.statements.count; i++) {
        const psi_statement *statement = &scene->source.statements.items[i];
        if (statement->type && statement->type->once)
            in.given[statement->type - psi_statement_types] = statement;
    }
    return in;
}

int32_t psi_scene_read_name(psi_scene *scene, const char *text) {
    psi_reader in = late_reader(scene);
    psi_operand operand = {0};
    return psi_read_name(&in, text, &operand) ? operand.name : -1;
}

bool psi_scene_set_goal(psi_scene *scene, const char *text) {
    psi_reader in = late_reader(scene);
    in.statement = &(psi_statement){.text = text};
    const bool ok = psi_split(&in.words, text, in.error) && psi_read_test(&in, &scene->goal);
    scene->has_goal = ok;
    psi_words_free(&in.words);
    return ok;
}
