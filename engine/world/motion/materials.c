/* Finding the materials that bodies are on and in, and moving those that are on conveyors. */
#include "world/motion/materials.h"
#include "world/motion/pushing.h"
#include "world/motion/surface.h"
#include "world/order.h"

ps_material_id ps_material_named(ps_world *world, const char *name) {
    return ps_assets_material_named(world->assets, name, psi_error_slot(world));
}

const ps_material *ps_material_info(const ps_world *world, ps_material_id material) {
    return psi_material_of(world->assets, material);
}

/* A box has no middle pixel when a side is even, so these two look at up to four. The newest area
 * wins, and otherwise the terrain's highest id, neither of which mirroring changes. */
static ps_material_id area_around(ps_world *world, psi_slot *slot) {
    const ps_mask middle = psi_box_mask(psi_rect_middle(psi_box_of(world, slot)));
    const size_t first = world->found.count;
    psi_find_others(world, middle.box);
    const ps_instance *newest = NULL;
    for (size_t i = first; i < world->found.count; i++) {
        psi_slot *other = world->found.items[i];
        const ps_instance *area = &other->self;
        if (other != slot && area->material && (!newest || area->id > newest->id) &&
            ps_masks_meet(&middle, 0, 0, psi_cached_mask_of(world, other)->mask, area->x, area->y))
            newest = area;
    }
    world->found.count = first;
    return newest ? newest->material : 0;
}

ps_material_id psi_terrain_medium(ps_world *world, psi_slot *slot) {
    const ps_rect middle = psi_rect_middle(psi_box_of(world, slot));
    int32_t material = 0;
    for (int32_t x = middle.x; x < middle.x + middle.w; x++)
        for (int32_t y = middle.y; y < middle.y + middle.h; y++)
            material = psi_max(material, ps_terrain_material(world->terrain, x, y));
    return (ps_material_id)material;
}

/* Sets `underfoot`, and sets `medium` to the terrain's. */
static void feel_materials(ps_world *world, psi_slot *slot) {
    ps_instance *self = &slot->self;
    const bool any =
        world->materials || psi_terrain_in_rect(world->terrain, PSI_MATERIAL_PLANES,
                                                psi_rect_grow(psi_box_of(world, slot), 1, 1));
    self->underfoot = any && !self->move.top_down ? psi_material_under(world, slot) : 0;
    self->medium = any ? psi_terrain_medium(world, slot) : 0;
}

void psi_find_materials(ps_world *world) {
    if (!world->materials && !world->materials_felt &&
        !(world->terrain->present & PSI_MATERIAL_PLANES))
        return;
    world->materials_felt = false;
    for (size_t i = 0; i < psi_all(world)->count; i++) {
        psi_slot *slot = psi_list_at(psi_all(world), i);
        ps_instance *self = &slot->self;
        if (!slot->moves || !psi_runs(world, slot)) continue;
        if (!psi_memo_materials(world, slot)) feel_materials(world, slot);
        const ps_material_id area = world->materials ? area_around(world, slot) : 0;
        if (area) self->medium = area;
        world->materials_felt |= self->underfoot || self->medium;
    }
}

static psi_ivec conveyor_way(const ps_world *world, const ps_instance *body) {
    const psi_ivec ahead = {psi_sign(psi_conveyor_pixels(world, body->underfoot)), 0};
    return psi_to_room(psi_gravity_of(&body->move), ahead);
}

static int64_t from_front(const void *world, const ps_instance *body) {
    return psi_rank_from_front((ps_world *)world, body, conveyor_way(world, body));
}

/* Takes each body in world->found that has further than `gone` to go one pixel. False when all have
 * arrived. */
static bool convey_a_pixel(ps_world *world, size_t first, size_t end, int32_t gone) {
    psi_chain chain = psi_chain_begin(world, NULL, false);
    bool any = false;
    for (size_t i = first; i < end; i++) {
        psi_slot *body = world->found.items[i];
        if (psi_abs(psi_conveyor_pixels(world, body->self.underfoot)) <= gone) continue;
        const psi_ivec way = conveyor_way(world, &body->self);
        if (!psi_has_gone(world, chain.start, body, way)) psi_convey(&chain, body, way);
        any = true;
    }
    psi_chain_finish(&chain);
    psi_keep_since(world, chain.start);
    return any;
}

void psi_run_conveyors(ps_world *world) {
    const size_t first = world->found.count;
    for (size_t i = 0; world->materials_felt && i < psi_all(world)->count; i++) {
        psi_slot *slot = psi_list_at(psi_all(world), i);
        if (psi_runs(world, slot) && !slot->pinned && slot->self.underfoot &&
            psi_conveyor_pixels(world, slot->self.underfoot))
            (void)PSI_PUSH(world->found, slot, psi_error_slot(world));
    }
    const size_t end = world->found.count;
    /* A row of crates moves from its front, whichever was made first. */
    if (world->blockers && end > first)
        psi_order_by(world->found.items + first, end - first, from_front, world);
    for (int32_t gone = 0; convey_a_pixel(world, first, end, gone);) gone++;
    world->found.count = first;
}
