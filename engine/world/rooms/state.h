/* The part of a world's state that is about rooms. It is all zero in a game that neither travels
 * nor remembers. */
#ifndef PSI_WORLD_ROOMS_STATE_H
#define PSI_WORLD_ROOMS_STATE_H

#include "assets/tiles.h"

/* How a room is entered. */
typedef enum {
    PSI_BY_GOTO,
    PSI_OVER_EDGE,
    PSI_TO_OBJECT, /* the travellers' feet go to a point */
    PSI_TO_POINT   /* the oldest one's origin does */
} psi_way;

typedef struct {
    psi_way next_way; /* of the change that is waiting */
    int32_t next_x, next_y;
    ps_id leader; /* who has crossed the edge */

    psi_way way;              /* by which the present room was entered */
    int32_t shift_x, shift_y; /* over an edge: what that added to every position */
    bool has_entry;
    int32_t entry_x, entry_y; /* where the travellers' feet were on arriving */

    bool memory_replaced; /* so the instances of the present room are out of date */
} psi_travel;

enum { PSI_NOTE_GONE = -1, PSI_NOTE_LEFT = -2 };

/* One thing that a room remembers of a placement: that it is gone; or that it was left behind,
 * followed by a note for each field that had changed. Text takes a note for each eight bytes. */
typedef struct {
    int32_t placement;
    int32_t field; /* among its kind's variables, or one of the two above */
    uint64_t bits;
} psi_note;

typedef PSI_ARRAY(psi_note) psi_notes; /* by placement */

/* One cell of one of a room's layers. */
typedef struct {
    int32_t room, grid, row, column;
} psi_room_cell;

/* A cell that is not as the map has it. */
typedef struct {
    psi_room_cell at;
    psi_cell_content content; /* in an IntGrid, with its model's tile */
    bool remembered;
    bool has_model; /* in an IntGrid: the cell of the map whose art it takes */
    int32_t model_column, model_row;
} psi_tile_change;

typedef PSI_ARRAY(psi_tile_change) psi_tile_list; /* by room, grid, row and column */

typedef struct {
    psi_tile_list list; /* of other rooms, only those that are remembered */
    ps_terrain *shown;  /* the room's `bare` terrain with the changes; NULL with none */
} psi_tile_changes;

#endif
