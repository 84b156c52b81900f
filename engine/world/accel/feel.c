/* The fast paths of ps_feel, ps_feel_sides and ps_surface_beside. One bit of the mask's dilation
 * shows that a step is free. A contact with terrain is found by the plain code once, and then kept.
 */
#include "physics/fast/normals.h"
#include "world/accel/spot.h"
#include "world/motion/surface.h"

/* A contact looks this far beyond the mask: as far as a normal, through a one-way surface. */
enum { OUTLINE_REACH = 40, MOST_CLIMB = 31, MOST_SIDE = 127 };
_Static_assert(OUTLINE_REACH + (MOST_SIDE + 1) / 2 <= PSI_CONTACT_REACH,
               "edits void what they reach");

static psi_ivec middle_of(ps_rect box) {
    return (psi_ivec){box.x + (box.w >> 1), box.y + (box.h >> 1)};
}

static psi_ivec end_of(const psi_known_contact *known, int32_t end) {
    return (psi_ivec){known->place.x + known->ends[end].x, known->place.y + known->ends[end].y};
}

static psi_ivec way_of(int32_t dx, int32_t dy) {
    return (psi_ivec){psi_sign(dx), dx ? 0 : psi_sign(dy)};
}

static ps_rect seen_by(const psi_known_contact *known) {
    return (ps_rect){known->place.x + known->seen.x, known->place.y + known->seen.y, known->seen.w,
                     known->seen.h};
}

static void read_patch(psi_pixel_patch *patch, const psi_spot *spot, const psi_neighbours *near,
                       psi_ivec middle) {
    psi_patch_read(patch, spot->world->terrain, psi_spot_layers(spot), middle);
    const ps_rect area = {patch->corner.x, patch->corner.y, PSI_PATCH_SIDE, PSI_PATCH_SIDE};
    for (size_t i = 0; near && i < near->count; i++) {
        const psi_near_solid *it = &near->items[i];
        if (!it->oneway && psi_overlap(it->box, area)) psi_patch_add(patch, it->mask, it->x, it->y);
    }
}

/* psi_contact's normal, from the ends of a contact. `near` and `seen` may be NULL. */
static ps_vec find_normal(const psi_spot *spot, const psi_neighbours *near, psi_ivec first,
                          psi_ivec last, psi_ivec way, ps_rect *seen) {
    const psi_ivec apart = {last.x - first.x, last.y - first.y};
    const bool close = psi_max(psi_abs(apart.x), psi_abs(apart.y)) <= 2 * PSI_PATCH_LEEWAY;
    psi_pixel_patch patch;
    read_patch(&patch, spot, near,
               close ? (psi_ivec){first.x + apart.x / 2, first.y + apart.y / 2} : first);
    const ps_vec a = psi_patch_normal(&patch, first, way, seen);
    if (!close) read_patch(&patch, spot, near, last);
    const ps_vec b = apart.x || apart.y ? psi_patch_normal(&patch, last, way, seen) : a;
    return psi_unit((ps_vec){a.x + b.x, a.y + b.y}, (ps_vec){-way.x, -way.y});
}

static ps_contact learn_solid(const psi_spot *spot, const psi_ivec ends[2], psi_ivec way,
                              psi_known_contact *found) {
    ps_rect seen = {ends[0].x, ends[0].y, 1, 1};
    const ps_vec normal = find_normal(spot, NULL, ends[0], ends[1], way, &seen);
    for (int32_t i = 0; i < 2; i++) {
        found->ends[i].x = (int8_t)(ends[i].x - found->place.x);
        found->ends[i].y = (int8_t)(ends[i].y - found->place.y);
    }
    found->seen.x = (int8_t)(seen.x - found->place.x);
    found->seen.y = (int8_t)(seen.y - found->place.y);
    found->seen.w = (uint8_t)seen.w;
    found->seen.h = (uint8_t)seen.h;
    const ps_vec point = {((double)ends[0].x + ends[1].x + 1 + way.x) / 2,
                          ((double)ends[0].y + ends[1].y + 1 + way.y) / 2};
    return (ps_contact){true, 0, point, normal};
}

/* No instance stops the step, so the material is the terrain's. */
static void learn(const psi_spot *spot, psi_ivec way, uint64_t question) {
    ps_world *world = spot->world;
    const ps_rect box = psi_spot_area(spot, 0);
    const ps_move_extras terrain_alone = ps_default_move_extras();
    const psi_mover move = psi_mover_for(world, spot->slot, &terrain_alone);
    const psi_ivec local = psi_to_local(move.gravity, way);
    psi_known_contact found = {middle_of(box), question,
                               .hit = !psi_can_step(&move, move.at.x, move.at.y, local)};
    if (found.hit) {
        psi_ivec ends[2];
        const ps_contact contact = psi_contact_ends(&move, local, ends)
                                       ? learn_solid(spot, ends, way, &found)
                                       : psi_contact(&move, local);
        found.x = (uint8_t)(2 * (contact.point.x - box.x));
        found.y = (uint8_t)(2 * (contact.point.y - box.y));
        found.normal = contact.normal;
        if (world->terrain->present & PSI_MATERIAL_PLANES)
            found.material = psi_surface_fully(world, &spot->slot->self, way.x, way.y).material;
    }
    psi_keep_contact(&world->accel.contacts, found);
}

