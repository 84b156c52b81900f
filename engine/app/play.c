/* `play`: the game, or a file, in a window. */
#include "app/window/window.h"
#include "os/pack.h"

static psi_verdict play_command(const psi_arguments *arguments) {
    const char *path = arguments->paths.count ? arguments->paths.items[0] : NULL;
    if (path || !psi_packed(PSI_PACKED_START, NULL)) return psi_show_window(arguments, path, NULL);
    psi_arguments exported = *arguments;
    exported.solid = psi_packed(PSI_PACKED_SOLID, NULL);
    exported.level = psi_packed(PSI_PACKED_LEVEL, NULL);
    exported.alpha = psi_packed(PSI_PACKED_ALPHA, NULL);
    exported.player = psi_packed(PSI_PACKED_PLAYER, NULL);
    exported.start = psi_packed(PSI_PACKED_PLAYER_START, NULL);
    return psi_show_window(&exported, psi_packed(PSI_PACKED_START, NULL), NULL);
}

static const psi_flag flags[] = {
    {"--record", "FILE", "write what is played as a scene", PSI_TAKES_WORD(record)},
    {"--inspect", "", "start paused, with the inspector open", PSI_SETS(inspect),
     .needs_tools = true},
    {"--speed", "X", "play X times as fast", PSI_TAKES(PSI_REAL, speed, 1.0 / 16, 64),
     .needs_tools = true},
    PSI_FULLSCREEN_FLAG,
    {"--mute", "", "play no sound", PSI_SETS(mute)},
    PSI_HASH_FLAG,
    PSI_SCALE_FLAG,
    PSI_MAP_FLAGS,
    PSI_ADDED_PLAYER_FLAGS,
    {0},
};

const psi_command psi_play_command = {
    .name = "play",
    .usage = "[FILE]",
    .summary = "open the game, or a scene, map or image, in a window",
    .most_paths = 1,
    .flags = flags,
    .run = play_command,
};
