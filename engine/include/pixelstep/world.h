/* A world is one running simulation: a room's terrain, instances, input and a random generator.
 * The same assets, seed and input give the same bits on every platform. One thread uses a world at
 * a time.
 *
 * Calls made from events take no ps_error. When one fails, the world keeps the first error, and
 * ps_world_step reports it. */
#ifndef PIXELSTEP_WORLD_H
#define PIXELSTEP_WORLD_H

#include "assets.h"

/* Hears the name of each sound, loop and piece of music that begins. NULL stops the music. */
typedef void ps_sound_fn(void *context, const char *name, bool music);

/* Hears every request for sound in full; see sound.h. */
struct ps_audio_request;
typedef void ps_audio_fn(void *context, const struct ps_audio_request *request);

typedef struct ps_world_options {
    const char *room; /* where to start; NULL for the first room */
    uint64_t seed;
    bool plain; /* always run the plain loop, never the fast path */
    ps_sound_fn *sound;
    void *sound_context;
    void *user_data; /* what ps_world_user_data gives, from the first create event on */
    const struct ps_saved_value *saved; /* to start with; NULL, or ending with a NULL name */
    ps_audio_fn *audio;                 /* it gets `sound_context` too */
} ps_world_options;

/* The first room, seed 0, the fast path, and no sound. */
PS_API ps_world_options ps_default_world_options(void);

/* Makes a world and enters its room: this is frame 0. `options` may be NULL. NULL on failure. */
PS_API ps_world *ps_world_create(const ps_assets *assets, const ps_world_options *options,
                                 ps_error *error);

/* Frees a world, without running events. NULL is fine. Never call it from an event. */
PS_API void ps_world_destroy(ps_world *world);

/* Runs one frame. After a failure it does nothing and fails again, until a restore. */
PS_API bool ps_world_step(ps_world *world, ps_error *error);

/* False, with the error, when the world has failed. It tells why a call between steps did. */
PS_API bool ps_world_ok(ps_world *world, ps_error *error);

/* Fails the world with PS_ERROR_GAME and a copy of this message, unless it has failed already. */
PS_API void ps_fail(ps_world *world, const char *message);
/* Your own pointer. It is no part of snapshots or hashes, and a restore leaves it alone. */
PS_API void *ps_world_user_data(const ps_world *world);
/* Replaces that pointer. */
PS_API void ps_world_set_user_data(ps_world *world, void *user_data);
/* The assets that it was made from. */
PS_API const ps_assets *ps_world_assets(const ps_world *world);
/* How many frames have begun. */
PS_API int64_t ps_frame(const ps_world *world);

/* The terrain in play, to read or edit. The world owns it, and entering a room resets it. An edit
 * that runs out of memory also fails the world. */
PS_API ps_terrain *ps_world_terrain(ps_world *world);

/* ---- Instances */

/* Makes an instance and runs its create event. It skips the phase under way. NULL on failure, but
 * not when the create event destroys it. */
PS_API ps_instance *ps_spawn(ps_world *world, const ps_type *type, int32_t x, int32_t y);

/* The same, with fields set before the create event. `settings` ends with a NULL field, and may be
 * NULL. */
PS_API ps_instance *ps_spawn_with(ps_world *world, const ps_type *type, int32_t x, int32_t y,
                                  const ps_setting *settings);

/* Runs destroy and clean-up at once. Queries skip it from then on, in those two events as well, but
 * its variables can be read until the calling event ends. Doing it twice, or to NULL, is fine. */
PS_API void ps_destroy(ps_world *world, ps_instance *instance);

/* The instance with this id, or NULL when it is gone. A world never gives an id out twice, unless
 * ps_world_restore takes it back in time. */
PS_API ps_instance *ps_get(ps_world *world, ps_id id);

/* The instance that its room gave this name, or NULL. Of two with one name, the older has it. */
PS_API ps_instance *ps_find(ps_world *world, const char *name);

/* The oldest instance of a type or its children, or NULL. A NULL type means all types. */
PS_API ps_instance *ps_first(ps_world *world, const ps_type *type);

