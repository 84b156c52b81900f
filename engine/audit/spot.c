/* Where the hero is, as an anchor's key. */
#include "audit/parts.h"
#include "pixelstep/objects.h"
#include "scene/goal.h"

enum {
    LONG_FLIGHT = 240, /* frames, after which the air counts as ground: the hero swims or flies */
    FAR_OUT = 64,      /* pixels from the room */
    FAR_ABOVE = 512,
    EXIT_CELL = 24,
    CELLS_A_PATCH = 4
};

const ps_instance *psi_audited_hero(const psi_audit *audit, const ps_world *world) {
    const ps_instance *it = psi_hero_in(world, &audit->hero);
    /* A search makes do with any body. */
    const bool steered =
        ps_is(it, audit->hero.type) || ps_is(it, &ps_player_type) || ps_is(it, &ps_runner_type);
    return steered ? it : NULL;
}

/* -2 to 2: far before a span, just before it, in it, and so on. */
static int32_t zone_of(int32_t at, int32_t start, int32_t length, int32_t far_before) {
    const int64_t past = (int64_t)at - start - length;
    return at < start ? -1 - (at < start - far_before) : (past >= 0) + (past >= FAR_OUT);
}

/* In the air outside, a place is the way out, any footing since, and the side of the room. What is
 * just above the room will come down somewhere, so it is no anchor. */
static void place_outside(ps_world *world, const ps_instance *hero, uint64_t key, psi_spot *spot) {
    const ps_gravity gravity = psi_gravity_of(&hero->move);
    const ps_rect room = psi_rect_to_local(gravity, ps_room_bounds(world));
    const ps_rect at = psi_rect_to_local(gravity, (ps_rect){spot->at.x, spot->at.y, 1, 1});
    const int32_t across = zone_of(at.x, room.x, room.w, FAR_OUT);
    const int32_t down = zone_of(at.y, room.y, room.h, hero->move.top_down ? FAR_OUT : FAR_ABOVE);
    if (down == -1 && !hero->move.top_down && spot->airborne < LONG_FLIGHT)
        spot->standing = PSI_HERO_FLIES;
    if (spot->footing) key = psi_mix(key, spot->footing);
    spot->key = psi_mix_cell(psi_mix(key, (uint64_t)(across + 2) << 8 | (uint64_t)(down + 2)),
                             spot->exit, EXIT_CELL);
}

/* A bit for each side of the hero that has a crate. Pushing one along then leads to new anchors, so
 * that a later run can start with it where it was brought to. */
static uint64_t crates_beside(const psi_audit *audit, ps_world *world, const ps_instance *hero) {
    const ps_rect box = ps_bbox(world, hero), reach = psi_rect_grow(box, audit->cell, audit->cell);
    uint64_t sides = 0;
    PSI_EACH (world, NULL, it) {
        if (!it->pushable || it == hero) continue;
        const ps_rect crate = ps_bbox(world, it);
        if (!psi_rects_meet(reach, crate)) continue;
        sides |= crate.x >= box.x + box.w ? 1U : crate.x + crate.w <= box.x ? 2U : 4U;
    }
    return sides;
}

/* A cell may hold a point of no return, such as a one-way door. Telling apart the sides that it was
 * entered from keeps a way through from being made of two halves that do not join. */
static uint64_t note_heading(const psi_audit *audit, const ps_instance *hero, psi_ivec at,
                             psi_spot *spot) {
    const double cell = audit->cell;
    if (psi_floor(at.x / cell) != psi_floor(spot->at.x / cell)) spot->leftwards = at.x < spot->at.x;
    if (psi_floor(at.y / cell) != psi_floor(spot->at.y / cell)) spot->upwards = at.y < spot->at.y;
    spot->at = at;
    const bool on_wall = psi_swaps(psi_gravity_of(&hero->move)), both = hero->move.top_down;
    return 2U * (spot->leftwards && (both || !on_wall)) + (spot->upwards && (both || on_wall));
}

/* A fall is safe when the hero is put back on the ground, and not when it is put back over the same
 * drop. So until it has walked away from where it was put, that is a part of its place. */
static void note_teleport(const psi_audit *audit, const ps_instance *hero, psi_ivec at,
                          bool grounded, psi_spot *spot) {
    const double longest_step = 2 * audit->cell + fabs(hero->vx) + fabs(hero->vy);
    if (spot->had_hero && psi_between(at, spot->at) > longest_step) {
        spot->teleported = true;
        spot->put_at = at;
    } else if ((grounded || hero->move.top_down) &&
               psi_between(at, spot->put_at) > CELLS_A_PATCH * audit->cell) {
        spot->teleported = false;
    }
}

