/* A strip in the ground that curls the hero up and sends him off. */
#include "../game.h"

typedef struct {
    double speed;
} booster;

static void booster_meets_dillo(ps_world *world, ps_instance *self, ps_instance *hero) {
    const booster *me = ps_vars(self);
    dillo *rider = ps_vars(hero);
    const ps_instance *roller = ps_first(world, &roller_type);
    if (rider->state == WALKING && !roller && ps_grounded(world, hero)) {
        rider->state = ROLLING;
        roller = ps_spawn(world, &roller_type, hero->x, hero->y - 8);
        ps_play_sound(world, "roll");
    }
    if (roller) ((ps_runner *)ps_vars(roller))->speed = me->speed;
}

static const ps_field booster_fields[] = {
    PS_DEFAULT("depth", 10),
    PS_NUMBER(booster, speed, 7.5),
    PS_END_FIELDS,
};

const ps_type booster_type = {
    .name = "booster",
    .vars_size = sizeof(booster),
    .fields = booster_fields,
    .sprite = "booster",
    .collisions = ON_MEETING(&dillo_type, booster_meets_dillo),
};
