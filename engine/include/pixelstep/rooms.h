/* Rooms that lie side by side, the objects that an editor put in them, and what they remember.
 * docs/worlds.md has the rules. A traveller is an instance whose `travels` is true. */
#ifndef PIXELSTEP_ROOMS_H
#define PIXELSTEP_ROOMS_H

#include "world.h"

/* Where a room lies among those of its LDtk project or Tiled world. */
typedef struct ps_room {
    const char *name; /* NULL past the last room */
    ps_rect place;    /* its bounds, in the world's pixels */
    int32_t world;    /* rooms that lie together share a number; 0 for a room by itself */
    int32_t depth;    /* LDtk's world depth. Only rooms of one depth are neighbours. */
} ps_room;

/* A room by its name. An unknown name is an error. */
PS_API ps_room ps_room_named(ps_world *world, const char *name);

/* Each room in turn, counting from 0, as for a map screen. */
PS_API ps_room ps_room_numbered(const ps_world *world, size_t number);

/* Takes the travellers to an object or an instance, and stands them still on the middle of its
 * bottom edge. In this room that happens at once; another is entered as by ps_room_goto. False when
 * the id names nothing. An object in a level that is not a room is an error. */
PS_API bool ps_travel(ps_world *world, ps_id target);

/* Enters a room, even the present one, as ps_room_goto does, and takes the travellers along. The
 * oldest arrives standing still at (x, y), and the rest with it. */
PS_API void ps_travel_to(ps_world *world, const char *room, int32_t x, int32_t y);

/* A line through points of a room. They last as long as the assets. */
typedef struct ps_path {
    const ps_vec *points;
    size_t count;
    ps_vec start; /* what it leads from: an LDtk entity's own cell, or else the first point */
    bool closed;  /* it leads back there */
} ps_path;

/* An object as the editor placed it, whether or not it spawns anything. */
typedef struct ps_map_object {
    /* A reference to it, which holds in every room. ps_get gives its instance, while there is one.
     * It changes when the map is edited, so do not save it. */
    ps_id reference;
    const char *id;   /* LDtk's iid, or Tiled's object id */
    const char *room; /* NULL when its level is not a room */
    ps_rect box;
    ps_path path; /* a polyline's, a polygon's or a field's points; else the middle of its box */
    bool gone;    /* its room remembers that it was destroyed */
} ps_map_object;

/* The object that a reference names, or that an instance was made from. All zero for any other id.
 */
PS_API ps_map_object ps_map_object_of(const ps_world *world, ps_id id);

/* All that the rooms remember, as a line of text that is good until the next call. Objects go by
 * their ids in the editor and fields by name, so the text outlasts edits of the map. */
PS_API const char *ps_rooms_to_text(ps_world *world);

/* Replaces what the rooms remember; "" makes them forget it all. If that changes anything, the room
 * restarts, unless another change of room is waiting. Objects and fields that no longer exist are
 * passed over. False, with nothing changed, for text that ps_rooms_to_text did not write. */
PS_API bool ps_rooms_from_text(ps_world *world, const char *text);

#endif
