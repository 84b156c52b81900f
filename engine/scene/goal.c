#include "scene/goal.h"

typedef enum { NEVER_SEEN, ALIVE, DESTROYED, LEFT_BEHIND } fate;

static bool is_about_going(const psi_test *term) {
    return term->relation == PSI_GONE && term->left.kind == PSI_FIELD;
}

static bool is_count(const psi_test *term) { return term->left.kind == PSI_COUNT_OF; }

static int32_t count_now(const ps_world *world, const psi_test *term) {
    return (int32_t)ps_count(world, term->left.type->type);
}

static psi_goal_note *note_of(ps_world *world, const psi_test *term) {
    return &world->state.goal.terms[term->number];
}

static bool term_holds(ps_world *world, const psi_test *term) {
    const psi_goal_note *note = note_of(world, term);
    if (is_about_going(term)) return note->fate == DESTROYED;
    if (!psi_term_holds(world, term)) return false;
    return !is_count(term) ||
           (!note->as_it_came &&
            psi_holds_for_count(world, term, count_now(world, term) + note->left));
}

static void look(const psi_scene *scene, ps_world *world) {
    for (const psi_test *term = &scene->goal; term; term = term->next) {
        psi_goal_note *note = note_of(world, term);
        if (is_count(term) && count_now(world, term) != note->count) note->as_it_came = false;
        if (!is_about_going(term)) continue;
        if (psi_by_name(world, term->left.name))
            note->fate = ALIVE;
        else if (note->fate == ALIVE)
            note->fate = DESTROYED;
    }
}

/* The last gem may be taken in the very frame that leaves its room, so it looks once more. */
static void leave_room(const void *context, ps_world *world) {
    const psi_scene *scene = context;
    look(scene, world);
    world->state.goal.left_room = world->state.room + 1;
    world->state.goal.last_serial = world->state.serial;
    for (const psi_test *term = &scene->goal; term; term = term->next) {
        psi_goal_note *note = note_of(world, term);
        if (note->fate == ALIVE) note->fate = LEFT_BEHIND;
        if (!is_count(term)) continue;
        note->as_it_came = !term_holds(world, term);
        note->count = count_now(world, term);
    }
}

/* Those of the first room that is left with any go on counting until it is entered again. */
static void count_left_behind(ps_world *world, const psi_test *term) {
    psi_goal_note *note = note_of(world, term);
    int32_t left = note->count;
    PSI_EACH (world, term->left.type->type, instance) {
        left -= psi_serial_of(instance->id) <= world->state.goal.last_serial;
    }
    if (!note->left) {
        note->left = psi_max(left, 0);
        note->room = world->state.goal.left_room - 1;
    }
    if (note->room == world->state.room) note->left = 0;
    note->count = count_now(world, term);
}

void psi_goal_begin(const psi_scene *scene, ps_world *world) {
    const psi_room *room = psi_room_now(world);
    /* One that its own create event has destroyed is gone too. */
    for (const psi_test *term = &scene->goal; scene->has_goal && term; term = term->next)
        for (size_t i = 0; is_about_going(term) && i < room->placements.count; i++)
            if (room->placements.items[i].name == term->left.name)
                note_of(world, term)->fate = ALIVE;
}

void psi_goal_before_frame(const psi_scene *scene, ps_world *world) {
    world->leaving = scene->has_goal ? leave_room : NULL;
    world->leaving_context = scene;
}

void psi_goal_after_frame(const psi_scene *scene, ps_world *world) {
    world->leaving = NULL;
    if (!scene->has_goal) return;
    for (const psi_test *term = &scene->goal; world->state.goal.left_room && term;
         term = term->next)
        if (is_count(term)) count_left_behind(world, term);
    world->state.goal.left_room = 0;
    look(scene, world);
}

bool psi_goal_holds(const psi_scene *scene, ps_world *world) {
    return psi_holds_by(world, &scene->goal, term_holds);
}

psi_goal_task psi_goal_next_task(const psi_scene *scene, ps_world *world) {
    psi_goal_task best = {&scene->goal, 0, 0}, task = {0};
    double least = -1;
    uint32_t done = 0;
    for (const psi_test *term = &scene->goal; scene->goal.next && term; term = term->next) {
        const bool holds = term_holds(world, term);
        done |= (uint32_t)holds << term->number;
        task.left += !holds && task.term;
        if (!task.term && (!holds || psi_ends_alternative(term))) task.term = term;
        if (!psi_ends_alternative(term)) continue;
        const double distance =
            task.left * (double)PS_MAX_COORD + psi_term_distance(world, task.term);
        if (least < 0 || distance < least) {
            best = task;
            least = distance;
        }
        task = (psi_goal_task){0};
    }
    best.done = done;
    return best;
}

static void describe_term(ps_world *world, const psi_test *term, char *text, size_t size) {
    const psi_goal_note *note = note_of(world, term);
    const bool misleads = psi_term_holds(world, term);
    if (misleads && is_about_going(term))
        snprintf(text, size, "%.200s %s", world->assets->instance_names.list.items[term->left.name],
                 note->fate == LEFT_BEHIND ? "was left behind in a room, and not destroyed"
                                           : "has not been made");
    else if (misleads && note->left)
        snprintf(text, size, "%d of %.100s were left behind in the room %.100s", note->left,
                 term->left.type->name, world->assets->room_names.list.items[note->room]);
    else if (misleads)
        snprintf(text, size, "the count of %.100s is %d only by a change of room",
                 term->left.type->name, note->count);
    else
        psi_describe_term(world, term, text, size);
}

void psi_describe_goal(const psi_scene *scene, ps_world *world, char *text, size_t size) {
    psi_describe_by(world, &scene->goal, term_holds, describe_term, text, size);
}
