/* A game is a table of its types, art and rooms. ps_main gives it a window and every command. */
#ifndef PIXELSTEP_APP_H
#define PIXELSTEP_APP_H

#include "font.h"
#include "front.h"

/* A name and a file, for a room or a sound. */
typedef struct ps_named_file {
    const char *name;
    const char *file;
} ps_named_file;

/* A named mask. Write the shape as {.kind = PS_SHAPE_RECT, .rect = {-4, -12, 8, 12}}. */
typedef struct ps_named_mask {
    const char *name;
    ps_shape shape;
} ps_named_mask;

/* An action and what triggers it, as in {"dig", "X, pad:x, mouse:left"}. Naming a built-in action
 * replaces its bindings. In a game with seats, "2:dig" is seat 2's. docs/playing.md lists the
 * names. */
typedef struct ps_binding {
    const char *action;
    const char *inputs;
} ps_binding;

/* Each list ends with NULL or {0}, and any may be left out. */
typedef struct ps_game {
    const char *name;
    const char *version;
    /* Where its files are: folders separated by ':'. Each file comes from the first that has it.
     * A folder that is not absolute is taken from the program's own. */
    const char *resources;

    const ps_type *const *types;
    const ps_sprite *sprites;
    const ps_named_mask *masks;
    const ps_named_file *rooms; /* maps, images or scenes; the game starts in the first */
    const ps_named_file *sounds;
    const ps_binding *bindings;

    int32_t view_w, view_h; /* in the room's pixels; 480 x 270 when left out */
    const ps_type *follow;  /* whom the camera follows; else the first player, runner or body */
    int32_t dead_zone_w, dead_zone_h; /* how far they move about before it does */

    int32_t edition; /* by which the maps in `rooms` are read, up to PS_EDITION; 0 means 1 */
    void *user_data; /* for ps_world_user_data, in every world of the game */

    const ps_material *materials; /* give each its grip, gravity and pace, whose usual value is 1 */

    int32_t seats; /* how many players have their own keys and pad; with 0, every pad is seat 1's */
    /* Gives the game's words for a text of the window's, or NULL to leave it in English. It may
     * read the world as a draw event does. docs/front.md lists the texts. */
    const char *(*translate)(ps_world *world, const char *english);
    const ps_font *fonts;
    /* An LDtk project or a Tiled .world. Each level is a room, and with no `rooms` the game starts
     * in the first that has a traveller. One of `rooms` can also name one level: "a.ldtk#Cave". */
    const char *world;
} ps_game;

/* Runs the command line, and returns the exit status. Unlike the rest of the library it prints. */
PS_API int ps_main(int argc, char **argv, const ps_game *game);

#endif