/* 0 when the answer cannot be kept. */
static PSI_INLINE uint64_t question_of(const psi_spot *spot, psi_ivec way) {
    const ps_move_options *options = &spot->slot->self.move;
    const psi_cached_mask *shape = spot->slot->cached_mask;
    if ((uint32_t)options->climb > MOST_CLIMB || (shape->box.w | shape->box.h) > MOST_SIDE)
        return 0;
    /* One-way surfaces are met by these. */
    const uint32_t rules = (uint32_t)options->climb << 3 | (uint32_t)psi_gravity_of(options) << 1 |
                           (options->mover == PS_CLASSIC);
    return psi_contact_question(shape->number, rules, psi_spot_layers(spot), way);
}

/* What the terrain does to a step, or NULL when that is not known. */
static PSI_INLINE const psi_known_contact *recall(const psi_spot *spot, psi_ivec way) {
    const uint64_t question = question_of(spot, way);
    if (PSI_UNLIKELY(!question || spot->world->terrain->edited.w)) return NULL;
    return psi_recall_contact(&spot->world->accel.contacts, middle_of(psi_spot_area(spot, 0)),
                              question);
}

static const psi_known_contact *recall_or_learn(const psi_spot *spot, psi_ivec way) {
    if (spot->world->terrain->edited.w) psi_see_edits(spot->world);
    const psi_known_contact *known = recall(spot, way);
    if (known || !question_of(spot, way)) return known;
    learn(spot, way, question_of(spot, way));
    return recall(spot, way);
}

static ps_contact contact_of(const psi_spot *spot, const psi_known_contact *known) {
    const ps_rect box = psi_spot_area(spot, 0);
    return (ps_contact){true, 0, {box.x + known->x * 0.5, box.y + known->y * 0.5}, known->normal};
}

static bool any_in(const psi_neighbours *near, ps_rect area) {
    bool any = false;
    for (size_t i = 0; i < near->count; i++) any |= psi_overlap(near->items[i].box, area);
    return any;
}

typedef enum { FREE, SOLID_TERRAIN, MAYBE_ONEWAY_TERRAIN, UNKNOWN } stop;

static stop what_stops(const psi_spot *spot, const ps_type *solid_type, psi_ivec way) {
    ps_rect area = psi_spot_area(spot, 1);
    const psi_neighbours *near = psi_find_neighbours(spot->world, spot->slot, solid_type, area);
    if (!near) return UNKNOWN;
    for (const psi_near_solid *it = near->items; it < near->items + near->count; it++)
        if (psi_overlap(it->box, area) && (it->oneway || psi_spot_meets(spot, it, way.x, way.y)))
            return UNKNOWN;
    if (psi_spot_meets_terrain(spot, way.x, way.y)) return SOLID_TERRAIN;
    if (!psi_spot_has_oneway(spot, 1)) return FREE;
    area = psi_spot_area(spot, OUTLINE_REACH);
    near = psi_find_neighbours(spot->world, spot->slot, solid_type, area);
    return near && !any_in(near, area) ? MAYBE_ONEWAY_TERRAIN : UNKNOWN;
}

/* An instance that rests on the same ground is part of its outline. False when the plain code must
 * find the normal. */
static bool heed_neighbours(const psi_spot *spot, const ps_type *solid_type,
                            const psi_known_contact *known, psi_ivec way, ps_vec *normal) {
    if (!known->seen.w) return false;
    const psi_neighbours *near =
        psi_find_neighbours(spot->world, spot->slot, solid_type, seen_by(known));
    if (!near || !any_in(near, seen_by(known))) return near;
    near = psi_find_neighbours(spot->world, spot->slot, solid_type,
                               psi_spot_area(spot, PSI_NORMAL_REACH));
    if (near) *normal = find_normal(spot, near, end_of(known, 0), end_of(known, 1), way, NULL);
    return near;
}

static PSI_OUT_OF_LINE ps_contact feel_anywhere(ps_world *world, ps_instance *self, int32_t dx,
                                                int32_t dy, const ps_move_request *request) {
    const psi_ivec way = way_of(dx, dy);
    const ps_type *solid_type = psi_solid_type_of(request);
    psi_spot spot;
    const stop by = (dx || dy) && psi_find_spot(&spot, world, self, request)
                        ? what_stops(&spot, solid_type, way)
                        : UNKNOWN;
    if (by == FREE) return (ps_contact){0};
    const psi_known_contact *known = by == UNKNOWN ? NULL : recall_or_learn(&spot, way);
    if (known && !known->hit) return (ps_contact){0};
    if (known) {
        ps_contact contact = contact_of(&spot, known);
        if (by != SOLID_TERRAIN || heed_neighbours(&spot, solid_type, known, way, &contact.normal))
            return contact;
    }
    return psi_feel_fully(world, self, dx, dy, request);
}

