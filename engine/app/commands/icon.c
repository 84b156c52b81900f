#include "app/commands/icon.h"

#include "level/images.h"
#include "scene/trails.h"
#include "world/picture.h"
#include "world/view/protagonist.h"
#include "world/view/view.h"

#include <stdlib.h>

enum { SIDE = 256, LEAST_VIEW = 64 };

/* In the middle, and enlarged by a whole number if it is small enough. */
static bool fit(const psi_image *image, ps_rect part, psi_image *icon, ps_error *error) {
    ps_canvas canvas;
    if (!psi_canvas_init(&canvas, (ps_rect){0, 0, SIDE, SIDE}, 0, error)) return false;
    const double most = (double)SIDE / psi_max(part.w, part.h),
                 scale = most < 1 ? most : psi_floor(most);
    const psi_affine place = {psi_floor((SIDE - part.w * scale) / 2),
                              psi_floor((SIDE - part.h * scale) / 2),
                              scale,
                              0,
                              0,
                              scale};
    psi_draw_image(&canvas, image, part, place, UINT32_MAX);
    *icon = canvas.image;
    return true;
}

static bool picture_of_room(const ps_game *game, ps_world *world, psi_image *picture,
                            ps_error *error) {
    const ps_instance *hero = psi_protagonist(world, game->follow);
    const ps_rect room = ps_room_bounds(world);
    const int32_t side = psi_clamp(hero ? 2 * ps_bbox(world, hero).h : psi_min(room.w, room.h),
                                   LEAST_VIEW, 4 * SIDE);
    *ps_world_camera(world) =
        (ps_camera){.w = side, .h = side, .fixed = !hero, .x = room.x, .y = room.y + room.h};
    world->state.camera.placed = false;
    ps_canvas canvas;
    if (!psi_canvas_init(&canvas, ps_view(world), 0, error)) return false;
    psi_draw_room(&canvas, world);
    *picture = canvas.image;
    return true;
}

bool psi_make_icon(const ps_game *game, ps_world *world, bool alone, psi_image *icon,
                   ps_error *error) {
    char path[PSI_PATH_SIZE];
    const bool has_file = !alone && psi_find_resource(game, "icon.png", path);
    const psi_kind *hero = alone ? NULL : psi_kind_of(world->assets, game->follow);
    const psi_sprite *sprite = hero ? psi_sprite_of(world->assets, hero->defaults->sprite) : NULL;
    if (sprite && !has_file) return fit(&sprite->sheet, psi_sprite_frame(sprite, 0), icon, error);
    psi_image picture;
    if (!(has_file ? psi_load_image(path, &picture, error)
                   : picture_of_room(game, world, &picture, error)))
        return false;
    const bool ok = fit(&picture, (ps_rect){0, 0, picture.w, picture.h}, icon, error);
    free(picture.rgba);
    return ok;
}
