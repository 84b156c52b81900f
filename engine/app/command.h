/* What a command is, and what commands share. To add one, define its psi_command in a file of its
 * own, and list it in commands/list.c. */
#ifndef PSI_APP_COMMAND_H
#define PSI_APP_COMMAND_H

#include "app/load.h"
#include "os/messages.h"

typedef enum { PSI_SWITCH, PSI_WORD, PSI_WHOLE, PSI_REAL, PSI_FRAME_RANGE } psi_flag_kind;

typedef struct {
    const char *name, *value, *summary;
    psi_flag_kind kind;
    size_t offset; /* in psi_arguments */
    double low, high;
    bool needs_tools; /* a player's build does not have it */
} psi_flag;

/* Each says what a flag takes, and which member of psi_arguments gets it. */
#define PSI_SETS(member) .kind = PSI_SWITCH, .offset = offsetof(psi_arguments, member)
#define PSI_TAKES_WORD(member) .kind = PSI_WORD, .offset = offsetof(psi_arguments, member)
#define PSI_TAKES(what, member, least, most)                                                       \
    .kind = (what), .offset = offsetof(psi_arguments, member), .low = (least), .high = (most)

/* The flags that several commands have. */
/* clang-format off */
#define PSI_OUTPUT_FLAG {"--output", "FILE", "where to write; also -o", PSI_TAKES_WORD(output)}
#define PSI_SCALE_FLAG {"--scale", "N", "make each pixel N x N", PSI_TAKES(PSI_WHOLE, scale, 1, 16)}
#define PSI_FULLSCREEN_FLAG {"--fullscreen", "", "fill the screen", PSI_SETS(fullscreen)}
#define PSI_TRACE_FLAG {"--trace", "", "print every frame from 0", PSI_SETS(trace)}
#define PSI_HASH_FLAG                                                                              \
    {"--hash", "", "end at the scene's last frame, and print only its state hash", PSI_SETS(hash)}
#define PSI_SEED_FLAG                                                                              \
    {"--seed", "N", "picks among searches (default 0)", PSI_TAKES(PSI_WHOLE, seed, 0, INT32_MAX)}
#define PSI_JOBS_FLAG(what, most)                                                                  \
    {"--jobs", "N", what " (default: one a core); also -j", PSI_TAKES(PSI_WHOLE, jobs, 1, most)}
#define PSI_CHECK_FLAGS                                                                            \
    {"--check", "", "look for state that the game keeps outside its world", PSI_SETS(check)},      \
    {"--plain", "", "run the plain pixel loop, never the fast path", PSI_SETS(plain)}
#define PSI_MAP_FLAGS                                                                              \
    {"--solid", "LAYER,...", "a map's layers that collide", PSI_TAKES_WORD(solid)},                \
    {"--level", "NAME", "a level of an LDtk or Tiled world", PSI_TAKES_WORD(level)},               \
    {"--alpha", "", "a map's tiles collide by their pixels", PSI_SETS(alpha)}
#define PSI_ADDED_PLAYER_FLAGS                                                                     \
    {"--start", "NAME|X,Y", "where the player that a map is given starts", PSI_TAKES_WORD(start)}, \
    {"--player", "KIND", "that player's kind: platformer or top-down", PSI_TAKES_WORD(player)}
/* clang-format on */

struct psi_command {
    const char *name, *usage, *summary;
    size_t least_paths, most_paths;
    const char *needs;     /* a resource, without which the game does not have the command */
    bool unlisted;         /* it is for another command to call, so --help leaves it out */
    const psi_flag *flags; /* ending with {0} */
    /* It prints its own messages, and returns the exit status. */
    psi_verdict (*run)(const psi_arguments *arguments);
};

/* Those of this build, ending with NULL. The first runs when none is named. */
extern const psi_command *const psi_commands[];
extern const psi_command psi_play_command, psi_hash_command;
/* Whether this build's window has the inspector, rewinding and reloading. */
extern const bool psi_has_tools;

static inline int32_t psi_jobs_wanted(const psi_arguments *arguments) {
    return arguments->jobs > 0 ? arguments->jobs : psi_core_count();
}

/* Prints an error, under the program's name when it names no file. */
psi_verdict psi_report_error(const psi_arguments *arguments, const ps_error *error);
psi_verdict psi_misuse(const psi_arguments *arguments, const char *format, ...) PSI_PRINTF(2, 3);

/* Opens the command's one file, and hands it to `use`. */
psi_verdict psi_with_scene(const psi_arguments *arguments,
                           psi_verdict (*use)(const psi_arguments *arguments, psi_scene *scene));

void psi_print_hash(ps_world *world);

/* Replaces the line of progress, when standard error is a terminal. "" clears it. */
void psi_show_progress(const char *text);

/* Shows how far a long run has got, from its first second on. Start `due` at 0. */
void psi_show_frame(double *due, int64_t frame, int64_t last);

#endif
