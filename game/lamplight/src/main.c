#include "lamplight.h"

static const ps_type *const types[] = {
    &journey_type, &menu_type, &stage_type, &hero_type,  &swipe_type,   &snuffer_type,
    &gust_type,    &lamp_type, &slime_type, &moth_type,  &leak_type,    &drop_type,
    &ember_type,   &key_type,  &sign_type,  &lift_type,  &feather_type, &shrine_type,
    &crate_type,   &door_type, &gate_type,  &plate_type, &torch_type,   NULL};

/* clang-format off */
#define ART(id) {.name = #id, .file = "art/" #id ".aseprite"}
#define SOUND(id) {#id, "sounds/" #id ".wav"}
#define MUSIC(id) {#id, "music/" #id ".mod"}

static const ps_sprite sprites[] = {
    ART(wick), ART(wisp), ART(swipe), ART(slime), ART(moth), ART(drop), ART(gust), ART(lamp),
    ART(ember), ART(key), ART(feather), ART(shrine), ART(sign), ART(crate), ART(lift), ART(door),
    ART(gate), ART(plate), ART(torch), ART(sea), ART(cave), ART(wall), ART(lighthouse), ART(glow),
    ART(heart), ART(panel), {"snuffer", "art/snuffer.aseprite", .mask = PS_MASK_PRECISE}, {0}};

static const ps_named_file sounds[] = {
    SOUND(jump), SOUND(swipe), SOUND(hit), SOUND(hurt), SOUND(ember), SOUND(prize), SOUND(light),
    SOUND(open), SOUND(slam), SOUND(warn), SOUND(tick),
    MUSIC(tide), MUSIC(depths), MUSIC(tower), MUSIC(duel), {0}};
/* clang-format on */

static const ps_named_mask masks[] = {
    {"candle", {.rect = {-5, -14, 10, 14}}}, {"critter", {.rect = {-5, -10, 10, 10}}},
    {"speck", {.rect = {-2, -6, 4, 6}}},     {"crate", {.rect = {-8, -16, 16, 16}}},
    {"lift", {.rect = {-24, -8, 48, 8}}},    {0}};

static const ps_binding bindings[] = {{"strike", "F, X, pad:x, pad:b"},
                                      {"2:strike", "Right Ctrl, /"},
                                      {"pause", "Escape, M, pad:start"},
                                      {0}};

/* The title and the ending are one level, outside the world, so no hero comes along to them. */
static const ps_named_file rooms[] = {
    {"title", "world.ldtk#Islet"}, {"ending", "world.ldtk#Islet"}, {0}};

int main(int argc, char **argv) {
    const ps_game game = {
        .name = "Lamplight",
        .resources = RESOURCES,
        .edition = 2,
        .world = "world.ldtk",
        .rooms = rooms,
        .types = types,
        .sprites = sprites,
        .masks = masks,
        .sounds = sounds,
        .bindings = bindings,
        .seats = 2,
        .translate = translate,
        .view_w = VIEW_W,
        .view_h = VIEW_H,
        .follow = &hero_type,
    };
    return ps_main(argc, argv, &game);
}
