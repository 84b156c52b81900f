/* Sets a move up, and picks the fast path or the plain loop for it. */
#include "physics/fast/fast.h"

ps_move_extras ps_default_move_extras(void) {
    return (ps_move_extras){.terrain_response = PS_SLIDE, .restitution = 1};
}

psi_mover psi_mover_start(const ps_terrain *terrain, const ps_mask *mask, ps_motion at,
                          const ps_move_options *options, const ps_move_extras *extras) {
    psi_mover move = {.terrain = terrain,
                      .mask = mask,
                      .options = psi_effective_options(options),
                      .extras = *extras,
                      .gravity = psi_gravity_of(options),
                      .step = psi_smooth_step};
    move.box = psi_rect_to_local(move.gravity, mask->box);
    move.at = psi_motion_to_local(move.gravity, psi_clamp_motion(at));
    move.heading = (ps_vec){move.at.vx, move.at.vy};
    move.extras.restitution = psi_within(extras->restitution, PS_MAX_SPEED);
    move.has_oneway = terrain->present & PSI_ONEWAY_PLANES;
    move.has_triggers = extras->terrain_response != PS_SLIDE;
    for (size_t i = 0; i < extras->obstacle_count; i++) {
        const ps_obstacle *other = &extras->obstacles[i];
        move.has_oneway |= other->oneway;
        move.has_triggers |= other->response != PS_SLIDE;
    }
    return move;
}

void psi_mover_run(psi_mover *move) {
    const ps_motion start = move->at, start_in_room = psi_motion_to_room(move->gravity, start);
    if (move->has_triggers) psi_note_crossings(move);
    move->stage = PS_STAGE_VERTICAL;
    if (move->options.drop && psi_oneway_blocks(move, start.x, start.y, PSI_DOWN) &&
        !psi_solid(move, start.x, start.y + 1))
        psi_step(move, PSI_DOWN, 1);
    if (move->options.mover == PS_CLASSIC)
        psi_classic(move);
    else if (!psi_fast_sky(move))
        psi_smooth(move);
    move->report.end = psi_motion_to_room(move->gravity, psi_clamp_motion(move->at));
    move->report.moved.dx = move->report.end.x - start_in_room.x;
    move->report.moved.dy = move->report.end.y - start_in_room.y;
}

static bool try_fast(ps_terrain *terrain, const ps_mask *mask, psi_dilation_view *view,
                     const ps_move_options *options, const ps_move_extras *extras,
                     ps_move_report *report) {
    const uint32_t layers = options->layers & PS_ALL_LAYERS;
    if (extras->plain || extras->watch || extras->terrain_response != PS_SLIDE ||
        !psi_fast_allows(options))
        return false;
    if (!psi_dilation_is_current(terrain, view, layers))
        psi_dilation_find(terrain, mask, layers, view);
    if (!view->dilation) return false;
    psi_walk_cursor walk_cursor = psi_find_walk_cursor(view, report->end.x, report->end.y);
    if (walk_cursor.walk && !extras->obstacle_count &&
        psi_fast_walk(&walk_cursor, &report->end, options, 2, true, &report->moved))
        return true;
    return psi_fast_move(view, mask, &report->end, options, extras->obstacles,
                         extras->obstacle_count, &report->moved);
}

/* The plain loop writes each choice over the response, which has waited in `chosen`. */
static void hand_back_responses(const ps_move_extras *extras) {
    for (size_t i = 0; i < extras->obstacle_count; i++) {
        ps_obstacle *other = &extras->obstacles[i];
        const ps_response given = other->chosen;
        other->chosen = other->response;
        other->response = given;
    }
}

ps_move_report psi_move(ps_terrain *terrain, const ps_mask *mask, psi_dilation_view *view,
                        ps_motion *motion, const ps_move_options *options,
                        const ps_move_extras *extras, bool want_contacts) {
    for (size_t i = 0; i < extras->obstacle_count; i++) {
        ps_obstacle *other = &extras->obstacles[i];
        other->x = psi_coord(other->x);
        other->y = psi_coord(other->y);
        other->crossed = 0;
        other->chosen = other->response;
    }
    ps_move_report report = {.end = *motion};
    const ps_moved *moved = &report.moved;
    if (!try_fast(terrain, mask, view, options, extras, &report) ||
        (want_contacts && (moved->hit_wall || moved->hit_floor || moved->hit_ceiling))) {
        psi_mover move = psi_mover_start(terrain, mask, *motion, options, extras);
        move.want_contacts = want_contacts;
        psi_mover_run(&move);
        report = move.report;
        hand_back_responses(extras);
    }
    if (!extras->dry_run) *motion = report.end;
    return report;
}

ps_moved ps_mask_move(ps_terrain *terrain, const ps_mask *mask, ps_motion *motion,
                      const ps_move_options *options) {
    const ps_move_extras extras = ps_default_move_extras();
    psi_dilation_view view = {0};
    return psi_move(terrain, mask, &view, motion, options, &extras, false).moved;
}

ps_move_report ps_mask_move_with(ps_terrain *terrain, const ps_mask *mask, ps_motion *motion,
                                 const ps_move_options *options, const ps_move_extras *extras) {
    const ps_move_extras defaults = ps_default_move_extras();
    psi_dilation_view view = {0};
    return psi_move(terrain, mask, &view, motion, options, extras ? extras : &defaults, true);
}
