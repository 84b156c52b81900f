/* `render`: a room as a picture. */
#include "app/command.h"
#include "base/number.h"
#include "level/images.h"
#include "world/picture.h"
#include "world/view/view.h"

#include "scene/trails.h"

#include <stdlib.h>

typedef struct {
    const psi_arguments *arguments;
    ps_world *world;
    ps_rect area; /* from --area */
    bool overwrites_input;

    psi_trails trails;
    ps_error error;
} renderer;

static bool run_to_frame(renderer *it, const psi_scene *scene) {
    const psi_arguments *arguments = it->arguments;
    const int32_t last = arguments->frame >= 0 ? arguments->frame
                         : arguments->trails   ? scene->frames
                                               : 0;

    double progress_due = 0;
    for (int32_t frame = 0;; frame++) {
        psi_show_frame(&progress_due, frame, last);
        if (frame == last) return true;
        const int32_t room = it->world->state.room;
        if (!psi_scene_step(scene, it->world, true, &it->error) ||
            (arguments->trails && !psi_note_trails(&it->trails, it->world, &it->error)))
            return false;
        if (room != it->world->state.room) it->trails.count = 0;
    }
}

static ps_rect area_shown(const renderer *it) {
    const ps_rect room = ps_room_bounds(it->world);
    if (it->arguments->area) return it->area;
    if (it->arguments->view) return ps_shaken_view(it->world);
    return it->arguments->solids ? room
                                 : psi_scenery_frame(&psi_room_now(it->world)->scenery, room);
}

static bool check_size(renderer *it, ps_rect area) {
    const int64_t scale = psi_max(it->arguments->scale, 1), w = area.w * scale, h = area.h * scale;
    return w * h <= PSI_MAX_IMAGE_PIXELS ||
           PSI_FAIL(&it->error, PS_ERROR_LIMIT,
                    "a picture of %lld x %lld is past the limit of %d pixels; --area X,Y,W,H draws "
                    "a part",
                    (long long)w, (long long)h, PSI_MAX_IMAGE_PIXELS);
}

static void draw(renderer *it, ps_canvas *canvas) {
    const psi_arguments *arguments = it->arguments;
    const ps_rect all = ps_canvas_view(canvas);
    if (arguments->solids) {
        ps_draw_rect(canvas, all, 255);
        psi_draw_planes(it->world->terrain, canvas, PS_ALL_LAYERS, UINT32_MAX);
    } else if (arguments->view) {
        psi_draw_view(canvas, it->world);
    } else {
        if (arguments->background) ps_draw_rect(canvas, all, PSI_NIGHT);
        if (arguments->background)
            ps_draw_rect(canvas, all, psi_room_now(it->world)->scenery.background);
        psi_draw_world(it->world, canvas, true);
    }
    psi_draw_trails(canvas, &it->trails, 0xffd866e0U);
}

static bool save(renderer *it, const psi_image *image) {
    const int32_t scale = it->arguments->scale;
    if (scale <= 1) return psi_save_png(it->arguments->output, image, &it->error);
    ps_canvas large;
    if (!psi_canvas_init(&large, (ps_rect){0, 0, image->w * scale, image->h * scale}, 0,
                         &it->error))
        return false;
    psi_draw_scaled(&large, image, 0, 0, scale);
    const bool ok = psi_save_png(it->arguments->output, &large.image, &it->error);
    free(large.image.rgba);
    return ok;
}

static bool render(renderer *it, const psi_scene *scene) {
    ps_canvas canvas = {0};
    it->world = psi_scene_start(scene, false, &it->error);
    bool ok = it->world && run_to_frame(it, scene) && check_size(it, area_shown(it)) &&
              psi_canvas_init(&canvas, area_shown(it), 0, &it->error);
    if (ok) draw(it, &canvas);
    ok = ok && psi_world_ok(it->world, &it->error) && save(it, &canvas.image);
    free(canvas.image.rgba);
    free(it->trails.items);
    ps_world_destroy(it->world);
    return ok || psi_fail_at(&it->error, scene->path, 0);
}

