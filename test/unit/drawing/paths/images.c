/* One sprite, image, panel or rectangle, in any style. */
#include "cases.h"

static ps_rect any_part(const psi_image *image) {
    ps_rect part;
    part.w = between(1, one_in(3) ? image->w : 34);
    part.h = between(1, one_in(5) ? image->h : 20);
    part.x = one_in(4) ? image->w - part.w : one_in(4) ? 0 : between(0, image->w - part.w);
    part.y = one_in(4) ? image->h - part.h : one_in(4) ? 0 : between(0, image->h - part.h);
    return part;
}

/* Round scales and angles put pixels' centres on the edges of the image's, where rounding shows. */
static double any_scale(void) {
    static const double round[] = {1, 1, 1, 2, 3, 0.5, 1.5, 0.25, 1.0 / 3, 0.1, 10, 1e-9, 5000};
    const double size =
        one_in(5) ? between(1, 4000) / 1000.0 : round[between(0, (int32_t)PSI_COUNT(round) - 1)];
    return one_in(3) ? -size : size;
}

static double any_angle(void) {
    if (one_in(2)) return 0;
    if (one_in(10)) return between(-100, 100) * 1e-5;
    return one_in(2) ? 15 * between(-24, 24) : between(-400000, 400000) / 1000.0;
}

typedef enum { SPRITE, IMAGE, PANEL, RECT } drawing_kind;

typedef struct {
    drawing_kind kind;
    psi_cutout cutout;
    ps_rect box;
    ps_style style;
    ps_vec fraction;
} drawing;

static drawing any_drawing(const psi_image *sheet, ps_rect view) {
    drawing it = {.cutout = {.image = sheet, .part = any_part(sheet)}, .style = {1, 1, 0, 0}};
    it.kind = one_in(5) ? (drawing_kind)between(PANEL, RECT) : (drawing_kind)between(SPRITE, IMAGE);
    it.cutout.origin_x = between(-4, it.cutout.part.w + 4);
    it.cutout.origin_y = between(-4, it.cutout.part.h + 4);
    it.box.x = view.x + between(-12, view.w + 4);
    it.box.y = view.y + between(-8, view.h + 2);
    it.box.w = between(0, MOST_W);
    it.box.h = between(0, 30);
    it.style.tint = one_in(2) ? UINT32_MAX : one_in(4) ? any_colour() | ~255U : any_colour();
    if (view.w > MOST_W * 3 / 4 && one_in(2)) { /* long rows have loops of their own */
        it.cutout = (psi_cutout){sheet, {3, it.cutout.part.y, MOST_W, it.cutout.part.h}, 0, 0};
        it.box = (ps_rect){view.x - 2, it.box.y, MOST_W, it.box.h};
        if (one_in(2)) return it;
    }
    if (one_in(3)) {
        it.style.xscale = one_in(2) ? -1 : 1;
        it.style.yscale = one_in(3) ? -1 : 1;
        return it;
    }
    it.style.xscale = any_scale();
    it.style.yscale = one_in(2) ? it.style.xscale : any_scale();
    it.style.angle = any_angle();
    it.fraction.x = one_in(2) ? 0 : between(0, 9) / 10.0;
    it.fraction.y = one_in(2) ? 0 : between(0, 3) / 4.0;
    return it;
}

static void draw(ps_canvas *canvas, const void *what) {
    const drawing *it = what;
    const psi_cutout *from = &it->cutout;
    const ps_style style = it->style;
    const psi_affine scaled = {.ux = style.xscale, .vy = style.yscale};
    const psi_affine place =
        psi_affine_then(psi_affine_then(scaled, psi_affine_turn(style.angle)),
                        psi_affine_at(it->box.x + it->fraction.x, it->box.y + it->fraction.y));
    if (it->kind == SPRITE) psi_draw_cutout(canvas, from, it->box.x, it->box.y, style);
    if (it->kind == IMAGE) psi_draw_image(canvas, from->image, from->part, place, style.tint);
    if (it->kind == RECT) ps_draw_rect(canvas, it->box, style.tint);
    if (it->kind == PANEL)
        psi_draw_nine_slice(canvas, from->image, from->part, (ps_rect){0}, it->box, style.tint);
}

void try_image(const psi_image *sheet) {
    const ps_canvas canvas = any_canvas();
    const drawing it = any_drawing(sheet, ps_canvas_view(&canvas));
    compare_paths(canvas, it.kind == IMAGE && one_in(3), draw, &it);
}
