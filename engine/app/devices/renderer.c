/* Shows a screen's pictures through SDL's renderer. In a browser the page shows them. */
#include "app/devices/screen.h"

static bool cannot_draw(ps_error *error) {
    return PSI_FAIL(error, PS_ERROR_USAGE, "cannot draw in the window: %s", SDL_GetError());
}

bool psi_screen_attach(psi_screen *screen, ps_error *error) {
    screen->renderer = SDL_CreateRenderer(screen->window, -1, SDL_RENDERER_PRESENTVSYNC);
    return screen->renderer || cannot_draw(error);
}

/* Its textures go with it. */
void psi_screen_detach(psi_screen *screen) {
    if (screen->renderer) SDL_DestroyRenderer(screen->renderer);
}

void psi_screen_measure(psi_screen *screen) {
    int w = 1, h = 1;
    SDL_GetRendererOutputSize(screen->renderer, &w, &h);
    screen->w = psi_max(w, 1);
    screen->h = psi_max(h, 1);
}

static bool show_surface(SDL_Renderer *renderer, psi_surface *surface, SDL_Point at, int32_t scale,
                         SDL_BlendMode blend) {
    const psi_image *image = &surface->canvas.image;
    int w = 0, h = 0;
    if (surface->texture) SDL_QueryTexture(surface->texture, NULL, NULL, &w, &h);
    if (w != image->w || h != image->h) {
        if (surface->texture) SDL_DestroyTexture(surface->texture);
        surface->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STREAMING, image->w, image->h);
        if (!surface->texture) return false;
        SDL_SetTextureBlendMode(surface->texture, blend);
    }
    SDL_UpdateTexture(surface->texture, NULL, image->rgba, image->w * 4);
    SDL_RenderCopy(renderer, surface->texture, NULL,
                   &(SDL_Rect){at.x, at.y, image->w * scale, image->h * scale});
    return true;
}

bool psi_screen_show(psi_screen *screen, psi_framing framing, int32_t panel_scale,
                     ps_error *error) {
    SDL_Renderer *renderer = screen->renderer;
    SDL_SetRenderDrawColor(renderer, PSI_BORDER >> 16, PSI_BORDER >> 8 & 255, PSI_BORDER & 255,
                           255);
    if (!psi_screen_is_covered(screen, framing)) SDL_RenderClear(renderer);
    if (!show_surface(renderer, &screen->room, (SDL_Point){framing.x, framing.y}, framing.zoom,
                      SDL_BLENDMODE_NONE) ||
        (panel_scale && !show_surface(renderer, &screen->panels, (SDL_Point){0, 0}, panel_scale,
                                      SDL_BLENDMODE_BLEND)))
        return cannot_draw(error);
    SDL_RenderPresent(renderer);
    return true;
}