static bool read_area(renderer *it) {
    char parts[4][PSI_NUMBER_SIZE], extra = 0;
    ps_rect *area = &it->area;
    if (it->arguments->view)
        return PSI_FAIL(&it->error, PS_ERROR_USAGE, "give --area or --view, not both");
    if (sscanf(it->arguments->area, " %30[^,], %30[^,], %30[^,], %30[^,]%c", parts[0], parts[1],
               parts[2], parts[3], &extra) != 4)
        return PSI_FAIL(&it->error, PS_ERROR_USAGE, "write --area X,Y,W,H");
    return psi_parse_int(parts[0], "--area's x", -PS_MAX_COORD, PS_MAX_COORD, &area->x,
                         &it->error) &&
           psi_parse_int(parts[1], "--area's y", -PS_MAX_COORD, PS_MAX_COORD, &area->y,
                         &it->error) &&
           psi_parse_int(parts[2], "--area's width", 1, PS_MAX_ROOM_SIDE, &area->w, &it->error) &&
           psi_parse_int(parts[3], "--area's height", 1, PS_MAX_ROOM_SIDE, &area->h, &it->error);
}

/* Swapped arguments would otherwise write a picture over a scene. */
static bool check_output(const char *output, ps_error *error) {
    static const char *const others[] = {".scene", ".golden", ".tmx",  ".tmj", ".json",
                                         ".ldtk",  ".jpg",    ".jpeg", ".gif", ".bmp"};
    if (!output)
        return PSI_FAIL(error, PS_ERROR_USAGE, "say where the picture goes, with -o OUT.png");
    for (size_t i = 0; i < PSI_COUNT(others); i++)
        if (psi_has_extension(output, others[i]))
            return PSI_FAIL(error, PS_ERROR_USAGE,
                            "the picture is a PNG, so '%.600s' should end in .png", output);
    return true;
}

static void notice_input(void *context, const char *path) {
    renderer *it = context;
    it->overwrites_input |= psi_same_file(path, it->arguments->output);
}

static psi_verdict render_command(const psi_arguments *arguments) {
    renderer it = {.arguments = arguments};
    if (!check_output(arguments->output, &it.error) || (arguments->area && !read_area(&it)))
        return psi_report_error(arguments, &it.error);
    ps_level_options options = psi_level_options(arguments);
    options.opened = notice_input;
    options.context = &it;
    psi_scene scene;
    bool ok = psi_open_scene(&scene, arguments->game, arguments->paths.items[0], NULL, &options);
    it.error = scene.error;
    if (ok && it.overwrites_input)
        ok = PSI_FAIL(&it.error, PS_ERROR_USAGE,
                      "'%.600s' is one of the files being drawn; give -o another name",
                      arguments->output);
    ok = ok && render(&it, &scene);
    psi_close_scene(&scene);
    return ok ? PSI_PASSED : psi_report_error(arguments, &it.error);
}

static const psi_flag flags[] = {
    PSI_OUTPUT_FLAG,
    {"--frame", "N", "the frame (default 0; with --trails, the last)",
     PSI_TAKES(PSI_WHOLE, frame, 0, PSI_MAX_FRAMES)},
    {"--solids", "", "the solid mask alone, white on black", PSI_SETS(solids)},
    {"--trails", "", "add the path of everything that moved", PSI_SETS(trails)},
    {"--view", "", "only what the window would show", PSI_SETS(view)},
    {"--area", "X,Y,W,H", "only that part of the room", PSI_TAKES_WORD(area)},
    {"--background", "", "fill in what would be transparent", PSI_SETS(background)},
    PSI_SCALE_FLAG,
    PSI_MAP_FLAGS,
    {0},
};

const psi_command psi_render_command = {
    .name = "render",
    .usage = "FILE -o OUT.png",
    .summary = "draw the whole room",
    .least_paths = 1,
    .most_paths = 1,
    .flags = flags,
    .run = render_command,
};
