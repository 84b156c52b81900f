/* All of pixelstep. app.h and level.h need libpixelstep; the rest are also in libpixelstep-core,
 * which needs only the C library. */
#ifndef PIXELSTEP_H
#define PIXELSTEP_H

#include "animation.h"
#include "app.h"
#include "assets.h"
#include "base.h"
#include "body.h"
#include "camera.h"
#include "draw.h"
#include "fields.h"
#include "font.h"
#include "front.h"
#include "input.h"
#include "level.h"
#include "mask.h"
#include "material.h"
#include "math.h"
#include "motion.h"
#include "move.h"
#include "object.h"
#include "objects.h"
#include "pause.h"
#include "player.h"
#include "query.h"
#include "rolling.h"
#include "rooms.h"
#include "save.h"
#include "scratch.h"
#include "snapshot.h"
#include "sound.h"
#include "surroundings.h"
#include "terrain.h"
#include "tiles.h"
#include "world.h"

#endif
