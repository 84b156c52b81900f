#include "app/devices/screen.h"
#include "level/images.h"

static bool sdl_failed(const char *what, ps_error *error) {
    return PSI_FAIL(error, PS_ERROR_USAGE, "cannot %s: %s", what, SDL_GetError());
}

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
    if (!screen->window) return sdl_failed("open a window", error);
    screen->renderer =
        SDL_CreateRenderer(screen->window, -1, PSI_IN_BROWSER ? 0 : SDL_RENDERER_PRESENTVSYNC);
    if (!screen->renderer) return sdl_failed("draw in the window", error);

    SDL_StopTextInput();
    psi_screen_measure(screen);
    return true;
}

static void free_surface(psi_surface *surface) {
    if (surface->texture) SDL_DestroyTexture(surface->texture);
    free(surface->canvas.image.rgba);
    *surface = (psi_surface){0};
}

void psi_screen_close(psi_screen *screen) {
    free_surface(&screen->room);
    free_surface(&screen->panels);
    if (screen->renderer) SDL_DestroyRenderer(screen->renderer);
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

void psi_screen_measure(psi_screen *screen) {
    int w = 1, h = 1;
    SDL_GetRendererOutputSize(screen->renderer, &w, &h);
    screen->w = psi_max(w, 1);
    screen->h = psi_max(h, 1);
}

SDL_Point psi_screen_point(const psi_screen *screen, int32_t x, int32_t y) {
    int w = 1, h = 1;
    SDL_GetWindowSize(screen->window, &w, &h);
    return (SDL_Point){x * screen->w / psi_max(w, 1), y * screen->h / psi_max(h, 1)};
}

bool psi_surface_begin(psi_screen *screen, psi_surface *surface, ps_rect area, ps_error *error) {
    psi_image *image = &surface->canvas.image;
    if (!surface->texture || image->w != area.w || image->h != area.h) {
        free_surface(surface);
        if (!psi_image_init(image, area.w, area.h, error)) return false;
        /* A page has no GPU to convert pixels, and its own format is the same but for alpha. */
        const Uint32 format = PSI_IN_BROWSER && surface == &screen->room ? SDL_PIXELFORMAT_BGR888
                                                                         : SDL_PIXELFORMAT_RGBA32;
        surface->texture = SDL_CreateTexture(screen->renderer, format, SDL_TEXTUREACCESS_STREAMING,
                                             area.w, area.h);
        if (!surface->texture) return sdl_failed("draw in the window", error);
        SDL_SetTextureBlendMode(surface->texture, surface == &screen->panels ? SDL_BLENDMODE_BLEND
                                                                             : SDL_BLENDMODE_NONE);
    }
    memset(image->rgba, 0, (size_t)area.w * (size_t)area.h * 4);
    surface->canvas.x = area.x;
    surface->canvas.y = area.y;
    return true;
}

static void show_surface(psi_screen *screen, const psi_surface *surface, int32_t x, int32_t y,
                         int32_t scale) {
    const psi_image *image = &surface->canvas.image;
    SDL_UpdateTexture(surface->texture, NULL, image->rgba, image->w * 4);
    SDL_RenderCopy(screen->renderer, surface->texture, NULL,
                   &(SDL_Rect){x, y, image->w * scale, image->h * scale});
}

void psi_screen_show(psi_screen *screen, psi_framing framing, int32_t panel_scale) {
    SDL_SetRenderDrawColor(screen->renderer, 0x11, 0x13, 0x1f, 255);
    const psi_image *room = &screen->room.canvas.image;
    const bool covered = framing.x <= 0 && framing.x + room->w * framing.zoom >= screen->w &&
                         framing.y <= 0 && framing.y + room->h * framing.zoom >= screen->h;
    if (!covered) SDL_RenderClear(screen->renderer);
    show_surface(screen, &screen->room, framing.x, framing.y, framing.zoom);
    if (panel_scale) show_surface(screen, &screen->panels, 0, 0, panel_scale);
    SDL_RenderPresent(screen->renderer);
}

SDL_Point psi_point_in_room(psi_framing framing, SDL_Point point) {
    return (SDL_Point){framing.view.x + psi_floor((double)(point.x - framing.x) / framing.zoom),
                       framing.view.y + psi_floor((double)(point.y - framing.y) / framing.zoom)};
}