ps_contact ps_feel(ps_world *world, ps_instance *self, int32_t dx, int32_t dy,
                   const ps_move_request *request) {
    const psi_ivec way = way_of(dx, dy);
    psi_spot spot;
    if ((dx || dy) && psi_find_clear_spot(&spot, world, self, request, 1)) {
        if (!psi_spot_bit(&spot, way.x, way.y)) return (ps_contact){0};
        const psi_known_contact *known = recall(&spot, way);
        if (known && known->seen.w &&
            psi_is_clear(&spot, psi_solid_type_of(request), seen_by(known)))
            return contact_of(&spot, known);
    }
    return feel_anywhere(world, self, dx, dy, request);
}

static PSI_OUT_OF_LINE ps_surface surface_anywhere(ps_world *world, const ps_instance *self,
                                                   int32_t dx, int32_t dy) {
    const psi_ivec way = way_of(dx, dy);
    psi_spot spot;
    const stop by = (dx || dy) && psi_find_spot(&spot, world, self, NULL)
                        ? what_stops(&spot, NULL, way)
                        : UNKNOWN;
    if (by == FREE || (by == SOLID_TERRAIN && !(world->terrain->present & PSI_MATERIAL_PLANES)))
        return (ps_surface){.found = by != FREE};
    const psi_known_contact *known = by == UNKNOWN ? NULL : recall(&spot, way);
    if (!known || (known->material && ps_material_info(world, known->material)->speed != 0))
        return psi_surface_fully(world, self, dx, dy);
    return (ps_surface){.found = known->hit, .material = known->material};
}

ps_surface ps_surface_beside(ps_world *world, const ps_instance *self, int32_t dx, int32_t dy) {
    const psi_ivec way = way_of(dx, dy);
    psi_spot spot;
    if ((dx || dy) && !(world->terrain->present & PSI_MATERIAL_PLANES) &&
        psi_find_clear_spot(&spot, world, self, NULL, 1))
        return (ps_surface){.found = psi_spot_bit(&spot, way.x, way.y)};
    return surface_anywhere(world, self, dx, dy);
}

static ps_sides feel_each_side(ps_world *world, ps_instance *self, const ps_move_request *request) {
    ps_sides sides;
    sides.left = ps_feel(world, self, -1, 0, request).hit;
    sides.right = ps_feel(world, self, 1, 0, request).hit;
    sides.up = ps_feel(world, self, 0, -1, request).hit;
    sides.down = ps_feel(world, self, 0, 1, request).hit;
    return sides;
}

static inline ps_sides sides_in_dilation(const psi_spot *spot) {
    return (ps_sides){psi_spot_bit(spot, -1, 0), psi_spot_bit(spot, 1, 0),
                      psi_spot_bit(spot, 0, -1), psi_spot_bit(spot, 0, 1)};
}

static PSI_OUT_OF_LINE ps_sides sides_anywhere(ps_world *world, ps_instance *self,
                                               const ps_move_request *request) {
    psi_spot spot;
    if (!psi_find_spot(&spot, world, self, request)) return feel_each_side(world, self, request);
    const ps_rect area = psi_spot_area(&spot, 1);
    const psi_neighbours *near =
        psi_find_neighbours(world, spot.slot, psi_solid_type_of(request), area);
    if (!near || psi_spot_has_oneway(&spot, 1) ||
        (!spot.column && psi_terrain_in_rect(world->terrain, psi_spot_layers(&spot), area)))
        return feel_each_side(world, self, request);
    ps_sides sides = spot.column ? sides_in_dilation(&spot) : (ps_sides){0};
    for (const psi_near_solid *it = near->items; it < near->items + near->count; it++) {
        if (!psi_overlap(it->box, area)) continue;
        if (it->oneway) return feel_each_side(world, self, request);
        sides = (ps_sides){sides.left || psi_spot_meets(&spot, it, -1, 0),
                           sides.right || psi_spot_meets(&spot, it, 1, 0),
                           sides.up || psi_spot_meets(&spot, it, 0, -1),
                           sides.down || psi_spot_meets(&spot, it, 0, 1)};
    }
    return sides;
}

ps_sides ps_feel_sides(ps_world *world, ps_instance *self, const ps_move_request *request) {
    psi_spot spot;
    return psi_find_clear_spot(&spot, world, self, request, 1)
               ? sides_in_dilation(&spot)
               : sides_anywhere(world, self, request);
}
