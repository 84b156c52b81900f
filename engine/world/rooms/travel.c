/* Travellers: who crosses an edge, who comes along, and where they arrive. */
#include "world/accel/accel.h"
#include "world/rooms/rooms.h"

/* Its bounding box, or the pixel at its origin when it has no shape. */
static ps_rect box_of(ps_world *world, psi_slot *slot) {
    const ps_rect box = psi_box_of(world, slot);
    return box.w ? box : (ps_rect){slot->self.x, slot->self.y, 1, 1};
}

static psi_ivec middle_of(ps_rect box) { return (psi_ivec){box.x + box.w / 2, box.y + box.h / 2}; }
static psi_ivec feet_of(ps_rect box) { return (psi_ivec){box.x + box.w / 2, box.y + box.h}; }

static bool is_traveller(const psi_slot *slot) { return slot->alive && slot->self.travels; }

static int32_t neighbour_at(const ps_assets *assets, const psi_room *room, psi_ivec at) {
    for (size_t i = 0; i < assets->rooms.count; i++) {
        const psi_room *other = assets->rooms.items[i];
        if (psi_lie_together(room, other) &&
            psi_rect_has(psi_room_place(other), at.x + room->x, at.y + room->y))
            return other->number;
    }
    return -1;
}

void psi_cross_edges(ps_world *world) {
    const psi_room *room = psi_room_now(world);
    for (size_t i = 0; room->world && i < psi_all(world)->count; i++) {
        psi_slot *slot = psi_all(world)->items[i];
        if (!is_traveller(slot)) continue;
        const psi_ivec at = middle_of(box_of(world, slot));
        if (psi_rect_has(psi_room_bounds(room), at.x, at.y)) continue;
        const int32_t next = neighbour_at(world->assets, room, at);
        if (next < 0) continue;
        world->state.next_room = next;
        world->state.travel.next_way = PSI_OVER_EDGE;
        world->state.travel.leader = slot->self.id;
        return;
    }
}

bool psi_comes_along(const ps_world *world, const psi_slot *slot) {
    if (!slot->self.travels) return false;
    if (world->state.travel.next_way != PSI_BY_GOTO) return true;
    const psi_room *from = psi_room_now(world),
                   *to = world->assets->rooms.items[world->state.next_room];
    if (from == to) return world->state.travel.has_entry;
    return from->world && from->world == to->world && !psi_places_traveller(to, slot->kind);
}

static void shift(ps_world *world, psi_slot *slot, int32_t dx, int32_t dy) {
    ps_instance *self = &slot->self;
    self->xprevious = psi_coord(psi_coord(self->xprevious) + dx);
    self->yprevious = psi_coord(psi_coord(self->yprevious) + dy);
    psi_accel_forget_ground(slot);
    psi_set_position(world, slot, psi_coord(psi_coord(self->x) + dx),
                     psi_coord(psi_coord(self->y) + dy));
}

/* Its middle stays in the room, or it would cross an edge at once. */
static void stand(ps_world *world, psi_slot *slot, psi_ivec feet, ps_vec velocity) {
    const ps_rect box = box_of(world, slot), room = ps_room_bounds(world);
    const psi_ivec middle = middle_of(box), to = {feet.x, feet.y - (box.h - box.h / 2)};
    shift(world, slot, psi_clamp(to.x, room.x, room.x + room.w - 1) - middle.x,
          psi_clamp(to.y, room.y, room.y + room.h - 1) - middle.y);
    ps_instance *self = &slot->self;
    self->vx = velocity.x;
    self->vy = velocity.y;
    self->cx = self->cy = 0;
    self->xprevious = self->x;
    self->yprevious = self->y;
}

static void stand_all(ps_world *world, psi_ivec feet) {
    for (size_t i = 0; i < psi_all(world)->count; i++)
        if (is_traveller(psi_all(world)->items[i]))
            stand(world, psi_all(world)->items[i], feet, (ps_vec){0, 0});
}

