/* The questions that the plain loops ask and the steps that they take. */
#include "physics/mover.h"

void psi_emit_probe(const psi_mover *move, ps_probe_kind kind, int32_t x, int32_t y, bool blocked) {
    if (!move->extras.watch) return;
    const psi_ivec place = psi_in_room(move, x, y);
    const ps_probe probe = {kind,    move->stage, place.x,
                            place.y, blocked,     psi_motion_to_room(move->gravity, move->at)};
    move->extras.watch(move->extras.context, &probe);
}

uint64_t psi_solid_column(const psi_mover *move, int32_t x, int32_t y) {
    uint64_t bits = psi_terrain_column(move->terrain, psi_solid_layers(move), x, y);
    for (size_t i = 0; i < move->extras.obstacle_count; i++) {
        const ps_obstacle *other = &move->extras.obstacles[i];
        if (psi_is_solid(other) && psi_heeds(move, other)) bits |= psi_obstacle_column(other, x, y);
    }
    return bits;
}

static bool meets_solid(const psi_mover *move, const ps_mask *mask, psi_ivec at) {
    for (size_t i = 0; i < move->extras.obstacle_count; i++) {
        const ps_obstacle *other = &move->extras.obstacles[i];
        if (psi_is_solid(other) && psi_heeds(move, other) &&
            ps_masks_meet(mask, at.x, at.y, other->mask, other->x, other->y))
            return true;
    }
    return psi_terrain_meets(move->terrain, psi_solid_layers(move), mask, at.x, at.y);
}

bool psi_solid_in(const psi_mover *move, ps_rect area) {
    const ps_mask box = psi_box_mask(psi_rect_to_room(move->gravity, area));
    return area.w > 0 && area.h > 0 && meets_solid(move, &box, (psi_ivec){0, 0});
}

bool psi_meets_solid(const psi_mover *move, int32_t x, int32_t y) {
    return meets_solid(move, move->mask, psi_in_room(move, x, y));
}

bool psi_solid(const psi_mover *move, int32_t x, int32_t y) {
    const bool blocked = move->options.centre_foot ? psi_centre_foot_blocked(move, x, y)
                                                   : psi_meets_solid(move, x, y);
    psi_emit_probe(move, PS_PROBE_SOLID, x, y, blocked);
    return blocked;
}

bool psi_oneway_blocks(const psi_mover *move, int32_t x, int32_t y, psi_ivec way) {
    if (!move->has_oneway ||
        !psi_oneway_near(move, psi_rect_at(move->box, x + way.x, y + way.y), way))
        return false;
    const bool held = psi_oneway_holds(move, x, y, way);
    psi_emit_probe(move, PS_PROBE_ONEWAY, x + way.x, y + way.y, held);
    return held;
}

bool psi_can_step(const psi_mover *move, int32_t x, int32_t y, psi_ivec way) {
    return !psi_solid(move, x + way.x, y + way.y) && !psi_oneway_blocks(move, x, y, way);
}

bool psi_step(psi_mover *move, psi_ivec way, int32_t count) {
    for (; count > 0; count--) {
        if (move->has_triggers && (move->ended || !psi_respond(move, way))) return false;
        psi_emit_probe(move, PS_PROBE_STEP, move->at.x + way.x, move->at.y + way.y, false);
        move->at.x += way.x;
        move->at.y += way.y;
        if (move->has_triggers) psi_note_crossings(move);
    }
    return true;
}

void psi_hit(psi_mover *move, psi_ivec way) {
    ps_move_report *report = &move->report;
    psi_emit_probe(move, PS_PROBE_STOP, move->at.x + way.x, move->at.y + way.y, true);
    report->moved.hit_left |= way.x < 0;
    report->moved.hit_right |= way.x > 0;
    report->moved.hit_wall |= way.x != 0;
    report->moved.hit_ceiling |= way.y < 0;
    report->moved.hit_floor |= way.y > 0;
    if (move->want_contacts)
        *(way.x ? &report->horizontal : &report->vertical) = psi_contact(move, way);
}

int32_t psi_detour(const psi_mover *move, psi_ivec ahead, psi_ivec side, int32_t reach) {
    int32_t x = move->at.x, y = move->at.y;
    for (int32_t distance = 1; distance <= reach && psi_can_step(move, x, y, side); distance++) {
        x += side.x;
        y += side.y;
        if (psi_can_step(move, x, y, ahead)) return distance;
    }
    return 0;
}
