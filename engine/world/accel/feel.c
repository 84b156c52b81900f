/* The fast paths of ps_feel and ps_surface_beside, where only terrain is near. One bit of the
 * mask's dilation shows that a step is free. Any other is found by the plain code once, and then
 * kept. */
#include "world/accel/accel.h"
#include "world/motion/surface.h"

/* A contact looks this far beyond the mask: as far as a normal, through a one-way surface. */
enum { OUTLINE_REACH = 40, MOST_CLIMB = 31, MOST_SIDE = 127 };
_Static_assert(OUTLINE_REACH + (MOST_SIDE + 1) / 2 <= PSI_CONTACT_REACH,
               "edits void what they reach");

/* A mask that is felt with less often, as one that turns is, is not worth dilating for. */
enum { FEELS_BEFORE_DILATING = 256 };

static PSI_OUT_OF_LINE bool meets_undilated(ps_world *world, psi_cached_mask *shape,
                                            uint32_t layers, int32_t x, int32_t y) {
    if (shape->feels < FEELS_BEFORE_DILATING)
        shape->feels++;
    else if (!psi_dilation_is_current(world->terrain, &shape->view, layers))
        psi_dilation_find(world->terrain, shape->mask, layers, &shape->view);
    return psi_terrain_meets(world->terrain, layers, shape->mask, x, y);
}

static PSI_INLINE bool meets_terrain(ps_world *world, psi_cached_mask *shape, uint32_t layers,
                                     int32_t x, int32_t y) {
    const psi_dilation_view *view = &shape->view;
    if (!psi_dilation_is_current(world->terrain, view, layers))
        return meets_undilated(world, shape, layers, x, y);
    const uint32_t u = (uint32_t)(x + view->dx), v = (uint32_t)(y + view->dy);
    const psi_tile *tile = psi_dilation_tile(view->dilation, u, v);
    if (PSI_UNLIKELY(!tile)) return meets_undilated(world, shape, layers, x, y);
    return tile->columns[u % PSI_TILE_W + PSI_MARGIN] >> (v % PSI_TILE_H + PSI_TILE_ABOVE) &
           ((1U << view->run) - 1);
}

static PSI_OUT_OF_LINE bool any_solid_near(ps_world *world, psi_slot *slot, int32_t reach) {
    const size_t first = world->found.count;
    psi_find_solids(world, psi_rect_grow(psi_box_of(world, slot), reach, reach));
    bool any = false;
    for (size_t i = first; i < world->found.count; i++) {
        const psi_slot *other = world->found.items[i];
        any |= other != slot && other->self.move.layers & slot->self.move.layers;
    }
    world->found.count = first;
    return any;
}

static PSI_OUT_OF_LINE const psi_known_contact *
learn(ps_world *world, ps_instance *self, psi_ivec way, psi_ivec place, uint64_t question) {
    const ps_rect box = psi_box_of(world, psi_slot_of(self));
    const ps_contact contact = psi_feel_fully(world, self, way.x, way.y, NULL);
    psi_known_contact found = {place, question, .hit = contact.hit, .normal = contact.normal};
    if (contact.hit) {
        found.x = (uint8_t)(2 * (contact.point.x - box.x));
        found.y = (uint8_t)(2 * (contact.point.y - box.y));
    }
    if (contact.hit && world->terrain->present & PSI_MATERIAL_PLANES)
        found.material = psi_surface_fully(world, self, way.x, way.y).material;
    psi_keep_contact(&world->accel.contacts, found);
    return psi_recall_contact(&world->accel.contacts, place, question);
}

static const psi_known_contact free_step = {.hit = false}, unknown_hit = {.hit = true};

/* What stops a step, or NULL when the plain code must tell. Without `with_normal` the answer may
 * have only `hit` and `material`. */
static PSI_INLINE const psi_known_contact *look(ps_world *world, const ps_instance *self,
                                                psi_ivec way, bool with_normal) {
    psi_slot *slot = psi_slot_of(self);
    const ps_move_options *options = &self->move;
    if (PSI_UNLIKELY(world->plain || slot->blocks || options->centre_foot ||
                     !psi_cached_mask_fits(slot) ||
                     (uint32_t)self->x + PS_MAX_COORD - 1 >= 2 * PS_MAX_COORD - 1 ||
                     (uint32_t)self->y + PS_MAX_COORD - 1 >= 2 * PS_MAX_COORD - 1))
        return NULL;
    psi_cached_mask *shape = slot->cached_mask;
    const uint32_t layers = options->layers & PS_ALL_LAYERS, planes = world->terrain->present;
    const ps_rect box = psi_rect_at(shape->box, self->x, self->y);
    const bool solid = meets_terrain(world, shape, layers, self->x + way.x, self->y + way.y);
    const bool open = !solid && !(planes & PSI_ONEWAY_PLANES &&
                                  psi_terrain_in_rect(world->terrain, PSI_ONEWAY_PLANES,
                                                      psi_rect_at(box, way.x, way.y)));
    const bool only_hit = solid && !with_normal && !(planes & PSI_MATERIAL_PLANES);
    if (world->lists[PSI_SOLID_LIST].count &&
        any_solid_near(world, slot, open || only_hit ? 1 : OUTLINE_REACH))
        return NULL;
    if (open) return &free_step;
    if (only_hit) return &unknown_hit;

    if (PSI_UNLIKELY((uint32_t)options->climb > MOST_CLIMB || (box.w | box.h) > MOST_SIDE))
        return NULL;
    if (PSI_UNLIKELY(world->terrain->edited.w)) psi_see_edits(world);
    /* One-way surfaces are met by these. */
    const uint32_t rules = (uint32_t)options->climb << 3 | (uint32_t)psi_gravity_of(options) << 1 |
                           (options->mover == PS_CLASSIC);
    const uint64_t question = psi_contact_question(shape->number, rules, layers, way);
    const psi_ivec middle = {box.x + (box.w >> 1), box.y + (box.h >> 1)};
    const psi_known_contact *known = psi_recall_contact(&world->accel.contacts, middle, question);
    return known || !with_normal ? known : learn(world, &slot->self, way, middle, question);
}

static psi_ivec way_of(int32_t dx, int32_t dy) {
    return (psi_ivec){psi_sign(dx), dx ? 0 : psi_sign(dy)};
}

ps_contact ps_feel(ps_world *world, ps_instance *self, int32_t dx, int32_t dy,
                   const ps_move_request *request) {
    const bool usual = (dx || dy) && !(request && request->filter);
    const psi_known_contact *known = usual ? look(world, self, way_of(dx, dy), true) : NULL;
    if (!known) return psi_feel_fully(world, self, dx, dy, request);
    if (!known->hit) return (ps_contact){0};
    const ps_rect box = psi_rect_at(psi_slot_of(self)->cached_mask->box, self->x, self->y);
    return (ps_contact){true, 0, {box.x + known->x * 0.5, box.y + known->y * 0.5}, known->normal};
}

ps_surface ps_surface_beside(ps_world *world, const ps_instance *self, int32_t dx, int32_t dy) {
    const psi_known_contact *known = dx || dy ? look(world, self, way_of(dx, dy), false) : NULL;
    if (!known || (known->material && ps_material_info(world, known->material)->speed != 0))
        return psi_surface_fully(world, self, dx, dy);
    return (ps_surface){.found = known->hit, .material = known->material};
}
