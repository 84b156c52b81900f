/* The player that `play` adds to a level that has none. */
#ifndef PSI_APP_PLAYBACK_DEFAULT_PLAYER_H
#define PSI_APP_PLAYBACK_DEFAULT_PLAYER_H

#include "app/arguments.h"
#include "world/access.h"

typedef struct {
    ps_rect box;  /* where it starts; of no size when there is no default player */
    int32_t tile; /* the size that its speeds are scaled to */
    bool top_down;
    char name[PSI_LABEL_SIZE];
    char guesses[2][256]; /* a line each about its kind and its start; empty where there was none */
} psi_default_player;

/* Sizes it to the tiles, and chooses its kind and its start unless --player and --start do. */
bool psi_default_player_plan(psi_default_player *player, ps_world *world,
                             const psi_arguments *arguments, ps_error *error);

/* Its `spawn` statement, which the caller frees. NULL on failure. */
char *psi_default_player_statement(const psi_default_player *player, const ps_assets *assets,
                                   ps_error *error);

/* On standard error, less those of the loading before. `player` has no size if none was added. */
void psi_say_player_guesses(const psi_default_player *player, const psi_default_player *before,
                            const psi_arguments *arguments, const char *path);

#endif
