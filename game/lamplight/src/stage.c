/* Each room has a stage, which gives it a backdrop, music and a name; and the shared effects. */
#include "lamplight.h"

void burst(ps_world *world, const ps_instance *source, ps_colour colour, int32_t count) {
    const ps_particles sparks = {.count = count,
                                 .life = 10,
                                 .max_life = 16 + count / 2,
                                 .speed = 0.4,
                                 .max_speed = 1 + count / 14.0,
                                 .direction = 90,
                                 .spread = 220,
                                 .gravity = 0.08,
                                 .drag = 0.03,
                                 .colour = WHITE,
                                 .end_colour = colour,
                                 .size = 2,
                                 .shrink = true,
                                 .depth = -4};
    const ps_rect box = ps_bbox(world, source);
    ps_emit(world, &sparks, (ps_rect){box.x, box.y + box.h / 2, box.w, box.h / 2});
}

void sound_from(ps_world *world, const ps_instance *source, const char *name) {
    const double side = (source->x - ps_view(world).x - VIEW_W / 2.0) / VIEW_W;
    ps_play_sound_with(world, name, ps_in_view(world, source) ? 1 : 0.5, 1, side);
}

void draw_lit(ps_world *world, const ps_instance *self, ps_canvas *canvas, ps_colour light,
              double size) {
    ps_draw_self(world, self, canvas);
    ps_style style = ps_default_style();
    style.xscale = style.yscale =
        size * (1 + 0.03 * ps_dsin(7.0 * (double)(ps_time(world) + self->x)));
    style.tint = light;
    const ps_rect box = ps_bbox(world, self);
    ps_set_flash(canvas, 0);
    ps_set_blend(canvas, PS_BLEND_ADD);
    if (size > 0)
        ps_draw_sprite(canvas, ps_sprite_named(world, "glow"), 0, self->x, box.y + box.h / 3,
                       &style);
    ps_set_blend(canvas, PS_BLEND_NORMAL);
}

void draw_frame(ps_world *world, ps_canvas *canvas, ps_rect box) {
    ps_draw_panel(canvas, ps_sprite_named(world, "panel"), 0, (ps_rect){0}, box, 0xffffffff);
}

void draw_words(ps_canvas *canvas, ps_rect box, int32_t scale, ps_colour colour, const char *text) {
    const ps_text_style style = {
        .scale = scale, .align = PS_ALIGN_CENTRE, .valign = PS_ALIGN_CENTRE};
    ps_draw_text_box(canvas, (ps_rect){box.x + 1, box.y + scale, box.w, box.h}, &style, INK, text);
    ps_draw_text_box(canvas, box, &style, colour, text);
}

typedef struct {
    char backdrop[16], music[16];
} stage;

static void stage_game_start(ps_world *world, ps_instance *self) {
    (void)self;
    if (!ps_count(world, &journey_type)) ps_spawn(world, &journey_type, 0, 0);
    if (!ps_count(world, &menu_type)) ps_spawn(world, &menu_type, 0, 0);
}

static void stage_room_start(ps_world *world, ps_instance *self) {
    ps_fade_music(world, ((stage *)ps_vars(self))->music, 1, 60);
}

static void stage_step(ps_world *world, ps_instance *self) {
    static const ps_particles mote = {.count = 1,
                                      .life = 120,
                                      .max_life = 240,
                                      .speed = 0.05,
                                      .max_speed = 0.2,
                                      .direction = 90,
                                      .spread = 140,
                                      .colour = 0xfbe3aeb0,
                                      .fade = true,
                                      .depth = 4};
    (void)self;
    if (ps_time(world) % 14 == 0) ps_emit(world, &mote, ps_view(world));
}

/* A backdrop's first frame stays put, and its second goes by slowly. A wall goes with the room. */
static void stage_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const ps_sprite_id backdrop = ps_sprite_named(world, ((const stage *)ps_vars(self))->backdrop);
    const bool near_by = backdrop == ps_sprite_named(world, "wall");
    const ps_rect view = ps_canvas_view(canvas);
    for (int32_t frame = 0; frame < 2 - near_by; frame++) {
        const int32_t left = near_by ? 0 : view.x - frame * view.x / 3, top = near_by ? 0 : view.y;
        for (int32_t y = top; y < view.y + view.h; y += VIEW_H)
            for (int32_t x = left - VIEW_W; x < view.x + view.w; x += VIEW_W)
                ps_draw_sprite(canvas, backdrop, frame, x, y, NULL);
    }
    /* A shake shows a little past the room's edges. */
    const ps_rect room = ps_room_bounds(world);
    for (int32_t i = 1; i <= 10; i++)
        ps_draw_outline(canvas, (ps_rect){-i, -i, room.w + 2 * i, room.h + 2 * i}, 0x211b36ff);
}

static void stage_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    if (ps_alarm(self, 0) > 0 && ps_count(world, &hero_type))
        draw_words(canvas, (ps_rect){VIEW_W / 2, 10, 0, 0}, 1, MIST,
                   translate(world, ps_room_name(world)));
}

const ps_type stage_type = {
    .name = "stage",
    .vars_size = sizeof(stage),
    .fields = FIELDS(PS_DEFAULT("depth", 1000), PS_DEFAULT("alarm0", 150), PS_TEXT(stage, backdrop),
                     PS_TEXT(stage, music)),
    .game_start = stage_game_start,
    .room_start = stage_room_start,
    .step = stage_step,
    .draw = stage_draw,
    .draw_gui = stage_draw_gui,
};
