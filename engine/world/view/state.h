/* What the camera and the clock keep in a world's state. */
#ifndef PSI_WORLD_VIEW_STATE_H
#define PSI_WORLD_VIEW_STATE_H

#include "pixelstep/camera.h"

/* Something that takes so many frames. */
typedef struct {
    int32_t frames, left;
} psi_countdown;

/* The camera along x, or along y. */
typedef struct {
    int32_t start, size;             /* of the view */
    int32_t goal;                    /* where it would start but for a pan */
    int32_t pan;                     /* how far from its goal the pan began */
    int32_t middles[PS_MAX_TARGETS]; /* of the targets from their origins, when first followed */
    int32_t first;                   /* where the first target is */
    int32_t spread;                  /* from there to the middle of them all */
    int32_t lead;                    /* and on from there to where it looks */
} psi_camera_axis;

typedef struct {
    ps_camera settings;
    ps_id followed[PS_MAX_TARGETS];
    psi_camera_axis axes[2];
    bool placed; /* in this room */
    bool pan_asked;
    psi_countdown pan, shake;
    int32_t shake_pixels;
} psi_camera;

typedef enum { PSI_ALL_RUN, PSI_MENUS_RUN, PSI_ALL_STOPPED } psi_pace;

typedef struct {
    psi_pace pace; /* of this frame */
    bool paused;
    int32_t hit_stop;
    ps_rect awake_area;
    psi_countdown fade_out, fade_in;
    ps_colour fade_colour;
} psi_clock;

#endif
