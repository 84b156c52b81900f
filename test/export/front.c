/* A game for two with its own pause menu, in French. test_front.py exports it. */
#include <pixelstep/pixelstep.h>

#include <string.h>

#ifndef RESOURCES /* the project that it is copied into defines it */
#define RESOURCES "res"
#endif

static void menu_step(ps_world *world, ps_instance *self) {
    (void)self;
    if (ps_seat_pressed(world, PS_ANY_SEAT, "pause")) ps_pause(world, !ps_is_paused(world));
    if (ps_seat_pressed(world, 2, "jump")) ps_rumble(world, 2, 0.5, 6);
    if (!ps_is_paused(world)) return;
    if (ps_pressed(world, "jump")) ps_rebind(world, 1, "up");
    if (ps_pressed(world, "down")) ps_open_menu(world);
    if (ps_pressed(world, "left")) ps_set_full_screen(world, !ps_is_full_screen(world));
    if (ps_pressed(world, "right")) ps_quit(world);
}

/* The first pixel tells the test what the game knows. */
static void menu_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)self;
    const ps_label up = ps_binding_name(world, 1, "up", PS_KEYBOARD);
    const uint32_t facts = ps_is_paused(world) + 2U * ps_is_rebinding(world) +
                           4U * ps_can_quit(world) + 8U * ps_is_full_screen(world);
    ps_draw_rect(canvas, (ps_rect){0, 0, 4, 4},
                 facts << 24 | (uint32_t)(uint8_t)*up.text << 16 | 255);
    if (ps_is_paused(world)) ps_draw_text(canvas, 16, 16, 2, 0xffffffff, up.text);
}

static const ps_type menu_type = {
    .name = "menu", .runs_paused = true, .step = menu_step, .draw_gui = menu_draw};

static const char *translate(ps_world *world, const char *english) {
    (void)world;
    return strcmp(english, "jump") == 0          ? "<b>saut"
           : strcmp(english, "Full screen") == 0 ? "Plein écran"
                                                 : NULL;
}

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "Duo",
        .resources = RESOURCES,
        .types = (const ps_type *const[]){&menu_type, NULL},
        .rooms = (const ps_named_file[]){{"yard", "yard.scene"}, {NULL, NULL}},
        .bindings = (const ps_binding[]){{"pause", "Escape, pad:start"}, {NULL, NULL}},
        .seats = 2,
        .translate = translate,
    };
    return ps_main(argc, argv, &game);
}
