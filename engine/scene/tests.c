/* Whether a scene's TEST holds in a world, how nearly, and what is there instead. */
#include "base/number.h"
#include "pixelstep/query.h"
#include "scene/saved.h"
#include "scene/sounds.h"

#include <math.h>

/* A name may stand for another type of instance in another room. */
static const psi_variable *variable_in(const ps_instance *instance, const psi_operand *operand) {
    if (!instance || psi_instance_kind(instance) == operand->type)
        return instance ? operand->variable : NULL;
    const psi_variable *variable =
        psi_variable_named(psi_instance_kind(instance), operand->variable->name, NULL);
    return variable && variable->type == operand->variable->type ? variable : NULL;
}

/* False when its instance is gone. */
static PSI_INLINE bool evaluate(ps_world *world, const psi_operand *operand, psi_value *value) {
    *value = operand->value;
    if (operand->kind == PSI_COUNT_OF) value->number = (double)ps_count(world, operand->type->type);
    if (operand->kind == PSI_SAVED) return psi_evaluate_saved(world, operand, value);
    if (operand->kind != PSI_FIELD) return true;
    const ps_instance *instance = psi_by_name(world, operand->name);
    const psi_variable *variable = variable_in(instance, operand);
    if (variable) *value = psi_read(world, instance, variable);
    return variable != NULL;
}

static PSI_INLINE bool compare(const psi_test *test, psi_value left, psi_value right) {
    const double a = left.number, b = right.number;
    const bool equal =
        left.text ? psi_same_value(left, right) : a == b || fabs(a - b) <= test->tolerance;
    switch (test->relation) {
    case PSI_EQUAL: return equal;
    case PSI_UNEQUAL: return !equal;
    case PSI_LESS: return a < b;
    case PSI_AT_MOST: return a <= b;
    case PSI_MORE: return a > b;
    default: return a >= b;
    }
}

static bool meet(ps_world *world, const ps_instance *a, const ps_instance *b) {
    return ps_masks_meet(ps_instance_mask(world, a), a->x, a->y, ps_instance_mask(world, b), b->x,
                         b->y);
}

bool psi_holds_for_count(ps_world *world, const psi_test *term, int32_t count) {
    psi_value right;
    return evaluate(world, &term->right, &right) &&
           compare(term, (psi_value){.number = count}, right);
}

bool psi_term_holds(ps_world *world, const psi_test *test) {
    psi_value left, right;
    if (test->relation <= PSI_AT_LEAST)
        return evaluate(world, &test->left, &left) && evaluate(world, &test->right, &right) &&
               compare(test, left, right);
    if (test->left.kind == PSI_SAVED)
        return !psi_saved_find(world->saved, test->left.saved) == (test->relation == PSI_GONE);
    const ps_instance *a = psi_by_name(world, test->left.name);
    const ps_instance *b = psi_by_name(world, test->right.name);
    switch (test->relation) {
    case PSI_MEETS: return a && b && meet(world, a, b);
    case PSI_MISSES: return a && b && !meet(world, a, b);
    case PSI_GONE: return !a;
    case PSI_EXISTS: return a != NULL;
    case PSI_OUTSIDE: return a && psi_is_outside(world, a);
    case PSI_INSIDE: return a && !psi_is_outside(world, a);
    case PSI_PLAYS:
    case PSI_SILENT: return psi_sound_test_holds(world, test);
    default: return (world->state.room == test->right.name) == (test->relation == PSI_IN_ROOM);
    }
}

double psi_term_distance(ps_world *world, const psi_test *test) {
    psi_value left, right;
    if (test->relation <= PSI_AT_LEAST && evaluate(world, &test->left, &left) &&
        evaluate(world, &test->right, &right))
        return psi_within(fabs(left.number - right.number), PS_MAX_COORD);
    const ps_instance *a = psi_by_name(world, test->left.name),
                      *b = psi_by_name(world, test->right.name);
    if (test->relation != PSI_MEETS || !a || !b) return 0;
    return fabs((double)a->x - b->x) + fabs((double)a->y - b->y);
}

static void describe_operand(ps_world *world, const psi_test *test, const psi_operand *operand,
                             char *text, size_t size) {
    char buffer[PSI_NUMBER_SIZE];
    psi_value value;
    if (operand->kind == PSI_SAVED) {
        psi_describe_saved(world, operand->saved, text, size);
        return;
    }
    if (operand->kind == PSI_COUNT_OF) {
        snprintf(text, size, "the count of %s is %zu", operand->type->type->name,
                 ps_count(world, operand->type->type));
        return;
    }
    const char *name = world->assets->instance_names.list.items[operand->name];
    const ps_instance *instance = psi_by_name(world, operand->name);
    if (test->relation > PSI_AT_LEAST && instance)
        snprintf(text, size, "%.200s is at (%d, %d)", name, instance->x, instance->y);
    else if (test->relation <= PSI_AT_LEAST && evaluate(world, operand, &value))
        snprintf(text, size, "%.200s.%s is %s", name, operand->variable->name,
                 psi_format_value(world->assets, operand->variable, value, buffer));
    else
        snprintf(text, size, "%.200s is gone", name);
}

void psi_describe_term(ps_world *world, const psi_test *test, char *text, size_t size) {
    if (test->relation >= PSI_PLAYS) {
        psi_describe_sound_test(world, test, text, size);
        return;
    }
    if (test->relation >= PSI_IN_ROOM) {
        snprintf(text, size, "the room is %s", ps_room_name(world));
        return;
    }
    describe_operand(world, test, &test->left, text, size);
    const size_t used = strlen(text) + strlen(" and ");
    if (test->right.kind == PSI_CONSTANT || used >= size) return;
    snprintf(text + strlen(text), size - strlen(text), " and ");
    describe_operand(world, test, &test->right, text + used, size - used);
}

bool psi_holds_by(ps_world *world, const psi_test *test, psi_judge_fn *judge) {
    for (bool all = true; test; test = test->next) {
        all = all && judge(world, test);
        if (!psi_ends_alternative(test)) continue;
        if (all) return true;
        all = true;
    }
    return false;
}

/* Most tests compare one field with a constant, and many are made in every frame. */
bool psi_test_holds(ps_world *world, const psi_test *test) {
    const psi_operand *left = &test->left;
    const bool plain = !test->next && test->relation <= PSI_AT_LEAST && left->kind == PSI_FIELD &&
                       test->right.kind == PSI_CONSTANT;
    const ps_instance *instance = plain ? psi_by_name(world, left->name) : NULL;
    return instance && psi_instance_kind(instance) == left->type
               ? compare(test, psi_read(world, instance, left->variable), test->right.value)
               : psi_holds_by(world, test, psi_term_holds);
}

/* Each term that does not hold, and nothing twice. */
void psi_describe_by(ps_world *world, const psi_test *test, psi_judge_fn *judge,
                     psi_describe_fn *describe, char *text, size_t size) {
    *text = '\0';
    for (const psi_test *term = test; term; term = term->next) {
        char part[600];
        if (test->next && judge(world, term)) continue;
        describe(world, term, part, sizeof part);
        const size_t used = strlen(text);
        if (!strstr(text, part))
            snprintf(text + used, size - used, "%s%s", used ? " and " : "", part);
    }
}

void psi_describe(ps_world *world, const psi_test *test, char *text, size_t size) {
    psi_describe_by(world, test, psi_term_holds, psi_describe_term, text, size);
}
