/* A room's mood: its music, what drifts through its air, and its name as it opens. */
#include "../game.h"

typedef enum { STILL, PETALS, MOTES, SNOW } weather;

typedef struct {
    char title[NAME_SIZE], music[NAME_SIZE];
    weather weather;
} stage;

enum { TITLE_FRAMES = 170 };

static const struct {
    int32_t count;
    ps_vec wind;
    ps_colour colour;
} airs[] = {
    [PETALS] = {10, {0.5, 0.25}, LIME},
    [MOTES] = {18, {0.05, -0.12}, FAINT(MINT, 170)},
    [SNOW] = {56, {-0.3, 0.5}, WHITE},
};

static void stage_room_start(ps_world *world, ps_instance *self) {
    const stage *me = ps_vars(self);
    ps_play_music(world, *me->music ? me->music : NULL);
    ps_set_alarm(world, self, 0, TITLE_FRAMES);
}

/* The first place from `start` on that is a whole number of `period`s from `at`. */
static int32_t wrap(int32_t at, int32_t start, int32_t period) {
    return start + ((at - start) % period + period) % period;
}

static void stage_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const stage *me = ps_vars(self);
    const ps_rect view = ps_canvas_view(canvas);
    const ps_vec wind = airs[me->weather].wind;
    for (int32_t i = 0; i < airs[me->weather].count; i++) {
        const int32_t size = 1 + (i % 3 == 0);
        const double time = (double)ps_frame(world) * (size + scatter(i, 50) / 100.0) / 1.5;
        const int32_t x =
            scatter(2 * i, VIEW_W) + ps_round(wind.x * time) + sway(world, 5, 2, 47 * i);
        const int32_t y = scatter(2 * i + 1, VIEW_H) + ps_round(wind.y * time);
        for (int32_t v = wrap(y, view.y, VIEW_H); v < view.y + view.h; v += VIEW_H)
            for (int32_t u = wrap(x, view.x, VIEW_W); u < view.x + view.w; u += VIEW_W)
                ps_draw_rect(canvas, (ps_rect){u, v, size, size}, airs[me->weather].colour);
    }
}

static void stage_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)world;
    const stage *me = ps_vars(self);
    const int32_t left = ps_alarm(self, 0), rise = left < 30 ? 30 - left : 0;
    if (left > 0)
        paint_centred(canvas, ps_canvas_view(canvas).w / 2, 30 - rise * rise / 12, 2, CREAM,
                      me->title);
}

static const char *const weathers[] = {"still", "petals", "motes", "snow", NULL};

static const ps_field stage_fields[] = {
    PS_DEFAULT("depth", -30),
    PS_TEXT(stage, title),
    PS_TEXT(stage, music),
    PS_CHOICE(stage, weather, STILL, weathers),
    PS_END_FIELDS,
};

const ps_type stage_type = {
    .name = "stage",
    .vars_size = sizeof(stage),
    .fields = stage_fields,
    .room_start = stage_room_start,
    .draw = stage_draw,
    .draw_gui = stage_draw_gui,
};
