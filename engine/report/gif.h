/* An animated GIF that loops, written a picture at a time through giflib. */
#ifndef PSI_REPORT_GIF_H
#define PSI_REPORT_GIF_H

#include "draw/canvas.h"
#include "os/files.h"

enum { PSI_MAX_GIF_SIDE = 65535 };

typedef struct {
    psi_output output;
    struct GifFileType *file;
    psi_image shown; /* after the pictures so far */
    uint8_t *planes; /* room for a picture's indices, and its red, green and blue */
    ps_error *error;
} psi_gif;

/* Close it either way. Its file appears only if it is closed `whole`. */
bool psi_gif_open(psi_gif *gif, const char *path, int32_t w, int32_t h, ps_error *error);
/* The picture is opaque and of that size. It stays for so many hundredths of a second. */
bool psi_gif_add(psi_gif *gif, const psi_image *picture, int32_t delay);
bool psi_gif_close(psi_gif *gif, bool whole);

#endif
