#include <pixelstep/pixelstep.h>

int main(int argc, char **argv) {
    const ps_game game = {.name = "pixelstep", .resources = RESOURCES};
    return ps_main(argc, argv, &game);
}
