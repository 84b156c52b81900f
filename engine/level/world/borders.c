/* A body that is half over an edge must stand on the next room's floor and stop at its walls. So a
 * room's terrain reaches a little way into its neighbours, and has a copy of theirs there. */
#include "level/world/world.h"
#include "physics/terrain.h"

#include <stdlib.h>

/* Half of the largest body that is likely, and a frame's travel. */
static int32_t border_for(const psi_room *room) {
    const int32_t cell = psi_max(room->scenery.cell_w, room->scenery.cell_h);
    return psi_clamp((4 * cell + PSI_CHUNK - 1) / PSI_CHUNK, 1, 8) * PSI_CHUNK;
}

/* The parts of `other` that lie round `room`, above, below and on each side. */
static bool copy_round(ps_terrain *wide, const psi_room *room, const psi_room *other,
                       ps_error *error) {
    const ps_rect in = psi_room_bounds(room), out = wide->bounds;
    const int32_t border = in.x - out.x, dx = other->x - room->x, dy = other->y - room->y;
    const ps_rect sides[] = {{out.x, out.y, out.w, border},
                             {out.x, in.y + in.h, out.w, border},
                             {out.x, in.y, border, in.h},
                             {in.x + in.w, in.y, border, in.h}};
    for (size_t i = 0; i < PSI_COUNT(sides); i++) {
        const ps_rect area = psi_rect_clip(sides[i], psi_rect_at(psi_room_bounds(other), dx, dy));
        if (!psi_terrain_overlay(wide, area, other->terrain, dx, dy, error)) return false;
    }
    return true;
}

/* Levels that are piled on each other would take time by the square of their number. */
enum { MAX_NEIGHBOURS = 256 };

static bool add_border(psi_room *room, psi_room *const *rooms, size_t count, ps_error *error) {
    const int32_t border = border_for(room);
    const ps_rect bounds = psi_rect_grow(psi_room_bounds(room), border, border);
    ps_terrain *wide = NULL;
    bool ok = true;
    for (size_t i = 0, found = 0; ok && i < count && found < MAX_NEIGHBOURS; i++) {
        if (rooms[i] == room || !psi_lie_together(room, rooms[i]) ||
            !psi_rects_meet(psi_rect_at(bounds, room->x, room->y), psi_room_place(rooms[i])))
            continue;
        if (!found++) {
            wide = ps_terrain_create(bounds, error);
            ok = wide &&
                 psi_terrain_overlay(wide, psi_room_bounds(room), room->terrain, 0, 0, error);
        }
        ok = ok && copy_round(wide, room, rooms[i], error);
    }
    if (!ok || !wide) return ps_terrain_destroy(wide), ok;
    ps_terrain_destroy(room->terrain);
    room->terrain = wide;
    room->border = border;
    if (room->bare) psi_terrain_assign(room->bare, wide);
    return true;
}

bool psi_add_borders(psi_room *const *rooms, size_t count, ps_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!add_border(rooms[i], rooms, count, error)) return false;
    return true;
}
