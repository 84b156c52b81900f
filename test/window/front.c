/* An object that uses the window as a game's own menu would. */
#include "driver.h"
#include "pixelstep/pixelstep.h"

typedef enum { NOTHING, QUIT, FULL, WINDOWED, MENU, REBIND, PAD, RESET, RUMBLE, NAME } request;
static const char *const requests[] = {"nothing", "quit",  "full",   "windowed", "menu", "rebind",
                                       "pad",     "reset", "rumble", "name",     NULL};

typedef struct {
    request ask;
    int32_t pads, waited, presses;
    bool full, stutters, quits_in_draw;
} front;

ps_label drawn_names[3];

static void make_request(ps_world *world, ps_instance *self) {
    front *me = ps_vars(self);
    switch (me->ask) {
    case NOTHING: break;
    case QUIT: ps_quit(world); break;
    case FULL:
    case WINDOWED: ps_set_full_screen(world, me->ask == FULL); break;
    case MENU: ps_open_menu(world); break;
    case REBIND: ps_rebind(world, 1, "jump"); break;
    case PAD: ps_rebind(world, 2, NULL); break;
    case RESET: ps_reset_bindings(world); break;
    case RUMBLE: ps_rumble(world, 2, 0.5, 30); break;
    case NAME: ps_binding_name(world, 1, "jump", PS_KEYBOARD); break;
    }
    me->ask = NOTHING;
}

static void front_step(ps_world *world, ps_instance *self) {
    front *me = ps_vars(self);
    make_request(world, self);
    me->presses += ps_seat_pressed(world, 1, "jump") + ps_seat_pressed(world, 2, "jump");
    if (me->stutters && ps_random_int(world, 0, 3) == 0) ps_hit_stop(world, 4);
    if (me->stutters && ps_random_int(world, 0, 1)) return;
    me->pads = ps_seat_has_pad(world, 1) + ps_seat_has_pad(world, 2);
    me->waited += ps_is_rebinding(world);
    me->full = ps_is_full_screen(world);
}

static void front_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)canvas;
    if (((const front *)ps_vars(self))->quits_in_draw) ps_quit(world);
    ps_seat_axis(world, 2, "left", "right");
    for (ps_device device = PS_LAST_USED; device <= PS_PAD; device++)
        drawn_names[device] = ps_binding_name(world, 1, "jump", device);
}

static const ps_field front_fields[] = {
    PS_CHOICE(front, ask, NOTHING, requests),
    PS_INT(front, pads, 0),
    PS_INT(front, waited, 0),
    PS_INT(front, presses, 0),
    PS_BOOL(front, full, false),
    PS_BOOL(front, stutters, false),
    PS_BOOL(front, quits_in_draw, false),
    PS_END_FIELDS,
};

const ps_type front_type = {.name = "front",
                            .vars_size = sizeof(front),
                            .fields = front_fields,
                            .create = make_request,
                            .step = front_step,
                            .draw_gui = front_draw};
