/* The pixelstep program: the demo game's tables, handed to ps_main. */
#include "game.h"
#include "lessons/lessons.h"

static const ps_type *const types[] = {
    &dillo_type,        &roller_type,        &booster_type, &stardrop_type,
    &beetle_type,       &crab_type,          &moth_type,    &bramble_type,
    &lantern_type,      &beacon_type,        &lift_type,    &crusher_type,
    &toadstool_type,    &beachball_type,     &sea_type,     &swell_type,
    &signpost_type,     &burst_type,         &journey_type, &stage_type,
    &title_screen_type, &ending_screen_type, LESSON_TYPES,  NULL};

/* Frames of w x h whose origin is the middle of their bottom edge. */
#define STANDING(w, h) .frame_w = (w), .frame_h = (h), .origin_x = (w) / 2, .origin_y = (h)
#define CENTRED(w, h) .frame_w = (w), .frame_h = (h), .origin_x = (w) / 2, .origin_y = (h) / 2
#define DILLO(from, count) "sprites/dillo.png", STANDING(24, 24), .first = (from), .frames = (count)

static const ps_sprite sprites[] = {
    {"dillo_idle", DILLO(0, 8), .speed = 0.07},
    {"dillo_run", DILLO(8, 8), .speed = 0.33},
    {"dillo_roll", DILLO(16, 8), .speed = 0.6},
    {"dillo_jump", DILLO(24, 1)},
    {"dillo_fall", DILLO(25, 1)},
    {"dillo_slide", DILLO(26, 1)},
    {"dillo_hurt", DILLO(27, 1)},
    {"dillo_cheer", DILLO(28, 2), .speed = 0.1},
    {"dillo_dig", DILLO(30, 2), .speed = 0.25},
    {"dillo_climb", DILLO(32, 2), .speed = 0.14},
    {"stardrop", "sprites/stardrop.png", CENTRED(16, 16), .speed = 0.14},
    {"beachball", "sprites/beachball.png", CENTRED(16, 16), .speed = 0.24},
    {"beetle", "sprites/beetle.png", STANDING(20, 16), .speed = 0.15},
    {"crab", "sprites/crab.png", STANDING(20, 16), .speed = 0.15},
    {"moth", "sprites/moth.png", STANDING(20, 16), .speed = 0.2},
    {"bramble", "sprites/bramble.png", STANDING(16, 10)},
    {"toadstool", "sprites/toadstool.png", STANDING(24, 20), .speed = 0.25},
    {"booster", "sprites/booster.png", STANDING(32, 9), .speed = 0.3},
    {"signpost", "sprites/signpost.png", STANDING(18, 16)},
    {"lantern", "sprites/lantern.png", STANDING(20, 32)},
    {"beacon", "sprites/beacon.png", STANDING(32, 64)},
    {"lift", "sprites/lift.png", STANDING(48, 10)},
    {"crusher", "sprites/crusher.png", STANDING(32, 32)},
    {"logo", "sprites/logo.png", CENTRED(172, 58)},
    {NULL},
};

static const ps_named_mask masks[] = {
    {"dillo", {.rect = {-5, -18, 10, 18}}},
    {"critter", {.rect = {-6, -11, 12, 11}}},
    {"bramble", {.rect = {-6, -6, 12, 6}}},
    {"toadstool", {.rect = {-10, -14, 20, 14}}},
    {"lift", {.rect = {-24, -10, 48, 10}}},
    {"post", {.rect = {-8, -96, 16, 96}}},
    {NULL},
};

static const ps_named_file rooms[] = {
    {"title", "levels/title.tmx"},
    {"meadow", "levels/meadow.tmx"},
    {"mine", "levels/mine.tmx"},
    {"shore", "levels/shore.tmx"},
    {"summit", "levels/summit.tmx"},
    {"ending", "levels/ending.tmx"},
    {NULL, NULL},
};

#define EFFECT(name)                                                                               \
    { name, "sounds/" name ".wav" }
#define TUNE(name)                                                                                 \
    { name, "music/" name ".mod" }

static const ps_named_file sounds[] = {
    EFFECT("jump"),    EFFECT("land"),   EFFECT("star"),   EFFECT("stomp"), EFFECT("hurt"),
    EFFECT("lantern"), EFFECT("beacon"), EFFECT("spring"), EFFECT("dig"),   EFFECT("slam"),
    EFFECT("roll"),    EFFECT("kick"),   EFFECT("splash"), TUNE("lullaby"), TUNE("meadow"),
    TUNE("mine"),      TUNE("shore"),    TUNE("summit"),   {NULL, NULL},
};

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "pixelstep",
        .resources = RESOURCES,
        .types = types,
        .sprites = sprites,
        .masks = masks,
        .rooms = rooms,
        .sounds = sounds,
        .bindings = (const ps_binding[]){{"dig", "X, K, pad:x"}, {NULL, NULL}},
        .view_w = VIEW_W,
        .view_h = VIEW_H,
        .follow = &dillo_type,
        .dead_zone_w = 24,
        .dead_zone_h = 48,
    };
    return ps_main(argc, argv, &game);
}
