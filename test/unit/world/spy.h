/* A type that handles every event by writing a note, such as "step:a" for the spy tagged 'a'. */
#ifndef TEST_WORLD_SPY_H
#define TEST_WORLD_SPY_H

#include "support.h"

typedef struct {
    int32_t tag;
} spy_vars;

extern const ps_type spy_type;

void reset_spies(void);

/* A spy in an 8 x 8 box, made now or by the last room added. */
ps_instance *spawn_spy(char tag, int32_t x, int32_t y);
void place_spy(char tag, int32_t x, bool persistent);

/* The living spy with a tag, or NULL. */
ps_instance *spy(char tag);
char tag_of(const ps_instance *instance);

/* Forgets the notes so far, and from now on notes only the events named. NULL is all of them. */
void listen_to(const char *events);

/* Has a spy do something whenever it comes to a note, whether or not that is listened to. */
void when(const char *note, ps_event_fn *action);

void note(const char *text);

/* Compares the notes, separated by spaces, and forgets them. */
#define assert_notes(wanted) assert_string_equal(take_notes(), wanted)
const char *take_notes(void);

/* Actions for `when`. */
void destroy_self(ps_world *world, ps_instance *self);
void destroy_b(ps_world *world, ps_instance *self);
void spawn_z_once(ps_world *world, ps_instance *self);

#endif
