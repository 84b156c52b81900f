#include "level/aseprite/document.h"
#include "level/images.h"
#include "os/pack.h"

#include <stdlib.h>

enum { KEY_SIZE = 48 };

/* An export links no zlib, so its pack has the flattened frames as a PNG file, under this path. */
static const char *key_of(const psi_image_request *request, int32_t count, char key[KEY_SIZE]) {
    uint64_t hash = 0;
    for (size_t i = 0; i < request->size; i++) hash = psi_mix(hash, request->bytes[i]);
    snprintf(key, KEY_SIZE, "(flattened)/%016llx/%d", (unsigned long long)hash, count);
    return key;
}

#ifdef PSI_HAS_ZLIB
static bool add_to_pack(const psi_image_request *request, int32_t count, const psi_image *sheet) {
    size_t size = 0;
    uint8_t *png = psi_encode_png(sheet, &size, request->error);
    if (!png) return false;
    char key[KEY_SIZE];
    request->options->inflated_(request->options->context, key_of(request, count, key), png, size);
    free(png);
    return true;
}

static bool frames_of(const psi_ase_document *document, int32_t count, psi_image *sheet) {
    const ps_level_options *options = document->request->options;
    return psi_ase_flatten(document, count, sheet) &&
           (!options || !options->inflated_ || add_to_pack(document->request, count, sheet));
}
#else
static bool frames_of(const psi_ase_document *document, int32_t count, psi_image *sheet) {
    const psi_image_request *request = document->request;
    char key[KEY_SIZE];
    if (!psi_packed(key_of(request, count, key), NULL))
        return PSI_FAIL(request->error, PS_ERROR_INPUT,
                        "this build has no zlib, so it reads only the Aseprite files that were "
                        "exported with it");
    return psi_load_image_within(key, NULL, sheet, request->memory, request->error);
}
#endif

bool psi_is_aseprite(const psi_image_request *request) {
    uint32_t w, h;
    return !psi_image_size(request->bytes, request->size, &w, &h) &&
           (psi_ase_has_magic(request) || psi_has_extension(request->path, ".aseprite") ||
            psi_has_extension(request->path, ".ase"));
}

bool psi_aseprite_image(const psi_image_request *request, psi_image *image) {
    psi_ase_document document;
    psi_image frame = {0};
    const bool ok = psi_ase_read(&document, request) && frames_of(&document, 1, &frame);
    psi_ase_free(&document);
    if (ok)
        *image = frame;
    else
        free(frame.rgba);
    return ok;
}

/* Gives every frame a pivot, and returns their bounds. Frames before the first key take that. */
static ps_rect spread_pivots(const psi_ase_document *document) {
    const psi_ase_frame *key = document->frames;
    while (!key->has_pivot) key++;
    ps_rect bounds = {key->pivot_x, key->pivot_y, 1, 1};
    for (int32_t i = 0; i < document->frame_count; i++) {
        psi_ase_frame *frame = &document->frames[i];
        if (frame->has_pivot) key = frame;
        frame->pivot_x = key->pivot_x;
        frame->pivot_y = key->pivot_y;
        bounds = psi_rect_around(bounds, (ps_rect){key->pivot_x, key->pivot_y, 1, 1});
    }
    return bounds;
}

/* A sprite has one origin, so where the pivot moves, the frames move the other way. */
static bool use_pivots(const psi_ase_document *document, ps_sprite *sprite, psi_image *sheet) {
    const ps_rect pivots = spread_pivots(document);
    sprite->origin_x = pivots.x + pivots.w - 1;
    sprite->origin_y = pivots.y + pivots.h - 1;
    if (pivots.w == 1 && pivots.h == 1) return true;
    const int32_t h = document->h + pivots.h - 1;
    psi_image moved;
    if (!psi_ase_new_image(document, document->w + pivots.w - 1, (int64_t)h * document->frame_count,
                           &moved))
        return false;
    for (int32_t i = 0; i < document->frame_count; i++) {
        const int32_t left = sprite->origin_x - document->frames[i].pivot_x;
        const int32_t top = sprite->origin_y - document->frames[i].pivot_y + i * h;
        for (int32_t y = 0; y < document->h; y++)
            memcpy(psi_pixel(&moved, left, top + y), psi_pixel(sheet, 0, i * document->h + y),
                   (size_t)document->w * 4);
    }
    free(sheet->rgba);
    *sheet = moved;
    return true;
}

ps_sprite_id psi_aseprite_sprite(const psi_image_request *request, ps_assets *assets,
                                 ps_sprite sprite) {
    psi_ase_document document;
    psi_image sheet = {0};
    ps_sprite_id id = 0;
    if (psi_ase_read(&document, request) && frames_of(&document, document.frame_count, &sheet) &&
        (!document.has_pivot || sprite.origin_x || sprite.origin_y ||
         use_pivots(&document, &sprite, &sheet))) {
        const psi_timing timing = {document.milliseconds, document.tags.items, document.tags.count};
        sprite.frame_h = sheet.h / document.frame_count;
        id = psi_add_timed_sprite(assets, &sprite, &sheet, &timing, request->error);
    }
    free(sheet.rgba);
    psi_ase_free(&document);
    return id;
}
