/* What the heroes share: it is saved at each shrine, and shown along the top of the view. */
#include "lamplight.h"

#include <stdio.h>

journey *journey_of(ps_world *world) { return ps_vars(ps_first(world, &journey_type)); }

int32_t full_hearts(const journey *trip) { return 4 + trip->embers / 4; }

bool has_save(const ps_world *world) { return ps_saved_text(world, "room", NULL) != NULL; }

static int32_t saved_int(const ps_world *world, const char *name) {
    return ps_round(ps_saved_number(world, name, 0));
}

void rest_at(ps_world *world, const ps_instance *shrine) {
    journey *trip = journey_of(world);
    trip->hearts = full_hearts(trip);
    trip->shrine_x = shrine->x;
    trip->shrine_y = shrine->y;
    snprintf(trip->room, sizeof trip->room, "%s", ps_room_name(world));
    ps_save_text(world, "room", trip->room);
    ps_save_number(world, "x", shrine->x);
    ps_save_number(world, "y", shrine->y);
    ps_save_number(world, "embers", trip->embers);
    ps_save_number(world, "keys", trip->keys);
    ps_save_number(world, "frames", trip->frames);
    ps_save_number(world, "feather", trip->feather);
    ps_save_text(world, "rooms", ps_rooms_to_text(world));
}

static void go_to_shrine(ps_world *world) {
    journey *trip = journey_of(world);
    trip->hearts = full_hearts(trip);
    if (*trip->room)
        ps_travel_to(world, trip->room, trip->shrine_x, trip->shrine_y);
    else
        ps_room_goto(world, "Shore");
    ps_fade(world, 24, INK);
}

/* A new game leaves the old save alone until its first shrine. */
void set_out(ps_world *world, bool from_save) {
    journey *trip = journey_of(world);
    *trip = (journey){.together = trip->together};
    ps_rooms_from_text(world, from_save ? ps_saved_text(world, "rooms", "") : "");
    if (from_save) {
        snprintf(trip->room, sizeof trip->room, "%s", ps_saved_text(world, "room", ""));
        trip->shrine_x = saved_int(world, "x");
        trip->shrine_y = saved_int(world, "y");
        trip->embers = saved_int(world, "embers");
        trip->keys = saved_int(world, "keys");
        trip->frames = saved_int(world, "frames");
        trip->feather = saved_int(world, "feather");
        ps_spawn(world, &hero_type, 212, 144);
    }
    go_to_shrine(world);
}

/* Heroes who go out keep all that they have found. */
void lose_heart(ps_world *world) {
    if (--journey_of(world)->hearts == 0) go_to_shrine(world);
}

/* The second hero comes and goes as the menu says, and is never left out of view. */
static void journey_step(ps_world *world, ps_instance *self) {
    journey *trip = ps_vars(self);
    const ps_instance *first = ps_first(world, &hero_type);
    if (!first) return;
    trip->frames++;
    ps_camera *camera = ps_world_camera(world);
    ps_instance *second = ps_get(world, camera->targets[1]);
    if (second && (!trip->together || (!ps_in_view(world, second) && ps_grounded(world, first)))) {
        ps_destroy(world, second);
    } else if (!second && trip->together) {
        second =
            ps_spawn_with(world, &hero_type, first->x, first->y, (ps_setting[]){{"seat", 2}, {0}});
    }
    camera->targets[0] = first->id;
    camera->targets[1] = ps_id_of(second);
    camera->look_ahead_x = trip->together ? 0 : 28;
}

static void journey_draw_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    const journey *trip = ps_vars(self);
    if (!ps_count(world, &hero_type)) return;
    for (int32_t i = 0; i < full_hearts(trip); i++)
        ps_draw_sprite(canvas, ps_sprite_named(world, "heart"), i < trip->hearts, 4 + 10 * i, 5,
                       NULL);
    for (int32_t i = 0; i < trip->keys; i++)
        ps_draw_sprite(canvas, ps_sprite_named(world, "key"), 0, 12 + 16 * i, 26, NULL);
    char count[16];
    snprintf(count, sizeof count, "%d", trip->embers);
    ps_draw_sprite(canvas, ps_sprite_named(world, "ember"), 0, VIEW_W - 26, 16, NULL);
    draw_words(canvas, (ps_rect){VIEW_W - 22, 5, 18, 10}, 1, WHITE, count);
}

const ps_type journey_type = {
    .name = "journey",
    .vars_size = sizeof(journey),
    .fields =
        FIELDS(PS_DEFAULT("persistent", true), PS_INT(journey, hearts, 4),
               PS_INT(journey, embers, 0), PS_INT(journey, keys, 0), PS_INT(journey, frames, 0),
               PS_BOOL(journey, feather, false), PS_BOOL(journey, together, false),
               PS_TEXT(journey, room), PS_INT(journey, shrine_x, 0), PS_INT(journey, shrine_y, 0)),
    .step = journey_step,
    .draw_gui = journey_draw_gui,
};
