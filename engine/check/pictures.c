#include "check/pictures.h"
#include "level/images.h"
#include "os/messages.h"
#include "trace/trace.h"
#include "world/view/view.h"

#include <stdlib.h>

enum { GAP = 4, LEGEND_H = 14, LEAST_W = 72 };

static void name_file(const psi_scene *scene, const ps_world *world, const char *ending,
                      char path[PSI_PATH_SIZE]) {
    char extension[64];
    snprintf(extension, sizeof extension, ".%lld.%s.png", (long long)ps_frame(world), ending);
    psi_swap_extension(scene->path, extension, path);
}

static bool draw(ps_world *world, ps_canvas *canvas, ps_error *error) {
    if (!psi_canvas_init(canvas, ps_shaken_view(world), 0, error)) return false;
    psi_draw_view(canvas, world);
    return psi_world_ok(world, error);
}

static bool differ_at(const psi_image *a, const psi_image *b, int32_t x, int32_t y) {
    const bool in_a = x < a->w && y < a->h, in_b = x < b->w && y < b->h;
    return in_a != in_b || (in_a && memcmp(psi_pixel(a, x, y), psi_pixel(b, x, y), 4) != 0);
}

typedef struct {
    size_t pixels;
    ps_rect box, first;
} difference;

static difference compare(const psi_image *old, const psi_image *new) {
    difference it = {0};
    for (int32_t y = 0; y < psi_max(old->h, new->h); y++) {
        for (int32_t x = 0; x < psi_max(old->w, new->w); x++) {
            if (!differ_at(old, new, x, y)) continue;
            const ps_rect pixel = {x, y, 1, 1};
            if (!it.pixels++) it.box = it.first = pixel;
            it.box = psi_rect_around(it.box, pixel);
        }
    }
    return it;
}

/* Side by side: the old, the new, and the new dimmed with the pixels that differ marked. */
static bool save_difference(const psi_image *old, const psi_image *new, difference found,
                            const char *path, ps_error *error) {
    static const char *const titles[] = {"old", "new", "difference"};
    const bool fits = found.box.w <= PSI_CROP_W && found.box.h <= PSI_CROP_H;
    const ps_rect area = psi_crop((ps_rect){0, 0, psi_max(old->w, new->w), psi_max(old->h, new->h)},
                                  fits ? found.box : found.first, PSI_CROP_W, PSI_CROP_H);
    const int32_t step = psi_max(area.w, LEAST_W) + GAP;
    ps_canvas page;
    if (!psi_canvas_init(&page, (ps_rect){0, 0, 3 * step - GAP, LEGEND_H + area.h}, 0x0e101cffU,
                         error))
        return false;
    for (int32_t i = 0; i < 3; i++) {
        const psi_image *image = i ? new : old;
        const ps_rect part = psi_rect_clip(area, (ps_rect){0, 0, image->w, image->h});
        ps_draw_text(&page, i * step + 2, 3, 1, 0xc8ccdcffU, titles[i]);
        if (part.w)
            psi_draw_cutout(&page, &(psi_cutout){image, part, 0, 0}, i * step, LEGEND_H,
                            ps_default_style());
    }
    for (int32_t y = 0; y < area.h; y++)
        for (int32_t x = 0; x < area.w; x++)
            psi_blend(psi_pixel(&page.image, 2 * step + x, LEGEND_H + y),
                      differ_at(old, new, area.x + x, area.y + y) ? 0xff5a6effU : 0x0e101cc0U);
    const bool ok = psi_save_png(path, &page.image, error);
    free(page.image.rgba);
    return ok;
}

bool psi_record_picture(const psi_scene *scene, ps_world *world, FILE *messages, ps_error *error) {
    char path[PSI_PATH_SIZE];
    name_file(scene, world, "diff", path);
    psi_remove_file(path);
    name_file(scene, world, "golden", path);
    ps_canvas view = {0};
    psi_image old = {0};
    ps_error unread;
    const bool is_new = !psi_name_is_taken(path);
    bool ok = draw(world, &view, error);
    if (ok &&
        (is_new || !psi_load_image(path, &old, &unread) || compare(&old, &view.image).pixels)) {
        ok = psi_save_png(path, &view.image, error);
        if (ok) psi_print_message(messages, path, 0, is_new ? "recorded" : "updated");
    }
    free(view.image.rgba);
    free(old.rgba);
    return ok;
}

bool psi_compare_picture(const psi_scene *scene, const psi_picture *picture, ps_world *world,
                         FILE *messages, psi_picture_verdict *verdict, ps_error *error) {
    const psi_statement *statement = &scene->source.statements.items[picture->statement];
    char path[PSI_PATH_SIZE], diff[PSI_PATH_SIZE];
    name_file(scene, world, "golden", path);
    name_file(scene, world, "diff", diff);
    *verdict = (psi_picture_verdict){.missing = !psi_name_is_taken(path)};
    if (verdict->missing) {
        psi_say(messages, statement->file, statement->line,
                "frame %d: there is no picture to compare with; --update keeps one as %s",
                picture->frame, path);
        return true;
    }
    ps_canvas view = {0};
    psi_image old = {0};
    const bool ok = draw(world, &view, error) && psi_load_image(path, &old, error);
    const difference found = ok ? compare(&old, &view.image) : (difference){0};
    verdict->same = !found.pixels;
    if (verdict->same) {
        psi_remove_file(diff);
    } else {
        ps_error unsaved;
        psi_say(messages, statement->file, statement->line,
                "frame %d: the picture differs from %s in %zu pixel%s, within %d,%d,%d,%d",
                picture->frame, path, found.pixels, found.pixels == 1 ? "" : "s", found.box.x,
                found.box.y, found.box.w, found.box.h);
        if (save_difference(&old, &view.image, found, diff, &unsaved)) {
            psi_say(messages, diff, 0,
                    "shows the old and new pictures; --update accepts the change");
            memcpy(verdict->diff, diff, sizeof diff);
        } else {
            psi_say(messages, diff, 0, "no picture: %s", unsaved.cause);
        }
    }
    free(view.image.rgba);
    free(old.rgba);
    return ok;
}
