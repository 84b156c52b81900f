/* Lamplight: two candles climb a dark lighthouse. Each object in res/world.ldtk becomes an instance
 * of the type with its name. */
#ifndef LAMPLIGHT_H
#define LAMPLIGHT_H

#include <pixelstep/pixelstep.h>

enum { VIEW_W = 320, VIEW_H = 176, ALL_EMBERS = 12 };

#define INK 0x1a1528ffU
#define MIST 0xb9c6e0ffU
#define WHITE 0xf6f4eeffU
#define GOLD 0xffd24dffU
#define FIRE 0xf79a4affU
#define WATER 0x7cc8f0ffU

#define FIELDS(...) ((const ps_field[]){__VA_ARGS__, PS_END_FIELDS})
#define ON_MEETING(...) ((const ps_collision_event[]){__VA_ARGS__, {NULL, NULL}})

/* One of each of these two lasts from the title to the end. */
extern const ps_type journey_type, menu_type;
extern const ps_type stage_type, hero_type, swipe_type, snuffer_type, gust_type, lamp_type;
extern const ps_type slime_type, moth_type, leak_type, drop_type;
extern const ps_type ember_type, key_type, feather_type, shrine_type, sign_type;
extern const ps_type crate_type, lift_type, door_type, gate_type, plate_type, torch_type;

/* ---- journey.c: what the heroes share, and saving it */

typedef struct {
    int32_t hearts, embers, keys, frames;
    bool feather, together;
    char room[32]; /* with the next two, the last shrine; empty before the first */
    int32_t shrine_x, shrine_y;
} journey;

journey *journey_of(ps_world *world);
int32_t full_hearts(const journey *trip);
bool has_save(const ps_world *world);
void set_out(ps_world *world, bool from_save);
void rest_at(ps_world *world, const ps_instance *shrine);
void lose_heart(ps_world *world);

/* ---- hero.c */

void hurt_hero(ps_world *world, ps_instance *foe, ps_instance *self);

/* ---- stage.c: effects that many objects share */

void burst(ps_world *world, const ps_instance *source, ps_colour colour, int32_t count);
/* Quieter when the source is out of view, and from its side. */
void sound_from(ps_world *world, const ps_instance *source, const char *name);
/* Its sprite, in a pool of light. */
void draw_lit(ps_world *world, const ps_instance *self, ps_canvas *canvas, ps_colour light,
              double size);
void draw_frame(ps_world *world, ps_canvas *canvas, ps_rect box);
/* Centred in the box, with a shadow. */
void draw_words(ps_canvas *canvas, ps_rect box, int32_t scale, ps_colour colour, const char *text);

/* ---- words.c */

bool in_russian(const ps_world *world);
/* A text in the player's language. */
const char *translate(ps_world *world, const char *english);

#endif
