#include "spy.h"

#include <stdio.h>

static struct {
    char notes[2048];
    const char *events;
    struct {
        const char *note;
        ps_event_fn *action;
    } plans[8];
    size_t plan_count;
} spies;

void reset_spies(void) { memset(&spies, 0, sizeof spies); }

void listen_to(const char *events) {
    spies.events = events;
    spies.notes[0] = '\0';
}

void when(const char *note, ps_event_fn *action) {
    spies.plans[spies.plan_count].note = note;
    spies.plans[spies.plan_count++].action = action;
}

void note(const char *text) {
    const size_t length = strlen(spies.notes);
    snprintf(spies.notes + length, sizeof spies.notes - length, "%s%s", length ? " " : "", text);
}

const char *take_notes(void) {
    static char taken[sizeof spies.notes];
    memcpy(taken, spies.notes, sizeof taken);
    spies.notes[0] = '\0';
    return taken;
}

char tag_of(const ps_instance *instance) {
    return (char)((const spy_vars *)ps_vars(instance))->tag;
}

static void report(ps_world *world, const ps_instance *self, const char *event, char detail) {
    char text[32];
    snprintf(text, sizeof text, "%s:%c%c", event, tag_of(self), detail);
    if (!spies.events || strstr(spies.events, event)) note(text);
    for (size_t i = 0; i < spies.plan_count; i++)
        if (strcmp(spies.plans[i].note, text) == 0)
            spies.plans[i].action(world, (ps_instance *)self);
}

#define REPORTER(event)                                                                            \
    static void on_##event(ps_world *world, ps_instance *self) { report(world, self, #event, 0); }

REPORTER(create)
REPORTER(looped)
REPORTER(begin)
REPORTER(step)
REPORTER(motion)
REPORTER(outside)
REPORTER(end)
REPORTER(crush)
REPORTER(game)
REPORTER(enter)
REPORTER(leave)
REPORTER(destroy)
REPORTER(clean)

static void on_alarm(ps_world *world, ps_instance *self, int32_t alarm) {
    report(world, self, "alarm", "0123456789AB"[alarm]);
}

static void on_hit(ps_world *world, ps_instance *self, ps_instance *other) {
    report(world, self, "hit", tag_of(other));
}

static void on_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)canvas;
    report(world, self, "draw", 0);
}

static void on_gui(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)canvas;
    report(world, self, "gui", 0);
}

const ps_type spy_type = {
    .name = "spy",
    .vars_size = sizeof(spy_vars),
    .fields = (const ps_field[]){PS_DEFAULT("w", 8), PS_DEFAULT("h", 8), PS_INT(spy_vars, tag, '?'),
                                 PS_END_FIELDS},
    .create = on_create,
    .animation_end = on_looped,
    .begin_step = on_begin,
    .alarm = on_alarm,
    .step = on_step,
    .motion = on_motion,
    .outside_room = on_outside,
    .collisions = (const ps_collision_event[]){{&spy_type, on_hit}, {NULL, NULL}},
    .end_step = on_end,
    .crush = on_crush,
    .game_start = on_game,
    .room_start = on_enter,
    .room_end = on_leave,
    .destroy = on_destroy,
    .clean_up = on_clean,
    .draw = on_draw,
    .draw_gui = on_gui,
};

ps_instance *spawn_spy(char tag, int32_t x, int32_t y) {
    return ps_spawn_with(stage.world, &spy_type, x, y, SETTINGS({"tag", tag}));
}

void place_spy(char tag, int32_t x, bool persistent) {
    assert_true(ps_assets_place(stage.assets, &spy_type, (char[]){tag, 0}, x, 0,
                                SETTINGS({"tag", tag}, {"persistent", persistent}), NULL));
}

ps_instance *spy(char tag) {
    PS_WITH (stage.world, &spy_type, each) {
        if (tag_of(each) == tag) return each;
    }
    return NULL;
}

void destroy_self(ps_world *world, ps_instance *self) { ps_destroy(world, self); }

void destroy_b(ps_world *world, ps_instance *self) {
    (void)self;
    ps_destroy(world, spy('b'));
}

void spawn_z_once(ps_world *world, ps_instance *self) {
    (void)world;
    if (!spy('z')) spawn_spy('z', self->x, self->y);
}
