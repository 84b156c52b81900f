/* Choosing among a sprite's tags. */
#include "pixelstep/animation.h"
#include "world/world.h"

#include <stdio.h>

bool ps_animation_is(const ps_world *world, const ps_instance *self, const char *tag) {
    const psi_sprite *sprite = psi_sprite_of(world->assets, self->sprite);
    return sprite && sprite->animation.tag && tag && strcmp(sprite->animation.tag, tag) == 0;
}

/* The name of a tag, or NULL when the id is past the last of its file's. */
static const char *tag_of(const ps_world *world, ps_sprite_id id) {
    const psi_sprite *sprite = psi_sprite_of(world->assets, id);
    return sprite ? sprite->animation.tag : NULL;
}

static void refuse(ps_world *world, const ps_instance *self, ps_sprite_id whole, const char *tag) {
    if (!whole) {
        psi_set_error(psi_error_slot(world), PS_ERROR_INPUT,
                      "a %s cannot play '%.200s': it has no sprite from an Aseprite file",
                      psi_slot_of(self)->kind->name, tag);
        return;
    }
    psi_suggestion guess = {.wanted = tag};
    for (ps_sprite_id id = whole + 1; tag_of(world, id); id++)
        psi_suggest(&guess, tag_of(world, id));
    char what[100];
    snprintf(what, sizeof what, "%.80s tag", world->assets->sprite_names.list.items[whole - 1]);
    psi_set_unknown(&guess, what, psi_error_slot(world));
}

void ps_play_animation(ps_world *world, ps_instance *self, const char *tag) {
    if (!psi_may_change(world, "ps_play_animation") || ps_animation_is(world, self, tag)) return;
    const psi_sprite *sprite = psi_sprite_of(world->assets, self->sprite);
    const ps_sprite_id whole = sprite ? sprite->animation.whole : 0;
    for (ps_sprite_id id = whole + 1; whole && tag && tag_of(world, id); id++) {
        if (strcmp(tag_of(world, id), tag) != 0) continue;
        self->sprite = id;
        self->image_index = 0;
        return;
    }
    refuse(world, self, whole, tag ? tag : "");
}
