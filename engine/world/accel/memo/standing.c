/* The memo's answers about the place where an instance is. */
#include "world/accel/memo/reader.h"
#include "world/motion/materials.h"

typedef enum { NO_ANSWER, IN_THE_OPEN, IN_THE_MEMO } footing;

static PSI_INLINE footing find(psi_memo_reader *reader, ps_world *world, psi_slot *slot,
                               psi_memo_cursor *cursor) {
    const ps_instance *self = &slot->self;
    const psi_cached_mask *shape = psi_cached_mask_of(world, slot);
    if (!psi_memo_serves(world, slot) || !psi_memo_begin(reader, world, slot)) return NO_ANSWER;
    *cursor = psi_memo_find(
        reader, psi_to_local(psi_gravity_of(&self->move), (psi_ivec){self->x, self->y}));
    if (cursor->place) return IN_THE_MEMO;
    if (psi_memo_is_open(world, slot,
                         psi_rect_grow(psi_rect_at(shape->box, self->x, self->y), 1, 1)))
        return IN_THE_OPEN;
    *cursor = psi_memo_make_room(reader, cursor->at);
    return cursor->place ? IN_THE_MEMO : NO_ANSWER;
}

bool psi_memo_blocked(ps_world *world, psi_slot *slot, bool below, bool *blocked) {
    /* It can ask about pixels beyond the solids that psi_blocked is shown. */
    if (slot->self.move.centre_foot && world->lists[PSI_SOLID_LIST].count) return false;
    psi_memo_reader reader;
    psi_memo_cursor cursor;
    const footing found = find(&reader, world, slot, &cursor);
    const int32_t question = below ? PSI_ASK_CAN_FALL : PSI_ASK_SOLID;
    *blocked = found == IN_THE_MEMO && psi_memo_ask(&reader, cursor, question) != below;
    return found != NO_ANSWER;
}

bool psi_memo_materials(ps_world *world, psi_slot *slot) {
    ps_instance *self = &slot->self;
    psi_memo_reader reader;
    psi_memo_cursor cursor;
    const footing found = find(&reader, world, slot, &cursor);
    if (found == NO_ANSWER) return false;
    if (found == IN_THE_OPEN) {
        self->underfoot = 0;
        self->medium = psi_terrain_medium(world, slot);
        return true;
    }
    /* So that the place is kept as ground, if that is what it is. */
    if (!psi_memo_is_ground(cursor.tile, cursor.at) &&
        !psi_memo_ask(&reader, cursor, PSI_ASK_CAN_FALL))
        psi_memo_ask(&reader, cursor, PSI_ASK_SOLID);
    const bool feels =
        !self->move.top_down &&
        (world->materials || psi_memo_ask(&reader, cursor, PSI_ASK_NEAR) & PSI_NEAR_MATERIAL);
    self->underfoot = feels ? (ps_material_id)psi_memo_ask(&reader, cursor, PSI_ASK_UNDERFOOT) : 0;
    self->medium = (ps_material_id)psi_memo_ask(&reader, cursor, PSI_ASK_MEDIUM);
    return true;
}
