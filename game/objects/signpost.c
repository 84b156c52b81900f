/* Shows a line of text while the hero stands by. */
#include "../game.h"

typedef struct {
    char text[64];
} signpost;

static void signpost_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const signpost *me = ps_vars(self);
    ps_draw_self(world, self, canvas);
    if (!ps_collision(world, ps_area_circle(self->x, self->y, 36), ps_target_type(&dillo_type)))
        return;
    const ps_rect view = ps_canvas_view(canvas);
    ps_rect card = {0, self->y - 52, ps_text_width(me->text) + 12, 16};
    card.x = self->x - card.w / 2;
    if (card.x + card.w > view.x + view.w - 4) card.x = view.x + view.w - 4 - card.w;
    if (card.x < view.x + 4) card.x = view.x + 4;
    ps_draw_shape(canvas, ps_shape_diamond(self->x - 5, card.y + card.h - 5, 10, 10), INK);
    ps_draw_rect(canvas, (ps_rect){card.x - 1, card.y + 1, card.w + 2, card.h - 2}, INK);
    ps_draw_rect(canvas, card, INK);
    ps_draw_text(canvas, card.x + 6, card.y + 4, 1, CREAM, me->text);
}

static const ps_field signpost_fields[] = {
    PS_DEFAULT("depth", 8),
    PS_TEXT(signpost, text),
    PS_END_FIELDS,
};

const ps_type signpost_type = {
    .name = "signpost",
    .vars_size = sizeof(signpost),
    .fields = signpost_fields,
    .sprite = "signpost",
    .draw = signpost_draw,
};
