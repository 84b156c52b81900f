/* What every other header needs: the version, errors, limits and two small geometry types.
 * Only ps_main prints, and nothing exits. A call that can fail takes a ps_error, which may be NULL
 * and is written only on failure. No other pointer may be NULL unless its function says so. */
#ifndef PIXELSTEP_BASE_H
#define PIXELSTEP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32 /* where the library is always static */
#define PS_VISIBLE_
#else
#define PS_VISIBLE_ __attribute__((visibility("default")))
#endif
#ifdef __cplusplus
#define PS_API extern "C" PS_VISIBLE_
#else
#define PS_API extern PS_VISIBLE_
#endif

#define PS_VERSION "0.2.0"
/* PS_VERSION, as it was when the library was built. */
PS_API const char *ps_version(void);

/* The newest edition: the rules by which levels are read. docs/levels.md lists them. */
#define PS_EDITION 2

#define PS_MAX_COORD 1000000000     /* positions lie within this of zero */
#define PS_MAX_SPEED 65536          /* pixels a frame, on each axis */
#define PS_MAX_ROOM_SIDE 1048576    /* pixels */
#define PS_MAX_ROOM_AREA 4294967296 /* pixels */
#define PS_MAX_MASK_SIDE 16384      /* pixels, after scaling */
#define PS_MAX_MASK_AREA 16777216   /* pixels, after scaling */
#define PS_MAX_POLYGON_POINTS 4096
#define PS_MAX_REACH 64 /* climb, corner and escape, in pixels */
#define PS_MAX_INSTANCES 1000000

typedef enum ps_status {
    PS_OK,
    PS_ERROR_MEMORY, /* an allocation failed */
    PS_ERROR_LIMIT,  /* something is past a stated limit */
    PS_ERROR_INPUT,  /* a file or an argument makes no sense */
    PS_ERROR_FILE,   /* a file cannot be read or written */
    PS_ERROR_USAGE,  /* a call was made where it is not allowed */
    PS_ERROR_GAME    /* the game called ps_fail */
} ps_status;

typedef struct ps_error {
    ps_status status;
    int32_t line;    /* 0 when no line applies */
    char file[1024]; /* empty when no file applies */
    char cause[1024];
} ps_error;

/* Pixels x to x+w-1 and y to y+h-1. y points down. */
typedef struct ps_rect {
    int32_t x, y, w, h;
} ps_rect;

/* A point or a direction. The centre of pixel (0, 0) is (0.5, 0.5). */
typedef struct ps_vec {
    double x, y;
} ps_vec;

/* Names an instance or an obstacle. 0 is none. */
typedef uint64_t ps_id;

#endif
