/* A small game with faults planted in it, for the tools to find. */
#include <pixelstep/pixelstep.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum {
    NONE,
    COUNTS_IN_GLOBAL,
    LATCHES_IN_GLOBAL,
    MOVES_IN_DRAW,
    ROLLS_IN_DRAW,
    DRAW_SETS_GLOBAL,
    CRASHES,
    CRASHES_IN_CREATE,
    OVERFLOWS,
    EXITS,
    HANGS,
    CHATTERS,
    LOSES_COUNT
} fault;

static const char *const faults[] = {"none",
                                     "counts_in_global",
                                     "latches_in_global",
                                     "moves_in_draw",
                                     "rolls_in_draw",
                                     "draw_sets_global",
                                     "crashes",
                                     "crashes_in_create",
                                     "overflows",
                                     "exits",
                                     "hangs",
                                     "chatters",
                                     "loses_count",
                                     NULL};

typedef struct {
    fault fault;
    int32_t when; /* the frame in which it strikes */
    double score;
    bool gambles;
    char note[16];
    ps_id pet;
} gremlin;

static int32_t steps_taken;
static bool has_key, was_drawn;

static const ps_type pet_type = {.name = "pet", .parent = &ps_body_type};

static int32_t descend(const volatile int32_t *above) {
    const volatile int32_t depth = *above + 1;
    return depth < 0 ? 0 : descend(&depth) + depth;
}

static void strike(ps_world *world, gremlin *me) {
    const volatile bool always = true;
    if (me->fault == LATCHES_IN_GLOBAL) has_key = true;
    if (me->fault == CRASHES) raise(SIGSEGV);
    if (me->fault == OVERFLOWS) me->score = descend(&me->when);
    if (me->fault == EXITS) exit(0);
    if (me->fault == LOSES_COUNT) me->score = NAN;
    if (me->fault == NONE && me->gambles) me->pet = ps_spawn(world, &pet_type, -40, 0)->id;
    for (int32_t i = 0; me->fault == CHATTERS && i < 2000; i++) printf("%1000d", i);
    while (me->fault == HANGS && always) continue;
}

static void gremlin_create(ps_world *world, ps_instance *self) {
    const gremlin *me = ps_vars(self);
    (void)world;
    has_key = false;
    if (me->fault == CRASHES_IN_CREATE) abort();
}

static void gremlin_step(ps_world *world, ps_instance *self) {
    gremlin *me = ps_vars(self);
    if (ps_frame(world) == me->when) strike(world, me);
    if (ps_frame(world) == me->when + 3) ps_destroy(world, ps_get(world, me->pet));
    if (me->fault == COUNTS_IN_GLOBAL && ++steps_taken % 4 == 0) me->score++;
    if (has_key || was_drawn) self->x++;
    if (me->gambles) me->score += ps_random_int(world, 1, 6);
    if (ps_pressed(world, "leave")) ps_room_goto(world, "cellar");
}

static void gremlin_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const gremlin *me = ps_vars(self);
    ps_draw_rect(canvas, (ps_rect){self->x, self->y, 2, 2}, 0x00ff00ffU);
    if (ps_frame(world) != me->when) return;
    if (me->fault == MOVES_IN_DRAW) ((ps_instance *)self)->cy += 0.25;
    if (me->fault == ROLLS_IN_DRAW) ps_random(world);
    if (me->fault == DRAW_SETS_GLOBAL) was_drawn = true;
}

static const ps_field gremlin_fields[] = {
    PS_CHOICE(gremlin, fault, NONE, faults),
    PS_INT(gremlin, when, 5),
    PS_NUMBER(gremlin, score, 0),
    PS_BOOL(gremlin, gambles, false),
    PS_TEXT(gremlin, note),
    PS_ID(gremlin, pet),
    PS_END_FIELDS,
};

static const ps_type gremlin_type = {
    .name = "gremlin",
    .vars_size = sizeof(gremlin),
    .fields = gremlin_fields,
    .create = gremlin_create,
    .step = gremlin_step,
    .draw = gremlin_draw,
};

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "faulty",
        .version = "2.5",
        .resources = RESOURCES,
        .types = (const ps_type *const[]){&gremlin_type, &pet_type, NULL},
        .rooms = (const ps_named_file[]){{"hall", "hall.scene"}, {"cellar", "cellar.scene"}, {0}},
        .bindings = (const ps_binding[]){{"leave", "L"}, {0}},
    };
    return ps_main(argc, argv, &game);
}
