/* A floating bridge: the built-in wave, drawn as logs on water. */
#include "../game.h"

enum { THICKNESS = 7 };

/* Out of sight it keeps still, which spares the work of reshaping the ground. */
static void swell_motion(ps_world *world, ps_instance *self) {
    if (dillo_is_near(world, self)) ps_event_inherited(world);
}

static void swell_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    static const ps_colour log[THICKNESS] = {UMBER, CREAM, SAND, TAN, TAN, CLAY, UMBER};
    const ps_terrain *terrain = ps_world_terrain(world);
    const ps_rect view = ps_canvas_view(canvas);
    for (int32_t x = view.x; x < view.x + view.w; x++) {
        if (x < self->x || x >= self->x + self->w) continue;
        int32_t top = self->y;
        while (top < self->y + self->h && !ps_terrain_has(terrain, PS_SOLID, x, top)) top++;
        paint_water(world, canvas, x, top + THICKNESS);
        for (int32_t y = 0; y < THICKNESS; y++)
            ps_draw_rect(canvas, (ps_rect){x, top + y, 1, 1}, x % 8 ? log[y] : UMBER);
    }
}

static const ps_field swell_fields[] = {
    PS_DEFAULT("thickness", THICKNESS),
    PS_DEFAULT("depth", 10),
    PS_END_FIELDS,
};

const ps_type swell_type = {
    .name = "swell",
    .parent = &ps_wave_type,
    .fields = swell_fields,
    .motion = swell_motion,
    .draw = swell_draw,
};
