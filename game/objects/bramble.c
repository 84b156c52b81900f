/* Thorns. The mask is smaller than the picture, so that a near miss is a miss. */
#include "../game.h"

static void bramble_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    (void)self;
    dillo_hurt(world, hero);
}

const ps_type bramble_type = {
    .name = "bramble",
    .sprite = "bramble",
    .mask = "bramble",
    .collisions = ON_MEETING(&dillo_type, bramble_meets_dillo),
};
