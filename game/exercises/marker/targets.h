/* The types that an answer may ask about. */
#ifndef TARGETS_H
#define TARGETS_H

#include <pixelstep/pixelstep.h>

extern const ps_type ledge_type, lift_type;

#endif
