/* The picture of a mismatch: old paths red, new ones blue, and grey where they agree. */
#include "level/images.h"
#include "trace/trace.h"

#include <stdlib.h>

enum { LEGEND_H = 14, LEAST_W = 200, MAX_SCALE = 4, TYPE = 2 };

static const ps_colour OLD = 0xff5a6effU, NEW = 0x5fe3ffffU, BOTH = 0xc8ccdcffU;

static bool draw_paths(ps_canvas *canvas, const psi_comparer *comparer, ps_error *error) {
    ps_canvas old = {0}, new = {0};
    const bool ok = psi_canvas_init(&old, ps_canvas_view(canvas), 0, error) &&
                    psi_canvas_init(&new, ps_canvas_view(canvas), 0, error);
    if (ok) {
        psi_draw_trails(&old, &(psi_trails){comparer->new_paths.items, comparer->shared, 0},
                        UINT32_MAX);
        psi_draw_trails(&old, &comparer->old_paths, UINT32_MAX);
        psi_draw_trails(&new, &comparer->new_paths, UINT32_MAX);
        ps_draw_outline(&old, psi_main_difference(comparer)->old_box, UINT32_MAX);
        ps_draw_outline(&new, psi_main_difference(comparer)->new_box, UINT32_MAX);
    }
    for (size_t i = 0; ok && i < (size_t)old.image.w * (size_t)old.image.h * 4; i += 4) {
        const bool was = old.image.rgba[i], is = new.image.rgba[i];
        if (was || is) psi_blend(canvas->image.rgba + i, was && is ? BOTH : was ? OLD : NEW);
    }
    free(old.image.rgba);
    free(new.image.rgba);
    return ok;
}

static bool save_with_legend(const psi_image *room, const psi_difference *parting, const char *path,
                             ps_error *error) {
    const int32_t scale =
        psi_min(psi_min(2 * PSI_CROP_W / room->w, 2 * PSI_CROP_H / room->h), MAX_SCALE);
    const int32_t top = LEGEND_H * TYPE;
    const ps_rect area = {0, 0, psi_max(room->w * scale, LEAST_W * TYPE), room->h * scale + top};
    ps_canvas page;
    char note[40] = "the paths agree";
    if (!psi_canvas_init(&page, area, 0x0e101cffU, error)) return false;
    psi_draw_scaled(&page, room, 0, top, scale);
    if (parting->found)
        snprintf(note, sizeof note, "part at frame %lld", (long long)parting->frame);
    ps_draw_text(&page, 4 * TYPE, 2 * TYPE, TYPE, OLD, "old");
    ps_draw_text(&page, 28 * TYPE, 2 * TYPE, TYPE, NEW, "new");
    ps_draw_text(&page, 58 * TYPE, 2 * TYPE, TYPE, BOTH, note);
    const bool ok = psi_save_png(path, &page.image, error);
    free(page.image.rgba);
    return ok;
}

/* A difference in the world itself is about no instance, and then the last to move will do. */
static ps_rect focus_of(const psi_comparer *comparer) {
    const psi_difference *difference = psi_main_difference(comparer);
    const psi_trails *paths = &comparer->new_paths;
    if (comparer->action.w) return comparer->action;
    if (difference->id) return difference->new_box;
    if (difference->label || !paths->count) return difference->old_box;
    return (ps_rect){paths->items[paths->count - 1].x2, paths->items[paths->count - 1].y2, 1, 1};
}

bool psi_save_difference(const psi_comparer *comparer, const char *path, ps_error *error) {
    ps_world_options options = ps_default_world_options();
    options.room = comparer->room;
    options.seed = comparer->scene->seed;
    options.user_data = comparer->scene->user_data;
    ps_world *start = ps_world_create(comparer->scene->assets, &options, error);
    if (!start) return false;
    const ps_rect area =
        psi_crop(ps_room_bounds(start), focus_of(comparer), PSI_CROP_W, PSI_CROP_H);
    ps_canvas canvas = {0};
    const bool ok = psi_backdrop(&canvas, start, area, error) &&
                    draw_paths(&canvas, comparer, error) &&
                    save_with_legend(&canvas.image, &comparer->parting, path, error);
    free(canvas.image.rgba);
    ps_world_destroy(start);
    return ok;
}
