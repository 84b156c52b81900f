/* Running a scene. All that a run has to remember is in the world, so it can be rewound. */
#include "scene/goal.h"

bool psi_apply_edit(ps_terrain *terrain, const psi_edit *edit, ps_error *error) {
    if (edit->carve) return ps_terrain_carve(terrain, edit->shape, error);
    return (edit->only_paint || ps_terrain_fill(terrain, edit->plane, edit->shape, error)) &&
           (!edit->paint || ps_terrain_paint(terrain, edit->material, edit->shape, error));
}

bool psi_apply_setting(ps_world *world, const psi_operand *target) {
    const ps_instance *instance = psi_by_name(world, target->name);
    if (!instance || !psi_kind_is(psi_instance_kind(instance), target->type->type)) return false;
    psi_set(world, instance, target->variable, target->value);
    return true;
}

static void apply_to_seat(ps_seat_input *seat, const psi_action *action) {
    const uint32_t bits = action->input.bits;
    switch (action->verb) {
    case PSI_HOLD: seat->held |= bits; break;
    case PSI_RELEASE: seat->held &= ~bits; break;
    case PSI_PRESS: seat->pressed |= bits; break;
    case PSI_TILT: seat->tilt[psi_lowest_bit(bits)] = (uint8_t)action->input.value; break;
    default: seat->has_pad = action->verb == PSI_PLUG; break;
    }
}

bool psi_apply_input(psi_input *input, const psi_action *action) {
    if (action->verb == PSI_MOUSE)
        input->mouse_x = action->mouse.x, input->mouse_y = action->mouse.y;
    else if (action->verb == PSI_WINDOW && action->input.value)
        input->window |= action->input.bits;
    else if (action->verb == PSI_WINDOW)
        input->window &= ~action->input.bits;
    else if (action->verb < PSI_WINDOW)
        apply_to_seat(&input->seats[action->input.seat], action);
    return action->verb <= PSI_MOUSE;
}

static void apply(ps_world *world, const psi_action *action) {
    if (action->verb == PSI_SET)
        psi_apply_setting(world, &action->target);
    else if (action->verb == PSI_REMOVE)
        ps_destroy(world, ps_get(world, ps_id_of(psi_by_name(world, action->target.name))));
    else if (action->verb == PSI_EDIT)
        psi_apply_edit(world->terrain, &action->edit, psi_error_slot(world));
    else
        psi_apply_input(&world->state.input.next, action);
}

