/* `render`: a room as a picture, or a run as an animated GIF. */
#include "app/command.h"
#include "base/number.h"
#include "level/images.h"
#include "report/gif.h"
#include "scene/trails.h"
#include "world/view/view.h"

#include <stdlib.h>

enum { MOST_GIF_FRAMES = 36000, MOST_GIF_PIXELS = 1 << 30 };

typedef struct {
    const psi_arguments *arguments;
    ps_world *world;
    ps_rect area; /* from --area */
    bool view;    /* it shows what the window would */
    bool animated;
    bool overwrites_input;
    double progress_due;
    psi_trails trails;
    ps_error error;
} renderer;

/* `last` is where the whole run will end. */
static bool run_to_frame(renderer *it, const psi_scene *scene, int32_t frame, int32_t last) {
    for (;;) {
        psi_show_frame(&it->progress_due, ps_frame(it->world), last);
        if (ps_frame(it->world) == frame) return true;
        const int32_t room = it->world->state.room;
        if (!psi_scene_step(scene, it->world, true, &it->error) ||
            (it->arguments->trails && !psi_note_trails(&it->trails, it->world, &it->error)))
            return false;
        if (room != it->world->state.room) it->trails.count = 0;
    }
}

static ps_rect area_shown(const renderer *it) {
    const ps_rect room = ps_room_bounds(it->world);
    if (it->arguments->area) return it->area;
    if (it->view) return ps_shaken_view(it->world);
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
    } else if (it->view) {
        psi_draw_view(canvas, it->world);
    } else {
        const bool opaque = arguments->background || it->animated;
        if (opaque) ps_draw_rect(canvas, all, PSI_NIGHT);
        if (opaque) ps_draw_rect(canvas, all, psi_room_now(it->world)->scenery.background);
        psi_draw_world(it->world, canvas, true);
    }
    psi_draw_trails(canvas, &it->trails, 0xffd866e0U);
}

/* The present frame, at the scale that was asked for. Free its pixels either way. */
static bool take_picture(renderer *it, ps_rect area, psi_image *picture) {
    const int32_t scale = it->arguments->scale;
    ps_canvas canvas = {0}, large = {0};
    if (!check_size(it, area) || !psi_canvas_init(&canvas, area, 0, &it->error)) return false;
    draw(it, &canvas);
    *picture = canvas.image;
    if (!psi_world_ok(it->world, &it->error)) return false;
    if (scale <= 1) return true;
    if (!psi_canvas_init(&large, (ps_rect){0, 0, area.w * scale, area.h * scale}, 0, &it->error))
        return false;
    psi_draw_scaled(&large, picture, 0, 0, scale);
    free(picture->rgba);
    *picture = large.image;
    return true;
}

static bool write_png(renderer *it, const psi_scene *scene) {
    const psi_arguments *arguments = it->arguments;
    const int32_t frame = arguments->frame >= 0 ? arguments->frame
                          : arguments->trails   ? scene->frames
                                                : 0;
    psi_image picture = {0};
    const bool ok = run_to_frame(it, scene, frame, frame) &&
                    take_picture(it, area_shown(it), &picture) &&
                    psi_save_png(arguments->output, &picture, &it->error);
    free(picture.rgba);
    return ok;
}

static int32_t hundredths(int32_t frames) { return frames * 100 / 60; }

/* Browsers slow a GIF of over 50 pictures a second, so it has every second frame, and the last. */
static bool add_frames(renderer *it, const psi_scene *scene, psi_gif *gif, ps_rect size,
                       int32_t last) {
    enum { LAST_PAUSE = 50 };
    for (int32_t frame = (int32_t)ps_frame(it->world);; frame = psi_min(frame + 2, last)) {
        if (!run_to_frame(it, scene, frame, last)) return false;
        const ps_rect area = area_shown(it);
        const int32_t delay =
            frame == last ? LAST_PAUSE : hundredths(frame + 2) - hundredths(frame);
        psi_image picture = {0};
        const bool ok = take_picture(it, (ps_rect){area.x, area.y, size.w, size.h}, &picture) &&
                        psi_gif_add(gif, &picture, delay);
        free(picture.rgba);
        if (!ok || frame == last) return ok;
    }
}

static bool write_gif(renderer *it, const psi_scene *scene) {
    const psi_arguments *arguments = it->arguments;
    const int32_t last = arguments->frame >= 0 ? arguments->last_frame : scene->frames;
    const int32_t first = arguments->frame >= 0 && arguments->frame < last ? arguments->frame : 0;
    if (!run_to_frame(it, scene, first, last)) return false;
    const ps_rect room = ps_room_bounds(it->world), view = ps_view(it->world);
    if (!arguments->area && (room.w > view.w || room.h > view.h)) it->view = true;
    const ps_rect size = area_shown(it);
    if (!check_size(it, size)) return false;
    const int32_t scale = psi_max(arguments->scale, 1), w = size.w * scale, h = size.h * scale;
    if (last - first > MOST_GIF_FRAMES || (int64_t)w * h * (last - first) / 2 > MOST_GIF_PIXELS)
        return PSI_FAIL(
            &it->error, PS_ERROR_LIMIT,
            "a GIF is limited to %d frames, and %d pixels in all; --frame A..B draws a part",
            MOST_GIF_FRAMES, MOST_GIF_PIXELS);
    psi_gif gif;
    const bool ok = psi_gif_open(&gif, arguments->output, w, h, &it->error) &&
                    add_frames(it, scene, &gif, size, last);
    return psi_gif_close(&gif, ok);
}

static bool render(renderer *it, const psi_scene *scene) {
    it->world = psi_scene_start(scene, false, &it->error);
    const bool ok = it->world && (it->animated ? write_gif : write_png)(it, scene);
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
                                         ".ldtk",  ".jpg",    ".jpeg", ".bmp"};
    if (!output)
        return PSI_FAIL(error, PS_ERROR_USAGE, "say where the picture goes, with -o OUT.png");
    for (size_t i = 0; i < PSI_COUNT(others); i++)
        if (psi_has_extension(output, others[i]))
            return PSI_FAIL(
                error, PS_ERROR_USAGE,
                "the picture is a PNG, so '%.600s' should end in .png, or in .gif for an animation",
                output);
    return true;
}

static void notice_input(void *context, const char *path) {
    renderer *it = context;
    it->overwrites_input |= psi_same_file(path, it->arguments->output);
}

static psi_verdict render_command(const psi_arguments *arguments) {
    renderer it = {.arguments = arguments, .view = arguments->view};
    if (!check_output(arguments->output, &it.error) || (arguments->area && !read_area(&it)))
        return psi_report_error(arguments, &it.error);
    it.animated = psi_has_extension(arguments->output, ".gif");
    if (!it.animated && arguments->frame >= 0 && arguments->last_frame > arguments->frame)
        return psi_misuse(arguments, "a PNG has one frame; for a range, write -o OUT.gif");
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
    {"--frame", "N", "the frame (default 0; with --trails, the last); for a GIF, the last, or A..B",
     PSI_TAKES(PSI_FRAME_RANGE, frame, 0, PSI_MAX_FRAMES)},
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
    .summary = "draw the whole room, or with OUT.gif animate the run",
    .least_paths = 1,
    .most_paths = 1,
    .flags = flags,
    .run = render_command,
};
