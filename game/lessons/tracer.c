/* Paints the instance named by `of` in a colour, and marks where it has been. A tracer with a mask
 * of its own draws that as the instance's picture, in the middle of the instance's true mask. */
#include "lessons.h"

enum { MOST_MARKS = 256 };

typedef enum { NO_MARKS, DOTS, BOXES } mark_style;

static const char *const style_names[] = {"none", "dots", "boxes", NULL};
static const char *const colour_names[] = {"red", "blue", "yellow", "white", NULL};
static const ps_colour colours[] = {0xff7a85ffU, 0x6cc4ffffU, 0xffd866ffU, 0xf0f2ffffU};

typedef struct {
    char of[64];
    int32_t colour;
    mark_style marks;
    uint32_t count; /* of all marks so far; the oldest are written over */
    ps_rect places[MOST_MARKS];
} tracer;

static ps_colour faded(ps_colour colour, uint8_t alpha) { return (colour & ~255U) | alpha; }

static void tracer_begin_step(ps_world *world, ps_instance *self) {
    tracer *me = ps_vars(self);
    const ps_instance *subject = ps_find(world, me->of);
    if (!subject) return;
    const ps_rect box = ps_bbox(world, subject), last = me->places[(me->count - 1) % MOST_MARKS];
    if (!me->count || box.x != last.x || box.y != last.y)
        me->places[me->count++ % MOST_MARKS] = box;
}

static void draw_marks(ps_canvas *canvas, const tracer *me, ps_colour colour) {
    for (uint32_t i = 0; i < me->count && i < MOST_MARKS; i++) {
        const ps_rect box = me->places[i];
        if (me->marks == BOXES) ps_draw_outline(canvas, box, faded(colour, 110));
        if (me->marks == DOTS)
            ps_draw_rect(canvas, (ps_rect){box.x + box.w / 2, box.y + box.h / 2, 1, 1},
                         faded(colour, 170));
    }
}

static void draw_cross(ps_canvas *canvas, ps_rect box) {
    const int32_t right = box.x + box.w - 1, bottom = box.y + box.h - 1;
    ps_draw_line(canvas, box.x, box.y, right, bottom, 0x1b1f33ffU);
    ps_draw_line(canvas, box.x, bottom, right, box.y, 0x1b1f33ffU);
}

static void tracer_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const tracer *me = ps_vars(self);
    const ps_colour colour = colours[(uint32_t)me->colour % (sizeof colours / sizeof *colours)];
    draw_marks(canvas, me, colour);
    const ps_instance *subject = ps_find(world, me->of);
    if (!subject) return;
    ps_draw_shape(canvas, ps_shape_mask(ps_instance_mask(world, subject), subject->x, subject->y),
                  faded(colour, self->mask ? 70 : 255));
    const int32_t x = subject->x + (ps_bbox(world, subject).w - ps_bbox(world, self).w) / 2;
    if (self->mask)
        ps_draw_shape(canvas, ps_shape_mask(ps_instance_mask(world, self), x, subject->y), colour);
    if (subject->crushed) draw_cross(canvas, ps_bbox(world, subject));
}

static const ps_field tracer_fields[] = {
    PS_DEFAULT("x", -1000), /* out of sight, where its own mask is in nobody's way */
    PS_DEFAULT("depth", -1),
    PS_TEXT(tracer, of),
    PS_CHOICE(tracer, colour, 0, colour_names),
    PS_CHOICE(tracer, marks, NO_MARKS, style_names),
    PS_END_FIELDS,
};

const ps_type tracer_type = {
    .name = "tracer",
    .vars_size = sizeof(tracer),
    .fields = tracer_fields,
    .begin_step = tracer_begin_step,
    .draw = tracer_draw,
};