/* How many instances there are of a type and its children; with NULL, of all types. */
PS_API size_t ps_count(const ps_world *world, const ps_type *type);

/* Its id, or 0 for NULL. */
PS_API ps_id ps_id_of(const ps_instance *instance);
/* The type that it was made from. */
PS_API const ps_type *ps_type_of(const ps_instance *instance);

/* Whether it is of this type or a child of it. False for a NULL instance, and otherwise true
 * for a NULL type. */
PS_API bool ps_is(const ps_instance *instance, const ps_type *type);

/* Whether its type, or a parent of that, is solid, or it is blocking or pushable. */
PS_API bool ps_is_solid(const ps_instance *instance);

/* The state of a PS_WITH loop. Its members are private. */
typedef struct ps_each {
    ps_world *world;
    const ps_type *type;
    size_t next, end;
} ps_each;

/* Starts a loop over a type and its children, or with NULL all types, oldest first. */
PS_API ps_each ps_each_begin(ps_world *world, const ps_type *type);

/* The next instance, or NULL. It skips those destroyed or made since the loop began. */
PS_API ps_instance *ps_each_next(ps_each *each);

/* PS_WITH(world, &coin_type, coin) { coin->y += 1; }
 * `break` and `continue` work. Do not step or restore the world inside one. */
#define PS_WITH(world, type, name)                                                                 \
    for (ps_each name##_each = ps_each_begin(world, type); name##_each.end; name##_each.end = 0)   \
        for (ps_instance * name; /* NOLINT(bugprone-macro-parentheses): a declarator */            \
             ((name) = ps_each_next(&name##_each)) != NULL;)

/* Runs the handler that the running one replaced, if there is one. */
PS_API void ps_event_inherited(ps_world *world);

#define PS_ALARMS 12

/* Sets an alarm, 0 to 11, to fire after so many frames. 0 never fires, and -1 is idle. */
PS_API void ps_set_alarm(ps_world *world, ps_instance *self, int32_t alarm, int32_t frames);

/* The frames left on an alarm, or -1. */
PS_API int32_t ps_alarm(const ps_instance *self, int32_t alarm);

/* The id of a named mask. An unknown name is an error. */
PS_API ps_mask_id ps_mask_named(ps_world *world, const char *name);

/* The id of a named sprite. An unknown name is an error. */
PS_API ps_sprite_id ps_sprite_named(ps_world *world, const char *name);

/* A sprite as it was added, with its frames' size and number filled in, and no file. All zero for
 * an id that names none. */
PS_API ps_sprite ps_sprite_info(const ps_world *world, ps_sprite_id sprite);

/* The id of a named material. An unknown name is an error. */
PS_API ps_material_id ps_material_named(ps_world *world, const char *name);

/* A material as it was added, as in ps_material_info(world, self->underfoot)->grip. Never NULL: an
 * id that names none gives the default, which changes nothing. */
PS_API const ps_material *ps_material_info(const ps_world *world, ps_material_id material);

/* ---- Rooms */

/* Changes room when the phase under way ends, and skips the rest of the frame. Outside a step, or
 * while a room is being entered, the change is all that the next step does. The last request wins.
 * An unknown name is an error. */
PS_API void ps_room_goto(ps_world *world, const char *name);

/* Enters the present room afresh, in the same way. */
PS_API void ps_room_restart(ps_world *world);

/* The name of the present room. */
PS_API const char *ps_room_name(const ps_world *world);

/* The bounds of the present room. */
PS_API ps_rect ps_room_bounds(const ps_world *world);

/* ---- Chance and sound */

/* From 0 up to, but not including, 1. The generator is part of the world. */
PS_API double ps_random(ps_world *world);

/* From `low` to `high`, both included. The two may come in either order. */
PS_API int32_t ps_random_int(ps_world *world, int32_t low, int32_t high);

/* Asks the window to play one of the game's sounds. Nothing in the simulation changes. */
PS_API void ps_play_sound(ps_world *world, const char *name);

/* Loops a sound as the music, unless it is the music already. NULL stops it. */
PS_API void ps_play_music(ps_world *world, const char *name);

#endif
