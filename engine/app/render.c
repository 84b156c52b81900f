/* `render`: a room as a picture. */
#include "app/camera.h"
#include "app/commands.h"
#include "scene/solve.h"

#include <stdlib.h>

typedef struct {
    const psi_arguments *arguments;
    ps_world *world;
    psi_camera camera;
    psi_trails trails;
    ps_error error;
} sitting;

static bool run_to_frame(sitting *it, const psi_scene *scene) {
    const psi_arguments *arguments = it->arguments;
    const int32_t last = arguments->frame >= 0 ? arguments->frame
                         : arguments->trails   ? scene->frames
                                               : 0;
    it->camera = psi_camera_for(arguments->game, it->world);
    for (int32_t frame = 0;; frame++) {
        if (arguments->view)
            psi_camera_follow(&it->camera, arguments->game, it->world,
                              psi_protagonist(it->world, arguments->game->follow));
        if (frame == last) return true;
        const int32_t room = it->world->state.room;
        if (!psi_scene_step(scene, it->world, true, &it->error) ||
            (arguments->trails && !psi_note_trails(&it->trails, it->world, &it->error)))
            return false;
        if (room != it->world->state.room) it->trails.count = 0;
    }
}

static ps_rect area_shown(const sitting *it) {
    const ps_rect room = ps_room_bounds(it->world);
    if (it->arguments->view) return it->camera.view;
    return it->arguments->solids ? room
                                 : psi_scenery_frame(&psi_room_now(it->world)->scenery, room);
}

static void draw(sitting *it, ps_canvas *canvas) {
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

static bool save(sitting *it, const psi_image *image) {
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

static psi_verdict render(const psi_arguments *arguments, psi_scene *scene) {
    sitting it = {.arguments = arguments};
    ps_canvas canvas = {0};
    it.world = psi_scene_start(scene, false, &it.error);
    bool ok = it.world && run_to_frame(&it, scene) &&
              psi_canvas_init(&canvas, area_shown(&it), 0, &it.error);
    if (ok) draw(&it, &canvas);
    ok = ok && psi_world_ok(it.world, &it.error) && save(&it, &canvas.image);
    free(canvas.image.rgba);
    free(it.trails.items);
    ps_world_destroy(it.world);
    if (!ok) psi_set_place(&it.error, scene->path, 0);
    return ok ? PSI_PASSED : psi_complain(arguments, &it.error);
}

psi_verdict psi_render_command(const psi_arguments *arguments) {
    if (!arguments->output)
        return psi_misuse(arguments, "say where the picture goes, with -o OUT.png");
    if (psi_same_file(arguments->output, arguments->paths.items[0]))
        return psi_misuse(arguments,
                          "the picture would replace the file that it is of; give -o another name");
    return psi_with_scene(arguments, render);
}
