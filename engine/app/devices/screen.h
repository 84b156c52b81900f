/* The window. It shows two pictures, each enlarged by a whole number: the room, and over it the
 * panels and text. */
#ifndef PSI_APP_DEVICES_SCREEN_H
#define PSI_APP_DEVICES_SCREEN_H

#include "draw/canvas.h"

#include <SDL.h>

#ifdef __EMSCRIPTEN__
#define PSI_IN_BROWSER 1
#else
#define PSI_IN_BROWSER 0
#endif

/* The menu alone fits in these. */
enum { PSI_MENU_W = 480, PSI_MENU_H = 270 };
/* Other panels and text are laid out for at least this many of their own pixels. */
enum { PSI_LEAST_W = 640, PSI_LEAST_H = 360 };
enum { PSI_BORDER = 0x11131f }; /* the colour round a room that does not fill the window */

typedef struct {
    ps_canvas canvas;
    SDL_Texture *texture;
} psi_surface;

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    int32_t w, h; /* in the display's own pixels */
    psi_surface room, panels;
} psi_screen;

/* Which part of the room is shown, and where in the window. */
typedef struct {
    ps_rect view;
    int32_t x, y, zoom;
} psi_framing;

/* Opens it at w x h times `scale`, or with 0 as many times as suit the desktop. In a browser it is
 * just that size, and the page enlarges it. Close it either way. */
bool psi_screen_open(psi_screen *screen, const char *title, int32_t w, int32_t h, int32_t scale,
                     ps_error *error);
void psi_screen_close(psi_screen *screen);

/* Takes an image file. It is no matter if that cannot be read. */
void psi_screen_set_icon(psi_screen *screen, const char *path);
bool psi_screen_is_full(const psi_screen *screen);
void psi_screen_toggle_full(psi_screen *screen);

/* From the units of mouse events to the display's pixels. */
SDL_Point psi_screen_point(const psi_screen *screen, int32_t x, int32_t y);

/* Makes a surface transparent and gives it these coordinates. */
bool psi_surface_begin(psi_surface *surface, ps_rect area, ps_error *error);

/* Whether the room leaves no border. */
bool psi_screen_is_covered(const psi_screen *screen, psi_framing framing);

/* The room's pixel under one of the window's. */
SDL_Point psi_point_in_room(psi_framing framing, SDL_Point point);

/* ---- renderer.c and window/browser.c each have their own of these. */

/* The first readies an open window for pictures, and the second undoes that. */
bool psi_screen_attach(psi_screen *screen, ps_error *error);
void psi_screen_detach(psi_screen *screen);

/* Brings w and h up to date. */
void psi_screen_measure(psi_screen *screen);

/* A `panel_scale` of 0 leaves the panels out. */
bool psi_screen_show(psi_screen *screen, psi_framing framing, int32_t panel_scale, ps_error *error);

#endif
