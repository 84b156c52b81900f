#include "app/devices/screen.h"
#include "level/images.h"

/* SDL falls back on a window that nobody can see, which would look like a hang. */
static bool is_unseen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") &&
           (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

static SDL_Window *open_on_desktop(const char *title, int32_t w, int32_t h, int32_t scale) {
    SDL_Rect desktop = {0, 0, PSI_LEAST_W, PSI_LEAST_H};
    SDL_GetDisplayUsableBounds(0, &desktop);
    if (scale < 1) {
        scale = psi_max(1, psi_min(desktop.w * 15 / 16 / w, desktop.h * 15 / 16 / h));
        w = psi_min(w, desktop.w);
        h = psi_min(h, desktop.h);
    }
    SDL_Window *window = SDL_CreateWindow(
        title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, psi_max(w * scale, PSI_LEAST_W),
        psi_max(h * scale, PSI_LEAST_H), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window) SDL_SetWindowMinimumSize(window, PSI_LEAST_W, PSI_LEAST_H);
    return window;
}

bool psi_screen_open(psi_screen *screen, const char *title, int32_t w, int32_t h, int32_t scale,
                     ps_error *error) {
    *screen = (psi_screen){0};
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2"); /* or Windows blurs the pixels */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_unseen())
        return PSI_FAIL(error, PS_ERROR_USAGE,
                        "there is no display for a window; 'run' and 'render' need none");
    screen->window = PSI_IN_BROWSER ? SDL_CreateWindow(title, 0, 0, w * scale, h * scale, 0)
                                    : open_on_desktop(title, w, h, scale);
    if (!screen->window)
        return PSI_FAIL(error, PS_ERROR_USAGE, "cannot open a window: %s", SDL_GetError());
    if (!psi_screen_attach(screen, error)) return false;

    SDL_StopTextInput();
    psi_screen_measure(screen);
    return true;
}

void psi_screen_close(psi_screen *screen) {
    free(screen->room.canvas.image.rgba);
    free(screen->panels.canvas.image.rgba);
    psi_screen_detach(screen);
    if (screen->window) SDL_DestroyWindow(screen->window);
    SDL_Quit();
}

void psi_screen_set_icon(psi_screen *screen, const char *path) {
    psi_image icon;
    if (!psi_load_image(path, &icon, NULL)) return;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(icon.rgba, icon.w, icon.h, 32,
                                                              icon.w * 4, SDL_PIXELFORMAT_RGBA32);
    if (surface) SDL_SetWindowIcon(screen->window, surface);
    SDL_FreeSurface(surface);
    free(icon.rgba);
}

bool psi_screen_is_full(const psi_screen *screen) {
    return SDL_GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN;
}

void psi_screen_toggle_full(psi_screen *screen) {
    const bool full = psi_screen_is_full(screen);
    SDL_SetWindowFullscreen(screen->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

SDL_Point psi_screen_point(const psi_screen *screen, int32_t x, int32_t y) {
    int w = 1, h = 1;
    SDL_GetWindowSize(screen->window, &w, &h);
    return (SDL_Point){x * screen->w / psi_max(w, 1), y * screen->h / psi_max(h, 1)};
}

bool psi_surface_begin(psi_surface *surface, ps_rect area, ps_error *error) {
    psi_image *image = &surface->canvas.image;
    if (!image->rgba || image->w != area.w || image->h != area.h) {
        free(image->rgba);
        surface->canvas = (ps_canvas){0};
        if (!psi_image_init(image, area.w, area.h, error)) return false;
    }
    memset(image->rgba, 0, (size_t)area.w * (size_t)area.h * 4);
    surface->canvas.x = area.x;
    surface->canvas.y = area.y;
    return true;
}

bool psi_screen_is_covered(const psi_screen *screen, psi_framing framing) {
    const psi_image *room = &screen->room.canvas.image;
    return framing.x <= 0 && framing.x + room->w * framing.zoom >= screen->w && framing.y <= 0 &&
           framing.y + room->h * framing.zoom >= screen->h;
}

SDL_Point psi_point_in_room(psi_framing framing, SDL_Point point) {
    return (SDL_Point){framing.view.x + psi_floor((double)(point.x - framing.x) / framing.zoom),
                       framing.view.y + psi_floor((double)(point.y - framing.y) / framing.zoom)};
}
