/* keeper.c as a program, whose files are in $KEEPER_FILES. */
#include <pixelstep/pixelstep.h>

#include <stdlib.h>

extern ps_game test_game;

int main(int argc, char **argv) {
    test_game.resources = getenv("KEEPER_FILES");
    return ps_main(argc, argv, &test_game);
}