size_t psi_first_action_at(const psi_scene *scene, int64_t frame) {
    size_t low = 0, high = scene->actions.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (scene->actions.items[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

enum { CHANGES = 1, INPUT = 2 };

static bool apply_frame(const psi_scene *scene, ps_world *world, int64_t frame, uint32_t wanted,
                        ps_error *error) {
    for (size_t i = psi_first_action_at(scene, frame); i < scene->actions.count; i++) {
        const psi_action *action = &scene->actions.items[i];
        if (action->frame > frame) break;
        if (wanted & (action->verb <= PSI_MOUSE ? INPUT : CHANGES)) apply(world, action);
        const psi_statement *statement = &scene->source.statements.items[action->statement];
        if (!psi_world_ok(world, error))
            return psi_fail_at(error, statement->file, statement->line);
    }
    return true;
}

ps_world *psi_scene_start(const psi_scene *scene, bool plain, ps_error *error) {
    const ps_world_options options = {scene->assets->room_names.list.items[scene->room],
                                      scene->seed,
                                      plain,
                                      .sound_context = scene->sound_context,
                                      .user_data = scene->user_data,
                                      .saved = psi_saved_list(scene->saved),
                                      .audio = scene->audio};
    ps_world *world = ps_world_create(scene->assets, &options, error);
    if (world) world->front.namer = scene->namer;
    if (world) psi_goal_begin(scene, world);
    if (world && apply_frame(scene, world, 0, CHANGES, error)) {
        psi_goal_after_frame(scene, world);
        return world;
    }
    psi_set_place(error, scene->path, 0);
    ps_world_destroy(world);
    return NULL;
}

ps_world *psi_scene_blank_world(const psi_scene *scene, bool plain, ps_error *error) {
    ps_world *world = psi_world_new(scene->assets, error);
    if (!world) return NULL;
    world->plain = plain;
    world->user_data = scene->user_data;
    world->front.namer = scene->namer;
    return world;
}

bool psi_scene_step(const psi_scene *scene, ps_world *world, bool scripted, ps_error *error) {
    const int64_t frame = world->state.frame + 1;
    world->state.heard = 0;
    if (frame == 1 && scripted && !apply_frame(scene, world, 0, INPUT, error)) return false;
    if (!apply_frame(scene, world, frame, scripted ? CHANGES | INPUT : CHANGES, error))
        return false;
    psi_goal_before_frame(scene, world);
    const bool ok = ps_world_step(world, error);
    psi_goal_after_frame(scene, world);
    if (ok) return true;
    if (error)
        psi_set_error(error, world->error.status, "frame %lld: %.900s", (long long)frame,
                      world->error.cause);
    return psi_fail_at(error, scene->path, 0);
}

/* The mouse is the first seat's. Pads and the window are nobody's doing. */
static bool is_played_by(const psi_action *action, int32_t seat) {
    return action->verb == PSI_MOUSE ? seat == 0
                                     : action->verb <= PSI_TILT && action->input.seat == seat;
}

void psi_scene_input_as(const psi_scene *scene, int64_t frame, int32_t seat, uint32_t held,
                        psi_input *input) {
    psi_end_presses(input);
    if (seat >= 0) input->seats[seat].held = held;
    if (seat >= 0) memset(input->seats[seat].tilt, 0, sizeof input->seats[seat].tilt);
    for (size_t i = frame > 1 ? psi_first_action_at(scene, frame) : 0;
         i < scene->actions.count && scene->actions.items[i].frame <= frame; i++)
        if (!is_played_by(&scene->actions.items[i], seat))
            psi_apply_input(input, &scene->actions.items[i]);
}

bool psi_scene_step_as(const psi_scene *scene, ps_world *world, int32_t seat, uint32_t held,
                       ps_error *error) {
    psi_scene_input_as(scene, world->state.frame + 1, seat, held, &world->state.input.next);
    return psi_scene_step(scene, world, false, error);
}

static void report(psi_checker *checker, ps_world *world, const psi_check *check) {
    char seen[600], message[1200];
    const psi_scene *scene = checker->scene;
    const bool unsolved = check->kind == PSI_GOAL, once = check->kind >= PSI_BY;
    if (unsolved)
        psi_describe_goal(scene, world, seen, sizeof seen);
    else
        psi_describe(world, &check->test, seen, sizeof seen);
    snprintf(message, sizeof message, "frame %lld: expected %.400s%s, but %s%s%s",
             (long long)world->state.frame, check->test.text, once ? " by now" : "",
             once ? "it never held, and " : "", seen,
             unsolved ? "; 'solve' can look for a route" : "");
    checker->failures++;
    checker->report(checker->context, check, message);
}

bool psi_check_frame(psi_checker *checker, ps_world *world, ps_error *error) {
    const psi_scene *scene = checker->scene;
    const int64_t frame = world->state.frame;
    for (; checker->next < scene->checks.count && scene->checks.items[checker->next].first <= frame;
         checker->next++)
        if (!PSI_PUSH(checker->open, checker->next, error))
            return psi_fail_at(error, scene->path, 0);
    size_t kept = 0;
    for (size_t i = 0; i < checker->open.count; i++) {
        const psi_check *check = &scene->checks.items[checker->open.items[i]];
        const bool holds = check->kind == PSI_GOAL ? psi_goal_holds(scene, world)
                                                   : psi_test_holds(world, &check->test);
        const bool once = check->kind >= PSI_BY, last = frame >= check->last;
        if (!holds && (last || !once)) report(checker, world, check);
        if (!last && holds != once) checker->open.items[kept++] = checker->open.items[i];
    }
    checker->open.count = kept;
    return psi_world_ok(world, error) || psi_fail_at(error, scene->path, 0);
}
