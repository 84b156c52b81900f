/* Opens the world that world.py has written, and walks a body along its first row of rooms. It
 * prints CPU times: the least of three openings, and the slowest frame that changed room. */
#include <pixelstep/pixelstep.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { ROOMS_ACROSS = 20, FLOOR = 320, VIEW_W = 480, VIEW_H = 270, MOST_FRAMES = 10000 };

static double milliseconds(void) { return 1000.0 * (double)clock() / CLOCKS_PER_SEC; }

static ps_assets *open_world(const char *path, double *least, ps_error *error) {
    const double start = milliseconds();
    ps_level_options options = ps_default_level_options();
    options.edition = PS_EDITION;
    ps_assets *assets = ps_assets_create(error);
    if (!assets || !ps_assets_add_builtins(assets, error) ||
        !ps_assets_load_world(assets, path, &options, error))
        return ps_assets_destroy(assets), NULL;
    const double took = milliseconds() - start;
    if (took < *least) *least = took;
    return assets;
}

static bool walk(ps_world *world, ps_error *error) {
    static uint8_t pixels[VIEW_W * VIEW_H * 4];
    const ps_setting settings[] = {{"walk", 4}, {"gravity", 0.3}, {"travels", 1}, {NULL, 0}};
    double step = 0, drawn = 0;
    int32_t changes = 0;
    ps_spawn_with(world, &ps_body_type, 0, FLOOR - 16, settings);
    while (changes < ROOMS_ACROSS - 1 && ps_frame(world) < MOST_FRAMES) {
        const char *room = ps_room_name(world);
        const double start = milliseconds();
        if (!ps_world_step(world, error)) return false;
        if (strcmp(room, ps_room_name(world)) == 0) continue;
        /* The next step builds the new room's caches, so it is counted too. */
        if (!ps_world_step(world, error)) return false;
        const double stepped = milliseconds();
        if (!ps_world_draw(world, (ps_rect){0, 0, VIEW_W, VIEW_H}, pixels, error)) return false;
        if (stepped - start > step) step = stepped - start;
        if (milliseconds() - start > drawn) drawn = milliseconds() - start;
        changes++;
    }
    printf("the slowest of %d changes of room takes %.2f ms, or %.2f ms with its picture\n",
           changes, step, drawn);
    return changes == ROOMS_ACROSS - 1;
}

int main(int argc, char **argv) {
    ps_error error = {0};
    ps_assets *assets = NULL;
    double least = 1e9;
    for (int32_t i = 0; argc == 2 && i < 3 && (assets || !i); i++) {
        ps_assets_destroy(assets);
        assets = open_world(argv[1], &least, &error);
    }
    ps_world *world = assets ? ps_world_create(assets, NULL, &error) : NULL;
    if (world) printf("%s opens in %.0f ms; ", strrchr(argv[1], '.'), least);
    const bool ok = world && walk(world, &error);
    if (!ok) fprintf(stderr, "%s: %s\n", error.file, error.cause);
    ps_world_destroy(world);
    ps_assets_destroy(assets);
    return !ok;
}
