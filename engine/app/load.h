/* From a ps_game and a file to a scene that is ready to run. */
#ifndef PSI_APP_LOAD_H
#define PSI_APP_LOAD_H

#include "app/arguments.h"
#include "scene/find.h"
#include "scene/scene.h"

/* What a pack holds besides the game's files. */
#define PSI_PACKED_ICON "(icon)"
#define PSI_PACKED_NAME "(name)"
#define PSI_PACKED_START "(start)" /* the path of a level that was exported alone */
#define PSI_PACKED_SOLID "(solid)" /* and its flags */
#define PSI_PACKED_LEVEL "(level)"
#define PSI_PACKED_ALPHA "(alpha)"
#define PSI_PACKED_PLAYER "(player)"
#define PSI_PACKED_PLAYER_START "(player start)"
enum { PSI_MAX_PACKED_FOLDERS = 64 };

/* One of the game's folders on the disk, ending in a slash. False past the last. */
bool psi_resource_folder(const ps_game *game, size_t index, char path[PSI_PATH_SIZE]);
/* False when no folder of the game's has it; `path` is then where it was first looked for. */
bool psi_find_resource(const ps_game *game, const char *name, char path[PSI_PATH_SIZE]);

/* What the flags say about maps, with warnings going to standard error. */
ps_level_options psi_level_options(const psi_arguments *arguments);

/* The built-in objects and all that the game has. */
ps_assets *psi_load_game(const ps_game *game, const ps_level_options *options, ps_error *error);

/* The text of a scene that only starts in one of the game's rooms. NULL on failure. */
char *psi_room_scene(const ps_game *game, const char *room, ps_error *error);

/* Gives a scene what its worlds take from the game. Call it after reading, which clears them. */
void psi_give_hooks(psi_scene *scene, const ps_game *game);

/* Loads the game afresh and reads a file, or with a NULL path starts in the game's first room.
 * `text` is as for psi_scene_read. On failure see scene->error. Close it either way. */
bool psi_open_scene(psi_scene *scene, const ps_game *game, const char *path, char *text,
                    const ps_level_options *options);
void psi_close_scene(psi_scene *scene);

#endif
