/* A game whose one object writes its text in the font that the environment describes. */
#include <pixelstep/pixelstep.h>

#include <stdlib.h>

typedef struct {
    char text[64];
} label;

static void label_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const label *me = ps_vars(self);
    const ps_text_style style = {.font = ps_font_named(world, "own")};
    ps_draw_text_box(canvas, (ps_rect){self->x, self->y, 0, 0}, &style, 0xffffffffU, me->text);
}

static const ps_type label_type = {
    .name = "label",
    .vars_size = sizeof(label),
    .fields = (const ps_field[]){PS_TEXT(label, text), {0}},
    .draw = label_draw,
};

static int32_t number(const char *name) {
    const char *text = getenv(name);
    return text ? (int32_t)strtol(text, NULL, 10) : 0;
}

int main(int argc, char **argv) {
    const ps_font fonts[] = {{"own", getenv("FONT"), getenv("CHARACTERS"), number("SIZE"),
                              number("SMOOTH"), .cell_w = number("CELL"), .cell_h = number("CELL")},
                             {0}};
    const ps_game game = {.name = "writer",
                          .resources = getenv("FOLDER"),
                          .types = (const ps_type *const[]){&label_type, NULL},
                          .rooms = (const ps_named_file[]){{"page", "page.scene"}, {0}},
                          .fonts = fonts};
    return ps_main(argc, argv, &game);
}