static psi_slot *oldest_traveller(const ps_world *world) {
    for (size_t i = 0; i < psi_all(world)->count; i++)
        if (is_traveller(psi_all(world)->items[i])) return psi_all(world)->items[i];
    return NULL;
}

/* All that stays keeps its place in the world. A traveller that this leaves outside joins the one
 * that crossed. */
static void come_over_edge(ps_world *world, const psi_room *from, psi_slot *leader) {
    psi_travel *travel = &world->state.travel;
    const psi_room *room = psi_room_now(world);
    const psi_list *all = psi_all(world);
    travel->shift_x = from->x - room->x;
    travel->shift_y = from->y - room->y;
    for (size_t i = 0; i < all->count; i++)
        shift(world, all->items[i], travel->shift_x, travel->shift_y);
    for (size_t i = 0; leader && i < all->count; i++) {
        psi_slot *slot = all->items[i];
        const psi_ivec at = middle_of(box_of(world, slot));
        if (is_traveller(slot) && !psi_rect_has(psi_room_bounds(room), at.x, at.y))
            stand(world, slot, feet_of(box_of(world, leader)),
                  (ps_vec){leader->self.vx, leader->self.vy});
    }
}

void psi_arrive(ps_world *world, const psi_room *from) {
    const psi_travel plan = world->state.travel;
    psi_travel *travel = &world->state.travel;
    *travel = (psi_travel){.way = plan.next_way};
    psi_slot *leader = psi_lookup(world, plan.leader);
    if (!leader || plan.next_way != PSI_OVER_EDGE) leader = oldest_traveller(world);
    if (plan.next_way == PSI_OVER_EDGE) come_over_edge(world, from, leader);
    if (!leader) return;
    const bool restarts = plan.next_way == PSI_BY_GOTO && from == psi_room_now(world);
    if (plan.next_way == PSI_BY_GOTO && !(restarts ? plan.has_entry : psi_room_now(world)->world))
        return; /* it is here only because it is persistent */
    if (restarts) stand_all(world, (psi_ivec){plan.entry_x, plan.entry_y});
    if (plan.next_way == PSI_TO_OBJECT) stand_all(world, (psi_ivec){plan.next_x, plan.next_y});
    if (plan.next_way == PSI_TO_POINT) {
        psi_set_position(world, leader, plan.next_x, plan.next_y);
        stand_all(world, feet_of(box_of(world, leader)));
    }
    const psi_ivec entry = feet_of(box_of(world, leader));
    travel->has_entry = true;
    travel->entry_x = entry.x;
    travel->entry_y = entry.y;
}

static void ask_for(ps_world *world, int32_t room, psi_way way, psi_ivec at) {
    world->state.next_room = room;
    world->state.travel.next_way = way;
    world->state.travel.next_x = at.x;
    world->state.travel.next_y = at.y;
}

void ps_travel_to(ps_world *world, const char *room, int32_t x, int32_t y) {
    if (!psi_may_change(world, "ps_travel_to")) return;
    const int32_t number =
        psi_names_need(&world->assets->room_names, room, "room", psi_error_slot(world));
    if (number >= 0) ask_for(world, number, PSI_TO_POINT, (psi_ivec){psi_coord(x), psi_coord(y)});
}

bool ps_travel(ps_world *world, ps_id target) {
    if (!psi_may_change(world, "ps_travel")) return false;
    psi_slot *slot = psi_follow(world, target);
    const psi_editor_object *object = psi_object_referred_to(world->assets, target);
    if (!slot && !object) return false;
    if (!slot && object->room < 0)
        return PSI_FAIL(psi_error_slot(world), PS_ERROR_INPUT,
                        "the object '%.200s' is in a level that is not one of the rooms",
                        object->id);
    const psi_ivec feet = feet_of(slot ? box_of(world, slot) : object->box);
    if (slot || object->room == world->state.room)
        stand_all(world, feet);
    else
        ask_for(world, object->room, PSI_TO_OBJECT, feet);
    return true;
}
