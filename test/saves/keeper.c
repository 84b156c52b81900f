/* A game of one type. Jump saves another coin, Up erases them, and Left turns the music
 * down. In frame `at` it asks for `sound`, `loop` and `music`; it asks for `drawn` when it draws.
 */
#include <pixelstep/pixelstep.h>

typedef struct {
    int32_t at, coins, fade;
    bool counts_runs, ticks, fails;
    char sound[16], loop[16], music[16], drawn[16];
} keeper;

static void add_one(ps_world *world, const char *name) {
    ps_save_number(world, name, ps_saved_number(world, name, 0) + 1);
}

static void keeper_create(ps_world *world, ps_instance *self) {
    keeper *me = ps_vars(self);
    me->coins = ps_round(ps_saved_number(world, "coins", 0));
    if (me->counts_runs) add_one(world, "runs");
}

static void keeper_step(ps_world *world, ps_instance *self) {
    const keeper *me = ps_vars(self);
    if (me->ticks) add_one(world, "time");
    if (ps_pressed(world, "jump")) add_one(world, "coins");
    if (ps_pressed(world, "up")) ps_save_erase(world, "coins");
    if (ps_pressed(world, "left")) ps_change_volume(world, PS_MUSIC_BUS, -0.1);
    if (ps_frame(world) != me->at) return;
    if (me->fails) ps_fail(world, "as asked");
    if (*me->sound) ps_play_sound(world, me->sound);
    if (*me->loop) ps_loop_sound(world, self, me->loop, 1, 1, 0);
    if (*me->music) ps_fade_music(world, me->music, 1, me->fade);
}

static void keeper_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const keeper *me = ps_vars(self);
    if (*me->drawn) ps_play_sound(world, me->drawn);
    ps_draw_rect(canvas, (ps_rect){0, 0, ps_round(10 * ps_volume(world, PS_MUSIC_BUS)), 1},
                 0xffffffff);
}

static const ps_field keeper_fields[] = {
    PS_INT(keeper, at, 1),
    PS_INT(keeper, coins, 0),
    PS_INT(keeper, fade, 0),
    PS_BOOL(keeper, counts_runs, false),
    PS_BOOL(keeper, ticks, false),
    PS_BOOL(keeper, fails, false),
    PS_TEXT(keeper, sound),
    PS_TEXT(keeper, loop),
    PS_TEXT(keeper, music),
    PS_TEXT(keeper, drawn),
    PS_END_FIELDS,
};

static const ps_type keeper_type = {
    .name = "keeper",
    .vars_size = sizeof(keeper),
    .fields = keeper_fields,
    .create = keeper_create,
    .step = keeper_step,
    .draw = keeper_draw,
};

ps_game test_game = {
    .name = "keeper",
    .types = (const ps_type *const[]){&keeper_type, NULL},
    .rooms = (const ps_named_file[]){{"cellar", "cellar.scene"}, {NULL, NULL}},
    .sounds =
        (const ps_named_file[]){
            {"tone", "tone.wav"}, {"high", "high.wav"}, {"low", "low.wav"}, {NULL, NULL}},
};