static void place(const psi_audit *audit, ps_world *world, const ps_instance *hero,
                  psi_spot *spot) {
    const ps_gravity gravity = psi_gravity_of(&hero->move);
    const bool rises = psi_vec_to_local(gravity, (ps_vec){hero->vx, hero->vy}).y < 0;
    const bool grounded = !hero->move.top_down && !rises && ps_grounded(world, hero);
    const bool outside = psi_is_outside(world, hero), embedded = ps_embedded(world, hero);
    const psi_ivec at = psi_middle_of(world, hero);
    note_teleport(audit, hero, at, grounded, spot);
    spot->teleported &= !embedded;
    const uint64_t heading = note_heading(audit, hero, at, spot);
    spot->airborne = grounded ? 0 : spot->airborne + 1;
    if (!spot->had_hero || !outside) spot->exit = spot->at;
    if (!outside || grounded) spot->footing = outside ? psi_mix_cell(1, at, EXIT_CELL) : 0;
    spot->had_hero = true;
    const bool stands = grounded || hero->move.top_down || spot->airborne >= LONG_FLIGHT;
    spot->standing = embedded  ? PSI_HERO_IS_EMBEDDED
                     : outside ? PSI_HERO_IS_OUT
                     : stands  ? PSI_HERO_STANDS
                               : PSI_HERO_FLIES;
    if (spot->standing == PSI_HERO_FLIES) return;
    uint64_t key = psi_mix(psi_mix(spot->standing, (uint64_t)spot->room), psi_switches_of(hero));
    key = psi_mix(psi_mix(key, psi_instance_kind(hero)->index),
                  (uint64_t)gravity << 32 | hero->move.layers);
    const uint64_t past = spot->teleported ? psi_mix_cell(1, spot->put_at, EXIT_CELL) : 0;
    if (outside && (!grounded || embedded)) {
        place_outside(world, hero, psi_mix(key, past), spot);
        return;
    }
    if (!embedded) key = psi_mix(key, crates_beside(audit, world, hero));
    spot->key = psi_mix_cell(psi_mix(key, past ^ heading), spot->at, audit->cell);
    if (!embedded) spot->patch = psi_mix_cell(key, spot->at, CELLS_A_PATCH * audit->cell) | 1;
}

/* A hero that is destroyed on its way out has still escaped, so that anchor stays the last. */
static void place_nobody(psi_spot *spot) {
    if (!spot->had_hero) spot->standing = PSI_HERO_FLIES;
    if (!spot->had_hero || psi_is_escape(spot->standing)) return;
    spot->standing = PSI_HERO_IS_GONE;
    spot->key = psi_mix_cell(psi_mix(PSI_HERO_IS_GONE, (uint64_t)spot->room), spot->at, EXIT_CELL);
}

psi_frame_result psi_locate(const psi_audit *audit, ps_world *world, psi_spot *spot) {
    const psi_scene *scene = audit->scene;
    const ps_instance *hero = psi_audited_hero(audit, world);
    const bool entered =
        world->state.goal.last_serial != spot->entry || world->state.room != spot->room;
    const bool restarted =
        entered && world->state.room == spot->room && world->state.travel.way == PSI_BY_GOTO;
    if (entered)
        *spot = (psi_spot){.room = world->state.room, .entry = world->state.goal.last_serial};
    spot->patch = 0;
    if (hero)
        place(audit, world, hero, spot);
    else
        place_nobody(spot);
    if (psi_goal_holds(scene, world)) return PSI_WINS;
    for (size_t i = 0; i < scene->deaths.count; i++)
        if (psi_test_holds(world, &scene->deaths.items[i])) return PSI_DIES;
    return restarted ? PSI_DIES : entered && !hero ? PSI_GAME_TAKES_OVER : PSI_GOES_ON;
}

bool *psi_rooms_entered(const psi_audit *audit, ps_error *error) {
    bool *entered = psi_alloc(audit->scene->assets->rooms.count, sizeof(bool), error);
    for (size_t i = 0; entered && i < audit->graph.anchors.count; i++)
        entered[psi_spot_at(&audit->graph, i)->room] = true;
    return entered;
}
