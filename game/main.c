#include "lessons/lessons.h"

int main(int argc, char **argv) {
    static const ps_type *const types[] = {LESSON_TYPES, NULL};
    const ps_game game = {.name = "pixelstep", .resources = RESOURCES, .types = types};
    return ps_main(argc, argv, &game);
}
