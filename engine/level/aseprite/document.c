#include "level/aseprite/document.h"
#include "level/budget.h"

#include <stdio.h>
#include <stdlib.h>

void psi_ase_free(psi_ase_document *document) {
    free(document->frames);
    free(document->milliseconds);
    free(document->layers.items);
    free(document->cels.items);
    free(document->tilesets.items);
    free(document->tags.items);
    psi_names_free(&document->tag_names);
}

void psi_ase_warn(const psi_ase_document *document, const char *format, ...) {
    const ps_level_options *options = document->request->options;
    if (!options || !options->warn) return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    options->warn(options->context, document->request->path, message);
}

bool psi_ase_charge(const psi_ase_document *document, int64_t bytes) {
    return psi_charge_memory(document->request->memory, bytes, NULL) ||
           PSI_FAIL(document->request->error, PS_ERROR_LIMIT,
                    "its frames and layers, with any map that names it, are past the limit of %d "
                    "MiB in memory",
                    PSI_MAP_MEMORY >> 20);
}

bool psi_ase_new_image(const psi_ase_document *document, int64_t w, int64_t h, psi_image *image) {
    if (h > PSI_MAX_IMAGE_PIXELS / w)
        return PSI_FAIL(document->request->error, PS_ERROR_LIMIT,
                        "its frames together are past the limit of %d pixels",
                        PSI_MAX_IMAGE_PIXELS);
    return psi_ase_charge(document, w * h * 4) &&
           psi_image_init(image, (int32_t)w, (int32_t)h, document->request->error);
}

const psi_ase_tileset *psi_ase_tileset_of(const psi_ase_document *document, uint32_t id) {
    for (size_t i = 0; i < document->tilesets.count; i++)
        if (document->tilesets.items[i].id == id) return &document->tilesets.items[i];
    return NULL;
}
